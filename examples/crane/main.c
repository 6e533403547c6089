// A truck crane delivers a load by itself, until a key takes over.
#include <stdio.h>

#include "common/example.h"
#include "crane/operator.h"

#define TIPPED 0.5 // rad

typedef struct scene {
    crane_rig crane;
    crane_view view;
    crane_controls levers; // as they stand, on their way to what is asked
    operator_task task;
    bool manual;
    bool must_deliver; // the run has all the time that it needs
    double stretch;    // the rope's worst, as a share of its length
    double peak_pull;  // N
} scene;

static const example_key keys[] = {{"W S", "drive, reverse"},
                                   {"A D", "steer"},
                                   {"Left Right", "slew"},
                                   {"Up Down", "raise, lower the boom"},
                                   {"Q E", "haul in, pay out"},
                                   {"G", "take the load, let go"},
                                   {0}};

static double lever(const example_input *input, int more, int less) {
    return (double)input->held[more] - (double)input->held[less];
}

static crane_controls read_keys(const example_input *input) {
    return (crane_controls){.speed = 4 * lever(input, 'w', 's'),
                            .steer = CRANE_MAX_STEER * lever(input, 'a', 'd'),
                            .slew = 0.3 * lever(input, EXAMPLE_KEY_LEFT, EXAMPLE_KEY_RIGHT),
                            .strut = 0.15 * lever(input, EXAMPLE_KEY_UP, EXAMPLE_KEY_DOWN),
                            .winch = lever(input, 'e', 'q'),
                            .latch = input->pressed['g']};
}

static bool asks_anything(const crane_controls *c) {
    return c->speed != 0 || c->steer != 0 || c->slew != 0 || c->strut != 0 || c->winch != 0 ||
           c->latch;
}

static void ease(double *value, double goal, double most) {
    *value = fmax(*value - most, fmin(goal, *value + most));
}

// The drives are stiff, so the levers move gently.
static void move_levers(crane_controls *levers, const crane_controls *asked, double seconds) {
    ease(&levers->speed, asked->speed, 1.5 * seconds);
    ease(&levers->steer, asked->steer, 0.6 * seconds);
    ease(&levers->slew, asked->slew, 0.4 * seconds);
    ease(&levers->strut, asked->strut, 0.4 * seconds);
    ease(&levers->winch, asked->winch, 1.5 * seconds);
    levers->latch = asked->latch;
}

static hexa_status step(void *context, double time, double seconds, const example_input *input) {
    (void)time;
    scene *s = context;
    crane_controls asked = read_keys(input);
    s->manual = s->manual || asks_anything(&asked);
    s->must_deliver = s->must_deliver && !input->live;
    if (!s->manual) {
        asked = operator_work(&s->task, &s->view);
    }
    move_levers(&s->levers, &asked, seconds);
    EXAMPLE_TRY(crane_control(&s->crane, &s->levers));
    EXAMPLE_TRY(hexa_world_step(s->crane.world, seconds));
    EXAMPLE_TRY(crane_look(&s->crane, &s->view));
    s->stretch = fmax(s->stretch, s->view.rope_span / s->view.rope_length - 1);
    s->peak_pull = fmax(s->peak_pull, s->view.rope_pull);
    return HEXA_OK;
}

// It stands free and still on the mark.
static bool is_delivered(const crane_view *view) {
    return !view->holding &&
           crane_level_distance(view->load.center, CRANE_MARK) < CRANE_MARK_RADIUS &&
           fabs(view->load.center.z - CRANE_LOAD_SIZE / 2) < 0.01 &&
           hexa_vec3_length(view->load.linear_velocity) < 0.01;
}

static bool has_tipped(const crane_view *view) {
    return hexa_quat_rotate(view->turntable.pose.rotation, (hexa_vec3){0, 0, 1}).z < cos(TIPPED);
}

static bool finished(void *context) {
    const scene *s = context;
    return s->task == TASK_DONE || has_tipped(&s->view);
}

static const char *failure(void *context) {
    const scene *s = context;
    if (has_tipped(&s->view)) {
        return "the truck tipped over";
    }
    return s->must_deliver && !is_delivered(&s->view) ? "the load was not delivered" : NULL;
}

static hexa_status draw(void *context, const hexa_draw *draw) {
    const scene *s = context;
    double radius = CRANE_MARK_RADIUS + CRANE_LOAD_SIZE / sqrt(2);
    example_draw_solid(draw, 0, hexa_geometry_cylinder(radius, 0.01),
                       hexa_pose_make(CRANE_MARK, hexa_quat_identity()),
                       is_delivered(&s->view) ? 0x43A047 : 0xE53935);
    return hexa_world_draw(s->crane.world, draw);
}

static hexa_vec3 focus(void *context) {
    const scene *s = context;
    return hexa_vec3_add(s->view.turntable.pose.position, (hexa_vec3){1, 0, 2.5});
}

static void status(void *context, char *text, size_t size) {
    const scene *s = context;
    const char *hook = s->view.hook_gap <= CRANE_HOOK_RANGE ? "in range" : "empty";
    snprintf(text, size, "%s\nhook %s\nrope %.2f m, %.1f kN\nworst stretch %.4f%%",
             s->manual ? "manual" : operator_describe(s->task), s->view.holding ? "loaded" : hook,
             s->view.rope_length, s->view.rope_pull / 1000, 100 * s->stretch);
}

static void trace(void *context, double *row) {
    const crane_view *view = &((const scene *)context)->view;
    hexa_vec3 truck = view->turntable.pose.position;
    const double values[] = {view->rope_length,
                             view->rope_span,
                             view->load.center.x,
                             view->load.center.y,
                             view->load.center.z,
                             view->rope_pull,
                             truck.x,
                             truck.y,
                             truck.z};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        row[i] = values[i];
    }
}

static void summarize(void *context, cJSON *summary) {
    const scene *s = context;
    cJSON_AddNumberToObject(summary, "load_kg", s->crane.load_mass);
    cJSON_AddBoolToObject(summary, "delivered", is_delivered(&s->view));
    cJSON_AddNumberToObject(summary, "miss_m",
                            crane_level_distance(s->view.load.center, CRANE_MARK));
    cJSON_AddNumberToObject(summary, "rope_stretch_percent", 100 * s->stretch);
    cJSON_AddNumberToObject(summary, "peak_rope_pull_n", s->peak_pull);
}

int main(int argc, char **argv) {
    double load = 500;
    const example_option own[] = {
        {"--load", "KG", "The load's mass. Default 500.", .number = &load, .min = 1, .max = 20000},
        {0}};
    example_options options = example_parse(
        argc, argv, "crane", "A truck crane of 6-DoF joints delivers a load to a mark.", own);
    scene s = {.crane = crane_build(load), .must_deliver = options.seconds == 0};
    example_require(crane_look(&s.crane, &s.view));
    int exit_status = example_run(
        &options,
        &(example_scene){.context = &s,
                         .step_seconds = 0.005,
                         .seconds = 120,
                         .step = step,
                         .finished = finished,
                         .failure = failure,
                         .draw = draw,
                         .view = {.radius = 6.5, .azimuth = -0.5, .elevation = 0.3},
                         .focus = focus,
                         .keys = keys,
                         .status = status,
                         .trace_columns = "rope_length,rope_span,load_x,load_y,load_z,rope_pull,"
                                          "truck_x,truck_y,truck_z",
                         .trace = trace,
                         .summarize = summarize});
    hexa_world_destroy(s.crane.world);
    return exit_status;
}

// A scene with no physics that uses all of examples/common, for its tests: one solid of each kind,
// a red ball that moves along +x at 1 m/s, a lamp that blinks, and a trail that grows.
#include <stdio.h>

#include "common/example.h"

#define FIELD_SAMPLES 9
#define TRAIL_PERIOD 0.25

typedef struct gallery {
    double time;
    double origin; // how far along x the scene stands
    double fail_at;
} gallery;

static hexa_status step(void *context, double time, double seconds, const example_input *input) {
    (void)input;
    ((gallery *)context)->time = time + seconds;
    return HEXA_OK;
}

static hexa_vec3 ball_position(void *context) {
    const gallery *scene = context;
    return (hexa_vec3){scene->origin + scene->time, 0, 0.25};
}

static void draw_exhibits(const hexa_draw *draw, double x) {
    static const hexa_vec3 corners[] = {{0, 0, 0}, {0.6, 0, 0}, {0, 0.6, 0}, {0, 0, 0.6}};
    static const int faces[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    double heights[FIELD_SAMPLES * FIELD_SAMPLES];
    for (int i = 0; i < FIELD_SAMPLES * FIELD_SAMPLES; i++) {
        heights[i] = 0.1 + 0.08 * sin(i * 0.8);
    }
    hexa_geometry mesh = hexa_geometry_mesh(corners, 4, faces, 4);
    hexa_geometry hull = mesh;
    hull.kind = HEXA_GEOMETRY_HULL;
    example_draw_solid(draw, 1, hexa_geometry_plane(), hexa_pose_identity(), 0xB8BEC6);
    example_draw_solid(draw, 2, hexa_geometry_box(0.5, 0.4, 0.6), hexa_pose_at(x - 1, 1, 0.3),
                       0x3B82C4);
    example_draw_solid(draw, 3, hexa_geometry_capsule(0.2, 0.4), hexa_pose_at(x, 1, 0.4), 0x4FA35B);
    example_draw_solid(draw, 4, hexa_geometry_cylinder(0.25, 0.5), hexa_pose_at(x + 1, 1, 0.25),
                       0xF2B632);
    example_draw_solid(draw, 5, mesh, hexa_pose_at(x + 2, 1, 0), 0x8E6BBF);
    example_draw_solid(draw, 6, hull, hexa_pose_at(x - 1, -1.2, 0), 0x40A8A8);
    example_draw_solid(draw, 7,
                       hexa_geometry_heightfield(heights, FIELD_SAMPLES, FIELD_SAMPLES, 1, 1),
                       hexa_pose_at(x + 1, -1, 0), 0x808080);
}

static hexa_status draw_gallery(void *context, const hexa_draw *draw) {
    const gallery *scene = context;
    hexa_vec3 ball = ball_position(context);
    hexa_vec3 lamp = {scene->origin, 1, 1};
    hexa_color black = {0, 0, 0, 1};
    draw_exhibits(draw, scene->origin);
    example_draw_solid(draw, 8, hexa_geometry_sphere(0.25),
                       hexa_pose_make(ball, hexa_quat_from_rpy(0, 4 * scene->time, 0)), 0xFF0000);
    bool lit = fmod(scene->time, 1) < 0.5;
    draw->solid(draw->context, &(hexa_draw_solid){.key = 9,
                                                  .geometry = hexa_geometry_sphere(0.06),
                                                  .pose = {lamp, hexa_quat_identity()},
                                                  .color = {0, lit, 0, 1},
                                                  .glowing = lit});
    draw->line(draw->context, lamp, ball, 0.01, black);
    draw->line(draw->context, lamp, (hexa_vec3){lamp.x, 1, 0}, 0, black);
    for (int i = 1; i * TRAIL_PERIOD <= scene->time; i++) {
        double x = scene->origin + i * TRAIL_PERIOD;
        draw->strip(draw->context, (hexa_vec3){x - TRAIL_PERIOD, 0, 0}, (hexa_vec3){x, 0, 0},
                    (hexa_vec3){0, 0, 1}, 0.1, (hexa_color){0, 0, 0.5, 0.5});
    }
    if (draw->layers & HEXA_DRAW_MASSES) {
        draw->point(draw->context, ball, (hexa_color){0, 0, 1, 1});
    }
    return HEXA_OK;
}

static void describe(void *context, char *text, size_t size) {
    (void)context;
    (void)snprintf(text, size,
                   "Sphinx of black quartz, judge my vow: 0123456789\n"
                   "THE FIVE BOXING WIZARDS JUMP QUICKLY (!?#$%%&*+-/<=>@[]^_{|}~)");
}

static void trace(void *context, double *row) {
    row[0] = ball_position(context).x;
}

static const char *failure(void *context) {
    const gallery *scene = context;
    return scene->time >= scene->fail_at ? "the ball went too far" : NULL;
}

int main(int argc, char **argv) {
    gallery state = {.fail_at = HUGE_VAL};
    const char *input = NULL;
    int count = 0;
    const example_option own[] = {
        {"--origin", "X", "Where the scene stands.", .number = &state.origin},
        {"--fail-at", "S", "When it fails.", .number = &state.fail_at, .min = 0, .max = 100},
        {"--count", "N", "Any whole number.", .integer = &count},
        {"--input", "FILE", "A file to keep.", .input = &input},
        {0},
    };
    example_options options = example_parse(argc, argv, "gallery", "A scene for tests.", own);
    example_scene scene = {.context = &state,
                           .step_seconds = 0.005,
                           .seconds = 1,
                           .leaves_files = true,
                           .step = step,
                           .failure = failure,
                           .draw = draw_gallery,
                           .view = {.radius = 1.6},
                           .focus = ball_position,
                           .status = describe,
                           .trace_columns = "x",
                           .trace = trace};
    return example_run(&options, &scene);
}

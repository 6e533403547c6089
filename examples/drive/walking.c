// Walking: the robot starts and rises, obeys for the length of the run, and sits down again.
#include <stdio.h>

#include "common/robot_faults.h"
#include "drive/drive.h"

#define LONGEST_RISE 30 // s, to rise or to sit
#define UNANSWERED 2    // s, before that is worth a warning

typedef struct walk_run {
    drive_robot *robot;
    hexa_pilot *pilot;
    hexa_pilot_state state;
    hexa_orders orders;
    hexa_gait_velocity velocity; // from the command line
    bool has_risen;
    bool is_cut;
    int fault_count;
    cJSON *faults;
    double memory[HEXA_PILOT_SIZE(HEXA_MAX_LEGS, HEXA_MAX_LEG_JOINTS) / sizeof(double)];
} walk_run;

static hexa_gait_state gait_of(const walk_run *run) {
    hexa_gait_state state = {0};
    hexa_gait_get_state(run->state.gait, &state);
    return state;
}

static hexa_bus_counts counts_of(const walk_run *run) {
    hexa_bus_counts counts = {0};
    hexa_bus_get_counts(run->state.bus, &counts);
    return counts;
}

static void report(walk_run *run, const hexa_pilot_state *before, uint32_t alarms_before) {
    hexa_bus_counts counts = counts_of(run);
    if (counts.sends == (uint32_t)(UNANSWERED / run->robot->bus.tick) && counts.replies == 0 &&
        !run->robot->port.is_i2c) {
        example_warn("nothing answers, so a cut line will not show: check --baud and the wiring");
    }
    if (counts.alarms > 0 && alarms_before == 0) {
        example_warn("a servo reports an error, such as heat, overload or a low voltage");
    }
    if (run->state.clamped_ticks > 0 && before->clamped_ticks == 0) {
        example_warn("a servo is at the end of its travel");
    }
    robot_faults_report(run->state.watch, &run->fault_count, run->faults);
}

// The pilot counts failed writes, and reports a cut line after a second of them.
static void tick(walk_run *run) {
    hexa_pilot_state before = run->state;
    uint32_t alarms = counts_of(run).alarms;
    if (hexa_pilot_order(run->pilot, &run->orders) != HEXA_OK) {
        example_warn("%s", hexa_error_message());
        run->orders.pattern = HEXA_PATTERN_CUSTOM;
    }
    (void)hexa_pilot_tick(run->pilot, NULL, 0);
    link_end_tick(run->robot, run->state.bus);
    hexa_pilot_get_state(run->pilot, &run->state);
    run->is_cut = run->is_cut || run->state.line_cut;
    report(run, &before, alarms);
}

static void run_until(walk_run *run, hexa_pilot_stage stage, bool interruptible) {
    int most = (int)(LONGEST_RISE / run->robot->bus.tick);
    for (int i = 0; i < most && run->state.stage != stage && !run->is_cut &&
                    !(interruptible && example_interrupted());
         i++) {
        tick(run);
    }
}

// The run's clock starts once the robot stands.
static hexa_status step(void *context, double time, double seconds, const example_input *input) {
    (void)time, (void)seconds;
    walk_run *run = context;
    if (!run->has_risen) {
        run_until(run, HEXA_PILOT_UP, true);
        run->has_risen = true;
        run->orders.velocity = example_interrupted() ? run->orders.velocity : run->velocity;
    }
    controls_steer(input, run->state.gait, &run->orders);
    tick(run);
    return HEXA_OK;
}

static bool is_cut(void *context) {
    return ((const walk_run *)context)->is_cut;
}

static const char *failure(void *context) {
    const walk_run *run = context;
    return run->is_cut ? link_cut_message(run->robot) : NULL;
}

static void sit_down(void *context) {
    walk_run *run = context;
    shutdown_on_interrupt();
    run->orders.velocity = (hexa_gait_velocity){0, 0, 0};
    run->orders.sit = true;
    if (run->state.stage > HEXA_PILOT_SEATED && !run->orders.relax) {
        run_until(run, HEXA_PILOT_SEATED, false);
    }
}

// By the odometry, which is all that is known.
static hexa_pose body_pose(const walk_run *run) {
    hexa_gait_state gait = gait_of(run);
    hexa_pose ground = {{gait.odometry.x, gait.odometry.y, 0},
                        hexa_quat_from_rpy(0, 0, gait.odometry.yaw)};
    return hexa_pose_mul(ground, gait.body);
}

static hexa_status draw_robot(void *context, const hexa_draw *draw) {
    const walk_run *run = context;
    double angles[HEXA_MAX_GAIT_JOINTS];
    EXAMPLE_TRY(hexa_gait_get_angles(run->state.gait, angles, run->robot->map.count));
    figure_draw(&run->robot->gait, angles, body_pose(run), DRIVE_NO_JOINT, draw);
    return hexa_gait_draw(run->state.gait, body_pose(run), draw);
}

static hexa_vec3 focus(void *context) {
    hexa_vec3 body = body_pose(context).position;
    return hexa_vec3_make(body.x, body.y, body.z / 2);
}

static void status(void *context, char *text, size_t size) {
    static const char *const stages[] = {"relaxed", "starting", "seated", "rising or sitting",
                                         "up"};
    const walk_run *run = context;
    hexa_gait_state gait = gait_of(run);
    hexa_bus_counts counts = counts_of(run);
    (void)snprintf(text, size,
                   "%s, %s gait\nforward %.3f m/s, left %.3f m/s, turn %.2f rad/s\n"
                   "%u replies to %u ticks",
                   stages[run->state.stage], hexa_pattern_name(gait.pattern), gait.velocity.vx,
                   gait.velocity.vy, gait.velocity.wz, counts.replies, counts.sends);
}

static void summarize(void *context, cJSON *summary) {
    const walk_run *run = context;
    hexa_odometry odometry = gait_of(run).odometry;
    hexa_bus_counts counts = counts_of(run);
    cJSON_AddNumberToObject(summary, "odometry_x_m", odometry.x);
    cJSON_AddNumberToObject(summary, "odometry_y_m", odometry.y);
    cJSON_AddNumberToObject(summary, "odometry_yaw_rad", odometry.yaw);
    cJSON_AddNumberToObject(summary, "ticks", counts.sends);
    cJSON_AddNumberToObject(summary, "clamped_ticks", run->state.clamped_ticks);
    cJSON_AddNumberToObject(summary, "failed_writes", counts.failed_writes);
    cJSON_AddNumberToObject(summary, "replies", counts.replies);
    cJSON_AddNumberToObject(summary, "corrupt_replies", counts.corrupt_replies);
    cJSON_AddNumberToObject(summary, "short_replies", counts.short_replies);
    cJSON_AddNumberToObject(summary, "late_replies", counts.late_replies);
    cJSON_AddNumberToObject(summary, "missing_replies", counts.missing_replies);
    cJSON_AddNumberToObject(summary, "alarms", counts.alarms);
    cJSON_AddItemToObject(summary, "faults", cJSON_Duplicate(run->faults, true));
}

int drive_walk(drive_robot *robot, const example_options *options, hexa_gait_velocity velocity) {
    static walk_run run;
    run = (walk_run){.robot = robot, .orders = hexa_orders_default(), .velocity = velocity};
    hexa_pilot_def def = hexa_pilot_def_default();
    def.gait = &robot->gait;
    def.bus = robot->bus;
    def.timeout = HEXA_UNLIMITED;
    example_require(hexa_pilot_init(run.memory, sizeof run.memory, &def, &run.pilot));
    example_require(hexa_pilot_get_state(run.pilot, &run.state));
    run.faults = cJSON_CreateArray();
    example_scene scene = {.context = &run,
                           .step_seconds = robot->bus.tick,
                           .seconds = controls_are_live() ? HUGE_VAL : 10,
                           .step = step,
                           .halted = is_cut,
                           .wind_down = sit_down,
                           .failure = failure,
                           .draw = draw_robot,
                           .view = {.radius = figure_radius(&robot->gait)},
                           .focus = focus,
                           .keys = control_keys,
                           .status = status,
                           .summarize = summarize};
    if (controls_are_live()) {
        example_warn("W S: faster, slower; A D: turn; Q E: step aside; X: stop; G: next gait; "
                     "Z: sit; R: relax; Ctrl-C: end");
    }
    int exit_status = example_run(options, &scene);
    cJSON_Delete(run.faults);
    return exit_status;
}

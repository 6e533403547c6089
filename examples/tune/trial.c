#include "trial.h"

#include <hexa/world.h>

#include "common/report.h"

#define LOOK_PERIOD 0.1 // s between looks at a robot
#define FREE_SLIP 0.03  // of the command
#define FREE_TILT 0.05  // rad
#define FREE_VEER 0.005 // rad/s

// An even number, so that one look falls half way.
static int count_looks(double seconds) {
    return 2 * (int)ceil(seconds / (2 * LOOK_PERIOD) - 1e-9);
}

static void look(tune_trial *trial, hexa_pose pose, int index, int looks) {
    double up = hexa_quat_rotate(pose.rotation, hexa_vec3_make(0, 0, 1)).z;
    trial->tilt = fmax(trial->tilt, acos(fmin(up, 1)));
    double half_time = LOOK_PERIOD * looks / 2;
    if (2 * index == looks) {
        trial->speed = -pose.position.x / half_time;
    } else if (index == looks) {
        trial->speed += pose.position.x / half_time;
        trial->heading = hexa_quat_to_rpy(pose.rotation).z;
    }
}

static double excess(double value, double allowed) {
    return fmax(fabs(value) / allowed - 1, 0);
}

static void score(tune_trial *trial, int looks) {
    if (trial->failed || !(trial->command > 0) || !(trial->speed > 0)) {
        trial->score = 0;
        return;
    }
    double faults = excess(trial->speed / trial->command - 1, FREE_SLIP) +
                    excess(trial->tilt, FREE_TILT) +
                    excess(trial->heading / (LOOK_PERIOD * looks), FREE_VEER);
    trial->score = trial->speed / (1 + faults);
}

static hexa_status command_top_speed(hexa_gait *gait, double *command) {
    hexa_gait_velocity top;
    EXAMPLE_TRY(hexa_gait_get_top_velocity(gait, (hexa_gait_velocity){1, 0, 0}, &top));
    *command = top.vx;
    return hexa_gait_set_velocity(gait, top);
}

// A gait that the library refuses, as one that would tip over, is a failed trial.
static hexa_status start_copy(hexa_batch *batch, int copy, const hexa_model *model,
                              const tune_point *point, tune_trial *trial) {
    hexa_gait_def gait_def;
    hexa_copy_def def = hexa_copy_def_default();
    def.gait = &gait_def;
    *trial = (tune_trial){.failed = !tune_gait_at(model, point, &gait_def)};
    hexa_status status = trial->failed ? HEXA_ERROR_ARGUMENT : hexa_batch_reset(batch, copy, &def);
    if (status == HEXA_ERROR_ARGUMENT) {
        trial->failed = true;
        def.gait = NULL;
        return hexa_batch_reset(batch, copy, &def);
    }
    EXAMPLE_TRY(status);
    hexa_gait *gait;
    EXAMPLE_TRY(hexa_batch_get_gait(batch, copy, &gait));
    return command_top_speed(gait, &trial->command);
}

static hexa_status walk_batch(hexa_batch *batch, hexa_copy_state *states, int copy_count, int looks,
                              tune_trial *trials, int count) {
    for (int index = 1; index <= looks; index++) {
        EXAMPLE_TRY(hexa_batch_step(batch, LOOK_PERIOD, NULL));
        EXAMPLE_TRY(hexa_batch_get_states(batch, states, copy_count));
        for (int i = 0; i < count; i++) {
            look(&trials[i], states[i].pose, index, looks);
        }
    }
    for (int i = 0; i < count; i++) {
        trials[i].failed = trials[i].failed || states[i].grounded || states[i].stopped;
        score(&trials[i], looks);
    }
    return HEXA_OK;
}

hexa_status tune_try_in_batch(hexa_batch *batch, const hexa_model *model, const tune_point *points,
                              int count, double seconds, tune_trial *trials) {
    hexa_batch_info info;
    EXAMPLE_TRY(hexa_batch_get_info(batch, &info));
    for (int i = 0; i < count; i++) {
        EXAMPLE_TRY(start_copy(batch, i, model, &points[i], &trials[i]));
    }
    hexa_copy_state states[TUNE_MAX_COPIES];
    return walk_batch(batch, states, info.copy_count, count_looks(seconds), trials, count);
}

hexa_status tune_start_walk(const hexa_robot_def *def, hexa_world **world, hexa_robot_id *robot,
                            double *command) {
    hexa_world_def world_def = hexa_world_def_default();
    hexa_shape_def ground = hexa_shape_def_default();
    ground.geometry = hexa_geometry_plane();
    hexa_gait *gait;
    EXAMPLE_TRY(hexa_world_create(&world_def, world));
    EXAMPLE_TRY(hexa_shape_create(*world, HEXA_BODY_WORLD, &ground, NULL));
    EXAMPLE_TRY(hexa_robot_create(*world, def, robot));
    EXAMPLE_TRY(hexa_robot_get_gait(*world, *robot, &gait));
    return command_top_speed(gait, command);
}

static hexa_status walk_world(hexa_world *world, hexa_robot_id robot, int looks,
                              tune_trial *trial) {
    for (int index = 1; index <= looks && !trial->failed; index++) {
        hexa_robot_state state;
        EXAMPLE_TRY(hexa_world_step(world, LOOK_PERIOD));
        EXAMPLE_TRY(hexa_robot_get_state(world, robot, &state));
        look(trial, state.pose, index, looks);
        trial->failed = state.fell;
    }
    trial->speed = trial->failed ? 0 : trial->speed;
    score(trial, looks);
    return HEXA_OK;
}

hexa_status tune_try_in_world(const hexa_model *model, const hexa_gait_def *gait, double tick_rate,
                              double seconds, tune_trial *trial) {
    hexa_robot_def def = hexa_robot_def_default();
    def.model = model;
    def.gait = gait;
    def.tick_rate = tick_rate;
    hexa_world *world = NULL;
    hexa_robot_id robot;
    *trial = (tune_trial){0};
    hexa_status status = tune_start_walk(&def, &world, &robot, &trial->command);
    if (status == HEXA_OK) {
        status = walk_world(world, robot, count_looks(seconds), trial);
    }
    hexa_world_destroy(world);
    return status;
}

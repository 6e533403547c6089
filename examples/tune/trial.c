#include "trial.h"

#include <hexa/world.h>

#include "common/report.h"
#include "player.h"

#define FREE_SLIP 0.03  // of the command
#define FREE_TILT 0.05  // rad
#define FREE_VEER 0.005 // rad/s

// An even number, so that one look falls half way.
int tune_count_looks(double seconds) {
    return 2 * (int)ceil(seconds / (2 * TUNE_LOOK_PERIOD) - 1e-9);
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
                    excess(trial->heading / (TUNE_LOOK_PERIOD * looks), FREE_VEER);
    trial->score = trial->speed / (1 + faults);
}

void tune_look(tune_trial *trial, hexa_pose pose, int index, int looks) {
    double up = hexa_quat_rotate(pose.rotation, hexa_vec3_make(0, 0, 1)).z;
    trial->tilt = fmax(trial->tilt, acos(fmin(up, 1)));
    double half_time = TUNE_LOOK_PERIOD * looks / 2;
    if (2 * index == looks) {
        trial->speed = -pose.position.x / half_time;
    } else if (index == looks) {
        trial->speed += pose.position.x / half_time;
        trial->heading = hexa_quat_to_rpy(pose.rotation).z;
        score(trial, looks);
    }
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
    return tune_command_top_speed(gait, command);
}

static hexa_status walk_world(hexa_world *world, hexa_robot_id robot, int looks,
                              tune_trial *trial) {
    for (int index = 1; index <= looks && !trial->failed; index++) {
        hexa_robot_state state;
        EXAMPLE_TRY(hexa_world_step(world, TUNE_LOOK_PERIOD));
        EXAMPLE_TRY(hexa_robot_get_state(world, robot, &state));
        trial->failed = state.fell;
        tune_look(trial, state.pose, index, looks);
    }
    trial->speed = trial->failed ? 0 : trial->speed;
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
        status = walk_world(world, robot, tune_count_looks(seconds), trial);
    }
    hexa_world_destroy(world);
    return status;
}

// The torques that a robot needs, found by walking it with servos that have no cap.
#include <hexa/robot.h>
#include <hexa/world.h>
#include <string.h>

#include "base/check.h"
#include "base/scalar.h"
#include "legged/model.h"

enum {
    CYCLES = 3,
    MAX_STEPS = 20000
};

#define STEP 0.005 // s

static hexa_status lift_caps(hexa_world *world, hexa_multibody_id multibody, int count) {
    for (int j = 0; j < count; j++) {
        hexa_servo servo;
        HX_TRY(hexa_multibody_get_servo(world, multibody, j, &servo));
        servo.max_torque = HEXA_UNLIMITED;
        HX_TRY(hexa_multibody_set_servo(world, multibody, j, servo));
    }
    return HEXA_OK;
}

// Torques are smoothed, since a servo may yield to the brief shock of a footfall without harm.
static hexa_status record_peaks(hexa_world *world, hexa_robot_id robot, const hexa_model_info *info,
                                double *peaks) {
    double smoothing = hx_max(0.3 * sqrt(info->leg_length / HX_GRAVITY), STEP);
    double smooth[HEXA_MAX_LINKS] = {0};
    hexa_multibody_id multibody;
    hexa_gait *gait;
    HX_TRY(hexa_robot_get_multibody(world, robot, &multibody));
    HX_TRY(hexa_robot_get_gait(world, robot, &gait));
    HX_TRY(lift_caps(world, multibody, info->joint_count));
    hexa_gait_state state = {.cycle_time = STEP};
    for (int step = 0; step < MAX_STEPS && step * STEP < CYCLES * state.cycle_time; step++) {
        hexa_servo_state servos[HEXA_MAX_LINKS];
        HX_TRY(hexa_world_step(world, STEP));
        HX_TRY(hexa_multibody_get_servo_states(world, multibody, servos, info->joint_count));
        HX_TRY(hexa_gait_get_state(gait, &state));
        for (int j = 0; j < info->joint_count; j++) {
            smooth[j] += (servos[j].torque - smooth[j]) * STEP / smoothing;
            peaks[j] = hx_max(peaks[j], fabs(smooth[j]));
        }
    }
    return HEXA_OK;
}

hexa_status hx_robot_create_on_plane(hexa_world *world, hexa_robot_def def, hexa_robot_id *robot) {
    hexa_shape_def ground = hexa_shape_def_default();
    ground.geometry = hexa_geometry_plane();
    HX_TRY(hexa_shape_create(world, HEXA_BODY_WORLD, &ground, NULL));
    def.pose = hexa_pose_identity();
    return hexa_robot_create(world, &def, robot);
}

static hexa_status walk(hexa_world *world, hexa_robot_def def, hexa_gait_velocity velocity,
                        double *peaks) {
    hexa_robot_id robot;
    HX_TRY(hx_robot_create_on_plane(world, def, &robot));
    HX_TRY(hexa_robot_set_velocity(world, robot, velocity));
    return record_peaks(world, robot, &def.model->info, peaks);
}

hexa_status hexa_robot_measure_torques(const hexa_robot_def *def, hexa_gait_velocity velocity,
                                       double *torques, int count) {
    HX_REQUIRE_DEF(def);
    HX_REQUIRE(def->model);
    HX_REQUIRE(torques);
    HX_TRY(hx_check(count == def->model->info.joint_count, "count",
                    "must be the model's number of joints", count));
    hexa_world_def world_def = hexa_world_def_default();
    hexa_world *world;
    HX_TRY(hexa_world_create(&world_def, &world));
    double peaks[HEXA_MAX_LINKS] = {0};
    hexa_status status = walk(world, *def, velocity, peaks);
    hexa_world_destroy(world);
    if (status == HEXA_OK) {
        memcpy(torques, peaks, (size_t)count * sizeof *torques);
    }
    return status;
}

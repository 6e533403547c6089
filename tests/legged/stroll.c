#include "legged/stroll.h"

#define STEP 0.01 // s

hexa_model *stroll_reference_model(void) {
    hexa_model_def def = hexa_model_def_default();
    def.stance_given = true;
    hexa_model *model = NULL;
    assert_ok(hexa_model_create(&def, &model));
    return model;
}

hexa_model_info stroll_info(const hexa_model *model) {
    hexa_model_info info;
    assert_ok(hexa_model_get_info(model, &info));
    return info;
}

hexa_robot_def stroll_def(const hexa_model *model) {
    hexa_robot_def def = hexa_robot_def_default();
    def.model = model;
    return def;
}

hexa_robot_id stroll_spawn(hexa_world *world, const hexa_model *model, hexa_pose pose) {
    hexa_robot_def def = stroll_def(model);
    def.pose = pose;
    hexa_robot_id robot;
    assert_ok(hexa_robot_create(world, &def, &robot));
    return robot;
}

hexa_robot_state stroll_state(const hexa_world *world, hexa_robot_id robot) {
    hexa_robot_state state;
    assert_ok(hexa_robot_get_state(world, robot, &state));
    return state;
}

static void add_motion(hexa_gait_velocity *mean, hexa_pose from, hexa_pose to, double span) {
    double yaw = hexa_quat_to_rpy(from.rotation).z;
    hexa_vec3 moved = hexa_quat_unrotate(hexa_quat_from_rpy(0, 0, yaw),
                                         hexa_vec3_sub(to.position, from.position));
    mean->vx += moved.x / span;
    mean->vy += moved.y / span;
    mean->wz += hexa_angle_wrap(hexa_quat_to_rpy(to.rotation).z - yaw) / span;
}

static bool stepped_reduced(const hexa_world *world, hexa_robot_id robot) {
    hexa_multibody_id multibody;
    hexa_multibody_info info;
    assert_ok(hexa_robot_get_multibody(world, robot, &multibody));
    assert_ok(hexa_multibody_get_info(world, multibody, &info));
    return info.reduced;
}

stroll_result stroll_on(hexa_world *world, hexa_robot_id robot, hexa_gait_velocity command,
                        double seconds) {
    assert_ok(hexa_robot_set_velocity(world, robot, command));
    stroll_result result = {.reduced = true};
    hexa_pose start = stroll_state(world, robot).pose;
    hexa_pose last = start;
    long half = lround(seconds / STEP / 2);
    for (long step = 0; step < 2 * half; step++) {
        assert_ok(hexa_world_step(world, STEP));
        hexa_robot_state now = stroll_state(world, robot);
        if (step >= half) {
            add_motion(&result.steady, last, now.pose, (double)half * STEP);
        }
        last = now.pose;
        double upright = hexa_quat_rotate(last.rotation, (hexa_vec3){0, 0, 1}).z;
        result.max_tilt = fmax(result.max_tilt, acos(fmin(upright, 1)));
        result.mean_height += last.position.z / (double)(2 * half);
        result.fell = now.fell;
        result.reduced = result.reduced && stepped_reduced(world, robot);
    }
    result.distance = hypot(last.position.x - start.position.x, last.position.y - start.position.y);
    return result;
}

stroll_result stroll(hexa_robot_def def, hexa_gait_velocity command, double seconds) {
    hexa_world *world = scene_floored();
    hexa_robot_id robot;
    assert_ok(hexa_robot_create(world, &def, &robot));
    stroll_result result = stroll_on(world, robot, command, seconds);
    hexa_world_destroy(world);
    return result;
}

// A turn counts as the speed that it gives a foot, so that drift of any kind is an error.
static hexa_vec3 at_feet(hexa_gait_velocity velocity, double radius) {
    return (hexa_vec3){velocity.vx, velocity.vy, velocity.wz * radius};
}

void assert_holds_command(const hexa_model *model, hexa_gait_velocity command, double seconds,
                          double share) {
    hexa_model_info info = stroll_info(model);
    stroll_result result = stroll(stroll_def(model), command, seconds);
    hexa_vec3 wanted = at_feet(command, info.radius);
    double error =
        hexa_vec3_distance(at_feet(result.steady, info.radius), wanted) / hexa_vec3_length(wanted);
    cr_log_info("%s, told (%.3g, %.3g, %.3g), is %.2f%% off and tilts %.2f degrees", info.name,
                command.vx, command.vy, command.wz, 100 * error, result.max_tilt / STROLL_DEGREE);
    if (!(error < share && result.max_tilt < 2 * STROLL_DEGREE) || result.fell || !result.reduced) {
        fail_at(HERE, "%s, told (%g, %g, %g), is %.1f%% off and tilts %.2f degrees%s%s", info.name,
                command.vx, command.vy, command.wz, 100 * error, result.max_tilt / STROLL_DEGREE,
                result.fell ? ", and fell" : "", result.reduced ? "" : ", on ODE");
    }
}

void assert_walks_every_way(const hexa_model *model, double seconds) {
    double speed = 0.15 * stroll_info(model).leg_length;
    assert_holds_command(model, (hexa_gait_velocity){speed, 0, 0}, seconds, 0.05);
    assert_holds_command(model, (hexa_gait_velocity){0, speed, 0}, seconds, 0.05);
    assert_holds_command(model, (hexa_gait_velocity){0, 0, 0.15}, seconds, 0.05);
}

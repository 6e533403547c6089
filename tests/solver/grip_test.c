// Friction that has strength to spare does not creep, in a joint or at a contact.
#include <hexa/batch.h>

#include "solver/assembly.h"

#define SETTLING 1 // s
#define WATCHED 60 // s

static double sink_in_world(double friction, hexa_servo_mode mode) {
    assembly a = {.world = scene_wakeful(VEC(0, 0, -JIG_GRAVITY))};
    scene_floor(a.world);
    hexa_multibody_id robot = assembly_add_robot(&a, hexa_pose_identity(), friction);
    const double zeros[ROBOT_JOINTS] = {0};
    assert_ok(hexa_multibody_set_commands(a.world, robot, mode, zeros, ROBOT_JOINTS));
    scene_run(a.world, SETTLING);
    double height = scene_state(a.world, a.bodies[0]).pose.position.z;
    assert_near(height, 0.1, 0.002);
    scene_run(a.world, WATCHED);
    double sunk = height - scene_state(a.world, a.bodies[0]).pose.position.z;
    hexa_world_destroy(a.world);
    return sunk;
}

static double height_after(hexa_batch *batch, double seconds) {
    hexa_copy_state state;
    assert_ok(hexa_batch_step(batch, seconds, NULL));
    assert_ok(hexa_batch_get_states(batch, &state, 1));
    assert_true(!state.stopped);
    return state.pose.position.z;
}

static double sink_in_lanes(double friction, hexa_batch_control control) {
    hexa_model *model = robot_model(friction);
    hexa_batch_def def = hexa_batch_def_default();
    def.model = model;
    def.control = control;
    hexa_batch *batch;
    hexa_batch_info info;
    assert_ok(hexa_batch_create(&def, &batch));
    assert_ok(hexa_batch_get_info(batch, &info));
    assert_above(info.lanes, 1);
    double height = height_after(batch, SETTLING);
    assert_near(height, 0.1, 0.002);
    double sunk = height - height_after(batch, WATCHED);
    hexa_batch_destroy(batch);
    hexa_model_destroy(model);
    return sunk;
}

static void check_sinking(double in_world, double in_lanes) {
    cr_log_info("sinks %.3g mm in a world, and %.3g mm in lanes", 1000 * in_world, 1000 * in_lanes);
    assert_near(in_lanes, in_world, 1e-4);
    assert_near(in_world, 0, 5e-4);
}

// Standing takes about 0.3 N m.
Test(solver_grip, a_limp_robot_on_joint_friction_sinks_alike_in_a_world_and_in_lanes) {
    check_sinking(sink_in_world(1, HEXA_SERVO_TORQUE), sink_in_lanes(1, HEXA_BATCH_TORQUES));
}

Test(solver_grip, servos_told_no_speed_hold_alike_in_a_world_and_in_lanes) {
    check_sinking(sink_in_world(0, HEXA_SERVO_VELOCITY), sink_in_lanes(0, HEXA_BATCH_SPEEDS));
}

typedef struct ride {
    double radius, spin; // m, rad/s
    bool motor;          // the table is dynamic, on a driven hinge
} ride;

// Each needs a tenth of the grip.
static const ride RIDES[] = {{1, 1, false}, {1, 1, true}, {0.45, -1.5, false}, {2, 0.7, true}};

static hexa_body_id add_table(assembly *a, ride r) {
    hexa_body_id table = assembly_add_box(a, 500, VEC(6, 6, 0.2), hexa_pose_at(0, 0, -0.1));
    if (r.motor) {
        hexa_joint_id axle =
            assembly_join(a, HEXA_JOINT_HINGE, HEXA_BODY_WORLD, table, JIG_ORIGIN, JIG_Z);
        assert_ok(hexa_joint_set_motor(a->world, axle, r.spin, 1e4));
    } else {
        assert_ok(hexa_body_set_kind(a->world, table, HEXA_BODY_KINEMATIC));
    }
    assert_ok(hexa_body_set_velocity(a->world, table, VEC_ZERO, VEC(0, 0, r.spin)));
    return table;
}

static hexa_body_id add_crate(assembly *a, ride r) {
    hexa_body_id crate = assembly_add_box(a, 9, VEC(0.3, 0.3, 0.2), hexa_pose_at(r.radius, 0, 0.1));
    assert_ok(
        hexa_body_set_velocity(a->world, crate, VEC(0, r.spin * r.radius, 0), VEC(0, 0, r.spin)));
    return crate;
}

static hexa_body_id add_robot(assembly *a, ride r) {
    hexa_multibody_id robot = assembly_add_robot(a, hexa_pose_at(r.radius, 0, 0), 0);
    assert_ok(hexa_multibody_set_velocity(a->world, robot, VEC(0, r.spin * r.radius, 0),
                                          VEC(0, 0, r.spin), NULL, ROBOT_JOINTS));
    return robot_torso(a->world, robot);
}

static void check_rides(hexa_body_id (*add_rider)(assembly *, ride)) {
    for (int i = 0; i < sweep_size(2, HX_COUNT_OF(RIDES)); i++) {
        ride r = RIDES[i];
        assembly a = {.world = scene_create(hexa_world_def_default())};
        hexa_body_id table = add_table(&a, r);
        hexa_body_id rider = add_rider(&a, r);
        hexa_vec3 start =
            hexa_pose_unapply(scene_state(a.world, table).pose, scene_state(a.world, rider).center);
        scene_run(a.world, WATCHED);
        hexa_body_state end = scene_state(a.world, rider);
        double drift = hexa_vec3_distance(
            hexa_pose_unapply(scene_state(a.world, table).pose, end.center), start);
        cr_log_info("ride %d: drifts %.3g mm", i, 1000 * drift);
        assert_below(drift, 0.02);
        assert_near(end.angular_velocity.z, r.spin, 0.02);
        hexa_world_destroy(a.world);
    }
}

Test(solver_grip, a_crate_keeps_its_place_on_a_turntable) {
    check_rides(add_crate);
}

Test(solver_grip, a_robot_keeps_its_place_on_a_turntable) {
    check_rides(add_robot);
}

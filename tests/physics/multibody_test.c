// A multibody through its public calls, on both solvers.
#include <hexa/joint.h>
#include <hexa/multibody.h>

#include "dynamics/rig.h"
#include "support/scene.h"

#define ARM 0.3   // from the hinge to the bob, m
#define BOB 0.5   // kg
#define BASE 50.0 // kg
#define MOMENT (BOB * ARM * ARM + 1e-3)

// A heavy base on the floor, with a bob on a hinge about y, level at angle 0.
typedef struct stand {
    hexa_world *world;
    hexa_multibody_id id;
} stand;

static stand make_stand(int solver, hexa_servo servo, double angle) {
    hexa_shape_def foot = scene_shape_def(hexa_geometry_box(2, 2, 0.2), hexa_pose_identity());
    hexa_link_def links[] = {hexa_link_def_default(), hexa_link_def_default()};
    links[0].mass = round_mass(BASE, 10);
    links[0].shapes = &foot;
    links[0].shape_count = 1;
    links[1].pose = hexa_pose_at(0, 0, 0.5);
    links[1].axis = VEC(0, 2, 0);
    links[1].mass = hexa_mass_transform(round_mass(BOB, 1e-3), hexa_pose_at(ARM, 0, 0));
    links[1].servo = servo;
    links[1].angle = angle;
    hexa_multibody_def def = hexa_multibody_def_default();
    def.links = links;
    def.link_count = 2;
    def.pose = hexa_pose_at(0, 0, 0.1 - 1e-4);
    def.solver = (hexa_solver)solver;
    stand made = {.world = scene_floored()};
    assert_ok(hexa_multibody_create(made.world, &def, &made.id));
    return made;
}

static hexa_servo plain_servo(void) {
    return hexa_link_def_default().servo;
}

static hexa_servo_state joint_of(stand s) {
    hexa_servo_state state;
    assert_ok(hexa_multibody_get_servo_state(s.world, s.id, 0, &state));
    return state;
}

static hexa_body_id link_of(stand s, int link) {
    hexa_body_id body;
    assert_ok(hexa_multibody_get_link(s.world, s.id, link, &body));
    return body;
}

static bool is_reduced(stand s) {
    hexa_multibody_info info;
    assert_ok(hexa_multibody_get_info(s.world, s.id, &info));
    return info.reduced;
}

static void command(stand s, hexa_servo_mode mode, double value) {
    assert_ok(hexa_multibody_set_command(s.world, s.id, 0, mode, value));
}

#define ON_EACH_SOLVER for (int solver = HEXA_SOLVER_AUTO; solver <= HEXA_SOLVER_ODE; solver++)

Test(multibody, a_limp_joint_swings_with_a_pendulums_period) {
    ON_EACH_SOLVER {
        stand s = make_stand(solver, plain_servo(), HEXA_PI / 2 + 0.05);
        command(s, HEXA_SERVO_TORQUE, 0);
        double period = 2 * HEXA_PI * sqrt(MOMENT / (BOB * SCENE_GRAVITY * ARM));
        scene_run(s.world, 2.25 * period);
        assert_near(joint_of(s).angle, HEXA_PI / 2, 1e-3);
        assert_near(joint_of(s).speed, -0.05 * 2 * HEXA_PI / period, 0.003);
        assert_equal(is_reduced(s), solver == HEXA_SOLVER_AUTO);
        hexa_world_destroy(s.world);
    }
}

Test(multibody, a_servo_sags_by_its_load_and_the_floor_bears_all) {
    ON_EACH_SOLVER {
        stand s = make_stand(solver, plain_servo(), 0);
        scene_run(s.world, 5);
        double load = BOB * SCENE_GRAVITY * ARM * cos(joint_of(s).angle);
        hexa_vec3 force;
        hexa_imu imu;
        assert_ok(hexa_body_get_contact_force(s.world, link_of(s, 0), &force));
        assert_ok(hexa_multibody_get_imu(s.world, s.id, &imu));
        assert_near(joint_of(s).angle, load / 20, 1e-3);
        assert_near(joint_of(s).torque, -load, 0.02);
        assert_vec3_near(force, VEC(0, 0, (BASE + BOB) * SCENE_GRAVITY), 0.1);
        assert_vec3_near(imu.acceleration, VEC(0, 0, SCENE_GRAVITY), 1e-3);
        assert_true(scene_state(s.world, link_of(s, 1)).asleep);
        command(s, HEXA_SERVO_POSITION, 0);
        assert_true(scene_state(s.world, link_of(s, 1)).asleep);
        command(s, HEXA_SERVO_POSITION, 0.1);
        assert_true(!scene_state(s.world, link_of(s, 1)).asleep);
        hexa_world_destroy(s.world);
    }
}

Test(multibody, the_work_of_a_slow_lift_is_the_height_gained) {
    ON_EACH_SOLVER {
        stand s = make_stand(solver, plain_servo(), HEXA_PI / 2);
        command(s, HEXA_SERVO_VELOCITY, -HEXA_PI / 10);
        scene_run(s.world, 10);
        double gain = 2 * ARM * BOB * SCENE_GRAVITY;
        assert_near(joint_of(s).angle, -HEXA_PI / 2, 0.01);
        assert_near(joint_of(s).work, gain, 0.01 * gain);
        scene_run(s.world, 10);
        assert_near(joint_of(s).angle, -3 * HEXA_PI / 2, 0.01);
        assert_near(joint_of(s).work, 0, 0.01 * gain);
        assert_near(joint_of(s).positive_work, gain, 0.01 * gain);
        hexa_world_destroy(s.world);
    }
}

Test(multibody, a_weak_servo_gives_way_as_far_as_the_stop) {
    ON_EACH_SOLVER {
        hexa_servo servo = plain_servo();
        servo.max_torque = 0.5;
        servo.upper = 0.4;
        stand s = make_stand(solver, servo, 0);
        for (int i = 0; i < 200; i++) {
            scene_run(s.world, SCENE_STEP);
            assert_below(joint_of(s).angle, 0.401);
        }
        assert_near(joint_of(s).angle, 0.4, 1e-3);
        assert_near(joint_of(s).peak_torque, 0.5, 1e-6);
        hexa_world_destroy(s.world);
    }
}

Test(multibody, friction_holds_it_and_damping_sets_its_pace) {
    ON_EACH_SOLVER {
        hexa_servo servo = plain_servo();
        double load = BOB * SCENE_GRAVITY * ARM;
        servo.friction = 1.05 * load;
        stand s = make_stand(solver, servo, 0);
        command(s, HEXA_SERVO_TORQUE, 0);
        scene_run(s.world, 1);
        assert_near(joint_of(s).angle, 0, 1e-3);
        assert_ok(hexa_multibody_get_servo(s.world, s.id, 0, &servo));
        servo.friction = 0.5 * load;
        servo.damping = 5;
        assert_ok(hexa_multibody_set_servo(s.world, s.id, 0, servo));
        scene_run(s.world, 0.2);
        assert_near(joint_of(s).speed, 0.5 * load / 5, 0.002);
        hexa_world_destroy(s.world);
    }
}

Test(multibody, a_reset_starts_it_afresh_and_its_imu_feels_no_free_fall) {
    ON_EACH_SOLVER {
        stand s = make_stand(solver, plain_servo(), 0);
        scene_run(s.world, 1);
        hexa_pose pose = {{1, 2, 50}, hexa_quat_from_rpy(HEXA_PI / 2, 0, 0)};
        assert_ok(hexa_multibody_reset(s.world, s.id, pose, (double[]){-HEXA_PI / 2}, 1));
        assert_vec3_near(VEC(joint_of(s).angle, joint_of(s).speed, joint_of(s).work),
                         VEC(-HEXA_PI / 2, 0, 0), 0);
        assert_vec3_near(scene_state(s.world, link_of(s, 1)).center, VEC(1, 1.5 - ARM, 50), 1e-12);
        assert_ok(hexa_multibody_set_velocity(s.world, s.id, VEC_ZERO, VEC(0, -2, 0), NULL, 0));
        scene_run(s.world, 0.5);
        hexa_imu imu;
        assert_ok(hexa_multibody_get_imu(s.world, s.id, &imu));
        assert_vec3_near(imu.acceleration, VEC_ZERO, 1e-3);
        assert_vec3_near(imu.angular_velocity, VEC(0, 0, 2), 1e-3);
        assert_below(
            angle_between(imu.attitude, hexa_quat_mul(pose.rotation, hexa_quat_from_rpy(0, 0, 1))),
            1e-3);
        hexa_world_destroy(s.world);
    }
}

Test(multibody, a_joint_on_a_link_loads_its_servo) {
    stand s = make_stand(HEXA_SOLVER_AUTO, plain_servo(), 0);
    scene_item weight = scene_cube(s.world, 0.1, VEC(ARM, 0, 0.4));
    hexa_joint_def def = hexa_joint_def_make(HEXA_JOINT_BALL, link_of(s, 1), weight.body,
                                             VEC(ARM, 0, 0.6), VEC(1, 0, 0));
    def.damping = 0.2;
    assert_ok(hexa_joint_create(s.world, &def, NULL));
    scene_run(s.world, 8);
    assert_true(is_reduced(s));
    assert_near(joint_of(s).angle, (BOB + 1) * SCENE_GRAVITY * ARM * cos(joint_of(s).angle) / 20,
                3e-3);
    assert_ok(hexa_body_destroy(s.world, weight.body));
    scene_run(s.world, 3);
    assert_true(is_reduced(s));
    assert_near(joint_of(s).angle, BOB * SCENE_GRAVITY * ARM / 20, 1e-3);
    hexa_world_destroy(s.world);
}

Test(multibody, a_refused_call_names_its_cause) {
    stand s = make_stand(HEXA_SOLVER_AUTO, plain_servo(), 0);
    hexa_body_id link = link_of(s, 1);
    hexa_servo servo = plain_servo();
    servo.kd = -1;
    assert_fails(hexa_multibody_set_servo(s.world, s.id, 0, servo), HEXA_ERROR_ARGUMENT,
                 "servo.kd");
    assert_fails(hexa_multibody_set_command(s.world, s.id, 1, HEXA_SERVO_TORQUE, 0),
                 HEXA_ERROR_ARGUMENT, "joint");
    assert_fails(hexa_multibody_set_commands(s.world, s.id, HEXA_SERVO_TORQUE, (double[]){NAN}, 1),
                 HEXA_ERROR_ARGUMENT, "command");
    assert_fails(hexa_multibody_reset(s.world, s.id, hexa_pose_identity(), (double[]){0, 0}, 2),
                 HEXA_ERROR_ARGUMENT, "count");
    assert_fails(hexa_body_destroy(s.world, link), HEXA_ERROR_STATE, "link");
    assert_equal(joint_of(s).mode, HEXA_SERVO_POSITION);
    assert_ok(hexa_multibody_destroy(s.world, s.id));
    assert_true(!hexa_multibody_exists(s.world, s.id) && !hexa_body_exists(s.world, link));

    hexa_link_def links[] = {hexa_link_def_default(), hexa_link_def_default()};
    hexa_multibody_def def = hexa_multibody_def_default();
    def.links = links;
    def.link_count = HEXA_MAX_LINKS + 1;
    assert_fails(hexa_multibody_create(s.world, &def, &s.id), HEXA_ERROR_LIMIT, "link_count");
    def.link_count = 2;
    links[1].parent = 1;
    assert_fails(hexa_multibody_create(s.world, &def, &s.id), HEXA_ERROR_ARGUMENT, "parent");
    assert_equal(scene_stats(s.world).bodies, 0);
    hexa_world_destroy(s.world);
}

// A base, a bare link and a ball that folds back onto the base's own ball.
static double fold(bool self_collision) {
    hexa_shape_def ball = scene_shape_def(hexa_geometry_sphere(0.1), hexa_pose_at(0.5, 0, 0));
    hexa_link_def links[] = {hexa_link_def_default(), hexa_link_def_default(),
                             hexa_link_def_default()};
    links[0].shapes = links[2].shapes = &ball;
    links[0].shape_count = links[2].shape_count = 1;
    links[1].servo.lower = links[1].servo.upper = 0;
    links[2].parent = 1;
    links[2].angle = 1;
    links[2].servo.kd = 3;
    hexa_multibody_def def = hexa_multibody_def_default();
    def.links = links;
    def.link_count = 3;
    def.self_collision = self_collision;
    stand s = {.world = scene_wakeful(VEC_ZERO)};
    hexa_servo_state states[2];
    assert_ok(hexa_multibody_create(s.world, &def, &s.id));
    assert_ok(hexa_multibody_set_commands(s.world, s.id, HEXA_SERVO_POSITION, (double[]){0, 0}, 2));
    scene_run(s.world, 3);
    assert_ok(hexa_multibody_get_servo_states(s.world, s.id, states, 2));
    hexa_world_destroy(s.world);
    return states[1].angle;
}

Test(multibody, its_links_collide_only_when_asked) {
    assert_near(fold(false), 0, 1e-4);
    assert_near(fold(true), 2 * asin(0.1 / 0.5), 2e-3);
}

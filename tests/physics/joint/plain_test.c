// Ball, hinge, slider and fixed joints, against closed forms.
#include "physics/joint/jig.h"

#define MASS 2.0
#define INERTIA 0.5

// One body on the world by a hinge or a slider along x, with no gravity.
typedef struct axle {
    hexa_world *world;
    hexa_body_id body;
    hexa_joint_def def;
    hexa_joint_id joint;
    double inertia; // or mass
} axle;

static const hexa_joint_kind AXLE_KINDS[] = {HEXA_JOINT_HINGE, HEXA_JOINT_SLIDER};

static axle make_axle(hexa_joint_kind kind, double speed) {
    bool slides = kind == HEXA_JOINT_SLIDER;
    axle a = {.world = jig_world(0), .inertia = slides ? MASS : INERTIA};
    a.body = jig_lump(a.world, MASS, INERTIA, JIG_ORIGIN);
    assert_ok(hexa_body_set_velocity(a.world, a.body, (hexa_vec3){slides ? speed : 0, 0, 0},
                                     (hexa_vec3){slides ? 0 : speed, 0, 0}));
    a.def = hexa_joint_def_make(kind, HEXA_BODY_WORLD, a.body, JIG_ORIGIN, JIG_X);
    a.joint = jig_joint(a.world, &a.def);
    return a;
}

static hexa_joint_state run_axle(axle *a, double seconds) {
    jig_run(a->world, seconds);
    return jig_state(a->world, a->joint);
}

static void update(axle *a) {
    assert_ok(hexa_joint_set_def(a->world, a->joint, &a->def));
}

Test(joint_plain, turns_are_counted_even_past_half_a_turn_a_substep) {
    const double speeds[] = {3, -120, 900};
    for (int i = 0; i < HX_COUNT_OF(speeds); i++) {
        axle a = make_axle(HEXA_JOINT_HINGE, speeds[i]);
        hexa_joint_state state = run_axle(&a, 3);
        assert_near(state.position, 3 * speeds[i], 1e-6);
        assert_near(state.velocity, speeds[i], 1e-6);
        hexa_world_destroy(a.world);
    }
}

Test(joint_plain, position_is_of_b_in_a) {
    for (int k = 0; k < 2; k++) {
        axle a = make_axle(AXLE_KINDS[k], 1);
        assert_ok(hexa_joint_destroy(a.world, a.joint));
        a.def.base.body_a = a.body;
        a.def.base.body_b = HEXA_BODY_WORLD;
        a.joint = jig_joint(a.world, &a.def);
        assert_near(run_axle(&a, 1).position, -1, 1e-9);
        assert_ok(hexa_joint_set_motor(a.world, a.joint, 2, 1000));
        assert_near(run_axle(&a, 1).velocity, 2, 1e-6);
        hexa_world_destroy(a.world);
    }
}

Test(joint_plain, a_motor_accelerates_at_its_cap_and_then_holds_its_speed) {
    for (int k = 0; k < 2; k++) {
        axle a = make_axle(AXLE_KINDS[k], 0);
        assert_ok(hexa_joint_set_motor(a.world, a.joint, 4, 3));
        hexa_joint_state state = run_axle(&a, 0.5);
        assert_near(state.velocity, 0.5 * 3 / a.inertia, 1e-9);
        assert_near(state.motor_force, 3, 1e-9);
        state = run_axle(&a, 3);
        assert_near(state.velocity, 4, 1e-9);
        assert_near(state.motor_force, 0, 1e-6);
        hexa_world_destroy(a.world);
    }
}

Test(joint_plain, a_force_settles_against_damping_plus_brake) {
    for (int k = 0; k < 2; k++) {
        axle a = make_axle(AXLE_KINDS[k], 0);
        a.def.damping = 3;
        update(&a);
        assert_ok(hexa_joint_set_brake(a.world, a.joint, 5));
        assert_ok(hexa_joint_set_force(a.world, a.joint, 4));
        hexa_joint_state state = run_axle(&a, 6);
        assert_near(state.velocity, 4.0 / (3 + 5), 1e-8);
        assert_near(state.motor_force, 4, 1e-12);
        assert_near(state.constraint.force.x + state.constraint.torque.x, -4, 1e-6);
        hexa_world_destroy(a.world);
    }
}

Test(joint_plain, huge_damping_is_stable) {
    axle a = make_axle(HEXA_JOINT_HINGE, 50);
    assert_ok(hexa_joint_set_brake(a.world, a.joint, 1e12));
    assert_near(run_axle(&a, 0.02).velocity, 0, 1e-9);
    hexa_world_destroy(a.world);
}

Test(joint_plain, friction_slows_steadily_and_then_sticks) {
    for (int k = 0; k < 2; k++) {
        axle a = make_axle(AXLE_KINDS[k], 2);
        a.def.friction = a.inertia;
        update(&a);
        assert_near(run_axle(&a, 1).velocity, 1, 1e-9);
        double rest = run_axle(&a, 1.5).position;
        assert_ok(hexa_joint_set_force(a.world, a.joint, 0.99 * a.def.friction));
        assert_near(run_axle(&a, 1).position, rest, 1e-8);
        assert_ok(hexa_joint_set_force(a.world, a.joint, 1.5 * a.def.friction));
        assert_near(run_axle(&a, 1).velocity, 0.5, 1e-8);
        hexa_world_destroy(a.world);
    }
}

Test(joint_plain, a_motor_stalls_on_a_limit_turns_away_and_comes_back) {
    for (int k = 0; k < 2; k++) {
        axle a = make_axle(AXLE_KINDS[k], 0);
        a.def.lower = -1;
        a.def.upper = 9;
        update(&a);
        assert_ok(hexa_joint_set_motor(a.world, a.joint, 10, 200));
        hexa_joint_state state = run_axle(&a, 2);
        assert_near(state.position, 9, 1e-6);
        assert_near(state.motor_force, 200, 1e-6);
        assert_ok(hexa_joint_set_motor(a.world, a.joint, -10, HEXA_UNLIMITED));
        assert_near(run_axle(&a, 0.5).position, 4, 1e-4);
        assert_near(run_axle(&a, 1).position, -1, 1e-4);
        hexa_world_destroy(a.world);
    }
}

Test(joint_plain, limits_bounce) {
    for (int k = 0; k < 2; k++) {
        axle a = make_axle(AXLE_KINDS[k], 3);
        a.def.upper = 1;
        a.def.stop.bounce = 0.5;
        update(&a);
        assert_near(run_axle(&a, 1).velocity, -1.5, 1e-6);
        hexa_world_destroy(a.world);
    }
}

Test(joint_plain, a_soft_limit_gives_as_a_spring) {
    for (int k = 0; k < 2; k++) {
        axle a = make_axle(AXLE_KINDS[k], 0);
        a.def.upper = 0.1;
        a.def.stop = (hexa_joint_stop){.spring = 200, .damper = 30};
        a.def.force = 10;
        update(&a);
        assert_near(run_axle(&a, 4).position, 0.1 + 10.0 / 200, 1e-8);
        hexa_world_destroy(a.world);
    }
}

Test(joint_plain, new_limits_take_a_spun_hinge_in_its_nearest_turn) {
    axle a = make_axle(HEXA_JOINT_HINGE, 10 * HEXA_PI);
    jig_run(a.world, 1);
    assert_ok(hexa_body_set_velocity(a.world, a.body, JIG_ORIGIN, JIG_ORIGIN));
    assert_ok(hexa_joint_get_def(a.world, a.joint, &a.def));
    a.def.lower = -0.5;
    a.def.upper = 0.5;
    update(&a);
    hexa_joint_state state = run_axle(&a, 0.1);
    assert_near(state.position, 0, 1e-6);
    assert_near(state.velocity, 0, 1e-6);
    hexa_world_destroy(a.world);
}

Test(joint_plain, a_pendulum_on_a_hinge_or_a_ball_keeps_time) {
    const hexa_joint_kind kinds[] = {HEXA_JOINT_HINGE, HEXA_JOINT_BALL};
    for (int k = 0; k < 2; k++) {
        hexa_world *world = jig_world(JIG_GRAVITY);
        hexa_body_id bob = jig_lump(world, MASS, INERTIA, (hexa_vec3){0, 0, -1});
        hexa_joint_def def = hexa_joint_def_make(kinds[k], HEXA_BODY_WORLD, bob, JIG_ORIGIN, JIG_X);
        hexa_joint_id joint = jig_joint(world, &def);
        assert_ok(hexa_body_set_velocity(world, bob, (hexa_vec3){0, 0.01, 0}, JIG_ORIGIN));
        double period = 2 * HEXA_PI * sqrt((INERTIA + MASS) / (MASS * JIG_GRAVITY));
        assert_near(jig_period(world, joint, HEXA_D6_TWIST, 3) / period, 1, 1e-4);
        hexa_world_destroy(world);
    }
}

Test(joint_plain, a_ball_is_damped_on_every_axis) {
    hexa_world *world = jig_world(0);
    hexa_body_id body = jig_lump(world, MASS, INERTIA, JIG_ORIGIN);
    hexa_vec3 spin = {1, -2, 3};
    assert_ok(hexa_body_set_velocity(world, body, JIG_ORIGIN, spin));
    hexa_joint_def def = hexa_joint_def_default();
    def.base.body_b = body;
    def.damping = INERTIA;
    hexa_joint_id joint = jig_joint(world, &def);
    jig_run(world, 1);
    assert_vec3_near(jig_state(world, joint).angular_velocity, hexa_vec3_scale(spin, exp(-1)),
                     0.01);
    hexa_world_destroy(world);
}

// The frame's x is the world's y and its z is up, so the arm lies along its -y.
Test(joint_plain, the_wrench_is_on_b_at_its_anchor_in_the_frame_of_a) {
    const hexa_joint_kind kinds[] = {HEXA_JOINT_FIXED, HEXA_JOINT_SLIDER};
    for (int k = 0; k < 2; k++) {
        hexa_world *world = jig_world(JIG_GRAVITY);
        hexa_body_id arm = jig_lump(world, MASS, INERTIA, (hexa_vec3){4, 2, 3});
        hexa_joint_def def =
            hexa_joint_def_make(kinds[k], HEXA_BODY_WORLD, arm, (hexa_vec3){1, 2, 3}, JIG_Y);
        hexa_joint_id joint = jig_joint(world, &def);
        jig_run(world, 0.5);
        hexa_joint_wrench load = jig_state(world, joint).constraint;
        double weight = MASS * JIG_GRAVITY;
        assert_vec3_near(load.force, hexa_vec3_make(0, 0, weight), 1e-5);
        assert_vec3_near(load.torque, hexa_vec3_make(-3 * weight, 0, 0), 1e-5);
        hexa_world_destroy(world);
    }
}

Test(joint_plain, frames_that_start_apart_are_brought_together) {
    uint64_t seed = 11;
    for (hexa_joint_kind kind = HEXA_JOINT_BALL; kind <= HEXA_JOINT_FIXED; kind++) {
        hexa_world *world = jig_world(0);
        hexa_body_def body = jig_box_def(1, (hexa_vec3){1, 0.8, 0.6}, hexa_pose_at(0.1, 0, 0));
        body.mass.center = (hexa_vec3){0.1, 0.2, -0.1};
        body.settings.angular_damping = body.settings.linear_damping = 5;
        hexa_joint_def def = hexa_joint_def_default();
        def.kind = kind;
        def.base.body_b = scene_body(world, body);
        def.base.auto_frame_b = false;
        def.base.frame_a = hexa_joint_frame_make(random_vec3(&seed, 0.2), (hexa_vec3){1, 1, 0});
        def.base.frame_b = hexa_joint_frame_make(random_vec3(&seed, 0.2), (hexa_vec3){1, 0, 1});
        hexa_joint_id joint = jig_joint(world, &def);
        jig_run(world, 3);
        hexa_joint_state state = jig_state(world, joint);
        assert_near(kind == HEXA_JOINT_SLIDER ? 0 : state.pose.position.x, 0, 1e-6);
        assert_near(hypot(state.pose.position.y, state.pose.position.z), 0, 1e-6);
        assert_near(kind == HEXA_JOINT_BALL ? 0 : hypot(state.angles.y, state.angles.z), 0, 1e-6);
        assert_near(kind >= HEXA_JOINT_SLIDER ? state.angles.x : 0, 0, 1e-6);
        hexa_world_destroy(world);
    }
}

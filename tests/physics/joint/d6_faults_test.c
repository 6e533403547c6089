// Faults that users have met in other engines' 6-DoF joints.
#include "physics/joint/jig.h"

// With the other angles locked, free, and free under a slerp.
Test(d6_faults, each_axis_is_driven_alone_through_ten_turns_at_one_rate) {
    const double rate = 2 * HEXA_PI;
    const hexa_vec3 directions[] = {JIG_X, JIG_Y, JIG_Z};
    for (int variant = 0; variant < 9; variant++) {
        int axis = HEXA_D6_TWIST + variant % 3;
        hexa_world *world = jig_world(0);
        hexa_body_id body = jig_lump(world, 1, 0.1, JIG_ORIGIN);
        hexa_d6_def def =
            jig_d6_def(HEXA_BODY_WORLD, body, JIG_ORIGIN, variant < 3 ? "xxxxxx" : "xxxfff");
        def.axes[axis].motion = HEXA_D6_FREE;
        def.axes[axis].target_velocity = rate;
        (variant < 6 ? &def.axes[axis].drive : &def.slerp)->damper = 1e6;
        hexa_joint_id joint = jig_d6(world, &def);
        for (int step = 0; step < 10 / JIG_STEP; step++) {
            jig_run(world, JIG_STEP);
            assert_vec3_near(scene_state(world, body).angular_velocity,
                             hexa_vec3_scale(directions[variant % 3], rate), 1e-3);
        }
        if (variant < 3) {
            assert_near(jig_position(world, joint, axis), 10 * rate, 1e-3);
        }
        hexa_world_destroy(world);
    }
}

Test(d6_faults, a_torsion_spring_keeps_its_frequency_on_any_arm) {
    const double arms[] = {0.1, 0.5, 2};
    const double stiffness = 5;
    for (int i = 0; i < HX_COUNT_OF(arms); i++) {
        hexa_world *world = jig_world(0);
        hexa_body_id bob = jig_lump(world, 1, 0.2, (hexa_vec3){0, arms[i], 0});
        assert_ok(hexa_body_set_velocity(world, bob, JIG_ORIGIN, (hexa_vec3){0.2, 0, 0}));
        hexa_d6_def def = hexa_d6_def_hinge(HEXA_BODY_WORLD, bob, JIG_ORIGIN, JIG_X);
        def.axes[HEXA_D6_TWIST].drive.spring = stiffness;
        double frequency = 2 * HEXA_PI / jig_period(world, jig_d6(world, &def), HEXA_D6_TWIST, 2);
        assert_near(frequency / sqrt(stiffness / (0.2 + arms[i] * arms[i])), 1, 0.0005);
        hexa_world_destroy(world);
    }
}

// One limited axis of a body that hangs from the world by its centre of mass.
static hexa_d6_def one_limited_axis(hexa_world *world, int axis, double lower, double upper) {
    hexa_d6_def def =
        hexa_d6_def_fixed(HEXA_BODY_WORLD, jig_lump(world, 1, 0.1, JIG_ORIGIN), JIG_ORIGIN);
    def.axes[axis].motion = HEXA_D6_LIMITED;
    def.axes[axis].lower = lower;
    def.axes[axis].upper = upper;
    return def;
}

Test(d6_faults, a_joint_that_starts_outside_its_limit_returns_and_is_driven_on) {
    for (int axis = 0; axis < HEXA_D6_AXES; axis++) {
        hexa_world *world = jig_world(0);
        hexa_d6_def def = one_limited_axis(world, axis, 0.3, 1.5);
        def.axes[axis].drive.damper = 1e5;
        def.axes[axis].target_velocity = 0.5;
        hexa_joint_id joint = jig_d6(world, &def);
        jig_run(world, 0.1);
        double inside = jig_position(world, joint, axis);
        assert_near(inside, 0.33, 0.03);
        jig_run(world, 1);
        assert_near(jig_position(world, joint, axis), inside + 0.5, 1e-3);
        jig_run(world, 2);
        assert_near(jig_position(world, joint, axis), 1.5, 1e-5);
        hexa_world_destroy(world);
    }
}

Test(d6_faults, a_powered_wheel_does_not_flap_when_steered) {
    for (int degrees = 0; degrees <= 30; degrees += 30) {
        hexa_world *world = jig_world(JIG_GRAVITY);
        hexa_body_def wheel = jig_box_def(20, (hexa_vec3){0.2, 0.6, 0.6}, hexa_pose_identity());
        wheel.settings.gyroscopic = false;
        hexa_d6_def def =
            jig_d6_def(HEXA_BODY_WORLD, scene_body(world, wheel), JIG_ORIGIN, "xxxfxl");
        hexa_d6_axis_def *steering = &def.axes[HEXA_D6_SWING_Z];
        steering->lower = -0.7;
        steering->upper = 0.7;
        steering->drive.spring = 1e5;
        steering->drive.damper = 1e3;
        steering->target = degrees * JIG_DEGREE;
        def.axes[HEXA_D6_TWIST].drive.damper = 1e4;
        def.axes[HEXA_D6_TWIST].drive.max_force = 200;
        def.axes[HEXA_D6_TWIST].target_velocity = 100;
        hexa_joint_id joint = jig_d6(world, &def);
        jig_run(world, 1);
        hexa_vec3 axle = {cos(steering->target), sin(steering->target), 0};
        for (int step = 0; step < 4 / JIG_STEP; step++) {
            jig_run(world, JIG_STEP);
            hexa_joint_state state = jig_state(world, joint);
            assert_vec3_near(hexa_quat_rotate(state.pose.rotation, JIG_X), axle, 0.01 * JIG_DEGREE);
            assert_near(state.velocity, 100, 1e-3);
        }
        hexa_world_destroy(world);
    }
}

// The drive stays as stiff as it was asked to be, though its axis has hard limits.
Test(d6_faults, a_lift_held_still_does_not_creep_under_an_off_centre_load) {
    for (int quarter = 0; quarter <= 4; quarter++) {
        hexa_world *world = jig_world(JIG_GRAVITY);
        hexa_body_id load = jig_lump(world, 100, 10, (hexa_vec3){0.25 * quarter, 0, 0});
        hexa_d6_def def = jig_d6_def(HEXA_BODY_WORLD, load, JIG_ORIGIN, "xxlxxx");
        def.axes[HEXA_D6_Z].lower = -1;
        def.axes[HEXA_D6_Z].upper = 1;
        def.axes[HEXA_D6_Z].drive.damper = 1e12;
        def.axes[HEXA_D6_Z].drive.max_force = 2000;
        hexa_joint_id joint = jig_d6(world, &def);
        jig_run(world, 10);
        hexa_joint_state state = jig_state(world, joint);
        assert_near(state.pose.position.z, 0, 1e-7);
        assert_near(state.drive.force.z, 100 * JIG_GRAVITY, 1e-3);
        assert_near(state.constraint.torque.y, -0.25 * quarter * 100 * JIG_GRAVITY, 1e-3);
        hexa_world_destroy(world);
    }
}

Test(d6_faults, a_flywheel_gains_speed_by_its_torque_cap) {
    const double caps[] = {2, 30};
    for (int i = 0; i < HX_COUNT_OF(caps); i++) {
        hexa_world *world = jig_world(0);
        hexa_body_id flywheel = jig_lump(world, 50, 4, JIG_ORIGIN);
        hexa_d6_def def = hexa_d6_def_hinge(HEXA_BODY_WORLD, flywheel, JIG_ORIGIN, JIG_Z);
        def.axes[HEXA_D6_TWIST].drive.damper = 1e6;
        def.axes[HEXA_D6_TWIST].drive.max_force = caps[i];
        def.axes[HEXA_D6_TWIST].target_velocity = 100;
        hexa_joint_id joint = jig_d6(world, &def);
        jig_run(world, 2);
        assert_near(jig_state(world, joint).velocity, 2 * caps[i] / 4, 1e-9);
        assert_near(jig_state(world, joint).motor_force, caps[i], 1e-9);
        hexa_world_destroy(world);
    }
}

// First each angle alone, and then all three at once, in a cone.
Test(d6_faults, a_drive_that_pushes_ever_harder_stays_inside_stops_of_one_degree) {
    for (int variant = 0; variant < 4; variant++) {
        int axis = variant < 3 ? HEXA_D6_TWIST + variant : HEXA_D6_SWING_Y;
        hexa_world *world = jig_world(0);
        hexa_d6_def def = one_limited_axis(world, axis, -JIG_DEGREE, JIG_DEGREE);
        def.axes[axis].target = 1;
        if (variant == 3) {
            def.axes[HEXA_D6_TWIST] = def.axes[HEXA_D6_SWING_Z] = def.axes[axis];
        }
        hexa_joint_id joint = jig_d6(world, &def);
        for (int step = 0; step < 1500; step++) {
            hexa_d6_drive drive = def.slerp;
            drive.spring = pow(10, step / 100.0);
            for (int i = HEXA_D6_TWIST; i < HEXA_D6_AXES; i++) {
                assert_ok(hexa_d6_set_drive(world, joint, (hexa_d6_axis)i, drive));
            }
            jig_run(world, JIG_STEP);
            hexa_vec3 angles = jig_state(world, joint).angles;
            double furthest = fmax(fabs(angles.x), hypot(angles.y, angles.z));
            assert_near(step > 100 ? furthest : fmax(furthest, JIG_DEGREE), JIG_DEGREE, 3e-4);
        }
        hexa_world_destroy(world);
    }
}

Test(d6_faults, a_locked_cantilever_hardly_sags_at_any_mass_ratio) {
    const int links = 10;
    for (int power = 0; power <= 3; power++) {
        hexa_world *world = jig_world(JIG_GRAVITY);
        hexa_body_id last = HEXA_BODY_WORLD;
        for (int i = 0; i < links; i++) {
            double mass = i == links - 1 ? pow(10, power) : 1;
            hexa_body_id link = scene_body(
                world, jig_box_def(mass, (hexa_vec3){1, 0.1, 0.1}, hexa_pose_at(i + 0.5, 0, 0)));
            hexa_d6_def def = hexa_d6_def_fixed(last, link, (hexa_vec3){i, 0, 0});
            jig_d6(world, &def);
            last = link;
        }
        double sag = 0;
        for (int step = 0; step < 2 / JIG_STEP; step++) {
            jig_run(world, JIG_STEP);
            sag = fmax(sag, fabs(scene_state(world, last).center.z));
        }
        cr_log_info("with a tip of 1e%d kg it sags by %.2g%%", power, 100 * sag / links);
        assert_below(sag, 0.001 * links);
        hexa_world_destroy(world);
    }
}

// The 6-DoF joint against closed forms and conservation laws. --verbose prints what is measured.
#include "physics/joint/jig.h"

typedef struct momentum {
    hexa_vec3 linear, angular;
} momentum;

static momentum cubes_momentum(const hexa_world *world, const hexa_body_id cubes[2],
                               double inertia) {
    momentum sum = {0};
    for (int i = 0; i < 2; i++) {
        hexa_body_state cube = scene_state(world, cubes[i]);
        hexa_vec3 orbit = hexa_vec3_cross(cube.center, cube.linear_velocity);
        sum.linear = hexa_vec3_add(sum.linear, cube.linear_velocity);
        sum.angular =
            hexa_vec3_add_scaled(hexa_vec3_add(sum.angular, orbit), cube.angular_velocity, inertia);
    }
    return sum;
}

Test(d6_accuracy, two_driven_cubes_keep_their_momentum) {
    const double inertia = 1.0 / 24;
    hexa_world *world = jig_world(0);
    hexa_body_id cubes[] = {jig_lump(world, 1, inertia, JIG_ORIGIN),
                            jig_lump(world, 1, inertia, (hexa_vec3){0.7, 0.2, 0.1})};
    assert_ok(hexa_body_set_velocity(world, cubes[0], (hexa_vec3){0.1, 0, 0}, JIG_Z));
    hexa_d6_def def = jig_d6_def(cubes[0], cubes[1], (hexa_vec3){0.3, 0, 0.2}, "flxflf");
    for (int axis = 0; axis < HEXA_D6_AXES; axis++) {
        def.axes[axis].lower = -0.2;
        def.axes[axis].upper = 0.2;
        def.axes[axis].target = 0.4;
        def.axes[axis].drive.spring = 50;
        def.axes[axis].drive.damper = 1;
        def.axes[axis].drive.max_force = axis % 2 ? 5 : HEXA_UNLIMITED;
    }
    hexa_joint_id joint = jig_d6(world, &def);
    momentum before = cubes_momentum(world, cubes, inertia);
    jig_run(world, 10);
    momentum after = cubes_momentum(world, cubes, inertia);
    double change = fmax(hexa_vec3_distance(before.linear, after.linear),
                         hexa_vec3_distance(before.angular, after.angular));
    cr_log_info("momentum changed by %.2g", change);
    assert_below(change, 1e-10);
    assert_near(jig_position(world, joint, HEXA_D6_X), 0.4, 0.01);
    hexa_world_destroy(world);
}

Test(d6_accuracy, a_spring_sags_by_its_load_at_any_stiffness) {
    double worst = 0;
    for (int power = 2; power <= 12; power++) {
        double stiffness = pow(10, power);
        hexa_world *world = jig_world(JIG_GRAVITY);
        hexa_body_id weight = jig_lump(world, 1, 0.1, JIG_ORIGIN);
        hexa_d6_def def = jig_d6_def(HEXA_BODY_WORLD, weight, JIG_ORIGIN, "xxfxxx");
        def.axes[HEXA_D6_Z].drive.spring = stiffness;
        def.axes[HEXA_D6_Z].drive.damper = 2 * sqrt(stiffness);
        hexa_joint_id joint = jig_d6(world, &def);
        jig_run(world, 3);
        hexa_joint_state state = jig_state(world, joint);
        worst = fmax(worst, fabs(-state.pose.position.z * stiffness / JIG_GRAVITY - 1));
        assert_near(state.drive.force.z, JIG_GRAVITY, 1e-6);
        assert_near(state.constraint.force.z, 0, 1e-6);
        hexa_world_destroy(world);
    }
    cr_log_info("sag is off by %.2g", worst);
    assert_below(worst, 1e-5);
}

Test(d6_accuracy, a_spring_of_one_hertz_keeps_time) {
    hexa_world *world = jig_world(0);
    hexa_body_id weight = jig_lump(world, 3, 0.1, JIG_ORIGIN);
    assert_ok(hexa_body_set_velocity(world, weight, JIG_X, JIG_ORIGIN));
    hexa_d6_def def = jig_d6_def(HEXA_BODY_WORLD, weight, JIG_ORIGIN, "fxxxxx");
    def.axes[HEXA_D6_X].drive.spring = 3 * 4 * HEXA_PI * HEXA_PI;
    double period = jig_period(world, jig_d6(world, &def), HEXA_D6_X, 5);
    cr_log_info("the period is off by %.2g%%", 100 * (period - 1));
    assert_near(period, 1, 0.0005);
    hexa_world_destroy(world);
}

Test(d6_accuracy, a_pendulum_keeps_time) {
    const double amplitude = 0.1;
    const double inertia = 0.01;
    hexa_world *world = jig_world(JIG_GRAVITY);
    hexa_body_id bob = jig_lump(world, 1, inertia, (hexa_vec3){0, 0, -1});
    hexa_d6_def def = hexa_d6_def_hinge(HEXA_BODY_WORLD, bob, JIG_ORIGIN, JIG_X);
    hexa_joint_id joint = jig_d6(world, &def);
    hexa_pose tilt = {JIG_ORIGIN, hexa_quat_from_axis_angle(JIG_X, amplitude)};
    assert_ok(hexa_body_set_pose(world, bob, hexa_pose_mul(tilt, hexa_pose_at(0, 0, -1))));
    double exact =
        2 * HEXA_PI * sqrt((1 + inertia) / JIG_GRAVITY) * (1 + amplitude * amplitude / 16);
    double error = jig_period(world, joint, HEXA_D6_TWIST, 5) / exact - 1;
    cr_log_info("the period is off by %.2g%%", 100 * error);
    assert_near(error, 0, 0.001);
    hexa_world_destroy(world);
}

// The share of its speed that a body keeps when it strikes a limit along one axis.
static double rebound(const char *motions, bool shared, int axis, double speed) {
    hexa_world *world = jig_world(0);
    hexa_body_id body = jig_lump(world, 1, 0.1, JIG_ORIGIN);
    double velocity[HEXA_D6_AXES] = {0};
    velocity[axis] = speed;
    assert_ok(hexa_body_set_velocity(world, body,
                                     (hexa_vec3){velocity[0], velocity[1], velocity[2]},
                                     (hexa_vec3){velocity[3], velocity[4], velocity[5]}));
    hexa_d6_def def = jig_d6_def(HEXA_BODY_WORLD, body, JIG_ORIGIN, motions);
    for (int i = 0; i < HEXA_D6_AXES; i++) {
        def.axes[i].lower = -0.5;
        def.axes[i].upper = 0.5;
    }
    def.distance.enabled = shared;
    def.distance.upper = 0.5;
    def.linear_stop.bounce = def.twist_stop.bounce = def.swing_stop.bounce = 0.8;
    hexa_joint_id joint = jig_d6(world, &def);
    double furthest = 0;
    for (int step = 0; step * JIG_STEP * fabs(speed) < 0.8; step++) {
        jig_run(world, JIG_STEP);
        furthest = fmax(furthest, fabs(jig_position(world, joint, axis)));
    }
    assert_near(furthest, 0.5, 0.1 * JIG_STEP * fabs(speed));
    double kept = -jig_velocity(world, joint, axis) / speed;
    hexa_world_destroy(world);
    return kept;
}

Test(d6_accuracy, every_kind_of_limit_bounces) {
    const double speeds[] = {0.7, -2.3, 5, -11};
    double worst = 0;
    for (int axis = 0; axis < HEXA_D6_AXES; axis++) {
        char alone[] = "xxxxxx";
        alone[axis] = 'l';
        for (int i = 0; i < HX_COUNT_OF(speeds); i++) {
            worst = fmax(worst, fabs(rebound(alone, i % 2, axis, speeds[i]) - 0.8));
            worst = fmax(worst, fabs(rebound("llllll", true, axis, speeds[i]) - 0.8));
        }
    }
    cr_log_info("bounce is off by %.2g", worst);
    assert_below(worst, 1e-4);
}

// It hangs off its anchor, on a tilted axis, and starts with a knock.
Test(d6_accuracy, a_fast_wheel_keeps_its_axis) {
    hexa_world *world = jig_world(JIG_GRAVITY);
    hexa_quat tilt = hexa_quat_from_rpy(0.3, 0.4, 0.5);
    hexa_vec3 axis = hexa_quat_rotate(tilt, JIG_X);
    hexa_body_def wheel = jig_box_def(10, (hexa_vec3){0.2, 0.6, 0.6},
                                      hexa_pose_make(hexa_vec3_scale(axis, 0.2), tilt));
    wheel.settings.gyroscopic = false;
    wheel.angular_velocity = hexa_vec3_add(hexa_vec3_scale(axis, 100), (hexa_vec3){0, 0.1, 0});
    hexa_d6_def def =
        hexa_d6_def_hinge(HEXA_BODY_WORLD, scene_body(world, wheel), JIG_ORIGIN, axis);
    hexa_joint_id joint = jig_d6(world, &def);
    double worst = 0;
    for (int step = 0; step < 60 / JIG_STEP; step++) {
        jig_run(world, JIG_STEP);
        hexa_vec3 x = hexa_quat_rotate(jig_state(world, joint).pose.rotation, JIG_X);
        worst = fmax(worst, asin(hypot(x.y, x.z)));
    }
    cr_log_info("the axis drifted by %.2g degrees", worst / JIG_DEGREE);
    assert_below(worst, 0.01 * JIG_DEGREE);
    assert_near(jig_state(world, joint).position, 6000, 6);
    hexa_world_destroy(world);
}

typedef struct hoist {
    hexa_world *world;
    hexa_body_id load;
    hexa_joint_id rope;
    double stretch; // the most so far, as a share of the rope's length
} hoist;

static double rope_length(const hoist *h) {
    hexa_d6_def def;
    assert_ok(hexa_d6_get_def(h->world, h->rope, &def));
    return def.distance.upper;
}

static void run_hoist(hoist *h, double winch_speed, double seconds) {
    assert_ok(hexa_d6_set_winch(h->world, h->rope, winch_speed));
    for (long i = lround(seconds / JIG_STEP); i > 0; i--) {
        jig_run(h->world, JIG_STEP);
        double span = hexa_vec3_length(jig_state(h->world, h->rope).pose.position);
        h->stretch = fmax(h->stretch, span / rope_length(h) - 1);
    }
}

Test(d6_accuracy, a_rope_lifts_swings_and_snatches_a_tonne_without_stretching) {
    hoist h = {.world = jig_world(JIG_GRAVITY)};
    hexa_vec3 eye = {0, 0, -5.9};
    hexa_body_id hook = jig_lump(h.world, 1, 0.005, (hexa_vec3){0, 0, -6});
    h.load = jig_lump(h.world, 1000, 170, (hexa_vec3){0, 0, -6.6});
    hexa_d6_def rope = hexa_d6_def_rope(HEXA_BODY_WORLD, hook, JIG_ORIGIN, eye, 5.9);
    hexa_d6_def weld = hexa_d6_def_fixed(hook, h.load, (hexa_vec3){0, 0, -6.1});
    h.rope = jig_d6(h.world, &rope);
    jig_d6(h.world, &weld);

    run_hoist(&h, -0.5, 2);
    assert_near(scene_state(h.world, h.load).center.z, -5.6, 1e-4);
    assert_near(jig_state(h.world, h.rope).constraint.force.z, 1001 * JIG_GRAVITY, 0.01);
    assert_ok(hexa_body_apply_impulse_at(h.world, h.load, (hexa_vec3){2000, 0, 0},
                                         scene_state(h.world, h.load).center));
    run_hoist(&h, 0, 5);
    run_hoist(&h, 100, 0.01); // a metre of slack, through which the load falls
    assert_below(hexa_vec3_length(jig_state(h.world, h.rope).pose.position), 5);
    run_hoist(&h, 0, 3);
    cr_log_info("the rope stretched by %.2g%%", 100 * h.stretch);
    assert_below(h.stretch, 1e-4);
    hexa_world_destroy(h.world);
}

Test(d6_accuracy, a_whirling_rope_keeps_its_length_and_its_energy) {
    hexa_world *world = jig_world(0);
    hexa_body_id bob = jig_lump(world, 1, 0.02, JIG_X);
    assert_ok(hexa_body_set_velocity(world, bob, (hexa_vec3){0, 9, 0}, JIG_ORIGIN));
    hexa_d6_def rope = hexa_d6_def_rope(HEXA_BODY_WORLD, bob, JIG_ORIGIN, JIG_X, 1);
    hoist h = {.world = world, .rope = jig_d6(world, &rope)};
    run_hoist(&h, 0, 20);
    assert_below(h.stretch, 1e-5);
    assert_near(hexa_vec3_length(scene_state(world, bob).linear_velocity), 9, 0.01);
    run_hoist(&h, -0.1, 5); // hauled in to half, it keeps its angular momentum
    assert_near(hexa_vec3_length(scene_state(world, bob).linear_velocity), 18, 0.1);
    hexa_world_destroy(world);
}

// Tied off its centre, the weight rocks as it swings. The faster swings slacken the rope.
Test(d6_accuracy, a_weight_on_a_rope_gains_no_energy) {
    const double inertia = 0.02;
    double gain = 0;
    for (int speed = 1; speed <= 9; speed += 2) {
        hexa_world *world = jig_world(JIG_GRAVITY);
        hexa_body_id bob = jig_lump(world, 1, inertia, (hexa_vec3){0, 0, -2.2});
        assert_ok(hexa_body_set_velocity(world, bob, (hexa_vec3){speed, 0, 0}, JIG_X));
        hexa_d6_def rope =
            hexa_d6_def_rope(HEXA_BODY_WORLD, bob, JIG_ORIGIN, (hexa_vec3){0, 0, -2}, 2);
        jig_d6(world, &rope);
        double start = (speed * speed + inertia) / 2;
        for (int step = 0; step < 40 / JIG_STEP; step++) {
            jig_run(world, JIG_STEP);
            hexa_body_state now = scene_state(world, bob);
            double energy =
                hexa_vec3_dot(now.linear_velocity, now.linear_velocity) / 2 +
                inertia * hexa_vec3_dot(now.angular_velocity, now.angular_velocity) / 2 +
                JIG_GRAVITY * (now.center.z + 2.2);
            gain = fmax(gain, energy / start - 1);
        }
        hexa_world_destroy(world);
    }
    assert_below(gain, 0.02);
}

Test(d6_accuracy, a_cone_of_150_degrees_holds) {
    const double half_angle = 150 * JIG_DEGREE;
    uint64_t seed = 7;
    double widest = 0;
    for (int run = 0; run < 20; run++) {
        hexa_world *world = jig_world(0);
        hexa_body_id limb = jig_lump(world, 1, 0.05, (hexa_vec3){0.3, 0, 0});
        hexa_vec3 spin = random_vec3(&seed, 4);
        hexa_vec3 velocity = hexa_vec3_cross(spin, (hexa_vec3){0.3, 0, 0});
        assert_ok(hexa_body_set_velocity(world, limb, velocity, spin));
        hexa_d6_def def =
            hexa_d6_def_character(HEXA_BODY_WORLD, limb, JIG_ORIGIN, JIG_X, 0.5, half_angle);
        hexa_joint_id joint = jig_d6(world, &def);
        for (int step = 0; step < 400; step++) {
            jig_run(world, JIG_STEP);
            hexa_vec3 x = hexa_quat_rotate(jig_state(world, joint).pose.rotation, JIG_X);
            widest = fmax(widest, atan2(hypot(x.y, x.z), x.x));
        }
        hexa_world_destroy(world);
    }
    assert_near(widest, half_angle, 0.003);
}

// A is light and B's anchor is far along the free axis, so a small push at the rim spins A round.
Test(d6_accuracy, a_disc_holds_at_the_end_of_a_long_lever) {
    uint64_t seed = 3;
    double furthest = 0;
    for (int run = 0; run < 30; run++) {
        hexa_world *world = jig_world(0);
        hexa_body_id a = jig_lump(world, 1, 0.03, JIG_ORIGIN);
        hexa_d6_def def = jig_d6_def(a, HEXA_BODY_WORLD, JIG_ORIGIN, "fllxfx");
        def.distance.enabled = true;
        def.distance.upper = 0.3;
        hexa_joint_id joint = jig_d6(world, &def);
        assert_ok(hexa_body_set_pose(world, a, hexa_pose_at(-4, 0, 0)));
        assert_ok(hexa_body_set_velocity(world, a, random_vec3(&seed, 1), JIG_ORIGIN));
        for (int step = 0; step < 300; step++) {
            jig_run(world, JIG_STEP);
            hexa_vec3 offset = jig_state(world, joint).pose.position;
            furthest = fmax(furthest, hypot(offset.y, offset.z));
        }
        hexa_world_destroy(world);
    }
    cr_log_info("the rim was passed by %.2g mm", 1000 * (furthest - 0.3));
    assert_near(furthest, 0.3, 0.006);
}

// A boom on a hinge, with a tonne at its tip, is raised by a strut of two parts on two more hinges.
Test(d6_accuracy, a_boom_and_its_strut_stay_closed) {
    hexa_world *world = jig_world(JIG_GRAVITY);
    hexa_vec3 foot = {1, 0, -1};
    hexa_vec3 head = {2, 0, 0};
    hexa_body_def beam = jig_box_def(1300, (hexa_vec3){4, 0.3, 0.3}, hexa_pose_at(5, 0, 0));
    hexa_body_id boom = scene_body(world, beam);
    hexa_body_id barrel = jig_lump(world, 30, 2, (hexa_vec3){1.25, 0, -0.75});
    hexa_body_id rod = jig_lump(world, 20, 1, (hexa_vec3){1.75, 0, -0.25});
    hexa_d6_def defs[] = {hexa_d6_def_hinge(HEXA_BODY_WORLD, boom, JIG_ORIGIN, JIG_Y),
                          hexa_d6_def_hinge(HEXA_BODY_WORLD, barrel, foot, JIG_Y),
                          hexa_d6_def_hinge(rod, boom, head, JIG_Y),
                          jig_d6_def(barrel, rod, (hexa_vec3){1.5, 0, -0.5}, "fxxxxx")};
    defs[3].base.frame_a.axis = hexa_vec3_sub(head, foot);
    defs[3].axes[HEXA_D6_X].drive.damper = 1e9;
    defs[3].axes[HEXA_D6_X].target_velocity = 0.15;
    hexa_joint_id joints[4];
    for (int i = 0; i < 4; i++) {
        joints[i] = jig_d6(world, &defs[i]);
    }
    double gap = 0;
    for (int step = 0; step < 6 / JIG_STEP; step++) {
        jig_run(world, JIG_STEP);
        for (int i = 0; i < 4; i++) {
            hexa_vec3 offset = jig_state(world, joints[i]).pose.position;
            gap = fmax(gap, hypot(i == 3 ? 0 : offset.x, hypot(offset.y, offset.z)));
        }
    }
    cr_log_info("the loop opened by %.2g mm", 1000 * gap);
    assert_below(gap, 0.05e-3);
    double strut = sqrt(2) + jig_position(world, joints[3], HEXA_D6_X);
    double raised = acos((4 + 2 - strut * strut) / (4 * sqrt(2))) - HEXA_PI / 4; // law of cosines
    assert_near(strut, sqrt(2) + 0.9, 0.002);
    assert_near(jig_state(world, joints[0]).position, -raised, 1e-4);
    hexa_world_destroy(world);
}

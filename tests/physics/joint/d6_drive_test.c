// The 6-DoF joint's drives, soft limits, losses and presets.
#include "physics/joint/jig.h"

#define MASS 3.0
#define INERTIA 0.4

// One body that hangs from the world by its centre of mass, with no gravity.
typedef struct mount {
    hexa_world *world;
    hexa_body_id body;
    hexa_d6_def def;
    hexa_joint_id joint;
} mount;

static mount make_mount(const char *motions) {
    mount m = {.world = jig_world(0)};
    m.body = jig_lump(m.world, MASS, INERTIA, JIG_ORIGIN);
    m.def = jig_d6_def(HEXA_BODY_WORLD, m.body, JIG_ORIGIN, motions);
    return m;
}

static void join(mount *m) {
    m->joint = jig_d6(m->world, &m->def);
}

static void stiffen(hexa_d6_drive *drive) {
    drive->spring = 400;
    drive->damper = 60;
}

static void push_along(const mount *m, int axis, double load, double seconds) {
    double parts[HEXA_D6_AXES] = {0};
    parts[axis] = load;
    assert_ok(hexa_body_apply_force(m->world, m->body, (hexa_vec3){parts[0], parts[1], parts[2]}));
    assert_ok(hexa_body_apply_torque(m->world, m->body, (hexa_vec3){parts[3], parts[4], parts[5]}));
    assert_ok(hexa_world_step(m->world, seconds));
}

Test(d6_drive, drives_reach_any_target_pose) {
    uint64_t seed = 3;
    for (int trial = 0; trial < sweep_size(30, 400); trial++) {
        mount m = make_mount("ffffff");
        m.def.base.frame_a = hexa_joint_frame_from_pose((hexa_pose){JIG_Z, random_quat(&seed)});
        for (int axis = 0; axis < HEXA_D6_AXES; axis++) {
            stiffen(trial % 2 && axis >= HEXA_D6_TWIST ? &m.def.slerp : &m.def.axes[axis].drive);
        }
        join(&m);
        hexa_pose target = {random_vec3(&seed, 1), random_quat(&seed)};
        assert_ok(hexa_d6_set_target_pose(m.world, m.joint, target));
        jig_run(m.world, 5);
        hexa_pose pose = jig_state(m.world, m.joint).pose;
        assert_vec3_near(pose.position, target.position, 1e-5);
        assert_below(angle_between(pose.rotation, target.rotation), 1e-5);
        hexa_world_destroy(m.world);
    }
}

Test(d6_drive, a_target_pose_goes_the_long_way_round_a_limit) {
    mount m = make_mount("xxxlxx");
    m.def.axes[HEXA_D6_TWIST].lower = -3;
    m.def.axes[HEXA_D6_TWIST].upper = 3;
    m.def.axes[HEXA_D6_TWIST].target = -2.8;
    stiffen(&m.def.axes[HEXA_D6_TWIST].drive);
    join(&m);
    jig_run(m.world, 3);
    hexa_pose target = {JIG_ORIGIN, hexa_quat_from_axis_angle(JIG_X, 2.8)};
    assert_ok(hexa_d6_set_target_pose(m.world, m.joint, target));
    jig_run(m.world, 3);
    assert_near(jig_state(m.world, m.joint).position, 2.8, 1e-6);
    hexa_world_destroy(m.world);
}

Test(d6_drive, a_spring_winds_through_several_turns) {
    mount m = make_mount("xxxxxf");
    stiffen(&m.def.axes[HEXA_D6_SWING_Z].drive);
    join(&m);
    assert_ok(hexa_d6_set_target(m.world, m.joint, HEXA_D6_SWING_Z, 20, 0));
    jig_run(m.world, 4);
    assert_near(jig_state(m.world, m.joint).angles.z, 20, 1e-6);
    hexa_world_destroy(m.world);
}

Test(d6_drive, the_force_is_the_spring_plus_the_damper) {
    for (int axis = 0; axis < HEXA_D6_AXES; axis++) {
        mount m = make_mount("ffffff");
        stiffen(&m.def.axes[axis].drive);
        m.def.axes[axis].target = 0.2;
        m.def.axes[axis].target_velocity = 0.5;
        join(&m);
        push_along(&m, axis, -50, 4);
        assert_near(400 * (0.2 - jig_position(m.world, m.joint, axis)) + 60 * 0.5, 50, 1e-6);
        hexa_world_destroy(m.world);
    }
}

Test(d6_drive, a_drive_per_unit_of_mass_sets_the_frequency) {
    for (int axis = 0; axis < HEXA_D6_AXES; axis++) {
        mount m = make_mount("ffffff");
        m.def.axes[axis].drive.spring = 4 * HEXA_PI * HEXA_PI;
        m.def.axes[axis].drive.per_mass = true;
        join(&m);
        push_along(&m, axis, 1, 0.1);
        assert_near(jig_period(m.world, m.joint, axis, 2), 1, 0.0005);
        hexa_world_destroy(m.world);
    }
}

Test(d6_drive, a_rate_limit_paces_a_stiff_drive) {
    for (int axis = 0; axis < HEXA_D6_AXES; axis++) {
        mount m = make_mount("ffffff");
        m.def.axes[axis].drive.spring = 1e12;
        m.def.axes[axis].drive.max_rate = 0.25;
        m.def.axes[axis].target = -0.5;
        join(&m);
        jig_run(m.world, 1);
        assert_near(jig_position(m.world, m.joint, axis), -0.25, 1e-6);
        jig_run(m.world, 2);
        assert_near(jig_position(m.world, m.joint, axis), -0.5, 1e-6);
        hexa_world_destroy(m.world);
    }
}

Test(d6_drive, a_slerp_gives_its_whole_cap_and_no_more_about_any_axis) {
    mount m = make_mount("xxxfff");
    m.def.slerp.spring = 1e6;
    m.def.slerp.damper = 2e5;
    m.def.slerp.max_force = 2;
    join(&m);
    hexa_pose target = {JIG_ORIGIN, hexa_quat_from_axis_angle((hexa_vec3){1, 1, 1}, 2)};
    assert_ok(hexa_d6_set_target_pose(m.world, m.joint, target));
    jig_run(m.world, 0.2);
    assert_near(hexa_vec3_length(jig_state(m.world, m.joint).angular_velocity), 0.2 * 2 / INERTIA,
                1e-6);
    for (int step = 0; step < 1600; step++) {
        push_along(&m, HEXA_D6_SWING_Y, step < 800 ? 0 : 1.9, JIG_STEP);
        assert_below(hexa_vec3_length(jig_state(m.world, m.joint).drive.torque), 2 + 1e-9);
    }
    assert_near(angle_between(jig_state(m.world, m.joint).pose.rotation, target.rotation),
                1.9 / 1e6, 1e-8);
    hexa_world_destroy(m.world);
}

Test(d6_drive, a_stiff_drive_aimed_outside_a_sphere_rests_on_it) {
    mount m = make_mount("lllxxx");
    m.def.distance.enabled = true;
    m.def.distance.upper = 0.5;
    hexa_vec3 target = {3, -4, 12};
    for (int axis = HEXA_D6_X; axis <= HEXA_D6_Z; axis++) {
        m.def.axes[axis].drive.spring = 1e9;
    }
    join(&m);
    assert_ok(hexa_d6_set_target_pose(m.world, m.joint, hexa_pose_at(5, 5, 0)));
    jig_run(m.world, 0.5);
    assert_ok(hexa_d6_set_target_pose(m.world, m.joint, (hexa_pose){target, hexa_quat_identity()}));
    jig_run(m.world, 0.5);
    hexa_joint_state state = jig_state(m.world, m.joint);
    assert_vec3_near(state.pose.position, hexa_vec3_scale(target, 0.5 / 13), 1e-4);
    assert_vec3_near(state.linear_velocity, JIG_ORIGIN, 1e-6);
    hexa_world_destroy(m.world);
}

// The linear axes share a sphere, and the swings a cone.
Test(d6_drive, soft_limits_give_as_springs) {
    for (int axis = 0; axis < HEXA_D6_AXES; axis++) {
        mount m = make_mount("llllll");
        for (int i = 0; i < HEXA_D6_AXES; i++) {
            m.def.axes[i].upper = i < HEXA_D6_TWIST ? 0.1 : 0.1 * i;
            m.def.axes[i].lower = -m.def.axes[i].upper;
        }
        m.def.distance.enabled = true;
        m.def.distance.upper = 0.1;
        m.def.linear_stop = m.def.twist_stop = m.def.swing_stop = (hexa_joint_stop){300, 60, 0};
        join(&m);
        push_along(&m, axis, -15, 5);
        assert_near(jig_position(m.world, m.joint, axis), m.def.axes[axis].lower - 0.05, 1e-6);
        hexa_world_destroy(m.world);
    }
}

Test(d6_drive, each_axis_has_damping_and_friction) {
    for (int axis = 0; axis < HEXA_D6_AXES; axis++) {
        mount m = make_mount("ffffff");
        m.def.axes[axis].damping = 40;
        m.def.axes[axis].friction = 6;
        join(&m);
        push_along(&m, axis, 5.9, 1);
        assert_near(jig_position(m.world, m.joint, axis), 0, 1e-8);
        push_along(&m, axis, 10, 2);
        assert_near(jig_velocity(m.world, m.joint, axis), (10 - 6) / 40.0, 1e-8);
        hexa_world_destroy(m.world);
    }
}

Test(d6_drive, compliance_and_error_reduction_are_the_joints_own) {
    mount m = make_mount("xxxxxx");
    m.def.base.compliance = 1e-3;
    m.def.base.error_reduction = 0.1;
    join(&m);
    push_along(&m, HEXA_D6_Y, 20, 3);
    assert_near(jig_position(m.world, m.joint, HEXA_D6_Y), 20 * 1e-3 * JIG_STEP / 0.1, 1e-9);
    hexa_world_destroy(m.world);
}

Test(d6_drive, a_cone_or_a_distance_with_no_room_is_a_lock) {
    mount m = make_mount("llllll");
    m.def.distance.enabled = true;
    m.def.axes[HEXA_D6_SWING_Z].lower = -0.5;
    m.def.axes[HEXA_D6_SWING_Z].upper = 0.5;
    join(&m);
    for (int axis = 0; axis < HEXA_D6_AXES; axis++) {
        push_along(&m, axis, 100, 0.5);
        assert_near(jig_position(m.world, m.joint, axis), axis == HEXA_D6_SWING_Z ? 0.5 : 0, 1e-6);
    }
    hexa_world_destroy(m.world);
}

Test(d6_drive, the_spring_preset_pushes_and_pulls_to_its_length) {
    const double lengths[] = {0, 0.5, 3};
    for (int i = 0; i < HX_COUNT_OF(lengths); i++) {
        hexa_world *world = jig_world(JIG_GRAVITY);
        hexa_vec3 start = {0, 0, -1};
        hexa_body_id bob = jig_lump(world, MASS, INERTIA, start);
        hexa_d6_def def =
            hexa_d6_def_spring(HEXA_BODY_WORLD, bob, JIG_ORIGIN, start, lengths[i], 300, 60);
        jig_d6(world, &def);
        jig_run(world, 4);
        hexa_vec3 rest = {0, 0, -lengths[i] - MASS * JIG_GRAVITY / 300};
        assert_vec3_near(scene_state(world, bob).center, rest, 1e-6);
        hexa_world_destroy(world);
    }
}

Test(d6_drive, a_slack_rope_pulls_nothing_and_a_winch_stops_at_its_ends) {
    hexa_world *world = jig_world(JIG_GRAVITY);
    hexa_vec3 start = {0, 0, -1};
    hexa_body_id bob = jig_lump(world, MASS, INERTIA, start);
    hexa_d6_def def = hexa_d6_def_rope(HEXA_BODY_WORLD, bob, JIG_ORIGIN, start, 3);
    def.distance.winch_lower = 0.5;
    def.distance.winch_upper = 4;
    hexa_joint_id rope = jig_d6(world, &def);
    jig_run(world, 0.5);
    assert_near(jig_state(world, rope).linear_velocity.z, -0.5 * JIG_GRAVITY, 1e-9);
    const double speeds[] = {1, -1};
    for (int i = 0; i < 2; i++) {
        assert_ok(hexa_d6_set_winch(world, rope, speeds[i]));
        jig_run(world, 5);
        assert_ok(hexa_d6_get_def(world, rope, &def));
        assert_near(def.distance.upper, i == 0 ? 4 : 0.5, 1e-12);
        assert_near(jig_state(world, rope).pose.position.z, -def.distance.upper, 1e-8);
    }
    hexa_world_destroy(world);
}

Test(d6_drive, motions_change_while_the_world_runs) {
    mount m = make_mount("xxxxxx");
    join(&m);
    push_along(&m, HEXA_D6_Z, MASS, 1);
    assert_ok(hexa_d6_get_def(m.world, m.joint, &m.def));
    m.def.axes[HEXA_D6_Z].motion = HEXA_D6_FREE;
    assert_ok(hexa_d6_set_def(m.world, m.joint, &m.def));
    push_along(&m, HEXA_D6_Z, MASS, 1);
    assert_near(jig_velocity(m.world, m.joint, HEXA_D6_Z), 1, 1e-6);

    double height = scene_state(m.world, m.body).center.z;
    m.def.axes[HEXA_D6_Z].motion = HEXA_D6_LOCKED;
    m.def.base.auto_frame_b = true;
    assert_ok(hexa_d6_set_def(m.world, m.joint, &m.def));
    push_along(&m, HEXA_D6_Z, MASS, 1);
    assert_near(scene_state(m.world, m.body).center.z, height, 1e-6);
    hexa_world_destroy(m.world);
}

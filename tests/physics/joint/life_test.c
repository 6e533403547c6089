// Joints in the life of a world: breaking, sleep, groups, changing bodies, robots and drawing.
#include <hexa/multibody.h>

#include "physics/joint/jig.h"

// A plain fixed joint or a locked 6-DoF one, from a base.
static hexa_joint_id weld(hexa_world *world, bool plain, hexa_joint_base base) {
    hexa_joint_def fixed = hexa_joint_def_default();
    hexa_d6_def locked = hexa_d6_def_default();
    fixed.kind = HEXA_JOINT_FIXED;
    fixed.base = locked.base = base;
    return plain ? jig_joint(world, &fixed) : jig_d6(world, &locked);
}

static hexa_joint_base base_between(hexa_body_id a, hexa_body_id b) {
    return hexa_d6_def_fixed(a, b, JIG_ORIGIN).base;
}

static int count_breaks(const hexa_world *world, hexa_joint_id joint) {
    const hexa_event *events;
    int count;
    int breaks = 0;
    assert_ok(hexa_world_get_events(world, &events, &count));
    for (int i = 0; i < count; i++) {
        breaks +=
            events[i].kind == HEXA_EVENT_JOINT_BREAK && hexa_id_equal(events[i].joint.id, joint.id);
    }
    return breaks;
}

Test(joint_life, a_joint_breaks_once_just_past_its_force_or_torque) {
    for (int variant = 0; variant < 4; variant++) {
        hexa_world *world = jig_world(0);
        hexa_body_id body = jig_lump(world, 1, 0.1, (hexa_vec3){2, 0, 0});
        hexa_joint_base base = base_between(HEXA_BODY_WORLD, body);
        *(variant < 2 ? &base.break_force : &base.break_torque) = variant < 2 ? 100 : 200;
        hexa_joint_id joint = weld(world, variant % 2, base);
        for (int force = 99; force <= 103; force += 2) {
            assert_ok(hexa_body_apply_force(world, body, (hexa_vec3){0, force, 0}));
            assert_ok(hexa_world_step(world, 0.1));
            assert_equal(count_breaks(world, joint), force == 101);
            assert_equal(jig_state(world, joint).broken, force >= 101);
        }
        assert_near(scene_state(world, body).linear_velocity.y, 101 * 0.095 + 103 * 0.1, 1e-6);
        assert_vec3_near(jig_state(world, joint).constraint.force, JIG_ORIGIN, 0);
        assert_ok(hexa_joint_destroy(world, joint));
        hexa_world_destroy(world);
    }
}

Test(joint_life, jointed_bodies_collide_only_if_asked) {
    for (int collide = 0; collide < 2; collide++) {
        hexa_world *world = jig_floored();
        hexa_body_id below =
            jig_solid(world, hexa_geometry_box(2, 2, 1), 1, hexa_pose_at(0, 0, 0.5));
        hexa_body_id above =
            jig_solid(world, hexa_geometry_sphere(0.25), 1, hexa_pose_at(0, 0, 1.3));
        hexa_joint_def def = hexa_joint_def_make(HEXA_JOINT_SLIDER, below, above, JIG_Z, JIG_Z);
        def.base.collide = collide;
        jig_joint(world, &def);
        jig_run(world, 2);
        assert_near(scene_state(world, above).center.z, collide ? 1.25 : 0.25, 0.002);
        hexa_world_destroy(world);
    }
}

Test(joint_life, a_group_goes_in_one_call_and_a_body_takes_its_joints) {
    hexa_world *world = jig_world(0);
    hexa_body_id bodies[6];
    hexa_joint_id joints[6];
    for (int i = 0; i < 6; i++) {
        bodies[i] = jig_lump(world, 1, 0.1, (hexa_vec3){i, 0, 0});
        hexa_joint_base base = base_between(HEXA_BODY_WORLD, bodies[i]);
        base.group = (uint32_t)i % 3;
        joints[i] = weld(world, i % 2, base);
    }
    assert_fails(hexa_joint_destroy_group(world, 0), HEXA_ERROR_ARGUMENT, "group");
    assert_ok(hexa_joint_destroy_group(world, 1));
    assert_ok(hexa_joint_destroy_group(world, 77));
    assert_ok(hexa_body_destroy(world, bodies[5]));
    jig_run(world, 0.1);
    for (int i = 0; i < 6; i++) {
        assert_equal(hexa_joint_exists(world, joints[i]), i % 3 != 1 && i != 5);
    }
    hexa_world_destroy(world);
}

Test(joint_life, a_joint_holds_through_a_change_of_mass_or_kind) {
    for (int plain = 0; plain < 2; plain++) {
        hexa_world *world = jig_world(JIG_GRAVITY);
        hexa_body_id body = jig_lump(world, 1, 0.1, JIG_X);
        hexa_joint_id joint = weld(world, plain, base_between(HEXA_BODY_WORLD, body));
        hexa_mass heavier = {.mass = 5, .center = JIG_X, .inertia = {.xx = 1, .yy = 1, .zz = 1}};
        assert_ok(hexa_body_set_mass(world, body, &heavier));
        const hexa_body_kind kinds[] = {HEXA_BODY_DYNAMIC, HEXA_BODY_STATIC, HEXA_BODY_KINEMATIC,
                                        HEXA_BODY_DYNAMIC};
        for (int i = 0; i < HX_COUNT_OF(kinds); i++) {
            assert_ok(hexa_body_set_kind(world, body, kinds[i]));
            jig_run(world, 0.2);
            assert_vec3_near(scene_state(world, body).pose.position, JIG_X, 1e-8);
        }
        assert_near(jig_state(world, joint).constraint.torque.y, -2 * 5 * JIG_GRAVITY, 1e-5);
        hexa_world_destroy(world);
    }
}

Test(joint_life, a_kinematic_body_carries_what_is_jointed_to_it) {
    for (int plain = 0; plain < 2; plain++) {
        hexa_world *world = jig_floored();
        hexa_body_def def = hexa_body_def_default();
        def.kind = HEXA_BODY_KINEMATIC;
        hexa_body_id carrier = scene_body(world, def);
        hexa_body_id rider = jig_lump(world, 10, 1, JIG_X);
        weld(world, plain, base_between(carrier, rider));
        jig_run(world, 1);
        assert_true(scene_state(world, rider).asleep);
        assert_ok(hexa_body_set_velocity(world, carrier, JIG_Z, (hexa_vec3){0, 0, HEXA_PI / 2}));
        jig_run(world, 1);
        assert_vec3_near(scene_state(world, rider).center, hexa_vec3_make(0, 1, 1), 5e-4);
        hexa_world_destroy(world);
    }
}

Test(joint_life, a_new_command_wakes_and_a_slow_one_keeps_awake) {
    hexa_world *world = jig_floored();
    hexa_body_id bodies[3];
    for (int i = 0; i < 3; i++) {
        bodies[i] = jig_solid(world, hexa_geometry_sphere(0.1), 1, hexa_pose_at(i, 0, 2));
    }
    hexa_joint_def slider =
        hexa_joint_def_make(HEXA_JOINT_SLIDER, HEXA_BODY_WORLD, bodies[0], JIG_ORIGIN, JIG_Z);
    slider.motor_max_force = 100;
    hexa_d6_def lift = jig_d6_def(HEXA_BODY_WORLD, bodies[1], JIG_ORIGIN, "xxfxxx");
    lift.axes[HEXA_D6_Z].drive = (hexa_d6_drive){1e9, 0, HEXA_UNLIMITED, 0.001, false};
    hexa_d6_def rope =
        hexa_d6_def_rope(HEXA_BODY_WORLD, bodies[2], (hexa_vec3){2, 0, 3}, (hexa_vec3){2, 0, 2}, 1);
    hexa_joint_id joints[] = {jig_joint(world, &slider), jig_d6(world, &lift),
                              jig_d6(world, &rope)};
    for (int moving = 0; moving < 2; moving++) {
        jig_run(world, 1);
        assert_ok(hexa_joint_set_motor(world, joints[0], 0.001 * moving, 100));
        assert_ok(hexa_d6_set_target(world, joints[1], HEXA_D6_Z, moving, 0));
        assert_ok(hexa_d6_set_winch(world, joints[2], -0.001 * moving));
        for (int i = 0; i < 3; i++) {
            assert_equal(scene_state(world, bodies[i]).asleep, !moving);
        }
    }
    jig_run(world, 3);
    for (int i = 0; i < 3; i++) {
        assert_near(scene_state(world, bodies[i]).center.z, 2.003, 1e-6);
    }
    hexa_world_destroy(world);
}

// Two links of 1 kg, the second on a servo about y with its centre 0.5 m out along x.
static hexa_multibody_id add_arm(hexa_world *world) {
    hexa_link_def links[] = {hexa_link_def_default(), hexa_link_def_default()};
    links[1].axis = JIG_Y;
    links[1].mass.center = (hexa_vec3){0.5, 0, 0};
    links[1].servo.kp = 1e5;
    links[1].servo.kd = 2e3;
    hexa_multibody_def def = hexa_multibody_def_default();
    def.links = links;
    def.link_count = 2;
    hexa_multibody_id arm;
    assert_ok(hexa_multibody_create(world, &def, &arm));
    return arm;
}

static bool is_reduced(const hexa_world *world, hexa_multibody_id multibody) {
    hexa_multibody_info info;
    assert_ok(hexa_multibody_get_info(world, multibody, &info));
    return info.reduced;
}

Test(joint_life, a_robot_link_takes_joints_and_lets_them_go) {
    for (int plain = 0; plain < 2; plain++) {
        hexa_world *world = jig_world(JIG_GRAVITY);
        hexa_multibody_id arm = add_arm(world);
        hexa_body_id links[2];
        assert_ok(hexa_multibody_get_link(world, arm, 0, &links[0]));
        assert_ok(hexa_multibody_get_link(world, arm, 1, &links[1]));
        hexa_vec3 below_tip = {1, 0, -1};
        hexa_body_id load = jig_lump(world, 2, 0.1, below_tip);
        hexa_joint_id stand = weld(world, plain, base_between(HEXA_BODY_WORLD, links[0]));
        hexa_d6_def def = hexa_d6_def_rope(links[1], load, JIG_X, below_tip, 1);
        hexa_joint_id rope = jig_d6(world, &def);
        jig_run(world, 2);
        hexa_servo_state servo;
        assert_ok(hexa_multibody_get_servo_state(world, arm, 0, &servo));
        assert_near(servo.torque, -(0.5 + 2) * JIG_GRAVITY, 0.01);
        assert_near(jig_state(world, stand).constraint.force.z, 4 * JIG_GRAVITY, 0.01);
        assert_true(is_reduced(world, arm));

        assert_ok(hexa_joint_destroy(world, stand));
        assert_ok(hexa_joint_destroy(world, rope));
        jig_run(world, 0.5);
        assert_true(is_reduced(world, arm));
        assert_near(scene_state(world, links[0]).linear_velocity.z, -0.5 * JIG_GRAVITY, 0.01);
        hexa_joint_id late = weld(world, plain, base_between(links[1], load));
        jig_run(world, 0.5);
        assert_vec3_near(jig_state(world, late).pose.position, JIG_ORIGIN, 1e-5);
        assert_ok(hexa_multibody_destroy(world, arm));
        assert_true(!hexa_joint_exists(world, late));
        hexa_world_destroy(world);
    }
}

typedef struct strokes {
    int thin;
    double rope_length;
    double lowest;
} strokes;

static void note_line(void *context, hexa_vec3 from, hexa_vec3 to, double width, hexa_color color) {
    (void)color;
    strokes *seen = context;
    assert_true(isfinite(hexa_vec3_distance(from, to)));
    seen->thin += width == 0;
    seen->rope_length += width > 0 ? hexa_vec3_distance(from, to) : 0;
    seen->lowest = width > 0 ? fmin(seen->lowest, to.z) : seen->lowest;
}

static strokes draw_layers(const hexa_world *world, unsigned layers) {
    strokes seen = {0};
    hexa_draw draw = hexa_draw_default();
    draw.context = &seen;
    draw.line = note_line;
    draw.layers = layers;
    assert_ok(hexa_world_draw(world, &draw));
    return seen;
}

Test(joint_life, ropes_are_drawn_hanging_and_limits_on_their_own_layer) {
    hexa_world *world = jig_world(JIG_GRAVITY);
    hexa_body_id body = jig_lump(world, 1, 0.1, JIG_X);
    hexa_d6_def rope = hexa_d6_def_rope(HEXA_BODY_WORLD, body, JIG_ORIGIN, JIG_X, 1.1);
    jig_d6(world, &rope);
    int frames_alone = draw_layers(world, HEXA_DRAW_JOINTS).thin;
    hexa_d6_def limb = hexa_d6_def_character(HEXA_BODY_WORLD, body, JIG_X, JIG_X, 0.3, 0.6);
    hexa_joint_def slider =
        hexa_joint_def_make(HEXA_JOINT_SLIDER, HEXA_BODY_WORLD, body, JIG_X, JIG_Z);
    jig_d6(world, &limb);
    jig_joint(world, &slider);
    strokes ropes = draw_layers(world, HEXA_DRAW_ROPES);
    strokes joints = draw_layers(world, HEXA_DRAW_JOINTS);
    assert_near(ropes.rope_length, 1.1, 0.02);
    assert_below(ropes.lowest, -0.1);
    assert_equal(ropes.thin, 0);
    assert_above(joints.thin, 3 * frames_alone + 10);
    assert_near(joints.rope_length, 0, 0);
    hexa_world_destroy(world);
}

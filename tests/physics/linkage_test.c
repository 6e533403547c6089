// A multibody's fixed base, sliders, rotors and couplings, against closed forms.
#include <hexa/multibody.h>

#include "dynamics/rig.h"
#include "physics/joint/jig.h"

#define MASS 2.0    // of each link, kg
#define INERTIA 0.1 // kg m^2
#define MOST_LINKS 4

#define ON_EACH_SOLVER for (int solver = HEXA_SOLVER_AUTO; solver <= HEXA_SOLVER_ODE; solver++)

typedef struct linkage {
    hexa_link_def links[MOST_LINKS];
    hexa_multibody_def def;
    hexa_world *world;
    hexa_multibody_id id;
} linkage;

// A fixed base at a height of 1 m, and links on hinges about z that all hang from it.
static linkage describe(int link_count, int solver) {
    linkage l = {.def = hexa_multibody_def_default()};
    for (int i = 0; i < link_count; i++) {
        l.links[i] = hexa_link_def_default();
        l.links[i].mass = round_mass(MASS, INERTIA);
    }
    l.def.link_count = link_count;
    l.def.pose = hexa_pose_at(0, 0, 1);
    l.def.solver = (hexa_solver)solver;
    l.def.fixed_base = true;
    return l;
}

static hexa_status try_to_build(linkage *l, double gravity) {
    l->world = scene_wakeful(VEC(0, 0, -gravity));
    l->def.links = l->links;
    return hexa_multibody_create(l->world, &l->def, &l->id);
}

static void push_joint(const linkage *l, int joint, double torque) {
    assert_ok(hexa_multibody_set_command(l->world, l->id, joint, HEXA_SERVO_TORQUE, torque));
}

// Every joint is limp.
static void build(linkage *l, double gravity) {
    assert_ok(try_to_build(l, gravity));
    for (int joint = 0; joint < l->def.link_count - 1; joint++) {
        push_joint(l, joint, 0);
    }
}

static hexa_servo_state joint_of(const linkage *l, int joint) {
    hexa_servo_state state;
    assert_ok(hexa_multibody_get_servo_state(l->world, l->id, joint, &state));
    return state;
}

static hexa_body_id link_of(const linkage *l, int link) {
    hexa_body_id body;
    assert_ok(hexa_multibody_get_link(l->world, l->id, link, &body));
    return body;
}

static hexa_body_state state_of(const linkage *l, int link) {
    return scene_state(l->world, link_of(l, link));
}

Test(linkage, a_fixed_base_stays_put_under_a_pendulum) {
    ON_EACH_SOLVER {
        linkage l = describe(2, solver);
        l.links[1].axis = JIG_Y;
        l.links[1].mass = hexa_mass_transform(l.links[1].mass, hexa_pose_at(0, 0, -0.5));
        l.links[1].angle = 0.05;
        build(&l, JIG_GRAVITY);
        double frequency = sqrt(MASS * JIG_GRAVITY * 0.5 / (INERTIA + MASS * 0.25));
        scene_run(l.world, 2.25 * 2 * HEXA_PI / frequency);
        assert_near(joint_of(&l, 0).angle, 0, 1e-3);
        assert_near(joint_of(&l, 0).speed, -0.05 * frequency, 2e-3);
        assert_vec3_near(state_of(&l, 0).pose.position, VEC(0, 0, 1), 0);
        assert_fails(hexa_multibody_set_velocity(l.world, l.id, JIG_X, VEC_ZERO, NULL, 1),
                     HEXA_ERROR_STATE, "fixed base");
        hexa_world_destroy(l.world);
    }
}

Test(linkage, a_slider_runs_down_a_slope_to_its_stop) {
    ON_EACH_SOLVER {
        linkage l = describe(2, solver);
        l.links[1].joint = HEXA_LINK_SLIDER;
        l.links[1].axis = VEC(4, 0, -3);
        l.links[1].servo.upper = 1;
        build(&l, JIG_GRAVITY);
        scene_run(l.world, 0.4);
        assert_near(joint_of(&l, 0).speed, 0.6 * JIG_GRAVITY * 0.4, 1e-6);
        scene_run(l.world, 1);
        assert_vec3_near(state_of(&l, 1).center, VEC(0.8, 0, 0.4), 1e-4);
        hexa_world_destroy(l.world);
    }
}

Test(linkage, a_lift_sags_by_the_weight_of_a_crate_on_it) {
    ON_EACH_SOLVER {
        hexa_shape_def tray = scene_shape_def(hexa_geometry_box(1, 1, 0.1), hexa_pose_identity());
        linkage l = describe(2, solver);
        l.links[1].joint = HEXA_LINK_SLIDER;
        l.links[1].servo.kp = 2000;
        l.links[1].servo.kd = 200;
        l.links[1].shapes = &tray;
        l.links[1].shape_count = 1;
        assert_ok(try_to_build(&l, JIG_GRAVITY));
        jig_solid(l.world, hexa_geometry_box(0.2, 0.2, 0.2), 5, hexa_pose_at(0.2, 0, 1.16));
        scene_run(l.world, 3);
        assert_near(joint_of(&l, 0).angle, -(MASS + 5) * JIG_GRAVITY / 2000, 1e-4);
        hexa_world_destroy(l.world);
    }
}

// With nothing to hold it, the bead keeps its angular momentum and flies off in a straight line.
Test(linkage, a_bead_on_a_turning_arm_keeps_the_angular_momentum) {
    ON_EACH_SOLVER {
        linkage l = describe(3, solver);
        l.links[2].parent = 1;
        l.links[2].joint = HEXA_LINK_SLIDER;
        l.links[2].axis = JIG_X;
        l.links[2].angle = 0.2;
        build(&l, 0);
        assert_ok(
            hexa_multibody_set_velocity(l.world, l.id, VEC_ZERO, VEC_ZERO, (double[]){2, 0}, 2));
        scene_run(l.world, 1);
        double radius = joint_of(&l, 1).angle;
        double first = 2 * (2 * INERTIA + MASS * 0.2 * 0.2);
        assert_above(radius, 0.4);
        assert_near(joint_of(&l, 0).speed * (2 * INERTIA + MASS * radius * radius), first,
                    0.01 * first);
        hexa_world_destroy(l.world);
    }
}

Test(linkage, a_slider_moves_a_free_base_but_not_the_centre_of_mass) {
    ON_EACH_SOLVER {
        linkage l = describe(2, solver);
        l.def.fixed_base = false;
        l.links[1].joint = HEXA_LINK_SLIDER;
        l.links[1].axis = VEC(1, 2, 2);
        build(&l, 0);
        push_joint(&l, 0, 3);
        scene_run(l.world, 0.5);
        assert_near(joint_of(&l, 0).speed, 0.5 * 3 * 2 / MASS, 1e-6);
        assert_vec3_near(hexa_vec3_add(state_of(&l, 0).center, state_of(&l, 1).center),
                         VEC(0, 0, 2), 1e-6);
        hexa_world_destroy(l.world);
    }
}

Test(linkage, a_rotor_adds_to_the_inertia_of_its_joint) {
    ON_EACH_SOLVER {
        linkage l = describe(3, solver);
        l.links[1].rotor_inertia = 0.3;
        l.links[2].rotor_inertia = 6;
        l.links[2].joint = HEXA_LINK_SLIDER;
        build(&l, JIG_GRAVITY);
        push_joint(&l, 0, 2);
        scene_run(l.world, 1);
        assert_near(joint_of(&l, 0).speed, 2 / (INERTIA + 0.3), 1e-6);
        assert_near(joint_of(&l, 1).speed, -JIG_GRAVITY * MASS / (MASS + 6), 1e-6);
        hexa_world_destroy(l.world);
    }
}

Test(linkage, gears_turn_at_their_ratio_and_share_their_inertia) {
    linkage l = describe(3, HEXA_SOLVER_AUTO);
    l.links[1].coupling = (hexa_link_coupling){.leader = 2, .ratio = -3, .offset = 0.25};
    build(&l, JIG_GRAVITY);
    push_joint(&l, 1, 2);
    scene_run(l.world, 1);
    assert_near(joint_of(&l, 1).speed, 2 / (INERTIA * (1 + 3 * 3)), 1e-9);
    assert_near(joint_of(&l, 0).angle, 0.25 - 3 * joint_of(&l, 1).angle, 1e-12);
    assert_near(state_of(&l, 1).angular_velocity.z, -3 * joint_of(&l, 1).speed, 1e-9);
    hexa_world_destroy(l.world);
}

static linkage describe_rack_and_pinion(void) {
    linkage l = describe(3, HEXA_SOLVER_AUTO);
    l.links[2].joint = HEXA_LINK_SLIDER;
    l.links[2].coupling = (hexa_link_coupling){.leader = 1, .ratio = 0.05};
    return l;
}

Test(linkage, a_pinion_bears_what_hangs_from_its_rack) {
    linkage l = describe_rack_and_pinion();
    l.links[1].servo.kd = 3;
    assert_ok(try_to_build(&l, JIG_GRAVITY));
    hexa_body_id load = jig_lump(l.world, 8, 0.1, VEC_ZERO);
    hexa_d6_def rope = hexa_d6_def_rope(link_of(&l, 2), load, JIG_Z, VEC_ZERO, 1);
    jig_d6(l.world, &rope);
    scene_run(l.world, 4);
    assert_near(joint_of(&l, 0).torque, 0.05 * (MASS + 8) * JIG_GRAVITY, 1e-4);
    hexa_world_destroy(l.world);
}

Test(linkage, a_followers_stop_halts_its_leader) {
    linkage l = describe_rack_and_pinion();
    l.links[2].servo.lower = -0.1;
    build(&l, JIG_GRAVITY);
    scene_run(l.world, 3);
    assert_near(joint_of(&l, 0).angle, -0.1 / 0.05, 1e-3);
    hexa_world_destroy(l.world);
}

static void check_refused(linkage l, hexa_status status, const char *cause) {
    assert_fails(try_to_build(&l, 0), status, cause);
    assert_equal(scene_stats(l.world).multibodies, 0);
    hexa_world_destroy(l.world);
}

Test(linkage, a_bad_joint_is_refused_by_name) {
    linkage l = describe_rack_and_pinion();
    l.def.solver = HEXA_SOLVER_ODE;
    check_refused(l, HEXA_ERROR_UNSUPPORTED, "coupling");
    l = describe_rack_and_pinion();
    l.links[1].coupling.leader = 2;
    check_refused(l, HEXA_ERROR_ARGUMENT, "coupling.leader");
    l = describe_rack_and_pinion();
    l.links[2].coupling.leader = 3;
    check_refused(l, HEXA_ERROR_ARGUMENT, "coupling.leader");
    l = describe_rack_and_pinion();
    l.links[2].coupling.ratio = NAN;
    check_refused(l, HEXA_ERROR_ARGUMENT, "coupling.ratio");
    l = describe_rack_and_pinion();
    l.links[1].rotor_inertia = -1;
    check_refused(l, HEXA_ERROR_ARGUMENT, "rotor_inertia");
    l = describe_rack_and_pinion();
    l.links[1].joint = (hexa_link_joint)7;
    check_refused(l, HEXA_ERROR_ARGUMENT, "joint");
}

// ODE cannot take the second, so the library solves both.
Test(linkage, a_multibody_on_ode_can_be_tied_to_one_that_is_not) {
    linkage first = describe(2, HEXA_SOLVER_ODE);
    linkage second = describe(2, HEXA_SOLVER_AUTO);
    build(&first, JIG_GRAVITY);
    second.world = first.world;
    second.def.links = second.links;
    assert_ok(hexa_multibody_create(second.world, &second.def, &second.id));
    push_joint(&second, 0, 1);
    hexa_joint_def weld = hexa_joint_def_make(HEXA_JOINT_FIXED, link_of(&first, 1),
                                              link_of(&second, 1), JIG_Z, JIG_Z);
    hexa_joint_id joint = jig_joint(first.world, &weld);
    scene_run(first.world, 0.5);
    assert_near(joint_of(&first, 0).speed, 0.5 / (2 * INERTIA), 1e-4);
    assert_equal(scene_stats(first.world).ode_islands, 0);
    assert_ok(hexa_joint_destroy(first.world, joint));
    scene_run(first.world, 0.5);
    assert_near(joint_of(&first, 0).speed, 0.5 / (2 * INERTIA), 1e-4);
    assert_equal(scene_stats(first.world).ode_islands, 1);
    hexa_world_destroy(first.world);
}

// Heavy loads on light links.
#include "solver/chain.h"

#define NUDGE 0.1 // m/s
#define Z_UP VEC(0, 0, -JIG_GRAVITY)
#define Y_UP VEC(0, -JIG_GRAVITY, 0)

// Energies are shares of what the chain has over its resting energy as it is let go.
typedef struct swing {
    double gap, speed;
    double gained, kept;
    double reach; // the farthest that the load gets from its start, m
} swing;

static swing release(chain_def def, hexa_vec3 gravity, hexa_vec3 nudge, double seconds) {
    hexa_world_def world = hexa_world_def_default();
    world.gravity = gravity;
    assembly a = {.world = scene_create(world)};
    chain_hang(&a, def);
    hexa_body_id load = a.bodies[def.links];
    assert_ok(hexa_body_set_velocity(a.world, load, nudge, VEC_ZERO));
    hexa_vec3 start = scene_state(a.world, load).center;
    double rest = chain_resting_energy(def);
    double first = assembly_energy(&a, 0) - rest;
    extremes worst = NO_EXTREMES;
    double reach = 0;
    for (long i = lround(seconds / world.max_substep); i > 0; i--) {
        scene_run(a.world, world.max_substep);
        assembly_watch(&a, world.max_substep, &worst);
        reach = fmax(reach, hexa_vec3_distance(scene_state(a.world, load).center, start));
    }
    swing s = {worst.gap, worst.speed, (worst.energy - rest) / first - 1,
               (assembly_energy(&a, world.max_substep) - rest) / first, reach};
    hexa_world_destroy(a.world);
    cr_log_info("%g kg on %d links of kind %d: gap %.3g mm, %.3g m/s, reach %.3g m; energy gained "
                "%.3f%%, kept %.3f%%",
                def.load, def.links, def.kind, 1000 * s.gap, s.speed, s.reach, 100 * s.gained,
                100 * s.kept);
    return s;
}

Test(solver_chain, a_long_chain_swings_without_stretch_or_loss) {
    chain_def def = {CHAIN_BALLS, .links = 100, .load = 50, .tilt = 30 * JIG_DEGREE};
    swing s = release(def, Y_UP, VEC(NUDGE, 0, 0.02), 10);
    assert_below(s.gap, 1e-4);
    assert_above(s.kept, 0.99);
    assert_below(s.gained, 0.01);
    assert_above(s.reach, 9);
}

// A pendulum of the chain's length would reach NUDGE sqrt(length / g).
static void check_sway(chain_kind kind) {
    static const int counts[] = {10, 3, 40, 103, 199};
    for (int i = 0; i < 2 * sweep_size(3, HX_COUNT_OF(counts)); i++) {
        chain_def def = {kind, .links = counts[i / 2], .load = 100};
        swing s = release(def, i % 2 ? Z_UP : Y_UP, VEC(NUDGE, 0, 0), sweep_size(3, 10));
        assert_below(s.gap, 0.001);
        assert_below(s.speed, 5 * NUDGE);
        assert_below(s.gained, 0.1);
        assert_above(s.reach, 0.6 * NUDGE * sqrt(def.links * CHAIN_PITCH / JIG_GRAVITY));
    }
}

Test(solver_chain, a_nudged_load_just_sways_on_ball_joints) {
    check_sway(CHAIN_BALLS);
}

Test(solver_chain, a_nudged_load_just_sways_on_hinges) {
    check_sway(CHAIN_HINGES);
}

Test(solver_chain, a_nudged_load_just_sways_on_d6_joints) {
    check_sway(CHAIN_D6);
}

Test(solver_chain, a_nudged_load_just_sways_on_beads_and_ropes) {
    check_sway(CHAIN_BEADS);
}

static void check_drop(chain_def def, hexa_vec3 gravity, double least_reach) {
    swing s = release(def, gravity, VEC(NUDGE, 0, 0.02), sweep_size(4, 10));
    assert_below(s.gap, 0.015);
    assert_below(s.gained, 0.005);
    assert_above(s.reach, least_reach);
}

Test(solver_chain, half_a_tonne_swings_down_from_level) {
    check_drop((chain_def){CHAIN_BALLS, .links = 20, .load = 500, .tilt = HEXA_PI / 2}, Y_UP, 3);
}

// The zigzag leaves 0.5 m of slack.
Test(solver_chain, half_a_tonne_snatches_a_slack_chain_straight) {
    check_drop((chain_def){CHAIN_BALLS, .links = 20, .load = 500, .zigzag = acos(0.75)}, Z_UP,
               0.49);
}

// Planks of 2 kg slope down to the middle from both ends.
static void add_bridge(assembly *a, int planks) {
    hexa_body_id last = HEXA_BODY_WORLD;
    hexa_vec3 edge = JIG_ORIGIN;
    for (int i = 0; i < planks; i++) {
        hexa_vec3 span = {0.3, 0, i < planks / 2 ? -0.05 : 0.05};
        hexa_pose pose = {hexa_vec3_add_scaled(edge, span, 0.5), hexa_quat_between(JIG_X, span)};
        hexa_body_id plank = assembly_add_box(a, 2, VEC(0.28, 1.5, 0.08), pose);
        assembly_join(a, HEXA_JOINT_HINGE, last, plank, edge, JIG_Y);
        edge = hexa_vec3_add(edge, span);
        last = plank;
    }
    assembly_join(a, HEXA_JOINT_HINGE, last, HEXA_BODY_WORLD, edge, JIG_Y);
}

// Where a point is, as the plank nearest to it sees it.
static hexa_vec3 from_nearest_plank(const assembly *a, int planks, hexa_vec3 point) {
    hexa_vec3 nearest = {HUGE_VAL, 0, 0};
    for (int i = 0; i < planks; i++) {
        hexa_vec3 seen = hexa_pose_unapply(scene_state(a->world, a->bodies[i]).pose, point);
        nearest = hexa_vec3_length(seen) < hexa_vec3_length(nearest) ? seen : nearest;
    }
    return nearest;
}

Test(solver_chain, a_bridge_of_planks_holds_a_dropped_crate) {
    const int planks = 200;
    assembly a = {.world = scene_create(hexa_world_def_default())};
    add_bridge(&a, planks);
    hexa_pose above = hexa_pose_at(0, 0, 1);
    above.position =
        hexa_vec3_add(above.position, scene_state(a.world, a.bodies[planks / 2]).center);
    hexa_body_id crate = assembly_add_box(&a, 80, VEC(0.6, 0.6, 0.6), above);
    extremes worst = assembly_run(&a, sweep_size(3, 10));
    hexa_vec3 place = from_nearest_plank(&a, planks, scene_state(a.world, crate).center);
    cr_log_info("gap %.3g mm; the crate ends %.3g m over the planks", 1000 * worst.gap, place.z);
    assert_below(worst.gap, 0.002);
    assert_above(place.z, 0.3);
    assert_near(place.y, 0, 0.05);
    hexa_world_destroy(a.world);
}

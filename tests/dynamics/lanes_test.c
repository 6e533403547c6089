// Every build of the solver gives the same bits: limbs in lanes of any width or one at a time, a
// heap in lanes of any width, and the scalar solver with AVX2 or without.
#include "dynamics/rig.h"
#include "dynamics/solver_work.h"
#include "physics/world.h"
#include "solver/assembly.h"

#define STEPS 40

static bool has_limb_lanes(void) {
    return hx_best_solver() != &hx_this_solver;
}

// Like limbs with their own geometry, which may fork or slide, and perhaps one odd limb with a
// coupled joint. Returns the number of links.
static int draw_links(uint64_t *seed, hexa_link_def *links) {
    int limbs = 6 + hx_random_below(seed, 7);
    int length = hx_random_below(seed, 3) == 0 ? HX_USUAL_LIMB : 1 + hx_random_below(seed, 5);
    int slider = hx_random_below(seed, 8);
    bool forks = length > 2 && hx_random_below(seed, 2);
    bool square = hx_random_below(seed, 2);
    int count = 1;
    links[0] = random_link(seed, 0);
    for (int i = 0; i < limbs * length; i++, count++) {
        int place = i % length;
        links[count] = random_link(seed, count);
        links[count].parent = place == 0 ? 0 : count - 1 - (forks && place == 2);
        links[count].joint = place == slider ? HEXA_LINK_SLIDER : HEXA_LINK_HINGE;
        if (square) {
            links[count].axis = place % 2 ? VEC(0, i % 4 ? 1 : -1, 0) : VEC(0, 0, 1);
            links[count].pose.rotation =
                i < length ? links[count].pose.rotation : hexa_quat_identity();
        }
    }
    for (int i = 0; length > 3 && i < 2; i++, count++) {
        links[count] = random_link(seed, count);
        links[count].parent = i == 0 ? 0 : count - 1;
        links[count].coupling =
            (hexa_link_coupling){.leader = i == 0 ? 0 : count - 1, .ratio = -0.5};
    }
    return count;
}

// Weak servos, near stops and dry friction, so that the active set has work to do.
static void draw_drives(uint64_t *seed, tree_rig *rig) {
    int modes = hx_random_below(seed, 5);
    for (int j = 0; j < rig->link_count - 1; j++) {
        int mode = modes == 4 ? hx_random_below(seed, 3) : modes % 3;
        double friction = j % 5 == 0 ? 0.01 : 0;
        rig->drives[j] =
            (hx_drive){{20, 0.3, hx_random_uniform(seed, 0.05, 1), 6, -0.3, 0.3, 0.01, friction},
                       hx_random_uniform(seed, -0.5, 0.5),
                       (hexa_servo_mode)mode};
        rig->loads[j].force = random_vec3(seed, 1);
    }
}

static tree_rig *create_rig(uint64_t seed, hx_limb_build build) {
    hexa_link_def links[HEXA_MAX_LINKS];
    int count = draw_links(&seed, links);
    tree_rig *rig = rig_create(links, count);
    hx_placement_destroy(rig->placed);
    assert_ok(hx_tree_use_lanes(rig->tree,
                                &(hexa_multibody_def){.links = links, .link_count = count}, build));
    assert_ok(hx_placement_create(rig->tree, &rig->placed));
    assert_equal(rig->tree->lanes != NULL, build != HX_LIMBS_1);
    rig->tree_input.placed = rig->placed;
    draw_drives(&seed, rig);
    rig->state->angular = random_vec3(&seed, hx_random_below(&seed, 4) == 0 ? 30 : 1);
    rig->input.gravity = VEC(0, 0, -RIG_GRAVITY);
    rig->input.contact_count = 4;
    return rig;
}

// A few links rub on floors of their own.
static void step_on_contacts(tree_rig *rig) {
    hx_tree_place(rig->placed, rig->state);
    for (int i = 0; i < rig->input.contact_count; i++) {
        int link = rig->link_count - 1 - i;
        rig->contacts[i] = (hx_contact_input){.a = {HX_SIDE_LINK, link, 0},
                                              .point = hx_tree_frames(rig->placed)[link].origin,
                                              .normal.z = 1,
                                              .friction = 0.6,
                                              .compliance = 1e-3};
    }
    rig_solve(rig);
}

static void assert_same_state(const tree_rig *rig, const tree_rig *other) {
    const double *numbers = (const double *)rig->state;
    const double *others = (const double *)other->state;
    for (size_t i = 0; i < hx_tree_state_size(rig->tree) / sizeof(double); i++) {
        assert_near(numbers[i], others[i], 0);
    }
}

Test(lanes, limbs_give_the_same_bits_at_any_width) {
    if (!has_limb_lanes()) {
        cr_skip_test("this processor has no lanes for limbs");
    }
    for (int seed = 1; seed <= sweep_size(40, 400); seed++) {
        tree_rig *rigs[] = {create_rig(seed, HX_LIMBS_1), create_rig(seed, HX_LIMBS_4),
                            create_rig(seed, HX_LIMBS_4_VL), create_rig(seed, HX_LIMBS_8)};
        for (int step = 0; step < STEPS; step++) {
            for (int i = 0; i < HX_COUNT_OF(rigs); i++) {
                step_on_contacts(rigs[i]);
                assert_same_state(rigs[i], rigs[0]);
            }
        }
        assert_above(hexa_vec3_length(rigs[0]->state->pose.position), 1e-4);
        for (int i = 0; i < HX_COUNT_OF(rigs); i++) {
            rig_destroy(rigs[i]);
        }
    }
}

// Boxes that tumble onto a robot, with a hinge among them.
static assembly build_jumble(void) {
    assembly a = {.world = scene_floored()};
    uint64_t seed = 3;
    assembly_add_robot(&a, hexa_pose_at(-0.3, 0, 0), 0.01);
    for (int i = 0; i < 216; i++) {
        int layer = i / 72;
        hexa_pose pose = {VEC(0.108 * (i % 9) + 0.03 * layer, 0.108 * (i / 9 % 8) + 0.04 * layer,
                              0.051 + 0.104 * layer),
                          hexa_quat_from_vector(random_vec3(&seed, 0.01))};
        assembly_add_box(&a, hx_random_uniform(&seed, 0.1, 1), VEC(0.1, 0.1, 0.1), pose);
    }
    assembly_join(&a, HEXA_JOINT_HINGE, a.bodies[100], a.bodies[101],
                  scene_state(a.world, a.bodies[100]).center, JIG_Z);
    return a;
}

// With 0 lanes, the world keeps the solver that it chose.
static uint64_t hash_jumble(int max_lanes) {
    assembly a = build_jumble();
    hx_back_ends *ends = &a.world->back_ends;
    if (max_lanes > 0) {
        ends->build->destroy(ends->solver);
        ends->build = &hx_this_solver;
        assert_ok(hx_solver_create(&ends->solver));
        ends->solver->heap.stages = hx_best_heap_stages(max_lanes);
    }
    scene_run(a.world, 0.2);
    assert_true(max_lanes == 0 || ends->solver->heap.sheets.count > 0);
    uint64_t hash = scene_hash(a.world);
    hexa_world_destroy(a.world);
    return hash;
}

Test(lanes, a_heap_gives_the_same_bits_in_every_build) {
    uint64_t chosen = hash_jumble(0);
    for (int max_lanes = 4; max_lanes <= 16; max_lanes *= 2) {
        assert_true(hash_jumble(max_lanes) == chosen);
    }
}

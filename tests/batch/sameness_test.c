// A copy's result depends on nothing but its own def and input.
#include "fleet.h"

#define COPIES 21

typedef struct outcome {
    hexa_copy_state states[COPIES];
    double angles[COPIES * FLEET_JOINTS];
} outcome;

static void vary(hexa_batch *batch, hexa_batch_control control, int copy, uint64_t *seed) {
    hexa_copy_def def = hexa_copy_def_default();
    def.mass_scale = hx_random_uniform(seed, 0.5, 1.5);
    def.friction_scale = hx_random_uniform(seed, 0.2, 1.5);
    def.kp_scale = hx_random_uniform(seed, 0.5, 2);
    def.torque_scale = hx_random_uniform(seed, 0.1, 1);
    def.velocity.vx = control == HEXA_BATCH_GAITS ? hx_random_uniform(seed, -0.1, 0.1) : 0;
    assert_ok(hexa_batch_reset(batch, copy, &def));
}

// Rough enough that copies slide, saturate, jump and fall, each at its own time. Copy i of the
// batch plays the part of copy `first` + i.
static outcome roll_out(hexa_batch_def def, int first) {
    hexa_batch *batch = fleet_create(&def);
    int count = def.copy_count;
    uint64_t seeds[COPIES];
    for (int i = 0; i < count; i++) {
        seeds[i] = (uint64_t)first + (uint64_t)i;
        vary(batch, def.control, i, &seeds[i]);
    }
    outcome result = {0};
    double commands[COPIES * FLEET_JOINTS];
    hexa_vec3 forces[COPIES];
    assert_ok(hexa_batch_get_joints(batch, commands, NULL, NULL, count * FLEET_JOINTS));
    hexa_batch_input input = {commands, count * FLEET_JOINTS, forces, NULL, count};
    for (int step = 0; step < 10; step++) {
        for (int i = 0; i < count; i++) {
            forces[i] = random_vec3(&seeds[i], 8);
            for (int j = 0; j < FLEET_JOINTS; j++) {
                commands[i * FLEET_JOINTS + j] += hx_random_uniform(&seeds[i], -0.15, 0.15);
            }
        }
        assert_ok(hexa_batch_step(batch, 0.06, &input));
    }
    assert_ok(hexa_batch_get_states(batch, result.states, count));
    assert_ok(hexa_batch_get_joints(batch, result.angles, NULL, NULL, count * FLEET_JOINTS));
    hexa_batch_destroy(batch);
    return result;
}

static void assert_same(const outcome *a, int in_a, const outcome *b, int in_b) {
    assert_vec3_near(a->states[in_a].pose.position, b->states[in_b].pose.position, 0);
    assert_near(a->states[in_a].work, b->states[in_b].work, 0);
    assert_near(a->states[in_a].time, b->states[in_b].time, 0);
    assert_equal(a->states[in_a].unconverged, b->states[in_b].unconverged);
    for (int j = 0; j < FLEET_JOINTS; j++) {
        assert_near(a->angles[in_a * FLEET_JOINTS + j], b->angles[in_b * FLEET_JOINTS + j], 0);
    }
}

static void compare_layouts(hexa_batch_control control, int narrowest, int widest) {
    hexa_batch_def def = fleet_def(COPIES, narrowest);
    def.control = control;
    outcome expected = roll_out(def, 0);
    int grounded = 0;
    for (int i = 0; i < COPIES; i++) {
        grounded += expected.states[i].grounded;
    }
    assert_true(grounded > 0 && grounded < COPIES);
    for (def.max_lanes = narrowest; def.max_lanes <= widest; def.max_lanes *= 2) {
        for (def.thread_count = 1; def.thread_count <= 3; def.thread_count += 2) {
            outcome other = roll_out(def, 0);
            for (int i = 0; i < COPIES; i++) {
                assert_same(&other, i, &expected, i);
            }
        }
    }
    def.max_lanes = widest;
    def.copy_count = 1;
    for (int i = 0; i < COPIES; i++) {
        outcome alone = roll_out(def, i);
        assert_same(&alone, 0, &expected, i);
    }
}

Test(batch, lanes_threads_and_neighbours_change_no_bit) {
    compare_layouts(HEXA_BATCH_ANGLES, 4, 16);
    compare_layouts(HEXA_BATCH_GAITS, 4, 16);
}

Test(batch, threads_change_no_bit_in_worlds) {
    compare_layouts(HEXA_BATCH_ANGLES, IN_WORLDS, IN_WORLDS);
}

Test(batch, a_reset_forgets_all_that_went_before) {
    for (int lanes = IN_WORLDS; lanes <= IN_LANES; lanes *= IN_LANES) {
        hexa_batch_def def = fleet_def(2, lanes);
        def.control = HEXA_BATCH_GAITS;
        hexa_batch *batch = fleet_create(&def);
        hexa_copy_def copy = hexa_copy_def_default();
        copy.velocity.vx = 0.1;
        assert_ok(hexa_batch_reset(batch, 0, &copy));
        assert_ok(hexa_batch_step(batch, 0.7, NULL));
        hexa_copy_state first = fleet_state(batch, 0);
        assert_ok(hexa_batch_reset(batch, 0, &copy));
        assert_ok(hexa_batch_step(batch, 0.7, NULL));
        assert_vec3_near(fleet_state(batch, 0).pose.position, first.pose.position, 0);
        assert_near(fleet_state(batch, 0).work, first.work, 0);
        assert_near(fleet_state(batch, 1).time, 1.4, 1e-9);
        hexa_batch_destroy(batch);
    }
}

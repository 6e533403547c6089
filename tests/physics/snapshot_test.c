// Rewinding a world, and what a divergence leaves of one.
#include <stdlib.h>
#include <string.h>

#include "physics/busy_world.h"
#include "physics/world.h"

// Folds the events into the state's hash, so that both must repeat.
static uint64_t run_and_hash(hexa_world *world, double seconds) {
    const hexa_event *events;
    int count;
    scene_run(world, seconds);
    uint64_t hash = scene_hash(world);
    assert_ok(hexa_world_get_events(world, &events, &count));
    for (int i = 0; i < count; i++) {
        hash = 31 * hash + events[i].kind + 16 * (uint64_t)events[i].body_a.id.slot +
               (uint64_t)(1e6 * events[i].time);
    }
    return hash;
}

Test(snapshot, a_restored_world_and_its_twin_go_on_bit_for_bit) {
    hexa_world *world = busy_world(1);
    hexa_world *twin = busy_world(1);
    int breaks = 0;
    for (int i = 0; i < sweep_size(10, 60); i++) {
        scene_snapshot snapshot = scene_save(world);
        uint64_t expected = run_and_hash(world, 0.4);
        breaks += scene_count_events(world, HEXA_EVENT_JOINT_BREAK);
        scene_run(world, 0.1);
        assert_ok(hexa_world_restore_snapshot(world, snapshot.bytes, snapshot.size));
        assert_ok(hexa_world_restore_snapshot(twin, snapshot.bytes, snapshot.size));
        assert_true(run_and_hash(world, 0.4) == expected);
        assert_true(run_and_hash(twin, 0.4) == expected);
        free(snapshot.bytes);
    }
    assert_equal(breaks, 1);
    hexa_world_destroy(world);
    hexa_world_destroy(twin);
}

Test(snapshot, it_keeps_pending_forces_and_settings_but_not_user_pointers) {
    hexa_world *world = scene_wakeful(VEC_ZERO);
    scene_item cube = scene_cube(world, 0.1, VEC_ZERO);
    assert_ok(hexa_body_apply_force(world, cube.body, VEC(2, 0, 0)));
    scene_snapshot snapshot = scene_save(world);
    hexa_world_def def = hexa_world_def_default();
    def.user = &cube;
    assert_ok(hexa_world_set_def(world, &def));
    scene_run(world, 1);
    assert_ok(hexa_world_restore_snapshot(world, snapshot.bytes, snapshot.size));
    scene_run(world, 0.5);
    assert_ok(hexa_world_get_def(world, &def));
    assert_vec3_near(scene_state(world, cube.body).linear_velocity, VEC(1, 0, 0), 1e-12);
    assert_near(scene_stats(world).time, 0.5, 1e-12);
    assert_true(def.user == &cube);
    free(snapshot.bytes);
    hexa_world_destroy(world);
}

Test(snapshot, a_damaged_short_or_outdated_one_is_refused) {
    hexa_world *world = scene_floored();
    scene_cube(world, 0.1, VEC(0, 0, 0.05));
    scene_run(world, 0.1);
    scene_snapshot snapshot = scene_save(world);
    assert_fails(hexa_world_save_snapshot(world, snapshot.bytes, snapshot.size - 1, NULL),
                 HEXA_ERROR_MEMORY, "capacity");
    scene_run(world, 1);
    uint64_t hash = scene_hash(world);
    for (size_t i = 0; i < snapshot.size; i++) {
        assert_fails(hexa_world_restore_snapshot(world, snapshot.bytes, i), HEXA_ERROR_SNAPSHOT,
                     "cut short");
        snapshot.bytes[i] ^= 1U << i % 8;
        assert_fails(hexa_world_restore_snapshot(world, snapshot.bytes, snapshot.size),
                     HEXA_ERROR_SNAPSHOT, i / 8 == 2 ? "another build" : "buffer");
        snapshot.bytes[i] ^= 1U << i % 8;
    }
    assert_ok(hexa_body_destroy(world, scene_ball(world, 1, VEC(0, 0, 9)).body));
    assert_fails(hexa_world_restore_snapshot(world, snapshot.bytes, snapshot.size),
                 HEXA_ERROR_SNAPSHOT, "another set");
    assert_true(scene_hash(world) == hash);
    free(snapshot.bytes);
    hexa_world_destroy(world);
}

Test(snapshot, a_diverged_world_says_so_and_restores_and_harms_no_other) {
    hexa_world *alone = busy_world(2);
    uint64_t expected = run_and_hash(alone, 0.5);
    hexa_world *world = scene_wakeful(VEC_ZERO);
    hexa_world *neighbour = busy_world(2);
    scene_item ball = scene_ball(world, 1, VEC(HEXA_MAX_POSITION - 10, 0, 0));
    scene_snapshot snapshot = scene_save(world);
    assert_ok(hexa_body_set_velocity(world, ball.body, VEC(100, 0, 0), VEC_ZERO));
    assert_fails(hexa_world_step(world, 1), HEXA_ERROR_DIVERGED, "restore the world");
    assert_fails(hexa_body_destroy(world, ball.body), HEXA_ERROR_DIVERGED, "diverged");
    assert_near(scene_state(world, ball.body).center.x, HEXA_MAX_POSITION, 1);
    assert_true(run_and_hash(neighbour, 0.5) == expected);
    assert_ok(hexa_world_restore_snapshot(world, snapshot.bytes, snapshot.size));
    scene_run(world, 1);
    free(snapshot.bytes);
    hexa_world_destroy(world);
    hexa_world_destroy(neighbour);
    hexa_world_destroy(alone);
}

// No public call can give ODE a NaN, so this plants one.
static void poison(hexa_world *world) {
    for (int slot = 1; slot < hx_slot_count(world, HX_BODY); slot++) {
        hx_body *body = hx_body_at(world, (uint32_t)slot);
        if (body->constraints.count > 0) {
            body->state.angular.x = NAN;
        }
    }
}

static void diverge_and_restore(hexa_stepper stepper, const char *cause) {
    hexa_world *world = busy_world(3);
    hexa_world_def def;
    assert_ok(hexa_world_get_def(world, &def));
    def.stepper = stepper;
    assert_ok(hexa_world_set_def(world, &def));
    scene_run(world, 0.1);
    scene_snapshot snapshot = scene_save(world);
    uint64_t expected = run_and_hash(world, 0.2);
    poison(world);
    assert_fails(hexa_world_step(world, 0.1), HEXA_ERROR_DIVERGED, cause);
    assert_ok(hexa_world_restore_snapshot(world, snapshot.bytes, snapshot.size));
    assert_true(run_and_hash(world, 0.2) == expected);
    poison(world);
    assert_fails(hexa_world_step(world, 0.1), HEXA_ERROR_DIVERGED, "diverged");
    free(snapshot.bytes);
    hexa_world_destroy(world);
}

Test(snapshot, a_world_that_met_a_nan_restores) {
    diverge_and_restore(HEXA_STEPPER_AUTO, "diverged");
}

Test(snapshot, a_world_on_which_ode_aborted_restores) {
    diverge_and_restore(HEXA_STEPPER_EXACT, "diverged inside ODE");
}

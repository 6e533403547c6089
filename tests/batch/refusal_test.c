// Bad input to a batch is named, and changes nothing.
#include "fleet.h"

#define assert_def_refused(field, value)                                                           \
    do {                                                                                           \
        hexa_batch_def def = fleet_def(2, IN_LANES);                                               \
        hexa_batch *batch = NULL;                                                                  \
        def.field = (value);                                                                       \
        assert_fails(hexa_batch_create(&def, &batch), HEXA_ERROR_ARGUMENT, #field);                \
        assert_true(!batch);                                                                       \
    } while (0)

#define assert_copy_refused(batch, field, value)                                                   \
    do {                                                                                           \
        hexa_copy_def copy = hexa_copy_def_default();                                              \
        copy.field = (value);                                                                      \
        assert_fails(hexa_batch_reset((batch), 0, &copy), HEXA_ERROR_ARGUMENT, #field);            \
    } while (0)

Test(batch, a_bad_def_is_refused) {
    assert_def_refused(model, NULL);
    assert_def_refused(copy_count, 0);
    assert_def_refused(thread_count, -1);
    assert_def_refused(control, (hexa_batch_control)9);
    assert_def_refused(gravity, hexa_vec3_make(0, NAN, 0));
    assert_def_refused(max_substep, 0);
    assert_def_refused(tick_rate, NAN);
    assert_def_refused(max_lanes, 3);
}

Test(batch, a_refused_reset_or_step_changes_nothing) {
    hexa_batch_def def = fleet_def(2, IN_LANES);
    hexa_batch *batch = fleet_create(&def);
    hexa_batch *twin = fleet_create(&def);
    assert_ok(hexa_batch_step(batch, 0.05, NULL));
    double values[2 * FLEET_JOINTS] = {[7] = NAN};
    assert_copy_refused(batch, mass_scale, 0);
    assert_copy_refused(batch, friction_scale, -1);
    assert_copy_refused(batch, kp_scale, NAN);
    assert_copy_refused(batch, angles, values);
    hexa_copy_def walking = hexa_copy_def_default();
    walking.velocity.vx = 0.1;
    assert_fails(hexa_batch_reset(batch, 0, &walking), HEXA_ERROR_STATE, "HEXA_BATCH_GAITS");
    assert_fails(hexa_batch_reset(batch, 2, &walking), HEXA_ERROR_ARGUMENT, "copy");

    hexa_batch_input input = {.commands = values, .command_count = 2 * FLEET_JOINTS};
    assert_fails(hexa_batch_step(batch, 0.05, &input), HEXA_ERROR_ARGUMENT, "commands[7]");
    input.command_count = FLEET_JOINTS;
    assert_fails(hexa_batch_step(batch, 0.05, &input), HEXA_ERROR_ARGUMENT, "command_count");
    const hexa_vec3 pushes[] = {{0, 0, 0}, {INFINITY, 0, 0}};
    input = (hexa_batch_input){.torques = pushes, .push_count = 2};
    assert_fails(hexa_batch_step(batch, 0.05, &input), HEXA_ERROR_ARGUMENT, "torques[1]");
    assert_fails(hexa_batch_step(batch, -1, NULL), HEXA_ERROR_ARGUMENT, "seconds");
    assert_fails(hexa_batch_step(batch, 1e9, NULL), HEXA_ERROR_LIMIT, "seconds");
    assert_fails(hexa_batch_get_joints(batch, values, NULL, NULL, 1), HEXA_ERROR_ARGUMENT, "count");

    assert_ok(hexa_batch_step(batch, 0.05, NULL));
    assert_ok(hexa_batch_step(twin, 0.1, NULL));
    assert_vec3_near(fleet_state(batch, 0).pose.position, fleet_state(twin, 0).pose.position, 0);
    hexa_batch_destroy(batch);
    hexa_batch_destroy(twin);
}

Test(batch, a_bad_command_is_found_in_any_threads_share) {
    enum {
        COPIES = 13,
        COUNT = COPIES * FLEET_JOINTS
    };
    hexa_batch_def def = fleet_def(COPIES, 4);
    def.thread_count = 3;
    hexa_batch *batch = fleet_create(&def);
    double values[COUNT] = {0};
    hexa_batch_input input = {.commands = values, .command_count = COUNT};
    for (int i = COUNT - 1; i >= 0; i--) {
        values[i] = NAN;
        assert_fails(hexa_batch_step(batch, 0.01, &input), HEXA_ERROR_ARGUMENT, "commands");
        assert_equal(hexa_error_last()->index, i);
    }
    assert_near(fleet_state(batch, 0).time, 0, 0);
    hexa_batch_destroy(batch);
}

Test(batch, a_copy_that_diverges_stops_alone_with_finite_numbers) {
    hexa_batch_def def = fleet_def(2, IN_LANES);
    hexa_batch *batch = fleet_create(&def);
    const hexa_vec3 forces[] = {{0, 0, 0}, {0, 0, 1e14}};
    assert_ok(hexa_batch_step(batch, 0.1, &(hexa_batch_input){.forces = forces, .push_count = 2}));
    assert_true(fleet_state(batch, 1).stopped && !fleet_state(batch, 0).stopped);
    assert_near(fleet_state(batch, 1).pose.position.z, 0.1, 0.002);
    assert_near(fleet_state(batch, 0).time, 0.1, 1e-9);
    hexa_batch_destroy(batch);
}

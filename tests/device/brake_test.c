#include "device/rig.h"

static void push_steadily(const test_axle *axle, double force) {
    assert_ok(hexa_motor_set_force(axle->world, axle_add_motor(axle, NULL), force));
}

Test(brake, a_torque_settles_at_torque_over_damping) {
    assert_near(hexa_brake_def_default().damping, 0, 0);
    FOR_EACH_AXLE(axle) {
        push_steadily(&axle, 0.5);
        axle_add_brake(&axle, 1);
        advance(axle.world, DEVICE_INERTIA);
        assert_close(axle_speed(&axle), 0.5 * (1 - exp(-1)));
        advance(axle.world, 1);
        assert_close(axle_speed(&axle), 0.5);
    }
}

Test(brake, adds_to_the_joints_own_damping_and_leaves_it) {
    FOR_EACH_AXLE(axle) {
        push_steadily(&axle, 3);
        axle_set_losses(&axle, 1, 0);
        hexa_device_id brake = axle_add_brake(&axle, 2);
        advance(axle.world, 1);
        assert_close(axle_speed(&axle), 1);
        assert_ok(hexa_brake_set_damping(axle.world, brake, 0));
        advance(axle.world, 1);
        assert_close(axle_speed(&axle), 3);
        assert_ok(hexa_brake_set_damping(axle.world, brake, 4));
        axle_set_losses(&axle, 2, 0);
        advance(axle.world, 1);
        assert_close(axle_speed(&axle), 0.5);
        assert_ok(hexa_device_destroy(axle.world, brake));
        advance(axle.world, 1);
        assert_close(axle_speed(&axle), 1.5);
    }
}

// An explicit damper would blow up above 2 I / h, which is 200.
Test(brake, is_stable_at_any_damping) {
    FOR_EACH_AXLE(axle) {
        push_steadily(&axle, 10);
        hexa_device_id brake = axle_add_brake(&axle, 0);
        advance(axle.world, 0.1);
        assert_ok(hexa_brake_set_damping(axle.world, brake, 2000));
        advance(axle.world, 0.05);
        assert_close(axle_speed(&axle), 10.0 / 2000);
    }
}

Test(brake, refuses_a_bad_damping_and_keeps_its_own) {
    test_axle axle = axle_create(AXLE_HINGE);
    hexa_device_id brake = axle_add_brake(&axle, 2);
    static const double bad[] = {-1, NAN, INFINITY};
    for (int i = 0; i < HX_COUNT_OF(bad); i++) {
        assert_fails(hexa_brake_set_damping(axle.world, brake, bad[i]), HEXA_ERROR_ARGUMENT,
                     "damping");
    }
    double damping = 0;
    assert_ok(hexa_brake_get_damping(axle.world, brake, &damping));
    assert_near(damping, 2, 0);
    hexa_world_destroy(axle.world);
}

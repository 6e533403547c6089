#include "device/rig.h"

static hexa_device_id add_encoder(const test_axle *axle, double resolution, double noise,
                                  uint64_t seed) {
    hexa_encoder_def def = hexa_encoder_def_default();
    def.mount = axle->mount;
    def.resolution = resolution;
    def.noise = noise;
    def.seed = seed;
    hexa_device_id encoder;
    assert_ok(hexa_encoder_create(axle->world, &def, &encoder));
    return encoder;
}

static double reading(const test_axle *axle, hexa_device_id encoder) {
    double position = 0;
    assert_ok(hexa_encoder_get_position(axle->world, encoder, &position));
    return position;
}

static void check_increments(const test_axle *axle, double substep) {
    hexa_world_def world;
    assert_ok(hexa_world_get_def(axle->world, &world));
    world.max_substep = substep;
    assert_ok(hexa_world_set_def(axle->world, &world));
    hexa_motor_def def = axle_motor_def(axle);
    def.max_velocity = 120;
    def.max_force = 1000;
    hexa_device_id motor = axle_add_motor(axle, &def);
    hexa_device_id encoder = add_encoder(axle, 0, 0, 0);
    for (int speed = 40; speed <= 120; speed += 20) {
        assert_ok(hexa_motor_run(axle->world, motor, speed));
        advance(axle->world, 0.033);
        for (int step = 0; step < 10; step++) {
            double before = reading(axle, encoder);
            advance(axle->world, 0.033);
            assert_close(reading(axle, encoder) - before, speed * 0.033);
        }
    }
}

// At 120 rad/s a step is more than half a turn.
Test(encoder, each_increment_of_a_fast_wheel_is_speed_times_step) {
    FOR_EACH_AXLE(axle) {
        check_increments(&axle, hexa_world_def_default().max_substep);
    }
    FOR_EACH_AXLE(axle) {
        check_increments(&axle, 0.033);
    }
}

Test(encoder, rounds_to_its_resolution) {
    FOR_EACH_AXLE(axle) {
        hexa_device_id motor = axle_add_motor(&axle, NULL);
        hexa_device_id encoder = add_encoder(&axle, 0.25, 0, 0);
        static const double cases[][2] = {{0.1, 0}, {0.15, 0.25}, {-0.6, -0.5}, {-0.65, -0.75}};
        for (int i = 0; i < HX_COUNT_OF(cases); i++) {
            assert_ok(hexa_motor_set_position(axle.world, motor, cases[i][0]));
            advance(axle.world, 0.6);
            assert_near(reading(&axle, encoder), cases[i][1], 1e-12);
        }
    }
}

Test(encoder, noise_is_gaussian_and_follows_its_seed) {
    test_axle axle = axle_create(AXLE_HINGE);
    hexa_device_id encoder = add_encoder(&axle, 0, 0.02, 7);
    hexa_device_id twin = add_encoder(&axle, 0, 0.02, 7);
    hexa_device_id other = add_encoder(&axle, 0, 0.02, 8);
    const int count = 100000;
    double sum = 0;
    double squares = 0;
    double within_one = 0;
    for (int i = 0; i < count; i++) {
        advance(axle.world, DEVICE_STEP);
        double error = reading(&axle, encoder);
        assert_true(error == reading(&axle, encoder) && error == reading(&axle, twin));
        assert_true(error != reading(&axle, other));
        sum += error;
        squares += error * error;
        within_one += fabs(error) < 0.02;
    }
    assert_near(sum / count, 0, 2e-4);
    assert_close(sqrt(squares / count), 0.02);
    assert_close(within_one / count, erf(sqrt(0.5)));
    hexa_world_destroy(axle.world);
}

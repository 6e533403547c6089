#include <hexa/servo_map.h>

#include "support/support.h"

#define JOINTS 18

Test(servo_map, a_hobby_servo_is_sent_microseconds_within_its_range) {
    hexa_servo_map map = hexa_servo_map_default();
    const double angles[JOINTS] = {0, HEXA_PI / 4, -HEXA_PI / 2, 2, -1e300, 0.001};
    uint16_t values[JOINTS];
    int clamped = 0;
    assert_ok(hexa_servo_map_apply(&map, angles, JOINTS, values, JOINTS, &clamped));
    const int expected[] = {1500, 2000, 500, 2500, 500, 1501};
    for (int i = 0; i < HX_COUNT_OF(expected); i++) {
        assert_equal(values[i], expected[i]);
    }
    assert_equal(clamped, 2);
}

Test(servo_map, reversed_renumbered_and_bus_servos_take_configuration_alone) {
    hexa_servo_map map = hexa_servo_map_default();
    map.servos[0].sign = -1;
    map.servos[1].channel = 30;
    map.servos[2] = hexa_servo_output_ticks(2, 1024, 300 * HEXA_PI / 180);
    map.servos[3] = hexa_servo_output_ticks(3, 4096, 2 * HEXA_PI);
    map.servos[4].offset = HEXA_PI / 4;
    double angles[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        angles[i] = HEXA_PI / 4;
    }
    uint16_t values[32] = {0};
    assert_ok(hexa_servo_map_apply(&map, angles, JOINTS, values, 32, NULL));
    assert_equal(values[0], 1000);
    assert_equal(values[1], 0);
    assert_equal(values[30], 2000);
    assert_equal(values[2], 512 + 154);
    assert_equal(values[3], 2048 + 512);
    assert_equal(values[4], 1500);
}

Test(servo_map, a_duplicate_channel_or_a_bad_angle_is_refused_and_nothing_is_sent) {
    hexa_servo_map map = hexa_servo_map_default();
    double angles[JOINTS] = {0};
    uint16_t values[JOINTS] = {0};
    assert_fails(hexa_servo_map_apply(&map, angles, JOINTS, values, 17, NULL), HEXA_ERROR_ARGUMENT,
                 "channel_count");
    angles[9] = NAN;
    assert_fails(hexa_servo_map_apply(&map, angles, JOINTS, values, JOINTS, NULL),
                 HEXA_ERROR_ARGUMENT, "angles");
    map.servos[11].channel = 3;
    assert_fails(hexa_servo_map_check(&map), HEXA_ERROR_ARGUMENT, "used twice");
    assert_equal(hexa_error_last()->index, 11);
    assert_equal(values[0], 0);
}

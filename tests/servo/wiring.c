#include "servo/wiring.h"

#include <string.h>

const char *const wiring_buses[WIRING_BUSES] = {"pca9685",    "maestro", "ssc32", "dynamixel1",
                                                "dynamixel2", "lx",      "sts"};

hexa_servo_map wiring_map(const char *bus, const hexa_gait_def *gait) {
    const hexa_protocol *protocol;
    assert_ok(hexa_protocol_from_name(bus, &protocol));
    hexa_servo_map map = hexa_servo_map_default();
    for (int j = 0; j < WIRING_JOINTS; j++) {
        map.servos[j] = hexa_protocol_servo(protocol, j + 1);
        map.servos[j].offset = gait->legs[j / 3].joints[j % 3].stand;
        map.servos[j].sign = j % 2 ? -1 : 1;
    }
    return map;
}

static bool deliver(void *context, int address, const uint8_t *bytes, size_t count) {
    decoder *far_end = context;
    if (strcmp(far_end->bus, "pca9685") == 0) {
        assert_below(count, 32);
        decoder_take_i2c(far_end, address, bytes, count);
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        decoder_take(far_end, bytes[i]);
    }
    return true;
}

hexa_bus_def wiring_def(decoder *far_end, const hexa_servo_map *map) {
    hexa_bus_def def = hexa_bus_def_default();
    assert_ok(hexa_protocol_from_name(far_end->bus, &def.protocol));
    def.map = map;
    def.write = deliver;
    def.context = far_end;
    return def;
}

double wiring_angle(const hexa_servo_output *servo, double value) {
    return servo->offset + (value - servo->center) / (servo->sign * servo->scale);
}

int wiring_value(const hexa_servo_output *servo, double angle) {
    double value = servo->center + servo->sign * servo->scale * (angle - servo->offset);
    return (int)lround(hx_clamp(value, servo->min, servo->max));
}

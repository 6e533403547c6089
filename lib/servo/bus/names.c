// Protocols by name, which links them all.
#include <string.h>

#include "base/check.h"
#include "base/scalar.h"
#include "servo/bus/bus.h"

hexa_status hexa_protocol_from_name(const char *name, const hexa_protocol **protocol) {
    static const struct {
        const char *name;
        const hexa_protocol *(*get)(void);
    } all[] = {{"pulses", hexa_protocol_pulses},
               {"pca9685", hexa_protocol_pca9685},
               {"maestro", hexa_protocol_maestro},
               {"ssc32", hexa_protocol_ssc32},
               {"dynamixel1", hexa_protocol_dynamixel1},
               {"dynamixel2", hexa_protocol_dynamixel2},
               {"lx", hexa_protocol_lx},
               {"sts", hexa_protocol_sts}};
    HX_REQUIRE(name);
    HX_REQUIRE(protocol);
    for (int i = 0; i < HX_COUNT_OF(all); i++) {
        if (strcmp(name, all[i].name) == 0) {
            *protocol = all[i].get();
            return HEXA_OK;
        }
    }
    return hx_with_name(
        hx_fail(HEXA_ERROR_ARGUMENT, "protocol",
                "must be pulses, pca9685, maestro, ssc32, dynamixel1, dynamixel2, lx or sts"),
        name);
}

hexa_servo_output hexa_protocol_servo(const hexa_protocol *protocol, int channel) {
    return protocol && protocol->ticks ? hexa_servo_output_ticks(channel, protocol->ticks,
                                                                 protocol->degrees * HEXA_PI / 180)
                                       : hexa_servo_output_pulse(channel);
}

#include "servo/actuator.h"

#include "base/check.h"
#include "base/random.h"
#include "base/scalar.h"
#include "gait/def.h"

#define DEGREE (HEXA_PI / 180)
#define PULSE (HEXA_PI / 2000) // rad for a microsecond, over 500 to 2500

hexa_actuator hexa_actuator_default(void) {
    return (hexa_actuator){.cookie = HX_COOKIE(hexa_actuator),
                           .voltage = 6,
                           .rated_voltage = 6,
                           .stall_torque = 1,
                           .no_load_speed = 6,
                           .stall_current = 2,
                           .band = 0.1,
                           .command_rate = HEXA_UNLIMITED};
}

// docs/servos.md gives the source of each figure.
typedef struct preset {
    const char *name;
    double volts, torque, speed, amperes, band, resolution, deadband, backlash, inertia, friction;
    bool on_bus;
} preset;

// clang-format off
static const preset PRESETS[] = {
    {"sg90",    4.8,  0.177, 10.5, 0.65, 0.15,  PULSE,         10 * PULSE,    1.5 * DEGREE,  0.0003, 0.006, false},
    {"mg996r",  6.0,  1.08,  7.0,  2.5,  0.12,  PULSE,         5 * PULSE,     1.0 * DEGREE,  0.003,  0.03,  false},
    {"ds3218",  6.8,  2.11,  7.5,  2.2,  0.10,  PULSE,         3 * PULSE,     0.8 * DEGREE,  0.006,  0.05,  false},
    {"lx16a",   7.4,  1.67,  6.5,  2.4,  0.12,  0.24 * DEGREE, 0.3 * DEGREE,  0.8 * DEGREE,  0.005,  0.04,  true},
    {"sts3215", 7.4,  3.25,  5.35, 2.68, 0.183, HEXA_PI / 2048, HEXA_PI / 1024, 0.5 * DEGREE, 0.028,  0.052, true},
    {"ax12a",   12.0, 1.5,   6.18, 1.5,  0.164, 0.29 * DEGREE, 0.58 * DEGREE, 0.5 * DEGREE,  0.004,  0.04,  true},
    {"mx28",    12.0, 2.5,   5.76, 1.4,  0.2,   HEXA_PI / 2048, 0,            0.33 * DEGREE, 0.005,  0.05,  true},
};
// clang-format on

const char *hexa_actuator_name(int index) {
    return index >= 0 && index < HX_COUNT_OF(PRESETS) ? PRESETS[index].name : "";
}

static hexa_actuator expand(const preset *own) {
    return (hexa_actuator){.cookie = HX_COOKIE(hexa_actuator),
                           .voltage = own->volts,
                           .rated_voltage = own->volts,
                           .stall_torque = own->torque,
                           .no_load_speed = own->speed,
                           .stall_current = own->amperes,
                           .idle_current = own->on_bus ? 0.05 : 0.01,
                           .band = own->band,
                           .latency = own->on_bus ? 0.005 : 0.01,
                           .command_rate = own->on_bus ? 100 : 50,
                           .resolution = own->resolution,
                           .deadband = own->deadband,
                           .backlash = own->backlash,
                           .rotor_inertia = own->inertia,
                           .friction = own->friction,
                           .reports_angle = own->on_bus,
                           .horn_tolerance = (own->on_bus ? 0.5 : 1.5) * DEGREE,
                           .spread = own->on_bus ? 0.05 : 0.1};
}

// Makers write "LX-16A".
static bool is_named(const char *given, const char *name) {
    for (; *given; given++) {
        int letter = *given >= 'A' && *given <= 'Z' ? *given - 'A' + 'a' : *given;
        if (letter != '-' && letter != *name++) {
            return false;
        }
    }
    return !*name;
}

hexa_status hexa_actuator_from_name(const char *name, hexa_actuator *actuator) {
    HX_REQUIRE(name);
    HX_REQUIRE(actuator);
    for (int i = 0; i < HX_COUNT_OF(PRESETS); i++) {
        if (is_named(name, PRESETS[i].name)) {
            *actuator = expand(&PRESETS[i]);
            return HEXA_OK;
        }
    }
    return hx_with_name(hx_fail(HEXA_ERROR_ARGUMENT, "servo",
                                "must be sg90, mg996r, ds3218, lx16a, sts3215, ax12a or mx28"),
                        name);
}

static hexa_status check_motor(const hexa_actuator *actuator) {
    HX_TRY(hx_check_magnitude("actuator.voltage", actuator->voltage));
    HX_TRY(hx_check_magnitude("actuator.rated_voltage", actuator->rated_voltage));
    double supply = hx_actuator_supply(actuator);
    HX_TRY(hx_check(supply >= 0.01 && supply <= 10, "actuator.voltage",
                    "must be from 0.01 to 10 times the rated one", actuator->voltage));
    HX_TRY(hx_check_magnitude("actuator.stall_torque", actuator->stall_torque));
    HX_TRY(hx_check_magnitude("actuator.no_load_speed", actuator->no_load_speed));
    HX_TRY(hx_check_magnitude_or_zero("actuator.stall_current", actuator->stall_current));
    HX_TRY(hx_check_magnitude_or_zero("actuator.idle_current", actuator->idle_current));
    HX_TRY(hx_check_magnitude_or_zero("actuator.rotor_inertia", actuator->rotor_inertia));
    return hx_check_magnitude_or_zero("actuator.friction", actuator->friction);
}

hexa_status hx_check_actuator(const hexa_actuator *actuator) {
    HX_REQUIRE_DEF(actuator);
    HX_TRY(check_motor(actuator));
    HX_TRY(hx_check_magnitude("actuator.band", actuator->band));
    HX_TRY(hx_check_fraction("actuator.latency", actuator->latency));
    HX_TRY(hx_check(actuator->command_rate >= 1, "actuator.command_rate", "must be at least 1",
                    actuator->command_rate));
    HX_TRY(hx_check_fraction("actuator.resolution", actuator->resolution));
    HX_TRY(hx_check_fraction("actuator.deadband", actuator->deadband));
    HX_TRY(hx_check_fraction("actuator.backlash", actuator->backlash));
    HX_TRY(hx_check(fabs(actuator->horn_error) <= 2 * HEXA_PI, "actuator.horn_error",
                    "must be within a turn", actuator->horn_error));
    HX_TRY(hx_check_fraction("actuator.horn_tolerance", actuator->horn_tolerance));
    return hx_check(actuator->spread >= 0 && actuator->spread < 1, "actuator.spread",
                    "must be from 0 to under 1", actuator->spread);
}

hexa_status hexa_actuator_sample_unit(const hexa_actuator *kind, uint64_t seed, int joint,
                                      hexa_actuator *unit) {
    HX_TRY(hx_check_actuator(kind));
    HX_REQUIRE(unit);
    *unit = *kind;
    if (seed == 0) {
        return HEXA_OK;
    }
    uint64_t random = hx_random_next(&seed) ^ (uint64_t)joint * 0xD1342543DE82EF95U;
    double *const scattered[] = {&unit->stall_torque, &unit->no_load_speed, &unit->band,
                                 &unit->latency};
    for (int i = 0; i < HX_COUNT_OF(scattered); i++) {
        *scattered[i] *= 1 + hx_random_uniform(&random, -unit->spread, unit->spread);
    }
    unit->latency = hx_min(unit->latency, 1);
    unit->horn_error += hx_random_uniform(&random, -unit->horn_tolerance, unit->horn_tolerance);
    return HEXA_OK;
}

hexa_status hexa_actuator_limit_gait(const hexa_actuator *actuator, hexa_gait_def *def) {
    HX_TRY(hx_check_actuator(actuator));
    HX_TRY(hx_check_gait_def(def));
    double speed = actuator->no_load_speed * hx_actuator_supply(actuator);
    for (int i = 0; i < def->leg_count; i++) {
        for (int j = 0; j < def->legs[i].joint_count; j++) {
            def->legs[i].joints[j].max_speed = hx_min(def->legs[i].joints[j].max_speed, speed);
        }
    }
    return HEXA_OK;
}

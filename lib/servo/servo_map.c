#include <hexa/servo_map.h>

#include "base/check.h"
#include "base/scalar.h"
#include "gait/def.h"
#include "servo/travel.h"

#define LEAST_TURN 0.1 // rad, between the points of a calibration

hexa_servo_output hexa_servo_output_pulse(int channel) {
    return (hexa_servo_output){channel,    .sign = 1,  .center = 1500, .scale = 2000 / HEXA_PI,
                               .min = 500, .max = 2500};
}

hexa_servo_output hexa_servo_output_ticks(int channel, int ticks, double travel) {
    return (hexa_servo_output){channel,
                               .sign = 1,
                               .center = ticks / 2.0,
                               .scale = ticks / travel,
                               .min = 0,
                               .max = ticks > 0 ? ticks - 1 : -1};
}

hexa_servo_map hexa_servo_map_default(void) {
    hexa_servo_map map = {.cookie = HX_COOKIE(hexa_servo_map), .count = 18};
    for (int i = 0; i < HEXA_MAX_GAIT_JOINTS; i++) {
        map.servos[i] = hexa_servo_output_pulse(i);
    }
    return map;
}

hexa_status hexa_servo_map_from_gait(const hexa_gait_def *def, hexa_servo_map *map) {
    HX_TRY(hx_check_gait_def(def));
    HX_REQUIRE(map);
    *map = hexa_servo_map_default();
    map->count = 0;
    for (int i = 0; i < def->leg_count; i++) {
        for (int j = 0; j < def->legs[i].joint_count; j++) {
            map->servos[map->count++].offset = def->legs[i].joints[j].stand;
        }
    }
    return HEXA_OK;
}

static hexa_status refuse_unless(bool holds, const char *field, const char *reason, int value) {
    return holds ? HEXA_OK : hx_fail_value(HEXA_ERROR_ARGUMENT, field, reason, value);
}

static hexa_status check_servo(const hexa_servo_output *servo, uint8_t *used) {
    int channel = servo->channel;
    HX_TRY(refuse_unless(channel >= 0 && channel <= HEXA_MAX_SERVO_CHANNEL, "channel",
                         "must be from 0 to 255", channel));
    unsigned bit = 1U << (unsigned)(channel % 8);
    HX_TRY(refuse_unless(!(used[channel / 8] & bit), "channel", "is used twice", channel));
    used[channel / 8] |= (uint8_t)bit;
    HX_TRY(refuse_unless(servo->sign == 1 || servo->sign == -1, "sign", "must be 1 or -1",
                         servo->sign));
    HX_TRY(refuse_unless(servo->min >= 0, "min", "must not be negative", servo->min));
    HX_TRY(refuse_unless(servo->max >= servo->min && servo->max <= UINT16_MAX, "max",
                         "must be from min to 65535", servo->max));
    HX_TRY(hx_check_finite("offset", servo->offset));
    HX_TRY(hx_check_finite("center", servo->center));
    return hx_check_positive("scale", servo->scale);
}

hexa_status hexa_servo_map_check(const hexa_servo_map *map) {
    HX_REQUIRE_DEF(map);
    HX_TRY(hx_check_index("count", map->count, HEXA_MAX_GAIT_JOINTS + 1));
    uint8_t used[HEXA_MAX_SERVO_CHANNEL / 8 + 1] = {0};
    for (int i = 0; i < map->count; i++) {
        HX_TRY(hx_at_index(check_servo(&map->servos[i], used), i));
    }
    return HEXA_OK;
}

static hexa_status limit_joint(const hexa_servo_output *servo, hexa_leg_joint *joint) {
    hx_angle_range travel = hx_servo_travel(servo);
    joint->lower = hx_max(joint->lower, travel.lower);
    joint->upper = hx_min(joint->upper, travel.upper);
    return hx_check(joint->stand >= joint->lower && joint->stand <= joint->upper, "servo",
                    "cannot reach its joint's standing angle: refit its horn, or change the stance",
                    joint->stand);
}

hexa_status hexa_servo_map_limit_gait(const hexa_servo_map *map, hexa_gait_def *def) {
    HX_TRY(hexa_servo_map_check(map));
    HX_TRY(hx_check_gait_def(def));
    hexa_gait_def limited = *def;
    int count = 0;
    for (int i = 0; i < def->leg_count; i++) {
        for (int j = 0; j < def->legs[i].joint_count; j++, count++) {
            HX_TRY(count < map->count
                       ? hx_at_index(limit_joint(&map->servos[count], &limited.legs[i].joints[j]),
                                     count)
                       : HEXA_OK);
        }
    }
    HX_TRY(refuse_unless(count == map->count, "map.count", "must be the number of joints",
                         map->count));
    *def = limited;
    return HEXA_OK;
}

uint16_t hx_servo_value(const hexa_servo_output *servo, double angle, int *clamped) {
    double travel = servo->scale * (angle - servo->offset);
    double wanted = servo->center + (servo->sign < 0 ? -travel : travel) + 0.5; // to round down
    int whole = wanted < 0 ? -1 : wanted < UINT16_MAX + 1 ? (int)wanted : UINT16_MAX + 1;
    uint16_t value = hx_servo_clamp(servo, whole);
    *clamped += value != whole;
    return value;
}

double hx_servo_angle(const hexa_servo_output *servo, double value) {
    return servo->offset + servo->sign * (value - servo->center) / servo->scale;
}

hexa_status hexa_servo_output_calibrate(hexa_servo_output *servo, const double angles[2],
                                        const double values[2]) {
    HX_REQUIRE(servo);
    HX_REQUIRE(angles);
    HX_REQUIRE(values);
    double turn = angles[1] - angles[0];
    HX_TRY(hx_check(fabs(turn) >= LEAST_TURN && isfinite(turn), "angles",
                    "must be finite, and 0.1 rad or more apart", turn));
    double slope = (values[1] - values[0]) / turn;
    HX_TRY(hx_check(fabs(slope) >= 1 && isfinite(slope), "values",
                    "must be finite, and differ as the angles do", values[1]));
    servo->sign = slope < 0 ? -1 : 1;
    servo->scale = fabs(slope);
    servo->offset = angles[0] + (servo->center - values[0]) / slope;
    return HEXA_OK;
}

static hexa_status check_arrays(const hexa_servo_map *map, const double *angles, int count,
                                int channel_count) {
    HX_TRY(refuse_unless(count == map->count, "count", "must be the map's", count));
    for (int i = 0; i < count; i++) {
        HX_TRY(hx_at_index(hx_check_finite("angles", angles[i]), i));
        HX_TRY(refuse_unless(map->servos[i].channel < channel_count, "channel_count",
                             "must be above every channel", channel_count));
    }
    return HEXA_OK;
}

hexa_status hexa_servo_map_apply(const hexa_servo_map *map, const double *angles, int count,
                                 uint16_t *values, int channel_count, int *clamped) {
    HX_TRY(hexa_servo_map_check(map));
    HX_REQUIRE(angles);
    HX_REQUIRE(values);
    HX_TRY(check_arrays(map, angles, count, channel_count));
    int held = 0;
    for (int i = 0; i < count; i++) {
        values[map->servos[i].channel] = hx_servo_value(&map->servos[i], angles[i], &held);
    }
    if (clamped) {
        *clamped = held;
    }
    return HEXA_OK;
}

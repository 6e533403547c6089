/** @file
 * From joint angles to what real servos are sent: pulse widths in microseconds, or bus ticks. */
#ifndef HEXA_SERVO_MAP_H
#define HEXA_SERVO_MAP_H

#include <hexa/gait_def.h>

#define HEXA_MAX_SERVO_CHANNEL 255 ///< The highest channel, or id on a bus.

/** How one joint's servo is wired and mounted. It is sent center + sign scale (angle - offset),
 * rounded and kept from `min` to `max`. */
typedef struct hexa_servo_output {
    int channel;   ///< Its pin or its id on the bus, 0 to HEXA_MAX_SERVO_CHANNEL.
    int sign;      ///< 1, or -1 if it is mounted the other way round.
    double offset; ///< The joint's angle when the servo is at `center`, rad.
    double center; ///< The middle of its travel, in microseconds or ticks.
    double scale;  ///< Microseconds or ticks a radian, positive.
    int min;       ///< The least that it may be sent, from 0.
    int max;       ///< The most that it may be sent, up to 65535.
} hexa_servo_output;

/** Every joint's servo. */
typedef struct hexa_servo_map {
    uint32_t cookie;                                ///< Set by hexa_servo_map_default().
    int count;                                      ///< The number of joints. Default 18.
    hexa_servo_output servos[HEXA_MAX_GAIT_JOINTS]; ///< In the order of hexa_gait_get_angles().
} hexa_servo_map;

/** A hobby servo: 500 to 2500 microseconds over half a turn. */
HEXA_API hexa_servo_output hexa_servo_output_pulse(int channel);

/** A bus servo with `ticks` positions, such as 1024 or 4096, over `travel` radians. */
HEXA_API hexa_servo_output hexa_servo_output_ticks(int channel, int ticks, double travel);

/** Sets a servo's sign, scale and offset from two measurements: when it was sent `values[i]`, its
 * joint was at `angles[i]`, rad. */
HEXA_API hexa_status hexa_servo_output_calibrate(hexa_servo_output *servo, const double angles[2],
                                                 const double values[2]);

/** Hobby servos on channels 0 to 17, each centred at angle 0. */
HEXA_API hexa_servo_map hexa_servo_map_default(void);

/** Makes `map` one hobby servo for each joint of `def`, in order, centred at its standing angle. */
HEXA_API hexa_status hexa_servo_map_from_gait(const hexa_gait_def *def, hexa_servo_map *map);

/** Refuses a map with a value out of range or a channel used twice. */
HEXA_API hexa_status hexa_servo_map_check(const hexa_servo_map *map);

/** Narrows a gait's joint limits to its servos' travel, so that none is ever clamped. Refuses a
 * gait that stands outside it. */
HEXA_API hexa_status hexa_servo_map_limit_gait(const hexa_servo_map *map, hexa_gait_def *def);

/** Writes each servo's value to `values[channel]`, and leaves the other channels as they are.
 * `count` must be the map's, and `channel_count`, the length of `values`, above its every channel.
 * `clamped`, which may be null, is how many servos were held at an end of their range. */
HEXA_API hexa_status hexa_servo_map_apply(const hexa_servo_map *map, const double *angles,
                                          int count, uint16_t *values, int channel_count,
                                          int *clamped);

#endif

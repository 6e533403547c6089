/** @file
 * An LED. A value of 0 is off. Otherwise:
 *
 * | Gradual | Colours     | Value                                |
 * |---------|-------------|--------------------------------------|
 * | no      | one or more | n picks the nth colour               |
 * | yes     | one or more | the first one's brightness: full from 255 |
 * | yes     | none        | 0xRRGGBB                             |
 */
#ifndef HEXA_LED_H
#define HEXA_LED_H

#include <hexa/device.h>
#include <hexa/draw.h>

#define HEXA_MAX_LED_COLORS 255 ///< Of one LED.

/** Describes an LED. */
typedef struct hexa_led_def {
    uint32_t cookie;          ///< Set by hexa_led_def_default().
    hexa_body_id body;        ///< A body, a link or HEXA_BODY_WORLD.
    hexa_vec3 position;       ///< In the body's frame, m.
    double radius;            ///< As it is drawn, m. Default 0.005.
    bool gradual;             ///< Default false.
    const hexa_color *colors; ///< Default: red alone. Their opacity is ignored.
    int color_count;          ///< The length of `colors`.
    void *user;               ///< The host's own.
} hexa_led_def;

/** A red LED with no body. */
HEXA_API hexa_led_def hexa_led_def_default(void);

/** Adds an LED, which is off. */
HEXA_API hexa_status hexa_led_create(hexa_world *world, const hexa_led_def *def,
                                     hexa_device_id *led);

/** Sets its value, and refuses one that means nothing for its kind. */
HEXA_API hexa_status hexa_led_set_value(hexa_world *world, hexa_device_id led, int value);

/** The last value set. */
HEXA_API hexa_status hexa_led_get_value(const hexa_world *world, hexa_device_id led, int *value);

/** The light that it gives: black when it is off. */
HEXA_API hexa_status hexa_led_get_color(const hexa_world *world, hexa_device_id led,
                                        hexa_color *color);

#endif

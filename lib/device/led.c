#include <hexa/led.h>

#include "base/draw.h"
#include "base/scalar.h"
#include "device/device.h"

#define FULL_BRIGHTNESS 255
#define WHITE 0xFFFFFF
#define UNLIT_COLOR 0x30343A

typedef struct led_device {
    hx_part part;
    hexa_vec3 position;
    double radius;
    bool gradual;
    int value;
    int color_count;
    hexa_color colors[];
} led_device;

static const hexa_color RED = {1, 0, 0, 1};

static hexa_color light_of(const led_device *led) {
    if (led->value == 0 || led->color_count == 0) {
        return hexa_color_from_rgb((uint32_t)led->value);
    }
    hexa_color color = led->colors[led->gradual ? 0 : led->value - 1];
    double share = led->gradual ? hx_min((double)led->value / FULL_BRIGHTNESS, 1) : 1;
    return (hexa_color){color.r * share, color.g * share, color.b * share, 1};
}

static void transfer(hx_part *part, hx_stream *stream) {
    HX_TRANSFER(stream, ((led_device *)part)->value);
}

static void draw_led(const hx_part *part, const hexa_draw *draw) {
    if (!hx_draws(draw, HEXA_DRAW_DEVICES)) {
        return;
    }
    const led_device *led = (const led_device *)part;
    hexa_pose pose = hx_device_body_pose(part->world, hx_device_body(part));
    pose.position = hexa_pose_apply(pose, led->position);
    bool lit = led->value != 0;
    hx_draw_solid(
        draw, &(hexa_draw_solid){.key = hx_part_draw_key(part, 0),
                                 .geometry = hexa_geometry_sphere(led->radius),
                                 .pose = pose,
                                 .color = lit ? light_of(led) : hexa_color_from_rgb(UNLIT_COLOR),
                                 .glowing = lit});
}

static const hx_device_class LED = {
    .part = {.name = hx_device_name, .transfer = transfer, .draw = draw_led},
    .kind = HEXA_DEVICE_LED,
    .wrong_kind = "is not an LED",
};

hexa_led_def hexa_led_def_default(void) {
    return (hexa_led_def){
        .cookie = HX_COOKIE(hexa_led_def), .radius = 0.005, .colors = &RED, .color_count = 1};
}

static hexa_status check_def(const hexa_led_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_positive("radius", def->radius));
    HX_TRY(hx_check_up_to("color_count", def->color_count, HEXA_MAX_LED_COLORS));
    HX_TRY(hx_check(def->gradual || def->color_count > 0, "color_count",
                    "must be at least 1 unless the LED is gradual", def->color_count));
    if (def->color_count > 0 && !def->colors) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "colors", "must not be null");
    }
    for (int i = 0; i < def->color_count; i++) {
        HX_TRY(hx_at_index(hx_check_rgb("colors", def->colors[i]), i));
    }
    return HEXA_OK;
}

hexa_status hexa_led_create(hexa_world *world, const hexa_led_def *def, hexa_device_id *led) {
    hx_object *host = NULL;
    hx_part *part = NULL;
    HX_TRY(check_def(def));
    HX_REQUIRE(led);
    HX_TRY(hx_device_find_body(world, def->body, "position", def->position, &host));
    size_t size = sizeof(led_device) + (size_t)def->color_count * sizeof(hexa_color);
    HX_TRY(hx_device_create(world, &LED, size, host, def->user, led, &part));
    led_device *made = (led_device *)part;
    made->position = def->position;
    made->radius = def->radius;
    made->gradual = def->gradual;
    made->color_count = def->color_count;
    for (int i = 0; i < def->color_count; i++) {
        made->colors[i] = def->colors[i];
    }
    return HEXA_OK;
}

static hexa_status check_value(const led_device *led, int value) {
    HX_TRY(hx_check_non_negative("value", value));
    return hx_check(value <= (led->gradual ? WHITE : led->color_count), "value",
                    led->gradual ? "must be at most 0xFFFFFF" : "is beyond the list of colours",
                    value);
}

hexa_status hexa_led_set_value(hexa_world *world, hexa_device_id led, int value) {
    hx_part *part = NULL;
    HX_TRY(hx_device_edit(world, &LED, led, &part));
    led_device *found = (led_device *)part;
    HX_TRY(check_value(found, value));
    found->value = value;
    return HEXA_OK;
}

hexa_status hexa_led_get_value(const hexa_world *world, hexa_device_id led, int *value) {
    hx_part *part = NULL;
    HX_TRY(hx_device_find(world, &LED, led, &part));
    HX_REQUIRE(value);
    *value = ((const led_device *)part)->value;
    return HEXA_OK;
}

hexa_status hexa_led_get_color(const hexa_world *world, hexa_device_id led, hexa_color *color) {
    hx_part *part = NULL;
    HX_TRY(hx_device_find(world, &LED, led, &part));
    HX_REQUIRE(color);
    *color = light_of((const led_device *)part);
    return HEXA_OK;
}

static hexa_status keep(hx_archive *archive, hx_part *part) {
    led_device *led = (led_device *)part;
    HX_TRY(hx_check_up_to("color_count", led->color_count, HEXA_MAX_LED_COLORS));
    HX_KEEP(archive, 1, HX_FAR, HX_XYZ(led->position));
    HX_KEEP(archive, 2, HX_CHECKED_LATER, &led->radius);
    HX_KEEP_FLAGS(archive, 3, &led->gradual);
    HX_KEEP_INTEGER(archive, 4, led->value, 0, WHITE);
    for (int i = 0; i < led->color_count; i++) {
        HX_KEEP(archive, 5, HX_CHECKED_LATER, HX_RGBA(led->colors[i]));
    }
    HX_TRY(check_value(led, led->value));
    return check_def(&(hexa_led_def){.cookie = HX_COOKIE(hexa_led_def),
                                     .radius = led->radius,
                                     .gradual = led->gradual,
                                     .colors = led->colors,
                                     .color_count = led->color_count});
}

const hx_part_format hx_led_format = {.type = &LED.part,
                                      .hosts = HX_ON(HX_BODY),
                                      .size = sizeof(led_device),
                                      .item_size = sizeof(hexa_color),
                                      .length_offset = offsetof(led_device, color_count),
                                      .keep = keep};

#include "device/rig.h"

static const hexa_color COLORS[] = {{1, 0.5, 0, 1}, {0, 0, 1, 1}};

static hexa_device_id add_led(hexa_world *world, bool gradual, int color_count) {
    hexa_led_def def = hexa_led_def_default();
    def.body = HEXA_BODY_WORLD;
    def.gradual = gradual;
    def.colors = color_count > 0 ? COLORS : NULL;
    def.color_count = color_count;
    hexa_device_id led;
    assert_ok(hexa_led_create(world, &def, &led));
    return led;
}

static void assert_shows(const hexa_world *world, hexa_device_id led, int value, hexa_vec3 rgb) {
    int read = -1;
    hexa_color color;
    assert_ok(hexa_led_get_value(world, led, &read));
    assert_ok(hexa_led_get_color(world, led, &color));
    assert_equal(read, value);
    assert_vec3_near(((hexa_vec3){color.r, color.g, color.b}), rgb, 1e-12);
}

static void assert_gives(hexa_world *world, hexa_device_id led, int value, hexa_vec3 rgb) {
    assert_ok(hexa_led_set_value(world, led, value));
    assert_shows(world, led, value, rgb);
}

Test(led, a_plain_one_picks_a_colour_from_its_list) {
    hexa_world *world = weightless_world();
    hexa_device_id led = add_led(world, false, 2);
    assert_shows(world, led, 0, (hexa_vec3){0, 0, 0});
    assert_gives(world, led, 1, (hexa_vec3){1, 0.5, 0});
    assert_gives(world, led, 2, (hexa_vec3){0, 0, 1});
    assert_fails(hexa_led_set_value(world, led, 3), HEXA_ERROR_ARGUMENT, "beyond the list");
    assert_fails(hexa_led_set_value(world, led, -1), HEXA_ERROR_ARGUMENT, "value");
    assert_shows(world, led, 2, (hexa_vec3){0, 0, 1});
    assert_gives(world, led, 0, (hexa_vec3){0, 0, 0});
    hexa_world_destroy(world);
}

Test(led, a_gradual_one_dims_its_first_colour) {
    hexa_world *world = weightless_world();
    hexa_device_id led = add_led(world, true, 2);
    assert_gives(world, led, 255, (hexa_vec3){1, 0.5, 0});
    assert_gives(world, led, 51, (hexa_vec3){0.2, 0.1, 0});
    assert_gives(world, led, 0, (hexa_vec3){0, 0, 0});
    assert_gives(world, led, 0xFF0000, (hexa_vec3){1, 0.5, 0});
    assert_fails(hexa_led_set_value(world, led, 0x1000000), HEXA_ERROR_ARGUMENT, "0xFFFFFF");
    hexa_world_destroy(world);
}

Test(led, a_gradual_one_with_no_colours_takes_rgb) {
    hexa_world *world = weightless_world();
    hexa_device_id led = add_led(world, true, 0);
    assert_gives(world, led, 0xFF3366, (hexa_vec3){1, 0.2, 0.4});
    assert_gives(world, led, 0, (hexa_vec3){0, 0, 0});
    assert_fails(hexa_led_set_value(world, led, 0x1000000), HEXA_ERROR_ARGUMENT, "0xFFFFFF");
    hexa_world_destroy(world);
}

Test(led, is_red_by_default_and_needs_a_colour_unless_gradual) {
    hexa_world *world = weightless_world();
    hexa_led_def def = hexa_led_def_default();
    def.body = HEXA_BODY_WORLD;
    hexa_device_id led;
    assert_ok(hexa_led_create(world, &def, &led));
    assert_gives(world, led, 1, (hexa_vec3){1, 0, 0});
    def.color_count = 0;
    assert_fails(hexa_led_create(world, &def, &led), HEXA_ERROR_ARGUMENT, "color_count");
    hexa_world_destroy(world);
}

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "support/files.h"
#include "support/program.h"
#include "support/support.h"

#define WIDTH 480
#define HEIGHT 360

typedef struct picture {
    uint8_t pixels[HEIGHT][WIDTH][3];
} picture;

static void take_picture(const char *options, picture *taken) {
    program_run run =
        run_example("gallery", "--size %dx%d --png out.png %s", WIDTH, HEIGHT, options);
    assert_equal(run.status, 0);
    assert_equal(strlen(run.err), 0);
    program_run_free(&run);
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, scratch_path("out.png")));
    assert_true(image.width == WIDTH && image.height == HEIGHT);
    image.format = PNG_FORMAT_RGB;
    assert_true(png_image_finish_read(&image, NULL, taken->pixels, 0, NULL));
}

static bool is_red(const uint8_t *pixel) {
    return pixel[0] > 100 && pixel[0] > 1.5 * pixel[1] && pixel[0] > 1.5 * pixel[2];
}

// The ball is 0.25 m in radius, and the camera frames a sphere of 1.6 m.
Test(picture, the_followed_ball_is_central_lit_from_above_and_casts_a_shadow) {
    static picture taken;
    take_picture("", &taken);
    int radius = (int)(HEIGHT / 2.0 * 0.25 / 1.6);
    const uint8_t *top = taken.pixels[HEIGHT / 2 - radius + 4][WIDTH / 2];
    const uint8_t *bottom = taken.pixels[HEIGHT / 2 + radius - 4][WIDTH / 2];
    assert_true(is_red(top) && is_red(bottom));
    assert_above(top[0], bottom[0] + 40);
    assert_true(!is_red(taken.pixels[HEIGHT / 2][WIDTH / 2 + radius + 3]));

    const uint8_t *shaded_ground = taken.pixels[HEIGHT / 2 + radius - 4][WIDTH / 2 - radius + 2];
    const uint8_t *open_ground = taken.pixels[HEIGHT / 2 + radius][WIDTH / 2 + 3 * radius];
    assert_below(shaded_ground[1], 0.8 * open_ground[1]);
}

Test(picture, an_overlay_shows_through_a_solid) {
    static picture taken;
    take_picture("--show masses", &taken);
    const uint8_t *centre = taken.pixels[HEIGHT / 2][WIDTH / 2];
    assert_above(centre[2], centre[0]);
}

Test(picture, a_scene_looks_the_same_far_from_the_origin) {
    static picture near;
    static picture far;
    take_picture("", &near);
    take_picture("--origin 5000000", &far);
    int different = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            different += abs(near.pixels[y][x][1] - far.pixels[y][x][1]) > 24;
        }
    }
    assert_below(different, WIDTH * HEIGHT / 500.0);
}

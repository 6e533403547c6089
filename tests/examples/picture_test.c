#include <stdlib.h>

#include "examples/picture.h"
#include "support/support.h"

static bool is_red(const uint8_t *pixel) {
    return pixel[0] > 100 && pixel[0] > 1.5 * pixel[1] && pixel[0] > 1.5 * pixel[2];
}

// The ball is 0.25 m in radius, and the camera frames a sphere of 1.6 m.
Test(picture, the_followed_ball_is_central_lit_from_above_and_casts_a_shadow) {
    static picture taken;
    picture_take("gallery", "", &taken);
    int radius = (int)(PICTURE_HEIGHT / 2.0 * 0.25 / 1.6);
    const uint8_t *top = taken.pixels[PICTURE_HEIGHT / 2 - radius + 4][PICTURE_WIDTH / 2];
    const uint8_t *bottom = taken.pixels[PICTURE_HEIGHT / 2 + radius - 4][PICTURE_WIDTH / 2];
    assert_true(is_red(top) && is_red(bottom));
    assert_above(top[0], bottom[0] + 40);
    assert_true(!is_red(taken.pixels[PICTURE_HEIGHT / 2][PICTURE_WIDTH / 2 + radius + 3]));

    const uint8_t *shaded_ground =
        taken.pixels[PICTURE_HEIGHT / 2 + radius - 4][PICTURE_WIDTH / 2 - radius + 2];
    const uint8_t *open_ground =
        taken.pixels[PICTURE_HEIGHT / 2 + radius][PICTURE_WIDTH / 2 + 3 * radius];
    assert_below(shaded_ground[1], 0.8 * open_ground[1]);
}

Test(picture, an_overlay_shows_through_a_solid) {
    static picture taken;
    picture_take("gallery", "--show masses", &taken);
    const uint8_t *centre = taken.pixels[PICTURE_HEIGHT / 2][PICTURE_WIDTH / 2];
    assert_above(centre[2], centre[0]);
}

Test(picture, a_scene_looks_the_same_far_from_the_origin) {
    static picture near;
    static picture far;
    picture_take("gallery", "", &near);
    picture_take("gallery", "--origin 5000000", &far);
    int different = 0;
    for (int y = 0; y < PICTURE_HEIGHT; y++) {
        for (int x = 0; x < PICTURE_WIDTH; x++) {
            different += abs(near.pixels[y][x][1] - far.pixels[y][x][1]) > 24;
        }
    }
    assert_below(different, PICTURE_WIDTH * PICTURE_HEIGHT / 500.0);
}

#include "gait/trig.h"

#include "support/support.h"

Test(gait_trig, sines_and_arctangents_agree_with_the_c_library) {
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        double angle = hx_random_uniform(&seed, -8, 8) * (i % 10 ? 1 : 100);
        assert_near(hx_direction(angle).x, cos(angle), 4e-16);
        assert_near(hx_direction(angle).y, sin(angle), 4e-16);
        hx_vec2f way = hx_directionf((float)angle);
        assert_near(way.x, cos((double)(float)angle), 1.5e-7);
        assert_near(way.y, sin((double)(float)angle), 1.5e-7);
        assert_near(hx_bearingf(way), atan2((double)way.y, (double)way.x), 4e-7);
    }
    assert_near(hx_direction(1e300).x, 1, 0);
    assert_true(isnan(hx_direction(NAN).y));
    assert_near(hx_bearingf((hx_vec2f){0, 0}), 0, 0);
}

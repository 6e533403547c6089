#include <hexa/d6.h>

#include "support/scene.h"

static double rope_length(const hexa_world *world, hexa_joint_id rope) {
    hexa_d6_def def;
    assert_ok(hexa_d6_get_def(world, rope, &def));
    return def.distance.upper;
}

// A load of 8 kg hangs on 3 m of rope, which a winch hauls in at 1 m/s for 1 s.
Test(winch, its_force_limit_sets_how_fast_a_load_gathers_speed_or_draws_the_rope_out) {
    static const double forces[] = {1000, 8 * (SCENE_GRAVITY + 0.5), 8 * SCENE_GRAVITY,
                                    8 * (SCENE_GRAVITY - 1), 8};
    static const double lengths[] = {2, 2.75, 3, 3.5, 4};
    for (int i = 0; i < 2 * HX_COUNT_OF(forces); i++) {
        hexa_world_def settings = hexa_world_def_default();
        settings.stepper = i % 2 ? HEXA_STEPPER_EXACT : settings.stepper;
        hexa_world *world = scene_create(settings);
        hexa_body_id load = scene_cube(world, 0.2, VEC(0, 0, -3)).body;
        hexa_d6_def def = hexa_d6_def_rope(HEXA_BODY_WORLD, load, VEC_ZERO, VEC(0, 0, -3), 3);
        def.winch_max_force = forces[i / 2];
        def.distance.winch_speed = -1;
        def.distance.winch_upper = 4;
        hexa_joint_id rope;
        assert_ok(hexa_d6_create(world, &def, &rope));
        scene_run(world, 1);
        assert_near(scene_state(world, load).center.z, -lengths[i / 2], 0.01);
        assert_near(rope_length(world, rope), lengths[i / 2], 0.01);
        hexa_world_destroy(world);
    }
}

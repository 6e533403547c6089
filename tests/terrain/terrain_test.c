// The terrain makers, as rays find them.
#include <hexa/hexa.h>

#include "support/support.h"

static hexa_terrain_def kind_of(hexa_terrain_kind kind, double amount) {
    hexa_terrain_def def = hexa_terrain_def_default();
    def.kind = kind;
    def.amount = amount;
    def.width = 0.25;
    def.start = 0.5;
    return def;
}

static hexa_world *empty_world(void) {
    hexa_world_def def = hexa_world_def_default();
    hexa_world *world;
    assert_ok(hexa_world_create(&def, &world));
    return world;
}

static double height_at(const hexa_world *world, double x, double y) {
    hexa_ray_hit hit;
    assert_ok(hexa_world_cast_ray(world, hexa_vec3_make(x, y, 100), hexa_vec3_make(0, 0, -1), 200,
                                  NULL, &hit));
    assert_true(hit.found);
    return hit.point.z;
}

Test(terrain_makers, each_row_of_a_grid_grows_harder) {
    const hexa_terrain_def kinds[] = {
        kind_of(HEXA_TERRAIN_SLOPE, 0.4), kind_of(HEXA_TERRAIN_STAIRS, -0.1),
        kind_of(HEXA_TERRAIN_BLOCKS, 0.2), kind_of(HEXA_TERRAIN_NOISE, 0.2)};
    hexa_terrain_grid_def grid = hexa_terrain_grid_def_default();
    grid.kinds = kinds;
    grid.kind_count = 4;
    grid.level_count = 2;
    grid.pitch = 0.05;
    hexa_terrain *terrain;
    hexa_shape_def shape;
    hexa_world *world = empty_world();
    assert_ok(hexa_terrain_create(&grid, &terrain));
    assert_ok(hexa_terrain_get_shape(terrain, &shape));
    assert_ok(hexa_shape_create(world, HEXA_BODY_WORLD, &shape, NULL));
    for (int level = 0; level < 2; level++) {
        double share = (level + 1) / 2.0;
        const double rises[] = {tan(0.4 * share) * 0.6, -0.1 * share * 3};
        for (int kind = 0; kind < 4; kind++) {
            hexa_vec3 middle;
            assert_ok(hexa_terrain_get_tile(terrain, kind, level, &middle));
            assert_near(height_at(world, middle.x + 0.3, middle.y - 0.3), middle.z, 1e-9);
            double rise = height_at(world, middle.x + 0.03, middle.y - 1.1) - middle.z;
            double beside = height_at(world, middle.x + 0.12, middle.y - 1.1) - middle.z;
            assert_near(rise, kind < 2 ? rises[kind] : 0.1 * share, kind < 2 ? 1e-9 : 0.1 * share);
            assert_equal(fabs(beside - rise) > 1e-6, kind == 3);
        }
    }
    hexa_terrain_destroy(terrain);
    assert_near(height_at(world, 4.5, -6), 0, 1e-12);
    hexa_world_destroy(world);
}

Test(terrain_makers, endless_stairs_are_laid_where_they_are_asked_for) {
    hexa_terrain_def def = kind_of(HEXA_TERRAIN_STAIRS, 0.1);
    hexa_world *world = empty_world();
    hexa_endless_terrain *stairs;
    assert_ok(hexa_endless_terrain_create(world, &def, &stairs));
    assert_near(height_at(world, 100.6, -30), 0, 1e-9);
    assert_ok(hexa_endless_terrain_extend(stairs, hexa_vec3_make(100, -30, 0)));
    assert_near(height_at(world, 100.6, -30), 40.1, 1e-9);
    assert_fails(hexa_endless_terrain_extend(stairs, hexa_vec3_make(NAN, 0, 0)),
                 HEXA_ERROR_ARGUMENT, "point");
    hexa_endless_terrain_destroy(stairs);
    hexa_world_destroy(world);
}

Test(terrain_makers, bad_defs_are_refused) {
    hexa_terrain_def kind = kind_of(HEXA_TERRAIN_SLOPE, 15);
    hexa_terrain_grid_def grid = hexa_terrain_grid_def_default();
    grid.kinds = &kind;
    grid.kind_count = 1;
    hexa_terrain *terrain;
    assert_fails(hexa_terrain_create(&grid, &terrain), HEXA_ERROR_ARGUMENT, "amount");
    kind.amount = 0.1;
    grid.pitch = 1e-6;
    assert_fails(hexa_terrain_create(&grid, &terrain), HEXA_ERROR_LIMIT, "pitch");
}

Test(terrain_names, each_gives_its_kind_amount_and_seed) {
    hexa_terrain_def def;
    assert_ok(hexa_terrain_def_from_name("slope:-30", &def));
    assert_equal(def.kind, HEXA_TERRAIN_SLOPE);
    assert_near(def.amount, -HEXA_PI / 6, 1e-15);
    assert_ok(hexa_terrain_def_from_name("stairs:0.02", &def));
    assert_true(def.kind == HEXA_TERRAIN_STAIRS && def.amount == 0.02 && def.width == 0.15);
    assert_ok(hexa_terrain_def_from_name("rough:1e-2:7", &def));
    assert_true(def.kind == HEXA_TERRAIN_BLOCKS && def.amount == 0.01 && def.seed == 7);
    assert_ok(hexa_terrain_def_from_name("noise:.5", &def));
    assert_true(def.kind == HEXA_TERRAIN_NOISE && def.amount == 0.5 && def.seed == 0);
    assert_ok(hexa_terrain_def_from_name("flat", &def));
    assert_true(def.kind == HEXA_TERRAIN_FLAT && def.amount == 0);
}

Test(terrain_names, a_malformed_one_is_refused_and_changes_nothing) {
    const char *const names[] = {"",
                                 "stair:1",
                                 "flat:1",
                                 "stairs",
                                 "stairs:",
                                 "stairs:2cm",
                                 "stairs:0,02",
                                 "stairs:1:1",
                                 "slope:nan",
                                 "rough:1:",
                                 "rough:1:-1",
                                 "rough:1:1.5",
                                 "rough:1:1:1",
                                 "rough:1:9007199254740993"};
    for (int i = 0; i < HX_COUNT_OF(names); i++) {
        hexa_terrain_def def = {.amount = 5};
        assert_fails(hexa_terrain_def_from_name(names[i], &def), HEXA_ERROR_ARGUMENT,
                     "stairs:RISE");
        assert_near(def.amount, 5, 0);
    }
}

// What a world gives a host's drawing functions.
#include <hexa/multibody.h>

#include "support/scene.h"

typedef struct drawing {
    hexa_draw_solid solids[4];
    int solid_count, lines, points;
} drawing;

static void keep_solid(void *context, const hexa_draw_solid *solid) {
    drawing *seen = context;
    assert_below(seen->solid_count, HX_COUNT_OF(seen->solids) - 1);
    seen->solids[seen->solid_count++] = *solid;
}

static void count_line(void *context, hexa_vec3 from, hexa_vec3 to, double width,
                       hexa_color color) {
    ((drawing *)context)->lines += hexa_vec3_distance(from, to) > 0 && width >= 0 && color.a > 0;
}

static void count_point(void *context, hexa_vec3 position, hexa_color color) {
    ((drawing *)context)->points += isfinite(position.x) && color.a > 0;
}

static drawing draw_layers(const hexa_world *world, unsigned layers) {
    drawing seen = {0};
    hexa_draw draw = hexa_draw_default();
    draw.context = &seen;
    draw.layers = layers;
    draw.solid = keep_solid;
    draw.line = count_line;
    draw.point = count_point;
    assert_ok(hexa_world_draw(world, &draw));
    return seen;
}

Test(world_draw, each_layer_draws_its_own_things_where_they_are) {
    hexa_world *world = scene_floored();
    hexa_body_id body =
        scene_body(world, scene_body_def(HEXA_BODY_DYNAMIC, hexa_pose_at(1, 0, 0.1)));
    scene_shape(world, body, scene_shape_def(scene_solid(1), hexa_pose_at(0, 2, 0)));
    scene_run(world, 0.1);
    drawing awake = draw_layers(world, HEXA_DRAW_SHAPES | HEXA_DRAW_SLEEP);
    assert_true(awake.solid_count == 2 && awake.lines + awake.points == 0);
    assert_vec3_near(awake.solids[1].pose.position, VEC(1, 2, 0.1), 1e-3);
    assert_equal(awake.solids[1].geometry.kind, HEXA_GEOMETRY_BOX);
    assert_equal(draw_layers(world, HEXA_DRAW_CONTACTS).lines, 4);
    assert_equal(draw_layers(world, HEXA_DRAW_MASSES).points, 1);

    scene_run(world, 2);
    drawing asleep = draw_layers(world, HEXA_DRAW_SHAPES | HEXA_DRAW_SLEEP);
    assert_true(asleep.solids[1].asleep && !asleep.solids[0].asleep);
    assert_true(asleep.solids[1].key == awake.solids[1].key &&
                asleep.solids[1].key != asleep.solids[0].key);
    assert_below(asleep.solids[1].color.r, 0.9 * awake.solids[1].color.r);
    hexa_draw nothing = hexa_draw_default();
    nothing.layers = ~0U;
    assert_ok(hexa_world_draw(world, &nothing));
    hexa_world_destroy(world);
}

Test(world_draw, a_hinge_shows_its_axis_and_any_range) {
    hexa_world *world = scene_wakeful(VEC_ZERO);
    hexa_link_def links[] = {hexa_link_def_default(), hexa_link_def_default()};
    hexa_multibody_def def = hexa_multibody_def_default();
    hexa_multibody_id multibody;
    def.links = links;
    def.link_count = 2;
    assert_ok(hexa_multibody_create(world, &def, &multibody));
    assert_equal(draw_layers(world, HEXA_DRAW_JOINTS).lines, 1);
    links[1].servo.lower = -1;
    links[1].servo.upper = 1;
    assert_ok(hexa_multibody_set_servo(world, multibody, 0, links[1].servo));
    assert_above(draw_layers(world, HEXA_DRAW_JOINTS).lines, 4);
    hexa_world_destroy(world);
}

// A robot is drawn with its own meshes and colours, or else with its collision shapes.
#include "io/load/loaded.h"

TestSuite(visual, .fini = loaded_clean_up);

#define MAX_SOLIDS 8

typedef struct drawing {
    hexa_draw_solid solids[MAX_SOLIDS]; // but for the floor; their arrays do not last
    int count;
    double top; // of any mesh
} drawing;

static void keep_solid(void *context, const hexa_draw_solid *solid) {
    drawing *drawn = context;
    if (solid->geometry.kind != HEXA_GEOMETRY_PLANE) {
        assert_true(drawn->count < MAX_SOLIDS);
        drawn->solids[drawn->count++] = *solid;
    }
    for (int i = 0; i < solid->geometry.vertex_count; i++) {
        drawn->top = fmax(drawn->top, hexa_pose_apply(solid->pose, solid->geometry.vertices[i]).z);
    }
}

static drawing draw_world(const hexa_world *world, unsigned layers) {
    drawing drawn = {0};
    hexa_draw draw = hexa_draw_default();
    draw.layers |= layers;
    draw.context = &drawn;
    draw.solid = keep_solid;
    assert_ok(hexa_world_draw(world, &draw));
    return drawn;
}

static hexa_world *spawn_ball_that_looks_like(const char *visuals, const hexa_mechanism **ball) {
    hx_buffer text = {0};
    hx_buffer_printf(
        &text,
        "<robot name='r'><link name='a'><inertial><mass value='1'/></inertial>"
        "<collision><geometry><sphere radius='.5'/></geometry></collision>%s</link></robot>",
        visuals);
    *ball = loaded_text(text.data, NULL);
    hx_buffer_free(&text);
    hexa_multibody_id multibody;
    return loaded_spawn(*ball, &multibody);
}

Test(visual, a_mesh_with_trailing_bytes_is_drawn_in_place_of_the_shape_only_when_asked) {
    hx_buffer cube = sample_binary_stl((hexa_vec3){1, 1, 1});
    hx_buffer stl = {0};
    hx_buffer_append(&stl, cube.data, cube.size);
    hx_buffer_text(&stl, "\r\nsaved by a CAD program");
    scratch_bytes("cube.stl", stl.data, stl.size);
    hx_buffer_free(&stl);
    const hexa_mechanism *ball = NULL;
    hexa_world *world =
        spawn_ball_that_looks_like("<visual><origin xyz='0 0 1'/><geometry><mesh "
                                   "filename='cube.stl' scale='1 1 3'/></geometry>"
                                   "<material name=''><color rgba='1 .5 0 1'/></material></visual>",
                                   &ball);
    drawing drawn = draw_world(world, HEXA_DRAW_VISUALS);
    assert_equal(drawn.count, 1);
    assert_equal(drawn.solids[0].geometry.triangle_count, 12);
    assert_near(drawn.top, 0.5 + 1 + 1.5, 1e-3);
    assert_near(drawn.solids[0].color.g, 0.5, 0);
    assert_equal(draw_world(world, 0).solids[0].geometry.kind, HEXA_GEOMETRY_SPHERE);
}

Test(visual, a_missing_mesh_falls_back_on_the_shape_in_its_colour) {
    const hexa_mechanism *ball = NULL;
    hexa_world *world = spawn_ball_that_looks_like(
        "<visual><geometry><mesh filename='package://gone/a.dae'/></geometry>"
        "<material name=''><color rgba='0 0 1 1'/></material></visual>",
        &ball);
    drawing drawn = draw_world(world, HEXA_DRAW_VISUALS);
    assert_equal(drawn.count, 1);
    assert_equal(drawn.solids[0].geometry.kind, HEXA_GEOMETRY_SPHERE);
    assert_near(drawn.solids[0].color.b, 1, 0);
    assert_equal(loaded_notes(ball, "visual mesh not found"), 1);
}

Test(visual, a_material_that_one_visual_defines_is_shared_by_name) {
    const hexa_mechanism *ball = NULL;
    hexa_world *world = spawn_ball_that_looks_like(
        "<visual><geometry><box size='1 1 1'/></geometry><material name='m'><color rgba='.25 0 0 "
        "1'/></material></visual>"
        "<visual><geometry><box size='2 1 1'/></geometry><material name='m'/></visual>",
        &ball);
    drawing drawn = draw_world(world, HEXA_DRAW_VISUALS);
    assert_equal(drawn.count, 2);
    assert_near(drawn.solids[1].color.r, 0.25, 0);
    assert_true(drawn.solids[0].key != drawn.solids[1].key);
}

Test(visual, an_appearance_outlives_its_owner_and_must_fit_the_links) {
    hexa_visual visual = {1, hexa_geometry_sphere(1), hexa_pose_identity(), hexa_color_from_rgb(0)};
    hexa_appearance *appearance = NULL;
    assert_ok(hexa_appearance_create(&visual, 1, &appearance));
    const hexa_link_def links[] = {hexa_link_def_default(), hexa_link_def_default()};
    hexa_multibody_def def = hexa_multibody_def_default();
    def.links = links;
    def.link_count = 1;
    def.appearance = appearance;
    hexa_world_def settings = hexa_world_def_default();
    hexa_world *world = NULL;
    hexa_multibody_id multibody;
    assert_ok(hexa_world_create(&settings, &world));
    assert_fails(hexa_multibody_create(world, &def, &multibody), HEXA_ERROR_ARGUMENT, "appearance");
    def.link_count = 2;
    assert_ok(hexa_multibody_create(world, &def, &multibody));
    hexa_appearance_destroy(appearance);
    assert_equal(draw_world(world, HEXA_DRAW_VISUALS).count, 1);
    hexa_world_destroy(world);
    visual.geometry = hexa_geometry_plane();
    assert_true(hexa_appearance_create(&visual, 1, &appearance) != HEXA_OK);
}

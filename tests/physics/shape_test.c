// Shapes: their checks, filters, sensors and contacts.
#include <hexa/joint.h>

#include "support/scene.h"

Test(shape, bad_geometry_names_its_field_and_adds_nothing) {
    const double heights[] = {0, 0, NAN, 0};
    const hexa_vec3 *corners = scene_solid(5).vertices;
    const struct {
        hexa_geometry geometry;
        hexa_status status;
        const char *cause;
    } faults[] = {
        {hexa_geometry_sphere(0), HEXA_ERROR_ARGUMENT, "radius"},
        {hexa_geometry_box(1, NAN, 1), HEXA_ERROR_ARGUMENT, "size.y"},
        {hexa_geometry_box(1, 1, 2 * HEXA_MAX_SIZE), HEXA_ERROR_ARGUMENT, "size.z"},
        {hexa_geometry_capsule(1, -1), HEXA_ERROR_ARGUMENT, "length"},
        {hexa_geometry_cylinder(1, 0), HEXA_ERROR_ARGUMENT, "length"},
        {hexa_geometry_heightfield(heights, 2, 2, 1, 1), HEXA_ERROR_ARGUMENT, "heights"},
        {hexa_geometry_heightfield(heights, 1, 2, 1, 1), HEXA_ERROR_ARGUMENT, "columns"},
        {hexa_geometry_heightfield(heights, 70000, 70000, 1, 1), HEXA_ERROR_LIMIT, "rows"},
        {hexa_geometry_hull(corners, 4), HEXA_ERROR_ARGUMENT, "one plane"},
        {hexa_geometry_hull(corners, HEXA_MAX_HULL_POINTS + 1), HEXA_ERROR_LIMIT, "vertex_count"},
        {hexa_geometry_mesh(corners, 8, (int[]){0, 1, 8}, 1), HEXA_ERROR_ARGUMENT, "triangles"},
        {hexa_geometry_mesh(corners, 8, (int[]){0, 1, 1}, 1), HEXA_ERROR_ARGUMENT, "area"},
        {{.kind = (hexa_geometry_kind)99}, HEXA_ERROR_ARGUMENT, "kind"},
    };
    hexa_world *world = scene_wakeful(VEC_ZERO);
    for (int i = 0; i < HX_COUNT_OF(faults); i++) {
        hexa_shape_def def = scene_shape_def(faults[i].geometry, hexa_pose_identity());
        assert_fails(hexa_shape_create(world, HEXA_BODY_WORLD, &def, NULL), faults[i].status,
                     faults[i].cause);
    }
    hexa_shape_def plane = scene_shape_def(hexa_geometry_plane(), hexa_pose_identity());
    assert_fails(hexa_shape_create(world, scene_body(world, hexa_body_def_default()), &plane, NULL),
                 HEXA_ERROR_ARGUMENT, "dynamic");
    assert_equal(scene_stats(world).shapes, 0);
    hexa_world_destroy(world);
}

Test(shape, it_copies_its_arrays_and_reads_back) {
    hexa_world *world = scene_wakeful(VEC_ZERO);
    double heights[] = {1, 2, 3, 4};
    hexa_shape_id shape = scene_shape(
        world, HEXA_BODY_WORLD,
        scene_shape_def(hexa_geometry_heightfield(heights, 2, 2, 1, 1), hexa_pose_at(1, 2, 3)));
    heights[2] = NAN;
    scene_set_surface(world, shape, 0.25, 0.5);
    assert_ok(hexa_shape_set_color(world, shape, hexa_color_from_rgb(0xFF0000)));
    assert_ok(hexa_shape_set_user(world, shape, heights));
    assert_fails(hexa_shape_set_material(world, shape, (hexa_material){1, 2, 1, 0}),
                 HEXA_ERROR_ARGUMENT, "bounce");
    hexa_shape_def def;
    hexa_body_id body;
    void *user;
    assert_ok(hexa_shape_get_def(world, shape, &def));
    assert_ok(hexa_shape_get_body(world, shape, &body));
    assert_ok(hexa_shape_get_user(world, shape, &user));
    assert_vec3_near(VEC(def.geometry.heights[2], def.material.bounce, def.color.r), VEC(3, 0.5, 1),
                     0);
    assert_vec3_near(def.pose.position, VEC(1, 2, 3), 0);
    assert_true(hexa_id_equal(body.id, HEXA_BODY_WORLD.id) && user == heights &&
                def.user == heights);
    hexa_world_destroy(world);
}

Test(shape, a_shared_geometry_is_never_copied_and_outlives_its_handle) {
    enum {
        SIDE = 300,
        WORLDS = 8
    };
    static double heights[SIDE * SIDE];
    hexa_geometry field = hexa_geometry_heightfield(heights, SIDE, SIDE, 9, 9);
    hexa_shared_geometry *shared;
    assert_ok(hexa_shared_geometry_create(&field, &shared));
    heights[0] = NAN;
    assert_fails(hexa_shared_geometry_create(&field, &shared), HEXA_ERROR_ARGUMENT, "heights");
    hexa_shape_def def = hexa_shape_def_default();
    hexa_world *worlds[WORLDS];
    const double *first = NULL;
    def.shared = shared;
    for (int i = 0; i < WORLDS; i++) {
        worlds[i] = scene_create(hexa_world_def_default());
        assert_ok(
            hexa_shape_get_def(worlds[i], scene_shape(worlds[i], HEXA_BODY_WORLD, def), &def));
        first = i == 0 ? def.geometry.heights : first;
        assert_true(def.geometry.heights == first && def.geometry.columns == SIDE);
    }
    assert_fails(
        hexa_shape_create(worlds[0], scene_body(worlds[0], hexa_body_def_default()), &def, NULL),
        HEXA_ERROR_ARGUMENT, "dynamic");
    hexa_shared_geometry_destroy(shared);
    for (int i = 0; i < WORLDS; i++) {
        scene_item ball = scene_ball(worlds[i], 0.1, VEC(0, 0, 0.2));
        scene_run(worlds[i], 0.5);
        assert_near(scene_state(worlds[i], ball.body).center.z, 0.1, 3e-4);
        hexa_world_destroy(worlds[i]);
    }
}

Test(shape, a_mesh_may_leave_vertices_unused) {
    hexa_world *world = scene_create(hexa_world_def_default());
    scene_add(world, HEXA_BODY_STATIC,
              hexa_geometry_mesh(scene_solid(5).vertices, 8, (int[]){5, 7, 6}, 1),
              hexa_pose_identity());
    scene_item ball = scene_ball(world, 0.02, VEC(0.05, 0.05, 0.15));
    scene_run(world, 1);
    assert_vec3_near(scene_state(world, ball.body).center, VEC(0.05, 0.05, 0.12), 1e-3);
    hexa_world_destroy(world);
}

Test(shape, both_filters_must_agree) {
    const hexa_filter filters[] = {{2, 1}, {4, 1}, {2, 2}};
    hexa_world *world = scene_create(hexa_world_def_default());
    assert_ok(hexa_shape_set_filter(world, scene_floor(world), (hexa_filter){1, 2}));
    for (int i = 0; i < HX_COUNT_OF(filters); i++) {
        scene_item ball = scene_ball(world, 0.1, VEC(i, 0, 0.2));
        assert_ok(hexa_shape_set_filter(world, ball.shape, filters[i]));
        scene_run(world, 1);
        assert_equal(scene_state(world, ball.body).center.z > 0, i == 0);
    }
    hexa_world_destroy(world);
}

Test(shape, jointed_bodies_collide_only_when_asked) {
    for (int collide = 0; collide < 2; collide++) {
        hexa_world *world = scene_wakeful(VEC_ZERO);
        scene_item a = scene_ball(world, 0.1, VEC_ZERO);
        scene_item b = scene_ball(world, 0.1, VEC(0.1, 0, 0));
        hexa_joint_def def =
            hexa_joint_def_make(HEXA_JOINT_SLIDER, a.body, b.body, VEC_ZERO, VEC(1, 0, 0));
        def.base.collide = collide;
        assert_ok(hexa_joint_create(world, &def, NULL));
        scene_run(world, SCENE_STEP);
        assert_equal(scene_stats(world).contacts, collide);
        hexa_world_destroy(world);
    }
}

Test(shape, contacts_are_capped_and_bear_the_weight) {
    for (int cap = 1; cap <= 5; cap++) {
        hexa_world_def def = hexa_world_def_default();
        def.pair_contacts = cap;
        hexa_world *world = scene_create(def);
        hexa_shape_id floor = scene_floor(world);
        scene_item cube = scene_cube(world, 0.1, VEC(0, 0, 0.05 - 1e-4));
        scene_run(world, cap < 4 ? SCENE_STEP : 0.2);
        hexa_contact contacts[4];
        int count;
        assert_ok(hexa_world_get_contacts(world, contacts, 4, &count));
        assert_equal(count, cap < 4 ? cap : 4);
        hexa_vec3 force = VEC_ZERO;
        for (int i = 0; i < count; i++) {
            assert_true(hexa_id_equal(contacts[i].shape_a.id, cube.shape.id) &&
                        hexa_id_equal(contacts[i].shape_b.id, floor.id));
            assert_vec3_near(contacts[i].normal, VEC(0, 0, 1), 1e-12);
            force = hexa_vec3_add(force, contacts[i].force);
        }
        assert_vec3_near(force, VEC(0, 0, SCENE_GRAVITY), cap < 4 ? SCENE_GRAVITY : 0.01);
        assert_ok(hexa_shape_destroy(world, floor));
        assert_ok(hexa_world_get_contacts(world, NULL, 0, &count));
        assert_equal(count, 0);
        hexa_world_destroy(world);
    }
}

Test(shape, a_sensor_reports_a_passing_ball_and_does_not_slow_it) {
    hexa_world *world = scene_wakeful(VEC_ZERO);
    hexa_shape_def def = scene_shape_def(hexa_geometry_box(1, 1, 1), hexa_pose_at(2, 0, 0));
    def.sensor = true;
    hexa_shape_id sensor = scene_shape(world, HEXA_BODY_WORLD, def);
    scene_item ball = scene_ball(world, 0.1, VEC_ZERO);
    assert_ok(hexa_body_set_velocity(world, ball.body, VEC(1, 0, 0), VEC_ZERO));
    scene_run(world, 4);
    hexa_event begin = scene_event(world, HEXA_EVENT_SENSOR_BEGIN);
    assert_true(hexa_id_equal(begin.shape_a.id, sensor.id) &&
                hexa_id_equal(begin.body_b.id, ball.body.id));
    assert_true(hexa_id_equal(begin.body_a.id, HEXA_BODY_WORLD.id));
    assert_near(begin.time, 1.4, 1.01 * SCENE_STEP);
    assert_near(scene_event(world, HEXA_EVENT_SENSOR_END).time, 2.6, 1.01 * SCENE_STEP);
    assert_equal(scene_count_events(world, HEXA_EVENT_SENSOR_BEGIN), 1);
    assert_equal(scene_count_events(world, HEXA_EVENT_CONTACT_BEGIN), 0);
    assert_vec3_near(scene_state(world, ball.body).center, VEC(4, 0, 0), 1e-9);
    hexa_world_destroy(world);
}

Test(shape, a_contact_event_tells_where_and_how_fast) {
    hexa_world *world = scene_floored();
    scene_item ball = scene_ball(world, 0.1, VEC(1, 2, 1.1));
    scene_set_surface(world, ball.shape, 1, 0.5);
    scene_run(world, 0.6);
    hexa_event hit = scene_event(world, HEXA_EVENT_CONTACT_BEGIN);
    assert_true(hexa_id_equal(hit.shape_a.id, ball.shape.id));
    assert_near(hit.time, sqrt(2 / SCENE_GRAVITY), SCENE_STEP);
    assert_near(hit.speed, sqrt(2 * SCENE_GRAVITY), 0.05);
    assert_vec3_near(hit.point, VEC(1, 2, 0), 0.025);
    assert_vec3_near(hit.normal, VEC(0, 0, 1), 1e-12);
    assert_above(scene_event(world, HEXA_EVENT_CONTACT_END).time, hit.time + SCENE_STEP / 2);
    hexa_world_destroy(world);
}

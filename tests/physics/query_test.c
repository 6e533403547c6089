// Ray casts, overlap queries and grabs.
#include <hexa/query.h>

#include "support/scene.h"

static hexa_ray_hit cast(const hexa_world *world, hexa_vec3 origin, hexa_vec3 direction,
                         const hexa_query_def *query) {
    hexa_ray_hit hit;
    assert_ok(hexa_world_cast_ray(world, origin, direction, HEXA_UNLIMITED, query, &hit));
    return hit;
}

// Negative inside, and the true distance near the surface.
static double signed_distance(hexa_geometry solid, hexa_vec3 p) {
    switch (solid.kind) {
    case HEXA_GEOMETRY_SPHERE:
    case HEXA_GEOMETRY_CAPSULE:
        return hypot(hypot(p.x, p.y), hx_max(fabs(p.z) - solid.length / 2, 0)) - solid.radius;
    case HEXA_GEOMETRY_CYLINDER:
        return hx_max(hypot(p.x, p.y) - solid.radius, fabs(p.z) - solid.length / 2);
    default:
        return hx_max(fabs(p.x), hx_max(fabs(p.y), fabs(p.z))) - SCENE_SOLID_SIZE / 2;
    }
}

static void check_ray(const hexa_world *world, hexa_geometry solid, hexa_pose pose,
                      uint64_t *seed) {
    hexa_vec3 origin = hexa_vec3_add(pose.position, hexa_vec3_normalize(random_vec3(seed, 1)));
    hexa_vec3 way = hexa_vec3_normalize(
        hexa_vec3_sub(hexa_vec3_add(pose.position, random_vec3(seed, 0.15)), origin));
    hexa_ray_hit hit = cast(world, origin, way, NULL);
    for (int mm = 700; mm < (hit.found ? 1000 * hit.distance : 1300); mm++) {
        assert_above(signed_distance(solid, hexa_pose_unapply(pose, hexa_vec3_add_scaled(
                                                                        origin, way, mm / 1000.0))),
                     -1e-6);
    }
    if (hit.found) {
        assert_near(signed_distance(solid, hexa_pose_unapply(pose, hit.point)), 0, 1e-6);
        assert_near(
            signed_distance(
                solid, hexa_pose_unapply(pose, hexa_vec3_add_scaled(hit.point, hit.normal, 1e-3))),
            1e-3, 1e-6);
        assert_near(hit.distance, hexa_vec3_distance(origin, hit.point), 1e-12);
    }
}

Test(query, a_ray_finds_the_first_surface_of_each_moved_solid) {
    uint64_t seed = 3;
    for (int i = 0; i < SCENE_SOLIDS; i++) {
        hexa_world *world = scene_wakeful(VEC_ZERO);
        scene_item item = scene_add(world, HEXA_BODY_DYNAMIC, scene_solid(i), hexa_pose_identity());
        for (int trial = 0; trial < sweep_size(200, 20000); trial++) {
            hexa_pose pose = {random_vec3(&seed, 5), random_quat(&seed)};
            assert_ok(hexa_body_set_pose(world, item.body, pose));
            check_ray(world, scene_solid(i), pose, &seed);
        }
        hexa_world_destroy(world);
    }
}

#define COLUMNS 9
#define ROWS 7

static hexa_world *mesh_of(const hexa_geometry *field, hexa_pose pose) {
    hexa_vec3 vertices[6 * (COLUMNS - 1) * (ROWS - 1)];
    int triangles[HX_COUNT_OF(vertices)];
    for (int i = 0; i < HX_COUNT_OF(vertices); i++) {
        int column = i / 6 % (COLUMNS - 1) + (int[]){0, 1, 1, 0, 1, 0}[i % 6];
        int row = i / 6 / (COLUMNS - 1) + (int[]){0, 0, 1, 0, 1, 1}[i % 6];
        vertices[i] =
            VEC(field->size.x * (column / (COLUMNS - 1.0) - 0.5),
                field->size.y * (row / (ROWS - 1.0) - 0.5), field->heights[row * COLUMNS + column]);
        triangles[i] = i;
    }
    hexa_world *world = scene_wakeful(VEC_ZERO);
    scene_add(
        world, HEXA_BODY_STATIC,
        hexa_geometry_mesh(vertices, HX_COUNT_OF(vertices), triangles, HX_COUNT_OF(vertices) / 3),
        pose);
    return world;
}

Test(query, a_ray_meets_a_heightfield_where_it_meets_the_same_triangles_as_a_mesh) {
    uint64_t seed = 8;
    double heights[COLUMNS * ROWS];
    for (int i = 0; i < HX_COUNT_OF(heights); i++) {
        heights[i] = hx_random_uniform(&seed, -0.4, 0.4);
    }
    hexa_geometry field = hexa_geometry_heightfield(heights, COLUMNS, ROWS, 4, 3);
    hexa_pose pose = {random_vec3(&seed, 0.3), random_quat(&seed)};
    hexa_world *world = scene_wakeful(VEC_ZERO);
    hexa_world *twin = mesh_of(&field, pose);
    scene_add(world, HEXA_BODY_STATIC, field, pose);
    int hits = 0;
    for (int i = 0; i < 2000; i++) {
        hexa_vec3 origin = random_vec3(&seed, 3);
        hexa_vec3 way = hexa_vec3_sub(random_vec3(&seed, 1.5), origin);
        hexa_ray_hit hit = cast(world, origin, way, NULL);
        hexa_ray_hit expected = cast(twin, origin, way, NULL);
        assert_vec3_near(hit.point, expected.point, 1e-9);
        assert_vec3_near(hit.normal, expected.normal, 1e-9);
        hits += hit.found;
    }
    assert_above(hits, 500);
    hexa_world_destroy(world);
    hexa_world_destroy(twin);
}

Test(query, a_ray_heeds_its_length_and_its_filter) {
    hexa_world *world = scene_floored();
    const hexa_vec3 top = {0, 0, 9};
    const hexa_vec3 down = {0, 0, -3};
    hexa_shape_def sensor = scene_shape_def(hexa_geometry_sphere(0.5), hexa_pose_at(0, 0, 7));
    sensor.sensor = true;
    scene_shape(world, HEXA_BODY_WORLD, sensor);
    scene_item upper = scene_ball(world, 0.5, VEC(0, 0, 5));
    scene_item lower = scene_ball(world, 0.5, VEC(0, 0, 3));
    assert_ok(hexa_shape_set_filter(world, lower.shape, (hexa_filter){2, UINT32_MAX}));
    hexa_query_def query = hexa_query_def_default();
    assert_true(hexa_id_equal(cast(world, top, down, &query).shape.id, upper.shape.id));
    assert_true(hexa_id_equal(cast(world, VEC(0, 0, 5), down, &query).body.id, lower.body.id));
    query.ignore = upper.body;
    assert_near(cast(world, top, down, &query).distance, 5.5, 1e-12);
    query.mask = 1;
    assert_near(cast(world, top, down, &query).distance, 9, 1e-12);
    query.sensors = true;
    assert_near(cast(world, top, down, &query).distance, 1.5, 1e-12);
    hexa_ray_hit hit;
    assert_ok(hexa_world_cast_ray(world, top, down, 3.4, NULL, &hit));
    assert_true(!hit.found);
    assert_fails(hexa_world_cast_ray(world, top, VEC_ZERO, 1, NULL, &hit), HEXA_ERROR_ARGUMENT,
                 "direction");
    hexa_world_destroy(world);
}

Test(query, overlaps_are_those_that_brute_force_finds_as_balls_move_and_go) {
    uint64_t seed = 5;
    hexa_world *world = scene_wakeful(VEC_ZERO);
    scene_item balls[200];
    for (int i = 0; i < HX_COUNT_OF(balls); i++) {
        balls[i] = scene_ball(world, 0.2, random_vec3(&seed, 3));
    }
    for (int trial = 0; trial < 300; trial++) {
        scene_item *changed = &balls[hx_random_below(&seed, HX_COUNT_OF(balls))];
        assert_ok(hexa_body_destroy(world, changed->body));
        *changed = scene_ball(world, 0.2, random_vec3(&seed, 3));
        assert_ok(hexa_body_set_pose(world, balls[trial % 200].body,
                                     hexa_pose_make(random_vec3(&seed, 3), hexa_quat_identity())));
        hexa_geometry probe = hexa_geometry_sphere(1.3);
        hexa_pose pose = {random_vec3(&seed, 3), hexa_quat_identity()};
        hexa_shape_id found[4];
        int count;
        int expected = 0;
        assert_ok(
            hexa_world_find_overlaps(world, &probe, pose, NULL, found, HX_COUNT_OF(found), &count));
        for (int i = 0; i < HX_COUNT_OF(balls); i++) {
            if (hexa_vec3_distance(scene_state(world, balls[i].body).center, pose.position) < 1.5) {
                assert_true(expected >= HX_COUNT_OF(found) ||
                            hexa_id_equal(found[expected].id, balls[i].shape.id));
                expected++;
            }
        }
        assert_equal(count, expected);
    }
    hexa_world_destroy(world);
}

static hexa_grab_id grab_at(hexa_world *world, hexa_body_id body, hexa_vec3 point,
                            double max_force) {
    hexa_grab_def def = hexa_grab_def_default();
    def.body = body;
    def.point = point;
    def.max_force = max_force;
    def.user = world;
    hexa_grab_id grab;
    assert_ok(hexa_grab_create(world, &def, &grab));
    return grab;
}

Test(query, many_rays_in_one_call_give_what_each_gives_alone_or_nothing) {
    enum {
        RAYS = 200
    };
    uint64_t seed = 3;
    hexa_world *world = scene_floored();
    hexa_ray rays[RAYS];
    hexa_ray_hit hits[RAYS];
    for (int i = 0; i < RAYS; i++) {
        scene_add(world, HEXA_BODY_STATIC, scene_solid(i % SCENE_SOLIDS),
                  hexa_pose_make(random_vec3(&seed, 1), hexa_quat_identity()));
        rays[i] = (hexa_ray){VEC(0, 0, 1.5), random_vec3(&seed, 1), HEXA_UNLIMITED};
    }
    assert_ok(hexa_world_cast_rays(world, rays, RAYS, NULL, hits));
    for (int i = 0; i < RAYS; i++) {
        hexa_ray_hit alone = cast(world, rays[i].origin, rays[i].direction, NULL);
        assert_true(hits[i].found == (rays[i].direction.z < 0) &&
                    hexa_id_equal(hits[i].shape.id, alone.shape.id));
        assert_near(hits[i].distance, alone.distance, 0);
    }
    hits[0].distance = -1;
    rays[7].direction = VEC_ZERO;
    assert_fails(hexa_world_cast_rays(world, rays, RAYS, NULL, hits), HEXA_ERROR_ARGUMENT,
                 "direction");
    assert_equal(hexa_error_last()->index, 7);
    assert_near(hits[0].distance, -1, 0);
    hexa_world_destroy(world);
}

Test(query, a_cast_solid_meets_the_nearest_shape_within_its_reach_however_far) {
    hexa_world *world = scene_floored();
    hexa_geometry ball = hexa_geometry_sphere(0.5);
    hexa_geometry sheet = scene_solid(5);
    scene_cube(world, 1, VEC(2e6, 0, 1));
    scene_item near = scene_cube(world, 1, VEC(1e6, 0.8, 1));
    hexa_ray_hit hit;
    assert_ok(hexa_world_cast_shape(world, &ball, hexa_pose_at(0, 0, 1), VEC(3, 0, 0),
                                    HEXA_UNLIMITED, NULL, &hit));
    assert_true(hexa_id_equal(hit.shape.id, near.shape.id));
    assert_near(hit.distance, 1e6 - 0.9, 1e-6);
    assert_vec3_near(hit.normal, VEC(-0.8, -0.6, 0), 1e-6);
    assert_ok(hexa_world_cast_shape(world, &ball, hexa_pose_at(0, 0, 1), VEC(1, 0, 0), 1e6 - 1,
                                    NULL, &hit));
    assert_true(!hit.found);
    assert_ok(
        hexa_world_cast_shape(world, &ball, hexa_pose_at(0, 0, 0.4), VEC(0, 0, 1), 0, NULL, &hit));
    assert_true(hit.found && hit.distance == 0);
    assert_ok(
        hexa_world_cast_shape(world, &ball, hexa_pose_at(0, 0, 0.5), VEC(0, 1, 0), 9, NULL, &hit));
    assert_true(!hit.found);
    assert_fails(
        hexa_world_cast_shape(world, &sheet, hexa_pose_identity(), VEC(1, 0, 0), 1, NULL, &hit),
        HEXA_ERROR_ARGUMENT, "convex");
    hexa_world_destroy(world);
}

Test(query, the_nearest_shape_is_the_one_that_brute_force_finds) {
    uint64_t seed = 5;
    hexa_world *world = scene_wakeful(VEC_ZERO);
    hexa_geometry probe = hexa_geometry_sphere(0.3);
    hexa_vec3 centers[100];
    for (int i = 0; i < HX_COUNT_OF(centers); i++) {
        centers[i] = random_vec3(&seed, 2);
        scene_ball(world, 0.2, centers[i]);
    }
    for (int i = 0; i < 200; i++) {
        hexa_pose pose = {random_vec3(&seed, i % 2 ? 2 : 50), hexa_quat_identity()};
        double reach = i % 3 ? HEXA_UNLIMITED : 0.1;
        double least = HUGE_VAL;
        for (int k = 0; k < HX_COUNT_OF(centers); k++) {
            least = fmin(least, hexa_vec3_distance(centers[k], pose.position) - 0.5);
        }
        hexa_nearest nearest;
        assert_ok(hexa_world_find_nearest(world, &probe, pose, reach, NULL, &nearest));
        assert_equal(nearest.found, least <= reach);
        assert_near(nearest.separation.distance, nearest.found ? least : 0, 1e-9);
    }
    hexa_separation separation;
    assert_fails(
        hexa_shape_get_separation(world, scene_floor(world), scene_floor(world), &separation),
        HEXA_ERROR_ARGUMENT, "planes");
    hexa_world_destroy(world);
}

Test(query, a_grab_pulls_no_harder_than_its_bound) {
    hexa_world *world = scene_wakeful(VEC_ZERO);
    scene_item cube = scene_cube(world, 0.1, VEC_ZERO);
    assert_ok(hexa_grab_set_target(world, grab_at(world, cube.body, VEC_ZERO, 3), VEC(0, 100, 0)));
    scene_run(world, 1);
    assert_vec3_near(scene_state(world, cube.body).linear_velocity, VEC(0, 3, 0), 1e-9);
    hexa_world_destroy(world);
}

Test(query, a_grab_lifts_a_sleeper_by_its_corner_and_lets_it_fall) {
    hexa_world *world = scene_floored();
    scene_item cube = scene_cube(world, 0.1, VEC(0, 0, 0.05));
    scene_run(world, 2);
    hexa_grab_id grab = grab_at(world, cube.body, VEC(0.05, 0.05, 0.1), 100);
    assert_ok(hexa_grab_set_target(world, grab, VEC(1, 0, 1)));
    scene_run(world, 6);
    void *user;
    assert_ok(hexa_grab_get_user(world, grab, &user));
    assert_true(user == world && hexa_grab_exists(world, grab));
    assert_ok(hexa_grab_set_user(world, grab, NULL));
    assert_ok(hexa_grab_get_user(world, grab, &user));
    assert_true(user == NULL);
    assert_vec3_near(scene_state(world, cube.body).center, VEC(1, 0, 1 - sqrt(3) * 0.05), 0.02);
    assert_ok(hexa_grab_destroy(world, grab));
    scene_run(world, 3);
    assert_near(scene_state(world, cube.body).center.z, 0.05, 1e-3);
    grab = grab_at(world, cube.body, VEC_ZERO, 1);
    assert_ok(hexa_body_destroy(world, cube.body));
    assert_true(!hexa_grab_exists(world, grab));
    assert_fails(hexa_grab_destroy(world, grab), HEXA_ERROR_ID, "destroyed");
    hexa_world_destroy(world);
}

// Solids on meshes and heightfields of every fineness.

#include "collision/terrain.h"

static const double CELLS[] = {1.0 / 50, 1.0 / 10, 1.0 / 3, 1, 5, 50}; // times the body
static const double SIZES[] = {0.2, 0.03, 1};                          // m

// Rolling hills with noise from sample to sample, and perhaps a level part about the origin.
typedef struct landscape {
    double wavelength, noise, level_radius;
    hexa_vec3 phases;
    uint64_t *seed;
} landscape;

static double hill_height(const void *context, double x, double y) {
    const landscape *land = context;
    double k = 2 * HEXA_PI / land->wavelength;
    double hills = 0.35 / k *
                   (sin(k * x + land->phases.x) * sin(k * y + land->phases.y) +
                    0.3 * sin(2.3 * k * (x + y) + land->phases.z));
    double rough = hills + hx_random_uniform(land->seed, -land->noise, land->noise);
    return fmax(fabs(x), fabs(y)) <= land->level_radius ? 0 : rough;
}

static terrain draw_terrain(uint64_t *seed, double size, double cell, bool level) {
    double scale = fmax(size, cell);
    landscape land = {3 * scale, 0.3 * cell, level ? 0.75 * size + 1.5 * cell : -1,
                      random_vec3(seed, 3), seed};
    return terrain_make(cell < size / 5 ? 4 * size : 8 * scale, cell, hill_height, &land);
}

// Lowers a solid from high up until it is `clearance` over the surface.
static hexa_pose lowered(const terrain *ground, const hexa_geometry *solid, hexa_pose pose,
                         double size, double clearance) {
    double low = -size - 3 * ground->cell;
    double high = 2 * size + 3 * ground->cell;
    for (int i = 0; i < 24; i++) {
        pose.position.z = (low + high) / 2;
        *(terrain_sinking(ground, solid, pose) > 0 ? &low : &high) = pose.position.z;
    }
    pose.position.z = high + clearance;
    return pose;
}

static void check_tumble(int number) {
    uint64_t seed = (uint64_t)(number / 2);
    double size = SIZES[number / 60 % HX_COUNT_OF(SIZES)];
    double cell = size * CELLS[number / 10 % HX_COUNT_OF(CELLS)];
    hexa_vec3 points[6];
    hexa_geometry solid = convex_of(number / 2 % CONVEX_KINDS, size, points);
    terrain ground = draw_terrain(&seed, size, cell, false);
    hexa_world *world = scene_create(hexa_world_def_default());
    terrain_add(world, &ground, (terrain_form)(number % 2), hexa_pose_identity());
    hexa_pose pose = {random_vec3(&seed, 0.3 * fmax(size, cell)), hexa_quat_identity()};
    pose.rotation = random_quat(&seed);
    pose = lowered(&ground, &solid, pose, size, size * hx_random_uniform(&seed, 0.5, 3));
    scene_item item = scene_add(world, HEXA_BODY_DYNAMIC, solid, pose);
    assert_ok(
        hexa_body_set_velocity(world, item.body, VEC_ZERO, random_vec3(&seed, 2 / sqrt(size))));
    double inside = (ground.side - 1) * cell / 2 - size;
    for (int i = 0;
         i < 600 * sqrt(size) && fmax(fabs(pose.position.x), fabs(pose.position.y)) < inside; i++) {
        double sinking = terrain_sinking(&ground, &solid, pose) / size;
        if (sinking > 0.02) {
            fail_at(HERE, "case %d, step %d: sinks %.1f%%", number, i, 100 * sinking);
        }
        scene_run(world, SCENE_STEP);
        pose = scene_state(world, item.body).pose;
    }
    hexa_world_destroy(world);
    terrain_free(&ground);
}

Test(triangles, nothing_that_is_dropped_on_it_sinks_2_percent) {
    for (int number = sweep_size(10, 0); number < sweep_size(70, 720); number++) {
        check_tumble(number);
    }
}

// A capsule lies down, and a hull lies on a face.
static hexa_pose resting_pose(int kind, double size, double heading) {
    const hexa_quat turns[CONVEX_KINDS] = {
        hexa_quat_identity(), hexa_quat_identity(), hexa_quat_from_rpy(HEXA_PI / 2, 0, 0),
        hexa_quat_identity(), hexa_quat_between(VEC(1, 1, 1), VEC(0, 0, 1))};
    const double heights[CONVEX_KINDS] = {0.5, 0.5, 0.25, 0.5, 0.5 / sqrt(3)};
    return hexa_pose_make(VEC(0, 0, heights[kind] * size),
                          hexa_quat_mul(hexa_quat_from_rpy(0, 0, heading), turns[kind]));
}

static void check_rest(const terrain *ground, terrain_form form, double size, uint64_t *seed) {
    hexa_world *world = scene_create(hexa_world_def_default());
    terrain_add(world, ground, form, hexa_pose_identity());
    for (int kind = 0; kind < CONVEX_KINDS; kind++) {
        hexa_vec3 points[6];
        bool aligned = hx_random_below(seed, 3) == 0;
        hexa_pose rest = resting_pose(kind, size, aligned ? 0 : hx_random_uniform(seed, 0, 7));
        rest.position.x = aligned ? 0 : hx_random_uniform(seed, -0.5, 0.5) * ground->cell;
        hexa_pose start = {hexa_vec3_add(rest.position, VEC(0, 0, 0.001)), rest.rotation};
        scene_item item = scene_add(world, HEXA_BODY_DYNAMIC, convex_of(kind, size, points), start);
        scene_run(world, 1);
        assert_vec3_near(scene_state(world, item.body).center, rest.position, 1e-3);
        assert_true(scene_state(world, item.body).asleep);
        assert_ok(hexa_body_destroy(world, item.body));
    }
    hexa_world_destroy(world);
}

Test(triangles, what_is_set_down_on_a_level_part_stays_and_sleeps) {
    uint64_t seed = 3;
    for (int i = 0; i < HX_COUNT_OF(CELLS) * sweep_size(1, 6); i++) {
        double size = SIZES[i / HX_COUNT_OF(CELLS) % HX_COUNT_OF(SIZES)];
        terrain ground = draw_terrain(&seed, size, size * CELLS[i % HX_COUNT_OF(CELLS)], true);
        for (terrain_form form = 0; form < (terrain_form)sweep_size(2, TERRAIN_FORMS); form++) {
            check_rest(&ground, form, size, &seed);
        }
        terrain_free(&ground);
    }
}

static hexa_body_state after_gliding(hexa_world *world, hexa_pose ground, int kind,
                                     double friction) {
    hexa_vec3 points[6];
    hexa_pose start = resting_pose(kind, 0.2, 0.4);
    start.position = hexa_vec3_add(start.position, VEC(-0.6, -0.3, 0));
    scene_item item = scene_add(world, HEXA_BODY_DYNAMIC, convex_of(kind, 0.2, points),
                                hexa_pose_mul(ground, start));
    scene_set_surface(world, item.shape, friction, 0);
    assert_ok(hexa_body_set_velocity(world, item.body,
                                     hexa_quat_rotate(ground.rotation, VEC(2, 1, 0)), VEC_ZERO));
    scene_run(world, 0.5);
    hexa_body_state state = scene_state(world, item.body);
    hexa_world_destroy(world);
    return state;
}

Test(triangles, a_flat_one_acts_as_a_plane_does_however_it_is_cut) {
    hexa_pose pose = {VEC(3, 4, 5), hexa_quat_from_rpy(-HEXA_PI / 2, 0.05, 0)};
    hexa_vec3 gravity = VEC(0, -SCENE_GRAVITY, 0);
    for (int i = 0; i < CONVEX_KINDS * TERRAIN_FORMS * 2; i++) {
        double friction = i % 2 ? 0.04 : 0;
        hexa_world *plain = scene_wakeful(gravity);
        scene_shape(plain, HEXA_BODY_WORLD, scene_shape_def(hexa_geometry_plane(), pose));
        hexa_body_state expected = after_gliding(plain, pose, i / 6, friction);
        terrain ground = terrain_make(2, i % 4 < 2 ? 0.03 : 0.5, NULL, NULL);
        hexa_world *world = scene_wakeful(gravity);
        terrain_add(world, &ground, (terrain_form)(i / 2 % TERRAIN_FORMS), pose);
        hexa_body_state found = after_gliding(world, pose, i / 6, friction);
        assert_vec3_near(found.center, expected.center, 1e-4);
        assert_vec3_near(found.linear_velocity, expected.linear_velocity, 1e-3);
        terrain_free(&ground);
    }
}

// Its cells' diagonals differ from the coarse one's, so it bends only along x.
static double folded_height(const void *context, double x, double y) {
    (void)context, (void)y;
    return 0.3 * fabs(fabs(x) - 0.5);
}

static hexa_contact deepest_contact(const terrain *ground, terrain_form form, hexa_geometry solid,
                                    hexa_pose pose) {
    hexa_world *world = scene_wakeful(VEC_ZERO);
    hexa_contact contact = {0};
    int count;
    terrain_add(world, ground, form, hexa_pose_identity());
    scene_add(world, HEXA_BODY_DYNAMIC, solid, pose);
    scene_run(world, HEXA_MIN_STEP);
    assert_ok(hexa_world_get_contacts(world, &contact, 1, &count));
    assert_above(count, 0);
    hexa_world_destroy(world);
    return contact;
}

Test(triangles, a_ridge_and_a_valley_give_the_same_contact_in_any_form_and_at_any_cell_size) {
    uint64_t seed = 5;
    terrain coarse = terrain_make(2, 0.5, folded_height, NULL);
    terrain fine = terrain_make(2, 1.0 / 32, folded_height, NULL);
    for (int i = 0; i < sweep_size(30, 600); i++) {
        hexa_vec3 points[6];
        hexa_geometry solid = convex_of(i % CONVEX_KINDS, 0.3, points);
        hexa_pose pose = {random_vec3(&seed, 0.6), hexa_quat_identity()};
        pose.rotation = random_quat(&seed);
        pose = lowered(&fine, &solid, pose, 0.3, -2e-4);
        hexa_contact expected = deepest_contact(&coarse, TERRAIN_FIELD, solid, pose);
        for (int k = 1; k < 2 * TERRAIN_FORMS; k++) {
            hexa_contact found =
                deepest_contact(k % 2 ? &fine : &coarse, (terrain_form)(k / 2), solid, pose);
            assert_near(found.depth, expected.depth, k % 2 ? 0.05 * expected.depth : 1e-9);
            assert_vec3_near(found.normal, expected.normal, k % 2 ? 0.05 : 1e-4);
        }
    }
    terrain_free(&coarse);
    terrain_free(&fine);
}

static double brink_height(const void *context, double x, double y) {
    (void)y;
    return -*(const double *)context * fmax(x, 0);
}

Test(triangles, no_ball_sinks_at_a_brink) {
    const double grades[] = {0.2, 1, 3};
    for (int i = 0; i < 21 * HX_COUNT_OF(grades); i++) {
        double grade = grades[i / 21];
        terrain ground = terrain_make(16, 4, brink_height, &grade);
        hexa_world *world = scene_create(hexa_world_def_default());
        terrain_add(world, &ground, TERRAIN_FIELD, hexa_pose_identity());
        scene_item ball = scene_ball(world, 0.1, VEC(0.01 * (i % 21 - 10), 1.3, 0.12));
        for (int step = 0; step < 200; step++) {
            scene_run(world, SCENE_STEP);
            hexa_vec3 c = scene_state(world, ball.body).center;
            double over_slope = (c.z + grade * c.x) / hypot(1, grade);
            assert_above(c.x <= 0            ? c.z
                         : c.z * grade > c.x ? hypot(c.x, c.z)
                                             : over_slope,
                         0.1 - 0.004);
        }
        hexa_world_destroy(world);
        terrain_free(&ground);
    }
}

Test(triangles, a_box_slides_off_a_brink_however_slowly_it_goes) {
    const double grade = 50;
    terrain ground = terrain_make(1, 0.01, brink_height, &grade);
    for (terrain_form form = 0; form < TERRAIN_FORMS; form++) {
        hexa_world *world = scene_wakeful(VEC(0, 0, -SCENE_GRAVITY));
        terrain_add(world, &ground, form, hexa_pose_identity());
        scene_item box = scene_cube(world, 0.1, VEC(-0.0502, 0.013, 0.0499));
        scene_set_surface(world, box.shape, 0, 0);
        assert_ok(hexa_body_set_velocity(world, box.body, VEC(0.002, 0, 0), VEC_ZERO));
        scene_run(world, 2);
        assert_vec3_near(scene_state(world, box.body).center, VEC(-0.0462, 0.013, 0.0499), 2e-4);
        hexa_world_destroy(world);
    }
    terrain_free(&ground);
}

Test(triangles, a_seam_between_triangles_that_share_no_edge_is_not_felt) {
    const hexa_vec3 corners[] = {{-2, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0.2, 0}, {2, 0, 0}};
    hexa_geometry mesh = hexa_geometry_mesh(corners, 5, (int[]){0, 1, 2, 1, 4, 3, 3, 4, 2}, 3);
    hexa_world *world = scene_wakeful(VEC(0, 0, -SCENE_GRAVITY));
    scene_add(world, HEXA_BODY_STATIC, mesh, hexa_pose_identity());
    scene_item ball = scene_ball(world, 0.05, VEC(-0.2, 0, 0.05 - 1.5e-4));
    assert_ok(hexa_body_set_velocity(world, ball.body, VEC(0.3, 0, 0), VEC(0, 6, 0)));
    for (int i = 0; i < 300; i++) {
        scene_run(world, SCENE_STEP);
        assert_vec3_near(scene_state(world, ball.body).linear_velocity, VEC(0.3, 0, 0), 1e-4);
    }
    hexa_world_destroy(world);
}

Test(triangles, a_heightfield_lifts_out_what_is_buried_in_it) {
    terrain ground = terrain_make(2, 0.05, NULL, NULL);
    for (int kind = 0; kind < SCENE_SOLIDS; kind++) {
        hexa_world *world = scene_create(hexa_world_def_default());
        terrain_add(world, &ground, TERRAIN_FIELD, hexa_pose_identity());
        scene_item item =
            scene_add(world, HEXA_BODY_DYNAMIC, scene_solid(kind), hexa_pose_at(0.01, 0.02, -0.5));
        scene_run(world, 3);
        assert_near(scene_state(world, item.body).center.z, 0.075, 0.03);
        hexa_world_destroy(world);
    }
    terrain_free(&ground);
}

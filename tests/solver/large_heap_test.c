// Heaps that are large enough to be swept in lanes of floats obey the same laws as small ones.
#include "save/saved.h"
#include "support/scene.h"

#define SIDE 0.5
#define MOST_BOXES 500
#define GRAVITY 9.81

typedef struct pyramid {
    hexa_world *world;
    scene_item boxes[MOST_BOXES];
    int count;
} pyramid;

// It stands on the plane z = 0 of `base`.
static void stack_boxes(pyramid *p, int rows, hexa_pose base, hexa_vec3 velocity) {
    for (int row = 0; row < rows; row++) {
        for (int i = 0; i < rows - row; i++) {
            hexa_pose pose =
                hexa_pose_at(1.05 * SIDE * (i - (rows - row - 1) / 2.0), 0, SIDE * (row + 0.5));
            scene_item box =
                scene_add(p->world, HEXA_BODY_DYNAMIC, hexa_geometry_box(SIDE, SIDE, SIDE),
                          hexa_pose_mul(base, pose));
            assert_ok(hexa_body_set_velocity(p->world, box.body, velocity, VEC_ZERO));
            p->boxes[p->count++] = box;
        }
    }
}

static hexa_body_state top_of(const pyramid *p) {
    return scene_state(p->world, p->boxes[p->count - 1].body);
}

static void run_frames(hexa_world *world, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        assert_ok(hexa_world_step(world, 1.0 / 60));
    }
}

Test(solver_large_heap, a_pyramid_thirty_boxes_high_comes_to_rest_at_the_defaults) {
    for (int rows = 30; rows >= sweep_size(30, 15); rows -= 5) {
        pyramid p = {.world = scene_create(hexa_world_def_default())};
        scene_floor(p.world);
        stack_boxes(&p, rows, hexa_pose_identity(), VEC_ZERO);
        run_frames(p.world, 180);
        assert_true(top_of(&p).asleep);
        assert_vec3_near(top_of(&p).center, VEC(0, 0, SIDE * (rows - 0.5)), 0.005);
        hexa_world_destroy(p.world);
    }
}

// On a deck that moves fast, far from the origin, in a world whose up is y.
Test(solver_large_heap, a_deck_bears_its_whole_weight_wherever_it_goes) {
    const hexa_vec3 velocity = {300, 0, 0};
    hexa_pose base = {VEC(1e5, 0, -2e5), hexa_quat_from_rpy(-HEXA_PI / 2, 0, 0)};
    pyramid p = {.world = scene_wakeful(VEC(0, -GRAVITY, 0))};
    scene_item deck = scene_add(p.world, HEXA_BODY_KINEMATIC, hexa_geometry_box(20, 4, 1),
                                hexa_pose_mul(base, hexa_pose_at(0, 0, -0.5)));
    assert_ok(hexa_body_set_velocity(p.world, deck.body, velocity, VEC_ZERO));
    stack_boxes(&p, 12, base, velocity);
    run_frames(p.world, 60);
    hexa_vec3 total = VEC_ZERO;
    for (int i = 0; i < p.count; i++) {
        hexa_vec3 force;
        assert_ok(hexa_body_get_contact_force(p.world, p.boxes[i].body, &force));
        total = hexa_vec3_add(total, force);
    }
    double weight = p.count * scene_mass(p.world, p.boxes[0].body).mass * GRAVITY;
    assert_above(scene_stats(p.world).contacts, 256);
    assert_vec3_near(total, VEC(0, weight, 0), 0.005 * weight);
    assert_vec3_near(top_of(&p).linear_velocity, velocity, 0.002);
    hexa_world_destroy(p.world);
}

// Gravity leans along the pyramid, past the floor's friction but not past the boxes' own.
Test(solver_large_heap, a_heap_slides_as_coulomb_says) {
    const double lean = 0.15;
    const double friction = 0.1;
    pyramid p = {.world = scene_wakeful(VEC(GRAVITY * sin(lean), 0, -GRAVITY * cos(lean)))};
    hexa_shape_id floor = scene_floor(p.world);
    stack_boxes(&p, 12, hexa_pose_identity(), VEC_ZERO);
    scene_set_surface(p.world, floor, friction * friction, 0);
    for (int i = 0; i < p.count; i++) {
        scene_set_surface(p.world, p.boxes[i].shape, 1, 0);
    }
    run_frames(p.world, 60);
    double speed = GRAVITY * (sin(lean) - friction * cos(lean));
    assert_vec3_near(top_of(&p).linear_velocity, VEC(speed, 0, 0), 0.01 * speed);
    hexa_world_destroy(p.world);
}

static hexa_vec3 mean_velocity(const pyramid *p) {
    hexa_vec3 sum = VEC_ZERO;
    for (int i = 0; i < p->count; i++) {
        sum = hexa_vec3_add(sum, scene_state(p->world, p->boxes[i].body).linear_velocity);
    }
    return hexa_vec3_scale(sum, 1.0 / p->count);
}

// Two pyramids meet base to base in space.
Test(solver_large_heap, a_collision_of_heaps_keeps_their_momentum) {
    pyramid p = {.world = scene_wakeful(VEC_ZERO)};
    stack_boxes(&p, 12, hexa_pose_at(0, 0, 0), VEC(0.2, 0, -1));
    stack_boxes(&p, 10, (hexa_pose){VEC(0.1, 0.05, 0), hexa_quat_from_rpy(HEXA_PI, 0, 0)},
                VEC(0, 0.1, 2));
    hexa_vec3 before = mean_velocity(&p);
    run_frames(p.world, 10);
    assert_vec3_near(mean_velocity(&p), before, 1e-6);
    assert_below(top_of(&p).linear_velocity.z, 1);
    hexa_world_destroy(p.world);
}

// A world passes over pairs that were too far apart to have met since. A loaded one knows nothing
// of that, and must find the same contacts.
Test(solver_large_heap, what_is_known_to_be_apart_never_shows) {
    uint64_t seed = 7;
    hexa_world *world = scene_floored();
    const hexa_geometry solids[] = {hexa_geometry_box(0.9, 0.05, 0.05),
                                    hexa_geometry_capsule(0.04, 0.7), hexa_geometry_sphere(0.1),
                                    hexa_geometry_box(0.2, 0.2, 0.2)};
    hexa_body_id bodies[60];
    for (int i = 0; i < HX_COUNT_OF(bodies); i++) {
        hexa_pose pose = {hexa_vec3_add(random_vec3(&seed, 0.5), VEC(0, 0, 1)), random_quat(&seed)};
        bodies[i] = scene_add(world, HEXA_BODY_DYNAMIC, solids[i % 4], pose).body;
    }
    for (int frame = 0; frame < sweep_size(100, 400); frame++) {
        hexa_body_id nudged = bodies[frame % HX_COUNT_OF(bodies)];
        hexa_pose pose;
        assert_ok(hexa_body_get_pose(world, nudged, &pose));
        pose.position = hexa_vec3_add(pose.position, random_vec3(&seed, 0.01));
        assert_ok(hexa_body_set_pose(world, nudged, pose));
        hexa_world *fresh = copy_world(world);
        run_frames(world, 1);
        run_frames(fresh, 1);
        assert_true(scene_hash(world) == scene_hash(fresh));
        hexa_world_destroy(fresh);
    }
    hexa_world_destroy(world);
}

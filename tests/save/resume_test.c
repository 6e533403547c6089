// A loaded world goes on as the saved one does.
#include <inttypes.h>
#include <string.h>

#include "physics/joint/d6.h"
#include "physics/joint/plain.h"
#include "physics/multibody/multibody.h"
#include "physics/world.h"
#include "save/listed.h"
#include "save/saved.h"
#include "support/files.h"

#define WHOLE_PLAY 210 // steps, in which the host does all that it can

static unsigned kinds_of_event(const hexa_world *world) {
    unsigned kinds = 0;
    for (hexa_event_kind kind = 0; kind <= HEXA_EVENT_OUT_OF_BOUNDS; kind++) {
        kinds |= (unsigned)(scene_count_events(world, kind) > 0) << kind;
    }
    return kinds;
}

static int count_faults(const hexa_world *world) {
    int faults = 0;
    FOR_EACH(hexa_robot_id, robot, hexa_world_get_robots, world) {
        const hexa_watch *watch;
        hexa_watch_state state;
        assert_ok(hexa_robot_get_watch(world, *robot, &watch));
        assert_ok(hexa_watch_get_state(watch, &state));
        faults += state.fault_count;
    }
    return faults;
}

// Anything that is left out shows at the first step that it matters in.
Test(resume, a_world_that_is_saved_and_loaded_at_every_step_keeps_up_with_one_that_is_not) {
    hexa_world *original = every_kind_create(WITH_EVERYTHING);
    hexa_world *relay = copy_world(original);
    unsigned events = 0;
    int faults = 0;
    for (int step = 0; step < WHOLE_PLAY; step++) {
        uint64_t expected = every_kind_play(original, 1);
        if (every_kind_play(relay, 1) != expected) {
            fail_at(HERE, "the loaded world went its own way in step %d", step);
        }
        hexa_world *next = copy_world(relay);
        hexa_world_destroy(relay);
        relay = next;
        if (world_digest(relay) != expected) {
            fail_at(HERE, "the world reads otherwise once it is loaded, after step %d", step);
        }
        events |= kinds_of_event(original);
        faults += count_faults(original);
    }
    assert_equal(events | 1U << HEXA_EVENT_FALLBACK, (2U << HEXA_EVENT_OUT_OF_BOUNDS) - 1);
    assert_above(faults, 0);
    hexa_world_destroy(original);
    hexa_world_destroy(relay);
}

// The solver takes other ways through a large island, and through loops that are over its budget.
Test(resume, a_large_heap_under_a_net_goes_on_from_any_step) {
    hexa_world_def def = hexa_world_def_default();
    def.exact_rows = 0;
    hexa_world *world = scene_create(def);
    hexa_body_id cubes[7 * 7 * 4];
    scene_floor(world);
    for (int i = 0; i < HX_COUNT_OF(cubes); i++) {
        int row = i / 7 % 7;
        int layer = i / 49;
        hexa_vec3 center = {0.21 * (i % 7) + 0.05 * layer, 0.21 * row + 0.03 * layer,
                            0.1 + 0.2 * layer};
        cubes[i] = scene_cube(world, 0.2, center).body;
        for (int back = 1; layer == 3 && back <= 7; back += 6) {
            hexa_joint_def knot = hexa_joint_def_make(HEXA_JOINT_BALL, cubes[i - back], cubes[i],
                                                      center, VEC(1, 0, 0));
            assert_ok(hexa_joint_create(world, &knot, NULL));
        }
    }
    for (int step = 0; step < 4; step++) {
        hexa_world *copy = copy_world(world);
        assert_true(every_kind_play(copy, 2) == every_kind_play(world, 2));
        hexa_world_destroy(copy);
    }
    assert_above(scene_stats(world).contacts, 1000);
    hexa_world_destroy(world);
}

static void assert_has_every_kind(const hexa_world *world) {
    unsigned geometries = 0;
    unsigned joint_kinds = 0;
    unsigned device_kinds = 0;
    FOR_EACH(hexa_shape_id, shape, hexa_world_get_shapes, world) {
        hexa_shape_def def;
        assert_ok(hexa_shape_get_def(world, *shape, &def));
        geometries |= 1U << def.geometry.kind;
    }
    FOR_EACH(hexa_joint_id, joint, hexa_world_get_joints, world) {
        hexa_joint_state state;
        assert_ok(hexa_joint_get_state(world, *joint, &state));
        joint_kinds |= 1U << state.kind;
    }
    FOR_EACH(hexa_device_id, device, hexa_world_get_devices, world) {
        hexa_device_kind kind;
        assert_ok(hexa_device_get_kind(world, *device, &kind));
        device_kinds |= 1U << kind;
    }
    assert_equal(geometries, (2U << HEXA_GEOMETRY_MESH) - 1);
    assert_equal(joint_kinds, (2U << HEXA_JOINT_D6) - 1);
    assert_equal(device_kinds, (2U << HEXA_DEVICE_TOUCH_SENSOR) - 1);
    int counts[4];
    assert_ok(hexa_world_get_robots(world, NULL, 0, &counts[0]));
    assert_ok(hexa_world_get_vehicles(world, NULL, 0, &counts[1]));
    assert_ok(hexa_world_get_characters(world, NULL, 0, &counts[2]));
    assert_ok(hexa_world_get_grabs(world, NULL, 0, &counts[3]));
    assert_true(memcmp(counts, (int[]){2, 1, 1, 1}, sizeof counts) == 0);
    hexa_world_stats stats = scene_stats(world);
    assert_above(stats.contacts, 20);
    assert_below(stats.awake_bodies, stats.bodies - 4);
}

Test(resume, a_world_of_every_kind_goes_on_in_another_process) {
    const char *path = scratch_path("every_kind.world");
    hexa_world *world = every_kind_create(WITH_EVERYTHING);
    every_kind_play(world, 40);
    assert_has_every_kind(world);
    assert_ok(hexa_world_save(world, path));

    char command[1024];
    char expected[32];
    char printed[32] = "";
    (void)snprintf(expected, sizeof expected, "%016" PRIx64 "\n", every_kind_play(world, 30));
    (void)snprintf(command, sizeof command, "'%s/tests/save/hexa-resume' load '%s' 30",
                   HEXA_BUILD_DIR, path);
    FILE *other = popen(command, "r");
    assert_true(other && fgets(printed, sizeof printed, other));
    assert_equal(pclose(other), 0);
    cr_assert_str_eq(printed, expected);
    hexa_world_destroy(world);
}

// The file was written by the first release of the format. It is never replaced: a later one that
// saves more adds a sample of its own.
Test(resume, the_sample_of_format_1_opens_whole) {
    hexa_world *world;
    assert_ok(hexa_world_load(HEXA_SOURCE_DIR "/tests/save/format_1.world", &world));
    assert_has_every_kind(world);
    hexa_world_stats stats = scene_stats(world);
    assert_equal(stats.bodies, 90);
    assert_equal(stats.contacts, 37);
    assert_near(stats.time, 0.4, 1e-12);
    assert_true(scene_hash(world) == 0x0183F921F911CF45U);

    hexa_vehicle_id vehicle;
    hexa_vehicle_state car;
    int count;
    every_kind_play(world, 15);
    assert_ok(hexa_world_get_vehicles(world, &vehicle, 1, &count));
    assert_ok(hexa_vehicle_get_state(world, vehicle, &car));
    assert_near(car.speed, 2.85, 0.05);
    hexa_world_destroy(world);
}

Test(resume, ids_work_in_each_copy_and_new_ones_match) {
    hexa_world *world = scene_floored();
    scene_item items[5];
    for (int i = 0; i < 5; i++) {
        items[i] = scene_ball(world, 0.1, VEC(i, 0, 1));
    }
    assert_ok(hexa_body_destroy(world, items[1].body));
    assert_ok(hexa_body_destroy(world, items[3].body));
    assert_ok(hexa_body_set_user(world, items[4].body, world));
    hexa_world *copies[] = {copy_world(world), copy_world(world)};
    scene_item next[] = {scene_ball(world, 1, VEC_ZERO), scene_ball(world, 1, VEC_ZERO),
                         scene_ball(world, 1, VEC_ZERO)};
    for (int k = 0; k < 2; k++) {
        void *user = world;
        assert_vec3_near(scene_state(copies[k], items[4].body).center, VEC(4, 0, 1), 0);
        assert_ok(hexa_body_get_user(copies[k], items[4].body, &user));
        assert_true(user == NULL);
        assert_fails(hexa_body_wake(copies[k], items[3].body), HEXA_ERROR_ID, "destroyed");
        for (int i = 0; i < 3; i++) {
            scene_item made = scene_ball(copies[k], 1, VEC_ZERO);
            assert_true(memcmp(&made, &next[i], sizeof made) == 0);
        }
        assert_ok(hexa_body_destroy(copies[k], items[4].body));
        hexa_world_destroy(copies[k]);
    }
    assert_true(hexa_body_exists(world, items[4].body));
    hexa_world_destroy(world);
}

Test(resume, a_world_that_is_created_later_refuses_a_loaded_ones_ids) {
    hexa_world *source = scene_floored();
    source->tag += 5; // as if another process had made it
    hexa_body_id ball = scene_ball(source, 1, VEC_ZERO).body;
    hexa_world *loaded = copy_world(source);
    for (int i = 0; i < 10; i++) {
        hexa_world *later = scene_floored();
        scene_ball(later, 1, VEC_ZERO);
        assert_fails(hexa_body_wake(later, ball), HEXA_ERROR_ID, "another world");
        hexa_world_destroy(later);
    }
    assert_ok(hexa_body_wake(loaded, ball));
    hexa_world_destroy(loaded);
    hexa_world_destroy(source);
}

Test(resume, a_shared_mesh_is_saved_once_and_shared_again) {
    static double heights[100 * 100];
    hexa_geometry field = {.kind = HEXA_GEOMETRY_HEIGHTFIELD,
                           .size = {1, 1, 0},
                           .heights = heights,
                           .columns = 100,
                           .rows = 100};
    hexa_shared_geometry *shared;
    hexa_shape_def def = hexa_shape_def_default();
    hexa_shape_id tiles[10];
    hexa_world *world = scene_floored();
    assert_ok(hexa_shared_geometry_create(&field, &shared));
    def.shared = shared;
    for (int i = 0; i < 10; i++) {
        tiles[i] = scene_shape(world, HEXA_BODY_WORLD, def);
    }
    hexa_shared_geometry_destroy(shared);
    saved file = save_world(world);
    assert_below((double)file.size, 1.1 * sizeof heights);
    hexa_world *loaded = load_world(file);
    hexa_shape_def last;
    assert_ok(hexa_shape_get_def(loaded, tiles[0], &def));
    assert_ok(hexa_shape_get_def(loaded, tiles[9], &last));
    assert_true(def.geometry.heights == last.geometry.heights);
    free(file.bytes);
    hexa_world_destroy(loaded);
    hexa_world_destroy(world);
}

Test(resume, every_body_of_a_loaded_world_counts_as_moved) {
    saved file = save_corners(WITH_SHAPES, 30);
    hexa_world *world = load_world(file);
    int count;
    assert_ok(hexa_world_get_moves(world, NULL, 0, &count));
    assert_equal(count, scene_stats(world).bodies);
    free(file.bytes);
    hexa_world_destroy(world);
}

// A new member of one of these needs a field in lib/physics/save, unless it is derived. Give it a
// value other than its default in every_kind.c, and then put the new size here.
Test(resume, no_state_has_been_added_and_left_unsaved) {
    const size_t sizes[][2] = {
        {sizeof(hexa_world_def), 200}, {sizeof(hx_tally), 64},        {sizeof(hx_body_state), 456},
        {sizeof(hx_shape_state), 120}, {sizeof(hx_pair), 120},        {sizeof(hx_contact), 144},
        {sizeof(hx_joint_state), 592}, {sizeof(hexa_joint_def), 320}, {sizeof(hexa_d6_def), 992},
        {sizeof(hx_d6_memory), 144},   {sizeof(hx_tree_state), 184},  {sizeof(hx_tree_joint), 64},
        {sizeof(hexa_event), 136}};
    for (int i = 0; sizeof(void *) == 8 && i < HX_COUNT_OF(sizes); i++) {
        assert_equal(sizes[i][0], sizes[i][1]);
    }
}

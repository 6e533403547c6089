// What a world asks of the heap, and what it does when refused.
#include <stdlib.h>

#include "physics/busy_world.h"
#include "support/heap.h"

Test(memory, steps_allocate_nothing_once_a_world_has_seen_its_busiest) {
    long at_start = heap_allocations();
    hexa_world *world = busy_world(1);
    scene_snapshot snapshot = scene_save(world);
    assert_above((double)(heap_allocations() - at_start), 100);
    long allocations = 0;
    for (int run = 0; run < 3; run++) {
        allocations = heap_allocations();
        assert_ok(hexa_world_restore_snapshot(world, snapshot.bytes, snapshot.size));
        for (int step = 0; step < 601; step++) {
            scene_run(world, SCENE_STEP);
        }
        allocations = heap_allocations() - allocations;
    }
    assert_equal(allocations, 0);
    free(snapshot.bytes);
    hexa_world_destroy(world);
}

Test(memory, every_failed_allocation_is_reported_and_survived) {
    hexa_status status = HEXA_ERROR_MEMORY;
    long allowed = 0;
    for (; status != HEXA_OK; allowed++) {
        hexa_world *world;
        heap_fail_after(allowed);
        status = busy_world_create(1, &world);
        status = status == HEXA_OK ? hexa_world_step(world, 0.01) : status;
        hexa_world_destroy(world);
        heap_fail_after(-1);
        assert_true(status == HEXA_OK || status == HEXA_ERROR_MEMORY);
    }
    assert_above((double)allowed, 100);
}

Test(memory, a_step_that_runs_out_can_be_restored) {
    hexa_world *world = busy_world(1);
    hexa_world *twin = busy_world(1);
    scene_snapshot snapshot = scene_save(world);
    for (hexa_status status = HEXA_ERROR_MEMORY; status != HEXA_OK;) {
        assert_ok(hexa_world_restore_snapshot(world, snapshot.bytes, snapshot.size));
        heap_fail_after(3);
        status = hexa_world_step(world, 0.5);
        heap_fail_after(-1);
        assert_true(status == HEXA_OK || status == HEXA_ERROR_MEMORY);
    }
    scene_run(twin, 0.5);
    assert_true(scene_hash(world) == scene_hash(twin));
    free(snapshot.bytes);
    hexa_world_destroy(world);
    hexa_world_destroy(twin);
}

Test(memory, the_limit_on_objects_is_refused_clearly) {
    if (sweep_size(0, 1) == 0) {
        cr_skip_test("it takes a gigabyte, so runs under --slow alone");
    }
    hexa_world *world = scene_wakeful(VEC_ZERO);
    hexa_body_def def = scene_body_def(HEXA_BODY_STATIC, hexa_pose_identity());
    hexa_body_id body;
    for (int i = 0; i < HEXA_MAX_OBJECTS; i++) {
        body = scene_body(world, def);
    }
    assert_fails(hexa_body_create(world, &def, &body), HEXA_ERROR_LIMIT, "HEXA_MAX_OBJECTS");
    assert_fails(hexa_world_step(world, 1e6), HEXA_ERROR_LIMIT, "HEXA_MAX_SUBSTEPS");
    hexa_world_destroy(world);
}

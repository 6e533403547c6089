// The host's allocator, and each call that creates something when that allocator fails.
#include <stdlib.h>

#include "base/error.h"
#include "embedding/samples.h"
#include "embedding/strict_heap.h"
#include "physics/busy_world.h"
#include "support/heap.h"

static uint64_t run_busy_world(void) {
    hexa_world *world = busy_world(1);
    scene_run(world, 0.5);
    uint64_t hash = scene_hash(world);
    hexa_world_destroy(world);
    return hash;
}

Test(allocator, a_world_runs_the_same_on_the_hosts_and_gives_every_block_back) {
    uint64_t expected = run_busy_world();
    strict_heap_use();
    heap_fail_after(0); // the C library's heap
    assert_true(run_busy_world() == expected);
    heap_fail_after(-1);
    assert_above((double)strict_heap_requests(), 100);
    assert_equal(strict_heap_blocks(), 0);

    long requests = strict_heap_requests();
    assert_ok(hexa_allocator_set(NULL, NULL, NULL));
    assert_true(run_busy_world() == expected);
    assert_equal(strict_heap_requests(), requests);
}

static void release_nothing(void *context, void *block) {
    (void)context;
    (void)block;
}

Test(allocator, it_is_set_whole_and_only_while_nothing_is_alive) {
    assert_fails(hexa_allocator_set(NULL, release_nothing, NULL), HEXA_ERROR_ARGUMENT, "allocate");
    strict_heap_use();
    hexa_world *world = scene_floored();
    assert_equal(hexa_allocator_block_count(), strict_heap_blocks());
    assert_fails(hexa_allocator_set(NULL, NULL, NULL), HEXA_ERROR_STATE, "alive");
    hexa_world_destroy(world);
    assert_equal(strict_heap_blocks(), 0);
}

TestSuite(out_of_memory, .init = samples_create, .fini = samples_destroy);

// ---- Things that stand alone

// Defines make_NOUN(), which makes a hexa_NOUN by the call given, into `made`, and destroys it.
#define MAKER(noun, ...)                                                                           \
    static hexa_status make_##noun(const void *def) {                                              \
        hexa_##noun *made = NULL;                                                                  \
        hexa_status status = __VA_ARGS__;                                                          \
        assert_true((status == HEXA_OK) == (made != NULL));                                        \
        hexa_##noun##_destroy(made);                                                               \
        return status;                                                                             \
    }

MAKER(world, hexa_world_create(def, &made))
MAKER(model, hexa_model_create(def, &made))
MAKER(gait, hexa_gait_create(def, &made))
MAKER(policy, hexa_policy_copy(def, &made))
MAKER(dynamics, hexa_dynamics_create(def, &made))
MAKER(shared_geometry, hexa_shared_geometry_create(def, &made))
MAKER(appearance, hexa_appearance_create(def, 1, &made))
MAKER(terrain, hexa_terrain_create(def, &made))
MAKER(route, hexa_route_fit(def, 0.1, &made))
MAKER(car, hexa_car_create(def, &made))
MAKER(follower, hexa_follower_create(def, &made))
MAKER(traffic, hexa_traffic_create(def, &made))

Test(out_of_memory, in_making_the_parts_of_a_simulation) {
    hexa_world_def world = hexa_world_def_default();
    hexa_model_def model = hexa_model_def_default();
    fail_each_allocation("world", make_world, &world);
    fail_each_allocation("model", make_model, &model);
    fail_each_allocation("gait", make_gait, &samples.gait);
    fail_each_allocation("policy", make_policy, samples.policy);
    fail_each_allocation("dynamics", make_dynamics, &samples.multibody);
    for (int i = 0; i < SCENE_SOLIDS; i++) {
        hexa_visual visual = {.geometry = scene_solid(i), .pose = hexa_pose_identity()};
        fail_each_allocation("shared geometry", make_shared_geometry, &visual.geometry);
        if (visual.geometry.kind != HEXA_GEOMETRY_HULL) {
            fail_each_allocation("appearance", make_appearance, &visual);
        }
    }
    hexa_terrain_def kind = hexa_terrain_def_default();
    hexa_terrain_grid_def grid = hexa_terrain_grid_def_default();
    grid.kinds = &kind;
    grid.kind_count = grid.level_count = 1;
    fail_each_allocation("terrain", make_terrain, &grid);
}

Test(out_of_memory, in_making_routes_and_their_drivers) {
    hexa_follower_def follower = hexa_follower_def_default();
    follower.car.route = samples.route;
    hexa_traffic_def traffic = hexa_traffic_def_default();
    traffic.routes = (const hexa_route *[]){samples.route};
    traffic.route_count = 1;
    fail_each_allocation("route", make_route, &samples.route_def);
    fail_each_allocation("car", make_car, &follower.car);
    fail_each_allocation("follower", make_follower, &follower);
    fail_each_allocation("traffic", make_traffic, &traffic);
}

static hexa_status record(const void *world) {
    hexa_recorder_def def = hexa_recorder_def_default();
    hexa_recorder *recorder;
    HX_TRY(hexa_recorder_create(&def, &recorder));
    hexa_status status = hexa_recorder_add_world(recorder, world);
    hexa_recorder_destroy(recorder);
    return status;
}

Test(out_of_memory, in_recording) {
    hexa_world *world = busy_world(1);
    fail_each_allocation("recorder", record, world);
    hexa_world_destroy(world);
}

// ---- Batches, and what runs on them

static hexa_status use_batch(const void *def) {
    hexa_batch *batch;
    HX_TRY(hexa_batch_create(def, &batch));
    hexa_status status = hexa_batch_step(batch, 0.01, NULL);
    status = status == HEXA_OK ? hexa_batch_clone(batch, 0, 1, 1) : status;
    status = status == HEXA_OK ? hexa_batch_set_ground(batch, NULL, 0) : status;
    hexa_batch_destroy(batch);
    return status;
}

Test(out_of_memory, in_each_kind_of_batch) {
    hexa_batch_def def = hexa_batch_def_default();
    def.model = samples.model;
    def.copy_count = 2;
    def.control = HEXA_BATCH_GAITS;
    fail_each_allocation("lanes", use_batch, &def);
    def.max_lanes = 1;
    fail_each_allocation("worlds", use_batch, &def);
    hexa_shape_def ground = scene_shape_def(
        hexa_geometry_heightfield((const double[9]){0}, 3, 3, 4, 4), hexa_pose_identity());
    def.max_lanes = 4;
    def.whole_body = def.self_collision = true;
    def.ground = &ground;
    def.ground_count = 1;
    fail_each_allocation("whole bodies", use_batch, &def);
}

MAKER(task, hexa_task_create(def, &made))

static hexa_status train(const void *def) {
    hexa_policy *policy = NULL;
    hexa_status status = hexa_train(def, &policy, NULL);
    hexa_policy_destroy(policy);
    return status;
}

Test(out_of_memory, in_training) {
    hexa_train_def def = hexa_train_def_default();
    def.task = &samples.task;
    def.rounds = 1;
    def.directions = 2;
    fail_each_allocation("task", make_task, &samples.task);
    fail_each_allocation("training", train, &def);
}

static hexa_status tune(const void *robot) {
    hexa_tune_def def = hexa_tune_def_default();
    def.robot = robot;
    def.evaluations = def.variants = 1;
    def.seconds = 1;
    hexa_tune_result result;
    return hexa_tune(&def, &result);
}

static hexa_status measure_torques(const void *robot) {
    double torques[18];
    return hexa_robot_measure_torques(robot, (hexa_gait_velocity){0.1, 0, 0}, torques, 18);
}

Test(out_of_memory, in_tuning) {
    hexa_robot_def robot = hexa_robot_def_default();
    robot.model = samples.model;
    fail_some_allocations("tuning", tune, &robot, sweep_size(4, 20));
    fail_some_allocations("torques", measure_torques, &robot, sweep_size(4, 20));
}

// ---- Things in a world

// A world with a ball on a hinge, for other things to be put on.
typedef struct test_stage {
    hexa_world *world;
    hexa_body_id body;
    hexa_mount mount;
} test_stage;

typedef struct addition {
    const char *name;
    hexa_status (*add)(const test_stage *stage);
} addition;

// Defines add_NOUN(), which sets the fields given in `def` and creates the thing.
#define ADDER(noun, id_type, ...)                                                                  \
    static hexa_status add_##noun(const test_stage *stage) {                                       \
        hexa_##noun##_def def = hexa_##noun##_def_default();                                       \
        hexa_##id_type##_id id;                                                                    \
        __VA_ARGS__;                                                                               \
        return hexa_##noun##_create(stage->world, &def, &id);                                      \
    }

ADDER(body, body, def.pose.position.z = 9)
ADDER(joint, joint, def.base.body_a = HEXA_BODY_WORLD, def.base.body_b = stage->body)
ADDER(d6, joint, def.base.body_a = HEXA_BODY_WORLD, def.base.body_b = stage->body)
ADDER(multibody, multibody, def = samples.multibody, def.solver = HEXA_SOLVER_ODE)
ADDER(robot, robot, def.model = samples.model, def.policy = samples.policy)
ADDER(vehicle, vehicle, def.tyre = hexa_tyre_road())
ADDER(character, character, def.position.z = 9)
ADDER(grab, grab, def.body = stage->body)
ADDER(motor, device, def.mount = stage->mount)
ADDER(brake, device, def.mount = stage->mount)
ADDER(encoder, device, def.mount = stage->mount)
ADDER(propeller, device, def.body = stage->body)
ADDER(pen, device, def.body = stage->body)
ADDER(led, device, def.body = stage->body)
ADDER(distance_sensor, device, def.base.body = stage->body)
ADDER(lidar, device, def.base.body = stage->body)
ADDER(gps, device, def.base.body = stage->body)
ADDER(compass, device, def.base.body = stage->body)
ADDER(imu, device, def.base.body = stage->body)
ADDER(touch_sensor, device, def.base.body = stage->body)

static hexa_status add_shape(const test_stage *stage) {
    hexa_shape_def def = scene_shape_def(scene_solid(SCENE_SOLIDS - 1), hexa_pose_identity());
    return hexa_shape_create(stage->world, stage->body, &def, NULL);
}

static hexa_status add_road(const test_stage *stage) {
    hexa_shape_def def = hexa_shape_def_default();
    return hexa_route_create_road(samples.route, stage->world, 6, &def, NULL);
}

static test_stage make_stage(void) {
    test_stage stage = {.world = scene_wakeful(VEC(0, 0, -SCENE_GRAVITY))};
    stage.body = scene_ball(stage.world, 0.1, VEC(5, 0, 5)).body;
    hexa_joint_def def = hexa_joint_def_make(HEXA_JOINT_HINGE, HEXA_BODY_WORLD, stage.body,
                                             VEC(6, 0, 5), VEC(0, 1, 0));
    hexa_joint_id hinge;
    assert_ok(hexa_joint_create(stage.world, &def, &hinge));
    stage.mount = hexa_mount_joint(hinge);
    return stage;
}

// A world in which the call failed must hold no more than before, and go on as its twin does.
static hexa_status add_to_stage(const void *context) {
    strict_heap_pause();
    test_stage stage = make_stage();
    test_stage twin = make_stage();
    strict_heap_resume();
    hexa_status status = ((const addition *)context)->add(&stage);
    strict_heap_pause();
    if (status != HEXA_OK) {
        hexa_world_stats now = scene_stats(stage.world);
        assert_true(now.bodies == 1 && now.shapes == 1 && now.joints == 1 && now.multibodies == 0);
        scene_run(stage.world, 0.02);
        scene_run(twin.world, 0.02);
        assert_true(scene_hash(stage.world) == scene_hash(twin.world));
    }
    hexa_world_destroy(stage.world);
    hexa_world_destroy(twin.world);
    return status;
}

#define ADDITION(noun)                                                                             \
    { #noun, add_##noun }

Test(out_of_memory, in_adding_anything_to_a_world) {
    static const addition additions[] = {ADDITION(body),         ADDITION(shape),
                                         ADDITION(joint),        ADDITION(d6),
                                         ADDITION(multibody),    ADDITION(robot),
                                         ADDITION(vehicle),      ADDITION(road),
                                         ADDITION(character),    ADDITION(grab),
                                         ADDITION(motor),        ADDITION(brake),
                                         ADDITION(encoder),      ADDITION(propeller),
                                         ADDITION(pen),          ADDITION(led),
                                         ADDITION(lidar),        ADDITION(gps),
                                         ADDITION(compass),      ADDITION(imu),
                                         ADDITION(touch_sensor), ADDITION(distance_sensor)};
    for (int i = 0; i < HX_COUNT_OF(additions); i++) {
        fail_each_allocation(additions[i].name, add_to_stage, &additions[i]);
    }
}

static hexa_status lay_endless_terrain(const void *def) {
    hexa_world_def world_def = hexa_world_def_default();
    hexa_world *world;
    hexa_endless_terrain *terrain = NULL;
    HX_TRY(hexa_world_create(&world_def, &world));
    hexa_status status = hexa_endless_terrain_create(world, def, &terrain);
    status = status == HEXA_OK ? hexa_endless_terrain_extend(terrain, VEC(3, 0, 0)) : status;
    hexa_endless_terrain_destroy(terrain);
    hexa_world_destroy(world);
    return status;
}

Test(out_of_memory, in_laying_endless_terrain) {
    hexa_terrain_def def = hexa_terrain_def_default();
    for (def.kind = HEXA_TERRAIN_SLOPE; def.kind <= HEXA_TERRAIN_BLOCKS; def.kind++) {
        def.amount = 0.02;
        def.width = 0.5;
        fail_each_allocation("endless terrain", lay_endless_terrain, &def);
    }
}

static hexa_status step_busy_world(const void *stepper) {
    strict_heap_pause();
    hexa_world *world = busy_world(1);
    hexa_world_def def;
    assert_ok(hexa_world_get_def(world, &def));
    def.stepper = *(const hexa_stepper *)stepper;
    assert_ok(hexa_world_set_def(world, &def));
    strict_heap_resume();
    hexa_status status = hexa_world_step(world, 0.3);
    hexa_world_destroy(world);
    return status;
}

Test(out_of_memory, in_a_step_on_either_back_end) {
    fail_each_allocation("step", step_busy_world, &(hexa_stepper){HEXA_STEPPER_AUTO});
    fail_each_allocation("step on ODE", step_busy_world, &(hexa_stepper){HEXA_STEPPER_EXACT});
}

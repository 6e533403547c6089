// An hour of walking, traffic and crane work in one process takes no more memory than its start.
#include <hexa/hexa.h>

#include "support/heap.h"
#include "support/scene.h"

#define FRAME 0.05 // s
#define SHIFT 40   // s: one round of every job

typedef struct yard {
    hexa_world *world;
    hexa_robot_id robot;
    hexa_joint_id slew, rope;
    hexa_body_id load;
    hexa_route *road;
    hexa_traffic *traffic;
} yard;

static void add_robot(yard *y) {
    hexa_model_def model_def = hexa_model_def_default();
    hexa_robot_def def = hexa_robot_def_default();
    hexa_model *model;
    assert_ok(hexa_model_create(&model_def, &model));
    def.model = model;
    assert_ok(hexa_robot_create(y->world, &def, &y->robot));
    hexa_model_destroy(model);
}

static void add_crane(yard *y) {
    hexa_body_id jib = scene_add(y->world, HEXA_BODY_DYNAMIC, hexa_geometry_box(8, 0.3, 0.3),
                                 hexa_pose_at(50, 0, 5))
                           .body;
    hexa_joint_def slew =
        hexa_joint_def_make(HEXA_JOINT_HINGE, HEXA_BODY_WORLD, jib, VEC(50, 0, 5), VEC(0, 0, 1));
    y->load = scene_cube(y->world, 0.5, VEC(54, 0, 0.25)).body;
    hexa_d6_def rope = hexa_d6_def_rope(jib, y->load, VEC(54, 0, 5), VEC(54, 0, 0.5), 4.6);
    rope.distance.winch_lower = 3;
    rope.distance.winch_upper = 4.6;
    assert_ok(hexa_joint_create(y->world, &slew, &y->slew));
    assert_ok(hexa_d6_create(y->world, &rope, &y->rope));
}

static void add_traffic(yard *y) {
    hexa_road_point points[] = {hexa_road_point_line(0, 20), hexa_road_point_line(200, 20)};
    points[0].type = HEXA_ROAD_AI_START;
    hexa_route_def road = hexa_route_def_default();
    road.points = points;
    road.point_count = 2;
    assert_ok(hexa_route_create(&road, &y->road));
    hexa_traffic_def def = hexa_traffic_def_default();
    def.routes = (const hexa_route *const *)&y->road;
    def.route_count = 1;
    assert_ok(hexa_traffic_create(&def, &y->traffic));
}

static void run_for(const yard *y, double seconds) {
    for (long frame = lround(seconds / FRAME); frame > 0; frame--) {
        scene_run(y->world, FRAME);
        assert_ok(hexa_traffic_step(y->traffic, FRAME));
    }
}

// The robot walks and rests, the crane lifts, turns and sets down, and a crate comes and goes.
static void work_shift(const yard *y) {
    scene_item crate = scene_cube(y->world, 0.3, VEC(0, -9, 1));
    assert_ok(hexa_robot_set_velocity(y->world, y->robot, (hexa_gait_velocity){0.06, 0.01, 0.1}));
    assert_ok(hexa_d6_set_winch(y->world, y->rope, -0.3));
    assert_ok(hexa_joint_set_motor(y->world, y->slew, 0.02, 2000));
    run_for(y, SHIFT * 0.6);
    assert_above(scene_state(y->world, y->load).center.z, 1.5);
    assert_ok(hexa_robot_set_velocity(y->world, y->robot, (hexa_gait_velocity){0, 0, 0}));
    assert_ok(hexa_d6_set_winch(y->world, y->rope, 0.3));
    assert_ok(hexa_joint_set_motor(y->world, y->slew, 0, 2000));
    run_for(y, SHIFT * 0.4);
    assert_below(scene_state(y->world, y->load).center.z, 0.45);
    assert_ok(hexa_body_destroy(y->world, crate.body));
}

Test(soak, an_hour_of_work_adds_no_memory) {
    yard y = {.world = scene_floored()};
    add_robot(&y);
    add_crane(&y);
    add_traffic(&y);
    work_shift(&y);
    work_shift(&y);
    // The C library keeps the first few freed blocks of each size, and counts them as in use.
    for (int i = 0; i < 16; i++) {
        assert_ok(hexa_body_destroy(y.world, scene_cube(y.world, 0.3, VEC(0, -9, 1)).body));
    }
    size_t settled = heap_bytes();
    int shifts = sweep_size(2, 3600 / SHIFT);
    for (int shift = 0; shift < shifts; shift++) {
        work_shift(&y);
    }
    assert_equal(heap_bytes(), settled);

    hexa_robot_state robot;
    hexa_traffic_stats traffic;
    assert_ok(hexa_robot_get_state(y.world, y.robot, &robot));
    assert_ok(hexa_traffic_get_stats(y.traffic, &traffic));
    assert_true(!robot.fell);
    assert_above((double)traffic.spawned, shifts * SHIFT / 4.0);
    hexa_traffic_destroy(y.traffic);
    hexa_route_destroy(y.road);
    hexa_world_destroy(y.world);
}

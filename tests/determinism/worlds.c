// Scenes of loose bodies, joints and cars.
#include "determinism/scenes.h"

#define GRID 9

static hexa_vec3 scatter(uint64_t *seed, double extent) {
    hexa_vec3 v;
    v.x = hx_random_uniform(seed, -extent, extent);
    v.y = hx_random_uniform(seed, -extent, extent);
    v.z = hx_random_uniform(seed, -extent, extent);
    return v;
}

static hexa_body_id add_body(hexa_world *world, hexa_geometry geometry, hexa_pose pose) {
    hexa_body_def def = hexa_body_def_default();
    def.pose = pose;
    def.settings.angular_damping = 0.1;
    hexa_shape_def shape = hexa_shape_def_default();
    shape.geometry = geometry;
    shape.material.bounce = 0.2;
    hexa_body_id body;
    require(hexa_body_create(world, &def, &body));
    require(hexa_shape_create(world, body, &shape, NULL));
    return body;
}

static hexa_vec3 position_of(const hexa_world *world, hexa_body_id body) {
    hexa_pose pose;
    require(hexa_body_get_pose(world, body, &pose));
    return pose.position;
}

// A bullet knocks down a pyramid, and a character walks into the ruin.
uint64_t boxes_scene(void) {
    hexa_world *world = make_world(NULL);
    hexa_body_id top;
    for (int row = 0; row < 7; row++) {
        for (int i = 0; i < 7 - row; i++) {
            top = add_body(world, hexa_geometry_box(0.2, 0.2, 0.2),
                           hexa_pose_at(0, 0.21 * i + 0.105 * row, 0.1 + 0.2 * row));
        }
    }
    hexa_character_def walker = hexa_character_def_default();
    walker.position = VEC(2, 0.5, 0);
    hexa_character_id character;
    require(hexa_character_create(world, &walker, &character));
    require(hexa_character_set_velocity(world, character, VEC(-1, 0.1, 0)));
    uint64_t hash = 0;
    hash_run(&hash, world, 3);
    hexa_body_id ball = add_body(world, hexa_geometry_sphere(0.15), hexa_pose_at(-3, 0.6, 0.4));
    require(hexa_body_set_bullet(world, ball, true));
    require(hexa_body_set_velocity(world, ball, VEC(60, 0, 0), VEC(0, 0, 9)));
    hash_run(&hash, world, 27);
    expect(position_of(world, top).z < 1, "the pyramid did not fall");
    hexa_world_destroy(world);
    return hash;
}

// So many boxes lie across each other that their contacts are swept in vector lanes.
uint64_t heap_scene(void) {
    hexa_world *world = make_world(NULL);
    uint64_t seed = 3;
    for (int i = 0; i < 100; i++) {
        int layer = i / 25;
        int row = i / 5 % 5;
        hexa_vec3 place = {0.23 * (i % 5) + 0.08 * (layer % 2), 0.23 * row + 0.08 * (layer % 2),
                           0.11 + 0.22 * layer};
        add_body(world, hexa_geometry_box(0.2, 0.2, 0.2),
                 hexa_pose_make(place, hexa_quat_from_vector(scatter(&seed, 0.04))));
    }
    uint64_t hash = 0;
    hash_run(&hash, world, 6);
    hexa_world_stats stats;
    require(hexa_world_get_stats(world, &stats));
    expect(stats.contacts > 400 && stats.iterative_islands < 10, "the boxes are not one heap");
    hexa_world_destroy(world);
    return hash;
}

static void hash_lidar(uint64_t *hash, hexa_world *world, hexa_body_id body) {
    hexa_lidar_def def = hexa_lidar_def_default();
    def.base.body = body;
    def.base.noise = 0.01;
    def.columns = 32;
    def.layers = 4;
    def.vertical_field_of_view = 1;
    hexa_device_id lidar;
    double ranges[32 * 4];
    int count;
    require(hexa_lidar_create(world, &def, &lidar));
    require(hexa_lidar_get_ranges(world, lidar, ranges, HX_COUNT_OF(ranges), &count));
    hash_doubles(hash, ranges, count);
}

// Solids of every kind fall in a heap, into a rough bowl.
uint64_t solids_scene(void) {
    uint64_t seed = 2;
    double heights[GRID * GRID];
    for (int i = 0; i < GRID * GRID; i++) {
        int x = i % GRID - GRID / 2;
        int y = i / GRID - GRID / 2;
        heights[i] = 0.04 * (x * x + y * y) + hx_random_uniform(&seed, 0, 0.05);
    }
    hexa_vec3 points[24];
    for (int i = 0; i < HX_COUNT_OF(points); i++) {
        points[i] = scatter(&seed, 0.12);
    }
    const hexa_vec3 corners[] = {{0, 0, 0}, {0.25, 0, 0}, {0, 0.25, 0}, {0, 0, 0.25}};
    const int triangles[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    const hexa_geometry solids[] = {hexa_geometry_sphere(0.1),
                                    hexa_geometry_box(0.3, 0.2, 0.1),
                                    hexa_geometry_capsule(0.06, 0.2),
                                    hexa_geometry_cylinder(0.1, 0.15),
                                    hexa_geometry_hull(points, HX_COUNT_OF(points)),
                                    hexa_geometry_mesh(corners, 4, triangles, 4)};
    hexa_shape_def bowl = hexa_shape_def_default();
    bowl.geometry = hexa_geometry_heightfield(heights, GRID, GRID, 4, 4);
    hexa_world *world = make_world(&bowl);
    hexa_body_id body;
    for (int i = 0; i < 24; i++) {
        hexa_vec3 position = hexa_vec3_add(scatter(&seed, 0.1), VEC(0, 0, 0.4 + 0.3 * i));
        hexa_quat rotation = hexa_quat_from_vector(scatter(&seed, 3));
        body = add_body(world, solids[i % HX_COUNT_OF(solids)], hexa_pose_make(position, rotation));
    }
    uint64_t hash = 0;
    hash_run(&hash, world, 25);
    hash_lidar(&hash, world, body);
    expect(fabs(position_of(world, body).z) < 2, "the last solid is not in the bowl");
    hexa_world_destroy(world);
    return hash;
}

// The first four links hang by each plain kind, and the others by 6-DoF joints.
static void hang_link(hexa_world *world, int index, hexa_body_id above, hexa_body_id link,
                      hexa_vec3 anchor) {
    if (index < HEXA_JOINT_D6) {
        hexa_joint_def def = hexa_joint_def_make(index, above, link, anchor, VEC(0.1, 1, 0.2));
        def.damping = index == HEXA_JOINT_FIXED ? 0 : 0.01;
        if (index == HEXA_JOINT_HINGE || index == HEXA_JOINT_SLIDER) {
            def.lower = -0.2;
            def.upper = 0.3;
            def.motor_velocity = 1;
            def.motor_max_force = 2;
        }
        require(hexa_joint_create(world, &def, NULL));
        return;
    }
    hexa_d6_def def = hexa_d6_def_character(above, link, anchor, VEC(1, 0, 0), 0.4, 0.7);
    def.axes[HEXA_D6_TWIST].drive.spring = index % 2 ? 5 : 0;
    def.axes[HEXA_D6_TWIST].target = 0.3;
    require(hexa_d6_create(world, &def, NULL));
}

// A chain, closed into a loop by a rope and a spring, swings down onto the floor.
uint64_t joints_scene(void) {
    hexa_world *world = make_world(NULL);
    hexa_body_id links[11] = {HEXA_BODY_WORLD};
    for (int i = 1; i < HX_COUNT_OF(links); i++) {
        links[i] =
            add_body(world, hexa_geometry_box(0.2, 0.05, 0.08), hexa_pose_at(0.25 * i, 0, 2));
        hang_link(world, i - 1, links[i - 1], links[i], VEC(0.25 * i - 0.125, 0, 2));
    }
    hexa_d6_def rope =
        hexa_d6_def_rope(HEXA_BODY_WORLD, links[10], VEC(1, 1, 2), VEC(2.5, 0, 2), 2.4);
    hexa_d6_def spring =
        hexa_d6_def_spring(links[2], links[7], VEC(0.5, 0, 2), VEC(1.75, 0, 2), 1, 20, 1);
    require(hexa_d6_create(world, &rope, NULL));
    require(hexa_d6_create(world, &spring, NULL));
    uint64_t hash = 0;
    hash_run(&hash, world, 40);
    expect(position_of(world, links[10]).z < 1.5, "the chain did not swing down");
    hexa_world_destroy(world);
    return hash;
}

static hexa_route *make_circuit(void) {
    const hexa_vec3 waypoints[] = {{0, 0, 0},   {20, 0, 0},   {45, 12, 0},
                                   {40, 40, 0}, {-10, 35, 0}, {-20, 5, 0}};
    hexa_route_def def = hexa_route_def_default();
    def.waypoints = waypoints;
    def.point_count = HX_COUNT_OF(waypoints);
    def.loop = true;
    def.smoothing = HEXA_SMOOTH_THROUGH;
    hexa_route *route;
    require(hexa_route_create(&def, &route));
    return route;
}

// A car on slipping tyres follows a circuit.
uint64_t cars_scene(void) {
    hexa_world *world = make_world(NULL);
    hexa_route *route = make_circuit();
    hexa_vehicle_def def = hexa_vehicle_def_default();
    def.tyre = hexa_tyre_road();
    hexa_follower_def driver = hexa_vehicle_def_to_follower(def);
    driver.car.route = route;
    hexa_vehicle_id car;
    hexa_follower *follower;
    require(hexa_vehicle_create(world, &def, &car));
    require(hexa_follower_create(&driver, &follower));
    uint64_t hash = 0;
    for (int i = 0; i < 100; i++) {
        require(hexa_vehicle_follow(world, car, follower, 1, 0.1, NULL));
        hash_run(&hash, world, 1);
    }
    hexa_car_state state;
    require(hexa_follower_get_state(follower, &state));
    expect(state.sample.distance > 30, "the car did not reach the bends");
    hexa_follower_destroy(follower);
    hexa_route_destroy(route);
    hexa_world_destroy(world);
    return hash;
}

uint64_t traffic_scene(void) {
    hexa_road_point points[] = {hexa_road_point_line(0, 0), hexa_road_point_line(40, 0),
                                hexa_road_point_bend(60, 20, false), hexa_road_point_line(60, 90)};
    points[0].type = HEXA_ROAD_AI_START;
    points[0].interval = 2;
    points[0].speed = 12;
    hexa_route_def route_def = hexa_route_def_default();
    route_def.points = points;
    route_def.point_count = HX_COUNT_OF(points);
    hexa_route *route;
    require(hexa_route_create(&route_def, &route));
    hexa_traffic_def def = hexa_traffic_def_default();
    def.routes = (const hexa_route *[]){route};
    def.route_count = 1;
    hexa_traffic *traffic;
    require(hexa_traffic_create(&def, &traffic));
    require(hexa_traffic_step(traffic, 30));
    hexa_traffic_car cars[16];
    int count;
    require(hexa_traffic_get_cars(traffic, cars, HX_COUNT_OF(cars), &count));
    expect(count > 2 && count <= HX_COUNT_OF(cars), "there is no traffic");
    uint64_t hash = 0;
    for (int i = 0; i < count; i++) {
        hash_vec3(&hash, cars[i].sample.position);
        hash_doubles(&hash, &cars[i].speed, 1);
    }
    hexa_traffic_destroy(traffic);
    hexa_route_destroy(route);
    return hash;
}

// A program written against release 0.2, through every header that it added. Never edit it: if it
// stops building or passing, the library has broken its promise.
#include <hexa/actuator.h>
#include <hexa/allocator.h>
#include <hexa/appearance.h>
#include <hexa/bus.h>
#include <hexa/character.h>
#include <hexa/dynamics.h>
#include <hexa/geo.h>
#include <hexa/hexa.h>
#include <hexa/lists.h>
#include <hexa/mechanism.h>
#include <hexa/mjcf.h>
#include <hexa/observation.h>
#include <hexa/pilot.h>
#include <hexa/policy.h>
#include <hexa/policy_file.h>
#include <hexa/recorder.h>
#include <hexa/save.h>
#include <hexa/sensor.h>
#include <hexa/task.h>
#include <hexa/terrain.h>
#include <hexa/train.h>
#include <hexa/tune.h>
#include <hexa/unity.h>
#include <hexa/watch.h>
#include <hexa/xacro.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect(bool holds, int line) {
    if (!holds) {
        (void)fprintf(stderr, "line %d; last error: %s\n", line, hexa_error_message());
        exit(1);
    }
}

#define EXPECT(condition) expect((condition), __LINE__)
#define OK(call) EXPECT((call) == HEXA_OK)
#define NEAR(value, expected, within) EXPECT(fabs((value) - (expected)) <= (within))

#define JOINTS 18
#define SCRATCH "release_0_2.tmp"

static const hexa_vec3 UP = {0, 0, 1};
static const hexa_vec3 GRAVITY = {0, 0, -9.81};
static char text[1 << 20];

// Each block has the pointer that malloc() gave just before it.
static void *allocate(void *calls, size_t size, size_t alignment) {
    char *raw = malloc(size + alignment + sizeof raw);
    if (!raw) {
        return NULL;
    }
    char *block = raw + sizeof raw;
    block += (alignment - (uintptr_t)block % alignment) % alignment;
    memcpy(block - sizeof raw, &raw, sizeof raw);
    ++*(long *)calls;
    return block;
}

static void release(void *calls, void *block) {
    char *raw;
    (void)calls;
    memcpy(&raw, (char *)block - sizeof raw, sizeof raw);
    free(raw);
}

static hexa_world *make_world(void) {
    hexa_world_def def = hexa_world_def_default();
    hexa_shape_def ground = hexa_shape_def_default();
    hexa_world *world = NULL;
    def.continuous = HEXA_CONTINUOUS_ALL;
    def.upper_bound = hexa_vec3_make(1000, 1000, 1000);
    ground.geometry = hexa_geometry_plane();
    OK(hexa_world_create(&def, &world));
    OK(hexa_shape_create(world, HEXA_BODY_WORLD, &ground, NULL));
    return world;
}

// A cube of 0.2 m.
static hexa_body_id add_cube(hexa_world *world, double x, double z, hexa_shape_id *shape) {
    hexa_geometry box = hexa_geometry_box(0.2, 0.2, 0.2);
    hexa_shared_geometry *shared = NULL;
    hexa_body_def def = hexa_body_def_default();
    hexa_shape_def shape_def = hexa_shape_def_default();
    hexa_body_id body;
    OK(hexa_shared_geometry_create(&box, &shared));
    def.pose = hexa_pose_at(x, 0, z);
    shape_def.shared = shared;
    OK(hexa_body_create(world, &def, &body));
    OK(hexa_shape_create(world, body, &shape_def, shape));
    hexa_shared_geometry_destroy(shared);
    return body;
}

static hexa_vec3 position_of(const hexa_world *world, hexa_body_id body) {
    hexa_pose pose;
    OK(hexa_body_get_pose(world, body, &pose));
    return pose.position;
}

static uint64_t hash_of(const hexa_world *world) {
    uint64_t hash = 0;
    OK(hexa_world_get_hash(world, &hash));
    return hash;
}

static void use_values(void) {
    hexa_version version = hexa_version_get();
    EXPECT(version.major > 0 || version.minor >= 2);

    hexa_geo_point origin = {48, 11, 500};
    hexa_geo_point place;
    hexa_vec3 local;
    OK(hexa_geo_from_local(origin, hexa_vec3_make(100, 200, 0), &place));
    OK(hexa_geo_to_local(origin, place, &local));
    NEAR(local.y, 200, 1e-3);
    EXPECT(place.latitude_deg > 48 && place.longitude_deg > 11);
    NEAR(hexa_pose_apply(hexa_level_frame(hexa_vec3_make(0, 1, 0)), UP).y, 1, 1e-12);
}

static void use_bodies(void) {
    hexa_world *world = make_world();
    hexa_shape_id shape;
    hexa_body_id floating = add_cube(world, 0, 1, NULL);
    hexa_body_id locked = add_cube(world, 1, 1, NULL);
    hexa_body_id disabled = add_cube(world, 2, 1, NULL);
    hexa_body_id carried = add_cube(world, 3, 0.1, &shape);
    OK(hexa_body_set_gravity_scale(world, floating, 0));
    OK(hexa_body_set_locks(world, locked, HEXA_LOCK_Z | HEXA_LOCK_TURNS));
    OK(hexa_body_set_enabled(world, disabled, false));
    OK(hexa_body_set_bullet(world, carried, true));
    OK(hexa_shape_set_traction(world, shape, (hexa_traction){.surface_velocity = {-0.5, 0, 0}}));
    OK(hexa_world_step(world, 1));
    NEAR(position_of(world, floating).z, 1, 1e-6);
    NEAR(position_of(world, locked).z, 1, 1e-6);
    NEAR(position_of(world, disabled).z, 1, 1e-6);
    NEAR(position_of(world, carried).x, 3.5, 0.1);

    hexa_divergence divergence;
    OK(hexa_body_sleep(world, floating));
    OK(hexa_world_get_divergence(world, &divergence));
    EXPECT(divergence.cause == HEXA_DIVERGENCE_NONE);
    hexa_world_destroy(world);
}

static void use_queries(void) {
    hexa_world *world = make_world();
    hexa_shape_id shapes[2];
    hexa_body_id near_cube = add_cube(world, 1, 1, &shapes[0]);
    add_cube(world, 2, 1, &shapes[1]);
    hexa_ray rays[] = {{{0, 0, 1}, {1, 0, 0}, 10}, {{0, 0, 1}, {0, 0, 1}, 10}};
    hexa_ray_hit hits[2];
    OK(hexa_world_cast_rays(world, rays, 2, NULL, hits));
    EXPECT(hits[0].found && !hits[1].found);

    hexa_geometry ball = hexa_geometry_sphere(0.1);
    hexa_nearest nearest;
    hexa_separation separation;
    OK(hexa_world_cast_shape(world, &ball, hexa_pose_at(0, 0, 1), rays[0].direction, 10, NULL,
                             hits));
    OK(hexa_world_find_nearest(world, &ball, hexa_pose_at(0.5, 0, 1), 10, NULL, &nearest));
    OK(hexa_shape_get_separation(world, shapes[0], shapes[1], &separation));
    NEAR(hits[0].distance, 0.8, 1e-3);
    EXPECT(hexa_id_equal(nearest.body.id, near_cube.id));
    NEAR(separation.distance, 0.8, 1e-3);
    hexa_world_destroy(world);
}

static void use_ranging(hexa_world *world, hexa_body_id body) {
    hexa_distance_sensor_def distance = hexa_distance_sensor_def_default();
    hexa_lidar_def lidar = hexa_lidar_def_default();
    hexa_device_id sensor;
    hexa_device_kind kind;
    double ranges[3];
    int count = 0;
    distance.base.body = lidar.base.body = body;
    lidar.columns = 3;
    OK(hexa_distance_sensor_create(world, &distance, &sensor));
    OK(hexa_distance_sensor_get_value(world, sensor, ranges));
    NEAR(ranges[0], 0.7, 0.01);
    OK(hexa_lidar_create(world, &lidar, &sensor));
    OK(hexa_lidar_get_ranges(world, sensor, ranges, 3, &count));
    OK(hexa_lidar_get_def(world, sensor, &lidar));
    OK(hexa_device_get_kind(world, sensor, &kind));
    EXPECT(count == 3 && lidar.columns == 3 && kind == HEXA_DEVICE_LIDAR);
    NEAR(ranges[1], 0.7, 0.01);
}

static void use_sensors(void) {
    hexa_world *world = make_world();
    hexa_body_id body = add_cube(world, 0, 0.1, NULL);
    add_cube(world, 0.8, 0.1, NULL);
    hexa_gps_def gps = hexa_gps_def_default();
    hexa_compass_def compass = hexa_compass_def_default();
    hexa_imu_def imu = hexa_imu_def_default();
    hexa_touch_sensor_def touch = hexa_touch_sensor_def_default();
    hexa_device_id sensors[4];
    gps.base.body = compass.base.body = imu.base.body = touch.base.body = body;
    OK(hexa_gps_create(world, &gps, &sensors[0]));
    OK(hexa_compass_create(world, &compass, &sensors[1]));
    OK(hexa_imu_create(world, &imu, &sensors[2]));
    OK(hexa_touch_sensor_create(world, &touch, &sensors[3]));
    OK(hexa_world_step(world, 1));

    hexa_gps_reading where;
    hexa_vec3 north;
    hexa_imu_reading motion;
    hexa_touch_reading felt;
    OK(hexa_gps_get_reading(world, sensors[0], &where));
    OK(hexa_compass_get_north(world, sensors[1], &north));
    OK(hexa_imu_get_reading(world, sensors[2], &motion));
    OK(hexa_touch_sensor_get_reading(world, sensors[3], &felt));
    NEAR(where.position.z, 0.1, 0.01);
    NEAR(north.y, 1, 1e-3);
    NEAR(motion.acceleration.z, 9.81, 0.1);
    EXPECT(felt.touching && felt.force.z > 0);
    use_ranging(world, body);
    hexa_world_destroy(world);
}

static void use_character_and_joint(void) {
    hexa_world *world = make_world();
    hexa_character_def def = hexa_character_def_default();
    hexa_character_id character;
    hexa_character_state state;
    OK(hexa_character_create(world, &def, &character));
    OK(hexa_character_set_velocity(world, character, hexa_vec3_make(0, 1, 0)));
    OK(hexa_character_jump(world, character, 2));

    hexa_unity_joint unity = hexa_unity_joint_default();
    hexa_d6_def d6;
    unity.body = add_cube(world, 5, 1, NULL);
    unity.motion[2] = HEXA_D6_LIMITED;
    unity.linear_limit.limit = 0.25;
    OK(hexa_d6_def_from_unity(world, &unity, &d6));
    OK(hexa_d6_create(world, &d6, NULL));

    OK(hexa_world_step(world, 2));
    OK(hexa_character_get_state(world, character, &state));
    EXPECT(state.on_ground);
    NEAR(state.position.y, 2, 0.05);
    NEAR(position_of(world, unity.body).z, 0.75, 0.02);
    OK(hexa_character_destroy(world, character));
    hexa_world_destroy(world);
}

// A pendulum of 2 kg, which sticks out level by 0.5 m.
static hexa_mechanism *load_pendulum(void) {
    static const char xacro[] =
        "<robot name='pendulum' xmlns:xacro='http://www.ros.org/wiki/xacro'>"
        "<xacro:arg name='mass' default='1'/><link name='stand'/><link name='arm'><inertial>"
        "<origin xyz='${1 / 2} 0 0'/><mass value='$(arg mass)'/>"
        "<inertia ixx='0.01' iyy='0.01' izz='0.01'/></inertial></link>"
        "<joint name='pivot' type='continuous'><parent link='stand'/><child link='arm'/>"
        "<axis xyz='0 1 0'/></joint></robot>";
    FILE *file = fopen(SCRATCH, "w");
    EXPECT(file && fputs(xacro, file) >= 0 && fclose(file) == 0);
    hexa_xacro_argument mass = {"mass", "2"};
    hexa_load_def def = hexa_load_def_default();
    hexa_mechanism *mechanism = NULL;
    def.arguments = &mass;
    def.argument_count = 1;
    def.base = HEXA_BASE_FIXED;
    OK(hexa_xacro_format(SCRATCH, &def, text, sizeof text, NULL));
    EXPECT(strstr(text, "0.5 0 0") && !strstr(text, "${"));
    OK(hexa_mechanism_load(SCRATCH, &def, &mechanism));
    return mechanism;
}

static void use_mechanism(void) {
    hexa_mechanism *mechanism = load_pendulum();
    hexa_mechanism_info info;
    hexa_multibody_def def;
    int joint = -1;
    size_t length = 0;
    OK(hexa_mjcf_format(mechanism, text, sizeof text, &length));
    hexa_mechanism_destroy(mechanism);
    OK(hexa_mechanism_parse(text, length, "pendulum.xml", NULL, &mechanism));
    OK(hexa_mechanism_get_info(mechanism, &info));
    OK(hexa_mechanism_find_joint(mechanism, "pivot", &joint));
    OK(hexa_mechanism_get_multibody_def(mechanism, &def));
    EXPECT(info.fixed_base && info.joint_count == 1 && joint == 0);

    hexa_dynamics *dynamics = NULL;
    double torque = 0;
    double inertia = 0;
    double jacobian[6];
    OK(hexa_dynamics_create(&def, &dynamics));
    OK(hexa_dynamics_get_forces(dynamics, GRAVITY, NULL, &torque, 1));
    OK(hexa_dynamics_get_mass_matrix(dynamics, &inertia, 1));
    OK(hexa_dynamics_get_jacobian(dynamics, 1, hexa_vec3_make(0.5, 0, 0), jacobian, 1));
    NEAR(torque, -9.81, 1e-3);
    NEAR(inertia, 0.51, 0.01);
    NEAR(jacobian[2], -0.5, 1e-6);
    hexa_dynamics_destroy(dynamics);

    hexa_visual bob = {1, hexa_geometry_sphere(0.1), hexa_pose_at(0.5, 0, 0), {1, 0, 0, 1}};
    hexa_appearance *appearance = NULL;
    hexa_multibody_id multibody;
    hexa_world *world = make_world();
    OK(hexa_appearance_create(&bob, 1, &appearance));
    def.appearance = appearance;
    OK(hexa_multibody_create(world, &def, &multibody));
    hexa_appearance_destroy(appearance);
    hexa_mechanism_destroy(mechanism);
    OK(hexa_world_step(world, 0.1));
    hexa_world_destroy(world);
}

static void use_saving(hexa_world *world, hexa_robot_id robot) {
    hexa_world *loaded = NULL;
    hexa_robot_id listed;
    size_t size = 0;
    int count = 0;
    OK(hexa_world_save(world, SCRATCH));
    OK(hexa_world_save_bytes(world, text, sizeof text, &size));
    OK(hexa_world_load(SCRATCH, &loaded));
    OK(hexa_world_get_robots(loaded, &listed, 1, &count));
    EXPECT(count == 1 && hexa_id_equal(listed.id, hexa_world_adopt_id(loaded, robot.id)));
    OK(hexa_world_get_bodies(loaded, NULL, 0, &count));
    EXPECT(count == JOINTS + 1);
    OK(hexa_world_step(loaded, 0.5));

    OK(hexa_robot_destroy(world, robot));
    OK(hexa_world_roll_back(world, text, size));
    OK(hexa_world_step(world, 0.5));
    EXPECT(hash_of(world) == hash_of(loaded));
    hexa_world_destroy(loaded);
    text[size / 2] = (char)(text[size / 2] ^ 1);
    EXPECT(hexa_world_load_bytes(text, size, &loaded) == HEXA_ERROR_FORMAT);
}

static void use_recorder(hexa_world *world) {
    hexa_recorder_def def = hexa_recorder_def_default();
    hexa_recorder *recorder = NULL;
    OK(hexa_recorder_create(&def, &recorder));
    for (int frame = 0; frame < 3; frame++) {
        OK(hexa_world_step(world, 0.02));
        OK(hexa_recorder_add_world(recorder, world));
    }
    OK(hexa_recorder_save(recorder, "walk", SCRATCH));
    hexa_recorder_destroy(recorder);
    FILE *file = fopen(SCRATCH, "rb");
    EXPECT(file && fread(text, 1, 4, file) == 4 && fclose(file) == 0);
    EXPECT(memcmp(text, "glTF", 4) == 0);
}

static void use_real_servos(const hexa_model *model) {
    hexa_actuator kind;
    hexa_actuator unit;
    hexa_gait_def gait;
    OK(hexa_actuator_from_name("mx28", &kind));
    OK(hexa_actuator_sample_unit(&kind, 7, 0, &unit));
    NEAR(unit.stall_torque, kind.stall_torque, kind.spread * kind.stall_torque);
    OK(hexa_model_get_gait_def_for_actuator(model, &kind, &gait));

    hexa_world_def world_def = hexa_world_def_default();
    hexa_world *world = NULL;
    hexa_terrain_def slope;
    hexa_endless_terrain *terrain = NULL;
    OK(hexa_world_create(&world_def, &world));
    OK(hexa_terrain_def_from_name("slope:3", &slope));
    OK(hexa_endless_terrain_create(world, &slope, &terrain));
    OK(hexa_endless_terrain_extend(terrain, UP));
    hexa_endless_terrain_destroy(terrain);

    hexa_robot_def def = hexa_robot_def_default();
    hexa_robot_id robot;
    hexa_robot_state state;
    const hexa_watch *watch = NULL;
    hexa_watch_state watched;
    def.model = model;
    def.gait = &gait;
    def.actuator = &kind;
    def.watch.hold_heading = true;
    def.pose.position.x = -0.4;
    OK(hexa_robot_create(world, &def, &robot));
    OK(hexa_robot_set_velocity(world, robot, (hexa_gait_velocity){0.05, 0, 0}));
    OK(hexa_world_step(world, 5));
    OK(hexa_robot_get_state(world, robot, &state));
    OK(hexa_robot_get_watch(world, robot, &watch));
    OK(hexa_watch_get_state(watch, &watched));
    NEAR(state.pose.position.x, -0.4 + 0.23, 0.06);
    EXPECT(watched.fault_count == 0);
    use_saving(world, robot);
    use_recorder(world);
    hexa_world_destroy(world);
}

static bool count_bytes(void *total, int address, const uint8_t *bytes, size_t count) {
    (void)address, (void)bytes;
    *(size_t *)total += count;
    return true;
}

static void use_pilot(const hexa_model *model) {
    static double memory[HEXA_PILOT_SIZE(6, 3) / sizeof(double) + 1];
    hexa_gait_def gait;
    hexa_servo_map map;
    size_t sent = 0;
    OK(hexa_model_get_gait_def(model, &gait));
    OK(hexa_model_get_servo_map(model, &map));
    OK(hexa_servo_map_limit_gait(&map, &gait));
    hexa_pilot_def def = hexa_pilot_def_default();
    hexa_pilot *pilot = NULL;
    def.gait = &gait;
    def.bus.map = &map;
    def.bus.write = count_bytes;
    def.bus.context = &sent;
    OK(hexa_protocol_from_name("pca9685", &def.bus.protocol));
    OK(hexa_pilot_init(memory, sizeof memory, &def, &pilot));

    hexa_orders orders = hexa_orders_default();
    hexa_pilot_state state;
    hexa_bus_counts counts;
    orders.velocity.vx = 0.05;
    for (int tick = 0; tick < 1000; tick++) {
        OK(hexa_pilot_order(pilot, &orders));
        OK(hexa_pilot_tick(pilot, NULL, 0));
    }
    OK(hexa_pilot_get_state(pilot, &state));
    OK(hexa_bus_get_counts(state.bus, &counts));
    EXPECT(state.stage == HEXA_PILOT_UP && !state.timed_out && counts.sends == 1000 && sent > 0);
}

static void use_batch(const hexa_model *model) {
    hexa_terrain_def blocks = hexa_terrain_def_default();
    hexa_terrain_grid_def grid = hexa_terrain_grid_def_default();
    hexa_terrain *terrain = NULL;
    hexa_shape_def ground;
    blocks.kind = HEXA_TERRAIN_BLOCKS;
    blocks.amount = 0.01;
    grid.kinds = &blocks;
    grid.kind_count = 1;
    OK(hexa_terrain_create(&grid, &terrain));
    OK(hexa_terrain_get_shape(terrain, &ground));

    hexa_batch_def def = hexa_batch_def_default();
    hexa_batch *batch = NULL;
    size_t size = 0;
    def.model = model;
    def.copy_count = 3;
    def.control = HEXA_BATCH_GAITS;
    def.whole_body = true;
    OK(hexa_batch_create(&def, &batch));
    OK(hexa_batch_set_ground(batch, &ground, 1));
    hexa_terrain_destroy(terrain);
    hexa_copy_def copy = hexa_copy_def_default();
    copy.velocity.vx = 0.05;
    copy.placing = HEXA_PLACE_ON_GROUND;
    OK(hexa_batch_reset_many(batch, (int[]){0}, &copy, 1));
    OK(hexa_batch_step(batch, 1, NULL));
    OK(hexa_batch_clone(batch, 0, 1, 1));
    OK(hexa_batch_save_copy(batch, 0, text, sizeof text, &size));
    OK(hexa_batch_restore_copy(batch, 2, text, size));
    OK(hexa_batch_step(batch, 1, NULL));

    hexa_observation_def observed = hexa_observation_def_default();
    double rows[3][7];
    int length = 0;
    observed.parts = HEXA_OBSERVE_POSE;
    OK(hexa_batch_get_observation_size(batch, &observed, &length));
    EXPECT(length == 7);
    OK(hexa_batch_observe(batch, &observed, (double *)rows, 3 * length));
    EXPECT(rows[0][0] > 0.03 && rows[1][0] == rows[0][0] && rows[2][0] == rows[0][0]);
    hexa_batch_destroy(batch);
}

static void use_task(const hexa_task_def *def) {
    hexa_task *task = NULL;
    hexa_task_view view;
    float actions[JOINTS] = {0};
    OK(hexa_task_create(def, &task));
    OK(hexa_task_get_view(task, &view));
    EXPECT(view.copy_count == 1 && view.action_count == JOINTS);
    OK(hexa_task_reset(task, NULL, NULL, 1));
    OK(hexa_task_set_command(task, 0, (hexa_gait_velocity){0, 0, 0}));
    for (int step = 0; step < 10; step++) {
        OK(hexa_task_step(task, actions, JOINTS));
    }
    EXPECT(!view.fell[0] && view.terms[HEXA_REWARD_TRACKING] > 0);
    EXPECT(strcmp(hexa_reward_name(HEXA_REWARD_TRACKING), "tracking") == 0);
    hexa_task_destroy(task);
}

static void use_learning(const hexa_model *model) {
    hexa_task_def task;
    OK(hexa_task_def_from_model(model, NULL, &task));
    use_task(&task);

    hexa_train_def def = hexa_train_def_default();
    hexa_train_report report;
    hexa_policy *policy = NULL;
    size_t length = 0;
    def.task = &task;
    def.rounds = 1;
    def.directions = 2;
    OK(hexa_train(&def, &policy, &report));
    EXPECT(report.rounds == 1);
    OK(hexa_policy_format(policy, text, sizeof text, &length));
    hexa_policy_destroy(policy);
    OK(hexa_policy_parse(text, length, NULL, &policy));
    OK(hexa_policy_check_robot(policy, model));

    hexa_policy_state state = {0};
    hexa_policy_senses senses = {.down = {0, 0, -1}};
    double angles[JOINTS];
    OK(hexa_policy_step(policy, &state, (hexa_gait_velocity){0, 0, 0}, &senses, angles, JOINTS));
    NEAR(angles[1], (double)policy->joints[1].stand, 0.2);
    hexa_policy_destroy(policy);
}

static void use_tuner(const hexa_model *model) {
    hexa_robot_def robot = hexa_robot_def_default();
    hexa_tune_def def = hexa_tune_def_default();
    hexa_gait_def gait;
    hexa_gait_trial trial;
    robot.model = model;
    def.robot = &robot;
    def.objectives = HEXA_OBJECTIVE_SPEED | HEXA_OBJECTIVE_ENERGY;
    def.variants = 1;
    def.seconds = 2;
    OK(hexa_model_get_gait_def(model, &gait));
    OK(hexa_tune_try(&def, &gait, &trial));
    EXPECT(!trial.failed && trial.speed > 0 && trial.score > 0);
}

static void use_roads(void) {
    hexa_road_point points[21];
    hexa_route_def def = hexa_route_def_default();
    hexa_route *route = NULL;
    for (int i = 0; i < 21; i++) {
        points[i] = hexa_road_point_line(5 * i, 0.01 * (i % 2));
        points[i].position.z = 0.25 * i;
    }
    def.points = points;
    def.point_count = 21;
    OK(hexa_route_fit(&def, 0.1, &route));
    NEAR(hexa_route_get_length(route), 100, 0.2);

    hexa_world *world = make_world();
    hexa_ray_hit hit;
    OK(hexa_route_create_road(route, world, 6, NULL, NULL));
    OK(hexa_world_cast_ray(world, hexa_vec3_make(50, 0, 10), GRAVITY, 20, NULL, &hit));
    NEAR(hit.point.z, 2.5, 0.2);
    EXPECT(hexa_tyre_road().peak_slip > 0);
    hexa_world_destroy(world);
    hexa_route_destroy(route);
}

static hexa_model *make_model(void) {
    hexa_model_def def = hexa_model_def_default();
    hexa_model *model = NULL;
    size_t size = 0;
    OK(hexa_model_create(&def, &model));
    OK(hexa_urdf_save(model, SCRATCH));
    hexa_model_destroy(model);
    OK(hexa_model_import(SCRATCH, NULL, &model));
    OK(hexa_model_pack(model, text, sizeof text, &size));
    hexa_model_destroy(model);
    OK(hexa_model_unpack(text, size, &model));
    return model;
}

int main(void) {
    long allocations = 0;
    OK(hexa_allocator_set(allocate, release, &allocations));
    use_values();
    use_bodies();
    use_queries();
    use_sensors();
    use_character_and_joint();
    use_mechanism();
    use_roads();

    hexa_model *model = make_model();
    use_real_servos(model);
    use_pilot(model);
    use_batch(model);
    use_learning(model);
    use_tuner(model);
    hexa_model_destroy(model);

    EXPECT(remove(SCRATCH) == 0);
    EXPECT(allocations > 0 && hexa_allocator_block_count() == 0);
    OK(hexa_allocator_set(NULL, NULL, NULL));
    return 0;
}

// A program written against release 0.1, through every header that it had. Never edit it: if it
// stops building or passing, the library has broken its promise.
#include <hexa/base.h>
#include <hexa/batch.h>
#include <hexa/body.h>
#include <hexa/brake.h>
#include <hexa/car.h>
#include <hexa/d6.h>
#include <hexa/device.h>
#include <hexa/draw.h>
#include <hexa/encoder.h>
#include <hexa/follower.h>
#include <hexa/gait.h>
#include <hexa/gait_def.h>
#include <hexa/gait_file.h>
#include <hexa/geometry.h>
#include <hexa/hexa.h>
#include <hexa/id.h>
#include <hexa/joint.h>
#include <hexa/led.h>
#include <hexa/leg.h>
#include <hexa/mass.h>
#include <hexa/math.h>
#include <hexa/model.h>
#include <hexa/motor.h>
#include <hexa/multibody.h>
#include <hexa/pen.h>
#include <hexa/propeller.h>
#include <hexa/query.h>
#include <hexa/robot.h>
#include <hexa/route.h>
#include <hexa/route_file.h>
#include <hexa/servo_map.h>
#include <hexa/shape.h>
#include <hexa/snapshot.h>
#include <hexa/traffic.h>
#include <hexa/urdf.h>
#include <hexa/vehicle.h>
#include <hexa/world.h>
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

static const hexa_vec3 UP = {0, 0, 1};
static char text[1 << 18];

static hexa_world *make_world(void) {
    hexa_world_def def = hexa_world_def_default();
    hexa_shape_def ground = hexa_shape_def_default();
    hexa_world *world = NULL;
    ground.geometry = hexa_geometry_plane();
    ground.material.friction = 1;
    OK(hexa_world_create(&def, &world));
    OK(hexa_shape_create(world, HEXA_BODY_WORLD, &ground, NULL));
    return world;
}

static hexa_body_id add_cube(hexa_world *world, hexa_body_kind kind, double x, double z) {
    hexa_body_def def = hexa_body_def_default();
    hexa_shape_def shape = hexa_shape_def_default();
    hexa_body_id body;
    def.kind = kind;
    def.pose = hexa_pose_at(x, 0, z);
    shape.geometry = hexa_geometry_box(0.1, 0.1, 0.1);
    shape.color = hexa_color_from_rgb(0x336699);
    OK(hexa_body_create(world, &def, &body));
    OK(hexa_shape_create(world, body, &shape, NULL));
    return body;
}

static hexa_vec3 position_of(const hexa_world *world, hexa_body_id body) {
    hexa_body_state state;
    OK(hexa_body_get_state(world, body, &state));
    return state.pose.position;
}

static void count_solid(void *context, const hexa_draw_solid *solid) {
    *(int *)context += solid->geometry.kind == HEXA_GEOMETRY_BOX;
}

static void use_values(void) {
    hexa_geometry box = hexa_geometry_box(1, 2, 3);
    hexa_mass mass;
    OK(hexa_mass_from_geometry(&box, 10, &mass));
    NEAR(hexa_mass_add(mass, hexa_mass_scale(mass, 2)).mass, 180, 1e-9);
    hexa_pose turned = hexa_pose_make(UP, hexa_quat_from_rpy(0, 0, HEXA_PI / 2));
    NEAR(hexa_pose_apply(turned, hexa_vec3_make(1, 0, 0)).y, 1, 1e-12);

    hexa_geometry bad = hexa_geometry_sphere(-1);
    EXPECT(hexa_mass_from_geometry(&bad, 1, &mass) == HEXA_ERROR_ARGUMENT);
    EXPECT(hexa_error_last()->has_value && strstr(hexa_error_last()->field, "radius"));
    EXPECT(HEXA_VERSION_MAJOR > 0 || HEXA_VERSION_MINOR >= 1);
}

static void use_world(void) {
    hexa_world *world = make_world();
    hexa_body_id cube = add_cube(world, HEXA_BODY_DYNAMIC, 0, 1);
    const hexa_event *events;
    int count = 0;
    size_t size = 0;
    uint64_t hashes[2];
    OK(hexa_world_save_snapshot(world, text, sizeof text, &size));
    for (int run = 0; run < 2; run++) {
        OK(hexa_world_restore_snapshot(world, text, size));
        OK(hexa_world_step(world, 3));
        OK(hexa_world_get_hash(world, &hashes[run]));
    }
    OK(hexa_world_get_events(world, &events, &count));
    EXPECT(hashes[0] == hashes[1] && count >= 2 && events[0].kind == HEXA_EVENT_CONTACT_BEGIN);

    hexa_ray_hit hit;
    OK(hexa_world_cast_ray(world, UP, hexa_vec3_scale(UP, -1), HEXA_UNLIMITED, NULL, &hit));
    EXPECT(hit.found && hexa_id_equal(hit.body.id, cube.id));
    NEAR(hit.distance, 0.9, 0.01);
    hexa_grab_def grab_def = hexa_grab_def_default();
    hexa_grab_id grab;
    grab_def.body = hit.body;
    grab_def.point = hit.point;
    OK(hexa_grab_create(world, &grab_def, &grab));
    OK(hexa_grab_set_target(world, grab, UP));
    OK(hexa_world_step(world, 3));
    NEAR(position_of(world, cube).z, 0.95, 0.1);

    int boxes = 0;
    hexa_draw draw = hexa_draw_default();
    draw.context = &boxes;
    draw.solid = count_solid;
    OK(hexa_world_draw(world, &draw));
    OK(hexa_body_destroy(world, cube));
    EXPECT(boxes == 1 && hexa_body_wake(world, cube) == HEXA_ERROR_ID);
    hexa_world_destroy(world);
}

static void use_joints(void) {
    hexa_world *world = make_world();
    hexa_body_id rotor = add_cube(world, HEXA_BODY_DYNAMIC, 0, 1);
    hexa_body_id load = add_cube(world, HEXA_BODY_DYNAMIC, 5, 1);
    hexa_joint_def hinge_def =
        hexa_joint_def_make(HEXA_JOINT_HINGE, HEXA_BODY_WORLD, rotor, UP, UP);
    hexa_d6_def rope_def = hexa_d6_def_rope(HEXA_BODY_WORLD, load, hexa_vec3_make(5, 0, 4),
                                            hexa_vec3_make(5, 0, 1), 3);
    hexa_joint_id hinge;
    hexa_joint_id rope;
    OK(hexa_joint_create(world, &hinge_def, &hinge));
    OK(hexa_d6_create(world, &rope_def, &rope));
    OK(hexa_d6_set_winch(world, rope, -0.5));

    hexa_motor_def motor_def = hexa_motor_def_default();
    hexa_brake_def brake_def = hexa_brake_def_default();
    hexa_encoder_def encoder_def = hexa_encoder_def_default();
    hexa_device_id devices[3];
    motor_def.mount = brake_def.mount = encoder_def.mount = hexa_mount_joint(hinge);
    OK(hexa_motor_create(world, &motor_def, &devices[0]));
    OK(hexa_brake_create(world, &brake_def, &devices[1]));
    OK(hexa_encoder_create(world, &encoder_def, &devices[2]));
    OK(hexa_motor_set_position(world, devices[0], 1));
    OK(hexa_brake_set_damping(world, devices[1], 0.01));
    OK(hexa_world_step(world, 2));

    double angle = 0;
    hexa_joint_state state;
    OK(hexa_encoder_get_position(world, devices[2], &angle));
    OK(hexa_joint_get_state(world, hinge, &state));
    NEAR(angle, 1, 0.01);
    NEAR(state.position, 1, 0.01);
    NEAR(position_of(world, load).z, 2, 0.05);
    OK(hexa_device_destroy(world, devices[0]));
    hexa_world_destroy(world);
}

static void use_body_devices(void) {
    hexa_world *world = make_world();
    hexa_propeller_def propeller_def = hexa_propeller_def_default();
    hexa_pen_def pen_def = hexa_pen_def_default();
    hexa_led_def led_def = hexa_led_def_default();
    hexa_device_id devices[3];
    propeller_def.body = pen_def.body = led_def.body = add_cube(world, HEXA_BODY_DYNAMIC, 0, 1);
    propeller_def.axis = UP;
    propeller_def.torque_constants[0] = 0;
    OK(hexa_propeller_create(world, &propeller_def, &devices[0]));
    OK(hexa_pen_create(world, &pen_def, &devices[1]));
    OK(hexa_led_create(world, &led_def, &devices[2]));
    OK(hexa_propeller_set_velocity(world, devices[0], sqrt(9.81)));
    OK(hexa_led_set_value(world, devices[2], 1));
    OK(hexa_world_step(world, 1));

    int strokes = 0;
    hexa_color light;
    OK(hexa_pen_get_strokes(world, devices[1], NULL, 0, &strokes));
    OK(hexa_led_get_color(world, devices[2], &light));
    EXPECT(strokes > 0 && light.r > light.g);
    NEAR(position_of(world, pen_def.body).z, 1, 0.1);
    hexa_world_destroy(world);
}

static void use_gait(void) {
    hexa_gait_def def = hexa_gait_def_default();
    hexa_servo_map map = hexa_servo_map_default();
    size_t length = 0;
    def.pattern = HEXA_PATTERN_RIPPLE;
    OK(hexa_gait_file_format(&def, &map, text, sizeof text, &length));
    def = hexa_gait_def_default();
    OK(hexa_gait_file_parse(text, length, NULL, &def, &map));
    EXPECT(def.pattern == HEXA_PATTERN_RIPPLE);

    static double memory[HEXA_GAIT_SIZE(6, 3) / sizeof(double) + 1];
    hexa_gait *gait = NULL;
    OK(hexa_gait_init(memory, sizeof memory, &def, &gait));
    OK(hexa_gait_set_velocity(gait, (hexa_gait_velocity){0.02, 0, 0}));
    for (int tick = 0; tick < 500; tick++) {
        OK(hexa_gait_step(gait, 0.02, NULL));
    }
    double angles[18];
    uint16_t pulses[18];
    hexa_gait_state state;
    hexa_gait_foot foot;
    hexa_vec3 reached;
    OK(hexa_gait_get_angles(gait, angles, 18));
    OK(hexa_gait_get_state(gait, &state));
    OK(hexa_gait_get_foot(gait, 0, &foot));
    OK(hexa_leg_forward(&def.legs[0], angles, &reached));
    OK(hexa_servo_map_apply(&map, angles, 18, pulses, 18, NULL));
    NEAR(state.odometry.x, 0.2, 0.04);
    NEAR(hexa_vec3_distance(reached, foot.position), 0, 1e-3);
    EXPECT(pulses[0] >= 500 && pulses[0] <= 2500);
}

static hexa_model *make_model(void) {
    hexa_model_def def = hexa_model_def_default();
    hexa_model *model = NULL;
    size_t length = 0;
    OK(hexa_model_create(&def, &model));
    OK(hexa_urdf_format(model, text, sizeof text, &length));
    hexa_model_destroy(model);
    OK(hexa_urdf_parse(text, length, "reference.urdf", NULL, &model));
    return model;
}

static void use_robot(const hexa_model *model) {
    hexa_world *world = make_world();
    hexa_robot_def def = hexa_robot_def_default();
    hexa_robot_id robot;
    hexa_robot_state state;
    def.model = model;
    OK(hexa_robot_create(world, &def, &robot));
    OK(hexa_robot_set_velocity(world, robot, (hexa_gait_velocity){0.05, 0, 0}));
    OK(hexa_world_step(world, 5));
    OK(hexa_robot_get_state(world, robot, &state));
    NEAR(state.pose.position.x, 0.23, 0.05);
    OK(hexa_robot_destroy(world, robot));

    hexa_multibody_def links;
    hexa_multibody_id multibody;
    hexa_servo_state servo;
    hexa_imu imu;
    OK(hexa_model_get_multibody_def(model, &links));
    OK(hexa_multibody_create(world, &links, &multibody));
    OK(hexa_multibody_set_command(world, multibody, 1, HEXA_SERVO_POSITION, -0.8));
    OK(hexa_world_step(world, 3));
    OK(hexa_multibody_get_servo_state(world, multibody, 1, &servo));
    OK(hexa_multibody_get_imu(world, multibody, &imu));
    NEAR(servo.angle, -0.8, 0.05);
    NEAR(imu.acceleration.z, 9.81, 0.1);
    hexa_world_destroy(world);
}

static void use_batch(const hexa_model *model) {
    hexa_batch_def def = hexa_batch_def_default();
    hexa_copy_def copy = hexa_copy_def_default();
    hexa_batch *batch = NULL;
    hexa_copy_state states[2];
    def.model = model;
    def.copy_count = 2;
    def.control = HEXA_BATCH_GAITS;
    copy.velocity.vx = 0.05;
    OK(hexa_batch_create(&def, &batch));
    OK(hexa_batch_reset(batch, 1, &copy));
    OK(hexa_batch_step(batch, 5, NULL));
    OK(hexa_batch_get_states(batch, states, 2));
    NEAR(states[0].pose.position.x, 0, 0.01);
    NEAR(states[1].pose.position.x, 0.23, 0.05);
    hexa_batch_destroy(batch);
}

static hexa_route *make_route(void) {
    hexa_road_point points[] = {hexa_road_point_line(0, 0), hexa_road_point_bend(40, 0, false),
                                hexa_road_point_line(60, 20), hexa_road_point_line(60, 60)};
    hexa_route_def def = hexa_route_def_default();
    hexa_route *route = NULL;
    size_t length = 0;
    points[0].type = HEXA_ROAD_AI_START;
    def.points = points;
    def.point_count = 4;
    OK(hexa_route_create(&def, &route));
    OK(hexa_route_format((const hexa_route *[]){route}, 1, text, sizeof text, &length));
    hexa_route_destroy(route);
    OK(hexa_route_parse(text, length, NULL, NULL, &route, 1, NULL));
    NEAR(hexa_route_get_length(route), 80 + 10 * HEXA_PI, 1e-6);
    return route;
}

static void use_cars(const hexa_route *route) {
    hexa_car_def car_def = hexa_car_def_default();
    hexa_car *car = NULL;
    hexa_car_state state;
    car_def.route = route;
    OK(hexa_car_create(&car_def, &car));
    OK(hexa_car_step(car, 1, 60));
    OK(hexa_car_get_state(car, &state));
    EXPECT(state.phase == HEXA_CAR_FINISHED);
    hexa_car_destroy(car);

    hexa_traffic_def traffic_def = hexa_traffic_def_default();
    hexa_traffic *traffic = NULL;
    hexa_traffic_stats stats;
    traffic_def.routes = &route;
    traffic_def.route_count = 1;
    OK(hexa_traffic_create(&traffic_def, &traffic));
    OK(hexa_traffic_step(traffic, 30));
    OK(hexa_traffic_get_stats(traffic, &stats));
    EXPECT(stats.spawned > 3 && stats.collisions == 0);
    hexa_traffic_destroy(traffic);
}

static void use_vehicle(const hexa_route *route) {
    hexa_world *world = make_world();
    hexa_vehicle_def def = hexa_vehicle_def_default();
    hexa_follower_def follower_def = hexa_vehicle_def_to_follower(def);
    hexa_follower *follower = NULL;
    hexa_vehicle_id vehicle;
    hexa_vehicle_state state;
    follower_def.car.route = route;
    OK(hexa_follower_create(&follower_def, &follower));
    OK(hexa_vehicle_create(world, &def, &vehicle));
    for (int step = 0; step < 2000; step++) {
        OK(hexa_vehicle_follow(world, vehicle, follower, 1, 0.01, NULL));
        OK(hexa_world_step(world, 0.01));
    }
    OK(hexa_vehicle_get_state(world, vehicle, &state));
    NEAR(hexa_vec3_distance(state.pose.position, hexa_vec3_make(60, 60, 0)), 0, 1);
    hexa_follower_destroy(follower);
    hexa_world_destroy(world);
}

int main(void) {
    use_values();
    use_world();
    use_joints();
    use_body_devices();
    use_gait();

    hexa_model *model = make_model();
    use_robot(model);
    use_batch(model);
    hexa_model_destroy(model);

    hexa_route *route = make_route();
    use_cars(route);
    use_vehicle(route);
    hexa_route_destroy(route);
    return 0;
}

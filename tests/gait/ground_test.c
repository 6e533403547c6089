// The gait under physics, with the sensors and servos of a cheap robot.
#include "legged/stroll.h"

#define JOINTS 18
#define TICK 0.02

static hexa_model *model;
static hexa_world *world;

static void begin(void) {
    model = stroll_reference_model();
    hexa_world_def def = hexa_world_def_default();
    assert_ok(hexa_world_create(&def, &world));
}

static void end(void) {
    hexa_world_destroy(world);
    hexa_model_destroy(model);
}

TestSuite(gait_ground, .init = begin, .fini = end);

static void add_ground(hexa_geometry geometry, hexa_pose pose) {
    hexa_shape_def def = hexa_shape_def_default();
    def.geometry = geometry;
    def.pose = pose;
    assert_ok(hexa_shape_create(world, HEXA_BODY_WORLD, &def, NULL));
}

// Under the left feet, or the right, from one x to another.
static void add_strip(double side, double from, double to, double top) {
    add_ground(hexa_geometry_box(to - from, 1, 0.2),
               hexa_pose_at((from + to) / 2, side * 0.5, top - 0.1));
}

// RMS, in degrees. A ball foot can slip off an edge, which no switch can tell, so peaks are higher.
static double tilt_over_block_and_hole(bool switches, double start) {
    hexa_robot_def def = stroll_def(model);
    def.pose.position.x = start;
    def.imu = false;
    def.foot_switches = switches;
    hexa_robot_id robot;
    assert_ok(hexa_robot_create(world, &def, &robot));
    double mean_square = 0;
    for (int i = 0; i < 350; i++) {
        double tilt = stroll_on(world, robot, (hexa_gait_velocity){0.04, 0, 0}, 0.1).max_tilt;
        mean_square += tilt * tilt / 350;
    }
    assert_above(stroll_state(world, robot).pose.position.x, switches ? 1.25 : 1);
    assert_ok(hexa_robot_destroy(world, robot));
    return sqrt(mean_square) / STROLL_DEGREE;
}

Test(gait_ground, switches_alone_keep_it_level_over_a_block_and_a_hole) {
    add_strip(1, -1, 3, 0);
    add_strip(1, 0.3, 0.42, 0.02);
    add_strip(-1, -1, 0.9, 0);
    add_strip(-1, 0.9, 1.02, -0.02);
    add_strip(-1, 1.02, 3, 0);
    double blind = tilt_over_block_and_hole(false, 0);
    int starts = sweep_size(2, 10);
    double mean = 0;
    for (int i = 0; i < starts; i++) {
        double feeling = tilt_over_block_and_hole(true, -0.04 * i / starts);
        cr_log_info("it tilts %.2f degrees, and %.2f blind", feeling, blind);
        assert_below(feeling, hx_min(1.5, blind));
        mean += feeling / starts;
    }
    assert_below(mean, 1);
}

// A gait that drives the robot through a map of 1024-tick servos, renumbered and half reversed.
typedef struct board {
    hexa_gait *gait;
    hexa_servo_map map;
    hexa_multibody_id body;
    hexa_body_id links[JOINTS + 1];
} board;

static board make_board(void) {
    board b;
    hexa_gait_def def;
    hexa_multibody_def body;
    assert_ok(hexa_model_get_gait_def(model, &def));
    assert_ok(hexa_gait_create(&def, &b.gait));
    assert_ok(hexa_servo_map_from_gait(&def, &b.map));
    for (int j = 0; j < JOINTS; j++) {
        double offset = b.map.servos[j].offset;
        b.map.servos[j] = hexa_servo_output_ticks(JOINTS - 1 - j, 1024, 300 * STROLL_DEGREE);
        b.map.servos[j].offset = offset;
        b.map.servos[j].sign = j % 2 ? 1 : -1;
    }
    assert_ok(hexa_model_get_multibody_def(model, &body));
    assert_ok(hexa_multibody_create(world, &body, &b.body));
    for (int i = 0; i <= JOINTS; i++) {
        assert_ok(hexa_multibody_get_link(world, b.body, i, &b.links[i]));
    }
    assert_ok(hexa_gait_set_velocity(b.gait, (hexa_gait_velocity){0.04, 0, 0}));
    return b;
}

static hexa_pose torso_pose(const board *b) {
    hexa_pose pose;
    assert_ok(hexa_body_get_pose(world, b->links[0], &pose));
    return pose;
}

static void tick(const board *b, const hexa_gait_senses *senses) {
    double angles[JOINTS];
    uint16_t values[JOINTS];
    assert_ok(hexa_gait_step(b->gait, TICK, senses));
    assert_ok(hexa_gait_get_angles(b->gait, angles, JOINTS));
    assert_ok(hexa_servo_map_apply(&b->map, angles, JOINTS, values, JOINTS, NULL));
    for (int j = 0; j < JOINTS; j++) {
        const hexa_servo_output *servo = &b->map.servos[j];
        angles[j] =
            servo->offset + servo->sign * (values[servo->channel] - servo->center) / servo->scale;
    }
    assert_ok(hexa_multibody_set_commands(world, b->body, HEXA_SERVO_POSITION, angles, JOINTS));
    assert_ok(hexa_world_step(world, TICK));
}

Test(gait_ground, it_walks_with_no_feedback_on_coarse_servos_at_50_hz) {
    add_ground(hexa_geometry_plane(), hexa_pose_identity());
    board b = make_board();
    for (int i = 0; i < 500; i++) {
        tick(&b, NULL);
    }
    assert_vec3_near(torso_pose(&b).position, hexa_vec3_make(0.4, 0, 0.1), 0.015);
    hexa_gait_destroy(b.gait);
}

static hexa_gait_senses read_sensors(const board *b, uint64_t *seed) {
    hexa_quat noise = hexa_quat_from_vector(random_vec3(seed, 1 * STROLL_DEGREE));
    hexa_gait_senses senses = {.has_contacts = true,
                               .has_attitude = true,
                               .attitude = hexa_quat_mul(torso_pose(b).rotation, noise)};
    for (int leg = 0; leg < 6; leg++) {
        hexa_vec3 force;
        assert_ok(hexa_body_get_contact_force(world, b->links[3 * leg + 3], &force));
        senses.contacts[leg] = hexa_vec3_length(force) > 0.5;
    }
    return senses;
}

Test(gait_ground, such_a_board_climbs_stairs_with_a_noisy_imu) {
    add_ground(hexa_geometry_plane(), hexa_pose_identity());
    for (int i = 0; i < 12; i++) {
        add_ground(hexa_geometry_box(1, 2, 0.04),
                   hexa_pose_at(0.74 + 0.15 * i, 0, 0.02 + 0.04 * i));
    }
    uint64_t seed = 1;
    board b = make_board();
    for (int i = 0; i < 1500; i++) {
        hexa_gait_senses senses = read_sensors(&b, &seed);
        tick(&b, &senses);
    }
    cr_log_info("it covers %.0f%% of the command", 100 * torso_pose(&b).position.x / 1.2);
    assert_above(torso_pose(&b).position.x, 0.85 * 1.2);
    hexa_gait_destroy(b.gait);
}

Test(gait_ground, odometry_agrees_with_the_simulation_round_a_square) {
    add_ground(hexa_geometry_plane(), hexa_pose_identity());
    hexa_robot_id robot = stroll_spawn(world, model, hexa_pose_identity());
    hexa_gait *gait;
    assert_ok(hexa_robot_get_gait(world, robot, &gait));
    for (int i = 0; i < 8; i++) {
        bool side = i % 2 == 0;
        stroll_on(world, robot, (hexa_gait_velocity){side ? 0.08 : 0, 0, side ? 0 : HEXA_PI / 10},
                  5);
        hexa_gait_state state;
        assert_ok(hexa_gait_get_state(gait, &state));
        hexa_odometry at = state.odometry;
        hexa_pose pose = stroll_state(world, robot).pose;
        assert_vec3_near(pose.position, hexa_vec3_make(at.x, at.y, 0.1), 0.016); // 1% of the way
        assert_below(angle_between(pose.rotation, hexa_quat_from_rpy(0, 0, at.yaw)),
                     3.6 * STROLL_DEGREE);
    }
}

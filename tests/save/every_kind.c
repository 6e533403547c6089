// The scene. Few of its settings are at their defaults, so that one which is not saved shows.
#include "save/every_kind.h"

#define V(x, y, z) ((hexa_vec3){x, y, z})
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

static const hexa_vec3 CORNERS[] = {{-0.1, -0.1, -0.08}, {0.12, -0.1, -0.08}, {0, 0.13, -0.08},
                                    {0.01, 0.02, 0.11},  {0, 0, 0},           {0.09, 0.08, 0.03}};
static const int FACES[] = {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3};
static const hexa_quat ASKEW = {0.9, 0.1, -0.2, 0.3}; // not of unit length

static hexa_body_id add_body(hexa_world *world, hexa_body_kind kind, hexa_vec3 position) {
    hexa_body_def def = hexa_body_def_default();
    hexa_body_id body;
    def.kind = kind;
    def.pose.position = position;
    MUST(hexa_body_create(world, &def, &body));
    return body;
}

static hexa_shape_def shape_of(hexa_geometry geometry, hexa_vec3 position) {
    hexa_shape_def def = hexa_shape_def_default();
    def.geometry = geometry;
    def.pose.position = position;
    def.density = 700;
    def.material.friction = 0.8;
    def.color = (hexa_color){0.1, 0.2, 0.3, 0.9};
    def.filter = (hexa_filter){3, 0xFFFFFFF7};
    return def;
}

static hexa_shape_id add_shape(hexa_world *world, hexa_body_id body, hexa_shape_def def) {
    hexa_shape_id shape;
    MUST(hexa_shape_create(world, body, &def, &shape));
    return shape;
}

hexa_body_id every_kind_drop(hexa_world *world, hexa_geometry geometry, hexa_vec3 position) {
    hexa_body_id body = add_body(world, HEXA_BODY_DYNAMIC, position);
    add_shape(world, body, shape_of(geometry, V(0, 0, 0)));
    return body;
}

static hexa_body_id drop_ball(hexa_world *world, hexa_vec3 position) {
    return every_kind_drop(world, hexa_geometry_sphere(0.1), position);
}

static hexa_geometry tetrahedron(void) {
    return hexa_geometry_mesh(CORNERS, 4, FACES, 4);
}

// ---- Shapes

static void add_grounds(hexa_world *world) {
    static const double heights[] = {0.1,  0.05, 0.1, 0.2,  0.06, 0.01,
                                     0.04, 0.1,  0.1, 0.05, 0.1,  0.2};
    hexa_geometry field = {.kind = HEXA_GEOMETRY_HEIGHTFIELD,
                           .size = {2, 1.5, 0},
                           .heights = heights,
                           .columns = 4,
                           .rows = 3};
    add_shape(world, HEXA_BODY_WORLD, shape_of(field, V(0, 0, 0)));

    hexa_shape_def belt = shape_of(hexa_geometry_box(2, 0.6, 0.1), V(0, 0, 0));
    belt.traction = (hexa_traction){0.002, 0.003, {0.2, 0, 0}};
    belt.material = (hexa_material){0.7, 0.3, 2e5, 300};
    add_shape(world, add_body(world, HEXA_BODY_STATIC, V(0, 2, 0.05)), belt);
    drop_ball(world, V(-0.5, 2, 0.3));

    hexa_shape_def zone = shape_of(hexa_geometry_sphere(0.3), V(0, 0, 0.4));
    zone.sensor = true;
    add_shape(world, HEXA_BODY_WORLD, zone);

    hexa_body_id lift = add_body(world, HEXA_BODY_KINEMATIC, V(0, -2, 0.1));
    add_shape(world, lift, shape_of(hexa_geometry_cylinder(0.5, 0.1), V(0, 0, 0)));
    drop_ball(world, V(0.1, -2, 0.25));
}

static void add_solids(hexa_world *world) {
    hexa_geometry hull = hexa_geometry_hull(CORNERS, COUNT_OF(CORNERS));
    const hexa_geometry solids[] = {hexa_geometry_box(0.2, 0.15, 0.1),
                                    hexa_geometry_capsule(0.06, 0.2),
                                    hexa_geometry_cylinder(0.08, 0.15), hull, tetrahedron()};
    for (int i = 0; i < COUNT_OF(solids); i++) {
        hexa_body_id body =
            every_kind_drop(world, solids[i], V(0.12 * i - 0.3, 0.03 * i, 0.25 + 0.15 * i));
        MUST(hexa_body_set_velocity(world, body, V(0, 0, -1), V(1, 2, 0.5 * i)));
    }
    hexa_shared_geometry *shared;
    MUST(hexa_shared_geometry_create(&hull, &shared));
    hexa_body_id compound = add_body(world, HEXA_BODY_DYNAMIC, V(2, 0, 0.3));
    hexa_shape_id pieces[4];
    for (int i = 0; i < COUNT_OF(pieces); i++) {
        hexa_shape_def piece = shape_of(hull, V(0.1 * i, 0, 0));
        piece.shared = shared;
        piece.pose.rotation = ASKEW;
        pieces[i] = add_shape(world, compound, piece);
    }
    hexa_shared_geometry_destroy(shared);
    MUST(hexa_shape_destroy(world, pieces[0]));
    MUST(hexa_body_set_settings(world, compound,
                                (hexa_body_settings){0.1, 0.2, false, false, false}));
}

static void add_options(hexa_world *world) {
    hexa_body_id locked = drop_ball(world, V(2, 1, 0.3));
    MUST(hexa_body_set_locks(world, locked, HEXA_LOCK_X | HEXA_LOCK_TURN_Y));
    MUST(hexa_body_set_gravity_scale(world, locked, 0.5));
    MUST(hexa_body_set_mass(world, locked,
                            &(hexa_mass){2, {0.01, 0.02, 0}, {0.01, 0.02, 0.025, 0.001, 0, 0}}));
    MUST(hexa_body_set_enabled(world, drop_ball(world, V(2, 2, 1)), false));
    MUST(hexa_body_set_velocity(world, drop_ball(world, V(2, 3, 10)), V(0, 0, 9), V(0, 0, 0)));
    hexa_body_id bullet = drop_ball(world, V(0.5, 0.4, 9));
    MUST(hexa_body_set_bullet(world, bullet, true));
    MUST(hexa_body_set_velocity(world, bullet, V(0, 0, -70), V(0, 0, 0)));
    for (int i = 0; i < 3; i++) { // a tower, which falls asleep as one island
        every_kind_drop(world, hexa_geometry_cylinder(0.2, 0.1), V(-2, 0, 0.05 + 0.1 * i));
    }
}

// ---- Joints, and the devices on them

static hexa_joint_id add_joint(hexa_world *world, hexa_joint_def def) {
    hexa_joint_id joint;
    def.base.group = 7;
    def.base.error_reduction = 0.4;
    MUST(hexa_joint_create(world, &def, &joint));
    return joint;
}

static hexa_device_id add_motor(hexa_world *world, hexa_mount mount, hexa_device_id coupled_to) {
    hexa_motor_def def = hexa_motor_def_default();
    hexa_device_id motor;
    def.mount = mount;
    def.pid = (hexa_pid){8, 0.5, 0.01};
    def.acceleration = 30;
    def.max_position = 2;
    def.multiplier = hexa_id_is_null(coupled_to.id) ? 1 : -0.5;
    def.coupled_to = coupled_to;
    MUST(hexa_motor_create(world, &def, &motor));
    MUST(hexa_motor_set_position(world, motor, 0.7));
    return motor;
}

static void add_brake_and_encoder(hexa_world *world, hexa_mount mount) {
    hexa_brake_def brake = hexa_brake_def_default();
    hexa_encoder_def encoder = hexa_encoder_def_default();
    hexa_device_id made;
    brake.mount = encoder.mount = mount;
    brake.damping = 0.05;
    encoder.noise = 0.01;
    encoder.resolution = 1e-4;
    encoder.seed = UINT64_MAX - 5;
    MUST(hexa_brake_create(world, &brake, &made));
    MUST(hexa_encoder_create(world, &encoder, &made));
}

static void add_plain_joints(hexa_world *world, hexa_device_id *motor) {
    hexa_body_id hub = drop_ball(world, V(5, 0, 1));
    hexa_joint_id joints[5];
    add_joint(world, hexa_joint_def_make(HEXA_JOINT_BALL, HEXA_BODY_WORLD, hub, V(5, 0.1, 1.3),
                                         V(1, 0, 0)));
    for (int i = 0; i < COUNT_OF(joints); i++) {
        static const hexa_joint_kind kinds[] = {HEXA_JOINT_FIXED, HEXA_JOINT_HINGE,
                                                HEXA_JOINT_SLIDER, HEXA_JOINT_FIXED,
                                                HEXA_JOINT_HINGE};
        hexa_body_id end = drop_ball(world, V(4.5 + 0.25 * i, 0.3, 0.9));
        hexa_joint_def def = hexa_joint_def_make(kinds[i], hub, end, V(5, 0.1, 1), V(0.2, 1, 0.3));
        if (kinds[i] != HEXA_JOINT_FIXED) {
            def.lower = -0.1 * i;
            def.upper = 0.15 * i;
            def.stop.bounce = 0.4;
            def.friction = 0.01;
            def.damping = 0.02;
        }
        def.base.break_force = i == 4 ? 20 : 1e6;
        joints[i] = add_joint(world, def);
    }
    MUST(hexa_joint_destroy(world, joints[0])); // which reorders the hub's list
    *motor = add_motor(world, hexa_mount_joint(joints[1]), (hexa_device_id){0});
    add_brake_and_encoder(world, hexa_mount_joint(joints[2]));
    add_brake_and_encoder(world, hexa_mount_joint(joints[4]));
}

static void add_d6_joints(hexa_world *world, hexa_device_id motor) {
    hexa_joint_id joint;
    hexa_body_id load = drop_ball(world, V(7.3, 0, 1));
    hexa_d6_def rope = hexa_d6_def_rope(HEXA_BODY_WORLD, load, V(7, 0, 2), V(7.3, 0, 1.1), 1);
    rope.distance.winch_speed = -0.1;
    rope.winch_max_force = 500;
    MUST(hexa_d6_create(world, &rope, &joint));

    hexa_body_id limb = drop_ball(world, V(7.6, 0.1, 1));
    hexa_d6_def cone = hexa_d6_def_character(load, limb, V(7.4, 0, 1), V(1, 0, 0), 0.3, 0.4);
    cone.swing_stop.bounce = 0.3;
    cone.slerp = (hexa_d6_drive){2, 0.1, 50, 0.5, true};
    cone.axes[HEXA_D6_SWING_Y].target = 0.3;
    MUST(hexa_d6_create(world, &cone, &joint));

    hexa_body_id rotor = drop_ball(world, V(7, 2, 1));
    hexa_d6_def axle = hexa_d6_def_hinge(HEXA_BODY_WORLD, rotor, V(7, 2, 1), V(0, 0, 1));
    axle.axes[HEXA_D6_Y] = (hexa_d6_axis_def){
        HEXA_D6_LIMITED, -0.2, 0.3, {300, 10, 100, 0.1, false}, 0.25, 0, 0.1, 0.2};
    axle.axes[HEXA_D6_SWING_Z].motion = HEXA_D6_FREE;
    MUST(hexa_d6_create(world, &axle, &joint));
    MUST(hexa_body_set_velocity(world, rotor, V(0, 0, 0), V(0, 0, 40))); // which counts turns
    add_motor(world, hexa_mount_d6(joint, HEXA_D6_SWING_Z), motor);
    add_brake_and_encoder(world, hexa_mount_d6(joint, HEXA_D6_Y));
}

// ---- Multibodies

static hexa_multibody_id add_arm(hexa_world *world, hexa_multibody_def def) {
    hexa_shape_def shapes[] = {shape_of(hexa_geometry_capsule(0.03, 0.1), V(0.1, 0, 0)),
                               shape_of(hexa_geometry_hull(CORNERS, 4), V(0.1, 0, 0))};
    hexa_actuator servo = hexa_actuator_default();
    hexa_link_def links[4];
    hexa_multibody_id arm;
    servo.latency = 0.02;
    for (int i = 0; i < COUNT_OF(links); i++) {
        links[i] = hexa_link_def_default();
        links[i].parent = i - 1;
        links[i].pose = (hexa_pose){{0.25, 0, 0}, ASKEW};
        links[i].axis = V(0.1 * i, 1, 0.3);
        links[i].mass = (hexa_mass){0.3, {0.1, 0, 0}, {1e-3, 2e-3, 2e-3, 1e-4, 0, 0}};
        links[i].shapes = &shapes[i % 2];
        links[i].shape_count = 1;
        links[i].servo = (hexa_servo){30, 0.4, 5, 4, -0.6, 0.7, 0.01, 0.02};
        links[i].angle = 0.05 * i;
        links[i].rotor_inertia = 1e-3;
    }
    links[1].actuator = def.fixed_base ? &servo : NULL;
    links[2].joint = HEXA_LINK_SLIDER;
    links[3].coupling = (hexa_link_coupling){def.fixed_base, -0.5, 0.1};
    def.links = links;
    def.link_count = COUNT_OF(links);
    MUST(hexa_multibody_create(world, &def, &arm));
    return arm;
}

static void add_multibodies(hexa_world *world) {
    const hexa_visual visuals[] = {
        {0, tetrahedron(), {{0, 0, 0.1}, ASKEW}, {1, 0, 0, 1}},
        {1, hexa_geometry_box(0.1, 0.2, 0.3), {{0, 0, 0}, ASKEW}, {0, 1, 0, 1}},
        {1, tetrahedron(), {{0.1, 0, 0}, ASKEW}, {0, 0, 1, 0.5}}};
    hexa_appearance *appearance;
    hexa_multibody_def def = hexa_multibody_def_default();
    MUST(hexa_appearance_create(visuals, COUNT_OF(visuals), &appearance));
    def.appearance = appearance;
    def.pose = (hexa_pose){{0, 5, 0.5}, ASKEW};
    MUST(hexa_multibody_destroy(world,
                                add_arm(world, def))); // so that the next one's slots are mixed
    drop_ball(world, V(0.3, 5, 1));
    def.self_collision = true;
    hexa_multibody_id loose = add_arm(world, def);
    def.pose.position.x = 2;
    def.fixed_base = true;
    hexa_multibody_id fixed = add_arm(world, def);
    hexa_appearance_destroy(appearance);
    add_motor(world, hexa_mount_multibody(loose, 0), (hexa_device_id){0});
    add_brake_and_encoder(world, hexa_mount_multibody(fixed, 1));

    hexa_body_id hand;
    MUST(hexa_multibody_get_link(world, fixed, 3, &hand));
    add_shape(world, hand, shape_of(hexa_geometry_hull(CORNERS, COUNT_OF(CORNERS)), V(0.2, 0, 0)));
    add_joint(world, hexa_joint_def_make(HEXA_JOINT_BALL, hand, drop_ball(world, V(2.8, 5.5, 0.9)),
                                         V(2.7, 5.4, 0.9), V(1, 0, 0)));
}

static void add_arm_on_ode(hexa_world *world) {
    hexa_multibody_def def = hexa_multibody_def_default();
    def.pose.position = V(5, 5, 0.15);
    def.solver = HEXA_SOLVER_ODE;
    add_arm(world, def);
}

// ---- Robots

static hexa_robot_id add_robot(hexa_world *world, hexa_robot_def def, hexa_vec3 position) {
    hexa_model_def dimensions = hexa_model_def_default();
    hexa_model *model;
    hexa_robot_id robot;
    MUST(hexa_model_create(&dimensions, &model));
    def.model = model;
    def.pose.position = position;
    MUST(hexa_robot_create(world, &def, &robot));
    MUST(hexa_robot_set_velocity(world, robot, (hexa_gait_velocity){0.08, 0.01, 0.2}));
    hexa_model_destroy(model);
    return robot;
}

// One of its legs is limp, for the watch to find.
static void add_walker(hexa_world *world) {
    hexa_robot_def def = hexa_robot_def_default();
    hexa_multibody_id multibody;
    hexa_servo servo;
    hexa_gait *gait;
    def.tick_rate = 70;
    def.watch.stop_at_edges = def.watch.bypass_faults = def.watch.hold_heading = true;
    hexa_robot_id robot = add_robot(world, def, V(-5, 0, 0));
    MUST(hexa_robot_get_gait(world, robot, &gait));
    hexa_reflexes reflexes = hexa_gait_def_default().reflexes;
    reflexes.enabled = true;
    MUST(hexa_gait_set_reflexes(gait, reflexes));
    MUST(hexa_robot_get_multibody(world, robot, &multibody));
    MUST(hexa_multibody_get_servo(world, multibody, 4, &servo));
    servo.max_torque = 0;
    MUST(hexa_multibody_set_servo(world, multibody, 4, servo));
    add_shape(world, HEXA_BODY_WORLD, shape_of(hexa_geometry_sphere(0.1), V(-4.75, 0.17, -0.085)));
}

static void add_learner(hexa_world *world) {
    enum {
        JOINTS = 18,
        INPUTS = 5 + 3 + 1 + JOINTS,
        HIDDEN = 2
    };
    float weights[INPUTS * HIDDEN];
    hexa_policy_joint joints[JOINTS];
    for (int i = 0; i < COUNT_OF(weights); i++) {
        weights[i] = 0.1F * (float)(i * 7 % 11 - 5);
    }
    for (int j = 0; j < JOINTS; j++) {
        joints[j] = (hexa_policy_joint){0.5F * (float)(j % 3), 0.1F, -2, 2};
    }
    const hexa_policy_layer layers[] = {{HIDDEN, HEXA_ACTIVATION_TANH, weights, weights},
                                        {JOINTS, HEXA_ACTIVATION_CLIP, weights, weights + 3}};
    hexa_policy policy = {.cookie = HEXA_COOKIE(hexa_policy),
                          .inputs = HEXA_INPUT_CLOCK | HEXA_INPUT_COMMAND | HEXA_INPUT_HEADING |
                                    HEXA_INPUT_ACTIONS,
                          .period = 0.025,
                          .clock_rate = 1.5,
                          .top = {0.2, 0.1, 1},
                          .joint_count = JOINTS,
                          .joints = joints,
                          .layer_count = COUNT_OF(layers),
                          .layers = layers};
    hexa_actuator servo = hexa_actuator_default();
    hexa_robot_def def = hexa_robot_def_default();
    def.policy = &policy;
    def.actuator = &servo;
    add_robot(world, def, V(-5, 2, 0));
}

// ---- Devices on bodies

static void add_sensors(hexa_world *world, hexa_sensor_base base, hexa_shape_id shape) {
    static const hexa_lookup_row lookup[] = {{0, 1000, 0.1}, {1, 400, 0.1}, {3, 0, 0}};
    hexa_device_id made;
    hexa_distance_sensor_def sonar = hexa_distance_sensor_def_default();
    hexa_lidar_def lidar = hexa_lidar_def_default();
    hexa_gps_def gps = hexa_gps_def_default();
    hexa_compass_def compass = hexa_compass_def_default();
    hexa_imu_def imu = hexa_imu_def_default();
    hexa_touch_sensor_def touch = hexa_touch_sensor_def_default();
    sonar.base = lidar.base = gps.base = compass.base = imu.base = touch.base = base;
    sonar.lookup = lookup;
    sonar.lookup_count = COUNT_OF(lookup);
    sonar.ray_count = 3;
    sonar.aperture = 2;
    lidar.columns = 4;
    lidar.layers = 2;
    lidar.max_range = 5;
    lidar.field_of_view = 6;
    gps.velocity_noise = imu.gyro_noise = 0.02;
    gps.origin = (hexa_geo_point){48, 11, 500};
    compass.north = V(1, 2, 0);
    imu.accelerometer_noise = 0.03;
    MUST(hexa_distance_sensor_create(world, &sonar, &made));
    MUST(hexa_lidar_create(world, &lidar, &made));
    MUST(hexa_gps_create(world, &gps, &made));
    MUST(hexa_compass_create(world, &compass, &made));
    MUST(hexa_imu_create(world, &imu, &made));
    MUST(hexa_touch_sensor_create(world, &touch, &made));
    touch.shape = shape;
    MUST(hexa_touch_sensor_create(world, &touch, &made));
}

static void add_hovercraft(hexa_world *world) {
    static const hexa_color colors[] = {{1, 0, 0, 1}, {0, 0.5, 1, 1}};
    hexa_device_id made;
    hexa_body_id craft = add_body(world, HEXA_BODY_DYNAMIC, V(0, -5, 0.06));
    hexa_shape_def hull = shape_of(hexa_geometry_cylinder(0.15, 0.1), V(0, 0, 0));
    hull.material.friction = 0.01;
    hexa_sensor_base base = {craft, {{0.1, 0, 0.1}, ASKEW}, 0.01, 1e-5, 42, NULL};
    add_sensors(world, base, add_shape(world, craft, hull));

    hexa_propeller_def propeller = hexa_propeller_def_default();
    hexa_pen_def pen = hexa_pen_def_default();
    hexa_led_def led = hexa_led_def_default();
    propeller.body = pen.body = led.body = craft;
    propeller.center = pen.position = led.position = V(0.1, 0.05, 0);
    propeller.thrust_constants[0] = 0.3;
    propeller.torque_constants[0] = 0.001;
    propeller.acceleration = 20;
    pen.capacity = 5;
    pen.ink.lead_size = 0.001;
    led.colors = colors;
    led.color_count = COUNT_OF(colors);
    MUST(hexa_propeller_create(world, &propeller, &made));
    MUST(hexa_propeller_set_velocity(world, made, 8));
    MUST(hexa_pen_create(world, &pen, &made));
    MUST(hexa_led_create(world, &led, &made));
    MUST(hexa_led_set_value(world, made, 2));
}

// ---- The rest

static void add_vehicle(hexa_world *world) {
    hexa_vehicle_def def = hexa_vehicle_def_default();
    hexa_vehicle_id vehicle;
    def.tyre = hexa_tyre_road();
    def.pose.position = V(15, 15, 0);
    MUST(hexa_vehicle_create(world, &def, &vehicle));
    MUST(hexa_vehicle_set_controls(world, vehicle, (hexa_vehicle_controls){0.5, 2500, 0}));
}

static void add_character_and_grab(hexa_world *world) {
    hexa_character_def def = hexa_character_def_default();
    hexa_character_id character;
    def.position = V(-5, -5, 0.1);
    def.mass = 60;
    def.push_force = 90;
    MUST(hexa_character_create(world, &def, &character));
    MUST(hexa_character_set_velocity(world, character, V(1, 0, 0)));
    every_kind_drop(world, hexa_geometry_capsule(0.2, 0.6), V(-4.3, -5, 0.5));

    hexa_grab_def grab = hexa_grab_def_default();
    hexa_grab_id made;
    grab.body = drop_ball(world, V(-5, -7, 0.1));
    grab.point = V(-5, -7.05, 0.15);
    grab.max_force = 60;
    grab.frequency = 3;
    MUST(hexa_grab_create(world, &grab, &made));
}

hexa_world *every_kind_create(unsigned corners) {
    hexa_world_def def = hexa_world_def_default();
    hexa_world *world;
    def.gravity.z = -9.7;
    def.sleep_time = 0.1;
    def.sleep_speed = 0.02;
    def.iterations = 7;
    def.pair_contacts = 5;
    def.ink_evaporation = 0.3;
    def.lower_bound = V(-50, -50, -5);
    def.upper_bound.z = 12;
    MUST(hexa_world_create(&def, &world));
    add_shape(world, HEXA_BODY_WORLD, shape_of(hexa_geometry_plane(), V(0, 0, 0)));
    if (corners & WITH_SHAPES) {
        add_grounds(world);
        add_solids(world);
        add_options(world);
    }
    if (corners & WITH_JOINTS) {
        hexa_device_id motor;
        add_plain_joints(world, &motor);
        add_d6_joints(world, motor);
    }
    static const struct {
        unsigned corner;
        void (*add)(hexa_world *world);
    } rest[] = {{WITH_MULTIBODIES, add_multibodies}, {WITH_GAIT, add_walker},
                {WITH_POLICY, add_learner},          {WITH_SENSORS, add_hovercraft},
                {WITH_VEHICLE, add_vehicle},         {WITH_CHARACTER, add_character_and_grab},
                {WITH_ODE, add_arm_on_ode}};
    for (int i = 0; i < COUNT_OF(rest); i++) {
        if (corners & rest[i].corner) {
            rest[i].add(world);
        }
    }
    return world;
}

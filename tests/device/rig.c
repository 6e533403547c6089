#include "device/rig.h"

#define BASE_MASS 1e5 // of a multibody's base, which then all but stands still

static const hexa_vec3 UP = {0, 0, 1};

hexa_world *weightless_world(void) {
    hexa_world_def def = hexa_world_def_default();
    def.gravity = (hexa_vec3){0, 0, 0};
    def.max_substep = DEVICE_STEP;
    hexa_world *world = NULL;
    assert_ok(hexa_world_create(&def, &world));
    return world;
}

static hexa_mass round_mass(double mass, double inertia) {
    return (hexa_mass){.mass = mass, .inertia = {.xx = inertia, .yy = inertia, .zz = inertia}};
}

hexa_body_id add_free_body(hexa_world *world, hexa_pose pose, double mass, double inertia) {
    hexa_body_def def = hexa_body_def_default();
    def.pose = pose;
    def.mass = round_mass(mass, inertia);
    def.mass_from_shapes = false;
    hexa_body_id body;
    assert_ok(hexa_body_create(world, &def, &body));
    return body;
}

void advance(hexa_world *world, double seconds) {
    assert_ok(hexa_world_step(world, seconds));
}

static void add_joint(test_axle *axle) {
    axle->body = add_free_body(axle->world, hexa_pose_identity(), DEVICE_INERTIA, DEVICE_INERTIA);
    hexa_joint_def def =
        hexa_joint_def_make(axle->kind == AXLE_HINGE ? HEXA_JOINT_HINGE : HEXA_JOINT_SLIDER,
                            HEXA_BODY_WORLD, axle->body, (hexa_vec3){0, 0, 0}, UP);
    hexa_joint_id joint;
    assert_ok(hexa_joint_create(axle->world, &def, &joint));
    axle->mount = hexa_mount_joint(joint);
}

static void add_d6(test_axle *axle) {
    hexa_d6_axis axis = axle->kind == AXLE_D6_TWIST   ? HEXA_D6_TWIST
                        : axle->kind == AXLE_D6_SWING ? HEXA_D6_SWING_Z
                                                      : HEXA_D6_Z;
    axle->body = add_free_body(axle->world, hexa_pose_identity(), DEVICE_INERTIA, DEVICE_INERTIA);
    hexa_d6_def def = hexa_d6_def_fixed(HEXA_BODY_WORLD, axle->body, (hexa_vec3){0, 0, 0});
    def.base.frame_a.axis = axis == HEXA_D6_TWIST ? UP : def.base.frame_a.axis;
    def.axes[axis].motion = HEXA_D6_FREE;
    hexa_joint_id joint;
    assert_ok(hexa_d6_create(axle->world, &def, &joint));
    axle->mount = hexa_mount_d6(joint, axis);
}

// The axle is its second joint, so that an index counts.
static void add_multibody(test_axle *axle) {
    hexa_link_def links[] = {hexa_link_def_default(), hexa_link_def_default(),
                             hexa_link_def_default()};
    links[0].mass = round_mass(BASE_MASS, BASE_MASS);
    links[2].mass = round_mass(DEVICE_INERTIA, DEVICE_INERTIA);
    hexa_multibody_def def = hexa_multibody_def_default();
    def.links = links;
    def.link_count = HX_COUNT_OF(links);
    def.solver = axle->kind == AXLE_MULTIBODY ? HEXA_SOLVER_AUTO : HEXA_SOLVER_ODE;
    hexa_multibody_id multibody;
    assert_ok(hexa_multibody_create(axle->world, &def, &multibody));
    assert_ok(hexa_multibody_get_link(axle->world, multibody, 2, &axle->body));
    axle->mount = hexa_mount_multibody(multibody, 1);
}

test_axle axle_create(axle_kind kind) {
    test_axle axle = {.kind = kind, .world = weightless_world()};
    (kind <= AXLE_SLIDER ? add_joint : kind < AXLE_MULTIBODY ? add_d6 : add_multibody)(&axle);
    return axle;
}

test_axle axle_next(test_axle *axle) {
    hexa_world_destroy(axle->world);
    return axle->kind + 1 < AXLE_KINDS ? axle_create(axle->kind + 1) : (test_axle){0};
}

void axle_set_losses(const test_axle *axle, double damping, double friction) {
    const hexa_mount *mount = &axle->mount;
    if (mount->on_axis) {
        hexa_d6_def def;
        assert_ok(hexa_d6_get_def(axle->world, mount->joint, &def));
        def.axes[mount->index].damping = damping;
        def.axes[mount->index].friction = friction;
        assert_ok(hexa_d6_set_def(axle->world, mount->joint, &def));
        return;
    }
    if (axle->kind < AXLE_MULTIBODY) {
        hexa_joint_def def;
        assert_ok(hexa_joint_get_def(axle->world, mount->joint, &def));
        def.damping = damping;
        def.friction = friction;
        assert_ok(hexa_joint_set_def(axle->world, mount->joint, &def));
        return;
    }
    hexa_servo servo;
    assert_ok(hexa_multibody_get_servo(axle->world, mount->multibody, mount->index, &servo));
    servo.damping = damping;
    servo.friction = friction;
    assert_ok(hexa_multibody_set_servo(axle->world, mount->multibody, mount->index, servo));
}

void axle_load(const test_axle *axle, double force, double seconds) {
    assert_ok((axle_slides(axle) ? hexa_body_apply_force : hexa_body_apply_torque)(
        axle->world, axle->body, hexa_vec3_scale(UP, force)));
    advance(axle->world, seconds);
}

double axle_speed(const test_axle *axle) {
    hexa_body_state state = scene_state(axle->world, axle->body);
    return axle_slides(axle) ? state.linear_velocity.z : state.angular_velocity.z;
}

hexa_motor_def axle_motor_def(const test_axle *axle) {
    hexa_motor_def def = hexa_motor_def_default();
    def.kind = axle_slides(axle) ? HEXA_MOTOR_LINEAR : HEXA_MOTOR_ROTATIONAL;
    def.mount = axle->mount;
    return def;
}

hexa_device_id axle_add_motor(const test_axle *axle, const hexa_motor_def *def) {
    hexa_motor_def usual = axle_motor_def(axle);
    hexa_device_id motor;
    assert_ok(hexa_motor_create(axle->world, def ? def : &usual, &motor));
    return motor;
}

hexa_device_id axle_add_brake(const test_axle *axle, double damping) {
    hexa_brake_def def = hexa_brake_def_default();
    def.mount = axle->mount;
    def.damping = damping;
    hexa_device_id brake;
    assert_ok(hexa_brake_create(axle->world, &def, &brake));
    return brake;
}

hexa_motor_state motor_state(const test_axle *axle, hexa_device_id motor) {
    hexa_motor_state state;
    assert_ok(hexa_motor_get_state(axle->world, motor, &state));
    return state;
}

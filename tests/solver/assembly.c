#include "solver/assembly.h"

#define WAVE 0.4 // rad

hexa_body_id assembly_keep_body(assembly *a, hexa_body_id body) {
    assert_true(a->body_count < ASSEMBLY_CAPACITY);
    return a->bodies[a->body_count++] = body;
}

hexa_joint_id assembly_keep_joint(assembly *a, hexa_joint_id joint) {
    assert_true(a->joint_count < ASSEMBLY_CAPACITY);
    return a->joints[a->joint_count++] = joint;
}

hexa_body_id assembly_add_box(assembly *a, double mass, hexa_vec3 size, hexa_pose pose) {
    hexa_geometry box = hexa_geometry_box(size.x, size.y, size.z);
    return assembly_keep_body(a, jig_solid(a->world, box, mass, pose));
}

hexa_joint_id assembly_join(assembly *a, hexa_joint_kind kind, hexa_body_id first,
                            hexa_body_id second, hexa_vec3 anchor, hexa_vec3 axis) {
    if (kind == HEXA_JOINT_D6) {
        hexa_d6_def def = hexa_d6_def_hinge(first, second, anchor, axis);
        return assembly_keep_joint(a, jig_d6(a->world, &def));
    }
    hexa_joint_def def = hexa_joint_def_make(kind, first, second, anchor, axis);
    return assembly_keep_joint(a, jig_joint(a->world, &def));
}

hexa_joint_id assembly_tie(assembly *a, hexa_body_id first, hexa_body_id second, hexa_vec3 from,
                           hexa_vec3 to, double slack) {
    hexa_d6_def def =
        hexa_d6_def_rope(first, second, from, to, hexa_vec3_distance(from, to) + slack);
    return assembly_keep_joint(a, jig_d6(a->world, &def));
}

hexa_model *robot_model(double friction) {
    hexa_model_def def = hexa_model_def_default();
    def.stance_given = true;
    for (int i = 0; i < def.segment_count; i++) {
        def.segments[i].servo.friction = friction;
    }
    hexa_model *model;
    assert_ok(hexa_model_create(&def, &model));
    return model;
}

static hexa_body_id link_of(const hexa_world *world, hexa_multibody_id robot, int link) {
    hexa_body_id body;
    assert_ok(hexa_multibody_get_link(world, robot, link, &body));
    return body;
}

hexa_multibody_id assembly_add_robot(assembly *a, hexa_pose pose, double friction) {
    hexa_model *model = robot_model(friction);
    hexa_multibody_def def;
    assert_ok(hexa_model_get_multibody_def(model, &def));
    def.pose = hexa_pose_mul(pose, def.pose);
    hexa_multibody_id robot;
    assert_ok(hexa_multibody_create(a->world, &def, &robot));
    for (int link = 0; link < def.link_count; link++) {
        assembly_keep_body(a, link_of(a->world, robot, link));
    }
    hexa_model_destroy(model);
    return robot;
}

hexa_body_id robot_torso(const hexa_world *world, hexa_multibody_id robot) {
    return link_of(world, robot, 0);
}

void robot_go_limp(hexa_world *world, hexa_multibody_id robot) {
    const double none[ROBOT_JOINTS] = {0};
    assert_ok(hexa_multibody_set_commands(world, robot, HEXA_SERVO_TORQUE, none, ROBOT_JOINTS));
}

void robot_wave(hexa_world *world, hexa_multibody_id robot, double time, double frequency) {
    static const double standing[] = {0, -0.55, 2}; // near enough, from the hip outward
    double angles[ROBOT_JOINTS];
    for (int j = 0; j < ROBOT_JOINTS; j++) {
        double phase = 2 * HEXA_PI * frequency * time + 0.9 * j * j;
        angles[j] = standing[j % 3] + WAVE * fmin(time, 1) * sin(phase);
    }
    assert_ok(hexa_multibody_set_commands(world, robot, HEXA_SERVO_POSITION, angles, ROBOT_JOINTS));
}

double assembly_mass(const assembly *a) {
    double mass = 0;
    for (int i = 0; i < a->body_count; i++) {
        mass += scene_mass(a->world, a->bodies[i]).mass;
    }
    return mass;
}

hexa_vec3 assembly_center(const assembly *a) {
    hexa_vec3 moment = VEC_ZERO;
    for (int i = 0; i < a->body_count; i++) {
        moment = hexa_vec3_add_scaled(moment, scene_state(a->world, a->bodies[i]).center,
                                      scene_mass(a->world, a->bodies[i]).mass);
    }
    return hexa_vec3_scale(moment, 1 / assembly_mass(a));
}

static double spin_energy(hexa_inertia i, hexa_vec3 w) {
    return (i.xx * w.x * w.x + i.yy * w.y * w.y + i.zz * w.z * w.z) / 2 + i.xy * w.x * w.y +
           i.xz * w.x * w.z + i.yz * w.y * w.z;
}

static hexa_world_def def_of(const assembly *a) {
    hexa_world_def def;
    assert_ok(hexa_world_get_def(a->world, &def));
    return def;
}

double assembly_energy(const assembly *a, double substep) {
    hexa_vec3 gravity = def_of(a).gravity;
    double energy = 0;
    for (int i = 0; i < a->body_count; i++) {
        hexa_body_state state = scene_state(a->world, a->bodies[i]);
        hexa_mass mass = scene_mass(a->world, a->bodies[i]);
        hexa_vec3 v = state.linear_velocity;
        hexa_vec3 at = hexa_vec3_add_scaled(state.center, v, -substep / 2);
        energy += mass.mass * (hexa_vec3_dot(v, v) / 2 - hexa_vec3_dot(gravity, at));
        energy += spin_energy(mass.inertia,
                              hexa_quat_unrotate(state.pose.rotation, state.angular_velocity));
    }
    assert_true(isfinite(energy));
    return energy;
}

static double gap_at(const hexa_world *world, hexa_joint_id joint) {
    hexa_joint_state state = jig_state(world, joint);
    assert_true(!state.broken);
    hexa_vec3 offset = state.pose.position;
    if (state.kind == HEXA_JOINT_SLIDER) {
        return hypot(offset.y, offset.z);
    }
    if (state.kind == HEXA_JOINT_D6) {
        hexa_d6_def def;
        assert_ok(hexa_d6_get_def(world, joint, &def));
        return hexa_vec3_length(offset) - (def.distance.enabled ? def.distance.upper : 0);
    }
    return hexa_vec3_length(offset);
}

double assembly_gap(const assembly *a) {
    double gap = 0;
    for (int i = 0; i < a->joint_count; i++) {
        gap = fmax(gap, gap_at(a->world, a->joints[i]));
    }
    return gap;
}

void assembly_watch(const assembly *a, double substep, extremes *worst) {
    worst->gap = fmax(worst->gap, assembly_gap(a));
    worst->energy = fmax(worst->energy, assembly_energy(a, substep));
    for (int i = 0; i < a->body_count; i++) {
        hexa_vec3 velocity = scene_state(a->world, a->bodies[i]).linear_velocity;
        worst->speed = fmax(worst->speed, hexa_vec3_length(velocity));
    }
}

extremes assembly_run(const assembly *a, double seconds) {
    double substep = def_of(a).max_substep;
    extremes worst = NO_EXTREMES;
    for (long i = lround(seconds / substep); i > 0; i--) {
        scene_run(a->world, substep);
        assembly_watch(a, substep, &worst);
    }
    return worst;
}

#include "physics/joint/jig.h"

#include <stdlib.h>
#include <string.h>

static hexa_world_def world_def(void) {
    hexa_world_def def = hexa_world_def_default();
    const char *stepper = getenv("HEXA_TEST_STEPPER");
    if (stepper && *stepper) {
        assert_true(strcmp(stepper, "exact") == 0);
        def.stepper = HEXA_STEPPER_EXACT;
    }
    return def;
}

hexa_world *jig_world(double gravity) {
    hexa_world_def def = world_def();
    def.gravity = VEC(0, 0, -gravity);
    def.sleep_time = HEXA_UNLIMITED;
    return scene_create(def);
}

hexa_world *jig_floored(void) {
    hexa_world *world = scene_create(world_def());
    scene_floor(world);
    return world;
}

static hexa_body_def weighed_def(double mass, hexa_inertia inertia, hexa_pose pose) {
    hexa_body_def def = hexa_body_def_default();
    def.pose = pose;
    def.mass_from_shapes = false;
    def.mass = (hexa_mass){.mass = mass, .inertia = inertia};
    return def;
}

hexa_body_def jig_box_def(double mass, hexa_vec3 size, hexa_pose pose) {
    hexa_vec3 square = {size.x * size.x, size.y * size.y, size.z * size.z};
    hexa_inertia inertia = {.xx = mass * (square.y + square.z) / 12,
                            .yy = mass * (square.x + square.z) / 12,
                            .zz = mass * (square.x + square.y) / 12};
    return weighed_def(mass, inertia, pose);
}

hexa_body_id jig_lump(hexa_world *world, double mass, double inertia, hexa_vec3 position) {
    hexa_inertia round = {.xx = inertia, .yy = inertia, .zz = inertia};
    return scene_body(world,
                      weighed_def(mass, round, hexa_pose_make(position, hexa_quat_identity())));
}

hexa_body_id jig_solid(hexa_world *world, hexa_geometry geometry, double mass, hexa_pose pose) {
    hexa_body_def def = hexa_body_def_default();
    def.pose = pose;
    hexa_body_id body = scene_body(world, def);
    hexa_mass unit;
    assert_ok(hexa_mass_from_geometry(&geometry, 1, &unit));
    hexa_shape_def shape = hexa_shape_def_default();
    shape.geometry = geometry;
    shape.density = mass / unit.mass;
    assert_ok(hexa_shape_create(world, body, &shape, NULL));
    return body;
}

hexa_joint_id jig_joint(hexa_world *world, const hexa_joint_def *def) {
    hexa_joint_id joint;
    assert_ok(hexa_joint_create(world, def, &joint));
    return joint;
}

hexa_joint_id jig_d6(hexa_world *world, const hexa_d6_def *def) {
    hexa_joint_id joint;
    assert_ok(hexa_d6_create(world, def, &joint));
    return joint;
}

hexa_d6_def jig_d6_def(hexa_body_id a, hexa_body_id b, hexa_vec3 anchor, const char *motions) {
    hexa_d6_def def = hexa_d6_def_fixed(a, b, anchor);
    for (int axis = 0; axis < HEXA_D6_AXES; axis++) {
        def.axes[axis].motion = motions[axis] == 'x'   ? HEXA_D6_LOCKED
                                : motions[axis] == 'l' ? HEXA_D6_LIMITED
                                                       : HEXA_D6_FREE;
    }
    return def;
}

void jig_run(hexa_world *world, double seconds) {
    for (long i = lround(seconds / JIG_STEP); i > 0; i--) {
        assert_ok(hexa_world_step(world, JIG_STEP));
    }
}

hexa_joint_state jig_state(const hexa_world *world, hexa_joint_id joint) {
    hexa_joint_state state;
    assert_ok(hexa_joint_get_state(world, joint, &state));
    return state;
}

static double pick(hexa_vec3 linear, hexa_vec3 angular, int axis) {
    const double parts[] = {linear.x, linear.y, linear.z, angular.x, angular.y, angular.z};
    return parts[axis];
}

double jig_position(const hexa_world *world, hexa_joint_id joint, int axis) {
    hexa_joint_state state = jig_state(world, joint);
    return pick(state.pose.position, state.angles, axis);
}

double jig_velocity(const hexa_world *world, hexa_joint_id joint, int axis) {
    hexa_joint_state state = jig_state(world, joint);
    return pick(state.linear_velocity, state.angular_velocity, axis);
}

double jig_period(hexa_world *world, hexa_joint_id joint, int axis, int cycles) {
    double first = 0;
    int crossings = 0;
    for (int step = 0; step < 20000; step++) {
        double before = jig_position(world, joint, axis);
        jig_run(world, JIG_STEP);
        double after = jig_position(world, joint, axis);
        if (before < 0 && after >= 0) {
            double time = (step + before / (before - after)) * JIG_STEP;
            if (crossings == cycles) {
                return (time - first) / cycles;
            }
            first = crossings++ == 0 ? time : first;
        }
    }
    fail_at(HERE, "the axis does not oscillate");
}

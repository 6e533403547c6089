// Joints with contacts present: a ragdoll and a truck.
#include "physics/joint/jig.h"

#define TWIST 0.4
#define SWING 0.9
#define WHEEL_RADIUS 0.4
#define SUSPENSION 40000.0 // N/m

typedef struct limb {
    int parent;
    hexa_vec3 from, to; // from its joint outward, on a standing figure
    double radius, mass;
} limb;

static const limb FIGURE[] = {{-1, {0, 0, 0.95}, {0, 0, 1.1}, 0.12, 15},
                              {0, {0, 0, 1.15}, {0, 0, 1.45}, 0.12, 22},
                              {1, {0, 0, 1.55}, {0, 0, 1.75}, 0.08, 5},
                              {1, {0, 0.2, 1.45}, {0, 0.48, 1.45}, 0.04, 2},
                              {3, {0, 0.5, 1.45}, {0, 0.8, 1.45}, 0.04, 1.5},
                              {1, {0, -0.2, 1.45}, {0, -0.48, 1.45}, 0.04, 2},
                              {5, {0, -0.5, 1.45}, {0, -0.8, 1.45}, 0.04, 1.5},
                              {0, {0, 0.1, 0.88}, {0, 0.1, 0.5}, 0.07, 8},
                              {7, {0, 0.1, 0.46}, {0, 0.1, 0.06}, 0.05, 4},
                              {0, {0, -0.1, 0.88}, {0, -0.1, 0.5}, 0.07, 8},
                              {9, {0, -0.1, 0.46}, {0, -0.1, 0.06}, 0.05, 4}};

#define LIMBS HX_COUNT_OF(FIGURE)

static void add_ragdoll(hexa_world *world, hexa_pose pose, hexa_body_id *bodies,
                        hexa_joint_id *joints) {
    for (int i = 0; i < LIMBS; i++) {
        const limb *part = &FIGURE[i];
        hexa_vec3 from = hexa_pose_apply(pose, part->from);
        hexa_vec3 along = hexa_vec3_sub(hexa_pose_apply(pose, part->to), from);
        hexa_pose middle = {hexa_vec3_add_scaled(from, along, 0.5),
                            hexa_quat_between(JIG_Z, along)};
        hexa_geometry capsule = hexa_geometry_capsule(part->radius, 0.8 * hexa_vec3_length(along));
        bodies[i] = jig_solid(world, capsule, part->mass, middle);
        if (i > 0) {
            hexa_d6_def def =
                hexa_d6_def_character(bodies[part->parent], bodies[i], from, along, TWIST, SWING);
            for (int axis = HEXA_D6_TWIST; axis < HEXA_D6_AXES; axis++) {
                def.axes[axis].damping = 0.5;
            }
            joints[i] = jig_d6(world, &def);
        }
    }
}

static void check_ragdoll(const hexa_world *world, const hexa_joint_id *joints, double gap,
                          double overshoot) {
    for (int i = 1; i < LIMBS; i++) {
        hexa_joint_state state = jig_state(world, joints[i]);
        assert_below(hexa_vec3_length(state.pose.position), gap);
        assert_below(fabs(state.angles.x), TWIST + overshoot);
        assert_below(hypot(state.angles.y, state.angles.z), SWING + overshoot);
    }
}

Test(joint_contact, a_ragdoll_falls_in_one_piece_and_comes_to_rest) {
    uint64_t seed = 8;
    for (int trial = 0; trial < sweep_size(2, 20); trial++) {
        hexa_world *world = jig_floored();
        hexa_body_id bodies[LIMBS];
        hexa_joint_id joints[LIMBS];
        hexa_pose pose = {{0, 0, 1}, hexa_quat_from_vector(random_vec3(&seed, 0.8))};
        add_ragdoll(world, pose, bodies, joints);
        for (int step = 0; step < 15 / JIG_STEP && !scene_state(world, bodies[0]).asleep; step++) {
            jig_run(world, JIG_STEP);
            check_ragdoll(world, joints, 0.006, 0.05);
        }
        check_ragdoll(world, joints, 1e-5, 1e-4);
        for (int i = 0; i < LIMBS; i++) {
            hexa_body_state state = scene_state(world, bodies[i]);
            assert_true(state.asleep);
            assert_above(state.center.z, FIGURE[i].radius - 0.002);
        }
        hexa_world_destroy(world);
    }
}

static hexa_joint_id add_wheel(hexa_world *world, hexa_body_id chassis, double x, double y) {
    hexa_vec3 hub = {x, y, WHEEL_RADIUS};
    hexa_body_id wheel = jig_solid(world, hexa_geometry_sphere(WHEEL_RADIUS), 30,
                                   hexa_pose_make(hub, hexa_quat_identity()));
    hexa_d6_def def = jig_d6_def(chassis, wheel, hub, "xxffxf");
    def.base.frame_a.axis = JIG_Y;
    def.axes[HEXA_D6_Z].drive.spring = SUSPENSION;
    def.axes[HEXA_D6_Z].drive.damper = 4000;
    def.axes[HEXA_D6_SWING_Z].drive.spring = 1e7;
    def.axes[HEXA_D6_SWING_Z].drive.max_rate = 1;
    def.axes[HEXA_D6_TWIST].drive.damper = x < 0 ? 300 : 0;
    return jig_d6(world, &def);
}

// The rear wheels are driven, and the front ones steer about one point on the rear axle's line.
Test(joint_contact, a_truck_sits_on_its_springs_rolls_and_turns_on_its_circle) {
    const double wheelbase = 3;
    const double radius = 12;
    hexa_world *world = jig_floored();
    hexa_body_id chassis =
        jig_solid(world, hexa_geometry_box(4, 1.4, 0.4), 1200, hexa_pose_at(0, 0, 0.7));
    hexa_joint_id wheels[4];
    for (int i = 0; i < 4; i++) {
        wheels[i] = add_wheel(world, chassis, (i < 2 ? 0.5 : -0.5) * wheelbase, i % 2 ? 1 : -1);
    }
    jig_run(world, 3);
    for (int i = 0; i < 4; i++) {
        assert_near(jig_position(world, wheels[i], HEXA_D6_Z), 300 * JIG_GRAVITY / SUSPENSION,
                    2e-4);
        double own_radius = radius - (i % 2 ? 1 : -1);
        double spin = 2 * own_radius / radius / WHEEL_RADIUS;
        assert_ok(hexa_d6_set_target(world, wheels[i], HEXA_D6_TWIST, 0, spin));
        assert_ok(hexa_d6_set_target(world, wheels[i], HEXA_D6_SWING_Z,
                                     i < 2 ? atan(wheelbase / own_radius) : 0, 0));
    }
    jig_run(world, 5);
    assert_near(scene_state(world, chassis).angular_velocity.z / (2 / radius), 1, 0.01);
    hexa_world_destroy(world);
}

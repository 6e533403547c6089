// Seeded mechanisms swing on the default stepper and on ODE's exact one, side by side.
#include "solver/assembly.h"

#define MAX_BODIES 6
#define REACH 0.3     // m, from a body's centre to a joint
#define SUBSTEP 0.001 // s: short, since the two may differ by an error of the first order in it
#define STEPS 300

// A hinge or a slider may have limits, a motor, damping or friction, all of which come into play.
static void add_plain_joint(assembly *a, uint64_t *seed, hexa_joint_def def) {
    bool has_axis = def.kind == HEXA_JOINT_HINGE || def.kind == HEXA_JOINT_SLIDER;
    switch (has_axis ? hx_random_below(seed, 5) : 0) {
    case 1:
        def.lower = -0.05;
        def.upper = 0.08;
        break;
    case 2:
        def.motor_velocity = hx_random_uniform(seed, -1, 1);
        def.motor_max_force = hx_random_uniform(seed, 1, 20);
        break;
    case 3:
        def.damping = hx_random_uniform(seed, 0.5, 5);
        break;
    case 4:
        def.friction = hx_random_uniform(seed, 0.2, 2);
        break;
    default:
        break;
    }
    assembly_keep_joint(a, jig_joint(a->world, &def));
}

// A ragdoll's joint, a spring or a taut rope.
static void add_d6(assembly *a, uint64_t *seed, hexa_body_id parent, hexa_body_id body,
                   hexa_vec3 anchor) {
    hexa_vec3 arm = hexa_vec3_sub(scene_state(a->world, body).center, anchor);
    hexa_vec3 end = hexa_vec3_add_scaled(anchor, arm, 0.5);
    const hexa_d6_def defs[] = {hexa_d6_def_character(parent, body, anchor, arm, 0.1, 0.2),
                                hexa_d6_def_spring(parent, body, anchor, end, REACH / 2, 300, 2),
                                hexa_d6_def_rope(parent, body, anchor, end, REACH / 2)};
    assembly_keep_joint(a, jig_d6(a->world, &defs[hx_random_below(seed, HX_COUNT_OF(defs))]));
}

static hexa_vec3 reach_from(hexa_vec3 point, uint64_t *seed) {
    return hexa_vec3_add_scaled(point, hexa_vec3_normalize(random_vec3(seed, 1)), REACH);
}

// The first body hangs from the world, and each other from an earlier one.
static void add_body(assembly *a, uint64_t *seed) {
    bool first = a->body_count == 0;
    hexa_body_id parent = first ? HEXA_BODY_WORLD : a->bodies[hx_random_below(seed, a->body_count)];
    hexa_vec3 anchor = first ? JIG_ORIGIN : reach_from(scene_state(a->world, parent).center, seed);
    hexa_pose pose = {.position = reach_from(anchor, seed)};
    pose.rotation = random_quat(seed);
    hexa_body_def def = jig_box_def(hx_random_uniform(seed, 0.5, 3), VEC(0.5, 0.4, 0.3), pose);
    hexa_body_id body = assembly_keep_body(a, scene_body(a->world, def));
    hexa_joint_kind kind = (hexa_joint_kind)hx_random_below(seed, JOINT_KINDS);
    if (kind == HEXA_JOINT_D6) {
        add_d6(a, seed, parent, body, anchor);
    } else {
        hexa_vec3 axis = random_vec3(seed, 1);
        add_plain_joint(a, seed, hexa_joint_def_make(kind, parent, body, anchor, axis));
    }
}

// A mechanism after its run, and the mean load on each of its joints.
typedef struct run {
    hexa_pose poses[MAX_BODIES];
    hexa_joint_wrench constraints[MAX_BODIES], drives[MAX_BODIES];
    int count;
    double weight, fall; // of the whole, N and m
} run;

static void add_to_mean(hexa_joint_wrench *mean, hexa_joint_wrench load) {
    mean->force = hexa_vec3_add_scaled(mean->force, load.force, 1.0 / STEPS);
    mean->torque = hexa_vec3_add_scaled(mean->torque, load.torque, 1.0 / STEPS);
}

static run swing(uint64_t seed, hexa_stepper stepper) {
    hexa_world_def def = hexa_world_def_default();
    def.stepper = stepper;
    def.max_substep = SUBSTEP;
    assembly a = {.world = scene_create(def)};
    run r = {.count = 2 + hx_random_below(&seed, MAX_BODIES - 1)};
    for (int i = 0; i < r.count; i++) {
        add_body(&a, &seed);
    }
    double height = assembly_center(&a).z;
    for (int step = 0; step < STEPS; step++) {
        scene_run(a.world, SUBSTEP);
        for (int i = 0; i < r.count; i++) {
            hexa_joint_state state = jig_state(a.world, a.joints[i]);
            add_to_mean(&r.constraints[i], state.constraint);
            add_to_mean(&r.drives[i], state.drive);
            r.poses[i] = scene_state(a.world, a.bodies[i]).pose;
        }
    }
    r.weight = assembly_mass(&a) * JIG_GRAVITY;
    r.fall = height - assembly_center(&a).z;
    hexa_world_destroy(a.world);
    return r;
}

// A torque counts as the force that gives it at REACH.
static double load_between(hexa_joint_wrench a, hexa_joint_wrench b) {
    return fmax(hexa_vec3_distance(a.force, b.force),
                hexa_vec3_distance(a.torque, b.torque) / REACH);
}

typedef struct difference {
    double distance, angle;
    double load; // as a share of the weight
} difference;

static void compare(const run *a, const run *b, difference *worst) {
    for (int i = 0; i < a->count; i++) {
        double load = fmax(load_between(a->constraints[i], b->constraints[i]),
                           load_between(a->drives[i], b->drives[i]));
        worst->load = fmax(worst->load, load / a->weight);
        worst->distance =
            fmax(worst->distance, hexa_vec3_distance(a->poses[i].position, b->poses[i].position));
        worst->angle =
            fmax(worst->angle, angle_between(a->poses[i].rotation, b->poses[i].rotation));
    }
}

Test(solver_against_ode, mechanisms_move_alike_and_bear_the_same_loads) {
    int count = sweep_size(40, 300);
    difference worst = {0};
    double fall = 0;
    for (int seed = 0; seed < count; seed++) {
        run own = swing((uint64_t)seed, HEXA_STEPPER_AUTO);
        run ode = swing((uint64_t)seed, HEXA_STEPPER_EXACT);
        compare(&own, &ode, &worst);
        if (worst.distance > 0.002 || worst.angle > 0.01 || worst.load > 0.02) {
            fail_at(HERE, "seed %d: %g mm, %g rad, %g%% of the weight", seed, 1000 * worst.distance,
                    worst.angle, 100 * worst.load);
        }
        fall += own.fall / count;
    }
    cr_log_info("%.3g mm, %.3g rad, %.3g%% of the weight, in a mean fall of %.3g m",
                1000 * worst.distance, worst.angle, 100 * worst.load, fall);
    assert_above(fall, 0.05);
}

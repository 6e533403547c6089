// Steps of any length, in any order.
#include <string.h>

#include "solver/chain.h"

#define FRAME (1.0 / 60)
#define MOST_GAINED 10 // units: a divergence is reported at five times what falling has earned
#define BOB_MASS 2.0
#define TOP_SPEED 4.43 // m/s, after a fall of 1 m

typedef enum arm {
    ARM_HINGE,
    ARM_BALL,
    ARM_D6,
    ARM_ROPE,
    ARMS
} arm;

static assembly begin(hexa_stepper stepper, double max_substep) {
    hexa_world_def def = hexa_world_def_default();
    def.stepper = stepper;
    def.max_substep = max_substep;
    def.sleep_time = HEXA_UNLIMITED;
    return (assembly){.world = scene_create(def)};
}

// It is 1 m long, and starts level. It pulls with three times its weight at most.
static void add_pendulum(assembly *a, arm kind, double strength) {
    hexa_body_id bob = assembly_keep_body(a, jig_lump(a->world, BOB_MASS, 0.005, JIG_X));
    hexa_joint_def plain =
        hexa_joint_def_make(kind == ARM_BALL ? HEXA_JOINT_BALL : HEXA_JOINT_HINGE, HEXA_BODY_WORLD,
                            bob, JIG_ORIGIN, JIG_Y);
    hexa_d6_def d6 = kind == ARM_ROPE ? hexa_d6_def_rope(HEXA_BODY_WORLD, bob, JIG_ORIGIN, JIG_X, 1)
                                      : hexa_d6_def_hinge(HEXA_BODY_WORLD, bob, JIG_ORIGIN, JIG_Y);
    plain.base.break_force = d6.base.break_force = strength;
    assembly_keep_joint(a, kind >= ARM_D6 ? jig_d6(a->world, &d6) : jig_joint(a->world, &plain));
}

// Its joint is ten times as strong as it needs to be.
static assembly begin_pendulum(hexa_stepper stepper, arm kind) {
    assembly a = begin(stepper, JIG_STEP);
    add_pendulum(&a, kind, 30 * BOB_MASS * JIG_GRAVITY);
    return a;
}

static void step(const assembly *a, double seconds, extremes *worst) {
    scene_run(a->world, seconds);
    assembly_watch(a, 0, worst);
}

// Runs for 1.5 s, with one more step after every twelfth frame.
static void stutter(const assembly *a, double short_step, extremes *worst) {
    for (int frame = 1; frame <= 90; frame++) {
        step(a, FRAME, worst);
        if (frame % 12 == 0) {
            step(a, short_step, worst);
        }
    }
}

static const double SHORT_STEPS[] = {1e-3, 1e-4, 1e-5, 1e-6, 1e-7, HEXA_MIN_STEP};

static void check_stuttering_pendulums(hexa_stepper stepper) {
    for (int kind = 0; kind < ARMS; kind++) {
        extremes worst = NO_EXTREMES;
        for (int i = 0; i < HX_COUNT_OF(SHORT_STEPS); i++) {
            assembly a = begin_pendulum(stepper, (arm)kind);
            stutter(&a, SHORT_STEPS[i], &worst);
            hexa_world_destroy(a.world);
        }
        cr_log_info("arm %d: %.4g m/s, gap %.3g mm", kind, worst.speed, 1000 * worst.gap);
        assert_near(worst.speed, TOP_SPEED, 0.02 * TOP_SPEED);
        assert_below(worst.gap, 0.002);
    }
}

Test(solver_steps, a_short_step_gives_no_speed_and_breaks_no_joint) {
    check_stuttering_pendulums(HEXA_STEPPER_AUTO);
}

Test(solver_steps, a_short_step_gives_no_speed_and_breaks_no_joint_on_ode) {
    check_stuttering_pendulums(HEXA_STEPPER_EXACT);
}

// A robot stands, with a crate on a slack rope. They have settled before the short steps begin.
Test(solver_steps, a_short_step_throws_nothing_off_the_floor) {
    extremes worst = NO_EXTREMES;
    for (int i = 0; i < STEPPERS * HX_COUNT_OF(SHORT_STEPS); i++) {
        assembly a = begin(STEPPER(i % STEPPERS), JIG_STEP);
        scene_floor(a.world);
        hexa_body_id torso = robot_torso(a.world, assembly_add_robot(&a, hexa_pose_identity(), 0));
        hexa_pose above = hexa_pose_at(0.6, 0, 0.2);
        hexa_body_id crate = assembly_add_box(&a, 1, VEC(0.2, 0.2, 0.2), above);
        assembly_tie(&a, torso, crate, VEC(0.1, 0, 0.1), above.position, 0.2);
        scene_run(a.world, 1.5);
        stutter(&a, SHORT_STEPS[i / STEPPERS], &worst);
        hexa_world_destroy(a.world);
    }
    cr_log_info("%.3g m/s", worst.speed);
    assert_below(worst.speed, 0.01);
}

// A host cuts frames of 15 to 18 ms into slices of 5 ms, and steps what is left over too.
static void check_remainders(hexa_stepper stepper) {
    uint64_t seed = 21;
    for (int kind = 0; kind < ARMS; kind++) {
        assembly a = begin_pendulum(stepper, (arm)kind);
        extremes worst = NO_EXTREMES;
        for (int frame = 0; frame < sweep_size(1200, 3600); frame++) {
            for (int slice = 0; slice < 3; slice++) {
                step(&a, JIG_STEP, &worst);
            }
            step(&a, hx_random_uniform(&seed, HEXA_MIN_STEP, 0.003), &worst);
        }
        cr_log_info("arm %d: %.4g m/s, gap %.3g mm", kind, worst.speed, 1000 * worst.gap);
        assert_near(worst.speed, TOP_SPEED, 0.05 * TOP_SPEED);
        assert_below(worst.gap, 0.002);
        hexa_world_destroy(a.world);
    }
}

Test(solver_steps, slices_and_remainders_give_no_speed) {
    check_remainders(HEXA_STEPPER_AUTO);
}

Test(solver_steps, slices_and_remainders_give_no_speed_on_ode) {
    check_remainders(HEXA_STEPPER_EXACT);
}

// From the shortest step to 1 s. Half are spread evenly over the decades, and half are near the
// longest substep.
static double any_step(uint64_t *seed, double max_substep) {
    if (hx_random_below(seed, 2) == 0) {
        return fmin(max_substep * hx_random_uniform(seed, 0.5, 2), 1);
    }
    return fmax(pow(10, hx_random_uniform(seed, -9.5, 0)), HEXA_MIN_STEP);
}

// Gives the most energy gained before the end, or before a divergence, which the default substep
// must not have. Its unit is what the whole gains by a fall of 1 m, of one substep, and as far as
// it has been.
static double run_any_steps(const assembly *a, uint64_t *seed, double max_substep, int *diverged) {
    double fall = JIG_GRAVITY * max_substep;
    double unit = assembly_mass(a) * (JIG_GRAVITY + fall * fall / 2);
    double first = assembly_energy(a, 0);
    double top = assembly_center(a).z;
    double drop = 0;
    double gained = 0;
    for (int i = 0; i < 200; i++) {
        hexa_status status = hexa_world_step(a->world, any_step(seed, max_substep));
        if (status == HEXA_ERROR_DIVERGED && max_substep > JIG_STEP) {
            ++*diverged;
            break;
        }
        assert_ok(status);
        drop = fmax(drop, top - assembly_center(a).z);
        gained = fmax(gained, (assembly_energy(a, 0) - first) /
                                  (unit + assembly_mass(a) * JIG_GRAVITY * drop));
    }
    return gained;
}

static void check_any_steps(void (*build)(assembly *, uint64_t *)) {
    static const double substeps[] = {JIG_STEP, 0.02, 0.1, 1};
    uint64_t seed = 34;
    int runs = sweep_size(4, 40);
    for (int i = 0; i < HX_COUNT_OF(substeps); i++) {
        double gained = 0;
        int diverged = 0;
        for (int run = 0; run < runs; run++) {
            assembly a = begin(HEXA_STEPPER_AUTO, substeps[i]);
            build(&a, &seed);
            gained = fmax(gained, run_any_steps(&a, &seed, substeps[i], &diverged));
            hexa_world_destroy(a.world);
        }
        cr_log_info("substeps up to %g s: gained %.3g units; %d of %d diverged", substeps[i],
                    gained, diverged, runs);
        assert_below(gained, i == 0 ? 0.05 : MOST_GAINED);
    }
}

static void build_pendulum(assembly *a, uint64_t *seed) {
    add_pendulum(a, (arm)hx_random_below(seed, ARMS), HEXA_UNLIMITED);
}

static void build_chain(assembly *a, uint64_t *seed) {
    chain_def def = {(chain_kind)hx_random_below(seed, CHAIN_KINDS), .links = 10, .load = 5};
    def.tilt = hx_random_uniform(seed, 0.2, 1.5);
    chain_hang(a, def);
}

static void build_limp_robot(assembly *a, uint64_t *seed) {
    scene_floor(a->world);
    hexa_pose above = {{0, 0, 0.6}, random_quat(seed)};
    robot_go_limp(a->world, assembly_add_robot(a, above, 0));
}

Test(solver_steps, any_step_of_a_pendulum_is_bounded_or_reported) {
    check_any_steps(build_pendulum);
}

Test(solver_steps, any_step_of_a_chain_is_bounded_or_reported) {
    check_any_steps(build_chain);
}

Test(solver_steps, any_step_of_a_limp_robot_is_bounded_or_reported) {
    check_any_steps(build_limp_robot);
}

// Each substep is longer than a swing of the links.
Test(solver_steps, energy_from_nowhere_is_reported_as_a_divergence) {
    uint64_t seed = 5;
    int reported = 0;
    for (int run = 0; run < 20; run++) {
        assembly a = begin(STEPPER(run % STEPPERS), 1);
        build_chain(&a, &seed);
        hexa_status status = hexa_world_step(a.world, 100);
        hexa_divergence divergence;
        assert_ok(hexa_world_get_divergence(a.world, &divergence));
        if (status == HEXA_ERROR_DIVERGED && strstr(hexa_error_message(), "energy")) {
            assert_equal(divergence.cause, HEXA_DIVERGENCE_ENERGY);
            assert_true(hexa_body_exists(a.world, divergence.body));
            reported++;
        }
        hexa_world_destroy(a.world);
    }
    assert_above(reported, 1);
}

// A joint's own error reduction and compliance, for every kind and on both back ends.
#include "solver/assembly.h"

#define SHIFT 0.1 // m
#define TURN 0.05 // rad

typedef struct mount {
    hexa_joint_kind kind;
    hexa_stepper stepper;
    double error_reduction, compliance;
} mount;

// A body, held by its centre, with no gravity. Every kind locks y, and all but the ball the turn
// about y.
static assembly hold(mount m) {
    hexa_world_def world = hexa_world_def_default();
    world.gravity = VEC_ZERO;
    world.sleep_time = HEXA_UNLIMITED;
    world.stepper = m.stepper;
    assembly a = {.world = scene_create(world)};
    hexa_body_id body = assembly_keep_body(&a, jig_lump(a.world, 2, 0.1, JIG_ORIGIN));
    hexa_d6_def d6 = hexa_d6_def_hinge(HEXA_BODY_WORLD, body, JIG_ORIGIN, JIG_X);
    hexa_joint_def plain = hexa_joint_def_make(m.kind, HEXA_BODY_WORLD, body, JIG_ORIGIN, JIG_X);
    d6.base.error_reduction = plain.base.error_reduction = m.error_reduction;
    d6.base.compliance = plain.base.compliance = m.compliance;
    assembly_keep_joint(&a, m.kind == HEXA_JOINT_D6 ? jig_d6(a.world, &d6)
                                                    : jig_joint(a.world, &plain));
    return a;
}

// Compares the body's shift along y and its turn about y with those expected, each as a share of
// its unit, and gives the greater miss.
static double miss(const assembly *a, mount m, double expected, double shift_unit,
                   double turn_unit) {
    hexa_pose pose = scene_state(a->world, a->bodies[0]).pose;
    double shift = pose.position.y / shift_unit;
    double turn =
        m.kind == HEXA_JOINT_BALL ? expected : hexa_quat_to_vector(pose.rotation).y / turn_unit;
    if (!(fabs(shift - expected) < 0.01 && fabs(turn - expected) < 0.01)) {
        fail_at(HERE, "kind %d, stepper %d, ERP %g, CFM %g: shift %g and turn %g, not %g", m.kind,
                m.stepper, m.error_reduction, m.compliance, shift, turn, expected);
    }
    return fmax(fabs(shift - expected), fabs(turn - expected));
}

static double mend(mount m) {
    assembly a = hold(m);
    hexa_pose off = {{0, SHIFT, 0}, hexa_quat_from_axis_angle(JIG_Y, TURN)};
    assert_ok(hexa_body_set_pose(a.world, a.bodies[0], off));
    scene_run(a.world, JIG_STEP);
    double missed = miss(&a, m, 1 - m.error_reduction, SHIFT, TURN);
    hexa_world_destroy(a.world);
    return missed;
}

// At rest, the speed at which the joint gives is the speed at which its gap is mended.
static double sag(mount m) {
    const double force = 20;
    const double torque = 3;
    assembly a = hold(m);
    for (int step = 0; step < 400; step++) {
        assert_ok(hexa_body_apply_force(a.world, a.bodies[0], VEC(0, force, 0)));
        if (m.kind != HEXA_JOINT_BALL) {
            assert_ok(hexa_body_apply_torque(a.world, a.bodies[0], VEC(0, torque, 0)));
        }
        scene_run(a.world, JIG_STEP);
    }
    double give = m.compliance * JIG_STEP / m.error_reduction;
    double missed = miss(&a, m, 1, give * force, give * torque);
    hexa_world_destroy(a.world);
    return missed;
}

static void try_every_joint(double (*trial)(mount), double error_reduction, double compliance) {
    double worst = 0;
    for (int stepper = 0; stepper < STEPPERS; stepper++) {
        for (int kind = 0; kind < JOINT_KINDS; kind++) {
            mount m = {(hexa_joint_kind)kind, STEPPER(stepper), error_reduction, compliance};
            worst = fmax(worst, trial(m));
        }
    }
    cr_log_info("ERP %g, CFM %g: misses by %.3g%%", error_reduction, compliance, 100 * worst);
}

Test(solver_softness, a_substep_mends_the_joints_own_share_of_a_gap) {
    static const double shares[] = {0.8, 0, 0.1, 0.5, 1};
    for (int i = 0; i < HX_COUNT_OF(shares); i++) {
        try_every_joint(mend, shares[i], 1e-10);
    }
}

Test(solver_softness, a_steady_load_opens_a_joint_as_its_own_compliance_says) {
    try_every_joint(sag, 0.5, 1e-3);
    try_every_joint(sag, 0.1, 1e-2);
    try_every_joint(sag, 0.8, 1e-5);
}

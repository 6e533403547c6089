// Any chain of hinges: a product of turns forward, and damped least squares back.
#include "base/scalar.h"
#include "gait/leg.h"

#define MAX_ITERATIONS 60
#define FIRST_DAMPING 0.05
#define SETTLED_TURN 1e-7 // rad

void hx_chain_init(hx_chain_leg *chain, const hexa_leg_def *def) {
    chain->foot = def->foot;
    for (int j = 0; j < def->joint_count; j++) {
        const hexa_leg_joint *joint = &def->joints[j];
        chain->hinges[j] = (hx_hinge){joint->anchor, hexa_vec3_normalize(joint->axis)};
    }
}

void hx_chain_place(const hx_leg *leg, hx_posture *posture) {
    const hx_chain_leg *chain = hx_leg_geometry(leg);
    hexa_quat rotation = hexa_quat_identity();
    hexa_vec3 point = chain->hinges[0].anchor;
    for (int j = 0; j < leg->joint_count; j++) {
        const hx_hinge *hinge = &chain->hinges[j];
        posture->hinges[j] = (hx_hinge){point, hexa_quat_rotate(rotation, hinge->axis)};
        double half = posture->angles[j] / 2;
        hexa_vec3 v = hexa_vec3_scale(hinge->axis, sin(half));
        rotation = hexa_quat_mul(rotation, (hexa_quat){cos(half), v.x, v.y, v.z});
        hexa_vec3 next = j + 1 < leg->joint_count ? chain->hinges[j + 1].anchor : chain->foot;
        point =
            hexa_vec3_add(point, hexa_quat_rotate(rotation, hexa_vec3_sub(next, hinge->anchor)));
    }
    posture->foot = point;
}

// The Jacobian's columns: how `point` moves as each joint turns.
static void find_sweeps(const hx_leg *leg, const hx_posture *posture, hexa_vec3 point,
                        hexa_vec3 *sweeps) {
    for (int j = 0; j < leg->joint_count; j++) {
        const hx_hinge *hinge = &posture->hinges[j];
        sweeps[j] = hexa_vec3_cross(hinge->axis, hexa_vec3_sub(point, hinge->anchor));
    }
}

// The inverse of J J' + damping I, which is symmetric as an inertia is.
static hexa_inertia invert_mobility(const hexa_vec3 *sweeps, int count, double damping) {
    hexa_inertia sum = {damping, damping, damping, 0, 0, 0};
    for (int j = 0; j < count; j++) {
        hexa_vec3 s = sweeps[j];
        sum = (hexa_inertia){sum.xx + s.x * s.x, sum.yy + s.y * s.y, sum.zz + s.z * s.z,
                             sum.xy + s.x * s.y, sum.xz + s.x * s.z, sum.yz + s.y * s.z};
    }
    return hx_inertia_invert(&sum);
}

// Keeps the mobility invertible where a leg cannot move some way.
static double least_damping(const hx_leg *leg) {
    return 1e-7 * (double)(leg->size * leg->size);
}

// By Cramer's rule, which is the cheaper for three joints. Fails at a singularity.
static bool invert_square(const hx_leg *leg, const hexa_vec3 *sweeps, hexa_vec3 *responses) {
    hexa_vec3 first = hexa_vec3_cross(sweeps[1], sweeps[2]);
    double volume = hexa_vec3_dot(sweeps[0], first);
    if (fabs(volume) < (double)(1e-5F * leg->size * leg->size * leg->size)) {
        return false;
    }
    double scale = 1 / volume;
    responses[0] = hexa_vec3_scale(first, scale);
    responses[1] = hexa_vec3_scale(hexa_vec3_cross(sweeps[2], sweeps[0]), scale);
    responses[2] = hexa_vec3_scale(hexa_vec3_cross(sweeps[0], sweeps[1]), scale);
    return true;
}

void hx_leg_respond(const hx_leg *leg, const hx_posture *posture, hexa_vec3 point,
                    hexa_vec3 *responses) {
    hexa_vec3 sweeps[HEXA_MAX_LEG_JOINTS];
    int count = leg->joint_count;
    find_sweeps(leg, posture, point, sweeps);
    if (count == 3 && invert_square(leg, sweeps, responses)) {
        return;
    }
    hexa_inertia inverse = invert_mobility(sweeps, count, least_damping(leg));
    for (int j = 0; j < count; j++) {
        responses[j] = hx_inertia_apply(&inverse, sweeps[j]);
    }
}

static bool is_stopped(const hx_leg_joint *joint, double angle, double turn) {
    return (turn < 0 && angle <= joint->lower) || (turn > 0 && angle >= joint->upper);
}

// One damped step toward closing `miss`. A joint that pushes on its limit leaves the work to the
// others. Returns the greatest turn.
static double descend(const hx_leg *leg, const hx_posture *from, hexa_vec3 miss, double damping,
                      double *angles) {
    hexa_vec3 sweeps[HEXA_MAX_LEG_JOINTS];
    find_sweeps(leg, from, from->foot, sweeps);
    double greatest = 0;
    for (bool stopped = true; stopped;) {
        hexa_inertia inverse = invert_mobility(sweeps, leg->joint_count, damping);
        hexa_vec3 pull = hx_inertia_apply(&inverse, miss);
        stopped = false;
        greatest = 0;
        for (int j = 0; j < leg->joint_count && !stopped; j++) {
            const hx_leg_joint *joint = &leg->joints[j];
            double turn = hexa_vec3_dot(sweeps[j], pull);
            stopped = is_stopped(joint, from->angles[j], turn);
            if (stopped) {
                sweeps[j] = (hexa_vec3){0, 0, 0};
            }
            angles[j] = hx_clamp(from->angles[j] + turn, joint->lower, joint->upper);
            greatest = hx_max(greatest, fabs(turn));
        }
    }
    return greatest;
}

// Levenberg-Marquardt. Damping in proportion to the miss stands in for the chain's curvature: it
// steadies a leg that is stretched at a target out of reach, and vanishes at one within it.
void hx_chain_solve(const hx_leg *leg, hexa_vec3 target, hx_posture *posture) {
    for (int j = 0; j < leg->joint_count; j++) {
        const hx_leg_joint *joint = &leg->joints[j];
        posture->angles[j] = hx_clamp(posture->angles[j], joint->lower, joint->upper);
    }
    hx_chain_place(leg, posture);
    double size = (double)leg->size;
    double distance = hexa_vec3_distance(target, posture->foot);
    double caution = FIRST_DAMPING;
    for (int i = 0; i < MAX_ITERATIONS && distance > HX_LEG_TOLERANCE * size; i++) {
        hx_posture trial;
        double turn = descend(leg, posture, hexa_vec3_sub(target, posture->foot),
                              caution * distance * size + least_damping(leg), trial.angles);
        hx_chain_place(leg, &trial);
        double trial_distance = hexa_vec3_distance(target, trial.foot);
        if (trial_distance < distance && turn < 1) {
            *posture = trial;
            distance = trial_distance;
        } else {
            caution *= 4;
        }
        if (turn < SETTLED_TURN) {
            return;
        }
    }
}

// Any chain of hinges: forward kinematics, and inverse kinematics by damped least squares.
#include "gait/leg.h"

#define MAX_ITERATIONS 60
#define FIRST_DAMPING 0.05F
#define LEAST_DAMPING 1e-6F   // of the leg's size squared
#define FLAT_DAMPING 1e-3F    // the same, where floats must invert a matrix of rank 2
#define SINGULAR_VOLUME 1e-5F // of its size cubed
#define NEAR_ENOUGH 0.1F      // of its tolerance
#define SETTLED_TURN 1e-6F    // rad
#define MOST_SLIDE 0.33F      // of its size

void hx_leg_place(const hx_leg *leg, hx_posture *posture) {
    for (int j = 0; leg->coupled && j < leg->joint_count; j++) {
        const hx_leg_coupling *coupling = &hx_leg_couplings(leg)[j];
        if (coupling->leader) {
            posture->angles[j] =
                coupling->ratio * posture->angles[coupling->leader - 1] + coupling->offset;
        }
    }
    hx_quatf rotation = {1, 0, 0, 0};
    hx_vec3f point = hx_narrow(&leg->joints[0].anchor);
    for (int j = 0; j < leg->joint_count; j++) {
        const hx_leg_joint *joint = &leg->joints[j];
        hx_vec3f axis = hx_narrow(&joint->axis);
        posture->hinges[j] = (hx_hinge){point, hx_rotatef(rotation, axis)};
        hx_vec2f half = hx_directionf(posture->angles[j] / 2);
        hx_vec3f v = hx_scalef(axis, half.y);
        rotation = hx_quat_mulf(rotation, (hx_quatf){half.x, v.x, v.y, v.z});
        const hexa_vec3 *next = j + 1 < leg->joint_count ? &joint[1].anchor : &leg->foot;
        point = hx_addf(point, hx_rotatef(rotation, hx_between(&joint->anchor, next)));
    }
    posture->foot = point;
}

// The Jacobian's columns: how `point` moves as each joint turns. A follower's is in its leader's.
static void find_jacobian(const hx_leg *leg, const hx_posture *posture, hx_vec3f point,
                          hx_vec3f *columns) {
    for (int j = 0; j < leg->joint_count; j++) {
        const hx_hinge *hinge = &posture->hinges[j];
        columns[j] = hx_crossf(hinge->axis, hx_subf(point, hinge->anchor));
    }
    for (int j = 0; leg->coupled && j < leg->joint_count; j++) {
        const hx_leg_coupling *coupling = &hx_leg_couplings(leg)[j];
        if (coupling->leader) {
            columns[coupling->leader - 1] =
                hx_add_scaledf(columns[coupling->leader - 1], columns[j], coupling->ratio);
            columns[j] = (hx_vec3f){0, 0, 0};
        }
    }
}

// A foot with two freedoms moves on a surface. Its normal is the cross product of the two columns
// that are not zero.
static hx_vec3f find_normal(const hx_leg *leg, const hx_vec3f *columns) {
    hx_vec3f sum = {0, 0, 0};
    hx_vec3f normal = {0, 0, 0};
    for (int j = 0; j < leg->joint_count; j++) {
        normal = hx_addf(normal, hx_crossf(sum, columns[j]));
        sum = hx_addf(sum, columns[j]);
    }
    return normal;
}

static float level_squared(hx_vec3f v) {
    return v.x * v.x + v.y * v.y + 1e-30F;
}

// How far a foot must slide, on the level and across that surface, for `way` to lie in it.
static hx_vec3f slide_of(hx_vec3f normal, hx_vec3f way) {
    float share = hx_dotf(way, normal) / level_squared(normal);
    return (hx_vec3f){normal.x * share, normal.y * share, 0};
}

hx_vec3f hx_leg_miss(const hx_leg *leg, const hx_posture *posture, hx_vec3f target) {
    hx_vec3f miss = hx_subf(target, posture->foot);
    if (leg->freedoms > 2) {
        return miss;
    }
    hx_vec3f columns[HEXA_MAX_LEG_JOINTS];
    find_jacobian(leg, posture, posture->foot, columns);
    return hx_subf(miss,
                   hx_limitf(slide_of(find_normal(leg, columns), miss), MOST_SLIDE * leg->size));
}

// By Cramer's rule, the vectors whose dot products with three others make the identity. Returns the
// volume of those.
static float find_duals(const hx_vec3f *vectors, hx_vec3f *duals) {
    float volume = hx_dotf(vectors[0], hx_crossf(vectors[1], vectors[2]));
    float scale = volume != 0 ? 1 / volume : 0;
    for (int i = 0; i < 3; i++) {
        duals[i] = hx_scalef(hx_crossf(vectors[(i + 1) % 3], vectors[(i + 2) % 3]), scale);
    }
    return volume;
}

// The rows of J' (J J' + damping I)^-1. Some damping stays, for a leg that cannot move some way.
static void invert_damped(const hx_leg *leg, const hx_vec3f *columns, float damping,
                          hx_vec3f *responses) {
    damping += (leg->freedoms > 2 ? LEAST_DAMPING : FLAT_DAMPING) * leg->size * leg->size;
    hx_vec3f rows[] = {{damping, 0, 0}, {0, damping, 0}, {0, 0, damping}};
    for (int j = 0; j < leg->joint_count; j++) {
        rows[0] = hx_add_scaledf(rows[0], columns[j], columns[j].x);
        rows[1] = hx_add_scaledf(rows[1], columns[j], columns[j].y);
        rows[2] = hx_add_scaledf(rows[2], columns[j], columns[j].z);
    }
    hx_vec3f inverse[3];
    find_duals(rows, inverse);
    for (int j = 0; j < leg->joint_count; j++) {
        responses[j] = (hx_vec3f){hx_dotf(inverse[0], columns[j]), hx_dotf(inverse[1], columns[j]),
                                  hx_dotf(inverse[2], columns[j])};
    }
}

void hx_leg_respond(const hx_leg *leg, const hx_posture *posture, hx_vec3f point,
                    hx_vec3f *responses) {
    hx_vec3f columns[HEXA_MAX_LEG_JOINTS] = {0};
    find_jacobian(leg, posture, point, columns);
    float singular = SINGULAR_VOLUME * leg->size * leg->size * leg->size;
    if (leg->joint_count == 3 && !leg->coupled &&
        fabsf(find_duals(columns, responses)) >= singular) {
        return;
    }
    invert_damped(leg, columns, 0, responses);
    for (int j = 0; leg->freedoms == 2 && j < leg->joint_count; j++) {
        hx_vec3f normal = find_normal(leg, columns);
        responses[j] = hx_add_scaledf(responses[j], normal,
                                      -(responses[j].x * normal.x + responses[j].y * normal.y) /
                                          level_squared(normal));
    }
    for (int j = 0; leg->coupled && j < leg->joint_count; j++) {
        const hx_leg_coupling *coupling = &hx_leg_couplings(leg)[j];
        responses[j] = coupling->leader
                           ? hx_scalef(responses[coupling->leader - 1], coupling->ratio)
                           : responses[j];
    }
}

static bool is_stopped(const hx_leg_joint *joint, float angle, float turn) {
    return (turn < 0 && angle <= (float)joint->lower) || (turn > 0 && angle >= (float)joint->upper);
}

// One damped step toward closing `miss`. A joint that pushes on its limit leaves the work to the
// others. Returns the greatest turn.
static float descend(const hx_leg *leg, const hx_posture *from, hx_vec3f miss, float damping,
                     float *angles) {
    hx_vec3f columns[HEXA_MAX_LEG_JOINTS];
    find_jacobian(leg, from, from->foot, columns);
    float greatest = 0;
    for (bool stopped = true; stopped;) {
        hx_vec3f responses[HEXA_MAX_LEG_JOINTS];
        invert_damped(leg, columns, damping, responses);
        stopped = false;
        greatest = 0;
        for (int j = 0; j < leg->joint_count && !stopped; j++) {
            const hx_leg_joint *joint = &leg->joints[j];
            float turn = hx_dotf(responses[j], miss);
            stopped = is_stopped(joint, from->angles[j], turn);
            if (stopped) {
                columns[j] = (hx_vec3f){0, 0, 0};
            }
            angles[j] = hx_within_limits(joint, from->angles[j] + turn);
            greatest = hx_maxf(greatest, fabsf(turn));
        }
    }
    return greatest;
}

// Levenberg-Marquardt. Damping in proportion to the miss stands in for the chain's curvature: it
// steadies a leg that is stretched at a target out of reach, and vanishes at one within it.
void hx_chain_solve(const hx_leg *leg, hx_vec3f target, hx_posture *posture) {
    for (int j = 0; j < leg->joint_count; j++) {
        posture->angles[j] = hx_within_limits(&leg->joints[j], posture->angles[j]);
    }
    hx_leg_place(leg, posture);
    hx_vec3f miss = hx_leg_miss(leg, posture, target);
    float distance = hx_lengthf(miss);
    float caution = FIRST_DAMPING;
    for (int i = 0; i < MAX_ITERATIONS && distance > NEAR_ENOUGH * leg->tolerance; i++) {
        hx_posture trial = *posture;
        float turn = descend(leg, posture, miss, caution * distance * leg->size, trial.angles);
        hx_leg_place(leg, &trial);
        hx_vec3f trial_miss = hx_leg_miss(leg, &trial, target);
        float trial_distance = hx_lengthf(trial_miss);
        if (trial_distance < distance && turn < 1) {
            *posture = trial;
            miss = trial_miss;
            distance = trial_distance;
        } else {
            caution *= 4;
        }
        if (turn < SETTLED_TURN) {
            return;
        }
    }
}

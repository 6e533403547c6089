// Legs of either kind, and their public kinematics.
#include "gait/leg.h"

#include <string.h>

#include "base/check.h"
#include "base/scalar.h"
#include "gait/def.h"

#define LONGEST 1e6     // m, or rad: keeps every square and product finite
#define TOLERANCE 3e-6F // of the lengths in a leg: some tens of a float's roundings
#define REFINEMENTS 4

// Room for any leg.
typedef union leg_storage {
    double alignment;
    unsigned char
        bytes[sizeof(hx_leg) + HEXA_MAX_LEG_JOINTS * sizeof(hx_leg_joint) + sizeof(hx_planar_leg)];
} leg_storage;

_Static_assert(HEXA_MAX_LEG_JOINTS * sizeof(hx_leg_coupling) <= sizeof(hx_planar_leg),
               "they share a place");

static const hexa_pose AT_ORIGIN = {.rotation = {.w = 1}};

static const hx_leg *prepare(leg_storage *storage, const hexa_leg_def *def) {
    hx_leg *leg = (hx_leg *)storage;
    hx_leg_init(leg, def);
    return leg;
}

static hexa_status check_point(const char *field, hexa_vec3 point) {
    HX_TRY(hx_check_vec3(field, point));
    double distance = fabs(point.x) + fabs(point.y) + fabs(point.z);
    return hx_check(distance <= LONGEST, field, "is too far away", distance);
}

hexa_status hx_check_leg_joint(const hexa_leg_joint *joint) {
    HX_TRY(check_point("anchor", joint->anchor));
    HX_TRY(hx_check_direction("axis", joint->axis));
    HX_TRY(hx_check_interval("lower, upper", joint->lower, joint->upper));
    HX_TRY(hx_check(joint->max_speed > 0, "max_speed", "must be positive", joint->max_speed));
    bool within = joint->stand >= joint->lower && joint->stand <= joint->upper;
    return hx_check(within && fabs(joint->stand) <= LONGEST, "stand",
                    "must lie within the joint's limits", joint->stand);
}

static hexa_status check_coupling(const hexa_leg_def *def, const hexa_leg_joint *joint) {
    int leader = joint->leader;
    bool sound = leader == 0 ||
                 (leader > 0 && leader <= def->joint_count && def->joints[leader - 1].leader == 0 &&
                  fabsf((float)joint->ratio) + fabsf((float)joint->offset) <= 1000);
    return hx_check(sound, "leader", "must be a free joint, with a ratio and an offset within 1000",
                    leader);
}

hexa_status hx_check_leg(const hexa_leg_def *def) {
    HX_REQUIRE_DEF(def);
    int count = def->joint_count;
    HX_TRY(hx_check(count >= HEXA_MIN_LEG_JOINTS && count <= HEXA_MAX_LEG_JOINTS, "joint_count",
                    "must be from 2 to 6", count));
    for (int j = 0; j < count; j++) {
        HX_TRY(hx_at_index(hx_check_leg_joint(&def->joints[j]), j));
        HX_TRY(hx_at_index(check_coupling(def, &def->joints[j]), j));
    }
    HX_TRY(hx_check(hx_leg_freedoms(def) >= HEXA_MIN_LEG_JOINTS, "leader",
                    "must be 0 for two joints", count));
    HX_TRY(check_point("foot", def->foot));
    HX_TRY(hx_check_magnitude_or_zero("foot_radius", def->foot_radius));
    leg_storage storage;
    double size = (double)prepare(&storage, def)->size;
    return hx_check(size >= 1e-6, "foot", "must not lie on every joint's axis", size);
}

size_t hx_leg_size(const hexa_leg_def *def) {
    bool has_tail = def->joint_count == 3 || hx_leg_freedoms(def) < def->joint_count;
    return sizeof(hx_leg) + (size_t)def->joint_count * sizeof(hx_leg_joint) +
           (has_tail ? sizeof(hx_planar_leg) : 0);
}

// An anchor may lie anywhere on its axis, so it is slid to face the `next`.
static void init_joint(hx_leg_joint *joint, const hexa_leg_joint *def, const hexa_vec3 *next) {
    *joint = (hx_leg_joint){.axis = hexa_vec3_normalize(def->axis),
                            .lower = def->lower,
                            .upper = def->upper,
                            .max_speed = def->max_speed,
                            .angle = def->stand,
                            .stand = (float)def->stand};
    float along = hx_dotf(hx_between(&def->anchor, next), hx_narrow(&joint->axis));
    joint->anchor = hexa_vec3_add_scaled(def->anchor, joint->axis, (double)along);
}

// A follower's limits become its leader's, so that nothing clamps one of the two alone.
static void init_coupling(hx_leg *leg, int index, const hexa_leg_joint *def) {
    hx_leg_coupling *couplings = (void *)(leg->joints + leg->joint_count);
    couplings[index] = (hx_leg_coupling){def->leader, (float)def->ratio, (float)def->offset};
    if (def->leader == 0) {
        return;
    }
    hx_leg_joint *joint = &leg->joints[index];
    hx_leg_joint *leader = &leg->joints[def->leader - 1];
    float ends[] = {((float)def->lower - couplings[index].offset) / couplings[index].ratio,
                    ((float)def->upper - couplings[index].offset) / couplings[index].ratio};
    if (couplings[index].ratio != 0) {
        leader->lower =
            hx_max(leader->lower, (double)hx_minf(hx_minf(ends[0], ends[1]), leader->stand));
        leader->upper =
            hx_min(leader->upper, (double)hx_maxf(hx_maxf(ends[0], ends[1]), leader->stand));
    }
    joint->lower = -HEXA_UNLIMITED;
    joint->upper = HEXA_UNLIMITED;
    joint->stand = couplings[index].ratio * leader->stand + couplings[index].offset;
    joint->angle = (double)joint->stand;
}

void hx_leg_init(hx_leg *leg, const hexa_leg_def *def) {
    *leg = (hx_leg){.joint_count = (uint8_t)def->joint_count,
                    .freedoms = (uint8_t)hx_leg_freedoms(def),
                    .foot_radius = (float)def->foot_radius,
                    .foot = def->foot};
    const hexa_vec3 *next = &leg->foot;
    for (int j = def->joint_count - 1; j >= 0; j--) {
        init_joint(&leg->joints[j], &def->joints[j], next);
        leg->size += hx_lengthf(hx_between(&leg->joints[j].anchor, next));
        next = &leg->joints[j].anchor;
    }
    leg->tolerance = TOLERANCE * (leg->size + hx_lengthf(hx_narrow(next)));
    leg->coupled = leg->freedoms < leg->joint_count;
    for (int j = 0; leg->coupled && j < leg->joint_count; j++) {
        init_coupling(leg, j, &def->joints[j]);
    }
    leg->planar =
        def->joint_count == 3 && !leg->coupled && hx_planar_init((void *)(leg->joints + 3), leg);
}

hx_vec3f hx_leg_def_stand(const hexa_leg_def *def) {
    leg_storage storage;
    const hx_leg *leg = prepare(&storage, def);
    hx_posture posture;
    hx_posture_stand(leg, &posture);
    hx_leg_place(leg, &posture);
    return posture.foot;
}

hexa_vec3 hx_leg_locate(const hx_leg *leg, const double *angles, const hexa_pose *body) {
    hx_vec2 halves[HEXA_MAX_LEG_JOINTS];
    for (int j = 0; j < leg->joint_count; j++) {
        halves[j] = hx_direction(angles[j] * 0.5);
    }
    hexa_vec3 point = leg->foot;
    for (int j = leg->joint_count - 1; j >= 0; j--) {
        const hx_leg_joint *joint = &leg->joints[j];
        hexa_vec3 v = hexa_vec3_scale(joint->axis, halves[j].y);
        hexa_pose turn = {joint->anchor, {halves[j].x, v.x, v.y, v.z}};
        point = hexa_pose_apply(turn, hexa_vec3_sub(point, joint->anchor));
    }
    return hexa_pose_apply(*body, point);
}

void hx_posture_stand(const hx_leg *leg, hx_posture *posture) {
    *posture = (hx_posture){0};
    for (int j = 0; j < leg->joint_count; j++) {
        posture->angles[j] = leg->joints[j].stand;
    }
}

bool hx_leg_solve(const hx_leg *leg, hx_vec3f target, hx_posture *posture) {
    if (leg->planar) {
        hx_planar_solve(leg, target, posture);
    } else {
        hx_chain_solve(leg, target, posture);
    }
    hx_vec3f miss = hx_leg_miss(leg, posture, target);
    return hx_dotf(miss, miss) <= leg->tolerance * leg->tolerance;
}

static hexa_status check_angles(const hexa_leg_def *def, const double *angles) {
    HX_TRY(hx_check_leg(def));
    HX_REQUIRE(angles);
    for (int j = 0; j < def->joint_count; j++) {
        HX_TRY(hx_at_index(hx_check(fabs(angles[j]) <= LONGEST, "angles",
                                    "must be finite, and within 1e6", angles[j]),
                           j));
    }
    return HEXA_OK;
}

hexa_status hexa_leg_forward(const hexa_leg_def *def, const double *angles, hexa_vec3 *foot) {
    HX_TRY(check_angles(def, angles));
    HX_REQUIRE(foot);
    leg_storage storage;
    *foot = hx_leg_locate(prepare(&storage, def), angles, &AT_ORIGIN);
    return HEXA_OK;
}

// Newton's steps from a posture that has reached `target`, for as long as they bring it nearer.
static void refine(const hx_leg *leg, const hx_posture *posture, hexa_vec3 target, double *angles) {
    hx_vec3f responses[HEXA_MAX_LEG_JOINTS];
    hx_leg_respond(leg, posture, posture->foot, responses);
    hexa_vec3 foot = hx_leg_locate(leg, angles, &AT_ORIGIN);
    for (int i = 0; i < REFINEMENTS; i++) {
        hx_vec3f miss = hx_between(&foot, &target);
        double trial[HEXA_MAX_LEG_JOINTS];
        for (int j = 0; j < leg->joint_count; j++) {
            trial[j] = hx_clamp(angles[j] + (double)hx_dotf(responses[j], miss),
                                leg->joints[j].lower, leg->joints[j].upper);
        }
        foot = hx_leg_locate(leg, trial, &AT_ORIGIN);
        if (!(hx_lengthf(hx_between(&foot, &target)) < hx_lengthf(miss))) {
            return;
        }
        memcpy(angles, trial, (size_t)leg->joint_count * sizeof *angles);
    }
}

hexa_status hexa_leg_inverse(const hexa_leg_def *def, hexa_vec3 target, double *angles,
                             bool *reached) {
    HX_TRY(check_angles(def, angles));
    HX_TRY(check_point("target", target));
    leg_storage storage;
    const hx_leg *leg = prepare(&storage, def);
    hx_posture posture = {0};
    for (int j = 0; j < leg->joint_count; j++) {
        posture.angles[j] = (float)angles[j];
    }
    bool solved = hx_leg_solve(leg, hx_narrow(&target), &posture);
    for (int j = 0; j < leg->joint_count; j++) {
        bool turned = posture.angles[j] != (float)angles[j];
        angles[j] = hx_clamp(turned ? (double)posture.angles[j] : angles[j], leg->joints[j].lower,
                             leg->joints[j].upper);
    }
    if (solved && leg->freedoms > 2) {
        refine(leg, &posture, target, angles);
    }
    if (reached) {
        *reached = solved;
    }
    return HEXA_OK;
}

// Legs of either kind, and their public kinematics.
#include "gait/leg.h"

#include "base/check.h"

#define LONGEST 1e6 // m, or rad: keeps every square and product finite

// Room for any leg.
typedef union leg_storage {
    double alignment;
    unsigned char bytes[sizeof(hx_leg) + sizeof(hx_chain_leg) +
                        HEXA_MAX_LEG_JOINTS * (sizeof(hx_leg_joint) + sizeof(hx_hinge))];
} leg_storage;

static hexa_status check_point(const char *field, hexa_vec3 point) {
    HX_TRY(hx_check_vec3(field, point));
    double distance = hexa_vec3_length(point);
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

// An anchor may lie anywhere on its axis, so each is first slid to face the next.
static double measure(const hexa_leg_def *def) {
    double size = 0;
    hexa_vec3 end = def->foot;
    for (int j = def->joint_count - 1; j >= 0; j--) {
        hexa_vec3 axis = hexa_vec3_normalize(def->joints[j].axis);
        double along = hexa_vec3_dot(hexa_vec3_sub(end, def->joints[j].anchor), axis);
        hexa_vec3 start = hexa_vec3_add_scaled(def->joints[j].anchor, axis, along);
        size += hexa_vec3_distance(start, end);
        end = start;
    }
    return size;
}

hexa_status hx_check_leg(const hexa_leg_def *def) {
    HX_REQUIRE_DEF(def);
    int count = def->joint_count;
    HX_TRY(hx_check(count >= HEXA_MIN_LEG_JOINTS && count <= HEXA_MAX_LEG_JOINTS, "joint_count",
                    "must be from 3 to 6", count));
    for (int j = 0; j < count; j++) {
        HX_TRY(hx_at_index(hx_check_leg_joint(&def->joints[j]), j));
    }
    HX_TRY(check_point("foot", def->foot));
    HX_TRY(hx_check_non_negative("foot_radius", def->foot_radius));
    double size = measure(def);
    return hx_check(size >= 1e-6, "foot", "must not lie on every joint's axis", size);
}

size_t hx_leg_size(const hexa_leg_def *def) {
    size_t count = (size_t)def->joint_count;
    size_t geometry = hx_planar_fits(def) ? sizeof(hx_planar_leg)
                                          : sizeof(hx_chain_leg) + count * sizeof(hx_hinge);
    return sizeof(hx_leg) + count * sizeof(hx_leg_joint) + geometry;
}

void hx_leg_init(hx_leg *leg, const hexa_leg_def *def) {
    leg->joint_count = (int16_t)def->joint_count;
    leg->planar = hx_planar_fits(def);
    leg->size = (float)measure(def);
    leg->foot_radius = def->foot_radius;
    for (int j = 0; j < def->joint_count; j++) {
        const hexa_leg_joint *joint = &def->joints[j];
        leg->joints[j] = (hx_leg_joint){.lower = joint->lower,
                                        .upper = joint->upper,
                                        .max_speed = joint->max_speed,
                                        .angle = joint->stand,
                                        .stand = (float)joint->stand};
    }
    void *geometry = leg->joints + def->joint_count;
    if (leg->planar) {
        hx_planar_init(geometry, def);
    } else {
        hx_chain_init(geometry, def);
    }
}

void hx_leg_place(const hx_leg *leg, hx_posture *posture) {
    if (leg->planar) {
        hx_planar_place(leg, posture);
    } else {
        hx_chain_place(leg, posture);
    }
}

bool hx_leg_solve(const hx_leg *leg, hexa_vec3 target, hx_posture *posture) {
    if (leg->planar) {
        hx_planar_solve(leg, target, posture);
    } else {
        hx_chain_solve(leg, target, posture);
    }
    hexa_vec3 miss = hexa_vec3_sub(posture->foot, target);
    double tolerance = HX_LEG_TOLERANCE * (double)leg->size;
    return hexa_vec3_dot(miss, miss) <= tolerance * tolerance;
}

static const hx_leg *prepare(leg_storage *storage, const hexa_leg_def *def) {
    hx_leg *leg = (hx_leg *)storage;
    hx_leg_init(leg, def);
    return leg;
}

hexa_vec3 hx_leg_def_stand(const hexa_leg_def *def) {
    leg_storage storage;
    hx_posture posture = {0};
    for (int j = 0; j < def->joint_count; j++) {
        posture.angles[j] = def->joints[j].stand;
    }
    hx_leg_place(prepare(&storage, def), &posture);
    return posture.foot;
}

static hexa_status read_angles(const hexa_leg_def *def, const double *angles, hx_posture *posture) {
    HX_TRY(hx_check_leg(def));
    HX_REQUIRE(angles);
    for (int j = 0; j < def->joint_count; j++) {
        HX_TRY(hx_at_index(hx_check_finite("angles", angles[j]), j));
        posture->angles[j] = angles[j];
    }
    return HEXA_OK;
}

hexa_status hexa_leg_forward(const hexa_leg_def *def, const double *angles, hexa_vec3 *foot) {
    hx_posture posture = {0};
    HX_TRY(read_angles(def, angles, &posture));
    HX_REQUIRE(foot);
    leg_storage storage;
    hx_leg_place(prepare(&storage, def), &posture);
    *foot = posture.foot;
    return HEXA_OK;
}

hexa_status hexa_leg_inverse(const hexa_leg_def *def, hexa_vec3 target, double *angles,
                             bool *reached) {
    hx_posture posture = {0};
    HX_TRY(read_angles(def, angles, &posture));
    HX_TRY(check_point("target", target));
    leg_storage storage;
    bool solved = hx_leg_solve(prepare(&storage, def), target, &posture);
    for (int j = 0; j < def->joint_count; j++) {
        angles[j] = posture.angles[j];
    }
    if (reached) {
        *reached = solved;
    }
    return HEXA_OK;
}

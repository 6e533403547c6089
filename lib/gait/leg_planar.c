// The closed form for three joints of which the last two are parallel, with any offsets.
// Points of the leg's plane are complex numbers, and a turn is one of unit length.
#include "base/scalar.h"
#include "gait/leg.h"

#define PARALLEL_SINE 1e-5 // below this, taking the axes as parallel misplaces a foot by under 1 um
#define LEAST_SKEW_SINE 0.3
#define SHORTEST_LINK 1e-5 // m

static hx_vec2 times(hx_vec2 a, hx_vec2 b) {
    return (hx_vec2){a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

static hx_vec2 conjugate(hx_vec2 a) {
    return (hx_vec2){a.x, -a.y};
}

static hx_vec2 plus_scaled(hx_vec2 a, hx_vec2 b, double scale) {
    return (hx_vec2){a.x + b.x * scale, a.y + b.y * scale};
}

static double squared(hx_vec2 a) {
    return a.x * a.x + a.y * a.y;
}

static hx_vec2 turn_by(double angle) {
    return (hx_vec2){cos(angle), sin(angle)};
}

static double distance_from_axis(hexa_vec3 point, const hexa_leg_joint *joint) {
    hexa_vec3 axis = hexa_vec3_normalize(joint->axis);
    return hexa_vec3_length(hexa_vec3_cross(hexa_vec3_sub(point, joint->anchor), axis));
}

static double sine_between(const hexa_leg_joint *a, const hexa_leg_joint *b) {
    return hexa_vec3_length(
        hexa_vec3_cross(hexa_vec3_normalize(a->axis), hexa_vec3_normalize(b->axis)));
}

bool hx_planar_fits(const hexa_leg_def *def) {
    const hexa_leg_joint *joints = def->joints;
    return def->joint_count == 3 && sine_between(&joints[1], &joints[2]) < PARALLEL_SINE &&
           sine_between(&joints[0], &joints[1]) > LEAST_SKEW_SINE &&
           distance_from_axis(joints[2].anchor, &joints[1]) > SHORTEST_LINK &&
           distance_from_axis(def->foot, &joints[2]) > SHORTEST_LINK;
}

// A point of the hip's frame, seen along the pitch axis.
static hx_vec2 flatten(const hx_planar_leg *planar, hexa_vec3 p) {
    return (hx_vec2){p.x, planar->pitch_axis.y * p.y - planar->pitch_axis.x * p.z};
}

static hx_vec2 flatten_from_body(const hx_planar_leg *planar, hexa_vec3 p) {
    return flatten(planar, hx_frame_unapply(&planar->hip, p));
}

static double knee_bend(const hx_planar_leg *planar, double angle) {
    return planar->knee_zero + (planar->knee_reversed ? -angle : angle);
}

// From the shoulder to the foot, in the femur's frame.
static hx_vec2 span(const hx_planar_leg *planar, hx_vec2 bend) {
    return plus_scaled((hx_vec2){planar->femur, 0}, bend, planar->tibia);
}

static void init_sides(hx_planar_leg *planar, const hexa_leg_def *def) {
    hx_vec2 femur = turn_by(planar->femur_zero + def->joints[1].stand);
    hx_vec2 bend = turn_by(knee_bend(planar, def->joints[2].stand));
    planar->bends_back = bend.y < 0;
    planar->reaches_back = planar->shoulder.x + times(femur, span(planar, bend)).x < 0;
}

void hx_planar_init(hx_planar_leg *planar, const hexa_leg_def *def) {
    const hexa_leg_joint *joints = def->joints;
    hexa_vec3 z = hexa_vec3_normalize(joints[0].axis);
    hexa_vec3 pitch = hexa_vec3_normalize(joints[1].axis);
    hexa_vec3 x = hexa_vec3_normalize(hexa_vec3_cross(pitch, z));
    planar->hip = (hx_frame){x, hexa_vec3_cross(z, x), z, joints[0].anchor};
    planar->pitch_axis = (hx_vec2){hexa_vec3_dot(pitch, planar->hip.y), hexa_vec3_dot(pitch, z)};
    planar->side = hexa_vec3_dot(pitch, hexa_vec3_sub(def->foot, joints[0].anchor));
    planar->shoulder = flatten_from_body(planar, joints[1].anchor);

    hx_vec2 knee = flatten_from_body(planar, joints[2].anchor);
    hx_vec2 femur = plus_scaled(knee, planar->shoulder, -1);
    hx_vec2 tibia = plus_scaled(flatten_from_body(planar, def->foot), knee, -1);
    planar->femur = sqrt(squared(femur));
    planar->tibia = sqrt(squared(tibia));
    planar->femur_zero = atan2(femur.y, femur.x);
    planar->knee_zero = atan2(tibia.y, tibia.x) - planar->femur_zero;
    planar->knee_reversed = hexa_vec3_dot(pitch, joints[2].axis) < 0;
    init_sides(planar, def);
}

static hexa_vec3 combine(hexa_vec3 a, double of_a, hexa_vec3 b, double of_b) {
    return hexa_vec3_add_scaled(hexa_vec3_scale(a, of_a), b, of_b);
}

static void fill(const hx_planar_leg *planar, hx_vec2 yaw, hx_vec2 femur, hx_vec2 bend,
                 hx_posture *posture) {
    const hx_frame *hip = &planar->hip;
    hexa_vec3 out = combine(hip->x, yaw.x, hip->y, yaw.y);
    hexa_vec3 across = combine(hip->y, yaw.x, hip->x, -yaw.y);
    hexa_vec3 pitch = combine(across, planar->pitch_axis.x, hip->z, planar->pitch_axis.y);
    hexa_vec3 down = combine(across, planar->pitch_axis.y, hip->z, -planar->pitch_axis.x);
    hexa_vec3 origin = hexa_vec3_add_scaled(hip->origin, pitch, planar->side);

    hx_vec2 shoulder = planar->shoulder;
    hx_vec2 knee = plus_scaled(shoulder, femur, planar->femur);
    hx_vec2 foot = plus_scaled(knee, times(femur, bend), planar->tibia);
    posture->hinges[0] = (hx_hinge){hip->origin, hip->z};
    posture->hinges[1].anchor = hexa_vec3_add(origin, combine(out, shoulder.x, down, shoulder.y));
    posture->hinges[1].axis = pitch;
    posture->hinges[2].anchor = hexa_vec3_add(origin, combine(out, knee.x, down, knee.y));
    posture->hinges[2].axis =
        planar->knee_reversed ? (hexa_vec3){-pitch.x, -pitch.y, -pitch.z} : pitch;
    posture->foot = hexa_vec3_add(origin, combine(out, foot.x, down, foot.y));
}

void hx_planar_place(const hx_leg *leg, hx_posture *posture) {
    const hx_planar_leg *planar = hx_leg_geometry(leg);
    const double *angles = posture->angles;
    fill(planar, turn_by(angles[0]), turn_by(planar->femur_zero + angles[1]),
         turn_by(knee_bend(planar, angles[2])), posture);
}

// `angle` plus the whole turns that bring it nearest to `near`.
static double unwind(double angle, double near) {
    return fabs(angle - near) > HEXA_PI ? near + hexa_angle_wrap(angle - near) : angle;
}

// Moves `*angle` to `wanted`, and returns false if a limit stopped it.
static bool turn_joint(const hx_leg_joint *joint, double wanted, double *angle) {
    double near = unwind(wanted, *angle);
    *angle = hx_clamp(near, joint->lower, joint->upper);
    return *angle == near;
}

// Turns a joint until its link, whose bearing is `zero` at angle 0, points along `direction`.
// Returns the turn that it then has.
static hx_vec2 point_joint(const hx_leg_joint *joint, double zero, hx_vec2 direction, double *angle,
                           bool *free) {
    double size = squared(direction);
    bool has_bearing = size > 1e-60;
    *free = turn_joint(joint, has_bearing ? atan2(direction.y, direction.x) - zero : *angle, angle);
    if (!*free || !has_bearing) {
        return turn_by(zero + *angle);
    }
    double scale = 1 / sqrt(size);
    return (hx_vec2){direction.x * scale, direction.y * scale};
}

// Two angles bring the plane to the target, about half a turn apart. The nearer keeps the joint
// continuous when a foot passes under the hip.
static hx_vec2 solve_yaw(const hx_leg *leg, hexa_vec3 target, double *angle) {
    const hx_planar_leg *planar = hx_leg_geometry(leg);
    hx_vec2 plan = {target.x, target.y};
    double aside = (planar->side - planar->pitch_axis.y * target.z) / planar->pitch_axis.x;
    double out = sqrt(hx_max(squared(plan) - aside * aside, 0));
    hx_vec2 foot = {planar->reaches_back ? -out : out, aside};
    hx_vec2 direction = times(plan, conjugate(foot));

    double before = *angle;
    bool free;
    hx_vec2 yaw = point_joint(&leg->joints[0], 0, direction, angle, &free);
    if (free && fabs(*angle - before) < HEXA_PI / 2) {
        return yaw;
    }
    hx_vec2 other = times(plan, (hx_vec2){-foot.x, -foot.y});
    hx_vec2 back = conjugate(turn_by(before));
    if (times(other, back).x <= times(direction, back).x) {
        return yaw;
    }
    *angle = before;
    return point_joint(&leg->joints[0], 0, other, angle, &free);
}

static hx_vec2 bend_knee(const hx_leg *leg, double cosine, double *angle) {
    const hx_planar_leg *planar = hx_leg_geometry(leg);
    double sine = sqrt(1 - cosine * cosine);
    hx_vec2 bend = {cosine, planar->bends_back ? -sine : sine};
    double wanted = atan2(bend.y, bend.x) - planar->knee_zero;
    if (turn_joint(&leg->joints[2], planar->knee_reversed ? -wanted : wanted, angle)) {
        return bend;
    }
    return turn_by(knee_bend(planar, *angle));
}

// With the femur at a limit, the nearest point is where the tibia points at the target.
static hx_vec2 point_tibia(const hx_leg *leg, hx_vec2 reach, hx_vec2 femur, double *angle) {
    const hx_planar_leg *planar = hx_leg_geometry(leg);
    hx_vec2 rest = times(plus_scaled(reach, femur, -planar->femur), conjugate(femur));
    double length = sqrt(squared(rest));
    return bend_knee(leg, length > 0 ? hx_clamp(rest.x / length, -1, 1) : 1, angle);
}

void hx_planar_solve(const hx_leg *leg, hexa_vec3 target, hx_posture *posture) {
    const hx_planar_leg *planar = hx_leg_geometry(leg);
    double *angles = posture->angles;
    hexa_vec3 local = hx_frame_unapply(&planar->hip, target);
    hx_vec2 yaw = solve_yaw(leg, local, &angles[0]);
    hx_vec2 plan = times((hx_vec2){local.x, local.y}, conjugate(yaw));
    hx_vec2 reach = flatten(planar, (hexa_vec3){plan.x, plan.y, local.z});
    reach = (hx_vec2){reach.x - planar->shoulder.x, reach.y - planar->shoulder.y};

    double a = planar->femur;
    double b = planar->tibia;
    double cosine = (squared(reach) - a * a - b * b) / (2 * a * b);
    hx_vec2 bend = bend_knee(leg, hx_clamp(cosine, -1, 1), &angles[2]);
    bool free;
    hx_vec2 femur = point_joint(&leg->joints[1], planar->femur_zero,
                                times(reach, conjugate(span(planar, bend))), &angles[1], &free);
    if (!free) {
        bend = point_tibia(leg, reach, femur, &angles[2]);
    }
    fill(planar, yaw, femur, bend, posture);
}

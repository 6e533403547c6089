// The closed form for three joints of which the last two are parallel, with any offsets.
// Points of the leg's plane are complex numbers, and a turn is one of unit length.
#include "gait/leg.h"

// Axes that a file has rounded, even with pi as 3.14, count as parallel. A planted foot is still
// exact, since its last step is taken on the true ones.
#define PARALLEL_SINE 2e-3F
#define LEAST_SKEW_SINE 0.3F
#define MOST_TURNS 1e7F     // that are counted: more, or a NaN, would not fit an int
#define SHORTEST_LINK 1e-5F // m

static hx_vec2f times(hx_vec2f a, hx_vec2f b) {
    return (hx_vec2f){a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

static hx_vec2f conjugate(hx_vec2f a) {
    return (hx_vec2f){a.x, -a.y};
}

static hx_vec2f plus_scaled(hx_vec2f a, hx_vec2f b, float scale) {
    return (hx_vec2f){a.x + b.x * scale, a.y + b.y * scale};
}

static float squared(hx_vec2f a) {
    return a.x * a.x + a.y * a.y;
}

static hx_vec3f to_hip_frame(const hx_planar_leg *planar, hx_vec3f point) {
    hx_vec3f p = hx_subf(point, planar->hip);
    return (hx_vec3f){hx_dotf(planar->x, p), hx_dotf(planar->y, p), hx_dotf(planar->z, p)};
}

// A point of the hip's frame, seen along the pitch axis.
static hx_vec2f flatten(const hx_planar_leg *planar, hx_vec3f p) {
    return (hx_vec2f){p.x, planar->pitch_axis.y * p.y - planar->pitch_axis.x * p.z};
}

static hx_vec2f flatten_from_body(const hx_planar_leg *planar, const hexa_vec3 *point) {
    return flatten(planar, to_hip_frame(planar, hx_narrow(point)));
}

static float knee_bend(const hx_planar_leg *planar, float angle) {
    return planar->knee_zero + (planar->knee_reversed ? -angle : angle);
}

// From the shoulder to the foot, in the femur's frame.
static hx_vec2f span(const hx_planar_leg *planar, hx_vec2f bend) {
    return plus_scaled((hx_vec2f){planar->femur, 0}, bend, planar->tibia);
}

static void init_sides(hx_planar_leg *planar, const hx_leg *leg) {
    hx_vec2f femur = hx_directionf(planar->femur_zero + leg->joints[1].stand);
    hx_vec2f bend = hx_directionf(knee_bend(planar, leg->joints[2].stand));
    planar->bends_back = bend.y < 0;
    planar->reaches_back = planar->shoulder.x + times(femur, span(planar, bend)).x < 0;
}

static void init_links(hx_planar_leg *planar, const hx_leg *leg) {
    planar->shoulder = flatten_from_body(planar, &leg->joints[1].anchor);
    hx_vec2f knee = flatten_from_body(planar, &leg->joints[2].anchor);
    hx_vec2f femur = plus_scaled(knee, planar->shoulder, -1);
    hx_vec2f tibia = plus_scaled(flatten_from_body(planar, &leg->foot), knee, -1);
    planar->femur = sqrtf(squared(femur));
    planar->tibia = sqrtf(squared(tibia));
    planar->femur_zero = hx_bearingf(femur);
    planar->knee_zero = hx_bearingf(times(tibia, conjugate(femur)));
}

bool hx_planar_init(hx_planar_leg *planar, const hx_leg *leg) {
    hx_vec3f z = hx_narrow(&leg->joints[0].axis);
    hx_vec3f pitch = hx_narrow(&leg->joints[1].axis);
    hx_vec3f knee = hx_narrow(&leg->joints[2].axis);
    hx_vec3f skew = hx_crossf(pitch, z);
    planar->hip = hx_narrow(&leg->joints[0].anchor);
    planar->x = hx_normalizef(skew);
    planar->y = hx_crossf(z, planar->x);
    planar->z = z;
    planar->pitch_axis = (hx_vec2f){hx_dotf(pitch, planar->y), hx_dotf(pitch, z)};
    planar->side = hx_dotf(pitch, hx_between(&leg->joints[0].anchor, &leg->foot));
    planar->knee_reversed = hx_dotf(pitch, knee) < 0;
    init_links(planar, leg);
    init_sides(planar, leg);
    return hx_lengthf(hx_crossf(pitch, knee)) < PARALLEL_SINE &&
           hx_lengthf(skew) > LEAST_SKEW_SINE &&
           hx_minf(planar->femur, planar->tibia) > SHORTEST_LINK;
}

static hx_vec3f combine(hx_vec3f a, float of_a, hx_vec3f b, float of_b) {
    return hx_add_scaledf(hx_scalef(a, of_a), b, of_b);
}

static void fill(const hx_planar_leg *planar, hx_vec2f yaw, hx_vec2f femur, hx_vec2f bend,
                 hx_posture *posture) {
    hx_vec3f out = combine(planar->x, yaw.x, planar->y, yaw.y);
    hx_vec3f across = combine(planar->y, yaw.x, planar->x, -yaw.y);
    hx_vec3f pitch = combine(across, planar->pitch_axis.x, planar->z, planar->pitch_axis.y);
    hx_vec3f down = combine(across, planar->pitch_axis.y, planar->z, -planar->pitch_axis.x);
    hx_vec3f origin = hx_add_scaledf(planar->hip, pitch, planar->side);

    hx_vec2f shoulder = planar->shoulder;
    hx_vec2f knee = plus_scaled(shoulder, femur, planar->femur);
    hx_vec2f foot = plus_scaled(knee, times(femur, bend), planar->tibia);
    posture->hinges[0] = (hx_hinge){planar->hip, planar->z};
    posture->hinges[1].anchor = hx_addf(origin, combine(out, shoulder.x, down, shoulder.y));
    posture->hinges[1].axis = pitch;
    posture->hinges[2].anchor = hx_addf(origin, combine(out, knee.x, down, knee.y));
    posture->hinges[2].axis =
        planar->knee_reversed ? (hx_vec3f){-pitch.x, -pitch.y, -pitch.z} : pitch;
    posture->foot = hx_addf(origin, combine(out, foot.x, down, foot.y));
}

// `angle` plus the whole turns that bring it nearest to `near`.
static float unwind(float angle, float near) {
    float turns = (near - angle) * (0.5F / HX_PIF);
    turns = fabsf(turns) < MOST_TURNS ? turns : 0;
    return angle + 2 * HX_PIF * (float)(int)(turns + (turns < 0 ? -0.5F : 0.5F));
}

// Moves `*angle` to `wanted`, and returns false if a limit stopped it.
static bool turn_joint(const hx_leg_joint *joint, float wanted, float *angle) {
    float near = unwind(wanted, *angle);
    *angle = hx_within_limits(joint, near);
    return *angle == near;
}

// Turns a joint until its link, whose bearing is `zero` at angle 0, points along `direction`.
// Returns the turn that it then has.
static hx_vec2f point_joint(const hx_leg_joint *joint, float zero, hx_vec2f direction, float *angle,
                            bool *free) {
    float size = squared(direction);
    bool has_bearing = size > 1e-36F;
    *free = turn_joint(joint, has_bearing ? hx_bearingf(direction) - zero : *angle, angle);
    if (!*free || !has_bearing) {
        return hx_directionf(zero + *angle);
    }
    float scale = 1 / sqrtf(size);
    return (hx_vec2f){direction.x * scale, direction.y * scale};
}

// Two angles bring the plane to the target, about half a turn apart. The nearer keeps the joint
// continuous when a foot passes under the hip.
static hx_vec2f solve_yaw(const hx_leg *leg, hx_vec3f target, float *angle) {
    const hx_planar_leg *planar = hx_leg_plane(leg);
    hx_vec2f plan = {target.x, target.y};
    float aside = (planar->side - planar->pitch_axis.y * target.z) / planar->pitch_axis.x;
    float out = sqrtf(hx_maxf(squared(plan) - aside * aside, 0));
    hx_vec2f foot = {planar->reaches_back ? -out : out, aside};
    hx_vec2f direction = times(plan, conjugate(foot));

    float before = *angle;
    bool free;
    hx_vec2f yaw = point_joint(&leg->joints[0], 0, direction, angle, &free);
    if (free && fabsf(*angle - before) < HX_PIF / 2) {
        return yaw;
    }
    hx_vec2f other = times(plan, (hx_vec2f){-foot.x, -foot.y});
    hx_vec2f back = conjugate(hx_directionf(before));
    if (times(other, back).x <= times(direction, back).x) {
        return yaw;
    }
    *angle = before;
    return point_joint(&leg->joints[0], 0, other, angle, &free);
}

static hx_vec2f bend_knee(const hx_leg *leg, float cosine, float *angle) {
    const hx_planar_leg *planar = hx_leg_plane(leg);
    float sine = sqrtf((1 - cosine) * (1 + cosine));
    hx_vec2f bend = {cosine, planar->bends_back ? -sine : sine};
    float wanted = hx_bearingf(bend) - planar->knee_zero;
    if (turn_joint(&leg->joints[2], planar->knee_reversed ? -wanted : wanted, angle)) {
        return bend;
    }
    return hx_directionf(knee_bend(planar, *angle));
}

// With the femur at a limit, the nearest point is where the tibia points at the target.
static hx_vec2f point_tibia(const hx_leg *leg, hx_vec2f reach, hx_vec2f femur, float *angle) {
    const hx_planar_leg *planar = hx_leg_plane(leg);
    hx_vec2f rest = times(plus_scaled(reach, femur, -planar->femur), conjugate(femur));
    float length = sqrtf(squared(rest));
    return bend_knee(leg, length > 0 ? hx_clampf(rest.x / length, -1, 1) : 1, angle);
}

void hx_planar_solve(const hx_leg *leg, hx_vec3f target, hx_posture *posture) {
    const hx_planar_leg *planar = hx_leg_plane(leg);
    float *angles = posture->angles;
    hx_vec3f local = to_hip_frame(planar, target);
    hx_vec2f yaw = solve_yaw(leg, local, &angles[0]);
    hx_vec2f plan = times((hx_vec2f){local.x, local.y}, conjugate(yaw));
    hx_vec2f reach = flatten(planar, (hx_vec3f){plan.x, plan.y, local.z});
    reach = (hx_vec2f){reach.x - planar->shoulder.x, reach.y - planar->shoulder.y};

    float a = planar->femur;
    float b = planar->tibia;
    float cosine = (squared(reach) - a * a - b * b) / (2 * a * b);
    hx_vec2f bend = bend_knee(leg, hx_clampf(cosine, -1, 1), &angles[2]);
    bool free;
    hx_vec2f femur = point_joint(&leg->joints[1], planar->femur_zero,
                                 times(reach, conjugate(span(planar, bend))), &angles[1], &free);
    if (!free) {
        bend = point_tibia(leg, reach, femur, &angles[2]);
    }
    fill(planar, yaw, femur, bend, posture);
}

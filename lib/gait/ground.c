// The reflexes of the body: fit the ground frame to the footholds, find which way is up, and carry
// the body level and over its feet.
#include "base/scalar.h"
#include "gait/state.h"

#define FIT_TIME 0.5   // of the response time
#define FORGET_TIME 40 // of the response time: with no attitude, a lasting slope comes to be level
#define LEAST_UP 0.6   // the cosine of the steepest slope that it will believe
#define RISE_SHARE 0.4 // of the extra lift, by which the body rises to give the legs room
#define DEADBAND 1e-4  // rad, and in standing heights: lets the servos come to rest

static double gain(const hexa_gait *gait, double dt, double time) {
    return hx_min(1, dt / (time * gait->reflexes.response_time));
}

// By least squares, the plane through the footholds: its slopes along x and y, and its height.
static hexa_vec3 fit_plane(const hexa_gait *gait) {
    hexa_inertia moments = {0};
    hexa_vec3 sum = {0, 0, 0};
    for (int i = 0; i < gait->leg_count; i++) {
        const hx_foot *foot = &gait->feet[i];
        if (foot->lost) {
            continue;
        }
        hexa_vec3 p = foot->planted ? foot->place : foot->foothold;
        double height = p.z - foot->home.z;
        moments = (hexa_inertia){moments.xx + p.x * p.x, moments.yy + p.y * p.y, moments.zz + 1,
                                 moments.xy + p.x * p.y, moments.xz + p.x,       moments.yz + p.y};
        sum = (hexa_vec3){sum.x + p.x * height, sum.y + p.y * height, sum.z + height};
    }
    hexa_inertia inverse = hx_inertia_invert(&moments);
    return hx_inertia_apply(&inverse, sum);
}

// This changes only the frame that things are given in. Nothing moves until the carriage does.
static void follow_footholds(hexa_gait *gait, double dt) {
    hexa_vec3 plane = fit_plane(gait);
    if (!(fabs(plane.x) + fabs(plane.y) + fabs(plane.z) / gait->height > DEADBAND)) {
        return;
    }
    plane = hexa_vec3_scale(plane, gain(gait, dt, FIT_TIME));
    hexa_pose move = {{0, 0, plane.z}, hexa_quat_normalize((hexa_quat){2, plane.y, -plane.x, 0})};
    hx_move_ground_frame(gait, move);
    hexa_pose back = hexa_pose_invert(move);
    gait->carriage = hexa_pose_mul(back, gait->carriage);
    gait->body = hexa_pose_mul(back, gait->body);
}

// The measured attitude, less the one that the legs were told to give, is the ground's.
static void follow_gravity(hexa_gait *gait, const hx_tick *tick) {
    hexa_vec3 seen = {0, 0, 1};
    if (tick->attitude) {
        seen = hexa_quat_rotate(gait->body.rotation, hexa_quat_unrotate(*tick->attitude, seen));
    }
    double time = tick->contacts && !tick->attitude ? FORGET_TIME : 1;
    hexa_vec3 up =
        hexa_vec3_add_scaled(gait->up, hexa_vec3_sub(seen, gait->up), gain(gait, tick->dt, time));
    up.z = hx_max(up.z, LEAST_UP);
    gait->up = hexa_vec3_normalize(up);
}

void hx_ground_sense(hexa_gait *gait, const hx_tick *tick) {
    gait->has_sensed = gait->has_sensed || tick->contacts || tick->attitude;
    if (gait->has_sensed) {
        follow_footholds(gait, tick->dt);
        follow_gravity(gait, tick);
    }
    for (int i = 0; tick->contacts && i < gait->leg_count; i++) {
        hx_foot *foot = &gait->feet[i];
        foot->trusted = foot->trusted || foot->touching != tick->contacts[i];
        foot->touching = tick->contacts[i];
    }
}

// The turn from the ground's normal toward `up`, by no more than the limit.
static hexa_quat leveling(const hexa_gait *gait) {
    hexa_vec3 up = gait->up;
    double most = sin(gait->reflexes.max_leveling);
    double squared = up.x * up.x + up.y * up.y;
    if (squared > most * most) {
        double scale = most / sqrt(squared);
        up = (hexa_vec3){up.x * scale, up.y * scale, cos(gait->reflexes.max_leveling)};
    }
    return hexa_quat_normalize((hexa_quat){1 + up.z, -up.y, up.x, 0});
}

bool hx_ground_next_carriage(const hexa_gait *gait, double dt, hexa_pose *next) {
    if (!gait->has_sensed) {
        return false;
    }
    double height = gait->height + RISE_SHARE * gait->extra_lift;
    double lean = gait->reflexes.uphill_shift * height / gait->up.z;
    hexa_vec3 position = {gait->up.x * lean, gait->up.y * lean, height};
    hexa_vec3 gap = hexa_vec3_sub(position, gait->carriage.position);
    hexa_quat from = gait->carriage.rotation;
    hexa_quat to = leveling(gait);
    hexa_quat turn = {to.w - from.w, to.x - from.x, to.y - from.y, to.z - from.z};
    if (fabs(gap.x) + fabs(gap.y) + fabs(gap.z) < DEADBAND * height &&
        fabs(turn.x) + fabs(turn.y) + fabs(turn.z) < DEADBAND) {
        return false;
    }
    double k = gain(gait, dt, 1);
    next->position = hexa_vec3_add_scaled(gait->carriage.position, gap, k);
    next->rotation = hexa_quat_normalize((hexa_quat){from.w + k * turn.w, from.x + k * turn.x,
                                                     from.y + k * turn.y, from.z + k * turn.z});
    return true;
}

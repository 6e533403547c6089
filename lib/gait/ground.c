// The reflexes of the body: fit the ground frame to the footholds, find which way is up, and carry
// the body level and over its feet.
#include "gait/state.h"

#define FIT_TIME 0.5F   // of the response time
#define FORGET_TIME 2   // of the response time: with no attitude, even ground comes to be level
#define LONG_MEMORY 60  // and uneven ground takes this long
#define EVEN_SHARE 0.2F // of the lift: footholds within this of their plane are even ground

// A share of the response time, used while the body may lean out over a probing foot.
#define DEEP_PROBE_TIME 0.5F

#define LEAST_UP 0.6F    // the cosine of the steepest slope that it will believe
#define RISE_SHARE 0.4F  // of the extra lift, by which the body rises to give the legs room
#define REACH_SHARE 0.2F // of the same, by which it leans less, to leave the lower legs reach
#define DEADBAND 1e-4F   // rad, and in standing heights: lets the servos come to rest

static float gain(const hexa_gait *gait, float dt, float time) {
    return hx_minf(1, dt / (time * (float)gait->reflexes.response_time));
}

// Where a foot stands or last stood, with z its height over its home.
static hx_vec3f foothold(const hx_foot *foot) {
    hx_vec3f point = foot->planted ? hx_narrow(&foot->place) : foot->foothold;
    return (hx_vec3f){point.x, point.y, point.z - foot->home.z};
}

static bool is_even(const hexa_gait *gait) {
    for (int i = 0; i < gait->leg_count; i++) {
        const hx_foot *foot = &gait->feet[i];
        if (!foot->lost && fabsf(foothold(foot).z) > EVEN_SHARE * (float)gait->style.lift) {
            return false;
        }
    }
    return true;
}

// By least squares, the plane through the footholds: its slopes along x and y, and its height.
static hx_vec3f fit_plane(const hexa_gait *gait) {
    hx_vec3f points[HEXA_MAX_LEGS];
    hx_vec3f mean = {0, 0, 0};
    int count = 0;
    for (int i = 0; i < gait->leg_count; i++) {
        const hx_foot *foot = &gait->feet[i];
        if (!foot->lost) {
            points[count] = foothold(foot);
            mean = hx_addf(mean, points[count++]);
        }
    }
    mean = hx_scalef(mean, 1 / (float)count);
    hx_vec3f with_x = {0, 0, 0}; // the sums of products
    hx_vec3f with_y = {0, 0, 0};
    for (int i = 0; i < count; i++) {
        hx_vec3f p = hx_subf(points[i], mean);
        with_x = hx_add_scaledf(with_x, p, p.x);
        with_y = hx_add_scaledf(with_y, p, p.y);
    }
    hx_vec3f normal = hx_crossf(with_x, with_y);
    hx_vec2f slope = {-normal.x / normal.z, -normal.y / normal.z};
    return (hx_vec3f){slope.x, slope.y, mean.z - slope.x * mean.x - slope.y * mean.y};
}

// This changes only the coordinates. The body moves later, by hx_ground_reflex_step().
static void follow_footholds(hexa_gait *gait, float dt) {
    hx_vec3f plane = fit_plane(gait);
    if (!(fabsf(plane.x) + fabsf(plane.y) + fabsf(plane.z) / gait->height > DEADBAND)) {
        return;
    }
    plane = hx_scalef(plane, gain(gait, dt, FIT_TIME));
    hx_posef move = {{0, 0, plane.z}, hx_quat_normalizef((hx_quatf){2, plane.y, -plane.x, 0})};
    hx_move_ground_frame(gait, &move);
    gait->reflex_pose.position = hx_unapplyf(&move, gait->reflex_pose.position);
    gait->reflex_pose.rotation =
        hx_quat_normalizef(hx_quat_mulf(hx_invertf(move.rotation), gait->reflex_pose.rotation));
    gait->body = hx_body_pose(gait);
}

// The ground's tilt is the measured attitude less the commanded one. With foot switches alone, the
// footholds track `up` over bumps, and on even ground it is slowly reset to level, which removes
// drift.
static void follow_gravity(hexa_gait *gait, const hx_tick *tick) {
    hx_vec3f seen = {0, 0, 1};
    if (tick->attitude) {
        seen = hx_rotatef(gait->body.rotation, hx_unrotatef(*tick->attitude, seen));
    }
    float time = gait->probes_deep ? DEEP_PROBE_TIME : 1;
    if (tick->contacts && !tick->attitude) {
        time = is_even(gait) ? FORGET_TIME : LONG_MEMORY;
    }
    hx_vec3f up =
        hx_add_scaledf(gait->up, hx_subf(seen, gait->up), gain(gait, (float)tick->dt, time));
    up.z = hx_maxf(up.z, LEAST_UP);
    gait->up = hx_normalizef(up);
}

void hx_ground_sense(hexa_gait *gait, const hx_tick *tick) {
    gait->has_sensed = gait->has_sensed || tick->contacts || tick->attitude;
    if (gait->has_sensed) {
        follow_footholds(gait, (float)tick->dt);
        follow_gravity(gait, tick);
    }
    for (int i = 0; tick->contacts && i < gait->leg_count; i++) {
        hx_foot *foot = &gait->feet[i];
        foot->switch_trusted = foot->switch_trusted || foot->touching != tick->contacts[i];
        foot->touching = tick->contacts[i];
    }
}

// The turn from the ground's normal toward `up`, by no more than the limit.
static hx_quatf leveling(const hexa_gait *gait) {
    hx_vec3f up = gait->up;
    hx_vec2f limit = hx_directionf((float)gait->reflexes.max_leveling);
    float squared = up.x * up.x + up.y * up.y;
    if (squared > limit.y * limit.y) {
        float scale = limit.y / sqrtf(squared);
        up = (hx_vec3f){up.x * scale, up.y * scale, limit.x};
    }
    return hx_quat_normalizef((hx_quatf){1 + up.z, -up.y, up.x, 0});
}

bool hx_ground_reflex_step(const hexa_gait *gait, float dt, hx_displacement *step) {
    if (!gait->has_sensed) {
        return false;
    }
    float height = gait->height + RISE_SHARE * gait->extra_lift;
    float lean = (float)gait->reflexes.uphill_shift *
                 (gait->height - REACH_SHARE * gait->extra_lift) / gait->up.z;
    hx_vec3f position = hx_addf((hx_vec3f){gait->up.x * lean, gait->up.y * lean, height},
                                hx_addf(gait->sway, gait->lean));
    hx_vec3f gap = hx_subf(position, gait->reflex_pose.position);
    hx_vec3f turn = hx_turn_betweenf(gait->reflex_pose.rotation, leveling(gait));
    float share = gain(gait, dt, 1);
    *step = (hx_displacement){hx_scalef(gap, share), hx_scalef(turn, share)};
    return hx_lengthf(gap) > DEADBAND * height || hx_lengthf(turn) > DEADBAND;
}

// The body's commanded pose, cut down to what the legs can reach and balance.
#include "base/scalar.h"
#include "gait/reach.h"

#define POSE_MARGIN 0.1 // rad from the joints' limits, which leaves room to step
#define LEAN_SHARE 0.55 // of the pattern's margin that a pose may spend
#define BISECTIONS 7

static hexa_pose make_pose(hexa_vec3 shift, hexa_vec3 turn, double scale) {
    return (hexa_pose){hexa_vec3_scale(shift, scale),
                       hexa_quat_from_vector(hexa_vec3_scale(turn, scale))};
}

static bool balances(const hexa_gait *gait, hexa_pose pose) {
    hexa_vec3 weight = gait->center_of_mass;
    hexa_vec3 lean = hexa_vec3_sub(hexa_pose_apply(pose, weight), weight);
    double most = LEAN_SHARE * gait->rest_margin;
    return lean.x * lean.x + lean.y * lean.y <= most * most;
}

static bool allows(const hexa_gait *gait, int leg, hexa_pose pose) {
    hexa_vec3 home = gait->feet[leg].home;
    home.z -= gait->height;
    hx_posture posture = hx_standing_posture(hx_gait_leg(gait, leg));
    return balances(gait, pose) && hx_reaches(gait, hx_gait_leg(gait, leg),
                                              hexa_pose_unapply(pose, home), POSE_MARGIN, &posture);
}

// The greatest scale under `refused` that one leg allows.
static double bisect(const hexa_gait *gait, int leg, hexa_vec3 shift, hexa_vec3 turn,
                     double refused) {
    double allowed = 0;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (allowed + refused) / 2;
        if (allows(gait, leg, make_pose(shift, turn, middle))) {
            allowed = middle;
        } else {
            refused = middle;
        }
    }
    return allowed;
}

static double fit_scale(const hexa_gait *gait, hexa_vec3 shift, hexa_vec3 turn) {
    double too_far = 2 * (double)hx_gait_leg(gait, 0)->size;
    double scale = too_far / hx_max(hexa_vec3_length(shift), too_far);
    hexa_pose pose = make_pose(shift, turn, scale);
    for (int i = 0; i < gait->leg_count; i++) {
        if (!gait->feet[i].lost && !allows(gait, i, pose)) {
            scale = bisect(gait, i, shift, turn, scale);
            pose = make_pose(shift, turn, scale);
        }
    }
    return scale;
}

// A robot that is told to sit keeps its pose until it has stopped.
void hx_pose_fit(hexa_gait *gait) {
    bool seated = gait->sitting && !gait->stepping;
    hexa_vec3 shift = seated ? (hexa_vec3){0, 0, -gait->sit_depth} : gait->wanted_shift;
    hexa_vec3 turn = seated ? (hexa_vec3){0, 0, 0} : gait->wanted_turn;
    bool neutral = hexa_vec3_dot(shift, shift) + hexa_vec3_dot(turn, turn) == 0;
    gait->pose_scale = neutral ? 1 : fit_scale(gait, shift, turn);
    gait->shift.goal = hexa_vec3_scale(shift, gait->pose_scale);
    gait->turn.goal = hexa_vec3_scale(turn, gait->pose_scale);
}

hexa_pose hx_body_pose(const hexa_gait *gait) {
    return hexa_pose_mul(gait->carriage, make_pose(gait->shift.value, gait->turn.value, 1));
}

static bool same(hexa_vec3 a, hexa_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool at_rest(const hx_glide *glide) {
    return same(glide->value, glide->goal) && same(glide->rate, (hexa_vec3){0, 0, 0});
}

bool hx_pose_arrived(const hexa_gait *gait) {
    return at_rest(&gait->shift) && at_rest(&gait->turn);
}

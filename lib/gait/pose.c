// The body's commanded pose, cut down to what the legs can reach and balance.
#include "gait/reach.h"

#define POSE_MARGIN 0.1F // rad from the joints' limits, which leaves room to step
#define LEAN_SHARE 0.55F // of the pattern's margin that a pose may spend
#define BISECTIONS 7

static hx_posef make_pose(hx_vec3f shift, hx_vec3f turn, float scale) {
    return (hx_posef){hx_scalef(shift, scale), hx_quat_from_turnf(hx_scalef(turn, scale))};
}

static bool balances(const hexa_gait *gait, const hx_posef *pose) {
    hx_vec3f weight = gait->center_of_mass;
    hx_vec3f lean = hx_subf(hx_applyf(pose, weight), weight);
    float most = LEAN_SHARE * gait->rest_margin;
    return lean.x * lean.x + lean.y * lean.y <= most * most;
}

static bool allows(const hexa_gait *gait, int leg, const hx_posef *pose) {
    hx_vec3f home = gait->feet[leg].home;
    home.z -= gait->height;
    hx_posture posture;
    hx_posture_stand(hx_gait_leg(gait, leg), &posture);
    return balances(gait, pose) &&
           hx_reaches(gait, hx_gait_leg(gait, leg), hx_unapplyf(pose, home), POSE_MARGIN, &posture);
}

// The greatest scale under `refused` that one leg allows.
static float bisect(const hexa_gait *gait, int leg, hx_vec3f shift, hx_vec3f turn, float refused) {
    float allowed = 0;
    for (int i = 0; i < BISECTIONS; i++) {
        float middle = (allowed + refused) / 2;
        hx_posef pose = make_pose(shift, turn, middle);
        if (allows(gait, leg, &pose)) {
            allowed = middle;
        } else {
            refused = middle;
        }
    }
    return allowed;
}

static float fit_scale(const hexa_gait *gait, hx_vec3f shift, hx_vec3f turn) {
    float too_far = 2 * hx_gait_leg(gait, 0)->size;
    float scale = too_far / hx_maxf(hx_lengthf(shift), too_far);
    hx_posef pose = make_pose(shift, turn, scale);
    for (int i = 0; i < gait->leg_count; i++) {
        if (!gait->feet[i].lost && !allows(gait, i, &pose)) {
            scale = bisect(gait, i, shift, turn, scale);
            pose = make_pose(shift, turn, scale);
        }
    }
    return scale;
}

static void aim_glide(hx_glide *glide, hx_vec3f goal) {
    glide->left = hx_addf(glide->left, hx_subf(goal, glide->goal));
    glide->goal = goal;
}

// A robot that is told to sit keeps its pose until it has stopped.
void hx_pose_fit(hexa_gait *gait) {
    bool seated = gait->sitting && !gait->stepping;
    hx_vec3f shift = seated ? (hx_vec3f){0, 0, -gait->sit_depth} : gait->wanted_shift;
    hx_vec3f turn = seated ? (hx_vec3f){0, 0, 0} : gait->wanted_turn;
    bool neutral = hx_is_zerof(shift) && hx_is_zerof(turn);
    gait->pose_scale = neutral ? 1 : fit_scale(gait, shift, turn);
    aim_glide(&gait->shift, hx_scalef(shift, gait->pose_scale));
    aim_glide(&gait->turn, hx_scalef(turn, gait->pose_scale));
}

hx_posef hx_own_pose(const hexa_gait *gait) {
    return make_pose(hx_glide_value(&gait->shift), hx_glide_value(&gait->turn), 1);
}

hx_posef hx_body_pose(const hexa_gait *gait) {
    hx_posef own = hx_own_pose(gait);
    return hx_pose_mulf(&gait->carriage, &own);
}

static bool at_rest(const hx_glide *glide) {
    return hx_is_zerof(glide->left) && hx_is_zerof(glide->rate);
}

bool hx_pose_arrived(const hexa_gait *gait) {
    return at_rest(&gait->shift) && at_rest(&gait->turn);
}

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

static void aim_ramp(hx_ramp *ramp, hx_vec3f goal) {
    ramp->left = hx_addf(ramp->left, hx_subf(goal, ramp->goal));
    ramp->goal = goal;
}

// A robot that is told to sit keeps its pose until it has stopped.
static hx_displacement wanted_pose(const hexa_gait *gait) {
    return gait->sitting && !gait->stepping
               ? (hx_displacement){.shift = {0, 0, -gait->sit_depth}}
               : (hx_displacement){gait->wanted_shift, gait->wanted_turn};
}

// Tries one scale of the pose on one leg. A leg that cannot reach the scale so far bisects for the
// greatest that it can.
static void probe(hexa_gait *gait, const hx_displacement *wanted) {
    hx_pose_search *search = &gait->search;
    float scale = search->halvings ? (search->allowed + search->scale) / 2 : search->scale;
    hx_posef pose = make_pose(wanted->shift, wanted->turn, scale);
    bool allowed = gait->feet[search->leg].lost || allows(gait, search->leg, &pose);
    if (search->halvings == 0) {
        search->allowed = 0;
        search->halvings = allowed ? 0 : BISECTIONS;
    } else {
        *(allowed ? &search->allowed : &search->scale) = scale;
        search->halvings--;
        search->scale = search->halvings ? search->scale : search->allowed;
    }
    search->leg = (uint8_t)(search->leg + (search->halvings == 0));
}

void hx_pose_search_step(hexa_gait *gait) {
    hx_displacement wanted = wanted_pose(gait);
    bool neutral = hx_is_zerof(wanted.shift) && hx_is_zerof(wanted.turn);
    if (!neutral) {
        probe(gait, &wanted);
    }
    if (neutral || gait->search.leg == gait->leg_count) {
        gait->search.under_way = false;
        gait->pose_scale = gait->search.scale;
        aim_ramp(&gait->shift, hx_scalef(wanted.shift, gait->pose_scale));
        aim_ramp(&gait->turn, hx_scalef(wanted.turn, gait->pose_scale));
    }
}

void hx_pose_fit(hexa_gait *gait) {
    float too_far = 2 * hx_gait_leg(gait, 0)->size;
    float scale = too_far / hx_maxf(hx_lengthf(wanted_pose(gait).shift), too_far);
    gait->search = (hx_pose_search){.scale = scale, .under_way = true};
    while (gait->search.under_way && !gait->spreads_pose_search) {
        hx_pose_search_step(gait);
    }
}

hx_posef hx_own_pose(const hexa_gait *gait) {
    return make_pose(hx_ramp_value(&gait->shift), hx_ramp_value(&gait->turn), 1);
}

hx_posef hx_body_pose(const hexa_gait *gait) {
    hx_posef own = hx_own_pose(gait);
    return hx_pose_mulf(&gait->reflex_pose, &own);
}

static bool at_rest(const hx_ramp *ramp) {
    return hx_is_zerof(ramp->left) && hx_is_zerof(ramp->rate);
}

bool hx_pose_arrived(const hexa_gait *gait) {
    return !gait->search.under_way && at_rest(&gait->shift) && at_rest(&gait->turn);
}

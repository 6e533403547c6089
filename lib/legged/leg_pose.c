#include "legged/leg_pose.h"

#include "base/random.h"
#include "base/scalar.h"
#include "gait/def.h"
#include "legged/leg_layout.h"

enum {
    STARTS = 16,
    MAX_ROUNDS = 8
};

// Returns how far the foot ends from the target, in leg lengths.
static double reach_for(const hx_standing_leg *leg, hexa_vec3 target, hx_leg_angles *angles) {
    hexa_leg_def def = leg->def;
    for (int j = 0; j < def.joint_count; j++) {
        hexa_leg_joint *joint = &def.joints[j];
        joint->stand = angles->of[j] = hx_clamp(angles->of[j], joint->lower, joint->upper);
    }
    hexa_vec3 foot;
    bool reached = false;
    if (hexa_leg_inverse(&def, target, angles->of, &reached) != HEXA_OK ||
        hexa_leg_forward(&def, angles->of, &foot) != HEXA_OK) {
        return HUGE_VAL;
    }
    return reached && hx_leg_freedoms(&def) == 2 ? 0
                                                 : hexa_vec3_distance(foot, target) / leg->length;
}

static double joint_cost(const hx_standing_leg *leg, const hx_leg_angles *angles) {
    double cost = hx_square(angles->of[0] - leg->rest.of[0]);
    for (int j = 0; j < leg->def.joint_count; j++) {
        const hexa_leg_joint *joint = &leg->def.joints[j];
        double room = hx_min(angles->of[j] - joint->lower, joint->upper - angles->of[j]);
        cost +=
            0.005 * hx_square(angles->of[j] - leg->rest.of[j]) + hx_square(hx_max(0.5 - room, 0));
    }
    return cost;
}

// Prefers high knees and steep lower links, so that only the foot meets the ground.
static double shape_cost(const hx_standing_leg *leg, const hx_leg_angles *angles) {
    int count = leg->def.joint_count;
    hx_leg_layout layout = hx_leg_lay_out(&leg->def, angles->of);
    hexa_vec3 foot = layout.pivots[count];
    double cost = 0;
    for (int j = 2; j < count; j++) {
        hexa_vec3 link = hexa_vec3_sub(layout.pivots[j], layout.pivots[j + 1]);
        double fall = link.z / leg->length;
        double length = hexa_vec3_length(link) / leg->length;
        double above = (layout.pivots[j].z - foot.z) / leg->length;
        double apart = hexa_vec3_distance(layout.pivots[j], foot) / leg->length;
        cost += 10 * hx_max(hx_min(0.7 * apart, 0.3) - above, 0) + 0.5 * (length - fall);
    }
    return cost;
}

// Turns of a whole circle are taken out where the limits allow.
static void unwind(const hx_standing_leg *leg, hx_leg_angles *angles) {
    for (int j = 0; j < leg->def.joint_count; j++) {
        double near = leg->rest.of[j] + hexa_angle_wrap(angles->of[j] - leg->rest.of[j]);
        if (near >= leg->def.joints[j].lower && near <= leg->def.joints[j].upper) {
            angles->of[j] = near;
        }
    }
}

typedef struct pose_search {
    const hx_standing_leg *leg;
    hexa_vec3 target;
    hx_leg_angles best;
    double cost;
} pose_search;

static bool improves(pose_search *search, hx_leg_angles start) {
    if (reach_for(search->leg, search->target, &start) > 1e-5) {
        return false;
    }
    unwind(search->leg, &start);
    double cost = joint_cost(search->leg, &start) + shape_cost(search->leg, &start);
    if (cost > search->cost - 1e-4) {
        return false;
    }
    search->best = start;
    search->cost = cost;
    return true;
}

// A leg with joints to spare can move with its foot in place.
static void use_spare_joints(pose_search *search, double step) {
    bool moved = true;
    for (int round = 0; moved && round < MAX_ROUNDS; round++) {
        moved = false;
        for (int move = 0; move < 2 * search->leg->def.joint_count; move++) {
            hx_leg_angles start = search->best;
            start.of[move / 2] += move % 2 ? step : -step;
            moved = improves(search, start) || moved;
        }
    }
}

double hx_leg_stand(const hx_standing_leg *leg, hexa_vec3 target, hx_leg_angles *angles) {
    pose_search search = {leg, target, leg->rest, HUGE_VAL};
    improves(&search, leg->rest);
    uint64_t seed = 1;
    for (int i = 0; i < STARTS; i++) {
        hx_leg_angles start = leg->rest;
        for (int j = 1; j < leg->def.joint_count; j++) {
            double range = hx_min(leg->def.joints[j].upper - leg->def.joints[j].lower, 2 * HEXA_PI);
            start.of[j] += hx_random_uniform(&seed, -range / 2, range / 2);
        }
        improves(&search, start);
    }
    if (hx_leg_freedoms(&leg->def) > 3 && isfinite(search.cost)) {
        use_spare_joints(&search, 0.4);
        use_spare_joints(&search, 0.1);
    }
    *angles = search.best;
    return search.cost;
}

double hx_leg_reach_cost(const hx_standing_leg *leg, const hx_leg_angles *angles) {
    static const struct {
        hexa_vec3 offset; // in leg lengths
        double weight;
    } probes[] = {
        {{0.15, 0, 0}, 1},
        {{-0.15, 0, 0}, 1},
        {{0, 0.15, 0}, 1},
        {{0, -0.15, 0}, 1},
        {{0, 0, 0.12}, 1},
        // Room for rough ground is welcome, but not needed.
        {{0, 0, 0.25}, 0.02},
        {{0, 0, -0.2}, 0.02},
    };
    hexa_vec3 home = hx_leg_lay_out(&leg->def, angles->of).pivots[leg->def.joint_count];
    double cost = 0;
    for (int i = 0; i < HX_COUNT_OF(probes); i++) {
        hx_leg_angles moved = *angles;
        double miss =
            reach_for(leg, hexa_vec3_add_scaled(home, probes[i].offset, leg->length), &moved);
        cost += miss > 1e-4 ? probes[i].weight * (1 + 30 * hx_min(miss, 1)) : 0;
    }
    return cost;
}

double hx_leg_speed_demand(const hx_standing_leg *leg, const hx_leg_angles *angles,
                           hexa_vec3 velocity) {
    const double moment = 0.05; // s
    hexa_vec3 home = hx_leg_lay_out(&leg->def, angles->of).pivots[leg->def.joint_count];
    hx_leg_angles moved = *angles;
    reach_for(leg, hexa_vec3_add_scaled(home, velocity, moment), &moved);
    double most = 0;
    for (int j = 0; j < leg->def.joint_count; j++) {
        most = hx_max(most, fabs(moved.of[j] - angles->of[j]) / leg->def.joints[j].max_speed);
    }
    return most / moment;
}

// Searches a small grid of reaches and heights for the best stance. All feet stand on one plane.
#include "legged/stance.h"

#include "base/maths.h"
#include "base/scalar.h"
#include "legged/leg_layout.h"
#include "legged/leg_pose.h"
#include "model/extent.h"

#define CLEARANCE 0.15 // under the belly, in leg lengths
#define MAX_SKEW 0.8   // of a leg from straight outward before it is turned there, rad

static const hexa_vec3 UP = {0, 0, 1};

typedef struct placed_leg {
    hx_standing_leg leg;
    hexa_vec3 hip;
    hexa_vec3 heading; // level, and of unit length
    double aside;      // of the foot, to the left of that heading, m
    double coxa;       // from the hip to the second joint, along it, m
} placed_leg;

typedef struct stance {
    double reach;
    double height;
    double cost;
    double reach_cost; // the part of the cost that is for steps out of reach
    hx_leg_angles angles[HEXA_MAX_LEGS];
} stance;

typedef struct stance_search {
    const hexa_model *model;
    placed_leg legs[HEXA_MAX_LEGS];
    int count;
    double length; // this and the next three are the legs' means
    double coxa;
    double hip_level;
    double foot_radius;
    double underside;
    bool upright; // its feet stand under its thighs, as a dog's do
    stance best;
} stance_search;

// A leg's first link stays level with the torso if it turns about the vertical.
static bool is_carried(const hexa_model *model, int link, const hexa_pose *poses) {
    while (link > model->info.leg_joint_count) {
        link = model->mechanism.links[link].parent;
    }
    const hexa_link_def *def = &model->mechanism.links[link];
    return link == 0 ||
           (def->parent == 0 && fabs(hexa_quat_rotate(poses[link].rotation, def->axis).z) > 0.99);
}

double hx_model_underside(const hexa_model *model) {
    hexa_pose poses[HEXA_MAX_LINKS];
    hx_mechanism_place(&model->mechanism, poses);
    double lowest = 0;
    for (int i = 0; i < model->info.link_count; i++) {
        const hexa_link_def *link = &model->mechanism.links[i];
        hexa_vec3 down = hexa_quat_unrotate(poses[i].rotation, (hexa_vec3){0, 0, -1});
        for (int k = 0; k < link->shape_count && is_carried(model, i, poses); k++) {
            lowest = hx_min(lowest, poses[i].position.z - hx_shape_extent(&link->shapes[k], down));
        }
    }
    return lowest;
}

bool hx_model_stands(const hexa_model *model) {
    hexa_pose poses[HEXA_MAX_LINKS];
    hx_mechanism_place(&model->mechanism, poses);
    double lowest = HUGE_VAL;
    double highest = -HUGE_VAL;
    for (int i = 0; i < model->info.leg_count; i++) {
        const hexa_model_leg *leg = &model->legs[i];
        double sole = hexa_pose_apply(poses[leg->foot_link], leg->foot).z - leg->foot_radius;
        lowest = hx_min(lowest, sole);
        highest = hx_max(highest, sole);
    }
    return highest < 0 && highest - lowest < 1e-4 * model->info.leg_length;
}

// A leg's heading is perpendicular to its first lifting axis. Of the two such directions, it takes
// that of its coxa, or else the one nearer `outward`.
static void find_heading(placed_leg *placed, hexa_vec3 outward) {
    const hx_standing_leg *leg = &placed->leg;
    hx_leg_layout layout = hx_leg_lay_out(&leg->def, leg->rest.of);
    int lifting = 0;
    while (lifting < leg->def.joint_count && fabs(layout.axes[lifting].z) > 0.7) {
        lifting++;
    }
    hexa_vec3 heading = lifting < leg->def.joint_count
                            ? hexa_vec3_normalize(hexa_vec3_cross(layout.axes[lifting], UP))
                            : outward;
    double coxa = hexa_vec3_dot(hexa_vec3_sub(layout.pivots[1], placed->hip), heading);
    bool by_coxa = lifting > 0 && fabs(coxa) > 0.05 * leg->length;
    double sign = (by_coxa ? coxa : hexa_vec3_dot(heading, outward)) < 0 ? -1 : 1;
    hexa_vec3 to_foot = hexa_vec3_sub(layout.pivots[leg->def.joint_count], placed->hip);
    placed->heading = hexa_vec3_scale(heading, sign);
    placed->coxa = by_coxa ? sign * coxa : 0;
    placed->aside = lifting > 0 ? hexa_vec3_dot(to_foot, hexa_vec3_cross(UP, placed->heading)) : 0;
}

// A file's zero angles are arbitrary, so a leg that points far from outward is turned there, as far
// as its range allows.
static void turn_outward(placed_leg *placed, hexa_vec3 outward) {
    const hexa_leg_joint *hip = &placed->leg.def.joints[0];
    double skew = hx_atan2(hexa_vec3_cross(placed->heading, outward).z,
                           hexa_vec3_dot(placed->heading, outward));
    if (fabs(skew) > MAX_SKEW && fabs(hip->axis.z) > 0.7) {
        double margin = hx_min(0.7, (hip->upper - hip->lower) / 2);
        double *rest = &placed->leg.rest.of[0];
        *rest = hx_clamp(*rest + (hip->axis.z > 0 ? skew : -skew), hip->lower + margin,
                         hip->upper - margin);
        find_heading(placed, outward);
    }
}

// Square to an ellipse through the hips, so that a long body's legs point to its sides.
static hexa_vec3 outward_from(const stance_search *all, hexa_vec3 hip) {
    double xx = 0;
    double yy = 0;
    for (int i = 0; i < all->count; i++) {
        xx += all->legs[i].hip.x * all->legs[i].hip.x;
        yy += all->legs[i].hip.y * all->legs[i].hip.y;
    }
    return hexa_vec3_normalize((hexa_vec3){hip.x * yy, hip.y * xx, 0});
}

static placed_leg describe(const hexa_model *model, int index) {
    placed_leg placed = {.leg.def = hx_model_describe_leg(model, index)};
    const hexa_leg_def *def = &placed.leg.def;
    placed.leg.length = hx_leg_length(def);
    placed.hip = hx_leg_lay_out(def, NULL).pivots[0];
    for (int j = 0; j < def->joint_count; j++) {
        // The middle of its range, or of the full turn within it that is nearest to zero.
        const hexa_leg_joint *joint = &def->joints[j];
        double half = hx_min((joint->upper - joint->lower) / 2, HEXA_PI);
        placed.leg.rest.of[j] = hx_clamp(0, joint->lower + half, joint->upper - half);
    }
    return placed;
}

static void aim_as_built(placed_leg *placed) {
    const hexa_leg_def *def = &placed->leg.def;
    if (def->joints[0].lower < 0 && def->joints[0].upper > 0) {
        placed->leg.rest.of[0] = 0;
    }
    find_heading(placed, hx_level_part(hexa_vec3_sub(def->foot, placed->hip)));
}

// The foot goes straight under the first joint that swings it along the body.
static void aim_upright(placed_leg *placed) {
    const hexa_leg_def *def = &placed->leg.def;
    placed->leg.rest.of[0] = hx_clamp(0, def->joints[0].lower, def->joints[0].upper);
    hx_leg_layout layout = hx_leg_lay_out(def, placed->leg.rest.of);
    int thigh = fabs(layout.axes[0].y) > 0.7 ? 0 : 1;
    placed->hip = (hexa_vec3){layout.pivots[thigh].x, layout.pivots[thigh].y, placed->hip.z};
    placed->heading = (hexa_vec3){0, placed->hip.y < 0 ? -1 : 1, 0};
}

static void prepare(stance_search *all, const hexa_model *model, bool from_dimensions) {
    *all = (stance_search){.model = model, .count = model->info.leg_count, .best.cost = HUGE_VAL};
    for (int i = 0; i < all->count; i++) {
        all->legs[i] = describe(model, i);
    }
    for (int i = 0; i < all->count; i++) {
        placed_leg *placed = &all->legs[i];
        all->upright = all->count == 4 && fabs(all->legs[0].leg.def.joints[0].axis.z) < 0.5;
        if (all->upright) {
            aim_upright(placed);
        } else if (from_dimensions) {
            aim_as_built(placed);
        } else {
            find_heading(placed, outward_from(all, placed->hip));
            turn_outward(placed, outward_from(all, placed->hip));
        }
        all->coxa += placed->coxa / all->count;
        all->hip_level += placed->hip.z / all->count;
        all->foot_radius += placed->leg.def.foot_radius / all->count;
    }
    all->length = model->info.leg_length;
    all->underside = hx_model_underside(model);
}

// A longer leg than the others reaches farther in proportion.
static hexa_vec3 foot_target(const stance_search *all, const placed_leg *placed,
                             const stance *trial) {
    double share = (placed->coxa + placed->leg.length) / (all->coxa + all->length);
    hexa_vec3 target = hexa_vec3_add_scaled(placed->hip, placed->heading, share * trial->reach);
    target = hexa_vec3_add_scaled(target, hexa_vec3_cross(UP, placed->heading), placed->aside);
    target.z = all->hip_level - trial->height + placed->leg.def.foot_radius;
    return target;
}

// The cost of the torques that standing needs. A static estimate is too high for walking, so it has
// little weight.
static double torque_cost(const stance_search *all, int index, const hx_leg_angles *angles) {
    const hexa_leg_def *def = &all->legs[index].leg.def;
    const hexa_link_def *links =
        &all->model->mechanism.links[all->model->legs[index].first_joint + 1];
    hx_leg_layout layout = hx_leg_lay_out(def, angles->of);
    double load = all->model->info.mass * HX_GRAVITY * 2 / all->count;
    double worst = 0;
    for (int j = 0; j < def->joint_count; j++) {
        hexa_vec3 lever = hexa_vec3_sub(layout.pivots[def->joint_count], layout.pivots[j]);
        double torque = load * fabs(hexa_vec3_cross(layout.axes[j], lever).z);
        worst = hx_max(worst, torque / hx_max(links[j].servo.max_torque, 1e-12));
    }
    return hx_clamp(worst - 0.6, 0, 1);
}

// The cost of joints that are too slow for an easy walk. A foot swings about three times as fast as
// the body moves.
static double speed_cost(const stance_search *all, int index, hexa_vec3 foot,
                         const hx_leg_angles *angles) {
    double speed = HX_EASY_SPEED * all->length;
    const hexa_vec3 velocities[] = {
        {speed, 0, 0}, {0, speed, 0}, hexa_vec3_scale(hexa_vec3_cross(UP, foot), HX_EASY_TURN)};
    double worst = 0;
    for (int i = 0; i < HX_COUNT_OF(velocities); i++) {
        worst = hx_max(worst, hx_leg_speed_demand(&all->legs[index].leg, angles, velocities[i]));
    }
    return 8 * hx_log(hx_max(worst / 0.28, 1));
}

static double belly_cost(const stance_search *all, double height) {
    double clearance = height + all->underside - all->hip_level;
    return 40 * hx_max(CLEARANCE - clearance / all->length, 0);
}

// Gives up as soon as it is no better than the best so far.
static void try_stance(stance_search *all, double reach, double height, double cost) {
    stance trial = {reach, height, cost + belly_cost(all, height), 0, {{{0}}}};
    for (int i = 0; i < all->count && trial.cost < all->best.cost; i++) {
        const placed_leg *placed = &all->legs[i];
        hexa_vec3 foot = foot_target(all, placed, &trial);
        hx_leg_angles *angles = &trial.angles[i];
        double pose = hx_leg_stand(&placed->leg, foot, angles);
        if (!isfinite(pose)) {
            return;
        }
        double reach_cost = hx_leg_reach_cost(&placed->leg, angles);
        trial.reach_cost = hx_max(trial.reach_cost, reach_cost);
        trial.cost +=
            (pose + reach_cost + torque_cost(all, i, angles) + speed_cost(all, i, foot, angles)) /
            all->count;
    }
    if (trial.cost < all->best.cost) {
        all->best = trial;
    }
}

// Works outward in rings from 0.45 L beyond the second joint and 0.55 L down.
static void search_grid(stance_search *all) {
    const double step = 0.075;
    for (int ring = 0; ring <= 6; ring++) {
        for (int out = -ring; out <= ring; out++) {
            for (int down = -ring; down <= ring; down += out * out == ring * ring ? 1 : 2 * ring) {
                try_stance(all, all->coxa + (0.45 + step * out) * all->length,
                           (0.55 + step * down) * all->length + all->foot_radius,
                           0.04 * (out * out + down * down));
            }
        }
    }
}

// From 0.72 L down, which leaves a bent leg room for a stride.
static void search_heights(stance_search *all) {
    const hexa_leg_def *leg = &all->legs[0].leg.def;
    hx_leg_layout layout = hx_leg_lay_out(leg, NULL);
    double length =
        all->length +
        (fabs(layout.axes[0].y) > 0.7 ? hexa_vec3_distance(layout.pivots[0], layout.pivots[1]) : 0);
    for (int down = -6; down <= 4; down++) {
        try_stance(all, 0, (0.72 + 0.05 * down) * length + all->foot_radius, 0.2 * down * down);
    }
}

static bool suits_reference_proportions(stance_search *all) {
    double scale = all->length / HX_REFERENCE_LENGTH;
    try_stance(all, all->coxa + 0.08 * scale, 0.1 * scale, 0);
    if (isfinite(all->best.cost) && all->best.reach_cost < 1 && belly_cost(all, 0.1 * scale) == 0) {
        return true;
    }
    all->best.cost = HUGE_VAL;
    return false;
}

static void adopt(hexa_model *model, const stance *best, bool given) {
    for (int i = 0; i < model->info.leg_count; i++) {
        for (int j = 0; j < model->legs[i].joint_count; j++) {
            model->mechanism.links[model->legs[i].first_joint + j + 1].angle =
                best->angles[i].of[j];
        }
    }
    model->info.stance_reach = best->reach;
    model->info.stance_height = best->height;
    if (!given) {
        hx_note_value(&model->mechanism, HEXA_NOTE_STANCE, HX_WHOLE_ROBOT, "feet out from the hips",
                      best->reach, "m");
        hx_note_value(&model->mechanism, HEXA_NOTE_STANCE, HX_WHOLE_ROBOT, "hips above the ground",
                      best->height, "m");
    }
    if (best->reach_cost >= 1) {
        hx_note(&model->mechanism, HEXA_NOTE_STANCE, HX_WHOLE_ROBOT,
                "the joints' ranges leave only short steps");
    }
}

hexa_status hx_model_stand(hexa_model *model, hx_stance_wish wish) {
    stance_search all;
    prepare(&all, model, wish.from_dimensions);
    if (wish.given) {
        try_stance(&all, wish.reach, wish.height, 0);
    } else if (all.upright) {
        search_heights(&all);
    } else if (!wish.from_dimensions || !suits_reference_proportions(&all)) {
        search_grid(&all);
    }
    if (isfinite(all.best.cost)) {
        adopt(model, &all.best, wish.given);
        return HEXA_OK;
    }
    if (wish.given) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "stance",
                       "is out of the legs' reach or their joints' ranges");
    }
    return hx_fail(wish.from_dimensions ? HEXA_ERROR_ARGUMENT : HEXA_ERROR_FORMAT, "the legs",
                   "reach no plane under the body, within their joints' ranges and with +z up");
}

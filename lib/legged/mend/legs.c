// Which chains of hinges are the legs.
#include <stdlib.h>

#include "base/maths.h"
#include "base/random.h"
#include "base/scalar.h"
#include "legged/leg_layout.h"
#include "legged/mend/stages.h"

enum {
    MAX_LIMBS = 32,
    USUAL_JOINTS = 3, // shorter chains are taken only if there are too few of these
    REACH_SAMPLES = 200
};

// What hangs from a node, itself included.
typedef struct branch {
    int hinges;    // in its longest chain
    int limbs;     // separate chains that are long enough for a leg
    double extent; // roughly, from its origin, m
} branch;

typedef struct candidates {
    hx_leg_candidate limbs[MAX_LIMBS];
    int count;
    int fewest_joints;
    const hx_draft_link *footless; // the end of a chain that was passed over for want of a foot
} candidates;

static void measure_branches(const hx_mending *mending, int fewest_joints, branch *branches) {
    for (int i = mending->node_count - 1; i >= 0; i--) {
        const hx_draft_node *node = &mending->nodes[i];
        branch *own = &branches[i];
        own->hinges += node->moves;
        own->limbs += own->limbs == 0 && own->hinges >= fewest_joints;
        own->extent = hx_max(own->extent, 2 * hexa_vec3_length(node->link->mass.center));
        for (int k = 0; k < node->link->shape_count; k++) {
            own->extent =
                hx_max(own->extent, hexa_vec3_length(node->link->shapes[k].pose.position));
        }
        if (node->parent >= 0) {
            branch *above = &branches[node->parent];
            above->hinges = own->hinges > above->hinges ? own->hinges : above->hinges;
            above->limbs += own->limbs;
            above->extent =
                hx_max(above->extent, own->extent + hexa_vec3_length(node->joint->pose.position));
        }
    }
}

static void add_joint(const hx_mending *mending, hx_leg_candidate *limb, int index) {
    const hx_draft_node *node = &mending->nodes[index];
    const hexa_servo *servo = &node->joint->servo;
    bool limited = node->joint->kind == HX_DRAFT_REVOLUTE && servo->lower < servo->upper;
    limb->nodes[limb->def.joint_count] = index;
    limb->def.joints[limb->def.joint_count++] =
        (hexa_leg_joint){.anchor = node->pose.position,
                         .axis = hexa_quat_rotate(node->pose.rotation, node->joint->axis),
                         .lower = limited ? servo->lower : -HEXA_PI,
                         .upper = limited ? servo->upper : HEXA_PI};
}

// The child with the longest chain, or -1. `rivals` counts others with chains as long.
static int next_in_chain(const hx_mending *mending, const branch *branches, int node, int *rivals) {
    int best = -1;
    for (int child = node + 1; child < mending->nodes[node].end;
         child = mending->nodes[child].end) {
        int gain = branches[child].hinges - (best < 0 ? 0 : branches[best].hinges);
        if (gain > 0) {
            best = child;
            *rivals = 0;
        } else if (gain == 0 && best >= 0) {
            best = branches[child].extent > branches[best].extent ? child : best;
            ++*rivals;
        }
    }
    return best;
}

// A chain that is already a leg ends where it forks into toes.
static hx_leg_candidate follow_chain(const hx_mending *mending, const branch *branches, int node,
                                     int fewest_joints) {
    hx_leg_candidate limb = {.fewest_joints = fewest_joints};
    while (node >= 0 && limb.def.joint_count < HEXA_MAX_LEG_JOINTS) {
        if (mending->nodes[node].moves) {
            add_joint(mending, &limb, node);
        }
        int rivals = 0;
        int next = next_in_chain(mending, branches, node, &rivals);
        node = rivals > 0 && limb.def.joint_count >= fewest_joints ? -1 : next;
    }
    return limb;
}

static hexa_status gather(hx_mending *mending, candidates *all) {
    branch *branches;
    HX_ALLOCATE(&mending->scratch, branches, mending->node_count);
    measure_branches(mending, all->fewest_joints, branches);
    for (int i = 0; i < mending->node_count && all->count < MAX_LIMBS; i++) {
        if (!mending->nodes[i].moves || branches[i].limbs != 1) {
            continue;
        }
        hx_leg_candidate *limb = &all->limbs[all->count];
        *limb = follow_chain(mending, branches, i, all->fewest_joints);
        bool found = false;
        HX_TRY(hx_find_foot(mending, limb, NULL, &found));
        if (!found) {
            all->footless = mending->nodes[limb->nodes[limb->def.joint_count - 1]].link;
        }
        all->count += found;
        i = mending->nodes[i].end - 1;
    }
    return HEXA_OK;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

typedef enum trait {
    HIP_LEVEL,
    LENGTH,
    JOINTS,
    HIP_TILT,
    TRAIT_COUNT
} trait;

static double trait_of(const hx_leg_candidate *limb, trait which) {
    const double traits[] = {limb->hip.z, limb->length, limb->def.joint_count,
                             fabs(limb->def.joints[0].axis.z)};
    return traits[which];
}

static double median(const candidates *all, trait which) {
    double values[MAX_LIMBS];
    for (int i = 0; i < all->count; i++) {
        values[i] = trait_of(&all->limbs[i], which);
    }
    qsort(values, (size_t)all->count, sizeof values[0], by_value);
    return values[(all->count - 1) / 2];
}

static double lowest_reach(const hx_leg_candidate *limb) {
    uint64_t seed = 1;
    double lowest = HUGE_VAL;
    for (int sample = 0; sample < REACH_SAMPLES; sample++) {
        double angles[HEXA_MAX_LEG_JOINTS];
        for (int j = 0; j < limb->def.joint_count; j++) {
            double lower = hx_max(limb->def.joints[j].lower, -10);
            angles[j] = hx_random_uniform(&seed, lower, hx_min(limb->def.joints[j].upper, 10));
        }
        lowest = hx_min(lowest, hx_leg_lay_out(&limb->def, angles).pivots[limb->def.joint_count].z);
    }
    return lowest;
}

// Over 1 for a limb that is plainly no leg: it misses the ground, or sits well above the others.
static double outlier_score(const hx_leg_candidate *limb, const double *usual) {
    bool reaches = lowest_reach(limb) < usual[HIP_LEVEL] - 0.4 * usual[LENGTH];
    return (reaches ? 0 : 10) + fabs(limb->hip.z - usual[HIP_LEVEL]) / (0.12 * usual[LENGTH]) +
           2 * fabs(hx_log(limb->length / usual[LENGTH])) +
           (limb->def.joint_count == usual[JOINTS] ? 0 : 0.5) +
           fabs(trait_of(limb, HIP_TILT) - usual[HIP_TILT]);
}

// How far the other hips are from symmetry about their centre, without this one. It breaks ties
// between limbs that are otherwise alike.
static double asymmetry_without(const candidates *all, int gone) {
    hexa_vec3 center = {0, 0, 0};
    for (int i = 0; i < all->count; i++) {
        center =
            hexa_vec3_add_scaled(center, all->limbs[i].hip, i == gone ? 0 : 1.0 / (all->count - 1));
    }
    double sum = 0;
    for (int i = 0; i < all->count; i++) {
        hexa_vec3 opposite = hexa_vec3_sub(hexa_vec3_scale(center, 2), all->limbs[i].hip);
        double nearest = HUGE_VAL;
        for (int k = 0; k < all->count; k++) {
            nearest = k == gone ? nearest
                                : hx_min(nearest, hexa_vec3_distance(opposite, all->limbs[k].hip));
        }
        sum += i == gone ? 0 : nearest;
    }
    return sum / all->count;
}

// The limb that is least like a leg, and its score.
static int find_outlier(const candidates *all, double *most) {
    double usual[TRAIT_COUNT];
    for (trait which = 0; which < TRAIT_COUNT; which++) {
        usual[which] = median(all, which);
    }
    int outlier = 0;
    *most = -HUGE_VAL;
    for (int i = 0; i < all->count; i++) {
        double odd =
            outlier_score(&all->limbs[i], usual) - 0.1 * asymmetry_without(all, i) / usual[LENGTH];
        outlier = odd > *most ? i : outlier;
        *most = hx_max(*most, odd);
    }
    return outlier;
}

// Drops the limbs that are least like legs, and returns whether four, six or eight legs remain.
// Five alike are taken for a faulty hexapod, and four unlike for a humanoid; both are refused.
static bool drop_arms(candidates *all) {
    while (all->count >= 4 && all->count != 6) {
        double most = 0;
        int outlier = find_outlier(all, &most);
        if (all->count == 4 || (most <= 1 && (all->count == 5 || all->count == 8))) {
            return most <= 1 && all->count != 5;
        }
        all->limbs[outlier] = all->limbs[--all->count];
    }
    return all->count == 6;
}

static hexa_status fail_footless(const hx_draft_link *link) {
    return hx_fail_at("link", link->label,
                      "ends a leg, but no shape or frame shows where its foot is");
}

static hexa_status fail_too_few(const hx_mending *mending, const candidates *all) {
    if (mending->self_joint) {
        return hx_fail_at("joint", mending->self_joint->label,
                          "is a cycle: its parent is its child");
    }
    if (all->footless) {
        return fail_footless(all->footless);
    }
    return hx_fail_value(
        HEXA_ERROR_FORMAT, "the robot",
        "needs four, six or eight legs that are alike, of two or more revolute joints", all->count);
}

static hexa_status guess_legs(hx_legged_mending *robot) {
    hx_mending *mending = robot->mending;
    candidates *all;
    HX_ALLOCATE(&mending->scratch, all, 1);
    all->fewest_joints = USUAL_JOINTS;
    HX_TRY(gather(mending, all));
    if (all->count < 4) {
        *all = (candidates){.fewest_joints = HEXA_MIN_LEG_JOINTS, .footless = all->footless};
        HX_TRY(gather(mending, all));
    }
    if (!drop_arms(all) || (all->count == 4 && (all->footless || mending->self_joint))) {
        return fail_too_few(mending, all);
    }
    for (; robot->leg_count < all->count; robot->leg_count++) {
        robot->legs[robot->leg_count] = all->limbs[robot->leg_count];
    }
    return HEXA_OK;
}

static int feet_under(const hx_mending *mending, const int *feet, int node) {
    int count = 0;
    for (int i = 0; i < mending->def->foot_count; i++) {
        count += feet[i] >= node && feet[i] < mending->nodes[node].end;
    }
    return count;
}

// A named foot's leg is the hinges that carry it and no other foot.
static hexa_status take_named_leg(hx_legged_mending *robot, const int *feet, int index) {
    hx_mending *mending = robot->mending;
    const hexa_foot_override *foot = &mending->def->feet[index];
    hx_leg_candidate *leg = &robot->legs[robot->leg_count++];
    for (int i = 0; i <= feet[index] && leg->def.joint_count < HEXA_MAX_LEG_JOINTS; i++) {
        if (mending->nodes[i].moves && mending->nodes[i].end > feet[index] &&
            feet_under(mending, feet, i) == 1) {
            add_joint(mending, leg, i);
        }
    }
    if (leg->def.joint_count < HEXA_MIN_LEG_JOINTS) {
        return hx_with_name(
            hx_fail(HEXA_ERROR_ARGUMENT, "foot", "has fewer than two revolute joints of its own"),
            foot->link);
    }
    bool found = false;
    leg->fewest_joints = USUAL_JOINTS;
    HX_TRY(hx_find_foot(mending, leg, foot->placed ? foot : NULL, &found));
    return found ? HEXA_OK : fail_footless(mending->nodes[feet[index]].link);
}

hexa_status hx_mend_legs(hx_legged_mending *robot) {
    const hx_mending *mending = robot->mending;
    int count = mending->def->foot_count;
    int feet[HEXA_MAX_LEGS] = {0};
    for (int i = 0; i < count; i++) {
        HX_TRY(hx_find_node(mending, "foot", mending->def->feet[i].link, &feet[i]));
    }
    for (int i = 0; i < count; i++) {
        HX_TRY(take_named_leg(robot, feet, i));
    }
    return count > 0 ? HEXA_OK : guess_legs(robot);
}

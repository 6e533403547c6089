// Geometric stiffness (Tournier et al., 2015; Andrews et al., 2017).
//
// A force f at the end of an arm r resists turning the arm with a stiffness of about |f| |r|. The
// rows know nothing of that, so a light link under a heavy load would zigzag and explode. As far as
// its own inertia falls short, step^2 |f| |r| is added to it. That inertia resists only the spin's
// difference from a low-passed spin, so the zigzag dies and a slow swing does not. A rope's pull
// stiffens the sideways motion of its ends in the same way.
#include "dynamics/group_work.h"

#define SPARE_INERTIA 1.0 // step^2 * stiffness may reach this share of an inertia; 4 is unstable
#define PIN_SHARE 0.25    // of the mass that a turn about a pin must move, which counts as inertia
#define LEAST_ARM 1e-6    // m

typedef struct stiffening {
    hx_solver *solver;
    const hx_joint_input *joint;
    const hx_joint_progress *progress;
    double pull; // step^2 * load
    bool apply;
} stiffening;

// A weight on the two directions across an arm.
static hexa_inertia across(hexa_vec3 arm, double weight) {
    return tensor_add((hexa_inertia){weight, weight, weight, 0, 0, 0},
                      tensor_scale(tensor_outer(arm), -weight / vec_dot(arm, arm)));
}

// `lag` is the calm motion less the free one.
static void add_inertia(const stiffening *s, const hx_node_terms *terms, hexa_inertia inertia,
                        hexa_vec3 lag) {
    hx_add_weights(s->solver->groups, terms, &inertia);
    hx_add_impulses(s->solver->groups, terms, tensor_apply(&inertia, lag));
}

// Each joint on a node may count on its share of the node's inertia.
static double spare_inertia(const stiffening *s, int end, double turning_mobility) {
    int sharers = s->solver->groups->nodes.items[s->progress->ranks[end]].joint_count;
    return SPARE_INERTIA / (sharers * turning_mobility);
}

// A body cannot turn about its centre without moving a pin, and so what is on the pin's other side.
static double pin_inertia(const stiffening *s, int end, const hx_group_node *node,
                          double arm_square) {
    hx_side other = s->joint->sides[1 - end];
    if (!s->joint->pinned || other.kind == HX_SIDE_LINK) {
        return 0;
    }
    hx_mobility beyond =
        hx_side_mobility(s->solver, other, s->progress->ranks[1 - end], s->joint->anchor);
    return SPARE_INERTIA * PIN_SHARE * arm_square / (1 / node->mass + beyond.linear);
}

static void add_loose_inertia(const stiffening *s, int end, hexa_inertia inertia) {
    int rank = s->progress->ranks[end];
    hx_group_node *node = &s->solver->groups->nodes.items[rank];
    hx_six *rows = node->diagonal.rows;
    rows[0].at[0] += inertia.xx;
    rows[1].at[0] += inertia.xy;
    rows[1].at[1] += inertia.yy;
    rows[2].at[0] += inertia.xz;
    rows[2].at[1] += inertia.yz;
    rows[2].at[2] += inertia.zz;
    hexa_vec3 lag = vec_sub(s->joint->calm_spin[end], node->body->angular);
    hx_six impulse = six_of(tensor_apply(&inertia, lag), vec_zero());
    six_add_scaled(&s->solver->groups->impulses[rank], &impulse, 1);
}

static bool stiffen_loose(const stiffening *s, int end, hexa_vec3 point) {
    const hx_group_node *node = &s->solver->groups->nodes.items[s->progress->ranks[end]];
    hexa_vec3 arm = vec_sub(point, node->body->spin_factor.origin);
    double square = vec_dot(arm, arm);
    double most = s->pull * node->turning_mobility * node->joint_count;
    if (most * most * square <= SPARE_INERTIA * SPARE_INERTIA) {
        return false;
    }
    double lack = s->pull * sqrt(square) - spare_inertia(s, end, node->turning_mobility) -
                  pin_inertia(s, end, node, square);
    if (lack > 0 && s->apply) {
        add_loose_inertia(s, end, across(arm, lack));
    }
    return lack > 0;
}

static bool stiffen_link(const stiffening *s, int end, hx_side link, hexa_vec3 arm) {
    double length = hexa_vec3_length(arm);
    double mobility = hx_link_mobility(s->solver, link, vec_zero()).angular;
    double lack = mobility > 0 ? s->pull * length - spare_inertia(s, end, mobility) : 0;
    if (length < LEAST_ARM || lack <= 0) {
        return false;
    }
    if (s->apply) {
        hx_node_terms terms;
        terms.count = 0;
        hx_add_side_terms(s->solver, link,
                          (hx_probe){&(hx_axes){.origin = vec_zero()}, &HX_SAME_FRAME}, &terms);
        add_inertia(
            s, &terms, across(arm, lack),
            vec_sub(s->joint->calm_spin[end], free_motion(s->solver, link, vec_zero()).angular));
    }
    return true;
}

// The load runs through every link on its way to the base.
static bool stiffen_links(const stiffening *s, int end, hexa_vec3 point) {
    hx_side side = s->joint->sides[end];
    const hx_tree_work *work = &s->solver->trees.items[side.tree];
    bool needed = false;
    for (; side.index > 0; side.index = work->tree->links[side.index].parent) {
        hexa_vec3 hinge =
            vec_add(work->placed.center, HX_LINK_VECTOR(&work->placed, side.index, hinge));
        needed |= stiffen_link(s, end, side, vec_sub(point, hinge));
        point = hinge;
    }
    return stiffen_link(s, end, side, vec_sub(point, work->placed.center)) || needed;
}

static void add_rope_inertia(const stiffening *s, hexa_inertia inertia) {
    const hx_joint_input *joint = s->joint;
    hx_axes on_b = HX_SAME_FRAME;
    hx_axes on_a = axes_reversed(&on_b);
    on_b.origin = joint->anchor;
    on_a.origin = joint->tether;
    hx_node_terms terms;
    terms.count = 0;
    hx_add_side_terms(s->solver, joint->sides[0], (hx_probe){&on_a, NULL}, &terms);
    hx_add_side_terms(s->solver, joint->sides[1], (hx_probe){&on_b, NULL}, &terms);
    hexa_vec3 slide = vec_sub(free_motion(s->solver, joint->sides[1], joint->anchor).linear,
                              free_motion(s->solver, joint->sides[0], joint->tether).linear);
    add_inertia(s, &terms, inertia, vec_sub(joint->calm_slide, slide));
}

static bool stiffen_rope(const stiffening *s) {
    const hx_joint_input *joint = s->joint;
    const int *ranks = s->progress->ranks;
    hexa_vec3 rope = vec_sub(joint->anchor, joint->tether);
    if (vec_dot(rope, rope) < LEAST_ARM * LEAST_ARM) {
        return false;
    }
    double mobility = hx_side_mobility(s->solver, joint->sides[0], ranks[0], joint->tether).linear +
                      hx_side_mobility(s->solver, joint->sides[1], ranks[1], joint->anchor).linear;
    double lack = mobility > 0 ? s->pull / hexa_vec3_length(rope) - SPARE_INERTIA / mobility : 0;
    if (lack > 0 && s->apply) {
        add_rope_inertia(s, across(rope, lack));
    }
    return lack > 0;
}

bool hx_stiffen_joint(hx_solver *solver, int joint, double load, bool apply) {
    double step = solver->problem->pace.step;
    stiffening s = {solver, hx_joint_at(solver, joint), &solver->groups->joints.items[joint],
                    step * step * load, apply};
    if (!(s.pull > 0)) {
        return false;
    }
    bool needed = !s.progress->swept && stiffen_rope(&s);
    for (int end = 0; end < 2; end++) {
        hexa_vec3 point = end == 0 ? s.joint->tether : s.joint->anchor;
        if (s.joint->sides[end].kind == HX_SIDE_LOOSE) {
            needed |= stiffen_loose(&s, end, point);
        } else if (s.joint->sides[end].kind == HX_SIDE_LINK) {
            needed |= stiffen_links(&s, end, point);
        }
    }
    return needed;
}

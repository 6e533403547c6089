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
    double pull; // step^2 * load
    bool apply;
} stiffening;

// The two directions across an arm, as y and z.
static hx_axes across(hexa_vec3 arm, double length, hexa_vec3 origin) {
    hx_axes axes = axes_about(vec_scale(arm, 1 / length), origin);
    axes.x = vec_zero();
    return axes;
}

// `needed` is the inertia that each row lacks before its own counts, of which it has `share`. `lag`
// is the calm motion less the free one.
static bool add_shortfall(const stiffening *s, const hx_node_terms *terms, double needed,
                          double share, hexa_vec3 lag) {
    hexa_vec3 mobility = hx_terms_mobility(terms);
    double own = SPARE_INERTIA * share;
    hexa_vec3 weights = {0, needed * mobility.y > own ? needed - own / mobility.y : 0,
                         needed * mobility.z > own ? needed - own / mobility.z : 0};
    if (weights.y + weights.z == 0) {
        return false;
    }
    if (s->apply) {
        hx_add_weights(s->solver->groups, terms, weights);
        hx_add_impulses(s->solver->groups, terms,
                        (hexa_vec3){0, weights.y * lag.y, weights.z * lag.z});
    }
    return true;
}

static double inertia_share(const hx_solver *solver, hx_side side) {
    return 1.0 / solver->groups->nodes.items[hx_side_rank(solver, side)].joint_count;
}

static bool stiffen_arm(const stiffening *s, hx_side side, hexa_vec3 calm, hexa_vec3 arm,
                        double spare) {
    double length = hexa_vec3_length(arm);
    if (length < LEAST_ARM || s->pull * length <= spare) {
        return false;
    }
    hx_axes torques = across(arm, length, vec_zero());
    hx_node_terms terms;
    terms.count = 0;
    hx_add_side_terms(s->solver, side, (hx_probe){&(hx_axes){.origin = vec_zero()}, &torques},
                      &terms);
    hexa_vec3 lag = vec_sub(calm, free_motion(s->solver, side, vec_zero()).angular);
    return add_shortfall(s, &terms, s->pull * length - spare, inertia_share(s->solver, side),
                         axes_unrotate(&torques, lag));
}

// No less than the inverse of its least moment of inertia.
static double turning_mobility(const hx_loose_body *body) {
    const hx_axes *f = &body->spin_factor;
    return vec_dot(f->x, f->x) + vec_dot(f->y, f->y) + vec_dot(f->z, f->z);
}

// A body cannot turn about its centre without moving a pin, and so what is on the pin's other side.
static double pin_inertia(const stiffening *s, int end, double arm_square) {
    const hx_loose_body *bodies = s->solver->problem->bodies;
    hx_side other = s->joint->sides[1 - end];
    if (!s->joint->pinned || other.kind == HX_SIDE_LINK) {
        return 0;
    }
    double own = bodies[s->joint->sides[end].index].linear_factor;
    double mobility = own * own;
    if (other.kind == HX_SIDE_LOOSE) {
        const hx_loose_body *body = &bodies[other.index];
        hexa_vec3 arm = vec_sub(s->joint->anchor, body->spin_factor.origin);
        mobility +=
            body->linear_factor * body->linear_factor + vec_dot(arm, arm) * turning_mobility(body);
    }
    return PIN_SHARE * arm_square / mobility;
}

static bool stiffen_loose(const stiffening *s, int end, hexa_vec3 point) {
    hx_side side = s->joint->sides[end];
    const hx_loose_body *body = &s->solver->problem->bodies[side.index];
    hexa_vec3 arm = vec_sub(point, body->spin_factor.origin);
    double square = vec_dot(arm, arm);
    double most = s->pull * turning_mobility(body);
    double own = SPARE_INERTIA * inertia_share(s->solver, side);
    return most * most * square > own * own &&
           stiffen_arm(s, side, s->joint->calm_spin[end], arm,
                       SPARE_INERTIA * pin_inertia(s, end, square));
}

// The load runs through every link on its way to the base.
static bool stiffen_links(const stiffening *s, int end, hexa_vec3 point) {
    hx_side side = s->joint->sides[end];
    const hx_tree_work *work = &s->solver->trees.items[side.tree];
    hexa_vec3 calm = s->joint->calm_spin[end];
    bool needed = false;
    for (; side.index > 0; side.index = work->tree->links[side.index].parent) {
        hexa_vec3 hinge = work->placed.frames[side.index].origin;
        needed |= stiffen_arm(s, side, calm, vec_sub(point, hinge), 0);
        point = hinge;
    }
    return stiffen_arm(s, side, calm, vec_sub(point, work->placed.center), 0) || needed;
}

static bool stiffen_rope(const stiffening *s) {
    const hx_joint_input *joint = s->joint;
    hexa_vec3 rope = vec_sub(joint->anchor, joint->tether);
    if (vec_dot(rope, rope) < LEAST_ARM * LEAST_ARM) {
        return false;
    }
    double length = hexa_vec3_length(rope);
    hx_axes on_b = across(rope, length, joint->anchor);
    hx_axes on_a = axes_reversed(&on_b);
    on_a.origin = joint->tether;
    hx_node_terms terms;
    terms.count = 0;
    hx_add_side_terms(s->solver, joint->sides[0], (hx_probe){&on_a, NULL}, &terms);
    hx_add_side_terms(s->solver, joint->sides[1], (hx_probe){&on_b, NULL}, &terms);
    hexa_vec3 slide = vec_sub(free_motion(s->solver, joint->sides[1], joint->anchor).linear,
                              free_motion(s->solver, joint->sides[0], joint->tether).linear);
    return add_shortfall(s, &terms, s->pull / length, 1,
                         axes_unrotate(&on_b, vec_sub(joint->calm_slide, slide)));
}

bool hx_stiffen_joint(hx_solver *solver, int joint, double load, bool apply) {
    double step = solver->problem->pace.step;
    stiffening s = {solver, &solver->problem->joints->items[joint], step * step * load, apply};
    if (!(s.pull > 0)) {
        return false;
    }
    bool needed = !solver->groups->joints.items[joint].swept && stiffen_rope(&s);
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

// The inside of a tree: its model, its scratch, and its stages of a solve.
//
// A limb is a subtree that hangs from the base, or several whose joints are coupled. Limbs meet
// only through the base, so the mass matrix is an arrow: each limb's block is factored alone, and
// what remains is a 6 x 6 Schur complement. With that factor, M = L L', an impulse p is held as
// L^-1 p, "whitened": there the inverse mass is the identity, and a contact touches only its own
// limb and the base.
#ifndef HEXA_DYNAMICS_TREE_WORK_H
#define HEXA_DYNAMICS_TREE_WORK_H

#include "dynamics/block.h"
#include "dynamics/limb_lanes.h"
#include "dynamics/solver.h"
#include "dynamics/trio.h"

#define HX_FREE_PASSES 4 // after which one joint changes its piece at a time, which cannot cycle

// Limbs of this many joints take unrolled code.
#define HX_USUAL_LIMB 3

// A batch's model holds one number for all lanes, which is cheaper to spread than a vector is to
// fetch.
typedef struct hx_constant_vec3 {
    hx_constant x, y, z;
} hx_constant_vec3;

HX_INLINE hx_vec3 vec_spread(hx_constant_vec3 v) {
    return (hx_vec3){real_spread(v.x), real_spread(v.y), real_spread(v.z)};
}

// How a joint moves its link. A turn about one of the link's own axes is the cheapest.
typedef enum hx_link_motion {
    HX_ABOUT_X,
    HX_ABOUT_Y,
    HX_ABOUT_Z,
    HX_ABOUT_OTHER,
    HX_SLIDING
} hx_link_motion;

typedef struct hx_link {
    int parent;
    int limb;         // the base's is an empty one, after the last
    int slot;         // its joint's row of the mass matrix, in which each limb is contiguous
    int parent_place; // in the limb, from 1; 0 is the base
    hx_link_motion motion;
    bool tilted;    // at a zero angle, its axes may not be its parent's
    bool principal; // its products of inertia are zero
    bool follows;   // its joint is coupled to a leader

    // From here on there are only constants.
    hx_constant_vec3 x, y;  // its axes at a zero angle, in the parent
    hx_constant_vec3 hinge; // in the parent
    hx_constant_vec3 axis;  // in the link
    hx_constant_vec3 center;
    hx_constant_vec3 moments, products; // of inertia: xx, yy, zz and xy, xz, yz
    hx_constant mass, rotor_inertia;
} hx_link;

typedef struct hx_limb {
    int first, count; // its slots
    int block;        // where its packed lower triangle starts
    bool forks;       // it is no plain chain, so its triangle has zeros
    int kind;         // the first limb with the same joints in the same order, or itself
} hx_limb;

// The follower's angle is ratio * the leader's + offset. Both are links.
typedef struct hx_coupling {
    int follower, leader;
    hx_constant ratio, offset;
} hx_coupling;

struct hx_tree {
    hx_limb_lanes *lanes; // or null, if it takes its limbs one at a time
    int link_count, limb_count, coupling_count;
    int longest_limb;
    int block_total; // of all the limbs' triangles
    bool fixed_base;
    double rigid_inertia[2]; // against which a hinge's own is nothing, and a slider's
    hx_limb limbs[HEXA_MAX_LINKS];
    int slot_links[HEXA_MAX_LINKS]; // the link of each slot
    hx_coupling couplings[HEXA_MAX_LINKS];
    hx_link links[];
};

// A tree's shape. One build takes only a plain chain of the usual length, and so knows it already.
#ifdef HX_USUAL_LIMBS_ONLY
#define HX_SHAPE(usual, any) ((void)(any), (usual))
#else
#define HX_SHAPE(usual, any) (any)
#endif

HX_INLINE int count_joints(const hx_tree *tree) {
    return HX_SHAPE(HX_USUAL_LIMB, tree->link_count - 1);
}

HX_INLINE int count_limbs(const hx_tree *tree) {
    return HX_SHAPE(1, tree->limb_count);
}

HX_INLINE const hx_limb *limb_at(const hx_tree *tree, int limb) {
    static const hx_limb usual __attribute__((unused)) = {.count = HX_USUAL_LIMB};
    return HX_SHAPE(&usual, &tree->limbs[limb]);
}

HX_INLINE int link_in_slot(const hx_tree *tree, int slot) {
    return HX_SHAPE(slot + 1, tree->slot_links[slot]);
}

HX_INLINE int slot_of(const hx_tree *tree, int link) {
    return HX_SHAPE(link - 1, tree->links[link].slot);
}

HX_INLINE int parent_of(const hx_tree *tree, int link) {
    return HX_SHAPE(link - 1, tree->links[link].parent);
}

HX_INLINE int parent_place_of(const hx_tree *tree, int link) {
    return HX_SHAPE(link - 1, tree->links[link].parent_place);
}

// Places are in world axes from the base's centre of mass, and velocities leave out that centre's.
typedef struct hx_link_work {
    hx_vec3 hinge, center;
    hx_spatial axis, velocity;
} hx_link_work;

struct hx_placement {
    const hx_tree *tree;
    hx_axes *frames;
    hx_link_work *links;
    void *lanes; // or null. Those two arrays are then stale but for the base: see unpack_links().
    hx_vec3 center, center_velocity; // of the base, in the world
    hx_vec3 own_center;              // the same point, in the base's frame
};

// Whether a tree, a placement or a solve has its limbs in lanes. Only the scalar builds' can.
#ifdef HX_LANES
#define HX_IN_LANES(holder) false
#else
#define HX_IN_LANES(holder) ((holder)->lanes != NULL)
#endif

HX_INLINE const hx_limb_stages *lane_stages(const hx_tree *tree) {
    return tree->lanes->stages;
}

// Brings a placement's own arrays up to date.
HX_INLINE void unpack_links(const hx_placement *placed) {
    if (HX_IN_LANES(placed)) {
        lane_stages(placed->tree)
            ->unpack(placed->tree->lanes, placed->lanes, placed->frames, placed->links);
    }
}

// One link's hx_link_work, wherever it lies.
typedef struct hx_link_view {
    const hx_real *first;
    ptrdiff_t stride;
} hx_link_view;

HX_INLINE hx_link_view view_link(const hx_placement *placed, int link) {
    if (HX_IN_LANES(placed) && link > 0) {
        const hx_limb_lanes *lanes = placed->tree->lanes;
        return (hx_link_view){(const hx_real *)placed->lanes + lanes->link_offsets[link],
                              lanes->width};
    }
    return (hx_link_view){(const hx_real *)&placed->links[link], 1};
}

HX_INLINE hx_vec3 view_vector(hx_link_view view, size_t offset) {
    const hx_real *x = view.first + view.stride * (ptrdiff_t)(offset / sizeof(hx_real));
    return (hx_vec3){x[0], x[view.stride], x[2 * view.stride]};
}

#define HX_LINK_VECTOR(placed, link, field)                                                        \
    view_vector(view_link((placed), (link)), offsetof(hx_link_work, field))

HX_INLINE hx_spatial link_axis(const hx_placement *placed, int link) {
    return (hx_spatial){HX_LINK_VECTOR(placed, link, axis.angular),
                        HX_LINK_VECTOR(placed, link, axis.linear)};
}

HX_INLINE hx_spatial link_velocity(const hx_placement *placed, int link) {
    return (hx_spatial){HX_LINK_VECTOR(placed, link, velocity.angular),
                        HX_LINK_VECTOR(placed, link, velocity.linear)};
}

HX_INLINE void link_motion(const hx_placement *placed, int link, hx_vec3 *center, hx_vec3 *linear,
                           hx_vec3 *angular) {
    hx_spatial velocity = link_velocity(placed, link);
    hx_vec3 arm = HX_LINK_VECTOR(placed, link, center);
    *center = vec_add(placed->center, arm);
    *linear = vec_add(placed->center_velocity, spatial_at(velocity, arm));
    *angular = velocity.angular;
}

// The inertia of a subtree.
typedef struct hx_composite {
    hx_real mass;
    hx_vec3 moment; // mass times centre
    hx_tensor inertia;
} hx_composite;

HX_INLINE hx_spatial momentum_of(const hx_composite *body, hx_spatial motion) {
    return (hx_spatial){
        vec_add(tensor_apply(&body->inertia, motion.angular),
                vec_cross(body->moment, motion.linear)),
        vec_add_scaled(vec_cross(motion.angular, body->moment), motion.linear, body->mass)};
}

// A link's motion with no joint accelerating, and the inertia and force of all that it carries.
typedef struct hx_subtree {
    hx_spatial velocity, acceleration;
    hx_composite composite;
    hx_spatial force;
} hx_subtree;

// A joint's row of the equations of motion, by slot.
typedef struct hx_equation {
    hx_six coupling; // with the base
    hx_six whitened_coupling;
    hx_real bias;          // the torque that gravity, loads and motion take
    hx_real extra_inertia; // from the implicit part of its torques
    hx_real impulse;       // of the explicit part, less the bias
} hx_equation;

// The base's equations, once the limbs have been eliminated.
typedef struct hx_base_system {
    hx_real matrix[21]; // a packed lower triangle: the Schur complement
    hx_six impulse;
    hx_real unused; // so that it moves in and out of lanes by fours
} hx_base_system;

// What holds for a joint throughout a step, by joint.
typedef struct hx_joint_work {
    hx_force_law servo;
    hx_real slowest, fastest; // the speeds that just reach its stops
    hx_real middle_speed;     // the guess from which the bias came
    hx_real change;           // of speed, in the last pass
    hx_real waypoint;         // a change of speed that lies on the active pieces
    hx_real overshoot;        // see tree_joints.c
} hx_joint_work;

// One tree in one solve. Its arrays are the solver's.
typedef struct hx_tree_work {
    const hx_tree *tree;
    const hx_tree_input *input;
    const hx_problem *problem;
    hx_placement placed;
    hx_subtree *subtrees; // the base's, and then those of one limb at a time
    hx_equation *rows;
    hx_joint_work *joints;
    hx_real *blocks;         // the limbs' triangles of the mass matrix
    hx_real *factors;        // their Cholesky factors, each diagonal entry inverted
    hx_six *base_impulse;    // whitened
    hx_real *limb_impulses;  // whitened, by slot
    hx_limb_scratch *lanes;  // while its limbs are in lanes; else null
    hx_limb_records records; // for those
    bool stale;              // it must be factored again
    int group;               // that joints have put it in, or -1

    hx_six base_factor[6];  // of the Schur complement; all zeros for a fixed base
    hx_vec3 middle_spin;    // the base's, like hx_joint_work::middle_speed
    hx_spatial base_change; // like hx_joint_work::change
    hx_vec3 joint_momentum; // see hx_joint_momentum()
    hx_real fastest;        // of the middle speeds
    hx_mask fast;           // where those may still need correcting
} hx_tree_work;

// Only a batch has anything to fetch.
HX_INLINE void fetch_ahead(const hx_tree_work *work) {
#if defined(HX_LANES) && !defined(HX_LIMB_LANES)
    if (work->problem->ahead) {
        hx_fetch_some(work->problem->ahead);
    }
#else
    (void)work;
#endif
}

// Where row `row` of a packed lower triangle starts.
HX_INLINE int triangle_row(int row) {
    return row * (row + 1) / 2;
}

HX_INLINE const hx_limb *limb_of(const hx_tree *tree, int link) {
    return &tree->limbs[tree->links[link].limb];
}

// A limb's Cholesky factor and its joints' equations from the first whitened coupling on, wherever
// they lie. Their numbers are `stride` apart.
typedef struct hx_limb_view {
    const hx_real *factor, *couplings;
    ptrdiff_t stride;
} hx_limb_view;

HX_INLINE hx_limb_view view_limb(const hx_tree_work *work, int limb) {
    if (HX_IN_LANES(work)) {
        const hx_limb_lanes *lanes = work->tree->lanes;
        const hx_real *scratch = (const hx_real *)work->lanes;
        return (hx_limb_view){scratch + lanes->factor_offsets[limb],
                              scratch + lanes->coupling_offsets[limb], lanes->width};
    }
    const hx_limb *own = &work->tree->limbs[limb];
    return (hx_limb_view){work->factors + own->block, work->rows[own->first].whitened_coupling.at,
                          1};
}

#define hx_place_links HX_VARIANT(hx_place_links)
#define hx_build_limbs HX_VARIANT(hx_build_limbs)
#define hx_factor_limbs HX_VARIANT(hx_factor_limbs)
#define hx_back_substitute_limbs HX_VARIANT(hx_back_substitute_limbs)
#define hx_predict_joint_speeds HX_VARIANT(hx_predict_joint_speeds)
#define hx_joint_momentum HX_VARIANT(hx_joint_momentum)
#define hx_start_equations HX_VARIANT(hx_start_equations)
#define hx_build_equations HX_VARIANT(hx_build_equations)
#define hx_couple_equations HX_VARIANT(hx_couple_equations)
#define hx_couple_torques HX_VARIANT(hx_couple_torques)
#define hx_couple_columns HX_VARIANT(hx_couple_columns)
#define hx_couple_changes HX_VARIANT(hx_couple_changes)
#define hx_couple_state HX_VARIANT(hx_couple_state)
#define hx_prepare_joints HX_VARIANT(hx_prepare_joints)
#define hx_linearize_joints HX_VARIANT(hx_linearize_joints)
#define hx_revise_joints HX_VARIANT(hx_revise_joints)
#define hx_restrain_joints HX_VARIANT(hx_restrain_joints)
#define hx_advance_joints HX_VARIANT(hx_advance_joints)
#define hx_factor_tree HX_VARIANT(hx_factor_tree)
#define hx_back_substitute_tree HX_VARIANT(hx_back_substitute_tree)
#define hx_begin_tree HX_VARIANT(hx_begin_tree)
#define hx_revise_tree HX_VARIANT(hx_revise_tree)
#define hx_advance_tree HX_VARIANT(hx_advance_tree)

// tree_kinematics.c. Places the links on a base that is placed.
void hx_place_links(hx_placement *placed, const hx_tree_joint *joints);

// tree_equations.c. Building is starting with the base alone, and then adding the limbs to it.
void hx_build_equations(hx_tree_work *work);
void hx_start_equations(hx_tree_work *work);
void hx_build_limbs(hx_tree_work *work);

// tree_couplings.c: each stage's quantities, with the followers folded into their leaders, or taken
// from them. `columns` has one for each joint of a limb.
void hx_couple_equations(hx_tree_work *work);
void hx_couple_torques(hx_tree_work *work);
void hx_couple_columns(const hx_tree *tree, int limb, hx_trio *columns);
void hx_couple_changes(hx_tree_work *work);
void hx_couple_state(const hx_tree *tree, hx_tree_state *state);

// tree_joints.c. Revising moves the active set toward the last pass's speeds, and tells where it
// moved. Restraining keeps those speeds within the stops, in lanes whose active set never settled.
void hx_prepare_joints(hx_tree_work *work);
void hx_linearize_joints(hx_tree_work *work);
hx_mask hx_revise_joints(hx_tree_work *work, int pass, hx_mask open);
void hx_restrain_joints(hx_tree_work *work, hx_mask where);
void hx_advance_joints(const hx_tree_work *work);

// tree_factor.c. Back substitution turns the whitened impulses into changes of speed, in the `open`
// lanes; the others keep the answer that they settled on.
void hx_factor_tree(hx_tree_work *work);
void hx_back_substitute_tree(hx_tree_work *work, hx_mask open);

// The limbs' parts of those two. Factoring takes their share from the base's system.
void hx_factor_limbs(hx_tree_work *work, hx_base_system *base);
void hx_back_substitute_limbs(hx_tree_work *work, const hx_six *base, hx_mask open);

// tree_step.c. Predicting returns the fastest of the middle speeds. The momentum is the linear one
// that the joints' speeds give the links. Revising tells which of the `open` lanes need another
// pass.
hx_real hx_predict_joint_speeds(hx_tree_work *work);
hx_vec3 hx_joint_momentum(const hx_tree_work *work);
void hx_begin_tree(hx_tree_work *work);
hx_mask hx_revise_tree(hx_tree_work *work, int pass, hx_mask open);
void hx_advance_tree(hx_tree_work *work);

#endif

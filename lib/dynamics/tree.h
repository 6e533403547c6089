// The model, the scratch and the stages of a step.
//
// A limb is a subtree that hangs from the base. Limbs couple only through the base, so the mass
// matrix is an arrow: each limb's block is factored alone, and what remains is a 6 x 6 Schur
// complement. With that factor, M = L L', an impulse p is held as L^-1 p, "whitened": there the
// inverse mass is the identity, and a contact touches only its own limb and the base.
#ifndef HEXA_DYNAMICS_TREE_H
#define HEXA_DYNAMICS_TREE_H

#include "dynamics/arithmetic.h"
#include "dynamics/articulation.h"
#include "dynamics/cone.h"

// Limbs of this many joints take unrolled code.
#define HX_USUAL_LIMB 3

// A contact has settled once a sweep changes it by less than this share of its own impulse, or of
// the one that carries its lighter side's weight for a step.
#define HX_TOLERANCE 1e-3

// The model holds one number for all lanes, which is cheaper to spread than a vector is to fetch.
typedef struct hx_constant_vec3 {
    hx_constant x, y, z;
} hx_constant_vec3;

HX_INLINE hx_vec3 vec_spread(hx_constant_vec3 v) {
    return vec_of((hexa_vec3){(double)v.x, (double)v.y, (double)v.z});
}

// An axis of a link, in its parent: fixed + cosine * cos(angle) + sine * sin(angle).
typedef struct hx_swept_axis {
    hx_constant_vec3 fixed, cosine, sine;
} hx_swept_axis;

typedef struct hx_link {
    int parent;
    int limb;         // the base's is an empty one, after the last
    int slot;         // its joint's row of the mass matrix, in which each limb is contiguous
    int parent_place; // in the limb, from 1; 0 is the base
    hx_swept_axis x, y;
    hx_constant_vec3 hinge, axis; // in the parent
    hx_constant_vec3 center;
    hx_constant_vec3 moments, products; // of inertia: xx, yy, zz and xy, xz, yz
    bool principal;                     // the products are zero
    hx_constant mass;
} hx_link;

typedef struct hx_limb {
    int first, count; // its slots
    int block;        // where its packed lower triangle starts
} hx_limb;

struct hx_tree {
    int link_count, limb_count;
    int longest_limb;
    int block_total; // of all the limbs' triangles
    double mass;
    double rigid_inertia; // kg m^2, against which a joint's own is nothing
    hx_limb limbs[HEXA_MAX_LINKS];
    int slot_links[HEXA_MAX_LINKS]; // the link of each slot
    hx_link links[];
};

// Places are in world axes from the base's centre of mass, and velocities leave out that centre's.
typedef struct hx_link_work {
    hx_vec3 hinge;
    hx_spatial axis, velocity;
} hx_link_work;

struct hx_placement {
    const hx_tree *tree;
    hx_axes *frames;
    hx_link_work *links;
    hx_vec3 center, center_velocity; // of the base, in the world
};

// The inertia of a subtree.
typedef struct hx_composite {
    hx_real mass;
    hx_vec3 moment; // mass times centre
    hx_tensor inertia;
} hx_composite;

// A link's motion with no joint accelerating, and the inertia and force of all that it carries.
typedef struct hx_subtree {
    hx_spatial velocity, acceleration;
    hx_composite composite;
    hx_spatial force;
} hx_subtree;

// A joint's row of the equations of motion, by slot.
typedef struct hx_joint_row {
    hx_six coupling; // with the base
    hx_six whitened_coupling;
    hx_real bias;          // the torque that gravity, loads and motion take
    hx_real extra_inertia; // from the implicit part of its torques
    hx_real impulse;       // of the explicit part, less the bias
} hx_joint_row;

// What holds for a joint throughout a step, by joint.
typedef struct hx_joint_work {
    hx_torque_law servo;
    hx_real slowest, fastest; // the speeds that just reach its stops
    hx_real middle_speed;     // the guess from which the bias came
    hx_real change;           // of speed, in the last pass
    hx_real waypoint;         // a change of speed that lies on the active pieces
    hx_real overshoot;        // see joints.c
} hx_joint_work;

// The whitened Jacobian of one side of a contact: rows for the normal and two tangents.
typedef struct hx_contact_side {
    hx_six block_rows[3];
    hx_six *block;         // the whitened impulse of the base or of a loose body
    hx_vec3 *limb_columns; // one for each joint of the limb
    hx_real *limb;         // its whitened impulses
    int limb_length;
} hx_contact_side;

// Its vectors hold a normal part in x and tangent parts in y and z.
typedef struct hx_contact_row {
    hx_contact_side sides[2];
    int side_count;
    hx_axes axes;       // their origin is the point, from the base's centre of mass
    hx_vec3 free_speed; // at the step's start, less the target
    hx_vec3 impulse;
    hx_vec3 change;    // of the impulse, in the last sweep
    hx_vec3 heading;   // its conjugate direction
    hx_real softness;  // speed lost to each unit of normal impulse
    hx_real tolerance; // N s
    hx_cone cone;
} hx_contact_row;

typedef struct hx_loose_work {
    hx_axes spin_factor; // F, where F F' is the inverse inertia
    hx_real linear_factor;
    hx_six impulse; // whitened
} hx_loose_work;

struct hx_tree_work {
    const hx_tree *tree;
    hx_placement placed;  // of the copy that is being stepped
    hx_subtree *subtrees; // the base's, and then those of one limb at a time
    hx_joint_row *rows;
    hx_joint_work *joints;
    hx_real *blocks;        // the limbs' triangles of the mass matrix
    hx_real *factors;       // their Cholesky factors, each diagonal entry inverted
    hx_real *limb_impulses; // whitened, by slot; after hx_back_substitute, changes of speed
    hx_contact_row *contacts;
    hx_vec3 *limb_columns;
    hx_loose_work *bodies;
    int contact_capacity, body_capacity;

    hx_vec3 middle_spin;    // the base's, like hx_joint_work::middle_speed
    hx_six base_factor[6];  // of the Schur complement, like `factors`
    hx_six base_impulse;    // like `limb_impulses`
    hx_spatial base_change; // like hx_joint_work::change
};

HX_INLINE hx_vec3 link_center(const hx_placement *placed, int link) {
    return vec_add(
        placed->links[link].hinge,
        axes_rotate(&placed->frames[link], vec_spread(placed->tree->links[link].center)));
}

// Where row `row` of a packed lower triangle starts.
HX_INLINE int triangle_row(int row) {
    return row * (row + 1) / 2;
}

// Solves L x = row in place, for the factor of the Schur complement.
HX_INLINE void whiten_at_base(const hx_six factor[6], hx_six *row) {
    HX_UNROLL
    for (int i = 0; i < 6; i++) {
        HX_UNROLL
        for (int j = 0; j < i; j++) {
            row->at[i] -= factor[i].at[j] * row->at[j];
        }
        row->at[i] *= factor[i].at[i];
    }
}

#define hx_allocate_lanes HX_VARIANT(hx_allocate_lanes)
#define hx_build_equations HX_VARIANT(hx_build_equations)
#define hx_prepare_joints HX_VARIANT(hx_prepare_joints)
#define hx_linearize_joints HX_VARIANT(hx_linearize_joints)
#define hx_revise_joints HX_VARIANT(hx_revise_joints)
#define hx_restrain_joints HX_VARIANT(hx_restrain_joints)
#define hx_advance_joints HX_VARIANT(hx_advance_joints)
#define hx_factor HX_VARIANT(hx_factor)
#define hx_back_substitute HX_VARIANT(hx_back_substitute)
#define hx_prepare_contacts HX_VARIANT(hx_prepare_contacts)
#define hx_build_contact_rows HX_VARIANT(hx_build_contact_rows)
#define hx_sweep_contacts HX_VARIANT(hx_sweep_contacts)
#define hx_hasten_contacts HX_VARIANT(hx_hasten_contacts)
#define hx_unwedge_contacts HX_VARIANT(hx_unwedge_contacts)
#define hx_finish_contacts HX_VARIANT(hx_finish_contacts)

// work.c: zeroed memory, aligned for any hx_real, for free().
void *hx_allocate_lanes(int count, size_t size);

// dynamics.c
void hx_build_equations(hx_tree_work *work, const hx_tree_input *input);

// joints.c. Revising moves the active set toward the last pass's speeds, and tells where it moved.
// Restraining keeps those speeds within the stops, in lanes whose active set never settled.
void hx_prepare_joints(hx_tree_work *work, const hx_tree_input *input, hx_tree_state *state);
void hx_linearize_joints(hx_tree_work *work, const hx_tree_input *input,
                         const hx_tree_state *state);
hx_mask hx_revise_joints(hx_tree_work *work, const hx_tree_input *input, int pass, hx_mask open,
                         hx_tree_state *state);
void hx_restrain_joints(hx_tree_work *work, const hx_tree_state *state, hx_mask where);
void hx_advance_joints(const hx_tree_work *work, const hx_tree_input *input, hx_tree_state *state);

// factor.c
void hx_factor(hx_tree_work *work, double step);
void hx_back_substitute(hx_tree_work *work);

// contacts.c
void hx_prepare_contacts(hx_tree_work *work, const hx_tree_input *input);
void hx_finish_contacts(const hx_tree_work *work, const hx_tree_input *input);

// rows.c. A sweep changes only the `open` lanes, and tells which of them have yet to settle.
void hx_build_contact_rows(hx_tree_work *work, const hx_tree_input *input);
hx_mask hx_sweep_contacts(hx_tree_work *work, int contact_count, hx_mask open, bool damped);
void hx_hasten_contacts(hx_tree_work *work, int contact_count, hx_mask open, hx_real *last_square);
void hx_unwedge_contacts(hx_tree_work *work, int contact_count);

#endif

// A tree of links in reduced coordinates. Link 0 is the base, and joint j carries link j + 1. Input
// is trusted: the caller has checked it. For a sliding joint, read m for rad and N for N m.
//
// In the scalar build hx_real is double, hx_mask is bool, hx_axes is hx_frame, and hx_vec3,
// hx_pose, hx_tensor and hx_servo are hexa_vec3, hexa_pose, hexa_inertia and hexa_servo.
#ifndef HEXA_DYNAMICS_TREE_H
#define HEXA_DYNAMICS_TREE_H

#include "dynamics/real.h"

// The constant model: topology, geometry and masses.
typedef struct hx_tree hx_tree;

// Where one copy of a tree has its links, and how they move.
typedef struct hx_placement hx_placement;

typedef struct hx_tree_joint {
    hx_real angle, speed;
    hx_real acceleration;     // over the last step
    hx_real torque, friction; // that the servo and dry friction gave in the last step
    // The active set, each -1, 0 or 1. Any such value is a valid first guess.
    hx_real servo_side, friction_side, stop_side;
} hx_tree_joint;

// What keeps a tree's linear momentum from drifting: see tree_step.c.
typedef struct hx_momentum_account {
    hx_real open;    // 1 once a step has filled it in
    hx_vec3 leaving; // the links' momentum beside the base's, at the last pose and the new speeds
    hx_vec3 excess;
} hx_momentum_account;

// Plain data of hx_tree_state_size() bytes. All zeros with a unit rotation is a tree at rest. After
// changing its speeds, call hx_tree_forget_motion().
typedef struct hx_tree_state {
    hx_pose pose;                 // of the base's frame
    hx_vec3 linear;               // of the base's centre of mass, in the world
    hx_vec3 angular;              // in the world
    hx_vec3 angular_acceleration; // over the last step
    hx_momentum_account momentum;
    hx_tree_joint joints[];
} hx_tree_state;

// Where a link is and how it moves, in the world.
typedef struct hx_link_state {
    hx_axes frame;
    hx_vec3 center, linear, angular; // its centre of mass, the velocity of that, and its spin
} hx_link_state;

// Each build of this folder has its own symbols.
#define hx_tree_create HX_VARIANT(hx_tree_create)
#define hx_tree_destroy HX_VARIANT(hx_tree_destroy)
#define hx_tree_state_size HX_VARIANT(hx_tree_state_size)
#define hx_tree_equal HX_VARIANT(hx_tree_equal)
#define hx_tree_rigid_gain HX_VARIANT(hx_tree_rigid_gain)
#define hx_tree_forget_motion HX_VARIANT(hx_tree_forget_motion)
#define hx_placement_create HX_VARIANT(hx_placement_create)
#define hx_placement_destroy HX_VARIANT(hx_placement_destroy)
#define hx_placement_set_center HX_VARIANT(hx_placement_set_center)
#define hx_tree_place HX_VARIANT(hx_tree_place)
#define hx_tree_place_links HX_VARIANT(hx_tree_place_links)
#define hx_tree_frames HX_VARIANT(hx_tree_frames)
#define hx_tree_link_motion HX_VARIANT(hx_tree_link_motion)
#define hx_tree_center_curvature HX_VARIANT(hx_tree_center_curvature)

// A link's own, and its actuator's. A joint that follows another has no motor.
static inline double hx_rotor_inertia(const hexa_link_def *link) {
    bool driven = link->actuator && link->coupling.leader == 0;
    return link->rotor_inertia + (driven ? link->actuator->rotor_inertia : 0);
}

// Reads the def's `fixed_base`, and each link's joint and mass.
hexa_status hx_tree_create(const hexa_multibody_def *def, hx_tree **tree);
void hx_tree_destroy(hx_tree *tree);
size_t hx_tree_state_size(const hx_tree *tree);
bool hx_tree_equal(const hx_tree *a, const hx_tree *b);

// How a tree of the scalar build takes its like limbs: one at a time, four with AVX2, four in
// AVX-512's registers if each is a chain of three joints, or eight. No result depends on it.
typedef enum hx_limb_build {
    HX_LIMBS_1,
    HX_LIMBS_4,
    HX_LIMBS_4_VL,
    HX_LIMBS_8
} hx_limb_build;

hx_limb_build hx_best_limb_build(const hx_tree *tree);

// Takes up the last build up to `best` that the processor can run, if the tree gains by it. `def`
// is the one that the tree was made from.
hexa_status hx_tree_use_lanes(hx_tree *tree, const hexa_multibody_def *def, hx_limb_build best);

// The gain of a law that holds a joint as good as rigidly over a step.
double hx_tree_rigid_gain(const hx_tree *tree, int joint, double step);

// Drops what the state remembers of the last step, and brings coupled joints into line with their
// leaders.
void hx_tree_forget_motion(const hx_tree *tree, hx_tree_state *state);

// The tree must outlive its placements, and have taken up any lanes before them. Both destroy
// functions take null.
hexa_status hx_placement_create(const hx_tree *tree, hx_placement **placement);
void hx_placement_destroy(hx_placement *placement);

// Moves the base's centre of mass, in its own frame, from where the tree has it.
void hx_placement_set_center(hx_placement *placed, hx_vec3 center);

// Forward kinematics. Call it after each step or other change of the state, before the next step.
void hx_tree_place(hx_placement *placed, const hx_tree_state *state);

// The same, but it writes each link's state in place of keeping hx_tree_frames(). `links` may be
// null.
void hx_tree_place_links(hx_placement *placed, const hx_tree_state *state,
                         hx_link_state *const *links);

// Each link's frame in the world, as last placed. The array stays where it is.
const hx_axes *hx_tree_frames(const hx_placement *placed);

// A link's centre of mass, the velocity of that, and its spin, in the world, as last placed.
void hx_tree_link_motion(const hx_placement *placed, int link, hx_vec3 *center, hx_vec3 *linear,
                         hx_vec3 *angular);

// The acceleration of a link's centre of mass, were the base and the joints to keep their speeds.
hx_vec3 hx_tree_center_curvature(const hx_placement *placed, int link);

#endif

// Reduced-coordinate dynamics of a floating tree of hinges. Link 0 is the base, and joint j carries
// link j + 1. Input is trusted: the caller has checked it.
//
// In the scalar build hx_real is double, hx_mask is bool, hx_axes is hx_frame, and hx_vec3,
// hx_pose, hx_tensor and hx_servo are hexa_vec3, hexa_pose, hexa_inertia and hexa_servo.
#ifndef HEXA_DYNAMICS_ARTICULATION_H
#define HEXA_DYNAMICS_ARTICULATION_H

#include "dynamics/real.h"

// The constant model: topology, geometry and masses.
typedef struct hx_tree hx_tree;

// Where one copy of a tree has its links, and how they move.
typedef struct hx_placement hx_placement;

// The scratch of a step. It carries nothing to the next, so copies of a tree may share one.
typedef struct hx_tree_work hx_tree_work;

typedef struct hx_joint_state {
    hx_real angle, speed;
    hx_real acceleration; // over the last step; zero it on changing the speed
    hx_real torque;       // that the servo gave in the last step
    // The active set, each -1, 0 or 1. Any such value is a valid first guess.
    hx_real servo_side, friction_side, stop_side;
} hx_joint_state;

// Plain data of hx_tree_state_size() bytes. All zeros with a unit rotation is a tree at rest.
typedef struct hx_tree_state {
    hx_pose pose;                 // of the base's frame
    hx_vec3 linear;               // of the base's centre of mass, in the world
    hx_vec3 angular;              // in the world
    hx_vec3 angular_acceleration; // over the last step; zero it on changing the spin
    hx_joint_state joints[];
} hx_tree_state;

// A joint's servo, and what it is told.
typedef struct hx_drive {
    hx_servo servo;
    hx_real command;
    hexa_servo_mode mode;
} hx_drive;

// Over one step a servo gives gain * (speed - the joint's new speed), kept within lower to upper.
// That is an ODE motor with a CFM of 1 / gain.
typedef struct hx_torque_law {
    hx_real speed, gain, lower, upper;
} hx_torque_law;

// In world axes, at and about a link's centre of mass.
typedef struct hx_load {
    hx_vec3 force, torque;
} hx_load;

// A free rigid body that shares contacts with the tree. All is in the world.
typedef struct hx_loose_body {
    hx_real inverse_mass; // above 0
    hx_tensor inverse_inertia;
    hx_vec3 center;
    hx_vec3 linear, angular; // in: at the step's end if nothing touched it; out: with its contacts
} hx_loose_body;

typedef enum hx_side_kind {
    HX_SIDE_NONE, // something that no impulse moves
    HX_SIDE_LINK,
    HX_SIDE_LOOSE
} hx_side_kind;

typedef struct hx_side {
    hx_side_kind kind;
    int index; // of the link or the loose body
} hx_side;

// Either side may be of any kind, but not both HX_SIDE_NONE. Vectors are in the world.
typedef struct hx_tree_contact {
    hx_side a, b;
    hx_vec3 point;
    hx_vec3 normal;           // of unit length, from b into a
    hx_vec3 surface_velocity; // added to b's at the point; for a moving side a, minus its velocity
    hx_real friction;         // 0 to HEXA_UNLIMITED
    hx_real target_speed;     // a leaves b at no less than this, less compliance * normal force
    hx_real compliance;       // m/(N s)
    hx_vec3 impulse;          // on a, N s; in: the last step's, or zero; out: this step's
} hx_tree_contact;

// All that acts during one step.
typedef struct hx_tree_input {
    double step; // s
    hx_vec3 gravity;
    const hx_drive *drives;     // one for each joint
    const hx_load *loads;       // one for each link, or null
    const hx_real *mass_scales; // a factor on each link's mass and inertia, or null
    hx_tree_contact *contacts;
    int contact_count;
    hx_loose_body *bodies;
    int body_count;
    hx_mask idle; // lanes whose result is not wanted, and so need not converge
} hx_tree_input;

typedef struct hx_tree_report {
    hx_mask converged; // neither the sweeps nor the passes reached their cap
    int passes;        // factorisations
    int sweeps;        // over the contacts, in all passes
} hx_tree_report;

// Each build of this folder has its own symbols.
#define hx_tree_create HX_VARIANT(hx_tree_create)
#define hx_tree_destroy HX_VARIANT(hx_tree_destroy)
#define hx_tree_state_size HX_VARIANT(hx_tree_state_size)
#define hx_tree_equal HX_VARIANT(hx_tree_equal)
#define hx_placement_create HX_VARIANT(hx_placement_create)
#define hx_placement_destroy HX_VARIANT(hx_placement_destroy)
#define hx_tree_work_create HX_VARIANT(hx_tree_work_create)
#define hx_tree_work_destroy HX_VARIANT(hx_tree_work_destroy)
#define hx_tree_work_reserve HX_VARIANT(hx_tree_work_reserve)
#define hx_tree_place HX_VARIANT(hx_tree_place)
#define hx_tree_frames HX_VARIANT(hx_tree_frames)
#define hx_tree_link_motion HX_VARIANT(hx_tree_link_motion)
#define hx_tree_servo_law HX_VARIANT(hx_tree_servo_law)
#define hx_tree_step HX_VARIANT(hx_tree_step)

// Reads each link's parent, pose, axis and mass, and normalises the rotation and the axis.
hexa_status hx_tree_create(const hexa_link_def *links, int link_count, hx_tree **tree);
void hx_tree_destroy(hx_tree *tree);
size_t hx_tree_state_size(const hx_tree *tree);
bool hx_tree_equal(const hx_tree *a, const hx_tree *b);

// The tree must outlive its placements and its work. Every destroy function takes null.
hexa_status hx_placement_create(const hx_tree *tree, hx_placement **placement);
void hx_placement_destroy(hx_placement *placement);
hexa_status hx_tree_work_create(const hx_tree *tree, hx_tree_work **work);
void hx_tree_work_destroy(hx_tree_work *work);

// Makes room for a step's contacts and loose bodies. It allocates only to grow.
hexa_status hx_tree_work_reserve(hx_tree_work *work, int contact_count, int body_count);

// Forward kinematics. Call it after each step or other change of the state, before the next step.
void hx_tree_place(hx_placement *placed, const hx_tree_state *state);

// Each link's frame in the world, as last placed. The array stays where it is.
const hx_axes *hx_tree_frames(const hx_placement *placed);

// A link's centre of mass, the velocity of that, and its spin, in the world, as last placed.
void hx_tree_link_motion(const hx_placement *placed, int link, hx_vec3 *center, hx_vec3 *linear,
                         hx_vec3 *angular);

// What a servo does over a step that starts at `angle`.
hx_torque_law hx_tree_servo_law(const hx_tree *tree, const hx_drive *drive, hx_real angle,
                                double step);

// Advances the state, and writes the contacts' impulses and the loose bodies' velocities.
hx_tree_report hx_tree_step(hx_tree_work *work, const hx_placement *placed,
                            const hx_tree_input *input, hx_tree_state *state);

#endif

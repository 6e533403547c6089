// The one solver. It takes an island of loose bodies and trees, with all their joints and contacts,
// and finds their velocities at the end of a step. Vectors are in the world.
#ifndef HEXA_DYNAMICS_SOLVER_H
#define HEXA_DYNAMICS_SOLVER_H

#include "base/fetch.h"
#include "dynamics/laws.h"
#include "dynamics/tree.h"

// Scratch, which carries no result from one solve to the next.
typedef struct hx_solver hx_solver;

// At and about a centre of mass.
typedef struct hx_wrench {
    hx_vec3 force, torque;
} hx_wrench;

typedef struct hx_tree_input {
    const hx_placement *placed;
    hx_tree_state *state;       // which the solve advances
    const hx_drive *drives;     // one for each joint
    const hx_wrench *loads;     // one for each link, or null
    const hx_real *mass_scales; // a factor on each link's mass and inertia, or null
} hx_tree_input;

// A rigid body that is no link of a tree.
typedef struct hx_loose_body {
    hx_real linear_factor; // 1 / the square root of its mass
    hx_axes spin_factor;   // F, where F F' is its inverse inertia; the origin is its centre of mass
    hx_vec3 linear, angular; // in: at the step's end if nothing held it; out: as solved
} hx_loose_body;

HX_INLINE hx_real hx_loose_mass(const hx_loose_body *body) {
    return 1 / (body->linear_factor * body->linear_factor);
}

HX_INLINE hx_vec3 loose_velocity_at(const hx_loose_body *body, hx_vec3 point) {
    return vec_add(body->linear,
                   vec_cross(body->angular, vec_sub(point, body->spin_factor.origin)));
}

typedef enum hx_side_kind {
    HX_SIDE_NONE, // something that no impulse moves
    HX_SIDE_LINK,
    HX_SIDE_LOOSE
} hx_side_kind;

typedef struct hx_side {
    hx_side_kind kind;
    int index; // of the link or the loose body
    int tree;  // of the link
} hx_side;

// The target speed of a contact in a lane that lacks it: one that it always beats.
#define HX_NO_TARGET (-1e9)

// Either side may be of any kind, but not both HX_SIDE_NONE.
typedef struct hx_contact_input {
    hx_side a, b;
    hx_vec3 point;
    hx_vec3 normal;           // of unit length, from b into a
    hx_vec3 surface_velocity; // added to b's at the point; for a moving side a, minus its velocity
    hx_real friction;         // 0 to HEXA_UNLIMITED
    hx_real target_speed;     // a leaves b at no less than this, less compliance * normal force
    hx_real compliance;       // m/(N s)
    hx_vec3 impulse;          // on a, N s; in: a first guess, or zero; out: as solved

    // A twist is a second entry for a contact, whose impulse is a torque that resists rolling and
    // spinning. Its `surface_velocity` is a spin, and its frictions are lengths. Lanes take none.
    int partner;      // of a twist, its contact; of a contact, its twist or 0
    hx_real spinning; // a twist's friction about the normal; `friction` is that about a tangent

#ifndef HX_LANES
    hx_real give; // the slip speed for each newton of friction, m/(N s)
#endif
} hx_contact_input;

// Joints between bodies, which only the scalar build takes: see joints.h.
typedef struct hx_joint_set hx_joint_set;

// An island, and all that acts on it during one step.
typedef struct hx_problem {
    hx_pace pace;
    hx_vec3 gravity; // on the trees; the loose bodies' velocities have it already
    const hx_tree_input *trees;
    int tree_count;
    hx_loose_body *bodies;
    int body_count;
    hx_contact_input *contacts;
    int contact_count;
    int twist_count;       // how many of those, at their end, are twists
    hx_joint_set *joints;  // or null
    int iterations;        // as in hexa_world_def
    hx_fetch_queue *ahead; // or null: what a batch's next solve will read
    hx_mask idle;          // lanes whose result is not wanted, and so need not converge
} hx_problem;

typedef struct hx_solve_report {
    hx_mask converged;  // neither the sweeps nor the passes reached their cap
    bool out_of_memory; // the result is then of no use
    bool swept_loops;   // the joints' loops were over their budget
    int passes;
    int64_t work; // one for each link, body or joint in a pass, and each contact in a sweep
} hx_solve_report;

#define hx_solver_create HX_VARIANT(hx_solver_create)
#define hx_solver_destroy HX_VARIANT(hx_solver_destroy)
#define hx_solve HX_VARIANT(hx_solve)

hexa_status hx_solver_create(hx_solver **solver);
void hx_solver_destroy(hx_solver *solver); // takes null

// Advances the trees' states, and writes the loose bodies' velocities, the contacts' impulses and
// the rows' forces. It allocates only for a problem that is larger than any before.
hx_solve_report hx_solve(hx_solver *solver, const hx_problem *problem);

// The same three, for choosing among the scalar builds. They all give the same bits, and a solver
// stays with the build that made it.
typedef struct hx_solver_build {
    hexa_status (*create)(hx_solver **solver);
    void (*destroy)(hx_solver *solver);
    hx_solve_report (*solve)(hx_solver *solver, const hx_problem *problem);
} hx_solver_build;

extern const hx_solver_build HX_VARIANT(hx_this_solver);

// The widest vectors that a world should use, of those that the processor has. Intel's slow down
// for a while after 512-bit arithmetic, which costs a world's scalar code more than its lanes gain.
int hx_best_vector_bits(void);

// The fastest that this processor can run.
const hx_solver_build *hx_best_solver(void);

#endif

// A multibody as the world keeps it. In reduced coordinates `state` is the truth, and the links are
// placed from it after each substep. While ODE has it the links are the truth, and `state` is read
// from them.
#ifndef HEXA_PHYSICS_MULTIBODY_MULTIBODY_H
#define HEXA_PHYSICS_MULTIBODY_MULTIBODY_H

#include <hexa/multibody.h>

#include "dynamics/articulation.h"
#include "physics/def_checks.h"
#include "physics/island.h"

#define HX_MAX_ANGLE 1e9 // and the most of any command

typedef struct hx_link_pair {
    int first, second;
} hx_link_pair;

// A link's shape, as every substep needs it. These lie side by side, so that a world of many robots
// waits less for memory. A sphere or a capsule is a ball swept from `center` by `reach` each way.
typedef struct hx_link_shape {
    hx_bounds bounds; // the same as the shape's own
    hx_shape *shape;
    const hx_frame *frame;   // its link's
    hexa_vec3 center, reach; // in that frame
    double radius;           // 0 for any other kind
} hx_link_shape;

// What never changes about a joint.
typedef struct hx_hinge {
    int parent;
    hexa_vec3 axis;  // in the link
    hexa_vec3 spoke; // in the link, across the axis
    hexa_quat rest;  // the link's rotation in its parent at angle 0
    double first_angle;
    dJointID ode;
} hx_hinge;

// What a servo has done since the last reset.
typedef struct hx_servo_meter {
    double peak_torque, work, positive_work;
} hx_servo_meter;

// What the multibodies of a world that have the same links share, so that it stays in cache.
typedef struct hx_breed {
    int member_count;
    hx_tree *tree;

    // Scratch.
    hx_tree_work *work;
    HX_ARRAY(hx_tree_contact) contacts;
    HX_ARRAY(hx_loose_body) loose;
} hx_breed;

struct hx_multibody {
    hx_object object;
    hx_body **links;
    int link_count;
    HX_ARRAY(hx_link_shape) shapes;
    hx_bounds bounds; // of all of them
    int leaf;         // in the broad phase
    HX_ARRAY(hx_link_pair) self_pairs;

    hx_breed *breed;
    hx_hinge *hinges;
    hexa_solver solver;
    double mass;

    // In snapshots.
    hx_tree_state *state;
    hx_drive *drives;
    hx_servo_meter *meters;
    hexa_vec3 acceleration; // of the base's centre of mass, over the last substep
    double ode_time_left;   // ODE has it while this is above 0

    // Scratch.
    hx_placement *placed;
    hx_load *loads;
    hexa_vec3 *solve_axes; // the hinges' axes in the world, as ODE's solve began
};

static inline int hx_joint_count(const hx_multibody *multibody) {
    return multibody->link_count - 1;
}

static inline bool hx_multibody_is_on_ode(const hx_multibody *multibody) {
    return multibody->ode_time_left > 0;
}

// ---- breed.c

// Finds or makes the breed of a def's links. Leaving takes null, and frees an empty one.
hexa_status hx_breed_join(const hexa_world *world, const hexa_multibody_def *def, hx_breed **breed);
void hx_breed_leave(hx_breed *breed);

// ---- spawn.c

// It must have been woken first, unless the whole world is going.
void hx_multibody_remove(hexa_world *world, hx_multibody *multibody);

// ---- shapes.c

// Listing takes room that was reserved.
void hx_multibody_list_shape(hx_multibody *multibody, hx_shape *shape);
void hx_multibody_unlist_shape(hx_multibody *multibody, const hx_shape *shape);

// Brings the bounds of its shapes up to where its links now are.
void hx_multibody_move_shapes(hexa_world *world, hx_multibody *multibody);

// ---- self_collision.c

// Lists the links that may collide, in room reserved for every pair, by where they now are.
void hx_multibody_pair_links(hexa_world *world, hx_multibody *multibody);

// ---- access.c

hexa_status hx_multibody_find(const hexa_world *world, hexa_multibody_id id,
                              hx_multibody **multibody);

// The same for a call that changes it.
hexa_status hx_multibody_edit(hexa_world *world, hexa_multibody_id id, hx_multibody **multibody);

// ---- state.c

// Puts the links where `state` says, moving as it says. The caller moves their shapes.
void hx_multibody_place(hx_multibody *multibody);

// At rest at `pose`, holding `angles` or else its first ones.
void hx_multibody_restart(hx_multibody *multibody, hexa_pose pose, const double *angles);

// Takes effect on the links too. `speeds` may be null.
void hx_multibody_set_speeds(hx_multibody *multibody, hexa_vec3 linear, hexa_vec3 angular,
                             const double *speeds);

void hx_multibody_halt(hx_multibody *multibody);

// Whether a servo is at work, however slowly, so that it must not sleep.
bool hx_multibody_is_driven(const hx_multibody *multibody);

// After a substep on either solver, which changed the base's velocity from `was`.
void hx_multibody_meter(hx_multibody *multibody, hexa_vec3 was, double h);

// Its links are the caller's to transfer.
void hx_multibody_transfer(hx_multibody *multibody, hx_stream *stream);

// ---- on_ode.c

// Joins the links' ODE bodies, where the links now are.
void hx_multibody_make_hinges(const hexa_world *world, hx_multibody *multibody);

// Before each solve: returns whether ODE is to take it.
bool hx_multibody_hand_over(hx_multibody *multibody, bool needs_ode, double h);

void hx_multibody_prepare_ode(hexa_world *world, hx_multibody *multibody, double h);
void hx_multibody_finish_ode(hx_multibody *multibody, double h);

// ---- reduced.c

// Solves and moves an island of one multibody and any loose bodies. It moves the multibody's shapes
// too, while its links are in cache.
void hx_solve_reduced(hexa_world *world, const hx_island *island, double h);

#endif

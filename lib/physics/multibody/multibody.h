// A multibody as the world keeps it. Its coordinates are chosen when it is made, and never change.
// In reduced ones `state` is the truth, and the links are placed from it after each substep. In
// maximal ones, which ODE needs, the links are loose bodies, and `state` only holds readings of
// them.
#ifndef HEXA_PHYSICS_MULTIBODY_MULTIBODY_H
#define HEXA_PHYSICS_MULTIBODY_MULTIBODY_H

#include <hexa/multibody.h>

#include "dynamics/actuation.h"
#include "physics/def_checks.h"
#include "physics/multibody/appearance.h"
#include "physics/problem.h"
#include "physics/shape.h"

#define HX_MAX_ANGLE 1e9 // and the most of any command

typedef struct hx_link_pair {
    int first, second;
} hx_link_pair;

// A link's shape, as every substep needs it. A sphere or a capsule is a ball swept from `center` by
// `reach` each way.
typedef struct hx_link_shape {
    hx_shape *shape;
    const hx_frame *frame;   // its link's
    hexa_vec3 center, reach; // in that frame
    double radius;           // 0 for any other kind
    bool along_x;            // `center` and `reach` lie on the link's x axis, as a limb's often do
} hx_link_shape;

// What never changes about a joint.
typedef struct hx_link_joint {
    int parent;
    bool slides;
    bool follows;    // another joint
    hexa_vec3 axis;  // in the link
    hexa_vec3 spoke; // in the link, across the axis
    hexa_pose rest;  // the link's frame in its parent at angle 0
    double first_angle;
    double rotor_inertia;

    // As its def gave them, which makes the same tree again in a loaded world.
    hexa_pose given_pose;
    hexa_vec3 given_axis;
    hexa_link_coupling coupling;
} hx_link_joint;

// Over the last substep.
typedef struct hx_multibody_motion {
    hexa_vec3 velocity, acceleration; // of the base's centre of mass
    double fastest;                   // speed of a joint, or spin of the base
    double power;                     // of the servos that drove, W
} hx_multibody_motion;

// What a servo has done since the last reset.
typedef struct hx_servo_meter {
    double peak_torque, work, positive_work, charge;
} hx_servo_meter;

// What the multibodies of a world that have the same links share, so that it stays in cache.
typedef struct hx_shared_tree {
    int member_count;
    hx_tree *tree;
} hx_shared_tree;

struct hx_multibody {
    hx_object object;
    hx_body **links;
    hx_link_state **link_states; // each one's `as_link`
    int link_count;
    HX_ARRAY(hx_link_shape) shapes;
    int solids_end;   // past the last of them that is no sphere or capsule
    hx_bounds bounds; // of all of them
    int leaf;         // in the broad phase
    HX_ARRAY(hx_link_pair) self_pairs;

    hx_shared_tree *shared;
    hx_link_joint *joints;
    double mass;
    hexa_appearance appearance;

    // In snapshots.
    hx_tree_state *state;
    hx_drive *drives;
    hx_actuation *actuations; // null unless a link has an actuator
    hx_servo_meter *meters;
    hx_multibody_motion motion;

    // Scratch.
    hx_placement *placed;
    hx_drive *actuated; // what the actuations make of `drives`
    hx_wrench *loads;
    int64_t fast_in; // the last collision pass that found a link fast
    int first_input; // in maximal coordinates, of its joints among its island's
};

static inline int hx_joint_count(const hx_multibody *multibody) {
    return multibody->link_count - 1;
}

// Those that the solve uses.
static inline const hx_drive *hx_acting_drives(const hx_multibody *multibody) {
    return multibody->actuations ? multibody->actuated : multibody->drives;
}

// ---- actuators.c

bool hx_has_actuators(const hexa_multibody_def *def);
bool hx_multibody_allocate_actuators(hx_multibody *multibody); // false if memory ran out
void hx_multibody_fit_actuator(hx_multibody *multibody, int joint, const hexa_actuator *unit);

// Drops the commands that are on their way, as if it had long been told its present one.
void hx_multibody_flush_commands(hx_multibody *multibody, int joint);

// Once before each solve.
void hx_multibody_actuate(hx_multibody *multibody, double step);

double hx_multibody_torque(const hx_multibody *multibody, int joint);
double hx_multibody_current(const hx_multibody *multibody, int joint);

// ---- shared_tree.c

// Finds or makes the tree of a def's links. Leaving takes null, and frees an empty one.
hexa_status hx_shared_tree_join(const hexa_world *world, const hexa_multibody_def *def,
                                hx_shared_tree **shared);
void hx_shared_tree_leave(hx_shared_tree *shared);

// ---- spawn.c

// It must have been woken first, unless the whole world is going.
void hx_multibody_remove(hexa_world *world, hx_multibody *multibody);

// ---- shapes.c

// Listing takes room that was reserved.
void hx_multibody_list_shape(hx_multibody *multibody, hx_shape *shape);
void hx_multibody_unlist_shape(hx_multibody *multibody, const hx_shape *shape);

// Brings the bounds of its shapes up to where its links now are.
void hx_multibody_move_shapes(hexa_world *world, hx_multibody *multibody);

// The same after their own bounds have been stretched.
void hx_multibody_gather_bounds(hexa_world *world, hx_multibody *multibody);

// Whether the world has an obstacle, other than its own fixed base if its links cannot hit that.
bool hx_multibody_has_obstacles(const hexa_world *world, const hx_multibody *multibody);

// ---- self_collision.c

// Lists the links that may collide, in room reserved for every pair, by where they now are.
void hx_multibody_pair_links(hx_multibody *multibody);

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

// Puts its base at `pose`, and its joints back by their speeds over a time. It keeps its speeds.
void hx_multibody_rewind(hx_multibody *multibody, hexa_pose pose, double seconds);

void hx_multibody_halt(hx_multibody *multibody);

// Whether a servo is at work, however slowly, so that it must not sleep.
bool hx_multibody_is_driven(const hx_multibody *multibody);

// Its links are the caller's to transfer.
void hx_multibody_transfer(hx_multibody *multibody, hx_stream *stream);

// ---- substep.c

// For one in reduced coordinates.
hx_tree_input hx_multibody_tree_input(hx_multibody *multibody);

// After a solve, and after any loose links have moved. The caller moves its shapes.
void hx_multibody_finish(hexa_world *world, hx_multibody *multibody,
                         const hx_island_problem *problem);

// The kinetic energy that its links' own motions leave out, J.
double hx_multibody_rotor_energy(const hx_multibody *multibody);

// ---- maximal.c

// False if memory ran out.
bool hx_multibody_list_joints(hx_multibody *multibody, const hexa_world_def *world,
                              hx_island_problem *problem);

// Brings `state` up to where the links have moved.
void hx_multibody_read_links(hx_multibody *multibody, const hx_island_problem *problem);

#endif

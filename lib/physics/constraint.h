// What the world does for every kind of joint: it links the two bodies into an island, keeps them
// from colliding, gives each side an ODE body, and destroys the joint with either of them.
#ifndef HEXA_PHYSICS_CONSTRAINT_H
#define HEXA_PHYSICS_CONSTRAINT_H

#include "physics/body.h"

// All but `rebuild` and `prepare` may be null.
typedef struct hx_constraint_class {
    // `ode[]`, or the place of one's origin in its body, has changed: attach the ODE joints afresh.
    // It may move the ODE bodies to do so. Creation does not call it.
    void (*rebuild)(hx_constraint *constraint);

    // Before each solve of its awake island, with both ODE bodies in place: sets up its rows, adds
    // any torques, and returns how many rows there are. A broken joint is not prepared.
    int (*prepare)(hx_constraint *constraint, double h);

    // After that solve, once the bodies have moved: reads back forces, counts turns, may break.
    void (*finish)(hx_constraint *constraint, double h);

    // `broken` has changed, by breaking or by a restore: disable or enable the ODE joints.
    void (*set_broken)(hx_constraint *constraint);

    void (*transfer)(hx_constraint *constraint, hx_stream *stream);
    void (*draw)(const hx_constraint *constraint, const hexa_draw *draw);
    void (*destroy)(hx_constraint *constraint); // destroys its ODE joints
} hx_constraint_class;

// The first member of each joint's own struct.
struct hx_constraint {
    hx_object object;
    const hx_constraint_class *type;
    hexa_world *world;
    hx_body *body[2]; // A and B

    // Never null. Each has its body's axes, and its origin at hx_body_pivot(). A side that is not
    // dynamic has a kinematic stand-in of the joint's own, so that ODE merges no islands through
    // it.
    dBodyID ode[2];
    dBodyID stand_in[2];

    bool collide; // its bodies may touch. Shapes on the world's own body always do. In snapshots.
    bool broken;  // in snapshots
};

// Finds and checks a joint's two bodies: they must differ. The errors name body_a and body_b.
hexa_status hx_constraint_find_bodies(const hexa_world *world, hexa_body_id a, hexa_body_id b,
                                      hx_body *bodies[2]);

// Adds a joint of `size` zeroed bytes, wakes its bodies and puts `ode[]` in place. Check all input
// first: this outdates snapshots.
hexa_status hx_constraint_create(hexa_world *world, const hx_constraint_class *type, size_t size,
                                 hx_body *const bodies[2], hx_constraint **constraint);

hexa_status hx_constraint_find(const hexa_world *world, hexa_joint_id id,
                               hx_constraint **constraint);
void hx_constraint_destroy(hx_constraint *constraint);

// Call it when a setting changes, and each substep while a slow drive must keep its island awake.
void hx_constraint_wake(hx_constraint *constraint);

// From `finish`: parts the bodies and reports the event.
void hx_constraint_break(hx_constraint *constraint);

// For a joint's own ODE joints.
dWorldID hx_world_ode(const hexa_world *world);

// For a joint that lasts one solve: a group with room for it. Call it from `prepare`, for each one.
// The world empties the groups after `finish`.
dJointGroupID hx_world_transient_group(hexa_world *world);

// ---- For the world.

// Whether it is whole and has a dynamic body to act on.
static inline bool hx_constraint_is_active(const hx_constraint *constraint) {
    return !constraint->broken &&
           (hx_body_is_dynamic(constraint->body[0]) || hx_body_is_dynamic(constraint->body[1]));
}

void hx_constraint_write_stand_ins(const hx_constraint *constraint);
void hx_constraint_disable_stand_ins(const hx_constraint *constraint);
void hx_constraint_transfer(hx_constraint *constraint, hx_stream *stream);

// After a change in the kind or the centre of mass of a body that is no link.
void hx_constraints_rebuild(const hx_body *body);

// Whether a joint between the two keeps them from colliding.
bool hx_constraints_part(const hx_body *a, const hx_body *b);

#endif

// What the world does for every kind of joint: it links the two bodies into an island, keeps them
// from colliding, and destroys the joint with either of them.
#ifndef HEXA_PHYSICS_CONSTRAINT_H
#define HEXA_PHYSICS_CONSTRAINT_H

#include "physics/problem.h"

typedef struct hx_constraint_class {
    // Before each solve of its awake island: fills in the joint that was opened for it, and its
    // rows. A broken joint is not prepared.
    void (*prepare)(hx_constraint *constraint, hx_island_problem *problem, hx_joint_input *input);

    // After that solve, once the bodies have moved: reads back forces, counts turns, may break.
    void (*finish)(hx_constraint *constraint, hx_island_problem *problem,
                   const hx_joint_input *input);

    void (*transfer)(hx_constraint *constraint, hx_stream *stream);
    void (*draw)(const hx_constraint *constraint, const hexa_draw *draw);
} hx_constraint_class;

// The first member of each joint's own struct.
struct hx_constraint {
    hx_object object;
    const hx_constraint_class *type;
    hexa_world *world;
    hx_body *body[2]; // A and B

    // In snapshots.
    bool collide; // its bodies may touch. Shapes on the world's own body always do.
    bool broken;
    bool disturbed; // the host has made it, changed it or moved a body of it since its last solve
};

// Finds and checks a joint's two bodies: they must differ. The errors name body_a and body_b.
hexa_status hx_constraint_find_bodies(const hexa_world *world, hexa_body_id a, hexa_body_id b,
                                      hx_body *bodies[2]);

// Adds a joint of `size` zeroed bytes and wakes its bodies. Check all input
// first: this outdates snapshots.
hexa_status hx_constraint_create(hexa_world *world, const hx_constraint_class *type, size_t size,
                                 hx_body *const bodies[2], hx_constraint **constraint);

hexa_status hx_constraint_find(const hexa_world *world, hexa_joint_id id,
                               hx_constraint **constraint);
void hx_constraint_destroy(hx_constraint *constraint);

// Call it when a setting changes, and each substep while a slow drive must keep its island awake.
void hx_constraint_wake(hx_constraint *constraint);

// The same after a change that may have opened a gap.
void hx_constraint_disturb(hx_constraint *constraint);

// From `finish`: parts the bodies and reports the event.
void hx_constraint_break(hx_constraint *constraint);

// ---- For the world.

// Whether it is whole, between enabled bodies, and has one that it can move.
static inline bool hx_constraint_is_active(const hx_constraint *constraint) {
    return !constraint->broken && hx_body_is_enabled(constraint->body[0]) &&
           hx_body_is_enabled(constraint->body[1]) &&
           (hx_body_is_movable(constraint->body[0]) || hx_body_is_movable(constraint->body[1]));
}

void hx_constraint_transfer(hx_constraint *constraint, hx_stream *stream);

// Whether a joint between the two keeps them from colliding.
bool hx_constraints_part(const hx_body *a, const hx_body *b);

#endif

// A ragdoll of 15 capsules, and how a stack of them is dropped. Every engine builds its dolls from
// this one description, and so do the solver's tests. Up is +y.
#ifndef HEXA_BENCH_DOLLS_DOLL_H
#define HEXA_BENCH_DOLLS_DOLL_H

#include <hexa/mass.h>
#include <hexa/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DOLL_PARTS 15
#define DOLL_STEP (1.0 / 240) // s
#define DOLL_GRAVITY 9.81
#define DOLL_FRICTION 0.6
#define DOLL_DAMPING 0.05 // of speed and spin, 1/s

// A capsule and the joint that ties it to its parent, in the world, as the doll is let go.
typedef struct doll_part {
    hexa_pose pose;        // the capsule lies along its z
    double radius, length; // as in hexa_geometry_capsule()
    hexa_mass mass;
    int parent; // an earlier part; the first has none, and no joint
    hexa_vec3 anchor, axis;
    double lower, upper; // of the turn about the axis, rad
    double swing;        // the half-angle of the cone about the axis, rad; 0 for a hinge
} doll_part;

typedef struct doll_layout {
    doll_part parts[DOLL_PARTS];
    double friction; // of each joint, N m; only doll_create() applies it
} doll_layout;

// The worst at any joint.
typedef struct doll_errors {
    double gap;       // m
    double overshoot; // of a limit, rad
} doll_errors;

// Doll 0 is the lowest of the stack.
doll_layout doll_lay_out(int index);

// Raises `worst` to the errors of a doll whose parts are at `poses`.
void doll_measure(const doll_layout *doll, const hexa_pose poses[DOLL_PARTS], doll_errors *worst);

// An otherwise default world with the dolls' gravity, substep and ground.
hexa_status doll_create_world(double sleep_time, hexa_world **world);

hexa_status doll_create(hexa_world *world, const doll_layout *doll,
                        hexa_body_id bodies[DOLL_PARTS]);

#ifdef __cplusplus
}
#endif

#endif

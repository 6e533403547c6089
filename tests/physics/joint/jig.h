// Small worlds in which to try a joint. Each call fails the test if the library refuses it.
// With HEXA_TEST_STEPPER=exact in the environment, the worlds use ODE's exact stepper.
#ifndef HEXA_TESTS_JOINT_JIG_H
#define HEXA_TESTS_JOINT_JIG_H

#include <hexa/body.h>
#include <hexa/d6.h>
#include <hexa/shape.h>
#include <hexa/world.h>

#include "support/scene.h"

#define JIG_STEP 0.005 // s: the default substep
#define JIG_GRAVITY 9.81
#define JIG_DEGREE (HEXA_PI / 180)

#define JIG_ORIGIN ((hexa_vec3){0, 0, 0})
#define JIG_X ((hexa_vec3){1, 0, 0})
#define JIG_Y ((hexa_vec3){0, 1, 0})
#define JIG_Z ((hexa_vec3){0, 0, 1})

// The default world with `gravity` along -z, in which nothing sleeps.
hexa_world *jig_world(double gravity);

// The default world, with a floor at z = 0.
hexa_world *jig_floored(void);

// A body with the mass of a box, and no shape.
hexa_body_def jig_box_def(double mass, hexa_vec3 size, hexa_pose pose);

// A body with no shape whose every moment of inertia is `inertia`.
hexa_body_id jig_lump(hexa_world *world, double mass, double inertia, hexa_vec3 position);

// A body that is one shape of the given mass.
hexa_body_id jig_solid(hexa_world *world, hexa_geometry geometry, double mass, hexa_pose pose);

hexa_joint_id jig_joint(hexa_world *world, const hexa_joint_def *def);
hexa_joint_id jig_d6(hexa_world *world, const hexa_d6_def *def);

// A 6-DoF joint at a point of the world. `motions` has a letter for each axis: x for locked, l for
// limited and f for free.
hexa_d6_def jig_d6_def(hexa_body_id a, hexa_body_id b, hexa_vec3 anchor, const char *motions);

void jig_run(hexa_world *world, double seconds);
hexa_joint_state jig_state(const hexa_world *world, hexa_joint_id joint);

// A joint's position along one of the six axes, and its velocity.
double jig_position(const hexa_world *world, hexa_joint_id joint, int axis);
double jig_velocity(const hexa_world *world, hexa_joint_id joint, int axis);

// Runs through several cycles of an axis about zero, and gives their mean period.
double jig_period(hexa_world *world, hexa_joint_id joint, int axis, int cycles);

#endif

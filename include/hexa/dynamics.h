/** @file
 * A multibody's equations of motion, for controllers: Jacobians, the mass matrix, inverse dynamics
 * and the centre of mass, in any state and with no world.
 *
 * Vectors have one entry for each degree of freedom. A floating base comes first, with six: the
 * velocity of its centre of mass, then its spin, both along the world's axes. Then each joint has
 * one, even a coupled one. Matrices are stored row by row. Each `count` must be the number of
 * degrees of freedom. One thread uses a hexa_dynamics at a time, and only its creation allocates.
 */
#ifndef HEXA_DYNAMICS_H
#define HEXA_DYNAMICS_H

#include <hexa/multibody.h>

/** A tree of links in one state. */
typedef struct hexa_dynamics hexa_dynamics;

/** Copies a def's links. They start at rest, at its pose and their own angles. */
HEXA_API hexa_status hexa_dynamics_create(const hexa_multibody_def *def, hexa_dynamics **dynamics);

/** Frees it. Null is ignored. */
HEXA_API void hexa_dynamics_destroy(hexa_dynamics *dynamics);

/** Its degrees of freedom: the joints, and six more unless the base is fixed. */
HEXA_API hexa_status hexa_dynamics_get_dof_count(const hexa_dynamics *dynamics, int *count);

/** Places the base and each of the `joint_count` joints, at rest. Coupled joints take their angles
 * from their leaders. */
HEXA_API hexa_status hexa_dynamics_set_position(hexa_dynamics *dynamics, hexa_pose pose,
                                                const double *angles, int joint_count);

/** Sets it moving. Coupled joints take their speeds from their leaders. */
HEXA_API hexa_status hexa_dynamics_set_velocity(hexa_dynamics *dynamics, const double *velocity,
                                                int count);

/** Takes the position and velocity of a multibody that has as many joints. */
HEXA_API hexa_status hexa_dynamics_read_state(hexa_dynamics *dynamics, const hexa_world *world,
                                              hexa_multibody_id multibody);

/** Its velocity. */
HEXA_API hexa_status hexa_dynamics_get_velocity(const hexa_dynamics *dynamics, double *velocity,
                                                int count);

/** A link's frame in the world. */
HEXA_API hexa_status hexa_dynamics_get_link_pose(const hexa_dynamics *dynamics, int link,
                                                 hexa_pose *pose);

/** The Jacobian of a `point` in a link's frame: 6 rows of `count`. Times the velocity, the first
 * three give the point's velocity and the last three the link's spin, along the world's axes. */
HEXA_API hexa_status hexa_dynamics_get_jacobian(const hexa_dynamics *dynamics, int link,
                                                hexa_vec3 point, double *jacobian, int count);

/** The centre of mass of all the links, in the world. */
HEXA_API hexa_status hexa_dynamics_get_center_of_mass(const hexa_dynamics *dynamics,
                                                      hexa_vec3 *center);

/** The Jacobian of that centre: 3 rows of `count`. */
HEXA_API hexa_status hexa_dynamics_get_center_jacobian(const hexa_dynamics *dynamics,
                                                       double *jacobian, int count);

/** The mass matrix, with the rotors' inertias: `count` rows of `count`. */
HEXA_API hexa_status hexa_dynamics_get_mass_matrix(hexa_dynamics *dynamics, double *matrix,
                                                   int count);

/** Inverse dynamics: the `forces` that give an `acceleration` under `gravity`. With a null one they
 * are the gravity, centrifugal and Coriolis forces alone. A floating base's are a force at its
 * centre of mass, then a torque. Joint damping and friction are left out. */
HEXA_API hexa_status hexa_dynamics_get_forces(hexa_dynamics *dynamics, hexa_vec3 gravity,
                                              const double *acceleration, double *forces,
                                              int count);

#endif

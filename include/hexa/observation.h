/** @file
 * Observing a batch: one row of numbers for each copy, written by the batch's threads straight into
 * the caller's array of floats or doubles. */
#ifndef HEXA_OBSERVATION_H
#define HEXA_OBSERVATION_H

#include <hexa/batch.h>

#define HEXA_MAX_SCAN_POINTS 4096 ///< In one height scan.

/** The parts of a row, in their order. Vectors are along the base's axes, unless said otherwise. */
typedef enum hexa_observation_part {
    HEXA_OBSERVE_POSE = 1,              ///< The base's x, y, z and quaternion, in the world.
    HEXA_OBSERVE_GRAVITY = 2,           ///< Its direction: 0, 0, -1 for a level base.
    HEXA_OBSERVE_VELOCITY = 4,          ///< Of the base's origin, m/s.
    HEXA_OBSERVE_SPIN = 8,              ///< Of the base, rad/s.
    HEXA_OBSERVE_ANGLES = 16,           ///< Of each joint, rad.
    HEXA_OBSERVE_SPEEDS = 32,           ///< Of each joint, rad/s.
    HEXA_OBSERVE_TORQUES = 64,          ///< Of each servo, N m.
    HEXA_OBSERVE_FOOT_POSITIONS = 128,  ///< Of each foot's centre, from the base's origin, m.
    HEXA_OBSERVE_FOOT_VELOCITIES = 256, ///< Of each foot's centre, over the ground, m/s.
    HEXA_OBSERVE_LINK_FORCES = 512,     ///< Of all the contacts on each link, N.
    HEXA_OBSERVE_HEIGHTS = 1024 ///< Of the base's origin, over the ground at each scan point, m.
} hexa_observation_part;

/** Describes a row. */
typedef struct hexa_observation_def {
    uint32_t cookie; ///< Set by hexa_observation_def_default().
    /** hexa_observation_part bits. Default: gravity, velocity, spin, angles and speeds. */
    unsigned parts;
    /** Where heights are measured: x ahead of the base and y to its left, on the level. They turn
     * with its heading, and z is ignored. */
    const hexa_vec3 *scan_points;
    int scan_count;    ///< The length of `scan_points`. Default 0.
    double scan_range; ///< Heights are kept within this either way, m. Default 10.
} hexa_observation_def;

/** The base's motion and the joints', in the base's frame. */
HEXA_API hexa_observation_def hexa_observation_def_default(void);

/** The length of a row. To find where one part starts, ask for the length of the parts before
 * it. */
HEXA_API hexa_status hexa_batch_get_observation_size(const hexa_batch *batch,
                                                     const hexa_observation_def *def, int *size);

/** Every copy's row. `count` must be the length of them all. */
HEXA_API hexa_status hexa_batch_observe(hexa_batch *batch, const hexa_observation_def *def,
                                        double *rows, int count);

/** The same in floats. */
HEXA_API hexa_status hexa_batch_observe_floats(hexa_batch *batch, const hexa_observation_def *def,
                                               float *rows, int count);

#endif

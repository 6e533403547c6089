/** @file
 * An encoder: the position sensor of a joint, with or without a motor. On a slider, read m for rad.
 */
#ifndef HEXA_ENCODER_H
#define HEXA_ENCODER_H

#include <hexa/device.h>

/** Describes an encoder. */
typedef struct hexa_encoder_def {
    uint32_t cookie;   ///< Set by hexa_encoder_def_default().
    hexa_mount mount;  ///< The joint that it reads.
    double resolution; ///< Readings are whole multiples of this, rad. Default 0: exact.
    double noise;      ///< The standard deviation of Gaussian noise, rad. Default 0.
    uint64_t seed;     ///< The seed of the noise. Default 0.
    void *user;        ///< The host's own.
} hexa_encoder_def;

/** An exact encoder with no mount. */
HEXA_API hexa_encoder_def hexa_encoder_def_default(void);

/** Adds an encoder. */
HEXA_API hexa_status hexa_encoder_create(hexa_world *world, const hexa_encoder_def *def,
                                         hexa_device_id *encoder);

/** The joint's position, rad, never wrapped, plus noise and then rounded. The noise changes with
 * each substep, and not by being read. */
HEXA_API hexa_status hexa_encoder_get_position(const hexa_world *world, hexa_device_id encoder,
                                               double *position);

#endif

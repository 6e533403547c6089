/** @file
 * A viscous brake. On a slider, read N s/m for N m s/rad. */
#ifndef HEXA_BRAKE_H
#define HEXA_BRAKE_H

#include <hexa/device.h>

/** Describes a brake. */
typedef struct hexa_brake_def {
    uint32_t cookie;  ///< Set by hexa_brake_def_default().
    hexa_mount mount; ///< A joint with no other brake.
    double damping;   ///< Added to the joint's own, N m s/rad, 0 to HEXA_MAX_FORCE. Default 0.
    void *user;       ///< The host's own.
} hexa_brake_def;

/** A released brake with no mount. */
HEXA_API hexa_brake_def hexa_brake_def_default(void);

/** Adds a brake. It is solved implicitly, so any damping is stable. On a multibody its damping
 * shows in hexa_servo::damping, and on a 6-DoF joint in its axis's `damping`. */
HEXA_API hexa_status hexa_brake_create(hexa_world *world, const hexa_brake_def *def,
                                       hexa_device_id *brake);

/** Applies it, N m s/rad. 0 releases it. */
HEXA_API hexa_status hexa_brake_set_damping(hexa_world *world, hexa_device_id brake,
                                            double damping);

/** The damping that it was last given, N m s/rad. */
HEXA_API hexa_status hexa_brake_get_damping(const hexa_world *world, hexa_device_id brake,
                                            double *damping);

#endif

/** @file
 * Mass properties. */
#ifndef HEXA_MASS_H
#define HEXA_MASS_H

#include <hexa/geometry.h>

/** How a rigid thing's mass is spread, in its own frame. */
typedef struct hexa_mass {
    double mass;          ///< kg.
    hexa_vec3 center;     ///< The centre of mass, m.
    hexa_inertia inertia; ///< About `center`, along the frame's axes.
} hexa_mass;

/** The mass of a geometry filled at `density` kg/m^3. A plane and a heightfield have none, and a
 * mesh must be closed. */
HEXA_API hexa_status hexa_mass_from_geometry(const hexa_geometry *geometry, double density,
                                             hexa_mass *mass);

/** Takes a mass that is given in the frame `pose` into that frame's parent. */
HEXA_API hexa_mass hexa_mass_transform(hexa_mass mass, hexa_pose pose);

/** Combines two masses that are given in the same frame. */
HEXA_API hexa_mass hexa_mass_add(hexa_mass a, hexa_mass b);

/** Multiplies a mass and its inertia by `factor`. */
HEXA_API hexa_mass hexa_mass_scale(hexa_mass mass, double factor);

#endif

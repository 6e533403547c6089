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

/** The same thing seen from the parent of its frame, `pose`. */
HEXA_API hexa_mass hexa_mass_transform(hexa_mass mass, hexa_pose pose);

/** Two things, given in one frame, as one. */
HEXA_API hexa_mass hexa_mass_add(hexa_mass a, hexa_mass b);

/** The same thing, `factor` times as dense. */
HEXA_API hexa_mass hexa_mass_scale(hexa_mass mass, double factor);

#endif

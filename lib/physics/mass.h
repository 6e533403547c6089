// The parts of a mass's arithmetic that readers of meshes share.
#ifndef HEXA_PHYSICS_MASS_H
#define HEXA_PHYSICS_MASS_H

#include <hexa/mass.h>

hexa_inertia hx_inertia_about(hexa_mass mass, hexa_vec3 point);

// The tetrahedra between each of a mesh's triangles and `apex`, at a density of 1. With
// `unsigned_parts` each counts as solid whichever way its triangle faces, which suits a mesh that
// is not closed.
hexa_mass hx_mass_of_tetrahedra(const hexa_geometry *mesh, hexa_vec3 apex, bool unsigned_parts);

// The principal moments of an inertia, and the turn that takes x, y and z to their axes.
hexa_vec3 hx_principal_moments(const hexa_inertia *inertia, hexa_quat *axes);

// The inertia that has these.
hexa_inertia hx_inertia_from_principal(hexa_vec3 moments, hexa_quat axes);

#endif

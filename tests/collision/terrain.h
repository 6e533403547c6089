// A surface that can be given to a world as a heightfield or as a mesh, and how deep a solid lies
// in it, by the heights alone.
#ifndef HEXA_TESTS_COLLISION_TERRAIN_H
#define HEXA_TESTS_COLLISION_TERRAIN_H

#include "support/scene.h"

#define CONVEX_KINDS 5

typedef enum terrain_form {
    TERRAIN_FIELD,
    TERRAIN_MESH,
    TERRAIN_SOUP, // every triangle has vertices of its own, and every third is wound backward
    TERRAIN_FORMS
} terrain_form;

// Square, about the origin.
typedef struct terrain {
    int side; // samples
    double cell;
    double *heights;
} terrain;

typedef double terrain_height(const void *context, double x, double y);

// A null `height` makes it level.
terrain terrain_make(double width, double cell, terrain_height *height, const void *context);
void terrain_free(terrain *ground);

hexa_shape_id terrain_add(hexa_world *world, const terrain *ground, terrain_form form,
                          hexa_pose pose);

// The depth of the deepest of the solid's corners and rims under the surface, and of the surface's
// samples within the solid. The surface is at the origin.
double terrain_sinking(const terrain *ground, const hexa_geometry *solid, hexa_pose pose);

// A sphere, a cube, a capsule, a cylinder or an octahedral hull, `size` from top to bottom. A hull
// borrows `points`.
hexa_geometry convex_of(int kind, double size, hexa_vec3 points[6]);

#endif

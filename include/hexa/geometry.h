/** @file
 * The forms that a shape can take, each in a frame of its own. */
#ifndef HEXA_GEOMETRY_H
#define HEXA_GEOMETRY_H

#include <hexa/math.h>

/** Which form, and so which fields of hexa_geometry count. */
typedef enum hexa_geometry_kind {
    HEXA_GEOMETRY_SPHERE,      ///< `radius`, about the origin.
    HEXA_GEOMETRY_BOX,         ///< `size`, about the origin.
    HEXA_GEOMETRY_CAPSULE,     ///< `radius`, and `length` along z between the caps' centres.
    HEXA_GEOMETRY_CYLINDER,    ///< `radius`, and `length` along z.
    HEXA_GEOMETRY_PLANE,       ///< Everything under z = 0.
    HEXA_GEOMETRY_HEIGHTFIELD, ///< `heights` along z, over `size.x` by `size.y` about the origin.
    HEXA_GEOMETRY_HULL,        ///< The convex hull of `vertices`.
    HEXA_GEOMETRY_MESH         ///< `vertices` and `triangles`.
} hexa_geometry_kind;

/** A geometric form. Make one with the functions below. It only points at its arrays; a world
 * copies them. */
typedef struct hexa_geometry {
    hexa_geometry_kind kind;   ///< Which form.
    double radius;             ///< m.
    double length;             ///< m.
    hexa_vec3 size;            ///< Whole lengths along the axes, m.
    const double *heights;     ///< `heights[row * columns + column]`, m.
    int columns;               ///< Samples along +x, at least 2.
    int rows;                  ///< Samples along +y, at least 2.
    const hexa_vec3 *vertices; ///< m.
    int vertex_count;          ///< The length of `vertices`.
    const int *triangles;      ///< Three vertex indices each, anticlockwise from outside.
    int triangle_count;        ///< A third of the length of `triangles`. A drawn hull has them.
} hexa_geometry;

/** A geometry that has been copied and indexed once, for any number of shapes in any worlds, on any
 * threads. Give it as hexa_shape_def::shared. */
typedef struct hexa_shared_geometry hexa_shared_geometry;

/** A sphere. */
HEXA_API hexa_geometry hexa_geometry_sphere(double radius);

/** A box of these whole lengths. */
HEXA_API hexa_geometry hexa_geometry_box(double x, double y, double z);

/** A capsule along z; `length` leaves out the caps. */
HEXA_API hexa_geometry hexa_geometry_capsule(double radius, double length);

/** A cylinder along z. */
HEXA_API hexa_geometry hexa_geometry_cylinder(double radius, double length);

/** The half-space under z = 0. */
HEXA_API hexa_geometry hexa_geometry_plane(void);

/** A grid of heights whose outer samples are `size_x` and `size_y` apart. */
HEXA_API hexa_geometry hexa_geometry_heightfield(const double *heights, int columns, int rows,
                                                 double size_x, double size_y);

/** The convex hull of some points. */
HEXA_API hexa_geometry hexa_geometry_hull(const hexa_vec3 *vertices, int vertex_count);

/** A triangle mesh. */
HEXA_API hexa_geometry hexa_geometry_mesh(const hexa_vec3 *vertices, int vertex_count,
                                          const int *triangles, int triangle_count);

/** Copies a geometry, so that shapes can share it. */
HEXA_API hexa_status hexa_shared_geometry_create(const hexa_geometry *geometry,
                                                 hexa_shared_geometry **shared);

/** Releases it. It is freed once no shape uses it. Null is ignored. */
HEXA_API void hexa_shared_geometry_destroy(hexa_shared_geometry *shared);

#endif

/** @file
 * Asking a world what is where, and dragging what is found. */
#ifndef HEXA_QUERY_H
#define HEXA_QUERY_H

#include <hexa/geometry.h>
#include <hexa/id.h>

/** Which shapes a query sees. Null in its place means the default. */
typedef struct hexa_query_def {
    uint32_t cookie;     ///< Set by hexa_query_def_default().
    uint32_t mask;       ///< It sees shapes whose category has one of these bits. Default: all.
    bool sensors;        ///< It sees sensors too. Default false.
    hexa_body_id ignore; ///< It skips this body's shapes; for a link, those of its whole multibody.
} hexa_query_def;

/** One of many rays. */
typedef struct hexa_ray {
    hexa_vec3 origin;    ///< m.
    hexa_vec3 direction; ///< Of any length but zero.
    double max_distance; ///< m, or HEXA_UNLIMITED.
} hexa_ray;

/** Where a ray, or a solid that is cast, first meets a shape. */
typedef struct hexa_ray_hit {
    bool found;          ///< If false, the rest is zero.
    hexa_shape_id shape; ///< What it hit.
    hexa_body_id body;   ///< The body that carries that shape.
    hexa_vec3 point;     ///< m.
    hexa_vec3 normal;    ///< Of the surface, toward the ray.
    double distance;     ///< How far the ray, or the solid, went before it hit, m.
} hexa_ray_hit;

/** The distance between two shapes, a and b. Moving a along `normal` by minus `distance` would
 * leave them just touching. */
typedef struct hexa_separation {
    double distance;   ///< m. If they overlap, minus the depth.
    hexa_vec3 normal;  ///< From b into a, of unit length.
    hexa_vec3 point_a; ///< The point of a that is nearest to b, or deepest in it, m.
    hexa_vec3 point_b; ///< The same of b, m.
} hexa_separation;

/** The shape that is nearest to a solid, or that overlaps it most deeply. */
typedef struct hexa_nearest {
    bool found;          ///< If false, the rest is zero.
    hexa_shape_id shape; ///< Which.
    hexa_body_id body;   ///< The body that carries that.
    /** With the solid as a, and the shape as b. */
    hexa_separation separation;
} hexa_nearest;

/** Describes a grab: a damped spring, of bounded force, from a point of a body to a target. */
typedef struct hexa_grab_def {
    uint32_t cookie;     ///< Set by hexa_grab_def_default().
    hexa_body_id body;   ///< A dynamic body or a link.
    hexa_vec3 point;     ///< Where it is held, and the first target, in the world, m.
    double max_force;    ///< N, or HEXA_UNLIMITED. Default 1000.
    double frequency;    ///< Of the spring, which is critically damped, Hz. Default 5.
    double spin_damping; ///< Calms the body's swinging while it is held, 1/s. Default 5.
    void *user;          ///< The host's own.
} hexa_grab_def;

/** A grab. */
typedef struct hexa_grab_id {
    hexa_id id; ///< For hexa_id_equal() and hexa_id_is_null().
} hexa_grab_id;

/** Every shape but sensors. */
HEXA_API hexa_query_def hexa_query_def_default(void);

/** Finds the nearest hit within `max_distance`, which may be HEXA_UNLIMITED. A ray passes out of a
 * solid that it starts in; a mesh and a heightfield are surfaces, and stop it from either side. */
HEXA_API hexa_status hexa_world_cast_ray(const hexa_world *world, hexa_vec3 origin,
                                         hexa_vec3 direction, double max_distance,
                                         const hexa_query_def *query, hexa_ray_hit *hit);

/** Casts `count` rays, and gives a hit for each. If one is refused, none is cast. */
HEXA_API hexa_status hexa_world_cast_rays(const hexa_world *world, const hexa_ray *rays, int count,
                                          const hexa_query_def *query, hexa_ray_hit *hits);

/** Moves a sphere, box, capsule, cylinder or hull from `pose` along `direction`, without turning
 * it, and finds the first shape that it meets. One that it overlaps already is met at distance 0.
 */
HEXA_API hexa_status hexa_world_cast_shape(const hexa_world *world, const hexa_geometry *geometry,
                                           hexa_pose pose, hexa_vec3 direction, double max_distance,
                                           const hexa_query_def *query, hexa_ray_hit *hit);

/** Finds the shape that is nearest to a sphere, box, capsule, cylinder or hull at `pose`, within
 * `max_distance`, which may be 0 for overlaps alone, or HEXA_UNLIMITED. */
HEXA_API hexa_status hexa_world_find_nearest(const hexa_world *world, const hexa_geometry *geometry,
                                             hexa_pose pose, double max_distance,
                                             const hexa_query_def *query, hexa_nearest *nearest);

/** The distance and the nearest points of two shapes, or the depth of their overlap. At most one
 * may be a plane or a heightfield. The depth in a mesh or a heightfield is that of the deepest
 * contact. */
HEXA_API hexa_status hexa_shape_get_separation(const hexa_world *world, hexa_shape_id shape_a,
                                               hexa_shape_id shape_b, hexa_separation *separation);

/** Copies the ids of up to `capacity` of the shapes that overlap a sphere, box, capsule, cylinder
 * or hull at `pose`, and counts them all. */
HEXA_API hexa_status hexa_world_find_overlaps(hexa_world *world, const hexa_geometry *geometry,
                                              hexa_pose pose, const hexa_query_def *query,
                                              hexa_shape_id *shapes, int capacity, int *count);

/** The defaults. It still needs a body. */
HEXA_API hexa_grab_def hexa_grab_def_default(void);

/** Takes hold of a body. Destroying the body destroys the grab. */
HEXA_API hexa_status hexa_grab_create(hexa_world *world, const hexa_grab_def *def,
                                      hexa_grab_id *grab);

/** Moves the point that the grab pulls toward. */
HEXA_API hexa_status hexa_grab_set_target(hexa_world *world, hexa_grab_id grab, hexa_vec3 target);

/** The host's pointer. */
HEXA_API hexa_status hexa_grab_get_user(const hexa_world *world, hexa_grab_id grab, void **user);

/** Changes the host's pointer. */
HEXA_API hexa_status hexa_grab_set_user(hexa_world *world, hexa_grab_id grab, void *user);

/** Whether the id names a grab of this world. */
HEXA_API bool hexa_grab_exists(const hexa_world *world, hexa_grab_id grab);

/** Lets go. */
HEXA_API hexa_status hexa_grab_destroy(hexa_world *world, hexa_grab_id grab);

#endif

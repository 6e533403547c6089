/** @file
 * Shapes: what bodies collide with, and what gives them mass. */
#ifndef HEXA_SHAPE_H
#define HEXA_SHAPE_H

#include <hexa/draw.h>
#include <hexa/id.h>

/** The properties of a surface. Two that touch use the geometric mean of their frictions, the
 * greater of their bounces, and their springs and dampers in series. */
typedef struct hexa_material {
    double friction; ///< Coulomb's coefficient, 0 to 1000. Default 1.
    /** Restitution: the fraction of the closing speed that is given back, 0 to 1. Default 0. */
    double bounce;
    double stiffness; ///< Of each contact point, N/m. Default HEXA_UNLIMITED: rigid.
    double damping;   ///< Of each contact point, N s/m, if `stiffness` has a limit. Default 0.
} hexa_material;

/** How a surface resists rolling, and how it moves along itself. All zero by default. Each friction
 * is a length: the greatest torque for each newton of load. Two shapes that touch use the greater
 * of each. */
typedef struct hexa_traction {
    double rolling_friction;  ///< Against turning about an axis that lies in the surface, m.
    double spinning_friction; ///< Against turning about its normal, m.
    /** Of the surface, as of a conveyor's belt, in the shape's own frame, m/s. The part along a
     * contact's normal is ignored. */
    hexa_vec3 surface_velocity;
} hexa_traction;

/** Two shapes collide only if each one's `mask` has a bit in common with the other's `category`. */
typedef struct hexa_filter {
    uint32_t category; ///< The groups that this shape is in, as bits. Default 1.
    uint32_t mask;     ///< The groups that it collides with. Default: all.
} hexa_filter;

/** Describes a shape. */
typedef struct hexa_shape_def {
    uint32_t cookie;        ///< Set by hexa_shape_def_default().
    hexa_geometry geometry; ///< A plane or a heightfield cannot be on a dynamic body.
    hexa_pose pose;         ///< The geometry's frame in the body's.
    double density;         ///< kg/m^3, for a body that takes its mass from shapes. Default 1000.
    /** Its surface. */
    hexa_material material;
    /** What it collides with. */
    hexa_filter filter;
    bool sensor;      ///< It reports what overlaps it, pushes nothing and weighs nothing.
    hexa_color color; ///< For drawing.
    void *user;       ///< The host's own.
    /** Its rolling friction, and the velocity of its surface. */
    hexa_traction traction;
    /** Unless null, this is used in place of `geometry`, and is not copied. */
    const hexa_shared_geometry *shared;
} hexa_shape_def;

/** A sphere of radius 0.5 m at the body's origin. */
HEXA_API hexa_shape_def hexa_shape_def_default(void);

/** Adds a shape to a body, or to HEXA_BODY_WORLD. `shape` may be null. */
HEXA_API hexa_status hexa_shape_create(hexa_world *world, hexa_body_id body,
                                       const hexa_shape_def *def, hexa_shape_id *shape);

/** Removes a shape, and wakes what it touched. */
HEXA_API hexa_status hexa_shape_destroy(hexa_world *world, hexa_shape_id shape);

/** Whether the id names a shape of this world. */
HEXA_API bool hexa_shape_exists(const hexa_world *world, hexa_shape_id shape);

/** The shape as it is now. The geometry's arrays last as long as the shape, and so does `shared`,
 * which is null unless it was given. */
HEXA_API hexa_status hexa_shape_get_def(const hexa_world *world, hexa_shape_id shape,
                                        hexa_shape_def *def);

/** The body that carries it. */
HEXA_API hexa_status hexa_shape_get_body(const hexa_world *world, hexa_shape_id shape,
                                         hexa_body_id *body);

/** Changes its surface. */
HEXA_API hexa_status hexa_shape_set_material(hexa_world *world, hexa_shape_id shape,
                                             hexa_material material);

/** Changes its rolling friction, and the velocity of its surface. */
HEXA_API hexa_status hexa_shape_set_traction(hexa_world *world, hexa_shape_id shape,
                                             hexa_traction traction);

/** Changes what it collides with. */
HEXA_API hexa_status hexa_shape_set_filter(hexa_world *world, hexa_shape_id shape,
                                           hexa_filter filter);

/** Changes its colour. */
HEXA_API hexa_status hexa_shape_set_color(hexa_world *world, hexa_shape_id shape, hexa_color color);

/** The host's pointer. */
HEXA_API hexa_status hexa_shape_get_user(const hexa_world *world, hexa_shape_id shape, void **user);

/** Changes the host's pointer. */
HEXA_API hexa_status hexa_shape_set_user(hexa_world *world, hexa_shape_id shape, void *user);

#endif

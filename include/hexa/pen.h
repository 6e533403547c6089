/** @file
 * A pen: each substep it casts a ray, and marks what that hits. Its strokes move with the body that
 * they are on, and fade as exp(-hexa_world_def::ink_evaporation t). */
#ifndef HEXA_PEN_H
#define HEXA_PEN_H

#include <hexa/device.h>
#include <hexa/draw.h>

#define HEXA_MAX_STROKES 1000000 ///< That one pen can keep.

/** What a pen writes with. */
typedef struct hexa_ink {
    hexa_color color; ///< Default black. Its opacity is ignored.
    double density;   ///< The opacity of fresh ink, 0 to 1. Default 0.5.
    double lead_size; ///< The width of a stroke, m, above 0. Default 0.002.
} hexa_ink;

/** Describes a pen. */
typedef struct hexa_pen_def {
    uint32_t cookie;     ///< Set by hexa_pen_def_default().
    hexa_body_id body;   ///< A body or a link. The ray ignores it, or its whole multibody.
    hexa_vec3 position;  ///< Where the ray starts, in the body's frame, m.
    hexa_vec3 direction; ///< Of the ray, in the body's frame. Default -z.
    double max_distance; ///< Its reach, m. As in Webots, 0 or less is unlimited too. Default 0.
    uint32_t mask;       ///< It meets shapes whose category has one of these bits. Default: all.
    hexa_ink ink;        ///< What it writes with.
    bool writing;        ///< Default true.
    int capacity; ///< How many strokes it keeps. New ones then replace the oldest. Default 4096.
    void *user;   ///< The host's own.
} hexa_pen_def;

/** A straight mark, within a quarter of its width of where the pen went. A dot has equal ends. */
typedef struct hexa_stroke {
    hexa_body_id body; ///< What it is on, or HEXA_BODY_WORLD.
    hexa_vec3 from;    ///< In that body's frame, m.
    hexa_vec3 to;      ///< In that body's frame, m.
    hexa_vec3 normal;  ///< Of the surface, in that body's frame.
    hexa_ink ink;      ///< With the density that is left now.
} hexa_stroke;

/** Webots' defaults, with no body. */
HEXA_API hexa_pen_def hexa_pen_def_default(void);

/** Adds a pen. It takes all of its memory now, and its strokes go when it does. */
HEXA_API hexa_status hexa_pen_create(hexa_world *world, const hexa_pen_def *def,
                                     hexa_device_id *pen);

/** Its def, with the ink and switch that it has now. */
HEXA_API hexa_status hexa_pen_get_def(const hexa_world *world, hexa_device_id pen,
                                      hexa_pen_def *def);

/** Switches writing on or off. */
HEXA_API hexa_status hexa_pen_set_writing(hexa_world *world, hexa_device_id pen, bool writing);

/** Changes the ink of strokes to come. */
HEXA_API hexa_status hexa_pen_set_ink(hexa_world *world, hexa_device_id pen, hexa_ink ink);

/** Copies up to `capacity` of its strokes, oldest first, and counts them all. Those on a shape that
 * has been destroyed are gone. */
HEXA_API hexa_status hexa_pen_get_strokes(const hexa_world *world, hexa_device_id pen,
                                          hexa_stroke *strokes, int capacity, int *count);

/** Wipes its strokes. */
HEXA_API hexa_status hexa_pen_clear(hexa_world *world, hexa_device_id pen);

#endif

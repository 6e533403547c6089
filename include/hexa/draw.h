/** @file
 * Debug draw: callbacks through which any host can show a world, a gait or a route. */
#ifndef HEXA_DRAW_H
#define HEXA_DRAW_H

#include <hexa/geometry.h>

/** An sRGB colour; each part runs from 0 to 1. */
typedef struct hexa_color {
    double r; ///< Red.
    double g; ///< Green.
    double b; ///< Blue.
    double a; ///< Opacity.
} hexa_color;

/** What can be drawn, as bits of hexa_draw::layers. */
typedef enum hexa_draw_layer {
    HEXA_DRAW_SHAPES = 1 << 0,   ///< Shapes, in their colours.
    HEXA_DRAW_CONTACTS = 1 << 1, ///< Contact points and normals.
    HEXA_DRAW_JOINTS = 1 << 2,   ///< Joint frames and limits.
    HEXA_DRAW_ROPES = 1 << 3,    ///< Ropes.
    HEXA_DRAW_MASSES = 1 << 4,   ///< Centres of mass.
    HEXA_DRAW_SLEEP = 1 << 5,    ///< Sleeping bodies' shapes are dimmed.
    HEXA_DRAW_ROUTES = 1 << 6,   ///< Routes and their road points.
    HEXA_DRAW_DEVICES = 1 << 7,  ///< Pen strokes, LEDs and propellers.
    HEXA_DRAW_GAIT = 1 << 8,     ///< Foot targets and the support polygon.
    HEXA_DRAW_VISUALS = 1 << 9   ///< With shapes: a link's visuals are drawn in their place.
} hexa_draw_layer;

/** A solid thing to draw. It and its arrays last only for the callback. */
typedef struct hexa_draw_solid {
    uint64_t key;           ///< The same each frame for one thing, whose geometry never changes.
    hexa_geometry geometry; ///< Its form.
    hexa_pose pose;         ///< The geometry's frame in the world.
    hexa_color color;       ///< Its colour.
    bool glowing;           ///< It gives light, so needs no shading.
    bool asleep;            ///< It belongs to a sleeping body.
} hexa_draw_solid;

/** A host's drawing functions, all in world coordinates. Any may be null. They must not change
 * what is being drawn. */
typedef struct hexa_draw {
    uint32_t cookie; ///< Set by hexa_draw_default().
    void *context;   ///< Passed to each callback.
    unsigned layers; ///< The hexa_draw_layer bits to draw. Default: shapes, ropes, routes, devices.
    double marker_size; ///< The length of frames' axes and contact normals, m. Default 0.05.
    /** Draws a solid. */
    void (*solid)(void *context, const hexa_draw_solid *solid);
    /** Draws a line `width` metres wide, or as thin as can be seen if that is 0. */
    void (*line)(void *context, hexa_vec3 from, hexa_vec3 to, double width, hexa_color color);
    /** Marks a point. */
    void (*point)(void *context, hexa_vec3 position, hexa_color color);
    /** Draws a flat band, such as a road or a pen stroke, on a surface with this unit `normal`.
     * If this is null, `line` draws it. */
    void (*strip)(void *context, hexa_vec3 from, hexa_vec3 to, hexa_vec3 normal, double width,
                  hexa_color color);
} hexa_draw;

/** The defaults, with no callbacks. */
HEXA_API hexa_draw hexa_draw_default(void);

/** The opaque colour 0xRRGGBB. */
HEXA_API hexa_color hexa_color_from_rgb(uint32_t rgb);

#endif

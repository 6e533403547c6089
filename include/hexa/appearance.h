/** @file
 * An appearance: how the links of a multibody look, apart from what they collide with. */
#ifndef HEXA_APPEARANCE_H
#define HEXA_APPEARANCE_H

#include <hexa/draw.h>

#define HEXA_MAX_VISUALS 8192 ///< In one appearance.

/** A solid that is only drawn. */
typedef struct hexa_visual {
    int link;               ///< The link that carries it.
    hexa_geometry geometry; ///< A sphere, box, capsule, cylinder or mesh. A mesh may be open.
    hexa_pose pose;         ///< The geometry's frame in the link's.
    hexa_color color;       ///< Its colour.
} hexa_visual;

/** Visuals that have been copied once, for any number of multibodies in any worlds, on any threads.
 * Give it as hexa_multibody_def::appearance, and draw with HEXA_DRAW_VISUALS. */
typedef struct hexa_appearance hexa_appearance;

/** Copies `count` visuals. Those that point at the same arrays share one copy of them. */
HEXA_API hexa_status hexa_appearance_create(const hexa_visual *visuals, int count,
                                            hexa_appearance **appearance);

/** Releases it. It is freed once no multibody uses it. Null is ignored. */
HEXA_API void hexa_appearance_destroy(hexa_appearance *appearance);

/** Its visuals, which last as long as it does. */
HEXA_API hexa_status hexa_appearance_get_visuals(const hexa_appearance *appearance,
                                                 const hexa_visual **visuals, int *count);

#endif

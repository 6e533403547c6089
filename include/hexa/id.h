/** @file
 * Ids of the things in a world. A stale or foreign id is an error, never a crash. */
#ifndef HEXA_ID_H
#define HEXA_ID_H

#include <hexa/base.h>

/** A world. It owns all that is in it, and one thread uses it at a time. */
typedef struct hexa_world hexa_world;

/** What each typed id holds. All zeros is the null id. */
typedef struct hexa_id {
    uint32_t slot; ///< Small, and reused once its object is gone: it can index a host's array.
    uint32_t generation; ///< Tells apart the objects that have used the same slot.
    uint32_t world;      ///< Tells worlds apart.
} hexa_id;

/** A body. */
typedef struct hexa_body_id {
    hexa_id id; ///< For hexa_id_equal() and hexa_id_is_null().
} hexa_body_id;

/** A shape. */
typedef struct hexa_shape_id {
    hexa_id id; ///< For hexa_id_equal() and hexa_id_is_null().
} hexa_shape_id;

/** A joint of any kind. */
typedef struct hexa_joint_id {
    hexa_id id; ///< For hexa_id_equal() and hexa_id_is_null().
} hexa_joint_id;

/** A multibody. */
typedef struct hexa_multibody_id {
    hexa_id id; ///< For hexa_id_equal() and hexa_id_is_null().
} hexa_multibody_id;

/** Any world's own fixed frame, as a joint's partner or a shape's owner. */
static const hexa_body_id HEXA_BODY_WORLD = {{0, UINT32_MAX, UINT32_MAX}};

/** Whether two ids of one type name the same object. */
static inline bool hexa_id_equal(hexa_id a, hexa_id b) {
    return a.slot == b.slot && a.generation == b.generation && a.world == b.world;
}

/** Whether an id names nothing. */
static inline bool hexa_id_is_null(hexa_id id) {
    return id.generation == 0;
}

#endif

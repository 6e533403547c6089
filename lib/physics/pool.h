// The objects of one kind in a world, by slot.
#ifndef HEXA_PHYSICS_POOL_H
#define HEXA_PHYSICS_POOL_H

#include "base/array.h"
#include "base/memory.h"
#include "physics/part.h"

typedef struct hx_slot {
    hx_object *object; // null while the slot is free
    uint32_t generation;
    int next_free; // plus one
} hx_slot;

typedef struct hx_pool {
    HX_ARRAY(hx_slot) slots;
    int first_free; // plus one, so that all zeros is an empty pool
    int count;
} hx_pool;

// Checks the world's limit and makes room, so that the next `count` adds cannot fail.
hexa_status hx_pool_reserve(hexa_world *world, hx_kind kind, int count);

// Gives an id to an object of `size` bytes from hx_allocate().
void hx_pool_add(hexa_world *world, hx_kind kind, hx_object *object, size_t size);

// Destroys the parts that the object hosts. Call it while the object is still whole.
void hx_object_drop_parts(hx_object *object);

// Makes its id stale, and frees it.
void hx_pool_remove(hexa_world *world, hx_kind kind, hx_object *object);

// The live object with this id, or null. Unlike hx_object_find(), it records no error.
hx_object *hx_object_peek(const hexa_world *world, hx_kind kind, hexa_id id);

hexa_status hx_object_get_user(const hexa_world *world, hx_kind kind, hexa_id id, void **user);
hexa_status hx_object_set_user(hexa_world *world, hx_kind kind, hexa_id id, void *user);

// Records a change that earlier snapshots cannot cross.
void hx_world_restructure(hexa_world *world, uint64_t change);

#endif

#include "physics/pool.h"

#include "base/check.h"
#include "base/memory.h"
#include "base/random.h"
#include "physics/world.h"

static const char *const kind_names[HX_KIND_COUNT] = {"body", "shape", "joint", "multibody",
                                                      "device"};

void hx_world_restructure(hexa_world *world, uint64_t change) {
    uint64_t mixed = world->structure ^ change;
    world->structure = hx_random_next(&mixed);
}

hexa_status hx_pool_reserve(hexa_world *world, hx_kind kind, int count) {
    hx_pool *pool = &world->pools[kind];
    int own = kind == HX_BODY ? 1 : 0;
    if (pool->count - own + count > HEXA_MAX_OBJECTS) {
        return hx_fail(HEXA_ERROR_LIMIT, kind_names[kind],
                       "would pass HEXA_MAX_OBJECTS in its world");
    }
    return HX_RESERVE(pool->slots, pool->slots.count + count) ? HEXA_OK : hx_fail_memory();
}

void hx_pool_add(hexa_world *world, hx_kind kind, hx_object *object, size_t size) {
    hx_pool *pool = &world->pools[kind];
    if (pool->first_free == 0) {
        HX_PUT(pool->slots, (hx_slot){.generation = 1});
        pool->first_free = pool->slots.count;
    }
    int index = pool->first_free - 1;
    hx_slot *slot = &pool->slots.items[index];
    pool->first_free = slot->next_free;
    pool->count++;
    slot->object = object;
    object->id = (hexa_id){(uint32_t)index, slot->generation, world->tag};
    object->birth = ++world->births;
    hx_world_restructure(world, size * HX_KIND_COUNT + kind);
}

void hx_object_drop_parts(hx_object *object) {
    while (object->parts) {
        hx_part_destroy(object->parts);
    }
}

void hx_pool_remove(hexa_world *world, hx_kind kind, hx_object *object) {
    hx_pool *pool = &world->pools[kind];
    uint32_t index = object->id.slot;
    hx_slot *slot = &pool->slots.items[index];
    *slot = (hx_slot){.generation = slot->generation + 1, .next_free = pool->first_free};
    // A slot that has run out of generations is retired, so that no stale id comes back to life.
    if (slot->generation < UINT32_MAX) {
        pool->first_free = (int)index + 1;
    }
    pool->count--;
    hx_world_restructure(world, ~((uint64_t)index * HX_KIND_COUNT + kind));
    hx_free(object);
}

hx_object *hx_object_peek(const hexa_world *world, hx_kind kind, hexa_id id) {
    if (!world) {
        return NULL;
    }
    if (kind == HX_BODY && hexa_id_equal(id, HEXA_BODY_WORLD.id)) {
        return &world->ground->object;
    }
    const hx_pool *pool = &world->pools[kind];
    hx_object *object =
        id.slot < (uint32_t)pool->slots.count ? pool->slots.items[id.slot].object : NULL;
    return object && hexa_id_equal(object->id, id) ? object : NULL;
}

static const char *why_missing(const hexa_world *world, hexa_id id) {
    if (hexa_id_is_null(id)) {
        return "is the null id";
    }
    return id.world == world->tag ? "has been destroyed" : "belongs to another world";
}

hexa_status hx_object_find(const hexa_world *world, hx_kind kind, hexa_id id, const char *field,
                           hx_object **object) {
    HX_REQUIRE(world);
    *object = hx_object_peek(world, kind, id);
    return *object ? HEXA_OK : hx_fail(HEXA_ERROR_ID, field, why_missing(world, id));
}

hexa_status hx_object_get_user(const hexa_world *world, hx_kind kind, hexa_id id, void **user) {
    hx_object *object;
    HX_TRY(hx_object_find(world, kind, id, kind_names[kind], &object));
    HX_REQUIRE(user);
    *user = object->user;
    return HEXA_OK;
}

hexa_status hx_object_set_user(hexa_world *world, hx_kind kind, hexa_id id, void *user) {
    hx_object *object;
    HX_TRY(hx_object_find(world, kind, id, kind_names[kind], &object));
    object->user = user;
    return HEXA_OK;
}

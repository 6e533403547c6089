// Slots, generations and free lists, which give a loaded world the same ids, now and later.
#include "physics/save/sections.h"

#define MOST_SLOTS (1 << 20) // HEXA_MAX_OBJECTS, and those that have been retired
#define UNCLAIMED (-1)       // in place of a slot's `next_free`, while a world is loaded

_Static_assert(HEXA_MAX_OBJECTS < MOST_SLOTS, "a full world must load");

void hx_keep_objects(hx_archive *archive, int tag, hx_kind kind, hx_object_keeper *keep) {
    const hexa_world *world = archive->world;
    for (int slot = 0;
         archive->reading ? hx_comes_next(archive, tag, false) : slot < hx_slot_count(world, kind);
         slot++) {
        hx_object *object = archive->reading ? NULL : hx_object_at(world, kind, slot);
        if (hx_record_open(archive, tag, object != NULL)) {
            hx_archive_note(archive, keep(archive, object));
            hx_record_close(archive);
        }
    }
}

hexa_status hx_keep_slot(hx_archive *archive, int tag, hx_kind kind, const hx_object *object,
                         int *slot) {
    *slot = object ? (int)object->id.slot : -1;
    HX_KEEP_INTEGER(archive, tag, *slot, 0, hx_slot_count(archive->world, kind) - 1);
    return hx_archive_status(archive);
}

hexa_status hx_keep_reference(hx_archive *archive, int tag, hx_kind kind, hx_object **object) {
    int slot;
    HX_TRY(hx_keep_slot(archive, tag, kind, archive->reading ? NULL : *object, &slot));
    *object = hx_object_at(archive->world, kind, slot);
    return hx_check(*object != NULL, "slot", "must hold an object", slot);
}

hexa_status hx_keep_body_reference(hx_archive *archive, int tag, hx_body **body) {
    hx_object *object = archive->reading ? NULL : &(*body)->object;
    HX_TRY(hx_keep_reference(archive, tag, HX_BODY, &object));
    *body = (hx_body *)object;
    return HEXA_OK;
}

// Claimed slots make a stack, as free ones do.
hexa_status hx_claim_slot(hexa_world *world, hx_kind kind, int slot) {
    hx_pool *pool = &world->pools[kind];
    HX_TRY(hx_check_index("slot", slot, pool->slots.count));
    hx_slot *claimed = &pool->slots.items[slot];
    HX_TRY(hx_check(claimed->next_free == UNCLAIMED && claimed->generation < UINT32_MAX, "slot",
                    "is taken already", slot));
    claimed->next_free = pool->first_free;
    pool->first_free = slot + 1;
    return HEXA_OK;
}

const hx_object *hx_former_object(const hx_archive *archive, hx_kind kind, int slot) {
    const hexa_world *former = archive->former;
    return former && slot < hx_slot_count(former, kind) ? hx_object_at(former, kind, slot) : NULL;
}

// The world's own body has its slot already.
static hexa_status make_slots(hx_pool *pool, const uint32_t *generations, int count) {
    HX_TRY(hx_check_within("slots", count, pool->slots.count, MOST_SLOTS));
    if (!HX_RESERVE(pool->slots, count)) {
        return hx_fail_memory();
    }
    for (int slot = pool->slots.count; slot < count; slot++) {
        HX_TRY(hx_check(generations[slot] > 0, "generation", "must not be 0", 0));
        HX_PUT(pool->slots, (hx_slot){.generation = generations[slot], .next_free = UNCLAIMED});
    }
    return HEXA_OK;
}

hexa_status hx_keep_generations(hx_archive *archive, hx_kind kind) {
    hx_pool *pool = &archive->world->pools[kind];
    int count = pool->slots.count;
    uint32_t *own = hx_archive_allocate(archive, count, sizeof *own);
    for (int slot = 0; own && slot < count; slot++) {
        own[slot] = pool->slots.items[slot].generation;
    }
    const uint32_t *generations = hx_keep_list(archive, 1, own, &count, 1, sizeof *own);
    HX_TRY(hx_archive_status(archive));
    return archive->reading ? make_slots(pool, generations, count) : HEXA_OK;
}

static hexa_status free_slots(hexa_world *world, hx_kind kind, const int *slots, int count) {
    for (int i = count - 1; i >= 0; i--) {
        HX_TRY(hx_claim_slot(world, kind, slots[i]));
    }
    for (int slot = 0; slot < hx_slot_count(world, kind); slot++) {
        const hx_slot *own = &world->pools[kind].slots.items[slot];
        HX_TRY(hx_check(own->next_free != UNCLAIMED || own->generation == UINT32_MAX, "slot",
                        "is neither free nor in use", slot));
    }
    return HEXA_OK;
}

hexa_status hx_keep_free_slots(hx_archive *archive, hx_kind kind) {
    const hx_pool *pool = &archive->world->pools[kind];
    int *own = hx_archive_allocate(archive, pool->slots.count - pool->count, sizeof *own);
    int count = 0;
    for (int next = pool->first_free; own && next > 0;
         next = pool->slots.items[next - 1].next_free) {
        own[count++] = next - 1;
    }
    const int *slots = hx_keep_list(archive, 1, own, &count, 1, sizeof *own);
    HX_TRY(hx_archive_status(archive));
    return archive->reading ? free_slots(archive->world, kind, slots, count) : HEXA_OK;
}

#include "physics/part.h"

#include "base/check.h"
#include "base/memory.h"
#include "physics/world.h"

hexa_status hx_part_create(hexa_world *world, const hx_part_class *type, size_t size,
                           hx_object *host, hx_part **part) {
    HX_TRY(hx_pool_reserve(world, HX_PART, 1));
    hx_part *made = hx_allocate(1, size);
    if (!made) {
        return hx_fail_memory();
    }
    *made = (hx_part){.type = type, .world = world, .host = host};
    if (host) {
        made->sibling = host->parts;
        host->parts = made;
    }
    hx_pool_add(world, HX_PART, &made->object, size);
    world->feeler_count += type->feel != NULL;
    *part = made;
    return HEXA_OK;
}

hexa_status hx_part_find(const hexa_world *world, const hx_part_class *type, hexa_id id,
                         hx_part **part) {
    hx_object *object;
    HX_TRY(hx_object_find(world, HX_PART, id, type->name, &object));
    *part = (hx_part *)object;
    return (*part)->type == type
               ? HEXA_OK
               : hx_fail(HEXA_ERROR_ID, type->name, "is the id of another kind of thing");
}

const hx_part_class *hx_part_class_of(const hexa_world *world, hexa_id id) {
    const hx_part *part = (hx_part *)hx_object_peek(world, HX_PART, id);
    return part ? part->type : NULL;
}

static void leave_host(hx_part *part) {
    hx_part **link = &part->host->parts;
    while (*link != part) {
        link = &(*link)->sibling;
    }
    *link = part->sibling;
}

void hx_part_destroy(hx_part *part) {
    if (part->host) {
        leave_host(part);
    }
    hx_object_drop_parts(&part->object);
    if (part->type->destroy) {
        part->type->destroy(part);
    }
    part->world->feeler_count -= part->type->feel != NULL;
    hx_pool_remove(part->world, HX_PART, &part->object);
}

uint64_t hx_part_draw_key(const hx_part *part, int piece) {
    return hx_draw_key(part->world, HX_PART, &part->object, piece);
}

int64_t hx_world_step_count(const hexa_world *world) {
    return world->step;
}

// Putting a loaded world in the place of another, so that the host's pointer to it stays good.
#include "physics/constraint.h"
#include "physics/multibody/multibody.h"
#include "physics/save/sections.h"
#include "physics/save/whole_world.h"

// A key stands for one geometry, and after a rollback an id may come to stand for another.
static bool looks_the_same(hx_kind kind, const hx_object *a, const hx_object *b) {
    if (kind == HX_SHAPE) {
        return hx_is_same_geometry(&((const hx_shape *)a)->geometry.form,
                                   &((const hx_shape *)b)->geometry.form);
    }
    return kind != HX_MULTIBODY || ((const hx_multibody *)a)->appearance.store ==
                                       ((const hx_multibody *)b)->appearance.store;
}

static void inherit(hx_kind kind, hx_object *object, hx_object *former,
                    const hx_part_formats *formats) {
    if (kind == HX_PART) {
        hx_part *part = (hx_part *)object;
        const hx_part_format *format = formats->items[hx_part_format_index(formats, part)];
        if (part->type != ((hx_part *)former)->type) {
            return;
        }
        if (format->inherit) {
            format->inherit(part, (hx_part *)former);
        }
    }
    object->user = former->user;
    object->birth = looks_the_same(kind, object, former) ? former->birth : object->birth;
}

static void point_back(hexa_world *world) {
    for (int slot = 0; slot < hx_slot_count(world, HX_JOINT); slot++) {
        hx_constraint *joint = (hx_constraint *)hx_object_at(world, HX_JOINT, slot);
        if (joint) {
            joint->world = world;
        }
    }
    for (int slot = 0; slot < hx_slot_count(world, HX_PART); slot++) {
        hx_part *part = (hx_part *)hx_object_at(world, HX_PART, slot);
        if (part) {
            part->world = world;
        }
    }
}

void hx_world_replace(hexa_world *world, hexa_world *loaded, const hx_part_formats *formats) {
    for (hx_kind kind = 0; kind < HX_KIND_COUNT; kind++) {
        for (int slot = 0; slot < hx_slot_count(loaded, kind); slot++) {
            hx_object *object = hx_object_at(loaded, kind, slot);
            hx_object *former = object ? hx_object_peek(world, kind, object->id) : NULL;
            if (former) {
                inherit(kind, object, former, formats);
            }
        }
    }
    loaded->def.user = world->def.user;
    loaded->serial = world->serial;
    hexa_world old = *world;
    *world = *loaded;
    *loaded = old;
    point_back(world);
    point_back(loaded);
    hexa_world_destroy(loaded);
}

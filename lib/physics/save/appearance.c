// A multibody's visuals. An appearance that several share is saved once, and so is each mesh in it.
#include <string.h>

#include "base/memory.h"
#include "physics/multibody/multibody.h"
#include "physics/save/sections.h"

// The first visual with the same mesh.
static int first_sharer(const hexa_visual *visuals, int index) {
    const hexa_vec3 *vertices = visuals[index].geometry.vertices;
    int first = vertices ? 0 : index;
    while (visuals[first].geometry.vertices != vertices) {
        first++;
    }
    return first;
}

static void keep_visual(hx_archive *archive, hexa_visual *visuals, int index) {
    hexa_visual *visual = &visuals[index];
    int first = first_sharer(visuals, index);
    HX_KEEP_INTEGER(archive, 1, visual->link, 0, HEXA_MAX_LINKS - 1);
    hx_keep_pose(archive, 2, &visual->pose);
    HX_KEEP(archive, 3, HX_CHECKED_LATER, HX_RGBA(visual->color));
    if (hx_comes_next(archive, 4, first < index)) {
        HX_KEEP_INTEGER(archive, 4, first, 0, index);
        visual->geometry = visuals[first].geometry;
    } else {
        hx_keep_geometry(archive, 5, &visual->geometry);
    }
}

static bool is_same_visual(const hexa_visual *a, const hexa_visual *b) {
    const hexa_visual *both[] = {a, b};
    double numbers[2][11];
    for (int i = 0; i < 2; i++) {
        memcpy(numbers[i], &both[i]->pose, sizeof(hexa_pose));
        memcpy(numbers[i] + 7, &both[i]->color, sizeof(hexa_color));
    }
    bool same = a->link == b->link;
    for (int i = 0; i < HX_COUNT_OF(numbers[0]); i++) {
        same = same && numbers[0][i] == numbers[1][i];
    }
    return same && hx_is_same_geometry(&a->geometry, &b->geometry);
}

static bool has_visuals(const hx_multibody *multibody, const hexa_visual *visuals, int count) {
    bool same = multibody && multibody->appearance.count == count;
    for (int i = 0; same && i < count; i++) {
        same = is_same_visual(&multibody->appearance.visuals[i], &visuals[i]);
    }
    return same;
}

static hexa_status make_appearance(const hexa_visual *visuals, int count,
                                   hexa_appearance *appearance) {
    hexa_appearance *made;
    HX_TRY(hexa_appearance_create(visuals, count, &made));
    for (int i = 0; i < count; i++) {
        made->store->visuals[i].pose = visuals[i].pose; // which has been normalised once already
    }
    *appearance = hx_appearance_share(made);
    hexa_appearance_destroy(made);
    return HEXA_OK;
}

hexa_status hx_keep_appearance(hx_archive *archive, int slot, hexa_appearance *appearance) {
    const hexa_world *world = archive->world;
    int owner =
        hx_keep_owner(archive, 1, appearance->store, slot, hx_slot_count(world, HX_MULTIBODY));
    if (owner != slot) {
        const hx_multibody *sharer = (const hx_multibody *)hx_object_at(world, HX_MULTIBODY, owner);
        HX_TRY(hx_check(sharer && sharer->appearance.store, "appearance",
                        "must be that of an earlier multibody", owner));
        *appearance = archive->reading ? hx_appearance_share(&sharer->appearance) : *appearance;
        return HEXA_OK;
    }
    int count = appearance->count;
    HX_KEEP_INTEGER(archive, 2, count, 1, HEXA_MAX_VISUALS);
    hexa_visual *visuals = hx_archive_allocate(archive, count, sizeof *visuals);
    if (visuals && !archive->reading) { // other threads may be reading the store
        memcpy(visuals, appearance->visuals, (size_t)count * sizeof *visuals);
    }
    int kept = 0;
    for (; visuals && kept < count && hx_record_open(archive, 3, true); kept++) {
        keep_visual(archive, visuals, kept);
        hx_record_close(archive);
    }
    HX_TRY(hx_archive_status(archive));
    HX_TRY(hx_check(kept == count, "visuals", "are too few", kept));
    if (!archive->reading) {
        return HEXA_OK;
    }
    const hx_multibody *former =
        (const hx_multibody *)hx_former_object(archive, HX_MULTIBODY, slot);
    if (has_visuals(former, visuals, count)) {
        *appearance = hx_appearance_share(&former->appearance);
        return HEXA_OK;
    }
    return make_appearance(visuals, count, appearance);
}

#include "physics/multibody/appearance.h"

#include <string.h>

#include "base/check.h"
#include "base/frame.h"
#include "base/memory.h"
#include "collision/geometry.h"
#include "physics/def_checks.h"

static bool same_mesh(const hexa_geometry *a, const hexa_geometry *b) {
    return a->kind == b->kind && a->vertices == b->vertices && a->triangles == b->triangles &&
           a->vertex_count == b->vertex_count && a->triangle_count == b->triangle_count;
}

static hexa_status copy_mesh(const hexa_geometry *mesh, hx_arena *arena, hexa_geometry *copy) {
    size_t corner_count = 3 * (size_t)mesh->triangle_count;
    hexa_vec3 *vertices;
    int *corners;
    HX_ALLOCATE(arena, vertices, mesh->vertex_count);
    HX_ALLOCATE(arena, corners, corner_count);
    memcpy(vertices, mesh->vertices, (size_t)mesh->vertex_count * sizeof *vertices);
    memcpy(corners, mesh->triangles, corner_count * sizeof *corners);
    *copy = hexa_geometry_mesh(vertices, mesh->vertex_count, corners, mesh->triangle_count);
    return HEXA_OK;
}

static hexa_status copy_geometry(const hexa_visual *given, int index, hx_arena *arena,
                                 hexa_visual *copies) {
    const hexa_geometry *form = &given[index].geometry;
    bool mesh = form->kind == HEXA_GEOMETRY_MESH;
    for (int i = 0; mesh && i < index; i++) {
        if (same_mesh(&given[i].geometry, form)) {
            copies[index].geometry = copies[i].geometry;
            return HEXA_OK;
        }
    }
    HX_TRY(hx_check_geometry(form));
    HX_TRY(hx_check(!hx_is_ground(form->kind) && form->kind != HEXA_GEOMETRY_HULL, "geometry.kind",
                    "must be a sphere, box, capsule, cylinder or mesh", form->kind));
    copies[index].geometry = (hexa_geometry){
        .kind = form->kind, .radius = form->radius, .length = form->length, .size = form->size};
    return mesh ? copy_mesh(form, arena, &copies[index].geometry) : HEXA_OK;
}

static hexa_status copy_visual(const hexa_visual *given, int index, hx_arena *arena,
                               hexa_visual *copies) {
    HX_TRY(hx_check_index("link", given[index].link, HEXA_MAX_LINKS));
    HX_TRY(hx_check_pose("pose", given[index].pose));
    HX_TRY(hx_check_color(given[index].color));
    copies[index] = given[index];
    copies[index].pose = hx_pose_normalize(given[index].pose);
    return copy_geometry(given, index, arena, copies);
}

static hexa_status fill(hexa_appearance *made, const hexa_visual *visuals, int count) {
    made->store = hx_allocate(1, sizeof *made->store);
    if (!made->store) {
        return hx_fail_memory();
    }
    atomic_init(&made->store->users, 1);
    hexa_visual *copies;
    HX_ALLOCATE(&made->store->arena, copies, count);
    for (int i = 0; i < count; i++) {
        HX_TRY(hx_at_index(copy_visual(visuals, i, &made->store->arena, copies), i));
    }
    made->visuals = made->store->visuals = copies;
    made->count = count;
    return HEXA_OK;
}

hexa_status hexa_appearance_create(const hexa_visual *visuals, int count,
                                   hexa_appearance **appearance) {
    HX_REQUIRE(visuals);
    HX_REQUIRE(appearance);
    HX_TRY(hx_check(count >= 1 && count <= HEXA_MAX_VISUALS, "count",
                    "must be from 1 to HEXA_MAX_VISUALS", count));
    hexa_appearance *made = hx_allocate(1, sizeof *made);
    hexa_status status = made ? fill(made, visuals, count) : hx_fail_memory();
    if (status != HEXA_OK) {
        hexa_appearance_destroy(made);
        return status;
    }
    *appearance = made;
    return HEXA_OK;
}

void hexa_appearance_destroy(hexa_appearance *appearance) {
    if (appearance) {
        hx_appearance_release(appearance);
        hx_free(appearance);
    }
}

hexa_status hexa_appearance_get_visuals(const hexa_appearance *appearance,
                                        const hexa_visual **visuals, int *count) {
    HX_REQUIRE(appearance);
    HX_REQUIRE(visuals);
    HX_REQUIRE(count);
    *visuals = appearance->visuals;
    *count = appearance->count;
    return HEXA_OK;
}

hexa_appearance hx_appearance_share(const hexa_appearance *appearance) {
    if (!appearance) {
        return (hexa_appearance){0};
    }
    atomic_fetch_add(&appearance->store->users, 1);
    return *appearance;
}

void hx_appearance_release(hexa_appearance *appearance) {
    if (appearance->store && atomic_fetch_sub(&appearance->store->users, 1) == 1) {
        hx_arena_free(&appearance->store->arena);
        hx_free(appearance->store);
    }
    *appearance = (hexa_appearance){0};
}

hexa_status hx_check_appearance(const hexa_appearance *appearance, int link_count) {
    for (int i = 0; appearance && i < appearance->count; i++) {
        int link = appearance->visuals[i].link;
        HX_TRY(hx_at_index(
            hx_check(link < link_count, "appearance", "is on a link that there is not", link), i));
    }
    return HEXA_OK;
}

bool hx_appearance_covers(const hexa_appearance *appearance, int link) {
    for (int i = 0; i < appearance->count; i++) {
        if (appearance->visuals[i].link == link) {
            return true;
        }
    }
    return false;
}

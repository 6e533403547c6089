// A decoded mesh's triangles, with the vertices that they repeat made one.
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "io/mesh/mesh.h"

// Open addressing: each slot holds a kept vertex's index plus one.
typedef struct vertex_set {
    int *slots;
    size_t mask;
    hexa_vec3 *kept;
    int count;
} vertex_set;

static size_t hash_vertex(hexa_vec3 vertex) {
    uint64_t words[3];
    memcpy(words, &vertex, sizeof words);
    uint64_t hash = 0;
    for (int i = 0; i < 3; i++) {
        hash ^= words[i];
        hash = hx_random_next(&hash);
    }
    return (size_t)hash;
}

static int index_of(vertex_set *set, hexa_vec3 vertex) {
    size_t slot = hash_vertex(vertex) & set->mask;
    for (; set->slots[slot]; slot = (slot + 1) & set->mask) {
        hexa_vec3 known = set->kept[set->slots[slot] - 1];
        if (known.x == vertex.x && known.y == vertex.y && known.z == vertex.z) {
            return set->slots[slot] - 1;
        }
    }
    set->kept[set->count] = vertex;
    set->slots[slot] = ++set->count;
    return set->count - 1;
}

static hexa_status weld_into(vertex_set *set, const hexa_vec3 *vertices, const uint32_t *corners,
                             size_t count, hx_arena *arena, hexa_geometry *mesh) {
    int *welded;
    HX_ALLOCATE(arena, welded, count);
    for (size_t i = 0; i < count; i++) {
        welded[i] = index_of(set, vertices[corners[i]]);
    }
    hexa_vec3 *kept;
    HX_ALLOCATE(arena, kept, set->count);
    memcpy(kept, set->kept, (size_t)set->count * sizeof *kept);
    *mesh = hexa_geometry_mesh(kept, set->count, welded, (int)(count / 3));
    return HEXA_OK;
}

static hexa_status weld(const hexa_vec3 *vertices, const uint32_t *corners, size_t count,
                        hx_arena *arena, hexa_geometry *mesh) {
    size_t slot_count = 4;
    while (slot_count < count + count / 2) {
        slot_count *= 2;
    }
    vertex_set set = {hx_allocate(slot_count, sizeof(int)), slot_count - 1,
                      hx_allocate(count, sizeof(hexa_vec3)), 0};
    hexa_status status = set.slots && set.kept
                             ? weld_into(&set, vertices, corners, count, arena, mesh)
                             : hx_fail_memory();
    hx_free(set.slots);
    hx_free(set.kept);
    return status;
}

hexa_status hx_mesh_weld(const hx_decoded_mesh *mesh, hx_arena *arena, hx_mesh_surface *surface) {
    HX_TRY(hx_buffer_status(&mesh->corners));
    HX_TRY(hx_buffer_status(&mesh->parts));
    const hexa_vec3 *vertices = (const void *)mesh->vertices.data;
    const uint32_t *corners = (const void *)mesh->corners.data;
    const hx_decoded_part *runs = (const void *)mesh->parts.data;
    size_t run_count = mesh->parts.size / sizeof *runs;
    hx_mesh_part *parts;
    HX_ALLOCATE(arena, parts, run_count);
    *surface = (hx_mesh_surface){parts, 0};
    for (size_t i = 0; i < run_count; i++) {
        size_t first = runs[i].first_corner;
        size_t end =
            i + 1 < run_count ? runs[i + 1].first_corner : mesh->corners.size / sizeof *corners;
        if (end - first >= 3) {
            hx_mesh_part *part = &parts[surface->count++];
            part->color = runs[i].color;
            HX_TRY(weld(vertices, corners + first, (end - first) / 3 * 3, arena, &part->geometry));
        }
    }
    return HEXA_OK;
}

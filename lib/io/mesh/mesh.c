#include "io/mesh/mesh.h"

#include <stdlib.h>
#include <string.h>

#include "collision/bounds.h"
#include "io/file.h"
#include "io/text.h"

enum {
    GRID = 32,
    CELLS = GRID * GRID * GRID
};

#define MAX_COORDINATE 1e9

struct hx_stored_mesh {
    const char *name;
    hexa_geometry mesh;
    struct hx_stored_mesh *previous;
};

static hexa_status refuse(const char *name, const char *reason) {
    return hx_with_name(hx_fail(HEXA_ERROR_FORMAT, "mesh", reason), name);
}

static int grid_step(double offset, double size) {
    return size > 0 ? (int)hx_min(offset / size * GRID, GRID - 1) : 0;
}

static int cell_of(const hx_bounds *bounds, hexa_vec3 vertex) {
    hexa_vec3 offset = hexa_vec3_sub(vertex, bounds->lower);
    hexa_vec3 size = hx_bounds_size(bounds);
    return (grid_step(offset.x, size.x) * GRID + grid_step(offset.y, size.y)) * GRID +
           grid_step(offset.z, size.z);
}

// Marks, by its index plus one, the outermost vertex in each cell of a grid. Returns how many.
static int choose_outermost(const hexa_vec3 *vertices, size_t count, const hx_bounds *bounds,
                            size_t *chosen) {
    hexa_vec3 center = hx_bounds_center(bounds);
    int kept = 0;
    for (size_t i = 0; i < count; i++) {
        size_t *best = &chosen[cell_of(bounds, vertices[i])];
        kept += *best == 0;
        if (*best == 0 || hexa_vec3_distance(vertices[i], center) >
                              hexa_vec3_distance(vertices[*best - 1], center)) {
            *best = i + 1;
        }
    }
    return kept;
}

static hexa_status thin(const hexa_vec3 *vertices, size_t count, const hx_bounds *bounds,
                        hx_arena *arena, hexa_geometry *mesh) {
    size_t *chosen = calloc(CELLS, sizeof *chosen);
    if (!chosen) {
        return hx_fail_memory();
    }
    int kept_count = choose_outermost(vertices, count, bounds, chosen);
    hexa_vec3 *kept = hx_arena_allocate(arena, (size_t)kept_count, sizeof *kept);
    for (int cell = 0, next = 0; kept && cell < CELLS; cell++) {
        if (chosen[cell]) {
            kept[next++] = vertices[chosen[cell] - 1];
        }
    }
    free(chosen);
    *mesh = hexa_geometry_mesh(kept, kept_count, NULL, 0);
    return kept ? HEXA_OK : hx_fail_memory();
}

static hexa_status outline(const hx_buffer *decoded, const char *name, hx_arena *arena,
                           hexa_geometry *mesh) {
    HX_TRY(hx_buffer_status(decoded));
    const hexa_vec3 *vertices = (const void *)decoded->data;
    size_t count = decoded->size / sizeof *vertices;
    hx_bounds bounds = hx_bounds_empty();
    for (size_t i = 0; i < count; i++) {
        if (!(hexa_vec3_length(vertices[i]) < MAX_COORDINATE)) {
            return refuse(name, "has a vertex that is NaN or absurdly far");
        }
        hx_bounds_add(&bounds, vertices[i]);
    }
    return thin(vertices, count, &bounds, arena, mesh);
}

hexa_status hx_mesh_decode(const void *bytes, size_t size, const char *name, hx_arena *arena,
                           hexa_geometry *mesh) {
    bool for_assimp = hx_text_ends_with(name, ".dae") || hx_text_ends_with(name, ".obj");
    if (!for_assimp && !hx_text_ends_with(name, ".stl")) {
        return refuse(name, "is not STL, DAE or OBJ");
    }
    hx_buffer vertices = {0};
    hexa_status status = for_assimp ? hx_assimp_decode(bytes, size, name, &vertices)
                                    : hx_stl_decode(bytes, size, name, &vertices);
    status = status == HEXA_OK ? outline(&vertices, name, arena, mesh) : status;
    hx_buffer_free(&vertices);
    return status;
}

static hexa_status fail_missing(const char *name, const char *reason) {
    return hx_with_name(hx_fail(HEXA_ERROR_IO, "mesh", reason), name);
}

static hexa_status decode_within_limits(hx_mesh_store *store, const void *bytes, size_t size,
                                        const char *name, hexa_geometry *mesh) {
    HX_TRY(hx_check_file_size(name, size, HEXA_MAX_MESH_BYTES));
    store->bytes_read += size;
    if (store->bytes_read > 4 * (size_t)HEXA_MAX_MESH_BYTES) {
        return hx_fail_value(HEXA_ERROR_LIMIT, "meshes", "together pass the limit in bytes",
                             (double)store->bytes_read);
    }
    return hx_mesh_decode(bytes, size, name, store->arena, mesh);
}

static hexa_status load_from_host(hx_mesh_store *store, const char *name, hexa_geometry *mesh) {
    const void *bytes = NULL;
    size_t size = 0;
    if (!store->def->read_mesh(store->def->context, name, &bytes, &size) || !bytes) {
        return fail_missing(name, "was not supplied by read_mesh");
    }
    return decode_within_limits(store, bytes, size, name, mesh);
}

static hexa_status load_from_disk(hx_mesh_store *store, const char *name, hexa_geometry *mesh) {
    hx_buffer path = {0};
    hx_buffer bytes = {0};
    bool found = hx_mesh_find(name, store->def->mesh_folder, &path) ||
                 hx_mesh_find(name, store->folder, &path);
    hexa_status status = found ? hx_file_read(path.data, HEXA_MAX_MESH_BYTES, &bytes)
                               : fail_missing(name, "was not found");
    if (status == HEXA_OK) {
        status = decode_within_limits(store, bytes.data, bytes.size, name, mesh);
    }
    hx_buffer_free(&bytes);
    hx_buffer_free(&path);
    return status;
}

hexa_status hx_mesh_store_get(hx_mesh_store *store, const char *name, hexa_geometry *mesh) {
    struct hx_stored_mesh *stored = store->latest;
    while (stored && strcmp(stored->name, name) != 0) {
        stored = stored->previous;
    }
    if (stored) {
        *mesh = stored->mesh;
        return HEXA_OK;
    }
    HX_TRY(store->def->read_mesh ? load_from_host(store, name, mesh)
                                 : load_from_disk(store, name, mesh));
    HX_ALLOCATE(store->arena, stored, 1);
    *stored = (struct hx_stored_mesh){name, *mesh, store->latest};
    store->latest = stored;
    return HEXA_OK;
}

#include "io/mesh/mesh.h"

#include <string.h>

#include "base/memory.h"
#include "collision/bounds.h"
#include "io/text.h"

enum {
    GRID = 32,
    CELLS = GRID * GRID * GRID
};

#define MAX_COORDINATE 1e9

struct hx_stored_mesh {
    const char *name;
    hexa_geometry outline;
    hx_mesh_surface surface;
    hexa_error failure; // whose status is HEXA_OK if there was none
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
    size_t *chosen = hx_allocate(CELLS, sizeof *chosen);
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
    hx_free(chosen);
    *mesh = hexa_geometry_mesh(kept, kept_count, NULL, 0);
    return kept ? HEXA_OK : hx_fail_memory();
}

static hexa_status trace_outline(const hx_buffer *decoded, const char *name, hx_arena *arena,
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
                           hexa_geometry *outline, hx_mesh_surface *surface) {
    bool for_assimp = hx_text_ends_with(name, ".dae") || hx_text_ends_with(name, ".obj");
    if (!for_assimp && !hx_text_ends_with(name, ".stl")) {
        return refuse(name, "is not STL, DAE or OBJ");
    }
    hx_decoded_mesh mesh = {0};
    hexa_status status = for_assimp ? hx_assimp_decode(bytes, size, name, &mesh)
                                    : hx_stl_decode(bytes, size, name, &mesh);
    status = status == HEXA_OK ? trace_outline(&mesh.vertices, name, arena, outline) : status;
    status = status == HEXA_OK && surface ? hx_mesh_weld(&mesh, arena, surface) : status;
    hx_buffer_free(&mesh.vertices);
    hx_buffer_free(&mesh.corners);
    hx_buffer_free(&mesh.parts);
    return status;
}

static hexa_status load(hx_reading *reading, struct hx_stored_mesh *stored, hx_buffer *bytes) {
    const size_t most = 4 * (size_t)HEXA_MAX_MESH_BYTES;
    HX_TRY(reading->mesh_bytes <= most ? hx_reading_get_mesh(reading, stored->name, bytes)
                                       : HEXA_OK);
    reading->mesh_bytes += bytes->size;
    if (reading->mesh_bytes > most) {
        return hx_fail_value(HEXA_ERROR_LIMIT, "meshes", "together pass the limit in bytes",
                             (double)reading->mesh_bytes);
    }
    bool whole = reading->def->visuals || reading->needs_surfaces;
    return hx_mesh_decode(bytes->data ? bytes->data : "", bytes->size, stored->name,
                          &reading->draft->arena, &stored->outline,
                          whole ? &stored->surface : NULL);
}

static hexa_status find_stored(hx_reading *reading, const char *name,
                               const struct hx_stored_mesh **found) {
    struct hx_stored_mesh *stored = reading->meshes;
    while (stored && strcmp(stored->name, name) != 0) {
        stored = stored->previous;
    }
    if (!stored) {
        HX_ALLOCATE(&reading->draft->arena, stored, 1);
        *stored = (struct hx_stored_mesh){.name = name, .previous = reading->meshes};
        reading->meshes = stored;
        hx_buffer bytes = {0};
        if (load(reading, stored, &bytes) != HEXA_OK) {
            stored->failure = *hexa_error_last();
        }
        hx_buffer_free(&bytes);
    }
    *found = stored;
    return HEXA_OK;
}

// A fault inside a mesh of text has that file's own line; any other has the line that names it.
hexa_status hx_mesh_read(hx_reading *reading, const hx_xml *element, const char *name,
                         hx_draft_shape *shape) {
    const struct hx_stored_mesh *stored;
    HX_TRY(find_stored(reading, name, &stored));
    if (stored->failure.status != HEXA_OK) {
        hexa_status status = hx_error_restore(&stored->failure);
        return stored->failure.line > 0
                   ? status
                   : hx_at_label(hx_with_name(status, name), hx_xml_label(element, name));
    }
    shape->geometry = stored->outline;
    shape->surface = stored->surface;
    return HEXA_OK;
}

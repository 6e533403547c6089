#include "collision/geometry.h"

#include <string.h>

#include "base/check.h"
#include "base/memory.h"
#include "collision/store.h"

#define LEAST_AREA 1e-14   // m^2, twice over, of a triangle that has a normal
#define THINNEST_MESH 0.05 // of its length: the thickness that even a sheet is taken to have

static double least_width(const hx_bounds *bounds) {
    hexa_vec3 size = hx_bounds_size(bounds);
    return hx_min(size.x, hx_min(size.y, size.z));
}

static void set_bounds(hx_geometry *geometry, hx_bounds bounds) {
    geometry->bounds = bounds;
    geometry->size = hexa_vec3_length(hx_bounds_half(&bounds));
}

static hexa_status copy_heightfield(const hexa_geometry *field, hx_geometry *copy) {
    int count = field->columns * field->rows;
    double *heights;
    HX_ALLOCATE(&copy->store->arena, heights, count);
    copy->form.heights = memcpy(heights, field->heights, (size_t)count * sizeof *heights);
    hx_bounds bounds = hx_bounds_around((hexa_vec3){0, 0, heights[0]},
                                        (hexa_vec3){field->size.x / 2, field->size.y / 2, 0});
    for (int i = 0; i < count; i++) {
        hx_bounds_add(&bounds, (hexa_vec3){0, 0, heights[i]});
    }
    bounds.lower.z -= HX_HEIGHTFIELD_DEPTH;
    set_bounds(copy, bounds);
    copy->center = (hexa_vec3){0, 0, bounds.lower.z};
    return hx_height_levels_build(copy);
}

static hexa_status copy_hull(const hexa_geometry *points, hx_geometry *copy) {
    hexa_vec3 *kept;
    HX_ALLOCATE(&copy->store->arena, kept, points->vertex_count);
    copy->store->hull_points =
        memcpy(kept, points->vertices, (size_t)points->vertex_count * sizeof *kept);
    copy->store->hull_point_count = points->vertex_count;
    set_bounds(copy, hx_bounds_of_points(points->vertices, points->vertex_count));
    HX_TRY(hx_hull_build(points->vertices, points->vertex_count, copy));
    HX_TRY(hx_topology_build(copy));
    return hx_hull_faces_build(copy);
}

// Returns how many have some area.
static int copy_triangles(const hexa_geometry *mesh, int *triangles) {
    ptrdiff_t kept = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        if (hexa_vec3_length(hx_triangle_area_vector(hx_mesh_triangle(mesh, i))) > LEAST_AREA) {
            memcpy(triangles + 3 * kept++, mesh->triangles + 3 * (ptrdiff_t)i, 3 * sizeof(int));
        }
    }
    return (int)kept;
}

// Copies only those that the triangles use, and renumbers the triangles.
static hexa_status copy_vertices(const hexa_geometry *mesh, int *triangles, hx_geometry *copy) {
    hexa_vec3 *vertices;
    HX_ALLOCATE(&copy->store->arena, vertices, mesh->vertex_count);
    int *new_index = hx_allocate((size_t)mesh->vertex_count, sizeof(int));
    if (!new_index) {
        return hx_fail_memory();
    }
    for (int i = 0; i < 3 * copy->form.triangle_count; i++) {
        new_index[triangles[i]] = 1;
    }
    int kept = 0;
    for (int i = 0; i < mesh->vertex_count; i++) {
        if (new_index[i]) {
            vertices[kept] = mesh->vertices[i];
            new_index[i] = kept++;
        }
    }
    for (int i = 0; i < 3 * copy->form.triangle_count; i++) {
        triangles[i] = new_index[triangles[i]];
    }
    hx_free(new_index);
    copy->form.vertices = vertices;
    copy->form.vertex_count = kept;
    return HEXA_OK;
}

static hexa_status copy_mesh(const hexa_geometry *mesh, hx_geometry *copy) {
    int *triangles;
    HX_ALLOCATE(&copy->store->arena, triangles, 3 * (size_t)mesh->triangle_count);
    copy->form.triangles = triangles;
    copy->form.triangle_count = copy_triangles(mesh, triangles);
    HX_TRY(hx_check(copy->form.triangle_count > 0, "geometry.triangles", "must have some area", 0));
    HX_TRY(copy_vertices(mesh, triangles, copy));
    set_bounds(copy, hx_bounds_of_points(copy->form.vertices, copy->form.vertex_count));
    copy->center = hx_bounds_center(&copy->bounds);
    copy->thickness =
        hx_max(least_width(&copy->bounds), THINNEST_MESH * hx_bounds_longest(&copy->bounds));
    HX_TRY(hx_topology_build(copy));
    return hx_triangle_tree_build(copy);
}

static hexa_vec3 primitive_half(const hexa_geometry *geometry) {
    double radius = geometry->radius;
    switch (geometry->kind) {
    case HEXA_GEOMETRY_SPHERE:
        return (hexa_vec3){radius, radius, radius};
    case HEXA_GEOMETRY_BOX:
        return hexa_vec3_scale(geometry->size, 0.5);
    case HEXA_GEOMETRY_CAPSULE:
        return (hexa_vec3){radius, radius, geometry->length / 2 + radius};
    case HEXA_GEOMETRY_CYLINDER:
        return (hexa_vec3){radius, radius, geometry->length / 2};
    default:
        return (hexa_vec3){0, 0, 0};
    }
}

static hexa_status copy_arrays(const hexa_geometry *geometry, hx_geometry *copy) {
    copy->store = hx_allocate(1, sizeof *copy->store);
    if (!copy->store) {
        return hx_fail_memory();
    }
    atomic_init(&copy->store->users, 1);
    if (geometry->kind == HEXA_GEOMETRY_HEIGHTFIELD) {
        return copy_heightfield(geometry, copy);
    }
    return geometry->kind == HEXA_GEOMETRY_HULL ? copy_hull(geometry, copy)
                                                : copy_mesh(geometry, copy);
}

hexa_status hx_geometry_copy(const hexa_geometry *geometry, hx_geometry *copy) {
    *copy = (hx_geometry){.form = *geometry, .size = HUGE_VAL, .thickness = HUGE_VAL};
    copy->form.heights = NULL;
    copy->form.vertices = NULL;
    copy->form.triangles = NULL;
    if (geometry->kind == HEXA_GEOMETRY_HULL || hx_is_surface(geometry->kind)) {
        hexa_status status = copy_arrays(geometry, copy);
        if (status != HEXA_OK) {
            hx_geometry_free(copy);
        }
        return status;
    }
    if (geometry->kind != HEXA_GEOMETRY_PLANE) {
        set_bounds(copy, hx_bounds_around((hexa_vec3){0, 0, 0}, primitive_half(geometry)));
        copy->thickness = least_width(&copy->bounds);
    }
    return HEXA_OK;
}

hx_geometry hx_geometry_share(const hx_geometry *geometry) {
    if (geometry->store) {
        atomic_fetch_add(&geometry->store->users, 1);
    }
    return *geometry;
}

void hx_geometry_free(hx_geometry *geometry) {
    if (geometry->store && atomic_fetch_sub(&geometry->store->users, 1) == 1) {
        hx_arena_free(&geometry->store->arena);
        hx_free(geometry->store);
    }
    *geometry = (hx_geometry){0};
}

hexa_status hexa_shared_geometry_create(const hexa_geometry *geometry,
                                        hexa_shared_geometry **shared) {
    HX_REQUIRE(geometry);
    HX_REQUIRE(shared);
    HX_TRY(hx_check_geometry(geometry));
    hx_geometry *made = hx_allocate(1, sizeof *made);
    hexa_status status = made ? hx_geometry_copy(geometry, made) : hx_fail_memory();
    if (status != HEXA_OK) {
        hx_free(made);
        return status;
    }
    *shared = made;
    return HEXA_OK;
}

void hexa_shared_geometry_destroy(hexa_shared_geometry *shared) {
    if (shared) {
        hx_geometry_free(shared);
        hx_free(shared);
    }
}

static hx_bounds bounds_of_vertices(const hexa_geometry *form, const hx_frame *frame) {
    hexa_vec3 first = hx_frame_apply(frame, form->vertices[0]);
    hx_bounds bounds = {first, first};
    for (int i = 1; i < form->vertex_count; i++) {
        hexa_vec3 point = hx_frame_apply(frame, form->vertices[i]);
        bounds = hx_bounds_join(&bounds, &(hx_bounds){point, point});
    }
    return bounds;
}

// As hypot(), which is slow for guarding against overflow.
static double across(double a, double b) {
    return sqrt(a * a + b * b);
}

hx_bounds hx_geometry_bounds(const hx_geometry *geometry, const hx_frame *frame) {
    const hexa_geometry *form = &geometry->form;
    hexa_vec3 along = hexa_vec3_scale(hx_vec3_abs(frame->z), form->length / 2);
    hexa_vec3 round = {1, 1, 1};
    switch (form->kind) {
    case HEXA_GEOMETRY_SPHERE:
        return hx_bounds_around(frame->origin, hexa_vec3_scale(round, form->radius));
    case HEXA_GEOMETRY_CAPSULE:
        return hx_bounds_around(frame->origin, hexa_vec3_add_scaled(along, round, form->radius));
    case HEXA_GEOMETRY_CYLINDER:
        round = (hexa_vec3){across(frame->x.x, frame->y.x), across(frame->x.y, frame->y.y),
                            across(frame->x.z, frame->y.z)};
        return hx_bounds_around(frame->origin, hexa_vec3_add_scaled(along, round, form->radius));
    case HEXA_GEOMETRY_HULL:
        return bounds_of_vertices(form, frame);
    default:
        return hx_bounds_apply(frame, &geometry->bounds);
    }
}

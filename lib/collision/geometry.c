#include "collision/geometry.h"

#include <hexa/world.h>
#include <stdlib.h>
#include <string.h>

#include "base/check.h"

static hexa_status check_size(const char *field, double size) {
    return hx_check(size >= HEXA_MIN_SIZE && size <= HEXA_MAX_SIZE, field,
                    "must be from 1e-5 to 1e5 m", size);
}

static hexa_status check_coordinate(const char *field, double value) {
    return hx_check(fabs(value) <= HEXA_MAX_SIZE, field, "must be within 1e5 m", value);
}

static hexa_status check_count(const char *field, double count, int least, int most) {
    HX_TRY(hx_check(count >= least, field, "is too small", count));
    return count <= most ? HEXA_OK
                         : hx_fail_value(HEXA_ERROR_LIMIT, field, "is over its limit", count);
}

static hexa_status check_heightfield(const hexa_geometry *geometry) {
    HX_REQUIRE(geometry->heights);
    HX_TRY(check_size("geometry.size.x", geometry->size.x));
    HX_TRY(check_size("geometry.size.y", geometry->size.y));
    HX_TRY(check_count("geometry.columns", geometry->columns, 2, HEXA_MAX_VERTICES));
    HX_TRY(check_count("geometry.rows", geometry->rows, 2, HEXA_MAX_VERTICES / geometry->columns));
    for (int i = 0; i < geometry->columns * geometry->rows; i++) {
        HX_TRY(hx_at_index(check_coordinate("geometry.heights", geometry->heights[i]), i));
    }
    return HEXA_OK;
}

static hexa_status check_vertices(const hexa_geometry *geometry, int least, int most) {
    HX_REQUIRE(geometry->vertices);
    HX_TRY(check_count("geometry.vertex_count", geometry->vertex_count, least, most));
    for (int i = 0; i < geometry->vertex_count; i++) {
        HX_TRY(hx_at_index(check_coordinate("geometry.vertices", geometry->vertices[i].x), i));
        HX_TRY(hx_at_index(check_coordinate("geometry.vertices", geometry->vertices[i].y), i));
        HX_TRY(hx_at_index(check_coordinate("geometry.vertices", geometry->vertices[i].z), i));
    }
    return HEXA_OK;
}

static hexa_status check_mesh(const hexa_geometry *geometry) {
    HX_TRY(check_vertices(geometry, 3, HEXA_MAX_VERTICES));
    HX_REQUIRE(geometry->triangles);
    HX_TRY(
        check_count("geometry.triangle_count", geometry->triangle_count, 1, 2 * HEXA_MAX_VERTICES));
    for (int i = 0; i < 3 * geometry->triangle_count; i++) {
        HX_TRY(hx_at_index(
            hx_check_index("geometry.triangles", geometry->triangles[i], geometry->vertex_count),
            i));
    }
    return HEXA_OK;
}

hexa_status hx_check_geometry(const hexa_geometry *geometry) {
    switch (geometry->kind) {
    case HEXA_GEOMETRY_SPHERE:
        return check_size("geometry.radius", geometry->radius);
    case HEXA_GEOMETRY_BOX:
        HX_TRY(check_size("geometry.size.x", geometry->size.x));
        HX_TRY(check_size("geometry.size.y", geometry->size.y));
        return check_size("geometry.size.z", geometry->size.z);
    case HEXA_GEOMETRY_CAPSULE:
        HX_TRY(check_size("geometry.radius", geometry->radius));
        HX_TRY(hx_check_non_negative("geometry.length", geometry->length));
        return check_coordinate("geometry.length", geometry->length);
    case HEXA_GEOMETRY_CYLINDER:
        HX_TRY(check_size("geometry.radius", geometry->radius));
        return check_size("geometry.length", geometry->length);
    case HEXA_GEOMETRY_PLANE:
        return HEXA_OK;
    case HEXA_GEOMETRY_HEIGHTFIELD:
        return check_heightfield(geometry);
    case HEXA_GEOMETRY_HULL:
        return check_vertices(geometry, 4, HEXA_MAX_HULL_POINTS);
    case HEXA_GEOMETRY_MESH:
        return check_mesh(geometry);
    }
    return hx_check(false, "geometry.kind", "is no kind of geometry", geometry->kind);
}

static void *duplicate(const void *items, int count, size_t item_size) {
    void *copy = malloc((size_t)count * item_size);
    return copy ? memcpy(copy, items, (size_t)count * item_size) : NULL;
}

static hexa_status copy_heightfield(const hexa_geometry *field, hx_geometry *copy) {
    int count = field->columns * field->rows;
    copy->heights = duplicate(field->heights, count, sizeof(double));
    copy->bounds = hx_bounds_around((hexa_vec3){0, 0, field->heights[0]},
                                    (hexa_vec3){field->size.x / 2, field->size.y / 2, 0});
    for (int i = 0; i < count; i++) {
        copy->bounds.lower.z = hx_min(copy->bounds.lower.z, field->heights[i]);
        copy->bounds.upper.z = hx_max(copy->bounds.upper.z, field->heights[i]);
    }
    copy->bounds.lower.z -= HX_HEIGHTFIELD_DEPTH;
    return copy->heights ? HEXA_OK : hx_fail_memory();
}

// ODE refuses a mesh that has more vertices than its triangles have corners.
static hexa_status drop_unused_vertices(hx_geometry *mesh) {
    int *new_index = calloc((size_t)mesh->form.vertex_count, sizeof(int));
    if (!new_index) {
        return hx_fail_memory();
    }
    for (int i = 0; i < 3 * mesh->form.triangle_count; i++) {
        new_index[mesh->triangles[i]] = 1;
    }
    int kept = 0;
    for (int i = 0; i < mesh->form.vertex_count; i++) {
        if (new_index[i]) {
            mesh->vertices[kept] = mesh->vertices[i];
            new_index[i] = kept++;
        }
    }
    for (int i = 0; i < 3 * mesh->form.triangle_count; i++) {
        mesh->triangles[i] = new_index[mesh->triangles[i]];
    }
    free(new_index);
    mesh->form.vertex_count = kept;
    mesh->bounds = hx_bounds_of_points(mesh->vertices, kept);
    return HEXA_OK;
}

// Triangles with no area are left out: ODE's colliders abort on their normals.
static hexa_status copy_mesh(const hexa_geometry *mesh, hx_geometry *copy) {
    copy->vertices = duplicate(mesh->vertices, mesh->vertex_count, sizeof(hexa_vec3));
    copy->triangles = duplicate(mesh->triangles, mesh->triangle_count, 3 * sizeof(int));
    if (!copy->vertices || !copy->triangles) {
        return hx_fail_memory();
    }
    ptrdiff_t kept = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        if (hexa_vec3_length(hx_triangle_area_vector(hx_mesh_triangle(mesh, i))) > 1e-14) {
            memcpy(copy->triangles + 3 * kept++, mesh->triangles + 3 * (ptrdiff_t)i,
                   3 * sizeof(int));
        }
    }
    copy->form.triangle_count = (int)kept;
    HX_TRY(hx_check(kept > 0, "geometry.triangles", "must have some area", 0));
    return drop_unused_vertices(copy);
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
    switch (geometry->kind) {
    case HEXA_GEOMETRY_HEIGHTFIELD:
        return copy_heightfield(geometry, copy);
    case HEXA_GEOMETRY_HULL:
        copy->bounds = hx_bounds_of_points(geometry->vertices, geometry->vertex_count);
        return hx_hull_build(geometry->vertices, geometry->vertex_count, copy);
    case HEXA_GEOMETRY_MESH:
        return copy_mesh(geometry, copy);
    default:
        copy->bounds = hx_bounds_around((hexa_vec3){0, 0, 0}, primitive_half(geometry));
        return HEXA_OK;
    }
}

hexa_status hx_geometry_copy(const hexa_geometry *geometry, hx_geometry *copy) {
    *copy = (hx_geometry){.form = *geometry};
    hexa_status status = copy_arrays(geometry, copy);
    if (status != HEXA_OK) {
        hx_geometry_free(copy);
        return status;
    }
    copy->form.heights = copy->heights;
    copy->form.vertices = copy->vertices;
    copy->form.triangles = copy->triangles;
    return HEXA_OK;
}

void hx_geometry_free(hx_geometry *geometry) {
    free(geometry->heights);
    free(geometry->vertices);
    free(geometry->triangles);
    *geometry = (hx_geometry){0};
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
        round = (hexa_vec3){hypot(frame->x.x, frame->y.x), hypot(frame->x.y, frame->y.y),
                            hypot(frame->x.z, frame->y.z)};
        return hx_bounds_around(frame->origin, hexa_vec3_add_scaled(along, round, form->radius));
    case HEXA_GEOMETRY_HULL:
        return bounds_of_vertices(form, frame);
    default:
        return hx_bounds_apply(frame, &geometry->bounds);
    }
}

// What makes a geometry acceptable.
#include <hexa/world.h>

#include "base/check.h"
#include "collision/geometry.h"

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

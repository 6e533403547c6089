#include "physics/collision/collider.h"

#include <stdlib.h>

#include "base/error.h"
#include "physics/ode_guard.h"

// ODE's heightfield is y-up, so its rows run along our -y. It copies the heights.
static void make_heightfield(hx_collider *collider) {
    const hexa_geometry *field = &collider->geometry.form;
    double *flipped = malloc((size_t)field->columns * (size_t)field->rows * sizeof(double));
    if (!flipped) {
        return;
    }
    for (int i = 0; i < field->columns * field->rows; i++) {
        int row = field->rows - 1 - i / field->columns;
        flipped[i] = field->heights[row * field->columns + i % field->columns];
    }
    collider->heightfield = dGeomHeightfieldDataCreate();
    dGeomHeightfieldDataBuildDouble(collider->heightfield, flipped, 1, field->size.x, field->size.y,
                                    field->columns, field->rows, 1, 0, HX_HEIGHTFIELD_DEPTH, 0);
    collider->geom = dCreateHeightfield(NULL, collider->heightfield, 1);
    free(flipped);
}

static dGeomID make_triangles(hx_collider *collider) {
    const hexa_geometry *mesh = &collider->geometry.form;
    hx_ode_lock_meshes();
    collider->triangles = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildDouble(collider->triangles, mesh->vertices, sizeof(hexa_vec3),
                                mesh->vertex_count, mesh->triangles, 3 * mesh->triangle_count,
                                3 * sizeof(int));
    unsigned extras = 1U << dTRIDATAPREPROCESS_BUILD_CONCAVE_EDGES;
    bool made = dGeomTriMeshDataPreprocess2(collider->triangles, extras, NULL) != 0;
    dGeomID geom = made ? dCreateTriMesh(NULL, collider->triangles, NULL, NULL, NULL) : NULL;
    hx_ode_unlock_meshes();
    return geom;
}

static dReal *put_vector(dReal *to, hexa_vec3 v) {
    to[0] = v.x;
    to[1] = v.y;
    to[2] = v.z;
    return to + 3;
}

// Slivers are left out: ODE prints a warning if rounding seems to turn one inside out.
static unsigned put_hull_faces(hx_collider *collider, dReal *planes) {
    const hexa_geometry *hull = &collider->geometry.form;
    double size = hexa_vec3_length(hx_bounds_half(&collider->geometry.bounds));
    unsigned *polygon = collider->hull_polygons;
    unsigned count = 0;
    for (int i = 0; i < hull->triangle_count; i++) {
        hx_triangle triangle = hx_mesh_triangle(hull, i);
        hexa_vec3 outward = hx_triangle_area_vector(triangle);
        double cone = hexa_vec3_dot(outward, hexa_vec3_sub(triangle.a, collider->hull_center));
        if (cone > 1e-13 * size * size * size) {
            planes = put_vector(planes, hexa_vec3_normalize(outward));
            *planes++ = cone / hexa_vec3_length(outward);
            *polygon++ = 3;
            for (int k = 0; k < 3; k++) {
                *polygon++ = (unsigned)hull->triangles[3 * i + k];
            }
            count++;
        }
    }
    return count;
}

static void make_hull(hx_collider *collider) {
    const hexa_geometry *hull = &collider->geometry.form;
    size_t face_numbers = 4 * (size_t)hull->triangle_count;
    collider->hull_numbers =
        malloc((3 * (size_t)hull->vertex_count + face_numbers) * sizeof(dReal));
    collider->hull_polygons = malloc(face_numbers * sizeof(unsigned));
    if (!collider->hull_numbers || !collider->hull_polygons) {
        return;
    }
    for (int i = 0; i < hull->vertex_count; i++) {
        collider->hull_center = hexa_vec3_add_scaled(collider->hull_center, hull->vertices[i],
                                                     1.0 / hull->vertex_count);
    }
    dReal *planes = collider->hull_numbers;
    for (int i = 0; i < hull->vertex_count; i++) {
        planes = put_vector(planes, hexa_vec3_sub(hull->vertices[i], collider->hull_center));
    }
    collider->geom =
        dCreateConvex(NULL, planes, put_hull_faces(collider, planes), collider->hull_numbers,
                      (unsigned)hull->vertex_count, collider->hull_polygons);
}

static dGeomID make_primitive(const hexa_geometry *form) {
    switch (form->kind) {
    case HEXA_GEOMETRY_SPHERE:
        return dCreateSphere(NULL, form->radius);
    case HEXA_GEOMETRY_BOX:
        return dCreateBox(NULL, form->size.x, form->size.y, form->size.z);
    case HEXA_GEOMETRY_CAPSULE:
        return dCreateCapsule(NULL, form->radius, form->length);
    case HEXA_GEOMETRY_CYLINDER:
        return dCreateCylinder(NULL, form->radius, form->length);
    default:
        return dCreatePlane(NULL, 0, 0, 1, 0);
    }
}

static void make_geom(void *context) {
    hx_collider *collider = context;
    switch (collider->geometry.form.kind) {
    case HEXA_GEOMETRY_HEIGHTFIELD:
        make_heightfield(collider);
        break;
    case HEXA_GEOMETRY_HULL:
        collider->skin = make_triangles(collider);
        if (collider->skin) {
            make_hull(collider);
        }
        break;
    case HEXA_GEOMETRY_MESH:
        collider->geom = make_triangles(collider);
        break;
    default:
        collider->geom = make_primitive(&collider->geometry.form);
    }
}

hexa_status hx_collider_create(const hexa_geometry *geometry, hx_collider *collider) {
    *collider = (hx_collider){0};
    HX_TRY(hx_geometry_copy(geometry, &collider->geometry));
    int64_t warnings = 0;
    bool accepted = hx_ode_guard(make_geom, collider, &warnings);
    if (accepted && collider->geom) {
        return HEXA_OK;
    }
    hx_collider_destroy(collider);
    return accepted ? hx_fail_memory()
                    : hx_fail(HEXA_ERROR_ARGUMENT, "geometry", "is too degenerate for ODE");
}

void hx_collider_destroy(hx_collider *collider) {
    if (collider->geom) {
        dGeomDestroy(collider->geom);
    }
    if (collider->heightfield) {
        dGeomHeightfieldDataDestroy(collider->heightfield);
    }
    if (collider->skin) {
        dGeomDestroy(collider->skin);
    }
    if (collider->triangles) {
        dGeomTriMeshDataDestroy(collider->triangles);
    }
    free(collider->hull_numbers);
    free(collider->hull_polygons);
    hx_geometry_free(&collider->geometry);
}

static void put_geom(dGeomID geom, hx_frame f) {
    dMatrix3 rotation = {f.x.x, f.y.x, f.z.x, 0, f.x.y, f.y.y, f.z.y, 0, f.x.z, f.y.z, f.z.z, 0};
    dGeomSetPosition(geom, f.origin.x, f.origin.y, f.origin.z);
    dGeomSetRotation(geom, rotation);
}

// Some colliders read a geom's bounds, which only a space would otherwise keep up to date.
static void refresh_bounds(dGeomID geom) {
    dReal bounds[6];
    dGeomGetAABB(geom, bounds);
}

static void place_geom(const hx_collider *collider) {
    hx_frame f = collider->frame;
    if (collider->geometry.form.kind == HEXA_GEOMETRY_PLANE) {
        dGeomPlaneSetParams(collider->geom, f.z.x, f.z.y, f.z.z, hexa_vec3_dot(f.z, f.origin));
        return;
    }
    if (collider->heightfield) {
        f = (hx_frame){f.x, f.z, hexa_vec3_scale(f.y, -1), f.origin};
    }
    f.origin = hx_frame_apply(&f, collider->hull_center);
    put_geom(collider->geom, f);
    if (hx_is_mesh(collider) || collider->heightfield) {
        refresh_bounds(collider->geom);
    }
}

dGeomID hx_collider_geom(hx_collider *collider) {
    if (!collider->geom_placed) {
        place_geom(collider);
        collider->geom_placed = true;
    }
    return collider->geom;
}

dGeomID hx_collider_geom_against(hx_collider *collider, const hx_collider *other) {
    if (!collider->skin || !hx_is_mesh(other)) {
        return hx_collider_geom(collider);
    }
    put_geom(collider->skin, collider->frame);
    refresh_bounds(collider->skin);
    return collider->skin;
}

#include "physics/ode/geom.h"

#include <stdlib.h>

#include "base/error.h"
#include "physics/ode/guard_private.h"

struct hx_ode_geom {
    hexa_geometry_kind kind;
    dGeomID id;
    dGeomID skin;        // a hull's triangles, for meeting a mesh: ODE's hull lets one through
    hx_frame skin_frame; // where the skin goes when it is needed
    dGeomID probe;       // a mesh's ray, for casts at it

    // What the geoms borrow.
    dHeightfieldDataID heightfield;
    dTriMeshDataID triangles;
    hexa_vec3 hull_center; // ODE wants a hull about a point inside it
    dReal *hull_numbers;   // its points, then its planes
    unsigned *hull_polygons;
};

// ODE's heightfield is y-up, so its rows run along our -y. It copies the heights.
static void make_heightfield(hx_ode_geom *geom, const hexa_geometry *field) {
    double *flipped = malloc((size_t)field->columns * (size_t)field->rows * sizeof(double));
    if (!flipped) {
        return;
    }
    for (int i = 0; i < field->columns * field->rows; i++) {
        int row = field->rows - 1 - i / field->columns;
        flipped[i] = field->heights[row * field->columns + i % field->columns];
    }
    geom->heightfield = dGeomHeightfieldDataCreate();
    dGeomHeightfieldDataBuildDouble(geom->heightfield, flipped, 1, field->size.x, field->size.y,
                                    field->columns, field->rows, 1, 0, HX_HEIGHTFIELD_DEPTH, 0);
    geom->id = dCreateHeightfield(NULL, geom->heightfield, 1);
    free(flipped);
}

static dGeomID make_triangles(hx_ode_geom *geom, const hexa_geometry *mesh) {
    hx_ode_lock_meshes();
    geom->triangles = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildDouble(geom->triangles, mesh->vertices, sizeof(hexa_vec3),
                                mesh->vertex_count, mesh->triangles, 3 * mesh->triangle_count,
                                3 * sizeof(int));
    unsigned extras = 1U << dTRIDATAPREPROCESS_BUILD_CONCAVE_EDGES;
    bool made = dGeomTriMeshDataPreprocess2(geom->triangles, extras, NULL) != 0;
    dGeomID id = made ? dCreateTriMesh(NULL, geom->triangles, NULL, NULL, NULL) : NULL;
    hx_ode_unlock_meshes();
    return id;
}

static dReal *put_vector(dReal *to, hexa_vec3 v) {
    to[0] = v.x;
    to[1] = v.y;
    to[2] = v.z;
    return to + 3;
}

// Slivers are left out: ODE prints a warning if rounding seems to turn one inside out.
static unsigned put_hull_faces(hx_ode_geom *geom, const hx_geometry *geometry, dReal *planes) {
    const hexa_geometry *hull = &geometry->form;
    double size = hexa_vec3_length(hx_bounds_half(&geometry->bounds));
    unsigned *polygon = geom->hull_polygons;
    unsigned count = 0;
    for (int i = 0; i < hull->triangle_count; i++) {
        hx_triangle triangle = hx_mesh_triangle(hull, i);
        hexa_vec3 outward = hx_triangle_area_vector(triangle);
        double cone = hexa_vec3_dot(outward, hexa_vec3_sub(triangle.a, geom->hull_center));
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

static void make_hull(hx_ode_geom *geom, const hx_geometry *geometry) {
    const hexa_geometry *hull = &geometry->form;
    size_t face_numbers = 4 * (size_t)hull->triangle_count;
    geom->hull_numbers = malloc((3 * (size_t)hull->vertex_count + face_numbers) * sizeof(dReal));
    geom->hull_polygons = malloc(face_numbers * sizeof(unsigned));
    if (!geom->hull_numbers || !geom->hull_polygons) {
        return;
    }
    for (int i = 0; i < hull->vertex_count; i++) {
        geom->hull_center =
            hexa_vec3_add_scaled(geom->hull_center, hull->vertices[i], 1.0 / hull->vertex_count);
    }
    dReal *planes = geom->hull_numbers;
    for (int i = 0; i < hull->vertex_count; i++) {
        planes = put_vector(planes, hexa_vec3_sub(hull->vertices[i], geom->hull_center));
    }
    geom->id = dCreateConvex(NULL, planes, put_hull_faces(geom, geometry, planes),
                             geom->hull_numbers, (unsigned)hull->vertex_count, geom->hull_polygons);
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

typedef struct geom_order {
    const hx_geometry *geometry;
    hx_ode_geom *geom;
} geom_order;

static void make_geom(void *context) {
    const geom_order *order = context;
    const hexa_geometry *form = &order->geometry->form;
    hx_ode_geom *geom = order->geom;
    switch (form->kind) {
    case HEXA_GEOMETRY_HEIGHTFIELD:
        make_heightfield(geom, form);
        break;
    case HEXA_GEOMETRY_HULL:
        geom->skin = make_triangles(geom, form);
        if (geom->skin) {
            make_hull(geom, order->geometry);
        }
        break;
    case HEXA_GEOMETRY_MESH:
        geom->probe = dCreateRay(NULL, 1);
        geom->id = make_triangles(geom, form);
        break;
    default:
        geom->id = make_primitive(form);
    }
}

hexa_status hx_ode_geom_create(const hx_geometry *geometry, hx_ode_geom **geom) {
    hx_ode_geom *made = calloc(1, sizeof *made);
    if (!made) {
        return hx_fail_memory();
    }
    made->kind = geometry->form.kind;
    int64_t warnings = 0;
    bool accepted = hx_ode_guard(make_geom, &(geom_order){geometry, made}, &warnings);
    if (accepted && made->id) {
        *geom = made;
        return HEXA_OK;
    }
    hx_ode_geom_destroy(made);
    return accepted ? hx_fail_memory()
                    : hx_fail(HEXA_ERROR_ARGUMENT, "geometry", "is too degenerate for ODE");
}

void hx_ode_geom_destroy(hx_ode_geom *geom) {
    if (geom->probe) {
        dGeomDestroy(geom->probe);
    }
    if (geom->id) {
        dGeomDestroy(geom->id);
    }
    if (geom->heightfield) {
        dGeomHeightfieldDataDestroy(geom->heightfield);
    }
    if (geom->skin) {
        dGeomDestroy(geom->skin);
    }
    if (geom->triangles) {
        dGeomTriMeshDataDestroy(geom->triangles);
    }
    free(geom->hull_numbers);
    free(geom->hull_polygons);
    free(geom);
}

static void put_geom(dGeomID id, hx_frame f) {
    dMatrix3 rotation = {f.x.x, f.y.x, f.z.x, 0, f.x.y, f.y.y, f.z.y, 0, f.x.z, f.y.z, f.z.z, 0};
    dGeomSetPosition(id, f.origin.x, f.origin.y, f.origin.z);
    dGeomSetRotation(id, rotation);
}

// Some colliders read a geom's bounds, which only a space would otherwise keep up to date.
static void refresh_bounds(dGeomID id) {
    dReal bounds[6];
    dGeomGetAABB(id, bounds);
}

static bool is_mesh(const hx_ode_geom *geom) {
    return geom->kind == HEXA_GEOMETRY_MESH;
}

void hx_ode_geom_place(hx_ode_geom *geom, const hx_frame *frame) {
    hx_frame f = *frame;
    if (geom->kind == HEXA_GEOMETRY_PLANE) {
        dGeomPlaneSetParams(geom->id, f.z.x, f.z.y, f.z.z, hexa_vec3_dot(f.z, f.origin));
        return;
    }
    if (geom->skin) {
        geom->skin_frame = f;
    }
    if (geom->heightfield) {
        f = (hx_frame){f.x, f.z, hexa_vec3_scale(f.y, -1), f.origin};
    }
    f.origin = hx_frame_apply(&f, geom->hull_center);
    put_geom(geom->id, f);
    if (is_mesh(geom) || geom->heightfield) {
        refresh_bounds(geom->id);
    }
}

static dGeomID id_against(const hx_ode_geom *geom, const hx_ode_geom *other) {
    if (!geom->skin || !is_mesh(other)) {
        return geom->id;
    }
    put_geom(geom->skin, geom->skin_frame);
    refresh_bounds(geom->skin);
    return geom->skin;
}

// Exactly touching convex pairs, and a sphere centred on a mesh, give zero normals or NaN.
static void add_if_sound(hx_manifold *manifold, const dContactGeom *found) {
    hexa_vec3 point = {found->pos[0], found->pos[1], found->pos[2]};
    hexa_vec3 normal = {found->normal[0], found->normal[1], found->normal[2]};
    double length = hexa_vec3_length(normal);
    if (length > 0.5 && length < 2 && found->depth >= 0 &&
        isfinite(found->depth + point.x + point.y + point.z)) {
        manifold->points[manifold->count++] =
            (hx_touch_point){point, hexa_vec3_scale(normal, 1 / length), found->depth};
    }
}

void hx_ode_collide(hx_ode_geom *a, hx_ode_geom *b, hx_manifold *manifold) {
    dContactGeom found[HX_MANIFOLD_SIZE];
    bool has_mesh = is_mesh(a) || is_mesh(b);
    if (has_mesh) {
        hx_ode_lock_meshes();
    }
    int count =
        dCollide(id_against(a, b), id_against(b, a), HX_MANIFOLD_SIZE, found, sizeof found[0]);
    if (has_mesh) {
        hx_ode_unlock_meshes();
    }
    manifold->count = 0;
    for (int i = 0; i < count; i++) {
        add_if_sound(manifold, &found[i]);
    }
}

int hx_ode_find_triangle(hx_ode_geom *mesh, const hx_ray *ray) {
    hexa_vec3 from = ray->origin;
    hexa_vec3 way = ray->direction;
    dGeomRaySet(mesh->probe, from.x, from.y, from.z, way.x, way.y, way.z);
    dGeomRaySetLength(mesh->probe, ray->length);
    dGeomRaySetClosestHit(mesh->probe, 1);
    dContactGeom found;
    hx_ode_lock_meshes();
    int count = dCollide(mesh->id, mesh->probe, 1, &found, sizeof found);
    hx_ode_unlock_meshes();
    return count > 0 ? found.side1 : -1;
}

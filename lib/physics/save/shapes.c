// Shapes and their geometries. The arrays that several shapes share are saved once.
#include <string.h>

#include "collision/store.h"
#include "physics/multibody/multibody.h"
#include "physics/save/sections.h"

_Static_assert(sizeof(hexa_vec3) == 3 * sizeof(double), "vertices are saved as a list of numbers");

static hexa_status keep_heights(hx_archive *archive, hexa_geometry *form) {
    int count = form->columns * form->rows;
    HX_KEEP_INTEGER(archive, 3, form->columns, 2, HEXA_MAX_VERTICES);
    form->heights = hx_keep_list(archive, 4, form->heights, &count, 1, sizeof(double));
    form->rows = count / form->columns;
    return hx_check(count % form->columns == 0, "heights", "must fill whole rows", count);
}

void hx_keep_geometry(hx_archive *archive, int tag, hexa_geometry *form) {
    if (!hx_record_open(archive, tag, true)) {
        return;
    }
    HX_KEEP_INTEGER(archive, 1, form->kind, 0, HEXA_GEOMETRY_MESH);
    HX_KEEP(archive, 2, HX_CHECKED_LATER, &form->radius, &form->length, HX_XYZ(form->size));
    if (form->kind == HEXA_GEOMETRY_HEIGHTFIELD) {
        hx_archive_note(archive, keep_heights(archive, form));
    }
    if (form->kind == HEXA_GEOMETRY_HULL || form->kind == HEXA_GEOMETRY_MESH) {
        form->vertices =
            hx_keep_list(archive, 5, form->vertices, &form->vertex_count, 3, sizeof(double));
    }
    if (form->kind == HEXA_GEOMETRY_MESH) {
        form->triangles =
            hx_keep_list(archive, 6, form->triangles, &form->triangle_count, 3, sizeof(int));
    }
    hx_record_close(archive);
}

static bool is_same_list(const void *a, const void *b, int count, size_t size) {
    return memcmp(a, b, (size_t)count * size) == 0;
}

bool hx_is_same_geometry(const hexa_geometry *a, const hexa_geometry *b) {
    if (a->kind != b->kind || a->radius != b->radius || a->length != b->length ||
        !is_same_list(&a->size, &b->size, 1, sizeof a->size)) {
        return false;
    }
    if (a->kind == HEXA_GEOMETRY_HEIGHTFIELD) {
        return a->columns == b->columns && a->rows == b->rows &&
               is_same_list(a->heights, b->heights, a->columns * a->rows, sizeof(double));
    }
    if (a->kind == HEXA_GEOMETRY_MESH &&
        (a->triangle_count != b->triangle_count ||
         !is_same_list(a->triangles, b->triangles, a->triangle_count, 3 * sizeof(int)))) {
        return false;
    }
    return (a->kind != HEXA_GEOMETRY_HULL && a->kind != HEXA_GEOMETRY_MESH) ||
           (a->vertex_count == b->vertex_count &&
            is_same_list(a->vertices, b->vertices, a->vertex_count, sizeof(hexa_vec3)));
}

// What builds the same geometry again. A hull of a hull's corners would have other triangles.
static hexa_geometry source_of(const hx_geometry *geometry) {
    hexa_geometry form = geometry->form;
    if (form.kind == HEXA_GEOMETRY_HULL) {
        form.vertices = geometry->store->hull_points;
        form.vertex_count = geometry->store->hull_point_count;
    }
    return form;
}

// A rollback builds no mesh that is there already.
static const hx_geometry *former_geometry(const hx_archive *archive, int slot,
                                          const hexa_geometry *form) {
    const hx_shape *former = (const hx_shape *)hx_former_object(archive, HX_SHAPE, slot);
    hexa_geometry source = former ? source_of(&former->geometry) : *form;
    return former && hx_is_same_geometry(&source, form) ? &former->geometry : NULL;
}

static hexa_status keep_form(hx_archive *archive, int slot, const hx_shape *shape,
                             hexa_shape_def *def) {
    const hexa_world *world = archive->world;
    int owner = hx_keep_owner(archive, 3, shape ? shape->geometry.store : NULL, slot,
                              hx_slot_count(world, HX_SHAPE));
    if (owner != slot) {
        const hx_shape *sharer = (const hx_shape *)hx_object_at(world, HX_SHAPE, owner);
        def->shared = sharer ? &sharer->geometry : NULL;
        return hx_check(sharer != NULL, "geometry", "must be that of an earlier shape", owner);
    }
    def->geometry = shape ? source_of(&shape->geometry) : (hexa_geometry){0};
    hx_keep_geometry(archive, 4, &def->geometry);
    HX_TRY(hx_archive_status(archive));
    def->shared = former_geometry(archive, slot, &def->geometry);
    return HEXA_OK;
}

static void keep_def(hx_archive *archive, hexa_shape_def *def) {
    hexa_material *material = &def->material;
    hexa_traction *traction = &def->traction;
    hx_keep_pose(archive, 5, &def->pose);
    HX_KEEP(archive, 6, HX_CHECKED_LATER, &def->density, &material->friction, &material->bounce,
            &material->stiffness, &material->damping);
    HX_KEEP(archive, 7, HX_CHECKED_LATER, &traction->rolling_friction, &traction->spinning_friction,
            HX_XYZ(traction->surface_velocity));
    HX_KEEP(archive, 8, HX_CHECKED_LATER, HX_RGBA(def->color));
    HX_KEEP_INTEGER(archive, 9, def->filter.category, 0, UINT32_MAX);
    HX_KEEP_INTEGER(archive, 10, def->filter.mask, 0, UINT32_MAX);
    HX_KEEP_FLAGS(archive, 11, &def->sensor);
}

static hexa_status make_shape(hexa_world *world, int slot, hx_body *body, const hexa_shape_def *def,
                              hx_shape **shape) {
    HX_TRY(hx_check_shape_def(def, body->kind));
    HX_TRY(hx_shape_reserve(world, body, 1));
    HX_TRY(hx_claim_slot(world, HX_SHAPE, slot));
    HX_TRY(hx_shape_make(def, shape));
    (*shape)->pose = def->pose; // to normalise it again could change its last bits
    (*shape)->offset = hx_frame_from_pose(def->pose);
    hx_shape_attach(world, body, *shape);
    return HEXA_OK;
}

hexa_status hx_keep_shape(hx_archive *archive, hx_object *object) {
    hx_shape *shape = (hx_shape *)object;
    hx_body *body = shape ? shape->body : NULL;
    hexa_shape_def def = hexa_shape_def_default();
    int slot;
    HX_TRY(shape ? hexa_shape_get_def(archive->world, hx_shape_id(shape), &def) : HEXA_OK);
    HX_TRY(hx_keep_slot(archive, 1, HX_SHAPE, object, &slot));
    HX_TRY(hx_keep_body_reference(archive, 2, &body));
    HX_TRY(keep_form(archive, slot, shape, &def));
    keep_def(archive, &def);
    HX_TRY(hx_archive_status(archive));
    HX_TRY(shape ? HEXA_OK : make_shape(archive->world, slot, body, &def, &shape));

    hx_tread *tread = &shape->tread;
    HX_KEEP_FLAGS(archive, 12, &shape->shared, &shape->covered, &tread->is_wall);
    if (hx_comes_next(archive, 13, shape->mass.mass != 0)) {
        HX_KEEP(archive, 13, HX_CHECKED_LATER, HX_MASS_PARTS(shape->mass));
    }
    if (hx_comes_next(archive, 14, tread->band + tread->peak_slip + tread->sliding_grip > 0)) {
        HX_KEEP(archive, 14, 1, &tread->band, &tread->peak_slip, &tread->sliding_grip);
    }
    HX_TRY(hx_check_within("peak_slip", tread->peak_slip, 0, 0.99));
    return hx_check_fraction("sliding_grip", tread->sliding_grip);
}

#include "physics/ode/colliders.h"

#include "base/memory.h"
#include "physics/ode/guard_private.h"

#define KINDS (HEXA_GEOMETRY_CAPSULE + 1)
#define MOST_POINTS 8

// A geom of each kind for each side, which is resized and placed for each pair.
typedef struct geom_set {
    hx_ode_colliders colliders;
    dGeomID geoms[2][KINDS];
} geom_set;

typedef struct ode_pose {
    dVector3 position;
    dMatrix3 rotation;
} ode_pose;

static ode_pose pose_of(const hx_frame *f) {
    return (ode_pose){
        {f->origin.x, f->origin.y, f->origin.z},
        {f->x.x, f->y.x, f->z.x, 0, f->x.y, f->y.y, f->z.y, 0, f->x.z, f->y.z, f->z.z}};
}

static dGeomID place(const dGeomID geoms[KINDS], hx_placed_geometry placed) {
    const hexa_geometry *form = &placed.geometry->form;
    dGeomID geom = geoms[form->kind];
    ode_pose pose = pose_of(placed.frame);
    dGeomSetPosition(geom, pose.position[0], pose.position[1], pose.position[2]);
    if (form->kind == HEXA_GEOMETRY_SPHERE) {
        dGeomSphereSetRadius(geom, form->radius);
        return geom;
    }
    dGeomSetRotation(geom, pose.rotation);
    if (form->kind == HEXA_GEOMETRY_BOX) {
        dGeomBoxSetLengths(geom, form->size.x, form->size.y, form->size.z);
    } else {
        dGeomCapsuleSetParams(geom, form->radius, form->length);
    }
    return geom;
}

// The commonest pair needs no geoms. Its normal comes the other way round.
static int collide_boxes(hx_placed_geometry a, hx_placed_geometry b, dContactGeom *found) {
    hexa_vec3 of_a = a.geometry->form.size;
    hexa_vec3 of_b = b.geometry->form.size;
    ode_pose first = pose_of(a.frame);
    ode_pose second = pose_of(b.frame);
    dVector3 normal;
    dReal depth;
    int axis;
    int count = dBoxBox(first.position, first.rotation, (dVector3){of_a.x, of_a.y, of_a.z},
                        second.position, second.rotation, (dVector3){of_b.x, of_b.y, of_b.z},
                        normal, &depth, &axis, MOST_POINTS, found, sizeof *found);
    for (int i = 0; i < 3 * count; i++) {
        found[i / 3].normal[i % 3] = -normal[i % 3];
    }
    return count;
}

static void collide(hx_ode_colliders *colliders, hx_placed_geometry a, hx_placed_geometry b,
                    hx_manifold *manifold) {
    const geom_set *set = (geom_set *)colliders;
    dContactGeom found[MOST_POINTS];
    int count = hx_kind_of(a) == HEXA_GEOMETRY_BOX && hx_kind_of(b) == HEXA_GEOMETRY_BOX
                    ? collide_boxes(a, b, found)
                    : dCollide(place(set->geoms[0], a), place(set->geoms[1], b), MOST_POINTS, found,
                               sizeof *found);
    for (int i = 0; i < count; i++) {
        hx_manifold_add(manifold, (hx_touch_point){hx_vec3_from_ode(found[i].pos),
                                                   hx_vec3_from_ode(found[i].normal),
                                                   hx_max(found[i].depth, 0)});
    }
}

hx_ode_colliders *hx_ode_colliders_create(void) {
    geom_set *set = hx_ode_start() ? hx_allocate(1, sizeof *set) : NULL;
    if (!set) {
        return NULL;
    }
    set->colliders.collide = collide;
    for (int side = 0; side < 2; side++) {
        set->geoms[side][HEXA_GEOMETRY_SPHERE] = dCreateSphere(NULL, 1);
        set->geoms[side][HEXA_GEOMETRY_BOX] = dCreateBox(NULL, 1, 1, 1);
        set->geoms[side][HEXA_GEOMETRY_CAPSULE] = dCreateCapsule(NULL, 1, 1);
    }
    return &set->colliders;
}

void hx_ode_colliders_destroy(hx_ode_colliders *colliders) {
    geom_set *set = (geom_set *)colliders;
    for (int i = 0; set && i < 2 * KINDS; i++) {
        dGeomDestroy(set->geoms[i / KINDS][i % KINDS]);
    }
    hx_free(set);
}

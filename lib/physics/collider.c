#include "physics/collider.h"

#include "base/error.h"
#include "physics/ode/guard.h"

hexa_status hx_collider_create(const hexa_geometry *geometry, hx_collider *collider) {
    *collider = (hx_collider){0};
    HX_TRY(hx_geometry_copy(geometry, &collider->geometry));
    hexa_status status = hx_ode_geom_create(&collider->geometry, &collider->geom);
    if (status != HEXA_OK) {
        hx_geometry_free(&collider->geometry);
    }
    return status;
}

void hx_collider_destroy(hx_collider *collider) {
    hx_ode_geom_destroy(collider->geom);
    hx_geometry_free(&collider->geometry);
}

static hexa_geometry_kind kind_of(const hx_collider *collider) {
    return collider->geometry.form.kind;
}

static hx_placed_geometry placed(const hx_collider *collider) {
    return (hx_placed_geometry){&collider->geometry, &collider->frame};
}

static hx_ode_geom *placed_geom(hx_collider *collider) {
    if (!collider->geom_placed) {
        hx_ode_geom_place(collider->geom, &collider->frame);
        collider->geom_placed = true;
    }
    return collider->geom;
}

static bool is_off_heightfield(const hx_collider *solid, const hx_collider *ground) {
    return kind_of(ground) == HEXA_GEOMETRY_HEIGHTFIELD &&
           !hx_is_over_heightfield(placed(solid), placed(ground));
}

void hx_collide(hx_collider *a, hx_collider *b, int limit, hx_manifold *manifold) {
    // A foot on the ground. Placing its geom would cost more than this does.
    if (kind_of(a) == HEXA_GEOMETRY_SPHERE && kind_of(b) == HEXA_GEOMETRY_PLANE) {
        hx_collide_sphere_and_plane(placed(a), &b->frame, manifold);
        return;
    }
    manifold->count = 0;
    if (is_off_heightfield(a, b) || is_off_heightfield(b, a)) {
        return;
    }
    // ODE's normal for a sphere on a hull is rough enough to make it wander on a level face.
    if (!hx_collide_ball_and_hull(placed(a), placed(b), manifold)) {
        hx_ode_collide(placed_geom(a), placed_geom(b), manifold);
    }
    // ODE gives only one point for some convex pairs.
    if (manifold->count == 1 && limit > 1) {
        hx_widen_contact(placed(a), placed(b), manifold);
    }
    if (manifold->count > 1) {
        hx_manifold_reduce(manifold, limit, &a->geometry, &b->geometry);
    }
}

bool hx_bounds_reach(const hx_bounds *bounds, const hx_collider *ground) {
    if (kind_of(ground) == HEXA_GEOMETRY_PLANE) {
        return hx_bounds_reach_plane(bounds, &ground->frame);
    }
    return kind_of(ground) != HEXA_GEOMETRY_HEIGHTFIELD ||
           hx_bounds_reach_heightfield(bounds, placed(ground));
}

typedef struct mesh_cast {
    hx_collider *mesh;
    hx_ray ray; // in the world
    int triangle;
} mesh_cast;

static void find_triangle(void *context) {
    mesh_cast *cast = context;
    cast->triangle = hx_ode_find_triangle(placed_geom(cast->mesh), &cast->ray);
}

// ODE's tree finds the triangle in single precision, and its plane then gives the distance.
static hx_ray_hit meet_mesh(const hx_ray *ray, hx_collider *mesh) {
    hx_ray_interval near = hx_ray_clip_to_surface(ray, &mesh->geometry);
    if (near.enter > near.leave) {
        return HX_RAY_MISS;
    }
    hx_ray clipped = {
        hx_frame_apply(&mesh->frame, hexa_vec3_add_scaled(ray->origin, ray->direction, near.enter)),
        hx_frame_rotate(&mesh->frame, ray->direction), 1.001 * (near.leave - near.enter)};
    mesh_cast cast = {mesh, clipped, -1};
    int64_t warnings = 0;
    hx_ode_guard(find_triangle, &cast, &warnings);
    return cast.triangle >= 0
               ? hx_ray_meet_plane_of(ray, hx_mesh_triangle(&mesh->geometry.form, cast.triangle))
               : HX_RAY_MISS;
}

hx_ray_hit hx_ray_meet_collider(const hx_ray *ray, hx_collider *collider) {
    switch (kind_of(collider)) {
    case HEXA_GEOMETRY_MESH:
        return meet_mesh(ray, collider);
    case HEXA_GEOMETRY_HEIGHTFIELD:
        return hx_ray_meet_heightfield(ray, &collider->geometry);
    default:
        return hx_ray_enter_solid(ray, &collider->geometry.form);
    }
}

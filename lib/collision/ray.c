// A ray against any geometry, and the triangles of a mesh or a heightfield.
#include "collision/ray.h"
#include "collision/surface.h"

#define SEAM 1e-9 // of a size; closes the cracks that rounding opens between triangles and boxes

static hx_ray_hit meet_triangle(const hx_ray *ray, const hx_triangle *triangle) {
    const hexa_vec3 *corners = triangle->corners;
    hexa_vec3 area = hx_triangle_area_vector(*triangle);
    double rate = hexa_vec3_dot(area, ray->direction);
    double distance = hexa_vec3_dot(area, hexa_vec3_sub(corners[0], ray->origin)) / rate;
    if (rate == 0 || distance < 0) {
        return HX_RAY_MISS;
    }
    hexa_vec3 point = hexa_vec3_add_scaled(ray->origin, ray->direction, distance);
    for (int i = 0; i < 3; i++) {
        hx_triangle part = {{corners[i], corners[hx_next_corner(i)], point}};
        if (hexa_vec3_dot(area, hx_triangle_area_vector(part)) <
            -SEAM * hexa_vec3_dot(area, area)) {
            return HX_RAY_MISS;
        }
    }
    return (hx_ray_hit){distance, rate < 0 ? area : hexa_vec3_scale(area, -1), rate > 0};
}

typedef struct ray_search {
    hx_surface_search search;
    const hx_ray *ray;
    double seam; // m
    hx_ray_hit hit;
} ray_search;

static double rank_by_entry(const hx_surface_search *search, const hx_bounds *bounds) {
    const ray_search *cast = (const ray_search *)search;
    hx_bounds roomy = hx_bounds_grow(bounds, cast->seam);
    return hx_bounds_ray_entry(&roomy, cast->ray->origin, cast->ray->direction, search->cutoff);
}

static void keep_nearer(hx_surface_search *search, int index, const hx_triangle *triangle) {
    (void)index;
    ray_search *cast = (ray_search *)search;
    hx_ray_hit hit = meet_triangle(cast->ray, triangle);
    if (hit.distance < cast->hit.distance) {
        cast->hit = hit;
        search->cutoff = hx_min(search->cutoff, hit.distance);
    }
}

static hx_ray_hit meet_surface(const hx_ray *ray, const hx_geometry *surface) {
    ray_search cast = {{HX_EVERYWHERE, ray->length, rank_by_entry, keep_nearer},
                       ray,
                       SEAM * surface->size,
                       HX_RAY_MISS};
    hx_bounds roomy = hx_bounds_grow(&surface->bounds, cast.seam);
    hx_ray_interval inside = hx_bounds_clip_ray(&roomy, ray->origin, ray->direction, ray->length);
    if (inside.enter <= inside.leave) {
        const hexa_vec3 ends[] = {hexa_vec3_add_scaled(ray->origin, ray->direction, inside.enter),
                                  hexa_vec3_add_scaled(ray->origin, ray->direction, inside.leave)};
        hx_bounds path = hx_bounds_of_points(ends, 2);
        cast.search.region = hx_bounds_grow(&path, cast.seam + SEAM * inside.leave);
        hx_search_surface(surface, &cast.search);
    }
    return cast.hit;
}

hx_ray_hit hx_ray_meet(const hx_ray *ray, hx_placed_geometry target) {
    hx_ray local = {hx_frame_unapply(target.frame, ray->origin),
                    hx_frame_unrotate(target.frame, ray->direction), ray->length};
    hx_ray_hit hit = hx_is_surface(hx_kind_of(target))
                         ? meet_surface(&local, target.geometry)
                         : hx_ray_enter_solid(&local, &target.geometry->form);
    hit.normal = hx_frame_rotate(target.frame, hit.normal);
    return hit;
}

// A ray against triangles. ODE's heightfield ray misses the nearest hit, and can take a second.
#include "collision/ray.h"

#define SEAM 1e-9 // of a triangle's size; closes the cracks that rounding opens between them

hx_ray_hit hx_ray_meet_plane_of(const hx_ray *ray, hx_triangle triangle) {
    hexa_vec3 normal = hx_triangle_area_vector(triangle);
    double rate = hexa_vec3_dot(normal, ray->direction);
    double distance = hexa_vec3_dot(normal, hexa_vec3_sub(triangle.a, ray->origin)) / rate;
    return rate != 0 && distance >= 0
               ? (hx_ray_hit){distance, rate < 0 ? normal : hexa_vec3_scale(normal, -1)}
               : HX_RAY_MISS;
}

static hx_ray_hit meet_triangle(const hx_ray *ray, hx_triangle triangle) {
    hx_ray_hit hit = hx_ray_meet_plane_of(ray, triangle);
    if (hit.distance == HUGE_VAL) {
        return hit;
    }
    hexa_vec3 point = hexa_vec3_add_scaled(ray->origin, ray->direction, hit.distance);
    hexa_vec3 area = hx_triangle_area_vector(triangle);
    const hexa_vec3 corners[] = {triangle.a, triangle.b, triangle.c, triangle.a};
    for (int i = 0; i < 3; i++) {
        if (hexa_vec3_dot(
                area, hx_triangle_area_vector((hx_triangle){corners[i], corners[i + 1], point})) <
            -SEAM * hexa_vec3_dot(area, area)) {
            return HX_RAY_MISS;
        }
    }
    return hit;
}

// A ray's way over the cells along one axis.
typedef struct crossing {
    int cell, step, last;
    double next;   // the distance at which it leaves `cell`
    double stride; // the distance across a cell
} crossing;

static crossing start_crossing(double origin, double direction, double distance, double size,
                               int samples) {
    double width = size / (samples - 1);
    int cell = hx_heightfield_cell(origin + direction * distance, size, samples);
    double edge = (cell + (direction > 0)) * width - size / 2;
    return (crossing){cell, direction > 0 ? 1 : -1, direction > 0 ? samples - 2 : 0,
                      direction != 0 ? (edge - origin) / direction : HUGE_VAL,
                      width / fabs(direction)};
}

hx_ray_interval hx_ray_clip_to_surface(const hx_ray *ray, const hx_geometry *surface) {
    hx_bounds bounds =
        hx_bounds_grow(&surface->bounds, 1e-4 * hexa_vec3_length(hx_bounds_half(&surface->bounds)));
    return hx_bounds_clip_ray(&bounds, ray->origin, ray->direction, ray->length);
}

hx_ray_hit hx_ray_meet_heightfield(const hx_ray *ray, const hx_geometry *field) {
    const hexa_geometry *form = &field->form;
    hx_ray_interval interval = hx_ray_clip_to_surface(ray, field);
    if (interval.enter > interval.leave) {
        return HX_RAY_MISS;
    }
    crossing column = start_crossing(ray->origin.x, ray->direction.x, interval.enter, form->size.x,
                                     form->columns);
    crossing row =
        start_crossing(ray->origin.y, ray->direction.y, interval.enter, form->size.y, form->rows);
    for (;;) {
        hx_ray_hit first =
            meet_triangle(ray, hx_heightfield_triangle(form, column.cell, row.cell, 0));
        hx_ray_hit second =
            meet_triangle(ray, hx_heightfield_triangle(form, column.cell, row.cell, 1));
        hx_ray_hit nearer = first.distance < second.distance ? first : second;
        crossing *sooner = column.next < row.next ? &column : &row;
        if (nearer.distance < HUGE_VAL || sooner->next > interval.leave ||
            sooner->cell == sooner->last) {
            return nearer;
        }
        sooner->cell += sooner->step;
        sooner->next += sooner->stride;
    }
}

// A ray into a convex solid.
#include "collision/ray.h"

// The stretch of a ray's whole line that lies within some faces, and the face that it enters by.
typedef struct passage {
    hx_ray_interval interval;
    hexa_vec3 normal;
} passage;

static const passage WHOLE_LINE = {{-HUGE_VAL, HUGE_VAL}, {0, 0, 0}};

static void narrow(passage *inside, double enter, double leave, hexa_vec3 normal) {
    if (enter > inside->interval.enter) {
        inside->interval.enter = enter;
        inside->normal = normal;
    }
    inside->interval.leave = hx_min(inside->interval.leave, leave);
}

// Keeps the points p with outward . p <= offset.
static void keep_behind(passage *inside, const hx_ray *ray, hexa_vec3 outward, double offset) {
    double gap = offset - hexa_vec3_dot(outward, ray->origin);
    double rate = hexa_vec3_dot(outward, ray->direction);
    if (rate < 0) {
        narrow(inside, gap / rate, HUGE_VAL, outward);
    } else if (rate > 0 || gap < 0) {
        narrow(inside, -HUGE_VAL, rate > 0 ? gap / rate : -HUGE_VAL, outward);
    }
}

static void keep_between(passage *inside, const hx_ray *ray, hexa_vec3 axis, double width) {
    keep_behind(inside, ray, axis, width / 2);
    keep_behind(inside, ray, hexa_vec3_scale(axis, -1), width / 2);
}

// Keeps the points origin + t * direction within `radius` of zero.
static void keep_near(passage *inside, hexa_vec3 origin, hexa_vec3 direction, double radius) {
    double rate = hexa_vec3_dot(direction, direction);
    double middle = rate > 0 ? -hexa_vec3_dot(origin, direction) / rate : 0;
    hexa_vec3 nearest = hexa_vec3_add_scaled(origin, direction, middle);
    double room = radius * radius - hexa_vec3_dot(nearest, nearest);
    if (room < 0) {
        inside->interval.leave = -HUGE_VAL;
    } else if (rate > 0) {
        double half = sqrt(room / rate);
        narrow(inside, middle - half, middle + half,
               hexa_vec3_add_scaled(nearest, direction, -half));
    }
}

static passage through_sphere(const hx_ray *ray, double height, double radius) {
    passage inside = WHOLE_LINE;
    keep_near(&inside, hexa_vec3_sub(ray->origin, (hexa_vec3){0, 0, height}), ray->direction,
              radius);
    return inside;
}

static passage through_cylinder(const hx_ray *ray, const hexa_geometry *solid) {
    passage inside = WHOLE_LINE;
    keep_near(&inside, (hexa_vec3){ray->origin.x, ray->origin.y, 0},
              (hexa_vec3){ray->direction.x, ray->direction.y, 0}, solid->radius);
    keep_between(&inside, ray, (hexa_vec3){0, 0, 1}, solid->length);
    return inside;
}

static bool is_empty(const passage *inside) {
    return inside->interval.enter > inside->interval.leave || inside->interval.leave == -HUGE_VAL;
}

// A line enters a convex union where it first enters any of its parts.
static passage through_capsule(const hx_ray *ray, const hexa_geometry *solid) {
    passage first = through_cylinder(ray, solid);
    for (int end = -1; end <= 1; end += 2) {
        passage cap = through_sphere(ray, end * solid->length / 2, solid->radius);
        if (!is_empty(&cap) && (is_empty(&first) || cap.interval.enter <= first.interval.enter)) {
            first = cap;
        }
    }
    return first;
}

static passage through_faces(const hx_ray *ray, const hexa_geometry *solid) {
    passage inside = WHOLE_LINE;
    if (solid->kind == HEXA_GEOMETRY_PLANE) {
        keep_behind(&inside, ray, (hexa_vec3){0, 0, 1}, 0);
    } else if (solid->kind == HEXA_GEOMETRY_BOX) {
        keep_between(&inside, ray, (hexa_vec3){1, 0, 0}, solid->size.x);
        keep_between(&inside, ray, (hexa_vec3){0, 1, 0}, solid->size.y);
        keep_between(&inside, ray, (hexa_vec3){0, 0, 1}, solid->size.z);
    } else {
        for (int i = 0; i < solid->triangle_count; i++) {
            hx_triangle face = hx_mesh_triangle(solid, i);
            hexa_vec3 outward = hx_triangle_area_vector(face);
            keep_behind(&inside, ray, outward, hexa_vec3_dot(outward, face.corners[0]));
        }
    }
    return inside;
}

hx_ray_hit hx_ray_enter_solid(const hx_ray *ray, const hexa_geometry *solid) {
    passage inside = solid->kind == HEXA_GEOMETRY_SPHERE     ? through_sphere(ray, 0, solid->radius)
                     : solid->kind == HEXA_GEOMETRY_CYLINDER ? through_cylinder(ray, solid)
                     : solid->kind == HEXA_GEOMETRY_CAPSULE  ? through_capsule(ray, solid)
                                                             : through_faces(ray, solid);
    return is_empty(&inside) || inside.interval.enter < 0
               ? HX_RAY_MISS
               : (hx_ray_hit){inside.interval.enter, inside.normal, false};
}

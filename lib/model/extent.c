#include "model/extent.h"

#include "base/maths.h"
#include "base/scalar.h"

hexa_geometry hx_geometry_at_least(hexa_geometry form, double least) {
    hexa_vec3 size = form.size;
    switch (form.kind) {
    case HEXA_GEOMETRY_BOX:
        return hexa_geometry_box(hx_max(size.x, least), hx_max(size.y, least),
                                 hx_max(size.z, least));
    case HEXA_GEOMETRY_SPHERE:
        return hexa_geometry_sphere(hx_max(form.radius, least));
    case HEXA_GEOMETRY_HULL:
    case HEXA_GEOMETRY_MESH:
        return form;
    default:
        form.radius = hx_max(form.radius, least);
        form.length = hx_max(form.length, least);
        return form;
    }
}

static double hull_extent(const hexa_geometry *hull, hexa_vec3 way) {
    double most = -HUGE_VAL;
    for (int i = 0; i < hull->vertex_count; i++) {
        most = hx_max(most, hexa_vec3_dot(hull->vertices[i], way));
    }
    return most;
}

static double local_extent(const hexa_geometry *form, hexa_vec3 way) {
    switch (form->kind) {
    case HEXA_GEOMETRY_BOX:
        return hexa_vec3_dot(form->size, (hexa_vec3){fabs(way.x), fabs(way.y), fabs(way.z)}) / 2;
    case HEXA_GEOMETRY_CAPSULE:
        return fabs(way.z) * form->length / 2 + form->radius;
    case HEXA_GEOMETRY_CYLINDER:
        return fabs(way.z) * form->length / 2 + hx_hypot(way.x, way.y) * form->radius;
    case HEXA_GEOMETRY_HULL:
        return hull_extent(form, way);
    default:
        return form->radius;
    }
}

double hx_shape_extent(const hexa_shape_def *shape, hexa_vec3 direction) {
    return hexa_vec3_dot(shape->pose.position, direction) +
           local_extent(&shape->geometry, hexa_quat_unrotate(shape->pose.rotation, direction));
}

hx_bounds hx_shapes_bounds(const hexa_shape_def *shapes, int count, hexa_pose pose) {
    hx_bounds bounds = hx_bounds_empty();
    for (int i = 0; i < count; i++) {
        hexa_shape_def shape = shapes[i];
        shape.pose = hexa_pose_mul(pose, shape.pose);
        for (int side = -1; side <= 1; side += 2) {
            hexa_vec3 corner = {hx_shape_extent(&shape, (hexa_vec3){side, 0, 0}),
                                hx_shape_extent(&shape, (hexa_vec3){0, side, 0}),
                                hx_shape_extent(&shape, (hexa_vec3){0, 0, side})};
            hx_bounds_add(&bounds, hexa_vec3_scale(corner, side));
        }
    }
    return bounds;
}

static double beyond(double coordinate, double size) {
    return hx_max(fabs(coordinate) - size / 2, 0);
}

double hx_shape_distance(const hexa_shape_def *shape, hexa_vec3 point) {
    const hexa_geometry *form = &shape->geometry;
    hexa_vec3 p = hexa_pose_unapply(shape->pose, point);
    switch (form->kind) {
    case HEXA_GEOMETRY_BOX:
        return hexa_vec3_length((hexa_vec3){beyond(p.x, form->size.x), beyond(p.y, form->size.y),
                                            beyond(p.z, form->size.z)});
    case HEXA_GEOMETRY_CAPSULE:
        return beyond(hx_hypot(hx_hypot(p.x, p.y), beyond(p.z, form->length)), 2 * form->radius);
    case HEXA_GEOMETRY_CYLINDER:
        return hx_hypot(beyond(hx_hypot(p.x, p.y), 2 * form->radius), beyond(p.z, form->length));
    default:
        return beyond(hexa_vec3_length(p), 2 * form->radius);
    }
}

#include "model/extent.h"

#include "base/scalar.h"

static double local_extent(const hexa_geometry *form, hexa_vec3 way) {
    switch (form->kind) {
    case HEXA_GEOMETRY_BOX:
        return hexa_vec3_dot(form->size, (hexa_vec3){fabs(way.x), fabs(way.y), fabs(way.z)}) / 2;
    case HEXA_GEOMETRY_CAPSULE:
        return fabs(way.z) * form->length / 2 + form->radius;
    case HEXA_GEOMETRY_CYLINDER:
        return fabs(way.z) * form->length / 2 + hypot(way.x, way.y) * form->radius;
    default:
        return form->radius;
    }
}

double hx_shape_extent(const hexa_shape_def *shape, hexa_vec3 direction) {
    return hexa_vec3_dot(shape->pose.position, direction) +
           local_extent(&shape->geometry, hexa_quat_unrotate(shape->pose.rotation, direction));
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
        return beyond(hypot(hypot(p.x, p.y), beyond(p.z, form->length)), 2 * form->radius);
    case HEXA_GEOMETRY_CYLINDER:
        return hypot(beyond(hypot(p.x, p.y), 2 * form->radius), beyond(p.z, form->length));
    default:
        return beyond(hexa_vec3_length(p), 2 * form->radius);
    }
}

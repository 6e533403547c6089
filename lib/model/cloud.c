// Shapes as clouds of points, and a simple shape or a hull fitted to such a cloud.
#include <string.h>

#include "base/frame.h"
#include "base/maths.h"
#include "collision/bounds.h"
#include "collision/geometry.h"
#include "model/mend.h"

enum {
    RIM_POINTS = 8,
    MAX_PRIMITIVE_POINTS = 2 * RIM_POINTS + 2,
    HULL_DIRECTIONS = 72
};

static int outline_primitive(const hexa_geometry *form, hexa_vec3 *points) {
    int count = 0;
    if (form->kind == HEXA_GEOMETRY_BOX) {
        for (; count < 8; count++) {
            hexa_vec3 corner = {count % 2 ? 0.5 : -0.5, count % 4 > 1 ? 0.5 : -0.5,
                                count > 3 ? 0.5 : -0.5};
            points[count] = hx_vec3_times(corner, form->size);
        }
        return count;
    }
    double half = form->kind == HEXA_GEOMETRY_SPHERE ? 0 : form->length / 2;
    double cap = form->kind == HEXA_GEOMETRY_CYLINDER ? 0 : form->radius;
    for (int end = -1; end <= 1; end += 2) {
        for (int i = 0; i < RIM_POINTS; i++) {
            double angle = 2 * HEXA_PI * i / RIM_POINTS;
            points[count++] =
                (hexa_vec3){form->radius * hx_cos(angle), form->radius * hx_sin(angle), end * half};
        }
        points[count++] = (hexa_vec3){0, 0, end * (half + cap)};
    }
    return count;
}

hexa_status hx_cloud_add(hx_cloud *cloud, const hx_draft_shape *shape, hexa_pose pose) {
    hexa_vec3 outline[MAX_PRIMITIVE_POINTS];
    bool mesh = shape->geometry.kind == HEXA_GEOMETRY_MESH;
    const hexa_vec3 *points = mesh ? shape->geometry.vertices : outline;
    int count = mesh ? shape->geometry.vertex_count : outline_primitive(&shape->geometry, outline);
    if (!HX_RESERVE(*cloud, cloud->count + count)) {
        return hx_fail_memory();
    }
    hx_frame frame = hx_frame_from_pose(hexa_pose_mul(pose, shape->pose));
    for (int i = 0; i < count; i++) {
        HX_PUT(*cloud,
               hx_frame_apply(&frame, mesh ? hx_vec3_times(points[i], shape->scale) : points[i]));
    }
    return HEXA_OK;
}

typedef struct box {
    hexa_pose pose;
    hexa_vec3 size;
    double volume;
} box;

static box box_along(const hx_cloud *cloud, hexa_quat axes, double least) {
    hx_frame frame = hx_frame_from_pose(hexa_pose_make((hexa_vec3){0, 0, 0}, axes));
    hx_bounds bounds = hx_bounds_empty();
    for (int i = 0; i < cloud->count; i++) {
        hx_bounds_add(&bounds, hx_frame_unrotate(&frame, cloud->items[i]));
    }
    hexa_vec3 size = hx_bounds_size(&bounds);
    size = (hexa_vec3){hx_max(size.x, least), hx_max(size.y, least), hx_max(size.z, least)};
    hexa_vec3 center = hx_frame_rotate(&frame, hx_bounds_center(&bounds));
    return (box){{center, axes}, size, size.x * size.y * size.z};
}

// Turns the box about each of its axes, by up to `steps` steps, if that makes it clearly smaller.
static box turn_box(const hx_cloud *cloud, box best, double step, int steps, double least) {
    static const hexa_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int axis = 0; axis < 3; axis++) {
        hexa_quat start = best.pose.rotation;
        for (int i = -steps; i <= steps; i += i == -1 ? 2 : 1) {
            hexa_quat turn = hexa_quat_from_axis_angle(axes[axis], i * step);
            box turned = box_along(cloud, hexa_quat_mul(start, turn), least);
            best = turned.volume < 0.97 * best.volume ? turned : best;
        }
    }
    return best;
}

static box with_longest_along_z(box fitted) {
    const hexa_quat cycle = {0.5, 0.5, 0.5, 0.5}; // takes x to y, y to z and z to x
    while (fitted.size.z < hx_max(fitted.size.x, fitted.size.y)) {
        fitted.pose.rotation = hexa_quat_mul(fitted.pose.rotation, cycle);
        fitted.size = (hexa_vec3){fitted.size.y, fitted.size.z, fitted.size.x};
    }
    return fitted;
}

hexa_shape_def hx_fit_shape(const hx_cloud *cloud, hexa_quat hint, double least) {
    box fitted = turn_box(cloud, box_along(cloud, hint, least), HEXA_PI / 12, 3, least);
    fitted = turn_box(cloud, fitted, HEXA_PI / 24, 1, least);
    fitted = with_longest_along_z(turn_box(cloud, fitted, HEXA_PI / 48, 1, least));
    hexa_vec3 size = fitted.size;
    double wide = hx_max(size.x, size.y);
    double radius = (size.x + size.y) / 4;
    bool rod = size.z > 2.5 * wide && wide < 1.5 * hx_min(size.x, size.y);
    hexa_shape_def shape = hexa_shape_def_default();
    shape.pose = fitted.pose;
    shape.geometry = rod ? hexa_geometry_capsule(radius, size.z - 2 * radius)
                         : hexa_geometry_box(size.x, size.y, size.z);
    return shape;
}

// The six along the axes, and then a spiral that covers the sphere evenly.
static hexa_vec3 hull_direction(int index) {
    const double golden_angle = 2.399963229728653;
    if (index < 6) {
        double sign = index < 3 ? 1 : -1;
        return (hexa_vec3){sign * (index % 3 == 0), sign * (index % 3 == 1),
                           sign * (index % 3 == 2)};
    }
    double z = 1 - (2 * (index - 6) + 1.0) / (HULL_DIRECTIONS - 6);
    double across = sqrt(1 - z * z);
    return (hexa_vec3){across * hx_cos(golden_angle * index), across * hx_sin(golden_angle * index),
                       z};
}

static int outermost(const hx_cloud *cloud, hexa_vec3 direction) {
    int best = 0;
    double most = -HUGE_VAL;
    for (int i = 0; i < cloud->count; i++) {
        double along = hexa_vec3_dot(cloud->items[i], direction);
        best = along > most ? i : best;
        most = hx_max(most, along);
    }
    return best;
}

// The directions are stretched with the cloud's box, so that a long one keeps its sides.
hexa_status hx_fit_hull(const hx_cloud *cloud, hx_arena *arena, hexa_geometry *hull, bool *found) {
    hx_bounds bounds = hx_bounds_of_points(cloud->items, cloud->count);
    hexa_vec3 size = hx_bounds_size(&bounds);
    hexa_vec3 stretch = {size.y * size.z, size.x * size.z, size.x * size.y};
    hexa_vec3 points[HULL_DIRECTIONS];
    for (int i = 0; i < HULL_DIRECTIONS; i++) {
        points[i] = cloud->items[outermost(cloud, hx_vec3_times(hull_direction(i), stretch))];
    }
    hexa_geometry given = hexa_geometry_hull(points, HULL_DIRECTIONS);
    hx_geometry built;
    hexa_status status = hx_check_geometry(&given);
    status = status == HEXA_OK ? hx_geometry_copy(&given, &built) : status;
    *found = status == HEXA_OK;
    if (!*found) {
        return status == HEXA_ERROR_MEMORY ? status : HEXA_OK;
    }
    int count = built.form.vertex_count;
    memcpy(points, built.form.vertices, (size_t)count * sizeof *points);
    hx_geometry_free(&built);
    hexa_vec3 *corners;
    HX_ALLOCATE(arena, corners, count);
    *hull = hexa_geometry_hull(memcpy(corners, points, (size_t)count * sizeof *points), count);
    hexa_mass solid;
    status = hexa_mass_from_geometry(hull, 1, &solid);
    *found = status == HEXA_OK;
    return status == HEXA_ERROR_MEMORY ? status : HEXA_OK;
}

#include "collision/convex.h"

#include "collision/store.h"

#define FEW_VERTICES 24 // of a hull: looking at each is then quicker than climbing
#define CLIMB_STARTS 8
#define LEVEL_CAP 1e-3 // rad; within it a cap's corners stay put, rather than follow the tilt
#define HALF_ROOT 0.70710678118654752

void hx_convex_of_solid(const hx_geometry *geometry, const hx_frame *frame, hx_convex *convex) {
    const hexa_geometry *form = &geometry->form;
    bool capsule = form->kind == HEXA_GEOMETRY_CAPSULE && form->length > 0;
    bool round = form->kind == HEXA_GEOMETRY_SPHERE || form->kind == HEXA_GEOMETRY_CAPSULE;
    double half = capsule ? form->length / 2 : 0;
    convex->geometry = round ? NULL : geometry;
    hx_frame_copy(&convex->frame, frame);
    convex->points[0] = vec_add_scaled(frame->origin, frame->z, -half);
    convex->points[1] = vec_add_scaled(frame->origin, frame->z, half);
    convex->point_count = round + capsule;
    convex->radius = round ? form->radius : 0;
    convex->center = hx_frame_apply(frame, geometry->center);
    convex->size = geometry->size;
}

void hx_convex_of_points(const hexa_vec3 *points, int count, hx_convex *convex) {
    hx_bounds bounds = hx_bounds_of_points(points, count);
    convex->geometry = NULL;
    convex->center = vec_zero();
    for (int i = 0; i < count; i++) {
        convex->points[i] = points[i];
        convex->center = vec_add_scaled(convex->center, points[i], 1.0 / count);
    }
    convex->point_count = count;
    convex->radius = 0;
    convex->size = hx_bounds_longest(&bounds) / 2;
}

// Of every `stride`th point.
static int farthest_of(const hexa_vec3 *points, int count, int stride, hexa_vec3 direction) {
    int farthest = 0;
    double most = vec_dot(points[0], direction);
    for (int i = stride; i < count; i += stride) {
        double height = vec_dot(points[i], direction);
        farthest = height > most ? i : farthest;
        most = hx_max(height, most);
    }
    return farthest;
}

static int hull_support(const hx_geometry *hull, hexa_vec3 direction) {
    const hexa_vec3 *vertices = hull->form.vertices;
    int count = hull->form.vertex_count;
    if (count <= FEW_VERTICES) {
        return farthest_of(vertices, count, 1, direction);
    }
    int highest = farthest_of(vertices, count, count / CLIMB_STARTS, direction);
    double most = vec_dot(vertices[highest], direction);
    for (int from = -1; from != highest;) {
        from = highest;
        hx_fan fan = hx_fan_of(hull, from);
        for (int i = 0; i < fan.count; i++) {
            int next = hull->form.triangles[hx_next_in_triangle(fan.corners[i])];
            double height = vec_dot(vertices[next], direction);
            highest = height > most ? next : highest;
            most = hx_max(height, most);
        }
    }
    return highest;
}

// The part of a direction across a cylinder's axis, at unit length, or zero.
static hexa_vec3 radial_of(hexa_vec3 direction) {
    return hexa_vec3_normalize((hexa_vec3){direction.x, direction.y, 0});
}

static hexa_vec3 own_support(const hx_geometry *geometry, hexa_vec3 toward) {
    const hexa_geometry *form = &geometry->form;
    hexa_vec3 half = geometry->bounds.upper;
    if (form->kind == HEXA_GEOMETRY_BOX) {
        return (hexa_vec3){copysign(half.x, toward.x), copysign(half.y, toward.y),
                           copysign(half.z, toward.z)};
    }
    if (form->kind == HEXA_GEOMETRY_CYLINDER) {
        return vec_add_scaled((hexa_vec3){0, 0, copysign(half.z, toward.z)}, radial_of(toward),
                              form->radius);
    }
    return form->vertices[hull_support(geometry, toward)];
}

hexa_vec3 hx_core_support(const hx_convex *convex, hexa_vec3 direction) {
    if (!convex->geometry) {
        return convex->points[farthest_of(convex->points, convex->point_count, 1, direction)];
    }
    hexa_vec3 toward = hx_frame_unrotate(&convex->frame, direction);
    return hx_frame_apply(&convex->frame, own_support(convex->geometry, toward));
}

static void box_feature(hexa_vec3 half, hexa_vec3 toward, hx_feature *face) {
    static const hexa_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const double halves[3] = {half.x, half.y, half.z};
    const double along[3] = {toward.x, toward.y, toward.z};
    int axis = fabs(along[1]) > fabs(along[0]) ? 1 : 0;
    axis = fabs(along[2]) > fabs(along[axis]) ? 2 : axis;
    double sign = copysign(1, along[axis]);
    hexa_vec3 center = vec_scale(axes[axis], sign * halves[axis]);
    hexa_vec3 u = vec_scale(axes[(axis + 1) % 3], sign * halves[(axis + 1) % 3]);
    hexa_vec3 v = vec_scale(axes[(axis + 2) % 3], halves[(axis + 2) % 3]);
    face->count = 4;
    face->normal = vec_scale(axes[axis], sign);
    for (int i = 0; i < 4; i++) {
        hexa_vec3 side = vec_add_scaled(center, u, i == 0 || i == 3 ? 1 : -1);
        face->corners[i] = vec_add_scaled(side, v, i < 2 ? 1 : -1);
    }
}

// An octagon stands for the disc.
static void cap_feature(const hexa_geometry *cylinder, hexa_vec3 toward, hx_feature *face) {
    static const double cosines[] = {1, HALF_ROOT, 0, -HALF_ROOT, -1, -HALF_ROOT, 0, HALF_ROOT};
    bool level = toward.x * toward.x + toward.y * toward.y < LEVEL_CAP * LEVEL_CAP;
    face->count = HX_COUNT_OF(cosines);
    face->normal = (hexa_vec3){0, 0, copysign(1, toward.z)};
    hexa_vec3 center = vec_scale(face->normal, cylinder->length / 2);
    hexa_vec3 u = vec_scale(level ? (hexa_vec3){1, 0, 0} : radial_of(toward), cylinder->radius);
    hexa_vec3 v = vec_cross(face->normal, u);
    for (int i = 0; i < face->count; i++) {
        face->corners[i] = vec_add_scaled(vec_add_scaled(center, u, cosines[i]), v,
                                          cosines[(i + 6) % face->count]);
    }
}

static void side_feature(const hexa_geometry *cylinder, hexa_vec3 toward, hx_feature *edge) {
    hexa_vec3 side = vec_scale(radial_of(toward), cylinder->radius);
    edge->count = 2;
    edge->normal = toward;
    edge->corners[0] = (hexa_vec3){side.x, side.y, -cylinder->length / 2};
    edge->corners[1] = (hexa_vec3){side.x, side.y, cylinder->length / 2};
}

static const hx_hull_face *most_facing(const hx_geometry *hull, int vertex, hexa_vec3 toward) {
    const hx_hull_faces *faces = &hull->store->faces;
    hx_fan fan = hx_fan_of(hull, vertex);
    const hx_hull_face *best = &faces->items[faces->of_triangle[fan.corners[0] / 3]];
    for (int i = 1; i < fan.count; i++) {
        const hx_hull_face *face = &faces->items[faces->of_triangle[fan.corners[i] / 3]];
        best = vec_dot(face->normal, toward) > vec_dot(best->normal, toward) ? face : best;
    }
    return best;
}

// A face with too many corners gives an even choice of them, from the farthest.
static void hull_feature(const hx_geometry *hull, hexa_vec3 toward, hx_feature *feature) {
    int farthest = hull_support(hull, toward);
    const hx_hull_face *face = most_facing(hull, farthest, toward);
    const int *outline = hull->store->faces.vertices + face->first;
    int start = 0;
    while (face->count > HX_FEATURE_CORNERS && start < face->count && outline[start] != farthest) {
        start++;
    }
    feature->count = face->count < HX_FEATURE_CORNERS ? face->count : HX_FEATURE_CORNERS;
    feature->normal = face->normal;
    for (int i = 0; i < feature->count; i++) {
        int place = (start + i * face->count / feature->count) % face->count;
        feature->corners[i] = hull->form.vertices[outline[place]];
    }
}

static void own_feature(const hx_geometry *geometry, hexa_vec3 toward, hx_feature *feature) {
    if (geometry->form.kind == HEXA_GEOMETRY_BOX) {
        box_feature(geometry->bounds.upper, toward, feature);
    } else if (geometry->form.kind == HEXA_GEOMETRY_HULL) {
        hull_feature(geometry, toward, feature);
    } else {
        (fabs(toward.z) > HALF_ROOT ? cap_feature : side_feature)(&geometry->form, toward, feature);
    }
}

static void points_feature(const hx_convex *convex, hexa_vec3 direction, hx_feature *feature) {
    const hexa_vec3 *points = convex->points;
    bool reversed = false;
    feature->count = convex->point_count;
    feature->normal = direction;
    if (feature->count == 3) {
        hexa_vec3 area = hx_triangle_area_vector((hx_triangle){{points[0], points[1], points[2]}});
        reversed = vec_dot(area, direction) < 0;
        feature->normal = hexa_vec3_normalize(vec_scale(area, reversed ? -1 : 1));
    }
    for (int i = 0; i < feature->count; i++) {
        feature->corners[i] =
            vec_add_scaled(points[reversed ? 2 - i : i], direction, convex->radius);
    }
}

void hx_convex_feature(const hx_convex *convex, hexa_vec3 direction, hx_feature *feature) {
    if (!convex->geometry) {
        points_feature(convex, direction, feature);
        return;
    }
    own_feature(convex->geometry, hx_frame_unrotate(&convex->frame, direction), feature);
    feature->normal = hx_frame_rotate(&convex->frame, feature->normal);
    for (int i = 0; i < feature->count; i++) {
        feature->corners[i] = hx_frame_apply(&convex->frame, feature->corners[i]);
    }
}

#include "collision/narrow_phase.h"

#define MOST_CORNERS 16 // of a face; clipping one by another can double that
#define CAP_CORNERS 8   // that stand for a cylinder's flat end
#define FACING 0.9      // the cosine beyond which a face counts as lying on the other solid
#define PARALLEL 0.999  // the same for two edges
#define COPLANAR 1e-4   // of a hull's size

// The face or edge that a convex solid turns toward a direction, in the world.
typedef struct feature {
    int count; // 2 for an edge; a face runs anticlockwise about `normal`
    hexa_vec3 corners[2 * MOST_CORNERS + 1];
    hexa_vec3 normal;
} feature;

// A face of `count` corners about `center`, the first of them `spoke` away.
static feature ring_of(hexa_vec3 center, hexa_vec3 normal, hexa_vec3 spoke, int count) {
    feature face = {.count = count, .normal = normal};
    for (int i = 0; i < count; i++) {
        hexa_quat turn = hexa_quat_from_axis_angle(normal, 2 * HEXA_PI * i / count);
        face.corners[i] = hexa_vec3_add(center, hexa_quat_rotate(turn, spoke));
    }
    return face;
}

static feature box_feature(hexa_vec3 size, hexa_vec3 toward) {
    const hexa_vec3 half[3] = {{size.x / 2, 0, 0}, {0, size.y / 2, 0}, {0, 0, size.z / 2}};
    const double along[3] = {toward.x, toward.y, toward.z};
    int axis = fabs(along[1]) > fabs(along[0]) ? 1 : 0;
    axis = fabs(along[2]) > fabs(along[axis]) ? 2 : axis;
    hexa_vec3 center = hexa_vec3_scale(half[axis], copysign(1, along[axis]));
    hexa_vec3 u = hexa_vec3_scale(half[(axis + 1) % 3], copysign(1, along[axis]));
    hexa_vec3 v = half[(axis + 2) % 3];
    feature face = {.count = 4, .normal = hexa_vec3_normalize(center)};
    for (int i = 0; i < 4; i++) {
        hexa_vec3 side = hexa_vec3_add_scaled(center, u, i == 0 || i == 3 ? 1 : -1);
        face.corners[i] = hexa_vec3_add_scaled(side, v, i < 2 ? 1 : -1);
    }
    return face;
}

static feature round_feature(const hexa_geometry *form, hexa_vec3 toward) {
    hexa_vec3 end = {0, 0, copysign(form->length / 2, toward.z)};
    hexa_vec3 outward = hexa_vec3_normalize((hexa_vec3){toward.x, toward.y, 0});
    if (form->kind == HEXA_GEOMETRY_CYLINDER && fabs(toward.z) > sqrt(0.5)) {
        hexa_vec3 spoke = hypot(toward.x, toward.y) > 1e-6 ? outward : (hexa_vec3){1, 0, 0};
        return ring_of(end, hexa_vec3_normalize(end), hexa_vec3_scale(spoke, form->radius),
                       CAP_CORNERS);
    }
    hexa_vec3 side =
        hexa_vec3_scale(form->kind == HEXA_GEOMETRY_CAPSULE ? toward : outward, form->radius);
    return (feature){2, {hexa_vec3_add(side, end), hexa_vec3_sub(side, end)}, toward};
}

static hx_triangle most_facing_triangle(const hexa_geometry *hull, hexa_vec3 toward) {
    int best = 0;
    double best_facing = -HUGE_VAL;
    for (int i = 0; i < hull->triangle_count; i++) {
        double facing = hexa_vec3_dot(
            toward, hexa_vec3_normalize(hx_triangle_area_vector(hx_mesh_triangle(hull, i))));
        best = facing > best_facing ? i : best;
        best_facing = hx_max(facing, best_facing);
    }
    return hx_mesh_triangle(hull, best);
}

// Adds a corner where the ring stays convex: outside the one edge that faces it.
static void add_corner(feature *face, hexa_vec3 corner, double tolerance) {
    for (int i = face->count; i > 0 && face->count < MOST_CORNERS; i--) {
        hexa_vec3 from = face->corners[i - 1];
        hexa_vec3 edge = hexa_vec3_sub(face->corners[i % face->count], from);
        hexa_vec3 outward = hexa_vec3_normalize(hexa_vec3_cross(edge, face->normal));
        if (hexa_vec3_dot(outward, hexa_vec3_sub(corner, from)) > tolerance) {
            for (int k = face->count++; k > i; k--) {
                face->corners[k] = face->corners[k - 1];
            }
            face->corners[i] = corner;
            return;
        }
    }
}

static feature hull_feature(const hx_geometry *hull, hexa_vec3 toward) {
    hx_triangle seed = most_facing_triangle(&hull->form, toward);
    feature face = {
        3, {seed.a, seed.b, seed.c}, hexa_vec3_normalize(hx_triangle_area_vector(seed))};
    double tolerance = COPLANAR * hexa_vec3_length(hx_bounds_half(&hull->bounds));
    for (int i = 0; i < hull->form.vertex_count; i++) {
        if (hexa_vec3_dot(face.normal, hexa_vec3_sub(hull->vertices[i], seed.a)) > -tolerance) {
            add_corner(&face, hull->vertices[i], tolerance);
        }
    }
    return face;
}

static feature feature_toward(hx_placed_geometry solid, hexa_vec3 direction) {
    const hexa_geometry *form = &solid.geometry->form;
    hexa_vec3 toward = hx_frame_unrotate(solid.frame, direction);
    feature found = form->kind == HEXA_GEOMETRY_BOX    ? box_feature(form->size, toward)
                    : form->kind == HEXA_GEOMETRY_HULL ? hull_feature(solid.geometry, toward)
                                                       : round_feature(form, toward);
    found.normal = hx_frame_rotate(solid.frame, found.normal);
    for (int i = 0; i < found.count; i++) {
        found.corners[i] = hx_frame_apply(solid.frame, found.corners[i]);
    }
    return found;
}

// Cuts away what lies on the `outward` side of a plane through `point`.
static void clip(feature *polygon, hexa_vec3 point, hexa_vec3 outward) {
    feature whole = *polygon;
    polygon->count = 0;
    for (int i = 0; i < whole.count && polygon->count < 2 * MOST_CORNERS; i++) {
        hexa_vec3 from = whole.corners[i];
        hexa_vec3 to = whole.corners[(i + 1) % whole.count];
        double from_out = hexa_vec3_dot(outward, hexa_vec3_sub(from, point));
        double to_out = hexa_vec3_dot(outward, hexa_vec3_sub(to, point));
        if (from_out <= 0) {
            polygon->corners[polygon->count++] = from;
        }
        if ((from_out <= 0) != (to_out <= 0)) {
            polygon->corners[polygon->count++] =
                hexa_vec3_add_scaled(from, hexa_vec3_sub(to, from), from_out / (from_out - to_out));
        }
    }
}

static hexa_vec3 edge_of(const feature *polygon, int corner) {
    return hexa_vec3_sub(polygon->corners[(corner + 1) % polygon->count], polygon->corners[corner]);
}

// A face bounds by its sides, and an edge by its ends.
static void clip_to(feature *incident, const feature *reference) {
    for (int i = 0; i < reference->count; i++) {
        hexa_vec3 edge = edge_of(reference, i);
        clip(incident, reference->corners[i],
             reference->count > 2 ? hexa_vec3_cross(edge, reference->normal)
                                  : hexa_vec3_scale(edge, -1));
    }
}

// Keeps the one point if the overlap is far deeper than it said: then edges cross, not faces.
static void replace_by_overlap(const feature *reference, feature *incident, double sign,
                               hx_manifold *manifold) {
    clip_to(incident, reference);
    hx_touch_point single = manifold->points[0];
    int count = 0;
    double deepest = 0;
    for (int i = 0; i < incident->count; i++) {
        double depth = hexa_vec3_dot(reference->normal,
                                     hexa_vec3_sub(reference->corners[0], incident->corners[i]));
        if (depth >= 0) {
            manifold->points[count++] = (hx_touch_point){
                incident->corners[i], hexa_vec3_scale(reference->normal, sign), depth};
            deepest = hx_max(deepest, depth);
        }
    }
    if (count > 0 && deepest <= 2 * single.depth + 1e-9) {
        manifold->count = count;
    } else {
        manifold->points[0] = single;
    }
}

static bool is_sided(hexa_geometry_kind kind) {
    return kind == HEXA_GEOMETRY_BOX || kind == HEXA_GEOMETRY_CAPSULE ||
           kind == HEXA_GEOMETRY_CYLINDER || kind == HEXA_GEOMETRY_HULL;
}

static bool gives_one_point(hexa_geometry_kind a, hexa_geometry_kind b) {
    bool whole_in_ode = a == b && (a == HEXA_GEOMETRY_BOX || a == HEXA_GEOMETRY_CAPSULE);
    return is_sided(a) && is_sided(b) && !whole_in_ode;
}

static double facing_of(const feature *candidate, hexa_vec3 direction) {
    return candidate->count > 2 ? hexa_vec3_dot(candidate->normal, direction) : 0;
}

static bool are_parallel_edges(const feature *a, const feature *b) {
    return a->count == 2 && b->count == 2 &&
           fabs(hexa_vec3_dot(hexa_vec3_normalize(edge_of(a, 0)),
                              hexa_vec3_normalize(edge_of(b, 0)))) > PARALLEL;
}

void hx_widen_contact(hx_placed_geometry a, hx_placed_geometry b, hx_manifold *manifold) {
    if (!gives_one_point(a.geometry->form.kind, b.geometry->form.kind)) {
        return;
    }
    hexa_vec3 into_a = manifold->points[0].normal;
    hexa_vec3 into_b = hexa_vec3_scale(into_a, -1);
    feature of_a = feature_toward(a, into_b);
    feature of_b = feature_toward(b, into_a);
    double facing_a = facing_of(&of_a, into_b);
    double facing_b = facing_of(&of_b, into_a);
    if (facing_a > FACING && facing_a > facing_b) {
        replace_by_overlap(&of_a, &of_b, -1, manifold);
    } else if (facing_b > FACING || are_parallel_edges(&of_a, &of_b)) {
        replace_by_overlap(&of_b, &of_a, 1, manifold);
    }
}

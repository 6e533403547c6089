#include "collision/narrow_phase.h"

// Of a point from a hull's surface, in the hull's frame; negative inside.
typedef struct clearance {
    double distance;
    hexa_vec3 outward;
} clearance;

static hexa_vec3 nearest_on_triangle(hx_triangle triangle, hexa_vec3 normal, hexa_vec3 point) {
    const hexa_vec3 corners[] = {triangle.a, triangle.b, triangle.c, triangle.a};
    hexa_vec3 nearest = hexa_vec3_add_scaled(
        point, normal, hexa_vec3_dot(normal, hexa_vec3_sub(triangle.a, point)));
    double least = HUGE_VAL;
    for (int i = 0; i < 3; i++) {
        hexa_vec3 edge = hexa_vec3_sub(corners[i + 1], corners[i]);
        hexa_vec3 offset = hexa_vec3_sub(point, corners[i]);
        if (hexa_vec3_dot(hexa_vec3_cross(edge, offset), normal) >= 0) {
            continue;
        }
        double along = hx_clamp(hexa_vec3_dot(offset, edge) / hexa_vec3_dot(edge, edge), 0, 1);
        hexa_vec3 on_edge = hexa_vec3_add_scaled(corners[i], edge, along);
        if (hexa_vec3_distance(on_edge, point) < least) {
            least = hexa_vec3_distance(on_edge, point);
            nearest = on_edge;
        }
    }
    return nearest;
}

// It stops at the first face that shows the point to be beyond `reach`.
static clearance clearance_of(const hexa_geometry *hull, hexa_vec3 point, double reach) {
    clearance over_face = {-HUGE_VAL, {0, 0, 0}};
    clearance outside = {HUGE_VAL, {0, 0, 0}};
    for (int i = 0; i < hull->triangle_count; i++) {
        hx_triangle triangle = hx_mesh_triangle(hull, i);
        hexa_vec3 normal = hexa_vec3_normalize(hx_triangle_area_vector(triangle));
        clearance face = {hexa_vec3_dot(normal, hexa_vec3_sub(point, triangle.a)), normal};
        if (face.distance > reach) {
            return face;
        }
        over_face = face.distance > over_face.distance && hexa_vec3_dot(normal, normal) > 0
                        ? face
                        : over_face;
        if (face.distance > 0) {
            hexa_vec3 gap = hexa_vec3_sub(point, nearest_on_triangle(triangle, normal, point));
            clearance to_face = {hexa_vec3_length(gap), hexa_vec3_normalize(gap)};
            outside = to_face.distance < outside.distance ? to_face : outside;
        }
    }
    return over_face.distance > 1e-9 * reach ? outside : over_face;
}

bool hx_collide_ball_and_hull(hx_placed_geometry a, hx_placed_geometry b, hx_manifold *manifold) {
    bool ball_first = a.geometry->form.kind == HEXA_GEOMETRY_SPHERE;
    hx_placed_geometry ball = ball_first ? a : b;
    hx_placed_geometry hull = ball_first ? b : a;
    if (hull.geometry->form.kind != HEXA_GEOMETRY_HULL ||
        ball.geometry->form.kind != HEXA_GEOMETRY_SPHERE) {
        return false;
    }
    double radius = ball.geometry->form.radius;
    clearance gap = clearance_of(&hull.geometry->form,
                                 hx_frame_unapply(hull.frame, ball.frame->origin), radius);
    if (gap.distance <= radius) {
        hexa_vec3 outward = hx_frame_rotate(hull.frame, gap.outward);
        manifold->points[manifold->count++] =
            (hx_touch_point){hexa_vec3_add_scaled(ball.frame->origin, outward, -gap.distance),
                             hexa_vec3_scale(outward, ball_first ? 1 : -1), radius - gap.distance};
    }
    return true;
}

#include "collision/reference.h"

#define CUTS 700
#define PLANE_CUTS 330
#define WIDEST_SLANT 1e3 // the tangent of the angle between a cast and the normal that it meets

// A whole convex solid, or one triangle in the world.
typedef struct piece {
    const sample *solid;
    hexa_vec3 corners[3];
    hexa_vec3 center;
    double radius; // of a ball about it
} piece;

static int piece_count(const sample *of) {
    return of->triangle_count > 0 ? of->triangle_count : 1;
}

static piece piece_of(const sample *of, int index) {
    if (of->triangle_count == 0) {
        return (piece){.solid = of, .center = of->pose.position, .radius = 2};
    }
    piece triangle = {0};
    for (int i = 0; i < 3; i++) {
        triangle.corners[i] = hexa_pose_apply(of->pose, of->points[of->triangles[3 * index + i]]);
        triangle.center = hexa_vec3_add_scaled(triangle.center, triangle.corners[i], 1.0 / 3);
    }
    for (int i = 0; i < 3; i++) {
        triangle.radius =
            fmax(triangle.radius, hexa_vec3_distance(triangle.corners[i], triangle.center));
    }
    return triangle;
}

static hexa_vec3 farthest_point(const hexa_vec3 *points, int count, hexa_vec3 way) {
    hexa_vec3 best = points[0];
    for (int i = 1; i < count; i++) {
        best = hexa_vec3_dot(points[i], way) > hexa_vec3_dot(best, way) ? points[i] : best;
    }
    return best;
}

static hexa_vec3 farthest(const piece *of, hexa_vec3 direction) {
    if (!of->solid) {
        return farthest_point(of->corners, 3, direction);
    }
    const hexa_geometry *g = &of->solid->geometry;
    hexa_vec3 way = hexa_quat_unrotate(of->solid->pose.rotation, direction);
    hexa_vec3 round = g->kind == HEXA_GEOMETRY_CYLINDER ? VEC(way.x, way.y, 0) : way;
    hexa_vec3 point =
        hexa_vec3_add_scaled(VEC(copysign(g->size.x / 2, way.x), copysign(g->size.y / 2, way.y),
                                 copysign((g->size.z + g->length) / 2, way.z)),
                             hexa_vec3_normalize(round), g->radius);
    return hexa_pose_apply(of->solid->pose, g->kind == HEXA_GEOMETRY_HULL
                                                ? farthest_point(g->vertices, g->vertex_count, way)
                                                : point);
}

// The separation along n is n . this, which is also its slope.
static hexa_vec3 slope_at(const piece *a, const piece *b, hexa_vec3 n) {
    return hexa_vec3_sub(farthest(a, hexa_vec3_scale(n, -1)), farthest(b, n));
}

// The points center + sum of u[i] axes[i], for |u| <= 1.
typedef struct ellipsoid {
    hexa_vec3 center, axes[3];
    int rank;
} ellipsoid;

// Replaces it by the least one about its half that lies up the slope.
static void cut(ellipsoid *e, hexa_vec3 slope) {
    double n = e->rank;
    hexa_vec3 u =
        hexa_vec3_normalize(VEC(hexa_vec3_dot(e->axes[0], slope), hexa_vec3_dot(e->axes[1], slope),
                                hexa_vec3_dot(e->axes[2], slope)));
    const double parts[] = {u.x, u.y, u.z};
    hexa_vec3 reach = VEC_ZERO;
    for (int i = 0; i < 3; i++) {
        reach = hexa_vec3_add_scaled(reach, e->axes[i], parts[i]);
    }
    double wider = n / sqrt(n * n - 1);
    e->center = hexa_vec3_add_scaled(e->center, reach, 1 / (n + 1));
    for (int i = 0; i < 3; i++) {
        e->axes[i] = hexa_vec3_add_scaled(hexa_vec3_scale(e->axes[i], wider), reach,
                                          (n / (n + 1) - wider) * parts[i]);
    }
}

static reference_gap piece_distance(const piece *a, const piece *b) {
    ellipsoid e = {VEC(0.01, 0, 0), {{1.1, 0, 0}, {0, 1.1, 0}, {0, 0, 1.1}}, 3};
    reference_gap best = {0, VEC_ZERO};
    for (int i = 0; i < CUTS; i++) {
        hexa_vec3 slope = slope_at(a, b, e.center);
        hexa_vec3 unit = hexa_vec3_normalize(e.center);
        if (hexa_vec3_dot(unit, slope) > best.distance) {
            best = (reference_gap){hexa_vec3_dot(unit, slope), unit};
        }
        cut(&e, hexa_vec3_length(e.center) > 1 ? hexa_vec3_scale(unit, -1) : slope);
    }
    return best;
}

// The top over the n with n . axis = 1. It is how far `a` must go against `axis` to touch `b`.
static reference_gap piece_cast(const piece *a, const piece *b, hexa_vec3 axis) {
    hexa_vec3 side = hexa_vec3_scale(hexa_vec3_perpendicular(axis), WIDEST_SLANT);
    ellipsoid e = {axis, {side, hexa_vec3_cross(axis, side)}, 2};
    reference_gap best = {-HUGE_VAL, axis};
    for (int i = 0; i < PLANE_CUTS; i++) {
        hexa_vec3 slope = slope_at(a, b, e.center);
        if (hexa_vec3_dot(e.center, slope) > best.distance) {
            best = (reference_gap){hexa_vec3_dot(e.center, slope), hexa_vec3_normalize(e.center)};
        }
        cut(&e, slope);
    }
    return hexa_vec3_dot(best.normal, axis) < 2 / WIDEST_SLANT ? (reference_gap){HUGE_VAL, axis}
                                                               : best;
}

static reference_gap over_plane(const sample *a, const sample *plane) {
    reference_gap gap = {HUGE_VAL, hexa_quat_rotate(plane->pose.rotation, VEC(0, 0, 1))};
    for (int i = 0; i < piece_count(a); i++) {
        piece own = piece_of(a, i);
        hexa_vec3 lowest = farthest(&own, hexa_vec3_scale(gap.normal, -1));
        gap.distance = fmin(gap.distance,
                            hexa_vec3_dot(gap.normal, hexa_vec3_sub(lowest, plane->pose.position)));
    }
    return gap;
}

// Pairs of pieces that are farther apart than `best` along their centres' line are not solved.
static double least_distance(const piece *a, const piece *b) {
    hexa_vec3 n = hexa_vec3_normalize(hexa_vec3_sub(a->center, b->center));
    return hexa_vec3_dot(n, slope_at(a, b, n));
}

reference_gap reference_distance(const sample *a, const sample *b) {
    reference_gap best = {HUGE_VAL, VEC_ZERO};
    if (b->geometry.kind == HEXA_GEOMETRY_PLANE) {
        best = over_plane(a, b);
        return (reference_gap){fmax(best.distance, 0), best.normal};
    }
    for (int i = 0; i < piece_count(a) * piece_count(b) && best.distance > 0; i++) {
        piece first = piece_of(a, i / piece_count(b));
        piece second = piece_of(b, i % piece_count(b));
        reference_gap gap = least_distance(&first, &second) < best.distance
                                ? piece_distance(&first, &second)
                                : best;
        best = gap.distance < best.distance ? gap : best;
    }
    return best;
}

reference_gap reference_cast(const sample *a, const sample *b, hexa_vec3 direction) {
    reference_gap best = {HUGE_VAL, VEC_ZERO};
    if (b->geometry.kind == HEXA_GEOMETRY_PLANE) {
        best = over_plane(a, b);
        double rate = -hexa_vec3_dot(best.normal, direction);
        return (reference_gap){rate > 0 ? best.distance / rate : HUGE_VAL, best.normal};
    }
    hexa_vec3 back = hexa_vec3_scale(direction, -1);
    for (int i = 0; i < piece_count(a) * piece_count(b); i++) {
        piece first = piece_of(a, i / piece_count(b));
        piece second = piece_of(b, i % piece_count(b));
        hexa_vec3 aside = hexa_vec3_cross(
            direction, hexa_vec3_cross(hexa_vec3_sub(first.center, second.center), direction));
        if (hexa_vec3_dot(aside, slope_at(&first, &second, aside)) <= 0 &&
            hexa_vec3_dot(back, slope_at(&first, &second, back)) < best.distance) {
            reference_gap gap = piece_cast(&first, &second, back);
            best = gap.distance < best.distance ? gap : best;
        }
    }
    return best;
}

// Backs out along a guess, and takes the normal there as the next guess.
static reference_gap piece_depth(const piece *a, const piece *b, hexa_vec3 guess) {
    reference_gap gap = {0, guess};
    for (int round = 0; round < 3 && gap.distance <= 0; round++) {
        gap = piece_cast(a, b, gap.normal);
    }
    return gap;
}

reference_gap reference_depth(const sample *a, const sample *b, hexa_vec3 guess) {
    if (b->geometry.kind == HEXA_GEOMETRY_PLANE) {
        return over_plane(a, b);
    }
    reference_gap best = {0, guess};
    for (int i = 0; i < piece_count(a) * piece_count(b); i++) {
        piece first = piece_of(a, i / piece_count(b));
        piece second = piece_of(b, i % piece_count(b));
        if (least_distance(&first, &second) <= 0 && piece_distance(&first, &second).distance == 0) {
            reference_gap gap = piece_depth(&first, &second, guess);
            best = gap.distance < best.distance ? gap : best;
        }
    }
    return best;
}

double reference_along(const sample *a, const sample *b, hexa_vec3 normal) {
    piece first = piece_of(a, 0);
    piece second = piece_of(b, 0);
    return hexa_vec3_dot(normal, slope_at(&first, &second, normal));
}

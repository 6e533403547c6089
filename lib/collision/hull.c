// The convex hull of some points, grown from a tetrahedron by the farthest point outside it. The
// points are snapped to a grid for the tests, which integers then decide exactly: coplanar and
// repeated points, the rule in real models, cannot tear it.
#include <hexa/world.h>
#include <stdlib.h>

#include "base/check.h"
#include "base/memory.h"
#include "collision/store.h"

// A product of three differences, six times over, stays inside 63 bits.
#define GRID 1000000.0

typedef struct grid_point {
    int64_t x, y, z;
} grid_point;

typedef struct hull_face {
    int corner[3];
    grid_point normal;
} hull_face;

typedef struct hull_edge {
    int from, to;
} hull_edge;

typedef struct hull_builder {
    grid_point points[HEXA_MAX_HULL_POINTS];
    int new_index[HEXA_MAX_HULL_POINTS];
    hull_face faces[2 * HEXA_MAX_HULL_POINTS];
    hull_edge horizon[6 * HEXA_MAX_HULL_POINTS];
    int point_count;
    int face_count;
    int horizon_count;
} hull_builder;

static grid_point grid_sub(grid_point a, grid_point b) {
    return (grid_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static hull_face make_face(const hull_builder *hull, int a, int b, int c) {
    grid_point u = grid_sub(hull->points[b], hull->points[a]);
    grid_point v = grid_sub(hull->points[c], hull->points[a]);
    return (hull_face){{a, b, c},
                       {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x}};
}

// Positive outside the face.
static int64_t height_over(const hull_builder *hull, const hull_face *face, int point) {
    grid_point offset = grid_sub(hull->points[point], hull->points[face->corner[0]]);
    return face->normal.x * offset.x + face->normal.y * offset.y + face->normal.z * offset.z;
}

static int64_t spread_of(grid_point v) {
    return llabs(v.x) + llabs(v.y) + llabs(v.z);
}

// Each axis takes the whole grid, since stretching changes no hull.
static void snap_points(hull_builder *hull, const hexa_vec3 *points, int count) {
    hx_bounds bounds = hx_bounds_of_points(points, count);
    hexa_vec3 size = hexa_vec3_sub(bounds.upper, bounds.lower);
    for (int i = 0; i < count; i++) {
        hexa_vec3 offset = hexa_vec3_scale(hexa_vec3_sub(points[i], bounds.lower), GRID);
        hull->points[i] = (grid_point){llround(offset.x / hx_max(size.x, HEXA_MIN_SIZE)),
                                       llround(offset.y / hx_max(size.y, HEXA_MIN_SIZE)),
                                       llround(offset.z / hx_max(size.z, HEXA_MIN_SIZE))};
    }
    hull->point_count = count;
}

// How far a point is from the first `known` corners' point, line or plane, in some measure.
static int64_t distance_from(const hull_builder *hull, const int *corner, int known, int point) {
    if (known == 1) {
        return spread_of(grid_sub(hull->points[point], hull->points[corner[0]]));
    }
    if (known == 2) {
        return spread_of(make_face(hull, corner[0], corner[1], point).normal);
    }
    hull_face base = make_face(hull, corner[0], corner[1], corner[2]);
    return llabs(height_over(hull, &base, point));
}

static int farthest_from(const hull_builder *hull, const int *corner, int known) {
    int farthest = 0;
    for (int i = 1; i < hull->point_count; i++) {
        if (distance_from(hull, corner, known, i) > distance_from(hull, corner, known, farthest)) {
            farthest = i;
        }
    }
    return farthest;
}

// False if the points are flat, to within the grid's rounding.
static bool start_tetrahedron(hull_builder *hull) {
    int corner[4] = {0};
    corner[0] = farthest_from(hull, corner, 1);
    for (int known = 1; known < 4; known++) {
        corner[known] = farthest_from(hull, corner, known);
    }
    hull_face base = make_face(hull, corner[0], corner[1], corner[2]);
    int64_t height = height_over(hull, &base, corner[3]);
    int left = corner[height > 0 ? 2 : 1];
    int right = corner[height > 0 ? 1 : 2];
    hull->faces[0] = make_face(hull, corner[0], left, right);
    hull->faces[1] = make_face(hull, left, corner[0], corner[3]);
    hull->faces[2] = make_face(hull, right, left, corner[3]);
    hull->faces[3] = make_face(hull, corner[0], right, corner[3]);
    hull->face_count = 4;
    return llabs(height) > 4 * spread_of(base.normal);
}

// An edge that two removed faces share is inside the hole, and cancels.
static void add_to_horizon(hull_builder *hull, int from, int to) {
    for (int i = 0; i < hull->horizon_count; i++) {
        if (hull->horizon[i].from == to && hull->horizon[i].to == from) {
            hull->horizon[i] = hull->horizon[--hull->horizon_count];
            return;
        }
    }
    hull->horizon[hull->horizon_count++] = (hull_edge){from, to};
}

// Replaces the faces that see the point by a cone from it. The rest keep their order.
static void add_point(hull_builder *hull, int point) {
    int kept = 0;
    hull->horizon_count = 0;
    for (int i = 0; i < hull->face_count; i++) {
        hull_face face = hull->faces[i];
        if (height_over(hull, &face, point) <= 0) {
            hull->faces[kept++] = face;
            continue;
        }
        for (int k = 0; k < 3; k++) {
            add_to_horizon(hull, face.corner[k], face.corner[(k + 1) % 3]);
        }
    }
    for (int i = 0; i < hull->horizon_count; i++) {
        hull->faces[kept++] = make_face(hull, hull->horizon[i].from, hull->horizon[i].to, point);
    }
    hull->face_count = kept;
}

// The point highest over a face, or -1. Of equals it takes the last along the axes, a true corner.
static int highest_over(const hull_builder *hull, const hull_face *face) {
    int highest = -1;
    int64_t best = 0;
    for (int i = 0; i < hull->point_count; i++) {
        int64_t height = height_over(hull, face, i);
        bool tied = highest >= 0 && height == best;
        grid_point step = tied ? grid_sub(hull->points[i], hull->points[highest]) : (grid_point){0};
        if (height > best || (step.x ? step.x : step.y ? step.y : step.z) > 0) {
            highest = i;
            best = height;
        }
    }
    return highest;
}

// A face with nothing over it is final, so those before `done` are never removed.
static void grow(hull_builder *hull) {
    for (int done = 0; done < hull->face_count;) {
        int point = highest_over(hull, &hull->faces[done]);
        if (point < 0) {
            done++;
        } else {
            add_point(hull, point);
        }
    }
}

static hexa_status write_hull(hull_builder *hull, const hexa_vec3 *points, hx_geometry *out) {
    hexa_vec3 *vertices;
    int *triangles;
    HX_ALLOCATE(&out->store->arena, vertices, hull->face_count / 2 + 2); // by Euler's formula
    HX_ALLOCATE(&out->store->arena, triangles, 3 * (size_t)hull->face_count);
    int count = 0;
    for (int i = 0; i < 3 * hull->face_count; i++) {
        int point = hull->faces[i / 3].corner[i % 3];
        if (hull->new_index[point] == 0) {
            vertices[count++] = points[point];
            hull->new_index[point] = count;
        }
        triangles[i] = hull->new_index[point] - 1;
    }
    out->form.vertices = vertices;
    out->form.triangles = triangles;
    out->form.vertex_count = count;
    out->form.triangle_count = hull->face_count;
    return HEXA_OK;
}

static hexa_status build(hull_builder *hull, const hexa_vec3 *points, int count, hx_geometry *out) {
    hx_bounds bounds = hx_bounds_of_points(points, count);
    hexa_vec3 half = hx_bounds_half(&bounds);
    snap_points(hull, points, count);
    if (2 * hx_min(half.x, hx_min(half.y, half.z)) < HEXA_MIN_SIZE || !start_tetrahedron(hull)) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "geometry.vertices",
                       "lie in one plane, so hold no volume");
    }
    grow(hull);
    return write_hull(hull, points, out);
}

hexa_status hx_hull_build(const hexa_vec3 *points, int count, hx_geometry *hull) {
    hull_builder *builder = hx_allocate(1, sizeof *builder);
    hexa_status status = builder ? build(builder, points, count, hull) : hx_fail_memory();
    hx_free(builder);
    return status;
}

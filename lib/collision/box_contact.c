// Two boxes. Of the fifteen axes that could separate them, the one with the least overlap gives the
// normal (Gottschalk, 1996). In a heap each test goes either way, so the code seldom branches.
#include "collision/colliders.h"

#define FACE_BIAS 1.05 // an edge's axis must be this much shallower, which steadies stacks
#define PARALLEL 1e-12 // the squared sine below which two edges give no axis
#define RIM_SLACK                                                                                  \
    1e-6 // of a face's size, so that rounding does not cut a corner that is on its rim

// One box along the axes of another, the viewer.
typedef struct box_view {
    double axes[3][3]; // the box's first axis is axes[0]
    double center[3];
    double half[3];
} box_view;

typedef struct overlap {
    double depth; // negative if the axis separates the boxes
    int axis;
} overlap;

HX_INLINE void spell(hexa_vec3 v, double parts[3]) {
    parts[0] = v.x;
    parts[1] = v.y;
    parts[2] = v.z;
}

HX_INLINE hexa_vec3 axis_of(const hx_frame *frame, int index) {
    const hexa_vec3 *axes[] = {&frame->x, &frame->y, &frame->z};
    return *axes[index];
}

HX_INLINE int next(int axis) {
    return (axis + 1) % 3;
}

// `b` as `a` sees it, and `a` as `b` does.
HX_INLINE void view_boxes(hx_placed_geometry a, hx_placed_geometry b, box_view *of_a,
                          box_view *of_b) {
    hx_frame seen = hx_frame_seen_from(a.frame, b.frame);
    spell(seen.x, of_b->axes[0]);
    spell(seen.y, of_b->axes[1]);
    spell(seen.z, of_b->axes[2]);
    spell(seen.origin, of_b->center);
    spell(vec_scale(b.geometry->form.size, 0.5), of_b->half);
    for (int i = 0; i < 3; i++) {
        spell((hexa_vec3){of_b->axes[0][i], of_b->axes[1][i], of_b->axes[2][i]}, of_a->axes[i]);
    }
    spell(vec_scale(hx_frame_unrotate(&seen, seen.origin), -1), of_a->center);
    spell(vec_scale(a.geometry->form.size, 0.5), of_a->half);
}

// Along one of the viewer's own axes.
HX_INLINE double face_overlap(const box_view *viewer, const box_view *box, int axis) {
    return viewer->half[axis] - fabs(box->center[axis]) +
           (box->half[0] * fabs(box->axes[0][axis]) + box->half[1] * fabs(box->axes[1][axis]) +
            box->half[2] * fabs(box->axes[2][axis]));
}

// Along the cross product of a's axis `i` and b's axis `j`, and times that product's length.
HX_INLINE double edge_overlap(const box_view *a, const box_view *b, int i, int j) {
    int p = next(i);
    int q = next(p);
    const double *edge = b->axes[j];
    return (a->half[p] * fabs(edge[q]) + a->half[q] * fabs(edge[p])) +
           (b->half[next(j)] * fabs(b->axes[next(next(j))][i]) +
            b->half[next(next(j))] * fabs(b->axes[next(j)][i])) -
           fabs(b->center[q] * edge[p] - b->center[p] * edge[q]);
}

HX_INLINE overlap least_of(const double *depths, int count) {
    overlap least = {depths[0], 0};
    _Pragma("GCC unroll 9") for (int i = 1; i < count; i++) {
        least.axis += (depths[i] < least.depth) * (i - least.axis);
        least.depth = hx_min(depths[i], least.depth);
    }
    return least;
}

// Axes 0 to 2 are a's, and 3 to 5 are b's.
HX_INLINE overlap least_face_overlap(const box_view *a, const box_view *b) {
    double depths[6];
    HX_UNROLL
    for (int i = 0; i < 3; i++) {
        depths[i] = face_overlap(a, b, i);
        depths[3 + i] = face_overlap(b, a, i);
    }
    return least_of(depths, 6);
}

// The axis is 3 i + j. Signed squares of the depths are compared, which takes no roots.
HX_INLINE overlap least_edge_overlap(const box_view *a, const box_view *b) {
    double squares[9];
    _Pragma("GCC unroll 9") for (int k = 0; k < 9; k++) {
        const double *edge = b->axes[k % 3];
        double length = hx_square(edge[next(k / 3)]) + hx_square(edge[next(next(k / 3))]);
        double depth = edge_overlap(a, b, k / 3, k % 3);
        squares[k] = length < PARALLEL ? HUGE_VAL : depth * fabs(depth) / length;
    }
    overlap least = least_of(squares, 9);
    return (overlap){least.depth < 0 ? -1 : sqrt(least.depth), least.axis};
}

// ---- Edge on edge

// The ends of a box's edge along `axis` that lies farthest in a direction.
static void find_edge(hx_placed_geometry box, int axis, hexa_vec3 direction, hexa_vec3 ends[2]) {
    hexa_vec3 middle = box.frame->origin;
    double half[3];
    spell(vec_scale(box.geometry->form.size, 0.5), half);
    for (int i = next(axis), n = 0; n < 2; i = next(i), n++) {
        hexa_vec3 across = axis_of(box.frame, i);
        middle = vec_add_scaled(middle, across, copysign(half[i], vec_dot(across, direction)));
    }
    ends[0] = vec_add_scaled(middle, axis_of(box.frame, axis), -half[axis]);
    ends[1] = vec_add_scaled(middle, axis_of(box.frame, axis), half[axis]);
}

static void add_edge_point(hx_placed_geometry a, hx_placed_geometry b, overlap least,
                           hx_manifold *manifold) {
    hexa_vec3 across =
        vec_cross(axis_of(a.frame, least.axis / 3), axis_of(b.frame, least.axis % 3));
    double side = vec_dot(across, vec_sub(a.frame->origin, b.frame->origin));
    hexa_vec3 normal = vec_scale(across, copysign(1 / hexa_vec3_length(across), side));
    hexa_vec3 of_a[2];
    hexa_vec3 of_b[2];
    find_edge(a, least.axis / 3, vec_scale(normal, -1), of_a);
    find_edge(b, least.axis % 3, normal, of_b);
    hexa_vec3 point = rod_to_edge(of_a, 0, of_b[0], of_b[1], normal).point;
    point = vec_add_scaled(point, normal, least.depth / 2);
    hx_manifold_add(manifold, (hx_touch_point){point, normal, least.depth});
}

// ---- Face on face. Here x and y run along the reference face, and z is the depth under it.

// The face of the other box that lies most against the reference.
typedef struct incident_face {
    hexa_vec3 center, u, v; // it spans center +- u +- v
} incident_face;

// There is room to write one more than can be kept.
typedef struct point_list {
    hexa_vec3 points[13];
    int count;
} point_list;

HX_INLINE void keep_if(point_list *list, hexa_vec3 point, bool inside) {
    list->points[list->count] = point;
    list->count += inside & (point.z >= 0);
}

HX_INLINE hexa_vec3 on_face(const double v[3], int axis, double outward) {
    return (hexa_vec3){v[next(axis)], v[next(next(axis))], -outward * v[axis]};
}

static incident_face find_incident(const box_view *box, int axis, double outward, double height) {
    const double slants[] = {-fabs(box->axes[0][axis]), -fabs(box->axes[1][axis]),
                             -fabs(box->axes[2][axis])};
    int k = least_of(slants, 3).axis;
    hexa_vec3 normal = on_face(box->axes[k], axis, outward);
    hexa_vec3 center = vec_add_scaled(on_face(box->center, axis, outward), normal,
                                      copysign(box->half[k], normal.z));
    center.z += height;
    return (incident_face){
        center, vec_scale(on_face(box->axes[next(k)], axis, outward), box->half[next(k)]),
        vec_scale(on_face(box->axes[next(next(k))], axis, outward), box->half[next(next(k))])};
}

// Where an edge enters the reference face, and where it leaves, unless that is at its own end: the
// next edge starts there (Liang and Barsky, 1984).
HX_INLINE void clip_edge(hexa_vec3 from, hexa_vec3 along, hexa_vec3 half, point_list *list) {
    double per_x = 1 / copysign(hx_max(fabs(along.x), HX_TINY), along.x);
    double per_y = 1 / copysign(hx_max(fabs(along.y), HX_TINY), along.y);
    double reach_x = half.x * fabs(per_x);
    double reach_y = half.y * fabs(per_y);
    double enters = hx_max(hx_max(-from.x * per_x - reach_x, -from.y * per_y - reach_y), 0);
    double leaves = hx_min(hx_min(reach_x - from.x * per_x, reach_y - from.y * per_y), 1);
    keep_if(list, vec_add_scaled(from, along, enters), enters < leaves);
    keep_if(list, vec_add_scaled(from, along, leaves), (enters < leaves) & (leaves < 1));
}

static void clip_edges(const incident_face *face, hexa_vec3 half, point_list *list) {
    hexa_vec3 diagonal = vec_add(face->u, face->v);
    hexa_vec3 other = vec_sub(face->u, face->v);
    clip_edge(vec_add(face->center, diagonal), vec_scale(face->u, -2), half, list);
    clip_edge(vec_sub(face->center, other), vec_scale(face->v, -2), half, list);
    clip_edge(vec_sub(face->center, diagonal), vec_scale(face->u, 2), half, list);
    clip_edge(vec_add(face->center, other), vec_scale(face->v, 2), half, list);
}

// The reference face's corners that the incident face covers.
static void add_covered_corners(const incident_face *face, hexa_vec3 half, point_list *list) {
    double per_area = 1 / (face->u.x * face->v.y - face->u.y * face->v.x);
    HX_UNROLL
    for (int i = 0; i < 4; i++) {
        hexa_vec3 corner = {i % 2 ? half.x : -half.x, i / 2 ? half.y : -half.y, 0};
        hexa_vec3 offset = vec_sub(corner, face->center);
        double s = (offset.x * face->v.y - offset.y * face->v.x) * per_area;
        double t = (face->u.x * offset.y - face->u.y * offset.x) * per_area;
        corner.z = face->center.z + s * face->u.z + t * face->v.z;
        keep_if(list, corner, hx_max(fabs(s), fabs(t)) <= 1);
    }
}

// The reference face is on `frame`'s box, which is the first of the two if `is_first`.
static void add_face_points(const hx_frame *frame, const double half[3], const box_view *other,
                            int axis, bool is_first, hx_manifold *manifold) {
    double outward = copysign(1, other->center[axis]);
    incident_face face = find_incident(other, axis, outward, half[axis]);
    hexa_vec3 rim = vec_scale(on_face(half, axis, outward), 1 + RIM_SLACK);
    point_list list;
    list.count = 0;
    clip_edges(&face, rim, &list);
    add_covered_corners(&face, rim, &list);
    hx_frame placed = {axis_of(frame, next(axis)), axis_of(frame, next(next(axis))),
                       vec_scale(axis_of(frame, axis), outward), frame->origin};
    hexa_vec3 normal = vec_scale(placed.z, is_first ? -1 : 1);
    for (int i = 0; i < list.count; i++) {
        hexa_vec3 found = list.points[i];
        hexa_vec3 on_second = {found.x, found.y, half[axis] - found.z * is_first};
        hx_manifold_add(manifold,
                        (hx_touch_point){hx_frame_apply(&placed, on_second), normal, found.z});
    }
}

void hx_collide_boxes(hx_placed_geometry a, hx_placed_geometry b, hx_manifold *manifold) {
    box_view views[2];
    view_boxes(a, b, &views[0], &views[1]);
    overlap faces = least_face_overlap(&views[0], &views[1]);
    if (faces.depth < 0) {
        return;
    }
    overlap edges = least_edge_overlap(&views[0], &views[1]);
    if (edges.depth < 0) {
        return;
    }
    if (FACE_BIAS * edges.depth >= faces.depth) {
        int own = faces.axis / 3;
        add_face_points(own == 0 ? a.frame : b.frame, views[own].half, &views[1 - own],
                        faces.axis % 3, own == 0, manifold);
    }
    if (manifold->count == 0 && edges.depth < faces.depth) {
        add_edge_point(a, b, edges, manifold);
    }
}

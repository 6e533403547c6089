// Two boxes. Of the fifteen axes that could separate them, the one with the least overlap gives the
// normal (Gottschalk, 1996). In a heap each test goes either way, so the code tests several axes at
// once and seldom branches. It is compiled a second time for AVX2.
#include "collision/colliders.h"
#include "collision/quad.h"

#define FACE_BIAS 1.05 // an edge's axis must be this much shallower, which steadies stacks
#define PARALLEL 1e-12 // the squared sine below which two edges give no axis

// A share of a face's size, so that rounding does not cut a corner that is on its rim.
#define RIM_SLACK 1e-6

// A box along the axes of the other.
typedef struct box_view {
    hx_quad axes[3];
    hx_quad center;
    hx_quad half; // along its own axes
} box_view;

typedef struct overlap {
    double depth;
    int axis;
} overlap;

HX_INLINE const hexa_vec3 *axis_of(const hx_frame *frame, int index) {
    static const size_t offsets[] = {offsetof(hx_frame, x), offsetof(hx_frame, y),
                                     offsetof(hx_frame, z)};
    return (const hexa_vec3 *)((const char *)frame + offsets[index]);
}

HX_INLINE int next(int axis) {
    return (axis + 1) % 3;
}

HX_INLINE hx_quad combine(const hx_quad columns[3], hexa_vec3 v) {
    return columns[0] * v.x + columns[1] * v.y + columns[2] * v.z;
}

HX_INLINE void view_box(hx_placed_geometry box, const hx_frame *viewer, box_view *view) {
    const hx_quad rows[] = {quad_of((hexa_vec3){viewer->x.x, viewer->y.x, viewer->z.x}),
                            quad_of((hexa_vec3){viewer->x.y, viewer->y.y, viewer->z.y}),
                            quad_of((hexa_vec3){viewer->x.z, viewer->y.z, viewer->z.z})};
    view->axes[0] = combine(rows, box.frame->x);
    view->axes[1] = combine(rows, box.frame->y);
    view->axes[2] = combine(rows, box.frame->z);
    view->center = combine(rows, vec_sub(box.frame->origin, viewer->origin));
    view->half = quad_of(box.geometry->form.size) * 0.5;
}

// Along each of the viewer's own axes.
HX_INLINE hx_quad face_overlaps(hx_quad viewer_half, const box_view *box) {
    return viewer_half - quad_abs(box->center) +
           (quad_abs(box->axes[0]) * box->half[0] + quad_abs(box->axes[1]) * box->half[1] +
            quad_abs(box->axes[2]) * box->half[2]);
}

// Along the cross product of each of the viewer's axes with one of the box's: the overlap's square,
// with its sign, which takes no root.
HX_INLINE hx_quad edge_overlaps(hx_quad viewer_half, const box_view *box, int axis) {
    hx_quad edge_next = quad_rolled(box->axes[axis]);
    hx_quad edge_last = quad_rolled(edge_next);
    hx_quad half_next = quad_rolled(viewer_half);
    hx_quad center_next = quad_rolled(box->center);
    hx_quad depth =
        (half_next * quad_abs(edge_last) + quad_rolled(half_next) * quad_abs(edge_next)) +
        (quad_abs(box->axes[next(next(axis))]) * box->half[next(axis)] +
         quad_abs(box->axes[next(axis)]) * box->half[next(next(axis))]) -
        quad_abs(quad_rolled(center_next) * edge_next - center_next * edge_last);
    hx_quad length = edge_next * edge_next + edge_last * edge_last;
    hx_quad if_parallel = quad_max(PARALLEL - length, quad_all(0)) * 1e100;
    return depth * quad_abs(depth) / quad_max(length, quad_all(PARALLEL)) + if_parallel;
}

// The first of `count` vectors' parts that is least, as 3 * the vector + the part.
HX_INLINE overlap least_of(const hx_quad *depths, int count) {
    hx_quad least = depths[0];
    for (int i = 1; i < count; i++) {
        least = quad_min(least, depths[i]);
    }
    least = quad_least(least);
    unsigned deeper = 0;
    for (int i = 0; i < count; i++) {
        deeper |= (quad_less(least, depths[i]) & 7U) << (3U * (unsigned)i);
    }
    return (overlap){least[0], __builtin_ctz(~deeper) % (3 * count)};
}

// ---- Edge on edge

// The middle of a box's edge along `axis` that lies farthest in a direction.
HX_INLINE hexa_vec3 find_edge(const hx_frame *frame, const box_view *box, int axis,
                              hexa_vec3 direction) {
    hexa_vec3 middle = frame->origin;
    for (int i = next(axis), n = 0; n < 2; i = next(i), n++) {
        hexa_vec3 across = *axis_of(frame, i);
        middle = vec_add_scaled(middle, across, copysign(box->half[i], vec_dot(across, direction)));
    }
    return middle;
}

// The point is midway between the two edges, where they cross.
static void add_edge_point(const hx_frame *a, const hx_frame *b, const box_view views[2],
                           overlap least, hx_manifold *manifold) {
    int axis = least.axis % 3;
    hexa_vec3 along_a = *axis_of(a, axis);
    hexa_vec3 along_b = *axis_of(b, least.axis / 3);
    hexa_vec3 across = vec_cross(along_a, along_b);
    double per_square = 1 / vec_dot(across, across);
    double side = vec_dot(across, vec_sub(a->origin, b->origin));
    hexa_vec3 on_a = find_edge(a, &views[0], axis, vec_scale(across, -copysign(1, side)));
    hexa_vec3 on_b = find_edge(b, &views[1], least.axis / 3, vec_scale(across, copysign(1, side)));
    double crossing = vec_dot(vec_cross(vec_sub(on_b, on_a), along_b), across) * per_square;
    double half = views[0].half[axis];
    hexa_vec3 point = vec_add_scaled(on_a, along_a, hx_clamp(crossing, -half, half));
    hexa_vec3 normal = vec_scale(across, copysign(sqrt(per_square), side));
    double depth = sqrt(least.depth);
    hx_manifold_add(manifold,
                    (hx_touch_point){vec_add_scaled(point, normal, depth / 2), normal, depth});
}

// ---- Face on face. Here x and y run along the reference face, and z is the depth under it.

// The face of the other box that lies most against the reference.
typedef struct incident_face {
    hexa_vec3 center, u, v; // it spans center +- u +- v
} incident_face;

// Three sets of four points: where each edge of the incident face enters the reference, where it
// leaves, and the reference's corners.
typedef struct candidates {
    hx_quad x[3], y[3], z[3];
    unsigned kept; // a bit for each
} candidates;

HX_INLINE hexa_vec3 on_face(const hx_quad *v, int axis, double outward) {
    return (hexa_vec3){(*v)[next(axis)], (*v)[next(next(axis))], -outward * (*v)[axis]};
}

HX_INLINE incident_face find_incident(const box_view *box, int axis, double outward,
                                      double height) {
    double slants[] = {fabs(box->axes[0][axis]), fabs(box->axes[1][axis]),
                       fabs(box->axes[2][axis])};
    int k = slants[1] > slants[0];
    k += (slants[2] > hx_max(slants[0], slants[1])) * (2 - k);
    hexa_vec3 normal = on_face(&box->axes[k], axis, outward);
    hexa_vec3 center = vec_add_scaled(on_face(&box->center, axis, outward), normal,
                                      copysign(box->half[k], normal.z));
    center.z += height;
    return (incident_face){
        center, vec_scale(on_face(&box->axes[next(k)], axis, outward), box->half[next(k)]),
        vec_scale(on_face(&box->axes[next(next(k))], axis, outward), box->half[next(next(k))])};
}

// Narrows the shares of four edges to those that lie between two sides.
HX_INLINE void clip_to_sides(hx_quad from, hx_quad along, double half, hx_quad *enters,
                             hx_quad *leaves) {
    hx_quad per = 1 / (along + HX_TINY);
    hx_quad reach = half * quad_abs(per);
    *enters = quad_max(*enters, -from * per - reach);
    *leaves = quad_min(*leaves, reach - from * per);
}

// An edge's own end is left to the next edge, which starts there (Liang and Barsky, 1984).
HX_INLINE void clip_edges(const incident_face *face, hexa_vec3 half, candidates *found) {
    const hx_quad u_at = {1, -1, -1, 1};
    const hx_quad v_at = {1, 1, -1, -1};
    const hx_quad u_by = {-2, 0, 2, 0};
    const hx_quad v_by = {0, -2, 0, 2};
    const hx_quad from[] = {face->center.x + (u_at * face->u.x + v_at * face->v.x),
                            face->center.y + (u_at * face->u.y + v_at * face->v.y),
                            face->center.z + (u_at * face->u.z + v_at * face->v.z)};
    const hx_quad along[] = {u_by * face->u.x + v_by * face->v.x,
                             u_by * face->u.y + v_by * face->v.y,
                             u_by * face->u.z + v_by * face->v.z};
    hx_quad shares[] = {quad_all(0), quad_all(1)};
    clip_to_sides(from[0], along[0], half.x, &shares[0], &shares[1]);
    clip_to_sides(from[1], along[1], half.y, &shares[0], &shares[1]);
    for (int i = 0; i < 2; i++) {
        found->x[i] = from[0] + along[0] * shares[i];
        found->y[i] = from[1] + along[1] * shares[i];
        found->z[i] = from[2] + along[2] * shares[i];
    }
    unsigned inside = quad_less(shares[0], shares[1]);
    unsigned leaves_early = inside & quad_less(shares[1], quad_all(1));
    found->kept = (inside & ~quad_less(found->z[0], quad_all(0))) |
                  (leaves_early & ~quad_less(found->z[1], quad_all(0))) << 4U;
}

// The reference face's corners that the incident face covers.
HX_INLINE void add_covered_corners(const incident_face *face, hexa_vec3 half, candidates *found) {
    double per_area = 1 / (face->u.x * face->v.y - face->u.y * face->v.x);
    found->x[2] = (hx_quad){-1, 1, -1, 1} * half.x;
    found->y[2] = (hx_quad){-1, -1, 1, 1} * half.y;
    hx_quad x = found->x[2] - face->center.x;
    hx_quad y = found->y[2] - face->center.y;
    hx_quad s = (x * face->v.y - y * face->v.x) * per_area;
    hx_quad t = (y * face->u.x - x * face->u.y) * per_area;
    found->z[2] = face->center.z + s * face->u.z + t * face->v.z;
    unsigned covered = quad_less(quad_max(quad_abs(s), quad_abs(t)), quad_all(1));
    found->kept |= (covered & ~quad_less(found->z[2], quad_all(0))) << 8U;
}

// The reference face is on `frame`'s box, which is the first of the two if `is_first`. The points
// lie on the second.
static void add_face_points(const hx_frame *frame, const box_view *own, const box_view *other,
                            int axis, bool is_first, hx_manifold *manifold) {
    double outward = copysign(1, other->center[axis]);
    double height = own->half[axis];
    incident_face face = find_incident(other, axis, outward, height);
    hexa_vec3 rim = vec_scale(on_face(&own->half, axis, outward), 1 + RIM_SLACK);
    candidates found;
    clip_edges(&face, rim, &found);
    add_covered_corners(&face, rim, &found);
    hx_frame placed = {*axis_of(frame, next(axis)), *axis_of(frame, next(next(axis))),
                       vec_scale(*axis_of(frame, axis), outward), frame->origin};
    hexa_vec3 normal = vec_scale(placed.z, 1 - 2 * is_first);
    for (unsigned left = found.kept; left != 0; left &= left - 1) {
        int set = __builtin_ctz(left) / 4;
        int place = __builtin_ctz(left) % 4;
        double depth = found.z[set][place];
        hexa_vec3 point = {found.x[set][place], found.y[set][place], height - depth * is_first};
        hx_manifold_add(manifold, (hx_touch_point){hx_frame_apply(&placed, point), normal, depth});
    }
}

void HX_VARIANT(hx_collide_boxes)(hx_placed_geometry a, hx_placed_geometry b,
                                  hx_manifold *manifold) {
#if defined(HX_WIDE_LANES) && !defined(HX_AVX2_BUILD)
    if (__builtin_cpu_supports("avx2")) {
        hx_collide_boxes_avx2(a, b, manifold);
        return;
    }
#endif
    box_view views[2];
    view_box(a, b.frame, &views[0]);
    view_box(b, a.frame, &views[1]);
    const hx_quad faces[] = {face_overlaps(views[0].half, &views[1]),
                             face_overlaps(views[1].half, &views[0])};
    if (quad_less(quad_min(faces[0], faces[1]), quad_all(0))) {
        manifold->clearance = -quad_least(quad_min(faces[0], faces[1]))[0];
        return;
    }
    const hx_quad edges[] = {edge_overlaps(views[0].half, &views[1], 0),
                             edge_overlaps(views[0].half, &views[1], 1),
                             edge_overlaps(views[0].half, &views[1], 2)};
    overlap edge = least_of(edges, 3);
    if (edge.depth < 0) {
        manifold->clearance = sqrt(-edge.depth);
        return;
    }
    overlap face = least_of(faces, 2);
    if (FACE_BIAS * FACE_BIAS * edge.depth >= face.depth * face.depth) {
        int own = face.axis / 3;
        add_face_points(own == 0 ? a.frame : b.frame, &views[own], &views[1 - own], face.axis % 3,
                        own == 0, manifold);
    }
    if (manifold->count == 0 && edge.depth < face.depth * face.depth) {
        add_edge_point(a.frame, b.frame, views, edge, manifold);
    }
}

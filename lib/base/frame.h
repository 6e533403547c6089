// A pose as a matrix, which is cheaper to apply than a quaternion, and inertia tensors.
#ifndef HEXA_BASE_FRAME_H
#define HEXA_BASE_FRAME_H

#include <hexa/math.h>

typedef struct hx_frame {
    hexa_vec3 x, y, z; // its axes, in the parent
    hexa_vec3 origin;
} hx_frame;

// A frame that coincides with its parent.
#define HX_SAME_FRAME ((hx_frame){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline hexa_vec3 hx_frame_rotate(const hx_frame *frame, hexa_vec3 v) {
    hexa_vec3 sum = hexa_vec3_add_scaled(hexa_vec3_scale(frame->x, v.x), frame->y, v.y);
    return hexa_vec3_add_scaled(sum, frame->z, v.z);
}

static inline hexa_vec3 hx_frame_unrotate(const hx_frame *frame, hexa_vec3 v) {
    return (hexa_vec3){hexa_vec3_dot(frame->x, v), hexa_vec3_dot(frame->y, v),
                       hexa_vec3_dot(frame->z, v)};
}

static inline hexa_vec3 hx_frame_apply(const hx_frame *frame, hexa_vec3 point) {
    return hexa_vec3_add(frame->origin, hx_frame_rotate(frame, point));
}

static inline hexa_vec3 hx_frame_unapply(const hx_frame *frame, hexa_vec3 point) {
    return hx_frame_unrotate(frame, hexa_vec3_sub(point, frame->origin));
}

// Number by number. A struct is copied in wider pieces, each of which stalls the processor if its
// parts have only just been written.
static inline hexa_vec3 hx_vec3_copy(const hexa_vec3 *v) {
    return (hexa_vec3){v->x, v->y, v->z};
}

static inline void hx_frame_copy(hx_frame *to, const hx_frame *from) {
    to->x = hx_vec3_copy(&from->x);
    to->y = hx_vec3_copy(&from->y);
    to->z = hx_vec3_copy(&from->z);
    to->origin = hx_vec3_copy(&from->origin);
}

// Whether its axes are its parent's, as they often are.
static inline bool hx_frame_is_aligned(const hx_frame *frame) {
    return frame->x.x + frame->y.y == 2 &&
           fabs(frame->x.y) + fabs(frame->x.z) + fabs(frame->y.z) == 0;
}

static inline hx_frame hx_frame_mul(const hx_frame *parent, const hx_frame *child) {
    return (hx_frame){hx_frame_rotate(parent, child->x), hx_frame_rotate(parent, child->y),
                      hx_frame_rotate(parent, child->z), hx_frame_apply(parent, child->origin)};
}

// One frame as another sees it, where both have the same parent.
static inline hx_frame hx_frame_seen_from(const hx_frame *viewer, const hx_frame *frame) {
    return (hx_frame){hx_frame_unrotate(viewer, frame->x), hx_frame_unrotate(viewer, frame->y),
                      hx_frame_unrotate(viewer, frame->z), hx_frame_unapply(viewer, frame->origin)};
}

static inline hx_frame hx_frame_from_pose(hexa_pose pose) {
    double w = pose.rotation.w;
    double x = pose.rotation.x;
    double y = pose.rotation.y;
    double z = pose.rotation.z;
    return (hx_frame){{1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)},
                      {2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)},
                      {2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)},
                      pose.position};
}

static inline hexa_pose hx_frame_to_pose(const hx_frame *frame) {
    return (hexa_pose){frame->origin, hexa_quat_from_axes(frame->x, frame->y, frame->z)};
}

static inline hexa_pose hx_pose_normalize(hexa_pose pose) {
    return (hexa_pose){pose.position, hexa_quat_normalize(pose.rotation)};
}

static inline hexa_vec3 hx_inertia_apply(const hexa_inertia *i, hexa_vec3 v) {
    return (hexa_vec3){i->xx * v.x + i->xy * v.y + i->xz * v.z,
                       i->xy * v.x + i->yy * v.y + i->yz * v.z,
                       i->xz * v.x + i->yz * v.y + i->zz * v.z};
}

// A tensor along the frame's axes, seen along its parent's.
static inline hexa_inertia hx_inertia_rotate(const hexa_inertia *inertia, const hx_frame *frame) {
    hexa_vec3 x = {frame->x.x, frame->y.x, frame->z.x};
    hexa_vec3 y = {frame->x.y, frame->y.y, frame->z.y};
    hexa_vec3 z = {frame->x.z, frame->y.z, frame->z.z};
    hexa_vec3 about_x = hx_inertia_apply(inertia, x);
    hexa_vec3 about_y = hx_inertia_apply(inertia, y);
    return (hexa_inertia){hexa_vec3_dot(x, about_x),
                          hexa_vec3_dot(y, about_y),
                          hexa_vec3_dot(z, hx_inertia_apply(inertia, z)),
                          hexa_vec3_dot(y, about_x),
                          hexa_vec3_dot(z, about_x),
                          hexa_vec3_dot(z, about_y)};
}

static inline double hx_inertia_determinant(const hexa_inertia *i) {
    return i->xx * (i->yy * i->zz - i->yz * i->yz) - i->xy * (i->xy * i->zz - i->yz * i->xz) +
           i->xz * (i->xy * i->yz - i->yy * i->xz);
}

static inline hexa_inertia hx_inertia_invert(const hexa_inertia *i) {
    double k = 1 / hx_inertia_determinant(i);
    return (hexa_inertia){k * (i->yy * i->zz - i->yz * i->yz), k * (i->xx * i->zz - i->xz * i->xz),
                          k * (i->xx * i->yy - i->xy * i->xy), k * (i->xz * i->yz - i->xy * i->zz),
                          k * (i->xy * i->yz - i->xz * i->yy), k * (i->xy * i->xz - i->xx * i->yz)};
}

static inline double hx_vec3_part(hexa_vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

#endif

/** @file
 * Vectors, rotations and poses. Right-handed, in metres and radians. */
#ifndef HEXA_MATH_H
#define HEXA_MATH_H

#include <hexa/base.h>

#define HEXA_PI 3.14159265358979323846 ///< Half a turn, in radians.

/** A point or a direction. */
typedef struct hexa_vec3 {
    double x; ///< Forward.
    double y; ///< Left.
    double z; ///< Up.
} hexa_vec3;

/** A rotation. Calls normalise one that is not of unit length, and refuse zero. */
typedef struct hexa_quat {
    double w; ///< cos(angle / 2).
    double x; ///< The axis's x times sin(angle / 2).
    double y; ///< The axis's y times sin(angle / 2).
    double z; ///< The axis's z times sin(angle / 2).
} hexa_quat;

/** A frame, seen from its parent. */
typedef struct hexa_pose {
    hexa_vec3 position; ///< Its origin, m.
    hexa_quat rotation; ///< Takes its axes to the parent's.
} hexa_pose;

/** A symmetric inertia tensor, kg m^2. The products carry their minus sign, as in URDF. */
typedef struct hexa_inertia {
    double xx; ///< The moment about x.
    double yy; ///< The moment about y.
    double zz; ///< The moment about z.
    double xy; ///< Minus the integral of x y dm.
    double xz; ///< Minus the integral of x z dm.
    double yz; ///< Minus the integral of y z dm.
} hexa_inertia;

/** A vector from its parts. */
static inline hexa_vec3 hexa_vec3_make(double x, double y, double z) {
    hexa_vec3 v = {x, y, z};
    return v;
}

/** a + b. */
static inline hexa_vec3 hexa_vec3_add(hexa_vec3 a, hexa_vec3 b) {
    return hexa_vec3_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

/** a - b. */
static inline hexa_vec3 hexa_vec3_sub(hexa_vec3 a, hexa_vec3 b) {
    return hexa_vec3_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

/** v times s. */
static inline hexa_vec3 hexa_vec3_scale(hexa_vec3 v, double s) {
    return hexa_vec3_make(v.x * s, v.y * s, v.z * s);
}

/** a + b times s. */
static inline hexa_vec3 hexa_vec3_add_scaled(hexa_vec3 a, hexa_vec3 b, double s) {
    return hexa_vec3_add(a, hexa_vec3_scale(b, s));
}

/** The scalar product. */
static inline double hexa_vec3_dot(hexa_vec3 a, hexa_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/** The vector product. */
static inline hexa_vec3 hexa_vec3_cross(hexa_vec3 a, hexa_vec3 b) {
    return hexa_vec3_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/** The Euclidean length. */
static inline double hexa_vec3_length(hexa_vec3 v) {
    return sqrt(hexa_vec3_dot(v, v));
}

/** The distance between two points. */
static inline double hexa_vec3_distance(hexa_vec3 a, hexa_vec3 b) {
    return hexa_vec3_length(hexa_vec3_sub(a, b));
}

/** v at unit length; zero stays zero. */
static inline hexa_vec3 hexa_vec3_normalize(hexa_vec3 v) {
    double length = hexa_vec3_length(v);
    return length > 0 ? hexa_vec3_scale(v, 1 / length) : v;
}

/** No rotation. */
static inline hexa_quat hexa_quat_identity(void) {
    hexa_quat q = {1, 0, 0, 0};
    return q;
}

/** The opposite of a unit rotation. */
static inline hexa_quat hexa_quat_invert(hexa_quat q) {
    hexa_quat inverse = {q.w, -q.x, -q.y, -q.z};
    return inverse;
}

/** The rotation b followed by a. */
static inline hexa_quat hexa_quat_mul(hexa_quat a, hexa_quat b) {
    hexa_quat q = {a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
                   a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                   a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                   a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
    return q;
}

/** v turned by the unit rotation q. */
static inline hexa_vec3 hexa_quat_rotate(hexa_quat q, hexa_vec3 v) {
    hexa_vec3 axis = hexa_vec3_make(q.x, q.y, q.z);
    hexa_vec3 twice = hexa_vec3_scale(hexa_vec3_cross(axis, v), 2);
    return hexa_vec3_add(hexa_vec3_add_scaled(v, twice, q.w), hexa_vec3_cross(axis, twice));
}

/** v turned by the opposite of the unit rotation q. */
static inline hexa_vec3 hexa_quat_unrotate(hexa_quat q, hexa_vec3 v) {
    return hexa_quat_rotate(hexa_quat_invert(q), v);
}

/** A pose from its parts. */
static inline hexa_pose hexa_pose_make(hexa_vec3 position, hexa_quat rotation) {
    hexa_pose pose = {position, rotation};
    return pose;
}

/** An unrotated pose at a point. */
static inline hexa_pose hexa_pose_at(double x, double y, double z) {
    return hexa_pose_make(hexa_vec3_make(x, y, z), hexa_quat_identity());
}

/** The parent's own frame. */
static inline hexa_pose hexa_pose_identity(void) {
    return hexa_pose_at(0, 0, 0);
}

/** A point of the frame, seen from its parent. */
static inline hexa_vec3 hexa_pose_apply(hexa_pose pose, hexa_vec3 point) {
    return hexa_vec3_add(pose.position, hexa_quat_rotate(pose.rotation, point));
}

/** A point of the parent, seen from the frame. */
static inline hexa_vec3 hexa_pose_unapply(hexa_pose pose, hexa_vec3 point) {
    return hexa_quat_unrotate(pose.rotation, hexa_vec3_sub(point, pose.position));
}

/** The frame `child`, given in `parent`, seen from the parent's parent. */
static inline hexa_pose hexa_pose_mul(hexa_pose parent, hexa_pose child) {
    return hexa_pose_make(hexa_pose_apply(parent, child.position),
                          hexa_quat_mul(parent.rotation, child.rotation));
}

/** The parent, seen from the frame. */
static inline hexa_pose hexa_pose_invert(hexa_pose pose) {
    return hexa_pose_make(hexa_pose_unapply(pose, hexa_vec3_make(0, 0, 0)),
                          hexa_quat_invert(pose.rotation));
}

/** Some unit vector at right angles to the unit vector v. */
HEXA_API hexa_vec3 hexa_vec3_perpendicular(hexa_vec3 v);

/** q at unit length; zero gives no rotation. */
HEXA_API hexa_quat hexa_quat_normalize(hexa_quat q);

/** A turn of `angle` about `axis`, which may have any length; a zero axis gives no rotation. */
HEXA_API hexa_quat hexa_quat_from_axis_angle(hexa_vec3 axis, double angle);

/** A turn about `turn`, by its length. */
HEXA_API hexa_quat hexa_quat_from_vector(hexa_vec3 turn);

/** The axis times the angle of a unit rotation, the short way round. */
HEXA_API hexa_vec3 hexa_quat_to_vector(hexa_quat q);

/** Rz(yaw) Ry(pitch) Rx(roll). */
HEXA_API hexa_quat hexa_quat_from_rpy(double roll, double pitch, double yaw);

/** Roll, pitch and yaw of a unit rotation, in x, y and z. Pitch lies within a quarter turn. */
HEXA_API hexa_vec3 hexa_quat_to_rpy(hexa_quat q);

/** The rotation that takes the axes to three orthonormal, right-handed vectors. */
HEXA_API hexa_quat hexa_quat_from_axes(hexa_vec3 x, hexa_vec3 y, hexa_vec3 z);

/** The shortest rotation that takes the direction `from` to the direction `to`. */
HEXA_API hexa_quat hexa_quat_between(hexa_vec3 from, hexa_vec3 to);

/** The same angle within -pi to pi. */
HEXA_API double hexa_angle_wrap(double angle);

#endif

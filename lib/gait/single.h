// Vectors and rotations in single precision.
//
// A small processor does floats in hardware and doubles in software, at fifty times the time and
// four times the code. So the gait keeps doubles for what must not drift (planted feet, joint
// angles, clocks) and floats for changes, guesses and bounds. A float change to a double is good to
// seven digits of the change, however many ticks it is cut into.
#ifndef HEXA_GAIT_SINGLE_H
#define HEXA_GAIT_SINGLE_H

#include <hexa/math.h>

// With no fused operations and no library's sines, every processor gives the same bits.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__) && !defined(__STRICT_ANSI__)
#pragma GCC optimize("fp-contract=off")
#endif

// A compiler that saves space takes a double's arithmetic for one instruction, though on a small
// processor it is a call. These are smaller out of line.
#if defined(__OPTIMIZE_SIZE__)
#define HX_BULKY static __attribute__((noinline, unused))
#define HX_OWN_FRAME __attribute__((noinline)) // so that its stack is given back when it returns
#else
#define HX_BULKY static inline
#define HX_OWN_FRAME
#endif

#define HX_PIF 3.14159265F

typedef struct hx_vec2f {
    float x, y;
} hx_vec2f;

typedef struct hx_vec3f {
    float x, y, z;
} hx_vec3f;

typedef struct hx_quatf {
    float w, x, y, z;
} hx_quatf;

typedef struct hx_posef {
    hx_vec3f position;
    hx_quatf rotation;
} hx_posef;

static inline float hx_minf(float a, float b) {
    return a < b ? a : b;
}

static inline float hx_maxf(float a, float b) {
    return a > b ? a : b;
}

HX_BULKY float hx_clampf(float value, float lower, float upper) {
    return hx_minf(hx_maxf(value, lower), upper);
}

static inline hx_vec3f hx_addf(hx_vec3f a, hx_vec3f b) {
    return (hx_vec3f){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline hx_vec3f hx_subf(hx_vec3f a, hx_vec3f b) {
    return (hx_vec3f){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline hx_vec3f hx_scalef(hx_vec3f v, float scale) {
    return (hx_vec3f){v.x * scale, v.y * scale, v.z * scale};
}

static inline hx_vec3f hx_add_scaledf(hx_vec3f a, hx_vec3f b, float scale) {
    return hx_addf(a, hx_scalef(b, scale));
}

static inline float hx_dotf(hx_vec3f a, hx_vec3f b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline hx_vec3f hx_crossf(hx_vec3f a, hx_vec3f b) {
    return (hx_vec3f){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float hx_lengthf(hx_vec3f v) {
    return sqrtf(hx_dotf(v, v));
}

static inline bool hx_is_zerof(hx_vec3f v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline hx_vec3f hx_vector_partf(hx_quatf q) {
    return (hx_vec3f){q.x, q.y, q.z};
}

static inline hx_quatf hx_invertf(hx_quatf q) {
    return (hx_quatf){q.w, -q.x, -q.y, -q.z};
}

// What a rotation adds to `v`, with no digits lost if that is little.
static inline hx_vec3f hx_rotation_deltaf(hx_quatf q, hx_vec3f v) {
    hx_vec3f twice = hx_scalef(hx_crossf(hx_vector_partf(q), v), 2);
    return hx_add_scaledf(hx_crossf(hx_vector_partf(q), twice), twice, q.w);
}

static inline hx_vec3f hx_rotatef(hx_quatf q, hx_vec3f v) {
    return hx_addf(v, hx_rotation_deltaf(q, v));
}

static inline hx_vec3f hx_unrotatef(hx_quatf q, hx_vec3f v) {
    return hx_rotatef(hx_invertf(q), v);
}

static inline hx_vec3f hx_applyf(const hx_posef *pose, hx_vec3f point) {
    return hx_addf(pose->position, hx_rotatef(pose->rotation, point));
}

static inline hx_vec3f hx_unapplyf(const hx_posef *pose, hx_vec3f point) {
    return hx_unrotatef(pose->rotation, hx_subf(point, pose->position));
}

HX_BULKY hx_vec3f hx_narrow(const hexa_vec3 *v) {
    return (hx_vec3f){(float)v->x, (float)v->y, (float)v->z};
}

HX_BULKY hexa_vec3 hx_widen(hx_vec3f v) {
    return (hexa_vec3){(double)v.x, (double)v.y, (double)v.z};
}

// The way from one exact place to another.
static inline hx_vec3f hx_between(const hexa_vec3 *from, const hexa_vec3 *to) {
    return (hx_vec3f){(float)(to->x - from->x), (float)(to->y - from->y), (float)(to->z - from->z)};
}

HX_BULKY void hx_displace(hexa_vec3 *place, hx_vec3f change) {
    *place = hexa_vec3_add(*place, hx_widen(change));
}

hx_vec3f hx_normalizef(hx_vec3f v);         // zero stays zero
hx_vec3f hx_limitf(hx_vec3f v, float most); // in length
hx_quatf hx_quat_normalizef(hx_quatf q);
hx_quatf hx_quat_mulf(hx_quatf a, hx_quatf b);
hx_posef hx_pose_mulf(const hx_posef *parent, const hx_posef *child);

// A turn is an axis times an angle.
hx_quatf hx_quat_from_turnf(hx_vec3f turn);
hx_vec3f hx_quat_to_turnf(hx_quatf q);

// The small turn, in the parent's frame, that takes one rotation to another near it.
hx_vec3f hx_turn_betweenf(hx_quatf from, hx_quatf to);

// Each gives a rotation of unit length in its own precision.
hx_quatf hx_narrow_quat(const hexa_quat *q);
hexa_pose hx_widen_pose(const hx_posef *pose);

#endif

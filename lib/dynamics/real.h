// The solver's number. This folder is compiled with a double, for any processor and for AVX2; again
// for each vector width with HX_LANES floats, one for each copy of a robot; and in part with
// HX_LANES doubles, one for each of a robot's like limbs (HX_LIMB_LANES). So its code selects by
// masks where scalar code would branch, and no lane's result may depend on another's.
#ifndef HEXA_DYNAMICS_REAL_H
#define HEXA_DYNAMICS_REAL_H

#include <hexa/multibody.h>

#include "base/frame.h"

#ifndef HX_LANES

#ifdef HX_AVX2_BUILD
#define HX_VARIANT(name) name##_avx2
#else
#define HX_VARIANT(name) name
#endif

typedef double hx_constant; // a number of a tree's model
typedef double hx_real;
typedef bool hx_mask;
typedef hexa_vec3 hx_vec3;
typedef hexa_quat hx_quat;
typedef hexa_pose hx_pose;
typedef hexa_inertia hx_tensor;
typedef hexa_servo hx_servo;
typedef hx_frame hx_axes;

#else

#define HX_PASTE(name, mark, lanes) name##mark##lanes
#define HX_SUFFIX(name, mark, lanes) HX_PASTE(name, mark, lanes)

#ifdef HX_LIMB_LANES
#define HX_VARIANT(name) HX_SUFFIX(name, _limbs, HX_LIMB_LANES) // which is the build's name
typedef double hx_lane;
typedef int64_t hx_lane_bits;
#else
#define HX_VARIANT(name) HX_SUFFIX(name, _x, HX_LANES)
typedef float hx_lane;
typedef int32_t hx_lane_bits;
#endif

typedef hx_lane hx_real __attribute__((vector_size(HX_LANES * sizeof(hx_lane))));
typedef hx_lane_bits hx_mask __attribute__((vector_size(HX_LANES * sizeof(hx_lane))));

#ifdef HX_LIMB_LANES
typedef hx_real hx_constant; // each limb has its own
#else
typedef float hx_constant;
#endif

typedef struct hx_vec3 {
    hx_real x, y, z;
} hx_vec3;

typedef struct hx_quat {
    hx_real w, x, y, z;
} hx_quat;

typedef struct hx_pose {
    hx_vec3 position;
    hx_quat rotation;
} hx_pose;

typedef struct hx_tensor {
    hx_real xx, yy, zz, xy, xz, yz;
} hx_tensor;

typedef struct hx_servo {
    hx_real kp, kd, max_torque, max_speed, lower, upper, damping, friction;
} hx_servo;

typedef struct hx_axes {
    hx_vec3 x, y, z, origin;
} hx_axes;

#endif

#endif

// Elementary functions from IEEE 754 arithmetic alone. A C library's differ in their last bits from
// one system to the next; these do not, so lib/ calls no others. Each treats zeros, infinities and
// NaN as its namesake in <math.h> does, and is within 2 units in the last place unless noted.
//
// What IEEE 754 defines exactly still comes from <math.h>: sqrt, fabs, floor, fmod and the like.
#ifndef HEXA_BASE_MATHS_H
#define HEXA_BASE_MATHS_H

// A result depends on the arguments alone, so a compiler may reuse it.
#define HX_PURE __attribute__((const))

// Beyond a million radians, the angle is first wrapped, which moves it by less than its own
// rounding error.
HX_PURE double hx_sin(double angle);
HX_PURE double hx_cos(double angle);
HX_PURE double hx_tan(double angle); // 3 units

HX_PURE double hx_asin(double sine);   // 3 units
HX_PURE double hx_acos(double cosine); // 3 units
HX_PURE double hx_atan(double slope);
HX_PURE double hx_atan2(double y, double x);
HX_PURE double hx_hypot(double x, double y);

HX_PURE double hx_exp(double x);
HX_PURE double hx_expm1(double x);
HX_PURE double hx_log(double x);

// With no arithmetic in doubles, for a microcontroller.
HX_PURE float hx_expm1f(float x);
HX_PURE float hx_tanhf(float x); // 3 units

// These work in twice the precision, so that a result which a double can hold comes out exactly.
// They are some fifty times as slow as the rest.
HX_PURE double hx_pow(double base, double exponent);
HX_PURE double hx_cbrt(double x);
HX_PURE double hx_log2(double x);
HX_PURE double hx_log10(double x);
HX_PURE double hx_sinh(double x);
HX_PURE double hx_cosh(double x);
HX_PURE double hx_tanh(double x); // 3 units
HX_PURE double hx_asinh(double x);
HX_PURE double hx_acosh(double x);
HX_PURE double hx_atanh(double x);

#endif

#include "base/check.h"

// Outside these a squared length loses its digits or overflows.
#define SHORTEST_SQUARED 1e-24
#define LONGEST_SQUARED 1e200

hexa_status hx_check_finite(const char *field, double value) {
    return hx_check(isfinite(value), field, "must be finite", value);
}

hexa_status hx_check_positive(const char *field, double value) {
    return hx_check(isfinite(value) && value > 0, field, "must be positive and finite", value);
}

hexa_status hx_check_non_negative(const char *field, double value) {
    return hx_check(isfinite(value) && value >= 0, field, "must be finite and not negative", value);
}

hexa_status hx_check_fraction(const char *field, double value) {
    return hx_check(value >= 0 && value <= 1, field, "must be from 0 to 1", value);
}

hexa_status hx_check_cap(const char *field, double value) {
    return hx_check(value >= 0, field, "must be from 0 to HEXA_UNLIMITED", value);
}

hexa_status hx_check_within(const char *field, double value, double least, double most) {
    return hx_check(value >= least && value <= most, field, "is out of range", value);
}

hexa_status hx_check_magnitude(const char *field, double value) {
    return hx_check(value >= 1e-6 && value <= 1e6, field, "must be from 1e-6 to 1e6", value);
}

hexa_status hx_check_magnitude_or_zero(const char *field, double value) {
    return hx_check(value >= 0 && value <= 1e6, field, "must be from 0 to 1e6", value);
}

hexa_status hx_check_index(const char *field, long index, long count) {
    return hx_check(index >= 0 && index < count, field, "is out of range", (double)index);
}

hexa_status hx_check_interval(const char *field, double lower, double upper) {
    HX_TRY(hx_check(lower < HEXA_UNLIMITED, field, "needs a number as its lower end", lower));
    HX_TRY(hx_check(upper > -HEXA_UNLIMITED, field, "needs a number as its upper end", upper));
    return hx_check(lower <= upper, field, "has its lower end above its upper end", lower);
}

hexa_status hx_check_vec3(const char *field, hexa_vec3 v) {
    HX_TRY(hx_check_finite(field, v.x));
    HX_TRY(hx_check_finite(field, v.y));
    return hx_check_finite(field, v.z);
}

static hexa_status check_normalizable(const char *field, double squared) {
    HX_TRY(
        hx_check(squared >= SHORTEST_SQUARED, field, "must not have zero length", sqrt(squared)));
    return hx_check(squared <= LONGEST_SQUARED, field, "is too long to normalise", sqrt(squared));
}

hexa_status hx_check_direction(const char *field, hexa_vec3 v) {
    HX_TRY(hx_check_vec3(field, v));
    return check_normalizable(field, hexa_vec3_dot(v, v));
}

hexa_status hx_check_quat(const char *field, hexa_quat q) {
    hexa_vec3 axis = {q.x, q.y, q.z};
    HX_TRY(hx_check_finite(field, q.w));
    HX_TRY(hx_check_vec3(field, axis));
    return check_normalizable(field, q.w * q.w + hexa_vec3_dot(axis, axis));
}

hexa_status hx_check_pose(const char *field, hexa_pose pose) {
    HX_TRY(hx_check_vec3(field, pose.position));
    return hx_check_quat(field, pose.rotation);
}

hexa_status hx_check_buffer(const void *buffer, size_t size, size_t needed) {
    HX_REQUIRE(buffer);
    if ((uintptr_t)buffer % _Alignof(double) != 0) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "buffer", "must be aligned for a double");
    }
    return size < needed ? hx_fail_value(HEXA_ERROR_MEMORY, "size", "is too small", (double)size)
                         : HEXA_OK;
}

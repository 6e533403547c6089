// Checks of a caller's input. Each gives HEXA_ERROR_ARGUMENT and names `field`, a static string.
#ifndef HEXA_BASE_CHECK_H
#define HEXA_BASE_CHECK_H

#include <hexa/math.h>

#include "base/error.h"

// A default function puts this in its def's first field, `cookie`.
#define HX_COOKIE(type) HEXA_COOKIE(type)

// Returns from the caller unless `pointer` is set.
#define HX_REQUIRE(pointer)                                                                        \
    do {                                                                                           \
        if (!(pointer)) {                                                                          \
            return hx_fail(HEXA_ERROR_ARGUMENT, #pointer, "must not be null");                     \
        }                                                                                          \
    } while (0)

// Returns from the caller unless `def` points at a def that its default function filled.
#define HX_REQUIRE_DEF(def)                                                                        \
    do {                                                                                           \
        HX_REQUIRE(def);                                                                           \
        if ((def)->cookie != HX_COOKIE(*(def))) {                                                  \
            return hx_fail(HEXA_ERROR_ARGUMENT, #def, "must come from its default function");      \
        }                                                                                          \
    } while (0)

// Refuses `value` for `reason` unless `holds`.
static inline hexa_status hx_check(bool holds, const char *field, const char *reason,
                                   double value) {
    return holds ? HEXA_OK : hx_fail_value(HEXA_ERROR_ARGUMENT, field, reason, value);
}

hexa_status hx_check_finite(const char *field, double value);
hexa_status hx_check_positive(const char *field, double value);
hexa_status hx_check_non_negative(const char *field, double value);
hexa_status hx_check_fraction(const char *field, double value); // 0 to 1
hexa_status hx_check_cap(const char *field, double value);      // 0 to HEXA_UNLIMITED
hexa_status hx_check_within(const char *field, double value, double least, double most);
hexa_status hx_check_index(const char *field, long index, long count);

// lower <= upper; each may be unlimited on its own side.
hexa_status hx_check_interval(const char *field, double lower, double upper);

hexa_status hx_check_vec3(const char *field, hexa_vec3 v);
hexa_status hx_check_direction(const char *field, hexa_vec3 v); // can be normalised
hexa_status hx_check_quat(const char *field, hexa_quat q);      // can be normalised
hexa_status hx_check_pose(const char *field, hexa_pose pose);

// The caller's memory for a pure object of `needed` bytes.
hexa_status hx_check_buffer(const void *buffer, size_t size, size_t needed);

// From 1e-6, or from 0, to 1e6: wide enough for any machine, and safe to square or divide by.
hexa_status hx_check_magnitude(const char *field, double value);
hexa_status hx_check_magnitude_or_zero(const char *field, double value);

#endif

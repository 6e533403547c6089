#include "support/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail_at(const char *file, int line, const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    cr_assert_fail("%s:%d: %s", file, line, message);
    abort();
}

void check_equal(long long value, long long expected, const char *what, const char *file,
                 int line) {
    if (value != expected) {
        fail_at(file, line, "%s is %lld, not %lld", what, value, expected);
    }
}

void check_near(double value, double expected, double within, const char *what, const char *file,
                int line) {
    if (!(value == expected || fabs(value - expected) <= within)) {
        fail_at(file, line, "%s is %.12g, not %.12g within %g", what, value, expected, within);
    }
}

void check_between(double value, double lower, double upper, const char *what, const char *file,
                   int line) {
    if (!(value > lower && value < upper)) {
        fail_at(file, line, "%s is %.12g, not between %g and %g", what, value, lower, upper);
    }
}

void check_vec3(hexa_vec3 value, hexa_vec3 expected, double within, const char *what,
                const char *file, int line) {
    if (!(hexa_vec3_distance(value, expected) <= within)) {
        fail_at(file, line, "%s is (%.9g, %.9g, %.9g), not (%.9g, %.9g, %.9g) within %g", what,
                value.x, value.y, value.z, expected.x, expected.y, expected.z, within);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        fail_at(file, line, "\"%s\" is not in \"%s\"", part, text ? text : "(null)");
    }
}

void check_fails(hexa_status status, hexa_status expected, const char *cause, const char *what,
                 const char *file, int line) {
    if (status != expected || hexa_error_last()->status != expected) {
        fail_at(file, line, "%s gave status %d, not %d; the last error is: %s", what, (int)status,
                (int)expected, hexa_error_message());
    }
    check_contains(hexa_error_message(), cause, file, line);
}

int sweep_size(int sample, int whole) {
    return getenv("HEXA_SLOW") ? whole : sample;
}

hexa_vec3 random_vec3(uint64_t *seed, double extent) {
    double x = hx_random_uniform(seed, -extent, extent);
    double y = hx_random_uniform(seed, -extent, extent);
    return (hexa_vec3){x, y, hx_random_uniform(seed, -extent, extent)};
}

hexa_quat random_quat(uint64_t *seed) {
    hexa_vec3 axis = random_vec3(seed, 1);
    return hexa_quat_from_axis_angle(axis, hx_random_uniform(seed, 0, 2 * HEXA_PI));
}

double angle_between(hexa_quat a, hexa_quat b) {
    return hexa_vec3_length(hexa_quat_to_vector(hexa_quat_mul(hexa_quat_invert(a), b)));
}

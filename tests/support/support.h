// Assertions and seeded values that every test uses.
#ifndef HEXA_TESTS_SUPPORT_H
#define HEXA_TESTS_SUPPORT_H

#include <criterion/criterion.h>
#include <hexa/math.h>

#include "base/random.h"
#include "base/scalar.h"

// These are functions under the macros: Criterion's own expand to much code, and each of them that
// passes sends a message to the runner, which is slow in a loop.
#define HERE __FILE__, __LINE__
#define assert_true(condition) ((condition) ? (void)0 : fail_at(HERE, "%s is false", #condition))
#define assert_ok(call) check_ok((call), #call, HERE)
#define assert_equal(value, expected)                                                              \
    check_equal((long long)(value), (long long)(expected), #value, HERE)
#define assert_near(value, expected, within) check_near((value), (expected), (within), #value, HERE)
#define assert_below(value, bound) check_between((value), -HUGE_VAL, (bound), #value, HERE)
#define assert_above(value, bound) check_between((value), (bound), HUGE_VAL, #value, HERE)
#define assert_vec3_near(value, expected, within)                                                  \
    check_vec3((value), (expected), (within), #value, HERE)
#define assert_contains(text, part) check_contains((text), (part), HERE)

// The call fails with `status`, and its message holds `cause`.
#define assert_fails(call, status, cause) check_fails((call), (status), (cause), #call, HERE)

_Noreturn void fail_at(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline void check_ok(hexa_status status, const char *what, const char *file, int line) {
    if (status != HEXA_OK) {
        fail_at(file, line, "%s failed: %s", what, hexa_error_message());
    }
}

void check_equal(long long value, long long expected, const char *what, const char *file, int line);
void check_near(double value, double expected, double within, const char *what, const char *file,
                int line);
void check_between(double value, double lower, double upper, const char *what, const char *file,
                   int line);
void check_vec3(hexa_vec3 value, hexa_vec3 expected, double within, const char *what,
                const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void check_fails(hexa_status status, hexa_status expected, const char *cause, const char *what,
                 const char *file, int line);

// How many cases a sweep runs: `whole` under tests/run --slow, else `sample`.
int sweep_size(int sample, int whole);

hexa_vec3 random_vec3(uint64_t *seed, double extent); // each part within +-extent
hexa_quat random_quat(uint64_t *seed);

// The angle of the turn from one rotation to another.
double angle_between(hexa_quat a, hexa_quat b);

#endif

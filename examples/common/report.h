// What an example tells its user: errors, warnings, progress and the summary.
#ifndef EXAMPLES_COMMON_REPORT_H
#define EXAMPLES_COMMON_REPORT_H

#include <cJSON.h>
#include <hexa/base.h>

#define EXAMPLE_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))

enum {
    EXAMPLE_DONE = 0,
    EXAMPLE_FAILED = 1,
    EXAMPLE_REFUSED = 2
};

// Sets the name that starts each line on standard error, and makes the program fail if its standard
// output cannot be written. example_parse() calls it.
void example_start(const char *name);

// Replaces the control characters in a file's text, which could drive a terminal, with spaces.
char *example_make_printable(char *text);

// One line on standard error.
void example_warn(const char *format, ...) EXAMPLE_PRINTF(1);

// One line on standard error, then exit status 2.
_Noreturn void example_refuse(const char *format, ...) EXAMPLE_PRINTF(1);

// Refuses with the library's message unless `status` is HEXA_OK. For setting a scene up.
static inline void example_require(hexa_status status) {
    if (status != HEXA_OK) {
        example_refuse("%s", hexa_error_message());
    }
}

// Returns from the caller if `call` fails.
#define EXAMPLE_TRY(call)                                                                          \
    do {                                                                                           \
        hexa_status tried_ = (call);                                                               \
        if (tried_ != HEXA_OK) {                                                                   \
            return tried_;                                                                         \
        }                                                                                          \
    } while (0)

// realloc() for an array, which ends the program if memory runs out.
void *example_resize(void *array, size_t count, size_t item_size);

// Seconds of real time, from some fixed moment.
double example_clock(void);

// Shows how much is done, if standard error is a terminal and the work takes a while.
void example_progress(double done, double total, const char *unit);
void example_progress_end(void);

// Prints a summary to standard output, as JSON or as a list for people, and frees it.
void example_print_summary(cJSON *summary, bool json);

#endif

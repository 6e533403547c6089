// Recording the cause of a failure. Each function returns the status, to be returned in turn.
#ifndef HEXA_BASE_ERROR_H
#define HEXA_BASE_ERROR_H

#include <hexa/base.h>

// A microcontroller has one thread and no thread-local storage.
#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32)
#define HX_THREAD_LOCAL _Thread_local
#else
#define HX_THREAD_LOCAL
#endif

// Returns from the caller if `call` fails.
#define HX_TRY(call)                                                                               \
    do {                                                                                           \
        hexa_status tried_ = (call);                                                               \
        if (tried_ != HEXA_OK) {                                                                   \
            return tried_;                                                                         \
        }                                                                                          \
    } while (0)

// Clears this thread's cause and fills in its first fields. Both strings must be static.
hexa_error *hx_error_begin(hexa_status status, const char *field, const char *reason);
void hx_error_begin_with_value(hexa_status status, const char *field, const char *reason,
                               double value);

void hx_error_set_index(long index);
void hx_error_set_name(const char *name);
void hx_error_name_leg(int leg); // 0 to 9, with none of the string functions that firmware lacks
void hx_error_set_place(const char *file, long line);
void hx_error_set_macro(const char *macro);

// Puts back a cause that was saved from hexa_error_last(), on this thread or another.
hexa_status hx_error_restore(const hexa_error *error);

static inline hexa_status hx_fail(hexa_status status, const char *field, const char *reason) {
    hx_error_begin(status, field, reason);
    return status;
}

static inline hexa_status hx_fail_value(hexa_status status, const char *field, const char *reason,
                                        double value) {
    hx_error_begin_with_value(status, field, reason, value);
    return status;
}

static inline hexa_status hx_fail_memory(void) {
    return hx_fail(HEXA_ERROR_MEMORY, "", "out of memory");
}

// The next three add to the cause of a failed `status`, and pass HEXA_OK through.

static inline hexa_status hx_at_index(hexa_status status, long index) {
    if (status != HEXA_OK) {
        hx_error_set_index(index);
    }
    return status;
}

static inline hexa_status hx_with_name(hexa_status status, const char *name) {
    if (status != HEXA_OK) {
        hx_error_set_name(name);
    }
    return status;
}

static inline hexa_status hx_in_file(hexa_status status, const char *file, long line) {
    if (status != HEXA_OK) {
        hx_error_set_place(file, line);
    }
    return status;
}

#endif

/** @file
 * Version, linkage and the one way in which a call fails. */
#ifndef HEXA_BASE_H
#define HEXA_BASE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HEXA_VERSION_MAJOR 0 ///< Of these headers.
#define HEXA_VERSION_MINOR 2 ///< Of these headers.
#define HEXA_VERSION_PATCH 0 ///< Of these headers.

/** @cond */
// No data is exported, so a Windows host needs no dllimport, and links either library as it is.
#if defined(_WIN32) && defined(HEXA_BUILDING_DLL)
#define HEXA_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32) && defined(HEXA_BUILDING)
#define HEXA_VISIBLE __attribute__((visibility("default")))
#else
#define HEXA_VISIBLE
#endif

#ifdef __cplusplus
#define HEXA_API extern "C" HEXA_VISIBLE
#else
#define HEXA_API HEXA_VISIBLE
#endif
/** @endcond */

/** No limit, wherever a field gives one. A lower limit takes -HEXA_UNLIMITED. */
#define HEXA_UNLIMITED HUGE_VAL

/** What a default function puts in a def's `cookie`. It is for the constants that
 * hexa_gait_file_save_c() writes, which can call no function. */
#define HEXA_COOKIE(type) (0x48580000U ^ (uint32_t)sizeof(type))

/** A version of the library. */
typedef struct hexa_version {
    int major; ///< As HEXA_VERSION_MAJOR.
    int minor; ///< As HEXA_VERSION_MINOR.
    int patch; ///< As HEXA_VERSION_PATCH.
} hexa_version;

/** The version of the library that is linked, which may be later than that of these headers. */
HEXA_API hexa_version hexa_version_get(void);

/** What a call that can fail returns. A refused call changes nothing. */
typedef enum hexa_status {
    HEXA_OK = 0,            ///< Done.
    HEXA_ERROR_ARGUMENT,    ///< A value is null, not finite or out of its range.
    HEXA_ERROR_ID,          ///< An id is null, stale or from another world.
    HEXA_ERROR_STATE,       ///< The object is of the wrong kind, or in no state for this call.
    HEXA_ERROR_LIMIT,       ///< A stated limit on a count or a size was passed.
    HEXA_ERROR_MEMORY,      ///< Memory ran out, or the caller's buffer is too small.
    HEXA_ERROR_IO,          ///< A file could not be opened, read or written.
    HEXA_ERROR_FORMAT,      ///< A file's content is malformed or makes no sense.
    HEXA_ERROR_UNSUPPORTED, ///< This build lacks the feature.
    HEXA_ERROR_DIVERGED,    ///< The simulation blew up: restore the world or destroy it.
    HEXA_ERROR_SNAPSHOT     ///< A snapshot is from another build or another set of objects.
} hexa_status;

/** The cause of a failure, as plain data. */
typedef struct hexa_error {
    hexa_status status; ///< What the call returned.
    const char *field;  ///< The field or parameter at fault, or "". A static string.
    const char *reason; ///< What is wrong with it, such as "must be positive". A static string.
    bool has_value;     ///< Whether `value` is set.
    double value;       ///< The number that was refused.
    long index;         ///< The element at fault, from 0, or -1.
    long line;          ///< The line of `file`, from 1, or 0.
    char name[128];     ///< The name or text at fault, or "". A long one keeps its end.
    char file[256];     ///< The file at fault, or "". A long path keeps its end.
    char macro[64];     ///< The xacro macro that was being expanded, or "".
} hexa_error;

/** The cause of this thread's latest failed call. It lasts until the thread's next failure. */
HEXA_API const hexa_error *hexa_error_last(void);

/** Writes a cause as one line with no newline, cut to fit `size` bytes, and returns `text`. */
HEXA_API const char *hexa_error_format(const hexa_error *error, char *text, size_t size);

/** hexa_error_last() as one line, in a buffer that this thread's next call here reuses. */
HEXA_API const char *hexa_error_message(void);

#endif

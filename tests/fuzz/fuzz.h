// What every libFuzzer harness shares.
#ifndef HEXA_TESTS_FUZZ_H
#define HEXA_TESTS_FUZZ_H

#include <hexa/base.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static inline void fuzz_require(bool holds, const char *what) {
    if (!holds) {
        (void)fprintf(stderr, "%s; the last error was: %s\n", what, hexa_error_message());
        abort();
    }
}

// True for success. A refusal must say where and why.
static inline bool fuzz_accepted(hexa_status status) {
    const hexa_error *error = hexa_error_last();
    fuzz_require(status == HEXA_OK || (error->status == status && error->reason[0] &&
                                       (error->file[0] || error->name[0])),
                 "a refusal does not name its file and its cause");
    return status == HEXA_OK;
}

#endif

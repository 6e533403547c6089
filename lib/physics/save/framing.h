// A field's tag and length, and the bytes of its numbers.
#ifndef HEXA_PHYSICS_SAVE_FRAMING_H
#define HEXA_PHYSICS_SAVE_FRAMING_H

#include "physics/save/archive.h"

// Starts a field of `size` bytes, and returns room for them. Null after a failure.
unsigned char *hx_field_write(hx_archive *archive, int tag, size_t size);

// Passes the next field and returns its bytes, if it has this tag. Else null.
const unsigned char *hx_field_read(hx_archive *archive, int tag, size_t *size);

void hx_archive_refuse(hx_archive *archive, const char *reason, double value);

static inline void hx_put_little_endian(unsigned char *bytes, uint64_t word, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (unsigned char)(word >> 8 * i);
    }
}

static inline uint64_t hx_get_little_endian(const unsigned char *bytes, size_t size) {
    uint64_t word = 0;
    for (size_t i = 0; i < size; i++) {
        word |= (uint64_t)bytes[i] << 8 * i;
    }
    return word;
}

#endif

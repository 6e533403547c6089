// The bytes of a snapshot. One function of each object both saves and restores it, by passing its
// fields through a stream. The fields must hold no pointer and no id, since a snapshot may be
// restored into a twin world.
#ifndef HEXA_PHYSICS_STREAM_H
#define HEXA_PHYSICS_STREAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// With neither `to` nor `from`, it only counts.
typedef struct hx_stream {
    unsigned char *to;
    const unsigned char *from;
    size_t size;
    size_t offset;
} hx_stream;

void hx_transfer(hx_stream *stream, void *bytes, size_t size);

// For a checksum, or a mark of what a stream is from. Start from 1.
uint64_t hx_hash_bytes(uint64_t hash, const void *bytes, size_t size);

#define HX_TRANSFER(stream, field) hx_transfer((stream), &(field), sizeof(field))

static inline bool hx_is_restoring(const hx_stream *stream) {
    return stream->from != NULL;
}

#endif

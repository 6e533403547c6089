// An archive's bytes: fields, the records that nest them, and the first failure.
#include "physics/save/framing.h"

#include <hexa/save.h>
#include <string.h>

#include "base/check.h"
#include "base/memory.h"

#define MOST_LENGTH_BYTES 5

void hx_archive_free(hx_archive *archive) {
    hx_free(archive->written.items);
    hx_free(archive->written_at.entries);
    hx_arena_free(&archive->scratch);
}

void hx_archive_note(hx_archive *archive, hexa_status status) {
    if (status != HEXA_OK && hx_archive_status(archive) == HEXA_OK) {
        hx_error_set_name(archive->subject ? archive->subject : "");
        archive->failure = *hexa_error_last();
    }
}

void hx_archive_refuse(hx_archive *archive, const char *reason, double value) {
    hx_archive_note(archive, hx_fail_value(HEXA_ERROR_FORMAT, "", reason, value));
}

void *hx_archive_allocate(hx_archive *archive, int count, size_t size) {
    if (hx_archive_status(archive) != HEXA_OK) {
        return NULL;
    }
    void *items = hx_arena_allocate(&archive->scratch, (size_t)count, size);
    hx_archive_note(archive, items ? HEXA_OK : hx_fail_memory());
    return items;
}

// Returns the new bytes, or null.
static unsigned char *extend(hx_archive *archive, size_t size) {
    size_t used = (size_t)archive->written.count;
    if (size > HEXA_MAX_SAVE_SIZE - used) {
        hx_archive_note(archive, hx_fail(HEXA_ERROR_LIMIT, "", "would pass HEXA_MAX_SAVE_SIZE"));
    } else if (!HX_RESERVE(archive->written, (int)(used + size))) {
        hx_archive_note(archive, hx_fail_memory());
    }
    if (hx_archive_status(archive) != HEXA_OK) {
        return NULL;
    }
    archive->written.count += (int)size;
    return archive->written.items + used;
}

void hx_archive_append(hx_archive *archive, const void *bytes, size_t size) {
    unsigned char *room = extend(archive, size);
    if (room) {
        memcpy(room, bytes, size);
    }
}

// A length takes seven bits a byte, lowest first. The top bit says that more follow.
static size_t size_of_length(size_t length) {
    size_t size = 1;
    while (length >>= 7U) {
        size++;
    }
    return size;
}

static unsigned char *put_length(unsigned char *bytes, size_t length) {
    for (; length > 0x7FU; length >>= 7U) {
        *bytes++ = (unsigned char)(length | 0x80U);
    }
    *bytes = (unsigned char)length;
    return bytes + 1;
}

unsigned char *hx_field_write(hx_archive *archive, int tag, size_t size) {
    unsigned char *field = extend(archive, 1 + size_of_length(size) + size);
    if (!field) {
        return NULL;
    }
    field[0] = (unsigned char)tag;
    return put_length(field + 1, size);
}

bool hx_comes_next(const hx_archive *archive, int tag, bool wanted) {
    if (hx_archive_status(archive) != HEXA_OK) {
        return false;
    }
    return archive->reading
               ? archive->at < archive->marks[archive->depth] && archive->bytes[archive->at] == tag
               : wanted;
}

const unsigned char *hx_field_read(hx_archive *archive, int tag, size_t *size) {
    if (!hx_comes_next(archive, tag, false)) {
        return NULL;
    }
    size_t end = archive->marks[archive->depth];
    size_t at = archive->at + 1;
    uint64_t length = 0;
    bool more = true;
    for (unsigned i = 0; more && i < MOST_LENGTH_BYTES && at < end; i++, at++) {
        length |= (uint64_t)(archive->bytes[at] & 0x7FU) << 7 * i;
        more = archive->bytes[at] > 0x7FU;
    }
    if (more || length > end - at) {
        hx_archive_refuse(archive, "has a field that runs past its end", tag);
        return NULL;
    }
    *size = (size_t)length;
    archive->at = at + *size;
    return archive->bytes + at;
}

bool hx_record_open(hx_archive *archive, int tag, bool wanted) {
    size_t size = 0;
    if (archive->reading && hx_field_read(archive, tag, &size)) {
        archive->marks[++archive->depth] = archive->at;
        archive->at -= size;
        return true;
    }
    if (!archive->reading && wanted && hx_field_write(archive, tag, 0)) {
        archive->marks[++archive->depth] = (size_t)archive->written.count;
        return true;
    }
    return false;
}

// The record was opened with one byte for its length.
static void put_record_length(hx_archive *archive, size_t start) {
    size_t length = (size_t)archive->written.count - start;
    size_t shift = size_of_length(length) - 1;
    if (extend(archive, shift)) {
        unsigned char *fields = archive->written.items + start;
        memmove(fields + shift, fields, length);
        put_length(fields - 1, length);
    }
}

void hx_record_close(hx_archive *archive) {
    size_t mark = archive->marks[archive->depth--];
    if (!archive->reading) {
        put_record_length(archive, mark);
    } else if (archive->at < mark) {
        hx_archive_note(archive, hx_fail_value(HEXA_ERROR_UNSUPPORTED, "",
                                               "has a field that this release does not know",
                                               archive->bytes[archive->at]));
    }
}

// The kinds of value that a field holds.
#include <string.h>

#include "base/check.h"
#include "physics/save/framing.h"
#include "physics/world.h"

#define UNIT_TOLERANCE 1e-6

_Static_assert(sizeof(double) == 8 && sizeof(float) == 4 && sizeof(int) == 4,
               "numbers are saved as they are held");

static void refuse_size(hx_archive *archive, size_t size) {
    hx_archive_refuse(archive, "has a field of the wrong size", (double)size);
}

// `size` is 4 or 8, in these two.
static void put_number(unsigned char *bytes, const void *number, size_t size) {
    uint32_t narrow = 0;
    uint64_t wide = 0;
    memcpy(size == 4 ? (void *)&narrow : &wide, number, size);
    hx_put_little_endian(bytes, wide | narrow, size);
}

static void get_number(const unsigned char *bytes, void *number, size_t size) {
    uint64_t wide = hx_get_little_endian(bytes, size);
    uint32_t narrow = (uint32_t)wide;
    memcpy(number, size == 4 ? (void *)&narrow : &wide, size);
}

// A field of numbers, which is passed one number at a time.
typedef struct number_run {
    hx_archive *archive;
    double bound;
    unsigned char *to;
    const unsigned char *from;
    size_t count;
} number_run;

static number_run open_run(hx_archive *archive, int tag, double bound, size_t count, size_t size) {
    number_run run = {.archive = archive, .bound = bound};
    if (!archive->reading) {
        run.to = hx_field_write(archive, tag, count * size);
        run.count = run.to ? count : 0;
        return run;
    }
    size_t length = 0;
    run.from = hx_field_read(archive, tag, &length);
    if (length % size != 0) {
        refuse_size(archive, length);
    } else if (length > count * size) {
        hx_archive_note(archive,
                        hx_fail(HEXA_ERROR_UNSUPPORTED, "", "has more than this release knows"));
    } else {
        run.count = length / size;
    }
    return run;
}

static bool is_within(const number_run *run, double value) {
    if (run->bound == HX_CHECKED_LATER || fabs(value) <= run->bound) {
        return true;
    }
    hx_archive_refuse(run->archive, "has a number out of its range", value);
    return false;
}

static void pass_number(const number_run *run, size_t index, void *number, size_t size) {
    if (run->to) {
        put_number(run->to + index * size, number, size);
    } else {
        get_number(run->from + index * size, number, size);
    }
}

static void pass_real(const number_run *run, size_t index, double *place) {
    double value = *place;
    pass_number(run, index, &value, sizeof value);
    *place = is_within(run, value) ? value : *place;
}

static void pass_float(const number_run *run, size_t index, float *place) {
    float value = *place;
    pass_number(run, index, &value, sizeof value);
    *place = is_within(run, (double)value) ? value : *place;
}

void hx_keep_reals(hx_archive *archive, int tag, double bound, double *const *places,
                   size_t count) {
    number_run run = open_run(archive, tag, bound, count, sizeof(double));
    for (size_t i = 0; i < run.count; i++) {
        pass_real(&run, i, places[i]);
    }
}

void hx_keep_floats(hx_archive *archive, int tag, double bound, float *const *places,
                    size_t count) {
    number_run run = open_run(archive, tag, bound, count, sizeof(float));
    for (size_t i = 0; i < run.count; i++) {
        pass_float(&run, i, places[i]);
    }
}

void hx_keep_real_array(hx_archive *archive, int tag, double bound, double *items, int count) {
    number_run run = open_run(archive, tag, bound, (size_t)count, sizeof *items);
    for (size_t i = 0; i < run.count; i++) {
        pass_real(&run, i, &items[i]);
    }
}

void hx_keep_float_array(hx_archive *archive, int tag, double bound, float *items, int count) {
    number_run run = open_run(archive, tag, bound, (size_t)count, sizeof *items);
    for (size_t i = 0; i < run.count; i++) {
        pass_float(&run, i, &items[i]);
    }
}

const void *hx_keep_list(hx_archive *archive, int tag, const void *items, int *count, size_t width,
                         size_t size) {
    if (!archive->reading) {
        size_t length = (size_t)*count * width * size;
        unsigned char *to = length > 0 ? hx_field_write(archive, tag, length) : NULL;
        for (size_t at = 0; to && at < length; at += size) {
            put_number(to + at, (const unsigned char *)items + at, size);
        }
        return items;
    }
    size_t length = 0;
    const unsigned char *from = hx_field_read(archive, tag, &length);
    if (length % (width * size) != 0) {
        refuse_size(archive, length);
    }
    unsigned char *read = length > 0 ? hx_archive_allocate(archive, (int)length, 1) : NULL;
    for (size_t at = 0; read && at < length; at += size) {
        get_number(from + at, read + at, size);
    }
    *count = read ? (int)(length / (width * size)) : 0;
    return read;
}

// High bytes that are zero are left out.
void hx_keep_bits(hx_archive *archive, int tag, uint64_t *bits) {
    size_t size = 0;
    if (archive->reading) {
        const unsigned char *from = hx_field_read(archive, tag, &size);
        if (size > sizeof *bits) {
            refuse_size(archive, size);
        } else if (from) {
            *bits = hx_get_little_endian(from, size);
        }
        return;
    }
    while (size < sizeof *bits && *bits >> 8 * size != 0) {
        size++;
    }
    unsigned char *to = hx_field_write(archive, tag, size);
    if (to) {
        hx_put_little_endian(to, *bits, size);
    }
}

// The lowest bit is the sign, so that 0, -1, 1, -2 become 0, 1, 2, 3.
int64_t hx_keep_integer(hx_archive *archive, int tag, int64_t value, int64_t least, int64_t most) {
    uint64_t bits = value < 0 ? (uint64_t)(-1 - value) << 1U | 1U : (uint64_t)value << 1U;
    hx_keep_bits(archive, tag, &bits);
    value = bits & 1U ? -1 - (int64_t)(bits >> 1U) : (int64_t)(bits >> 1U);
    if (value >= least && value <= most) {
        return value;
    }
    hx_archive_refuse(archive, "has a whole number out of its range", (double)value);
    return archive->reading ? least : value;
}

void hx_keep_flags(hx_archive *archive, int tag, bool *const *places, size_t count) {
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++) {
        bits |= (uint64_t)*places[i] << i;
    }
    hx_keep_bits(archive, tag, &bits);
    for (size_t i = 0; i < count; i++) {
        *places[i] = bits >> i & 1U;
    }
    if (bits >> count != 0) {
        hx_archive_note(archive, hx_fail(HEXA_ERROR_UNSUPPORTED, "",
                                         "has a flag that this release does not know"));
    }
}

void hx_keep_id(hx_archive *archive, int tag, hexa_id *id) {
    uint64_t bits = (uint64_t)id->generation << 32U | id->slot;
    hx_keep_bits(archive, tag, &bits);
    if (!archive->reading) {
        return;
    }
    *id = (hexa_id){(uint32_t)bits, (uint32_t)(bits >> 32U), archive->world->tag};
    if (id->generation == HEXA_BODY_WORLD.id.generation) {
        *id = HEXA_BODY_WORLD.id;
    } else if (hexa_id_is_null(*id)) {
        *id = (hexa_id){0};
    }
}

hexa_status hx_check_unit(const char *field, double squared_length) {
    return hx_check(fabs(squared_length - 1) <= UNIT_TOLERANCE, field, "must be of unit length",
                    squared_length);
}

void hx_keep_pose(hx_archive *archive, int tag, hexa_pose *pose) {
    HX_KEEP(archive, tag, HX_FAR, HX_POSE_PARTS(*pose));
    hexa_quat q = pose->rotation;
    hx_archive_note(archive,
                    hx_check_unit("rotation", q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z));
}

int hx_keep_owner(hx_archive *archive, int tag, const void *shared, int slot, int slot_count) {
    int owner = slot;
    if (!archive->reading && shared) {
        owner = hx_index_map_find(&archive->written_at, (uintptr_t)shared);
        if (owner == HX_NO_INDEX) {
            owner = slot;
            bool room = hx_index_map_set(&archive->written_at, (uintptr_t)shared, slot);
            hx_archive_note(archive, room ? HEXA_OK : hx_fail_memory());
        }
    }
    if (hx_comes_next(archive, tag, owner != slot)) {
        HX_KEEP_INTEGER(archive, tag, owner, 0, slot_count - 1);
    }
    return owner;
}

// The fields of a saved world. docs/saving.md gives the format.
//
// One function both saves an object and loads it, by passing each field through an archive:
// "to keep" a field is to write it or to read it. What is released must load for ever, so:
//
// - Never change a field's tag or meaning, nor the order of fields.
// - A new field takes a new tag. A new number or flag may also join the end of a field's list.
//   Where a file lacks it, it keeps the value that it had: set its default first.
// - A field that is no longer needed is still read, into a variable that nothing uses.
// - Check all that is read, since a checksum proves only that nothing was damaged by accident.
//
// After a failure, all calls do nothing and no record opens. A value out of its range is refused
// in writing too, so that what was saved will load.
#ifndef HEXA_PHYSICS_SAVE_ARCHIVE_H
#define HEXA_PHYSICS_SAVE_ARCHIVE_H

#include <hexa/id.h>
#include <hexa/math.h>

#include "base/arena.h"
#include "base/array.h"
#include "base/index_map.h"

#define HX_MOST_NESTING 8

typedef struct hx_archive {
    bool reading;
    hexa_world *world;        // that is saved, or is being filled
    const hexa_world *former; // that it will replace, or null
    const char *subject;      // what is being kept, for errors
    hexa_error failure;       // the first

    HX_ARRAY(unsigned char) written;
    hx_index_map written_at; // from shared data to the slot of the object that has written it

    const unsigned char *bytes; // that are read
    size_t at;
    hx_arena scratch; // for lists

    // For each open record, where it ends if it is being read, or else where it starts.
    size_t marks[HX_MOST_NESTING];
    int depth;

    size_t part_memory; // that the parts so far take, bytes
} hx_archive;

void hx_archive_free(hx_archive *archive);

// Takes note of a failure that has just been recorded, unless there is an earlier one.
void hx_archive_note(hx_archive *archive, hexa_status status);

// Ask before acting on what was read.
static inline hexa_status hx_archive_status(const hx_archive *archive) {
    return archive->failure.status;
}

// Bytes as they are, in writing.
void hx_archive_append(hx_archive *archive, const void *bytes, size_t size);

// ---- Records

// Whether a field with this tag comes next. In writing, `wanted` tells.
bool hx_comes_next(const hx_archive *archive, int tag, bool wanted);

// Opens the next field as a record of fields, if hx_comes_next().
bool hx_record_open(hx_archive *archive, int tag, bool wanted);

// Refuses a field in it that nothing has read.
void hx_record_close(hx_archive *archive);

// ---- Fields. One that holds a list takes the places of its members.

// Bounds on the size of a number. Each but the first refuses a NaN, and HEXA_UNLIMITED only that.
#define HX_CHECKED_LATER (-1.0) // by a def's own check
#define HX_FAR 1e12             // a place, an angle or a speed
#define HX_FINITE 1e30          // anything else that changes: products of these stay finite

void hx_keep_reals(hx_archive *archive, int tag, double bound, double *const *places, size_t count);
void hx_keep_floats(hx_archive *archive, int tag, double bound, float *const *places, size_t count);
void hx_keep_flags(hx_archive *archive, int tag, bool *const *places, size_t count);

#define HX_PLACES(type, ...) (type *[]){__VA_ARGS__}, sizeof(type *[]){__VA_ARGS__} / sizeof(type *)
#define HX_KEEP(archive, tag, bound, ...)                                                          \
    hx_keep_reals(archive, tag, bound, HX_PLACES(double, __VA_ARGS__))
#define HX_KEEP_FLOATS(archive, tag, bound, ...)                                                   \
    hx_keep_floats(archive, tag, bound, HX_PLACES(float, __VA_ARGS__))
#define HX_KEEP_FLAGS(archive, tag, ...) hx_keep_flags(archive, tag, HX_PLACES(bool, __VA_ARGS__))

// The places of the parts of common structs.
#define HX_XYZ(v) &(v).x, &(v).y, &(v).z
#define HX_WXYZ(q) &(q).w, HX_XYZ(q)
#define HX_POSE_PARTS(p) HX_XYZ((p).position), HX_WXYZ((p).rotation)
#define HX_RGBA(c) &(c).r, &(c).g, &(c).b, &(c).a
#define HX_WRENCH_PARTS(w) HX_XYZ((w).force), HX_XYZ((w).torque)
#define HX_MASS_PARTS(m)                                                                           \
    &(m).mass, HX_XYZ((m).center), &(m).inertia.xx, &(m).inertia.yy, &(m).inertia.zz,              \
        &(m).inertia.xy, &(m).inertia.xz, &(m).inertia.yz

// Returns the value. In reading it is always in the range, unless that is empty.
int64_t hx_keep_integer(hx_archive *archive, int tag, int64_t value, int64_t least, int64_t most);

// For a variable of any integer or enum type.
#define HX_KEEP_INTEGER(archive, tag, place, least, most)                                          \
    ((place) = (__typeof__(place))hx_keep_integer(archive, tag, (int64_t)(place), least, most))

void hx_keep_bits(hx_archive *archive, int tag, uint64_t *bits);

// Its slot and generation. It need not be of a live object.
void hx_keep_id(hx_archive *archive, int tag, hexa_id *id);

// Its rotation is of unit length.
void hx_keep_pose(hx_archive *archive, int tag, hexa_pose *pose);
hexa_status hx_check_unit(const char *field, double squared_length);

// An array of exactly `count`.
void hx_keep_real_array(hx_archive *archive, int tag, double bound, double *items, int count);
void hx_keep_float_array(hx_archive *archive, int tag, double bound, float *items, int count);

// An array of any length, whose values are not checked. Each item is `width` numbers of `size`
// bytes, which is 4 or 8. Returns the items, which in reading last as long as the archive.
const void *hx_keep_list(hx_archive *archive, int tag, const void *items, int *count, size_t width,
                         size_t size);

// Zeroed items that last as long as the archive. Null after a failure.
void *hx_archive_allocate(hx_archive *archive, int count, size_t size);

// For data that objects share: the slot of the object that wrote it. That is `slot` the first time.
int hx_keep_owner(hx_archive *archive, int tag, const void *shared, int slot, int slot_count);

#endif

// How a class of part is saved and loaded.
#ifndef HEXA_PHYSICS_SAVE_PART_FORMAT_H
#define HEXA_PHYSICS_SAVE_PART_FORMAT_H

#include "physics/part.h"
#include "physics/save/archive.h"

#define HX_ON(kind) (1U << (unsigned)(kind))

typedef struct hx_part_format {
    const hx_part_class *type;
    unsigned hosts; // HX_ON() each kind that may carry it
    size_t size;    // of its struct

    // For a struct that ends in an array: the size of an item, and the offset of the int that is
    // the array's length. That int is loaded before `keep` is called, which must check it.
    size_t item_size;
    size_t length_offset;

    // Keeps its fields. In reading they start as zeros, and it has its world and its host.
    hexa_status (*keep)(hx_archive *archive, hx_part *part);

    // In reading, once all parts are there. May be null.
    hexa_status (*link)(hx_part *part);

    // In a rollback, takes over what the host may point at from the part that had its id. May be
    // null.
    void (*inherit)(hx_part *part, hx_part *former);
} hx_part_format;

// A file names a class by its index here.
typedef struct hx_part_formats {
    const hx_part_format *const *items;
    int count;
} hx_part_formats;

extern const hx_part_format hx_character_format, hx_grab_format;

// The index of a part's format, or -1.
int hx_part_format_index(const hx_part_formats *formats, const hx_part *part);

#endif

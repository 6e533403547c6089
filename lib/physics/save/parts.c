// What the records of all parts share: a slot, a class and a host.
#include <hexa/save.h>
#include <string.h>

#include "physics/save/sections.h"

int hx_part_format_index(const hx_part_formats *formats, const hx_part *part) {
    int index = formats->count - 1;
    while (index >= 0 && formats->items[index]->type != part->type) {
        index--;
    }
    return index;
}

// A short record may ask for a long array, as an empty pen's does.
static hexa_status keep_length(hx_archive *archive, const hx_part_format *format,
                               const hx_part *part, int *length) {
    *length = 0;
    if (format->item_size == 0) {
        return HEXA_OK;
    }
    if (part) {
        memcpy(length, (const char *)part + format->length_offset, sizeof *length);
    }
    HX_KEEP_INTEGER(archive, 5, *length, 0, INT32_MAX);
    size_t room = HEXA_MAX_SAVE_SIZE - archive->part_memory;
    if ((size_t)*length > room / format->item_size) {
        return hx_fail(HEXA_ERROR_LIMIT, "", "would pass HEXA_MAX_SAVE_SIZE of memory");
    }
    archive->part_memory += (size_t)*length * format->item_size;
    return hx_archive_status(archive);
}

static hexa_status make_part(hexa_world *world, int slot, const hx_part_format *format, int length,
                             hx_object *host, hx_part **part) {
    size_t size = format->size + (size_t)length * format->item_size;
    HX_TRY(hx_claim_slot(world, HX_PART, slot));
    HX_TRY(hx_part_create(world, format->type, size, host, part));
    if (format->item_size > 0) {
        memcpy((char *)*part + format->length_offset, &length, sizeof length);
    }
    return HEXA_OK;
}

// `part` is null in reading.
static hexa_status keep_part(hx_archive *archive, const hx_part_formats *formats, hx_kind host_kind,
                             hx_part *part) {
    hx_object *host = part ? part->host : NULL;
    int index = part ? hx_part_format_index(formats, part) : -1;
    int slot;
    int length;
    HX_TRY(hx_keep_slot(archive, 1, HX_PART, part ? &part->object : NULL, &slot));
    HX_KEEP_INTEGER(archive, 2, index, 0, INT32_MAX);
    HX_KEEP_INTEGER(archive, 3, host_kind, 0, HX_MULTIBODY);
    HX_TRY(hx_keep_reference(archive, 4, host_kind, &host));
    if (index >= formats->count) {
        return hx_fail(HEXA_ERROR_UNSUPPORTED, "", "is of a kind that this release does not know");
    }
    const hx_part_format *format = formats->items[index];
    archive->subject = format->type->name;
    HX_TRY(hx_check(format->hosts & HX_ON(host_kind), "host", "cannot carry it", host_kind));
    HX_TRY(keep_length(archive, format, part, &length));
    HX_TRY(part ? HEXA_OK : make_part(archive->world, slot, format, length, host, &part));
    HX_TRY(hx_check(hx_record_open(archive, 6, true), "fields", "are missing", slot));
    hx_archive_note(archive, format->keep(archive, part));
    hx_record_close(archive);
    return HEXA_OK;
}

// Oldest first, since a host lists the newest first.
static void write_parts(hx_archive *archive, int tag, const hx_part_formats *formats,
                        hx_kind host_kind, hx_part **stack) {
    for (int slot = 0; slot < hx_slot_count(archive->world, host_kind); slot++) {
        const hx_object *host = hx_object_at(archive->world, host_kind, slot);
        int count = 0;
        for (hx_part *part = host ? host->parts : NULL; part; part = part->sibling) {
            stack[count++] = part;
        }
        while (hx_record_open(archive, tag, count > 0)) {
            hx_archive_note(archive, keep_part(archive, formats, host_kind, stack[--count]));
            hx_record_close(archive);
        }
    }
}

static hexa_status link_parts(const hexa_world *world, const hx_part_formats *formats) {
    for (int slot = 0; slot < hx_slot_count(world, HX_PART); slot++) {
        hx_part *part = (hx_part *)hx_object_at(world, HX_PART, slot);
        const hx_part_format *format =
            part ? formats->items[hx_part_format_index(formats, part)] : NULL;
        HX_TRY(format && format->link ? format->link(part) : HEXA_OK);
    }
    return HEXA_OK;
}

void hx_keep_parts(hx_archive *archive, int tag, const hx_part_formats *formats) {
    if (!archive->reading) {
        hx_part **stack =
            hx_archive_allocate(archive, archive->world->pools[HX_PART].count, sizeof(hx_part *));
        for (hx_kind kind = HX_BODY; stack && kind <= HX_MULTIBODY; kind++) {
            write_parts(archive, tag, formats, kind, stack);
        }
        return;
    }
    while (hx_record_open(archive, tag, false)) {
        hx_archive_note(archive, keep_part(archive, formats, HX_BODY, NULL));
        hx_record_close(archive);
    }
    if (hx_archive_status(archive) == HEXA_OK) {
        hx_archive_note(archive, link_parts(archive->world, formats));
    }
}

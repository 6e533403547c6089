// An XML document as a tree of elements and attributes, within the limits of hexa/urdf.h.
#ifndef HEXA_IO_URDF_XML_H
#define HEXA_IO_URDF_XML_H

#include "base/arena.h"

typedef struct hx_xml {
    const char *name;
    const char **attributes; // names and values in turn, then null
    const char *file;
    long line;
    struct hx_xml *parent;
    struct hx_xml *first_child;
    struct hx_xml *last_child;
    struct hx_xml *next;
} hx_xml;

// `file` is borrowed. No external entity is ever opened.
hexa_status hx_xml_parse(const void *bytes, size_t size, const char *file, hx_arena *arena,
                         const hx_xml **root);

// All of these take a null element as an empty one.

const hx_xml *hx_xml_child(const hx_xml *element, const char *name);
const hx_xml *hx_xml_next(const hx_xml *element); // its next sibling of the same name
int hx_xml_count(const hx_xml *element, const char *name);
const char *hx_xml_attribute(const hx_xml *element, const char *name); // null if absent

// HEXA_ERROR_FORMAT at the element's line. `field` and `reason` are static; `name` may be null.
hexa_status hx_xml_fail(const hx_xml *element, const char *field, const char *name,
                        const char *reason);

#endif

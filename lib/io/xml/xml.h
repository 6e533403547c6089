// An XML document as a tree of elements, attributes and text, within the limits of hexa/urdf.h.
#ifndef HEXA_IO_XML_XML_H
#define HEXA_IO_XML_XML_H

#include "model/draft.h"

typedef struct hx_xml {
    const char *name;
    const char **attributes; // names and values in turn, then null
    const char *text;        // before its first child, or null if that is blank
    const char *tail;        // likewise between it and its next sibling
    const char *file;
    long line;
    const char *macro; // of xacro, that made it, or null
    struct hx_xml *parent;
    struct hx_xml *first_child;
    struct hx_xml *last_child;
    struct hx_xml *next;
} hx_xml;

// `file` is borrowed. No external entity is ever opened.
hexa_status hx_xml_parse(const void *bytes, size_t size, const char *file, hx_arena *arena,
                         const hx_xml **root);

void hx_xml_append(hx_xml *parent, hx_xml *child);

// The next element in the order of the file, within `root`. It skips the children unless `enter`.
const hx_xml *hx_xml_following(const hx_xml *element, const hx_xml *root, bool enter);

static inline hx_label hx_xml_label(const hx_xml *element, const char *name) {
    return (hx_label){name, element->line, element->file, element->macro};
}

// MJCF nests each body in its parent, so it may go deeper than URDF.
int hx_xml_depth_limit(const char *root);

bool hx_xml_is(const hx_xml *element, const char *name);

// All of these take a null element as an empty one.

const hx_xml *hx_xml_child(const hx_xml *element, const char *name);
const hx_xml *hx_xml_next(const hx_xml *element); // its next sibling of the same name
int hx_xml_count(const hx_xml *element, const char *name);
const char *hx_xml_attribute(const hx_xml *element, const char *name); // null if absent

// HEXA_ERROR_FORMAT at the element's line. `field` and `reason` are static; `name` may be null.
static inline hexa_status hx_xml_fail(const hx_xml *element, const char *field, const char *name,
                                      const char *reason) {
    return hx_fail_at(field, hx_xml_label(element, name), reason);
}

// ---- values.c

#define HX_XML_MAX_VALUE 1e9 // of any number but a joint's limits

// Reads up to `most` numbers with blanks between, and returns how many, or -1 if it cannot.
int hx_scan_numbers(const char *text, double *values, int most);

// Each of these leaves its output as it is if the element or the attribute is absent. `attribute`
// is a static string. A list has `least` to `most` numbers, and later values are left as they are.
hexa_status hx_xml_numbers(const hx_xml *element, const char *attribute, double *values, int count);
hexa_status hx_xml_number_list(const hx_xml *element, const char *attribute, double *values,
                               int least, int most);
hexa_status hx_xml_vec3(const hx_xml *element, const char *attribute, hexa_vec3 *v);
hexa_status hx_xml_non_negative(const hx_xml *element, const char *attribute, double *value);

// The same for limits, where inf or a huge number is HEXA_UNLIMITED.
hexa_status hx_xml_limits(const hx_xml *element, const char *attribute, double *values, int count);

// An attribute that must be there. `element` is not null.
hexa_status hx_xml_required(const hx_xml *element, const char *attribute, const char **text);

// Refuses one link, joint or shape too many, at `element`.
hexa_status hx_xml_check_count(const hx_xml *element, const char *field, int count);

#endif

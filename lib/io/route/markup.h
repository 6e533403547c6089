// The tags of an XML text, one at a time. Routes do without Expat, so that a program that only
// loads them links nothing but the C library.
#ifndef HEXA_IO_ROUTE_MARKUP_H
#define HEXA_IO_ROUTE_MARKUP_H

#include "io/route/csv.h"

typedef struct hx_markup {
    const char *next;
    long line; // of `next`, from 1
} hx_markup;

typedef struct hx_tag {
    hx_csv_text name; // without its namespace; empty at the end of the text
    const char *attributes;
    const char *end; // its closing bracket
    bool opens, closes;
    long line;
} hx_tag;

// Passes over text, comments and declarations.
hexa_status hx_markup_next(hx_markup *cursor, hx_tag *tag);

// False if the tag lacks it.
bool hx_tag_attribute(const hx_tag *tag, const char *name, hx_csv_text *value);

// The text that follows a tag, cut to fit, with its references resolved.
hx_csv_text hx_tag_text(const hx_tag *tag);

#endif

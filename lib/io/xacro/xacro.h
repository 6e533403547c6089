// Expanding xacro: from one tree of XML to another.
#ifndef HEXA_IO_XACRO_XACRO_H
#define HEXA_IO_XACRO_XACRO_H

#include "io/reading.h"

typedef enum hx_xacro_use {
    HX_XACRO_UNUSED,
    HX_XACRO_IN_TRACES, // its links and joints stand in the file, with their names
    HX_XACRO_THROUGHOUT
} hx_xacro_use;

hx_xacro_use hx_xacro_use_in(const hx_xml *root);

// The result lasts as long as the draft. Each element has the file, line and macro that made it.
hexa_status hx_xacro_expand(hx_reading *reading, const hx_xml *root, const hx_xml **expanded);

#endif

// Walking the input, and building the output.
#ifndef HEXA_IO_XACRO_EXPAND_H
#define HEXA_IO_XACRO_EXPAND_H

#include "io/xacro/value.h"

#define HX_XACRO_PREFIX "xacro:"

// ---- expand.c

// Each expands a part of the input, and appends what comes of it to `out`.
void hx_expand_content(hx_xacro *xacro, hx_scope *scope, const hx_xml *element, hx_xml *out);
void hx_expand_element(hx_xacro *xacro, hx_scope *scope, const hx_xml *element, hx_xml *out);

// An element of the output that has no parent, attributes or children yet.
hx_xml *hx_make_element(hx_xacro *xacro, const char *name);

// Gives `out` the xmlns: attributes of an element whose content alone it takes.
void hx_take_namespaces(hx_xacro *xacro, const hx_xml *element, hx_xml *out);

// These read the element at hand. The first refuses one that lacks the attribute.
const char *hx_xacro_required(hx_xacro *xacro, const char *attribute);
const char *hx_xacro_required_text(hx_xacro *xacro, hx_scope *scope, const char *attribute);
bool hx_xacro_condition(hx_xacro *xacro, hx_scope *scope, const char *attribute, bool otherwise);

// ---- macro.c and include.c: each carries out the element at hand

void hx_define_property(hx_xacro *xacro, hx_scope *scope, hx_xml *out);
void hx_define_argument(hx_xacro *xacro, hx_scope *scope, hx_xml *out);
void hx_define_macro(hx_xacro *xacro, hx_scope *scope, hx_xml *out);
void hx_insert_block(hx_xacro *xacro, hx_scope *scope, hx_xml *out);
void hx_xacro_include(hx_xacro *xacro, hx_scope *scope, hx_xml *out);

// `skipped` is an attribute that is no parameter, or "".
void hx_call_macro(hx_xacro *xacro, hx_scope *scope, const char *name, const char *skipped,
                   hx_xml *out);

// Whether a macro of this name is defined, and is not being expanded.
bool hx_can_call(hx_xacro *xacro, hx_scope *scope, const char *name);

#endif

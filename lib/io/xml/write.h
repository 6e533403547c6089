// Writing XML. Each `before` is written as it is, and ends with an attribute's name.
#ifndef HEXA_IO_XML_WRITE_H
#define HEXA_IO_XML_WRITE_H

#include <hexa/math.h>

#include "io/buffer.h"
#include "io/xml/xml.h"

#define HX_XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

void hx_xml_put_text(hx_buffer *out, const char *before, const char *text);

// No limit is written as HX_XML_MAX_VALUE, which reads back as HEXA_UNLIMITED.
void hx_xml_put_numbers(hx_buffer *out, const char *before, const double *values, int count);
void hx_xml_put_number(hx_buffer *out, const char *before, double value);
void hx_xml_put_vec3(hx_buffer *out, const char *before, hexa_vec3 v);

void hx_xml_put_document(hx_buffer *out, const hx_xml *root);

// These two refuse text that holds a character which XML cannot, and free it either way.
hexa_status hx_xml_save(hx_buffer *text, const char *path);
hexa_status hx_xml_copy_out(hx_buffer *text, char *copy, size_t capacity, size_t *length);

#endif

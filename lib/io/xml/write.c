#include "io/xml/write.h"

#include <stdio.h>
#include <string.h>

#include "base/scalar.h"
#include "io/file.h"
#include "io/text.h"

static void put_escaped(hx_buffer *out, const char *text, const char *special) {
    for (; text && *text; text++) {
        if (strchr(special, *text)) {
            hx_buffer_printf(out, "&#%d;", *text);
        } else {
            hx_buffer_append(out, text, 1);
        }
    }
}

void hx_xml_put_text(hx_buffer *out, const char *before, const char *text) {
    hx_buffer_printf(out, "%s=\"", before);
    put_escaped(out, text, "&<\"\t\n\r");
    hx_buffer_text(out, "\"");
}

void hx_xml_put_numbers(hx_buffer *out, const char *before, const double *values, int count) {
    hx_buffer_printf(out, "%s=\"", before);
    for (int i = 0; i < count; i++) {
        hx_buffer_text(out, i > 0 ? " " : "");
        hx_buffer_number(out, hx_clamp(values[i], -HX_XML_MAX_VALUE, HX_XML_MAX_VALUE) + 0.0);
    }
    hx_buffer_text(out, "\"");
}

void hx_xml_put_number(hx_buffer *out, const char *before, double value) {
    hx_xml_put_numbers(out, before, &value, 1);
}

void hx_xml_put_vec3(hx_buffer *out, const char *before, hexa_vec3 v) {
    hx_xml_put_numbers(out, before, (const double[]){v.x, v.y, v.z}, 3);
}

// Text stands where it was. Between other tags there is a new line.
static void put_gap(hx_buffer *out, const char *text, int depth) {
    put_escaped(out, text, "&<>\r");
    if (!text) {
        hx_buffer_printf(out, "\n%*s", 2 * depth, "");
    }
}

static void put_element(hx_buffer *out, const hx_xml *element, int depth) {
    hx_buffer_printf(out, "<%s", element->name);
    for (const char **attribute = element->attributes; *attribute; attribute += 2) {
        hx_buffer_text(out, " ");
        hx_xml_put_text(out, attribute[0], attribute[1]);
    }
    if (!element->first_child && !element->text) {
        hx_buffer_text(out, "/>");
        return;
    }
    hx_buffer_text(out, ">");
    put_gap(out, element->text, depth + 1);
    for (const hx_xml *child = element->first_child; child; child = child->next) {
        put_element(out, child, depth + 1);
        put_gap(out, child->tail, depth + (child->next != NULL));
    }
    hx_buffer_printf(out, "</%s>", element->name);
}

void hx_xml_put_document(hx_buffer *out, const hx_xml *root) {
    hx_buffer_text(out, HX_XML_DECLARATION);
    put_element(out, root, 0);
    hx_buffer_text(out, "\n");
}

static bool is_forbidden(const char *at) {
    return ((unsigned char)*at < ' ' && !strchr("\t\n\r", *at)) ||
           strncmp(at, "\xEF\xBF\xBE", 3) == 0 || strncmp(at, "\xEF\xBF\xBF", 3) == 0;
}

static hexa_status fail_forbidden(const hx_buffer *text, const char *at) {
    const char *start = at;
    while (start > text->data && at - start < 40 && !strchr("\">", start[-1])) {
        start--;
    }
    char name[96];
    (void)snprintf(name, sizeof name, "%.*s", (int)(at - start) + (int)strcspn(at, "\"<"), start);
    return hx_with_name(hx_fail(HEXA_ERROR_FORMAT, "the name",
                                "has a control character, which XML cannot hold: take it out"),
                        name);
}

static hexa_status check_characters(const hx_buffer *text) {
    HX_TRY(hx_buffer_status(text));
    for (const char *at = text->data; *at; at++) {
        if (is_forbidden(at)) {
            return fail_forbidden(text, at);
        }
    }
    return hx_text_is_utf8(text->data, text->size)
               ? HEXA_OK
               : hx_fail(HEXA_ERROR_FORMAT, "a name", "is not UTF-8, so XML cannot hold it");
}

hexa_status hx_xml_save(hx_buffer *text, const char *path) {
    hexa_status status = check_characters(text);
    status = status == HEXA_OK ? hx_file_write(path, text) : status;
    hx_buffer_free(text);
    return status;
}

hexa_status hx_xml_copy_out(hx_buffer *text, char *copy, size_t capacity, size_t *length) {
    hexa_status status = check_characters(text);
    status = status == HEXA_OK ? hx_buffer_copy_out(text, copy, capacity, length) : status;
    hx_buffer_free(text);
    return status;
}

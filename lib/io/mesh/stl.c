// STL, binary and ASCII.
#include <string.h>

#include "io/mesh/mesh.h"
#include "io/number.h"
#include "io/text.h"

enum {
    TITLE_BYTES = 80,
    HEADER_BYTES = 84,
    NORMAL_BYTES = 12,
    TRIANGLE_BYTES = 50
};

static uint32_t read_word(const unsigned char *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8U | (uint32_t)bytes[2] << 16U |
           (uint32_t)bytes[3] << 24U;
}

static double read_float(const unsigned char *bytes) {
    uint32_t word = read_word(bytes);
    float value;
    memcpy(&value, &word, sizeof value);
    return (double)value;
}

// Some exporters pad the end, by less than a triangle.
static bool count_fits_size(const unsigned char *bytes, size_t size) {
    return size >= HEADER_BYTES &&
           read_word(bytes + TITLE_BYTES) == (size - HEADER_BYTES) / TRIANGLE_BYTES;
}

// Whether what follows `count` triangles is a whole number more, the first with a unit normal.
static bool has_uncounted_triangles(const unsigned char *body, size_t size, size_t count) {
    const unsigned char *next = body + count * TRIANGLE_BYTES;
    hexa_vec3 normal = {read_float(next), read_float(next + 4), read_float(next + 8)};
    return size % TRIANGLE_BYTES == 0 && fabs(hexa_vec3_length(normal) - 1) < 0.01;
}

// Others add notes of any length. A count of 0 was never filled in.
static hexa_status decode_binary(const unsigned char *bytes, size_t size, hx_buffer *vertices) {
    if (size < HEADER_BYTES) {
        return hx_fail(HEXA_ERROR_FORMAT, "mesh", "is too short to be an STL file");
    }
    size_t count = read_word(bytes + TITLE_BYTES);
    if (!count_fits_size(bytes, size) &&
        (count == 0 || count > (size - HEADER_BYTES) / TRIANGLE_BYTES ||
         has_uncounted_triangles(bytes + HEADER_BYTES, size - HEADER_BYTES, count))) {
        return hx_fail_value(HEXA_ERROR_FORMAT, "mesh",
                             "states a number of triangles that does not match its size",
                             (double)count);
    }
    for (size_t i = 0; i < 3 * count; i++) {
        const unsigned char *at =
            bytes + HEADER_BYTES + i / 3 * TRIANGLE_BYTES + NORMAL_BYTES + i % 3 * 12;
        hexa_vec3 vertex = {read_float(at), read_float(at + 4), read_float(at + 8)};
        hx_buffer_append(vertices, &vertex, sizeof vertex);
    }
    return HEXA_OK;
}

static hexa_status read_coordinate(char **rest, double *value) {
    char *word = hx_text_next_word(rest);
    char *comma = word ? strchr(word, ',') : NULL;
    if (comma) {
        *comma = '.'; // from an exporter under a decimal-comma locale
    }
    if (!word || !hx_number_parse(word, value) || !isfinite(*value)) {
        return hx_with_name(hx_fail(HEXA_ERROR_FORMAT, "vertex", "needs three finite numbers"),
                            word);
    }
    return HEXA_OK;
}

static hexa_status read_line(char *line, bool *in_solid, hx_buffer *vertices) {
    for (const char *word; (word = hx_text_next_word(&line));) {
        if (hx_text_same(word, "solid") || hx_text_starts_with(word, "endsolid")) {
            *in_solid = hx_text_same(word, "solid");
            break; // the rest is its name
        }
        if (hx_text_same(word, "vertex")) {
            hexa_vec3 vertex = {0, 0, 0};
            HX_TRY(read_coordinate(&line, &vertex.x));
            HX_TRY(read_coordinate(&line, &vertex.y));
            HX_TRY(read_coordinate(&line, &vertex.z));
            hx_buffer_append(vertices, &vertex, sizeof vertex);
            *in_solid = true;
        }
    }
    return HEXA_OK;
}

static hexa_status decode_ascii(hx_lines lines, const char *name, hx_buffer *vertices) {
    bool in_solid = false;
    for (char *line; (line = hx_lines_next(&lines));) {
        HX_TRY(hx_in_file(read_line(line, &in_solid, vertices), name, lines.number));
    }
    if (in_solid) {
        return hx_in_file(hx_fail(HEXA_ERROR_FORMAT, "mesh", "is truncated: it has no endsolid"),
                          name, lines.number);
    }
    return HEXA_OK;
}

// Text may be padded with zeros, or end with DOS's mark.
static size_t unpadded_size(const unsigned char *bytes, size_t size) {
    bool wide = size > 1 && (bytes[0] == 0 || bytes[1] == 0 || bytes[0] >= 0xFE);
    while (!wide && size > 0 && (bytes[size - 1] == 0 || bytes[size - 1] == 0x1A)) {
        size--;
    }
    return size;
}

// A binary file may start with "solid" too, so its size is asked first.
hexa_status hx_stl_decode(const void *bytes, size_t size, const char *name, hx_decoded_mesh *mesh) {
    hx_buffer text = {0};
    hexa_status decoded = count_fits_size(bytes, size)
                              ? HEXA_ERROR_FORMAT
                              : hx_text_decode(bytes, unpadded_size(bytes, size), name, &text);
    if (decoded == HEXA_ERROR_MEMORY) {
        hx_buffer_free(&text);
        return decoded;
    }
    bool ascii = decoded == HEXA_OK && hx_text_starts_with(hx_text_skip_blanks(text.data), "solid");
    hexa_status status = ascii ? decode_ascii((hx_lines){text.data, 0}, name, &mesh->vertices)
                               : hx_with_name(decode_binary(bytes, size, &mesh->vertices), name);
    hx_buffer_free(&text);
    hx_buffer_append(&mesh->parts, &(hx_decoded_part){0}, sizeof(hx_decoded_part));
    for (uint32_t corner = 0; corner < mesh->vertices.size / sizeof(hexa_vec3); corner++) {
        hx_buffer_append(&mesh->corners, &corner, sizeof corner);
    }
    return status;
}

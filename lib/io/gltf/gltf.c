#include "io/gltf/gltf.h"

#include <string.h>

#include "base/error.h"
#include "base/maths.h"
#include "base/scalar.h"
#include "io/file.h"
#include "io/text.h"

// Codes from the glTF 2.0 specification.
#define TYPE_UNSIGNED_INT 5125
#define TYPE_FLOAT 5126
#define TARGET_VERTICES 34962
#define TARGET_INDICES 34963
#define HEADERS_SIZE 28 // bytes: the file's and its two chunks'

// Begins an object, which stays open until the next begins or the list is written.
static hx_buffer *begin_item(hx_gltf_list *list) {
    hx_buffer_text(&list->text, list->count++ > 0 ? "},{" : "{");
    return &list->text;
}

static void put_numbers(hx_buffer *out, const char *name, const double *numbers, int count) {
    hx_buffer_printf(out, "\"%s\":[", name);
    for (int i = 0; i < count; i++) {
        hx_buffer_number(out, numbers[i]);
        hx_buffer_text(out, i + 1 < count ? "," : "]");
    }
}

static void put_word(hx_buffer *out, size_t word) {
    uint8_t bytes[4];
    for (unsigned i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(word >> (8 * i));
    }
    hx_buffer_append(out, bytes, sizeof bytes);
}

// Adds 32-bit values with a view and an accessor of their own. Returns the accessor's text.
static hx_buffer *add_accessor(hx_gltf *file, const void *first, int count, int width,
                               size_t stride, int type, int target) {
    size_t start = file->binary.size;
    for (size_t i = 0; i < (size_t)count; i++) {
        uint32_t words[4];
        memcpy(words, (const char *)first + i * stride, (size_t)width * sizeof *words);
        for (int k = 0; k < width; k++) {
            put_word(&file->binary, words[k]);
        }
    }
    hx_buffer *view = begin_item(&file->views);
    hx_buffer_printf(view, "\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu", start,
                     file->binary.size - start);
    if (target) {
        hx_buffer_printf(view, ",\"target\":%d", target);
    }
    hx_buffer *accessor = begin_item(&file->accessors);
    hx_buffer_printf(accessor,
                     "\"bufferView\":%d,\"componentType\":%d,\"count\":%d,\"type\":\"%s\"",
                     file->views.count - 1, type, count,
                     width == 1   ? "SCALAR"
                     : width == 3 ? "VEC3"
                                  : "VEC4");
    return accessor;
}

static int add_floats(hx_gltf *file, const void *first, int count, int width, size_t stride,
                      int target) {
    double least[4] = {HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL};
    double most[4] = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < (size_t)count; i++) {
        float element[4] = {0};
        memcpy(element, (const char *)first + i * stride, (size_t)width * sizeof(float));
        for (int k = 0; k < 4; k++) {
            least[k] = hx_min(least[k], (double)element[k]);
            most[k] = hx_max(most[k], (double)element[k]);
        }
    }
    hx_buffer *accessor = add_accessor(file, first, count, width, stride, TYPE_FLOAT, target);
    hx_buffer_text(accessor, ",");
    put_numbers(accessor, "min", least, width);
    hx_buffer_text(accessor, ",");
    put_numbers(accessor, "max", most, width);
    return file->accessors.count - 1;
}

int hx_gltf_add_floats(hx_gltf *file, const void *first, int count, int width, size_t stride) {
    return add_floats(file, first, count, width, stride, 0);
}

hx_gltf_shape hx_gltf_add_shape(hx_gltf *file, const hx_triangle_mesh *mesh) {
    hx_gltf_shape shape = {.normals = -1};
    shape.positions = add_floats(file, mesh->positions.items, mesh->positions.count, 3,
                                 sizeof(hx_float3), TARGET_VERTICES);
    if (mesh->normals.count > 0) {
        shape.normals = add_floats(file, mesh->normals.items, mesh->normals.count, 3,
                                   sizeof(hx_float3), TARGET_VERTICES);
    }
    shape.indices = file->accessors.count;
    add_accessor(file, mesh->indices.items, mesh->indices.count, 1, sizeof(uint32_t),
                 TYPE_UNSIGNED_INT, TARGET_INDICES);
    return shape;
}

static double linear_from_srgb(double value) {
    return value <= 0.04045 ? value / 12.92 : hx_min(1, hx_pow((value + 0.055) / 1.055, 2.4));
}

int hx_gltf_add_material(hx_gltf *file, hexa_color color, bool glowing) {
    double linear[] = {linear_from_srgb(color.r), linear_from_srgb(color.g),
                       linear_from_srgb(color.b), color.a};
    hx_buffer *out = begin_item(&file->materials);
    hx_buffer_text(out, "\"pbrMetallicRoughness\":{");
    put_numbers(out, "baseColorFactor", linear, 4);
    hx_buffer_text(out, ",\"metallicFactor\":0,\"roughnessFactor\":0.7},\"doubleSided\":true");
    if (glowing) {
        hx_buffer_text(out, ",");
        put_numbers(out, "emissiveFactor", linear, 3);
    }
    hx_buffer_text(out, color.a < 1 ? ",\"alphaMode\":\"BLEND\"" : "");
    return file->materials.count - 1;
}

int hx_gltf_add_mesh(hx_gltf *file, hx_gltf_shape shape, int material) {
    hx_buffer *out = begin_item(&file->meshes);
    hx_buffer_printf(out, "\"primitives\":[{\"attributes\":{\"POSITION\":%d", shape.positions);
    if (shape.normals >= 0) {
        hx_buffer_printf(out, ",\"NORMAL\":%d", shape.normals);
    }
    hx_buffer_printf(out, "},\"indices\":%d,\"material\":%d}]", shape.indices, material);
    return file->meshes.count - 1;
}

// Node 0 is the one that holds the others.
int hx_gltf_add_node(hx_gltf *file, const char *name, int mesh) {
    hx_buffer_printf(begin_item(&file->nodes), "\"name\":\"%s\",\"mesh\":%d", name, mesh);
    return file->nodes.count;
}

void hx_gltf_set_property(hx_gltf *file, const char *property, const float *values, int width) {
    double numbers[4];
    for (int i = 0; i < width; i++) {
        numbers[i] = (double)values[i];
    }
    hx_buffer_text(&file->nodes.text, ",");
    put_numbers(&file->nodes.text, property, numbers, width);
}

void hx_gltf_add_channel(hx_gltf *file, int node, const char *property, int times, int values) {
    hx_buffer_printf(begin_item(&file->samplers), "\"input\":%d,\"output\":%d", times, values);
    hx_buffer_printf(begin_item(&file->channels),
                     "\"sampler\":%d,\"target\":{\"node\":%d,\"path\":\"%s\"}",
                     file->samplers.count - 1, node, property);
}

// Text that is not UTF-8 is taken as Latin-1.
static void put_name(hx_buffer *out, const char *name) {
    bool utf8 = hx_text_is_utf8(name, strlen(name));
    hx_buffer_text(out, "\"name\":\"");
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        bool plain = *at >= ' ' && *at != '"' && *at != '\\' && (utf8 || *at < 0x80);
        hx_buffer_printf(out, plain ? "%c" : "\\u%04x", *at);
    }
    hx_buffer_text(out, "\"");
}

static void put_items(hx_buffer *out, const hx_gltf_list *list) {
    hx_buffer_append(out, list->text.data, list->text.size);
    hx_buffer_text(out, "}");
    out->failed |= list->text.failed;
}

// glTF forbids empty arrays.
static void put_list(hx_buffer *out, const char *name, const hx_gltf_list *list) {
    if (list->count > 0) {
        hx_buffer_printf(out, ",\"%s\":[", name);
        put_items(out, list);
        hx_buffer_text(out, "]");
    }
}

// glTF is y-up: a quarter turn back about x takes z there.
static void put_nodes(hx_buffer *out, const hx_gltf *file, const char *name) {
    hx_buffer_text(out, ",\"nodes\":[{");
    put_name(out, name);
    hx_buffer_text(out, ",");
    put_numbers(out, "rotation", (double[]){-sqrt(0.5), 0, 0, sqrt(0.5)}, 4);
    for (int i = 1; i <= file->nodes.count; i++) {
        hx_buffer_printf(out, i == 1 ? ",\"children\":[%d" : ",%d", i);
    }
    hx_buffer_text(out, file->nodes.count > 0 ? "]}," : "}");
    if (file->nodes.count > 0) {
        put_items(out, &file->nodes);
    }
    hx_buffer_text(out, "]");
}

static hx_buffer json_of(const hx_gltf *file, const char *name) {
    hx_buffer out = {0};
    hx_buffer_text(&out, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"libhexa\"},\"scene\":0,"
                         "\"scenes\":[{\"nodes\":[0]}]");
    put_nodes(&out, file, name);
    put_list(&out, "bufferViews", &file->views);
    put_list(&out, "accessors", &file->accessors);
    put_list(&out, "materials", &file->materials);
    put_list(&out, "meshes", &file->meshes);
    if (file->channels.count > 0) {
        hx_buffer_text(&out, ",\"animations\":[{");
        put_name(&out, name);
        put_list(&out, "samplers", &file->samplers);
        put_list(&out, "channels", &file->channels);
        hx_buffer_text(&out, "}]");
    }
    hx_buffer_printf(&out, ",\"buffers\":[{\"byteLength\":%zu}]}", file->binary.size);
    hx_buffer_append(&out, "   ", (4 - out.size % 4) % 4);
    return out;
}

hexa_status hx_gltf_write(const hx_gltf *file, const char *name, const char *path) {
    hx_buffer json = json_of(file, name);
    hx_buffer out = {.failed = json.failed || file->binary.failed};
    uint64_t total = (uint64_t)HEADERS_SIZE + json.size + file->binary.size;
    hexa_status status = hx_check_file_size(path, total, UINT32_MAX);
    if (status == HEXA_OK) {
        hx_buffer_text(&out, "glTF");
        put_word(&out, 2);
        put_word(&out, (size_t)total);
        put_word(&out, json.size);
        hx_buffer_text(&out, "JSON");
        hx_buffer_append(&out, json.data, json.size);
        put_word(&out, file->binary.size);
        hx_buffer_append(&out, "BIN", 4);
        hx_buffer_append(&out, file->binary.data, file->binary.size);
        status = hx_file_write(path, &out);
    }
    hx_buffer_free(&json);
    hx_buffer_free(&out);
    return status;
}

void hx_gltf_free(hx_gltf *file) {
    hx_gltf_list *const lists[] = {&file->nodes,     &file->views,  &file->accessors,
                                   &file->materials, &file->meshes, &file->samplers,
                                   &file->channels};
    for (int i = 0; i < HX_COUNT_OF(lists); i++) {
        hx_buffer_free(&lists[i]->text);
    }
    hx_buffer_free(&file->binary);
}

#include "common/gltf.h"

#include <stdlib.h>
#include <string.h>

#include "common/output.h"
#include "common/report.h"

// Codes from the glTF 2.0 specification.
#define TYPE_UNSIGNED_INT 5125
#define TYPE_FLOAT 5126
#define TARGET_VERTICES 34962
#define TARGET_INDICES 34963
#define MAGIC_GLTF 0x46546C67U
#define MAGIC_JSON 0x4E4F534AU
#define MAGIC_BINARY 0x004E4942U

// Appends an object to the array `list` of `parent`. glTF forbids empty arrays, so it is made here.
static cJSON *append_object(cJSON *parent, const char *list) {
    cJSON *array = cJSON_GetObjectItemCaseSensitive(parent, list);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array ? array : cJSON_AddArrayToObject(parent, list), object);
    return object;
}

static void add_numbers(cJSON *object, const char *name, const double *numbers, int count) {
    cJSON_AddItemToObject(object, name, cJSON_CreateDoubleArray(numbers, count));
}

void gltf_begin(gltf_file *file, const char *name) {
    *file = (gltf_file){.root = cJSON_CreateObject(), .name = name, .nodes = 1};
    cJSON *asset = cJSON_AddObjectToObject(file->root, "asset");
    cJSON_AddStringToObject(asset, "version", "2.0");
    cJSON_AddStringToObject(asset, "generator", "libhexa");
    cJSON_AddNumberToObject(file->root, "scene", 0);
    add_numbers(append_object(file->root, "scenes"), "nodes", (double[]){0}, 1);

    // glTF is y-up: a quarter turn back about x takes z there.
    cJSON *upright = append_object(file->root, "nodes");
    cJSON_AddStringToObject(upright, "name", name);
    add_numbers(upright, "rotation", (double[]){-sqrt(0.5), 0, 0, sqrt(0.5)}, 4);
    file->children = cJSON_AddArrayToObject(upright, "children");
}

static void put_word(uint8_t *bytes, uint32_t word) {
    for (unsigned i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(word >> (8 * i));
    }
}

// Adds 32-bit values with a view and an accessor of their own, which it returns.
static cJSON *add_accessor(gltf_file *file, const void *first, size_t count, int width,
                           size_t stride, int type, int target) {
    size_t start = file->binary.count;
    size_t size = count * (size_t)width * 4;
    file->binary.items = list_reserve(file->binary.items, start + size, &file->binary.capacity, 1);
    for (size_t i = 0; i < count * (size_t)width; i++) {
        uint32_t word = 0;
        memcpy(&word, (const char *)first + i / (size_t)width * stride + i % (size_t)width * 4, 4);
        put_word(file->binary.items + start + 4 * i, word);
    }
    file->binary.count += size;

    cJSON *view = append_object(file->root, "bufferViews");
    cJSON_AddNumberToObject(view, "buffer", 0);
    cJSON_AddNumberToObject(view, "byteOffset", (double)start);
    cJSON_AddNumberToObject(view, "byteLength", (double)size);
    if (target) {
        cJSON_AddNumberToObject(view, "target", target);
    }
    cJSON *accessor = append_object(file->root, "accessors");
    cJSON_AddNumberToObject(accessor, "bufferView", file->accessors++);
    cJSON_AddNumberToObject(accessor, "componentType", type);
    cJSON_AddNumberToObject(accessor, "count", (double)count);
    cJSON_AddStringToObject(accessor, "type", width == 1 ? "SCALAR" : width == 3 ? "VEC3" : "VEC4");
    return accessor;
}

static int add_floats(gltf_file *file, const void *first, size_t count, int width, size_t stride,
                      int target) {
    double least[4] = {HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL};
    double most[4] = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < count; i++) {
        float element[4] = {0};
        memcpy(element, (const char *)first + i * stride, (size_t)width * sizeof(float));
        for (int k = 0; k < 4; k++) {
            least[k] = fmin(least[k], (double)element[k]);
            most[k] = fmax(most[k], (double)element[k]);
        }
    }
    cJSON *accessor = add_accessor(file, first, count, width, stride, TYPE_FLOAT, target);
    add_numbers(accessor, "min", least, width);
    add_numbers(accessor, "max", most, width);
    return file->accessors - 1;
}

int gltf_add_floats(gltf_file *file, const void *first, size_t count, int width, size_t stride) {
    return add_floats(file, first, count, width, stride, 0);
}

gltf_shape gltf_add_shape(gltf_file *file, const triangle_mesh *mesh) {
    gltf_shape shape = {.normals = -1};
    shape.positions = add_floats(file, mesh->positions.items, mesh->positions.count, 3,
                                 sizeof(float3), TARGET_VERTICES);
    if (mesh->normals.count > 0) {
        shape.normals = add_floats(file, mesh->normals.items, mesh->normals.count, 3,
                                   sizeof(float3), TARGET_VERTICES);
    }
    shape.indices = file->accessors;
    add_accessor(file, mesh->indices.items, mesh->indices.count, 1, sizeof(uint32_t),
                 TYPE_UNSIGNED_INT, TARGET_INDICES);
    return shape;
}

static double linear_from_srgb(double value) {
    return value <= 0.04045 ? value / 12.92 : fmin(1, pow((value + 0.055) / 1.055, 2.4));
}

int gltf_add_material(gltf_file *file, hexa_color color, bool glowing) {
    double linear[] = {linear_from_srgb(color.r), linear_from_srgb(color.g),
                       linear_from_srgb(color.b), color.a};
    cJSON *material = append_object(file->root, "materials");
    cJSON *surface = cJSON_AddObjectToObject(material, "pbrMetallicRoughness");
    add_numbers(surface, "baseColorFactor", linear, 4);
    cJSON_AddNumberToObject(surface, "metallicFactor", 0);
    cJSON_AddNumberToObject(surface, "roughnessFactor", 0.7);
    cJSON_AddBoolToObject(material, "doubleSided", true);
    if (glowing) {
        add_numbers(material, "emissiveFactor", linear, 3);
    }
    if (color.a < 1) {
        cJSON_AddStringToObject(material, "alphaMode", "BLEND");
    }
    return file->materials++;
}

int gltf_add_mesh(gltf_file *file, gltf_shape shape, int material) {
    cJSON *primitive = append_object(append_object(file->root, "meshes"), "primitives");
    cJSON *attributes = cJSON_AddObjectToObject(primitive, "attributes");
    cJSON_AddNumberToObject(attributes, "POSITION", shape.positions);
    if (shape.normals >= 0) {
        cJSON_AddNumberToObject(attributes, "NORMAL", shape.normals);
    }
    cJSON_AddNumberToObject(primitive, "indices", shape.indices);
    cJSON_AddNumberToObject(primitive, "material", material);
    return file->meshes++;
}

cJSON *gltf_add_node(gltf_file *file, const char *name, int mesh) {
    cJSON *node = append_object(file->root, "nodes");
    cJSON_AddStringToObject(node, "name", name);
    cJSON_AddNumberToObject(node, "mesh", mesh);
    cJSON_AddItemToArray(file->children, cJSON_CreateNumber(file->nodes++));
    return node;
}

void gltf_add_channel(gltf_file *file, int node, const char *property, int times, int values) {
    if (!file->animation) {
        file->animation = append_object(file->root, "animations");
        cJSON_AddStringToObject(file->animation, "name", file->name);
    }
    cJSON *sampler = append_object(file->animation, "samplers");
    cJSON_AddNumberToObject(sampler, "input", times);
    cJSON_AddNumberToObject(sampler, "output", values);
    cJSON *channel = append_object(file->animation, "channels");
    cJSON_AddNumberToObject(channel, "sampler", file->channels++);
    cJSON *target = cJSON_AddObjectToObject(channel, "target");
    cJSON_AddNumberToObject(target, "node", node);
    cJSON_AddStringToObject(target, "path", property);
}

static void write_word(FILE *stream, size_t word) {
    uint8_t bytes[4];
    put_word(bytes, (uint32_t)word);
    (void)fwrite(bytes, 1, sizeof bytes, stream);
}

static bool write_chunks(const gltf_file *file, const char *json, const char *path) {
    size_t padding = (4 - strlen(json) % 4) % 4;
    size_t json_size = strlen(json) + padding;
    uint64_t total = (uint64_t)12 + 8 + json_size + 8 + file->binary.count;
    if (total > UINT32_MAX) {
        example_warn("cannot write %s: it would pass glTF's limit of 4 GiB", path);
        return false;
    }
    output_file output;
    if (!output_open(&output, path)) {
        return false;
    }
    write_word(output.stream, MAGIC_GLTF);
    write_word(output.stream, 2);
    write_word(output.stream, (size_t)total);
    write_word(output.stream, json_size);
    write_word(output.stream, MAGIC_JSON);
    (void)fprintf(output.stream, "%s%*s", json, (int)padding, "");
    write_word(output.stream, file->binary.count);
    write_word(output.stream, MAGIC_BINARY);
    (void)fwrite(file->binary.items, 1, file->binary.count, output.stream);
    return output_commit(&output);
}

bool gltf_finish(gltf_file *file, const char *path) {
    cJSON_AddNumberToObject(append_object(file->root, "buffers"), "byteLength",
                            (double)file->binary.count);
    char *json = cJSON_PrintUnformatted(file->root);
    if (!json) {
        example_warn("cannot write %s: out of memory", path);
    }
    bool written = json && write_chunks(file, json, path);
    cJSON_free(json);
    cJSON_Delete(file->root);
    free(file->binary.items);
    return written;
}

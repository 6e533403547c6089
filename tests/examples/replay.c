#include "examples/replay.h"

#include <stdlib.h>
#include <string.h>

#include "support/files.h"
#include "support/support.h"

#define JSON_START 20

static const cJSON *field(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static int integer(const cJSON *object, const char *name) {
    return (int)cJSON_GetNumberValue(field(object, name));
}

static const cJSON *element(const cJSON *object, const char *list, int index) {
    return cJSON_GetArrayItem(field(object, list), index);
}

replay_file replay_read(const char *name) {
    replay_file replay = {.bytes = read_whole_file(scratch_path(name), NULL)};
    uint32_t json_size = 0;
    memcpy(&json_size, replay.bytes + 12, sizeof json_size);
    replay.json = cJSON_ParseWithLength(replay.bytes + JSON_START, json_size);
    replay.binary = replay.bytes + JSON_START + json_size + 8;
    replay.nodes = cJSON_GetArraySize(field(replay.json, "nodes"));
    assert_above(replay.nodes, 1);
    return replay;
}

void replay_free(replay_file *replay) {
    free(replay->bytes);
    cJSON_Delete(replay->json);
}

static double read_float(const replay_file *replay, int accessor, int index) {
    int view = integer(element(replay->json, "accessors", accessor), "bufferView");
    int start = integer(element(replay->json, "bufferViews", view), "byteOffset");
    float value = 0;
    memcpy(&value, replay->binary + start + (size_t)index * sizeof value, sizeof value);
    return value;
}

static hexa_vec3 read_vector(const replay_file *replay, int accessor, int key) {
    return (hexa_vec3){read_float(replay, accessor, 3 * key),
                       read_float(replay, accessor, 3 * key + 1),
                       read_float(replay, accessor, 3 * key + 2)};
}

static hexa_vec3 interpolate(const replay_file *replay, const cJSON *sampler, double time) {
    int times = integer(sampler, "input");
    int values = integer(sampler, "output");
    int count = integer(element(replay->json, "accessors", times), "count");
    int next = 1;
    while (next < count - 1 && read_float(replay, times, next) < time) {
        next++;
    }
    double start = read_float(replay, times, next - 1);
    double share = hx_clamp((time - start) / (read_float(replay, times, next) - start), 0, 1);
    return hexa_vec3_add_scaled(hexa_vec3_scale(read_vector(replay, values, next - 1), 1 - share),
                                read_vector(replay, values, next), share);
}

static hexa_vec3 vector_of(const cJSON *object, const char *name, double fallback) {
    if (!field(object, name)) {
        return (hexa_vec3){fallback, fallback, fallback};
    }
    return (hexa_vec3){cJSON_GetNumberValue(element(object, name, 0)),
                       cJSON_GetNumberValue(element(object, name, 1)),
                       cJSON_GetNumberValue(element(object, name, 2))};
}

static hexa_vec3 property(const replay_file *replay, int node, const char *name, double fallback,
                          double time) {
    const cJSON *animation = element(replay->json, "animations", 0);
    const cJSON *channel = NULL;
    cJSON_ArrayForEach(channel, field(animation, "channels")) {
        const cJSON *target = field(channel, "target");
        if (integer(target, "node") == node &&
            strcmp(cJSON_GetStringValue(field(target, "path")), name) == 0) {
            return interpolate(replay, element(animation, "samplers", integer(channel, "sampler")),
                               time);
        }
    }
    return vector_of(element(replay->json, "nodes", node), name, fallback);
}

replay_node replay_sample(const replay_file *replay, int node, double time) {
    const cJSON *root = element(replay->json, "nodes", 0);
    hexa_vec3 axis = vector_of(root, "rotation", 0);
    hexa_quat upright = {cJSON_GetNumberValue(element(root, "rotation", 3)), axis.x, axis.y,
                         axis.z};
    const cJSON *mesh =
        element(replay->json, "meshes", integer(element(replay->json, "nodes", node), "mesh"));
    const cJSON *material =
        element(replay->json, "materials", integer(element(mesh, "primitives", 0), "material"));
    replay_node sample = {
        .position = hexa_quat_rotate(upright, property(replay, node, "translation", 0, time)),
        .scale = property(replay, node, "scale", 1, time),
        .color = vector_of(field(material, "pbrMetallicRoughness"), "baseColorFactor", 1),
        .glowing = field(material, "emissiveFactor") != NULL};
    sample.visible = hexa_vec3_length(sample.scale) > 0;
    return sample;
}

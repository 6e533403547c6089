// Builds a binary glTF 2.0 file. Each "add" returns the index by which the file names the thing.
#ifndef EXAMPLES_COMMON_GLTF_H
#define EXAMPLES_COMMON_GLTF_H

#include <cJSON.h>
#include <hexa/draw.h>

#include "common/mesh.h"

typedef struct gltf_file {
    cJSON *root;
    cJSON *children; // of the node that stands the z-up scene upright
    cJSON *animation;
    const char *name;
    int nodes;
    int accessors;
    int materials;
    int meshes;
    int channels;
    LIST_OF(uint8_t) binary;
} gltf_file;

// The accessors of a triangle mesh.
typedef struct gltf_shape {
    int positions;
    int normals; // or -1
    int indices;
} gltf_shape;

void gltf_begin(gltf_file *file, const char *name);

// Adds `count` elements of `width` floats (1, 3 or 4), which lie `stride` bytes apart.
int gltf_add_floats(gltf_file *file, const void *first, size_t count, int width, size_t stride);

gltf_shape gltf_add_shape(gltf_file *file, const triangle_mesh *mesh);
int gltf_add_material(gltf_file *file, hexa_color color, bool glowing);
int gltf_add_mesh(gltf_file *file, gltf_shape shape, int material);

// The node's index is `file->nodes - 1`.
cJSON *gltf_add_node(gltf_file *file, const char *name, int mesh);

// Animates a node's "translation", "rotation" or "scale" by two accessors.
void gltf_add_channel(gltf_file *file, int node, const char *property, int times, int values);

// Writes the file and frees it. Warns and returns false if it cannot be written.
bool gltf_finish(gltf_file *file, const char *path);

#endif

// Builds a binary glTF 2.0 file. Each "add" returns the index by which the file names the thing.
#ifndef HEXA_IO_GLTF_GLTF_H
#define HEXA_IO_GLTF_GLTF_H

#include <hexa/draw.h>

#include "io/buffer.h"
#include "record/triangle_mesh.h"

// The items of one of the file's JSON arrays, as text.
typedef struct hx_gltf_list {
    hx_buffer text;
    int count;
} hx_gltf_list;

// Start from all zeros.
typedef struct hx_gltf {
    hx_gltf_list nodes, views, accessors, materials, meshes, samplers, channels;
    hx_buffer binary;
} hx_gltf;

// The accessors of a triangle mesh.
typedef struct hx_gltf_shape {
    int positions;
    int normals; // or -1
    int indices;
} hx_gltf_shape;

// Adds `count` elements of `width` floats (1, 3 or 4), which lie `stride` bytes apart.
int hx_gltf_add_floats(hx_gltf *file, const void *first, int count, int width, size_t stride);

hx_gltf_shape hx_gltf_add_shape(hx_gltf *file, const hx_triangle_mesh *mesh);
int hx_gltf_add_material(hx_gltf *file, hexa_color color, bool glowing);
int hx_gltf_add_mesh(hx_gltf *file, hx_gltf_shape shape, int material);
int hx_gltf_add_node(hx_gltf *file, const char *name, int mesh);

// Sets the last node's "translation", "rotation" or "scale".
void hx_gltf_set_property(hx_gltf *file, const char *property, const float *values, int width);

// Animates one of those by two accessors.
void hx_gltf_add_channel(hx_gltf *file, int node, const char *property, int times, int values);

hexa_status hx_gltf_write(const hx_gltf *file, const char *name, const char *path);
void hx_gltf_free(hx_gltf *file);

#endif

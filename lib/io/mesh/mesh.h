// Meshes, read only for their outline: shapes are fitted to them, so triangles are not kept.
#ifndef HEXA_IO_MESH_MESH_H
#define HEXA_IO_MESH_MESH_H

#include <hexa/urdf.h>

#include "base/arena.h"
#include "io/buffer.h"

// Each decoder appends hexa_vec3 items to `vertices`. `name` stands for the file.
hexa_status hx_stl_decode(const void *bytes, size_t size, const char *name, hx_buffer *vertices);
hexa_status hx_assimp_decode(const void *bytes, size_t size, const char *name, hx_buffer *vertices);

// Picks a decoder by the name's ending, and thins the vertices to a bounded number.
hexa_status hx_mesh_decode(const void *bytes, size_t size, const char *name, hx_arena *arena,
                           hexa_geometry *mesh);

// Finds the regular file that a URDF means by `name`, from `folder` and those above it.
bool hx_mesh_find(const char *name, const char *folder, hx_buffer *path);

// The meshes of one URDF file, each read once.
typedef struct hx_mesh_store {
    const hexa_urdf_def *def;
    const char *folder; // of the URDF file, or null if it came from memory
    hx_arena *arena;
    struct hx_stored_mesh *latest;
    size_t bytes_read;
} hx_mesh_store;

// A mesh that is nowhere to be found gives HEXA_ERROR_IO.
hexa_status hx_mesh_store_get(hx_mesh_store *store, const char *name, hexa_geometry *mesh);

#endif

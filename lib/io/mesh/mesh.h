// Meshes: their outlines, which shapes are fitted to, and their triangles.
#ifndef HEXA_IO_MESH_MESH_H
#define HEXA_IO_MESH_MESH_H

#include "io/reading.h"

// A run of triangles of one colour, which ends where the next starts.
typedef struct hx_decoded_part {
    size_t first_corner;
    hexa_color color;
} hx_decoded_part;

// What a decoder appends to. Start from {0}.
typedef struct hx_decoded_mesh {
    hx_buffer vertices; // hexa_vec3
    hx_buffer corners;  // uint32_t, three to a triangle
    hx_buffer parts;    // hx_decoded_part
} hx_decoded_mesh;

// `name` stands for the file.
hexa_status hx_stl_decode(const void *bytes, size_t size, const char *name, hx_decoded_mesh *mesh);
hexa_status hx_assimp_decode(const void *bytes, size_t size, const char *name,
                             hx_decoded_mesh *mesh);

// surface.c: each part as a mesh of its own, in which a place is one vertex.
hexa_status hx_mesh_weld(const hx_decoded_mesh *mesh, hx_arena *arena, hx_mesh_surface *surface);

// Picks a decoder by the name's ending. The outline is its vertices, thinned to a bounded number.
// `surface` may be null.
hexa_status hx_mesh_decode(const void *bytes, size_t size, const char *name, hx_arena *arena,
                           hexa_geometry *outline, hx_mesh_surface *surface);

// Gives a shape the mesh that `element` names, which is read only once in a load. One that is
// nowhere to be found gives HEXA_ERROR_IO.
hexa_status hx_mesh_read(hx_reading *reading, const hx_xml *element, const char *name,
                         hx_draft_shape *shape);

#endif

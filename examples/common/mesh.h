// Geometry as triangles, for the renderer and the recorder.
#ifndef EXAMPLES_COMMON_MESH_H
#define EXAMPLES_COMMON_MESH_H

#include <hexa/geometry.h>

#include "common/list.h"

typedef struct float3 {
    float x;
    float y;
    float z;
} float3;

typedef struct triangle_mesh {
    LIST_OF(float3) positions;
    LIST_OF(float3) normals; // none if its faces are flat
    LIST_OF(uint32_t) indices;
} triangle_mesh;

static inline float3 float3_from(hexa_vec3 v) {
    return (float3){(float)v.x, (float)v.y, (float)v.z};
}

static inline hexa_vec3 float3_widen(float3 v) {
    return (hexa_vec3){(double)v.x, (double)v.y, (double)v.z};
}

// A plane gives the square from -1 to 1.
triangle_mesh mesh_from_geometry(const hexa_geometry *geometry);

// Corners go anticlockwise.
void mesh_add_quad(triangle_mesh *mesh, const hexa_vec3 corners[4]);

// Adds the faces of `part`, scaled and then placed. They become flat.
void mesh_append(triangle_mesh *mesh, const triangle_mesh *part, hexa_pose pose, hexa_vec3 scale);

void mesh_free(triangle_mesh *mesh);

#endif

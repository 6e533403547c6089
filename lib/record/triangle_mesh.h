// Geometry as triangles, for the renderer and the recorder.
#ifndef HEXA_RECORD_TRIANGLE_MESH_H
#define HEXA_RECORD_TRIANGLE_MESH_H

#include <hexa/geometry.h>

#include "base/array.h"

typedef struct hx_float3 {
    float x;
    float y;
    float z;
} hx_float3;

typedef struct hx_triangle_mesh {
    HX_ARRAY(hx_float3) positions;
    HX_ARRAY(hx_float3) normals; // none if its faces are flat
    HX_ARRAY(uint32_t) indices;
    bool failed; // memory ran out, and it is of no use
} hx_triangle_mesh;

static inline hx_float3 hx_float3_from(hexa_vec3 v) {
    return (hx_float3){(float)v.x, (float)v.y, (float)v.z};
}

static inline hexa_vec3 hx_float3_widen(hx_float3 v) {
    return (hexa_vec3){(double)v.x, (double)v.y, (double)v.z};
}

// A plane gives the square from -1 to 1.
hx_triangle_mesh hx_triangle_mesh_from_geometry(const hexa_geometry *geometry);

// Corners go anticlockwise.
void hx_triangle_mesh_add_quad(hx_triangle_mesh *mesh, const hexa_vec3 corners[4]);

// Adds the faces of `part`, scaled and then placed. They become flat.
void hx_triangle_mesh_append(hx_triangle_mesh *mesh, const hx_triangle_mesh *part, hexa_pose pose,
                             hexa_vec3 scale);

void hx_triangle_mesh_free(hx_triangle_mesh *mesh);

#endif

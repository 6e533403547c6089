// One frame of a scene: what its debug draw gave, kept for the renderer and the recorder.
#ifndef HEXA_RECORD_SCENE_FRAME_H
#define HEXA_RECORD_SCENE_FRAME_H

#include <hexa/draw.h>

#include "base/index_map.h"
#include "record/triangle_mesh.h"

typedef struct hx_scene_solid {
    uint64_t key;
    hexa_geometry_kind kind;
    int mesh; // in hx_scene_frame::meshes
    hexa_pose pose;
    hexa_color color;
    double radius; // of a sphere or a cylinder
    bool glowing;
} hx_scene_solid;

typedef enum hx_mark_kind {
    HX_MARK_POINT,
    HX_MARK_LINE,
    HX_MARK_STRIP
} hx_mark_kind;

typedef struct hx_scene_mark {
    hx_mark_kind kind;
    hexa_vec3 from;
    hexa_vec3 to;
    hexa_vec3 normal; // of a strip
    double width;
    hexa_color color;
} hx_scene_mark;

typedef struct hx_scene_frame {
    HX_ARRAY(hx_scene_solid) solids;
    HX_ARRAY(hx_scene_mark) marks;
    HX_ARRAY(hx_triangle_mesh) meshes; // of this frame and all before it
    hx_index_map mesh_of_geometry;
    unsigned layers;
    bool has_floor_height;
    double floor_height; // of the plane that a scene with no ground is given
    bool failed;         // memory ran out, and it lacks something
} hx_scene_frame;

// Empties the frame, and returns what fills it. `radius` is of the part of the scene that is seen.
hexa_draw hx_scene_frame_begin(hx_scene_frame *frame, unsigned layers, double radius);

// Gives a scene that drew no ground a plane.
void hx_scene_frame_end(hx_scene_frame *frame);

// The mesh of a geometry, made on first use, or HX_NO_INDEX. `key` tells apart geometries that have
// arrays.
int hx_scene_frame_mesh(hx_scene_frame *frame, const hexa_geometry *geometry, uint64_t key);

void hx_scene_frame_free(hx_scene_frame *frame);

#endif

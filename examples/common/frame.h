// One frame of a scene: what its debug draw gave, kept for the renderer and the recorder.
#ifndef EXAMPLES_COMMON_FRAME_H
#define EXAMPLES_COMMON_FRAME_H

#include "common/example.h"
#include "common/mesh.h"

typedef struct frame_solid {
    uint64_t key;
    hexa_geometry_kind kind;
    size_t mesh; // in scene_frame::meshes
    hexa_pose pose;
    hexa_color color;
    double radius; // of a sphere or a cylinder
    bool glowing;
} frame_solid;

typedef enum mark_kind {
    MARK_POINT,
    MARK_LINE,
    MARK_STRIP
} mark_kind;

typedef struct frame_mark {
    mark_kind kind;
    hexa_vec3 from;
    hexa_vec3 to;
    hexa_vec3 normal; // of a strip
    double width;
    hexa_color color;
} frame_mark;

typedef struct scene_frame {
    LIST_OF(frame_solid) solids;
    LIST_OF(frame_mark) marks;
    LIST_OF(triangle_mesh) meshes; // of this frame and all before it
    index_map mesh_of_geometry;
    unsigned layers;
    bool has_floor_height;
    double floor_height; // of the plane that a scene with no ground is given
} scene_frame;

// The layers that are on when a run starts.
unsigned frame_initial_layers(const example_options *options, const example_scene *scene);

double scene_radius(const example_scene *scene);

// Replaces the frame's solids and marks. Warns and returns false if the scene fails to draw.
bool frame_capture(scene_frame *frame, const example_scene *scene, unsigned layers);

// The mesh of a geometry, made on first use. `key` tells apart geometries that have arrays.
size_t frame_mesh(scene_frame *frame, const hexa_geometry *geometry, uint64_t key);

void frame_free(scene_frame *frame);

#endif

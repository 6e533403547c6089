// Flat, coloured triangles: a frame's lines and points, and the text over it.
#ifndef EXAMPLES_VIEWER_PAINT_H
#define EXAMPLES_VIEWER_PAINT_H

#include "common/list.h"
#include "common/viewer/camera.h"
#include "common/viewer/font.h"
#include "record/scene_frame.h"

typedef struct paint_vertex {
    hx_float3 position;
    float color[4];
    float texel[2]; // in the font's atlas; negative for solid colour
} paint_vertex;

typedef LIST_OF(paint_vertex) paint_list;

static inline void paint_add(paint_list *paint, hexa_vec3 position, hexa_color color) {
    LIST_ADD(*paint,
             (paint_vertex){hx_float3_from(position),
                            {(float)color.r, (float)color.g, (float)color.b, (float)color.a},
                            {-1, -1}});
}

// Corners go round the quad.
static inline void paint_quad(paint_list *paint, const hexa_vec3 corners[4], hexa_color color) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++) {
        paint_add(paint, corners[order[i]], color);
    }
}

// Adds a frame's marks and the halos of its lights, relative to the eye.
void paint_marks(paint_list *paint, const hx_scene_frame *frame, const camera_view *view);

// What the text over a frame says.
typedef struct hud_state {
    const char *name;
    const example_scene *scene;
    double time;
    double square; // the side of the ground's squares, m
    unsigned layers;
    bool paused;
    bool live; // there are keys to press
    bool help; // and they are listed
} hud_state;

// Adds the text, in pixels from the top left.
void paint_hud(paint_list *paint, const hud_state *state, const font_atlas *font, int width,
               int height);

#endif

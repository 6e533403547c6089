// Draws a frame's solids, lit by a sun that casts shadows.
#ifndef EXAMPLES_VIEWER_SOLIDS_H
#define EXAMPLES_VIEWER_SOLIDS_H

#include <epoxy/gl.h>

#include "common/list.h"
#include "common/viewer/camera.h"
#include "record/scene_frame.h"

// The colour of the sky, into which the distance fades.
static const float HAZE[3] = {0.86F, 0.90F, 0.95F};

typedef struct ordered_solid {
    const hx_scene_solid *solid;
    double distance;
} ordered_solid;

typedef struct solid_renderer {
    GLuint lit_program;
    GLuint depth_program;
    GLuint shadow_map;
    GLuint shadow_buffer;
    LIST_OF(GLuint) vertex_arrays; // of the frame's meshes
    LIST_OF(ordered_solid) see_through;
} solid_renderer;

bool solids_init(solid_renderer *renderer);
void solids_free(solid_renderer *renderer);

// The side of the ground's squares, m: a power of ten that suits the view.
double solids_square_side(const camera_view *view);

// Comes first in a frame, and binds a framebuffer of its own.
void solids_cast_shadows(solid_renderer *renderer, const hx_scene_frame *frame,
                         const camera_view *view);

void solids_draw_opaque(const solid_renderer *renderer, const hx_scene_frame *frame,
                        const camera_view *view);
void solids_draw_see_through(solid_renderer *renderer, const hx_scene_frame *frame,
                             const camera_view *view);

#endif

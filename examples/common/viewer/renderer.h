// Draws whole frames, antialiased, into an image of its own. It needs a current OpenGL 3.3 context.
#ifndef EXAMPLES_VIEWER_RENDERER_H
#define EXAMPLES_VIEWER_RENDERER_H

#include "common/viewer/paint.h"
#include "common/viewer/solids.h"

typedef struct frame_renderer {
    solid_renderer solids;
    GLuint paint_program;
    GLuint paint_array;
    GLuint paint_buffer;
    paint_list paint;
    font_atlas font;
    GLuint font_texture;
    GLuint sampled; // the framebuffer that is drawn in
    GLuint image;   // the one that it is resolved to
    GLuint storage[3];
    int width;
    int height;
} frame_renderer;

bool renderer_init(frame_renderer *renderer, int width, int height);
void renderer_free(frame_renderer *renderer);

// Leaves the image bound for reading.
void renderer_draw(frame_renderer *renderer, const hx_scene_frame *frame, const camera_view *view,
                   const hud_state *hud);

void renderer_copy_to_window(const frame_renderer *renderer);

// As RGB bytes, the bottom row first.
void renderer_read_pixels(const frame_renderer *renderer, uint8_t *pixels);

// Warns and returns false if it cannot.
bool renderer_write_png(const frame_renderer *renderer, const char *path);

#endif

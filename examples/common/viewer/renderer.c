#include "common/viewer/renderer.h"

#include <png.h>
#include <stdlib.h>

#include "common/output.h"
#include "common/viewer/shaders.h"

#define SAMPLES 4
#define TEXT_LINES 36 // that fill the picture's height
#define MIN_TEXT_HEIGHT 15
#define MAX_TEXT_HEIGHT 60

// With one of these on, marks inside solids show through them.
#define INNER_LAYERS (HEXA_DRAW_CONTACTS | HEXA_DRAW_JOINTS | HEXA_DRAW_MASSES)
#define HIDDEN_OPACITY 0.6F

static void attach_storage(GLuint storage, GLenum attachment, GLenum format, int samples, int width,
                           int height) {
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

static void load_font(frame_renderer *renderer) {
    double height = fmin(renderer->height, renderer->width) / TEXT_LINES;
    free(renderer->font.coverage);
    renderer->font = font_render((int)fmin(fmax(height, MIN_TEXT_HEIGHT), MAX_TEXT_HEIGHT));
    glBindTexture(GL_TEXTURE_2D, renderer->font_texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, renderer->font.width, renderer->font.cell_height, 0,
                 GL_RED, GL_UNSIGNED_BYTE, renderer->font.coverage);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
}

static bool resize(frame_renderer *renderer, int width, int height) {
    renderer->width = width;
    renderer->height = height;
    load_font(renderer);
    GLint most_samples = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most_samples);
    int samples = most_samples < SAMPLES ? most_samples : SAMPLES;
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->image);
    attach_storage(renderer->storage[0], GL_COLOR_ATTACHMENT0, GL_RGBA8, 0, width, height);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->sampled);
    attach_storage(renderer->storage[1], GL_COLOR_ATTACHMENT0, GL_RGBA8, samples, width, height);
    attach_storage(renderer->storage[2], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples, width,
                   height);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static void describe_attribute(GLuint location, int floats, size_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
    const void *start = (const void *)offset;
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, sizeof(paint_vertex), start);
    glEnableVertexAttribArray(location);
}

bool renderer_init(frame_renderer *renderer, int width, int height) {
    renderer->paint_program = shader_build_paint();
    glGenVertexArrays(1, &renderer->paint_array);
    glGenBuffers(1, &renderer->paint_buffer);
    glBindVertexArray(renderer->paint_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->paint_buffer);
    describe_attribute(0, 3, offsetof(paint_vertex, position));
    describe_attribute(1, 4, offsetof(paint_vertex, color));
    describe_attribute(2, 2, offsetof(paint_vertex, texel));
    glGenTextures(1, &renderer->font_texture);
    glGenFramebuffers(1, &renderer->sampled);
    glGenFramebuffers(1, &renderer->image);
    glGenRenderbuffers(3, renderer->storage);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    return renderer->paint_program && solids_init(&renderer->solids) &&
           resize(renderer, width, height);
}

void renderer_free(frame_renderer *renderer) {
    solids_free(&renderer->solids);
    free(renderer->paint.items);
    free(renderer->font.coverage);
}

static void draw_paint(const frame_renderer *renderer, matrix4 projection, float opacity) {
    GLuint program = renderer->paint_program;
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, projection.cells);
    glUniform1f(glGetUniformLocation(program, "opacity"), opacity);
    glBindTexture(GL_TEXTURE_2D, renderer->font_texture);
    glBindVertexArray(renderer->paint_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->paint_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(renderer->paint.count * sizeof(paint_vertex)),
                 renderer->paint.items, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)renderer->paint.count);
}

static void draw_marks(frame_renderer *renderer, const hx_scene_frame *frame,
                       const camera_view *view) {
    renderer->paint.count = 0;
    paint_marks(&renderer->paint, frame, view);
    draw_paint(renderer, camera_projection(view), 1);
    if (frame->layers & INNER_LAYERS) {
        glDepthFunc(GL_GREATER);
        draw_paint(renderer, camera_projection(view), HIDDEN_OPACITY);
        glDepthFunc(GL_LESS);
    }
}

static void draw_hud(frame_renderer *renderer, const hud_state *hud) {
    renderer->paint.count = 0;
    paint_hud(&renderer->paint, hud, &renderer->font, renderer->width, renderer->height);
    matrix4 from_pixels = matrix_from_rows((hexa_vec3){2.0 / renderer->width, 0, 0},
                                           (hexa_vec3){0, -2.0 / renderer->height, 0},
                                           (hexa_vec3){0, 0, 0}, (hexa_vec3){-1, 1, 0});
    draw_paint(renderer, from_pixels, 1);
}

static void copy_image(const frame_renderer *renderer, GLuint from, GLuint to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, renderer->width, renderer->height, 0, 0, renderer->width,
                      renderer->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void renderer_draw(frame_renderer *renderer, const hx_scene_frame *frame, const camera_view *view,
                   const hud_state *hud) {
    if (view->width != renderer->width || view->height != renderer->height) {
        (void)resize(renderer, view->width, view->height);
    }
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    solids_cast_shadows(&renderer->solids, frame, view);

    glBindFramebuffer(GL_FRAMEBUFFER, renderer->sampled);
    glViewport(0, 0, renderer->width, renderer->height);
    glClearColor(HAZE[0], HAZE[1], HAZE[2], 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    solids_draw_opaque(&renderer->solids, frame, view);

    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    draw_marks(renderer, frame, view);
    solids_draw_see_through(&renderer->solids, frame, view);

    copy_image(renderer, renderer->sampled, renderer->image);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->image);
    glDisable(GL_DEPTH_TEST);
    draw_hud(renderer, hud);
}

void renderer_copy_to_window(const frame_renderer *renderer) {
    copy_image(renderer, renderer->image, 0);
}

static bool write_pixels(const uint8_t *pixels, int width, int height, const char *path) {
    output_file file;
    if (!output_open(&file, path)) {
        return false;
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB};

    // The stride is negative since OpenGL gives the bottom row first.
    if (!png_image_write_to_stdio(&image, file.stream, false, pixels, -3 * width, NULL)) {
        example_warn("cannot write %s: %s", path, image.message);
        output_abandon(&file);
        return false;
    }
    return output_commit(&file);
}

void renderer_read_pixels(const frame_renderer *renderer, uint8_t *pixels) {
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, renderer->width, renderer->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
}

bool renderer_write_png(const frame_renderer *renderer, const char *path) {
    uint8_t *pixels = example_resize(NULL, (size_t)renderer->width * (size_t)renderer->height, 3);
    renderer_read_pixels(renderer, pixels);
    bool written = write_pixels(pixels, renderer->width, renderer->height, path);
    free(pixels);
    return written;
}

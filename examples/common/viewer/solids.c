#include "common/viewer/solids.h"

#include <stdlib.h>

#include "common/viewer/shaders.h"

#define SHADOW_TEXELS 2048

// In distances from the eye to its target.
#define SHADOW_REACH 1.1
#define SHADOW_DEPTH 6
#define HAZE_DISTANCE 14
#define PLANE_REACH 60
#define SQUARE_SIDE 0.075

static const hexa_vec3 SUN = {0.58, 0.08, 0.8107};

bool solids_init(solid_renderer *renderer) {
    renderer->lit_program = shader_build_solid();
    renderer->depth_program = shader_build_depth();
    glGenTextures(1, &renderer->shadow_map);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_TEXELS, SHADOW_TEXELS, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &renderer->shadow_buffer);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_buffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, renderer->shadow_map,
                           0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return renderer->lit_program && renderer->depth_program &&
           glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

// What OpenGL holds goes with its context.
void solids_free(solid_renderer *renderer) {
    free(renderer->vertex_arrays.items);
    free(renderer->see_through.items);
}

double solids_square_side(const camera_view *view) {
    return pow(10, round(log10(SQUARE_SIDE * view->distance)));
}

static void upload(GLenum target, const void *data, size_t size) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

static void upload_attribute(GLuint location, const hx_float3 *values, size_t count) {
    if (count > 0) {
        upload(GL_ARRAY_BUFFER, values, count * sizeof *values);
        glVertexAttribPointer(location, 3, GL_FLOAT, GL_FALSE, 0, NULL);
        glEnableVertexAttribArray(location);
    }
}

static void upload_new_meshes(solid_renderer *renderer, const hx_scene_frame *frame) {
    while (renderer->vertex_arrays.count < (size_t)frame->meshes.count) {
        const hx_triangle_mesh *mesh = &frame->meshes.items[renderer->vertex_arrays.count];
        GLuint array = 0;
        glGenVertexArrays(1, &array);
        glBindVertexArray(array);
        upload_attribute(0, mesh->positions.items, (size_t)mesh->positions.count);
        upload_attribute(1, mesh->normals.items, (size_t)mesh->normals.count);
        upload(GL_ELEMENT_ARRAY_BUFFER, mesh->indices.items,
               (size_t)mesh->indices.count * sizeof(GLuint));
        LIST_ADD(renderer->vertex_arrays, array);
    }
}

static void set_matrix(GLuint program, const char *name, matrix4 matrix) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, matrix.cells);
}

static matrix4 matrix_from_pose(hexa_quat rotation, double scale, hexa_vec3 offset) {
    return matrix_from_rows(hexa_quat_unrotate(rotation, (hexa_vec3){scale, 0, 0}),
                            hexa_quat_unrotate(rotation, (hexa_vec3){0, scale, 0}),
                            hexa_quat_unrotate(rotation, (hexa_vec3){0, 0, scale}), offset);
}

// A plane is a square under the eye that reaches into the haze. It is drawn slightly low, so that a
// face which lies in it shows.
static matrix4 model_matrix(const hx_scene_solid *solid, const camera_view *view) {
    hexa_pose pose = solid->pose;
    if (solid->kind != HEXA_GEOMETRY_PLANE) {
        return matrix_from_pose(pose.rotation, 1, hexa_vec3_sub(pose.position, view->eye));
    }
    hexa_vec3 drop = {0, 0, -hexa_pose_unapply(pose, view->eye).z - 1e-4 * view->distance};
    return matrix_from_pose(pose.rotation, PLANE_REACH * view->distance,
                            hexa_quat_rotate(pose.rotation, drop));
}

static void draw_mesh(const solid_renderer *renderer, GLuint program, const hx_scene_frame *frame,
                      const hx_scene_solid *solid, const camera_view *view) {
    set_matrix(program, "model", model_matrix(solid, view));
    glBindVertexArray(renderer->vertex_arrays.items[solid->mesh]);
    glVertexAttrib3f(1, 0, 0, 0); // the normal of a mesh that has none
    glDrawElements(GL_TRIANGLES, (GLsizei)frame->meshes.items[solid->mesh].indices.count,
                   GL_UNSIGNED_INT, NULL);
}

static double shadow_texel(const camera_view *view) {
    return 2 * SHADOW_REACH * view->distance / SHADOW_TEXELS;
}

// The sun's view of what is round the target. It moves by whole texels, or shadows would crawl.
static matrix4 shadow_projection(const camera_view *view) {
    hexa_vec3 target = hexa_vec3_add_scaled(view->eye, view->forward, view->distance);
    hexa_vec3 axes[3] = {hexa_vec3_perpendicular(SUN), {0, 0, 0}, hexa_vec3_scale(SUN, -1)};
    axes[1] = hexa_vec3_cross(SUN, axes[0]);
    double texel = shadow_texel(view);
    double offsets[3];
    for (int i = 0; i < 3; i++) {
        double reach = (i < 2 ? SHADOW_REACH : SHADOW_DEPTH) * view->distance;
        double centre = round(hexa_vec3_dot(target, axes[i]) / texel) * texel;
        offsets[i] = (hexa_vec3_dot(view->eye, axes[i]) - centre) / reach;
        axes[i] = hexa_vec3_scale(axes[i], 1 / reach);
    }
    return matrix_from_rows(axes[0], axes[1], axes[2],
                            (hexa_vec3){offsets[0], offsets[1], offsets[2]});
}

void solids_cast_shadows(solid_renderer *renderer, const hx_scene_frame *frame,
                         const camera_view *view) {
    upload_new_meshes(renderer, frame);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_buffer);
    glViewport(0, 0, SHADOW_TEXELS, SHADOW_TEXELS);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(renderer->depth_program);
    set_matrix(renderer->depth_program, "projection", shadow_projection(view));
    for (int i = 0; i < frame->solids.count; i++) {
        const hx_scene_solid *solid = &frame->solids.items[i];
        if (solid->kind != HEXA_GEOMETRY_PLANE && solid->color.a >= 1) {
            draw_mesh(renderer, renderer->depth_program, frame, solid, view);
        }
    }
}

// From points relative to the eye to the ground's frame, in squares. The pattern repeats every 20.
static matrix4 squares_matrix(hexa_pose ground, const camera_view *view) {
    double side = solids_square_side(view);
    hexa_vec3 eye = hexa_vec3_scale(hexa_pose_unapply(ground, view->eye), 1 / side);
    return matrix_from_pose(hexa_quat_invert(ground.rotation), 1 / side,
                            (hexa_vec3){fmod(eye.x, 20), fmod(eye.y, 20), 0});
}

static void begin_lit(const solid_renderer *renderer, const camera_view *view) {
    GLuint program = renderer->lit_program;
    glUseProgram(program);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
    set_matrix(program, "projection", camera_projection(view));
    set_matrix(program, "to_shadow", shadow_projection(view));
    glUniform3f(glGetUniformLocation(program, "sun"), (float)SUN.x, (float)SUN.y, (float)SUN.z);
    glUniform3fv(glGetUniformLocation(program, "haze"), 1, HAZE);
    glUniform1f(glGetUniformLocation(program, "shadow_texel"), (float)shadow_texel(view));
    glUniform1f(glGetUniformLocation(program, "haze_distance"),
                (float)(HAZE_DISTANCE * view->distance));
}

static void draw_lit(const solid_renderer *renderer, const hx_scene_frame *frame,
                     const hx_scene_solid *solid, const camera_view *view) {
    GLuint program = renderer->lit_program;
    bool ground = solid->kind == HEXA_GEOMETRY_PLANE || solid->kind == HEXA_GEOMETRY_HEIGHTFIELD;
    glUniform4f(glGetUniformLocation(program, "color"), (float)solid->color.r,
                (float)solid->color.g, (float)solid->color.b, (float)solid->color.a);
    glUniform1i(glGetUniformLocation(program, "glowing"), solid->glowing);
    glUniform1i(glGetUniformLocation(program, "chequered"), ground);
    if (ground) {
        set_matrix(program, "to_squares", squares_matrix(solid->pose, view));
    }
    draw_mesh(renderer, program, frame, solid, view);
}

void solids_draw_opaque(const solid_renderer *renderer, const hx_scene_frame *frame,
                        const camera_view *view) {
    begin_lit(renderer, view);
    for (int i = 0; i < frame->solids.count; i++) {
        if (frame->solids.items[i].color.a >= 1) {
            draw_lit(renderer, frame, &frame->solids.items[i], view);
        }
    }
}

static int furthest_first(const void *a, const void *b) {
    double first = ((const ordered_solid *)a)->distance;
    double second = ((const ordered_solid *)b)->distance;
    return (first < second) - (first > second);
}

void solids_draw_see_through(solid_renderer *renderer, const hx_scene_frame *frame,
                             const camera_view *view) {
    renderer->see_through.count = 0;
    for (int i = 0; i < frame->solids.count; i++) {
        const hx_scene_solid *solid = &frame->solids.items[i];
        if (solid->color.a < 1) {
            LIST_ADD(renderer->see_through,
                     (ordered_solid){solid, hexa_vec3_distance(solid->pose.position, view->eye)});
        }
    }
    if (renderer->see_through.count == 0) {
        return;
    }
    qsort(renderer->see_through.items, renderer->see_through.count, sizeof(ordered_solid),
          furthest_first);
    begin_lit(renderer, view);
    glEnable(GL_CULL_FACE);
    for (size_t i = 0; i < renderer->see_through.count; i++) {
        draw_lit(renderer, frame, renderer->see_through.items[i].solid, view);
    }
    glDisable(GL_CULL_FACE);
}

#include "common/frame.h"

#include <stdlib.h>

#define FLOOR_KEY UINT64_MAX
#define FLOOR_COLOR 0xB8BEC6
#define MARKER_SHARE 0.08 // of the view's radius

unsigned frame_initial_layers(const example_options *options, const example_scene *scene) {
    unsigned visuals = options->collision_shapes ? 0U : HEXA_DRAW_VISUALS;
    return hexa_draw_default().layers | visuals | scene->layers | options->layers;
}

double scene_radius(const example_scene *scene) {
    return scene->view.radius > 0 ? scene->view.radius : 1;
}

size_t frame_mesh(scene_frame *frame, const hexa_geometry *geometry, uint64_t key) {
    double form[] = {geometry->kind,   geometry->radius, geometry->length,      geometry->size.x,
                     geometry->size.y, geometry->size.z, geometry->vertex_count};
    bool has_arrays = geometry->heights || geometry->vertices;
    uint64_t name = hash_numbers(has_arrays ? key : 0, form, sizeof form / sizeof *form);
    size_t index = index_map_find(&frame->mesh_of_geometry, name);
    if (index == NO_INDEX) {
        index = frame->meshes.count;
        LIST_ADD(frame->meshes, mesh_from_geometry(geometry));
        index_map_set(&frame->mesh_of_geometry, name, index);
    }
    return index;
}

// A world that has diverged can still be drawn, and may hold anything.
static bool is_in_range(hexa_vec3 v) {
    return hexa_vec3_length(v) < 1e12;
}

static void take_solid(void *context, const hexa_draw_solid *solid) {
    scene_frame *frame = context;
    if (solid->color.a <= 0 || !is_in_range(solid->pose.position) ||
        !isfinite(solid->pose.rotation.w)) {
        return;
    }
    frame_solid kept = {.key = solid->key,
                        .kind = solid->geometry.kind,
                        .mesh = frame_mesh(frame, &solid->geometry, solid->key),
                        .pose = {solid->pose.position, hexa_quat_normalize(solid->pose.rotation)},
                        .color = solid->color,
                        .radius = solid->geometry.radius,
                        .glowing = solid->glowing};
    if (frame->meshes.items[kept.mesh].indices.count > 0) {
        LIST_ADD(frame->solids, kept);
    }
}

static void take_mark(scene_frame *frame, frame_mark mark) {
    if (mark.color.a > 0 && is_in_range(mark.from) && is_in_range(mark.to)) {
        LIST_ADD(frame->marks, mark);
    }
}

static void take_point(void *context, hexa_vec3 position, hexa_color color) {
    take_mark(context, (frame_mark){MARK_POINT, position, position, .color = color});
}

static void take_line(void *context, hexa_vec3 from, hexa_vec3 to, double width, hexa_color color) {
    take_mark(context, (frame_mark){MARK_LINE, from, to, .width = width, .color = color});
}

static void take_strip(void *context, hexa_vec3 from, hexa_vec3 to, hexa_vec3 normal, double width,
                       hexa_color color) {
    take_mark(context, (frame_mark){MARK_STRIP, from, to, normal, width, color});
}

static bool has_ground(const scene_frame *frame) {
    for (size_t i = 0; i < frame->solids.count; i++) {
        hexa_geometry_kind kind = frame->solids.items[i].kind;
        if (kind == HEXA_GEOMETRY_PLANE || kind == HEXA_GEOMETRY_HEIGHTFIELD) {
            return true;
        }
    }
    return false;
}

// Zero, or lower if that would bury something.
static double lowest_point(const scene_frame *frame) {
    double lowest = 0;
    for (size_t i = 0; i < frame->solids.count; i++) {
        lowest = fmin(lowest, frame->solids.items[i].pose.position.z);
    }
    for (size_t i = 0; i < frame->marks.count; i++) {
        lowest = fmin(lowest, fmin(frame->marks.items[i].from.z, frame->marks.items[i].to.z));
    }
    return lowest;
}

static void add_floor(scene_frame *frame) {
    if (!frame->has_floor_height) {
        frame->floor_height = lowest_point(frame);
        frame->has_floor_height = true;
    }
    take_solid(frame, &(hexa_draw_solid){.key = FLOOR_KEY,
                                         .geometry = hexa_geometry_plane(),
                                         .pose = hexa_pose_at(0, 0, frame->floor_height),
                                         .color = hexa_color_from_rgb(FLOOR_COLOR)});
}

bool frame_capture(scene_frame *frame, const example_scene *scene, unsigned layers) {
    hexa_draw draw = hexa_draw_default();
    draw.context = frame;
    draw.layers = layers;
    draw.marker_size = MARKER_SHARE * scene_radius(scene);
    draw.solid = take_solid;
    draw.point = take_point;
    draw.line = take_line;
    draw.strip = take_strip;
    frame->layers = layers;
    frame->solids.count = 0;
    frame->marks.count = 0;
    if (scene->draw && scene->draw(scene->context, &draw) != HEXA_OK) {
        example_warn("cannot draw: %s", hexa_error_message());
        return false;
    }
    if (!has_ground(frame)) {
        add_floor(frame);
    }
    return true;
}

void frame_free(scene_frame *frame) {
    for (size_t i = 0; i < frame->meshes.count; i++) {
        mesh_free(&frame->meshes.items[i]);
    }
    free(frame->meshes.items);
    free(frame->solids.items);
    free(frame->marks.items);
    free(frame->mesh_of_geometry.entries);
}

#include "record/scene_frame.h"

#include "base/memory.h"
#include "base/scalar.h"

#define FLOOR_KEY UINT64_MAX
#define FLOOR_COLOR 0xB8BEC6
#define MARKER_SHARE 0.08 // of the view's radius

int hx_scene_frame_mesh(hx_scene_frame *frame, const hexa_geometry *geometry, uint64_t key) {
    double form[] = {geometry->kind,   geometry->radius, geometry->length,      geometry->size.x,
                     geometry->size.y, geometry->size.z, geometry->vertex_count};
    bool has_arrays = geometry->heights || geometry->vertices;
    uint64_t name = hx_hash_numbers(has_arrays ? key : 0, form, sizeof form / sizeof *form);
    int index = hx_index_map_find(&frame->mesh_of_geometry, name);
    if (index != HX_NO_INDEX) {
        return index;
    }
    hx_triangle_mesh mesh = hx_triangle_mesh_from_geometry(geometry);
    if (mesh.failed || !HX_RESERVE(frame->meshes, frame->meshes.count + 1) ||
        !hx_index_map_set(&frame->mesh_of_geometry, name, frame->meshes.count)) {
        hx_triangle_mesh_free(&mesh);
        frame->failed = true;
        return HX_NO_INDEX;
    }
    HX_PUT(frame->meshes, mesh);
    return frame->meshes.count - 1;
}

// A world that has diverged can still be drawn, and may hold anything.
static bool is_in_range(hexa_vec3 v) {
    return hexa_vec3_length(v) < 1e12;
}

static void take_solid(void *context, const hexa_draw_solid *solid) {
    hx_scene_frame *frame = context;
    if (solid->color.a <= 0 || !is_in_range(solid->pose.position) ||
        !isfinite(solid->pose.rotation.w)) {
        return;
    }
    hx_scene_solid kept = {
        .key = solid->key,
        .kind = solid->geometry.kind,
        .mesh = hx_scene_frame_mesh(frame, &solid->geometry, solid->key),
        .pose = {solid->pose.position, hexa_quat_normalize(solid->pose.rotation)},
        .color = solid->color,
        .radius = solid->geometry.radius,
        .glowing = solid->glowing};
    if (kept.mesh != HX_NO_INDEX && frame->meshes.items[kept.mesh].indices.count > 0) {
        frame->failed |= !HX_APPEND(frame->solids, kept);
    }
}

static void take_mark(hx_scene_frame *frame, hx_scene_mark mark) {
    if (mark.color.a > 0 && is_in_range(mark.from) && is_in_range(mark.to)) {
        frame->failed |= !HX_APPEND(frame->marks, mark);
    }
}

static void take_point(void *context, hexa_vec3 position, hexa_color color) {
    take_mark(context, (hx_scene_mark){HX_MARK_POINT, position, position, .color = color});
}

static void take_line(void *context, hexa_vec3 from, hexa_vec3 to, double width, hexa_color color) {
    take_mark(context, (hx_scene_mark){HX_MARK_LINE, from, to, .width = width, .color = color});
}

static void take_strip(void *context, hexa_vec3 from, hexa_vec3 to, hexa_vec3 normal, double width,
                       hexa_color color) {
    take_mark(context, (hx_scene_mark){HX_MARK_STRIP, from, to, normal, width, color});
}

static bool has_ground(const hx_scene_frame *frame) {
    for (int i = 0; i < frame->solids.count; i++) {
        hexa_geometry_kind kind = frame->solids.items[i].kind;
        if (kind == HEXA_GEOMETRY_PLANE || kind == HEXA_GEOMETRY_HEIGHTFIELD) {
            return true;
        }
    }
    return false;
}

// Zero, or lower if that would bury something.
static double lowest_point(const hx_scene_frame *frame) {
    double lowest = 0;
    for (int i = 0; i < frame->solids.count; i++) {
        lowest = hx_min(lowest, frame->solids.items[i].pose.position.z);
    }
    for (int i = 0; i < frame->marks.count; i++) {
        lowest = hx_min(lowest, hx_min(frame->marks.items[i].from.z, frame->marks.items[i].to.z));
    }
    return lowest;
}

static void add_floor(hx_scene_frame *frame) {
    if (!frame->has_floor_height) {
        frame->floor_height = lowest_point(frame);
        frame->has_floor_height = true;
    }
    take_solid(frame, &(hexa_draw_solid){.key = FLOOR_KEY,
                                         .geometry = hexa_geometry_plane(),
                                         .pose = hexa_pose_at(0, 0, frame->floor_height),
                                         .color = hexa_color_from_rgb(FLOOR_COLOR)});
}

hexa_draw hx_scene_frame_begin(hx_scene_frame *frame, unsigned layers, double radius) {
    hexa_draw draw = hexa_draw_default();
    draw.context = frame;
    draw.layers = layers;
    draw.marker_size = MARKER_SHARE * radius;
    draw.solid = take_solid;
    draw.point = take_point;
    draw.line = take_line;
    draw.strip = take_strip;
    frame->layers = layers;
    frame->solids.count = 0;
    frame->marks.count = 0;
    return draw;
}

void hx_scene_frame_end(hx_scene_frame *frame) {
    if (!has_ground(frame)) {
        add_floor(frame);
    }
}

void hx_scene_frame_free(hx_scene_frame *frame) {
    for (int i = 0; i < frame->meshes.count; i++) {
        hx_triangle_mesh_free(&frame->meshes.items[i]);
    }
    hx_free(frame->meshes.items);
    hx_free(frame->solids.items);
    hx_free(frame->marks.items);
    hx_free(frame->mesh_of_geometry.entries);
}

// Lays a recorder's tracks out as a glTF scene.
#include <stdlib.h>
#include <string.h>

#include "base/check.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/scalar.h"
#include "io/gltf/gltf.h"
#include "record/recorder.h"

#define MAX_FLOOR_SQUARES 48 // along a side
#define LIGHT_SQUARE 0xC9CED4
#define DARK_SQUARE 0xAAB1BA

typedef struct replay_look {
    int mesh;               // in the file, or -1 until a track needs it
    hx_triangle_mesh still; // all of its marks that never change, such as a route's
} replay_look;

typedef struct replay {
    const hexa_recorder *recorder;
    hx_gltf file;
    hx_gltf_shape *shapes; // of each mesh; `positions` is -1 until a look needs it
    replay_look *looks;
} replay;

// What a track animates, and where a key holds it.
static const struct {
    const char *name;
    size_t offset;
    int width;
} PROPERTIES[] = {{"translation", offsetof(hx_record_key, position), 3},
                  {"rotation", offsetof(hx_record_key, rotation), 4},
                  {"scale", offsetof(hx_record_key, scale), 3}};

static void add_fixed_mesh(hx_gltf *file, const char *name, const hx_triangle_mesh *mesh,
                           hexa_color color) {
    file->binary.failed |= mesh->failed;
    if (mesh->indices.count > 0) {
        hx_gltf_shape shape = hx_gltf_add_shape(file, mesh);
        hx_gltf_add_node(file, name,
                         hx_gltf_add_mesh(file, shape, hx_gltf_add_material(file, color, false)));
    }
}

static int mesh_of_look(replay *out, int index) {
    const hx_record_look *look = &out->recorder->looks.items[index];
    hx_gltf_shape *shape = &out->shapes[look->mesh];
    if (shape->positions < 0) {
        *shape = hx_gltf_add_shape(&out->file, &out->recorder->frame.meshes.items[look->mesh]);
    }
    if (out->looks[index].mesh < 0) {
        int material = hx_gltf_add_material(&out->file, look->color, look->glowing);
        out->looks[index].mesh = hx_gltf_add_mesh(&out->file, *shape, material);
    }
    return out->looks[index].mesh;
}

static bool varies(const hx_record_track *track, size_t offset, int width) {
    const char *first = (const char *)track->keys.items + offset;
    for (int i = 1; i < track->keys.count; i++) {
        if (memcmp(first, first + (size_t)i * sizeof(hx_record_key),
                   (size_t)width * sizeof(float)) != 0) {
            return true;
        }
    }
    return false;
}

static void add_track(replay *out, const hx_record_track *track) {
    hx_gltf *file = &out->file;
    int node =
        hx_gltf_add_node(file, track->is_mark ? "mark" : "solid", mesh_of_look(out, track->look));
    int times = -1;
    for (int i = 0; i < 3; i++) {
        const void *first = (const char *)track->keys.items + PROPERTIES[i].offset;
        int width = PROPERTIES[i].width;
        hx_gltf_set_property(file, PROPERTIES[i].name, first, width);
        if (!varies(track, PROPERTIES[i].offset, width)) {
            continue;
        }
        if (times < 0) {
            times = hx_gltf_add_floats(file, &track->keys.items->time, track->keys.count, 1,
                                       sizeof(hx_record_key));
        }
        int values =
            hx_gltf_add_floats(file, first, track->keys.count, width, sizeof(hx_record_key));
        hx_gltf_add_channel(file, node, PROPERTIES[i].name, times, values);
    }
}

static void merge_still_mark(replay *out, const hx_record_track *track) {
    const hx_record_key *key = track->keys.items;
    hexa_quat rotation = {(double)key->rotation[3], (double)key->rotation[0],
                          (double)key->rotation[1], (double)key->rotation[2]};
    int mesh = out->recorder->looks.items[track->look].mesh;
    hx_triangle_mesh_append(
        &out->looks[track->look].still, &out->recorder->frame.meshes.items[mesh],
        hexa_pose_make(hx_float3_widen(key->position), rotation), hx_float3_widen(key->scale));
}

typedef struct rectangle {
    double left;
    double right;
    double near;
    double far;
} rectangle;

// The part of a plane that lies under the run, with a margin. Viewers frame all that a file holds.
static rectangle floor_extent(const hexa_recorder *recorder, hexa_pose plane) {
    rectangle extent = {HUGE_VAL, -HUGE_VAL, HUGE_VAL, -HUGE_VAL};
    for (int i = 0; i < recorder->tracks.count; i++) {
        const hx_record_track *track = &recorder->tracks.items[i];
        for (int k = 0; k < track->keys.count; k++) {
            hexa_vec3 at = hexa_pose_unapply(plane, hx_float3_widen(track->keys.items[k].position));
            extent = (rectangle){hx_min(extent.left, at.x), hx_max(extent.right, at.x),
                                 hx_min(extent.near, at.y), hx_max(extent.far, at.y)};
        }
    }
    if (recorder->tracks.count == 0) {
        extent = (rectangle){0};
    }
    double margin = recorder->def.radius;
    return (rectangle){extent.left - margin, extent.right + margin, extent.near - margin,
                       extent.far + margin};
}

static void add_floor(replay *out, hexa_pose plane) {
    rectangle extent = floor_extent(out->recorder, plane);
    double longest = hx_max(extent.right - extent.left, extent.far - extent.near);
    double side = hx_pow(10, ceil(hx_log10(longest / MAX_FLOOR_SQUARES)));
    hx_triangle_mesh squares[2] = {0};
    for (long row = lround(floor(extent.near / side)); (double)row * side < extent.far; row++) {
        for (long column = lround(floor(extent.left / side)); (double)column * side < extent.right;
             column++) {
            double x = (double)column * side;
            double y = (double)row * side;
            hexa_vec3 corners[] = {
                {x, y, 0}, {x + side, y, 0}, {x + side, y + side, 0}, {x, y + side, 0}};
            for (int i = 0; i < 4; i++) {
                corners[i] = hexa_pose_apply(plane, corners[i]);
            }
            hx_triangle_mesh_add_quad(&squares[labs(row + column) % 2], corners);
        }
    }
    for (int i = 0; i < 2; i++) {
        add_fixed_mesh(&out->file, "floor", &squares[i],
                       hexa_color_from_rgb(i ? DARK_SQUARE : LIGHT_SQUARE));
        hx_triangle_mesh_free(&squares[i]);
    }
}

static void add_tracks(replay *out) {
    const hexa_recorder *recorder = out->recorder;
    for (int i = 0; i < recorder->tracks.count; i++) {
        const hx_record_track *track = &recorder->tracks.items[i];
        if (track->is_mark && track->keys.count == 1) {
            merge_still_mark(out, track);
        } else {
            add_track(out, track);
        }
    }
    for (int i = 0; i < recorder->looks.count; i++) {
        add_fixed_mesh(&out->file, "marks", &out->looks[i].still, recorder->looks.items[i].color);
        hx_triangle_mesh_free(&out->looks[i].still);
    }
}

static hexa_status write_replay(replay *out, const char *name, const char *path) {
    const hx_scene_frame *frame = &out->recorder->frame;
    for (int i = 0; i < frame->meshes.count; i++) {
        out->shapes[i].positions = -1;
    }
    for (int i = 0; i < out->recorder->looks.count; i++) {
        out->looks[i].mesh = -1;
    }
    add_tracks(out);
    for (int i = 0; i < frame->solids.count; i++) {
        if (frame->solids.items[i].kind == HEXA_GEOMETRY_PLANE) {
            add_floor(out, frame->solids.items[i].pose);
        }
    }
    return hx_gltf_write(&out->file, name, path);
}

hexa_status hexa_recorder_save(const hexa_recorder *recorder, const char *name, const char *path) {
    HX_REQUIRE(recorder);
    HX_REQUIRE(name);
    HX_REQUIRE(path);
    if (recorder->frames == 0 || recorder->open) {
        return hx_fail(HEXA_ERROR_STATE, "recorder", "needs a frame, and its last must have ended");
    }
    replay out = {.recorder = recorder,
                  .shapes =
                      hx_allocate((size_t)recorder->frame.meshes.count + 1, sizeof *out.shapes),
                  .looks = hx_allocate((size_t)recorder->looks.count + 1, sizeof *out.looks)};
    bool whole = out.shapes && out.looks && !recorder->frame.failed;
    hexa_status status = whole ? write_replay(&out, name, path) : hx_fail_memory();
    hx_gltf_free(&out.file);
    hx_free(out.shapes);
    hx_free(out.looks);
    return status;
}

// Lays a recorder's tracks out as a glTF scene.
#include <stdlib.h>
#include <string.h>

#include "common/gltf.h"
#include "common/recorder.h"

#define MAX_FLOOR_SQUARES 48 // along a side
#define LIGHT_SQUARE 0xC9CED4
#define DARK_SQUARE 0xAAB1BA

typedef struct replay_look {
    int mesh;            // in the file, or -1 until a track needs it
    triangle_mesh still; // all of its marks that never change, such as a route's
} replay_look;

typedef struct replay {
    const run_recorder *recorder;
    gltf_file file;
    gltf_shape *shapes; // of each mesh; `positions` is -1 until a look needs it
    replay_look *looks;
} replay;

// What a track animates, and where a key holds it.
static const struct {
    const char *name;
    size_t offset;
    int width;
} PROPERTIES[] = {{"translation", offsetof(track_key, position), 3},
                  {"rotation", offsetof(track_key, rotation), 4},
                  {"scale", offsetof(track_key, scale), 3}};

static void add_fixed_mesh(gltf_file *file, const char *name, const triangle_mesh *mesh,
                           hexa_color color) {
    if (mesh->indices.count > 0) {
        gltf_shape shape = gltf_add_shape(file, mesh);
        gltf_add_node(file, name,
                      gltf_add_mesh(file, shape, gltf_add_material(file, color, false)));
    }
}

static int mesh_of_look(replay *out, size_t index) {
    const record_look *look = &out->recorder->looks.items[index];
    gltf_shape *shape = &out->shapes[look->mesh];
    if (shape->positions < 0) {
        *shape = gltf_add_shape(&out->file, &out->recorder->frame.meshes.items[look->mesh]);
    }
    if (out->looks[index].mesh < 0) {
        int material = gltf_add_material(&out->file, look->color, look->glowing);
        out->looks[index].mesh = gltf_add_mesh(&out->file, *shape, material);
    }
    return out->looks[index].mesh;
}

static bool varies(const record_track *track, size_t offset, int width) {
    const char *first = (const char *)track->keys.items + offset;
    for (size_t i = 1; i < track->keys.count; i++) {
        if (memcmp(first, first + i * sizeof(track_key), (size_t)width * sizeof(float)) != 0) {
            return true;
        }
    }
    return false;
}

static void add_track(replay *out, const record_track *track) {
    gltf_file *file = &out->file;
    cJSON *node =
        gltf_add_node(file, track->is_mark ? "mark" : "solid", mesh_of_look(out, track->look));
    int times = -1;
    for (int i = 0; i < 3; i++) {
        const void *first = (const char *)track->keys.items + PROPERTIES[i].offset;
        int width = PROPERTIES[i].width;
        cJSON_AddItemToObject(node, PROPERTIES[i].name, cJSON_CreateFloatArray(first, width));
        if (!varies(track, PROPERTIES[i].offset, width)) {
            continue;
        }
        if (times < 0) {
            times = gltf_add_floats(file, &track->keys.items->time, track->keys.count, 1,
                                    sizeof(track_key));
        }
        int values = gltf_add_floats(file, first, track->keys.count, width, sizeof(track_key));
        gltf_add_channel(file, file->nodes - 1, PROPERTIES[i].name, times, values);
    }
}

static void merge_still_mark(replay *out, const record_track *track) {
    const track_key *key = track->keys.items;
    hexa_quat rotation = {(double)key->rotation[3], (double)key->rotation[0],
                          (double)key->rotation[1], (double)key->rotation[2]};
    size_t mesh = out->recorder->looks.items[track->look].mesh;
    mesh_append(&out->looks[track->look].still, &out->recorder->frame.meshes.items[mesh],
                hexa_pose_make(float3_widen(key->position), rotation), float3_widen(key->scale));
}

typedef struct rectangle {
    double left;
    double right;
    double near;
    double far;
} rectangle;

// The part of a plane that lies under the run, with a margin. Viewers frame all that a file holds.
static rectangle floor_extent(const run_recorder *recorder, hexa_pose plane) {
    rectangle extent = {HUGE_VAL, -HUGE_VAL, HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < recorder->tracks.count; i++) {
        const record_track *track = &recorder->tracks.items[i];
        for (size_t k = 0; k < track->keys.count; k++) {
            hexa_vec3 at = hexa_pose_unapply(plane, float3_widen(track->keys.items[k].position));
            extent = (rectangle){fmin(extent.left, at.x), fmax(extent.right, at.x),
                                 fmin(extent.near, at.y), fmax(extent.far, at.y)};
        }
    }
    if (recorder->tracks.count == 0) {
        extent = (rectangle){0};
    }
    double margin = recorder->radius;
    return (rectangle){extent.left - margin, extent.right + margin, extent.near - margin,
                       extent.far + margin};
}

static void add_floor(replay *out, hexa_pose plane) {
    rectangle extent = floor_extent(out->recorder, plane);
    double longest = fmax(extent.right - extent.left, extent.far - extent.near);
    double side = pow(10, ceil(log10(longest / MAX_FLOOR_SQUARES)));
    triangle_mesh squares[2] = {0};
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
            mesh_add_quad(&squares[labs(row + column) % 2], corners);
        }
    }
    for (int i = 0; i < 2; i++) {
        add_fixed_mesh(&out->file, "floor", &squares[i],
                       hexa_color_from_rgb(i ? DARK_SQUARE : LIGHT_SQUARE));
        mesh_free(&squares[i]);
    }
}

static void add_tracks(replay *out) {
    const run_recorder *recorder = out->recorder;
    for (size_t i = 0; i < recorder->tracks.count; i++) {
        const record_track *track = &recorder->tracks.items[i];
        if (track->is_mark && track->keys.count == 1) {
            merge_still_mark(out, track);
        } else {
            add_track(out, track);
        }
    }
    for (size_t i = 0; i < recorder->looks.count; i++) {
        add_fixed_mesh(&out->file, "marks", &out->looks[i].still, recorder->looks.items[i].color);
        mesh_free(&out->looks[i].still);
    }
}

bool recorder_write(const run_recorder *recorder, const char *name, const char *path) {
    const scene_frame *frame = &recorder->frame;
    replay out = {.recorder = recorder,
                  .shapes = example_resize(NULL, frame->meshes.count, sizeof *out.shapes),
                  .looks = example_resize(NULL, recorder->looks.count, sizeof *out.looks)};
    for (size_t i = 0; i < frame->meshes.count; i++) {
        out.shapes[i] = (gltf_shape){.positions = -1};
    }
    for (size_t i = 0; i < recorder->looks.count; i++) {
        out.looks[i] = (replay_look){.mesh = -1};
    }
    gltf_begin(&out.file, name);
    add_tracks(&out);
    for (size_t i = 0; i < frame->solids.count; i++) {
        if (frame->solids.items[i].kind == HEXA_GEOMETRY_PLANE) {
            add_floor(&out, frame->solids.items[i].pose);
        }
    }
    free(out.shapes);
    free(out.looks);
    return gltf_finish(&out.file, path);
}

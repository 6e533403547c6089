// Turns a run's frames into tracks: things of one mesh and colour that move, appear and vanish.
// That is all that glTF can animate, so a thing that changes colour passes to another track.
#ifndef EXAMPLES_COMMON_RECORDER_H
#define EXAMPLES_COMMON_RECORDER_H

#include "common/frame.h"

// Between keys a track moves steadily. A scale of zero hides it.
typedef struct track_key {
    float time;
    float3 position;
    float rotation[4]; // x, y, z, w
    float3 scale;
} track_key;

typedef struct record_track {
    size_t look;
    bool is_mark;
    int64_t frame;      // the last that showed it
    uint64_t identity;  // of what it then showed
    size_t next_unused; // in its look's list
    LIST_OF(track_key) keys;
} record_track;

typedef struct record_look {
    size_t mesh; // in scene_frame::meshes
    hexa_color color;
    bool glowing;
    size_t first_unused; // a track that this frame has not shown, or NO_INDEX
} record_look;

typedef struct run_recorder {
    scene_frame frame;
    double radius; // of the scene's view
    int64_t frames;
    double time; // of the last frame
    LIST_OF(record_track) tracks;
    LIST_OF(record_look) looks;
    LIST_OF(size_t) newcomers; // this frame's items that no track showed in the last
    index_map look_of_name;
    index_map track_of_identity;
} run_recorder;

// Warns and returns false if the scene fails to draw.
bool recorder_add_frame(run_recorder *recorder, const example_scene *scene, unsigned layers,
                        double time);

// Writes binary glTF 2.0. Warns and returns false if it cannot.
bool recorder_write(const run_recorder *recorder, const char *name, const char *path);

void recorder_free(run_recorder *recorder);

#endif

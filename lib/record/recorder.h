// Turns a run's frames into tracks: things of one mesh and colour that move, appear and vanish.
// That is all that glTF can animate, so a thing that changes colour passes to another track.
#ifndef HEXA_RECORD_RECORDER_H
#define HEXA_RECORD_RECORDER_H

#include <hexa/recorder.h>

#include "record/scene_frame.h"

// Between keys a track moves steadily. A scale of zero hides it.
typedef struct hx_record_key {
    float time;
    hx_float3 position;
    float rotation[4]; // x, y, z, w
    hx_float3 scale;
} hx_record_key;

typedef struct hx_record_track {
    int look;
    bool is_mark;
    int64_t frame;     // the last that showed it
    uint64_t identity; // of what it then showed
    int next_unused;   // in its look's list
    HX_ARRAY(hx_record_key) keys;
} hx_record_track;

typedef struct hx_record_look {
    int mesh; // in hx_scene_frame::meshes
    hexa_color color;
    bool glowing;
    int first_unused; // a track that this frame has not shown, or HX_NO_INDEX
} hx_record_look;

struct hexa_recorder {
    hexa_recorder_def def;
    hx_scene_frame frame;
    bool open;        // a frame has begun
    double next_time; // of that frame
    int64_t frames;
    double time; // of the last frame
    HX_ARRAY(hx_record_track) tracks;
    HX_ARRAY(hx_record_look) looks;
    HX_ARRAY(int) newcomers; // this frame's items that no track showed in the last
    hx_index_map look_of_name;
    hx_index_map track_of_identity;
};

#endif

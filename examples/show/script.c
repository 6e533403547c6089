#include "show/script.h"

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

static const cue RISE[] = {{CUE_RISE, .name = "rise"}};

static const cue ROUTINES[] = {
    {CUE_POSE, "lift", .shift = {0, 0, -0.03}, .brisk = true},
    {CUE_POSE, "lift", .brisk = true},
    {CUE_POSE, "twist", .shift = {-0.03, 0.015, 0}, .degrees = {5, -5, -15}},
    {CUE_POSE, "twist", .shift = {-0.03, -0.025, 0}, .degrees = {-5, -5, 15}},
    {CUE_POSE, "twist", .shift = {0.03, 0.005, 0}, .degrees = {5, 5, 15}},
    {CUE_POSE, "twist", .shift = {0.03, -0.025, 0}, .degrees = {-5, 5, -15}},
    {CUE_POSE, .name = "twist"},
    {CUE_POSE, "roll", .degrees = {17, 0, 0}},
    {CUE_POSE, "roll", .degrees = {-17, 0, 0}},
    {CUE_POSE, .name = "roll"},
    {CUE_POSE, "pitch", .degrees = {0, 15, 0}},
    {CUE_POSE, "pitch", .degrees = {0, -15, 0}},
    {CUE_POSE, .name = "pitch"},
    {CUE_POSE, "yaw", .degrees = {0, 0, 30}},
    {CUE_POSE, "yaw", .degrees = {0, 0, -30}},
    {CUE_POSE, .name = "yaw"},
};

static const cue STROLL[] = {
    {CUE_WALK, "walk", .seconds = 12, .amplitude = 0.11},
    {CUE_VEER, "veer", .seconds = 13.5, .direction = 270},
    {CUE_STOP, "stop", .seconds = 2},
    {CUE_WALK, "walk", .seconds = 0, .amplitude = 0.055}, // and on through the routines
};

static const cue FINALE[] = {
    {CUE_STOP, "stop", .seconds = 2},
    {CUE_WALK, "turn", .seconds = 24, .amplitude = 0.055, .rotation = 1},
    {CUE_STOP, "stop", .seconds = 2},
};

const cue *show_cue(int index) {
    static const struct {
        const cue *cues;
        int count;
    } acts[] = {{RISE, COUNT_OF(RISE)},
                {ROUTINES, COUNT_OF(ROUTINES)},
                {STROLL, COUNT_OF(STROLL)},
                {ROUTINES, COUNT_OF(ROUTINES)},
                {FINALE, COUNT_OF(FINALE)}};
    for (int i = 0; i < COUNT_OF(acts); i++) {
        if (index < acts[i].count) {
            return &acts[i].cues[index];
        }
        index -= acts[i].count;
    }
    return NULL;
}

hexa_pose cue_body_pose(const cue *c, double size) {
    hexa_vec3 angles = hexa_vec3_scale(c->degrees, HEXA_PI / 180);
    hexa_quat turn = hexa_quat_mul(
        hexa_quat_from_rpy(angles.x, 0, 0),
        hexa_quat_mul(hexa_quat_from_rpy(0, angles.y, 0), hexa_quat_from_rpy(0, 0, angles.z)));
    return hexa_pose_invert((hexa_pose){hexa_vec3_scale(c->shift, size), turn});
}

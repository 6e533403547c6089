// The window, and pictures with or without one. A build without SDL2 has a viewer that never opens.
#ifndef EXAMPLES_COMMON_VIEWER_H
#define EXAMPLES_COMMON_VIEWER_H

#include "common/example.h"

typedef struct scene_viewer scene_viewer;

// What the user asks of the run.
typedef struct viewer_commands {
    bool quit;
    bool paused;
    int single_steps;
} viewer_commands;

// Whether the environment names a display.
bool viewer_has_display(void);

// Opens a window if `visible`, else a surface for pictures. Null if it cannot, with a reason.
scene_viewer *viewer_open(const example_options *options, const example_scene *scene, bool visible,
                          const char **reason);
void viewer_close(scene_viewer *viewer);

// Lets another thread draw with it next.
void viewer_release(const scene_viewer *viewer);

// Handles waiting events. Presses gather in `input` until viewer_consume().
viewer_commands viewer_poll(scene_viewer *viewer, example_input *input);
void viewer_consume(const scene_viewer *viewer, example_input *input);

// These two warn and return false if they fail.
bool viewer_show(scene_viewer *viewer, double time);
bool viewer_write_picture(scene_viewer *viewer, double time, const char *path);

// The same into RGB bytes, the bottom row first.
bool viewer_read_picture(scene_viewer *viewer, double time, uint8_t *pixels);

#endif

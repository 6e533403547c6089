// The state of a viewer, shared by its window and its handling of events.
#ifndef EXAMPLES_VIEWER_WINDOW_H
#define EXAMPLES_VIEWER_WINDOW_H

#include <SDL.h>

#include "common/viewer.h"
#include "common/viewer/renderer.h"

struct scene_viewer {
    const example_options *options;
    const example_scene *scene;
    SDL_Window *window;
    SDL_GLContext context;
    frame_renderer renderer;
    hx_scene_frame frame;
    orbit_camera camera;
    unsigned layers;
    bool paused;
    bool help;
    bool keys_down[EXAMPLE_KEYS];
    bool button_down;
    double shown_at; // by example_clock()
    double titled_at;
};

#endif

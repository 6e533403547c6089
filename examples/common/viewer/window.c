#include "common/viewer/window.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOLLOW_TIME 0.25           // s in which the camera makes up most of its lag
#define SHORTEST_FRAME (1 / 144.0) // s, where the driver does not wait for the screen
#define TITLE_PERIOD 0.1           // s

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

bool viewer_has_display(void) {
#ifdef __APPLE__
    return !is_set("SSH_CONNECTION");
#else
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
#endif
}

// SDL falls back on these by itself when a display does not answer.
static bool driver_shows_nothing(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
}

// Returns why it failed, or null.
static const char *create_context(scene_viewer *viewer, const char *driver, bool visible) {
    if (SDL_VideoInit(driver) != 0) {
        return SDL_GetError();
    }
    if (visible && driver_shows_nothing()) {
        return "the display does not answer";
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    if (SDL_GL_LoadLibrary(NULL) != 0) {
        return SDL_GetError();
    }
    const example_options *options = viewer->options;
    Uint32 flags = visible ? SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI : SDL_WINDOW_HIDDEN;
    viewer->window = SDL_CreateWindow(options->name, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      options->width, options->height, SDL_WINDOW_OPENGL | flags);
    viewer->context = viewer->window ? SDL_GL_CreateContext(viewer->window) : NULL;
    if (!viewer->context) {
        return SDL_GetError();
    }
    (void)SDL_GL_SetSwapInterval(1);
    return renderer_init(&viewer->renderer, options->width, options->height)
               ? NULL
               : "the OpenGL driver cannot draw this";
}

static scene_viewer *open_with(const example_options *options, const example_scene *scene,
                               const char *driver, bool visible, const char **reason) {
    static char kept_reason[256];
    scene_viewer *viewer = example_resize(NULL, 1, sizeof *viewer);
    *viewer = (scene_viewer){.options = options,
                             .scene = scene,
                             .camera = {.width = options->width, .height = options->height},
                             .layers = scene_layers(options, scene),
                             .help = true};
    const char *failure = create_context(viewer, driver, visible);
    if (failure) {
        (void)snprintf(kept_reason, sizeof kept_reason, "no OpenGL 3.3: %s", failure);
        *reason = kept_reason;
        viewer_close(viewer);
        SDL_VideoQuit();
        return NULL;
    }
    camera_reset(&viewer->camera, scene, options->zoom);
    return viewer;
}

scene_viewer *viewer_open(const example_options *options, const example_scene *scene, bool visible,
                          const char **reason) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    scene_viewer *viewer = visible ? NULL : open_with(options, scene, "offscreen", false, reason);
    if (!viewer && viewer_has_display()) {
        viewer = open_with(options, scene, NULL, visible, reason);
    }
    return viewer;
}

// The OpenGL driver stays loaded until the program ends: Mesa leaks memory when it is unloaded.
void viewer_close(scene_viewer *viewer) {
    renderer_free(&viewer->renderer);
    hx_scene_frame_free(&viewer->frame);
    if (viewer->context) {
        SDL_GL_DeleteContext(viewer->context);
    }
    if (viewer->window) {
        SDL_DestroyWindow(viewer->window);
    }
    free(viewer);
}

void viewer_release(const scene_viewer *viewer) {
    (void)SDL_GL_MakeCurrent(viewer->window, NULL);
}

static bool draw(scene_viewer *viewer, double time, bool live) {
    const example_scene *scene = viewer->scene;
    hexa_draw filler = hx_scene_frame_begin(&viewer->frame, viewer->layers, scene_radius(scene));
    if (scene->draw && scene->draw(scene->context, &filler) != HEXA_OK) {
        example_warn("cannot draw: %s", hexa_error_message());
        return false;
    }
    hx_scene_frame_end(&viewer->frame);
    (void)SDL_GL_MakeCurrent(viewer->window, viewer->context);
    camera_view view = camera_look(&viewer->camera);
    hud_state hud = {.name = viewer->options->name,
                     .scene = viewer->scene,
                     .time = time,
                     .square = solids_square_side(&view),
                     .layers = viewer->layers,
                     .paused = live && viewer->paused,
                     .live = live,
                     .help = viewer->help};
    renderer_draw(&viewer->renderer, &viewer->frame, &view, &hud);
    return true;
}

static void update_title(scene_viewer *viewer, double time) {
    if (viewer->shown_at - viewer->titled_at >= TITLE_PERIOD) {
        char title[128];
        (void)snprintf(title, sizeof title, "hexa %s: %.3f s%s", viewer->options->name, time,
                       viewer->paused ? ", paused" : "");
        SDL_SetWindowTitle(viewer->window, title);
        viewer->titled_at = viewer->shown_at;
    }
}

bool viewer_show(scene_viewer *viewer, double time) {
    double elapsed = example_clock() - viewer->shown_at;
    if (elapsed < SHORTEST_FRAME) {
        SDL_Delay((Uint32)(1000 * (SHORTEST_FRAME - elapsed)));
    }
    double now = example_clock();
    camera_follow(&viewer->camera, viewer->scene, 1 - exp((viewer->shown_at - now) / FOLLOW_TIME));
    viewer->shown_at = now;
    SDL_GL_GetDrawableSize(viewer->window, &viewer->camera.width, &viewer->camera.height);
    if (!draw(viewer, time, true)) {
        return false;
    }
    renderer_copy_to_window(&viewer->renderer);
    SDL_GL_SwapWindow(viewer->window);
    update_title(viewer, time);
    return true;
}

static bool draw_picture(scene_viewer *viewer, double time) {
    viewer->camera.width = viewer->options->width;
    viewer->camera.height = viewer->options->height;
    camera_follow(&viewer->camera, viewer->scene, 1);
    return draw(viewer, time, false);
}

bool viewer_write_picture(scene_viewer *viewer, double time, const char *path) {
    return draw_picture(viewer, time) && renderer_write_png(&viewer->renderer, path);
}

bool viewer_read_picture(scene_viewer *viewer, double time, uint8_t *pixels) {
    bool drawn = draw_picture(viewer, time);
    if (drawn) {
        renderer_read_pixels(&viewer->renderer, pixels);
    }
    return drawn;
}

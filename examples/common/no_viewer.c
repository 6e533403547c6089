// The viewer of a build without SDL2, libepoxy or libpng.
#include "common/viewer.h"

bool viewer_has_display(void) {
    return false;
}

scene_viewer *viewer_open(const example_options *options, const example_scene *scene, bool visible,
                          const char **reason) {
    (void)options, (void)scene, (void)visible;
    *reason = "this build has no viewer, which needs SDL2, libepoxy and libpng";
    return NULL;
}

// With no viewer to pass, the rest are never called.

void viewer_close(scene_viewer *viewer) {
    (void)viewer;
}

void viewer_release(const scene_viewer *viewer) {
    (void)viewer;
}

viewer_commands viewer_poll(scene_viewer *viewer, example_input *input) {
    (void)viewer, (void)input;
    return (viewer_commands){.quit = true};
}

void viewer_consume(const scene_viewer *viewer, example_input *input) {
    (void)viewer, (void)input;
}

bool viewer_show(scene_viewer *viewer, double time) {
    (void)viewer, (void)time;
    return false;
}

bool viewer_write_picture(scene_viewer *viewer, double time, const char *path) {
    (void)viewer, (void)time, (void)path;
    return false;
}

bool viewer_read_picture(scene_viewer *viewer, double time,
                         uint8_t *pixels) { // NOLINT: as declared
    (void)viewer, (void)time, (void)pixels;
    return false;
}

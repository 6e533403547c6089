// The examples' viewer, behind the few calls that the Python package makes. One is open at a time.
#include <hexa/world.h>

#include "common/viewer.h"

#define EXPORTED __attribute__((visibility("default")))

// Opening returns why it failed, or "". Showing is -1 if it failed, 1 while the window is paused,
// 2 once it is closed, and otherwise 0.
EXPORTED const char *hexa_viewer_open(int width, int height, bool visible, unsigned layers);
EXPORTED void hexa_viewer_aim(const hexa_world *world, hexa_vec3 focus, double radius);
EXPORTED int hexa_viewer_show(double time);
EXPORTED bool hexa_viewer_read(double time, uint8_t *pixels);
EXPORTED void hexa_viewer_close(void);

static struct {
    example_options options;
    example_scene scene;
    scene_viewer *viewer;
    const hexa_world *world;
} own;

static hexa_status draw_world(void *context, const hexa_draw *draw) {
    (void)context;
    return hexa_world_draw(own.world, draw);
}

static hexa_vec3 follow(void *context) {
    (void)context;
    return own.scene.view.target;
}

void hexa_viewer_aim(const hexa_world *world, hexa_vec3 focus, double radius) {
    own.world = world;
    own.scene = (example_scene){.draw = draw_world, .view = {focus, radius, 0, 0}, .focus = follow};
}

const char *hexa_viewer_open(int width, int height, bool visible, unsigned layers) {
    const char *reason = "there is no display";
    own.options = (example_options){
        .name = "hexa", .width = width, .height = height, .zoom = 1, .layers = layers};
    own.viewer = viewer_open(&own.options, &own.scene, visible, &reason);
    if (own.viewer) {
        viewer_release(own.viewer);
    }
    return own.viewer ? "" : reason;
}

int hexa_viewer_show(double time) {
    example_input input = {0};
    viewer_commands commands = viewer_poll(own.viewer, &input);
    bool shown = viewer_show(own.viewer, time);
    viewer_release(own.viewer);
    return !shown ? -1 : commands.quit ? 2 : commands.paused && commands.single_steps == 0;
}

bool hexa_viewer_read(double time, uint8_t *pixels) {
    bool drawn = viewer_read_picture(own.viewer, time, pixels);
    viewer_release(own.viewer);
    return drawn;
}

void hexa_viewer_close(void) {
    if (own.viewer) {
        viewer_close(own.viewer);
        own.viewer = NULL;
    }
}

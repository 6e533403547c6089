// What every example is built on: its command line, its run loop and its summary.
//
//     example_options options = example_parse(argc, argv, "crane", "What it shows.", table);
//     example_require(build_crane(&crane));
//     example_scene scene = {.context = &crane, .step_seconds = 0.01, .seconds = 20, ...};
//     int status = example_run(&options, &scene);
#ifndef EXAMPLES_COMMON_EXAMPLE_H
#define EXAMPLES_COMMON_EXAMPLE_H

#include <cJSON.h>
#include <hexa/draw.h>

#include "common/options.h"
#include "common/report.h"

#define EXAMPLE_MAX_TRACE_COLUMNS 1024

// A key is its lower-case character, or one of these. The viewer keeps for itself Space, Escape,
// Tab, 'v', '.', '0' to '9', '+' and '-'.
enum {
    EXAMPLE_KEY_LEFT = 128,
    EXAMPLE_KEY_RIGHT,
    EXAMPLE_KEY_UP,
    EXAMPLE_KEY_DOWN,
    EXAMPLE_KEYS
};

// The left button, and the ray from the eye through the pointer.
typedef struct example_mouse {
    bool pressed; // it went down since the last step
    bool held;
    hexa_vec3 origin;
    hexa_vec3 direction; // of unit length
} example_mouse;

// What the user did. With no window it is all zero.
typedef struct example_input {
    bool live;                  // there is a window
    bool pressed[EXAMPLE_KEYS]; // true for one step for each press
    bool held[EXAMPLE_KEYS];    // true for at least one step for each press
    example_mouse mouse;
} example_input;

// One line of the help on screen, such as {"W S", "faster, slower"}.
typedef struct example_key {
    const char *keys;
    const char *action;
} example_key;

// Where the camera starts. z is up.
typedef struct example_view {
    hexa_vec3 target; // what it looks at, unless the scene has a `focus`
    double radius;    // of the sphere about the target that fills the picture, m; 0 means 1
    double azimuth;   // of the eye about z, from +x, rad
    double elevation; // of the eye, rad; if both angles are 0 it looks from the front right
} example_view;

// A scene. Only `step_seconds`, `seconds` and `step` are needed.
typedef struct example_scene {
    void *context;
    double step_seconds; // of one `step`; the trace has at most one row a step
    double seconds; // the run's length without --seconds, or HUGE_VAL; a window stays until it is
                    // closed
    bool leaves_files; // a picture and a replay, if no display is found and no output was named

    // Advances from `time` by `seconds`, which is `step_seconds` but for a last, shorter step. An
    // error ends the run with its message and status 1.
    hexa_status (*step)(void *context, double time, double seconds, const example_input *input);
    // True ends a run early that has no window and no --seconds, as when a lap is complete.
    bool (*finished)(void *context);
    // True ends any run at once.
    bool (*halted)(void *context);
    // Called once the steps have ended, for whatever reason, and before anything is written.
    void (*wind_down)(void *context);
    // Asked at the end: why the run failed ("the robot fell"), for status 1, or null.
    const char *(*failure)(void *context);

    // Draws worlds, gaits and routes. A plane is chequered, and one is supplied at z = 0 if the
    // scene draws no plane or heightfield. Keys of solids must differ across the whole scene.
    hexa_status (*draw)(void *context, const hexa_draw *draw);
    unsigned layers; // hexa_draw_layer bits that are on at the start, beside the default ones
    example_view view;
    hexa_vec3 (*focus)(void *context); // the point that the camera follows
    const example_key *keys;           // ends with {0}
    bool drags;                        // the left button is the scene's, and only the right orbits
    // A few lines for the corner of the window and the picture, in ASCII.
    void (*status)(void *context, char *text, size_t size);

    const char *trace_columns; // those after t, such as "x,y,yaw"; null refuses --trace
    void (*trace)(void *context, double *row);
    // Adds to the summary, which already holds "example" and "seconds".
    void (*summarize)(void *context, cJSON *summary);
} example_scene;

static inline double scene_radius(const example_scene *scene) {
    return scene->view.radius > 0 ? scene->view.radius : 1;
}

// The layers that are on when a run starts.
static inline unsigned scene_layers(const example_options *options, const example_scene *scene) {
    unsigned visuals = options->collision_shapes ? 0U : HEXA_DRAW_VISUALS;
    return hexa_draw_default().layers | visuals | scene->layers | options->layers;
}

// From now on the first Ctrl-C or SIGTERM only makes example_interrupted() true; a second one
// kills.
void example_catch_interrupts(void);
bool example_interrupted(void);

// Runs the scene, writes its outputs, prints its summary and returns the exit status.
int example_run(const example_options *options, const example_scene *scene);

// Draws a box, a ball or any other solid that is not in a world. `key` numbers the scene's own.
void example_draw_solid(const hexa_draw *draw, uint32_t key, hexa_geometry geometry, hexa_pose pose,
                        uint32_t rgb);

#endif

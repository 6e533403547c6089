// The run loop.
#include "common/example.h"

#include <hexa/recorder.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "common/trace.h"
#include "common/viewer.h"

// Keeps a scene's own keys apart from those that the library gives out.
#define SCENE_KEYS 0x5CE7E00000000000U

#define RECORD_PERIOD 0.02      // s
#define MAX_RECORD_FRAMES 30000 // a longer run is recorded more sparsely
#define MAX_CATCH_UP 0.1        // s of a stall that a window makes up for

typedef struct run_state {
    example_options options;
    const example_scene *scene;
    double time;
    double end;
    int64_t steps;
    bool failed;
    bool live;
    scene_viewer *viewer;
    trace_writer trace;
    hexa_recorder *recorder;
    double recorded_at;
    double record_period;
    char own_picture[OUTPUT_MAX_PATH]; // the files of example_scene::leaves_files
    char own_replay[OUTPUT_MAX_PATH];
} run_state;

#define SAME_SIGNAL 0.05 // s

static volatile sig_atomic_t interrupted;

// The first signal ends the run in good order, with its files; a later one kills it. `timeout`
// sends its one signal twice, so two that come together count as one.
static void on_signal(int number) {
    static _Atomic double first;
    struct timespec clock;
    (void)clock_gettime(CLOCK_MONOTONIC, &clock);
    double now = (double)clock.tv_sec + 1e-9 * (double)clock.tv_nsec;
    if (!interrupted) {
        first = now;
        interrupted = 1;
    } else if (now - first > SAME_SIGNAL) {
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    }
}

void example_catch_interrupts(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    (void)sigaction(SIGINT, &action, NULL);
    (void)sigaction(SIGTERM, &action, NULL);
}

bool example_interrupted(void) {
    return interrupted;
}

void example_draw_solid(const hexa_draw *draw, uint32_t key, hexa_geometry geometry, hexa_pose pose,
                        uint32_t rgb) {
    hexa_draw_solid solid = {.key = SCENE_KEYS | key,
                             .geometry = geometry,
                             .pose = pose,
                             .color = hexa_color_from_rgb(rgb)};
    if (draw->solid && (draw->layers & HEXA_DRAW_SHAPES)) {
        draw->solid(draw->context, &solid);
    }
}

// Finds names that no file has yet.
static bool name_own_files_in(run_state *run, const char *folder) {
    for (int attempt = 1;; attempt++) {
        char stem[OUTPUT_MAX_PATH - 8];
        (void)snprintf(stem, sizeof stem, "%.4000s/hexa-%.32s-%d", folder, run->options.name,
                       attempt);
        (void)snprintf(run->own_picture, sizeof run->own_picture, "%s.png", stem);
        (void)snprintf(run->own_replay, sizeof run->own_replay, "%s.glb", stem);
        if (access(run->own_picture, F_OK) != 0 && access(run->own_replay, F_OK) != 0) {
            return !output_obstacle(run->own_replay);
        }
    }
}

static void plan_own_files(run_state *run) {
    char here[OUTPUT_MAX_PATH];
    const char *temporary = getenv("TMPDIR");
    if (!(getcwd(here, sizeof here) && name_own_files_in(run, here)) &&
        !name_own_files_in(run, temporary ? temporary : "/tmp")) {
        example_warn("no picture or replay: neither this folder nor a temporary one is writable");
        return;
    }
    const char *reason = NULL;
    run->viewer = viewer_open(&run->options, run->scene, false, &reason);
    if (run->viewer) {
        run->options.png = run->own_picture;
    } else {
        example_warn("no picture: %s", reason);
    }
    run->options.record = run->own_replay;
}

static void open_viewer(run_state *run) {
    const example_options *options = &run->options;
    const char *reason = NULL;
    if (!options->headless && viewer_has_display()) {
        run->viewer = viewer_open(options, run->scene, true, &reason);
        run->live = run->viewer != NULL;
        if (run->live) {
            return;
        }
        example_warn("running with no window: %s", reason);
    }
    if (options->png) {
        run->viewer = viewer_open(options, run->scene, false, &reason);
        if (!run->viewer) {
            example_refuse("--png: %s", reason);
        }
    } else if (run->scene->leaves_files && !options->headless && !options->json &&
               !options->names_output) {
        plan_own_files(run);
    }
}

static bool is_running(const run_state *run) {
    return run->time < run->end && !run->failed && !interrupted;
}

static hexa_status record_frame(run_state *run) {
    const example_scene *scene = run->scene;
    hexa_recorder_def def = hexa_recorder_def_default();
    def.layers = scene_layers(&run->options, scene);
    def.radius = scene_radius(scene);
    EXAMPLE_TRY(run->recorder ? HEXA_OK : hexa_recorder_create(&def, &run->recorder));
    hexa_draw draw;
    run->recorded_at = run->time;
    EXAMPLE_TRY(hexa_recorder_begin_frame(run->recorder, run->time, &draw));
    EXAMPLE_TRY(scene->draw ? scene->draw(scene->context, &draw) : HEXA_OK);
    return hexa_recorder_end_frame(run->recorder);
}

// Says why it failed, if it did.
static bool succeeded_or_warn(hexa_status status, const char *what) {
    if (status != HEXA_OK) {
        example_warn("cannot %s: %s", what, hexa_error_message());
    }
    return status == HEXA_OK;
}

// Traces and records the present state, if it is time to.
static void observe(run_state *run) {
    bool last = !is_running(run);
    if (run->trace.stride > 0 && (run->steps % run->trace.stride == 0 || last)) {
        trace_add_row(&run->trace, run->time);
    }
    bool due = run->time - run->recorded_at > 0.99 * run->record_period;
    if (run->options.record && (run->steps == 0 || due || last)) {
        run->failed |= !succeeded_or_warn(record_frame(run), "record");
    }
}

static void advance(run_state *run, const example_input *input) {
    const example_scene *scene = run->scene;
    double next = (double)(run->steps + 1) * scene->step_seconds;
    double slack = 1e-6 * scene->step_seconds;
    double seconds = next > run->end + slack ? run->end - run->time : scene->step_seconds;
    if (scene->step(scene->context, run->time, seconds, input) != HEXA_OK) {
        example_warn("at %.3f s: %s", run->time, hexa_error_message());
        run->failed = true;
        return;
    }
    run->steps++;
    run->time = next > run->end - slack ? run->end : next;
    bool finished = !run->live && run->options.seconds == 0 && scene->finished &&
                    scene->finished(scene->context);
    if (finished || (scene->halted && scene->halted(scene->context))) {
        run->end = run->time;
    }
    observe(run);
}

static void run_headless(run_state *run) {
    const example_input nothing = {0};
    while (is_running(run)) {
        advance(run, &nothing);
        if (isfinite(run->end)) {
            example_progress(run->time, run->end, "s");
        }
    }
    example_progress_end();
}

// Keeps simulated time level with real time, or slows down if the machine cannot.
static void run_live(run_state *run) {
    example_input input = {.live = true};
    double step = run->scene->step_seconds;
    double owed = 0;
    double clock = example_clock();
    while (is_running(run)) {
        viewer_commands commands = viewer_poll(run->viewer, &input);
        if (commands.quit) {
            return;
        }
        double now = example_clock();
        owed += commands.paused ? 0 : fmin(now - clock, MAX_CATCH_UP);
        clock = now;
        int steps = (int)(owed / step);
        owed -= steps * step;
        for (int i = 0; i < steps + commands.single_steps && is_running(run); i++) {
            advance(run, &input);
            viewer_consume(run->viewer, &input);
        }
        if (!viewer_show(run->viewer, run->time)) {
            run->failed = true;
        }
    }
}

static void check_outcome(run_state *run) {
    const example_scene *scene = run->scene;
    if (interrupted && !run->live && isfinite(run->end)) {
        example_warn("interrupted at %.3f s", run->time);
        run->failed = true;
    }
    const char *failure = scene->failure && !run->failed ? scene->failure(scene->context) : NULL;
    if (failure) {
        example_warn("%s", failure);
        run->failed = true;
    }
}

static void note_file(run_state *run, cJSON *summary, const char *field, const char *path,
                      bool written) {
    if (written) {
        cJSON_AddStringToObject(summary, field, path);
    } else {
        run->failed = true;
    }
}

static void write_files(run_state *run, cJSON *summary) {
    const example_options *options = &run->options;
    if (options->trace) {
        note_file(run, summary, "trace", options->trace, output_commit(&run->trace.file));
    }
    if (options->png) {
        note_file(run, summary, "picture", options->png,
                  viewer_write_picture(run->viewer, run->time, options->png));
    }
    if (options->record) {
        note_file(
            run, summary, "replay", options->record,
            succeeded_or_warn(hexa_recorder_save(run->recorder, options->name, options->record),
                              "write the replay"));
    }
}

static void finish(run_state *run) {
    check_outcome(run);
    cJSON *summary = cJSON_CreateObject();
    cJSON_AddStringToObject(summary, "example", run->options.name);
    cJSON_AddNumberToObject(summary, "seconds", run->time);
    if (run->scene->summarize) {
        run->scene->summarize(run->scene->context, summary);
    }
    write_files(run, summary);
    example_print_summary(summary, run->options.json);
    hexa_recorder_destroy(run->recorder);
    if (run->viewer) {
        viewer_close(run->viewer);
    }
}

static void plan_length(run_state *run) {
    double by_default = run->live ? HUGE_VAL : run->scene->seconds;
    run->end = run->options.seconds > 0 ? run->options.seconds : by_default;

    // A scene that ends itself states only an upper bound on its length.
    bool known = run->options.seconds > 0 || (isfinite(run->end) && !run->scene->finished);
    run->record_period = fmax(RECORD_PERIOD, known ? run->end / MAX_RECORD_FRAMES : 0);
}

int example_run(const example_options *options, const example_scene *scene) {
    run_state run = {.options = *options, .scene = scene};
    if (options->trace && !scene->trace_columns) {
        example_refuse("--trace: this example has no state to trace");
    }
    open_viewer(&run);
    plan_length(&run);
    if (options->trace) {
        trace_begin(&run.trace, options->trace, scene);
    }
    example_catch_interrupts();
    observe(&run);
    if (run.live) {
        run_live(&run);
    } else {
        run_headless(&run);
    }
    if (scene->wind_down) {
        scene->wind_down(scene->context);
    }
    finish(&run);
    return run.failed ? EXAMPLE_FAILED : EXAMPLE_DONE;
}

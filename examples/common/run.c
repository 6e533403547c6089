// The run loop.
#include "common/example.h"

#include <signal.h>

#include "common/trace.h"

// Keeps a scene's own keys apart from those that the library gives out.
#define SCENE_KEYS 0x5CE7E00000000000U

typedef struct run_state {
    const example_options *options;
    const example_scene *scene;
    double time;
    double end;
    int64_t steps;
    bool failed;
    trace_writer trace;
} run_state;

static volatile sig_atomic_t interrupted;

// The first signal ends the run in good order, with its files; a second one kills it.
static void on_signal(int number) {
    interrupted = 1;
    (void)signal(number, SIG_DFL);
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

static bool is_running(const run_state *run) {
    return run->time < run->end && !run->failed && !interrupted;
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
    if (!input->live && run->options->seconds == 0 && scene->finished &&
        scene->finished(scene->context)) {
        run->end = run->time;
    }
    if (run->options->trace && (run->steps % run->trace.stride == 0 || !is_running(run))) {
        trace_add_row(&run->trace, run->time);
    }
}

static void run_headless(run_state *run) {
    const example_input nothing = {0};
    while (is_running(run)) {
        advance(run, &nothing);
        example_progress(run->time, run->end, "s");
    }
    example_progress_end();
}

static void judge(run_state *run) {
    const example_scene *scene = run->scene;
    if (interrupted) {
        example_warn("interrupted at %.3f s", run->time);
        run->failed = true;
    }
    const char *failure = scene->failure && !run->failed ? scene->failure(scene->context) : NULL;
    if (failure) {
        example_warn("%s", failure);
        run->failed = true;
    }
}

static void summarize(const run_state *run) {
    cJSON *summary = cJSON_CreateObject();
    cJSON_AddStringToObject(summary, "example", run->options->name);
    cJSON_AddNumberToObject(summary, "seconds", run->time);
    if (run->scene->summarize) {
        run->scene->summarize(run->scene->context, summary);
    }
    example_print_summary(summary, run->options->json);
}

int example_run(const example_options *options, const example_scene *scene) {
    run_state run = {.options = options,
                     .scene = scene,
                     .end = options->seconds > 0 ? options->seconds : scene->seconds};
    if (options->trace && !scene->trace_columns) {
        example_refuse("--trace: this example has no state to trace");
    }
    if (options->png || options->record) {
        example_refuse("this build makes no pictures or recordings");
    }
    if (options->trace) {
        trace_begin(&run.trace, options->trace, scene);
        trace_add_row(&run.trace, 0);
    }
    (void)signal(SIGINT, on_signal);
    (void)signal(SIGTERM, on_signal);
    run_headless(&run);
    judge(&run);
    if (options->trace && !output_commit(&run.trace.file)) {
        run.failed = true;
    }
    summarize(&run);
    return run.failed ? EXAMPLE_FAILED : EXAMPLE_DONE;
}

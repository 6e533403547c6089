// Legs that are given up or go limp at a given time, and the faults that the robot reports.
#include <stdlib.h>
#include <string.h>

#include "common/robot_faults.h"
#include "walk/walk.h"

typedef struct leg_failure {
    const char *option;
    const char *text;
    bool limp;
    int leg;
    double when;
    bool done;
} leg_failure;

static leg_failure failures[2 * HEXA_MAX_LEGS];
static int failure_count;
static bool no_reactions;
static const hexa_watch *watch;
static cJSON *faults;
static int fault_count;

static void add_failure(const char *option, const char *text, bool limp) {
    if (failure_count == 2 * HEXA_MAX_LEGS) {
        example_refuse("%s is given too many times", option);
    }
    failures[failure_count++] = (leg_failure){option, text, .limp = limp};
}

static void add_loss(const char *text) {
    add_failure("--lose-leg", text, false);
}

static void add_limp(const char *text) {
    add_failure("--limp-leg", text, true);
}

static const example_option options[] = {
    {"--lose-leg", "N@T", "Give up leg N after T seconds. Leg 0 is the front left; anticlockwise.",
     .each = add_loss},
    {"--limp-leg", "N@T", "Leg N's servos lose all torque then, and the gait is not told.",
     .each = add_limp},
    {"--no-reactions", NULL,
     "Report faults, but do not stop at edges, give up legs or hold a heading.",
     .flag = &no_reactions},
    {0},
};

static void read_failure(leg_failure *own, int leg_count) {
    char *end = NULL;
    long number = strtol(own->text, &end, 10);
    if (end == own->text || *end != '@' || !example_read_number(end + 1, &own->when) ||
        own->when < 0 || number < 0 || number >= leg_count) {
        example_refuse("%s needs a leg from 0 to %d and a time from 0, as in 2@5, not '%s'",
                       own->option, leg_count - 1, own->text);
    }
    own->leg = (int)number;
}

static void configure(walk_state *walk) {
    for (int i = 0; i < failure_count; i++) {
        read_failure(&failures[i], walk->info.leg_count);
    }
    hexa_watch_def *def = &walk->robot_def.watch;
    def->stop_at_edges = def->bypass_faults = def->hold_heading = !no_reactions;
}

// A gait is plain bytes, so a copy shows before the run whether it can spare the legs.
static void build(walk_state *walk) {
    size_t size = 0;
    example_require(hexa_gait_size(&walk->gait_def, &size));
    hexa_gait *copy = memcpy(example_resize(NULL, size, 1), walk->gait, size);
    hexa_status status = HEXA_OK;
    for (int i = 0; i < failure_count && status == HEXA_OK; i++) {
        status = failures[i].limp ? HEXA_OK : hexa_gait_lose_leg(copy, failures[i].leg);
    }
    free(copy);
    example_require(status);
    example_require(hexa_robot_get_watch(walk->world, walk->robot, &watch));
    faults = cJSON_CreateArray();
}

static hexa_status go_limp(const walk_state *walk, int index) {
    hexa_model_leg leg;
    EXAMPLE_TRY(hexa_model_get_leg(walk->model, index, &leg));
    for (int j = leg.first_joint; j < leg.first_joint + leg.joint_count; j++) {
        hexa_servo servo;
        EXAMPLE_TRY(hexa_multibody_get_servo(walk->world, walk->multibody, j, &servo));
        servo.max_torque = 0;
        EXAMPLE_TRY(hexa_multibody_set_servo(walk->world, walk->multibody, j, servo));
    }
    return HEXA_OK;
}

static hexa_status step(walk_state *walk, double seconds, const example_input *input) {
    (void)input;
    for (leg_failure *own = failures; own < failures + failure_count; own++) {
        if (!own->done && walk->time + seconds / 2 >= own->when) {
            own->done = true;
            EXAMPLE_TRY(own->limp ? go_limp(walk, own->leg)
                                  : hexa_gait_lose_leg(walk->gait, own->leg));
        }
    }
    return HEXA_OK;
}

static void observe(walk_state *walk, double seconds) {
    (void)seconds;
    hexa_watch_state state = {0};
    hexa_watch_get_state(watch, &state);
    walk->halted = state.halted;
    robot_faults_report(watch, &fault_count, faults);
}

static void summarize(walk_state *walk, cJSON *summary) {
    cJSON_AddBoolToObject(summary, "halted", walk->halted);
    cJSON_AddItemToObject(summary, "faults", cJSON_Duplicate(faults, true));
}

static void destroy(void) {
    cJSON_Delete(faults);
}

const walk_feature walk_faults = {.needs_gait = true,
                                  .options = options,
                                  .configure = configure,
                                  .build = build,
                                  .step = step,
                                  .observe = observe,
                                  .summarize = summarize,
                                  .destroy = destroy};

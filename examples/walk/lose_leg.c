// --lose-leg: the gait is told, at a given time, that a leg is gone.
#include <stdlib.h>
#include <string.h>

#include "walk/walk.h"

static const char *description;
static int leg;
static double when;

static const example_option options[] = {
    {"--lose-leg", "N@T", "Give up leg N after T seconds. Leg 0 is the front left; anticlockwise.",
     .text = &description},
    {0},
};

// A gait is plain bytes, so a copy shows before the run whether it can spare the leg.
static void rehearse(const walk_state *walk) {
    size_t size = 0;
    example_require(hexa_gait_size(&walk->gait_def, &size));
    hexa_gait *copy = memcpy(example_resize(NULL, size, 1), walk->gait, size);
    hexa_status status = hexa_gait_lose_leg(copy, leg);
    free(copy);
    example_require(status);
}

static void configure(walk_state *walk) {
    if (!description) {
        return;
    }
    char *end = NULL;
    long number = strtol(description, &end, 10);
    if (end == description || *end != '@' || !example_read_number(end + 1, &when) || when < 0 ||
        number < 0 || number >= walk->info.leg_count) {
        example_refuse("--lose-leg needs a leg from 0 to %d and a time from 0, as in 2@5, not '%s'",
                       walk->info.leg_count - 1, description);
    }
    leg = (int)number;
}

static void build(walk_state *walk) {
    if (description) {
        rehearse(walk);
    }
}

static hexa_status step(walk_state *walk, double seconds, const example_input *input) {
    (void)input;
    bool due = description && walk->time + seconds / 2 >= when;
    return due ? hexa_gait_lose_leg(walk->gait, leg) : HEXA_OK;
}

const walk_feature walk_lose_leg = {
    .options = options, .configure = configure, .build = build, .step = step};

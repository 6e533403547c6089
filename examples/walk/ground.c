// --terrain: what the robot walks on.
#include <stdio.h>
#include <string.h>

#include "walk/terrain.h"
#include "walk/walk.h"

#define REFERENCE_LEG_LENGTH 0.205
#define STEEPEST_SLOPE 60 // degrees
#define TALLEST_STEP 10   // leg lengths
#define RUN_UP 0.1        // leg lengths, from the foremost toe to the terrain
#define TO_CLIFF 5        // leg lengths, from the start
#define MAX_TEXT 128

static const char *description = "flat";
static terrain land;

static const example_option options[] = {
    {"--terrain", "KIND",
     "flat, cliff, slope:DEG, stairs:RISE or rough:RANGE:SEED, in metres. Negative goes down.",
     .text = &description},
    {0},
};

// Ends `text` at its first colon, and returns what follows, or null.
static char *cut(char *text) {
    char *colon = text ? strchr(text, ':') : NULL;
    if (colon) {
        *colon++ = '\0';
    }
    return colon;
}

static bool read_kind(const char *name) {
    static const char *const names[] = {"flat", "slope", "stairs", "rough", "cliff"};
    for (int kind = TERRAIN_FLAT; kind <= TERRAIN_CLIFF; kind++) {
        if (strcmp(name, names[kind]) == 0) {
            land.kind = (terrain_kind)kind;
            return true;
        }
    }
    return false;
}

static bool read_seed(const char *text) {
    double seed = 0;
    if (!example_read_number(text, &seed) || seed < 0 || seed > 0x1p53 || seed != floor(seed)) {
        return false;
    }
    land.seed = (uint64_t)seed;
    return true;
}

static bool read_description(void) {
    char name[MAX_TEXT];
    if (snprintf(name, sizeof name, "%s", description) >= MAX_TEXT) {
        return false;
    }
    char *amount = cut(name);
    char *seed = cut(amount);
    if (!read_kind(name)) {
        return false;
    }
    if (land.kind == TERRAIN_FLAT || land.kind == TERRAIN_CLIFF) {
        return !amount;
    }
    return amount && example_read_number(amount, &land.amount) &&
           (!seed || (land.kind == TERRAIN_ROUGH && read_seed(seed)));
}

static void check_amount(double leg_length) {
    bool slope = land.kind == TERRAIN_SLOPE;
    double most = slope ? STEEPEST_SLOPE : TALLEST_STEP * leg_length;
    double least = land.kind == TERRAIN_ROUGH ? 0 : -most;
    if (land.amount < least || land.amount > most) {
        example_refuse("--terrain %s must be from %g to %g %s", description, least, most,
                       slope ? "degrees" : "m");
    }
}

static double foremost_toe(const hexa_gait_def *def) {
    double foremost = 0;
    for (int i = 0; i < def->leg_count; i++) {
        double angles[HEXA_MAX_LEG_JOINTS] = {0};
        for (int j = 0; j < def->legs[i].joint_count; j++) {
            angles[j] = def->legs[i].joints[j].stand;
        }
        hexa_vec3 foot;
        example_require(hexa_leg_forward(&def->legs[i], angles, &foot));
        foremost = fmax(foremost, foot.x + def->legs[i].foot_radius);
    }
    return foremost;
}

static void configure(walk_state *walk) {
    if (!read_description()) {
        example_refuse(
            "--terrain needs flat, cliff, slope:DEG, stairs:RISE or rough:RANGE:SEED, not '%s'",
            description);
    }
    check_amount(walk->info.leg_length);
    land.scale = walk->info.leg_length / REFERENCE_LEG_LENGTH;
    land.start = foremost_toe(&walk->gait_def) + RUN_UP * walk->info.leg_length;
    land.start = land.kind == TERRAIN_CLIFF ? TO_CLIFF * walk->info.leg_length : land.start;
    example_require(terrain_begin(&land, walk->world));
}

static void build(walk_state *walk) {
    example_require(terrain_extend(&land, walk->world, walk->state.pose.position));
}

static hexa_status step(walk_state *walk, double seconds, const example_input *input) {
    (void)seconds;
    (void)input;
    return terrain_extend(&land, walk->world, walk->state.pose.position);
}

static void summarize(walk_state *walk, cJSON *summary) {
    (void)walk;
    cJSON_AddStringToObject(summary, "terrain", description);
}

static void destroy(void) {
    terrain_free(&land);
}

const walk_feature walk_ground = {.options = options,
                                  .configure = configure,
                                  .build = build,
                                  .step = step,
                                  .summarize = summarize,
                                  .destroy = destroy};

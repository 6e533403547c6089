// The ground, which is laid ahead of the robot as it goes.
#include "common/terrain_option.h"
#include "walk/walk.h"

static hexa_endless_terrain *land;

static void configure(walk_state *walk) {
    land = example_terrain_lay(walk->world, walk->model, &walk->gait_def);
}

static hexa_status extend(const walk_state *walk) {
    return land ? hexa_endless_terrain_extend(land, walk->state.pose.position) : HEXA_OK;
}

static void build(walk_state *walk) {
    example_require(extend(walk));
}

static hexa_status step(walk_state *walk, double seconds, const example_input *input) {
    (void)seconds;
    (void)input;
    return extend(walk);
}

static void summarize(walk_state *walk, cJSON *summary) {
    (void)walk;
    cJSON_AddStringToObject(summary, "terrain", example_terrain_text());
}

static void destroy(void) {
    hexa_endless_terrain_destroy(land);
}

const walk_feature walk_ground = {.options = example_terrain_options,
                                  .configure = configure,
                                  .build = build,
                                  .step = step,
                                  .summarize = summarize,
                                  .destroy = destroy};

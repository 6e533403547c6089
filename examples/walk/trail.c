// A pen under the torso, which draws the robot's trail on the ground.
#include <stdlib.h>

#include "walk/walk.h"

#define INK_COLOR 0x1437C8
#define LEAD_SHARE 0.05 // of a leg's length

static hexa_device_id pen;
static bool writing = true;

static const example_key keys[] = {{"P", "pen up, down"}, {0}};

static void build(walk_state *walk) {
    hexa_pen_def def = hexa_pen_def_default();
    example_require(hexa_multibody_get_link(walk->world, walk->multibody, 0, &def.body));
    def.max_distance = walk->info.stance_height + 2 * walk->info.leg_length;
    def.ink = (hexa_ink){.color = hexa_color_from_rgb(INK_COLOR),
                         .density = 0.8,
                         .lead_size = LEAD_SHARE * walk->info.leg_length};
    // At the hips, since a file may put the origin of the base anywhere.
    def.position.z = walk->info.stance_height - walk->info.base_height;
    example_require(hexa_pen_create(walk->world, &def, &pen));
}

static hexa_status step(walk_state *walk, double seconds, const example_input *input) {
    (void)seconds;
    if (!input->pressed['p']) {
        return HEXA_OK;
    }
    writing = !writing;
    return hexa_pen_set_writing(walk->world, pen, writing);
}

static void summarize(walk_state *walk, cJSON *summary) {
    int count = 0;
    example_require(hexa_pen_get_strokes(walk->world, pen, NULL, 0, &count));
    hexa_stroke *strokes = example_resize(NULL, (size_t)count + 1, sizeof *strokes);
    example_require(hexa_pen_get_strokes(walk->world, pen, strokes, count, &count));
    double length = 0;
    for (int i = 0; i < count; i++) {
        length += hexa_vec3_distance(strokes[i].from, strokes[i].to);
    }
    free(strokes);
    cJSON_AddNumberToObject(summary, "trail_m", length);
}

const walk_feature walk_trail = {
    .keys = keys, .build = build, .step = step, .summarize = summarize};

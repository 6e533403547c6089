#include "common/terrain_option.h"

#include <hexa/body.h>
#include <string.h>

#include "common/report.h"

#define LEG_LENGTH 0.205  // m, of the reference robot, for which a named terrain is sized
#define STEEPEST_SLOPE 60 // degrees
#define TALLEST_STEP 10   // leg lengths
#define RUN_UP 0.1        // leg lengths, from the foremost toe to the terrain
#define TO_CLIFF 5        // leg lengths, from the start
#define TABLE_RGB 0xC9C2B2

static const char *description = "flat";

const example_option example_terrain_options[] = {
    {"--terrain", "KIND",
     "flat, cliff, slope:DEG, stairs:RISE or rough:RANGE:SEED, in metres. Negative goes down.",
     .text = &description},
    {0},
};

const char *example_terrain_text(void) {
    return description;
}

bool example_terrain_is_cliff(void) {
    return strcmp(description, "cliff") == 0;
}

static bool read_description(hexa_terrain_def *def) {
    return example_terrain_is_cliff() || (hexa_terrain_def_from_name(description, def) == HEXA_OK &&
                                          def->kind != HEXA_TERRAIN_NOISE);
}

hexa_terrain_def example_terrain_def(const hexa_model_info *robot) {
    hexa_terrain_def def = hexa_terrain_def_default();
    if (!read_description(&def)) {
        example_refuse(
            "--terrain needs flat, cliff, slope:DEG, stairs:RISE or rough:RANGE:SEED, not '%s'",
            description);
    }
    bool slope = def.kind == HEXA_TERRAIN_SLOPE;
    double most = slope ? STEEPEST_SLOPE * HEXA_PI / 180 : TALLEST_STEP * robot->leg_length;
    double least = def.kind == HEXA_TERRAIN_BLOCKS ? 0 : -most;
    if (def.amount < least || def.amount > most) {
        double unit = slope ? HEXA_PI / 180 : 1;
        example_refuse("--terrain %s must be from %g to %g %s", description, least / unit,
                       most / unit, slope ? "degrees" : "m");
    }
    def.width *= robot->leg_length / LEG_LENGTH;
    return def;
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

// A square table, whose edges are `half` from its middle.
static void lay_table(hexa_world *world, double half) {
    hexa_shape_def shape = hexa_shape_def_default();
    shape.geometry = hexa_geometry_plane();
    shape.pose = hexa_pose_at(0, 0, -half);
    example_require(hexa_shape_create(world, HEXA_BODY_WORLD, &shape, NULL));
    shape.geometry = hexa_geometry_box(2 * half, 2 * half, half);
    shape.pose = hexa_pose_at(0, 0, -half / 2);
    shape.color = hexa_color_from_rgb(TABLE_RGB);
    example_require(hexa_shape_create(world, HEXA_BODY_WORLD, &shape, NULL));
}

hexa_endless_terrain *example_terrain_lay(hexa_world *world, const hexa_model *model,
                                          const hexa_gait_def *gait) {
    hexa_model_info info;
    example_require(hexa_model_get_info(model, &info));
    hexa_terrain_def def = example_terrain_def(&info);
    def.start = foremost_toe(gait) + RUN_UP * info.leg_length;
    hexa_endless_terrain *terrain = NULL;
    if (example_terrain_is_cliff()) {
        lay_table(world, TO_CLIFF * info.leg_length);
    } else {
        example_require(hexa_endless_terrain_create(world, &def, &terrain));
    }
    return terrain;
}

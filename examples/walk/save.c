// --save-urdf and --save-mjcf: the robot as it walks here, for other programs.
#include "common/robot_options.h"
#include "walk/walk.h"

static const char *urdf_path;
static const char *mjcf_path;

static const example_option options[] = {
    {"--save-urdf", "FILE", "Write the robot, with its repairs and fitted shapes.",
     .output = &urdf_path},
    {"--save-mjcf", "FILE", "The same for MuJoCo, with a floor and servos.", .output = &mjcf_path},
    {0},
};

static void build(walk_state *walk) {
    if (urdf_path) {
        example_require(hexa_urdf_save(walk->model, urdf_path));
    }
    if (mjcf_path) {
        example_require(hexa_mjcf_save(example_mechanism_of(walk->model), mjcf_path));
    }
}

const walk_feature walk_save = {.options = options, .build = build};

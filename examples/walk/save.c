// --save-urdf: the robot as it walks here, for other programs.
#include "walk/walk.h"

static const char *path;

static const example_option options[] = {
    {"--save-urdf", "FILE", "Write the robot, with its repairs and fitted shapes.",
     .output = &path},
    {0},
};

static void build(walk_state *walk) {
    if (path) {
        example_require(hexa_urdf_save(walk->model, path));
    }
}

const walk_feature walk_save = {.options = options, .build = build};

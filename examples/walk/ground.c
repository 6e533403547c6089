// Level ground.
#include "walk/walk.h"

static void configure(walk_state *walk) {
    hexa_shape_def ground = hexa_shape_def_default();
    ground.geometry = hexa_geometry_plane();
    example_require(hexa_shape_create(walk->world, HEXA_BODY_WORLD, &ground, NULL));
}

const walk_feature walk_ground = {.configure = configure};

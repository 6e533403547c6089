// --terrain: what a robot walks on.
#ifndef EXAMPLES_COMMON_TERRAIN_OPTION_H
#define EXAMPLES_COMMON_TERRAIN_OPTION_H

#include <hexa/model.h>
#include <hexa/terrain.h>

#include "common/options.h"

extern const example_option example_terrain_options[];

// As it was typed.
const char *example_terrain_text(void);

bool example_terrain_is_cliff(void);

// What the option names, with treads and blocks to the robot's scale. A cliff is flat. Refuses bad
// input.
hexa_terrain_def example_terrain_def(const hexa_model_info *robot);

// Lays it in a world, from just ahead of the robot's toes. Returns null for a cliff, which has an
// end.
hexa_endless_terrain *example_terrain_lay(hexa_world *world, const hexa_model *model,
                                          const hexa_gait_def *gait);

#endif

// The options that choose a robot, --urdf and --robot, with those that override a loader's guesses.
#ifndef EXAMPLES_COMMON_ROBOT_OPTIONS_H
#define EXAMPLES_COMMON_ROBOT_OPTIONS_H

#include <hexa/model.h>

#include "common/options.h"

// Ends with {0}.
extern const example_option example_robot_options[];

// A table of these options and then `own`, for example_parse(). The next call reuses it.
const example_option *example_with_robot_options(const example_option *own);

// The model that the options describe, or the reference robot. Refuses bad input.
hexa_model *example_robot_load(void);

// Prints the model's repairs and guesses to standard error: a line for each topic, or with
// --report for each note. Call it once nothing more can be refused.
void example_robot_report(const hexa_model *model);

#endif

// The options that say how to load a robot's file, whether or not it has legs.
#ifndef EXAMPLES_COMMON_LOAD_OPTIONS_H
#define EXAMPLES_COMMON_LOAD_OPTIONS_H

#include <hexa/mechanism.h>

#include "common/options.h"

// Ends with {0}.
extern const example_option example_load_options[];

// What --model names, or null.
const char *example_model_path(void);

// Whether an option was given that means nothing without a file.
bool example_has_load_overrides(void);

// Whether one set the servos' gains or caps.
bool example_overrides_servos(void);

// What the options say. Refuses bad input.
hexa_load_def example_load_def(void);

// The robot that runs when no file is given.
hexa_model *example_reference_robot(void);

// Prints repairs and guesses to standard error: a line for each topic, or with --report for each
// note. Call it once nothing more can be refused.
void example_load_report(const hexa_mechanism *mechanism);

#endif

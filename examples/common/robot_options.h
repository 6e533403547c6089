// The options that choose a legged robot, with those that override a loader's guesses.
#ifndef EXAMPLES_COMMON_ROBOT_OPTIONS_H
#define EXAMPLES_COMMON_ROBOT_OPTIONS_H

#include <hexa/mechanism.h>
#include <hexa/robot.h>

#include "common/options.h"

// A table of these options and then `own` and `more`, which may be null, for example_parse().
const example_option *example_with_robot_options(const example_option *own,
                                                 const example_option *more);

// The model that the options describe, or the reference robot. Refuses bad input.
hexa_model *example_robot_load(void);

// Gives a def the servos and the tick rate that the options name.
void example_robot_equip(hexa_robot_def *def);

// The default of --threads.
int example_count_cores(void);

// What --seed gives, or 1.
int example_robot_seed(void);

const hexa_mechanism *example_mechanism_of(const hexa_model *model);

// example_load_report() for a model.
void example_robot_report(const hexa_model *model);

#endif

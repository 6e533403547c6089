// The trained robot shows what it learned, in a full world.
#ifndef EXAMPLES_TRAIN_SHOWING_H
#define EXAMPLES_TRAIN_SHOWING_H

#include <hexa/robot.h>

#include "common/example.h"

// `def` has the policy. `summarize` adds to the summary. Returns the exit status.
int train_show(const example_options *options, const hexa_robot_def *def,
               void (*summarize)(cJSON *summary));

#endif

// Reporting a watch's faults.
#ifndef EXAMPLES_COMMON_ROBOT_FAULTS_H
#define EXAMPLES_COMMON_ROBOT_FAULTS_H

#include <cJSON.h>
#include <hexa/watch.h>

// Warns of those after the first `*seen`, adds them to `list`, and counts them as seen.
void robot_faults_report(const hexa_watch *watch, int *seen, cJSON *list);

#endif

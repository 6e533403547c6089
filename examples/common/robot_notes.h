// A mechanism's report, as text.
#ifndef EXAMPLES_COMMON_ROBOT_NOTES_H
#define EXAMPLES_COMMON_ROBOT_NOTES_H

#include <cJSON.h>
#include <hexa/mechanism.h>

// An object with one line of text for each topic that has notes. Notes of one kind are counted.
cJSON *robot_notes_group(const hexa_mechanism *mechanism);

// Prints each note on a line of standard error, with its file if that is known to be other than
// `path`.
void robot_notes_list(const hexa_mechanism *mechanism, const char *path);

#endif

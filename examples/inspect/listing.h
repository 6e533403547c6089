// A mechanism's links and joints, as a table for people or as JSON.
#ifndef EXAMPLES_INSPECT_LISTING_H
#define EXAMPLES_INSPECT_LISTING_H

#include <cJSON.h>
#include <hexa/mechanism.h>

// To standard output.
void listing_print(const hexa_mechanism *mechanism);

// An array with an object for each link.
cJSON *listing_to_json(const hexa_mechanism *mechanism);

#endif

// Plays back a --record file, as a glTF viewer would.
#ifndef HEXA_TESTS_REPLAY_H
#define HEXA_TESTS_REPLAY_H

#include <cJSON.h>
#include <hexa/math.h>

typedef struct replay_file {
    char *bytes;
    const char *binary;
    cJSON *json;
    int nodes; // node 0 is the parent of all the others
} replay_file;

// A node at some time, in glTF's own frame, where y is up.
typedef struct replay_node {
    hexa_vec3 position;
    hexa_vec3 scale;
    hexa_vec3 color; // linear red, green and blue
    bool visible;
    bool glowing;
} replay_node;

// Reads a file from the scratch folder.
replay_file replay_read(const char *name);
void replay_free(replay_file *replay);

replay_node replay_sample(const replay_file *replay, int node, double time);

#endif

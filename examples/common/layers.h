// The layers of the debug draw, as the command line and the window name them.
#ifndef EXAMPLES_COMMON_LAYERS_H
#define EXAMPLES_COMMON_LAYERS_H

#include <hexa/draw.h>

#define LAYER_COUNT 9

typedef struct named_layer {
    const char *name;
    unsigned bit;
} named_layer;

// In the order of the keys 1 to 9.
static const named_layer NAMED_LAYERS[LAYER_COUNT] = {
    {"shapes", HEXA_DRAW_SHAPES}, {"contacts", HEXA_DRAW_CONTACTS}, {"joints", HEXA_DRAW_JOINTS},
    {"masses", HEXA_DRAW_MASSES}, {"sleep", HEXA_DRAW_SLEEP},       {"gait", HEXA_DRAW_GAIT},
    {"ropes", HEXA_DRAW_ROPES},   {"routes", HEXA_DRAW_ROUTES},     {"devices", HEXA_DRAW_DEVICES},
};

#endif

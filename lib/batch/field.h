// A heightfield as the lanes read it: floats, and bounds that one lookup finds. It is cut into
// triangles as in collision/heightfield.c, and all is in its own frame.
#ifndef HEXA_BATCH_FIELD_H
#define HEXA_BATCH_FIELD_H

#include <hexa/geometry.h>

#include "base/arena.h"
#include "base/scalar.h"

#define HX_FIELD_LEVELS 32

typedef struct hx_field_bound {
    float ceiling;  // the highest sample, m
    float gradient; // of the steepest triangle
} hx_field_bound;

// Level k has a bound for each block of 2^k by 2^k cells. It also covers the next block along x and
// y, and so holds for any square as wide as a block whose lower corner lies in that block.
typedef struct hx_field_level {
    hx_field_bound *bounds;
    int columns, rows;
} hx_field_level;

typedef struct hx_field {
    float *heights;
    int columns, rows; // of samples
    double lower_x, lower_y, pitch_x, pitch_y;
    double floor; // under which it holds nothing up
    int level_count;
    hx_field_level levels[HX_FIELD_LEVELS];
} hx_field;

hexa_status hx_field_build(hx_field *field, const hexa_geometry *form, hx_arena *arena);

// -HUGE_VAL beyond its edge.
double hx_field_height(const hx_field *field, double x, double y);

// Of all that lies within `radius` of a point, along x and y.
hx_field_bound hx_field_bound_near(const hx_field *field, double x, double y, double radius);

static inline hexa_vec3 hx_field_sample(const hx_field *field, int column, int row) {
    return hexa_vec3_make(field->lower_x + column * field->pitch_x,
                          field->lower_y + row * field->pitch_y,
                          (double)field->heights[row * field->columns + column]);
}

// The finest level whose blocks are this wide.
static inline int hx_field_level_for(const hx_field *field, double width) {
    double block = hx_min(field->pitch_x, field->pitch_y);
    int level = 0;
    for (; block < width && level + 1 < field->level_count; level++) {
        block *= 2;
    }
    return level;
}

#endif

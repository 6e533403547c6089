// The gaits that the search chooses among.
#ifndef HEXA_TUNE_SPACE_H
#define HEXA_TUNE_SPACE_H

#include <hexa/model.h>

enum {
    HX_TUNE_SWING_TIME,
    HX_TUNE_STRIDE,
    HX_TUNE_LIFT,
    HX_TUNE_AIR_SHARE, // of a cycle: 1 - duty
    HX_TUNE_DWELL,
    HX_TUNE_ACCELERATION,
    HX_TUNE_HEIGHT, // of the body
    HX_TUNE_WIDTH,  // of the stance
    HX_TUNE_LENGTH, // of the stance
    HX_TUNE_AXES
};

// Each coordinate runs from 0 to 1.
typedef struct hx_tune_point {
    double at[HX_TUNE_AXES];
} hx_tune_point;

// `start` with no reflexes, and changed as the point says. False if the legs cannot stand so.
bool hx_gait_at(const hexa_model *model, const hexa_gait_def *start, const hx_tune_point *point,
                hexa_gait_def *gait);

#endif

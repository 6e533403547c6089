// The gaits that the search chooses among.
#ifndef EXAMPLES_TUNE_SPACE_H
#define EXAMPLES_TUNE_SPACE_H

#include <hexa/model.h>

enum {
    TUNE_SWING_TIME,
    TUNE_STRIDE,
    TUNE_LIFT,
    TUNE_DUTY,
    TUNE_DWELL,
    TUNE_ACCELERATION,
    TUNE_HEIGHT, // of the body
    TUNE_WIDTH,  // of the stance
    TUNE_LENGTH, // of the stance
    TUNE_AXES
};

// Each coordinate runs from 0 to 1.
typedef struct tune_point {
    double at[TUNE_AXES];
} tune_point;

// The model's own gait, with no reflexes and changed as the point says. False if the legs cannot
// stand so.
bool tune_gait_at(const hexa_model *model, const tune_point *point, hexa_gait_def *gait);

#endif

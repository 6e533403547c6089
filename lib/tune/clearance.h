// Whether neighbouring legs keep clear of each other. Each is a chain of capsules.
#ifndef HEXA_TUNE_CLEARANCE_H
#define HEXA_TUNE_CLEARANCE_H

#include <hexa/model.h>

typedef struct hx_clearance {
    const hexa_gait_def *gait;
    double least[HEXA_MAX_LEGS]; // between the centre lines of each leg and the next, m
} hx_clearance;

// It refers to the model.
hx_clearance hx_clearance_of(const hexa_model *model);

bool hx_legs_meet(const hx_clearance *clearance, const double *angles);

#endif

// Finding a standing pose.
#ifndef HEXA_LEGGED_STANCE_H
#define HEXA_LEGGED_STANCE_H

#include "legged/model.h"

typedef struct hx_stance_wish {
    bool given; // the next two are required; otherwise a stance is searched for
    double reach;
    double height;
    // The model was built from dimensions, so at zero angles each leg points where it should stand.
    // The reference robot's proportions are tried first.
    bool from_dimensions;
} hx_stance_wish;

// Sets each leg link's angle, and the stance in `info`. The model must have been measured.
hexa_status hx_model_stand(hexa_model *model, hx_stance_wish wish);

// Whether the links' own angles already put every foot on one plane under the hips.
bool hx_model_stands(const hexa_model *model);

// The z of the lowest point of what the legs carry, in the base's frame.
double hx_model_underside(const hexa_model *model);

#endif

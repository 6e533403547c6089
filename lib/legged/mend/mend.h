// From a draft to a model that walks.
#ifndef HEXA_LEGGED_MEND_MEND_H
#define HEXA_LEGGED_MEND_MEND_H

#include "legged/model.h"
#include "model/draft.h"

hexa_status hx_check_urdf_def(const hexa_urdf_def *def);

// Changes the draft on the way.
hexa_status hx_model_from_draft(hx_draft *draft, const hexa_urdf_def *def, hexa_model **model);

#endif

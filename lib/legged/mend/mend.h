// From a draft to a model that walks.
#ifndef HEXA_LEGGED_MEND_MEND_H
#define HEXA_LEGGED_MEND_MEND_H

#include "legged/model.h"
#include "model/draft.h"

// `def` has passed its check.
hexa_status hx_model_from_draft(const hx_draft *draft, const hexa_load_def *def,
                                hexa_model **model);

#endif

// Any bytes are refused as a robot file, or give a model.
#include <hexa/model.h>

#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    hexa_model *model = NULL;
    bool accepted = fuzz_accepted(hexa_model_parse(bytes, size, "fuzz.robot", &model));
    fuzz_require(accepted == (model != NULL), "the model does not match the status");
    hexa_model_destroy(model);
    return 0;
}

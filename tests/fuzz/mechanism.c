// For MJCF and xacro, which differ only in their seeds.
#include "fuzz/mechanism.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_load((fuzz_input){bytes, size}, (fuzz_input){bytes, size});
    return 0;
}

// Any records, under a sound checksum, are refused or give a world that can be read, stepped,
// changed and saved. The seeds are saved worlds without their envelopes.
#include "fuzz/fuzz.h"
#include "save/tamper.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);

// Most changes to bare bytes only break a length, so most go by fields.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    uint64_t state = seed;
    return seed % 8 == 0 ? LLVMFuzzerMutate(bytes, size, capacity)
                         : tamper_with_records(bytes, size, capacity, &state);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_accepted(try_records(bytes, size));
    return 0;
}

// Most changes to XML only break it. These change attributes' values, and so reach the mending.
#include <string.h>

#include "base/random.h"
#include "base/scalar.h"
#include "fuzz/fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);

typedef struct word {
    size_t start;
    size_t length;
} word;

// The first word of a value, or any later number, from a random place on. It may be empty.
static word pick_word(const uint8_t *bytes, size_t size, uint64_t *seed) {
    size_t at = 2 + hx_random_next(seed) % (size - 2);
    for (; at < size; at++) {
        bool first = bytes[at - 2] == '=' && bytes[at - 1] == '"';
        bool number = bytes[at - 1] == ' ' && strchr("-0123456789", bytes[at]);
        if (first || number) {
            break;
        }
    }
    size_t end = at;
    while (end < size && bytes[end] != ' ' && bytes[end] != '"') {
        end++;
    }
    return (word){at, end - at};
}

static void choose_text(const uint8_t *bytes, size_t size, uint64_t *seed, char *text,
                        size_t capacity) {
    static const char *const extremes[] = {"0", "1e-300", "1e-9", "9e8", "-9e8", "inf", "fixed"};
    word other = pick_word(bytes, size, seed);
    switch (hx_random_below(seed, 3)) {
    case 0:
        (void)snprintf(text, capacity, "%.*s", (int)other.length, bytes + other.start);
        break;
    case 1:
        (void)snprintf(text, capacity, "%s",
                       extremes[hx_random_below(seed, HX_COUNT_OF(extremes))]);
        break;
    default:
        (void)snprintf(text, capacity, "%.3g",
                       hx_random_uniform(seed, -0.5, 1) * pow(10, hx_random_uniform(seed, -4, 3)));
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    uint64_t state = seed;
    char text[32];
    if (size < 3 || size + sizeof text > capacity || hx_random_below(&state, 3) == 0) {
        return LLVMFuzzerMutate(bytes, size, capacity);
    }
    choose_text(bytes, size, &state, text, sizeof text);
    word old = pick_word(bytes, size, &state);
    word new = {old.start, strlen(text)};
    memmove(bytes + new.start + new.length, bytes + old.start + old.length,
            size - old.start - old.length);
    memcpy(bytes + new.start, text, new.length);
    return size - old.length + new.length;
}

// Any bytes are refused as a gait file, or give a gait that walks, and saves to a file which loads
// as the same gait.
#include <hexa/gait.h>
#include <hexa/gait_file.h>
#include <string.h>

#include "fuzz/fuzz.h"

static void walk(const hexa_gait_def *def) {
    hexa_gait *gait = NULL;
    fuzz_require(hexa_gait_create(def, &gait) == HEXA_OK, "it makes no gait");
    (void)hexa_gait_set_velocity(gait, (hexa_gait_velocity){0.1, 0.05, 0.2});
    for (int i = 0; i < 5; i++) {
        fuzz_require(hexa_gait_step(gait, 0.1, NULL) == HEXA_OK, "it does not step");
    }
    hexa_gait_destroy(gait);
}

// The caller frees it.
static char *format(const hexa_gait_def *def, const hexa_servo_map *map) {
    size_t length = 0;
    fuzz_require(hexa_gait_file_format(def, map, NULL, 0, &length) == HEXA_OK,
                 "it cannot be measured");
    char *text = malloc(length + 1);
    fuzz_require(hexa_gait_file_format(def, map, text, length + 1, NULL) == HEXA_OK,
                 "it cannot be saved");
    return text;
}

// Gives null if the bytes are refused.
static char *load_and_format(const void *bytes, size_t size) {
    hexa_gait_def def = hexa_gait_def_default();
    hexa_servo_map map = {0};
    if (!fuzz_accepted(hexa_gait_file_parse(bytes, size, "fuzz.gait", &def, &map))) {
        return NULL;
    }
    walk(&def);
    return format(&def, map.count > 0 ? &map : NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *saved = load_and_format(bytes, size);
    char *again = saved ? load_and_format(saved, strlen(saved)) : NULL;
    fuzz_require(!saved || (again && strcmp(saved, again) == 0), "what was saved loads otherwise");
    free(saved);
    free(again);
    return 0;
}

// Any bytes are refused, or give routes that save to a file which loads again.
#include <hexa/route_file.h>

#include "fuzz/fuzz.h"

enum {
    MAX_ROUTES = 4
};

static void destroy_all(hexa_route **routes, int count) {
    for (int i = 0; i < count; i++) {
        hexa_route_destroy(routes[i]);
    }
}

static void save_and_load(hexa_route **routes, int count) {
    const hexa_route *const *saved = (const hexa_route *const *)routes;
    size_t length = 0;
    fuzz_require(hexa_route_format(saved, count, NULL, 0, &length) == HEXA_OK,
                 "it cannot be saved");
    char *text = malloc(length + 1);
    hexa_route *again[MAX_ROUTES] = {0};
    fuzz_require(hexa_route_format(saved, count, text, length + 1, NULL) == HEXA_OK &&
                     hexa_route_parse(text, length, "saved", NULL, again, count, NULL) == HEXA_OK,
                 "what was saved does not load");
    destroy_all(again, count);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    hexa_route *routes[MAX_ROUTES] = {0};
    int count = 0;
    if (fuzz_accepted(hexa_route_parse(bytes, size, "fuzz", NULL, routes, MAX_ROUTES, &count))) {
        count = count < MAX_ROUTES ? count : MAX_ROUTES;
        save_and_load(routes, count);
        destroy_all(routes, count);
    }
    return 0;
}

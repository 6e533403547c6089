// What the harnesses of the readers that give a mechanism share.
#ifndef HEXA_TESTS_FUZZ_MECHANISM_H
#define HEXA_TESTS_FUZZ_MECHANISM_H

#include <hexa/hexa.h>
#include <string.h>

#include "fuzz/fuzz.h"

typedef struct fuzz_input {
    const uint8_t *bytes;
    size_t size;
} fuzz_input;

// Any mesh is a tetrahedron, and any other file is the input again.
static inline bool fuzz_supply_file(void *context, const char *name, const void **bytes,
                                    size_t *size) {
    static const char stl[] = "solid\nvertex 0 0 0\nvertex 0.02 0 0\nvertex 0 0.02 0\n"
                              "vertex 0 0 0\nvertex 0 0.02 0\nvertex 0 0 -0.1\nendsolid\n";
    const fuzz_input *input = context;
    bool mesh = strstr(name, ".stl") != NULL;
    *bytes = mesh ? (const void *)stl : input->bytes;
    *size = mesh ? sizeof stl - 1 : input->size;
    return mesh || strstr(name, ".xml") || strstr(name, ".yaml");
}

static inline void fuzz_spawn(const hexa_mechanism *mechanism) {
    hexa_world_def settings = hexa_world_def_default();
    hexa_world *world = NULL;
    hexa_multibody_def def;
    hexa_multibody_id multibody;
    fuzz_require(hexa_world_create(&settings, &world) == HEXA_OK &&
                     hexa_mechanism_get_multibody_def(mechanism, &def) == HEXA_OK &&
                     hexa_multibody_create(world, &def, &multibody) == HEXA_OK,
                 "it does not spawn");
    hexa_status status = hexa_world_step(world, 0.005);
    fuzz_require(status == HEXA_OK || status == HEXA_ERROR_DIVERGED, "it does not step");
    hexa_world_destroy(world);
}

// The document is refused, or gives a mechanism that spawns and can be saved.
static inline void fuzz_load(fuzz_input document, fuzz_input others) {
    hexa_load_def def = hexa_load_def_default();
    def.read_mesh = fuzz_supply_file;
    def.context = &others;
    hexa_mechanism *mechanism = NULL;
    if (fuzz_accepted(
            hexa_mechanism_parse(document.bytes, document.size, "fuzz", &def, &mechanism))) {
        size_t length = 0;
        fuzz_spawn(mechanism);
        fuzz_accepted(hexa_mjcf_format(mechanism, NULL, 0, &length));
    }
    hexa_mechanism_destroy(mechanism);
}

#endif

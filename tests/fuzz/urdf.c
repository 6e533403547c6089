// Any bytes are refused, or give a model that spawns, and that saves to a file which loads again.
#include <hexa/hexa.h>
#include <string.h>

#include "fuzz/fuzz.h"

static bool supply_mesh(void *context, const char *name, const void **bytes, size_t *size) {
    static const char stl[] = "solid\nvertex 0 0 0\nvertex 0.02 0 0\nvertex 0 0.02 0\n"
                              "vertex 0 0 -0.1\nendsolid\n";
    (void)context;
    *bytes = stl;
    *size = sizeof stl - 1;
    return strstr(name, ".stl") != NULL;
}

static void save_and_load(const hexa_model *model) {
    size_t length = 0;
    fuzz_require(hexa_urdf_format(model, NULL, 0, &length) == HEXA_OK, "it cannot be saved");
    char *text = malloc(length + 1);
    hexa_model *again = NULL;
    fuzz_require(hexa_urdf_format(model, text, length + 1, NULL) == HEXA_OK &&
                     hexa_urdf_parse(text, length, "saved.urdf", NULL, &again) == HEXA_OK,
                 "what was saved does not load");
    hexa_model_destroy(again);
    free(text);
}

static void spawn(const hexa_model *model) {
    hexa_world_def settings = hexa_world_def_default();
    hexa_world *world = NULL;
    hexa_robot_def def = hexa_robot_def_default();
    def.model = model;
    hexa_robot_id robot;
    fuzz_require(hexa_world_create(&settings, &world) == HEXA_OK &&
                     hexa_robot_create(world, &def, &robot) == HEXA_OK,
                 "it does not spawn");
    hexa_status status = hexa_world_step(world, 0.005);
    fuzz_require(status == HEXA_OK || status == HEXA_ERROR_DIVERGED, "it does not step");
    hexa_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    hexa_urdf_def def = hexa_urdf_def_default();
    def.read_mesh = supply_mesh;
    hexa_model *model = NULL;
    if (fuzz_accepted(hexa_urdf_parse(bytes, size, "fuzz.urdf", &def, &model))) {
        save_and_load(model);
        spawn(model);
    }
    hexa_model_destroy(model);
    return 0;
}

// Any bytes are refused, or give finite vertices.
#include "fuzz/fuzz.h"
#include "io/mesh/mesh.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    hx_arena arena = {0};
    hexa_geometry mesh;
    hx_mesh_surface surface;
    if (fuzz_accepted(hx_mesh_decode(bytes, size, "fuzz.stl", &arena, &mesh, &surface))) {
        for (int i = 0; i < mesh.vertex_count; i++) {
            fuzz_require(isfinite(hexa_vec3_length(mesh.vertices[i])), "a vertex is not finite");
        }
    }
    hx_arena_free(&arena);
    return 0;
}

// Stands in for assimp.c in a build without Assimp.
#include "io/mesh/mesh.h"

hexa_status hx_assimp_decode(const void *bytes, size_t size, const char *name,
                             hx_decoded_mesh *mesh) {
    (void)bytes, (void)size, (void)mesh;
    return hx_with_name(hx_fail(HEXA_ERROR_UNSUPPORTED, "mesh",
                                "needs Assimp: build with -Dassimp=enabled, or convert it to STL"),
                        name);
}

// Stands in for load.c in a build without Expat.
#include <hexa/urdf.h>

#include "base/error.h"

hexa_status hexa_urdf_load(const char *path, const hexa_urdf_def *def, hexa_model **model) {
    (void)def, (void)model;
    return hx_in_file(
        hx_fail(HEXA_ERROR_UNSUPPORTED, "URDF import", "needs Expat: build with -Durdf=enabled"),
        path, 0);
}

hexa_status hexa_urdf_parse(const void *bytes, size_t size, const char *name,
                            const hexa_urdf_def *def, hexa_model **model) {
    (void)bytes, (void)size;
    return hexa_urdf_load(name, def, model);
}

// Stands in for read.c in a build without Expat.
#include "io/load/load.h"

hexa_status hx_read_draft(const hx_source *source, const hexa_load_def *def, hx_draft *draft) {
    (void)def, (void)draft;
    return hx_in_file(
        hx_fail(HEXA_ERROR_UNSUPPORTED, "reading XML", "needs Expat: build with -Durdf=enabled"),
        source->name, 0);
}

hexa_status hx_read_expanded(const hx_source *source, const hexa_load_def *def, hx_draft *draft,
                             hx_buffer *text) {
    (void)text;
    return hx_read_draft(source, def, draft);
}

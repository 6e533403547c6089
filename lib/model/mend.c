#include "model/mend.h"

#include <stdlib.h>
#include <string.h>

void hx_mending_free(hx_mending *mending) {
    hx_arena_free(&mending->scratch);
    free(mending->cloud.items);
}

hexa_status hx_mend_fail(const hx_mending *mending, const char *field, hx_label subject,
                         const char *reason) {
    return hx_in_file(hx_with_name(hx_fail(HEXA_ERROR_FORMAT, field, reason), subject.name),
                      mending->draft->file, subject.line);
}

hexa_status hx_find_node(const hx_mending *mending, const char *field, const char *name,
                         int *node) {
    for (int i = 0; name && i < mending->node_count; i++) {
        if (strcmp(mending->nodes[i].link->name, name) == 0) {
            *node = i;
            return HEXA_OK;
        }
    }
    return hx_with_name(hx_fail(HEXA_ERROR_ARGUMENT, field, "names no link of the file"), name);
}

#include "model/mend.h"

#include <string.h>

#include "base/memory.h"

hexa_status hx_mend(hx_mending *mending, const hx_draft *draft,
                    hexa_status (*stages)(hx_mending *mending, void *context), void *context) {
    for (const hx_draft_note *note = draft->first_note; note; note = note->next) {
        hx_note(mending->mechanism, note->topic, note->subject, note->text);
    }
    hexa_status status = hx_draft_copy(draft, &mending->scratch, &mending->draft);
    status = status == HEXA_OK ? stages(mending, context) : status;
    hx_arena_free(&mending->scratch);
    hx_free(mending->cloud.items);
    return hexa_error_last()->line == 0 ? hx_at_label(status, draft->label) : status;
}

hexa_status hx_find_node(const hx_mending *mending, const char *field, const char *name,
                         int *node) {
    for (int i = 0; name && i < mending->node_count; i++) {
        if (strcmp(mending->nodes[i].link->label.name, name) == 0) {
            *node = i;
            return HEXA_OK;
        }
    }
    return hx_with_name(hx_fail(HEXA_ERROR_ARGUMENT, field, "names no link of the file"), name);
}

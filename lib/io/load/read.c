// From bytes to a draft: the XML is parsed, any xacro in it expanded, and the result read.
#include <string.h>

#include "io/load/load.h"
#include "io/mjcf/read.h"
#include "io/path.h"
#include "io/text.h"
#include "io/urdf/read.h"
#include "io/xacro/xacro.h"
#include "io/xml/write.h"

static hexa_status start(const hx_source *source, hx_reading *reading, const hx_xml **root) {
    hx_arena *arena = &reading->draft->arena;
    const char *name;
    HX_TRY(hx_arena_copy_text(arena, source->name ? source->name : "", &name));
    if (source->on_disk) {
        HX_TRY(hx_reading_resolve(reading, name, hx_path_folder_length(name) > 0 ? "" : ".",
                                  &reading->folder));
    }
    return hx_xml_parse(source->bytes, source->size, name, arena, root);
}

static hexa_status read_root(hx_reading *reading, const hx_xml *root) {
    if (hx_xml_is(root, "robot")) {
        return hx_urdf_read(reading, root);
    }
    return hx_xml_is(root, "mujoco") ? hx_mjcf_read(reading, root) : hx_fail_root(root);
}

// Hand-edited URDF keeps bits of xacro that nothing defines, such as a ${name} among Gazebo's
// settings. That is no fault where nothing reads them.
static hexa_status read_despite_xacro(hx_reading *reading, const hx_xml *root) {
    const hexa_error xacro_failure = *hexa_error_last();
    hexa_status status = read_root(reading, root);
    if (status != HEXA_OK) {
        return status == HEXA_ERROR_MEMORY ? status : hx_error_restore(&xacro_failure);
    }
    return hx_reading_note(reading, HEXA_NOTE_STRUCTURE, root, "",
                           "bits of xacro that cannot be expanded left as they are");
}

hexa_status hx_read_draft(const hx_source *source, const hexa_load_def *def, hx_draft *draft) {
    hx_reading reading = {.def = def, .draft = draft};
    const hx_xml *root = NULL;
    HX_TRY(start(source, &reading, &root));
    hx_xacro_use use = hx_xacro_use_in(root);
    if (use == HX_XACRO_UNUSED) {
        return read_root(&reading, root);
    }
    const hx_xml *expanded = NULL;
    hexa_status status = hx_xacro_expand(&reading, root, &expanded);
    if (status == HEXA_ERROR_FORMAT && use == HX_XACRO_IN_TRACES) {
        return read_despite_xacro(&reading, root);
    }
    HX_TRY(status);
    if (hx_xml_is(root, "robot") && !hx_xml_child(expanded, "link")) {
        return hx_xml_fail(root, "the robot", NULL,
                           "has no links once its xacro is expanded: if this file only defines "
                           "macros, give the one that calls them");
    }
    return read_root(&reading, expanded);
}

hexa_status hx_read_expanded(const hx_source *source, const hexa_load_def *def, hx_draft *draft,
                             hx_buffer *text) {
    hx_reading reading = {.def = def, .draft = draft};
    const hx_xml *root = NULL;
    HX_TRY(start(source, &reading, &root));
    HX_TRY(hx_xacro_expand(&reading, root, &root));
    hx_xml_put_document(text, root);
    return HEXA_OK;
}

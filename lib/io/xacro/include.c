// <xacro:include>.
#include <string.h>

#include "io/folder.h"
#include "io/path.h"
#include "io/xacro/expand.h"

// Null if it is missing and `optional`.
static const hx_xml *parse_file(hx_xacro *xacro, const char *path, bool optional) {
    hx_reading *reading = xacro->reading;
    hx_buffer bytes = {0};
    hx_xacro_count_bytes(xacro, HX_FILE_OVERHEAD + 2 * strlen(path));
    hexa_status status =
        hx_reading_get_file(reading, &path, !optional, HEXA_MAX_URDF_BYTES, &bytes);
    if (status == HEXA_ERROR_IO && optional) {
        return NULL;
    }
    const hx_xml *root = NULL;
    if (status == HEXA_OK) {
        status = hx_xml_parse(bytes.data ? bytes.data : "", bytes.size, path,
                              &reading->draft->arena, &root);
    }
    size_t size = bytes.size;
    hx_buffer_free(&bytes);
    hx_xacro_require(xacro, status);
    hx_xacro_count_bytes(xacro, 2 * size);
    for (const hx_xml *at = root; at; at = hx_xml_following(at, root, true)) {
        hx_xacro_count_bytes(xacro, 4 * sizeof *at);
    }
    return root;
}

static void include_file(hx_xacro *xacro, hx_scope *scope, const char *path, bool optional,
                         hx_xml *out) {
    const hx_xml *root = parse_file(xacro, path, optional);
    if (root) {
        const char *including = xacro->file;
        xacro->file = root->file;
        hx_expand_content(xacro, scope, root, out);
        hx_take_namespaces(xacro, root, out);
        xacro->file = including;
    }
}

// Returns the paths that match. They are first copied into one string, so that no failure can jump
// past hx_folder_free().
static hx_value find_matches(hx_xacro *xacro, const char *pattern) {
    hx_xacro_count_bytes(xacro, 16 * (size_t)HX_FILE_OVERHEAD);
    size_t folder_length = hx_path_folder_length(pattern);
    const char *prefix = hx_xacro_copy(xacro, pattern, folder_length);
    hx_folder folder = hx_folder_list(*prefix ? prefix : ".");
    hx_buffer lines = {.failed = folder.failed};
    hx_buffer_text(&lines, "");
    for (int i = 0; i < folder.names.count; i++) {
        if (hx_name_matches(folder.names.items[i], pattern + folder_length)) {
            hx_buffer_printf(&lines, "%s%s\n", prefix, folder.names.items[i]);
        }
    }
    hx_folder_free(&folder);
    const char *text = "";
    hexa_status status = hx_buffer_status(&lines);
    status = status == HEXA_OK ? hx_arena_copy_text(&xacro->scratch, lines.data, &text) : status;
    hx_buffer_free(&lines);
    hx_xacro_require(xacro, status);
    return hx_split_at_any(xacro, text, "\n", false);
}

// Only a file's own name may have wildcards, so that a pattern cannot walk the whole disk.
static bool is_pattern(const hx_xacro *xacro, const char *path) {
    const char *wildcard = strpbrk(path, "*?[");
    return wildcard && hx_path_folder_length(wildcard) == 0 && xacro->reading->folder &&
           !xacro->reading->def->read_mesh;
}

static void include_matches(hx_xacro *xacro, hx_scope *scope, const char *pattern, hx_xml *out) {
    const hx_xml *element = xacro->at;
    const hx_items *paths = find_matches(xacro, pattern).items;
    if (paths->count == 0) {
        hx_xacro_require(xacro, hx_reading_note(xacro->reading, HEXA_NOTE_STRUCTURE, element,
                                                pattern, "include that matches no file left out"));
    }
    for (int i = 0; i < paths->count; i++) {
        xacro->at = element;
        include_file(xacro, scope, hx_xacro_keep(xacro, paths->at[i].text), false, out);
    }
}

void hx_xacro_include(hx_xacro *xacro, hx_scope *scope, hx_xml *out) {
    const char *name = hx_xacro_required_text(xacro, scope, "filename");
    bool optional = hx_xacro_condition(xacro, scope, "optional", false);
    const char *space =
        hx_xml_attribute(xacro->at, "ns") ? hx_xacro_required_text(xacro, scope, "ns") : "";
    if (*space) {
        hx_scope *inner = hx_scope_make(xacro, scope);
        inner->is_namespace = true;
        hx_scope_bind(xacro, scope, space, (hx_value){HX_NAMESPACE, .scope = inner}, false);
        scope = inner;
    }
    const char *path = NULL;
    hx_xacro_require(xacro, hx_reading_resolve(xacro->reading, xacro->file, name, &path));
    if (is_pattern(xacro, path)) {
        include_matches(xacro, scope, path, out);
    } else {
        include_file(xacro, scope, path, optional, out);
    }
}

// <include>: a copy of the model, with the content of each included file in its place.
#include <string.h>

#include "io/mjcf/read.h"

typedef struct includer {
    hx_reading *reading;
    const char *first_file;
    const char *paths[HEXA_MAX_MJCF_INCLUDES];
    int count;
    int element_count;
    size_t bytes;
} includer;

static hexa_status fail_limit(const hx_xml *element, const char *reason) {
    return hx_at_label(hx_fail(HEXA_ERROR_LIMIT, "includes", reason), hx_xml_label(element, ""));
}

// MuJoCo looks beside the first file, and then beside the one that includes.
static hexa_status get_bytes(includer *all, const hx_xml *include, const char **path,
                             hx_buffer *bytes) {
    const char *name;
    HX_TRY(hx_xml_required(include, "file", &name));
    hexa_status status = HEXA_ERROR_IO;
    for (int i = 0; i < 2 && status == HEXA_ERROR_IO; i++) {
        HX_TRY(
            hx_reading_resolve(all->reading, i == 0 ? all->first_file : include->file, name, path));
        status = hx_reading_get_file(all->reading, path, false, HEXA_MAX_URDF_BYTES, bytes);
    }
    return hx_at_label(status, hx_xml_label(include, ""));
}

static hexa_status admit(includer *all, const hx_xml *include, const char *path, size_t size) {
    for (int i = 0; i < all->count; i++) {
        if (strcmp(all->paths[i], path) == 0) {
            return hx_xml_fail(include, "file", path, "is included twice");
        }
    }
    all->bytes += size;
    if (all->count == HEXA_MAX_MJCF_INCLUDES || all->bytes > 4 * (size_t)HEXA_MAX_URDF_BYTES) {
        return fail_limit(include, "pass the limit on their number or their size");
    }
    all->paths[all->count++] = path;
    return HEXA_OK;
}

static hexa_status parse_included(includer *all, const hx_xml *include, const hx_xml **root) {
    hx_buffer bytes = {0};
    const char *path = NULL;
    HX_TRY(get_bytes(all, include, &path, &bytes));
    hexa_status status = admit(all, include, path, bytes.size);
    if (status == HEXA_OK) {
        status = hx_xml_parse(bytes.data ? bytes.data : "", bytes.size, path,
                              &all->reading->draft->arena, root);
    }
    hx_buffer_free(&bytes);
    return status;
}

static hexa_status copy_bare(includer *all, const hx_xml *element, hx_xml **copy) {
    HX_ALLOCATE(&all->reading->draft->arena, *copy, 1);
    **copy = *element;
    (*copy)->parent = (*copy)->first_child = (*copy)->last_child = (*copy)->next = NULL;
    return HEXA_OK;
}

static hexa_status copy_content(includer *all, const hx_xml *element, int depth, hx_xml *out) {
    for (const hx_xml *child = element->first_child; child; child = child->next) {
        if (depth >= HEXA_MAX_MJCF_DEPTH || ++all->element_count > HEXA_MAX_URDF_ELEMENTS) {
            return fail_limit(child, "make elements past the limit on their number or their depth");
        }
        const hx_xml *source = child;
        hx_xml *target = out;
        if (hx_xml_is(child, "include")) {
            HX_TRY(parse_included(all, child, &source));
        } else {
            HX_TRY(copy_bare(all, child, &target));
            hx_xml_append(out, target);
        }
        HX_TRY(copy_content(all, source, depth + 1, target));
    }
    return HEXA_OK;
}

hexa_status hx_mjcf_include_all(hx_reading *reading, const hx_xml *root, const hx_xml **whole) {
    includer all = {.reading = reading, .first_file = root->file};
    hx_xml *copy;
    HX_TRY(copy_bare(&all, root, &copy));
    *whole = copy;
    return copy_content(&all, root, 1, copy);
}

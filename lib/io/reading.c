#include "io/reading.h"

#include <stdio.h>
#include <string.h>

#include "io/file.h"
#include "io/path.h"
#include "io/text.h"

enum {
    MAX_PACKAGES = 64 // that one load looks for
};

struct hx_known_package {
    const char *name;
    const char *folder;
    struct hx_known_package *previous;
};

static hexa_status search_for_package(hx_reading *reading, struct hx_known_package *package) {
    const hexa_load_def *def = reading->def;
    hx_buffer path = {0};
    bool found = !def->read_mesh && (hx_package_find_in(package->name, def->package_path, &path) ||
                                     hx_package_find_around(package->name, reading->folder, &path));
    hexa_status status = hx_buffer_status(&path);
    if (status == HEXA_OK && found) {
        status = hx_arena_copy_text(&reading->draft->arena, path.data, &package->folder);
    }
    hx_buffer_free(&path);
    return status;
}

hexa_status hx_reading_find_package(hx_reading *reading, const char *package, const char **folder) {
    struct hx_known_package *known = reading->packages;
    while (known && strcmp(known->name, package) != 0) {
        known = known->previous;
    }
    if (!known && reading->package_count < MAX_PACKAGES) {
        HX_ALLOCATE(&reading->draft->arena, known, 1);
        HX_TRY(hx_arena_copy_text(&reading->draft->arena, package, &known->name));
        HX_TRY(search_for_package(reading, known));
        known->previous = reading->packages;
        reading->packages = known;
        reading->package_count++;
    }
    *folder = known ? known->folder : NULL;
    return HEXA_OK;
}

static hexa_status get_from_host(const hexa_load_def *def, const char *field, const char *name,
                                 size_t limit, hx_buffer *bytes) {
    const void *given = NULL;
    size_t size = 0;
    if (!def->read_mesh(def->context, name, &given, &size) || !given) {
        return hx_with_name(hx_fail(HEXA_ERROR_IO, field, "was not supplied by read_mesh"), name);
    }
    HX_TRY(hx_check_file_size(name, size, limit));
    hx_buffer_append(bytes, given, size);
    return hx_buffer_status(bytes);
}

static bool find_in_package(hx_reading *reading, const char *name, hx_buffer *path) {
    if (!hx_text_starts_with(name, HX_PACKAGE_SCHEME)) {
        return false;
    }
    const char *start = name + strlen(HX_PACKAGE_SCHEME);
    char package[128];
    (void)snprintf(package, sizeof package, "%.*s", (int)strcspn(start, "/\\"), start);
    const char *folder = NULL;
    path->failed |= hx_reading_find_package(reading, package, &folder) != HEXA_OK;
    return hx_path_find_near(name, folder, 1, path);
}

hexa_status hx_reading_get_mesh(hx_reading *reading, const char *name, hx_buffer *bytes) {
    const hexa_load_def *def = reading->def;
    if (def->read_mesh) {
        return get_from_host(def, "mesh", name, HEXA_MAX_MESH_BYTES, bytes);
    }
    hx_buffer path = {0};
    bool found = hx_path_find_near(name, def->mesh_folder, 1, &path) ||
                 (def->package_path && find_in_package(reading, name, &path)) ||
                 hx_path_find_near(name, reading->folder, 1, &path) ||
                 find_in_package(reading, name, &path);
    hexa_status status = path.failed ? hx_fail_memory()
                         : found
                             ? hx_file_read(path.data, HEXA_MAX_MESH_BYTES, bytes)
                             : hx_with_name(hx_fail(HEXA_ERROR_IO, "mesh", "was not found"), name);
    hx_buffer_free(&path);
    return status;
}

hexa_status hx_reading_resolve(hx_reading *reading, const char *from, const char *name,
                               const char **path) {
    bool absolute = hx_path_is_absolute(name) || strstr(name, "://");
    size_t folder_length = absolute || !from ? 0 : hx_path_folder_length(from);
    size_t size = folder_length + strlen(name) + 1;
    char *joined;
    HX_ALLOCATE(&reading->draft->arena, joined, size);
    (void)snprintf(joined, size, "%.*s%s", (int)folder_length, from ? from : "", name);
    *path = joined;
    return HEXA_OK;
}

// Files that were copied out of their package still name it, so they are looked for nearby. Inside
// a package that would be a guess among others' files.
static bool find_included(hx_reading *reading, const char *name, bool search, hx_buffer *path) {
    const hexa_load_def *def = reading->def;
    bool in_package = hx_text_starts_with(name, HX_PACKAGE_SCHEME);
    bool by_name = reading->folder || (hx_path_is_absolute(name) && def->package_path);
    if (in_package ? find_in_package(reading, name, path)
                   : by_name && hx_path_find_exact(name, path)) {
        return true;
    }
    bool strayed = search && (in_package || hx_path_is_absolute(name)) && reading->folder &&
                   !hx_package_holds(reading->folder);
    return (!reading->folder && hx_path_find_near(name, def->mesh_folder, 1, path)) ||
           (strayed && hx_path_find_near(name, reading->folder, 2, path));
}

static hexa_status fail_missing(const char *name) {
    return hx_with_name(hx_fail(HEXA_ERROR_IO, "file",
                                hx_text_starts_with(name, HX_PACKAGE_SCHEME)
                                    ? "is in a package that was not found: give its folder in "
                                      "package_path (--packages)"
                                    : "was not found"),
                        name);
}

hexa_status hx_reading_get_file(hx_reading *reading, const char **path, bool search, size_t limit,
                                hx_buffer *bytes) {
    if (reading->def->read_mesh) {
        return get_from_host(reading->def, "file", *path, limit, bytes);
    }
    hx_buffer found = {0};
    bool exists = find_included(reading, *path, search, &found);
    hexa_status status = found.failed ? hx_fail_memory()
                         : exists     ? hx_file_read(found.data, limit, bytes)
                                      : fail_missing(*path);
    if (status == HEXA_OK && reading->folder) {
        const char *tidy = found.data + (hx_text_starts_with(found.data, "./") ? 2 : 0);
        status = hx_arena_copy_text(&reading->draft->arena, tidy, path);
    }
    hx_buffer_free(&found);
    return status;
}

hexa_status hx_reading_skip_visual(hx_reading *reading, const hx_xml *element, hexa_status status,
                                   hx_draft_link *link) {
    if (status == HEXA_ERROR_MEMORY) {
        return status;
    }
    link->lacks_visual = true;
    const char *text = status == HEXA_ERROR_IO ? "visual mesh not found, so collision shapes drawn"
                       : status == HEXA_ERROR_UNSUPPORTED
                           ? "visual mesh needs Assimp, so collision shapes drawn"
                           : "visual cannot be read, so collision shapes drawn";
    return reading->def->visuals
               ? hx_reading_note(reading, HEXA_NOTE_SHAPES, element, link->label.name, text)
               : HEXA_OK;
}

hexa_status hx_reading_count_points(hx_reading *reading, const hx_xml *owner, int points) {
    int total = reading->point_count + points;
    if (total > HEXA_MAX_MESH_POINTS) {
        return hx_at_label(
            hx_fail_value(HEXA_ERROR_LIMIT, "meshes", "together pass the limit in points", total),
            hx_xml_label(owner, ""));
    }
    reading->point_count = total;
    return HEXA_OK;
}

// Finding a ROS package by its package.xml, or failing that by its folder's name.
#include <stdio.h>
#include <string.h>

#include "io/folder.h"
#include "io/path.h"
#include "io/text.h"
#include "system/files.h"

enum {
    MAX_CLIMB = 5,
    MAX_DESCENT = 3,
    MAX_VISITS = 4000,     // of entries, in one search
    MANIFEST_BYTES = 8192, // among which a package.xml gives its name
};

typedef struct package_search {
    const char *package;
    bool by_folder_name;
    bool out_of_memory;
    int visits;
    char path[HX_MAX_PATH];
} package_search;

// Puts the name that a folder's package.xml gives at the start of `text`. False if it has none.
static bool read_manifest(const char *folder, char text[MANIFEST_BYTES]) {
    FILE *file = snprintf(text, MANIFEST_BYTES, "%s/package.xml", folder) < MANIFEST_BYTES &&
                         hx_system_file_info(text).kind == HX_FILE_REGULAR
                     ? hx_system_open(text, "rb")
                     : NULL;
    if (!file) {
        return false;
    }
    text[fread(text, 1, MANIFEST_BYTES - 1, file)] = '\0';
    (void)fclose(file);
    const char *tag = strstr(text, "<name>");
    const char *name = tag ? hx_text_skip_blanks(tag + strlen("<name>")) : "";
    size_t length = strcspn(name, "< \t\r\n");
    memmove(text, name, length);
    text[length] = '\0';
    return true;
}

static bool search_under(package_search *search, int depth);

static bool search_children(package_search *search, int depth) {
    hx_folder folder = hx_folder_list(search->path);
    search->out_of_memory |= folder.failed;
    size_t length = strlen(search->path);
    size_t room = sizeof search->path - length;
    bool found = false;
    for (int i = 0; i < folder.names.count && !found; i++) {
        const char *name = folder.names.items[i];
        found = name[0] != '.' && ++search->visits <= MAX_VISITS &&
                (size_t)snprintf(search->path + length, room, "/%s", name) < room &&
                search_under(search, depth);
    }
    hx_folder_free(&folder);
    if (!found) {
        search->path[length] = '\0';
    }
    return found;
}

// Packages do not nest. If it finds one, the search's path is left there.
static bool search_under(package_search *search, int depth) {
    if (hx_system_file_info(search->path).kind != HX_FILE_FOLDER) {
        return false;
    }
    char name[MANIFEST_BYTES];
    bool manifest = read_manifest(search->path, name);
    const char *own = manifest ? name : search->path + hx_path_folder_length(search->path);
    if ((manifest || search->by_folder_name) && strcmp(own, search->package) == 0) {
        return true;
    }
    return !manifest && depth > 0 && search_children(search, depth - 1);
}

// Cuts a path to its parent folder, unless that is the root.
static bool climb(char *path) {
    size_t length = hx_path_folder_length(path);
    bool below_root = length > hx_system_root_length(path);
    if (below_root) {
        path[length - 1] = '\0';
    }
    return below_root;
}

static bool search_from(const char *package, const char *folder, int climbs, hx_buffer *path) {
    for (int pass = 0; pass < 2; pass++) {
        package_search search = {.package = package, .by_folder_name = pass == 1};
        bool more = hx_system_full_path(folder, search.path);
        for (int up = 0; more && up <= climbs; up++, more = climb(search.path)) {
            bool found = search_under(&search, 0) || search_under(&search, pass ? 1 : MAX_DESCENT);
            path->failed |= search.out_of_memory;
            if (found) {
                path->size = 0;
                hx_buffer_text(path, search.path);
                return !path->failed;
            }
        }
    }
    return false;
}

bool hx_package_find_in(const char *package, const char *folders, hx_buffer *path) {
    for (size_t length; folders && *folders; folders += length + (folders[length] != '\0')) {
        char folder[HX_MAX_PATH];
        length = strcspn(folders, HX_PATH_LIST_SEPARATOR);
        (void)snprintf(folder, sizeof folder, "%.*s", (int)length, folders);
        if (search_from(package, folder, 0, path)) {
            return true;
        }
    }
    return false;
}

bool hx_package_find_around(const char *package, const char *folder, hx_buffer *path) {
    return folder && search_from(package, folder, MAX_CLIMB, path);
}

bool hx_package_holds(const char *folder) {
    char path[HX_MAX_PATH];
    char name[MANIFEST_BYTES];
    bool more = hx_system_full_path(folder, path);
    for (int up = 0; more && up <= MAX_CLIMB; up++, more = climb(path)) {
        if (read_manifest(path, name)) {
            return true;
        }
    }
    return false;
}

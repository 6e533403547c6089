#include "io/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/folder.h"
#include "io/text.h"
#include "system/files.h"

#define SLASHES "/\\" // a file may have been written on any system

enum {
    MAX_NAME = 1024,
    MAX_PARTS = 64,
    MAX_CLIMB = 4
};

typedef struct split_name {
    char text[MAX_NAME];
    const char *parts[MAX_PARTS];
    int count;
    char root[MAX_NAME]; // of an absolute name, such as "/"; else empty
} split_name;

static bool is_hex(char c) {
    return c && strchr("0123456789abcdefABCDEF", c);
}

static void decode_percent_escapes(char *text) {
    char *out = text;
    for (; *text; text++, out++) {
        *out = *text;
        if (text[0] == '%' && is_hex(text[1]) && is_hex(text[2])) {
            *out = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        }
    }
    *out = '\0';
}

static bool split(const char *name, split_name *out) {
    const char *scheme_end = strstr(name, "://");
    const char *start = scheme_end ? scheme_end + 3 : name;
    if (snprintf(out->text, sizeof out->text, "%s", start) >= MAX_NAME) {
        return false;
    }
    if (scheme_end) {
        decode_percent_escapes(out->text);
    }
    // A URL has a slash before a drive's letter: file:///C:/robot.
    char *rest = out->text;
    rest += scheme_end && rest[0] == '/' && hx_system_root_length(rest + 1) > 1;
    size_t root_length = hx_system_root_length(rest);
    (void)snprintf(out->root, sizeof out->root, "%.*s", (int)root_length, rest);
    rest += root_length;
    for (rest += strspn(rest, SLASHES); *rest && out->count < MAX_PARTS;
         rest += strspn(rest, SLASHES)) {
        out->parts[out->count++] = rest;
        rest += strcspn(rest, SLASHES);
        if (*rest) {
            *rest++ = '\0';
        }
    }
    return out->count > 0 && out->count < MAX_PARTS;
}

// Of the entries that differ from `part` in letter case alone, appends the first.
static bool append_other_case(hx_buffer *path, const char *part) {
    hx_folder folder = hx_folder_list(path->data);
    path->failed |= folder.failed;
    bool found = false;
    for (int i = 0; i < folder.names.count && !found; i++) {
        found = hx_text_same(folder.names.items[i], part);
        hx_buffer_text(path, found ? folder.names.items[i] : "");
    }
    hx_folder_free(&folder);
    return found;
}

static hx_file_kind kind_at(const hx_buffer *path) {
    return path->failed ? HX_FILE_MISSING : hx_system_file_info(path->data).kind;
}

// Appends a part to the path, in the letter case that it has on disk.
static hx_file_kind descend(hx_buffer *path, const char *part) {
    size_t folder_length = path->size;
    hx_buffer_text(path, part);
    hx_file_kind kind = kind_at(path);
    if (kind != HX_FILE_MISSING || path->failed) {
        return kind;
    }
    path->data[path->size = folder_length] = '\0';
    return append_other_case(path, part) ? kind_at(path) : HX_FILE_MISSING;
}

static bool ends_in_slash(const hx_buffer *path) {
    return path->size > 0 && hx_path_folder_length(path->data) == path->size;
}

static bool exists_under(const char *folder, int climb, const split_name *name, int first,
                         hx_buffer *path) {
    path->size = 0;
    hx_buffer_text(path, folder);
    for (int i = 0; i < climb; i++) {
        hx_buffer_text(path, "/..");
    }
    hx_file_kind kind = HX_FILE_FOLDER;
    for (int i = first; i < name->count && kind != HX_FILE_MISSING; i++) {
        hx_buffer_text(path, ends_in_slash(path) ? "" : "/");
        kind = descend(path, name->parts[i]);
    }
    return kind == HX_FILE_REGULAR;
}

bool hx_path_is_absolute(const char *path) {
    return hx_system_root_length(path) > 0;
}

size_t hx_path_folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && !strchr(HX_FOLDER_SEPARATORS, path[length - 1])) {
        length--;
    }
    return length;
}

bool hx_path_find_exact(const char *name, hx_buffer *path) {
    split_name parsed = {.count = 0};
    return split(name, &parsed) &&
           exists_under(parsed.root[0] ? parsed.root : ".", 0, &parsed, 0, path);
}

// A name was written for another machine's layout, so ever shorter ends of it are tried.
bool hx_path_find_near(const char *name, const char *folder, int least_parts, hx_buffer *path) {
    split_name parsed = {.count = 0};
    if (!folder || !split(name, &parsed)) {
        return false;
    }
    if (parsed.root[0] && exists_under(parsed.root, 0, &parsed, 0, path)) {
        return true;
    }
    for (int first = 0; first <= parsed.count - least_parts; first++) {
        // Far above, a bare file name could well be some other robot's.
        int most = first == parsed.count - 1 ? 1 : MAX_CLIMB;
        for (int climb = 0; climb <= most; climb++) {
            if (exists_under(folder, climb, &parsed, first, path)) {
                return true;
            }
        }
    }
    return false;
}

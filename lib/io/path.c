#include "io/path.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "io/text.h"

enum {
    MAX_NAME = 1024,
    MAX_PARTS = 64,
    MAX_CLIMB = 4
};

typedef struct split_name {
    char text[MAX_NAME];
    const char *parts[MAX_PARTS];
    int count;
    bool absolute;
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
    out->absolute = out->text[0] == '/';
    char *rest = NULL;
    for (char *part = strtok_r(out->text, "/\\", &rest); part && out->count < MAX_PARTS;
         part = strtok_r(NULL, "/\\", &rest)) {
        out->parts[out->count++] = part;
    }
    return out->count > 0 && out->count < MAX_PARTS;
}

// Of the entries that differ from `part` in letter case alone, appends the first in byte order.
static bool append_other_case(hx_buffer *path, const char *part) {
    char best[MAX_NAME] = "";
    DIR *folder = opendir(path->data);
    if (!folder) {
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (hx_text_same(entry->d_name, part) && (!best[0] || strcmp(entry->d_name, best) < 0)) {
            (void)snprintf(best, sizeof best, "%s", entry->d_name);
        }
    }
    (void)closedir(folder);
    hx_buffer_text(path, best);
    return best[0] != '\0';
}

static bool descend(hx_buffer *path, const char *part, struct stat *info) {
    hx_buffer_text(path, "/");
    size_t folder_length = path->size;
    hx_buffer_text(path, part);
    if (path->failed || stat(path->data, info) == 0) {
        return !path->failed;
    }
    path->data[path->size = folder_length] = '\0';
    return append_other_case(path, part) && stat(path->data, info) == 0;
}

static bool exists_under(const char *folder, int climb, const split_name *name, int first,
                         hx_buffer *path) {
    path->size = 0;
    hx_buffer_text(path, folder);
    for (int i = 0; i < climb; i++) {
        hx_buffer_text(path, "/..");
    }
    struct stat info = {0};
    for (int i = first; i < name->count; i++) {
        if (!descend(path, name->parts[i], &info)) {
            return false;
        }
    }
    return S_ISREG(info.st_mode);
}

size_t hx_path_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

bool hx_path_find_exact(const char *name, hx_buffer *path) {
    split_name parsed = {.count = 0};
    return split(name, &parsed) && exists_under(parsed.absolute ? "" : ".", 0, &parsed, 0, path);
}

// A name was written for another machine's layout, so ever shorter ends of it are tried.
bool hx_path_find_near(const char *name, const char *folder, int least_parts, hx_buffer *path) {
    split_name parsed = {.count = 0};
    if (!folder || !split(name, &parsed)) {
        return false;
    }
    if (parsed.absolute && exists_under("", 0, &parsed, 0, path)) {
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

#include "io/folder.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "system/files.h"

static void add_name(void *context, const char *name) {
    hx_folder *folder = context;
    const char *copy = NULL;
    if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
        folder->failed |= hx_arena_copy_text(&folder->arena, name, &copy) != HEXA_OK ||
                          !HX_APPEND(folder->names, copy);
    }
}

static int in_byte_order(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

hx_folder hx_folder_list(const char *path) {
    hx_folder folder = {.failed = false};
    hx_system_list_folder(path, add_name, &folder);
    if (folder.names.count > 1) {
        qsort(folder.names.items, (size_t)folder.names.count, sizeof(const char *), in_byte_order);
    }
    return folder;
}

void hx_folder_free(hx_folder *folder) {
    hx_free(folder->names.items);
    hx_arena_free(&folder->arena);
    *folder = (hx_folder){.failed = false};
}

// Takes the bytes of one UTF-8 character, as a number that sorts as the characters do.
static uint32_t take_character(const char **text) {
    uint32_t bytes = (unsigned char)*(*text)++;
    for (int i = 1; i < 4 && ((unsigned char)**text & 0xC0U) == 0x80U; i++) {
        bytes = bytes << 8 | (unsigned char)*(*text)++;
    }
    return bytes;
}

static bool is_in_set(uint32_t character, const char *set, const char *end) {
    bool found = false;
    while (set < end) {
        uint32_t first = take_character(&set);
        uint32_t last = first;
        if (*set == '-' && set + 1 < end) {
            set++;
            last = take_character(&set);
        }
        found |= first <= character && character <= last;
    }
    return found;
}

// Takes one item other than * from the pattern. A [ that is never closed stands for itself.
static bool take_item(const char **pattern, uint32_t character) {
    const char *start = *pattern;
    if (*start == '[') {
        bool negated = start[1] == '!';
        const char *set = start + 1 + negated;
        const char *end = *set ? strchr(set + 1, ']') : NULL;
        if (end) {
            *pattern = end + 1;
            return is_in_set(character, set, end) != negated;
        }
    }
    return take_character(pattern) == character || *start == '?';
}

bool hx_name_matches(const char *name, const char *pattern) {
    if (name[0] == '.' && pattern[0] != '.') {
        return false;
    }
    // On a mismatch, the latest * takes one more character, and matching resumes after it.
    const char *after_star = NULL;
    const char *star_end = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = name;
        } else if (!*pattern || !take_item(&pattern, take_character(&name))) {
            if (!after_star) {
                return false;
            }
            (void)take_character(&star_end);
            name = star_end;
            pattern = after_star;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

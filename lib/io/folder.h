// The entries of a folder, and patterns that pick among them.
#ifndef HEXA_IO_FOLDER_H
#define HEXA_IO_FOLDER_H

#include "base/arena.h"
#include "base/array.h"

typedef struct hx_folder {
    HX_ARRAY(const char *) names; // in byte order, which is the same on every system
    hx_arena arena;
    bool failed; // memory ran out, and names are missing
} hx_folder;

// One that cannot be read has no names. "." and ".." are left out.
hx_folder hx_folder_list(const char *path);

void hx_folder_free(hx_folder *folder);

// Matches as a shell does: * is any text, ? any character, and [a-c] or [!a-c] one of a set or not.
// A hidden name matches only a pattern that starts with a dot.
bool hx_name_matches(const char *name, const char *pattern);

#endif

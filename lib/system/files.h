// What the library needs of a file system beyond standard C. Paths are UTF-8 on Windows, and any
// bytes elsewhere. A call that fails sets errno.
#ifndef HEXA_SYSTEM_FILES_H
#define HEXA_SYSTEM_FILES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define HX_MAX_PATH 4096 // bytes, with the closing zero

#ifdef _WIN32
#define HX_FOLDER_SEPARATORS "/\\"
#define HX_PATH_LIST_SEPARATOR ";"
#else
#define HX_FOLDER_SEPARATORS "/"
#define HX_PATH_LIST_SEPARATOR ":"
#endif

typedef enum hx_file_kind {
    HX_FILE_MISSING,
    HX_FILE_REGULAR,
    HX_FILE_FOLDER,
    HX_FILE_STREAM // a pipe or a device
} hx_file_kind;

typedef struct hx_file_info {
    hx_file_kind kind;
    uint64_t size; // bytes
} hx_file_info;

// Symbolic links are followed.
hx_file_info hx_system_file_info(const char *path);

// As fopen().
FILE *hx_system_open(const char *path, const char *mode);

// Opens a new file for writing, and fails with EEXIST if the name is taken. Where files have
// permission bits, it gets those of `replaced`, if that exists.
FILE *hx_system_create(const char *path, const char *replaced);

// The same for a file in the folder of `replaced` that has no name yet, so that nothing is left of
// it if the process dies. Null where the system has no such files.
FILE *hx_system_create_unnamed(const char *replaced);

// Gives such a file a name, and fails with EEXIST if that is taken.
bool hx_system_give_name(FILE *file, const char *path);

// Waits until a flushed file is on the disk. A pipe has nothing to wait for, and succeeds.
bool hx_system_sync(FILE *file);

// Takes the place of any file at `to`, in one step.
bool hx_system_rename(const char *from, const char *to);

void hx_system_remove(const char *path);

// If `path` is a symbolic link, it becomes the path of the link's file.
void hx_system_follow_links(char path[HX_MAX_PATH]);

// The absolute path of something that exists, with forward slashes and no links, "." or "..".
bool hx_system_full_path(const char *path, char full[HX_MAX_PATH]);

// The length of the root that starts an absolute path, such as "/" or "C:\". Else 0.
size_t hx_system_root_length(const char *path);

// Visits the name of each entry, "." and ".." too, in no set order.
void hx_system_list_folder(const char *path, void (*visit)(void *context, const char *name),
                           void *context);

#endif

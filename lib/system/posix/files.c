#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for O_TMPFILE
#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#endif
#include "system/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINK_HOPS 16
#define OPEN_FILES "/proc/self/fd" // through which Linux lets an unnamed file be linked

_Static_assert(PATH_MAX <= HX_MAX_PATH, "realpath() may write PATH_MAX bytes");

hx_file_info hx_system_file_info(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0) {
        return (hx_file_info){HX_FILE_MISSING, 0};
    }
    hx_file_kind kind = S_ISREG(info.st_mode)   ? HX_FILE_REGULAR
                        : S_ISDIR(info.st_mode) ? HX_FILE_FOLDER
                                                : HX_FILE_STREAM;
    return (hx_file_info){kind, (uint64_t)info.st_size};
}

FILE *hx_system_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

static FILE *with_permissions_of(const char *replaced, FILE *file) {
    struct stat old;
    if (file && stat(replaced, &old) == 0) {
        (void)fchmod(fileno(file), old.st_mode & 0777U);
    }
    return file;
}

FILE *hx_system_create(const char *path, const char *replaced) {
    return with_permissions_of(replaced, fopen(path, "wbx"));
}

FILE *hx_system_create_unnamed(const char *replaced) {
    int descriptor = -1;
#ifdef O_TMPFILE
    char folder[HX_MAX_PATH + 1];
    const char *slash = strrchr(replaced, '/');
    (void)snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash - replaced) + 1 : 0,
                   replaced);
    if (access(OPEN_FILES, X_OK) == 0) {
        descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    }
#endif
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!file && descriptor >= 0) {
        (void)close(descriptor);
    }
    return with_permissions_of(replaced, file);
}

bool hx_system_give_name(FILE *file, const char *path) {
    char link[64];
    (void)snprintf(link, sizeof link, OPEN_FILES "/%d", fileno(file));
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

bool hx_system_sync(FILE *file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == EROFS || errno == ENOTSUP;
}

bool hx_system_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void hx_system_remove(const char *path) {
    (void)remove(path);
}

void hx_system_follow_links(char path[HX_MAX_PATH]) {
    char target[HX_MAX_PATH];
    for (int hop = 0; hop < MAX_LINK_HOPS; hop++) {
        ssize_t length = readlink(path, target, sizeof target);
        const char *slash = strrchr(path, '/');
        size_t kept = length > 0 && target[0] != '/' && slash ? (size_t)(slash - path) + 1 : 0;
        if (length <= 0 || kept + (size_t)length >= HX_MAX_PATH) {
            return;
        }
        memcpy(path + kept, target, (size_t)length);
        path[kept + (size_t)length] = '\0';
    }
}

bool hx_system_full_path(const char *path, char full[HX_MAX_PATH]) {
    return realpath(path, full) != NULL;
}

size_t hx_system_root_length(const char *path) {
    return path[0] == '/';
}

void hx_system_list_folder(const char *path, void (*visit)(void *context, const char *name),
                           void *context) {
    DIR *folder = opendir(path);
    if (!folder) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        visit(context, entry->d_name);
    }
    (void)closedir(folder);
}

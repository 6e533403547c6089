#include "common/output.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/report.h"
#include "system/files.h"

static bool is_special(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && !S_ISREG(info.st_mode);
}

// A file that is standard output, as /dev/stdout may be, must keep its identity.
static bool is_standard_output(const char *path) {
    struct stat file;
    struct stat out;
    return stat(path, &file) == 0 && fstat(STDOUT_FILENO, &out) == 0 && file.st_dev == out.st_dev &&
           file.st_ino == out.st_ino;
}

// The absolute path with no links in it, so that a rename replaces the file and not a link to it.
static bool resolve(const char *path, char *resolved) {
    if (realpath(path, resolved)) {
        return true;
    }
    if (errno != ENOENT || !*path || path[strlen(path) - 1] == '/') {
        return false;
    }
    char copy[OUTPUT_MAX_PATH];
    char folder[OUTPUT_MAX_PATH];
    (void)snprintf(copy, sizeof copy, "%s", path);
    if (!realpath(dirname(copy), folder)) {
        return false;
    }
    const char *slash = strrchr(path, '/');
    errno = ENAMETOOLONG;
    return snprintf(resolved, OUTPUT_MAX_PATH, "%s/%s", folder, slash ? slash + 1 : path) <
           OUTPUT_MAX_PATH;
}

static bool open_draft(output_file *file, const char *path) {
    static int drafts;
    if (!resolve(path, file->path)) {
        return false;
    }
    int folder_length = (int)(strrchr(file->path, '/') - file->path);
    (void)snprintf(file->draft, sizeof file->draft, "%.*s/.hexa-%d-%d", folder_length, file->path,
                   (int)getpid(), drafts++);
    file->stream = hx_system_create_unnamed(file->path);
    file->unnamed = file->stream != NULL;
    if (!file->unnamed) {
        file->stream = hx_system_create(file->draft, file->path);
    }
    return file->stream != NULL;
}

const char *output_obstacle(const char *path) {
    struct stat info;
    if (stat(path, &info) == 0) {
        if (S_ISDIR(info.st_mode)) {
            return strerror(EISDIR);
        }
        if (access(path, W_OK) != 0) {
            return strerror(errno);
        }
        if (!S_ISREG(info.st_mode)) {
            return NULL;
        }
    }
    output_file file = {0};
    if (!open_draft(&file, path)) {
        return strerror(errno);
    }
    output_abandon(&file);
    return NULL;
}

bool output_same_file(const char *a, const char *b) {
    char first[OUTPUT_MAX_PATH];
    char second[OUTPUT_MAX_PATH];
    return !is_special(a) && resolve(a, first) && resolve(b, second) && strcmp(first, second) == 0;
}

bool output_open(output_file *file, const char *path) {
    *file = (output_file){0};
    (void)snprintf(file->path, sizeof file->path, "%s", path);
    if (is_standard_output(path)) {
        int copy = dup(STDOUT_FILENO);
        file->stream = copy < 0 ? NULL : fdopen(copy, "wb");
    } else if (is_special(path)) {
        file->stream = fopen(path, "wb");
    } else {
        (void)open_draft(file, path);
    }
    if (!file->stream) {
        example_warn("cannot write %s: %s", path, strerror(errno));
    }
    return file->stream != NULL;
}

bool output_commit(output_file *file) {
    bool written = fflush(file->stream) == 0 && !ferror(file->stream) &&
                   (!file->unnamed || hx_system_give_name(file->stream, file->draft));
    written = fclose(file->stream) == 0 && written;
    file->stream = NULL;
    if (written && (!*file->draft || rename(file->draft, file->path) == 0)) {
        return true;
    }
    example_warn("cannot write %s: %s", file->path, strerror(errno));
    output_abandon(file);
    return false;
}

void output_abandon(output_file *file) {
    if (file->stream) {
        (void)fclose(file->stream);
        file->stream = NULL;
    }
    if (*file->draft) {
        (void)remove(file->draft);
    }
}

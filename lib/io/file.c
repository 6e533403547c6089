#include "io/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/check.h"
#include "system/files.h"

#define MAX_TEMPORARY_NAMES 1000

static const char *reason_for(int code, const char *otherwise) {
    switch (code) {
    case ENOENT:
    case ENOTDIR:
        return "no such file or folder";
    case EACCES:
    case EPERM:
    case EROFS:
        return "permission denied";
    case EISDIR:
        return "is a folder, not a file";
    case ENOSPC:
        return "no space is left on the device";
    default:
        return otherwise;
    }
}

static hexa_status fail_on(const char *path, const char *otherwise) {
    return hx_in_file(hx_fail(HEXA_ERROR_IO, "", reason_for(errno, otherwise)), path, 0);
}

hexa_status hx_check_file_size(const char *name, uint64_t size, size_t limit) {
    if (size <= limit) {
        return HEXA_OK;
    }
    hexa_status status = hx_fail_value(
        HEXA_ERROR_LIMIT, "", "is over the limit in bytes for this kind of file", (double)size);
    return hx_in_file(status, name, 0);
}

// A pipe has no size to ask for, so the limit is also checked as the bytes come.
static hexa_status read_stream(FILE *file, const char *path, size_t limit, hx_buffer *bytes) {
    hx_file_info info = hx_system_file_info(path);
    if (info.kind == HX_FILE_REGULAR) {
        HX_TRY(hx_check_file_size(path, info.size, limit));
    }
    char chunk[4096];
    size_t count = sizeof chunk;
    while (count == sizeof chunk) {
        count = fread(chunk, 1, sizeof chunk, file);
        HX_TRY(hx_check_file_size(path, bytes->size + count, limit));
        hx_buffer_append(bytes, chunk, count);
        HX_TRY(hx_buffer_status(bytes));
    }
    return ferror(file) ? fail_on(path, "cannot be read") : HEXA_OK;
}

hexa_status hx_file_read(const char *path, size_t limit, hx_buffer *bytes) {
    HX_REQUIRE(path);
    FILE *file = hx_system_open(path, "rb");
    if (!file) {
        return fail_on(path, "cannot be opened");
    }
    hexa_status status = read_stream(file, path, limit, bytes);
    (void)fclose(file);
    if (status != HEXA_OK) {
        hx_buffer_free(bytes);
    }
    return status;
}

static bool write_through(FILE *file, const hx_buffer *bytes) {
    bool written = bytes->size == 0 || fwrite(bytes->data, 1, bytes->size, file) == bytes->size;
    return written && fflush(file) == 0 && hx_system_sync(file);
}

static bool write_and_close(FILE *file, const hx_buffer *bytes) {
    bool written = write_through(file, bytes);
    return fclose(file) == 0 && written;
}

// A new file on its way to take the place of `target`.
typedef struct file_draft {
    char target[HX_MAX_PATH];
    char name[HX_MAX_PATH + 32];
    FILE *file;
} file_draft;

// Finds a free name beside the target, for the draft's open file or else for a new one.
static bool name_draft(file_draft *draft) {
    for (int attempt = 0; attempt < MAX_TEMPORARY_NAMES; attempt++) {
        (void)snprintf(draft->name, sizeof draft->name, "%s.%d.tmp", draft->target, attempt);
        if (draft->file ? hx_system_give_name(draft->file, draft->name)
                        : (draft->file = hx_system_create(draft->name, draft->target)) != NULL) {
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    return false;
}

// Names the draft only once it is whole, so that a process that dies halfway leaves nothing.
static bool write_unnamed(file_draft *draft, const hx_buffer *bytes) {
    draft->file = hx_system_create_unnamed(draft->target);
    if (!draft->file) {
        return false;
    }
    bool named = write_through(draft->file, bytes) && name_draft(draft);
    (void)fclose(draft->file); // it is on the disk already
    draft->file = NULL;
    return named;
}

static hexa_status replace(const char *path, const hx_buffer *bytes) {
    file_draft draft;
    (void)snprintf(draft.target, sizeof draft.target, "%s", path);
    hx_system_follow_links(draft.target); // or the link would be replaced, and its file left stale
    bool written = write_unnamed(&draft, bytes);
    if (!written && !name_draft(&draft)) {
        return fail_on(path, "cannot be written");
    }
    if ((written || write_and_close(draft.file, bytes)) &&
        hx_system_rename(draft.name, draft.target)) {
        return HEXA_OK;
    }
    hexa_status status = fail_on(path, "cannot be written");
    hx_system_remove(draft.name);
    return status;
}

hexa_status hx_file_write(const char *path, const hx_buffer *bytes) {
    HX_REQUIRE(path);
    HX_TRY(hx_buffer_status(bytes));
    HX_TRY(hx_check(strlen(path) < HX_MAX_PATH, "path", "is too long", (double)strlen(path)));
    hx_file_kind kind = hx_system_file_info(path).kind;
    if (kind == HX_FILE_MISSING || kind == HX_FILE_REGULAR) {
        return replace(path, bytes);
    }
    FILE *stream = hx_system_open(path, "wb"); // a pipe or a device
    return stream && write_and_close(stream, bytes) ? HEXA_OK : fail_on(path, "cannot be written");
}

#include "system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

// Windows takes paths in UTF-16. One that is too long, or not UTF-8, is left empty: it names
// nothing.
typedef struct wide_text {
    wchar_t text[HX_MAX_PATH];
} wide_text;

static wide_text widen(const char *text) {
    wide_text wide;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide.text, HX_MAX_PATH)) {
        wide.text[0] = L'\0';
    }
    return wide;
}

static bool narrow(const wchar_t *wide, char text[HX_MAX_PATH]) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, HX_MAX_PATH, NULL, NULL) > 0;
}

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

// A handle for asking about a file or a folder, with no right to read it.
static HANDLE open_to_inspect(const char *path) {
    wide_text wide = widen(path);
    return CreateFileW(wide.text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

hx_file_info hx_system_file_info(const char *path) {
    HANDLE file = open_to_inspect(path);
    if (file == INVALID_HANDLE_VALUE) {
        errno = ENOENT;
        return (hx_file_info){HX_FILE_MISSING, 0};
    }
    hx_file_info info = {HX_FILE_STREAM, 0};
    BY_HANDLE_FILE_INFORMATION found;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found)) {
        bool folder = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
        info.kind = folder ? HX_FILE_FOLDER : HX_FILE_REGULAR;
        info.size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow;
    }
    CloseHandle(file);
    return info;
}

FILE *hx_system_open(const char *path, const char *mode) {
    wide_text wide_path = widen(path);
    wide_text wide_mode = widen(mode);
    FILE *file = _wfopen(wide_path.text, wide_mode.text);
    if (!file && errno == EACCES) {
        errno = hx_system_file_info(path).kind == HX_FILE_FOLDER ? EISDIR : EACCES;
    }
    return file;
}

FILE *hx_system_create(const char *path, const char *replaced) {
    (void)replaced; // a new file inherits its folder's permissions
    wide_text wide = widen(path);
    int descriptor =
        _wopen(wide.text, _O_CREAT | _O_EXCL | _O_WRONLY | _O_BINARY, _S_IREAD | _S_IWRITE);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (!file && descriptor >= 0) {
        (void)_close(descriptor);
        (void)_wremove(wide.text);
    }
    return file;
}

FILE *hx_system_create_unnamed(const char *replaced) {
    (void)replaced;
    return NULL;
}

bool hx_system_give_name(FILE *file, const char *path) {
    (void)file;
    (void)path;
    errno = ENOSYS;
    return false;
}

bool hx_system_sync(FILE *file) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it returns a handle as an integer
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(file));
    return GetFileType(handle) != FILE_TYPE_DISK || _commit(_fileno(file)) == 0;
}

bool hx_system_rename(const char *from, const char *to) {
    wide_text wide_from = widen(from);
    wide_text wide_to = widen(to);
    if (MoveFileExW(wide_from.text, wide_to.text,
                    MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        return true;
    }
    errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : EIO;
    return false;
}

void hx_system_remove(const char *path) {
    wide_text wide = widen(path);
    (void)_wremove(wide.text);
}

void hx_system_follow_links(char path[HX_MAX_PATH]) {
    char full[HX_MAX_PATH];
    if (hx_system_full_path(path, full)) {
        memcpy(path, full, strlen(full) + 1);
    }
}

// Turns \\?\C:\folder into C:/folder, and \\?\UNC\server\share into //server/share.
static void simplify(char *path) {
    for (char *c = strchr(path, '\\'); c; c = strchr(c, '\\')) {
        *c = '/';
    }
    if (strncmp(path, "//?/UNC/", 8) == 0) {
        memmove(path + 2, path + 8, strlen(path + 8) + 1);
    } else if (strncmp(path, "//?/", 4) == 0) {
        memmove(path, path + 4, strlen(path + 4) + 1);
    }
}

bool hx_system_full_path(const char *path, char full[HX_MAX_PATH]) {
    HANDLE file = open_to_inspect(path);
    wide_text wide;
    DWORD length = 0;
    if (file != INVALID_HANDLE_VALUE) {
        length = GetFinalPathNameByHandleW(file, wide.text, HX_MAX_PATH, FILE_NAME_NORMALIZED);
        CloseHandle(file);
    }
    if (length == 0 || length >= HX_MAX_PATH || !narrow(wide.text, full)) {
        errno = ENOENT;
        return false;
    }
    simplify(full);
    return true;
}

size_t hx_system_root_length(const char *path) {
    if (is_separator(path[0]) && is_separator(path[1])) { // a server and its share
        size_t length = 2;
        for (int part = 0; part < 2; part++) {
            length += strcspn(path + length, HX_FOLDER_SEPARATORS);
            length += path[length] != '\0';
        }
        return length;
    }
    bool has_drive = path[0] && path[1] == ':' && is_separator(path[2]);
    return has_drive ? 3 : is_separator(path[0]);
}

void hx_system_list_folder(const char *path, void (*visit)(void *context, const char *name),
                           void *context) {
    char text[HX_MAX_PATH];
    if (snprintf(text, sizeof text, "%s/*", path) >= HX_MAX_PATH) {
        return;
    }
    wide_text pattern = widen(text);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern.text, &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return;
    }
    do {
        if (narrow(entry.cFileName, text)) {
            visit(context, text);
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}

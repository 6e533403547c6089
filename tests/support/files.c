#include "support/files.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/support.h"

#define PATH_SIZE 1024

typedef struct kept_path {
    struct kept_path *next;
    char text[PATH_SIZE];
} kept_path;

static kept_path *kept_paths;
static char *scratch_folder;

static char *join(const char *folder, const char *relative) {
    kept_path *path = malloc(sizeof *path);
    assert_true(path != NULL);
    path->next = kept_paths;
    kept_paths = path;
    assert_below(snprintf(path->text, PATH_SIZE, "%s/%s", folder, relative), PATH_SIZE);
    return path->text;
}

const char *shared_path(const char *relative) {
    const char *shared = getenv("HEXA_SHARED");
    if (!shared || !shared[0]) {
        cr_skip_test("HEXA_SHARED is unset");
    }
    return join(shared, relative);
}

static void remove_tree(const char *path) {
    DIR *folder = remove(path) == 0 ? NULL : opendir(path);
    if (!folder) {
        return;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            remove_tree(join(path, entry->d_name));
        }
    }
    closedir(folder);
    (void)remove(path);
}

static void remove_scratch(void) {
    remove_tree(scratch_folder);
}

const char *scratch_path(const char *relative) {
    if (!scratch_folder) {
        const char *temporary = getenv("TMPDIR");
        scratch_folder = mkdtemp(join(temporary ? temporary : "/tmp", "hexa-test-XXXXXX"));
        assert_true(scratch_folder != NULL);
        assert_equal(atexit(remove_scratch), 0);
    }
    char *path = join(scratch_folder, relative);
    for (char *slash = strchr(path + strlen(scratch_folder), '/'); slash;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    return path;
}

const char *scratch_bytes(const char *relative, const void *bytes, size_t size) {
    const char *path = scratch_path(relative);
    FILE *file = fopen(path, "wb");
    assert_true(file != NULL);
    assert_equal(fwrite(bytes, 1, size, file), size);
    assert_equal(fclose(file), 0);
    return path;
}

const char *scratch_text(const char *relative, const char *text) {
    return scratch_bytes(relative, text, strlen(text));
}

int count_scratch_files(void) {
    static const char *const ignored[] = {".", "..", ".out", ".err"};
    DIR *folder = opendir(scratch_path(""));
    assert_true(folder != NULL);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        count++;
        for (int i = 0; i < HX_COUNT_OF(ignored); i++) {
            count -= strcmp(entry->d_name, ignored[i]) == 0;
        }
    }
    (void)closedir(folder);
    return count;
}

char *read_whole_file(const char *path, size_t *size) {
    struct stat about;
    FILE *file = fopen(path, "rb");
    if (!file || stat(path, &about) != 0) {
        fail_at(HERE, "cannot read %s", path);
    }
    size_t length = (size_t)about.st_size;
    char *bytes = calloc(length + 1, 1);
    assert_true(bytes != NULL);
    assert_equal(fread(bytes, 1, length, file), length);
    assert_equal(fclose(file), 0);
    if (size) {
        *size = length;
    }
    return bytes;
}

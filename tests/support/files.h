// Files for tests. Each test is a process of its own, and a path lasts until it ends.
#ifndef HEXA_TESTS_FILES_H
#define HEXA_TESTS_FILES_H

#include <stddef.h>

// A path under HEXA_SHARED. Skips the test where that is unset.
const char *shared_path(const char *relative);

// A path in a folder of this test's own, which is removed when the test ends. Makes its parents.
const char *scratch_path(const char *relative);

// Write a scratch file and return its path.
const char *scratch_bytes(const char *relative, const void *bytes, size_t size);
const char *scratch_text(const char *relative, const char *text);

// The entries of the scratch folder, but for the .out and .err of run_example().
int count_scratch_files(void);

// A whole file, with a zero after it. The caller frees it. `size` may be null.
char *read_whole_file(const char *path, size_t *size);

#endif

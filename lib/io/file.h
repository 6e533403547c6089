// Whole files. A failure names the path.
#ifndef HEXA_IO_FILE_H
#define HEXA_IO_FILE_H

#include "io/buffer.h"

// Fills an empty buffer, which stays empty on failure. Past `limit` bytes: HEXA_ERROR_LIMIT.
hexa_status hx_file_read(const char *path, size_t limit, hx_buffer *bytes);

// Writes under a temporary name and renames, so that a failure leaves an older file as it was.
// A buffer that ran out of memory is refused.
hexa_status hx_file_write(const char *path, const hx_buffer *bytes);

// The same limit, for input that is already in memory. `name` stands for the file.
hexa_status hx_check_file_size(const char *name, uint64_t size, size_t limit);

#endif

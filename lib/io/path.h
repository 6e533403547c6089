// Finding the files that a robot's file names, with no ROS at hand. Names match in any letter case
// and with either slash. Each function that returns true has put what it found in `path`.
// If memory runs out, `path` is marked as failed, and the answer means nothing.
#ifndef HEXA_IO_PATH_H
#define HEXA_IO_PATH_H

#include "io/buffer.h"

bool hx_path_is_absolute(const char *path);

// The length of the folder that starts a path, with its last slash.
size_t hx_path_folder_length(const char *path);

// The regular file of just that name.
bool hx_path_find_exact(const char *name, hx_buffer *path);

// A regular file whose path ends as `name` does, in at least `least_parts` parts, under `folder` or
// one above it. `folder` may be null.
bool hx_path_find_near(const char *name, const char *folder, int least_parts, hx_buffer *path);

// ---- package.c

// A ROS package that is among or under these folders, which are listed as in PATH and may be null.
bool hx_package_find_in(const char *package, const char *folders, hx_buffer *path);

// A package that holds `folder`, or lies beside one that does. `folder` may be null.
bool hx_package_find_around(const char *package, const char *folder, hx_buffer *path);

// Whether a package.xml stands in `folder` or one above it.
bool hx_package_holds(const char *folder);

#endif

/** @file
 * Expanding xacro, with no ROS or Python. Every loader does this by itself; these calls give the
 * text. They open no mesh. */
#ifndef HEXA_XACRO_H
#define HEXA_XACRO_H

#include <hexa/mechanism.h>

#define HEXA_MAX_XACRO_DEPTH 600            ///< Of macros, includes, elements and expressions.
#define HEXA_MAX_XACRO_STEPS 100000000      ///< Of evaluation: a second or so.
#define HEXA_MAX_XACRO_MEMORY (128U << 20U) ///< Bytes, for all files, values and output.
#define HEXA_MAX_YAML_BYTES (1U << 20U)     ///< Of a file that load_yaml() reads.

/** Expands the file at `path`, and saves the result at `out_path`. A null `def` means the default.
 */
HEXA_API hexa_status hexa_xacro_save(const char *path, const hexa_load_def *def,
                                     const char *out_path);

/** The same into `text`, with a zero after it. `length`, unless null, gets its length; a null
 * `text` asks for that alone. */
HEXA_API hexa_status hexa_xacro_format(const char *path, const hexa_load_def *def, char *text,
                                       size_t capacity, size_t *length);

#endif

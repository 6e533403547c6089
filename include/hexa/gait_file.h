/** @file
 * A gait and its servo map as a gait file, or as C for firmware. See docs/hardware.md.
 *
 * Numbers are written so that they read back bit for bit. */
#ifndef HEXA_GAIT_FILE_H
#define HEXA_GAIT_FILE_H

#include <hexa/servo_map.h>

/** Changes `def`, which must be a valid one, by what a gait file gives; the rest stays as it is.
 * `map`, which may be null, is replaced if the file has servos. */
HEXA_API hexa_status hexa_gait_file_load(const char *path, hexa_gait_def *def, hexa_servo_map *map);

/** The same from memory. `name`, which may be null, stands for the file in errors. */
HEXA_API hexa_status hexa_gait_file_parse(const void *bytes, size_t size, const char *name,
                                          hexa_gait_def *def, hexa_servo_map *map);

/** Saves all of `def`, and `map` unless it is null, as a gait file. */
HEXA_API hexa_status hexa_gait_file_save(const hexa_gait_def *def, const hexa_servo_map *map,
                                         const char *path);

/** The same into `text`, with a zero after it. `length`, unless null, gets its length; a null
 * `text` asks for that alone. */
HEXA_API hexa_status hexa_gait_file_format(const hexa_gait_def *def, const hexa_servo_map *map,
                                           char *text, size_t capacity, size_t *length);

/** Saves source, both C and C++, for `void function(hexa_gait_def *, hexa_servo_map *)`, which
 * fills the two from their defaults. A null `map` stands for hexa_servo_map_from_gait()'s.
 * As C it also defines the two as constants, named `function` and then `_gait` or `_map`. */
HEXA_API hexa_status hexa_gait_file_save_c(const hexa_gait_def *def, const hexa_servo_map *map,
                                           const char *function, const char *path);

/** The same into `text`, as hexa_gait_file_format() does. */
HEXA_API hexa_status hexa_gait_file_format_c(const hexa_gait_def *def, const hexa_servo_map *map,
                                             const char *function, char *text, size_t capacity,
                                             size_t *length);

#endif

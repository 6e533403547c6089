/** @file
 * Writing MuJoCo's format, MJCF. hexa_mechanism_load() and hexa_model_import() read it. */
#ifndef HEXA_MJCF_H
#define HEXA_MJCF_H

#include <hexa/mechanism.h>

#define HEXA_MAX_MJCF_DEPTH 256     ///< Of nested elements, and of default classes.
#define HEXA_MAX_MJCF_INCLUDES 256  ///< Files that one model includes.
#define HEXA_MAX_MJCF_KEYFRAMES 256 ///< Those past this many are left out, with a note.

/** Saves a mechanism on a floor, as one file that needs no meshes. Each joint that follows no other
 * gets a position actuator of its own name, in the joints' order. */
HEXA_API hexa_status hexa_mjcf_save(const hexa_mechanism *mechanism, const char *path);

/** The same into `text`, with a zero after it. `length`, unless null, gets its length; a null
 * `text` asks for that alone. */
HEXA_API hexa_status hexa_mjcf_format(const hexa_mechanism *mechanism, char *text, size_t capacity,
                                      size_t *length);

#endif

/** @file
 * Saving a whole world, loading it in any process, and rolling back. See docs/saving.md.
 *
 * A saved world holds every object and all their state, but no user pointer. It is the same on
 * every machine, and loads in every later release. */
#ifndef HEXA_SAVE_H
#define HEXA_SAVE_H

#include <hexa/id.h>

#define HEXA_MAX_SAVE_SIZE 1000000000 ///< The most bytes in a saved world.

/** Saves a world to a file. A failure leaves an older file as it was. */
HEXA_API hexa_status hexa_world_save(const hexa_world *world, const char *path);

/** The same into memory. `size`, unless null, gets the number of bytes, even if they are more than
 * `capacity`, which gives HEXA_ERROR_MEMORY. A null `buffer` asks for the size alone. */
HEXA_API hexa_status hexa_world_save_bytes(const hexa_world *world, void *buffer, size_t capacity,
                                           size_t *size);

/** Makes a new world from a file. It goes on bit for bit as the saved one would, and that one's ids
 * work in it as they are. User pointers are null.
 *
 * A damaged file gives HEXA_ERROR_FORMAT, and one that needs a later release
 * HEXA_ERROR_UNSUPPORTED. */
HEXA_API hexa_status hexa_world_load(const char *path, hexa_world **world);

/** The same from memory. */
HEXA_API hexa_status hexa_world_load_bytes(const void *bytes, size_t size, hexa_world **world);

/** Replaces all that is in a world by a saved world, whatever has been created or destroyed since,
 * and even if it has diverged. A failure changes nothing.
 *
 * An object whose id is there both before and after keeps its user pointer, and a robot the address
 * of its gait and its watch. An object that comes back has a null user pointer. The ids of those
 * that go will be given out again, as they were the first time. */
HEXA_API hexa_status hexa_world_roll_back(hexa_world *world, const void *bytes, size_t size);

/** The id that an object has in `world`, after that was rolled back to the save of another world in
 * which the object had `id`. The null id and HEXA_BODY_WORLD stay as they are. */
HEXA_API hexa_id hexa_world_adopt_id(const hexa_world *world, hexa_id id);

#endif

/** @file
 * Rewinding a world. A snapshot holds all that changes as a world runs, with the settings and
 * commands of what is in it. It is fast, and no storage format: for that, see save.h.
 *
 * It restores into the world that it came from, or into one that the same build made by the same
 * calls, so long as no object has been created or destroyed since. */
#ifndef HEXA_SNAPSHOT_H
#define HEXA_SNAPSHOT_H

#include <hexa/id.h>

/** The bytes that a snapshot takes now. It varies with the number of contacts. */
HEXA_API hexa_status hexa_world_get_snapshot_size(const hexa_world *world, size_t *size);

/** Writes a snapshot, and its length to `size` unless that is null. */
HEXA_API hexa_status hexa_world_save_snapshot(const hexa_world *world, void *buffer,
                                              size_t capacity, size_t *size);

/** Returns to a snapshot, from which the world goes on bit for bit. User pointers stay as they
 * are. A damaged or outdated snapshot gives HEXA_ERROR_SNAPSHOT. */
HEXA_API hexa_status hexa_world_restore_snapshot(hexa_world *world, const void *buffer,
                                                 size_t size);

/** A hash of every body's pose, velocity and sleep: equal for runs that agree bit for bit. */
HEXA_API hexa_status hexa_world_get_hash(const hexa_world *world, uint64_t *hash);

#endif

// Saving and loading all of a world, and putting one in the place of another.
#ifndef HEXA_PHYSICS_SAVE_WHOLE_WORLD_H
#define HEXA_PHYSICS_SAVE_WHOLE_WORLD_H

#include "physics/save/part_format.h"

// Adds the world's records to what the archive has written.
void hx_world_write(hx_archive *archive, const hexa_world *world, const hx_part_formats *formats);

// Makes a world of those records, with the tag of `former` unless that is null.
hexa_status hx_world_read(const unsigned char *bytes, size_t size, const hexa_world *former,
                          const hx_part_formats *formats, hexa_world **world);

// Moves the contents of `loaded` into `world`, and destroys it with the old contents.
void hx_world_replace(hexa_world *world, hexa_world *loaded, const hx_part_formats *formats);

#endif

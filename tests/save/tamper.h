// Nonsense in a saved world, and what a host might then do with the world.
#ifndef HEXA_TESTS_SAVE_TAMPER_H
#define HEXA_TESTS_SAVE_TAMPER_H

#include "save/every_kind.h"

// Changes, drops or repeats one field of some records, and keeps the lengths around it right.
// Returns their new size, which is at most `capacity`.
size_t tamper_with_records(unsigned char *records, size_t size, size_t capacity, uint64_t *seed);

// Puts records in a sound envelope and loads them. If they load, it reads, steps, changes, saves
// and destroys the world, and aborts if a call fails that should not. Returns the status of the
// load.
hexa_status try_records(const unsigned char *records, size_t size);

#endif

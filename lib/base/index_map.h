// A map from 64-bit keys to indices.
#ifndef HEXA_BASE_INDEX_MAP_H
#define HEXA_BASE_INDEX_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"

#define HX_NO_INDEX (-1)

typedef struct hx_index_entry {
    uint64_t key;
    int index;
} hx_index_entry;

// All zeros is an empty map; hx_free(map.entries) ends it.
typedef struct hx_index_map {
    hx_index_entry *entries;
    size_t capacity; // a power of two
    size_t count;
} hx_index_map;

int hx_index_map_find(const hx_index_map *map, uint64_t key);      // or HX_NO_INDEX
bool hx_index_map_set(hx_index_map *map, uint64_t key, int index); // false if memory ran out
void hx_index_map_clear(hx_index_map *map);

// Fold values into a key.
uint64_t hx_hash_word(uint64_t hash, uint64_t word);
uint64_t hx_hash_numbers(uint64_t hash, const double *numbers, size_t count);

#endif

#include "common/list.h"

#include <stdlib.h>
#include <string.h>

#include "common/report.h"

void *list_reserve(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count <= *capacity) {
        return items;
    }
    *capacity = count > 2 * *capacity ? count : 2 * *capacity;
    return example_resize(items, *capacity, item_size);
}

// The entry that holds `key`, or the empty one where it belongs.
static index_entry *entry_for(const index_map *map, uint64_t key) {
    size_t at = (size_t)hash_word(0, key) & (map->capacity - 1);
    while (map->entries[at].index != NO_INDEX && map->entries[at].key != key) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->entries[at];
}

static void grow(index_map *map) {
    index_map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 64;
    map->entries = example_resize(NULL, map->capacity, sizeof *map->entries);
    index_map_clear(map);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].index != NO_INDEX) {
            *entry_for(map, old.entries[i].key) = old.entries[i];
        }
    }
    map->count = old.count;
    free(old.entries);
}

size_t index_map_find(const index_map *map, uint64_t key) {
    return map->count > 0 ? entry_for(map, key)->index : NO_INDEX;
}

void index_map_set(index_map *map, uint64_t key, size_t index) {
    if (2 * map->count >= map->capacity) {
        grow(map);
    }
    index_entry *entry = entry_for(map, key);
    map->count += entry->index == NO_INDEX;
    *entry = (index_entry){key, index};
}

void index_map_clear(index_map *map) {
    if (map->entries) {
        memset(map->entries, 0xFF, map->capacity * sizeof *map->entries); // NO_INDEX
    }
    map->count = 0;
}

uint64_t hash_word(uint64_t hash, uint64_t word) {
    uint64_t bits = (hash * 0xD6E8FEB86659FD93U + word + 1) * 0x9E3779B97F4A7C15U;
    return bits ^ (bits >> 29U);
}

uint64_t hash_numbers(uint64_t hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t word = 0;
        memcpy(&word, &numbers[i], sizeof word);
        hash = hash_word(hash, word);
    }
    return hash;
}

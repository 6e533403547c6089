#include "base/index_map.h"

#include <string.h>

#include "base/memory.h"

// The entry that holds `key`, or the empty one where it belongs.
static hx_index_entry *entry_for(const hx_index_map *map, uint64_t key) {
    size_t at = (size_t)hx_hash_word(0, key) & (map->capacity - 1);
    while (map->entries[at].index != HX_NO_INDEX && map->entries[at].key != key) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->entries[at];
}

static bool grow(hx_index_map *map) {
    hx_index_map old = *map;
    size_t capacity = old.capacity ? 2 * old.capacity : 64;
    hx_index_entry *entries = hx_allocate(capacity, sizeof *entries);
    if (!entries) {
        return false;
    }
    *map = (hx_index_map){entries, capacity, 0};
    hx_index_map_clear(map);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].index != HX_NO_INDEX) {
            *entry_for(map, old.entries[i].key) = old.entries[i];
        }
    }
    map->count = old.count;
    hx_free(old.entries);
    return true;
}

int hx_index_map_find(const hx_index_map *map, uint64_t key) {
    return map->count > 0 ? entry_for(map, key)->index : HX_NO_INDEX;
}

bool hx_index_map_set(hx_index_map *map, uint64_t key, int index) {
    if (2 * map->count >= map->capacity && !grow(map)) {
        return false;
    }
    hx_index_entry *entry = entry_for(map, key);
    map->count += entry->index == HX_NO_INDEX;
    *entry = (hx_index_entry){key, index};
    return true;
}

void hx_index_map_clear(hx_index_map *map) {
    if (map->entries) {
        memset(map->entries, 0xFF, map->capacity * sizeof *map->entries); // HX_NO_INDEX
    }
    map->count = 0;
}

uint64_t hx_hash_word(uint64_t hash, uint64_t word) {
    uint64_t bits = (hash * 0xD6E8FEB86659FD93U + word + 1) * 0x9E3779B97F4A7C15U;
    return bits ^ (bits >> 29U);
}

uint64_t hx_hash_numbers(uint64_t hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t word = 0;
        memcpy(&word, &numbers[i], sizeof word);
        hash = hx_hash_word(hash, word);
    }
    return hash;
}

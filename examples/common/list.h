// Growing arrays, and a map from 64-bit keys to their indices.
#ifndef EXAMPLES_COMMON_LIST_H
#define EXAMPLES_COMMON_LIST_H

#include <stddef.h>
#include <stdint.h>

// All zeros is an empty list; free(list.items) ends it.
#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

#define LIST_ADD(list, ...)                                                                        \
    do {                                                                                           \
        (list).items =                                                                             \
            list_reserve((list).items, (list).count + 1, &(list).capacity, sizeof *(list).items);  \
        (list).items[(list).count] = (__VA_ARGS__);                                                \
        (list).count++;                                                                            \
    } while (0)

// Returns `items`, moved if need be, with room for `count`.
void *list_reserve(void *items, size_t count, size_t *capacity, size_t item_size);

#define NO_INDEX SIZE_MAX

typedef struct index_entry {
    uint64_t key;
    size_t index;
} index_entry;

// All zeros is an empty map; free(map.entries) ends it.
typedef struct index_map {
    index_entry *entries;
    size_t capacity; // a power of two
    size_t count;
} index_map;

size_t index_map_find(const index_map *map, uint64_t key); // or NO_INDEX
void index_map_set(index_map *map, uint64_t key, size_t index);
void index_map_clear(index_map *map);

// Fold values into a key.
uint64_t hash_word(uint64_t hash, uint64_t word);
uint64_t hash_numbers(uint64_t hash, const double *numbers, size_t count);

#endif

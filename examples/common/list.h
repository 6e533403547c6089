// Growing arrays, which end the program if memory runs out.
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

#endif

#include "common/list.h"

#include "common/report.h"

void *list_reserve(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count <= *capacity) {
        return items;
    }
    *capacity = count > 2 * *capacity ? count : 2 * *capacity;
    return example_resize(items, *capacity, item_size);
}

// The memory of placements and of the scratch.
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "dynamics/tree.h"

#define CACHE_LINE 64

void *hx_allocate_lanes(int count, size_t size) {
    size_t bytes = ((size_t)count * size / CACHE_LINE + 1) * CACHE_LINE;
    void *memory = aligned_alloc(CACHE_LINE, bytes);
    return memory ? memset(memory, 0, bytes) : NULL;
}

hexa_status hx_placement_create(const hx_tree *tree, hx_placement **placement) {
    hx_placement *made = hx_allocate_lanes(1, sizeof *made);
    if (!made) {
        return hx_fail_memory();
    }
    made->tree = tree;
    made->frames = hx_allocate_lanes(tree->link_count, sizeof *made->frames);
    made->links = hx_allocate_lanes(tree->link_count, sizeof *made->links);
    if (!made->frames || !made->links) {
        hx_placement_destroy(made);
        return hx_fail_memory();
    }
    *placement = made;
    return HEXA_OK;
}

void hx_placement_destroy(hx_placement *placement) {
    if (placement) {
        free(placement->frames);
        free(placement->links);
        free(placement);
    }
}

static bool allocate_arrays(hx_tree_work *work) {
    int count = work->tree->link_count;
    work->subtrees = hx_allocate_lanes(work->tree->longest_limb + 1, sizeof *work->subtrees);
    work->rows = hx_allocate_lanes(count, sizeof *work->rows);
    work->joints = hx_allocate_lanes(count, sizeof *work->joints);
    work->limb_impulses = hx_allocate_lanes(count, sizeof(hx_real));
    work->blocks = hx_allocate_lanes(work->tree->block_total, sizeof(hx_real));
    work->factors = hx_allocate_lanes(work->tree->block_total, sizeof(hx_real));
    return work->subtrees && work->rows && work->joints && work->limb_impulses && work->blocks &&
           work->factors;
}

hexa_status hx_tree_work_create(const hx_tree *tree, hx_tree_work **work) {
    hx_tree_work *made = hx_allocate_lanes(1, sizeof *made);
    if (!made) {
        return hx_fail_memory();
    }
    made->tree = tree;
    if (!allocate_arrays(made)) {
        hx_tree_work_destroy(made);
        return hx_fail_memory();
    }
    *work = made;
    return HEXA_OK;
}

void hx_tree_work_destroy(hx_tree_work *work) {
    if (!work) {
        return;
    }
    free(work->subtrees);
    free(work->rows);
    free(work->joints);
    free(work->limb_impulses);
    free(work->blocks);
    free(work->factors);
    free(work->contacts);
    free(work->limb_columns);
    free(work->bodies);
    free(work);
}

static hexa_status grow_contacts(hx_tree_work *work, int capacity) {
    size_t column_bytes = 2 * (size_t)work->tree->longest_limb * sizeof(hx_vec3);
    hx_contact_row *contacts = hx_allocate_lanes(capacity, sizeof *contacts);
    hx_vec3 *columns = hx_allocate_lanes(capacity, column_bytes);
    if (!contacts || !columns) {
        free(contacts);
        free(columns);
        return hx_fail_memory();
    }
    free(work->contacts);
    free(work->limb_columns);
    work->contacts = contacts;
    work->limb_columns = columns;
    work->contact_capacity = capacity;
    return HEXA_OK;
}

static hexa_status grow_bodies(hx_tree_work *work, int capacity) {
    hx_loose_work *bodies = hx_allocate_lanes(capacity, sizeof *bodies);
    if (!bodies) {
        return hx_fail_memory();
    }
    free(work->bodies);
    work->bodies = bodies;
    work->body_capacity = capacity;
    return HEXA_OK;
}

hexa_status hx_tree_work_reserve(hx_tree_work *work, int contact_count, int body_count) {
    if (contact_count > work->contact_capacity) {
        HX_TRY(grow_contacts(work, 2 * contact_count));
    }
    return body_count > work->body_capacity ? grow_bodies(work, 2 * body_count) : HEXA_OK;
}

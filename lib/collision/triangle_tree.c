// A mesh as a surface: a tree of boxes over its triangles, and their neighbours.

#include "base/memory.h"
#include "base/random.h"
#include "collision/surface.h"

typedef struct tree_range {
    int node, first, end;
} tree_range;

static bool is_leaf(tree_range range) {
    return range.end - range.first <= HX_LEAF_TRIANGLES;
}

static tree_range half_of(tree_range range, int side) {
    int middle = range.first + (range.end - range.first) / 2;
    return side == 0 ? (tree_range){2 * range.node, range.first, middle}
                     : (tree_range){2 * range.node + 1, middle, range.end};
}

typedef struct tree_entry {
    float center[3]; // of a triangle's box, from the mesh's centre
    int triangle;
} tree_entry;

static int widest_axis(const tree_entry *entries, tree_range range) {
    hx_bounds spread = hx_bounds_empty();
    for (int i = range.first; i < range.end; i++) {
        const float *at = entries[i].center;
        hx_bounds_add(&spread, (hexa_vec3){(double)at[0], (double)at[1], (double)at[2]});
    }
    hexa_vec3 size = hx_bounds_size(&spread);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

// Hoare's selection: leaves no greater entry before the middle, and no lesser one after it.
static void split_at_median(tree_entry *entries, tree_range range, int axis) {
    int middle = half_of(range, 1).first;
    uint64_t seed = (uint64_t)range.node;
    for (int low = range.first, high = range.end - 1; low < high;) {
        float pivot = entries[low + hx_random_below(&seed, high - low + 1)].center[axis];
        int left = low;
        int right = high;
        while (left <= right) {
            for (; entries[left].center[axis] < pivot; left++) {
            }
            for (; entries[right].center[axis] > pivot; right--) {
            }
            if (left <= right) {
                tree_entry kept = entries[left];
                entries[left++] = entries[right];
                entries[right--] = kept;
            }
        }
        low = right < middle ? left : low;
        high = middle < left ? right : high;
    }
}

static hx_bounds bounds_of(const hx_geometry *mesh, int index) {
    return hx_bounds_of_points(hx_mesh_triangle(&mesh->form, index).corners, 3);
}

static hx_bounds build_node(const hx_geometry *mesh, tree_entry *entries, tree_range range) {
    hx_triangle_tree *tree = &mesh->store->tree;
    hx_bounds all = hx_bounds_empty();
    if (is_leaf(range)) {
        for (int i = range.first; i < range.end; i++) {
            hx_bounds own = bounds_of(mesh, entries[i].triangle);
            all = hx_bounds_join(&all, &own);
            tree->order[i] = entries[i].triangle;
        }
    } else {
        split_at_median(entries, range, widest_axis(entries, range));
        for (int side = 0; side < 2; side++) {
            hx_bounds half = build_node(mesh, entries, half_of(range, side));
            all = hx_bounds_join(&all, &half);
        }
    }
    tree->nodes[range.node] = all;
    return all;
}

hexa_status hx_triangle_tree_build(hx_geometry *mesh) {
    tree_range whole = {1, 0, mesh->form.triangle_count};
    tree_range last = whole;
    while (!is_leaf(last)) {
        last = half_of(last, 1);
    }
    HX_ALLOCATE(&mesh->store->arena, mesh->store->tree.nodes, last.node + 1);
    HX_ALLOCATE(&mesh->store->arena, mesh->store->tree.order, whole.end);
    tree_entry *entries = hx_allocate((size_t)whole.end, sizeof *entries);
    if (!entries) {
        return hx_fail_memory();
    }
    for (int i = 0; i < whole.end; i++) {
        hx_bounds own = bounds_of(mesh, i);
        hexa_vec3 at = hexa_vec3_sub(hx_bounds_center(&own), mesh->center);
        entries[i] = (tree_entry){{(float)at.x, (float)at.y, (float)at.z}, i};
    }
    build_node(mesh, entries, whole);
    hx_free(entries);
    return HEXA_OK;
}

static void search_leaf(const hx_geometry *mesh, hx_surface_search *search, tree_range range) {
    for (int i = range.first; i < range.end; i++) {
        int index = mesh->store->tree.order[i];
        hx_triangle triangle = hx_mesh_triangle(&mesh->form, index);
        hx_bounds bounds = hx_bounds_of_points(triangle.corners, 3);
        if (hx_bounds_overlap(&bounds, &search->region)) {
            search->visit(search, index, &triangle);
        }
    }
}

static void search_node(const hx_geometry *mesh, hx_surface_search *search, tree_range range) {
    if (is_leaf(range)) {
        search_leaf(mesh, search, range);
        return;
    }
    const hx_bounds *halves = mesh->store->tree.nodes + 2 * (ptrdiff_t)range.node;
    const double ranks[] = {hx_search_rank(search, &halves[0]), hx_search_rank(search, &halves[1])};
    int nearer = ranks[1] < ranks[0];
    for (int i = 0; i < 2; i++) {
        if (hx_search_takes(search, ranks[nearer ^ i])) {
            search_node(mesh, search, half_of(range, nearer ^ i));
        }
    }
}

void hx_search_mesh(const hx_geometry *mesh, hx_surface_search *search) {
    if (hx_search_takes(search, hx_search_rank(search, &mesh->bounds))) {
        search_node(mesh, search, (tree_range){1, 0, mesh->form.triangle_count});
    }
}

hx_neighbour hx_mesh_neighbour(const hx_geometry *mesh, int index, int edge) {
    int twin = mesh->store->topology.twins[3 * index + edge];
    return twin == HX_NO_TWIN
               ? (hx_neighbour){.index = HX_NO_TWIN}
               : (hx_neighbour){twin / 3, hx_corner_point(mesh, hx_previous_in_triangle(twin))};
}

bool hx_mesh_ring_passes(const hx_geometry *mesh, int index, int corner, hx_ring_test *test,
                         const void *context) {
    hexa_vec3 hub = hx_corner_point(mesh, 3 * index + corner);
    hx_fan fan = hx_fan_of(mesh, hx_corner_vertex(mesh, 3 * index + corner));
    for (int i = 0; i < fan.count; i++) {
        hexa_vec3 ahead = hx_corner_point(mesh, hx_next_in_triangle(fan.corners[i]));
        hexa_vec3 behind = hx_corner_point(mesh, hx_previous_in_triangle(fan.corners[i]));
        if (!test(context, hexa_vec3_sub(ahead, hub)) ||
            !test(context, hexa_vec3_sub(behind, hub))) {
            return false;
        }
    }
    return true;
}

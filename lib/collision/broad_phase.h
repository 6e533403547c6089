// A balanced tree of boxes. Only what moves is looked up in it, so sleepers cost nothing.
#ifndef HEXA_COLLISION_BROAD_PHASE_H
#define HEXA_COLLISION_BROAD_PHASE_H

#include "base/array.h"
#include "collision/ray.h"

#define HX_NO_NODE 0 // node 0 is never used, so all zeros is an empty tree

#define HX_MAX_NEIGHBOURS 47
#define HX_CROWDED (-1)

// What a leaf stands for. The tree only hands it back.
typedef struct hx_proxy {
    void *owner;
    bool compound; // the owner is a group of shapes, not one
} hx_proxy;

typedef struct hx_bvh_node {
    hx_bounds bounds; // a leaf's has a margin, so that small moves leave the tree alone
    int child[2];
    int parent; // or the next free node
    int height; // 0 for a leaf, -1 for a free node
    hx_proxy proxy;
} hx_bvh_node;

typedef struct hx_neighbour_note {
    int node;
    float apart_until; // the two cannot touch while the sum of their odometers is less
} hx_neighbour_note;

// Every leaf whose box overlaps this leaf's, and perhaps some nodes that did so once.
typedef struct hx_neighbours {
    int count; // or HX_CROWDED
    hx_neighbour_note items[HX_MAX_NEIGHBOURS];
} hx_neighbours;

// What lets a search for pairs pass over a leaf without reading its shape. No result depends on it.
typedef struct hx_leaf_log {
    double odometer; // no point of its shape has moved farther since the leaf was attached
    int64_t looked;  // the last pass in which it searched
} hx_leaf_log;

typedef struct hx_broad_phase {
    HX_ARRAY(hx_bvh_node) nodes;
    HX_ARRAY(hx_neighbours) neighbours; // by node; its count is unused
    HX_ARRAY(hx_leaf_log) logs;         // the same
    int root;
    int first_free;
} hx_broad_phase;

// Makes room, so that the next add cannot fail.
bool hx_broad_phase_reserve(hx_broad_phase *tree);

// Returns the leaf.
int hx_broad_phase_add(hx_broad_phase *tree, hx_proxy proxy, const hx_bounds *bounds);
void hx_broad_phase_remove(hx_broad_phase *tree, int leaf);

// `travel` is about how far it will go before each of its next moves.
void hx_broad_phase_move(hx_broad_phase *tree, int leaf, const hx_bounds *bounds, hexa_vec3 travel);

// The same, for a shape of which no point has moved farther than `distance` since its last move.
void hx_broad_phase_glide(hx_broad_phase *tree, int leaf, const hx_bounds *bounds,
                          const hexa_vec3 *travel, double distance);

// Visits, in no fixed order, each leaf that may overlap a box.
typedef void hx_proxy_visitor(void *context, hx_proxy proxy);
void hx_broad_phase_query(const hx_broad_phase *tree, const hx_bounds *bounds,
                          hx_proxy_visitor *visit, void *context);

// The same, and faster for a box within a leaf's own. It may leave out that leaf, which may be
// HX_NO_NODE.
void hx_broad_phase_query_near(const hx_broad_phase *tree, int leaf, const hx_bounds *bounds,
                               hx_proxy_visitor *visit, void *context);

// A leaf's search for what it touches, once in each pass. It may leave out leaves that have
// searched in this pass, and those that are known to be apart from it: the visitor returns a
// distance that the two are apart at least, or 0.
typedef double hx_pair_visitor(void *context, hx_proxy proxy);
void hx_broad_phase_find_pairs(hx_broad_phase *tree, int leaf, const hx_bounds *bounds,
                               int64_t pass, hx_pair_visitor *visit, void *context);

// As a query, for a box of these half extents, whose centre runs along a ray. The visitor may
// shorten the ray.
void hx_broad_phase_cast(const hx_broad_phase *tree, const hx_ray *ray, hexa_vec3 half,
                         hx_proxy_visitor *visit, void *context);

#endif

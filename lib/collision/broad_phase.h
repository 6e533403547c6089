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

// Every leaf whose box overlaps this leaf's, and perhaps some nodes that did so once.
typedef struct hx_neighbours {
    int count; // or HX_CROWDED
    int nodes[HX_MAX_NEIGHBOURS];
} hx_neighbours;

typedef struct hx_broad_phase {
    HX_ARRAY(hx_bvh_node) nodes;
    HX_ARRAY(hx_neighbours) neighbours; // by node; its count is unused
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

// Visits, in no fixed order, each leaf that may overlap a box.
typedef void hx_proxy_visitor(void *context, hx_proxy proxy);
void hx_broad_phase_query(const hx_broad_phase *tree, const hx_bounds *bounds,
                          hx_proxy_visitor *visit, void *context);

// The same, and faster for a box within a leaf's own. It may leave out that leaf, which may be
// HX_NO_NODE.
void hx_broad_phase_query_near(const hx_broad_phase *tree, int leaf, const hx_bounds *bounds,
                               hx_proxy_visitor *visit, void *context);

// The same for a box of these half extents, whose centre runs along a ray. The visitor may shorten
// the ray.
void hx_broad_phase_cast(const hx_broad_phase *tree, const hx_ray *ray, hexa_vec3 half,
                         hx_proxy_visitor *visit, void *context);

#endif

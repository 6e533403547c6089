// The order in which to eliminate a graph's nodes, and the blocks that its factor then has.
#ifndef HEXA_DYNAMICS_ORDERING_H
#define HEXA_DYNAMICS_ORDERING_H

#include "base/array.h"

// A node's rank is its place in the order. Each connected part has consecutive ranks, and a node's
// first later neighbour is its parent in the elimination tree.
typedef struct hx_ordering {
    HX_ARRAY(int) ranks;  // by node
    HX_ARRAY(int) starts; // by rank, and one more: where its later neighbours begin in `later`
    HX_ARRAY(int) later;  // ranks, rising for each node
} hx_ordering;

typedef struct hx_graph_node {
    int first_edge; // or -1
    int edge_count; // of its list, which keeps edges to eliminated nodes for a while
    int degree;
    int mark;
    int round;                    // the last in which a neighbour was eliminated
    int turn;                     // at which it was, or -1
    int first_later, later_count; // its neighbours at that time, among hx_graph::later
    int parent, size, next_rank;  // in the elimination tree
} hx_graph_node;

typedef struct hx_graph_edge {
    int to, next;
} hx_graph_edge;

// Scratch. All zeros is an empty graph.
typedef struct hx_graph {
    HX_ARRAY(hx_graph_node) nodes;
    HX_ARRAY(hx_graph_edge) edges;
    HX_ARRAY(int) remaining;
    HX_ARRAY(int) sequence;
    HX_ARRAY(int) later;
    int stamp;
    bool out_of_memory;
} hx_graph;

// Starts a graph with no edges.
void hx_graph_reset(hx_graph *graph, int node_count);

// Joins each two of some nodes, which may repeat.
void hx_graph_connect(hx_graph *graph, const int *nodes, int count);

// Uses the graph up. False if memory ran out, or if factoring would take more than `budget`
// products of blocks.
bool hx_graph_order(hx_graph *graph, double budget, hx_ordering *ordering);

void hx_graph_free(hx_graph *graph);
void hx_ordering_free(hx_ordering *ordering);

#endif

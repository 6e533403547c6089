// Least degree first, a whole independent set in each round. Leaves go first, since they cause no
// fill. Where there are few, every other node of each chain goes too, which makes the elimination
// tree of a chain about log n deep.
#include "dynamics/ordering.h"

#include <limits.h>

#include "base/memory.h"

#define FEW_LEAVES 8 // fewer than one node in this many

static bool has_room(hx_graph *graph, bool reserved) {
    graph->out_of_memory |= !reserved;
    return !graph->out_of_memory;
}

void hx_graph_reset(hx_graph *graph, int node_count) {
    graph->out_of_memory = false;
    graph->nodes.count = graph->remaining.count = 0;
    graph->edges.count = graph->sequence.count = graph->later.count = graph->stamp = 0;
    if (has_room(graph, HX_RESERVE(graph->nodes, node_count) &&
                            HX_RESERVE(graph->remaining, node_count) &&
                            HX_RESERVE(graph->sequence, node_count))) {
        for (int i = 0; i < node_count; i++) {
            HX_PUT(graph->nodes, ((hx_graph_node){.first_edge = -1, .turn = -1, .size = 1}));
            HX_PUT(graph->remaining, i);
        }
    }
}

static void add_edge(hx_graph *graph, int from, int to) {
    hx_graph_node *node = &graph->nodes.items[from];
    if (has_room(graph, HX_APPEND(graph->edges, ((hx_graph_edge){to, node->first_edge})))) {
        node->first_edge = graph->edges.count - 1;
        node->edge_count++;
        node->degree++;
    }
}

// Marks a node and its neighbours, and drops its edges to nodes that are gone.
static void mark_neighbours(hx_graph *graph, int index) {
    hx_graph_node *nodes = graph->nodes.items;
    nodes[index].mark = ++graph->stamp;
    nodes[index].edge_count = nodes[index].degree;
    for (int *link = &nodes[index].first_edge; *link >= 0;) {
        hx_graph_edge *edge = &graph->edges.items[*link];
        if (nodes[edge->to].turn >= 0) {
            *link = edge->next;
        } else {
            nodes[edge->to].mark = graph->stamp;
            link = &edge->next;
        }
    }
}

// The longest list is never searched, so a hub with many spokes costs no more than a chain.
void hx_graph_connect(hx_graph *graph, const int *nodes, int count) {
    if (graph->out_of_memory || count < 2) {
        return;
    }
    hx_graph_node *all = graph->nodes.items;
    int hub = nodes[0];
    for (int i = 1; i < count; i++) {
        hub = all[nodes[i]].edge_count > all[hub].edge_count ? nodes[i] : hub;
    }
    for (int i = 0; i < count; i++) {
        if (nodes[i] == hub) {
            continue;
        }
        mark_neighbours(graph, nodes[i]);
        for (int k = 0; k < count; k++) {
            if (all[nodes[k]].mark != graph->stamp) {
                all[nodes[k]].mark = graph->stamp;
                add_edge(graph, nodes[i], nodes[k]);
                add_edge(graph, nodes[k], nodes[i]);
            }
        }
    }
}

static void eliminate(hx_graph *graph, int index, int round) {
    hx_graph_node *node = &graph->nodes.items[index];
    if (!has_room(graph, HX_RESERVE(graph->later, graph->later.count + node->degree + 1))) {
        return;
    }
    node->turn = graph->sequence.count;
    node->first_later = graph->later.count;
    node->later_count = node->degree;
    HX_PUT(graph->sequence, index);
    for (int edge = node->first_edge; edge >= 0; edge = graph->edges.items[edge].next) {
        hx_graph_node *neighbour = &graph->nodes.items[graph->edges.items[edge].to];
        if (neighbour->turn < 0) {
            HX_PUT(graph->later, graph->edges.items[edge].to);
            neighbour->degree--;
            neighbour->round = round;
        }
    }
    hx_graph_connect(graph, graph->later.items + node->first_later, node->later_count);
}

static int degree_of_round(const hx_graph *graph) {
    int least = INT_MAX;
    int leaves = 0;
    for (int i = 0; i < graph->remaining.count; i++) {
        int degree = graph->nodes.items[graph->remaining.items[i]].degree;
        least = degree < least ? degree : least;
        leaves += degree <= 1;
    }
    if (least > 2) {
        return least;
    }
    return FEW_LEAVES * leaves >= graph->remaining.count ? 1 : 2;
}

// Returns what it adds to the cost of factoring.
static double run_round(hx_graph *graph, int round) {
    int most = degree_of_round(graph);
    int kept = 0;
    double cost = 0;
    for (int i = 0; i < graph->remaining.count; i++) {
        int index = graph->remaining.items[i];
        const hx_graph_node *node = &graph->nodes.items[index];
        if (node->degree <= most && node->round != round) {
            cost += (node->degree + 1.0) * (node->degree + 2.0) / 2;
            eliminate(graph, index, round);
        } else {
            graph->remaining.items[kept++] = index;
        }
    }
    graph->remaining.count = kept;
    return cost;
}

static void grow_elimination_tree(hx_graph *graph) {
    hx_graph_node *nodes = graph->nodes.items;
    for (int turn = 0; turn < graph->sequence.count; turn++) {
        hx_graph_node *node = &nodes[graph->sequence.items[turn]];
        node->parent = -1;
        for (int k = 0; k < node->later_count; k++) {
            int other = graph->later.items[node->first_later + k];
            bool sooner = node->parent < 0 || nodes[other].turn < nodes[node->parent].turn;
            node->parent = sooner ? other : node->parent;
        }
        if (node->parent >= 0) {
            nodes[node->parent].size += node->size;
        }
    }
}

// Each subtree takes consecutive ranks. That has the same fill, and keeps neighbours close in
// memory.
static void rank_in_postorder(hx_graph *graph, int *ranks) {
    hx_graph_node *nodes = graph->nodes.items;
    int next_root = graph->nodes.count - 1;
    for (int turn = graph->sequence.count - 1; turn >= 0; turn--) {
        int index = graph->sequence.items[turn];
        int *next = nodes[index].parent < 0 ? &next_root : &nodes[nodes[index].parent].next_rank;
        ranks[index] = *next;
        nodes[index].next_rank = *next - 1;
        *next -= nodes[index].size;
    }
}

static void list_later_ranks(const hx_graph *graph, hx_ordering *ordering) {
    const int *ranks = ordering->ranks.items;
    int *starts = ordering->starts.items;
    starts[0] = 0;
    for (int i = 0; i < graph->nodes.count; i++) {
        starts[ranks[i] + 1] = graph->nodes.items[i].later_count;
    }
    for (int rank = 0; rank < graph->nodes.count; rank++) {
        starts[rank + 1] += starts[rank];
    }
    for (int i = 0; i < graph->nodes.count; i++) {
        const hx_graph_node *node = &graph->nodes.items[i];
        int *list = ordering->later.items + starts[ranks[i]];
        for (int k = 0; k < node->later_count; k++) {
            int rank = ranks[graph->later.items[node->first_later + k]];
            int at = k;
            for (; at > 0 && list[at - 1] > rank; at--) {
                list[at] = list[at - 1];
            }
            list[at] = rank;
        }
    }
}

bool hx_graph_order(hx_graph *graph, double budget, hx_ordering *ordering) {
    for (int round = 1; graph->remaining.count > 0 && budget >= 0 && !graph->out_of_memory;
         round++) {
        budget -= run_round(graph, round);
    }
    int count = graph->nodes.count;
    if (budget < 0 || !has_room(graph, HX_RESERVE(ordering->ranks, count) &&
                                           HX_RESERVE(ordering->starts, count + 1) &&
                                           HX_RESERVE(ordering->later, graph->later.count + 1))) {
        return false;
    }
    ordering->ranks.count = count;
    ordering->later.count = graph->later.count;
    grow_elimination_tree(graph);
    rank_in_postorder(graph, ordering->ranks.items);
    list_later_ranks(graph, ordering);
    return true;
}

void hx_graph_free(hx_graph *graph) {
    hx_free(graph->nodes.items);
    hx_free(graph->edges.items);
    hx_free(graph->remaining.items);
    hx_free(graph->sequence.items);
    hx_free(graph->later.items);
}

void hx_ordering_free(hx_ordering *ordering) {
    hx_free(ordering->ranks.items);
    hx_free(ordering->starts.items);
    hx_free(ordering->later.items);
}

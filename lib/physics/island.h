// Islands: the awake dynamic bodies that touch or are jointed, and so are solved together.
#ifndef HEXA_PHYSICS_ISLAND_H
#define HEXA_PHYSICS_ISLAND_H

#include "physics/contact.h"

// Its lists are in a fixed order: by slot, and joints by their first dynamic body.
typedef struct hx_island {
    hx_body **roots;
    hx_pair **pairs;
    hx_constraint **constraints;
    int root_count;
    int pair_count;
    int contact_count; // of all its pairs
    int constraint_count;
    int tree_count;    // multibodies in reduced coordinates
    int maximal_count; // and the others
} hx_island;

// Rebuilt each substep.
typedef struct hx_islands {
    HX_ARRAY(hx_island) all;
    HX_ARRAY(int) leaders; // a union-find forest over the awake roots
    HX_ARRAY(hx_body *) roots;
    HX_ARRAY(hx_pair *) pairs;
    HX_ARRAY(hx_constraint *) constraints;
    HX_ARRAY(hx_constraint *) active; // the same, before they are sorted into islands
} hx_islands;

// ---- island.c

void hx_form_islands(hexa_world *world);

// ---- sleep.c

void hx_sleep_resting_islands(hexa_world *world, double h);

#endif

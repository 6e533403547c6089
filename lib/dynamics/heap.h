// The contacts of a heap of loose bodies, swept in vector lanes of floats.
//
// Contacts that share no body do not affect each other within a sweep, so they are given one colour
// and solved side by side (as Box2D and Box3D do). A colour is cut into sheets of sixteen, whatever
// the width of the lanes, so that every width gives the same bits. The laws are the solver's own,
// compiled for lanes. The island's other contacts stay scalar, and share the same impulses.
#ifndef HEXA_DYNAMICS_HEAP_H
#define HEXA_DYNAMICS_HEAP_H

#include <hexa/math.h>

#include "dynamics/pace.h"

#define HX_SHEET 16

// A body as hx_loose_body has it, but for its centre. Its velocity is counted from that of the
// heap's first body, so that a heap on a fast train loses no digits.
typedef struct hx_heap_mass {
    float linear_factor, spin_factor[9], linear[3], angular[3];
} hx_heap_mass;

// A contact as hx_contact_input has it, with its point at the origin.
typedef struct hx_heap_contact {
    float impulse[3], friction;
    float normal[3], target_speed;
    float surface_velocity[3], compliance;
    float centers[2][4]; // of its sides
} hx_heap_contact;

// A body's whitened impulses, and two floats to spare.
typedef struct hx_heap_body {
    float impulses[8];
} hx_heap_body;

typedef struct hx_sheet {
    int count;
    int bodies[2][HX_SHEET];
} hx_sheet;

typedef struct hx_heap_rows {
    hx_sheet *sheets;
    int sheet_count;
    void *rows;                // hx_heap_stages::sheet_size bytes for each sheet
    hx_heap_contact *contacts; // HX_SHEET for each sheet

    // By body. Number 0 stands for all that does not move, and has no inverse mass.
    hx_heap_mass *masses;
    hx_heap_body *bodies;
} hx_heap_rows;

// As in sweeps.h.
typedef struct hx_heap_sweep {
    bool starts_strides, accelerated;
    double share;
    double square, worst; // out
} hx_heap_sweep;

typedef struct hx_heap_stages {
    size_t sheet_size;

    // Builds the rows, and applies their first impulses.
    void (*build)(const hx_heap_rows *heap, const hx_pace *pace, hexa_vec3 gravity);
    void (*sweep)(const hx_heap_rows *heap, hx_heap_sweep *sweep);
    void (*finish)(const hx_heap_rows *heap); // gives the contacts their impulses
} hx_heap_stages;

// The widest, up to `max_lanes`, that this processor can run.
const hx_heap_stages *hx_best_heap_stages(int max_lanes);

#endif

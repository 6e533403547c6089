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
#define HX_BODY_REALS 19 // in an hx_loose_body

typedef float hx_sheet_reals[HX_SHEET];

// Contacts as hx_contact_input has them. Each has its point at the origin, in a frame that moves
// with its second body's surface. A side that does not move is a body of all zeros.
typedef struct hx_sheet_input {
    hx_sheet_reals bodies[2][HX_BODY_REALS];
    hx_sheet_reals normal[3], impulse[3];
    hx_sheet_reals friction, target_speed, compliance;
} hx_sheet_input;

// A body's whitened impulses, and two floats to spare. Number 0 stands for all that does not move.
typedef struct hx_heap_body {
    float impulses[8];
} hx_heap_body;

typedef struct hx_sheet {
    int count;
    int bodies[2][HX_SHEET];
    int contacts[HX_SHEET]; // in the problem
} hx_sheet;

typedef struct hx_heap_rows {
    hx_sheet *sheets;
    int sheet_count;
    void *rows; // hx_heap_stages::sheet_size bytes for each sheet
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

    // Builds a sheet's rows, and applies their first impulses.
    void (*build)(const hx_heap_rows *heap, int sheet, const hx_sheet_input *input,
                  const hx_pace *pace, hexa_vec3 gravity);
    void (*sweep)(const hx_heap_rows *heap, hx_heap_sweep *sweep);
    void (*read)(const hx_heap_rows *heap, int sheet, hx_sheet_reals impulses[3]);
} hx_heap_stages;

// The widest, up to `max_lanes`, that this processor can run.
const hx_heap_stages *hx_best_heap_stages(int max_lanes);

#endif

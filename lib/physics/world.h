// The inside of a world.
#ifndef HEXA_PHYSICS_WORLD_H
#define HEXA_PHYSICS_WORLD_H

#include <hexa/world.h>

#include "base/fetch.h"
#include "collision/broad_phase.h"
#include "collision/pairs.h"
#include "physics/divergence.h"
#include "physics/island.h"
#include "physics/pool.h"
#include "physics/solve.h"

// The last substep's islands, as hexa_world_stats counts them.
typedef struct hx_island_counts {
    int exact, iterative, reduced, on_ode;
} hx_island_counts;

// The statistics that are counted as a world runs, and which a snapshot keeps.
typedef struct hx_tally {
    double time;
    int64_t substeps;
    int64_t reduced_solves;
    int64_t unconverged;
    int64_t solver_warnings;
    int64_t work;
    hx_island_counts islands;
} hx_tally;

struct hexa_world {
    hexa_world_def def;
    uint32_t tag;               // in ids; a loaded world has that of the saved one
    uint32_t serial;            // among the worlds of this process
    uint32_t births;            // of objects; never rewound
    uint64_t structure;         // a hash of every creation and destruction so far
    hexa_status failure;        // why it stopped in the middle of a step, until it is restored
    hexa_divergence divergence; // the cause of HEXA_ERROR_DIVERGED
    hx_tally tally;
    hx_pace pace; // of this substep, or the last; in snapshots

    hx_pool pools[HX_KIND_COUNT];
    hx_body *ground; // HEXA_BODY_WORLD

    // These have room for every body, so that waking cannot fail.
    HX_ARRAY(hx_body *) awake; // roots; in the order of their slots after hx_settle_wakes()
    HX_ARRAY(hexa_id) moved;   // roots, in the last step
    bool awake_changed;
    int64_t step; // never rewound

    hx_broad_phase broad_phase;
    HX_ARRAY(hx_shape *) planes;
    int obstacle_count; // see hx_shape_is_obstacle()
    int bullet_count;
    int feeler_count; // parts that have a `feel`
    hx_contacts contacts;
    hx_islands islands;
    const hx_island *solving; // null between solves
    hx_back_ends back_ends;
    HX_ARRAY(hexa_event) events;
};

// The object in a slot, or null.
static inline hx_object *hx_object_at(const hexa_world *world, hx_kind kind, int slot) {
    return world->pools[kind].slots.items[slot].object;
}

static inline int hx_slot_count(const hexa_world *world, hx_kind kind) {
    return world->pools[kind].slots.count;
}

static inline hx_body *hx_body_at(const hexa_world *world, uint32_t slot) {
    return (hx_body *)hx_object_at(world, HX_BODY, (int)slot);
}

// A world with more awake bodies does not stay in cache between passes over them.
#define HX_CACHED_BODIES 200

// In a pass over `count` more roots, asks for the memory of those that are soon to come.
static inline void hx_fetch_roots(const hexa_world *world, hx_body *const *roots, int count) {
    if (world->awake.count > HX_CACHED_BODIES && count > 3) {
        hx_fetch(roots[3], sizeof(hx_body));
        if (roots[1]->shapes.count > 0) {
            hx_fetch(roots[1]->shapes.items[0], offsetof(hx_shape, pose));
        }
    }
}

// Stops the step if a reservation in the middle of it failed.
static inline bool hx_world_has_room(hexa_world *world, bool reserved) {
    world->failure = reserved ? world->failure : HEXA_ERROR_MEMORY;
    return reserved;
}

// A hexa_draw_solid::key. Slots take 20 bits, and the world's serial keeps several worlds apart.
static inline uint64_t hx_draw_key(const hexa_world *world, hx_kind kind, const hx_object *object,
                                   int piece) {
    return (uint64_t)(world->serial & 0xFFFFU) << 48U |
           (uint64_t)(object->birth & 0x7FFFFU) << 29U | (uint64_t)(kind == HX_PART) << 28U |
           (uint64_t)(piece & 0xFF) << 20U | object->id.slot;
}

// ---- world.c

// Keeps the worlds that are created from now on from having this tag.
void hx_world_reserve_tag(uint32_t tag);

// Stamps an event with the time and adds it.
void hx_world_report(hexa_world *world, hexa_event event);

// For a call that copies up to `capacity` items and counts them all.
hexa_status hx_check_output(const char *field, const void *items, int capacity, const int *count);

#endif

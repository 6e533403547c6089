// The inside of the solver.
//
// Every impulse is held whitened, that is, multiplied by the inverse of a Cholesky factor of the
// mass. There all inverse masses are 1, so a contact's speed is the dot product of its whitened
// Jacobian with the impulses so far. Loose bodies and trees are whitened by their own factors, and
// what joints connect by its group's: see groups.h.
#ifndef HEXA_DYNAMICS_SOLVER_WORK_H
#define HEXA_DYNAMICS_SOLVER_WORK_H

#include "dynamics/friction_cone.h"
#include "dynamics/heap.h"
#include "dynamics/memory.h"
#include "dynamics/tree_work.h"

// A contact has settled once a sweep changes it by less than this share of its own impulse, or of
// the one that carries its lighter side's weight for a step.
#define HX_TOLERANCE 1e-3

#define HX_MOST_FRICTION 1e6 // stands in for no limit

// Three rows of a whitened Jacobian, over six impulses or over those of a limb.
typedef struct hx_block_term {
    hx_columns columns;
    hx_six *impulses;
} hx_block_term;

typedef struct hx_limb_term {
    hx_trio *columns;
    hx_real *impulses;
    int length;
} hx_limb_term;

// A contact. Its vectors hold a normal part in x and tangent parts in y and z. A joint's row that
// the sweeps take is one too, with x alone.
typedef struct hx_contact_row {
    int block_count, limb_count;
    int path_first, path_count; // its terms in groups, among hx_solver::paths
    int groups[2];              // of its sides, or -1
    bool rests;                 // it is left out of this pass
    bool articulated;           // a side is a link, or is held by joints
    hx_vec3 free_speed;         // with no impulse on any side, less the target
    hx_real softness;           // speed lost to each unit of normal impulse
    hx_vec3 impulse;
    hx_vec3 start, stride; // of the impulse: see sweeps.c
#ifndef HX_LANES
    hx_real slip_softness; // as `softness`, but along the surface
#endif
    hx_real tolerance, widest; // N s: its own load widens the first up to the second
    hx_friction_cone cone;
    hx_limb_term limbs[2];
    hx_block_term blocks[2];
    hx_axes axes;         // their origin is the point
    hx_real lower, upper; // the bounds of a joint's row, N s
    hx_real mass;         // of the lighter side
} hx_contact_row;

typedef struct hx_groups hx_groups;

#define HX_BARRED UINT64_MAX // the colours of a body that cannot be in a heap

typedef struct hx_heap_place {
    int bodies[2]; // as in hx_heap_rows
    int at;        // first its colour or -1; then its place among the sheets, or ~that in `others`
} hx_heap_place;

// The contacts that are swept in lanes: see heap.h.
typedef struct hx_heap {
    const hx_heap_stages *stages;
    const hx_problem *whole; // as it was given
    hx_problem rest;         // the same without those contacts
    int contact_count;       // 0 if there is no heap in this solve
    bool rests;              // as a row does
    int layers; // the most bodies between any one and what holds the heap up, itself included
    double mass_ratio;                 // as in hx_solver
    HX_ARRAY(hx_contact_input) others; // the contacts of `rest`
    HX_ARRAY(hx_heap_place) places;    // for each contact of `whole`
    HX_ARRAY(uint64_t) colours;        // that each body has
    HX_ARRAY(hx_sheet) sheets;
    HX_ARRAY(hx_cache_line) rows;
    HX_ARRAY(hx_heap_contact) contacts;
    HX_ARRAY(hx_heap_mass) masses;
    HX_ARRAY(hx_heap_body) bodies;
    HX_ARRAY(int) search; // for `layers`
} hx_heap;

struct hx_solver {
    const hx_problem *problem;
    hx_solve_report report;

    HX_ARRAY(hx_tree_work) trees;
    HX_ARRAY(hx_subtree) subtrees;
    HX_ARRAY(hx_equation) equations;
    HX_ARRAY(hx_joint_work) joints;
    HX_ARRAY(hx_real) triangles;
    HX_ARRAY(hx_cache_line) limb_scratch;
    int longest_limb;

    HX_ARRAY(hx_six) impulses; // whitened: the loose bodies', the trees', and then the groups'
    HX_ARRAY(hx_six) trends;   // a start and a stride for each of them

    HX_ARRAY(hx_contact_row) contacts; // and after them the joints' rows that the sweeps take
    HX_ARRAY(hx_trio) limb_columns;
    HX_ARRAY(hx_block_term) paths;
    int lone_terms; // of those, the ones on groups of one body, which cost what a loose body's do
    hx_real mass_ratio; // the greatest between two sides of a contact

    hx_groups *groups;
    hx_heap heap;
};

// Lanes take no joints between bodies and no heap, and so never call what those declare.
#ifdef HX_LANES
#define HX_HAS_JOINTS(solver) false
#define HX_HAS_PATHS false
#define HX_HAS_HEAP(solver) false
#define HX_ISLAND_SIZE(solver) 1 // the count of contacts depends on the other lanes
#define HX_FIRST_TWIST(problem) ((problem)->contact_count)
#else
#define HX_FIRST_TWIST(problem) ((problem)->contact_count - (problem)->twist_count)
#define HX_ISLAND_SIZE(solver) ((solver)->contacts.count + (solver)->heap.contact_count)
#define HX_HAS_PATHS true
#define HX_HAS_HEAP(solver) ((solver)->heap.contact_count > 0)
#define HX_HAS_JOINTS(solver) ((solver)->problem->joints != NULL)
#endif

// A side's motion at a point, were no impulse of this solve to act on it.
HX_INLINE hx_spatial free_motion(const hx_solver *solver, hx_side side, hx_vec3 point) {
    if (side.kind == HX_SIDE_LINK) {
        const hx_placement *placed = &solver->trees.items[side.tree].placed;
        hx_spatial own = link_velocity(placed, side.index);
        hx_vec3 linear = spatial_at(own, vec_sub(point, placed->center));
        return (hx_spatial){own.angular, vec_add(placed->center_velocity, linear)};
    }
    if (side.kind == HX_SIDE_LOOSE) {
        const hx_loose_body *body = &solver->problem->bodies[side.index];
        return (hx_spatial){body->angular, loose_velocity_at(body, point)};
    }
    return (hx_spatial){vec_zero(), vec_zero()};
}

// Whether none of these lanes has a contact. The last lanes to settle have few of them.
HX_INLINE bool is_absent(const hx_solver *solver, int contact, hx_mask lanes) {
#ifdef HX_LANES
    return !mask_any(lanes &
                     (solver->problem->contacts[contact].target_speed > real_of(HX_NO_TARGET)));
#else
    (void)solver, (void)contact, (void)lanes;
    return false;
#endif
}

// The speed, in m/s, that counts as settled: what gravity gives in a step, times the tolerance.
HX_INLINE hx_real settled_speed(const hx_problem *problem) {
    hx_real gravity = real_sqrt(vec_dot(problem->gravity, problem->gravity));
    return real_max(gravity, real_of(HX_LEAST_GRAVITY)) *
           real_of(HX_TOLERANCE * problem->pace.recent);
}

#define hx_prepare_contacts HX_VARIANT(hx_prepare_contacts)
#define hx_withdraw_contacts HX_VARIANT(hx_withdraw_contacts)
#define hx_build_contact_rows HX_VARIANT(hx_build_contact_rows)
#define hx_finish_contacts HX_VARIANT(hx_finish_contacts)
#define hx_sweep HX_VARIANT(hx_sweep)

// contact_rows.c. Before a stale side is factored again, its contacts withdraw their impulses from
// their other sides; building then applies them afresh.
void hx_prepare_contacts(hx_solver *solver);
void hx_withdraw_contacts(hx_solver *solver);
void hx_build_contact_rows(hx_solver *solver, hx_mask open);
void hx_finish_contacts(const hx_solver *solver);

#ifndef HX_LANES
#define hx_split_heap HX_VARIANT(hx_split_heap)
#define hx_measure_heap HX_VARIANT(hx_measure_heap)
#define hx_begin_heap HX_VARIANT(hx_begin_heap)
#define hx_sweep_heap HX_VARIANT(hx_sweep_heap)
#define hx_finish_heap HX_VARIANT(hx_finish_heap)
#endif

// heap_colours.c. If there are enough contacts for lanes, takes those out of the solver's problem.
// False if memory ran out.
bool hx_split_heap(hx_solver *solver);

// heap_depth.c. Counts its layers. False if memory ran out.
bool hx_measure_heap(hx_heap *heap);

// heap.c. Finishing gives every contact of the whole problem its impulse.
void hx_begin_heap(hx_solver *solver);
void hx_sweep_heap(hx_solver *solver, hx_heap_sweep *sweep);
void hx_finish_heap(hx_solver *solver);

// sweeps.c. Changes only the `open` lanes, and tells which of them did not settle.
hx_mask hx_sweep(hx_solver *solver, hx_mask open);

#endif

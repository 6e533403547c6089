// A body as the world keeps it.
#ifndef HEXA_PHYSICS_BODY_H
#define HEXA_PHYSICS_BODY_H

#include <hexa/body.h>

#include "base/array.h"
#include "base/frame.h"
#include "base/memory.h"
#include "collision/sweep.h"
#include "dynamics/solver.h"
#include "physics/def_checks.h"
#include "physics/part.h"

typedef struct hx_body hx_body;
typedef struct hx_constraint hx_constraint;
typedef struct hx_multibody hx_multibody;
typedef struct hx_shape hx_shape;

// All of a body that a snapshot keeps.
typedef struct hx_body_state {
    union {
        struct {
            hx_frame frame;
            hexa_vec3 center; // of mass; a body that is not dynamic has it at its origin
            hexa_vec3 linear; // the velocity of `center`
            hexa_vec3 angular;
        };
        hx_link_state as_link; // the same four, for a tree to write
    };
    hexa_vec3 contact_force;
    hexa_quat rotation; // stale for a link in reduced coordinates: use hx_body_pose()
    hx_wrench load;     // the host's, for the whole of the next step
    hx_wrench impulse;  // the host's, which the next step turns into load
    hexa_pose target;
    hexa_body_settings settings;
    double gravity_scale;
    unsigned locks;
    bool bullet;
    bool has_target;
    bool teleported; // the host has put it elsewhere since its last move
    bool stopped;    // its last move was cut short by continuous collision

    // Of a root alone.
    bool loaded; // it or one of its links has a load or an impulse
    bool asleep;
    bool disabled;     // then it is asleep too, and cannot wake
    bool known_asleep; // the host has heard that it sleeps, and not yet that it woke
    bool fell_back;    // its island's loops are known to be over their budget
    double rest_time;
    double earned_energy, unearned_energy; // see energy_audit.c
    uint32_t next_sleeper; // the slot of the next root in a ring of those that fell asleep together
} hx_body_state;

// What its shapes add up to, in its own frame. As they go, `extent` and `thickness` may lag behind.
typedef struct hx_shape_totals {
    hexa_mass mass;
    hx_bounds extent;
    double thickness; // of the thinnest
    double heaviest;  // that `mass` has been, since it was last summed afresh
    int removals;     // since then
} hx_shape_totals;

#define HX_NO_SHAPES ((hx_shape_totals){.extent = hx_bounds_empty(), .thickness = HUGE_VAL})

// Where a motion is cut short, as a share of the substep, and the shift of what it hit there.
typedef struct hx_stop {
    double time;
    hexa_vec3 carried;
} hx_stop;

struct hx_body {
    hx_object object;
    hexa_body_kind kind;
    hx_body *root;           // itself, or a link's base: what sleeps, wakes and joins an island
    hx_multibody *multibody; // if it is a link
    int link;
    bool reduced;     // it is a link that its tree places
    bool anchored;    // it is a fixed base
    int solver_index; // among its island's loose bodies, or for a reduced root its trees
    hx_body_state state;
    hx_wrench push; // from parts, for this substep

    hexa_mass mass;
    hx_frame spin_factor; // as in hx_loose_body, in its own frame
    double linear_factor;
    hexa_mass given_mass;
    bool mass_from_shapes;
    double reach; // how far its shapes extend from `center`
    hx_shape_totals totals;
    HX_ARRAY(hx_shape *) shapes;
    int64_t fast_in; // the last collision pass that found it fast
    hx_stop stop;    // in that pass, at a dynamic body

    // Of a root alone.
    HX_ARRAY(hx_constraint *) constraints; // on it or its links; the world's own body lists none
    bool pushed;                           // it or one of its links has a push
    int awake_index;
    int island;
    int64_t collided_in; // the last collision pass that dealt with it
    int64_t moved_in;    // the last step that moved it
};

static inline bool hx_body_is_dynamic(const hx_body *body) {
    return body->kind == HEXA_BODY_DYNAMIC;
}

static inline bool hx_body_is_movable(const hx_body *body) {
    return hx_body_is_dynamic(body) && !body->anchored;
}

static inline bool hx_body_is_enabled(const hx_body *body) {
    return !body->root->state.disabled;
}

static inline bool hx_body_is_world(const hx_body *body) {
    return body->object.id.slot == 0;
}

static inline hexa_body_id hx_body_id(const hx_body *body) {
    return (hexa_body_id){body->object.id};
}

static inline hexa_pose hx_body_pose(const hx_body *body) {
    return body->reduced ? hx_frame_to_pose(&body->state.frame)
                         : (hexa_pose){body->state.frame.origin, body->state.rotation};
}

// Where `state.center` lies in its own frame.
static inline hexa_vec3 hx_body_pivot(const hx_body *body) {
    return hx_body_is_dynamic(body) ? body->mass.center : (hexa_vec3){0, 0, 0};
}

static inline hexa_vec3 hx_body_velocity_at(const hx_body *body, hexa_vec3 point) {
    hexa_vec3 arm = hexa_vec3_sub(point, body->state.center);
    return hexa_vec3_add(body->state.linear, hexa_vec3_cross(body->state.angular, arm));
}

// All that the host and the parts apply to it in this substep.
static inline hx_wrench hx_body_load(const hx_body *body) {
    return (hx_wrench){hexa_vec3_add(body->state.load.force, body->push.force),
                       hexa_vec3_add(body->state.load.torque, body->push.torque)};
}

// ---- body.c: its life

// Also finds HEXA_BODY_WORLD. The error names `field`.
hexa_status hx_body_find(const hexa_world *world, hexa_body_id id, const char *field,
                         hx_body **body);

// For a call that changes a body: refuses a diverged world and HEXA_BODY_WORLD.
hexa_status hx_body_edit(hexa_world *world, hexa_body_id id, hx_body **body);

// The same, refusing a link too.
hexa_status hx_body_edit_free(hexa_world *world, hexa_body_id id, hx_body **body);

// Makes room for `count` more bodies.
hexa_status hx_body_reserve(hexa_world *world, int count);

// Makes zeroed memory from hx_allocate() a sleeping body of the world, by a def that is known to
// be good.
void hx_body_enter(hexa_world *world, hx_body *body, const hexa_body_def *def);

// The same with memory of its own. Null if that ran out.
hx_body *hx_body_add(hexa_world *world, const hexa_body_def *def);

void hx_body_drop_constraints(hx_body *root);

// A root must have been woken first, unless the whole world is going.
void hx_body_remove(hexa_world *world, hx_body *body);

hexa_status hx_check_body_settings(const hexa_body_settings *settings);
hexa_status hx_check_placement(const char *field, hexa_pose pose);
hexa_status hx_check_bounded(const char *field, hexa_vec3 v, double bound);

// A root and its links, or a lone body as a list of one.
typedef struct hx_body_list {
    hx_body *const *items;
    int count;
} hx_body_list;

hx_body_list hx_body_members(const hx_body *root);

// ---- body_mass.c

// Its totals with one more shape, and without one that it has.
hx_shape_totals hx_totals_with(const hx_body *body, const hx_shape *shape);
hx_shape_totals hx_totals_without(const hx_body *body, const hx_shape *shape);

// The mass that it would have with these totals.
hexa_status hx_body_weigh(const hx_body *body, const hx_shape_totals *totals, hexa_mass *mass);

// After a change of its shapes or its mass. It keeps its frame and its velocities.
void hx_body_refit(hexa_world *world, hx_body *body, const hexa_mass *mass);
void hx_body_take_mass(hx_body *body, const hexa_mass *mass);
void hx_body_measure_reach(hx_body *body);

// ---- body_options.c

hexa_status hx_check_gravity_scale(double scale);
hexa_status hx_check_locks(unsigned locks);
void hx_body_disable(hexa_world *world, hx_body *root);

// ---- body_load.c

void hx_body_begin_step(hx_body *root, double seconds);
void hx_body_clear_pushes(hx_body *root);
void hx_body_drop_loads(hx_body *root);
void hx_body_end_step(hexa_world *world, hx_body *root);

// ---- motion.c

// False if the velocity is not finite.
bool hx_cap_speed(hexa_vec3 *velocity, double cap);
bool hx_is_in_range(hexa_vec3 position);

// Or else by a first-order turn, which is cheaper: see quat_of_turn().
static inline bool hx_body_turns_exactly(const hx_body *body) {
    return body->state.settings.finite_rotation || body->kind == HEXA_BODY_KINEMATIC;
}

// Sets its frame; the caller moves its shapes.
void hx_body_place(hx_body *body, hexa_pose pose);

// Its masses, and the velocities that damping, precession, gravity and its loads give it.
void hx_integrate_free_velocity(const hx_body *body, hexa_vec3 gravity, double h,
                                hx_loose_body *loose);

// The acceleration that its centre has at steady speeds: none, unless it is a link of a tree.
hexa_vec3 hx_body_center_curvature(const hx_body *body);

// False, with the world marked as diverged, if they are not finite.
bool hx_body_cap_speeds(hexa_world *world, hx_body *body);

// Where its velocities take it in a time.
static inline hx_motion hx_body_motion(const hx_body *body, double h) {
    return (hx_motion){body->state.center, hexa_vec3_scale(body->state.linear, h),
                       hexa_vec3_scale(body->state.angular, h)};
}

// Marks the world as diverged if that takes it out of range.
void hx_body_advance(hexa_world *world, hx_body *body, const hx_motion *motion);

// ---- sleep.c

// Wakes all that fell asleep with it, and restarts its wait. A static or disabled body stays
// asleep.
void hx_body_wake(hexa_world *world, hx_body *body);

// Wakes a dynamic sleeper that an awake body touches or pulls. A moving kinematic body also keeps
// it from falling asleep.
void hx_body_wake_touched(hexa_world *world, hx_body *body, const hx_body *by);

// Wakes a shape's body, and those near enough to touch it.
void hx_wake_around(hexa_world *world, hx_shape *shape);

// Puts an awake root to sleep, and all the dynamic ones that joints tie to it.
void hx_sleep_with_partners(hexa_world *world, hx_body *root);

void hx_awake_add(hexa_world *world, hx_body *root);
void hx_awake_remove(hexa_world *world, hx_body *root);

// Puts the awake roots in the order of their slots, and reports those that woke.
void hx_settle_wakes(hexa_world *world);

// Wakes it, and what touches it or is jointed to it.
void hx_body_disturb(hexa_world *world, hx_body *body);

#endif

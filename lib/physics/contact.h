// The contacts of a substep, and the memory of which shapes touch.
#ifndef HEXA_PHYSICS_CONTACT_H
#define HEXA_PHYSICS_CONTACT_H

#include <hexa/world.h>

#include "physics/shape.h"

// One point between two shapes. Both back ends hold it to one law: a leaves b along the normal at
// no less than `target_speed`, less `compliance` times the normal force.
typedef struct hx_contact {
    hexa_vec3 point;
    hexa_vec3 normal; // from b into a
    double depth;
    double target_speed;
    hexa_vec3 force;     // on a; until it is solved, what it has inherited from the last substep
    hexa_vec3 torque;    // the same, of rolling and spinning friction
    hexa_vec3 belt;      // the velocity of b's surface along itself, less a's
    double impact_speed; // of a contact ahead: at which the two would have met
} hx_contact;

// Two shapes that touch, or are about to. A sensor is `a`, and has no contacts; otherwise `a` is
// dynamic. It holds no pointer, so that it can outlive a shape and go into a snapshot.
typedef struct hx_pair {
    uint32_t shape[2]; // slots
    uint32_t shape_generation[2];
    uint32_t body[2];
    uint32_t body_generation[2];
    int first_contact;
    int contact_count;
    int touch_count; // the first of those, which touch now; the rest lie ahead: see continuous.h
    bool touches;
    bool slips; // a side is a tread with a slip curve
    double friction, rolling_friction, spinning_friction, bounce;
    double compliance;
    double closing_speed;    // the fastest at which a contact was struck
    hexa_vec3 resting_force; // of a dormant pair: on a, when it fell asleep
} hx_pair;

// Pairs, in the order of their slots, with their contacts.
typedef struct hx_contact_set {
    HX_ARRAY(hx_pair) pairs;
    HX_ARRAY(hx_contact) contacts;
} hx_contact_set;

typedef struct hx_contacts {
    hx_contact_set now;
    hx_contact_set before;     // the last substep's, while this one's are found and solved
    HX_ARRAY(hx_pair) dormant; // between shapes that both sleep; in no order, and with no contacts
    HX_ARRAY(hx_pair) spare;   // for sorting
    bool dormant_stale;        // a body has woken, or a shape gone, since `dormant` was looked at
    int64_t pass;
} hx_contacts;

static inline bool hx_pair_is_sensor(const hx_pair *pair) {
    return pair->friction < 0;
}

static inline double hx_approach_speed(const hx_body *a, const hx_body *b,
                                       const hx_contact *contact) {
    return hexa_vec3_dot(hexa_vec3_sub(hx_body_velocity_at(b, contact->point),
                                       hx_body_velocity_at(a, contact->point)),
                         contact->normal);
}

// Notes that a contact closes at this speed, and makes it bounce if it should.
static inline void hx_contact_strike(const hexa_world_def *def, hx_pair *pair, hx_contact *contact,
                                     double speed) {
    if (pair->bounce > 0 && speed > def->bounce_speed) {
        contact->target_speed = hx_max(contact->target_speed, pair->bounce * speed);
    }
    pair->closing_speed = hx_max(pair->closing_speed, speed);
}

// Orders pairs by their slots, and those in reused slots by age.
static inline int hx_pair_compare(const hx_pair *a, const hx_pair *b) {
    uint64_t first = (uint64_t)a->shape[0] << 32U | a->shape[1];
    uint64_t second = (uint64_t)b->shape[0] << 32U | b->shape[1];
    if (first == second) {
        first = (uint64_t)a->shape_generation[0] << 32U | a->shape_generation[1];
        second = (uint64_t)b->shape_generation[0] << 32U | b->shape_generation[1];
    }
    return (first > second) - (first < second);
}

// ---- pairs.c

// Finds every contact of an awake body, waking what it touches or is jointed to.
void hx_find_contacts(hexa_world *world);

// ---- contact.c

// By their filters, their kinds and their joints. A sensor must be `a`.
bool hx_shapes_may_meet(const hx_shape *a, const hx_shape *b);

// Collides two shapes whose bounds meet, and adds their pair if they may and do touch. Returns a
// distance that they are apart at least, or 0.
double hx_contacts_try(hexa_world *world, hx_shape *first, hx_shape *second);

// Keeps the last substep's forces on a root that has been put elsewhere from starting the next
// solve.
void hx_contacts_forget_forces(hexa_world *world, const hx_body *root);

// ---- touch.c

// Tells the parts that feel of each touch on their shape or body, sleepers' included.
void hx_contacts_feel(const hexa_world *world);

// Starts a substep's set, keeping the last one as `before`.
void hx_contacts_begin(hexa_world *world);

// Sorts the set, reports the pairs that began and ended, and hands on the forces of the others.
void hx_contacts_end(hexa_world *world);

// One side's shape, or null if it has been destroyed.
hx_shape *hx_pair_shape(const hexa_world *world, const hx_pair *pair, int side);

#endif

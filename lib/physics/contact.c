// From two shapes that touch to the law that their contacts obey.
#include "physics/contact.h"

#include <string.h>

#include "base/check.h"
#include "physics/constraint.h"
#include "physics/continuous/continuous.h"
#include "physics/world.h"

#define SENSOR_FRICTION (-1.0)

static void add_touching(hexa_world *world, hx_pair *pair, const hx_shape *a, const hx_shape *b,
                         const hx_manifold *manifold) {
    const hexa_world_def *def = &world->def;
    hexa_material mixed = hx_mix_materials(&a->state.material, &b->state.material);
    if (a->body->root->state.stopped && !hx_body_is_movable(b->body)) {
        mixed.stiffness = HEXA_UNLIMITED; // a soft surface has bottomed out
    }
    pair->friction = mixed.friction;
    pair->rolling_friction =
        hx_max(a->state.traction.rolling_friction, b->state.traction.rolling_friction);
    pair->spinning_friction =
        hx_max(a->state.traction.spinning_friction, b->state.traction.spinning_friction);
    pair->bounce = mixed.bounce;
    pair->slips = a->tread.peak_slip + b->tread.peak_slip > 0;
    pair->compliance = contact_compliance(def, &mixed, world->pace.step);
    pair->contact_count = pair->touch_count = manifold->count;
    for (int i = 0; i < manifold->count; i++) {
        const hx_touch_point *touch = &manifold->points[i];
        hx_contact *contact =
            &world->contacts.now.contacts.items[world->contacts.now.contacts.count++];
        contact->point = hx_vec3_copy(&touch->point);
        contact->normal = hx_vec3_copy(&touch->normal);
        contact->depth = touch->depth;
        contact->target_speed = parting_speed(def, &mixed, touch->depth, &world->pace);
        contact->force = vec_zero();
        contact->torque = vec_zero();
        contact->belt = vec_zero();
        contact->impact_speed = 0;
        if (pair->bounce > 0) {
            hx_contact_strike(def, pair, contact, hx_approach_speed(a->body, b->body, contact));
        }
    }
}

// A belt that runs keeps what lies on it awake, however slowly it runs.
static void add_belts(hexa_world *world, const hx_pair *pair, hx_shape *a, hx_shape *b) {
    hx_contact *contacts = &world->contacts.now.contacts.items[pair->first_contact];
    for (int i = 0; i < pair->contact_count; i++) {
        contacts[i].belt = vec_sub(hx_shape_belt_velocity(b, contacts[i].normal),
                                   hx_shape_belt_velocity(a, contacts[i].normal));
    }
    hx_body_wake(world, a->body);
}

static void add_contacts(hexa_world *world, hx_pair *pair, hx_shape *a, hx_shape *b,
                         const hx_manifold *manifold, const hx_contacts_ahead *ahead) {
    add_touching(world, pair, a, b, manifold);
    for (int i = 0; i < ahead->count; i++) {
        HX_PUT(world->contacts.now.contacts, ahead->items[i]);
    }
    pair->contact_count += ahead->count;
    if (a->state.has_belt || b->state.has_belt) {
        add_belts(world, pair, a, b);
    }
    hx_body_wake_touched(world, a->body, b->body);
    if (hx_body_is_dynamic(b->body)) {
        hx_body_wake_touched(world, b->body, a->body);
    }
}

// It is a sensor's until it has contacts.
static void start_pair(hx_pair *pair, const hx_shape *a, const hx_shape *b) {
    static const hx_pair blank = {.friction = SENSOR_FRICTION};
    memcpy(pair, &blank, sizeof *pair);
    for (int side = 0; side < 2; side++) {
        const hx_shape *shape = side == 0 ? a : b;
        pair->shape[side] = shape->object.id.slot;
        pair->shape_generation[side] = shape->object.id.generation;
        pair->body[side] = shape->body->object.id.slot;
        pair->body_generation[side] = shape->body->object.id.generation;
    }
}

bool hx_shapes_may_meet(const hx_shape *a, const hx_shape *b) {
    if (!(a->state.filter.mask & b->state.filter.category) ||
        !(b->state.filter.mask & a->state.filter.category) || !hx_body_is_enabled(a->body) ||
        !hx_body_is_enabled(b->body)) {
        return false;
    }
    if (a->sensor) {
        return !b->sensor && !hx_shape_is_band(b) &&
               !(hx_is_ground(hx_shape_kind(a)) && hx_is_ground(hx_shape_kind(b)));
    }
    return (hx_body_is_movable(a->body) || hx_body_is_movable(b->body)) &&
           !hx_constraints_part(a->body, b->body);
}

// The order depends on the shapes alone, not on which of them found the other.
static bool goes_first(const hx_shape *shape, const hx_shape *other) {
    if (shape->sensor != other->sensor) {
        return shape->sensor;
    }
    if (hx_body_is_dynamic(shape->body) != hx_body_is_dynamic(other->body)) {
        return hx_body_is_dynamic(shape->body);
    }
    return shape->object.id.slot < other->object.id.slot;
}

static void keep_on_band(const hx_shape *tread, hx_manifold *manifold) {
    int kept = 0;
    for (int i = 0; i < manifold->count; i++) {
        if (fabs(vec_dot(manifold->points[i].normal, tread->body->state.frame.y)) <=
            tread->tread.band) {
            manifold->points[kept++] = manifold->points[i];
        }
    }
    manifold->count = kept;
}

double hx_contacts_try(hexa_world *world, hx_shape *first, hx_shape *second) {
    bool in_order = goes_first(first, second);
    hx_shape *a = in_order ? first : second;
    hx_shape *b = in_order ? second : first;
    if (!hx_shapes_may_meet(a, b)) {
        return 0;
    }
    hx_manifold manifold;
    hx_collide(hx_shape_placed(a), hx_shape_placed(b), a->sensor ? 1 : world->def.pair_contacts,
               &manifold);
    hx_contacts_ahead ahead;
    ahead.count = 0;
    if (hx_shape_is_band(a) || hx_shape_is_band(b)) {
        keep_on_band(hx_shape_is_band(a) ? a : b, &manifold);
        keep_on_band(hx_shape_is_band(b) ? b : a, &manifold);
    } else if (!a->sensor && (hx_body_is_fast(a->body, world->contacts.pass) ||
                              hx_body_is_fast(b->body, world->contacts.pass))) {
        hx_look_ahead(world, a, b, manifold.count > 0, &ahead);
    }
    hx_contact_set *set = &world->contacts.now;
    int count = manifold.count + ahead.count;
    if (count == 0 ||
        !hx_world_has_room(world, HX_RESERVE(set->pairs, set->pairs.count + 1) &&
                                      HX_RESERVE(set->contacts, set->contacts.count + count))) {
        return manifold.clearance;
    }
    hx_pair *pair = &set->pairs.items[set->pairs.count++];
    start_pair(pair, a, b);
    pair->first_contact = set->contacts.count;
    pair->touches = manifold.count > 0;
    if (!a->sensor) {
        add_contacts(world, pair, a, b, &manifold, &ahead);
    }
    return 0;
}

void hx_contacts_forget_forces(hexa_world *world, const hx_body *root) {
    const hx_contact_set *set = &world->contacts.now;
    for (int i = 0; i < set->pairs.count; i++) {
        const hx_pair *pair = &set->pairs.items[i];
        const hx_shape *a = hx_pair_shape(world, pair, 0);
        const hx_shape *b = hx_pair_shape(world, pair, 1);
        bool on_root = (a && a->body->root == root) || (b && b->body->root == root);
        for (int k = 0; on_root && k < pair->contact_count; k++) {
            hx_contact *contact = &set->contacts.items[pair->first_contact + k];
            contact->force = contact->torque = (hexa_vec3){0, 0, 0};
        }
    }
}

static void copy_contacts(const hexa_world *world, const hx_pair *pair, hexa_contact *out,
                          int room) {
    const hx_shape *a = hx_pair_shape(world, pair, 0);
    const hx_shape *b = hx_pair_shape(world, pair, 1);
    for (int i = 0; i < pair->touch_count && i < room; i++) {
        const hx_contact *contact = &world->contacts.now.contacts.items[pair->first_contact + i];
        out[i] = (hexa_contact){hx_body_id(a->body), hx_body_id(b->body), hx_shape_id(a),
                                hx_shape_id(b),      contact->point,      contact->normal,
                                contact->depth,      contact->force};
    }
}

hexa_status hexa_world_get_contacts(const hexa_world *world, hexa_contact *contacts, int capacity,
                                    int *count) {
    HX_REQUIRE(world);
    HX_TRY(hx_check_output("contacts", contacts, capacity, count));
    *count = 0;
    for (int i = 0; i < world->contacts.now.pairs.count; i++) {
        const hx_pair *pair = &world->contacts.now.pairs.items[i];
        if (!hx_pair_shape(world, pair, 0) || !hx_pair_shape(world, pair, 1)) {
            continue;
        }
        if (*count < capacity) {
            copy_contacts(world, pair, contacts + *count, capacity - *count);
        }
        *count += pair->touch_count;
    }
    return HEXA_OK;
}

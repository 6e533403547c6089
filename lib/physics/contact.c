// From two shapes that touch to the law that their contacts obey.
#include "physics/contact.h"

#include "base/check.h"
#include "physics/collider.h"
#include "physics/constraint.h"
#include "physics/world.h"

#define SENSOR_FRICTION (-1.0)
// The deceleration that a pushed-out body is assumed to have where gravity is weaker, m/s^2.
#define LEAST_SETTLING 1.0

typedef struct surface {
    double friction, bounce, stiffness, damping;
} surface;

// Springs in series. Their dampers count by the square of each one's share of the squeeze, which
// gives the series value for like materials and the softer one's beside a rigid one.
static surface mix(const hexa_material *a, const hexa_material *b) {
    surface mixed = {sqrt(a->friction * b->friction), hx_max(a->bounce, b->bounce), HEXA_UNLIMITED,
                     0};
    double give = 1 / a->stiffness + 1 / b->stiffness;
    if (give > 0) {
        double share = 1 / (a->stiffness * give);
        mixed.stiffness = 1 / give;
        mixed.damping = a->damping * share * share + b->damping * (1 - share) * (1 - share);
    }
    return mixed;
}

// A rigid overlap is mended no faster than gravity can stop by the surface, so that mending it
// makes no hop.
static double parting_speed(const hexa_world_def *def, const surface *mixed, double depth,
                            double h) {
    if (mixed->stiffness < HEXA_UNLIMITED) {
        return hx_min(depth / (h + mixed->damping / mixed->stiffness), def->max_push_speed);
    }
    double excess = hx_max(depth - def->contact_layer, 0);
    double settling = hx_max(hexa_vec3_length(def->gravity), LEAST_SETTLING);
    double lag = settling * h / 2; // gravity first slows it in the substep after this one
    double stoppable = sqrt(lag * lag + 2 * settling * excess) - lag;
    return hx_min(hx_min(def->error_reduction * excess / h, stoppable), def->max_push_speed);
}

static double closing_speed(const hx_shape *a, const hx_shape *b, const hx_touch_point *touch) {
    hexa_vec3 relative = hexa_vec3_sub(hx_body_velocity_at(b->body, touch->point),
                                       hx_body_velocity_at(a->body, touch->point));
    return hexa_vec3_dot(relative, touch->normal);
}

static void add_contacts(hexa_world *world, hx_pair *pair, const hx_shape *a, const hx_shape *b,
                         const hx_manifold *manifold, double h) {
    const hexa_world_def *def = &world->def;
    surface mixed = mix(&a->state.material, &b->state.material);
    pair->friction = mixed.friction;
    pair->compliance = hx_max(1 / (h * mixed.stiffness + mixed.damping), def->compliance);
    pair->contact_count = manifold->count;
    for (int i = 0; i < manifold->count; i++) {
        const hx_touch_point *touch = &manifold->points[i];
        double closing = closing_speed(a, b, touch);
        double rebound = closing > def->bounce_speed ? mixed.bounce * closing : 0;
        double target = hx_max(rebound, parting_speed(def, &mixed, touch->depth, h));
        pair->closing_speed = hx_max(pair->closing_speed, closing);
        HX_PUT(world->contacts.now.contacts,
               ((hx_contact){touch->point, touch->normal, touch->depth, target, {0, 0, 0}}));
    }
}

static hx_pair pair_of(const hx_shape *a, const hx_shape *b) {
    return (hx_pair){
        .shape = {a->object.id.slot, b->object.id.slot},
        .shape_generation = {a->object.id.generation, b->object.id.generation},
        .body = {a->body->object.id.slot, b->body->object.id.slot},
        .body_generation = {a->body->object.id.generation, b->body->object.id.generation},
        .friction = SENSOR_FRICTION};
}

static bool may_meet(const hx_shape *a, const hx_shape *b) {
    if (!(a->state.filter.mask & b->state.filter.category) ||
        !(b->state.filter.mask & a->state.filter.category)) {
        return false;
    }
    if (a->sensor) {
        return !b->sensor && !(hx_is_ground(hx_shape_kind(a)) && hx_is_ground(hx_shape_kind(b)));
    }
    return hx_body_is_dynamic(a->body) && !hx_constraints_part(a->body, b->body);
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

void hx_contacts_try(hexa_world *world, hx_shape *first, hx_shape *second, double h) {
    bool in_order = goes_first(first, second);
    hx_shape *a = in_order ? first : second;
    hx_shape *b = in_order ? second : first;
    if (!may_meet(a, b)) {
        return;
    }
    hx_manifold manifold;
    hx_collide(hx_shape_collider(a), hx_shape_collider(b), a->sensor ? 1 : world->def.pair_contacts,
               &manifold);
    hx_contact_set *set = &world->contacts.now;
    if (manifold.count == 0 ||
        !hx_world_has_room(world,
                           HX_RESERVE(set->pairs, set->pairs.count + 1) &&
                               HX_RESERVE(set->contacts, set->contacts.count + manifold.count))) {
        return;
    }
    hx_pair pair = pair_of(a, b);
    pair.first_contact = set->contacts.count;
    if (!a->sensor) {
        add_contacts(world, &pair, a, b, &manifold, h);
        hx_body_wake_touched(world, a->body, b->body);
        hx_body_wake_touched(world, b->body, a->body);
    }
    HX_PUT(set->pairs, pair);
}

static void clear_forces(const hx_body *root) {
    hx_body_list members = hx_body_members(root);
    for (int i = 0; i < members.count; i++) {
        members.items[i]->state.contact_force = (hexa_vec3){0, 0, 0};
    }
}

void hx_contacts_sum_forces(hexa_world *world) {
    for (int i = 0; i < world->awake.count; i++) {
        clear_forces(world->awake.items[i]);
    }
    const hx_contact_set *set = &world->contacts.now;
    for (int i = 0; i < set->pairs.count; i++) {
        const hx_pair *pair = &set->pairs.items[i];
        hx_body *a = hx_body_at(world, pair->body[0]);
        hx_body *b = hx_body_at(world, pair->body[1]);
        for (int k = 0; k < pair->contact_count; k++) {
            hexa_vec3 force = set->contacts.items[pair->first_contact + k].force;
            a->state.contact_force = hexa_vec3_add(a->state.contact_force, force);
            if (hx_body_is_dynamic(b)) {
                b->state.contact_force = hexa_vec3_sub(b->state.contact_force, force);
            }
        }
    }
}

void hx_contacts_forget_forces(hexa_world *world, const hx_body *root) {
    const hx_contact_set *set = &world->contacts.now;
    for (int i = 0; i < set->pairs.count; i++) {
        const hx_pair *pair = &set->pairs.items[i];
        const hx_shape *a = hx_pair_shape(world, pair, 0);
        const hx_shape *b = hx_pair_shape(world, pair, 1);
        bool on_root = (a && a->body->root == root) || (b && b->body->root == root);
        for (int k = 0; on_root && k < pair->contact_count; k++) {
            set->contacts.items[pair->first_contact + k].force = (hexa_vec3){0, 0, 0};
        }
    }
}

static const hx_pair *find_pair(const hx_contact_set *set, const hx_pair *wanted) {
    int lower = 0;
    int upper = set->pairs.count;
    while (lower < upper) {
        int middle = lower + (upper - lower) / 2;
        int order = hx_pair_compare(&set->pairs.items[middle], wanted);
        if (order == 0) {
            return &set->pairs.items[middle];
        }
        lower = order < 0 ? middle + 1 : lower;
        upper = order < 0 ? upper : middle;
    }
    return NULL;
}

static hx_contact *nearest_of(hx_contact *contacts, int count, hexa_vec3 point) {
    int nearest = 0;
    double least = HUGE_VAL;
    for (int i = 0; i < count; i++) {
        hexa_vec3 apart = hexa_vec3_sub(contacts[i].point, point);
        nearest = hexa_vec3_dot(apart, apart) < least ? i : nearest;
        least = hx_min(least, hexa_vec3_dot(apart, apart));
    }
    return &contacts[nearest];
}

hexa_vec3 hx_contact_last_force(const hx_contacts *contacts, const hx_pair *pair, hexa_vec3 point) {
    const hx_pair *last = find_pair(&contacts->before, pair);
    if (!last || last->contact_count == 0) {
        return (hexa_vec3){0, 0, 0};
    }
    hx_contact *old = &contacts->before.contacts.items[last->first_contact];
    return nearest_of(old, last->contact_count, point)->force;
}

void hx_contacts_inherit_forces(hx_contacts *contacts, const hx_pair *pair) {
    const hx_pair *last = find_pair(&contacts->before, pair);
    hx_contact *heirs = &contacts->now.contacts.items[pair->first_contact];
    for (int i = 0; last && i < last->contact_count; i++) {
        const hx_contact *old = &contacts->before.contacts.items[last->first_contact + i];
        hx_contact *heir = nearest_of(heirs, pair->contact_count, old->point);
        heir->force = hexa_vec3_add(heir->force, old->force);
    }
}

static void copy_contacts(const hexa_world *world, const hx_pair *pair, hexa_contact *out,
                          int room) {
    const hx_shape *a = hx_pair_shape(world, pair, 0);
    const hx_shape *b = hx_pair_shape(world, pair, 1);
    for (int i = 0; i < pair->contact_count && i < room; i++) {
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
        *count += pair->contact_count;
    }
    return HEXA_OK;
}

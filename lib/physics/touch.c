// Which pairs began and ended, by comparing each substep's sorted pairs with the last one's.
#include <string.h>

#include "physics/contact.h"
#include "physics/world.h"

#define SAME_FACE 0.9 // the cosine between two normals
#define SHORT_RUN 12  // pairs, which insertion sorts faster than merging

static hexa_id id_in(const hexa_world *world, uint32_t slot, uint32_t generation) {
    return (hexa_id){slot, generation, world->tag};
}

hx_shape *hx_pair_shape(const hexa_world *world, const hx_pair *pair, int side) {
    return (hx_shape *)hx_object_peek(
        world, HX_SHAPE, id_in(world, pair->shape[side], pair->shape_generation[side]));
}

static void insertion_sort(hx_pair *pairs, int count) {
    for (int i = 1; i < count; i++) {
        if (hx_pair_compare(&pairs[i - 1], &pairs[i]) <= 0) {
            continue;
        }
        hx_pair moving = pairs[i];
        int at = i;
        for (; at > 0 && hx_pair_compare(&pairs[at - 1], &moving) > 0; at--) {
            pairs[at] = pairs[at - 1];
        }
        pairs[at] = moving;
    }
}

// qsort() may allocate, and pairs arrive nearly in order.
static void merge_sort(hx_pair *pairs, int count, hx_pair *spare) {
    if (count <= SHORT_RUN) {
        insertion_sort(pairs, count);
        return;
    }
    int half = count / 2;
    merge_sort(pairs, half, spare);
    merge_sort(pairs + half, count - half, spare);
    if (hx_pair_compare(&pairs[half - 1], &pairs[half]) < 0) {
        return;
    }
    memcpy(spare, pairs, (size_t)half * sizeof *pairs);
    for (int left = 0, right = half, out = 0; left < half; out++) {
        bool right_first = right < count && hx_pair_compare(&pairs[right], &spare[left]) < 0;
        pairs[out] = right_first ? pairs[right++] : spare[left++];
    }
}

static void sort_pairs(hexa_world *world, hx_contact_set *set) {
    if (hx_world_has_room(world, HX_RESERVE(world->contacts.spare, set->pairs.count / 2))) {
        merge_sort(set->pairs.items, set->pairs.count, world->contacts.spare.items);
    }
}

static bool is_dormant(const hexa_world *world, const hx_pair *pair) {
    const hx_shape *a = hx_pair_shape(world, pair, 0);
    const hx_shape *b = hx_pair_shape(world, pair, 1);
    return a && b && a->body->root->state.asleep && b->body->root->state.asleep &&
           hx_body_is_enabled(a->body) && hx_body_is_enabled(b->body);
}

// Pairs that have woken rejoin the last substep's, so that they do not seem to begin again.
static void revive_dormant(hexa_world *world) {
    hx_contacts *contacts = &world->contacts;
    int kept = 0;
    for (int i = 0; i < contacts->dormant.count; i++) {
        hx_pair pair = contacts->dormant.items[i];
        if (is_dormant(world, &pair)) {
            contacts->dormant.items[kept++] = pair;
        } else {
            hx_world_has_room(world, HX_APPEND(contacts->before.pairs, pair));
        }
    }
    contacts->dormant.count = kept;
    contacts->dormant_stale = false;
    sort_pairs(world, &contacts->before);
}

static hexa_body_id body_of(const hexa_world *world, const hx_pair *pair, int side) {
    return pair->body[side] == 0
               ? HEXA_BODY_WORLD
               : (hexa_body_id){id_in(world, pair->body[side], pair->body_generation[side])};
}

static hexa_event event_of(const hexa_world *world, const hx_pair *pair, hexa_event_kind kind) {
    return (hexa_event){.kind = kind,
                        .body_a = body_of(world, pair, 0),
                        .body_b = body_of(world, pair, 1),
                        .shape_a = {id_in(world, pair->shape[0], pair->shape_generation[0])},
                        .shape_b = {id_in(world, pair->shape[1], pair->shape_generation[1])}};
}

static void report_impact(hexa_world *world, const hx_pair *pair, const hx_contact *contact,
                          double speed) {
    hexa_event event = event_of(world, pair, HEXA_EVENT_CONTACT_BEGIN);
    event.point = contact->point;
    event.normal = contact->normal;
    event.speed = speed;
    hx_world_report(world, event);
}

static void begin_pair(hexa_world *world, const hx_pair *pair) {
    if (hx_pair_is_sensor(pair)) {
        hx_world_report(world, event_of(world, pair, HEXA_EVENT_SENSOR_BEGIN));
        return;
    }
    const hx_contact *contacts = &world->contacts.now.contacts.items[pair->first_contact];
    double speed = pair->closing_speed;
    for (int i = 0; i < pair->touch_count; i++) {
        speed = hx_max(speed, hx_approach_speed(hx_body_at(world, pair->body[0]),
                                                hx_body_at(world, pair->body[1]), &contacts[i]));
    }
    report_impact(world, pair, contacts, speed);
}

static void end_pair(hexa_world *world, const hx_pair *pair) {
    hx_world_report(
        world, event_of(world, pair,
                        hx_pair_is_sensor(pair) ? HEXA_EVENT_SENSOR_END : HEXA_EVENT_CONTACT_END));
}

// Whether a contact ahead was reached in its substep.
static bool has_landed(const hx_contact *contact) {
    return vec_dot(contact->force, contact->normal) > 0;
}

// Two shapes that met and parted within the last substep.
static void report_graze(hexa_world *world, const hx_pair *pair) {
    for (int i = 0; i < pair->contact_count; i++) {
        hx_contact contact = world->contacts.before.contacts.items[pair->first_contact + i];
        if (has_landed(&contact)) {
            contact.point = vec_add_scaled(contact.point, contact.normal, contact.depth);
            report_impact(world, pair, &contact, contact.impact_speed);
            end_pair(world, pair);
            return;
        }
    }
}

static hexa_vec3 force_of(const hx_contact_set *set, const hx_pair *pair) {
    hexa_vec3 sum = pair->resting_force;
    for (int i = 0; i < pair->contact_count; i++) {
        sum = vec_add(sum, set->contacts.items[pair->first_contact + i].force);
    }
    return sum;
}

// Sleepers are not collided, so their pair is missing without having ended.
static void lose_pair(hexa_world *world, hx_pair pair) {
    if (!pair.touches) {
        report_graze(world, &pair);
    } else if (is_dormant(world, &pair)) {
        pair.resting_force = force_of(&world->contacts.before, &pair);
        pair.contact_count = pair.touch_count = 0;
        hx_world_has_room(world, HX_APPEND(world->contacts.dormant, pair));
    } else {
        end_pair(world, &pair);
    }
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

static bool was_teleported(const hexa_world *world, const hx_pair *pair) {
    const hx_body *b = hx_body_at(world, pair->body[1]);
    return hx_body_at(world, pair->body[0])->state.teleported ||
           (hx_body_is_dynamic(b) && b->state.teleported);
}

// The warm start: each of a pair's last forces travels with the first body, and goes to the nearest
// point that the pair has now. A contact that has landed hands on the speed that it took away, for
// the bounce and the event.
static void inherit(hexa_world *world, hx_pair *pair, const hx_pair *last) {
    hx_contacts *contacts = &world->contacts;
    hx_contact *heirs = &contacts->now.contacts.items[pair->first_contact];
    hexa_vec3 velocity = hx_body_at(world, pair->body[0])->state.linear;
    for (int i = 0; pair->touch_count > 0 && i < last->contact_count; i++) {
        const hx_contact *old = &contacts->before.contacts.items[last->first_contact + i];
        hx_contact *heir = pair->touch_count == 1
                               ? heirs
                               : nearest_of(heirs, pair->touch_count,
                                            vec_add_scaled(old->point, velocity, world->pace.step));
        if (i < last->touch_count) {
            heir->force = hexa_vec3_add(heir->force, old->force);
            heir->torque = hexa_vec3_add(heir->torque, old->torque);
        } else if (has_landed(old) && vec_dot(old->normal, heir->normal) > SAME_FACE &&
                   !was_teleported(world, pair)) {
            hx_contact_strike(&world->def, pair, heir, old->impact_speed);
        }
    }
}

// `last` is null for a new pair.
static void keep_pair(hexa_world *world, hx_pair *pair, const hx_pair *last) {
    bool touched = last && last->touches;
    if (last) {
        inherit(world, pair, last);
    }
    if (pair->touches != touched) {
        (touched ? end_pair : begin_pair)(world, pair);
    }
}

void hx_contacts_begin(hexa_world *world) {
    hx_contacts *contacts = &world->contacts;
    hx_contact_set spent = contacts->before;
    contacts->before = contacts->now;
    contacts->now = spent;
    contacts->now.pairs.count = 0;
    contacts->now.contacts.count = 0;
    contacts->pass++;
}

void hx_contacts_end(hexa_world *world) {
    hx_contact_set *now = &world->contacts.now;
    const hx_contact_set *before = &world->contacts.before;
    sort_pairs(world, now);
    if (world->contacts.dormant_stale) {
        revive_dormant(world);
    }
    for (int i = 0, k = 0; i < now->pairs.count || k < before->pairs.count;) {
        int order = i == now->pairs.count ? 1
                    : k == before->pairs.count
                        ? -1
                        : hx_pair_compare(&now->pairs.items[i], &before->pairs.items[k]);
        if (order > 0) {
            lose_pair(world, before->pairs.items[k]);
        } else {
            keep_pair(world, &now->pairs.items[i], order == 0 ? &before->pairs.items[k] : NULL);
        }
        i += order <= 0;
        k += order >= 0;
    }
}

static void tell_parts(const hx_object *host, hexa_vec3 force) {
    for (hx_part *part = host->parts; part; part = part->sibling) {
        if (part->type->feel) {
            part->type->feel(part, force);
        }
    }
}

static void feel_pairs(const hexa_world *world, const hx_pair *pairs, int count) {
    for (int i = 0; i < count; i++) {
        hexa_vec3 force = force_of(&world->contacts.now, &pairs[i]);
        bool felt =
            !hx_pair_is_sensor(&pairs[i]) && (pairs[i].touches || vec_dot(force, force) > 0);
        for (int side = 0; felt && side < 2; side++, force = vec_scale(force, -1)) {
            const hx_shape *shape = hx_pair_shape(world, &pairs[i], side);
            if (shape) {
                tell_parts(&shape->object, force);
                tell_parts(&shape->body->object, force);
            }
        }
    }
}

void hx_contacts_feel(const hexa_world *world) {
    const hx_contacts *contacts = &world->contacts;
    if (world->feeler_count > 0) {
        feel_pairs(world, contacts->now.pairs.items, contacts->now.pairs.count);
        feel_pairs(world, contacts->dormant.items, contacts->dormant.count);
    }
}

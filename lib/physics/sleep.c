// The list of awake roots, and how islands leave and rejoin it.
#include "physics/constraint.h"
#include "physics/multibody/multibody.h"
#include "physics/world.h"

static void report(hexa_world *world, hexa_event_kind kind, const hx_body *root) {
    hx_world_report(world, (hexa_event){.kind = kind, .body_a = hx_body_id(root)});
}

void hx_awake_add(hexa_world *world, hx_body *root) {
    root->awake_index = world->awake.count;
    HX_PUT(world->awake, root);
    world->awake_changed = true;
}

void hx_awake_remove(hexa_world *world, hx_body *root) {
    hx_body *last = world->awake.items[--world->awake.count];
    world->awake.items[root->awake_index] = last;
    last->awake_index = root->awake_index;
    world->awake_changed = true;
    root->state.asleep = true;
    root->state.next_sleeper = root->object.id.slot;
}

static void wake_ring(hexa_world *world, hx_body *first) {
    for (hx_body *root = first; root->state.asleep;
         root = hx_body_at(world, root->state.next_sleeper)) {
        root->state.asleep = false;
        root->state.rest_time = 0;
        hx_awake_add(world, root);
    }
    world->contacts.dormant_stale = true;
}

void hx_body_wake(hexa_world *world, hx_body *body) {
    hx_body *root = body->root;
    if (root->kind != HEXA_BODY_STATIC && root->state.asleep && !root->state.disabled) {
        wake_ring(world, root);
    }
    root->state.rest_time = 0;
}

static bool is_moving(const hx_body *body) {
    return hexa_vec3_length(body->state.linear) + hexa_vec3_length(body->state.angular) > 0;
}

void hx_body_wake_touched(hexa_world *world, hx_body *body, const hx_body *by) {
    bool driven = by->kind == HEXA_BODY_KINEMATIC && is_moving(by);
    if (hx_body_is_dynamic(body) && (body->root->state.asleep || driven)) {
        hx_body_wake(world, body);
    }
}

typedef struct disturbance {
    hexa_world *world;
    hx_shape *shape;
} disturbance;

static void wake_if_reached(void *context, hx_shape *other) {
    const disturbance *by = context;
    if (hx_shape_kind(other) == HEXA_GEOMETRY_PLANE) {
        hx_body_wake(by->world, other->body);
        return;
    }
    hx_bounds near = hx_bounds_grow(&other->bounds, by->world->def.contact_layer);
    if (hx_bounds_reach(&near, hx_shape_placed(by->shape))) {
        hx_body_wake(by->world, other->body);
    }
}

void hx_wake_around(hexa_world *world, hx_shape *shape) {
    disturbance by = {world, shape};
    hx_bounds near = hx_bounds_grow(&shape->bounds, world->def.contact_layer);
    if (hx_body_is_enabled(shape->body)) {
        hx_body_wake(world, shape->body);
        hx_shapes_in_bounds(world, &near, wake_if_reached, &by);
    }
}

static void wake_around_shape(void *world, hx_shape *shape) {
    hx_wake_around(world, shape);
}

void hx_body_disturb(hexa_world *world, hx_body *body) {
    const hx_body *root = body->root;
    hx_body_wake(world, body);
    hx_shapes_of(root, wake_around_shape, world);
    for (int i = 0; i < root->constraints.count; i++) {
        hx_constraint_disturb(root->constraints.items[i]);
    }
}

// A heap sort, since qsort() may allocate.
static void sift_down(hx_body **heap, int count, int from) {
    hx_body *sinking = heap[from];
    int at = from;
    for (int child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1]->object.id.slot > heap[child]->object.id.slot;
        if (heap[child]->object.id.slot < sinking->object.id.slot) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

static void sort_by_slot(hx_body **roots, int count) {
    for (int i = count / 2 - 1; i >= 0; i--) {
        sift_down(roots, count, i);
    }
    for (int end = count - 1; end > 0; end--) {
        hx_body *greatest = roots[0];
        roots[0] = roots[end];
        roots[end] = greatest;
        sift_down(roots, end, 0);
    }
}

void hx_settle_wakes(hexa_world *world) {
    if (!world->awake_changed) {
        return;
    }
    world->awake_changed = false;
    sort_by_slot(world->awake.items, world->awake.count);
    for (int i = 0; i < world->awake.count; i++) {
        hx_body *root = world->awake.items[i];
        root->awake_index = i;
        if (root->state.known_asleep && hx_body_is_dynamic(root)) {
            report(world, HEXA_EVENT_WAKE, root);
        }
        root->state.known_asleep = false;
    }
}

static bool is_at_rest(const hx_body *root, double sleep_speed) {
    if (!root->state.settings.can_sleep || root->state.loaded) {
        return false;
    }
    hx_body_list members = hx_body_members(root);
    for (int i = 0; i < members.count; i++) {
        const hx_body *body = members.items[i];
        if (hexa_vec3_length(body->state.linear) +
                body->reach * hexa_vec3_length(body->state.angular) >=
            sleep_speed) {
            return false;
        }
    }
    return !root->multibody || !hx_multibody_is_driven(root->multibody);
}

// It is left in a ring of its own.
static void halt(hexa_world *world, hx_body *root) {
    hx_awake_remove(world, root);
    root->state.known_asleep = true;
    root->state.linear = root->state.angular = (hexa_vec3){0, 0, 0};
    if (root->multibody) {
        hx_multibody_halt(root->multibody);
    }
}

static void put_to_sleep(hexa_world *world, const hx_island *island) {
    for (int i = 0; i < island->root_count; i++) {
        hx_body *root = island->roots[i];
        halt(world, root);
        root->state.next_sleeper = island->roots[(i + 1) % island->root_count]->object.id.slot;
        report(world, HEXA_EVENT_SLEEP, root);
    }
}

// The ring is also the queue: each partner joins it right after the root that found it.
void hx_sleep_with_partners(hexa_world *world, hx_body *root) {
    halt(world, root);
    hx_body *member = root;
    do {
        hx_body_drop_loads(member);
        for (int i = 0; i < 2 * member->constraints.count; i++) {
            const hx_constraint *constraint = member->constraints.items[i / 2];
            hx_body *partner = constraint->body[i % 2]->root;
            if (hx_constraint_is_active(constraint) && hx_body_is_dynamic(partner) &&
                !partner->state.asleep) {
                halt(world, partner);
                partner->state.next_sleeper = member->state.next_sleeper;
                member->state.next_sleeper = partner->object.id.slot;
            }
        }
        member = hx_body_at(world, member->state.next_sleeper);
    } while (member != root);
}

// Backward, since each one leaves the list.
static void sleep_still_kinematics(hexa_world *world) {
    for (int i = world->awake.count - 1; i >= 0; i--) {
        hx_body *root = world->awake.items[i];
        if (root->kind == HEXA_BODY_KINEMATIC && !is_moving(root)) {
            root->state.has_target = false;
            hx_awake_remove(world, root);
        }
    }
}

void hx_sleep_resting_islands(hexa_world *world, double h) {
    sleep_still_kinematics(world);
    for (int i = 0; i < world->islands.all.count; i++) {
        const hx_island *island = &world->islands.all.items[i];
        double shortest_rest = HUGE_VAL;
        for (int k = 0; k < island->root_count; k++) {
            hx_body_state *state = &island->roots[k]->state;
            state->rest_time =
                is_at_rest(island->roots[k], world->def.sleep_speed) ? state->rest_time + h : 0;
            shortest_rest = hx_min(shortest_rest, state->rest_time);
        }
        // Whatever wakes a body each substep must keep it awake, however short the wait.
        if (shortest_rest > hx_max(world->def.sleep_time, 1.5 * h)) {
            put_to_sleep(world, island);
        }
    }
}

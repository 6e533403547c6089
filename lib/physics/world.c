// A world's life, settings and reports.
#include "physics/world.h"

#include <stdatomic.h>

#include "base/check.h"
#include "base/memory.h"
#include "physics/constraint.h"
#include "physics/multibody/multibody.h"

#define MOST_ITERATIONS 1000
#define MAX_GRAVITY 1e6

hexa_world_def hexa_world_def_default(void) {
    return (hexa_world_def){
        .cookie = HX_COOKIE(hexa_world_def),
        .gravity = {0, 0, -9.81},
        .max_substep = 0.005,
        .error_reduction = 0.2,
        .compliance = 1e-10,
        .contact_layer = 0.0002,
        .max_push_speed = 2,
        .bounce_speed = 0.2,
        .pair_contacts = 4,
        .stepper = HEXA_STEPPER_AUTO,
        .exact_rows = 512,
        .iterations = 8,
        .sleep_speed = 0.01,
        .sleep_time = 0.5,
        .max_speed = 1000,
        .max_spin = 1000,
        .continuous = HEXA_CONTINUOUS_STATIC,
        .lower_bound = {-HEXA_UNLIMITED, -HEXA_UNLIMITED, -HEXA_UNLIMITED},
        .upper_bound = {HEXA_UNLIMITED, HEXA_UNLIMITED, HEXA_UNLIMITED},
    };
}

static hexa_status check_solving(const hexa_world_def *def) {
    HX_TRY(hx_check(def->max_substep >= HEXA_MIN_STEP && def->max_substep <= 1, "max_substep",
                    "must be from 1e-9 to 1 s", def->max_substep));
    HX_TRY(hx_check_fraction("error_reduction", def->error_reduction));
    HX_TRY(hx_check(def->compliance >= 1e-10 && def->compliance <= 1, "compliance",
                    "must be from 1e-10 to 1", def->compliance));
    HX_TRY(hx_check_index("stepper", def->stepper, HEXA_STEPPER_ITERATIVE + 1));
    HX_TRY(hx_check_non_negative("exact_rows", def->exact_rows));
    return hx_check(def->iterations >= 1 && def->iterations <= MOST_ITERATIONS, "iterations",
                    "must be from 1 to 1000", def->iterations);
}

static hexa_status check_speed(const char *field, double speed) {
    return hx_check(speed >= 0 && speed <= HEXA_MAX_SPEED, field, "must be from 0 to 1e4", speed);
}

static hexa_status check_def(const hexa_world_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_bounded("gravity", def->gravity, MAX_GRAVITY));
    HX_TRY(check_solving(def));
    HX_TRY(hx_check_index("continuous", def->continuous, HEXA_CONTINUOUS_ALL + 1));
    HX_TRY(hx_check_non_negative("contact_layer", def->contact_layer));
    HX_TRY(hx_check_cap("max_push_speed", def->max_push_speed));
    HX_TRY(hx_check_cap("bounce_speed", def->bounce_speed));
    HX_TRY(hx_check(def->pair_contacts >= 1 && def->pair_contacts <= HEXA_MAX_PAIR_CONTACTS,
                    "pair_contacts", "must be from 1 to 16", def->pair_contacts));
    HX_TRY(hx_check_non_negative("sleep_speed", def->sleep_speed));
    HX_TRY(hx_check_cap("sleep_time", def->sleep_time));
    HX_TRY(hx_check_non_negative("ink_evaporation", def->ink_evaporation));
    HX_TRY(hx_check_world_bounds(def));
    HX_TRY(check_speed("max_speed", def->max_speed));
    return check_speed("max_spin", def->max_spin);
}

static atomic_uint worlds_made;

// A tag near the end would bring the count round to those that are in use.
void hx_world_reserve_tag(uint32_t tag) {
    unsigned made = atomic_load(&worlds_made);
    while (made < tag && tag < INT32_MAX &&
           !atomic_compare_exchange_weak(&worlds_made, &made, tag)) {
    }
}

static uint32_t next_tag(void) {
    return atomic_fetch_add(&worlds_made, 1) % (UINT32_MAX - 1) + 1;
}

static bool add_ground(hexa_world *world) {
    hexa_body_def def = hexa_body_def_default();
    def.kind = HEXA_BODY_STATIC;
    def.mass_from_shapes = false;
    world->ground = hx_body_reserve(world, 1) == HEXA_OK ? hx_body_add(world, &def) : NULL;
    if (world->ground) {
        world->ground->object.id = HEXA_BODY_WORLD.id;
    }
    return world->ground != NULL;
}

hexa_status hexa_world_create(const hexa_world_def *def, hexa_world **world) {
    HX_TRY(check_def(def));
    HX_REQUIRE(world);
    hexa_world *made = hx_allocate(1, sizeof *made);
    if (!made) {
        return hx_fail_memory();
    }
    made->def = *def;
    made->tag = made->serial = next_tag();
    made->back_ends.build = hx_best_solver();
    if (made->back_ends.build->create(&made->back_ends.solver) != HEXA_OK || !add_ground(made)) {
        hexa_world_destroy(made);
        return hx_fail_memory();
    }
    *world = made;
    return HEXA_OK;
}

static void destroy_object(hexa_world *world, hx_kind kind, hx_object *object) {
    if (kind == HX_PART) {
        hx_part_destroy((hx_part *)object);
    } else if (kind == HX_JOINT) {
        hx_constraint_destroy((hx_constraint *)object);
    } else if (kind == HX_MULTIBODY) {
        hx_multibody_remove(world, (hx_multibody *)object);
    } else {
        hx_body_remove(world, (hx_body *)object);
    }
}

// Newest first, which is the cheap end of each list.
static void destroy_all(hexa_world *world, hx_kind kind) {
    for (int slot = hx_slot_count(world, kind) - 1; slot >= 0; slot--) {
        if (hx_object_at(world, kind, slot)) {
            destroy_object(world, kind, hx_object_at(world, kind, slot));
        }
    }
}

static void free_arrays(hexa_world *world) {
    const hx_contacts *contacts = &world->contacts;
    const hx_islands *islands = &world->islands;
    void *const arrays[] = {
        world->awake.items,
        world->moved.items,
        world->broad_phase.nodes.items,
        world->broad_phase.neighbours.items,
        world->broad_phase.logs.items,
        world->planes.items,
        world->events.items,
        contacts->now.pairs.items,
        contacts->now.contacts.items,
        contacts->before.pairs.items,
        contacts->before.contacts.items,
        contacts->dormant.items,
        contacts->spare.items,
        islands->all.items,
        islands->leaders.items,
        islands->roots.items,
        islands->pairs.items,
        islands->constraints.items,
        islands->active.items,
    };
    for (int i = 0; i < HX_COUNT_OF(arrays); i++) {
        hx_free(arrays[i]);
    }
    for (int kind = 0; kind < HX_KIND_COUNT; kind++) {
        hx_free(world->pools[kind].slots.items);
    }
}

void hexa_world_destroy(hexa_world *world) {
    if (!world) {
        return;
    }
    destroy_all(world, HX_PART);
    destroy_all(world, HX_JOINT);
    destroy_all(world, HX_MULTIBODY);
    destroy_all(world, HX_BODY);
    hx_back_ends_free(&world->back_ends);
    free_arrays(world);
    hx_free(world);
}

hexa_status hx_world_check(const hexa_world *world) {
    HX_REQUIRE(world);
    if (world->failure == HEXA_ERROR_MEMORY) {
        return hx_fail(HEXA_ERROR_MEMORY, "world",
                       "ran out of memory in a step: restore it or destroy it");
    }
    return world->failure == HEXA_OK ? HEXA_OK : hx_fail_divergence(&world->divergence);
}

hexa_status hexa_world_get_def(const hexa_world *world, hexa_world_def *def) {
    HX_REQUIRE(world);
    HX_REQUIRE(def);
    *def = world->def;
    return HEXA_OK;
}

hexa_status hexa_world_set_def(hexa_world *world, const hexa_world_def *def) {
    HX_TRY(hx_world_check(world));
    HX_TRY(check_def(def));
    bool new_gravity = hexa_vec3_distance(def->gravity, world->def.gravity) > 0;
    world->def = *def;
    for (int slot = 0; new_gravity && slot < hx_slot_count(world, HX_BODY); slot++) {
        hx_body *body = hx_body_at(world, (uint32_t)slot);
        if (body) {
            hx_body_wake(world, body);
        }
    }
    return HEXA_OK;
}

void hx_world_report(hexa_world *world, hexa_event event) {
    event.time = world->tally.time;
    hx_world_has_room(world, HX_APPEND(world->events, event));
}

hexa_status hexa_world_get_events(const hexa_world *world, const hexa_event **events, int *count) {
    HX_REQUIRE(world);
    HX_REQUIRE(events);
    HX_REQUIRE(count);
    *events = world->events.items;
    *count = world->events.count;
    return HEXA_OK;
}

hexa_status hx_check_output(const char *field, const void *items, int capacity, const int *count) {
    HX_REQUIRE(count);
    HX_TRY(hx_check_non_negative("capacity", capacity));
    return items || capacity == 0
               ? HEXA_OK
               : hx_fail(HEXA_ERROR_ARGUMENT, field, "must not be null unless capacity is 0");
}

hexa_status hexa_world_get_moves(const hexa_world *world, hexa_body_move *moves, int capacity,
                                 int *count) {
    HX_REQUIRE(world);
    HX_TRY(hx_check_output("moves", moves, capacity, count));
    *count = 0;
    for (int i = 0; i < world->moved.count; i++) {
        const hx_body *root = (hx_body *)hx_object_peek(world, HX_BODY, world->moved.items[i]);
        hx_body_list members = root ? hx_body_members(root) : (hx_body_list){0};
        for (int k = 0; k < members.count; k++, ++*count) {
            const hx_body *body = members.items[k];
            if (*count < capacity) {
                moves[*count] =
                    (hexa_body_move){hx_body_id(body), hx_body_pose(body), body->object.user};
            }
        }
    }
    return HEXA_OK;
}

hexa_status hexa_world_get_stats(const hexa_world *world, hexa_world_stats *stats) {
    HX_REQUIRE(world);
    HX_REQUIRE(stats);
    const hx_tally *tally = &world->tally;
    *stats = (hexa_world_stats){.time = tally->time,
                                .bodies = world->pools[HX_BODY].count - 1,
                                .shapes = world->pools[HX_SHAPE].count,
                                .joints = world->pools[HX_JOINT].count,
                                .multibodies = world->pools[HX_MULTIBODY].count,

                                .exact_islands = tally->islands.exact,
                                .iterative_islands = tally->islands.iterative,
                                .reduced_islands = tally->islands.reduced,
                                .substeps = tally->substeps,
                                .reduced_solves = tally->reduced_solves,
                                .unconverged = tally->unconverged,
                                .solver_warnings = tally->solver_warnings,
                                .ode_islands = tally->islands.on_ode,
                                .solver_work = tally->work};
    for (int i = 0; i < world->contacts.now.pairs.count; i++) {
        stats->contacts += world->contacts.now.pairs.items[i].touch_count;
    }
    for (int i = 0; i < world->awake.count; i++) {
        stats->awake_bodies += hx_body_members(world->awake.items[i]).count;
    }
    return HEXA_OK;
}

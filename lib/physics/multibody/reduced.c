// An island on the reduced-coordinate solver: one multibody, and the loose bodies that it touches.
#include "physics/free_motion.h"
#include "physics/multibody/multibody.h"
#include "physics/world.h"

static hx_multibody *multibody_of(const hx_island *island) {
    int i = 0;
    while (!island->roots[i]->multibody) {
        i++;
    }
    return island->roots[i]->multibody;
}

static bool reserve(hx_breed *breed, const hx_island *island) {
    int contacts = island->contact_count;
    int loose = island->root_count - 1;
    breed->contacts.count = breed->loose.count = 0;
    return HX_RESERVE(breed->contacts, contacts) && HX_RESERVE(breed->loose, loose) &&
           hx_tree_work_reserve(breed->work, contacts, loose) == HEXA_OK;
}

static void add_loose_bodies(const hexa_world *world, hx_breed *breed, const hx_island *island,
                             double h) {
    for (int i = 0; i < island->root_count; i++) {
        hx_body *root = island->roots[i];
        if (!root->multibody) {
            root->loose_index = breed->loose.count;
            HX_PUT(breed->loose, hx_body_coast(world, root, h));
        }
    }
}

static hx_side side_of(const hx_body *body) {
    if (body->multibody) {
        return (hx_side){HX_SIDE_LINK, body->link};
    }
    return hx_body_is_dynamic(body) ? (hx_side){HX_SIDE_LOOSE, body->loose_index}
                                    : (hx_side){HX_SIDE_NONE, 0};
}

static void add_contacts(const hexa_world *world, hx_breed *breed, const hx_pair *pair, double h) {
    const hx_body *b = hx_body_at(world, pair->body[1]);
    for (int i = 0; i < pair->contact_count; i++) {
        const hx_contact *contact = &world->contacts.now.contacts.items[pair->first_contact + i];
        hx_tree_contact made = {
            .a = side_of(hx_body_at(world, pair->body[0])),
            .b = side_of(b),
            .point = contact->point,
            .normal = contact->normal,
            .friction = pair->friction,
            .target_speed = contact->target_speed,
            .compliance = pair->compliance,
            .impulse =
                hexa_vec3_scale(hx_contact_last_force(&world->contacts, pair, contact->point), h)};
        if (b->kind == HEXA_BODY_KINEMATIC) {
            made.surface_velocity = hx_body_velocity_at(b, contact->point);
        }
        HX_PUT(breed->contacts, made);
    }
}

static const hx_load *gather_loads(hx_multibody *multibody) {
    const hx_body *base = multibody->links[0];
    if (!base->state.loaded && !base->pushed) {
        return NULL;
    }
    for (int i = 0; i < multibody->link_count; i++) {
        hx_wrench load = hx_body_load(multibody->links[i]);
        multibody->loads[i] = (hx_load){load.force, load.torque};
    }
    return multibody->loads;
}

// Returns whether the state is sound.
static bool cap_speeds(const hexa_world_def *def, hx_multibody *multibody) {
    hx_tree_state *state = multibody->state;
    double sum = 0;
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        sum += state->joints[joint].angle;
        state->joints[joint].speed =
            hx_clamp(state->joints[joint].speed, -def->max_spin, def->max_spin);
    }
    return isfinite(sum) && hx_cap_speed(&state->linear, def->max_speed) &&
           hx_cap_speed(&state->angular, def->max_spin) && hx_is_in_range(state->pose.position);
}

static void read_results(hexa_world *world, const hx_breed *breed, const hx_island *island,
                         double h) {
    const hx_tree_contact *solved = breed->contacts.items;
    for (int i = 0; i < island->pair_count; i++) {
        const hx_pair *pair = island->pairs[i];
        for (int k = 0; k < pair->contact_count; k++, solved++) {
            world->contacts.now.contacts.items[pair->first_contact + k].force =
                hexa_vec3_scale(solved->impulse, 1 / h);
        }
    }
    for (int i = 0; i < island->root_count; i++) {
        hx_body *root = island->roots[i];
        if (!root->multibody) {
            root->state.linear = breed->loose.items[root->loose_index].linear;
            root->state.angular = breed->loose.items[root->loose_index].angular;
            hx_body_advance(world, root, h);
        }
    }
}

void hx_solve_reduced(hexa_world *world, const hx_island *island, double h) {
    hx_multibody *multibody = multibody_of(island);
    hx_breed *breed = multibody->breed;
    if (!hx_world_has_room(world, reserve(breed, island))) {
        return;
    }
    add_loose_bodies(world, breed, island, h);
    for (int i = 0; i < island->pair_count; i++) {
        add_contacts(world, breed, island->pairs[i], h);
    }
    hx_tree_input input = {.step = h,
                           .gravity = world->def.gravity,
                           .drives = multibody->drives,
                           .loads = gather_loads(multibody),
                           .contacts = breed->contacts.items,
                           .contact_count = breed->contacts.count,
                           .bodies = breed->loose.items,
                           .body_count = breed->loose.count};
    hexa_vec3 was = multibody->state->linear;
    world->tally.unconverged +=
        !hx_tree_step(breed->work, multibody->placed, &input, multibody->state).converged;
    world->tally.reduced_solves++;
    if (!cap_speeds(&world->def, multibody)) {
        world->failure = HEXA_ERROR_DIVERGED;
        return;
    }
    hx_multibody_place(multibody);
    hx_multibody_move_shapes(world, multibody);
    hx_multibody_meter(multibody, was, h);
    read_results(world, breed, island, h);
}

// An island's kinetic energy is earned if gravity, the host, a motor, a spring or a moving surface
// can account for it, and all of those are credited generously. The rest is the integrator's error.
// When that is many times the most that was ever earned, the island has diverged.
#include "physics/energy_audit.h"

#include "physics/multibody/multibody.h"
#include "physics/world.h"

#define MOST_UNEARNED 5 // times the earned energy
#define LEAST_SPEED 1.0 // m/s: every island is taken to have earned this much
#define FAST_TURN 0.1   // rad a substep; a multibody that is slower, and has no joint, is safe

typedef struct energy_sums {
    double mass, kinetic, potential;
    double unearned, earned; // so far
} energy_sums;

HX_INLINE void add_body(const hx_body *body, hexa_vec3 gravity, energy_sums *sums) {
    const hx_body_state *state = &body->state;
    hexa_vec3 spin = hx_frame_unrotate(&state->frame, state->angular);
    sums->mass += body->mass.mass;
    sums->kinetic += (body->mass.mass * hexa_vec3_dot(state->linear, state->linear) +
                      hexa_vec3_dot(spin, hx_inertia_apply(&body->mass.inertia, spin))) /
                     2;
    sums->potential -=
        state->gravity_scale * body->mass.mass * hexa_vec3_dot(gravity, state->center);
}

HX_INLINE void add_links(const hx_multibody *multibody, hexa_vec3 gravity, energy_sums *sums) {
    for (int i = multibody->links[0]->anchored; i < multibody->link_count; i++) {
        add_body(multibody->links[i], gravity, sums);
    }
    sums->kinetic += hx_multibody_rotor_energy(multibody);
}

static energy_sums sum_energy(const hexa_world *world, const hx_island *island) {
    energy_sums sums = {0};
    for (int i = 0; i < island->root_count; i++) {
        const hx_body *root = island->roots[i];
        double before = sums.mass;
        if (root->multibody) {
            add_links(root->multibody, world->def.gravity, &sums);
        } else {
            add_body(root, world->def.gravity, &sums);
        }
        sums.unearned += (sums.mass - before) * root->state.unearned_energy;
        sums.earned += (sums.mass - before) * root->state.earned_energy;
    }
    return sums;
}

hx_energy_audit hx_begin_audit(const hexa_world *world, const hx_island *island) {
    bool needed = island->constraint_count + island->maximal_count > 0;
    for (int i = 0; !needed && island->tree_count > 0 && i < island->root_count; i++) {
        const hx_multibody *multibody = island->roots[i]->multibody;
        needed = multibody && multibody->motion.fastest * world->pace.step > FAST_TURN;
    }
    if (!needed) {
        return (hx_energy_audit){false, 0};
    }
    energy_sums sums = sum_energy(world, island);
    return (hx_energy_audit){true, sums.kinetic + sums.potential};
}

static double work_of_loads(const hx_body *root, double h) {
    hx_body_list members =
        root->state.loaded || root->pushed ? hx_body_members(root) : (hx_body_list){0};
    double power = 0;
    for (int i = 0; i < members.count; i++) {
        hx_wrench load = hx_body_load(members.items[i]);
        power += fabs(hexa_vec3_dot(load.force, members.items[i]->state.linear)) +
                 fabs(hexa_vec3_dot(load.torque, members.items[i]->state.angular));
    }
    return h * power;
}

static double supplied_energy(const hexa_world *world, const hx_island *island) {
    const hx_island_problem *problem = &world->back_ends.problem;
    double h = problem->pace.step;
    double sum = problem->supplied;
    for (int i = 0; i < island->root_count; i++) {
        const hx_body *root = island->roots[i];
        sum += work_of_loads(root, h) + (root->multibody ? h * root->multibody->motion.power : 0);
    }
    for (int i = 0; i < problem->contacts.count; i++) {
        const hx_contact_input *contact = &problem->contacts.items[i];
        hexa_vec3 velocity =
            hexa_vec3_add_scaled(contact->surface_velocity, contact->normal, contact->target_speed);
        sum += fabs(hexa_vec3_dot(contact->impulse, velocity));
    }
    return sum;
}

// Islands merge and split, so each root carries its island's account, for each unit of mass.
void hx_end_audit(hexa_world *world, const hx_island *island, hx_energy_audit audit) {
    for (int i = 0; !audit.needed && i < island->root_count; i++) {
        island->roots[i]->state.unearned_energy =
            0; // or its gains would add up, and never its losses
    }
    if (!audit.needed || world->failure != HEXA_OK) {
        return;
    }
    energy_sums now = sum_energy(world, island);
    double unearned = now.kinetic + now.potential - audit.energy - supplied_energy(world, island);
    unearned = hx_max(unearned + now.unearned, 0);
    double earned = hx_max(now.earned, now.kinetic - unearned);
    for (int i = 0; i < island->root_count; i++) {
        island->roots[i]->state.unearned_energy = unearned / now.mass;
        island->roots[i]->state.earned_energy = earned / now.mass;
    }
    double speed = LEAST_SPEED + hexa_vec3_length(world->def.gravity) * world->pace.recent;
    if (unearned > MOST_UNEARNED * (earned + now.mass * speed * speed / 2)) {
        hx_island_diverge(world, HEXA_DIVERGENCE_ENERGY, island);
    }
}

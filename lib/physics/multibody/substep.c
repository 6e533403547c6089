// A multibody's start and end of a solve.
#include "physics/continuous/continuous.h"
#include "physics/multibody/multibody.h"
#include "physics/world.h"

static const hx_wrench *gather_loads(hx_multibody *multibody) {
    const hx_body *base = multibody->links[0];
    if (!base->state.loaded && !base->pushed) {
        return NULL;
    }
    for (int i = 0; i < multibody->link_count; i++) {
        multibody->loads[i] = hx_body_load(multibody->links[i]);
    }
    return multibody->loads;
}

hx_tree_input hx_multibody_tree_input(hx_multibody *multibody) {
    return (hx_tree_input){.placed = multibody->placed,
                           .state = multibody->state,
                           .drives = hx_acting_drives(multibody),
                           .loads = gather_loads(multibody)};
}

// Returns whether the state is finite.
static bool meter(hx_multibody *multibody, const hx_pace *pace) {
    const hx_tree_state *state = multibody->state;
    hx_multibody_motion *motion = &multibody->motion;
    double fastest = vec_largest(state->angular);
    double power = 0;
    double sum = state->pose.rotation.w;
    double step = pace->step;
    for (int joint = 0; multibody->actuations && joint < hx_joint_count(multibody); joint++) {
        multibody->meters[joint].charge += hx_multibody_current(multibody, joint) * step;
    }
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        const hx_tree_joint *now = &state->joints[joint];
        hx_servo_meter *meter = &multibody->meters[joint];
        double torque = multibody->actuations ? shaft_torque(&multibody->actuations[joint],
                                                             &multibody->drives[joint], now)
                                              : now->torque;
        double own = torque * now->speed;
        double driving = (own + fabs(own)) / 2;
        fastest = hx_max(fastest, fabs(now->speed));
        sum += now->angle;
        power += driving;
        meter->peak_torque = hx_max(meter->peak_torque, fabs(torque));
        meter->work += own * step;
        meter->positive_work += driving * step;
    }
    hexa_vec3 change = hexa_vec3_sub(state->linear, motion->velocity);
    *motion = (hx_multibody_motion){state->linear, vec_reported(motion->acceleration, change, pace),
                                    fastest, power};
    return isfinite(sum);
}

static void cap_speeds(const hexa_world_def *def, hx_multibody *multibody) {
    hx_tree_state *state = multibody->state;
    hx_cap_speed(&state->linear, def->max_speed);
    hx_cap_speed(&state->angular, def->max_spin);
    if (multibody->motion.fastest <= def->max_spin) {
        return;
    }
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        double cap = multibody->joints[joint].slides ? def->max_speed : def->max_spin;
        state->joints[joint].speed = hx_clamp(state->joints[joint].speed, -cap, cap);
    }
    hx_tree_forget_motion(multibody->shared->tree, state);
}

void hx_multibody_finish(hexa_world *world, hx_multibody *multibody,
                         const hx_island_problem *problem) {
    bool reduced = multibody->links[0]->reduced;
    if (!reduced) {
        hx_multibody_read_links(multibody, problem);
    }
    if (!meter(multibody, &problem->pace)) {
        hx_world_diverge(world, HEXA_DIVERGENCE_MOTION, multibody->links[0]);
    } else if (!hx_is_in_range(multibody->state->pose.position)) {
        hx_diverge_at(world, multibody->links[0], multibody->state->pose.position);
    } else if (reduced) {
        cap_speeds(&world->def, multibody);
        hx_place_links_safely(world, multibody);
    }
}

double hx_multibody_rotor_energy(const hx_multibody *multibody) {
    double sum = 0;
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        double speed = multibody->state->joints[joint].speed;
        sum += multibody->joints[joint].rotor_inertia * speed * speed / 2;
    }
    return sum;
}

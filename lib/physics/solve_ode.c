// Solving islands on ODE. Its bodies are all disabled but for those of the stepper being called,
// which is how one ODE world serves both steppers.
#include <stdlib.h>

#include "base/random.h"
#include "physics/constraint.h"
#include "physics/multibody/multibody.h"
#include "physics/ode/guard_private.h"
#include "physics/world.h"

// Emptying a group of more than 1,024 joints allocates.
#define GROUP_SIZE 1000
// A contact is at least this soft, as a share of the lighter body's own response. Redundant rigid
// contacts otherwise make the exact stepper give up.
#define LEAST_SOFTNESS 1e-7
#define TIE_SPEED 1e-10 // m/s
#define CONTACT_ROWS 3
// With more, QuickStep draws on a random generator that all worlds share.
#define MAX_ODE_ITERATIONS 8

static bool give_threading(hx_ode_solver *solver) {
    solver->threading = dThreadingAllocateSelfThreadedImplementation();
    if (solver->threading) {
        solver->jobs = hx_ode_guarded_jobs(solver->threading);
        dWorldSetStepThreadingImplementation(solver->world, &solver->jobs, solver->threading);
    }
    return solver->threading != NULL;
}

bool hx_ode_solver_create(hx_ode_solver *solver) {
    solver->world = dWorldCreate();
    dWorldSetContactMaxCorrectingVel(solver->world, dInfinity);
    return HX_APPEND(solver->groups, dJointGroupCreate(0)) && give_threading(solver);
}

// Newest first, so that each joint is at the head of ODE's lists.
static void empty_groups(hx_ode_solver *solver) {
    for (int i = solver->groups.count - 1; i >= 0; i--) {
        dJointGroupEmpty(solver->groups.items[i]);
    }
    solver->transient_count = 0;
}

void hx_ode_solver_destroy(hx_ode_solver *solver) {
    for (int i = 0; i < solver->groups.count; i++) {
        dJointGroupDestroy(solver->groups.items[i]);
    }
    dWorldDestroy(solver->world);
    if (solver->threading) {
        dThreadingFreeImplementation(solver->threading);
    }
    free(solver->groups.items);
    free(solver->feedback.items);
}

void hx_ode_solver_recover(hexa_world *world) {
    empty_groups(&world->ode);
    for (int slot = 0; slot < hx_slot_count(world, HX_BODY); slot++) {
        const hx_body *body = hx_body_at(world, (uint32_t)slot);
        if (body && body->ode) {
            dBodyDisable(body->ode);
        }
    }
    for (int slot = 0; slot < hx_slot_count(world, HX_JOINT); slot++) {
        if (hx_object_at(world, HX_JOINT, slot)) {
            hx_constraint_disable_stand_ins((hx_constraint *)hx_object_at(world, HX_JOINT, slot));
        }
    }
    world->ode_gave_up = false;
}

dJointGroupID hx_world_transient_group(hexa_world *world) {
    hx_ode_solver *solver = &world->ode;
    int group = solver->transient_count++ / GROUP_SIZE;
    if (group >= solver->groups.count && HX_RESERVE(solver->groups, solver->groups.count + 1)) {
        HX_PUT(solver->groups, dJointGroupCreate(0));
    }
    return solver->groups.items[group < solver->groups.count ? group : 0];
}

static void write_body(hx_body *body, double h) {
    hx_wrench load = hx_body_load(body);
    hx_body_damp(body, h);
    hx_body_write_ode(body, body->ode);
    dBodySetGyroscopicMode(body->ode, body->state.settings.gyroscopic);
    dBodySetForce(body->ode, load.force.x, load.force.y, load.force.z);
    dBodySetTorque(body->ode, load.torque.x, load.torque.y, load.torque.z);
}

static int prepare_rows(hexa_world *world, const hx_island *island, double h) {
    int rows = CONTACT_ROWS * island->contact_count;
    for (int i = 0; i < island->root_count; i++) {
        hx_body_list members = hx_body_members(island->roots[i]);
        for (int k = 0; k < members.count; k++) {
            write_body(members.items[k], h);
        }
        if (island->roots[i]->multibody) {
            hx_multibody_prepare_ode(world, island->roots[i]->multibody, h);
        }
    }
    for (int i = 0; i < island->constraint_count; i++) {
        hx_constraint_write_stand_ins(island->constraints[i]);
        rows += island->constraints[i]->type->prepare(island->constraints[i], h);
    }
    return rows;
}

// One event for each time that an island outgrows the budget, not one each substep.
static void note_fallback(hexa_world *world, const hx_island *island, bool falls_back) {
    bool known = false;
    for (int i = 0; i < island->root_count; i++) {
        known = known || island->roots[i]->state.fell_back;
        island->roots[i]->state.fell_back = falls_back;
    }
    if (falls_back && !known) {
        hx_world_report(world, (hexa_event){.kind = HEXA_EVENT_FALLBACK,
                                            .body_a = hx_body_id(island->roots[0])});
    }
}

static hx_solver_kind choose_stepper(hexa_world *world, const hx_island *island, int rows) {
    hexa_stepper stepper = island->multibody_count > 0 ? HEXA_STEPPER_EXACT : world->def.stepper;
    bool wants_exact = stepper == HEXA_STEPPER_AUTO && island->constraint_count > 0;
    bool fits = rows <= world->def.exact_rows;
    note_fallback(world, island, wants_exact && !fits);
    return stepper == HEXA_STEPPER_EXACT || (wants_exact && fits) ? HX_SOLVER_EXACT
                                                                  : HX_SOLVER_ITERATIVE;
}

// The velocity of a point at the substep's end, were nothing in its way.
static hexa_vec3 free_velocity(const hexa_world *world, const hx_body *body, hexa_vec3 point,
                               double h) {
    hexa_vec3 velocity = hx_body_velocity_at(body, point);
    if (!hx_body_is_dynamic(body)) {
        return velocity;
    }
    return hexa_vec3_add_scaled(
        velocity,
        hexa_vec3_add_scaled(world->def.gravity, hx_body_load(body).force, 1 / body->mass.mass), h);
}

// ODE's friction is a pyramid. With one side facing the slip it gives what a cone would.
static hexa_vec3 slip_direction(hexa_vec3 relative, hexa_vec3 normal) {
    hexa_vec3 slip = hexa_vec3_add_scaled(relative, normal, -hexa_vec3_dot(relative, normal));
    double squared = hexa_vec3_dot(slip, slip);
    return squared > 1e-12 * hexa_vec3_dot(relative, relative) + 1e-24
               ? hexa_vec3_scale(slip, 1 / sqrt(squared))
               : hexa_vec3_perpendicular(normal);
}

static dSurfaceParameters surface_of(const hexa_world *world, const hx_pair *pair, double h) {
    const hx_body *a = hx_body_at(world, pair->body[0]);
    const hx_body *b = hx_body_at(world, pair->body[1]);
    double lightest = hx_body_is_dynamic(b) ? hx_min(a->mass.mass, b->mass.mass) : a->mass.mass;
    double least = hx_max(LEAST_SOFTNESS * h / lightest, world->def.compliance);
    return (dSurfaceParameters){.mode = dContactApprox1_1 | dContactApprox1_2 | dContactFDir1 |
                                        dContactSoftCFM | dContactSlip1 | dContactSlip2 |
                                        dContactMotionN | dContactMotion1 | dContactMotion2,
                                .mu = pair->friction,
                                .soft_cfm = hx_max(pair->compliance, least),
                                .slip1 = least,
                                .slip2 = least};
}

// The exact stepper gives up when its pivots tie, as in a stack of like bodies that all start at
// rest. A speed that is too small to see, and differs for each contact, breaks the ties.
static double tie_breaker(const hx_pair *pair, int contact) {
    uint64_t seed =
        (uint64_t)pair->shape[0] << 36U ^ (uint64_t)pair->shape[1] << 8U ^ (uint64_t)contact;
    return hx_random_uniform(&seed, -2 * TIE_SPEED, -TIE_SPEED);
}

// A body that is not dynamic is left out of the joint, and its motion goes into the targets.
static void add_contact_joints(hexa_world *world, const hx_pair *pair, double h) {
    const hx_body *a = hx_body_at(world, pair->body[0]);
    const hx_body *b = hx_body_at(world, pair->body[1]);
    dSurfaceParameters surface = surface_of(world, pair, h);
    for (int i = pair->first_contact; i < pair->first_contact + pair->contact_count; i++) {
        const hx_contact *contact = &world->contacts.now.contacts.items[i];
        hexa_vec3 p = contact->point;
        hexa_vec3 n = contact->normal;
        hexa_vec3 of_b = free_velocity(world, b, p, h);
        hexa_vec3 t = slip_direction(hexa_vec3_sub(free_velocity(world, a, p, h), of_b), n);
        hexa_vec3 carried = hx_body_is_dynamic(b) ? (hexa_vec3){0, 0, 0} : of_b;
        surface.motionN = contact->target_speed + hexa_vec3_dot(carried, n) +
                          tie_breaker(pair, i - pair->first_contact);
        surface.motion1 = hexa_vec3_dot(carried, t);
        surface.motion2 = hexa_vec3_dot(carried, hexa_vec3_cross(n, t));
        dContact made = {
            surface, {.pos = {p.x, p.y, p.z}, .normal = {n.x, n.y, n.z}}, {t.x, t.y, t.z}};
        dJointID joint =
            dJointCreateContact(world->ode.world, hx_world_transient_group(world), &made);
        dJointAttach(joint, a->ode, hx_body_is_dynamic(b) ? b->ode : NULL);
        dJointSetFeedback(joint, &world->ode.feedback.items[i]);
    }
}

static void enter_island(hexa_world *world, const hx_island *island, double h) {
    for (int i = 0; i < island->root_count; i++) {
        dBodyEnable(
            island->roots[i]->ode); // ODE enables the rest of a multibody through its hinges
    }
    for (int i = 0; i < island->pair_count; i++) {
        add_contact_joints(world, island->pairs[i], h);
    }
}

static void read_root(hexa_world *world, hx_body *root, double h) {
    hx_body_list members = hx_body_members(root);
    for (int i = 0; i < members.count; i++) {
        hx_body *body = members.items[i];
        dBodyDisable(body->ode);
        body->state.linear = hx_vec3_from_ode(dBodyGetLinearVel(body->ode));
        body->state.angular = hx_vec3_from_ode(dBodyGetAngularVel(body->ode));
        hx_body_advance(world, body, h);
    }
    if (root->multibody) {
        hx_multibody_finish_ode(root->multibody, h);
    }
}

static void leave_island(hexa_world *world, const hx_island *island, double h) {
    for (int i = 0; i < island->root_count; i++) {
        read_root(world, island->roots[i], h);
    }
    for (int i = 0; i < island->pair_count; i++) {
        const hx_pair *pair = island->pairs[i];
        for (int k = pair->first_contact; k < pair->first_contact + pair->contact_count; k++) {
            world->contacts.now.contacts.items[k].force =
                hx_vec3_from_ode(world->ode.feedback.items[k].f1);
        }
    }
    for (int i = 0; i < island->constraint_count; i++) {
        hx_constraint *constraint = island->constraints[i];
        hx_constraint_disable_stand_ins(constraint);
        if (constraint->type->finish && world->failure == HEXA_OK) {
            constraint->type->finish(constraint, h);
        }
    }
}

static int for_islands(hexa_world *world, hx_solver_kind solver,
                       void (*act)(hexa_world *, const hx_island *, double), double h) {
    int count = 0;
    for (int i = 0; i < world->islands.all.count; i++) {
        if (world->islands.all.items[i].solver == solver) {
            act(world, &world->islands.all.items[i], h);
            count++;
        }
    }
    return count;
}

static void run_stepper(hexa_world *world, hx_solver_kind solver, double h) {
    if (for_islands(world, solver, enter_island, h) == 0) {
        return;
    }
    int stepped = solver == HX_SOLVER_EXACT ? dWorldStep(world->ode.world, h)
                                            : dWorldQuickStep(world->ode.world, h);
    hx_ode_check_jobs();
    hx_world_has_room(world, stepped != 0);
    for_islands(world, solver, leave_island, h);
}

static bool set_up_world(hexa_world *world) {
    const hexa_world_def *def = &world->def;
    dWorldSetGravity(world->ode.world, def->gravity.x, def->gravity.y, def->gravity.z);
    dWorldSetERP(world->ode.world, def->error_reduction);
    dWorldSetCFM(world->ode.world, def->compliance);
    dWorldSetQuickStepNumIterations(world->ode.world, def->iterations < MAX_ODE_ITERATIONS
                                                          ? def->iterations
                                                          : MAX_ODE_ITERATIONS);
    return hx_world_has_room(world,
                             HX_RESERVE(world->ode.feedback, world->contacts.now.contacts.count));
}

void hx_solve_on_ode(hexa_world *world, double h) {
    bool needed = false;
    for (int i = 0; i < world->islands.all.count; i++) {
        hx_island *island = &world->islands.all.items[i];
        if (island->solver != HX_SOLVER_EXACT) {
            continue;
        }
        if (!needed && !set_up_world(world)) {
            return;
        }
        needed = true;
        island->solver = choose_stepper(world, island, prepare_rows(world, island, h));
    }
    if (needed) {
        run_stepper(world, HX_SOLVER_EXACT, h);
        run_stepper(world, HX_SOLVER_ITERATIVE, h);
        empty_groups(&world->ode);
    }
}

// Solving an island: listing its bodies, joints and contacts for a back end, and moving them by the
// answer.
#include "physics/solve.h"

#include "base/memory.h"
#include "physics/constraint.h"
#include "physics/continuous/continuous.h"
#include "physics/energy_audit.h"
#include "physics/locks.h"
#include "physics/multibody/multibody.h"
#include "physics/world.h"

#define JOINT_BYTES 1024 // of each, that are worth fetching ahead

void hx_back_ends_free(hx_back_ends *ends) {
    ends->build->destroy(ends->solver);
    hx_ode_stepper_destroy(ends->ode);
    hx_free(ends->problem.trees.items);
    hx_free(ends->problem.bodies.items);
    hx_free(ends->problem.contacts.items);
    hx_free(ends->problem.joints.items);
    hx_free(ends->problem.rows.items);
}

// The members of a root that go to a solver as loose bodies.
static hx_body_list loose_members(const hx_body *root) {
    hx_body_list members = root->reduced ? (hx_body_list){0} : hx_body_members(root);
    return root->anchored && !root->reduced ? (hx_body_list){members.items + 1, members.count - 1}
                                            : members;
}

// Of this island and the later ones, whose roots all lie in one array.
static int roots_left(const hexa_world *world, const hx_island *island) {
    const hx_island *last = &world->islands.all.items[world->islands.all.count - 1];
    return (int)(last->roots - island->roots) + last->root_count;
}

static void fetch_next_joint(const hx_island *island, int joint) {
    if (island->constraint_count > HX_CACHED_BODIES && joint + 1 < island->constraint_count) {
        hx_fetch(island->constraints[joint + 1], JOINT_BYTES);
    }
}

static bool list_bodies(const hexa_world *world, const hx_island *island,
                        hx_island_problem *problem) {
    for (int i = 0; i < island->root_count; i++) {
        hx_body *root = island->roots[i];
        hx_fetch_roots(world, &island->roots[i], roots_left(world, island) - i);
        hx_body_list members = loose_members(root);
        if (!HX_RESERVE(problem->bodies, problem->bodies.count + members.count) ||
            !HX_RESERVE(problem->trees, problem->trees.count + root->reduced)) {
            return false;
        }
        if (root->multibody) {
            hx_multibody_actuate(root->multibody, problem->pace.step);
        }
        if (root->reduced) {
            root->solver_index = problem->trees.count;
            HX_PUT(problem->trees, hx_multibody_tree_input(root->multibody));
        }
        for (int k = 0; k < members.count; k++) {
            members.items[k]->solver_index = problem->bodies.count;
            hx_integrate_free_velocity(members.items[k], world->def.gravity, problem->pace.step,
                                       &problem->bodies.items[problem->bodies.count++]);
        }
    }
    return true;
}

static bool list_joints(const hexa_world *world, const hx_island *island,
                        hx_island_problem *problem) {
    for (int i = 0; i < island->constraint_count; i++) {
        hx_constraint *constraint = island->constraints[i];
        fetch_next_joint(island, i);
        hx_joint_input *joint = hx_open_joint(problem, constraint->body[0], constraint->body[1]);
        if (!joint) {
            return false;
        }
        constraint->type->prepare(constraint, problem, joint);
        problem->rows.count += joint->row_count + (joint->curved.aim ? HX_SPARE_ROWS : 0);
    }
    for (int i = 0; i < island->root_count; i++) {
        hx_body *root = island->roots[i];
        if (root->multibody && !root->reduced &&
            !hx_multibody_list_joints(root->multibody, &world->def, problem)) {
            return false;
        }
        if (root->state.locks &&
            !hx_list_locks(world->ground, root, world->def.compliance, problem)) {
            return false;
        }
    }
    return true;
}

// A body's centre moves in a straight line, so one that rides on a turning one would spiral
// outward. This is the velocity that keeps it in its place. Of two spins, the slower is the one
// they share.
static hexa_vec3 riding_velocity(const hx_body *a, const hx_body *b, double h) {
    if (b->kind == HEXA_BODY_STATIC) {
        return vec_zero();
    }
    double spin_a = hexa_vec3_dot(a->state.angular, a->state.angular);
    double spin_b = hexa_vec3_dot(b->state.angular, b->state.angular);
    if (spin_b == 0 || spin_a == 0) {
        return vec_zero();
    }
    hexa_vec3 turning = centripetal((spin_a < spin_b ? a : b)->state.angular,
                                    hexa_vec3_sub(a->state.center, b->state.center));
    hexa_vec3 links = hexa_vec3_sub(hx_body_center_curvature(b), hx_body_center_curvature(a));
    return hexa_vec3_scale(hexa_vec3_add(turning, links), h / 2);
}

static double speed_along_surface(hexa_vec3 velocity, hexa_vec3 normal) {
    return hexa_vec3_length(vec_add_scaled(velocity, normal, -vec_dot(velocity, normal)));
}

static void let_slip(const hexa_world *world, const hx_pair *pair, const hx_contact *contact,
                     hx_contact_input *input) {
    const hx_shape *a = hx_pair_shape(world, pair, 0);
    const hx_shape *b = hx_pair_shape(world, pair, 1);
    const hx_shape *tyre = a->tread.peak_slip > 0 ? a : b;
    hexa_vec3 slip = vec_sub(hx_body_velocity_at(a->body, contact->point),
                             vec_add(hx_body_velocity_at(b->body, contact->point), contact->belt));
    hexa_vec3 rim =
        vec_sub(hx_body_velocity_at(tyre->body, contact->point), tyre->body->state.linear);
    hexa_vec3 hub = vec_add_scaled(slip, rim, tyre == a ? -1 : 1);
    hx_tread_law law = hx_tread_law_at(&tyre->tread, speed_along_surface(slip, contact->normal),
                                       hx_max(speed_along_surface(hub, contact->normal),
                                              speed_along_surface(rim, contact->normal)),
                                       pair->friction * vec_dot(contact->force, contact->normal));
    input->friction *= law.grip;
    input->give = law.give;
}

static void list_pair(const hexa_world *world, const hx_pair *pair, hx_island_problem *problem) {
    const hx_body *a = hx_body_at(world, pair->body[0]);
    const hx_body *b = hx_body_at(world, pair->body[1]);
    hx_side side_a = hx_side_of(a);
    hx_side side_b = hx_side_of(b);
    hexa_vec3 riding = riding_velocity(a, b, problem->pace.step);
    for (int i = 0; i < pair->contact_count; i++) {
        const hx_contact *contact = &world->contacts.now.contacts.items[pair->first_contact + i];
        hexa_vec3 surface =
            hexa_vec3_add_scaled(riding, contact->normal, -hexa_vec3_dot(riding, contact->normal));
        surface = hexa_vec3_add(surface, contact->belt);
        if (b->kind == HEXA_BODY_KINEMATIC) {
            surface = hexa_vec3_add(surface, hx_body_velocity_at(b, contact->point));
        }
        hx_contact_input *input = &problem->contacts.items[problem->contacts.count++];
        input->a = side_a;
        input->b = side_b;
        input->point = contact->point;
        input->normal = contact->normal;
        input->surface_velocity = surface;
        input->friction = pair->friction;
        input->target_speed = contact->target_speed;
        input->compliance = i < pair->touch_count ? pair->compliance : world->def.compliance;
        input->impulse = hexa_vec3_scale(contact->force, problem->pace.step);
        input->partner = 0;
        input->spinning = input->give = 0;
        if (pair->slips) {
            let_slip(world, pair, contact, input);
        }
    }
}

// `first` is the place of the pair's contacts in the problem.
static bool list_twists(const hexa_world *world, const hx_pair *pair, int first,
                        hx_island_problem *problem) {
    const hx_body *b = hx_body_at(world, pair->body[1]);
    if (!HX_RESERVE(problem->contacts, problem->contacts.count + pair->touch_count)) {
        return false;
    }
    for (int i = 0; i < pair->touch_count; i++) {
        hx_contact_input *contact = &problem->contacts.items[first + i];
        hexa_vec3 torque = world->contacts.now.contacts.items[pair->first_contact + i].torque;
        contact->partner = problem->contacts.count;
        problem->contacts.items[problem->contacts.count++] = (hx_contact_input){
            .a = contact->a,
            .b = contact->b,
            .point = contact->point,
            .normal = contact->normal,
            .surface_velocity = b->kind == HEXA_BODY_KINEMATIC ? b->state.angular : vec_zero(),
            .friction = pair->rolling_friction,
            .impulse = hexa_vec3_scale(torque, problem->pace.step),
            .partner = first + i,
            .spinning = pair->spinning_friction};
    }
    problem->twist_count += pair->touch_count;
    return true;
}

static bool list_contacts(const hexa_world *world, const hx_island *island,
                          hx_island_problem *problem) {
    if (!HX_RESERVE(problem->contacts, island->contact_count)) {
        return false;
    }
    for (int i = 0; i < island->pair_count; i++) {
        list_pair(world, island->pairs[i], problem);
    }
    for (int i = 0, first = 0; i < island->pair_count; first += island->pairs[i++]->contact_count) {
        const hx_pair *pair = island->pairs[i];
        if (pair->rolling_friction + pair->spinning_friction > 0 &&
            !list_twists(world, pair, first, problem)) {
            return false;
        }
    }
    return true;
}

// ODE cannot take a tree in reduced coordinates.
static bool goes_to_ode(const hexa_world *world, const hx_island *island) {
    return island->tree_count == 0 &&
           (island->maximal_count > 0 || world->def.stepper == HEXA_STEPPER_EXACT);
}

static bool build_problem(hexa_world *world, const hx_island *island) {
    hx_island_problem *problem = &world->back_ends.problem;
    problem->pace = world->pace;
    problem->on_ode = goes_to_ode(world, island);
    problem->trees.count = problem->bodies.count = problem->contacts.count = 0;
    problem->joints.count = problem->rows.count = problem->twist_count = 0;
    problem->supplied = 0;
    return list_bodies(world, island, problem) && list_joints(world, island, problem) &&
           list_contacts(world, island, problem);
}

static hx_solve_report run_back_end(hexa_world *world) {
    hx_back_ends *ends = &world->back_ends;
    const hx_island_problem *listed = &ends->problem;
    bool sweeps_loops = world->def.stepper == HEXA_STEPPER_ITERATIVE;
    hx_joint_set joints = {.items = listed->joints.items,
                           .count = listed->joints.count,
                           .rows = listed->rows.items,
                           .row_count = listed->rows.count,
                           .exact_rows = sweeps_loops ? 0 : world->def.exact_rows,
                           .plan = ends->jointed_islands};
    hx_problem problem = {.pace = listed->pace,
                          .gravity = world->def.gravity,
                          .trees = listed->trees.items,
                          .tree_count = listed->trees.count,
                          .bodies = listed->bodies.items,
                          .body_count = listed->bodies.count,
                          .contacts = listed->contacts.items,
                          .contact_count = listed->contacts.count,
                          .twist_count = listed->twist_count,
                          .joints = joints.count > 0 ? &joints : NULL,
                          .iterations = world->def.iterations};
    if (problem.tree_count + problem.contact_count + joints.count == 0) {
        return (hx_solve_report){.converged = true, .work = problem.body_count};
    }
    if (listed->on_ode) {
        bool solved = hx_ode_solve(&ends->ode, &problem, world->def.compliance);
        return (hx_solve_report){.converged = true, .out_of_memory = !solved};
    }
    ends->jointed_islands += joints.count > 0;
    return ends->build->solve(ends->solver, &problem);
}

// Returns the solved contact after the pair's last.
static const hx_contact_input *read_pair(hexa_world *world, const hx_pair *pair,
                                         const hx_contact_input *solved) {
    const hx_contact_input *listed = world->back_ends.problem.contacts.items;
    hx_contact *contacts = &world->contacts.now.contacts.items[pair->first_contact];
    hexa_vec3 sum = vec_zero();
    for (int k = 0; k < pair->contact_count; k++, solved++) {
        hexa_vec3 force = vec_reported(contacts[k].force, solved->impulse, &world->pace);
        contacts[k].force = force;
        sum = vec_add(sum, force);
        if (solved->partner > 0) {
            contacts[k].torque =
                vec_reported(contacts[k].torque, listed[solved->partner].impulse, &world->pace);
        }
    }
    hx_body *a = hx_body_at(world, pair->body[0]);
    hx_body *b = hx_body_at(world, pair->body[1]);
    a->state.contact_force = vec_add(a->state.contact_force, sum);
    if (hx_body_is_dynamic(b)) {
        b->state.contact_force = vec_sub(b->state.contact_force, sum);
    }
    return solved;
}

// Gives each contact its force, and each body their sum.
static void read_contacts(hexa_world *world, const hx_island *island) {
    for (int i = 0; i < island->root_count; i++) {
        hx_body_list members = hx_body_members(island->roots[i]);
        for (int k = 0; k < members.count; k++) {
            members.items[k]->state.contact_force = vec_zero();
        }
    }
    const hx_contact_input *solved = world->back_ends.problem.contacts.items;
    for (int i = 0; i < island->pair_count; i++) {
        solved = read_pair(world, island->pairs[i], solved);
    }
}

// Gives the motion that it made.
static void move_loose(hexa_world *world, hx_body *body, hx_motion *motion) {
    const hx_loose_body *solved = &world->back_ends.problem.bodies.items[body->solver_index];
    body->state.linear = solved->linear;
    body->state.angular = solved->angular;
    hx_body_obey_locks(body);
    if (!hx_body_cap_speeds(world, body)) {
        *motion = (hx_motion){0};
        return;
    }
    hx_find_safe_motion(world, body, motion);
    hx_body_advance(world, body, motion);
}

// Each root's shapes come along at once, while they are in cache.
static void move_bodies(hexa_world *world, const hx_island *island) {
    for (int i = 0; i < island->root_count; i++) {
        hx_body *root = island->roots[i];
        hx_fetch_roots(world, &island->roots[i], roots_left(world, island) - i);
        hx_motion motion;
        if (!root->multibody) {
            move_loose(world, root, &motion);
            hx_body_glide_shapes(world, root, &motion);
            continue;
        }
        hx_body_list members = loose_members(root);
        for (int k = 0; k < members.count; k++) {
            move_loose(world, members.items[k], &motion);
        }
        hx_multibody_finish(world, root->multibody, &world->back_ends.problem);
        hx_body_move_shapes(world, root);
    }
}

static void finish_joints(hexa_world *world, const hx_island *island) {
    hx_island_problem *problem = &world->back_ends.problem;
    for (int i = 0; i < island->constraint_count && world->failure == HEXA_OK; i++) {
        hx_constraint *constraint = island->constraints[i];
        fetch_next_joint(island, i);
        constraint->type->finish(constraint, problem, &problem->joints.items[i]);
    }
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

static void count_island(hexa_world *world, const hx_island *island,
                         const hx_solve_report *report) {
    hx_tally *tally = &world->tally;
    const hx_island_problem *problem = &world->back_ends.problem;
    bool iterates = world->def.stepper == HEXA_STEPPER_ITERATIVE;
    bool direct = problem->joints.count > 0 && !report->swept_loops && !iterates;
    tally->work += report->work;
    tally->islands.on_ode += problem->on_ode;
    if (island->tree_count > 0) {
        tally->islands.reduced++;
        tally->reduced_solves++;
        tally->unconverged += !report->converged;
    } else if (problem->on_ode || direct) {
        tally->islands.exact++;
    } else {
        tally->islands.iterative++;
    }
    note_fallback(world, island, report->swept_loops && !iterates);
}

static void solve_island(hexa_world *world, const hx_island *island) {
    hx_energy_audit audit = hx_begin_audit(world, island);
    if (!hx_world_has_room(world, build_problem(world, island))) {
        return;
    }
    hx_solve_report report = run_back_end(world);
    if (!hx_world_has_room(world, !report.out_of_memory)) {
        return;
    }
    count_island(world, island, &report);
    read_contacts(world, island);
    move_bodies(world, island);
    finish_joints(world, island);
    hx_end_audit(world, island, audit);
}

void hx_solve_islands(hexa_world *world) {
    world->tally.islands = (hx_island_counts){0};
    world->back_ends.jointed_islands = 0;
    for (int i = 0; i < world->islands.all.count && world->failure == HEXA_OK; i++) {
        world->solving = &world->islands.all.items[i];
        solve_island(world, world->solving);
    }
    world->solving = NULL;
}

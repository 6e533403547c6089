// Each solve writes a pool of ODE bodies from the problem, and reads only their velocities back.

#include "base/memory.h"
#include "base/random.h"
#include "dynamics/loose_body.h"
#include "physics/ode/stepper_private.h"

// Emptying a group of more than 1,024 joints allocates.
#define GROUP_SIZE 1000
// A contact is at least this soft, as a share of the lighter body's own response. Redundant rigid
// contacts otherwise make the exact stepper give up.
#define LEAST_SOFTNESS 1e-7
#define TIE_SPEED 1e-10 // m/s

static hx_ode_stepper *create_stepper(void) {
    hx_ode_stepper *stepper = hx_allocate(1, sizeof *stepper);
    dThreadingImplementationID threading =
        stepper ? dThreadingAllocateSelfThreadedImplementation() : NULL;
    if (!threading) {
        hx_free(stepper);
        return NULL;
    }
    stepper->world = dWorldCreate();
    stepper->threading = threading;
    stepper->jobs = hx_ode_guarded_jobs(threading);
    dWorldSetStepThreadingImplementation(stepper->world, &stepper->jobs, threading);
    dWorldSetContactMaxCorrectingVel(stepper->world, dInfinity);
    return stepper;
}

// Newest first, so that each joint is at the head of ODE's lists.
static void empty_groups(hx_ode_stepper *stepper) {
    for (int i = (stepper->joint_count + GROUP_SIZE - 1) / GROUP_SIZE - 1; i >= 0; i--) {
        dJointGroupEmpty(stepper->groups.items[i]);
    }
    stepper->joint_count = 0;
}

void hx_ode_stepper_destroy(hx_ode_stepper *stepper) {
    if (!stepper) {
        return;
    }
    empty_groups(stepper);
    for (int i = 0; i < stepper->groups.count; i++) {
        dJointGroupDestroy(stepper->groups.items[i]);
    }
    dWorldDestroy(stepper->world);
    dThreadingFreeImplementation(stepper->threading);
    hx_free(stepper->bodies.items);
    hx_free(stepper->groups.items);
    hx_free(stepper->feedback.items);
    hx_free(stepper);
}

dJointGroupID hx_ode_next_group(hx_ode_stepper *stepper) {
    return stepper->groups.items[stepper->joint_count++ / GROUP_SIZE];
}

static bool reserve(hx_ode_stepper *stepper, const hx_problem *problem) {
    int joints = problem->contact_count + (problem->joints ? problem->joints->row_count : 0);
    int groups = joints / GROUP_SIZE + 1;
    if (!HX_RESERVE(stepper->bodies, problem->body_count) || !HX_RESERVE(stepper->groups, groups) ||
        !HX_RESERVE(stepper->feedback, joints)) {
        return false;
    }
    while (stepper->groups.count < groups) {
        HX_PUT(stepper->groups, dJointGroupCreate(0));
    }
    while (stepper->bodies.count < problem->body_count) {
        dBodyID body = dBodyCreate(stepper->world);
        dBodySetGyroscopicMode(body, 0); // the velocities that it is given have precessed already
        dBodyDisable(body);
        HX_PUT(stepper->bodies, body);
    }
    return true;
}

static void write_mass(dBodyID ode, const hx_loose_body *body) {
    hexa_inertia i = hx_loose_inertia(body);
    dMass mass = {.mass = hx_loose_mass(body),
                  .I = {i.xx, i.xy, i.xz, 0, i.xy, i.yy, i.yz, 0, i.xz, i.yz, i.zz, 0}};
    dBodySetMass(ode, &mass);
}

// Each ODE body has the world's axes.
static void write_bodies(hx_ode_stepper *stepper, const hx_problem *problem) {
    for (int i = problem->body_count; i < stepper->enabled; i++) {
        dBodyDisable(stepper->bodies.items[i]);
    }
    stepper->enabled = problem->body_count;
    for (int i = 0; i < problem->body_count; i++) {
        const hx_loose_body *body = &problem->bodies[i];
        hexa_vec3 center = body->spin_factor.origin;
        dBodyID ode = stepper->bodies.items[i];
        dBodyEnable(ode);
        dBodySetPosition(ode, center.x, center.y, center.z);
        dBodySetQuaternion(ode, (dQuaternion){1, 0, 0, 0});
        dBodySetLinearVel(ode, body->linear.x, body->linear.y, body->linear.z);
        dBodySetAngularVel(ode, body->angular.x, body->angular.y, body->angular.z);
        dBodySetForce(ode, 0, 0, 0);
        dBodySetTorque(ode, 0, 0, 0);
        write_mass(ode, body);
    }
}

static hexa_vec3 free_velocity(const hx_problem *problem, hx_side side, hexa_vec3 point) {
    return side.kind == HX_SIDE_NONE ? vec_zero()
                                     : loose_velocity_at(&problem->bodies[side.index], point);
}

// ODE's friction is a pyramid. With one side facing the slip it gives what a cone would.
static hexa_vec3 slip_direction(hexa_vec3 relative, hexa_vec3 normal) {
    hexa_vec3 slip = hexa_vec3_add_scaled(relative, normal, -hexa_vec3_dot(relative, normal));
    double squared = hexa_vec3_dot(slip, slip);
    return squared > 1e-12 * hexa_vec3_dot(relative, relative) + 1e-24
               ? hexa_vec3_scale(slip, 1 / sqrt(squared))
               : hexa_vec3_perpendicular(normal);
}

// The same contact from its other side, if that is needed for side a to be a body.
static hx_contact_input with_body_first(hx_contact_input contact) {
    if (contact.a.kind == HX_SIDE_NONE) {
        contact.a = contact.b;
        contact.b.kind = HX_SIDE_NONE;
        contact.normal = hexa_vec3_scale(contact.normal, -1);
        contact.surface_velocity = hexa_vec3_scale(contact.surface_velocity, -1);
    }
    return contact;
}

static dSurfaceParameters surface_of(const hx_problem *problem, const hx_contact_input *contact,
                                     double compliance) {
    double lightest = hx_loose_mass(&problem->bodies[contact->a.index]);
    if (contact->b.kind != HX_SIDE_NONE) {
        lightest = hx_min(lightest, hx_loose_mass(&problem->bodies[contact->b.index]));
    }
    double least = hx_max(LEAST_SOFTNESS * problem->pace.step / lightest, compliance);
    return (dSurfaceParameters){.mode = dContactApprox1_1 | dContactApprox1_2 | dContactFDir1 |
                                        dContactSoftCFM | dContactSlip1 | dContactSlip2 |
                                        dContactMotionN | dContactMotion1 | dContactMotion2,
                                .mu = contact->friction,
                                .soft_cfm = hx_max(contact->compliance, least),
                                .slip1 = hx_max(contact->give, least),
                                .slip2 = hx_max(contact->give, least)};
}

// The exact stepper gives up when its pivots tie, as in a stack of like bodies that all start at
// rest. A speed that is too small to see, and differs for each contact, breaks the ties.
static double tie_breaker(int contact) {
    uint64_t seed = (uint64_t)contact;
    return hx_random_uniform(&seed, -2 * TIE_SPEED, -TIE_SPEED);
}

// ODE bounds each axis of rolling alone, so one of them is laid along the roll, unless it slips
// more.
static void add_rolling(const hx_problem *problem, const hx_contact_input *contact,
                        dSurfaceParameters *surface, hexa_vec3 *direction) {
    const hx_contact_input *twist = &problem->contacts[contact->partner];
    const hx_loose_body *body = &problem->bodies[contact->a.index];
    hexa_vec3 spin = contact->b.kind == HX_SIDE_NONE
                         ? body->angular
                         : hexa_vec3_sub(body->angular, problem->bodies[contact->b.index].angular);
    hexa_vec3 roll = vec_cross(spin, vec_sub(contact->point, body->spin_factor.origin));
    hexa_vec3 slip = vec_sub(loose_velocity_at(body, contact->point),
                             free_velocity(problem, contact->b, contact->point));
    slip = vec_cross(vec_sub(slip, contact->surface_velocity), contact->normal);
    if (vec_dot(roll, roll) > vec_dot(slip, slip)) {
        *direction = slip_direction(roll, contact->normal);
    }
    surface->mode |= dContactRolling | dContactAxisDep | dContactApprox1_N;
    surface->mu2 = surface->mu;
    surface->rho = surface->rho2 = twist->friction;
    surface->rhoN = twist->spinning;
}

static void add_contact(hx_ode_stepper *stepper, const hx_problem *problem, int index,
                        double compliance) {
    hx_contact_input contact = with_body_first(problem->contacts[index]);
    hexa_vec3 p = contact.point;
    hexa_vec3 n = contact.normal;
    hexa_vec3 carried = contact.surface_velocity;
    hexa_vec3 of_b = hexa_vec3_add(free_velocity(problem, contact.b, p), carried);
    hexa_vec3 t = slip_direction(hexa_vec3_sub(free_velocity(problem, contact.a, p), of_b), n);
    dSurfaceParameters surface = surface_of(problem, &contact, compliance);
    if (contact.partner > 0) {
        add_rolling(problem, &contact, &surface, &t);
    }
    surface.motionN = contact.target_speed + hexa_vec3_dot(carried, n) + tie_breaker(index);
    surface.motion1 = hexa_vec3_dot(carried, t);
    surface.motion2 = hexa_vec3_dot(carried, hexa_vec3_cross(n, t));
    dContact made = {surface, {.pos = {p.x, p.y, p.z}, .normal = {n.x, n.y, n.z}}, {t.x, t.y, t.z}};
    dJointID joint = dJointCreateContact(stepper->world, hx_ode_next_group(stepper), &made);
    dJointAttach(joint, hx_ode_body(stepper, contact.a), hx_ode_body(stepper, contact.b));
    dJointSetFeedback(joint, &stepper->feedback.items[index]);
}

// Writes the rows if `writes`, and else reads their forces.
static void visit_rows(hx_ode_stepper *stepper, const hx_problem *problem, bool writes) {
    const hx_joint_set *set = problem->joints;
    for (int j = 0; set && j < set->count; j++) {
        const hx_joint_input *joint = &set->items[j];
        for (int i = joint->first_row; i < joint->first_row + joint->row_count; i++) {
            dJointFeedback *feedback = &stepper->feedback.items[problem->contact_count + i];
            if (writes) {
                hx_ode_add_row(stepper, joint, &set->rows[i], problem->pace.step, feedback);
            } else {
                set->rows[i].force = hx_ode_row_force(joint, &set->rows[i], feedback);
            }
        }
    }
}

static void read_results(hx_ode_stepper *stepper, const hx_problem *problem) {
    for (int i = 0; i < problem->body_count; i++) {
        problem->bodies[i].linear = hx_vec3_from_ode(dBodyGetLinearVel(stepper->bodies.items[i]));
        problem->bodies[i].angular = hx_vec3_from_ode(dBodyGetAngularVel(stepper->bodies.items[i]));
    }
    for (int i = 0; i < problem->contact_count - problem->twist_count; i++) {
        hx_contact_input *contact = &problem->contacts[i];
        double sign = contact->a.kind == HX_SIDE_NONE ? -1 : 1;
        contact->impulse = hexa_vec3_scale(hx_vec3_from_ode(stepper->feedback.items[i].f1),
                                           sign * problem->pace.step);
    }
    visit_rows(stepper, problem, false);
}

bool hx_ode_solve(hx_ode_stepper **stepper, const hx_problem *problem, double compliance) {
    if (!hx_ode_start()) {
        return false;
    }
    *stepper = *stepper ? *stepper : create_stepper();
    hx_ode_stepper *own = *stepper;
    if (!own || !reserve(own, problem)) {
        return false;
    }
    empty_groups(own); // only now, since ODE may have given up in the middle of the last solve
    write_bodies(own, problem);
    visit_rows(own, problem, true);
    for (int i = 0; i < problem->contact_count - problem->twist_count; i++) {
        add_contact(own, problem, i, compliance);
    }
    bool stepped = dWorldStep(own->world, problem->pace.step) != 0;
    hx_ode_check_jobs();
    read_results(own, problem);
    return stepped;
}

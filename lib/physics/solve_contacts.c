// The iterative stepper for an island that contacts alone hold together: projected Gauss-Seidel on
// friction cones, started from the last substep's forces. ODE's own starts from nothing, which
// leaves heaps trembling, and each call of it visits every sleeper in the world.
#include "physics/free_motion.h"
#include "physics/world.h"

// Stacks need many passes to come to rest, and few once they have. An island with fewer contacts
// than this may take as long as one of this size, within a multiple of the world's iterations.
#define SMALL_ISLAND 2048
#define MAX_EXTRA 16
#define SETTLED_SPEED 1e-5 // m/s; a pass that changes contacts' velocities less is the last

// Each quantity that is solved for keeps its value before the pass, and its last stride.
typedef struct trend {
    hexa_vec3 start;
    hexa_vec3 stride;
} trend;

struct hx_solver_body {
    hx_loose_body now;
    trend linear;
    trend angular;
};

// Vectors "in its frame" have the normal as z.
struct hx_contact_block {
    hx_loose_body *a;
    hx_loose_body *b; // null if it is not dynamic
    hexa_vec3 arm_a;
    hexa_vec3 arm_b;
    hx_frame frame;        // whose origin is unused
    hexa_vec3 target;      // the velocity asked of a, less b's if that is dynamic; in its frame
    hexa_vec3 impulse;     // on a, in its frame
    hexa_inertia response; // the relative velocity that a unit impulse gives, in its frame
    trend impulse_trend;
    double friction;
    double softness;    // the normal velocity that is forgiven for a unit impulse
    double normal_mass; // 1 / (response.zz + softness)
    double stick_scale; // 1 / the determinant of the response's tangential part
    double slip_mass;   // 1 / its greater eigenvalue
};

static inline hexa_vec3 velocity_at(const hx_loose_body *body, hexa_vec3 arm) {
    return hexa_vec3_add(body->linear, hexa_vec3_cross(body->angular, arm));
}

static inline void strike(hx_loose_body *body, hexa_vec3 arm, hexa_vec3 impulse) {
    hexa_vec3 turn = hx_inertia_apply(&body->inverse_inertia, hexa_vec3_cross(arm, impulse));
    body->linear = hexa_vec3_add_scaled(body->linear, impulse, body->inverse_mass);
    body->angular = hexa_vec3_add(body->angular, turn);
}

static inline void apply(const hx_contact_block *block, hexa_vec3 impulse_in_frame) {
    hexa_vec3 impulse = hx_frame_rotate(&block->frame, impulse_in_frame);
    strike(block->a, block->arm_a, impulse);
    if (block->b) {
        strike(block->b, block->arm_b, hexa_vec3_scale(impulse, -1));
    }
}

static void add_response(hx_contact_block *block, const hx_loose_body *body, hexa_vec3 arm) {
    hexa_vec3 x = hexa_vec3_cross(arm, block->frame.x);
    hexa_vec3 y = hexa_vec3_cross(arm, block->frame.y);
    hexa_vec3 z = hexa_vec3_cross(arm, block->frame.z);
    hexa_vec3 turn_x = hx_inertia_apply(&body->inverse_inertia, x);
    hexa_vec3 turn_y = hx_inertia_apply(&body->inverse_inertia, y);
    hexa_inertia *sum = &block->response;
    sum->xx += body->inverse_mass + hexa_vec3_dot(x, turn_x);
    sum->yy += body->inverse_mass + hexa_vec3_dot(y, turn_y);
    sum->zz += body->inverse_mass + hexa_vec3_dot(z, hx_inertia_apply(&body->inverse_inertia, z));
    sum->xy += hexa_vec3_dot(y, turn_x);
    sum->xz += hexa_vec3_dot(z, turn_x);
    sum->yz += hexa_vec3_dot(z, turn_y);
}

static void find_masses(hx_contact_block *block) {
    const hexa_inertia *k = &block->response;
    double half_gap = (k->xx - k->yy) / 2;
    double determinant = k->xx * k->yy - k->xy * k->xy;
    block->normal_mass = 1 / (k->zz + block->softness);
    block->stick_scale = determinant > 0 ? 1 / determinant : 0;
    block->slip_mass = 1 / ((k->xx + k->yy) / 2 + sqrt(half_gap * half_gap + k->xy * k->xy));
}

static void prepare_pair(hexa_world *world, const hx_pair *pair, double h,
                         hx_contact_block *blocks) {
    hx_solver_body *bodies = world->islands.bodies.items;
    const hx_body *a = hx_body_at(world, pair->body[0]);
    const hx_body *b = hx_body_at(world, pair->body[1]);
    hx_contacts_inherit_forces(&world->contacts, pair);
    for (int i = 0; i < pair->contact_count; i++) {
        const hx_contact *contact = &world->contacts.now.contacts.items[pair->first_contact + i];
        hexa_vec3 across = hexa_vec3_perpendicular(contact->normal);
        hx_contact_block *block = &blocks[i];
        block->a = &bodies[a->loose_index].now;
        block->b = hx_body_is_dynamic(b) ? &bodies[b->loose_index].now : NULL;
        block->arm_a = hexa_vec3_sub(contact->point, a->state.center);
        block->arm_b = hexa_vec3_sub(contact->point, b->state.center);
        block->frame = (hx_frame){
            .x = across, .y = hexa_vec3_cross(contact->normal, across), .z = contact->normal};
        block->target = (hexa_vec3){0, 0, contact->target_speed};
        block->friction = pair->friction;
        block->softness = pair->compliance / h;
        block->response = (hexa_inertia){0};
        add_response(block, block->a, block->arm_a);
        if (block->b) {
            add_response(block, block->b, block->arm_b);
        } else {
            hexa_vec3 carried = hx_body_velocity_at(b, contact->point);
            block->target = hexa_vec3_add(block->target, hx_frame_unrotate(&block->frame, carried));
        }
        find_masses(block);
        block->impulse = hx_frame_unrotate(&block->frame, hexa_vec3_scale(contact->force, h));
        apply(block, block->impulse);
    }
}

// The tangential impulse that stops a slip, if the cone has it. Otherwise a step straight against
// the slip, cut back to the cone: where that settles, friction opposes the slip exactly.
static inline hexa_vec3 add_friction(const hx_contact_block *block, double slip_x, double slip_y,
                                     double normal) {
    const hexa_inertia *k = &block->response;
    double limit = block->friction * normal;
    double x = block->impulse.x - block->stick_scale * (k->yy * slip_x - k->xy * slip_y);
    double y = block->impulse.y - block->stick_scale * (k->xx * slip_y - k->xy * slip_x);
    if (x * x + y * y <= limit * limit) {
        return (hexa_vec3){x, y, normal};
    }
    x = block->impulse.x - block->slip_mass * slip_x;
    y = block->impulse.y - block->slip_mass * slip_y;
    double length = sqrt(x * x + y * y);
    double share = length > limit ? limit / length : 1;
    return (hexa_vec3){share * x, share * y, normal};
}

// Returns the square of the change, weighted as an energy.
static double relax(hx_contact_block *block) {
    hexa_vec3 relative = velocity_at(block->a, block->arm_a);
    if (block->b) {
        relative = hexa_vec3_sub(relative, velocity_at(block->b, block->arm_b));
    }
    hexa_vec3 error = hexa_vec3_sub(hx_frame_unrotate(&block->frame, relative), block->target);
    hexa_vec3 was = block->impulse;
    double normal = hx_max(was.z - block->normal_mass * (error.z + block->softness * was.z), 0);
    if (normal + hexa_vec3_dot(was, was) == 0) {
        return 0;
    }
    double added = normal - was.z;
    block->impulse = add_friction(block, error.x + block->response.xz * added,
                                  error.y + block->response.yz * added, normal);
    hexa_vec3 change = hexa_vec3_sub(block->impulse, was);
    apply(block, change);
    return hexa_vec3_dot(change, change) * block->response.zz;
}

static inline void carry_on(hexa_vec3 *value, trend *past, double share) {
    *value = hexa_vec3_add_scaled(*value, past->stride, share);
    past->stride = hexa_vec3_sub(*value, past->start);
    past->start = *value;
}

// Adds a share of the last stride to what the last pass did, and makes another. Velocities are
// linear in the impulses, so the same sum keeps them in step.
static double sweep(hx_islands *islands, double share) {
    for (int i = 0; i < islands->bodies.count; i++) {
        hx_solver_body *body = &islands->bodies.items[i];
        carry_on(&body->now.linear, &body->linear, share);
        carry_on(&body->now.angular, &body->angular, share);
    }
    double change = 0;
    for (int i = 0; i < islands->blocks.count; i++) {
        hx_contact_block *block = &islands->blocks.items[i];
        carry_on(&block->impulse, &block->impulse_trend, share);
        change += relax(block);
    }
    return change;
}

// Returns the sum of the contacts' masses.
static double begin_trends(hx_islands *islands) {
    double mass = 0;
    for (int i = 0; i < islands->blocks.count; i++) {
        hx_contact_block *block = &islands->blocks.items[i];
        block->impulse_trend = (trend){.start = block->impulse};
        mass += block->normal_mass;
    }
    for (int i = 0; i < islands->bodies.count; i++) {
        hx_solver_body *body = &islands->bodies.items[i];
        body->linear = (trend){.start = body->now.linear};
        body->angular = (trend){.start = body->now.angular};
    }
    return mass;
}

// Nonsmooth nonlinear conjugate gradients: a pass that changes less than the one before is carried
// further, by Fletcher and Reeves' ratio. It ends on a plain pass, which leaves each cone obeyed.
static void iterate(hx_islands *islands, int iterations) {
    double passes =
        iterations * hx_clamp((double)SMALL_ISLAND / islands->blocks.count, 1, MAX_EXTRA);
    double settled = SETTLED_SPEED * SETTLED_SPEED * begin_trends(islands);
    double last = 0;
    double change = sweep(islands, 0);
    for (int pass = 1; pass < passes && change > settled; pass++) {
        double share = change < last ? change / last : 0;
        last = change;
        change = sweep(islands, share);
    }
}

static bool reserve(hx_islands *islands, const hx_island *island) {
    return HX_RESERVE(islands->bodies, island->root_count) &&
           HX_RESERVE(islands->blocks, island->contact_count);
}

static void prepare(hexa_world *world, const hx_island *island, double h) {
    hx_islands *islands = &world->islands;
    for (int i = 0; i < island->root_count; i++) {
        island->roots[i]->loose_index = i;
        islands->bodies.items[i].now = hx_body_coast(world, island->roots[i], h);
    }
    islands->bodies.count = island->root_count;
    islands->blocks.count = 0;
    for (int i = 0; i < island->pair_count; i++) {
        prepare_pair(world, island->pairs[i], h, &islands->blocks.items[islands->blocks.count]);
        islands->blocks.count += island->pairs[i]->contact_count;
    }
}

static void finish(hexa_world *world, const hx_island *island, double h) {
    const hx_contact_block *block = world->islands.blocks.items;
    for (int i = 0; i < island->pair_count; i++) {
        hx_contact *contacts = &world->contacts.now.contacts.items[island->pairs[i]->first_contact];
        for (int k = 0; k < island->pairs[i]->contact_count; k++, block++) {
            contacts[k].force =
                hexa_vec3_scale(hx_frame_rotate(&block->frame, block->impulse), 1 / h);
        }
    }
    for (int i = 0; i < island->root_count; i++) {
        hx_body *body = island->roots[i];
        body->state.linear = world->islands.bodies.items[i].now.linear;
        body->state.angular = world->islands.bodies.items[i].now.angular;
        body->state.fell_back = false;
        hx_body_advance(world, body, h);
    }
}

void hx_solve_contacts(hexa_world *world, const hx_island *island, double h) {
    hx_islands *islands = &world->islands;
    if (!hx_world_has_room(world, reserve(islands, island))) {
        return;
    }
    prepare(world, island, h);
    if (islands->blocks.count > 0) {
        iterate(islands, world->def.iterations);
    }
    finish(world, island, h);
}

#include "physics/constraint.h"

#include "base/check.h"
#include "base/memory.h"
#include "physics/world.h"

hexa_status hx_constraint_find_bodies(const hexa_world *world, hexa_body_id a, hexa_body_id b,
                                      hx_body *bodies[2]) {
    HX_TRY(hx_body_find(world, a, "body_a", &bodies[0]));
    HX_TRY(hx_body_find(world, b, "body_b", &bodies[1]));
    return bodies[0] != bodies[1] ? HEXA_OK
                                  : hx_fail(HEXA_ERROR_ARGUMENT, "body_b",
                                            "is body_a: a body cannot be joined to itself");
}

hexa_status hx_constraint_find(const hexa_world *world, hexa_joint_id id,
                               hx_constraint **constraint) {
    hx_object *object;
    HX_TRY(hx_object_find(world, HX_JOINT, id.id, "joint", &object));
    *constraint = (hx_constraint *)object;
    return HEXA_OK;
}

// The root that lists the joint for a side, or null: no root lists one twice.
static hx_body *lister_of(hx_body *const bodies[2], int side) {
    bool listed_already = side == 1 && bodies[0]->root == bodies[1]->root;
    return listed_already || hx_body_is_world(bodies[side]) ? NULL : bodies[side]->root;
}

static hexa_status reserve(hexa_world *world, hx_body *const bodies[2]) {
    for (int side = 0; side < 2; side++) {
        hx_body *root = lister_of(bodies, side);
        if (root && !HX_RESERVE(root->constraints, root->constraints.count + 1)) {
            return hx_fail_memory();
        }
    }
    return hx_pool_reserve(world, HX_JOINT, 1);
}

hexa_status hx_constraint_create(hexa_world *world, const hx_constraint_class *type, size_t size,
                                 hx_body *const bodies[2], hx_constraint **constraint) {
    HX_TRY(reserve(world, bodies));
    hx_constraint *made = hx_allocate(1, size);
    if (!made) {
        return hx_fail_memory();
    }
    *made = (hx_constraint){.type = type, .world = world, .body = {bodies[0], bodies[1]}};
    hx_pool_add(world, HX_JOINT, &made->object, size);
    for (int side = 0; side < 2; side++) {
        hx_body *root = lister_of(bodies, side);
        if (root) {
            HX_PUT(root->constraints, made);
        }
        hx_world_restructure(world, bodies[side]->object.id.slot);
    }
    hx_constraint_disturb(made);
    *constraint = made;
    return HEXA_OK;
}

static void unlist(hx_body *root, const hx_constraint *constraint) {
    int at = --root->constraints.count;
    hx_constraint *last = root->constraints.items[at];
    while (root->constraints.items[at] != constraint) {
        at--;
    }
    root->constraints.items[at] = last;
}

void hx_constraint_destroy(hx_constraint *constraint) {
    hx_object_drop_parts(&constraint->object);
    hx_constraint_wake(constraint);
    for (int side = 0; side < 2; side++) {
        hx_body *root = lister_of(constraint->body, side);
        if (root) {
            unlist(root, constraint);
        }
    }
    hx_pool_remove(constraint->world, HX_JOINT, &constraint->object);
}

void hx_constraint_wake(hx_constraint *constraint) {
    for (int side = 0; side < 2; side++) {
        if (hx_body_is_dynamic(constraint->body[side])) {
            hx_body_wake(constraint->world, constraint->body[side]);
        }
    }
}

void hx_constraint_disturb(hx_constraint *constraint) {
    constraint->disturbed = true;
    hx_constraint_wake(constraint);
}

void hx_constraint_break(hx_constraint *constraint) {
    constraint->broken = true;
    hx_constraint_wake(constraint);
    hx_world_report(constraint->world, (hexa_event){.kind = HEXA_EVENT_JOINT_BREAK,
                                                    .body_a = hx_body_id(constraint->body[0]),
                                                    .body_b = hx_body_id(constraint->body[1]),
                                                    .joint = {constraint->object.id}});
}

void hx_constraint_transfer(hx_constraint *constraint, hx_stream *stream) {
    HX_TRANSFER(stream, constraint->collide);
    HX_TRANSFER(stream, constraint->broken);
    HX_TRANSFER(stream, constraint->disturbed);
    constraint->type->transfer(constraint, stream);
}

bool hx_constraints_part(const hx_body *a, const hx_body *b) {
    const hx_body *root =
        a->root->constraints.count < b->root->constraints.count ? a->root : b->root;
    for (int i = 0; i < root->constraints.count; i++) {
        const hx_constraint *joint = root->constraints.items[i];
        bool between = (joint->body[0] == a && joint->body[1] == b) ||
                       (joint->body[0] == b && joint->body[1] == a);
        if (between && !joint->collide && !joint->broken) {
            return true;
        }
    }
    return false;
}

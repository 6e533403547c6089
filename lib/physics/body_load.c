// What acts on a body over one step: forces, impulses and a kinematic target.
#include "base/check.h"
#include "physics/world.h"

#define ROUNDING 1e-14 // rad

static const hexa_vec3 ZERO = {0, 0, 0};

static void add_scaled(hx_wrench *sum, hx_wrench part, double factor) {
    sum->force = hexa_vec3_add_scaled(sum->force, part.force, factor);
    sum->torque = hexa_vec3_add_scaled(sum->torque, part.torque, factor);
}

static bool is_zero(hx_wrench wrench) {
    return hexa_vec3_dot(wrench.force, wrench.force) +
               hexa_vec3_dot(wrench.torque, wrench.torque) ==
           0;
}

// `point` may be null, for the centre of mass.
static hexa_status apply(hexa_world *world, hexa_body_id id, const char *field, hx_wrench wrench,
                         const hexa_vec3 *point, bool is_impulse) {
    hx_body *body;
    HX_TRY(hx_body_edit(world, id, &body));
    if (!hx_body_is_dynamic(body)) {
        return hx_fail(HEXA_ERROR_STATE, "body", "is not dynamic, so no force moves it");
    }
    HX_TRY(hx_check_bounded(field, hexa_vec3_add(wrench.force, wrench.torque), HEXA_MAX_FORCE));
    if (point) {
        HX_TRY(hx_check_bounded("point", *point, HEXA_MAX_POSITION));
        wrench.torque = hexa_vec3_cross(hexa_vec3_sub(*point, body->state.center), wrench.force);
    }
    if (!is_zero(wrench) && hx_body_is_enabled(body)) {
        add_scaled(is_impulse ? &body->state.impulse : &body->state.load, wrench, 1);
        body->root->state.loaded = true;
        hx_body_wake(world, body);
    }
    return HEXA_OK;
}

hexa_status hexa_body_apply_force(hexa_world *world, hexa_body_id body, hexa_vec3 force) {
    return apply(world, body, "force", (hx_wrench){force, ZERO}, NULL, false);
}

hexa_status hexa_body_apply_force_at(hexa_world *world, hexa_body_id body, hexa_vec3 force,
                                     hexa_vec3 point) {
    return apply(world, body, "force", (hx_wrench){force, ZERO}, &point, false);
}

hexa_status hexa_body_apply_torque(hexa_world *world, hexa_body_id body, hexa_vec3 torque) {
    return apply(world, body, "torque", (hx_wrench){ZERO, torque}, NULL, false);
}

hexa_status hexa_body_apply_impulse_at(hexa_world *world, hexa_body_id body, hexa_vec3 impulse,
                                       hexa_vec3 point) {
    return apply(world, body, "impulse", (hx_wrench){impulse, ZERO}, &point, true);
}

hexa_status hexa_body_apply_angular_impulse(hexa_world *world, hexa_body_id body,
                                            hexa_vec3 impulse) {
    return apply(world, body, "impulse", (hx_wrench){ZERO, impulse}, NULL, true);
}

void hx_body_push(hexa_world *world, hexa_body_id body, hexa_vec3 force, hexa_vec3 torque) {
    hx_body *found = (hx_body *)hx_object_peek(world, HX_BODY, body.id);
    hx_wrench push = {force, torque};
    if (!found || !hx_body_is_dynamic(found) || !hx_body_is_enabled(found) || is_zero(push)) {
        return;
    }
    if (!isfinite(hexa_vec3_length(force) + hexa_vec3_length(torque))) {
        hx_world_diverge(world, HEXA_DIVERGENCE_FORCE, found);
        return;
    }
    add_scaled(&found->push, push, 1);
    found->root->pushed = true;
    hx_body_wake(world, found);
}

void hx_body_clear_pushes(hx_body *root) {
    hx_body_list members = root->pushed ? hx_body_members(root) : (hx_body_list){0};
    for (int i = 0; i < members.count; i++) {
        members.items[i]->push = (hx_wrench){ZERO, ZERO};
    }
    root->pushed = false;
}

static hexa_vec3 turn_to_target(const hx_body_state *state) {
    hexa_quat turn = hexa_quat_mul(state->target.rotation, hexa_quat_invert(state->rotation));
    hexa_vec3 angle = hexa_quat_to_vector(turn);
    return hexa_vec3_length(angle) > ROUNDING ? angle : ZERO;
}

static bool is_on_target(const hx_body_state *state) {
    return is_zero(
        (hx_wrench){hexa_vec3_sub(state->target.position, state->center), turn_to_target(state)});
}

hexa_status hexa_body_set_target(hexa_world *world, hexa_body_id body, hexa_pose pose) {
    hx_body *found;
    HX_TRY(hx_body_edit(world, body, &found));
    if (found->kind != HEXA_BODY_KINEMATIC) {
        return hx_fail(HEXA_ERROR_STATE, "body", "is not kinematic, so takes no target");
    }
    HX_TRY(hx_check_placement("pose", pose));
    found->state.target = hx_pose_normalize(pose);
    // One that is told each step to stay put lets what rides on it sleep.
    if (!found->state.asleep || !is_on_target(&found->state)) {
        found->state.has_target = true;
        hx_body_wake(world, found);
    }
    return HEXA_OK;
}

static void aim_at_target(hx_body_state *state, double seconds) {
    state->linear =
        hexa_vec3_scale(hexa_vec3_sub(state->target.position, state->center), 1 / seconds);
    state->angular = hexa_vec3_scale(turn_to_target(state), 1 / seconds);
}

void hx_body_begin_step(hx_body *root, double seconds) {
    if (root->state.has_target) {
        aim_at_target(&root->state, seconds);
    }
    hx_body_list members = root->state.loaded ? hx_body_members(root) : (hx_body_list){0};
    for (int i = 0; i < members.count; i++) {
        add_scaled(&members.items[i]->state.load, members.items[i]->state.impulse, 1 / seconds);
    }
}

// It stays awake for one more substep, to find what it touches there.
static void arrive(hexa_world *world, hx_body *body) {
    hx_body_place(body, body->state.target);
    hx_body_move_shapes(world, body);
    body->state.linear = body->state.angular = ZERO;
    body->state.has_target = false;
}

void hx_body_drop_loads(hx_body *root) {
    hx_body_list members = root->state.loaded ? hx_body_members(root) : (hx_body_list){0};
    for (int i = 0; i < members.count; i++) {
        members.items[i]->state.load = members.items[i]->state.impulse = (hx_wrench){ZERO, ZERO};
    }
    root->state.loaded = false;
}

void hx_body_end_step(hexa_world *world, hx_body *root) {
    hx_body_drop_loads(root);
    if (root->state.has_target) {
        arrive(world, root);
    }
}

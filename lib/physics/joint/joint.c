#include "physics/joint/joint.h"

#include "base/check.h"
#include "physics/world.h"

#define WRAP_MARGIN 0.5 // rad: a range must leave this much of a turn for its ends to be told apart

hexa_status hx_joint_create(hexa_world *world, const hx_constraint_class *type, size_t size,
                            const hexa_joint_base *base, hx_joint **joint) {
    hx_body *bodies[2];
    hx_constraint *constraint;
    HX_TRY(hx_constraint_find_bodies(world, base->body_a, base->body_b, bodies));
    HX_TRY(hx_constraint_create(world, type, size, bodies, &constraint));
    *joint = (hx_joint *)constraint;
    return HEXA_OK;
}

hexa_status hx_joint_find(const hexa_world *world, hexa_joint_id id, hx_joint **joint) {
    hx_constraint *constraint;
    HX_TRY(hx_constraint_find(world, id, &constraint));
    *joint = (hx_joint *)constraint;
    return HEXA_OK;
}

void hx_joint_change(hx_joint *joint, double *setting, double value) {
    if (*setting != value) {
        *setting = value;
        hx_constraint_wake(&joint->constraint);
    }
}

void hx_joint_measure(const hx_joint *joint, hx_joint_span *span, hx_angles *angles) {
    const hx_joint_state *state = &joint->state;
    hx_span_measure(joint->constraint.body, state->frames, span);
    hx_angles_measure(state->chart, span->pose.rotation, angles);
    angles->value[0] = hx_angle_nearest(angles->value[0], state->expected[0]);
    if (state->chart != HX_CHART_CONE) {
        int first = (int)state->chart;
        angles->value[first] = hx_angle_nearest(angles->value[first], state->expected[first]);
    }
}

void hx_joint_count_within(hx_joint *joint, int angle, double lower, double upper) {
    if (upper - lower <= 2 * HEXA_PI - WRAP_MARGIN) {
        joint->state.expected[angle] = (lower + upper) / 2;
    }
}

hexa_status hexa_joint_destroy(hexa_world *world, hexa_joint_id joint) {
    hx_joint *found;
    HX_TRY(hx_world_check(world));
    HX_TRY(hx_joint_find(world, joint, &found));
    hx_constraint_destroy(&found->constraint);
    return HEXA_OK;
}

hexa_status hexa_joint_destroy_group(hexa_world *world, uint32_t group) {
    HX_TRY(hx_world_check(world));
    HX_TRY(hx_check(group != 0, "group", "must not be 0", 0));
    for (int slot = 0; slot < hx_slot_count(world, HX_JOINT); slot++) {
        hx_joint *joint = (hx_joint *)hx_object_at(world, HX_JOINT, slot);
        if (joint && joint->state.base.group == group) {
            hx_constraint_destroy(&joint->constraint);
        }
    }
    return HEXA_OK;
}

bool hexa_joint_exists(const hexa_world *world, hexa_joint_id joint) {
    return hx_object_peek(world, HX_JOINT, joint.id) != NULL;
}

hexa_status hexa_joint_get_state(const hexa_world *world, hexa_joint_id joint,
                                 hexa_joint_state *state) {
    hx_joint *found;
    HX_TRY(hx_joint_find(world, joint, &found));
    HX_REQUIRE(state);
    hx_joint_span span;
    hx_angles angles;
    hx_joint_measure(found, &span, &angles);
    hexa_joint_wrench drive = found->state.drive;
    hexa_vec3 twist_axis = hexa_quat_rotate(span.pose.rotation, hx_unit_vector(0));
    bool slides = found->kind == HEXA_JOINT_SLIDER;
    *state = (hexa_joint_state){
        .kind = found->kind,
        .broken = found->constraint.broken,
        .position = slides ? span.pose.position.x : angles.value[0],
        .velocity = slides ? span.linear.x : hexa_vec3_dot(angles.gradient[0], span.angular),
        .motor_force = slides ? drive.force.x : hexa_vec3_dot(drive.torque, twist_axis),
        .pose = span.pose,
        .angles = {angles.value[0], angles.value[1], angles.value[2]},
        .linear_velocity = span.linear,
        .angular_velocity = span.angular,
        .constraint = found->state.constraint,
        .drive = drive};
    return HEXA_OK;
}

hexa_status hexa_joint_get_base(const hexa_world *world, hexa_joint_id joint,
                                hexa_joint_base *base) {
    hx_joint *found;
    HX_TRY(hx_joint_find(world, joint, &found));
    HX_REQUIRE(base);
    *base = hx_joint_get_base(found);
    return HEXA_OK;
}

hexa_status hexa_joint_get_user(const hexa_world *world, hexa_joint_id joint, void **user) {
    hx_joint *found;
    HX_TRY(hx_joint_find(world, joint, &found));
    HX_REQUIRE(user);
    *user = found->constraint.object.user;
    return HEXA_OK;
}

hexa_status hexa_joint_set_user(hexa_world *world, hexa_joint_id joint, void *user) {
    hx_joint *found;
    HX_TRY(hx_joint_find(world, joint, &found));
    found->constraint.object.user = user;
    return HEXA_OK;
}

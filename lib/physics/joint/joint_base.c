// The part of a def that every joint has: its defaults, its checks, and the placing of its frames.
#include <hexa/world.h>

#include "base/check.h"
#include "physics/joint/joint.h"

#define LEAST_SINE 1e-6 // between two axes that are not parallel

hexa_joint_frame hexa_joint_frame_make(hexa_vec3 anchor, hexa_vec3 axis) {
    return (hexa_joint_frame){.anchor = anchor, .axis = axis};
}

// A rotation that cannot be normalised gives an axis that will be refused.
hexa_joint_frame hexa_joint_frame_from_pose(hexa_pose pose) {
    hexa_quat q = pose.rotation;
    if (q.w == 0 && q.x == 0 && q.y == 0 && q.z == 0) {
        return (hexa_joint_frame){.anchor = pose.position};
    }
    hx_frame frame = hx_frame_from_pose(hx_pose_normalize(pose));
    return (hexa_joint_frame){frame.origin, frame.x, frame.y};
}

hexa_joint_base hx_joint_base_default(void) {
    return (hexa_joint_base){.body_a = HEXA_BODY_WORLD,
                             .body_b = HEXA_BODY_WORLD,
                             .frame_a.axis = {1, 0, 0},
                             .frame_b.axis = {1, 0, 0},
                             .auto_frame_b = true,
                             .break_force = HEXA_UNLIMITED,
                             .break_torque = HEXA_UNLIMITED,
                             .error_reduction = 0.5,
                             .compliance = 1e-10};
}

hexa_joint_base hx_joint_base_at(hexa_body_id a, hexa_body_id b, hexa_vec3 anchor, hexa_vec3 axis) {
    hexa_joint_base base = hx_joint_base_default();
    base.body_a = a;
    base.body_b = b;
    base.frame_a = hexa_joint_frame_make(anchor, axis);
    base.world_frames = true;
    return base;
}

static bool has_secondary_axis(const hexa_joint_frame *frame) {
    hexa_vec3 v = frame->secondary_axis;
    return v.x != 0 || v.y != 0 || v.z != 0;
}

// The frame's z axis, times the sine of the angle between the two that are given.
static hexa_vec3 frame_normal(const hexa_joint_frame *frame) {
    return hexa_vec3_cross(hexa_vec3_normalize(frame->axis),
                           hexa_vec3_normalize(frame->secondary_axis));
}

static hexa_status check_frame(const char *const fields[3], const hexa_joint_frame *frame) {
    HX_TRY(hx_check_bounded(fields[0], frame->anchor, HEXA_MAX_POSITION));
    HX_TRY(hx_check_direction(fields[1], frame->axis));
    if (!has_secondary_axis(frame)) {
        return HEXA_OK;
    }
    HX_TRY(hx_check_direction(fields[2], frame->secondary_axis));
    if (hexa_vec3_length(frame_normal(frame)) < LEAST_SINE) {
        return hx_fail(HEXA_ERROR_ARGUMENT, fields[2], "must not be parallel to the axis");
    }
    return HEXA_OK;
}

hexa_status hx_check_joint_base(const hexa_joint_base *base) {
    static const char *const frame_a[] = {"frame_a.anchor", "frame_a.axis",
                                          "frame_a.secondary_axis"};
    static const char *const frame_b[] = {"frame_b.anchor", "frame_b.axis",
                                          "frame_b.secondary_axis"};
    HX_TRY(check_frame(frame_a, &base->frame_a));
    if (!base->auto_frame_b) {
        HX_TRY(check_frame(frame_b, &base->frame_b));
    }
    HX_TRY(hx_check_cap("break_force", base->break_force));
    HX_TRY(hx_check_cap("break_torque", base->break_torque));
    HX_TRY(hx_check_fraction("error_reduction", base->error_reduction));
    return hx_check(base->compliance >= HX_LEAST_COMPLIANCE && base->compliance <= 1, "compliance",
                    "must be from 1e-12 to 1", base->compliance);
}

hexa_status hx_check_joint_gain(const char *field, double value) {
    HX_TRY(hx_check_non_negative(field, value));
    return hx_check(value <= HEXA_MAX_FORCE, field, "must not exceed HEXA_MAX_FORCE", value);
}

hexa_status hx_check_joint_position(const char *field, double value) {
    return hx_check(fabs(value) <= HEXA_MAX_POSITION, field, "must be within HEXA_MAX_POSITION",
                    value);
}

hexa_status hx_check_joint_velocity(const char *field, double value) {
    return hx_check(fabs(value) <= HEXA_MAX_SPEED, field, "must be within HEXA_MAX_SPEED", value);
}

hexa_status hx_check_joint_stop(const char *const fields[3], const hexa_joint_stop *stop) {
    HX_TRY(hx_check_joint_gain(fields[0], stop->spring));
    HX_TRY(hx_check_joint_gain(fields[1], stop->damper));
    return hx_check_fraction(fields[2], stop->bounce);
}

hexa_status hx_check_joint_range(double lower, double upper) {
    if (lower != -HEXA_UNLIMITED) {
        HX_TRY(hx_check_joint_position("lower", lower));
    }
    if (upper != HEXA_UNLIMITED) {
        HX_TRY(hx_check_joint_position("upper", upper));
    }
    return hx_check(lower <= upper, "lower", "must not be above upper", lower);
}

static hexa_pose frame_pose(const hexa_joint_frame *frame) {
    hexa_vec3 x = hexa_vec3_normalize(frame->axis);
    if (!has_secondary_axis(frame)) {
        return (hexa_pose){frame->anchor, hexa_quat_between(hx_unit_vector(0), x)};
    }
    hexa_vec3 z = hexa_vec3_normalize(frame_normal(frame));
    return (hexa_pose){frame->anchor, hexa_quat_from_axes(x, hexa_vec3_cross(z, x), z)};
}

static hexa_joint_frame seen_from(const hx_body *body, hexa_pose in_world) {
    hexa_pose pose = hx_body_pose(body);
    return hexa_joint_frame_from_pose(
        (hexa_pose){hexa_pose_unapply(pose, in_world.position),
                    hx_rotation_between(pose.rotation, in_world.rotation)});
}

static bool same_rotation(hexa_quat a, hexa_quat b) {
    return a.w == b.w && a.x == b.x && a.y == b.y && a.z == b.z;
}

static void place_frame(hx_joint_state *state, int side, const hexa_joint_frame *frame) {
    hexa_pose pose = frame_pose(frame);
    if (!same_rotation(pose.rotation, state->frames[side].rotation)) {
        state->expected[0] = state->expected[1] = state->expected[2] = 0;
    }
    state->frames[side] = pose;
}

// The poses always come from the stored frames, so that a def that is read and set again changes
// no bit of them.
void hx_joint_set_base(hx_joint *joint, const hexa_joint_base *base) {
    hx_body *const *bodies = joint->constraint.body;
    hx_joint_state *state = &joint->state;
    hexa_joint_base kept = *base;
    if (base->world_frames) {
        kept.frame_a = seen_from(bodies[0], frame_pose(&base->frame_a));
    }
    place_frame(state, 0, &kept.frame_a);
    if (base->auto_frame_b) {
        kept.frame_b =
            seen_from(bodies[1], hexa_pose_mul(hx_body_pose(bodies[0]), state->frames[0]));
    } else if (base->world_frames) {
        kept.frame_b = seen_from(bodies[1], frame_pose(&base->frame_b));
    }
    place_frame(state, 1, &kept.frame_b);
    kept.auto_frame_b = kept.world_frames = false;
    kept.body_a = kept.body_b = (hexa_body_id){0};
    kept.user = NULL;
    state->base = kept;
    joint->constraint.collide = base->collide;
    joint->constraint.object.user = base->user;
}

hexa_joint_base hx_joint_get_base(const hx_joint *joint) {
    hexa_joint_base base = joint->state.base;
    base.body_a = hx_body_id(joint->constraint.body[0]);
    base.body_b = hx_body_id(joint->constraint.body[1]);
    base.user = joint->constraint.object.user;
    return base;
}

hexa_status hx_check_same_bodies(const hx_joint *joint, const hexa_joint_base *base) {
    hx_body *const *bodies = joint->constraint.body;
    if (!hexa_id_equal(base->body_a.id, bodies[0]->object.id)) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "body_a", "cannot change");
    }
    if (!hexa_id_equal(base->body_b.id, bodies[1]->object.id)) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "body_b", "cannot change");
    }
    return HEXA_OK;
}

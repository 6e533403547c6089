#include "physics/joint/span.h"

static inline void measure_end(const hx_body *body, const hexa_pose *local, hx_joint_end *end) {
    end->body = body;
    end->frame.position = hx_frame_apply(&body->state.frame, local->position);
    end->frame.rotation = hexa_quat_mul(hx_body_pose(body).rotation, local->rotation);
    end->spin = body->state.angular;
}

void hx_span_measure(hx_body *const bodies[2], const hexa_pose frames[2], hx_joint_span *span) {
    measure_end(bodies[0], &frames[0], &span->a);
    measure_end(bodies[1], &frames[1], &span->b);
    span->axes = hx_frame_from_pose(span->a.frame);
    span->pose.position = hx_frame_unapply(&span->axes, span->b.frame.position);
    span->pose.rotation = hx_rotation_between(span->a.frame.rotation, span->b.frame.rotation);
    hx_span_measure_rates(span);
}

static hexa_vec3 velocity_at(const hx_joint_end *end, hexa_vec3 point) {
    hexa_vec3 arm = hexa_vec3_sub(point, end->body->state.center);
    return hexa_vec3_add(end->body->state.linear, hexa_vec3_cross(end->spin, arm));
}

void hx_span_measure_rates(hx_joint_span *span) {
    hexa_vec3 anchor = span->b.frame.position;
    hexa_vec3 linear = hexa_vec3_sub(velocity_at(&span->b, anchor), velocity_at(&span->a, anchor));
    hexa_vec3 angular = hexa_vec3_sub(span->b.spin, span->a.spin);
    span->linear = hx_frame_unrotate(&span->axes, linear);
    span->angular = hx_frame_unrotate(&span->axes, angular);
}

static double end_mobility(const hx_body *body, bool angular, hexa_vec3 axis, hexa_vec3 anchor) {
    if (!hx_body_is_movable(body)) {
        return 0;
    }
    hexa_vec3 arm = hexa_vec3_sub(anchor, body->state.center);
    hexa_vec3 torque = angular ? axis : hexa_vec3_cross(arm, axis);
    hexa_vec3 local = hx_frame_unrotate(&body->state.frame, torque);
    hexa_vec3 whitened = hx_frame_unrotate(&body->spin_factor, local);
    double turning = hexa_vec3_dot(whitened, whitened);
    return angular ? turning : turning + hexa_vec3_dot(axis, axis) / body->mass.mass;
}

double hx_span_mobility(const hx_joint_span *span, bool angular, hexa_vec3 axis) {
    hexa_vec3 along = hx_frame_rotate(&span->axes, axis);
    hexa_vec3 anchor = span->b.frame.position;
    return end_mobility(span->a.body, angular, along, anchor) +
           end_mobility(span->b.body, angular, along, anchor);
}

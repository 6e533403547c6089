#include "physics/joint/span.h"

static void measure_end(const hx_body *body, hexa_pose local, hx_joint_end *end) {
    hexa_pose pose = hx_body_pose(body);
    *end = (hx_joint_end){.body = body,
                          .local = local,
                          .body_rotation = pose.rotation,
                          .frame = hexa_pose_mul(pose, local),
                          .spin = body->state.angular};
}

void hx_span_measure(hx_body *const bodies[2], const hexa_pose frames[2], hx_joint_span *span) {
    measure_end(bodies[0], frames[0], &span->a);
    measure_end(bodies[1], frames[1], &span->b);
    span->pose = hx_pose_between(span->a.frame, span->b.frame);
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
    span->linear = hexa_quat_unrotate(span->a.frame.rotation, linear);
    span->angular = hexa_quat_unrotate(span->a.frame.rotation, angular);
}

hexa_pose hx_joint_end_advance(const hx_joint_end *end, double h) {
    const hx_body *body = end->body;
    hexa_vec3 velocity = body->state.linear;
    if (body->reduced) {
        velocity = hexa_vec3_add_scaled(velocity, hx_body_center_curvature(body), h / 2);
    }
    hexa_pose pivot = {hexa_vec3_add_scaled(body->state.center, velocity, h),
                       hx_body_turned(body, end->body_rotation, end->spin, h)};
    hexa_pose local = {hexa_vec3_sub(end->local.position, hx_body_pivot(body)),
                       end->local.rotation};
    return hexa_pose_mul(pivot, local);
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
    hexa_vec3 along = hexa_quat_rotate(span->a.frame.rotation, axis);
    hexa_vec3 anchor = span->b.frame.position;
    return end_mobility(span->a.body, angular, along, anchor) +
           end_mobility(span->b.body, angular, along, anchor);
}

#include <hexa/math.h>

#include "base/maths.h"

hexa_vec3 hexa_vec3_perpendicular(hexa_vec3 v) {
    hexa_vec3 across = fabs(v.z) > 0.7 ? (hexa_vec3){v.z, 0, -v.x} : (hexa_vec3){-v.y, v.x, 0};
    return hexa_vec3_normalize(across);
}

hexa_quat hexa_quat_normalize(hexa_quat q) {
    double length = sqrt(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z);
    if (length == 0) {
        return hexa_quat_identity();
    }
    return (hexa_quat){q.w / length, q.x / length, q.y / length, q.z / length};
}

hexa_quat hexa_quat_from_axis_angle(hexa_vec3 axis, double angle) {
    double length = hexa_vec3_length(axis);
    if (length == 0) {
        return hexa_quat_identity();
    }
    hexa_vec3 v = hexa_vec3_scale(axis, hx_sin(angle / 2) / length);
    return (hexa_quat){hx_cos(angle / 2), v.x, v.y, v.z};
}

hexa_quat hexa_quat_from_vector(hexa_vec3 turn) {
    return hexa_quat_from_axis_angle(turn, hexa_vec3_length(turn));
}

hexa_vec3 hexa_quat_to_vector(hexa_quat q) {
    hexa_vec3 axis = {q.x, q.y, q.z};
    double sine = hexa_vec3_length(axis);
    if (sine == 0) {
        return axis;
    }
    return hexa_vec3_scale(axis, copysign(2 * hx_atan2(sine, fabs(q.w)), q.w) / sine);
}

hexa_quat hexa_quat_from_rpy(double roll, double pitch, double yaw) {
    hexa_quat about_x = {hx_cos(roll / 2), hx_sin(roll / 2), 0, 0};
    hexa_quat about_y = {hx_cos(pitch / 2), 0, hx_sin(pitch / 2), 0};
    hexa_quat about_z = {hx_cos(yaw / 2), 0, 0, hx_sin(yaw / 2)};
    return hexa_quat_mul(about_z, hexa_quat_mul(about_y, about_x));
}

// By half the sum and half the difference of yaw and roll, which stay exact when pitched straight
// up or down, where one of them ceases to matter.
hexa_vec3 hexa_quat_to_rpy(hexa_quat q) {
    double half_sum = hx_atan2(q.z + q.x, q.w - q.y);
    double half_difference = hx_atan2(q.z - q.x, q.w + q.y);
    double pitch = 2 * hx_atan2(hx_hypot(q.w + q.y, q.z - q.x), hx_hypot(q.w - q.y, q.z + q.x));
    return (hexa_vec3){hexa_angle_wrap(half_sum - half_difference), pitch - HEXA_PI / 2,
                       hexa_angle_wrap(half_sum + half_difference)};
}

// Each candidate is the quaternion times one of its own parts: the largest keeps most digits.
hexa_quat hexa_quat_from_axes(hexa_vec3 x, hexa_vec3 y, hexa_vec3 z) {
    hexa_quat q;
    if (x.x + y.y + z.z > 0) {
        q = (hexa_quat){1 + x.x + y.y + z.z, y.z - z.y, z.x - x.z, x.y - y.x};
    } else if (x.x >= y.y && x.x >= z.z) {
        q = (hexa_quat){y.z - z.y, 1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z};
    } else if (y.y >= z.z) {
        q = (hexa_quat){z.x - x.z, x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y};
    } else {
        q = (hexa_quat){x.y - y.x, z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z};
    }
    return hexa_quat_normalize(q);
}

hexa_quat hexa_quat_between(hexa_vec3 from, hexa_vec3 to) {
    hexa_vec3 start = hexa_vec3_normalize(from);
    hexa_vec3 end = hexa_vec3_normalize(to);
    hexa_vec3 axis = hexa_vec3_cross(start, end);
    double sine = hexa_vec3_length(axis);
    return hexa_quat_from_axis_angle(sine > 1e-12 ? axis : hexa_vec3_perpendicular(start),
                                     hx_atan2(sine, hexa_vec3_dot(start, end)));
}

double hexa_angle_wrap(double angle) {
    return angle - 2 * HEXA_PI * floor(angle / (2 * HEXA_PI) + 0.5);
}

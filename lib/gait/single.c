#include "gait/single.h"

#include "gait/trig.h"

hx_vec3f hx_normalizef(hx_vec3f v) {
    float length = hx_lengthf(v);
    return length > 0 ? hx_scalef(v, 1 / length) : v;
}

hx_vec3f hx_limitf(hx_vec3f v, float most) {
    float length = hx_lengthf(v);
    return length > most ? hx_scalef(v, most / length) : v;
}

hx_quatf hx_quat_normalizef(hx_quatf q) {
    float length = sqrtf(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z);
    return (hx_quatf){q.w / length, q.x / length, q.y / length, q.z / length};
}

hx_quatf hx_quat_mulf(hx_quatf a, hx_quatf b) {
    return (hx_quatf){a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
                      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                      a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

hx_posef hx_pose_mulf(const hx_posef *parent, const hx_posef *child) {
    return (hx_posef){hx_applyf(parent, child->position),
                      hx_quat_mulf(parent->rotation, child->rotation)};
}

hx_quatf hx_quat_from_turnf(hx_vec3f turn) {
    float angle = hx_lengthf(turn);
    if (angle == 0) {
        return (hx_quatf){1, 0, 0, 0};
    }
    hx_vec2f half = hx_directionf(angle / 2);
    hx_vec3f v = hx_scalef(turn, half.y / angle);
    return (hx_quatf){half.x, v.x, v.y, v.z};
}

hx_vec3f hx_quat_to_turnf(hx_quatf q) {
    hx_vec3f axis = hx_vector_partf(q);
    float angle = 2 * hx_bearingf((hx_vec2f){fabsf(q.w), hx_lengthf(axis)});
    return hx_scalef(hx_normalizef(axis), q.w < 0 ? -angle : angle);
}

// Subtracting first keeps the digits of a small turn.
hx_vec3f hx_turn_betweenf(hx_quatf from, hx_quatf to) {
    hx_quatf change = {to.w - from.w, to.x - from.x, to.y - from.y, to.z - from.z};
    return hx_scalef(hx_vector_partf(hx_quat_mulf(change, hx_invertf(from))), 2);
}

hx_quatf hx_narrow_quat(const hexa_quat *q) {
    double scale = 1 / (fabs(q->w) + fabs(q->x) + fabs(q->y) + fabs(q->z)); // into a float's range
    return hx_quat_normalizef((hx_quatf){(float)(q->w * scale), (float)(q->x * scale),
                                         (float)(q->y * scale), (float)(q->z * scale)});
}

// The length is within a float's rounding of 1, so one of Newton's steps normalises it.
hexa_pose hx_widen_pose(const hx_posef *pose) {
    hexa_vec3 v = hx_widen(hx_vector_partf(pose->rotation));
    double w = (double)pose->rotation.w;
    double scale = 1.5 - 0.5 * (w * w + hexa_vec3_dot(v, v));
    return (hexa_pose){hx_widen(pose->position),
                       {w * scale, v.x * scale, v.y * scale, v.z * scale}};
}

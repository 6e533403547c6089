// What a substep makes of a lone body's velocities, before anything gets in its way.
#include "physics/free_motion.h"

#include "physics/world.h"

#define MIDPOINT_PASSES 3

// Solves inertia x - skew cross x = b, by Cramer's rule.
static hexa_vec3 solve_skewed(const hexa_inertia *inertia, hexa_vec3 skew, hexa_vec3 b) {
    hexa_vec3 x = {inertia->xx, inertia->xy - skew.z, inertia->xz + skew.y};
    hexa_vec3 y = {inertia->xy + skew.z, inertia->yy, inertia->yz - skew.x};
    hexa_vec3 z = {inertia->xz - skew.y, inertia->yz + skew.x, inertia->zz};
    hx_frame cofactors = {
        .x = hexa_vec3_cross(y, z), .y = hexa_vec3_cross(z, x), .z = hexa_vec3_cross(x, y)};
    return hexa_vec3_scale(hx_frame_unrotate(&cofactors, b), 1 / hexa_vec3_dot(x, cofactors.x));
}

static bool is_round(const hexa_inertia *i) {
    return i->xx == i->yy && i->yy == i->zz && i->xy == 0 && i->xz == 0 && i->yz == 0;
}

// Euler's equations by the implicit midpoint rule. Each pass keeps the energy exactly, so no spin
// is too fast for it; later ones also bring the angular momentum near what it was.
static hexa_vec3 precess(const hx_body *body, double h) {
    const hexa_inertia *inertia = &body->mass.inertia;
    if (!body->state.settings.gyroscopic || is_round(inertia)) {
        return body->state.angular;
    }
    hexa_vec3 start = hx_frame_unrotate(&body->state.frame, body->state.angular);
    hexa_vec3 momentum = hx_inertia_apply(inertia, start);
    hexa_vec3 middle = start;
    for (int pass = 0; pass < MIDPOINT_PASSES; pass++) {
        hexa_vec3 skew = hexa_vec3_scale(hx_inertia_apply(inertia, middle), h / 2);
        middle = solve_skewed(inertia, skew, momentum);
    }
    return hx_frame_rotate(&body->state.frame, hexa_vec3_sub(hexa_vec3_scale(middle, 2), start));
}

hx_loose_body hx_body_coast(const hexa_world *world, hx_body *body, double h) {
    hx_body_damp(body, h);
    hexa_inertia own = hx_inertia_invert(&body->mass.inertia);
    hexa_inertia inverse = hx_inertia_rotate(&own, &body->state.frame);
    hx_wrench load = hx_body_load(body);
    hexa_vec3 pull = hexa_vec3_add_scaled(world->def.gravity, load.force, 1 / body->mass.mass);
    return (hx_loose_body){
        1 / body->mass.mass, inverse, body->state.center,
        hexa_vec3_add_scaled(body->state.linear, pull, h),
        hexa_vec3_add_scaled(precess(body, h), hx_inertia_apply(&inverse, load.torque), h)};
}

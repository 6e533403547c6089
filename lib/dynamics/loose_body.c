#include "dynamics/loose_body.h"

// Radians a step, from which a turn takes a second pass and a third.
#define SLOW_TURN 1e-3
#define FAST_TURN 1e-2

// With inertia = L L', F is the inverse of L'.
hx_frame hx_spin_factor(const hexa_inertia *inertia) {
    double least = 1e-15 * (inertia->xx + inertia->yy + inertia->zz);
    double x = 1 / sqrt(inertia->xx);
    double yx = inertia->xy * x;
    double zx = inertia->xz * x;
    double y = 1 / sqrt(hx_max(inertia->yy - yx * yx, least));
    double zy = (inertia->yz - zx * yx) * y;
    double z = 1 / sqrt(hx_max(inertia->zz - zx * zx - zy * zy, least));
    return (hx_frame){.x = {x, 0, 0},
                      .y = {-x * yx * y, y, 0},
                      .z = {x * (yx * y * zy - zx) * z, -y * zy * z, z}};
}

// Solves inertia x - skew cross x = b, by Cramer's rule.
static hexa_vec3 solve_skewed(const hexa_inertia *inertia, hexa_vec3 skew, hexa_vec3 b) {
    hexa_vec3 x = {inertia->xx, inertia->xy - skew.z, inertia->xz + skew.y};
    hexa_vec3 y = {inertia->xy + skew.z, inertia->yy, inertia->yz - skew.x};
    hexa_vec3 z = {inertia->xz - skew.y, inertia->yz + skew.x, inertia->zz};
    hx_frame cofactors = {
        .x = hexa_vec3_cross(y, z), .y = hexa_vec3_cross(z, x), .z = hexa_vec3_cross(x, y)};
    return hexa_vec3_scale(hx_frame_unrotate(&cofactors, b), 1 / hexa_vec3_dot(x, cofactors.x));
}

// Euler's equations by the implicit midpoint rule, as a tree's are. Each pass keeps the energy
// exactly, so no spin is too fast for it; later ones also bring the angular momentum near what it
// was.
void hx_precess(const hexa_inertia *inertia, hexa_vec3 *spin, double step) {
    hexa_vec3 momentum = hx_inertia_apply(inertia, *spin);
    hexa_vec3 middle = *spin;
    double turn = step * step * hexa_vec3_dot(*spin, *spin);
    int passes = 1 + (turn >= SLOW_TURN * SLOW_TURN) + (turn >= FAST_TURN * FAST_TURN);
    for (int pass = 0; pass < passes; pass++) {
        hexa_vec3 skew = hexa_vec3_scale(hx_inertia_apply(inertia, middle), step / 2);
        middle = solve_skewed(inertia, skew, momentum);
    }
    *spin = hexa_vec3_sub(hexa_vec3_scale(middle, 2), *spin);
}

void hx_precess_as_ode(const hexa_inertia *inertia, hexa_vec3 *spin, double step) {
    hexa_vec3 momentum = hx_inertia_apply(inertia, *spin);
    *spin = solve_skewed(inertia, hexa_vec3_scale(momentum, step), momentum);
}

// One contact solved alone, with Coulomb's exact cone. Vectors hold the normal part in x.
#ifndef HEXA_DYNAMICS_FRICTION_CONE_H
#define HEXA_DYNAMICS_FRICTION_CONE_H

#include "dynamics/trio.h"

#define HX_MOST_DRAG 1e12       // which keeps its square within a float
#define HX_SLIDE_TOLERANCE 1e-2 // of the cone's radius

// The 3 x 3 response of speed to impulse, with the normal eliminated.
typedef struct hx_friction_cone {
    hx_trio stopping[3]; // the impulse that stops a unit of each speed: minus the inverse response
    hx_real friction;
    hx_real normal, inverse_normal;
    hx_real lean_y, lean_z; // the normal impulse that a unit of each tangent impulse replaces
    hx_real yy, yz, zz;     // the tangent response while the normal speed is held
    hx_real drag;           // of its last slide in this step, or 0
} hx_friction_cone;

HX_INLINE void cone_find_stopping(hx_friction_cone *cone) {
    hx_real per_determinant = 1 / (cone->yy * cone->zz - cone->yz * cone->yz);
    hx_real yy = -cone->zz * per_determinant;
    hx_real yz = cone->yz * per_determinant;
    hx_real zz = -cone->yy * per_determinant;
    hx_real xy = -(yy * cone->lean_y + yz * cone->lean_z);
    hx_real xz = -(yz * cone->lean_y + zz * cone->lean_z);
    hx_real xx = -(cone->inverse_normal + xy * cone->lean_y + xz * cone->lean_z);
    cone->stopping[0] = trio_of(((hx_vec3){xx, xy, xz}));
    cone->stopping[1] = trio_of(((hx_vec3){xy, yy, yz}));
    cone->stopping[2] = trio_of(((hx_vec3){xz, yz, zz}));
}

HX_INLINE void cone_set_response(hx_friction_cone *cone, const hx_tensor *response) {
    cone->normal = response->xx;
    cone->inverse_normal = 1 / response->xx;
    cone->lean_y = response->xy * cone->inverse_normal;
    cone->lean_z = response->xz * cone->inverse_normal;
    cone->yy = response->yy - cone->lean_y * response->xy;
    cone->yz = response->yz - cone->lean_y * response->xz;
    cone->zz = response->zz - cone->lean_z * response->xz;
    cone_find_stopping(cone);
}

// The speed that an impulse gives along itself, times its length.
HX_INLINE hx_real cone_yield(const hx_friction_cone *cone, hx_vec3 impulse) {
    hx_real x = impulse.x + cone->lean_y * impulse.y + cone->lean_z * impulse.z;
    return cone->normal * x * x + cone->yy * impulse.y * impulse.y +
           (2 * cone->yz * impulse.y + cone->zz * impulse.z) * impulse.z;
}

// One step of Newton's method toward the drag that puts the tangent impulse on the cone, on the
// function friction * normal / |tangent| - 1, which is nearly linear in the drag. `aim` is as in
// cone_slide(). Returns the function's value before the step.
HX_INLINE hx_real improve_drag(const hx_friction_cone *cone, hx_real pressing, hx_vec3 aim,
                               hx_real *drag) {
    hx_real determinant = (cone->yy + *drag) * (cone->zz + *drag) - cone->yz * cone->yz;
    hx_real inverse = 1 / determinant;
    hx_real per_length = determinant / aim.x;
    hx_real y = aim.y * inverse;
    hx_real z = aim.z * inverse;
    hx_real normal = pressing - cone->lean_y * y - cone->lean_z * z;
    hx_real miss = cone->friction * normal * per_length - 1;
    hx_real rate_y = (cone->yz * z - (cone->zz + *drag) * y) * inverse;
    hx_real rate_z = (cone->yz * y - (cone->yy + *drag) * z) * inverse;
    hx_real shrink = -(y * rate_y + z * rate_z) * per_length * per_length;
    hx_real slope = normal * shrink - cone->lean_y * rate_y - cone->lean_z * rate_z;
    slope = real_max(slope, real_of(0.2) * pressing * shrink); // friction may wedge
    hx_real next = *drag - miss / (cone->friction * slope * per_length + real_of(1e-12));
    *drag = real_clamp(next, real_of(0.1) * *drag, real_of(HX_MOST_DRAG));
    return miss;
}

// A sliding contact's tangent impulse t opposes its slip: (response + drag) t = demand, for the
// drag >= 0 that puts t on the cone. `demand` holds the frictionless normal impulse in x.
//
// The answer lies on the cone whatever the drag, which only aims it. So the last step of Newton's
// is left for the next sweep to use, and the drag converges along with the impulses.
HX_INLINE hx_vec3 cone_slide(hx_friction_cone *cone, hx_vec3 demand, int steps, hx_mask open) {
    hx_vec3 aim = {real_of(1), real_of(0), real_of(0)}; // a length, and a tangent of that length
    open = mask_and(open, cone->friction > 0);
    for (int i = 0; i < steps && mask_any(open); i++) {
        hx_real drag = cone->drag;
        hx_real y = (cone->zz + drag) * demand.y - cone->yz * demand.z;
        hx_real z = (cone->yy + drag) * demand.z - cone->yz * demand.y;
        hx_vec3 next = {real_sqrt(y * y + z * z + real_of(1e-30)), y, z};
        hx_real miss = improve_drag(cone, demand.x, next, &drag);
        aim = vec_select(open, next, aim);
        cone->drag = real_select(open, drag, cone->drag);
        open = mask_and(open, real_abs(miss) > real_of(HX_SLIDE_TOLERANCE));
    }
    hx_vec3 edge = {aim.x, aim.y * cone->friction, aim.z * cone->friction};
    hx_real support = edge.x + (cone->lean_y * edge.y + cone->lean_z * edge.z);
    return vec_scale(edge, demand.x / real_max(support, real_of(0.05) * edge.x));
}

// The change to make to `impulse`, under which the contact now has `speed`. It is zero in the lanes
// that are not `open`.
HX_INLINE hx_trio cone_solve(hx_friction_cone *cone, hx_vec3 impulse, hx_trio speed,
                             int slide_steps, hx_mask open) {
    hx_vec3 now = trio_to_vec(speed);
    hx_real pressing = impulse.x + cone->lean_y * impulse.y + cone->lean_z * impulse.z -
                       now.x * cone->inverse_normal;
    hx_mask presses = mask_and(open, pressing > 0);
    hx_trio release = trio_select(open, trio_scale(trio_of(impulse), real_of(-1)), trio_zero());
    if (!mask_any(presses)) {
        return release;
    }
    hx_trio change = trio_apply(cone->stopping, speed);
    hx_vec3 stuck = vec_add(impulse, trio_to_vec(change));
    hx_real radius = cone->friction * stuck.x;
    hx_mask outside = stuck.y * stuck.y + stuck.z * stuck.z > radius * radius;
    hx_mask slides = mask_and(presses, mask_or(outside, stuck.x < 0));
    if (mask_any(slides)) {
        hx_vec3 demand = {
            pressing, cone->yy * impulse.y + cone->yz * impulse.z + cone->lean_y * now.x - now.y,
            cone->yz * impulse.y + cone->zz * impulse.z + cone->lean_z * now.x - now.z};
        change = trio_select(
            slides, trio_add(trio_of(cone_slide(cone, demand, slide_steps, slides)), release),
            change);
    }
    return trio_select(presses, change, release);
}

// The new impulse of a twist, whose torque is at most `spinning` about the normal and `rolling`
// across it. Each part takes a step that is short enough for the three rows together (Gershgorin's
// bound).
HX_INLINE hx_vec3 twist_solve(const hx_friction_cone *cone, hx_vec3 impulse, hx_vec3 spin,
                              hx_real spinning, hx_real rolling) {
    hx_real xy = cone->lean_y * cone->normal;
    hx_real xz = cone->lean_z * cone->normal;
    hx_real about_normal = cone->normal + real_abs(xy) + real_abs(xz);
    hx_real across = real_abs(cone->yz + cone->lean_y * xz) +
                     real_max(cone->yy + cone->lean_y * xy + real_abs(xy),
                              cone->zz + cone->lean_z * xz + real_abs(xz));
    hx_real y = impulse.y - spin.y / across;
    hx_real z = impulse.z - spin.z / across;
    hx_real scale = real_min(rolling / real_sqrt(y * y + z * z + real_of(1e-30)), real_of(1));
    return (hx_vec3){real_clamp(impulse.x - spin.x / about_normal, -spinning, spinning), y * scale,
                     z * scale};
}

#endif

// Whitened Jacobians: building them for a side, three rows at a time, and using them.
#ifndef HEXA_DYNAMICS_TERMS_H
#define HEXA_DYNAMICS_TERMS_H

#include "dynamics/solver_work.h"

// Three unit impulses on a side: each a force at the origin of `forces`, plus any torque.
typedef struct hx_probe {
    const hx_axes *forces;
    const hx_axes *torques; // or null
} hx_probe;

// Each axis's x, each one's y, and each one's z.
HX_INLINE void transpose_axes(const hx_axes *axes, hx_trio parts[3]) {
    parts[0] = trio_of(((hx_vec3){axes->x.x, axes->y.x, axes->z.x}));
    parts[1] = trio_of(((hx_vec3){axes->x.y, axes->y.y, axes->z.y}));
    parts[2] = trio_of(((hx_vec3){axes->x.z, axes->y.z, axes->z.z}));
}

// Each as a moment about `center` and a force.
HX_INLINE void probe_rigid(hx_probe probe, hx_vec3 center, hx_columns *restrict wrenches) {
    hx_vec3 arm = vec_sub(probe.forces->origin, center);
    hx_trio force[3];
    transpose_axes(probe.forces, force);
    hx_trio moment[3] = {trio_sub_scaled(trio_scale(force[2], arm.y), force[1], arm.z),
                         trio_sub_scaled(trio_scale(force[0], arm.z), force[2], arm.x),
                         trio_sub_scaled(trio_scale(force[1], arm.x), force[0], arm.y)};
    hx_trio torque[3];
    transpose_axes(probe.torques ? probe.torques : probe.forces, torque);
    HX_UNROLL
    for (int i = 0; i < 3; i++) {
        wrenches->at[i] = probe.torques ? trio_add(moment[i], torque[i]) : moment[i];
        wrenches->at[3 + i] = force[i];
    }
}

HX_INLINE hx_trio columns_along(const hx_trio columns[3], const hx_vec3 *v) {
    return trio_combine(columns, v->x, v->y, v->z);
}

HX_INLINE void whiten_loose(const hx_loose_body *body, hx_probe probe, hx_columns *restrict out) {
    hx_columns wrenches;
    probe_rigid(probe, body->spin_factor.origin, &wrenches);
    out->at[0] = columns_along(wrenches.at, &body->spin_factor.x);
    out->at[1] = columns_along(wrenches.at, &body->spin_factor.y);
    out->at[2] = columns_along(wrenches.at, &body->spin_factor.z);
    HX_UNROLL
    for (int i = 3; i < 6; i++) {
        out->at[i] = trio_scale(wrenches.at[i], body->linear_factor);
    }
}

// The torques that wrenches on a link put on the `count` joints of its limb.
HX_INLINE void probe_joints(const hx_tree_work *work, int link, const hx_columns *wrenches,
                            int count, hx_trio *restrict columns) {
    const hx_link *links = work->tree->links;
    int first = limb_of(work->tree, link)->first;
    for (int i = 0; i < count; i++) {
        columns[i] = trio_zero();
    }
    for (int i = link; i > 0; i = links[i].parent) {
        hx_spatial axis = link_axis(&work->placed, i);
        columns[links[i].slot - first] = trio_add(columns_along(&wrenches->at[0], &axis.angular),
                                                  columns_along(&wrenches->at[3], &axis.linear));
    }
    if (work->tree->coupling_count > 0) {
        hx_couple_columns(work->tree, links[link].limb, columns);
    }
}

// Fills the columns over the base, and one for each of the `count` joints of the link's limb.
HX_INLINE void whiten_link(const hx_tree_work *work, int link, hx_probe probe, int count,
                           hx_columns *restrict of_base, hx_trio *restrict columns) {
    const ptrdiff_t row_reals = sizeof(hx_equation) / sizeof(hx_real);
    hx_limb_view limb = view_limb(work, work->tree->links[link].limb);
    hx_columns base;
    probe_rigid(probe, work->placed.center, &base);
    probe_joints(work, link, &base, count, columns);
    for (int i = 0; i < count; i++) {
        hx_trio column = columns[i];
        for (int j = 0; j < i; j++) {
            column = trio_sub_scaled(column, columns[j],
                                     limb.factor[limb.stride * (triangle_row(i) + j)]);
        }
        column = trio_scale(column, limb.factor[limb.stride * (triangle_row(i) + i)]);
        columns[i] = column;
        const hx_real *coupling = limb.couplings + limb.stride * row_reals * i;
        HX_UNROLL
        for (int k = 0; k < 6; k++) {
            base.at[k] = trio_sub_scaled(base.at[k], column, coupling[limb.stride * k]);
        }
    }
    columns_forward(work->base_factor, &base);
    columns_copy(of_base, &base);
}

HX_INLINE hx_axes axes_reversed(const hx_axes *axes) {
    hx_real minus = real_of(-1);
    return (hx_axes){vec_scale(axes->x, minus), vec_scale(axes->y, minus),
                     vec_scale(axes->z, minus), axes->origin};
}

HX_INLINE void push_block(const hx_block_term *block, hx_trio impulse) {
    add_dots(block->impulses->at, block->columns.at, 6, impulse);
}

HX_INLINE void push_limb(const hx_limb_term *limb, int length, hx_trio impulse) {
    add_dots(limb->impulses, limb->columns, length, impulse);
}

// A foot on the ground, which takes unrolled code.
HX_INLINE bool is_usual(const hx_contact_row *row) {
    return row->limb_count == 1 && row->block_count == 1 && row->path_count == 0 &&
           row->limbs[0].length == HX_USUAL_LIMB;
}

// A loose body on the ground, likewise.
HX_INLINE bool is_lone(const hx_contact_row *row) {
    return row->limb_count == 0 && row->block_count == 1 && row->path_count == 0;
}

// Applies an impulse to a contact's sides.
HX_INLINE void push(const hx_solver *solver, const hx_contact_row *row, hx_trio impulse) {
    if (is_usual(row)) {
        push_block(&row->blocks[0], impulse);
        push_limb(&row->limbs[0], HX_USUAL_LIMB, impulse);
        return;
    }
    if (is_lone(row)) {
        push_block(&row->blocks[0], impulse);
        return;
    }
    for (int i = 0; i < row->block_count; i++) {
        push_block(&row->blocks[i], impulse);
    }
    for (int i = 0; i < row->limb_count; i++) {
        push_limb(&row->limbs[i], row->limbs[i].length, impulse);
    }
    for (int i = 0; HX_HAS_PATHS && i < row->path_count; i++) {
        push_block(&solver->paths.items[row->path_first + i], impulse);
    }
}

#define HX_MOST_LOOSENING 10

// Against rows that hold it fast, an impulse grows without doing anything. Once they give way,
// which shows as a far greater response, it must not be let loose on the bodies.
HX_INLINE void temper_impulse(hx_contact_row *row, hx_real last_yield) {
    hx_real yield = real_max(cone_yield(&row->cone, row->impulse), real_of(1e-30));
    row->impulse = vec_scale(row->impulse,
                             real_min(real_of(HX_MOST_LOOSENING) * last_yield / yield, real_of(1)));
}

HX_INLINE hx_trio add_block_speed(hx_trio speed, const hx_block_term *block) {
    return trio_add(speed, columns_apply(&block->columns, block->impulses));
}

HX_INLINE hx_trio add_limb_speed(hx_trio speed, const hx_limb_term *limb, int length) {
    for (int i = 0; i < length; i++) {
        speed = trio_add_scaled(speed, limb->columns[i], limb->impulses[i]);
    }
    return speed;
}

// The response of three speeds to three impulses, as it is summed over their columns.
typedef struct hx_response {
    hx_trio squares, products; // xx, yy, zz and xy, yz, zx
} hx_response;

HX_INLINE void add_response(hx_response *sum, const hx_trio *columns, int count) {
    HX_UNROLL
    for (int i = 0; i < count; i++) {
        sum->squares = trio_add(sum->squares, trio_mul(columns[i], columns[i]));
        sum->products = trio_add(sum->products, trio_mul(columns[i], trio_rolled(columns[i])));
    }
}

HX_INLINE hx_tensor response_tensor(const hx_response *sum) {
    hx_vec3 squares = trio_to_vec(sum->squares);
    hx_vec3 products = trio_to_vec(sum->products);
    return (hx_tensor){squares.x, squares.y, squares.z, products.x, products.z, products.y};
}

// How far a contact's speed now lies above what its law asks.
HX_INLINE hx_trio speed_of(const hx_solver *solver, const hx_contact_row *row) {
    hx_vec3 own = row->free_speed;
    own.x += row->softness * row->impulse.x;
#ifndef HX_LANES
    own.y += row->slip_softness * row->impulse.y;
    own.z += row->slip_softness * row->impulse.z;
#endif
    hx_trio speed = trio_of(own);
    if (is_usual(row)) {
        return add_block_speed(add_limb_speed(speed, &row->limbs[0], HX_USUAL_LIMB),
                               &row->blocks[0]);
    }
    if (is_lone(row)) {
        return add_block_speed(speed, &row->blocks[0]);
    }
    for (int i = 0; i < row->limb_count; i++) {
        speed = add_limb_speed(speed, &row->limbs[i], row->limbs[i].length);
    }
    for (int i = 0; i < row->block_count; i++) {
        speed = add_block_speed(speed, &row->blocks[i]);
    }
    for (int i = 0; HX_HAS_PATHS && i < row->path_count; i++) {
        speed = add_block_speed(speed, &solver->paths.items[row->path_first + i]);
    }
    return speed;
}

#endif

// Whitened Jacobians: building them for a side, three rows at a time, and using them.
#ifndef HEXA_DYNAMICS_TERMS_H
#define HEXA_DYNAMICS_TERMS_H

#include "dynamics/solver_work.h"

// Three unit impulses on a side: each a force at the origin of `forces`, plus any torque.
typedef struct hx_probe {
    const hx_axes *forces;
    const hx_axes *torques; // or null
} hx_probe;

// Each as a moment about `center` and a force.
HX_INLINE void probe_wrenches(hx_probe probe, hx_vec3 center, hx_spatial wrenches[3]) {
    const hx_axes *forces = probe.forces;
    hx_vec3 arm = vec_sub(forces->origin, center);
    wrenches[0] = (hx_spatial){vec_cross(arm, forces->x), forces->x};
    wrenches[1] = (hx_spatial){vec_cross(arm, forces->y), forces->y};
    wrenches[2] = (hx_spatial){vec_cross(arm, forces->z), forces->z};
    if (probe.torques) {
        wrenches[0].angular = vec_add(wrenches[0].angular, probe.torques->x);
        wrenches[1].angular = vec_add(wrenches[1].angular, probe.torques->y);
        wrenches[2].angular = vec_add(wrenches[2].angular, probe.torques->z);
    }
}

HX_INLINE void probe_rigid(hx_probe probe, hx_vec3 center, hx_six rows[3]) {
    hx_spatial wrenches[3];
    probe_wrenches(probe, center, wrenches);
    HX_UNROLL
    for (int k = 0; k < 3; k++) {
        rows[k] = six_of(wrenches[k].angular, wrenches[k].linear);
    }
}

HX_INLINE void whiten_loose(const hx_loose_body *body, hx_probe probe, hx_six rows[3]) {
    hx_spatial wrenches[3];
    probe_wrenches(probe, body->spin_factor.origin, wrenches);
    HX_UNROLL
    for (int k = 0; k < 3; k++) {
        rows[k] = six_of(axes_unrotate(&body->spin_factor, wrenches[k].angular),
                         vec_scale(wrenches[k].linear, body->linear_factor));
    }
}

// The torques that a probe on a link puts on the `count` joints of its limb.
HX_INLINE void probe_joints(const hx_tree_work *work, int link, hx_probe probe, int count,
                            hx_vec3 *restrict columns) {
    const hx_link *links = work->tree->links;
    int first = limb_of(work->tree, link)->first;
    hx_vec3 arm = vec_sub(probe.forces->origin, work->placed.center);
    for (int i = 0; i < count; i++) {
        columns[i] = vec_zero();
    }
    for (int i = link; i > 0; i = links[i].parent) {
        hx_spatial axis = work->placed.links[i].axis;
        hx_vec3 column = axes_unrotate(probe.forces, spatial_at(axis, arm));
        columns[links[i].slot - first] =
            probe.torques ? vec_add(column, axes_unrotate(probe.torques, axis.angular)) : column;
    }
    if (work->tree->coupling_count > 0) {
        hx_couple_columns(work->tree, links[link].limb, columns);
    }
}

// Fills the rows over the base, and a column for each of the `count` joints of the link's limb.
HX_INLINE void whiten_link(const hx_tree_work *work, int link, hx_probe probe, int count,
                           hx_six base_rows[3], hx_vec3 *restrict columns) {
    const hx_limb *limb = limb_of(work->tree, link);
    const hx_real *restrict factor = work->factors + limb->block;
    probe_joints(work, link, probe, count, columns);
    hx_six rows[3];
    probe_rigid(probe, work->placed.center, rows);
    for (int i = 0; i < count; i++) {
        hx_vec3 column = columns[i];
        for (int j = 0; j < i; j++) {
            column = vec_add_scaled(column, columns[j], -factor[triangle_row(i) + j]);
        }
        column = vec_scale(column, factor[triangle_row(i) + i]);
        columns[i] = column;
        const hx_six *coupling = &work->rows[limb->first + i].whitened_coupling;
        six_add_scaled(&rows[0], coupling, -column.x);
        six_add_scaled(&rows[1], coupling, -column.y);
        six_add_scaled(&rows[2], coupling, -column.z);
    }
    HX_UNROLL
    for (int k = 0; k < 3; k++) {
        block_forward(work->base_factor, &rows[k]);
        base_rows[k] = rows[k];
    }
}

HX_INLINE hx_axes axes_reversed(const hx_axes *axes) {
    hx_real minus = real_of(-1);
    return (hx_axes){vec_scale(axes->x, minus), vec_scale(axes->y, minus),
                     vec_scale(axes->z, minus), axes->origin};
}

HX_INLINE void add_rows(hx_six *restrict sum, const hx_six *restrict rows, hx_vec3 factors) {
    hx_six total = *sum;
    six_add_scaled(&total, &rows[0], factors.x);
    six_add_scaled(&total, &rows[1], factors.y);
    six_add_scaled(&total, &rows[2], factors.z);
    *sum = total;
}

HX_INLINE void push_limb(const hx_limb_term *limb, int length, hx_vec3 impulse) {
    for (int i = 0; i < length; i++) {
        limb->impulses[i] += vec_dot(limb->columns[i], impulse);
    }
}

// A foot on the ground, which takes unrolled code.
HX_INLINE bool is_usual(const hx_contact_row *row) {
    return row->limb_count == 1 && row->block_count == 1 && row->path_count == 0 &&
           row->limbs[0].length == HX_USUAL_LIMB;
}

// Applies an impulse to a contact's sides.
HX_INLINE void push(const hx_solver *solver, const hx_contact_row *row, hx_vec3 impulse) {
    if (is_usual(row)) {
        add_rows(row->blocks[0].impulses, row->blocks[0].rows, impulse);
        push_limb(&row->limbs[0], HX_USUAL_LIMB, impulse);
        return;
    }
    for (int i = 0; i < row->block_count; i++) {
        add_rows(row->blocks[i].impulses, row->blocks[i].rows, impulse);
    }
    for (int i = 0; i < row->limb_count; i++) {
        push_limb(&row->limbs[i], row->limbs[i].length, impulse);
    }
    for (int i = row->path_first; i < row->path_first + row->path_count; i++) {
        add_rows(solver->paths.items[i].impulses, solver->paths.items[i].rows, impulse);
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

HX_INLINE hx_vec3 add_block_speed(hx_vec3 speed, const hx_block_term *block) {
    return vec_add(speed, (hx_vec3){six_dot(&block->rows[0], block->impulses),
                                    six_dot(&block->rows[1], block->impulses),
                                    six_dot(&block->rows[2], block->impulses)});
}

HX_INLINE hx_vec3 add_limb_speed(hx_vec3 speed, const hx_limb_term *limb, int length) {
    for (int i = 0; i < length; i++) {
        speed = vec_add_scaled(speed, limb->columns[i], limb->impulses[i]);
    }
    return speed;
}

// How far a contact's speed now lies above what its law asks.
HX_INLINE hx_vec3 speed_of(const hx_solver *solver, const hx_contact_row *row) {
    hx_vec3 speed = row->free_speed;
    speed.x += row->softness * row->impulse.x;
#ifndef HX_LANES
    speed.y += row->slip_softness * row->impulse.y;
    speed.z += row->slip_softness * row->impulse.z;
#endif
    if (is_usual(row)) {
        return add_block_speed(add_limb_speed(speed, &row->limbs[0], HX_USUAL_LIMB),
                               &row->blocks[0]);
    }
    for (int i = 0; i < row->limb_count; i++) {
        speed = add_limb_speed(speed, &row->limbs[i], row->limbs[i].length);
    }
    for (int i = 0; i < row->block_count; i++) {
        speed = add_block_speed(speed, &row->blocks[i]);
    }
    for (int i = row->path_first; i < row->path_first + row->path_count; i++) {
        speed = add_block_speed(speed, &solver->paths.items[i]);
    }
    return speed;
}

#endif

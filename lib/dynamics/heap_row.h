// A heap's contact row as it is kept between sweeps. It leaves out what is quick to work out again,
// since a sweep is only fast while all the rows fit in the processor's cache.
#ifndef HEXA_DYNAMICS_HEAP_ROW_H
#define HEXA_DYNAMICS_HEAP_ROW_H

#include "dynamics/terms.h"

typedef struct hx_heap_row {
    hx_trio turns[2][3]; // each side's columns for its spin
    hx_vec3 normal;
    hx_real linear_factors[2];
    hx_vec3 free_speed;
    hx_real softness, tolerance, widest;
    hx_real friction, response, lean_y, lean_z, yy, yz, zz;

    // A sweep changes these.
    hx_vec3 impulse, start, stride;
    hx_real drag;
} hx_heap_row;

HX_INLINE void keep_progress(const hx_contact_row *row, hx_heap_row *kept) {
    kept->impulse = row->impulse;
    kept->start = row->start;
    kept->stride = row->stride;
    kept->drag = row->cone.drag;
}

// For a row between these two bodies.
HX_INLINE void pack_row(const hx_contact_row *row, const hx_loose_body bodies[2],
                        hx_heap_row *kept) {
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < 3; i++) {
            kept->turns[side][i] = row->blocks[side].columns.at[i];
        }
    }
    kept->normal = row->axes.x;
    kept->linear_factors[0] = bodies[0].linear_factor;
    kept->linear_factors[1] = -bodies[1].linear_factor;
    kept->free_speed = row->free_speed;
    kept->softness = row->softness;
    kept->tolerance = row->tolerance;
    kept->widest = row->widest;
    kept->friction = row->cone.friction;
    kept->response = row->cone.normal;
    kept->lean_y = row->cone.lean_y;
    kept->lean_z = row->cone.lean_z;
    kept->yy = row->cone.yy;
    kept->yz = row->cone.yz;
    kept->zz = row->cone.zz;
    keep_progress(row, kept);
}

// Sets what a sweep reads.
HX_INLINE void unpack_row(const hx_heap_row *kept, hx_six impulses[2], hx_contact_row *row) {
    hx_axes axes = axes_about(kept->normal, vec_zero());
    hx_trio forces[3];
    transpose_axes(&axes, forces);
    HX_UNROLL
    for (int side = 0; side < 2; side++) {
        row->blocks[side].impulses = &impulses[side];
        HX_UNROLL
        for (int i = 0; i < 3; i++) {
            row->blocks[side].columns.at[i] = kept->turns[side][i];
            row->blocks[side].columns.at[3 + i] = trio_scale(forces[i], kept->linear_factors[side]);
        }
    }
    row->block_count = 2;
    row->limb_count = row->path_first = row->path_count = 0;
    row->articulated = false;
    row->free_speed = kept->free_speed;
    row->impulse = kept->impulse;
    row->start = kept->start;
    row->stride = kept->stride;
    row->softness = kept->softness;
    row->tolerance = kept->tolerance;
    row->widest = kept->widest;
    row->cone.friction = kept->friction;
    row->cone.normal = kept->response;
    row->cone.inverse_normal = 1 / kept->response;
    row->cone.lean_y = kept->lean_y;
    row->cone.lean_z = kept->lean_z;
    row->cone.yy = kept->yy;
    row->cone.yz = kept->yz;
    row->cone.zz = kept->zz;
    row->cone.drag = kept->drag;
    cone_find_stopping(&row->cone);
}

#endif

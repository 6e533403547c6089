// The contacts' whitened rows, and block Gauss-Seidel over them.
#include "dynamics/tree.h"

// Two links with few joints between them cannot move a contact every way. This much of its response
// on each diagonal keeps its block regular. It slows each update a little and leaves the answer
// alone.
#define REGULARITY 1e-5

// How far a contact's own load may widen its tolerance. Contacts that cannot both hold grow without
// end, and must not pass for settled.
#define MOST_SLACK 30

#define MOST_GROWTH 1.1 // of a sweep's squared changes, beyond which the directions start afresh
#define MOST_WEDGE 0.9  // of a normal impulse, that an unwedged contact's friction may stand in for

HX_INLINE void set_rigid_rows(hx_six rows[3], const hx_axes *axes, hx_vec3 arm) {
    rows[0] = six_of(vec_cross(arm, axes->x), axes->x);
    rows[1] = six_of(vec_cross(arm, axes->y), axes->y);
    rows[2] = six_of(vec_cross(arm, axes->z), axes->z);
}

HX_INLINE void build_link_side(hx_tree_work *work, int link, const hx_axes *axes, int count,
                               hx_contact_side *side) {
    const hx_link *links = work->tree->links;
    const hx_limb *limb = &work->tree->limbs[links[link].limb];
    const hx_real *restrict factor = work->factors + limb->block;
    hx_vec3 *restrict columns = side->limb_columns;
    for (int i = 0; i < count; i++) {
        columns[i] = vec_zero();
    }
    for (int i = link; i > 0; i = links[i].parent) {
        columns[links[i].slot - limb->first] =
            axes_unrotate(axes, spatial_at(work->placed.links[i].axis, axes->origin));
    }
    hx_six rows[3];
    set_rigid_rows(rows, axes, axes->origin);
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
        whiten_at_base(work->base_factor, &rows[k]);
        side->block_rows[k] = rows[k];
    }
    side->block = &work->base_impulse;
    side->limb = work->limb_impulses + limb->first;
    side->limb_length = count;
}

static void build_loose_side(hx_loose_work *body, const hx_axes *axes, hx_vec3 arm,
                             hx_contact_side *side) {
    const hx_vec3 directions[3] = {axes->x, axes->y, axes->z};
    for (int k = 0; k < 3; k++) {
        hx_vec3 moment = axes_unrotate(&body->spin_factor, vec_cross(arm, directions[k]));
        side->block_rows[k] = six_of(moment, vec_scale(directions[k], body->linear_factor));
    }
    side->block = &body->impulse;
    side->limb_length = 0;
}

static void build_side(hx_tree_work *work, const hx_tree_input *input, int index, hx_side of) {
    hx_contact_row *row = &work->contacts[index];
    hx_contact_side *side = &row->sides[row->side_count];
    ptrdiff_t place = 2 * index + row->side_count++;
    side->limb_columns = work->limb_columns + place * work->tree->longest_limb;
    if (of.kind == HX_SIDE_LOOSE) {
        hx_vec3 arm = vec_sub(input->contacts[index].point, input->bodies[of.index].center);
        build_loose_side(&work->bodies[of.index], &row->axes, arm, side);
        return;
    }
    int count = work->tree->limbs[work->tree->links[of.index].limb].count;
    if (count == HX_USUAL_LIMB) {
        build_link_side(work, of.index, &row->axes, HX_USUAL_LIMB, side);
    } else {
        build_link_side(work, of.index, &row->axes, count, side);
    }
}

static void reverse_side(hx_contact_side *side) {
    for (int k = 0; k < 3; k++) {
        six_scale(&side->block_rows[k], real_of(-1));
    }
    for (int i = 0; i < side->limb_length; i++) {
        side->limb_columns[i] = vec_scale(side->limb_columns[i], real_of(-1));
    }
}

// Two links share the base, and perhaps a limb. The first side takes over what they share.
static void merge_sides(hx_contact_row *row) {
    hx_contact_side *first = &row->sides[0];
    hx_contact_side *second = &row->sides[1];
    for (int k = 0; k < 3; k++) {
        six_add_scaled(&first->block_rows[k], &second->block_rows[k], real_of(1));
        second->block_rows[k] = six_of(vec_zero(), vec_zero());
    }
    if (first->limb == second->limb && first->limb_length == second->limb_length) {
        for (int i = 0; i < first->limb_length; i++) {
            first->limb_columns[i] = vec_add(first->limb_columns[i], second->limb_columns[i]);
        }
        row->side_count = 1;
    }
}

HX_INLINE hx_tensor side_response(const hx_contact_side *side) {
    const hx_six *rows = side->block_rows;
    hx_tensor sum = {six_dot(&rows[0], &rows[0]), six_dot(&rows[1], &rows[1]),
                     six_dot(&rows[2], &rows[2]), six_dot(&rows[0], &rows[1]),
                     six_dot(&rows[0], &rows[2]), six_dot(&rows[1], &rows[2])};
    for (int i = 0; i < side->limb_length; i++) {
        hx_vec3 c = side->limb_columns[i];
        sum = tensor_add(
            sum, (hx_tensor){c.x * c.x, c.y * c.y, c.z * c.z, c.x * c.y, c.x * c.z, c.y * c.z});
    }
    return sum;
}

HX_INLINE void set_response(hx_contact_row *row, hx_real least) {
    hx_tensor response = side_response(&row->sides[0]);
    if (row->side_count == 2) {
        response = tensor_add(response, side_response(&row->sides[1]));
    }
    hx_real extra = (response.xx + response.yy + response.zz + least) * real_of(REGULARITY);
    response.xx += extra + row->softness;
    response.yy += extra;
    response.zz += extra;
    cone_set_response(&row->cone, &response);
}

HX_INLINE void push_side(const hx_contact_side *side, int limb_length, hx_vec3 impulse) {
    hx_six block = *side->block;
    six_add_scaled(&block, &side->block_rows[0], impulse.x);
    six_add_scaled(&block, &side->block_rows[1], impulse.y);
    six_add_scaled(&block, &side->block_rows[2], impulse.z);
    *side->block = block;
    for (int i = 0; i < limb_length; i++) {
        side->limb[i] += vec_dot(side->limb_columns[i], impulse);
    }
}

HX_INLINE bool is_usual(const hx_contact_row *row) {
    return row->side_count == 1 && row->sides[0].limb_length == HX_USUAL_LIMB;
}

HX_INLINE void push(const hx_contact_row *row, hx_vec3 impulse) {
    if (is_usual(row)) {
        push_side(&row->sides[0], HX_USUAL_LIMB, impulse);
        return;
    }
    for (int i = 0; i < row->side_count; i++) {
        push_side(&row->sides[i], row->sides[i].limb_length, impulse);
    }
}

void hx_build_contact_rows(hx_tree_work *work, const hx_tree_input *input) {
    for (int i = 0; i < input->body_count; i++) {
        work->bodies[i].impulse = six_of(vec_zero(), vec_zero());
    }
    hx_real least_response = 1 / work->subtrees[0].composite.mass;
    for (int i = 0; i < input->contact_count; i++) {
        const hx_tree_contact *contact = &input->contacts[i];
        hx_contact_row *row = &work->contacts[i];
        row->side_count = 0;
        if (contact->a.kind != HX_SIDE_NONE) {
            build_side(work, input, i, contact->a);
        }
        if (contact->b.kind != HX_SIDE_NONE) {
            build_side(work, input, i, contact->b);
            reverse_side(&row->sides[row->side_count - 1]);
        }
        if (contact->a.kind == HX_SIDE_LINK && contact->b.kind == HX_SIDE_LINK) {
            merge_sides(row);
        }
        set_response(row, least_response);
        push(row, row->impulse);
    }
}

HX_INLINE hx_vec3 add_side_speed(hx_vec3 speed, const hx_contact_side *side, int limb_length) {
    for (int i = 0; i < limb_length; i++) {
        speed = vec_add_scaled(speed, side->limb_columns[i], side->limb[i]);
    }
    return vec_add(speed, (hx_vec3){six_dot(&side->block_rows[0], side->block),
                                    six_dot(&side->block_rows[1], side->block),
                                    six_dot(&side->block_rows[2], side->block)});
}

HX_INLINE hx_vec3 speed_of(const hx_contact_row *row) {
    hx_vec3 speed = row->free_speed;
    speed.x += row->softness * row->impulse.x;
    if (is_usual(row)) {
        return add_side_speed(speed, &row->sides[0], HX_USUAL_LIMB);
    }
    for (int i = 0; i < row->side_count; i++) {
        speed = add_side_speed(speed, &row->sides[i], row->sides[i].limb_length);
    }
    return speed;
}

hx_mask hx_sweep_contacts(hx_tree_work *work, int contact_count, hx_mask open, bool damped) {
    hx_real worst = real_of(0);
    for (int i = 0; i < contact_count; i++) {
        hx_contact_row *row = &work->contacts[i];
        hx_vec3 impulse = cone_solve(&row->cone, row->impulse, speed_of(row), open);
        impulse = vec_select(open, impulse, row->impulse);
        hx_vec3 change = vec_sub(impulse, row->impulse);
        hx_real tolerance = real_clamp(real_of(HX_TOLERANCE) * impulse.x, row->tolerance,
                                       MOST_SLACK * row->tolerance);
        worst = real_max(worst, vec_largest(change) - tolerance);
        if (damped) {
            change = vec_scale(change, real_of(0.5));
            impulse = vec_sub(impulse, change);
        }
        row->impulse = impulse;
        row->change = change;
        push(row, change);
    }
    return worst > 0;
}

// Takes a sweep's changes for a gradient, and goes on along the conjugate direction (Silcowitz,
// Niebe and Erleben, 2010). Redundant contacts, which trade their loads slowly, gain most.
// `last_square` starts at zero.
void hx_hasten_contacts(hx_tree_work *work, int contact_count, hx_mask open, hx_real *last_square) {
    hx_real square = real_of(0);
    for (int i = 0; i < contact_count; i++) {
        square += vec_dot(work->contacts[i].change, work->contacts[i].change);
    }
    hx_mask goes_on = mask_and(open, square < real_of(MOST_GROWTH) * *last_square);
    hx_real share = real_min(square / real_max(*last_square, real_of(1e-30)), real_of(1));
    *last_square = square;
    for (int i = 0; i < contact_count; i++) {
        hx_contact_row *row = &work->contacts[i];
        hx_vec3 leap = vec_select(goes_on, vec_scale(row->heading, share), vec_zero());
        row->heading = vec_select(goes_on, vec_add(leap, row->change), vec_zero());
        if (mask_any(goes_on)) {
            row->impulse = vec_add(row->impulse, leap);
            push(row, leap);
        }
    }
}

// Friction at the tip of a slanted leg can press the tip down harder than the normal force lifts
// it. Coulomb's law then has two answers or none (Painleve's paradox), and the iteration cycles.
// For the rest of the step such a contact has the most friction that leaves it one answer.
void hx_unwedge_contacts(hx_tree_work *work, int contact_count) {
    for (int i = 0; i < contact_count; i++) {
        hx_cone *cone = &work->contacts[i].cone;
        hx_real lean = real_sqrt(cone->lean_y * cone->lean_y + cone->lean_z * cone->lean_z);
        hx_real most = real_of(MOST_WEDGE) / real_max(lean, real_of(1e-12));
        cone->friction = real_min(cone->friction, most);
    }
}

#include "dynamics/tree_terms.h"

#include "dynamics/tree_work.h"

struct hx_tree_terms {
    hx_tree_work work;
    hx_tree_input input;
    hx_problem problem;
};

hexa_status hx_tree_terms_create(const hx_tree *tree, hx_arena *arena, hx_tree_terms **terms) {
    hx_tree_terms *made;
    HX_ALLOCATE(arena, made, 1);
    made->work = (hx_tree_work){.tree = tree, .input = &made->input, .problem = &made->problem};
    HX_ALLOCATE(arena, made->work.subtrees, tree->longest_limb + 1);
    HX_ALLOCATE(arena, made->work.rows, tree->link_count);
    HX_ALLOCATE(arena, made->work.joints, tree->link_count);
    HX_ALLOCATE(arena, made->work.blocks, tree->block_total);
    *terms = made;
    return HEXA_OK;
}

void hx_tree_terms_update(hx_tree_terms *terms, const hx_placement *placed,
                          const hx_tree_state *state, hexa_vec3 gravity) {
    hx_tree_work *work = &terms->work;
    terms->problem.gravity = gravity;
    work->placed = *placed;
    work->middle_spin = state->angular;
    for (int j = 0; j < work->tree->link_count - 1; j++) {
        work->joints[j].middle_speed = state->joints[j].speed;
    }
    hx_build_equations(work);
}

static hx_spatial base_motion(int column) {
    hexa_vec3 axis = {column % 3 == 0, column % 3 == 1, column % 3 == 2};
    return column < 3 ? (hx_spatial){vec_zero(), axis} : (hx_spatial){axis, vec_zero()};
}

static int link_of(int column) {
    return column - HX_BASE_COLUMNS + 1;
}

double hx_tree_terms_mass(const hx_tree_terms *terms, int row, int column) {
    const hx_tree_work *work = &terms->work;
    int later = row > column ? row : column;
    int earlier = row + column - later;
    if (later < HX_BASE_COLUMNS) {
        return spatial_dot(base_motion(earlier),
                           momentum_of(&work->subtrees[0].composite, base_motion(later)));
    }
    const hx_link *link = &work->tree->links[link_of(later)];
    if (earlier < HX_BASE_COLUMNS) {
        return spatial_dot(base_motion(earlier), six_to_spatial(&work->rows[link->slot].coupling));
    }
    const hx_link *other = &work->tree->links[link_of(earlier)];
    const hx_limb *limb = &work->tree->limbs[link->limb];
    int entry = triangle_row(link->slot - limb->first) + other->slot - limb->first;
    return other->limb == link->limb ? work->blocks[limb->block + entry] : 0;
}

double hx_tree_terms_bias(const hx_tree_terms *terms, int row) {
    const hx_tree_work *work = &terms->work;
    return row < HX_BASE_COLUMNS ? spatial_dot(base_motion(row), work->subtrees[0].force)
                                 : work->rows[work->tree->links[link_of(row)].slot].bias;
}

void hx_tree_column_motion(const hx_placement *placed, int column, hexa_vec3 point,
                           hexa_vec3 *linear, hexa_vec3 *angular) {
    hx_spatial motion =
        column < HX_BASE_COLUMNS ? base_motion(column) : placed->links[link_of(column)].axis;
    *linear = spatial_at(motion, vec_sub(point, placed->center));
    *angular = motion.angular;
}

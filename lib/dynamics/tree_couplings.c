// Coupled joints. A follower moves by a fixed ratio of its leader, so it is no unknown of its own:
// its row and column of the equations are folded into the leader's, and it keeps an idle row.
#include "dynamics/tree_work.h"

// The two are in one limb. These are their places in it.
typedef struct coupled_pair {
    const hx_limb *limb;
    int follower, leader;
    hx_real ratio;
} coupled_pair;

static coupled_pair pair_of(const hx_tree *tree, int index) {
    const hx_coupling *coupling = &tree->couplings[index];
    const hx_limb *limb = limb_of(tree, coupling->follower);
    return (coupled_pair){limb, tree->links[coupling->follower].slot - limb->first,
                          tree->links[coupling->leader].slot - limb->first,
                          real_spread(coupling->ratio)};
}

static hx_real *entry(hx_real *triangle, int i, int j) {
    return triangle + (i > j ? triangle_row(i) + j : triangle_row(j) + i);
}

static void fold_block(hx_real *block, const coupled_pair *pair) {
    int follower = pair->follower;
    int leader = pair->leader;
    *entry(block, leader, leader) +=
        pair->ratio *
        (2 * *entry(block, leader, follower) + pair->ratio * *entry(block, follower, follower));
    for (int other = 0; other < pair->limb->count; other++) {
        if (other != leader && other != follower) {
            *entry(block, leader, other) += pair->ratio * *entry(block, follower, other);
        }
        *entry(block, follower, other) = real_of(other == follower);
    }
}

void hx_couple_equations(hx_tree_work *work) {
    for (int i = 0; i < work->tree->coupling_count; i++) {
        coupled_pair pair = pair_of(work->tree, i);
        hx_equation *rows = work->rows + pair.limb->first;
        fold_block(work->blocks + pair.limb->block, &pair);
        six_add_scaled(&rows[pair.leader].coupling, &rows[pair.follower].coupling, pair.ratio);
        six_scale(&rows[pair.follower].coupling, real_of(0));
    }
}

void hx_couple_torques(hx_tree_work *work) {
    for (int i = 0; i < work->tree->coupling_count; i++) {
        coupled_pair pair = pair_of(work->tree, i);
        hx_equation *follower = &work->rows[pair.limb->first + pair.follower];
        hx_equation *leader = &work->rows[pair.limb->first + pair.leader];
        leader->extra_inertia += pair.ratio * pair.ratio * follower->extra_inertia;
        leader->impulse += pair.ratio * follower->impulse;
        follower->extra_inertia = follower->impulse = real_of(0);
    }
}

void hx_couple_columns(const hx_tree *tree, int limb, hx_trio *columns) {
    for (int i = 0; i < tree->coupling_count; i++) {
        coupled_pair pair = pair_of(tree, i);
        if (pair.limb == &tree->limbs[limb]) {
            columns[pair.leader] =
                trio_add_scaled(columns[pair.leader], columns[pair.follower], pair.ratio);
            columns[pair.follower] = trio_zero();
        }
    }
}

void hx_couple_changes(hx_tree_work *work) {
    for (int i = 0; i < work->tree->coupling_count; i++) {
        const hx_coupling *coupling = &work->tree->couplings[i];
        work->joints[coupling->follower - 1].change =
            coupling->ratio * work->joints[coupling->leader - 1].change;
    }
}

void hx_couple_state(const hx_tree *tree, hx_tree_state *state) {
    for (int i = 0; i < tree->coupling_count; i++) {
        const hx_coupling *coupling = &tree->couplings[i];
        const hx_tree_joint *leader = &state->joints[coupling->leader - 1];
        hx_tree_joint *follower = &state->joints[coupling->follower - 1];
        follower->angle = coupling->ratio * leader->angle + coupling->offset;
        follower->speed = coupling->ratio * leader->speed;
    }
}

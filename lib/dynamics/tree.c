// Building the constant model.
#include "dynamics/tree.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

static hx_constant_vec3 constant_of(hexa_vec3 v) {
    return (hx_constant_vec3){(hx_constant)v.x, (hx_constant)v.y, (hx_constant)v.z};
}

// Rodrigues' formula for one of a link's axes, then the link's fixed rotation.
static hx_swept_axis sweep_axis(hexa_vec3 direction, hexa_vec3 axis, hexa_quat rotation) {
    hexa_vec3 along = hexa_vec3_scale(axis, hexa_vec3_dot(axis, direction));
    return (hx_swept_axis){
        constant_of(hexa_quat_rotate(rotation, along)),
        constant_of(hexa_quat_rotate(rotation, hexa_vec3_sub(direction, along))),
        constant_of(hexa_quat_rotate(rotation, hexa_vec3_cross(axis, direction)))};
}

static void set_hinge(hx_link *link, const hexa_link_def *def) {
    hexa_quat rotation = hexa_quat_normalize(def->pose.rotation);
    hexa_vec3 axis = hexa_vec3_normalize(def->axis);
    link->parent = def->parent;
    link->x = sweep_axis(hexa_vec3_make(1, 0, 0), axis, rotation);
    link->y = sweep_axis(hexa_vec3_make(0, 1, 0), axis, rotation);
    link->hinge = constant_of(def->pose.position);
    link->axis = constant_of(hexa_quat_rotate(rotation, axis));
}

static void set_mass(hx_link *link, const hexa_mass *mass) {
    const hexa_inertia *i = &mass->inertia;
    link->mass = (hx_constant)mass->mass;
    link->center = constant_of(mass->center);
    link->moments = constant_of((hexa_vec3){i->xx, i->yy, i->zz});
    link->products = constant_of((hexa_vec3){i->xy, i->xz, i->yz});
    link->principal = i->xy == 0 && i->xz == 0 && i->yz == 0;
}

static void find_limbs(hx_tree *tree) {
    for (int i = 1; i < tree->link_count; i++) {
        hx_link *link = &tree->links[i];
        link->limb = link->parent == 0 ? tree->limb_count++ : tree->links[link->parent].limb;
        link->slot = tree->limbs[link->limb].count++;
        link->parent_place = link->parent == 0 ? 0 : tree->links[link->parent].slot + 1;
    }
    tree->links[0].limb = tree->limb_count;
    int slot_total = 0;
    for (int i = 0; i < tree->limb_count; i++) {
        hx_limb *limb = &tree->limbs[i];
        limb->first = slot_total;
        limb->block = tree->block_total;
        slot_total += limb->count;
        tree->block_total += triangle_row(limb->count);
        tree->longest_limb = limb->count > tree->longest_limb ? limb->count : tree->longest_limb;
    }
    for (int i = 1; i < tree->link_count; i++) {
        tree->links[i].slot += tree->limbs[tree->links[i].limb].first;
        tree->slot_links[tree->links[i].slot] = i;
    }
}

// About the most that a joint can have to turn: the tree stretched straight from its base.
static double stretched_inertia(const hexa_link_def *links, int link_count) {
    double reach[HEXA_MAX_LINKS];
    double total = 0;
    for (int i = 0; i < link_count; i++) {
        const hexa_mass *mass = &links[i].mass;
        reach[i] = i == 0 ? 0 : reach[links[i].parent] + hexa_vec3_length(links[i].pose.position);
        double arm = reach[i] + hexa_vec3_length(mass->center);
        total += mass->mass * arm * arm + mass->inertia.xx + mass->inertia.yy + mass->inertia.zz;
    }
    return total;
}

hexa_status hx_tree_create(const hexa_link_def *links, int link_count, hx_tree **tree) {
    hx_tree *made = hx_allocate_lanes(1, sizeof *made + (size_t)link_count * sizeof(hx_link));
    if (!made) {
        return hx_fail_memory();
    }
    made->link_count = link_count;
    for (int i = 0; i < link_count; i++) {
        if (i > 0) {
            set_hinge(&made->links[i], &links[i]);
        }
        set_mass(&made->links[i], &links[i].mass);
        made->mass += links[i].mass.mass;
    }
    made->rigid_inertia = HX_RIGIDITY * stretched_inertia(links, link_count);
    find_limbs(made);
    *tree = made;
    return HEXA_OK;
}

// Each began as zeros, padding included.
bool hx_tree_equal(const hx_tree *a, const hx_tree *b) {
    return a->link_count == b->link_count &&
           memcmp(a, b, sizeof *a + (size_t)a->link_count * sizeof(hx_link)) == 0;
}

void hx_tree_destroy(hx_tree *tree) {
    free(tree);
}

size_t hx_tree_state_size(const hx_tree *tree) {
    return sizeof(hx_tree_state) + (size_t)(tree->link_count - 1) * sizeof(hx_joint_state);
}

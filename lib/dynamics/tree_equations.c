// The equations of motion, M dv/dt + bias = torque, by the composite rigid body and the recursive
// Newton-Euler algorithms (Featherstone, chapters 6 and 5). In world axes about one point, a
// subtree's inertia and force are plain sums.
#include "dynamics/tree_work.h"

// Since x x' + y y' + z z' is the identity, a diagonal tensor needs only two of the axes.
HX_INLINE hx_tensor rotate_principal(const hx_tensor *t, const hx_axes *frame) {
    hx_vec3 x = frame->x;
    hx_vec3 y = frame->y;
    hx_vec3 a = vec_scale(x, t->xx - t->zz);
    hx_vec3 b = vec_scale(y, t->yy - t->zz);
    return (hx_tensor){a.x * x.x + b.x * y.x + t->zz, a.y * x.y + b.y * y.y + t->zz,
                       a.z * x.z + b.z * y.z + t->zz, a.x * x.y + b.x * y.y,
                       a.x * x.z + b.x * y.z,         a.y * x.z + b.y * y.z};
}

HX_INLINE hx_tensor rotate_general(const hx_tensor *t, const hx_axes *frame) {
    hx_vec3 x = {frame->x.x, frame->y.x, frame->z.x};
    hx_vec3 y = {frame->x.y, frame->y.y, frame->z.y};
    hx_vec3 z = {frame->x.z, frame->y.z, frame->z.z};
    hx_vec3 about_x = tensor_apply(t, x);
    hx_vec3 about_y = tensor_apply(t, y);
    hx_real xx = vec_dot(x, about_x);
    hx_real yy = vec_dot(y, about_y);
    hx_real zz = t->xx + t->yy + t->zz - xx - yy; // a rotation keeps the trace
    return (hx_tensor){xx, yy, zz, vec_dot(y, about_x), vec_dot(z, about_x), vec_dot(z, about_y)};
}

// The parallel axis theorem.
HX_INLINE hx_composite composite_of(hx_real mass, hx_vec3 center, const hx_tensor *own) {
    hx_vec3 moment = vec_scale(center, mass);
    hx_vec3 square = {moment.x * center.x, moment.y * center.y, moment.z * center.z};
    return (hx_composite){mass,
                          moment,
                          {own->xx + square.y + square.z, own->yy + square.x + square.z,
                           own->zz + square.x + square.y, own->xy - moment.x * center.y,
                           own->xz - moment.x * center.z, own->yz - moment.y * center.z}};
}

HX_INLINE void add_composite(hx_composite *restrict sum, const hx_composite *restrict part) {
    sum->mass += part->mass;
    sum->moment = vec_add(sum->moment, part->moment);
    sum->inertia = tensor_add(sum->inertia, part->inertia);
}

// A link's own mass, in world axes.
typedef struct rigid_body {
    hx_real mass;
    hx_vec3 center;
    hx_tensor inertia; // about `center`
} rigid_body;

HX_INLINE rigid_body weigh_link(const hx_tree_work *work, int index, const hx_real *scales) {
    const hx_link *link = &work->tree->links[index];
    const hx_axes *frame = &work->placed.frames[index];
    hx_vec3 moments = vec_spread(link->moments);
    hx_vec3 products = vec_spread(link->products);
    hx_tensor own = {moments.x, moments.y, moments.z, products.x, products.y, products.z};
    rigid_body body = {real_spread(link->mass), work->placed.links[index].center,
                       link->principal ? rotate_principal(&own, frame)
                                       : rotate_general(&own, frame)};
    if (scales) {
        body.mass *= scales[index];
        body.inertia = tensor_scale(body.inertia, scales[index]);
    }
    return body;
}

// Newton's and Euler's equations: the force that gives a link its motion, beside its load.
HX_INLINE hx_spatial force_for(const rigid_body *body, hx_spatial velocity, hx_spatial acceleration,
                               const hx_wrench *load) {
    hx_vec3 spin = velocity.angular;
    hx_vec3 turning = vec_cross(spin, spatial_at(velocity, body->center));
    hx_vec3 force = vec_scale(vec_add(spatial_at(acceleration, body->center), turning), body->mass);
    hx_vec3 torque = vec_add(tensor_apply(&body->inertia, acceleration.angular),
                             vec_cross(spin, tensor_apply(&body->inertia, spin)));
    if (load) {
        force = vec_sub(force, load->force);
        torque = vec_sub(torque, load->torque);
    }
    return (hx_spatial){vec_add(torque, vec_cross(body->center, force)), force};
}

// Completes a subtree of one link, from its motion.
HX_INLINE void start_subtree(const hx_tree_work *work, int index, hx_subtree *subtree) {
    const hx_tree_input *input = work->input;
    rigid_body body = weigh_link(work, index, input->mass_scales);
    subtree->composite = composite_of(body.mass, body.center, &body.inertia);
    subtree->force = force_for(&body, subtree->velocity, subtree->acceleration,
                               input->loads ? &input->loads[index] : NULL);
}

HX_INLINE void carry_link(const hx_tree_work *work, int index, hx_subtree *subtree) {
    const hx_subtree *parent = &work->subtrees[parent_place_of(work->tree, index)];
    hx_spatial swing =
        spatial_scale(work->placed.links[index].axis, work->joints[index - 1].middle_speed);
    subtree->velocity = spatial_add(parent->velocity, swing);
    subtree->acceleration =
        spatial_add(parent->acceleration, spatial_cross(parent->velocity, swing));
}

// A joint couples with the base and with its ancestors. The block's other entries stay zero.
HX_INLINE void fill_row(hx_tree_work *work, const hx_limb *limb, int index,
                        const hx_subtree *subtree) {
    const hx_tree *tree = work->tree;
    int place = slot_of(tree, index) - limb->first;
    hx_spatial momentum = momentum_of(&subtree->composite, work->placed.links[index].axis);
    hx_real *block_row = work->blocks + limb->block + triangle_row(place);
    for (int i = index; i > 0; i = parent_of(tree, i)) {
        block_row[slot_of(tree, i) - limb->first] =
            spatial_dot(work->placed.links[i].axis, momentum);
    }
    block_row[place] += tree->links[index].rotor_inertia;
    hx_equation *row = &work->rows[slot_of(tree, index)];
    row->coupling = six_of(momentum.angular, momentum.linear);
    row->bias = spatial_dot(work->placed.links[index].axis, subtree->force);
}

// Out to the limb's tips and back. Every limb uses the same scratch, which so stays in cache.
HX_INLINE void build_limb(hx_tree_work *work, const hx_limb *limb) {
    for (int i = 0; limb->forks && i < triangle_row(limb->count); i++) {
        work->blocks[limb->block + i] = real_of(0);
    }
    for (int i = 0; i < limb->count; i++) {
        int link = link_in_slot(work->tree, limb->first + i);
        fetch_ahead(work);
        carry_link(work, link, &work->subtrees[i + 1]);
        start_subtree(work, link, &work->subtrees[i + 1]);
    }
    for (int i = limb->count - 1; i >= 0; i--) {
        int link = link_in_slot(work->tree, limb->first + i);
        const hx_subtree *subtree = &work->subtrees[i + 1];
        hx_subtree *parent = &work->subtrees[parent_place_of(work->tree, link)];
        fetch_ahead(work);
        fill_row(work, limb, link, subtree);
        add_composite(&parent->composite, &subtree->composite);
        parent->force = spatial_add(parent->force, subtree->force);
    }
}

// Gravity enters as an upward acceleration of the base.
void hx_start_equations(hx_tree_work *work) {
    hx_subtree *base = &work->subtrees[0];
    base->velocity = (hx_spatial){work->middle_spin, vec_zero()};
    base->acceleration = (hx_spatial){vec_zero(), vec_sub(vec_zero(), work->problem->gravity)};
    start_subtree(work, 0, base);
}

void hx_build_limbs(hx_tree_work *work) {
    for (int i = 0; i < count_limbs(work->tree); i++) {
        build_limb(work, limb_at(work->tree, i));
    }
    hx_couple_equations(work);
}

void hx_build_equations(hx_tree_work *work) {
    hx_start_equations(work);
    hx_build_limbs(work);
}

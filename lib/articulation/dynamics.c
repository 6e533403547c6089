// The equations of motion, M dv/dt + bias = torque, by the composite rigid body and the recursive
// Newton-Euler algorithms (Featherstone, chapters 6 and 5). In world axes about one point, a
// subtree's inertia and force are plain sums.
#include "articulation/tree.h"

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

HX_INLINE void weigh_link(hx_tree_work *work, int index, const hx_real *scales) {
    const hx_link *link = &work->tree->links[index];
    const hx_axes *frame = &work->frames[index];
    hx_real mass = link->mass;
    hx_tensor inertia = link->principal ? rotate_principal(&link->inertia, frame)
                                        : rotate_general(&link->inertia, frame);
    if (scales) {
        mass *= scales[index];
        inertia = tensor_scale(inertia, scales[index]);
    }
    hx_link_work *placed = &work->links[index];
    work->composites[index] = composite_of(mass, placed->center, &inertia);
    placed->mass = mass;
    placed->inertia = inertia;
}

HX_INLINE hx_spatial momentum_of(const hx_composite *body, hx_spatial motion) {
    return (hx_spatial){
        vec_add(tensor_apply(&body->inertia, motion.angular),
                vec_cross(body->moment, motion.linear)),
        vec_add_scaled(vec_cross(motion.angular, body->moment), motion.linear, body->mass)};
}

// A joint couples with the base and with its ancestors. The block's other entries stay zero.
HX_INLINE void fill_row(hx_tree_work *work, int index) {
    const hx_link *links = work->tree->links;
    const hx_limb *limb = &work->tree->limbs[links[index].limb];
    hx_spatial momentum = momentum_of(&work->composites[index], work->links[index].axis);
    hx_real *row = work->blocks + limb->block + triangle_row(links[index].slot - limb->first);
    for (int i = index; i > 0; i = links[i].parent) {
        row[links[i].slot - limb->first] = spatial_dot(work->links[i].axis, momentum);
    }
    work->rows[links[index].slot].coupling = six_of(momentum.angular, momentum.linear);
}

HX_INLINE void add_composite(hx_composite *restrict sum, const hx_composite *restrict part) {
    sum->mass += part->mass;
    sum->moment = vec_add(sum->moment, part->moment);
    sum->inertia = tensor_add(sum->inertia, part->inertia);
}

void hx_build_mass_matrix(hx_tree_work *work, const hx_tree_input *input) {
    const hx_tree *tree = work->tree;
    for (int i = 0; i < tree->link_count; i++) {
        weigh_link(work, i, input->mass_scales);
    }
    for (int i = tree->link_count - 1; i > 0; i--) {
        fill_row(work, i);
        add_composite(&work->composites[tree->links[i].parent], &work->composites[i]);
    }
}

// Newton's and Euler's equations: the force that gives a link its motion.
HX_INLINE hx_spatial force_for(const hx_link_work *link, hx_spatial velocity,
                               hx_spatial acceleration) {
    hx_vec3 spin = velocity.angular;
    hx_vec3 turning = vec_cross(spin, spatial_at(velocity, link->center));
    hx_vec3 force = vec_scale(vec_add(spatial_at(acceleration, link->center), turning), link->mass);
    hx_vec3 torque = vec_add(tensor_apply(&link->inertia, acceleration.angular),
                             vec_cross(spin, tensor_apply(&link->inertia, spin)));
    return (hx_spatial){vec_add(torque, vec_cross(link->center, force)), force};
}

HX_INLINE void carry_link(hx_tree_work *work, int index) {
    const hx_link_bias *parent = &work->biases[work->tree->links[index].parent];
    const hx_link_work *link = &work->links[index];
    hx_spatial swing = spatial_scale(link->axis, work->joints[index - 1].middle_speed);
    hx_spatial carried = parent->velocity;
    hx_spatial coriolis = {vec_cross(carried.angular, swing.angular),
                           vec_add(vec_cross(carried.angular, swing.linear),
                                   vec_cross(carried.linear, swing.angular))};
    hx_spatial velocity = spatial_add(carried, swing);
    hx_spatial acceleration = spatial_add(parent->acceleration, coriolis);
    work->biases[index] =
        (hx_link_bias){velocity, acceleration, force_for(link, velocity, acceleration)};
}

static void subtract_loads(hx_tree_work *work, const hx_load *loads) {
    for (int i = 0; i < work->tree->link_count; i++) {
        hx_spatial *force = &work->biases[i].force;
        hx_vec3 torque = vec_add(loads[i].torque, vec_cross(work->links[i].center, loads[i].force));
        force->angular = vec_sub(force->angular, torque);
        force->linear = vec_sub(force->linear, loads[i].force);
    }
}

void hx_build_bias(hx_tree_work *work, const hx_tree_input *input) {
    const hx_tree *tree = work->tree;
    hx_link_bias *biases = work->biases;
    hx_spatial spin = {work->middle_spin, vec_zero()};
    hx_spatial lift = {vec_zero(), vec_sub(vec_zero(), input->gravity)};
    biases[0] = (hx_link_bias){spin, lift, force_for(&work->links[0], spin, lift)};
    for (int i = 1; i < tree->link_count; i++) {
        carry_link(work, i);
    }
    if (input->loads) {
        subtract_loads(work, input->loads);
    }
    for (int i = tree->link_count - 1; i > 0; i--) {
        const hx_link *link = &tree->links[i];
        hx_spatial force = biases[i].force;
        work->rows[link->slot].bias = spatial_dot(work->links[i].axis, force);
        biases[link->parent].force = spatial_add(biases[link->parent].force, force);
    }
}

// Contacts and loose bodies, on their way into a step and out of it.
#include "dynamics/tree.h"

#define LEAST_GRAVITY 1   // m/s^2, for the weight that sets a contact's tolerance
#define MOST_FRICTION 1e6 // stands in for no limit

// A right-handed basis that starts with a unit vector, with no branch (Duff et al., 2017).
HX_INLINE hx_axes axes_about(hx_vec3 n, hx_vec3 origin) {
    hx_real sign = real_select(n.z < 0, real_of(-1), real_of(1));
    hx_real a = -1 / (sign + n.z);
    hx_real b = n.x * n.y * a;
    return (hx_axes){n,
                     {1 + sign * n.x * n.x * a, sign * b, -sign * n.x},
                     {b, sign + n.y * n.y * a, -n.y},
                     origin};
}

// A pivot of zero, as of a body that cannot turn about some axis, gives a column of zeros.
HX_INLINE hx_real pivot_scale(hx_real pivot) {
    return real_or_zero(pivot > 0, 1 / real_sqrt(real_max(pivot, real_of(1e-30))));
}

// The columns of the Cholesky factor.
static hx_axes factor_tensor(const hx_tensor *t) {
    hx_real zero = real_of(0);
    hx_vec3 x = vec_scale((hx_vec3){t->xx, t->xy, t->xz}, pivot_scale(t->xx));
    hx_vec3 y = {zero, t->yy - x.y * x.y, t->yz - x.y * x.z};
    y = vec_scale(y, pivot_scale(y.y));
    hx_real last = t->zz - x.z * x.z - y.z * y.z;
    return (hx_axes){x, y, {zero, zero, last * pivot_scale(last)}, vec_zero()};
}

HX_INLINE hx_vec3 side_velocity(const hx_tree_work *work, const hx_tree_input *input, hx_side side,
                                hx_vec3 point) {
    if (side.kind == HX_SIDE_LINK) {
        hx_vec3 arm = vec_sub(point, work->placed.center);
        return vec_add(work->placed.center_velocity,
                       spatial_at(work->placed.links[side.index].velocity, arm));
    }
    if (side.kind == HX_SIDE_LOOSE) {
        const hx_loose_body *body = &input->bodies[side.index];
        return vec_add(body->linear, vec_cross(body->angular, vec_sub(point, body->center)));
    }
    return vec_zero();
}

HX_INLINE hx_real lighter(const hx_tree_input *input, hx_side side, hx_real mass) {
    return side.kind == HX_SIDE_LOOSE ? real_min(mass, 1 / input->bodies[side.index].inverse_mass)
                                      : mass;
}

HX_INLINE void prepare_contact(hx_tree_work *work, const hx_tree_input *input, int index) {
    const hx_tree_contact *contact = &input->contacts[index];
    hx_contact_row *row = &work->contacts[index];
    hx_vec3 of_a = side_velocity(work, input, contact->a, contact->point);
    hx_vec3 of_b = side_velocity(work, input, contact->b, contact->point);
    row->axes = axes_about(contact->normal, vec_sub(contact->point, work->placed.center));
    row->free_speed =
        axes_unrotate(&row->axes, vec_sub(of_a, vec_add(of_b, contact->surface_velocity)));
    row->free_speed.x -= contact->target_speed;
    row->impulse = axes_unrotate(&row->axes, contact->impulse);
    row->softness = contact->compliance * real_of(1 / input->step);
    row->cone.friction = real_min(contact->friction, real_of(MOST_FRICTION));
    row->cone.drag = real_of(0);
}

void hx_prepare_contacts(hx_tree_work *work, const hx_tree_input *input) {
    for (int i = 0; i < input->body_count; i++) {
        work->bodies[i].spin_factor = factor_tensor(&input->bodies[i].inverse_inertia);
        work->bodies[i].linear_factor = real_sqrt(input->bodies[i].inverse_mass);
    }
    hx_real gravity = real_sqrt(vec_dot(input->gravity, input->gravity));
    hx_real per_kg =
        real_max(gravity, real_of(LEAST_GRAVITY)) * real_of(HX_TOLERANCE * input->step);
    for (int i = 0; i < input->contact_count; i++) {
        const hx_tree_contact *contact = &input->contacts[i];
        hx_real mass = lighter(input, contact->a, work->subtrees[0].composite.mass);
        prepare_contact(work, input, i);
        work->contacts[i].tolerance = per_kg * lighter(input, contact->b, mass);
    }
}

void hx_finish_contacts(const hx_tree_work *work, const hx_tree_input *input) {
    for (int i = 0; i < input->contact_count; i++) {
        const hx_contact_row *row = &work->contacts[i];
        input->contacts[i].impulse = axes_rotate(&row->axes, row->impulse);
    }
    for (int i = 0; i < input->body_count; i++) {
        const hx_loose_work *loose = &work->bodies[i];
        hx_loose_body *body = &input->bodies[i];
        hx_spatial impulse = six_to_spatial(&loose->impulse);
        body->angular = vec_add(body->angular, axes_rotate(&loose->spin_factor, impulse.angular));
        body->linear = vec_add_scaled(body->linear, impulse.linear, loose->linear_factor);
    }
}

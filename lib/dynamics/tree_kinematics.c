// Forward kinematics.
#include "dynamics/tree_work.h"

// A loop of its own, which the compiler can vectorise.
static void find_sines(const hx_tree_joint *joints, int count, hx_real *restrict sines,
                       hx_real *restrict cosines) {
    for (int j = 0; j < count; j++) {
        hx_sine_cosine both = sine_cosine(joints[j].angle);
        sines[j] = both.sine;
        cosines[j] = both.cosine;
    }
}

HX_INLINE hx_vec3 swept(const hx_swept_axis *axis, hx_real sine, hx_real cosine) {
    return vec_add_scaled(vec_add_scaled(vec_spread(axis->fixed), vec_spread(axis->cosine), cosine),
                          vec_spread(axis->sine), sine);
}

static void place_base(hx_placement *placed, const hx_tree_state *state) {
    placed->frames[0] = axes_of(&state->pose);
    hx_vec3 offset = axes_rotate(&placed->frames[0], vec_spread(placed->tree->links[0].center));
    placed->center = vec_add(state->pose.position, offset);
    placed->center_velocity = state->linear;
    placed->links[0].hinge = vec_sub(vec_zero(), offset);
    placed->links[0].velocity.angular = state->angular;
}

HX_INLINE void place_link(hx_placement *placed, int index, hx_real sine, hx_real cosine,
                          const hx_tree_joint *joint) {
    const hx_link *link = &placed->tree->links[index];
    const hx_axes *parent_frame = &placed->frames[link->parent];
    const hx_link_work *parent = &placed->links[link->parent];

    hx_vec3 hinge = vec_add(parent->hinge, axes_rotate(parent_frame, vec_spread(link->hinge)));
    hx_vec3 direction = axes_rotate(parent_frame, vec_spread(link->axis));
    hx_vec3 x = axes_rotate(parent_frame, swept(&link->x, sine, cosine));
    hx_vec3 y = axes_rotate(parent_frame, swept(&link->y, sine, cosine));
    hx_spatial axis = {direction, vec_cross(hinge, direction)};
    if (link->slides) {
        hinge = vec_add_scaled(hinge, direction, joint->angle);
        axis = (hx_spatial){vec_zero(), direction};
    }
    hx_axes frame = {x, y, vec_cross(x, y), vec_add(placed->center, hinge)};

    placed->links[index] = (hx_link_work){
        hinge, axis, spatial_add(parent->velocity, spatial_scale(axis, joint->speed))};
    placed->frames[index] = frame;
}

void hx_tree_place(hx_placement *placed, const hx_tree_state *state) {
    int joint_count = placed->tree->link_count - 1;
    hx_real sines[HEXA_MAX_LINKS];
    hx_real cosines[HEXA_MAX_LINKS];
    find_sines(state->joints, joint_count, sines, cosines);
    place_base(placed, state);
    for (int j = 0; j < joint_count; j++) {
        place_link(placed, j + 1, sines[j], cosines[j], &state->joints[j]);
    }
}

const hx_axes *hx_tree_frames(const hx_placement *placed) {
    return placed->frames;
}

void hx_tree_link_motion(const hx_placement *placed, int link, hx_vec3 *center, hx_vec3 *linear,
                         hx_vec3 *angular) {
    hx_spatial velocity = placed->links[link].velocity;
    hx_vec3 arm = link_center(placed, link);
    *center = vec_add(placed->center, arm);
    *linear = vec_add(placed->center_velocity, spatial_at(velocity, arm));
    *angular = velocity.angular;
}

hx_vec3 hx_tree_center_curvature(const hx_placement *placed, int link) {
    hx_spatial acceleration = {vec_zero(), vec_zero()};
    for (int i = link; i > 0; i = placed->tree->links[i].parent) {
        hx_spatial carried = placed->links[placed->tree->links[i].parent].velocity;
        acceleration = spatial_add(acceleration, spatial_cross(carried, placed->links[i].velocity));
    }
    hx_spatial velocity = placed->links[link].velocity;
    hx_vec3 arm = link_center(placed, link);
    return vec_add(spatial_at(acceleration, arm),
                   vec_cross(velocity.angular, spatial_at(velocity, arm)));
}

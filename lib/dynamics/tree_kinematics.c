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

// Turns two axes about the third, whose direction is `sign` times that of the joint.
HX_INLINE hx_vec3 turn_pair(hx_vec3 *u, hx_vec3 *v, hx_vec3 third, hx_constant sign,
                            hx_sine_cosine turn) {
    hx_real sine = turn.sine * real_spread(sign);
    hx_vec3 turned = vec_add_scaled(vec_scale(*u, turn.cosine), *v, sine);
    *v = vec_sub(vec_scale(*v, turn.cosine), vec_scale(*u, sine));
    *u = turned;
    return vec_scale(third, real_spread(sign));
}

// Rodrigues' formula, for an axis whose part along the direction is known.
HX_INLINE hx_vec3 turn_axis(hx_vec3 axis, hx_vec3 direction, hx_constant part,
                            hx_sine_cosine turn) {
    hx_vec3 across =
        vec_add_scaled(vec_scale(axis, turn.cosine), vec_cross(direction, axis), turn.sine);
    return vec_add_scaled(across, direction, (1 - turn.cosine) * real_spread(part));
}

// Turns a link's axes from where a zero angle has them. Returns the joint's direction.
HX_INLINE hx_vec3 turn_link(const hx_link *link, hx_sine_cosine turn, hx_axes *frame) {
    if (link->motion == HX_ABOUT_X) {
        return turn_pair(&frame->y, &frame->z, frame->x, link->axis.x, turn);
    }
    if (link->motion == HX_ABOUT_Y) {
        return turn_pair(&frame->z, &frame->x, frame->y, link->axis.y, turn);
    }
    if (link->motion == HX_ABOUT_Z) {
        return turn_pair(&frame->x, &frame->y, frame->z, link->axis.z, turn);
    }
    hx_vec3 direction = axes_rotate(frame, vec_spread(link->axis));
    if (link->motion == HX_ABOUT_OTHER) {
        frame->x = turn_axis(frame->x, direction, link->axis.x, turn);
        frame->y = turn_axis(frame->y, direction, link->axis.y, turn);
        frame->z = vec_cross(frame->x, frame->y);
    }
    return direction;
}

static void place_base(hx_placement *placed, const hx_tree_state *state) {
    placed->frames[0] = axes_of(&state->pose);
    hx_vec3 offset = axes_rotate(&placed->frames[0], placed->own_center);
    placed->center = vec_add(state->pose.position, offset);
    placed->center_velocity = state->linear;
    placed->links[0].hinge = vec_sub(vec_zero(), offset);
    placed->links[0].center = vec_zero();
    placed->links[0].velocity.angular = state->angular;
}

HX_INLINE void place_link(hx_placement *placed, int index, hx_sine_cosine turn,
                          const hx_tree_joint *joint) {
    const hx_link *link = &placed->tree->links[index];
    const hx_link_work *parent = &placed->links[parent_of(placed->tree, index)];
    hx_axes frame = placed->frames[parent_of(placed->tree, index)];
    hx_vec3 hinge = vec_add(parent->hinge, axes_rotate(&frame, vec_spread(link->hinge)));
    if (link->tilted) {
        hx_vec3 x = axes_rotate(&frame, vec_spread(link->x));
        frame.y = axes_rotate(&frame, vec_spread(link->y));
        frame.x = x;
        frame.z = vec_cross(x, frame.y);
    }
    hx_vec3 direction = turn_link(link, turn, &frame);
    hx_spatial axis = {direction, vec_cross(hinge, direction)};
    if (link->motion == HX_SLIDING) {
        hinge = vec_add_scaled(hinge, direction, joint->angle);
        axis = (hx_spatial){vec_zero(), direction};
    }
    frame.origin = vec_add(placed->center, hinge);
    placed->links[index] =
        (hx_link_work){hinge, vec_add(hinge, axes_rotate(&frame, vec_spread(link->center))), axis,
                       spatial_add(parent->velocity, spatial_scale(axis, joint->speed))};
    placed->frames[index] = frame;
}

void hx_placement_set_center(hx_placement *placed, hx_vec3 center) {
    placed->own_center = center;
}

void hx_place_links(hx_placement *placed, const hx_tree_joint *joints) {
    int joint_count = count_joints(placed->tree);
    hx_real sines[HEXA_MAX_LINKS];
    hx_real cosines[HEXA_MAX_LINKS];
    find_sines(joints, joint_count, sines, cosines);
    for (int j = 0; j < joint_count; j++) {
        place_link(placed, j + 1, (hx_sine_cosine){sines[j], cosines[j]}, &joints[j]);
    }
}

void hx_tree_place_links(hx_placement *placed, const hx_tree_state *state,
                         hx_link_state *const *links) {
    const hx_tree *tree = placed->tree;
    place_base(placed, state);
    if (HX_IN_LANES(placed)) {
        const void *const base[] = {placed->frames, placed->links, &placed->center};
        lane_stages(tree)->place(tree->lanes, placed->lanes, state->joints, base,
                                 (void *const *)links);
    } else {
        hx_place_links(placed, state->joints);
    }
    for (int i = 0; links && i < (HX_IN_LANES(placed) ? 1 : tree->link_count); i++) {
        links[i]->frame = placed->frames[i];
        link_motion(placed, i, &links[i]->center, &links[i]->linear, &links[i]->angular);
    }
}

void hx_tree_place(hx_placement *placed, const hx_tree_state *state) {
    hx_tree_place_links(placed, state, NULL);
    unpack_links(placed);
}

const hx_axes *hx_tree_frames(const hx_placement *placed) {
    return placed->frames;
}

void hx_tree_link_motion(const hx_placement *placed, int link, hx_vec3 *center, hx_vec3 *linear,
                         hx_vec3 *angular) {
    link_motion(placed, link, center, linear, angular);
}

hx_vec3 hx_tree_center_curvature(const hx_placement *placed, int link) {
    hx_spatial acceleration = {vec_zero(), vec_zero()};
    for (int i = link; i > 0; i = placed->tree->links[i].parent) {
        hx_spatial carried = link_velocity(placed, placed->tree->links[i].parent);
        acceleration = spatial_add(acceleration, spatial_cross(carried, link_velocity(placed, i)));
    }
    hx_spatial velocity = link_velocity(placed, link);
    hx_vec3 arm = HX_LINK_VECTOR(placed, link, center);
    return vec_add(spatial_at(acceleration, arm),
                   vec_cross(velocity.angular, spatial_at(velocity, arm)));
}

// Forward kinematics.
#include "dynamics/tree.h"

// Taylor's coefficients, in the square of the angle.
static const double sine_series[] = {
    1.0,          -1.0 / 6,        1.0 / 120,        -1.0 / 5040,
    1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000};
static const double cosine_series[] = {
    1.0,         -1.0 / 2,       1.0 / 24,        -1.0 / 720,
    1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200};

HX_INLINE hx_real sum_series(const double *series, hx_real square) {
    hx_real sum = real_of(series[HX_SERIES_TERMS - 1]);
    _Pragma("GCC unroll 8") for (int i = HX_SERIES_TERMS - 2; i >= 0; i--) {
        sum = sum * square + real_of(series[i]);
    }
    return sum;
}

// Series for a quarter of the wrapped angle, doubled twice. Unlike libm this has no branch, so it
// runs in lanes, and it gives the same bits everywhere.
static void find_sines(const hx_joint_state *joints, int count, hx_real *restrict sines,
                       hx_real *restrict cosines) {
    for (int j = 0; j < count; j++) {
        hx_real shifted = joints[j].angle * real_of(0.5 / HEXA_PI) + real_of(HX_ROUNDER);
        hx_real turns = shifted - real_of(HX_ROUNDER);
        hx_real quarter = (joints[j].angle - turns * real_of(2 * HEXA_PI)) * real_of(0.25);
        hx_real sine = quarter * sum_series(sine_series, quarter * quarter);
        hx_real cosine = sum_series(cosine_series, quarter * quarter);
        hx_real half_sine = 2 * sine * cosine;
        hx_real half_cosine = 1 - 2 * sine * sine;
        sines[j] = 2 * half_sine * half_cosine;
        cosines[j] = 1 - 2 * half_sine * half_sine;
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
                          hx_real speed) {
    const hx_link *link = &placed->tree->links[index];
    const hx_axes *parent_frame = &placed->frames[link->parent];
    const hx_link_work *parent = &placed->links[link->parent];

    hx_vec3 hinge = vec_add(parent->hinge, axes_rotate(parent_frame, vec_spread(link->hinge)));
    hx_vec3 direction = axes_rotate(parent_frame, vec_spread(link->axis));
    hx_vec3 x = axes_rotate(parent_frame, swept(&link->x, sine, cosine));
    hx_vec3 y = axes_rotate(parent_frame, swept(&link->y, sine, cosine));
    hx_axes frame = {x, y, vec_cross(x, y), vec_add(placed->center, hinge)};
    hx_spatial axis = {direction, vec_cross(hinge, direction)};

    placed->links[index] =
        (hx_link_work){hinge, axis, spatial_add(parent->velocity, spatial_scale(axis, speed))};
    placed->frames[index] = frame;
}

void hx_tree_place(hx_placement *placed, const hx_tree_state *state) {
    int joint_count = placed->tree->link_count - 1;
    hx_real sines[HEXA_MAX_LINKS];
    hx_real cosines[HEXA_MAX_LINKS];
    find_sines(state->joints, joint_count, sines, cosines);
    place_base(placed, state);
    for (int j = 0; j < joint_count; j++) {
        place_link(placed, j + 1, sines[j], cosines[j], state->joints[j].speed);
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

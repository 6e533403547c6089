#include "physics/continuous/moving_pair.h"

static double turning_travel(const hx_moving_geometry *moving, hexa_vec3 point, double size) {
    double turn = hexa_vec3_length(moving->motion.turn);
    return turn > 0 ? turn * (hexa_vec3_distance(point, moving->motion.pivot) + size) : 0;
}

hx_moving_pair hx_pair_up(hx_shape *mover, hx_motion own, hx_shape *other, hx_motion others,
                          bool coarse) {
    hx_moving_pair pair = {
        {mover, other}, {hx_moving_shape(mover, own), hx_moving_shape(other, others)}, 0, 0, 0};
    const hx_geometry *measured = &mover->geometry;
    if (hx_body_is_movable(other->body) && other->geometry.thickness < measured->thickness) {
        measured = &other->geometry;
    }
    hexa_vec3 center = hx_frame_apply(&mover->frame, mover->geometry.center);
    pair.thickness = measured->thickness;
    pair.allowance = hx_allowance_of(measured->thickness, measured->size, coarse);
    pair.travel = hexa_vec3_distance(own.shift, others.shift) +
                  turning_travel(&pair.moving[0], center, mover->geometry.size) +
                  turning_travel(&pair.moving[1], center, mover->geometry.size);
    return pair;
}

hx_impact hx_find_impact(const hx_moving_pair *pair, double depth) {
    if (pair->travel <= HX_CREEP * pair->allowance) {
        return (hx_impact){.time = HUGE_VAL};
    }
    hx_sweep_goal goal = {-depth, HX_CREEP * pair->allowance / 4, 1};
    return hx_sweep_onward(&pair->moving[0], &pair->moving[1], goal, HX_CREEP * pair->allowance);
}

void hx_plan_stop(const hx_moving_pair *pair, hx_stop *stop) {
    hx_impact impact = hx_find_impact(pair, pair->allowance);
    if (impact.time < stop->time) {
        const hx_motion *other = &pair->moving[1].motion;
        hexa_vec3 arm = hx_motion_arm(other, impact.gap.point, impact.time);
        *stop = (hx_stop){impact.time, hx_motion_velocity(other, arm)};
    }
}

bool hx_is_swept(const hexa_world *world, const hx_shape *mover, const hx_shape *other,
                 bool coarse) {
    if (hx_body_is_movable(other->body)) {
        return mover->body->root != other->body->root &&
               (world->def.continuous == HEXA_CONTINUOUS_ALL || mover->body->state.bullet ||
                other->body->state.bullet);
    }
    return !coarse || hx_shape_kind(other) != HEXA_GEOMETRY_PLANE;
}

// What the parts of continuous collision share: how deep a shape may go, and when a pair gets
// there.
#ifndef HEXA_PHYSICS_CONTINUOUS_MOVING_PAIR_H
#define HEXA_PHYSICS_CONTINUOUS_MOVING_PAIR_H

#include "physics/continuous/continuous.h"
#include "physics/world.h"

// A shape's allowance is how deep a substep may take it into another, as a share of its thickness.
// Soft surfaces and links are meant to give, and are only kept from passing through.
#define HX_FINE 0.012
#define HX_COARSE 0.3
#define HX_LONG_FINE 0.002 // of its size, for a plate or a rod

// Shares of the allowance.
#define HX_LOOK 0.5   // the depth that calls for contacts ahead
#define HX_AIM 0.25   // the depth at which they land it, surely touching
#define HX_CREEP 0.25 // by which a pair that is too deep already may go deeper

#define HX_LEAP                                                                                    \
    0.25 // of the thickness: a longer move may cross a surface, so its end tells nothing

static inline double hx_allowance_of(double thickness, double size, bool coarse) {
    return coarse ? HX_COARSE * thickness
                  : hx_clamp(HX_LONG_FINE * size, HX_FINE * thickness, HX_LEAP * thickness);
}

// No more than that of any of its shapes.
static inline double hx_least_allowance(const hx_body *body) {
    return hx_allowance_of(body->totals.thickness, 0, body->multibody != NULL);
}

static inline bool hx_is_soft(const hx_shape *a, const hx_shape *b) {
    return hx_min(a->state.material.stiffness, b->state.material.stiffness) < HEXA_UNLIMITED;
}

// It can be stopped without opening a joint.
static inline bool hx_is_unjointed(const hx_body *body) {
    return hx_body_is_dynamic(body) && !body->multibody && body->constraints.count == 0;
}

// What nothing touched in the last substep is taken to fall.
static inline hx_motion hx_expected_motion(const hexa_world *world, const hx_body *body) {
    double h = world->pace.step;
    hx_motion motion = hx_body_motion(body, h);
    if (hx_is_unjointed(body) && vec_largest(body->state.contact_force) == 0) {
        motion.shift =
            vec_add_scaled(motion.shift, world->def.gravity, body->state.gravity_scale * h * h);
    }
    return motion;
}

// A ball's spin about its own centre moves nothing.
static inline hx_moving_geometry hx_moving_shape(hx_shape *shape, hx_motion motion) {
    hx_placed_geometry start = hx_shape_placed(shape);
    if (hx_kind_of(start) == HEXA_GEOMETRY_SPHERE &&
        vec_largest(vec_sub(start.frame->origin, motion.pivot)) < 1e-6 * start.geometry->size) {
        motion.turn = vec_zero();
    }
    return (hx_moving_geometry){start, motion};
}

// Whether any point of a body may move this far. It errs toward yes, and takes no root.
static inline bool hx_may_travel(const hx_body *body, hexa_vec3 shift, hexa_vec3 turn,
                                 double distance) {
    double squared = vec_dot(shift, shift) + body->reach * body->reach * vec_dot(turn, turn);
    return 2 * squared > distance * distance;
}

// Two shapes and their motions. The first is the one that may be stopped.
typedef struct hx_moving_pair {
    hx_shape *shapes[2];
    hx_moving_geometry moving[2];
    double thickness, allowance;
    double travel; // of one past the other, at most
} hx_moving_pair;

hx_moving_pair hx_pair_up(hx_shape *mover, hx_motion own, hx_shape *other, hx_motion others,
                          bool coarse);

// When they first overlap by `depth`, or by a little more than they do already.
hx_impact hx_find_impact(const hx_moving_pair *pair, double depth);

// For the rest of the substep it goes along with what it hit.
void hx_plan_stop(const hx_moving_pair *pair, hx_stop *stop);

// Nothing passes through a plane, so what may sink into one needs no sweep.
bool hx_is_swept(const hexa_world *world, const hx_shape *mover, const hx_shape *other,
                 bool coarse);

#endif

// Writing a joint's rows for one substep, from what it asks of each of its coordinates.
#ifndef HEXA_PHYSICS_JOINT_ROWS_H
#define HEXA_PHYSICS_JOINT_ROWS_H

#include <hexa/joint.h>

#include "dynamics/joints.h"

#define HX_LEAST_COMPLIANCE 1e-12

typedef struct hx_rows {
    double h;
    const hx_pace *pace;
    double error_reduction;
    double mend_rate; // 1/s, at which a gap is closed
    double gain;      // of hard rows: 1 / the joint's compliance
    double bounce_speed;
    const hx_frame *axes; // of A's frame, in which coordinates have their gradients
    double lock_drift;    // the share of their drift that the linear locks make up for
    int count;
    hx_row *items;
} hx_rows;

// A function of the joint's pose that rows act on.
typedef struct hx_coordinate {
    bool angular;
    hexa_vec3 gradient; // its rate is this dotted with the span's linear or angular velocity
    double value;
    double rate;
    double drift; // what the path's curvature will add to its rate over this substep
} hx_coordinate;

static inline hx_coordinate hx_coordinate_negate(hx_coordinate c) {
    return (hx_coordinate){c.angular, hexa_vec3_scale(c.gradient, -1), -c.value, -c.rate, -c.drift};
}

static inline bool hx_stop_is_soft(const hexa_joint_stop *stop) {
    return stop->spring > 0 || stop->damper > 0;
}

// The implicit form of force = spring * error + damper * (velocity - rate), up to `max_force`.
typedef struct hx_spring {
    double spring;
    double damper;
    double error;
    double velocity;
    double max_force;
} hx_spring;

void hx_rows_lock(hx_rows *rows, hx_coordinate c, double value);

// Locks all three linear axes. The gap and its drift are in the world.
void hx_rows_pin(hx_rows *rows, const hexa_vec3 *gap, const hexa_vec3 *drift);

// Keeps c at or above `lower`, which moves at `lower_rate`. `impact` is the limit's memory, from
// one substep to the next, of the speed at which it was struck; only a bounce needs it.
void hx_rows_floor(hx_rows *rows, const hx_coordinate *c, double lower, double lower_rate,
                   const hexa_joint_stop *stop, double *impact);

// Keeps c within a range, either end of which may be unlimited.
void hx_rows_range(hx_rows *rows, const hx_coordinate *c, double lower, double upper,
                   const hexa_joint_stop *stop, double impact[2]);

void hx_rows_spring(hx_rows *rows, hx_coordinate c, hx_spring spring);
void hx_rows_motor(hx_rows *rows, hx_coordinate c, double velocity, double max_force);
void hx_rows_force(hx_rows *rows, hx_coordinate c, double force);
void hx_rows_resist(hx_rows *rows, hx_coordinate c, double damping, double friction);

// Softens the drives that would press into a hard stop in this substep, so that the stop wins. The
// others stay as stiff as they were asked to be.
void hx_rows_yield_to_stops(hx_rows *rows);

#endif

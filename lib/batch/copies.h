// What a batch asks of whatever steps its copies: vector lanes, or one world for each.
#ifndef HEXA_BATCH_COPIES_H
#define HEXA_BATCH_COPIES_H

#include <hexa/batch.h>
#include <hexa/world.h>

#include "physics/stream.h"

#define HX_MAX_LANES 16

// A sphere that moves with a link.
typedef struct hx_ball {
    int link;
    hexa_vec3 center; // in the link's frame
    double radius;
} hx_ball;

// What all copies share. It outlives their groups and workers.
typedef struct hx_copy_plan {
    hexa_world_def world;
    hexa_multibody_def robot;
    hexa_servo_mode mode;
    const hexa_actuator *actuator; // that every link has, or null
    const hexa_shape_def *ground;
    int ground_count;
    int leg_count;
    hx_ball feet[HEXA_MAX_LEGS];
    hexa_material foot_materials[HEXA_MAX_LEGS];
    const hx_ball *outline; // sorted by link; no other shape reaches a plane before one of these
    int outline_count;
} hx_copy_plan;

// How one copy starts.
typedef struct hx_copy_start {
    const hexa_copy_def *def; // for its scales
    hexa_pose pose;           // of its base
    double angles[HEXA_MAX_LINKS];
} hx_copy_start;

// The copies of a group step as one. A worker is the scratch of one thread.
typedef struct hx_copy_group hx_copy_group;
typedef struct hx_copy_worker hx_copy_worker;

typedef struct hx_copy_push {
    hexa_vec3 force, torque;
} hx_copy_push;

typedef struct hx_copy_engine {
    int lanes; // the copies in a group

    // Both destroy functions take null. A new group's lanes are idle until they are reset.
    hexa_status (*create_worker)(const hx_copy_plan *plan, hx_copy_worker **worker);
    void (*destroy_worker)(hx_copy_worker *worker);
    hexa_status (*create_group)(const hx_copy_plan *plan, hx_copy_group **group);
    void (*destroy_group)(hx_copy_group *group);

    hexa_status (*reset)(hx_copy_group *group, int lane, const hx_copy_start *start);

    // Commands a lane's first `count` joints.
    void (*command)(hx_copy_group *group, int lane, const double *commands, int count);

    // `pushes` is null, or has one for each lane.
    hexa_status (*step)(hx_copy_worker *worker, hx_copy_group *group, const hx_copy_push *pushes,
                        double substep, int substep_count);

    // Saves or restores one copy. The bytes do not depend on the width of the lanes.
    hexa_status (*transfer)(hx_copy_group *group, int lane, hx_stream *stream);

    void (*read_state)(const hx_copy_group *group, int lane, hexa_copy_state *state);
    void (*read_joints)(const hx_copy_group *group, int lane, double *angles, double *speeds,
                        double *torques); // each may be null
    void (*read_feet)(const hx_copy_group *group, int lane, hexa_vec3 *forces);
} hx_copy_engine;

// The widest lanes, from 4 up to `max_lanes`, that this CPU has.
const hx_copy_engine *hx_lane_engine(int max_lanes);

// The plan must have an actuator.
static inline hexa_actuator hx_copy_actuator(const hx_copy_plan *plan, const hexa_copy_def *def,
                                             int joint) {
    hexa_actuator unit = *plan->actuator;
    hexa_actuator_draw_unit(plan->actuator, def->actuator_seed, joint, &unit);
    return unit;
}

static inline hexa_servo hx_copy_servo(hexa_servo servo, const hexa_copy_def *def) {
    servo.kp *= def->kp_scale;
    servo.kd *= def->kd_scale;
    servo.max_torque *= def->torque_scale;
    return servo;
}

static inline double hx_copy_mass_scale(int link, const hexa_copy_def *def) {
    return link == 0 ? def->mass_scale * def->torso_mass_scale : def->mass_scale;
}

#endif

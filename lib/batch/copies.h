// What a batch asks of whatever steps its copies: vector lanes, or one world for each.
#ifndef HEXA_BATCH_COPIES_H
#define HEXA_BATCH_COPIES_H

#include <hexa/batch.h>
#include <hexa/world.h>

#include "batch/ground.h"
#include "batch/solids.h"
#include "physics/stream.h"

#define HX_MAX_LANES 16

// What all copies share. It outlives their groups and workers.
typedef struct hx_copy_plan {
    hexa_world_def world;
    hexa_multibody_def robot;
    hexa_servo_mode mode;
    const hexa_actuator *actuator; // that every link has, or null
    hx_ground ground;
    bool whole_body;
    int leg_count;
    hx_ball feet[HEXA_MAX_LEGS];
    bool is_foot[HEXA_MAX_LINKS]; // it is a leg's last link
    const hx_solid *solids;       // sorted by link; without `whole_body`, the feet alone
    int solid_count;
    double reach; // from the base's origin, that no solid ever passes; HUGE_VAL with a free slider
    const hx_ball *outline; // without `whole_body`: no other shape reaches a plane before these
    int outline_count;
} hx_copy_plan;

// How one copy starts.
typedef struct hx_copy_start {
    const hexa_copy_def *def; // for its scales and the base's velocity
    hexa_pose pose;           // of its base
    double angles[HEXA_MAX_LINKS], speeds[HEXA_MAX_LINKS];
} hx_copy_start;

// Of a foot's centre, along the base's axes.
typedef struct hx_foot_motion {
    hexa_vec3 position; // from the base's origin
    hexa_vec3 velocity; // over the ground
} hx_foot_motion;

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

    // `pushes` is null, or has one for each lane. `next` is null, or the group that is likely to
    // follow.
    hexa_status (*step)(hx_copy_worker *worker, hx_copy_group *group, const hx_copy_push *pushes,
                        double substep, int substep_count, const hx_copy_group *next);

    // Saves or restores one copy. The bytes do not depend on the width of the lanes.
    hexa_status (*transfer)(hx_copy_group *group, int lane, hx_stream *stream);

    void (*read_state)(const hx_copy_group *group, int lane, hexa_copy_state *state);
    void (*read_joints)(const hx_copy_group *group, int lane, double *angles, double *speeds,
                        double *torques);                                    // each may be null
    hexa_vec3 (*read_force)(const hx_copy_group *group, int lane, int link); // of its contacts

    // For each lane at once.
    void (*read_feet)(hx_copy_worker *worker, const hx_copy_group *group,
                      hx_foot_motion feet[][HEXA_MAX_LEGS]);
} hx_copy_engine;

// The widest lanes, from 4 up to `max_lanes`, that this CPU has.
const hx_copy_engine *hx_lane_engine(int max_lanes);

// The plan must have an actuator.
static inline hexa_actuator hx_copy_actuator(const hx_copy_plan *plan, const hexa_copy_def *def,
                                             int joint) {
    hexa_actuator unit = *plan->actuator;
    hexa_actuator_sample_unit(plan->actuator, def->actuator_seed, joint, &unit);
    return unit;
}

static inline hexa_joint_variation hx_copy_variation(const hexa_copy_def *def, int joint) {
    return def->joints ? def->joints[joint] : (hexa_joint_variation){0};
}

static inline hexa_servo hx_copy_servo(hexa_servo servo, const hexa_copy_def *def, int joint) {
    hexa_joint_variation own = hx_copy_variation(def, joint);
    double strength = def->torque_scale * (1 + own.max_torque);
    servo.kp *= def->kp_scale * (1 + own.kp);
    servo.kd *= def->kd_scale * (1 + own.kd);
    servo.max_torque = strength > 0 ? servo.max_torque * strength : 0;
    servo.damping += own.damping;
    servo.friction += own.friction;
    return servo;
}

static inline double hx_copy_mass_scale(int link, const hexa_copy_def *def) {
    return def->mass_scale *
           (link == 0 ? def->torso_mass_scale : 1 + hx_copy_variation(def, link - 1).mass);
}

// The base's centre of mass, in its frame.
static inline hexa_vec3 hx_copy_center(const hx_copy_plan *plan, const hexa_copy_def *def) {
    return hexa_vec3_add(plan->robot.links[0].mass.center, def->center_shift);
}

// The velocity of that, in the world.
static inline hexa_vec3 hx_copy_center_velocity(const hx_copy_plan *plan,
                                                const hx_copy_start *start) {
    hexa_vec3 arm = hexa_quat_rotate(start->pose.rotation, hx_copy_center(plan, start->def));
    return hexa_vec3_add(start->def->linear_velocity,
                         hexa_vec3_cross(start->def->angular_velocity, arm));
}

#endif

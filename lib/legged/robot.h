// The inside of a robot: a part on a multibody.
#ifndef HEXA_LEGGED_ROBOT_H
#define HEXA_LEGGED_ROBOT_H

#include <hexa/robot.h>

#include "legged/fall.h"
#include "model/mechanism.h"
#include "physics/save/part_format.h"

typedef struct hx_robot {
    hx_part part;
    hexa_multibody_id multibody;
    hexa_body_id base;
    hexa_body_id feet[HEXA_MAX_LEGS];
    int leg_count, leg_joint_count, joint_count; // these five as in hexa_model_info
    double mass, radius;
    double down_height; // as in hx_fall_view
    hx_mimic mimics[HEXA_MAX_LINKS];
    int mimic_count;
    double tick_period; // s; 0 for every substep
    bool foot_switches;
    bool imu;
    bool servo_angles;

    // The host may hold the address of the watch and of the gait, so each has a block of its own,
    // which can outlast this one in a rollback.
    hexa_watch *watch;
    hexa_gait *gait;
    size_t gait_size;
    hexa_gait *first_gait; // as it was made
    double until_tick;     // s
    hx_fall fall;

    hexa_policy *policy; // or null
    hexa_policy_state policy_state;
    hexa_gait_velocity command;

    hexa_watch_def watch_def;
    hexa_gait_def gait_def;
} hx_robot;

extern const hx_part_class hx_robot_class;
extern const hx_part_format hx_robot_format;

// Sets all that follows from its multibody and its two defs. `gait` has just been made from its
// def.
hexa_status hx_robot_set_up(hx_robot *robot, const hexa_gait *gait);

// ---- gait_save.c

hexa_status hx_keep_gait_def(hx_archive *archive, hexa_gait_def *def);

// All that has changed since they were made from their defs.
hexa_status hx_keep_gait(hx_archive *archive, hexa_gait *gait);
hexa_status hx_keep_watch(hx_archive *archive, hexa_watch *watch, const hexa_gait *gait);

#define HX_VELOCITY_PARTS(v) &(v).vx, &(v).vy, &(v).wz

#endif

/** @file
 * The walking task: copies of a robot are to follow velocity commands. It gives what reinforcement
 * learning needs: observations, a reward of named terms, episodes, pushes, varied robots and a
 * curriculum. Its observations and actions are a policy's, so what is learned runs as one. See
 * docs/learning.md.
 *
 * Results do not depend on the number of threads. One thread uses a task at a time. */
#ifndef HEXA_TASK_H
#define HEXA_TASK_H

#include <hexa/batch.h>
#include <hexa/policy.h>
#include <hexa/terrain.h>

/** The length of `weights`. hexa_reward_name() tells which terms exist. */
#define HEXA_MAX_REWARD_TERMS 16

/** A walking task. */
typedef struct hexa_task hexa_task;

/** The terms of the reward. None has a unit, or depends on the robot's size. */
typedef enum hexa_reward_term {
    HEXA_REWARD_TRACKING, ///< 0 to 1: how near the last stride's velocity is to the command.
    HEXA_REWARD_TURNING,  ///< The same for the rate of turn.
    HEXA_REWARD_MISS, ///< The square of the miss in velocity at this instant, over the top speed.
    HEXA_REWARD_TILT, ///< The square of the sine of the body's tilt.
    HEXA_REWARD_ROCKING,   ///< The square of its roll and pitch rates, in radians a stride.
    HEXA_REWARD_BOUNCE,    ///< The square of its upward speed, in leg lengths a stride.
    HEXA_REWARD_POWER,     ///< The servos' positive power, over weight times the top speed.
    HEXA_REWARD_JERK,      ///< The mean square of the change in the actions.
    HEXA_REWARD_OVERSPEED, ///< The mean square share by which commands outrun the servos.
    HEXA_REWARD_SLIP,      ///< The mean speed of feet that touch, over the top speed.
    HEXA_REWARD_COLLISION, ///< How many links other than the legs' last touch something.
    HEXA_REWARD_FALL       ///< 1 in a step that ends in a fall.
} hexa_reward_term;

/** When a copy whose episode has ended starts the next. */
typedef enum hexa_auto_reset {
    HEXA_RESET_SAME_STEP, ///< At once. The step gives the new episode's first observation.
    HEXA_RESET_NEXT_STEP, ///< In place of its next step, which ignores its actions and earns
                          ///< nothing.
    HEXA_RESET_NEVER      ///< When the host resets it.
} hexa_auto_reset;

/** Domain randomisation: how episodes differ. Each value is drawn uniformly, up to this much either
 * way. All zeros is no difference. */
typedef struct hexa_task_spread {
    double mass;     ///< Each link's mass, as a fraction up to 0.9. Default 0.1.
    double friction; ///< The friction, likewise. Default 0.3.
    double gains;    ///< Each servo's kp and kd, likewise. Default 0.1.
    double torque;   ///< Each servo's strength, likewise. Default 0.1.
    double center;   ///< The base's centre of mass along x and y, in leg lengths. Default 0.03.
    double latency;  ///< The latency, from 0 to this, s. Default 0.01.
    double noise;    ///< On each sense in each step, in the units of the inputs. Default 0.01.
    double push;     ///< The change of speed by a push, as a share of `top.vx`. Default 0.3.
} hexa_task_spread;

/** Describes a task. */
typedef struct hexa_task_def {
    uint32_t cookie;               ///< Set by hexa_task_def_from_model().
    const hexa_model *model;       ///< The robot. The task copies what it needs.
    const hexa_actuator *actuator; ///< As in a batch. Each episode draws its own units.
    int copy_count;                ///< Default 1.
    int thread_count;              ///< Default 1.
    uint64_t seed;                 ///< Default 1.
    const hexa_terrain *terrain;   ///< Default null: a plane.
    /** A copy starts on the easiest tiles, goes up a level after a whole episode of good tracking,
     * and down after a bad one. Otherwise it gets any tile. Default true. */
    bool curriculum;
    bool self_collision;    ///< Default false.
    unsigned inputs;        ///< hexa_policy_input bits. Default: all but the products.
    double period;          ///< The length of a step, s. Default 0.02.
    double clock_rate;      ///< Strides a second. The default suits the robot's size and servos.
    double action_scale;    ///< The angle that an action of 1 stands for, rad. Default 0.5.
    hexa_gait_velocity top; ///< Commands are drawn within this. The default suits the robot.
    double episode_seconds; ///< Or HEXA_UNLIMITED. Default 20.
    double command_seconds; ///< The time between new commands, or HEXA_UNLIMITED. Default 5.
    double push_seconds;    ///< The mean time between pushes, or HEXA_UNLIMITED. Default 5.
    /** How episodes differ. */
    hexa_task_spread spread;
    /** A robot falls when it tilts this far, rad, or its base touches something. Default 1. At
     * HEXA_UNLIMITED nothing is a fall, and it may get up again. */
    double max_tilt;
    hexa_auto_reset auto_reset;            ///< Default: in the same step.
    double weights[HEXA_MAX_REWARD_TERMS]; ///< Of each hexa_reward_term in the reward.
} hexa_task_def;

/** A task's own arrays, which go copy by copy. They stay where they are for as long as it lasts,
 * and each step or reset rewrites them. */
typedef struct hexa_task_view {
    int copy_count;                 ///< As in its def.
    int observation_count;          ///< Of one copy.
    int action_count;               ///< Of one copy.
    int term_count;                 ///< Of one copy.
    const float *observations;      ///< What the next actions should be chosen from.
    const float *last_observations; ///< Where an episode has just ended, its final observation.
    const float *rewards;           ///< What the last step earned.
    const float *terms;             ///< The terms of those rewards, before they are weighted.
    const bool *fell;        ///< It fell or diverged in the last step, which ends the episode.
    const bool *timed_out;   ///< The episode reached its length in the last step.
    const float *commands;   ///< vx, vy and wz.
    const float *velocities; ///< The same as measured, over the last stride. No robot senses them.
    const int *levels;       ///< The level of the terrain that each copy is on.
} hexa_task_view;

/** Fills in the defaults for a robot on these servos, or with null on its own. */
HEXA_API hexa_status hexa_task_def_from_model(const hexa_model *model,
                                              const hexa_actuator *actuator, hexa_task_def *def);

/** Makes a task, with every copy at the start of an episode. */
HEXA_API hexa_status hexa_task_create(const hexa_task_def *def, hexa_task **task);

/** Frees it. Null is ignored. */
HEXA_API void hexa_task_destroy(hexa_task *task);

/** Its counts and arrays. */
HEXA_API hexa_status hexa_task_get_view(const hexa_task *task, hexa_task_view *view);

/** Its batch, to observe more of. It lasts as long as the task, which alone may change it. */
HEXA_API hexa_status hexa_task_get_batch(hexa_task *task, hexa_batch **batch);

/** A policy with no layers yet, which takes its observations and gives its actions. Its arrays last
 * as long as the task. */
HEXA_API hexa_status hexa_task_get_policy(const hexa_task *task, hexa_policy *policy);

/** Starts new episodes for the copies that `which` marks, or with null for all. With `seeds`, each
 * also goes back to the first level, and equal seeds give equal episodes. `count` must be the
 * number of copies. */
HEXA_API hexa_status hexa_task_reset(hexa_task *task, const bool *which, const uint64_t *seeds,
                                     int count);

/** Gives a copy a command that holds until its episode ends. The next step observes it. */
HEXA_API hexa_status hexa_task_set_command(hexa_task *task, int copy, hexa_gait_velocity command);

/** Takes one step. `count` must be the length of all the copies' actions, which must be finite. */
HEXA_API hexa_status hexa_task_step(hexa_task *task, const float *actions, int count);

/** "tracking", "turning" and so on; "" past the last. */
HEXA_API const char *hexa_reward_name(hexa_reward_term term);

#endif

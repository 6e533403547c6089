/** @file
 * The trainer: learns a linear policy for a walking task, by an evolution strategy. The policy uses
 * only a clock, the command and an IMU. See docs/learning.md. */
#ifndef HEXA_TRAIN_H
#define HEXA_TRAIN_H

#include <hexa/policy_file.h>
#include <hexa/task.h>

/** Describes a training run. */
typedef struct hexa_train_def {
    uint32_t cookie; ///< Set by hexa_train_def_default().
    /** The robot, the terrain, the reward, the seed and the threads. The trainer chooses the
     * copies, the inputs and the episodes. The result is the same for any number of threads. */
    const hexa_task_def *task;
    int rounds; ///< Default 200.
    /** How many changes to the weights each round tries, both ways: 1 to 4096. Default 64. */
    int directions;
    /** Called between rounds, on the caller's thread, with the mean reward of a step. False ends
     * the run early, and the policy so far is the result. May be null. */
    bool (*progress)(void *context, int done, int total, double reward);
    void *context; ///< For `progress`.
} hexa_train_def;

/** How a policy does over the same few hundred random episodes. */
typedef struct hexa_train_score {
    double reward;   ///< The mean reward of a step.
    double tracking; ///< The mean of HEXA_REWARD_TRACKING.
    double falls;    ///< The fraction of the episodes that end in a fall.
} hexa_train_score;

/** How a run went. */
typedef struct hexa_train_report {
    int rounds;              ///< The rounds that were done.
    double steps;            ///< The steps of all copies together.
    hexa_train_score before; ///< Of the first guess, which comes from the legs' geometry.
    hexa_train_score after;  ///< Of the result.
} hexa_train_report;

/** The defaults. It still needs a task. */
HEXA_API hexa_train_def hexa_train_def_default(void);

/** Trains a policy. Free it with hexa_policy_destroy(). `report` may be null. */
HEXA_API hexa_status hexa_train(const hexa_train_def *def, hexa_policy **policy,
                                hexa_train_report *report);

#endif

// Trying gaits: each walks forward at its top speed, and is scored.
#ifndef EXAMPLES_TUNE_TRIAL_H
#define EXAMPLES_TUNE_TRIAL_H

#include <hexa/robot.h>

#define TUNE_LOOK_PERIOD 0.1 // s between looks at a robot

typedef struct tune_trial {
    double command; // the gait's top speed, m/s
    double speed;   // over the second half of the walk, m/s
    double tilt;    // the most, rad
    double heading; // at the end, rad
    bool failed;    // it could not stand, or more than its feet reached the ground
    double score;   // its speed, less much for slipping, rocking or veering; 0 if it failed
} tune_trial;

// How many looks a walk of this length takes.
int tune_count_looks(double seconds);

// Takes look `index`, from 1, at a robot's base. The last one scores the trial.
void tune_look(tune_trial *trial, hexa_pose pose, int index, int looks);

// Walks one gait in the full simulation.
hexa_status tune_try_in_world(const hexa_model *model, const hexa_gait_def *gait, double tick_rate,
                              double seconds, tune_trial *trial);

// A robot on a plane, told to walk at its top speed, which is put in `command`. The caller destroys
// `*world`, even after a failure.
hexa_status tune_start_walk(const hexa_robot_def *def, hexa_world **world, hexa_robot_id *robot,
                            double *command);

#endif

// The trace of a robot: its torso's pose, then its joints' angles.
#ifndef EXAMPLES_COMMON_ROBOT_TRACE_H
#define EXAMPLES_COMMON_ROBOT_TRACE_H

#include <hexa/robot.h>

// "x,y,z,roll,pitch,yaw,q0,...". The next call reuses it.
const char *robot_trace_columns(int joint_count);

// Fills a row of those columns. `yaw` is the torso's, unwrapped by the caller.
void robot_trace_row(const hexa_world *world, hexa_robot_id robot, double yaw, double *row);

// The same for any multibody, whose base is at `pose`.
void multibody_trace_row(const hexa_world *world, hexa_multibody_id multibody, hexa_pose pose,
                         double yaw, double *row);

#endif

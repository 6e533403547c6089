#include "common/robot_trace.h"

#include <stdio.h>
#include <string.h>

const char *robot_trace_columns(int joint_count) {
    static char columns[32 + 6 * HEXA_MAX_LINKS];
    int length = snprintf(columns, sizeof columns, "x,y,z,roll,pitch,yaw");
    for (int j = 0; j < joint_count && j < HEXA_MAX_LINKS; j++) {
        length += snprintf(columns + length, sizeof columns - (size_t)length, ",q%d", j);
    }
    return columns;
}

void multibody_trace_row(const hexa_world *world, hexa_multibody_id multibody, hexa_pose pose,
                         double yaw, double *row) {
    hexa_multibody_info info = {0};
    hexa_servo_state servos[HEXA_MAX_LINKS];
    hexa_multibody_get_info(world, multibody, &info);
    hexa_multibody_get_servo_states(world, multibody, servos, info.joint_count);
    hexa_vec3 at = pose.position;
    hexa_vec3 angles = hexa_quat_to_rpy(pose.rotation);
    const double torso[] = {at.x, at.y, at.z, angles.x, angles.y, yaw};
    memcpy(row, torso, sizeof torso);
    for (int j = 0; j < info.joint_count; j++) {
        row[6 + j] = servos[j].angle;
    }
}

void robot_trace_row(const hexa_world *world, hexa_robot_id robot, double yaw, double *row) {
    hexa_robot_state state = {0};
    hexa_multibody_id multibody = {0};
    hexa_robot_get_state(world, robot, &state);
    hexa_robot_get_multibody(world, robot, &multibody);
    multibody_trace_row(world, multibody, state.pose, yaw, row);
}

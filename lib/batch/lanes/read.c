// Reading copies in lanes, in the world's frame.
#include "batch/lanes/lanes.h"

static hexa_vec3 to_world(const hx_copy_plan *plan, hexa_vec3 v) {
    return plan->ground.moved ? hx_frame_rotate(&plan->ground.frame, v) : v;
}

static hexa_pose base_pose(const hx_copy_group *group, int lane) {
    const hx_pose *own = &group->state->pose;
    hexa_pose pose = {{group->sums.x[lane], group->sums.y[lane], (double)own->position.z[lane]},
                      {(double)own->rotation.w[lane], (double)own->rotation.x[lane],
                       (double)own->rotation.y[lane], (double)own->rotation.z[lane]}};
    const hx_ground *ground = &group->plan->ground;
    return ground->moved ? hexa_pose_mul(ground->pose, pose) : pose;
}

void hx_read_lane_state(const hx_copy_group *group, int lane, hexa_copy_state *state) {
    hexa_pose pose = base_pose(group, lane);
    hexa_vec3 spin = to_world(group->plan, vec_lane(&group->state->angular, lane));
    hexa_vec3 linear = to_world(group->plan, vec_lane(&group->state->linear, lane));
    hexa_vec3 center = hexa_quat_rotate(pose.rotation, vec_lane(&group->center, lane));
    *state =
        (hexa_copy_state){.pose = pose,
                          .linear_velocity = hexa_vec3_sub(linear, hexa_vec3_cross(spin, center)),
                          .angular_velocity = spin,
                          .time = group->sums.time[lane],
                          .work = group->sums.work[lane],
                          .positive_work = group->sums.positive_work[lane],
                          .unconverged = group->unconverged[lane],
                          .grounded = group->grounded[lane] != 0,
                          .stopped = group->running[lane] == 0,
                          .charge = group->sums.charge[lane]};
}

void hx_read_lane_joints(const hx_copy_group *group, int lane, double *angles, double *speeds,
                         double *torques) {
    for (int j = 0; j < group->plan->robot.link_count - 1; j++) {
        const hx_tree_joint *joint = &group->state->joints[j];
        if (angles) {
            angles[j] = (double)joint->angle[lane];
        }
        if (speeds) {
            speeds[j] = (double)joint->speed[lane];
        }
        if (torques) {
            torques[j] = (double)lane_torque(group, j)[lane];
        }
    }
}

hexa_vec3 hx_read_lane_force(const hx_copy_group *group, int lane, int link) {
    hexa_vec3 sum =
        group->self_forces ? vec_lane(&group->self_forces[link], lane) : (hexa_vec3){0, 0, 0};
    for (int i = 0; i < group->forces_used[link]; i++) {
        sum = hexa_vec3_add(sum, vec_lane(hx_ground_force(group, link, i), lane));
    }
    return to_world(group->plan, sum);
}

void hx_read_lane_feet(hx_copy_worker *worker, const hx_copy_group *group,
                       hx_foot_motion feet[][HEXA_MAX_LEGS]) {
    hx_placement_set_center(worker->placed, group->center);
    hx_tree_place(worker->placed, group->state);
    const hx_axes *frames = hx_tree_frames(worker->placed);
    for (int leg = 0; leg < group->plan->leg_count; leg++) {
        const hx_ball *foot = &group->plan->feet[leg];
        hx_vec3 center;
        hx_spatial motion;
        hx_tree_link_motion(worker->placed, foot->link, &center, &motion.linear, &motion.angular);
        hx_vec3 point = axes_apply(&frames[foot->link], foot->center);
        hx_vec3 position = axes_unrotate(frames, vec_sub(point, frames->origin));
        hx_vec3 velocity = axes_unrotate(frames, spatial_at(motion, vec_sub(point, center)));
        for (int lane = 0; lane < HX_LANES; lane++) {
            feet[lane][leg] =
                (hx_foot_motion){vec_lane(&position, lane), vec_lane(&velocity, lane)};
        }
    }
}

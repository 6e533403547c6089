// Making, resetting and reading copies in lanes.
#include "batch/lanes.h"

#include <stdlib.h>

#include "base/error.h"
#include "dynamics/memory.h"

static void destroy_worker(hx_copy_worker *worker) {
    if (worker) {
        hx_solver_destroy(worker->solver);
        hx_placement_destroy(worker->placed);
        hx_tree_destroy(worker->tree);
        free(worker->saved);
        free(worker->loads);
        free(worker->actuated);
        free(worker);
    }
}

static hexa_status equip_worker(const hx_copy_plan *plan, hx_copy_worker *worker) {
    HX_TRY(hx_tree_create(&plan->robot, &worker->tree));
    HX_TRY(hx_placement_create(worker->tree, &worker->placed));
    HX_TRY(hx_solver_create(&worker->solver));
    worker->saved = hx_allocate_lanes(hx_lane_state_reals(plan), sizeof(hx_real));
    worker->loads = hx_allocate_lanes(plan->robot.link_count, sizeof *worker->loads);
    worker->actuated = hx_allocate_lanes(plan->robot.link_count, sizeof *worker->actuated);
    return worker->saved && worker->loads && worker->actuated ? HEXA_OK : hx_fail_memory();
}

static hexa_status create_worker(const hx_copy_plan *plan, hx_copy_worker **worker) {
    hx_copy_worker *made = hx_allocate_lanes(1, sizeof *made);
    hexa_status status = made ? equip_worker(plan, made) : hx_fail_memory();
    if (status != HEXA_OK) {
        destroy_worker(made);
        return status;
    }
    *worker = made;
    return HEXA_OK;
}

static void destroy_group(hx_copy_group *group) {
    if (group) {
        free(group->state);
        free(group->drives);
        free(group->actuations);
        free(group->mass_scales);
        free(group);
    }
}

static hexa_status create_group(const hx_copy_plan *plan, hx_copy_group **group) {
    hx_copy_group *made = hx_allocate_lanes(1, sizeof *made);
    if (!made) {
        return hx_fail_memory();
    }
    int link_count = plan->robot.link_count;
    made->plan = plan;
    made->state = hx_allocate_lanes(hx_lane_state_reals(plan), sizeof(hx_real));
    made->drives = hx_allocate_lanes(link_count, sizeof *made->drives);
    made->mass_scales = hx_allocate_lanes(link_count, sizeof(hx_real));
    made->actuations = plan->actuator ? hx_allocate_lanes(link_count, sizeof(hx_actuation)) : NULL;
    if (!made->state || !made->drives || !made->mass_scales ||
        (plan->actuator && !made->actuations)) {
        destroy_group(made);
        return hx_fail_memory();
    }
    made->state->pose.rotation.w = real_of(1);
    for (int i = 0; i < link_count; i++) {
        made->drives[i].mode = plan->mode;
        made->mass_scales[i] = real_of(1);
    }
    *group = made;
    return HEXA_OK;
}

static void set_servo_lane(hx_servo *lanes, int lane, hexa_servo servo) {
    lanes->kp[lane] = (float)servo.kp;
    lanes->kd[lane] = (float)servo.kd;
    lanes->max_torque[lane] = (float)servo.max_torque;
    lanes->max_speed[lane] = (float)servo.max_speed;
    lanes->lower[lane] = (float)servo.lower;
    lanes->upper[lane] = (float)servo.upper;
    lanes->damping[lane] = (float)servo.damping;
    lanes->friction[lane] = (float)servo.friction;
}

static void reset_base(hx_copy_group *group, int lane, hexa_pose pose) {
    hx_real *reals = (hx_real *)group->state;
    for (int i = 0; i < hx_lane_state_reals(group->plan); i++) {
        reals[i][lane] = 0;
    }
    hx_quat *rotation = &group->state->pose.rotation;
    rotation->w[lane] = (float)pose.rotation.w;
    rotation->x[lane] = (float)pose.rotation.x;
    rotation->y[lane] = (float)pose.rotation.y;
    rotation->z[lane] = (float)pose.rotation.z;
    group->state->pose.position.z[lane] = (float)pose.position.z;
    hx_lane_sums *sums = &group->sums;
    sums->x[lane] = pose.position.x;
    sums->y[lane] = pose.position.y;
    sums->time[lane] = sums->work[lane] = sums->positive_work[lane] = sums->charge[lane] = 0;
}

static void reset_joint(hx_copy_group *group, int lane, int joint, const hx_copy_start *start) {
    const hx_copy_plan *plan = group->plan;
    const hexa_link_def *link = &plan->robot.links[joint + 1];
    hexa_servo servo = link->servo;
    double command = plan->mode == HEXA_SERVO_POSITION ? start->angles[joint] : 0;
    if (plan->actuator && link->coupling.leader == 0) {
        hexa_actuator unit = hx_copy_actuator(plan, start->def, joint);
        double reals[HX_ACTUATION_REALS];
        hx_actuation_start(&unit, command, reals);
        for (int i = 0; i < HX_ACTUATION_REALS; i++) {
            ((hx_real *)&group->actuations[joint])[i][lane] = (float)reals[i];
        }
        servo = hx_actuated_servo(servo, &unit);
    }
    set_servo_lane(&group->drives[joint].servo, lane, hx_copy_servo(servo, start->def));
    group->drives[joint].command[lane] = (float)command;
    group->state->joints[joint].angle[lane] = (float)start->angles[joint];
}

static hexa_status reset(hx_copy_group *group, int lane, const hx_copy_start *start) {
    const hx_copy_plan *plan = group->plan;
    reset_base(group, lane, start->pose);
    for (int i = 0; i < plan->robot.link_count; i++) {
        group->mass_scales[i][lane] = (float)hx_copy_mass_scale(i, start->def);
    }
    for (int j = 0; j < plan->robot.link_count - 1; j++) {
        reset_joint(group, lane, j, start);
    }
    for (int leg = 0; leg < plan->leg_count; leg++) {
        vec_set_lane(&group->foot_forces[leg], lane, hexa_vec3_make(0, 0, 0));
    }
    group->friction_scale[lane] = (float)start->def->friction_scale;
    group->running[lane] = -1;
    group->grounded[lane] = 0;
    group->unconverged[lane] = 0;
    return HEXA_OK;
}

static void command(hx_copy_group *group, int lane, const double *commands, int count) {
    hx_drive *drives = group->drives;
    for (int j = 0; j < count; j++) {
        drives[j].command[lane] = (float)commands[j];
    }
}

static hexa_pose base_pose(const hx_copy_group *group, int lane) {
    const hx_pose *pose = &group->state->pose;
    hexa_quat rotation = {(double)pose->rotation.w[lane], (double)pose->rotation.x[lane],
                          (double)pose->rotation.y[lane], (double)pose->rotation.z[lane]};
    return (hexa_pose){{group->sums.x[lane], group->sums.y[lane], (double)pose->position.z[lane]},
                       rotation};
}

static void read_state(const hx_copy_group *group, int lane, hexa_copy_state *state) {
    hexa_pose pose = base_pose(group, lane);
    hexa_vec3 spin = vec_lane(&group->state->angular, lane);
    hexa_vec3 center = hexa_quat_rotate(pose.rotation, group->plan->robot.links[0].mass.center);
    *state =
        (hexa_copy_state){.pose = pose,
                          .linear_velocity = hexa_vec3_sub(vec_lane(&group->state->linear, lane),
                                                           hexa_vec3_cross(spin, center)),
                          .angular_velocity = spin,
                          .time = group->sums.time[lane],
                          .work = group->sums.work[lane],
                          .positive_work = group->sums.positive_work[lane],
                          .unconverged = group->unconverged[lane],
                          .grounded = group->grounded[lane] != 0,
                          .stopped = group->running[lane] == 0,
                          .charge = group->sums.charge[lane]};
}

static void read_joints(const hx_copy_group *group, int lane, double *angles, double *speeds,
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

static void read_feet(const hx_copy_group *group, int lane, hexa_vec3 *forces) {
    for (int leg = 0; leg < group->plan->leg_count; leg++) {
        forces[leg] = vec_lane(&group->foot_forces[leg], lane);
    }
}

// `reals` is nothing but reals or masks, `size` bytes of them.
static void transfer_lane(hx_stream *stream, void *reals, size_t size, int lane) {
    for (size_t at = (size_t)lane * sizeof(float); at < size; at += sizeof(hx_real)) {
        hx_transfer(stream, (char *)reals + at, sizeof(float));
    }
}

static hexa_status transfer(hx_copy_group *group, int lane, hx_stream *stream) {
    const hx_copy_plan *plan = group->plan;
    size_t links = (size_t)plan->robot.link_count;
    transfer_lane(stream, group->state, (size_t)hx_lane_state_reals(plan) * sizeof(hx_real), lane);
    for (size_t j = 0; j + 1 < links; j++) {
        transfer_lane(stream, &group->drives[j].servo, sizeof(hx_servo), lane);
        transfer_lane(stream, &group->drives[j].command, sizeof(hx_real), lane);
    }
    transfer_lane(stream, group->actuations, plan->actuator ? links * sizeof(hx_actuation) : 0,
                  lane);
    transfer_lane(stream, group->mass_scales, links * sizeof(hx_real), lane);
    transfer_lane(stream, &group->friction_scale, sizeof(hx_real), lane);
    transfer_lane(stream, group->foot_forces, sizeof group->foot_forces, lane);
    transfer_lane(stream, &group->running, sizeof(hx_mask), lane);
    transfer_lane(stream, &group->grounded, sizeof(hx_mask), lane);
    transfer_lane(stream, &group->unconverged, sizeof(hx_mask), lane);
    hx_lane_sums *sums = &group->sums;
    double *const all[] = {sums->x,     sums->y, sums->time, sums->work, sums->positive_work,
                           sums->charge};
    for (int i = 0; i < HX_COUNT_OF(all); i++) {
        HX_TRANSFER(stream, all[i][lane]);
    }
    return HEXA_OK;
}

const hx_copy_engine hx_lanes = {.lanes = HX_LANES,
                                 .create_worker = create_worker,
                                 .destroy_worker = destroy_worker,
                                 .create_group = create_group,
                                 .destroy_group = destroy_group,
                                 .reset = reset,
                                 .command = command,
                                 .step = hx_step_lanes,
                                 .transfer = transfer,
                                 .read_state = read_state,
                                 .read_joints = read_joints,
                                 .read_feet = read_feet};

// Making, resetting and saving copies in lanes.
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "batch/lanes/contacts.h"
#include "dynamics/memory.h"

static void destroy_worker(hx_copy_worker *worker) {
    if (worker) {
        hx_solver_destroy(worker->solver);
        hx_placement_destroy(worker->placed);
        hx_tree_destroy(worker->tree);
        hx_free(worker->saved);
        hx_free(worker->loads);
        hx_free(worker->actuated);
        hx_free(worker->contacts.items);
        hx_free(worker->pairs.items);
        hx_free(worker->centers);
        hx_free(worker);
    }
}

static hexa_status equip_worker(const hx_copy_plan *plan, hx_copy_worker *worker) {
    HX_TRY(hx_tree_create(&plan->robot, &worker->tree));
    HX_TRY(hx_placement_create(worker->tree, &worker->placed));
    HX_TRY(hx_solver_create(&worker->solver));
    worker->saved = hx_allocate_lanes(hx_lane_state_reals(plan), sizeof(hx_real));
    worker->loads = hx_allocate_lanes(plan->robot.link_count, sizeof *worker->loads);
    worker->actuated = hx_allocate_lanes(plan->robot.link_count, sizeof *worker->actuated);
    worker->centers = hx_allocate_lanes(plan->solid_count, sizeof *worker->centers);
    if (!worker->saved || !worker->loads || !worker->actuated || !worker->centers ||
        !HX_RESERVE_LANES(worker->contacts, hx_ground_force_count(plan))) {
        return hx_fail_memory();
    }
    return plan->robot.self_collision ? hx_pair_solids(worker, plan) : HEXA_OK;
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
        hx_free(group->state);
        hx_free(group->drives);
        hx_free(group->actuations);
        hx_free(group->mass_scales);
        hx_free(group->ground_forces);
        hx_free(group->self_forces);
        hx_free(group);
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
    made->ground_forces = hx_allocate_lanes(hx_ground_force_count(plan), sizeof(hx_vec3));
    bool collides = plan->robot.self_collision;
    made->self_forces = collides ? hx_allocate_lanes(link_count, sizeof(hx_vec3)) : NULL;
    if (!made->state || !made->drives || !made->mass_scales || !made->ground_forces ||
        (collides && !made->self_forces) || (plan->actuator && !made->actuations)) {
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

static void reset_base(hx_copy_group *group, int lane, const hx_copy_start *start) {
    const hx_copy_plan *plan = group->plan;
    hexa_pose pose = plan->ground.moved
                         ? hexa_pose_mul(hexa_pose_invert(plan->ground.pose), start->pose)
                         : start->pose;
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
    vec_set_lane(&group->center, lane, hx_copy_center(plan, start->def));
    vec_set_lane(&group->state->linear, lane,
                 hx_to_ground(plan, hx_copy_center_velocity(plan, start)));
    vec_set_lane(&group->state->angular, lane, hx_to_ground(plan, start->def->angular_velocity));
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
    set_servo_lane(&group->drives[joint].servo, lane, hx_copy_servo(servo, start->def, joint));
    group->drives[joint].command[lane] = (float)command;
    group->state->joints[joint].angle[lane] = (float)start->angles[joint];
    group->state->joints[joint].speed[lane] = (float)start->speeds[joint];
}

static void forget_forces(hx_copy_group *group, int lane, int link) {
    for (int i = 0; i < group->forces_used[link]; i++) {
        vec_set_lane(hx_ground_force(group, link, i), lane, hexa_vec3_make(0, 0, 0));
    }
    if (group->self_forces) {
        vec_set_lane(&group->self_forces[link], lane, hexa_vec3_make(0, 0, 0));
    }
}

static hexa_status reset(hx_copy_group *group, int lane, const hx_copy_start *start) {
    const hx_copy_plan *plan = group->plan;
    reset_base(group, lane, start);
    for (int i = 0; i < plan->robot.link_count; i++) {
        group->mass_scales[i][lane] = (float)hx_copy_mass_scale(i, start->def);
        forget_forces(group, lane, i);
    }
    for (int j = 0; j < plan->robot.link_count - 1; j++) {
        reset_joint(group, lane, j, start);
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
    transfer_lane(stream, &group->center, sizeof(hx_vec3), lane);
    transfer_lane(stream, group->ground_forces,
                  (size_t)hx_ground_force_count(plan) * sizeof(hx_vec3), lane);
    transfer_lane(stream, group->self_forces, group->self_forces ? links * sizeof(hx_vec3) : 0,
                  lane);
    if (hx_is_restoring(stream)) {
        memset(group->forces_used, hx_link_contacts(plan), links);
    }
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
                                 .read_state = hx_read_lane_state,
                                 .read_joints = hx_read_lane_joints,
                                 .read_force = hx_read_lane_force,
                                 .read_feet = hx_read_lane_feet};

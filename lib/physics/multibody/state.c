// A multibody's changing state, whichever solver has it.
#include "physics/multibody/multibody.h"

static const hexa_vec3 ZERO = {0, 0, 0};

void hx_multibody_place(hx_multibody *multibody) {
    hx_tree_place(multibody->placed, multibody->state);
    const hx_frame *frames = hx_tree_frames(multibody->placed);
    for (int i = 0; i < multibody->link_count; i++) {
        hx_body_state *link = &multibody->links[i]->state;
        link->frame = frames[i];
        hx_tree_link_motion(multibody->placed, i, &link->center, &link->linear, &link->angular);
    }
}

void hx_multibody_restart(hx_multibody *multibody, hexa_pose pose, const double *angles) {
    hx_tree_state *state = multibody->state;
    state->pose = hx_pose_normalize(pose);
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        double angle = angles ? angles[joint] : multibody->hinges[joint].first_angle;
        state->joints[joint] = (hx_joint_state){.angle = angle};
        multibody->drives[joint].mode = HEXA_SERVO_POSITION;
        multibody->drives[joint].command = angle;
        multibody->meters[joint] = (hx_servo_meter){0};
    }
    for (int i = 0; i < multibody->link_count; i++) {
        hx_body_state *link = &multibody->links[i]->state;
        link->contact_force = ZERO;
        link->load = link->impulse = (hx_wrench){ZERO, ZERO};
    }
    multibody->acceleration = ZERO;
    hx_multibody_set_speeds(multibody, ZERO, ZERO, NULL);
}

// This takes it back from ODE, which gets it again in the next substep if it still needs it.
void hx_multibody_set_speeds(hx_multibody *multibody, hexa_vec3 linear, hexa_vec3 angular,
                             const double *speeds) {
    hx_tree_state *state = multibody->state;
    state->linear = linear;
    state->angular = angular;
    state->angular_acceleration = ZERO;
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        state->joints[joint].speed = speeds ? speeds[joint] : state->joints[joint].speed;
        state->joints[joint].acceleration = 0;
    }
    multibody->ode_time_left = 0;
    hx_multibody_place(multibody);
}

void hx_multibody_halt(hx_multibody *multibody) {
    hx_tree_state *state = multibody->state;
    state->linear = state->angular = state->angular_acceleration = multibody->acceleration = ZERO;
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        state->joints[joint].speed = state->joints[joint].acceleration = 0;
    }
    for (int i = 0; i < multibody->link_count; i++) {
        multibody->links[i]->state.linear = multibody->links[i]->state.angular = ZERO;
    }
    hx_tree_place(multibody->placed, state);
}

bool hx_multibody_is_driven(const hx_multibody *multibody) {
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        const hx_drive *drive = &multibody->drives[joint];
        bool driven =
            drive->mode == HEXA_SERVO_POSITION
                ? fabs(multibody->state->joints[joint].speed) > drive->servo.max_speed / 2 &&
                      drive->servo.max_speed > 0
                : drive->command != 0;
        if (driven) {
            return true;
        }
    }
    return false;
}

void hx_multibody_meter(hx_multibody *multibody, hexa_vec3 was, double h) {
    multibody->acceleration = hexa_vec3_scale(hexa_vec3_sub(multibody->state->linear, was), 1 / h);
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        const hx_joint_state *now = &multibody->state->joints[joint];
        hx_servo_meter *meter = &multibody->meters[joint];
        double work = now->torque * now->speed * h;
        meter->peak_torque = hx_max(meter->peak_torque, fabs(now->torque));
        meter->work += work;
        meter->positive_work += hx_max(work, 0);
    }
}

void hx_multibody_transfer(hx_multibody *multibody, hx_stream *stream) {
    size_t joints = (size_t)hx_joint_count(multibody);
    hx_transfer(stream, multibody->state, hx_tree_state_size(multibody->breed->tree));
    hx_transfer(stream, multibody->drives, joints * sizeof *multibody->drives);
    hx_transfer(stream, multibody->meters, joints * sizeof *multibody->meters);
    HX_TRANSFER(stream, multibody->acceleration);
    HX_TRANSFER(stream, multibody->ode_time_left);
    if (hx_is_restoring(stream)) {
        hx_tree_place(multibody->placed, multibody->state);
    }
}

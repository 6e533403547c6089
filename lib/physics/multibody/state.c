// A multibody's changing state.
#include "physics/multibody/multibody.h"

static const hexa_vec3 ZERO = {0, 0, 0};

void hx_multibody_place(hx_multibody *multibody) {
    hx_tree_place_links(multibody->placed, multibody->state, multibody->link_states);
    for (int i = 0; !multibody->links[0]->reduced && i < multibody->link_count; i++) {
        hx_body_state *link = &multibody->links[i]->state;
        link->rotation = hx_frame_to_pose(&link->frame).rotation;
    }
}

void hx_multibody_restart(hx_multibody *multibody, hexa_pose pose, const double *angles) {
    hx_tree_state *state = multibody->state;
    state->pose = hx_pose_normalize(pose);
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        double angle = angles ? angles[joint] : multibody->joints[joint].first_angle;
        state->joints[joint] = (hx_tree_joint){.angle = angle};
        multibody->drives[joint].mode = HEXA_SERVO_POSITION;
        multibody->drives[joint].command = angle;
        hx_multibody_flush_commands(multibody, joint);
        multibody->meters[joint] = (hx_servo_meter){0};
    }
    for (int i = 0; i < multibody->link_count; i++) {
        hx_body_state *link = &multibody->links[i]->state;
        link->contact_force = ZERO;
        link->load = link->impulse = (hx_wrench){ZERO, ZERO};
    }
    multibody->motion = (hx_multibody_motion){.velocity = ZERO};
    hx_multibody_set_speeds(multibody, ZERO, ZERO, NULL);
}

void hx_multibody_set_speeds(hx_multibody *multibody, hexa_vec3 linear, hexa_vec3 angular,
                             const double *speeds) {
    hx_tree_state *state = multibody->state;
    state->linear = linear;
    state->angular = angular;
    for (int joint = 0; speeds && joint < hx_joint_count(multibody); joint++) {
        state->joints[joint].speed = speeds[joint];
    }
    multibody->motion.velocity = linear;
    hx_tree_forget_motion(multibody->shared->tree, state);
    hx_multibody_place(multibody);
}

void hx_multibody_rewind(hx_multibody *multibody, hexa_pose pose, double seconds) {
    hx_tree_state *state = multibody->state;
    state->pose = hx_pose_normalize(pose);
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        state->joints[joint].angle -= state->joints[joint].speed * seconds;
    }
    hx_tree_forget_motion(multibody->shared->tree, state);
    hx_multibody_place(multibody);
}

void hx_multibody_halt(hx_multibody *multibody) {
    hx_tree_state *state = multibody->state;
    state->linear = state->angular = ZERO;
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        state->joints[joint].speed = 0;
    }
    multibody->motion = (hx_multibody_motion){.velocity = ZERO};
    hx_tree_forget_motion(multibody->shared->tree, state);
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
        if (driven && !multibody->joints[joint].follows) {
            return true;
        }
    }
    return multibody->actuations != NULL; // they draw current at rest
}

void hx_multibody_transfer(hx_multibody *multibody, hx_stream *stream) {
    size_t joints = (size_t)hx_joint_count(multibody);
    hx_transfer(stream, multibody->state, hx_tree_state_size(multibody->shared->tree));
    hx_transfer(stream, multibody->drives, joints * sizeof *multibody->drives);
    hx_transfer(stream, multibody->meters, joints * sizeof *multibody->meters);
    if (multibody->actuations) {
        hx_transfer(stream, multibody->actuations, joints * sizeof *multibody->actuations);
    }
    HX_TRANSFER(stream, multibody->motion);
    if (hx_is_restoring(stream)) {
        hx_tree_place(multibody->placed, multibody->state);
    }
}

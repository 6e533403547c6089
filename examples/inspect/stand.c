#include "inspect/stand.h"

#include <stdio.h>

#include "common/build.h"

#define SWEEP_SECONDS 3.0 // for a held key to take a joint through its travel

const example_key stand_keys[] = {{"Left Right", "choose a joint"},
                                  {"Up Down", "move it"},
                                  {"K", "next keyframe"},
                                  {"R", "start again"},
                                  {0}};

void stand_build(test_stand *stand, const hexa_mechanism *mechanism, bool fixed_base) {
    *stand = (test_stand){.mechanism = mechanism};
    example_require(hexa_mechanism_get_info(mechanism, &stand->info));
    example_require(hexa_mechanism_get_multibody_def(mechanism, &stand->def));
    stand->def.fixed_base |= fixed_base;
    hexa_world_def world = hexa_world_def_default();
    example_require(hexa_world_create(&world, &stand->world));
    example_add_floor(stand->world);
    example_require(hexa_multibody_create(stand->world, &stand->def, &stand->multibody));
    example_require(hexa_multibody_get_link(stand->world, stand->multibody, 0, &stand->base));
    stand->pose = stand->def.pose;
    stand->yaw = hexa_quat_to_rpy(stand->pose.rotation).z;
}

// A coupled joint is moved through its leader, so it is passed over.
static void choose_joint(test_stand *stand, int direction) {
    int count = stand->info.joint_count;
    do {
        stand->joint = (stand->joint + direction + count) % count;
    } while (stand->def.links[stand->joint + 1].coupling.leader > 0);
}

static hexa_status move_joint(const test_stand *stand, double seconds) {
    const hexa_link_def *link = &stand->def.links[stand->joint + 1];
    double longest = link->joint == HEXA_LINK_SLIDER ? 2 * stand->info.radius : 2 * HEXA_PI;
    double travel = fmin(link->servo.upper - link->servo.lower, longest);
    hexa_servo_state state;
    EXAMPLE_TRY(
        hexa_multibody_get_servo_state(stand->world, stand->multibody, stand->joint, &state));
    double target = state.command + travel * seconds / SWEEP_SECONDS;
    return hexa_multibody_set_command(stand->world, stand->multibody, stand->joint,
                                      HEXA_SERVO_POSITION,
                                      fmax(fmin(target, link->servo.upper), link->servo.lower));
}

static hexa_status start_again(const test_stand *stand) {
    hexa_keyframe start = {.pose = stand->def.pose};
    if (stand->keyframe > 0) {
        EXAMPLE_TRY(hexa_mechanism_get_keyframe(stand->mechanism, stand->keyframe, &start));
    }
    return hexa_multibody_reset(stand->world, stand->multibody, start.pose, start.angles,
                                stand->info.joint_count);
}

static hexa_status obey(test_stand *stand, double seconds, const example_input *input) {
    int next = input->pressed[EXAMPLE_KEY_RIGHT] - input->pressed[EXAMPLE_KEY_LEFT];
    int direction = input->held[EXAMPLE_KEY_UP] - input->held[EXAMPLE_KEY_DOWN];
    bool has_joints = stand->info.joint_count > 0;
    if (has_joints && next != 0) {
        choose_joint(stand, next);
    }
    if (has_joints && direction != 0) {
        EXAMPLE_TRY(move_joint(stand, direction * seconds));
    }
    if (input->pressed['k'] && stand->info.keyframe_count > 0) {
        stand->keyframe = (stand->keyframe + 1) % stand->info.keyframe_count;
    }
    return input->pressed['k'] || input->pressed['r'] ? start_again(stand) : HEXA_OK;
}

hexa_status stand_step(test_stand *stand, double seconds, const example_input *input) {
    EXAMPLE_TRY(obey(stand, seconds, input));
    EXAMPLE_TRY(hexa_world_step(stand->world, seconds));
    EXAMPLE_TRY(hexa_body_get_pose(stand->world, stand->base, &stand->pose));
    stand->yaw += hexa_angle_wrap(hexa_quat_to_rpy(stand->pose.rotation).z - stand->yaw);
    return HEXA_OK;
}

void stand_describe(const test_stand *stand, char *text, size_t size) {
    const char *name = NULL;
    hexa_servo_state state;
    text[0] = '\0';
    if (stand->info.joint_count == 0 ||
        hexa_mechanism_get_joint_name(stand->mechanism, stand->joint, &name) != HEXA_OK ||
        hexa_multibody_get_servo_state(stand->world, stand->multibody, stand->joint, &state) !=
            HEXA_OK) {
        return;
    }
    bool slides = stand->def.links[stand->joint + 1].joint == HEXA_LINK_SLIDER;
    (void)snprintf(text, size, "joint %d of %d: %.48s\n%.3f %s, %.3g %s", stand->joint + 1,
                   stand->info.joint_count, name, state.angle, slides ? "m" : "rad", state.torque,
                   slides ? "N" : "N m");
}

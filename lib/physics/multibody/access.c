// Commanding and reading a multibody.
#include "base/check.h"
#include "physics/multibody/multibody.h"
#include "physics/world.h"

hexa_status hx_multibody_find(const hexa_world *world, hexa_multibody_id id,
                              hx_multibody **multibody) {
    hx_object *object;
    HX_TRY(hx_object_find(world, HX_MULTIBODY, id.id, "multibody", &object));
    *multibody = (hx_multibody *)object;
    return HEXA_OK;
}

hexa_status hx_multibody_edit(hexa_world *world, hexa_multibody_id id, hx_multibody **multibody) {
    HX_TRY(hx_world_check(world));
    return hx_multibody_find(world, id, multibody);
}

static hexa_status find_joint(const hexa_world *world, hexa_multibody_id id, int joint,
                              hx_multibody **multibody) {
    HX_TRY(hx_multibody_find(world, id, multibody));
    return hx_check_index("joint", joint, hx_joint_count(*multibody));
}

static hexa_status check_count(const hx_multibody *multibody, int count) {
    return hx_check(count == hx_joint_count(multibody), "count", "must be the number of joints",
                    count);
}

// One for each joint, unless `values` is null.
static hexa_status check_values(const hx_multibody *multibody, const char *field,
                                const double *values, int count, double bound) {
    HX_TRY(values ? check_count(multibody, count) : HEXA_OK);
    for (int i = 0; values && i < count; i++) {
        HX_TRY(hx_at_index(hx_check(fabs(values[i]) <= bound, field,
                                    "is not finite, or is beyond the world's limit", values[i]),
                           i));
    }
    return HEXA_OK;
}

hexa_status hexa_multibody_reset(hexa_world *world, hexa_multibody_id multibody, hexa_pose pose,
                                 const double *angles, int count) {
    hx_multibody *found;
    HX_TRY(hx_multibody_edit(world, multibody, &found));
    HX_TRY(hx_check_placement("pose", pose));
    HX_TRY(check_values(found, "angles", angles, count, HX_MAX_ANGLE));
    hx_body_disturb(world, found->links[0]);
    hx_multibody_restart(found, pose, angles);
    hx_contacts_forget_forces(world, found->links[0]);
    hx_body_move_shapes(world, found->links[0]);
    hx_body_disturb(world, found->links[0]);
    return HEXA_OK;
}

hexa_status hexa_multibody_set_velocity(hexa_world *world, hexa_multibody_id multibody,
                                        hexa_vec3 linear, hexa_vec3 angular, const double *speeds,
                                        int count) {
    hx_multibody *found;
    HX_TRY(hx_multibody_edit(world, multibody, &found));
    HX_TRY(hx_check_bounded("linear", linear, HEXA_MAX_SPEED));
    HX_TRY(hx_check_bounded("angular", angular, HEXA_MAX_SPEED));
    HX_TRY(check_values(found, "speeds", speeds, count, HEXA_MAX_SPEED));
    if (found->links[0]->anchored && vec_largest(linear) + vec_largest(angular) > 0) {
        return hx_fail(HEXA_ERROR_STATE, "multibody", "has a fixed base, which cannot move");
    }
    hx_multibody_set_speeds(found, linear, angular, speeds);
    hx_body_move_shapes(world, found->links[0]);
    hx_body_wake(world, found->links[0]);
    return HEXA_OK;
}

// A repeated command lets it sleep on.
static hexa_status command_joints(hexa_world *world, hx_multibody *multibody, int first,
                                  hexa_servo_mode mode, const double *commands, int count) {
    HX_TRY(hx_check_index("mode", mode, HEXA_SERVO_TORQUE + 1));
    int sound = 0;
    while (sound < count && fabs(commands[sound]) <= HX_MAX_ANGLE) {
        sound++;
    }
    if (sound < count) {
        return hx_at_index(hx_fail_value(HEXA_ERROR_ARGUMENT, "command",
                                         "must be finite and within 1e9", commands[sound]),
                           first + sound);
    }
    hx_drive *drives = multibody->drives + first;
    bool changed = false;
    for (int i = 0; !changed && i < count; i++) {
        changed = drives[i].mode != mode || drives[i].command != commands[i];
    }
    for (int i = 0; i < count; i++) {
        drives[i].command = commands[i];
        if (drives[i].mode != mode) {
            drives[i].mode = mode;
            hx_multibody_flush_commands(multibody, first + i);
        }
    }
    if (changed) {
        hx_body_wake(world, multibody->links[0]);
    }
    return HEXA_OK;
}

hexa_status hexa_multibody_set_command(hexa_world *world, hexa_multibody_id multibody, int joint,
                                       hexa_servo_mode mode, double command) {
    hx_multibody *found;
    HX_TRY(hx_world_check(world));
    HX_TRY(find_joint(world, multibody, joint, &found));
    return command_joints(world, found, joint, mode, &command, 1);
}

hexa_status hexa_multibody_set_commands(hexa_world *world, hexa_multibody_id multibody,
                                        hexa_servo_mode mode, const double *commands, int count) {
    hx_multibody *found;
    HX_TRY(hx_multibody_edit(world, multibody, &found));
    HX_TRY(check_count(found, count));
    HX_REQUIRE(commands);
    return command_joints(world, found, 0, mode, commands, count);
}

hexa_status hexa_multibody_get_servo(const hexa_world *world, hexa_multibody_id multibody,
                                     int joint, hexa_servo *servo) {
    hx_multibody *found;
    HX_TRY(find_joint(world, multibody, joint, &found));
    HX_REQUIRE(servo);
    *servo = found->drives[joint].servo;
    return HEXA_OK;
}

hexa_status hexa_multibody_set_servo(hexa_world *world, hexa_multibody_id multibody, int joint,
                                     hexa_servo servo) {
    hx_multibody *found;
    HX_TRY(hx_world_check(world));
    HX_TRY(find_joint(world, multibody, joint, &found));
    HX_TRY(hx_check_servo(&servo));
    found->drives[joint].servo = servo;
    hx_body_wake(world, found->links[0]);
    return HEXA_OK;
}

static hexa_servo_state state_of(const hx_multibody *multibody, int joint) {
    const hx_tree_joint *now = &multibody->state->joints[joint];
    const hx_servo_meter *meter = &multibody->meters[joint];
    const hx_drive *drive = &multibody->drives[joint];
    return (hexa_servo_state){.angle = now->angle,
                              .speed = now->speed,
                              .torque = hx_multibody_torque(multibody, joint),
                              .peak_torque = meter->peak_torque,
                              .work = meter->work,
                              .positive_work = meter->positive_work,
                              .mode = drive->mode,
                              .command = drive->command,
                              .current = hx_multibody_current(multibody, joint),
                              .charge = meter->charge};
}

hexa_status hexa_multibody_get_servo_state(const hexa_world *world, hexa_multibody_id multibody,
                                           int joint, hexa_servo_state *state) {
    hx_multibody *found;
    HX_TRY(find_joint(world, multibody, joint, &found));
    HX_REQUIRE(state);
    *state = state_of(found, joint);
    return HEXA_OK;
}

hexa_status hexa_multibody_get_servo_states(const hexa_world *world, hexa_multibody_id multibody,
                                            hexa_servo_state *states, int count) {
    hx_multibody *found;
    HX_TRY(hx_multibody_find(world, multibody, &found));
    HX_TRY(check_count(found, count));
    HX_REQUIRE(states);
    for (int joint = 0; joint < count; joint++) {
        states[joint] = state_of(found, joint);
    }
    return HEXA_OK;
}

hexa_status hexa_multibody_get_axis(const hexa_world *world, hexa_multibody_id multibody, int joint,
                                    hexa_vec3 *axis) {
    hx_multibody *found;
    HX_TRY(find_joint(world, multibody, joint, &found));
    HX_REQUIRE(axis);
    *axis = found->joints[joint].axis;
    return HEXA_OK;
}

hexa_status hexa_multibody_get_link(const hexa_world *world, hexa_multibody_id multibody, int link,
                                    hexa_body_id *body) {
    hx_multibody *found;
    HX_TRY(hx_multibody_find(world, multibody, &found));
    HX_TRY(hx_check_index("link", link, found->link_count));
    HX_REQUIRE(body);
    *body = hx_body_id(found->links[link]);
    return HEXA_OK;
}

hexa_status hexa_multibody_get_imu(const hexa_world *world, hexa_multibody_id multibody,
                                   hexa_imu *imu) {
    hx_multibody *found;
    HX_TRY(hx_multibody_find(world, multibody, &found));
    HX_REQUIRE(imu);
    const hx_tree_state *state = found->state;
    const hx_body_state *base = &found->links[0]->state;
    hexa_vec3 arm = hexa_vec3_sub(base->frame.origin, base->center);
    hexa_vec3 swing =
        hexa_vec3_add(hexa_vec3_cross(state->angular_acceleration, arm),
                      hexa_vec3_cross(state->angular, hexa_vec3_cross(state->angular, arm)));
    hexa_vec3 felt =
        hexa_vec3_sub(hexa_vec3_add(found->motion.acceleration, swing), world->def.gravity);
    *imu = (hexa_imu){state->pose.rotation, hx_frame_unrotate(&base->frame, state->angular),
                      hx_frame_unrotate(&base->frame, felt)};
    return HEXA_OK;
}

hexa_status hexa_multibody_get_info(const hexa_world *world, hexa_multibody_id multibody,
                                    hexa_multibody_info *info) {
    hx_multibody *found;
    HX_TRY(hx_multibody_find(world, multibody, &found));
    HX_REQUIRE(info);
    *info = (hexa_multibody_info){found->link_count, hx_joint_count(found), found->mass,
                                  found->links[0]->reduced};
    return HEXA_OK;
}

hexa_status hexa_multibody_get_user(const hexa_world *world, hexa_multibody_id multibody,
                                    void **user) {
    return hx_object_get_user(world, HX_MULTIBODY, multibody.id, user);
}

hexa_status hexa_multibody_set_user(hexa_world *world, hexa_multibody_id multibody, void *user) {
    return hx_object_set_user(world, HX_MULTIBODY, multibody.id, user);
}

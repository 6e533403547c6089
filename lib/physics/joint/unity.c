#include <hexa/body.h>
#include <hexa/unity.h>

#include "base/check.h"
#include "base/scalar.h"
#include "physics/joint/d6.h"

#define DEGREE (HEXA_PI / 180)
#define FLOAT_MAX 3.402823e38
#define NO_LIMIT_FROM 1e30

hexa_unity_joint hexa_unity_joint_default(void) {
    hexa_unity_drive off = {.maximum_force = FLOAT_MAX};
    return (hexa_unity_joint){.cookie = HX_COOKIE(hexa_unity_joint),
                              .connected_body = HEXA_BODY_WORLD,
                              .axis = {1, 0, 0},
                              .secondary_axis = {0, 1, 0},
                              .auto_configure_connected_anchor = true,
                              .motion = {HEXA_D6_FREE, HEXA_D6_FREE, HEXA_D6_FREE},
                              .angular_motion = {HEXA_D6_FREE, HEXA_D6_FREE, HEXA_D6_FREE},
                              .drive = {off, off, off},
                              .target_rotation = hexa_quat_identity(),
                              .angular_x_drive = off,
                              .angular_yz_drive = off,
                              .slerp_drive = off,
                              .break_force = HEXA_UNLIMITED,
                              .break_torque = HEXA_UNLIMITED};
}

static double cap_of(double force) {
    return force >= NO_LIMIT_FROM ? HEXA_UNLIMITED : force;
}

static hexa_status pose_of(const hexa_world *world, hexa_body_id body, hexa_pose *pose) {
    *pose = hexa_pose_identity();
    return hexa_id_equal(body.id, HEXA_BODY_WORLD.id) ? HEXA_OK
                                                      : hexa_body_get_pose(world, body, pose);
}

static hexa_joint_frame frame_on(hexa_pose body, hexa_vec3 anchor, const hexa_vec3 world_axes[2]) {
    return (hexa_joint_frame){anchor, hexa_quat_unrotate(body.rotation, world_axes[0]),
                              hexa_quat_unrotate(body.rotation, world_axes[1])};
}

static hexa_status convert_base(const hexa_world *world, const hexa_unity_joint *joint,
                                hexa_joint_base *base) {
    hexa_pose owner;
    hexa_pose connected;
    HX_TRY(pose_of(world, joint->body, &owner));
    HX_TRY(pose_of(world, joint->connected_body, &connected));
    hexa_quat space = joint->configured_in_world_space ? hexa_quat_identity() : owner.rotation;
    hexa_vec3 axes[2] = {hexa_quat_rotate(space, joint->axis),
                         hexa_quat_rotate(space, joint->secondary_axis)};
    hexa_vec3 far_anchor = joint->auto_configure_connected_anchor
                               ? hexa_pose_unapply(connected, hexa_pose_apply(owner, joint->anchor))
                               : joint->connected_anchor;
    hexa_joint_frame frames[2] = {frame_on(owner, joint->anchor, axes),
                                  frame_on(connected, far_anchor, axes)};
    base->body_a = joint->swap_bodies ? joint->connected_body : joint->body;
    base->body_b = joint->swap_bodies ? joint->body : joint->connected_body;
    base->frame_a = frames[joint->swap_bodies];
    base->frame_b = frames[!joint->swap_bodies];
    base->auto_frame_b = false;
    base->collide = joint->enable_collision;
    base->break_force = cap_of(joint->break_force);
    base->break_torque = cap_of(joint->break_torque);
    return HEXA_OK;
}

static hexa_joint_stop stop_of(hexa_unity_spring spring, hexa_unity_limit one,
                               hexa_unity_limit other) {
    return (hexa_joint_stop){spring.spring, spring.damper,
                             hx_max(one.bounciness, other.bounciness)};
}

static void convert_limits(const hexa_unity_joint *joint, hexa_d6_def *def) {
    for (int i = 0; i < 3; i++) {
        def->axes[HEXA_D6_X + i].motion = joint->motion[i];
        def->axes[HEXA_D6_TWIST + i].motion = joint->angular_motion[i];
    }
    def->distance.enabled = true;
    def->distance.upper = joint->linear_limit.limit;
    def->axes[HEXA_D6_TWIST].lower = joint->low_angular_x_limit.limit * DEGREE;
    def->axes[HEXA_D6_TWIST].upper = joint->high_angular_x_limit.limit * DEGREE;
    for (int i = 1; i < 3; i++) {
        double widest = joint->angular_motion[3 - i] == HEXA_D6_FREE ? HEXA_PI / 2 : HEXA_PI;
        hexa_d6_axis_def *swing = &def->axes[HEXA_D6_TWIST + i];
        swing->upper = hx_min(
            widest, (i == 1 ? joint->angular_y_limit : joint->angular_z_limit).limit * DEGREE);
        swing->lower = -swing->upper;
    }
    def->linear_stop =
        stop_of(joint->linear_limit_spring, joint->linear_limit, joint->linear_limit);
    def->twist_stop = stop_of(joint->angular_x_limit_spring, joint->low_angular_x_limit,
                              joint->high_angular_x_limit);
    def->swing_stop =
        stop_of(joint->angular_yz_limit_spring, joint->angular_y_limit, joint->angular_z_limit);
}

static hexa_d6_drive drive_of(hexa_unity_drive drive) {
    return (hexa_d6_drive){drive.position_spring, drive.position_damper,
                           cap_of(drive.maximum_force), HEXA_UNLIMITED, drive.use_acceleration};
}

// With a spring, PhysX's slerp rows act on half-angles. That halves both the error and the torque
// that a row's force makes. A drive by acceleration does not feel the scale of its rows.
static hexa_d6_drive slerp_of(hexa_unity_drive unity) {
    hexa_d6_drive drive = drive_of(unity);
    if (drive.spring > 0) {
        drive.spring /= drive.per_mass ? 1 : 4;
        drive.damper /= drive.per_mass ? 1 : 4;
        drive.max_force /= 2;
    }
    return drive;
}

static void convert_drives(const hexa_unity_joint *joint, hexa_d6_def *def) {
    hexa_d6_motion motion[HEXA_D6_AXES];
    hx_d6_resolve_motions(def, motion);
    double angles[3];
    hx_angles_of(hx_d6_chart(motion), hexa_quat_normalize(joint->target_rotation), angles);
    bool any_locked = false;
    for (int i = 0; i < 3; i++) {
        hexa_d6_axis_def *linear = &def->axes[HEXA_D6_X + i];
        linear->drive = drive_of(joint->drive[i]);
        linear->target = hx_vec3_part(joint->target_position, i);
        linear->target_velocity = hx_vec3_part(joint->target_velocity, i);

        // PhysX's twist and swing drives take the target as the owner's spin.
        hexa_d6_axis_def *turning = &def->axes[HEXA_D6_TWIST + i];
        turning->target = angles[i];
        turning->target_velocity =
            hx_vec3_part(joint->target_angular_velocity, i) * (joint->slerp ? 1 : -1);
        if (!joint->slerp) {
            turning->drive = drive_of(i == 0 ? joint->angular_x_drive : joint->angular_yz_drive);
        }
        any_locked = any_locked || turning->motion == HEXA_D6_LOCKED;
    }
    if (joint->slerp && !any_locked) {
        def->slerp = slerp_of(joint->slerp_drive);
    }
    def->short_twist = true;
}

hexa_status hexa_d6_def_from_unity(const hexa_world *world, const hexa_unity_joint *joint,
                                   hexa_d6_def *def) {
    HX_REQUIRE(world);
    HX_REQUIRE_DEF(joint);
    HX_REQUIRE(def);
    HX_TRY(hx_check_quat("target_rotation", joint->target_rotation));
    hexa_d6_def made = hexa_d6_def_default();
    HX_TRY(convert_base(world, joint, &made.base));
    convert_limits(joint, &made);
    convert_drives(joint, &made);
    *def = made;
    return HEXA_OK;
}

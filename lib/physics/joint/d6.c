// The calls that make and change a 6-DoF joint.
#include "physics/joint/d6.h"

#include "base/check.h"
#include "base/scalar.h"

static void adopt(hx_d6 *d6, const hexa_d6_def *def) {
    hx_joint_set_base(&d6->joint, &def->base);
    d6->def = *def;
    d6->def.base = (hexa_joint_base){0};
    hexa_d6_motion motion[HEXA_D6_AXES];
    hx_d6_resolve_motions(def, motion);
    hx_d6_settle_angles(d6, motion, true);
}

// A spring with a rate limit starts from where the joint stands.
static void start_goals(hx_d6 *d6) {
    hx_joint_span span;
    hx_angles angles;
    hx_joint_measure(&d6->joint, &span, &angles);
    for (int i = 0; i < 3; i++) {
        d6->memory.goal[HEXA_D6_X + i] = hx_vec3_part(span.pose.position, i);
        d6->memory.goal[HEXA_D6_TWIST + i] = angles.value[i];
    }
}

hexa_status hexa_d6_create(hexa_world *world, const hexa_d6_def *def, hexa_joint_id *joint) {
    HX_TRY(hx_world_check(world));
    HX_TRY(hx_check_d6_def(def));
    hx_joint *made;
    HX_TRY(hx_joint_create(world, &hx_d6_class, sizeof(hx_d6), &def->base, &made));
    made->kind = HEXA_JOINT_D6;
    adopt((hx_d6 *)made, def);
    start_goals((hx_d6 *)made);
    if (joint) {
        joint->id = made->constraint.object.id;
    }
    return HEXA_OK;
}

static hexa_status find_d6(const hexa_world *world, hexa_joint_id id, hx_d6 **d6) {
    hx_joint *joint;
    HX_TRY(hx_joint_find(world, id, &joint));
    if (joint->kind != HEXA_JOINT_D6) {
        return hx_fail(HEXA_ERROR_STATE, "joint", "must be a 6-DoF joint");
    }
    *d6 = (hx_d6 *)joint;
    return HEXA_OK;
}

static hexa_status edit_d6(hexa_world *world, hexa_joint_id id, hx_d6 **d6) {
    HX_TRY(hx_world_check(world));
    return find_d6(world, id, d6);
}

hexa_status hexa_d6_get_def(const hexa_world *world, hexa_joint_id joint, hexa_d6_def *def) {
    hx_d6 *d6;
    HX_TRY(find_d6(world, joint, &d6));
    HX_REQUIRE(def);
    *def = d6->def;
    def->base = hx_joint_get_base(&d6->joint);
    return HEXA_OK;
}

hexa_status hexa_d6_set_def(hexa_world *world, hexa_joint_id joint, const hexa_d6_def *def) {
    hx_d6 *d6;
    HX_TRY(edit_d6(world, joint, &d6));
    HX_TRY(hx_check_d6_def(def));
    HX_TRY(hx_check_same_bodies(&d6->joint, &def->base));
    adopt(d6, def);
    hx_constraint_disturb(&d6->joint.constraint);
    return HEXA_OK;
}

hexa_status hexa_d6_set_drive(hexa_world *world, hexa_joint_id joint, hexa_d6_axis axis,
                              hexa_d6_drive drive) {
    hx_d6 *d6;
    HX_TRY(edit_d6(world, joint, &d6));
    HX_TRY(hx_check_index("axis", axis, HEXA_D6_AXES));
    HX_TRY(hx_check_d6_drive(&drive));
    hexa_d6_drive *kept = &d6->def.axes[axis].drive;
    hx_joint_change(&d6->joint, &kept->spring, drive.spring);
    hx_joint_change(&d6->joint, &kept->damper, drive.damper);
    hx_joint_change(&d6->joint, &kept->max_force, drive.max_force);
    hx_joint_change(&d6->joint, &kept->max_rate, drive.max_rate);
    if (kept->per_mass != drive.per_mass) {
        kept->per_mass = drive.per_mass;
        hx_constraint_wake(&d6->joint.constraint);
    }
    return HEXA_OK;
}

hexa_status hexa_d6_set_target(hexa_world *world, hexa_joint_id joint, hexa_d6_axis axis,
                               double position, double velocity) {
    hx_d6 *d6;
    HX_TRY(edit_d6(world, joint, &d6));
    HX_TRY(hx_check_index("axis", axis, HEXA_D6_AXES));
    HX_TRY(hx_check_joint_position("position", position));
    HX_TRY(hx_check_joint_velocity("velocity", velocity));
    hx_joint_change(&d6->joint, &d6->def.axes[axis].target, position);
    hx_joint_change(&d6->joint, &d6->def.axes[axis].target_velocity, velocity);
    return HEXA_OK;
}

// The turn of a target angle that is nearest to the present one, unless a limit is in the way.
static double choose_turn(const hexa_d6_axis_def *axis, double target, double present) {
    if (axis->motion != HEXA_D6_LIMITED) {
        return hx_angle_nearest(target, present);
    }
    if (axis->upper - axis->lower < 2 * HEXA_PI) {
        return hx_angle_nearest(target, (axis->lower + axis->upper) / 2);
    }
    return hx_angle_nearest(target,
                            hx_clamp(present, axis->lower + HEXA_PI, axis->upper - HEXA_PI));
}

hexa_status hexa_d6_set_target_pose(hexa_world *world, hexa_joint_id joint, hexa_pose pose) {
    hx_d6 *d6;
    HX_TRY(edit_d6(world, joint, &d6));
    HX_TRY(hx_check_placement("pose", pose));
    hx_chart chart = d6->joint.state.chart;
    hx_joint_span span;
    hx_angles present;
    hx_angles target;
    hx_joint_measure(&d6->joint, &span, &present);
    hx_angles_measure(chart, hexa_quat_normalize(pose.rotation), &target);
    for (int i = 0; i < 3; i++) {
        hexa_d6_axis_def *turning = &d6->def.axes[HEXA_D6_TWIST + i];
        bool counts_turns = i == 0 || i == (int)chart;
        double angle = counts_turns ? choose_turn(turning, target.value[i], present.value[i])
                                    : target.value[i];
        hx_joint_change(&d6->joint, &turning->target, angle);
        hx_joint_change(&d6->joint, &d6->def.axes[i].target, hx_vec3_part(pose.position, i));
    }
    return HEXA_OK;
}

hexa_status hexa_d6_set_winch(hexa_world *world, hexa_joint_id joint, double speed) {
    hx_d6 *d6;
    HX_TRY(edit_d6(world, joint, &d6));
    HX_TRY(hx_check_joint_velocity("speed", speed));
    if (!d6->def.distance.enabled) {
        return hx_fail(HEXA_ERROR_STATE, "joint", "has no shared distance to wind");
    }
    hx_joint_change(&d6->joint, &d6->def.distance.winch_speed, speed);
    return HEXA_OK;
}

hx_d6_reading hx_d6_read_axis(const hexa_world *world, hexa_joint_id joint, int axis) {
    hx_d6 *d6 = NULL;
    if (find_d6(world, joint, &d6) != HEXA_OK) {
        return (hx_d6_reading){0};
    }
    hx_joint_span span;
    hx_angles angles;
    hx_joint_measure(&d6->joint, &span, &angles);
    hexa_joint_wrench drive = d6->joint.state.drive;
    if (axis < HEXA_D6_TWIST) {
        return (hx_d6_reading){hx_vec3_part(span.pose.position, axis),
                               hx_vec3_part(span.linear, axis), hx_vec3_part(drive.force, axis)};
    }
    int i = axis - HEXA_D6_TWIST;
    hexa_quat swing = hx_angles_to_rotation(d6->joint.state.chart,
                                            (double[]){0, angles.value[1], angles.value[2]});
    return (hx_d6_reading){angles.value[i], hexa_vec3_dot(angles.gradient[i], span.angular),
                           hexa_vec3_dot(drive.torque, hexa_quat_rotate(swing, hx_unit_vector(i)))};
}

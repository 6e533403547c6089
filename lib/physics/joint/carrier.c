#include "physics/joint/carrier.h"

#include <string.h>

#define MOTOR_AXES 3

typedef struct loader {
    hx_carriers *carriers;
    const hx_constraint *constraint;
    dWorldID world;
    double h;

    // The angular motor being filled with constraint rows, and the one with drive rows.
    dJointID motor[2];
    int motor_axes[2];
} loader;

static void watch(hx_carriers *carriers, dJointID joint, bool drives) {
    dJointFeedback *feedback = &carriers->feedback[carriers->count];
    memset(feedback, 0, sizeof *feedback);
    dJointSetFeedback(joint, feedback);
    carriers->drives[carriers->count++] = drives;
}

void hx_carriers_watch(hx_carriers *carriers, dJointID joint) {
    watch(carriers, joint, false);
}

static dJointGroupID group_of(const loader *load) {
    return hx_world_transient_group(load->constraint->world);
}

static dJointID attach(loader *load, dJointID joint, const hx_row *row) {
    dJointAttach(joint, load->constraint->ode[1], load->constraint->ode[0]);
    watch(load->carriers, joint, row->role == HX_ROW_DRIVE);
    return joint;
}

static bool only_pushes(const hx_row *row) {
    return row->role == HX_ROW_HARD_STOP || row->role == HX_ROW_SOFT_STOP;
}

// A one-sided row is a stop that the motor is told it has passed by 1 rad, so that the stop's ERP
// sets the row's velocity. ODE cannot have a motor and a stop on one axis.
static void load_angular(loader *load, const hx_row *row, hexa_vec3 axis) {
    int set = row->role == HX_ROW_DRIVE;
    int slot = load->motor_axes[set]++ % MOTOR_AXES;
    if (slot == 0) {
        load->motor[set] = attach(load, dJointCreateAMotor(load->world, group_of(load)), row);
    }
    dJointID motor = load->motor[set];
    int offset = slot * dParamGroup;
    dJointSetAMotorNumAxes(motor, slot + 1);
    dJointSetAMotorAxis(motor, slot, 0, axis.x, axis.y, axis.z);
    if (only_pushes(row)) {
        dJointSetAMotorAngle(motor, slot, -1);
        dJointSetAMotorParam(motor, offset + dParamLoStop, 0);
        dJointSetAMotorParam(motor, offset + dParamStopERP, row->velocity * load->h);
        dJointSetAMotorParam(motor, offset + dParamStopCFM, row->compliance);
    } else {
        dJointSetAMotorParam(motor, offset + dParamFMax, row->max_force);
        dJointSetAMotorParam(motor, offset + dParamVel, row->velocity);
        dJointSetAMotorParam(motor, offset + dParamCFM, row->compliance);
    }
}

// A rod along the axis that is 1 m too short, so that its ERP sets the row's velocity. ODE's linear
// motor would not do: it does not act at the anchor.
static void load_unbounded(loader *load, const hx_row *row, hexa_vec3 axis) {
    dJointID rod = attach(load, dJointCreateDBall(load->world, group_of(load)), row);
    hexa_vec3 anchor = load->carriers->anchor;
    hexa_vec3 tip = hexa_vec3_add(anchor, axis);
    dJointSetDBallAnchor1(rod, tip.x, tip.y, tip.z);
    dJointSetDBallAnchor2(rod, anchor.x, anchor.y, anchor.z);
    dJointSetDBallDistance(rod, 2);
    dJointSetDBallParam(rod, dParamERP, row->velocity * load->h);
    dJointSetDBallParam(rod, dParamCFM, row->compliance);
}

static void load_contact(loader *load, const hx_row *row, dContact contact) {
    hexa_vec3 anchor = load->carriers->anchor;
    dAssignVector3(contact.geom.pos, anchor.x, anchor.y, anchor.z);
    attach(load, dJointCreateContact(load->world, group_of(load), &contact), row);
}

// A frictionless contact.
static void load_one_sided(loader *load, const hx_row *row, hexa_vec3 axis) {
    load_contact(load, row,
                 (dContact){.surface = {.mode = dContactMotionN | dContactSoftCFM,
                                        .motionN = row->velocity,
                                        .soft_cfm = row->compliance},
                            .geom.normal = {axis.x, axis.y, axis.z}});
}

// The friction of a contact with a zero normal, whose own row is then idle.
static void load_bounded(loader *load, const hx_row *row, hexa_vec3 axis) {
    int mode = dContactFDir1 | dContactMu2 | dContactMotion1 | dContactSlip1 | dContactSoftCFM;
    load_contact(load, row,
                 (dContact){.surface = {.mode = mode,
                                        .mu = row->max_force,
                                        .motion1 = row->velocity,
                                        .slip1 = row->compliance,
                                        .soft_cfm = 1},
                            .fdir1 = {axis.x, axis.y, axis.z}});
}

int hx_carriers_load(hx_carriers *carriers, const hx_constraint *constraint,
                     const hx_joint_span *span, const hx_rows *rows) {
    carriers->rotation = span->a.frame.rotation;
    carriers->anchor = span->b.frame.position;
    carriers->center = span->b.body->state.center;
    carriers->count = 0;
    loader load = {.carriers = carriers,
                   .constraint = constraint,
                   .world = hx_world_ode(constraint->world),
                   .h = rows->h};
    int idle_rows = 0;
    for (int i = 0; i < rows->count; i++) {
        const hx_row *row = &rows->items[i];
        hexa_vec3 axis = hexa_quat_rotate(carriers->rotation, row->axis);
        if (row->angular) {
            load_angular(&load, row, axis);
        } else if (only_pushes(row)) {
            load_one_sided(&load, row, axis);
        } else if (row->max_force == HEXA_UNLIMITED) {
            load_unbounded(&load, row, axis);
        } else {
            load_bounded(&load, row, axis);
            idle_rows++;
        }
    }
    return rows->count + idle_rows;
}

hexa_joint_wrench hx_carriers_read(const hx_carriers *carriers, bool drives) {
    hexa_vec3 force = {0, 0, 0};
    hexa_vec3 torque = {0, 0, 0};
    for (int i = 0; i < carriers->count; i++) {
        if (carriers->drives[i] == drives) {
            force = hexa_vec3_add(force, hx_vec3_from_ode(carriers->feedback[i].f1));
            torque = hexa_vec3_add(torque, hx_vec3_from_ode(carriers->feedback[i].t1));
        }
    }
    hexa_vec3 arm = hexa_vec3_sub(carriers->anchor, carriers->center);
    torque = hexa_vec3_sub(torque, hexa_vec3_cross(arm, force));
    return (hexa_joint_wrench){hexa_quat_unrotate(carriers->rotation, force),
                               hexa_quat_unrotate(carriers->rotation, torque)};
}

// ODE takes no custom constraints, so each row rides through one solve on one of its stock joints.
#include <string.h>

#include "physics/ode/stepper_private.h"

// A row in ODE's terms: it acts on a first body, which must be real, and its bounds are equal and
// opposite unless it only pushes.
typedef struct ode_row {
    hx_ode_stepper *stepper;
    hexa_vec3 axis, anchor;
    double speed, compliance, max_force;
    bool only_pushes;
    double step;
} ode_row;

static hexa_vec3 axis_on_first_body(const hx_joint_input *joint, const hx_row *row) {
    return hexa_vec3_scale(row->axis, joint->sides[1].kind == HX_SIDE_NONE ? -1 : 1);
}

// The middle of a law's bounds goes on as a plain force.
static double middle_force(const hx_force_law *law) {
    return law->upper < HEXA_UNLIMITED ? (law->lower + law->upper) / 2 : 0;
}

// A one-sided row is a stop that the motor is told it has passed by 1 rad, so that the stop's ERP
// sets the row's speed.
static dJointID make_angular(const ode_row *row) {
    dJointID motor = dJointCreateAMotor(row->stepper->world, hx_ode_next_group(row->stepper));
    dJointSetAMotorNumAxes(motor, 1);
    dJointSetAMotorAxis(motor, 0, 0, row->axis.x, row->axis.y, row->axis.z);
    if (row->only_pushes) {
        dJointSetAMotorAngle(motor, 0, -1);
        dJointSetAMotorParam(motor, dParamLoStop, 0);
        dJointSetAMotorParam(motor, dParamStopERP, row->speed * row->step);
        dJointSetAMotorParam(motor, dParamStopCFM, row->compliance);
    } else {
        dJointSetAMotorParam(motor, dParamFMax, row->max_force);
        dJointSetAMotorParam(motor, dParamVel, row->speed);
        dJointSetAMotorParam(motor, dParamCFM, row->compliance);
    }
    return motor;
}

// A rod along the axis that is 1 m too short, so that its ERP sets the row's speed. ODE's linear
// motor would not do: it does not act at the anchor.
static void set_rod(const ode_row *row, dJointID rod) {
    hexa_vec3 tip = hexa_vec3_add(row->anchor, row->axis);
    dJointSetDBallAnchor1(rod, tip.x, tip.y, tip.z);
    dJointSetDBallAnchor2(rod, row->anchor.x, row->anchor.y, row->anchor.z);
    dJointSetDBallDistance(rod, 2);
    dJointSetDBallParam(rod, dParamERP, row->speed * row->step);
    dJointSetDBallParam(rod, dParamCFM, row->compliance);
}

// A frictionless contact, or the friction of one with a zero normal, whose own row is then idle.
static dJointID make_bounded(const ode_row *row) {
    hexa_vec3 axis = row->axis;
    dContact contact = {.geom.pos = {row->anchor.x, row->anchor.y, row->anchor.z}};
    if (row->only_pushes) {
        contact.surface = (dSurfaceParameters){.mode = dContactMotionN | dContactSoftCFM,
                                               .motionN = row->speed,
                                               .soft_cfm = row->compliance};
        dAssignVector3(contact.geom.normal, axis.x, axis.y, axis.z);
    } else {
        int mode = dContactFDir1 | dContactMu2 | dContactMotion1 | dContactSlip1 | dContactSoftCFM;
        contact.surface = (dSurfaceParameters){.mode = mode,
                                               .mu = row->max_force,
                                               .motion1 = row->speed,
                                               .slip1 = row->compliance,
                                               .soft_cfm = 1};
        dAssignVector3(contact.fdir1, axis.x, axis.y, axis.z);
    }
    return dJointCreateContact(row->stepper->world, hx_ode_next_group(row->stepper), &contact);
}

static void add_plain_force(dBodyID body, const hx_joint_input *joint, const hx_row *row,
                            double force) {
    hexa_vec3 load = hexa_vec3_scale(row->axis, force);
    hexa_vec3 at = joint->anchor;
    if (body && row->angular) {
        dBodyAddTorque(body, load.x, load.y, load.z);
    } else if (body) {
        dBodyAddForceAtPos(body, load.x, load.y, load.z, at.x, at.y, at.z);
    }
}

void hx_ode_add_row(hx_ode_stepper *stepper, const hx_joint_input *joint, const hx_row *row,
                    double step, dJointFeedback *feedback) {
    const hx_force_law *law = &row->law;
    dBodyID a = hx_ode_body(stepper, joint->sides[0]);
    dBodyID b = hx_ode_body(stepper, joint->sides[1]);
    double middle = middle_force(law);
    memset(feedback, 0, sizeof *feedback);
    if (middle != 0) {
        add_plain_force(b, joint, row, middle);
        add_plain_force(a, joint, row, -middle);
    }
    if (law->lower == law->upper) {
        return;
    }
    ode_row made = {.stepper = stepper,
                    .axis = axis_on_first_body(joint, row),
                    .anchor = joint->anchor,
                    .speed = law->speed - hx_row_speed(row, &joint->carried) - middle / law->gain,
                    .compliance = 1 / law->gain,
                    .max_force = law->upper - middle,
                    .only_pushes = law->lower == 0 && law->upper == HEXA_UNLIMITED,
                    .step = step};
    bool is_rod = !row->angular && law->lower == -HEXA_UNLIMITED;
    dJointID stock = row->angular ? make_angular(&made)
                     : is_rod     ? dJointCreateDBall(stepper->world, hx_ode_next_group(stepper))
                                  : make_bounded(&made);
    dJointAttach(stock, b ? b : a, b ? a : NULL);
    dJointSetFeedback(stock, feedback);
    if (is_rod) {
        set_rod(&made, stock);
    }
}

double hx_ode_row_force(const hx_joint_input *joint, const hx_row *row,
                        const dJointFeedback *feedback) {
    hexa_vec3 load = hx_vec3_from_ode(row->angular ? feedback->t1 : feedback->f1);
    return middle_force(&row->law) + hexa_vec3_dot(load, axis_on_first_body(joint, row));
}

// A multibody on ODE's own hinges, under the same laws as in reduced coordinates.
#include "physics/constraint.h"
#include "physics/multibody/multibody.h"
#include "physics/world.h"

// Each change of solver loses a little momentum, so ODE keeps it this long after its need ends, s.
#define HOLD_TIME 0.1
#define STOP_REACH 0.1     // rad, beside two substeps' travel, within which a stop gets a row
#define STOP_RECOVERY 0.2  // the part of an overshoot that one substep takes back
#define FASTEST_RECOVERY 2 // rad/s

static void find_rotations(hx_multibody *multibody) {
    for (int i = 0; i < multibody->link_count; i++) {
        multibody->links[i]->state.rotation = hx_body_pose(multibody->links[i]).rotation;
    }
}

void hx_multibody_make_hinges(const hexa_world *world, hx_multibody *multibody) {
    find_rotations(multibody);
    hx_body_write_ode(multibody->links[0], multibody->links[0]->ode);
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        hx_hinge *hinge = &multibody->hinges[joint];
        const hx_body *link = multibody->links[joint + 1];
        hexa_vec3 anchor = link->state.frame.origin;
        hexa_vec3 axis = hx_frame_rotate(&link->state.frame, hinge->axis);
        hx_body_write_ode(link, link->ode);
        hinge->ode = dJointCreateHinge(world->ode.world, NULL);
        dJointAttach(hinge->ode, link->ode, multibody->links[hinge->parent]->ode);
        dJointSetHingeAnchor(hinge->ode, anchor.x, anchor.y, anchor.z);
        dJointSetHingeAxis(hinge->ode, axis.x, axis.y, axis.z);
    }
}

bool hx_multibody_hand_over(hx_multibody *multibody, bool needs_ode, double h) {
    bool was_on_ode = hx_multibody_is_on_ode(multibody);
    needs_ode = needs_ode || multibody->solver == HEXA_SOLVER_ODE;
    multibody->ode_time_left = needs_ode ? HOLD_TIME : hx_max(multibody->ode_time_left - h, 0);
    if (needs_ode && !was_on_ode) {
        find_rotations(multibody);
    } else if (was_on_ode && !hx_multibody_is_on_ode(multibody)) {
        hx_multibody_place(multibody);
    }
    return hx_multibody_is_on_ode(multibody);
}

// ODE's motor has equal bounds either way, so the middle of the law's goes on as a plain torque.
static void set_servo(dJointID hinge, hx_torque_law law, double least_compliance) {
    bool bounded = law.upper < HEXA_UNLIMITED;
    double middle = bounded ? (law.lower + law.upper) / 2 : 0;
    bool has_row = law.gain > 0 && law.lower < law.upper;
    dJointSetHingeParam(hinge, dParamFMax, has_row ? law.upper - middle : 0);
    if (has_row) {
        dJointSetHingeParam(hinge, dParamVel, law.speed - middle / law.gain);
        dJointSetHingeParam(hinge, dParamCFM, hx_max(1 / law.gain, least_compliance));
    }
    if (middle != 0) {
        dJointAddHingeTorque(hinge, middle);
    }
}

// A row about the hinge for this substep, since the hinge's own motor is the servo.
static dJointID add_row(hexa_world *world, dJointID hinge, hexa_vec3 axis) {
    dJointID motor = dJointCreateAMotor(world->ode.world, hx_world_transient_group(world));
    dJointAttach(motor, dJointGetBody(hinge, 0), dJointGetBody(hinge, 1));
    dJointSetAMotorNumAxes(motor, 1);
    dJointSetAMotorAxis(motor, 0, 0, axis.x, axis.y, axis.z);
    return motor;
}

static void add_brake(hexa_world *world, dJointID hinge, hexa_vec3 axis, double compliance,
                      double max_torque) {
    dJointID motor = add_row(world, hinge, axis);
    dJointSetAMotorParam(motor, dParamFMax, max_torque);
    dJointSetAMotorParam(motor, dParamCFM, hx_max(compliance, world->def.compliance));
}

// `axis` turns away from the stop. The motor is told that it is 1 rad past one, so that the stop's
// ERP sets the row's speed.
static void add_stop(hexa_world *world, dJointID hinge, hexa_vec3 axis, double gap,
                     double compliance, double h) {
    dJointID motor = add_row(world, hinge, axis);
    double retreat = gap > 0 ? -gap : hx_min(-STOP_RECOVERY * gap, FASTEST_RECOVERY * h);
    dJointSetAMotorAngle(motor, 0, -1);
    dJointSetAMotorParam(motor, dParamLoStop, 0);
    dJointSetAMotorParam(motor, dParamStopERP, retreat);
    dJointSetAMotorParam(motor, dParamStopCFM, hx_max(compliance, world->def.compliance));
}

static void prepare_joint(hexa_world *world, hx_multibody *multibody, int joint,
                          double rigid_compliance, double h) {
    const hx_drive *drive = &multibody->drives[joint];
    const hexa_servo *servo = &drive->servo;
    const hx_joint_state *now = &multibody->state->joints[joint];
    dJointID hinge = multibody->hinges[joint].ode;
    hexa_vec3 axis = multibody->solve_axes[joint];
    set_servo(hinge, hx_tree_servo_law(multibody->breed->tree, drive, now->angle, h),
              world->def.compliance);
    if (servo->damping > 0) {
        add_brake(world, hinge, axis, 1 / servo->damping, dInfinity);
    }
    if (servo->friction > 0) {
        add_brake(world, hinge, axis, rigid_compliance, servo->friction);
    }
    double reach = STOP_REACH + 2 * h * fabs(now->speed);
    if (now->angle - servo->lower < reach) {
        add_stop(world, hinge, axis, now->angle - servo->lower, rigid_compliance / 100, h);
    }
    if (servo->upper - now->angle < reach) {
        add_stop(world, hinge, hexa_vec3_scale(axis, -1), servo->upper - now->angle,
                 rigid_compliance / 100, h);
    }
}

void hx_multibody_prepare_ode(hexa_world *world, hx_multibody *multibody, double h) {
    double rigid_gain =
        hx_tree_servo_law(multibody->breed->tree, &(hx_drive){.mode = HEXA_SERVO_VELOCITY}, 0, h)
            .gain;
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        multibody->solve_axes[joint] = hx_frame_rotate(&multibody->links[joint + 1]->state.frame,
                                                       multibody->hinges[joint].axis);
        prepare_joint(world, multibody, joint, 1 / rigid_gain, h);
    }
}

static double measure_angle(const hx_hinge *hinge, const hx_frame *parent, const hx_frame *link) {
    hexa_vec3 spoke = hexa_quat_unrotate(
        hinge->rest, hx_frame_unrotate(parent, hx_frame_rotate(link, hinge->spoke)));
    return atan2(hexa_vec3_dot(spoke, hexa_vec3_cross(hinge->axis, hinge->spoke)),
                 hexa_vec3_dot(spoke, hinge->spoke));
}

// The row's own law, whose gain set_servo() may have had to lower.
static double servo_torque(dJointID hinge, hx_torque_law law, double speed) {
    if (law.gain > 0 && law.lower < law.upper) {
        law.gain = 1 / dJointGetHingeParam(hinge, dParamCFM);
    }
    return hx_clamp(law.gain * (law.speed - speed), law.lower, law.upper);
}

static void read_joint(hx_multibody *multibody, int joint, double h) {
    const hx_hinge *hinge = &multibody->hinges[joint];
    const hx_body_state *parent = &multibody->links[hinge->parent]->state;
    const hx_body_state *link = &multibody->links[joint + 1]->state;
    hx_joint_state *now = &multibody->state->joints[joint];
    hx_torque_law law =
        hx_tree_servo_law(multibody->breed->tree, &multibody->drives[joint], now->angle, h);
    double speed =
        hexa_vec3_dot(multibody->solve_axes[joint], hexa_vec3_sub(link->angular, parent->angular));
    double expected = now->angle + h * speed;
    *now = (hx_joint_state){
        .angle = expected +
                 hexa_angle_wrap(measure_angle(hinge, &parent->frame, &link->frame) - expected),
        .speed = speed,
        .acceleration = (speed - now->speed) / h,
        .torque = servo_torque(hinge->ode, law, speed)};
}

void hx_multibody_finish_ode(hx_multibody *multibody, double h) {
    hx_tree_state *state = multibody->state;
    const hx_body_state *base = &multibody->links[0]->state;
    hexa_vec3 was = state->linear;
    state->pose = (hexa_pose){base->frame.origin, base->rotation};
    state->angular_acceleration =
        hexa_vec3_scale(hexa_vec3_sub(base->angular, state->angular), 1 / h);
    state->linear = base->linear;
    state->angular = base->angular;
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        read_joint(multibody, joint, h);
    }
    hx_multibody_meter(multibody, was, h);
}

// A plain joint's part in a step, a snapshot and a drawing.
#include <hexa/d6.h>

#include "base/draw.h"
#include "physics/joint/plain.h"

static const int NATIVE_ROWS[] = {
    [HEXA_JOINT_BALL] = 3, [HEXA_JOINT_HINGE] = 5, [HEXA_JOINT_SLIDER] = 5, [HEXA_JOINT_FIXED] = 6};

static dJointID create_native(dWorldID world, hexa_joint_kind kind) {
    switch (kind) {
    case HEXA_JOINT_HINGE:
        return dJointCreateHinge(world, NULL);
    case HEXA_JOINT_SLIDER:
        return dJointCreateSlider(world, NULL);
    case HEXA_JOINT_FIXED:
        return dJointCreateFixed(world, NULL);
    default:
        return dJointCreateBall(world, NULL);
    }
}

void hx_plain_attach(hx_plain *plain) {
    const hx_constraint *constraint = &plain->joint.constraint;
    if (!plain->native) {
        plain->native = create_native(hx_world_ode(constraint->world), plain->joint.kind);
    }
    dJointAttach(plain->native, constraint->ode[1], constraint->ode[0]);
}

// Moves a side's ODE body so that its end of the joint lies on the world's own frame.
static void bring_to_origin(const hx_joint *joint, int side) {
    hexa_pose frame = joint->state.frames[side];
    frame.position = hexa_vec3_sub(frame.position, hx_body_pivot(joint->constraint.body[side]));
    hexa_pose pose = hexa_pose_invert(frame);
    dQuaternion rotation = {pose.rotation.w, pose.rotation.x, pose.rotation.y, pose.rotation.z};
    dBodySetPosition(joint->constraint.ode[side], pose.position.x, pose.position.y,
                     pose.position.z);
    dBodySetQuaternion(joint->constraint.ode[side], rotation);
}

// ODE takes a joint's frames only from the way that its bodies stand.
void hx_plain_seat(const hx_plain *plain) {
    const hexa_joint_base *base = &plain->joint.state.base;
    dJointID native = plain->native;
    bring_to_origin(&plain->joint, 0);
    bring_to_origin(&plain->joint, 1);
    switch (plain->joint.kind) {
    case HEXA_JOINT_HINGE:
        dJointSetHingeAnchor(native, 0, 0, 0);
        dJointSetHingeAxis(native, 1, 0, 0);
        break;
    case HEXA_JOINT_SLIDER:
        dJointSetSliderAxis(native, 1, 0, 0);
        break;
    case HEXA_JOINT_FIXED:
        dJointSetFixed(native);
        dJointSetFixedParam(native, dParamERP, base->error_reduction);
        dJointSetFixedParam(native, dParamCFM, base->compliance);
        break;
    default:
        dJointSetBallAnchor(native, 0, 0, 0);
        dJointSetBallParam(native, dParamERP, base->error_reduction);
        dJointSetBallParam(native, dParamCFM, base->compliance);
    }
}

static void rebuild(hx_constraint *constraint) {
    hx_plain_attach((hx_plain *)constraint);
    hx_plain_seat((hx_plain *)constraint);
}

static hx_coordinate free_axis(const hx_joint *joint, const hx_joint_span *span) {
    hexa_vec3 x = hx_unit_vector(0);
    if (joint->kind == HEXA_JOINT_SLIDER) {
        return (hx_coordinate){false, x, span->pose.position.x, span->linear.x, 0};
    }
    return (hx_coordinate){true, x, joint->angles.value[0], span->angular.x, 0};
}

static void add_axis_rows(hx_plain *plain, const hx_joint_span *span, hx_rows *rows) {
    const hexa_joint_def *def = &plain->def;
    hx_coordinate c = free_axis(&plain->joint, span);
    hx_rows_range(rows, c, def->lower, def->upper, &def->stop, plain->impact);
    hx_rows_motor(rows, c, def->motor_velocity, def->motor_max_force);
    hx_rows_resist(rows, c, def->damping + def->brake, def->friction);
    hx_rows_yield_to_stops(rows);
}

static void add_ball_rows(const hx_plain *plain, hx_rows *rows) {
    for (int axis = 0; axis < 3; axis++) {
        hx_coordinate c = {.angular = true, .gradient = hx_unit_vector(axis)};
        hx_rows_resist(rows, c, plain->def.damping + plain->def.brake, plain->def.friction);
    }
}

static void apply_force(const hx_plain *plain, const hx_joint_span *span) {
    hexa_vec3 at = span->b.frame.position;
    for (int side = 0; side < 2; side++) {
        dBodyID body = plain->joint.constraint.ode[side];
        hexa_vec3 local = {side == 1 ? plain->def.force : -plain->def.force, 0, 0};
        hexa_vec3 load = hexa_quat_rotate(span->a.frame.rotation, local);
        if (plain->joint.kind == HEXA_JOINT_SLIDER) {
            dBodyAddForceAtPos(body, load.x, load.y, load.z, at.x, at.y, at.z);
        } else {
            dBodyAddTorque(body, load.x, load.y, load.z);
        }
    }
}

static int prepare(hx_constraint *constraint, double h) {
    hx_plain *plain = (hx_plain *)constraint;
    hx_joint *joint = &plain->joint;
    hx_joint_span span;
    hx_rows rows;
    hx_joint_begin(joint, h, &span, &rows);
    if (hx_joint_kind_has_axis(joint->kind)) {
        add_axis_rows(plain, &span, &rows);
    } else if (joint->kind == HEXA_JOINT_BALL) {
        add_ball_rows(plain, &rows);
    }
    if (plain->def.force != 0) {
        apply_force(plain, &span);
    }
    int count = hx_carriers_load(&joint->carriers, constraint, &span, &rows);
    hx_carriers_watch(&joint->carriers, plain->native);
    return count + NATIVE_ROWS[joint->kind];
}

static void finish(hx_constraint *constraint, double h) {
    hx_plain *plain = (hx_plain *)constraint;
    const hexa_joint_def *def = &plain->def;
    if (def->force != 0 || (def->motor_velocity != 0 && def->motor_max_force > 0)) {
        hx_constraint_wake(constraint);
    }
    hexa_joint_wrench applied = {0};
    *(def->kind == HEXA_JOINT_SLIDER ? &applied.force.x : &applied.torque.x) = def->force;
    hx_joint_finish(&plain->joint, h, applied);
}

static void set_broken(hx_constraint *constraint) {
    (constraint->broken ? dJointDisable : dJointEnable)(((hx_plain *)constraint)->native);
}

static void transfer(hx_constraint *constraint, hx_stream *stream) {
    hx_plain *plain = (hx_plain *)constraint;
    HX_TRANSFER(stream, plain->joint.state);
    HX_TRANSFER(stream, plain->def);
    HX_TRANSFER(stream, plain->impact);
    if (hx_is_restoring(stream)) {
        hx_plain_seat(plain);
    }
}

static void draw_plain(const hx_constraint *constraint, const hexa_draw *draw) {
    const hx_plain *plain = (const hx_plain *)constraint;
    if (constraint->broken || !hx_draws(draw, HEXA_DRAW_JOINTS)) {
        return;
    }
    hx_joint_span span;
    hx_span_measure(constraint->body, plain->joint.state.frames, &span);
    hx_joint_draw_frames(&span, draw);
    if (hx_joint_kind_has_axis(plain->joint.kind)) {
        int axis = plain->joint.kind == HEXA_JOINT_SLIDER ? HEXA_D6_X : HEXA_D6_TWIST;
        hx_joint_draw_range(&span, axis, plain->def.lower, plain->def.upper, draw);
    }
}

static void destroy(hx_constraint *constraint) {
    dJointDestroy(((hx_plain *)constraint)->native);
}

const hx_constraint_class hx_plain_class = {.rebuild = rebuild,
                                            .prepare = prepare,
                                            .finish = finish,
                                            .set_broken = set_broken,
                                            .transfer = transfer,
                                            .draw = draw_plain,
                                            .destroy = destroy};

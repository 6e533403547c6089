// A plain joint's part in a step, a snapshot and a drawing.
#include <hexa/d6.h>

#include "base/draw.h"
#include "physics/joint/d6_rows.h"
#include "physics/joint/plain.h"

// Each kind locks what a 6-DoF joint with these motions would. The rest are HEXA_D6_LOCKED, or 0.
static const hexa_d6_motion MOTIONS[][HEXA_D6_AXES] = {
    [HEXA_JOINT_BALL] = {[HEXA_D6_TWIST] = HEXA_D6_FREE, HEXA_D6_FREE, HEXA_D6_FREE},
    [HEXA_JOINT_HINGE] = {[HEXA_D6_TWIST] = HEXA_D6_FREE},
    [HEXA_JOINT_SLIDER] = {[HEXA_D6_X] = HEXA_D6_FREE},
    [HEXA_JOINT_FIXED] = {HEXA_D6_LOCKED}};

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
    hx_rows_range(rows, &c, def->lower, def->upper, &def->stop, plain->impact);
    hx_rows_motor(rows, c, def->motor_velocity, def->motor_max_force);
    hx_rows_resist(rows, c, def->damping + def->brake, def->friction);
    hx_rows_force(rows, c, def->force);
}

static void add_ball_rows(const hx_plain *plain, hx_rows *rows) {
    for (int axis = 0; axis < 3; axis++) {
        hx_coordinate c = {.angular = true, .gradient = hx_unit_vector(axis)};
        hx_rows_resist(rows, c, plain->def.damping + plain->def.brake, plain->def.friction);
    }
}

static void prepare(hx_constraint *constraint, hx_island_problem *problem, hx_joint_input *input) {
    hx_plain *plain = (hx_plain *)constraint;
    hx_joint *joint = &plain->joint;
    hx_joint_span span;
    hx_rows rows;
    hx_joint_begin(joint, problem, input, &span, &rows);
    hx_d6_step step;
    hx_d6_start(&step, MOTIONS[joint->kind], &span, &joint->angles, &rows);
    hx_d6_lock_rows(&step);
    if (hx_joint_kind_has_axis(joint->kind)) {
        add_axis_rows(plain, &span, &rows);
    } else if (joint->kind == HEXA_JOINT_BALL) {
        add_ball_rows(plain, &rows);
    }
    hx_joint_submit(joint, &span, &rows, input, false);
}

static void finish(hx_constraint *constraint, hx_island_problem *problem,
                   const hx_joint_input *input) {
    hx_plain *plain = (hx_plain *)constraint;
    const hexa_joint_def *def = &plain->def;
    if (def->force != 0 || (def->motor_velocity != 0 && def->motor_max_force > 0)) {
        hx_constraint_wake(constraint);
    }
    hx_joint_finish(&plain->joint, problem, input);
}

static void transfer(hx_constraint *constraint, hx_stream *stream) {
    hx_plain *plain = (hx_plain *)constraint;
    HX_TRANSFER(stream, plain->joint.state);
    HX_TRANSFER(stream, plain->def);
    HX_TRANSFER(stream, plain->impact);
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

const hx_constraint_class hx_plain_class = {
    .prepare = prepare, .finish = finish, .transfer = transfer, .draw = draw_plain};

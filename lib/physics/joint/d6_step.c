// A 6-DoF joint's part in a step, a snapshot and a drawing.
#include "base/draw.h"
#include "base/scalar.h"
#include "physics/joint/d6.h"
#include "physics/world.h"

void hx_d6_settle_angles(hx_d6 *d6, const hexa_d6_motion motion[HEXA_D6_AXES], bool soft_too) {
    d6->joint.state.chart = hx_d6_chart(motion);
    for (int i = 0; i < 3; i++) {
        const hexa_d6_axis_def *axis = &d6->def.axes[HEXA_D6_TWIST + i];
        const hexa_joint_stop *stop = i == 0 ? &d6->def.twist_stop : &d6->def.swing_stop;
        if (motion[HEXA_D6_TWIST + i] == HEXA_D6_LOCKED) {
            hx_joint_count_within(&d6->joint, i, 0, 0);
        } else if (motion[HEXA_D6_TWIST + i] == HEXA_D6_LIMITED &&
                   (soft_too || !hx_stop_is_soft(stop))) {
            hx_joint_count_within(&d6->joint, i, axis->lower, axis->upper);
        }
    }
}

static hx_row aim_cone(const void *owner, const hexa_vec3 spins[2], const hx_pace *pace) {
    const hx_d6 *d6 = owner;
    hx_row row = {0};
    hx_rows rows;
    hx_joint_start_rows(&d6->joint, pace, &row, &rows);
    hexa_d6_motion motion[HEXA_D6_AXES];
    hx_d6_memory memory = d6->memory;
    hx_joint_span span;
    hx_d6_step step = {.def = &d6->def, .memory = &memory};
    hx_d6_resolve_motions(&d6->def, motion);
    hx_span_measure(d6->joint.constraint.body, d6->joint.state.frames, &span);
    span.a.spin = hx_body_is_movable(span.a.body) ? spins[0] : span.a.spin;
    span.b.spin = hx_body_is_movable(span.b.body) ? spins[1] : span.b.spin;
    hx_span_measure_rates(&span);
    hx_d6_start(&step, motion, &span, &d6->joint.angles, &rows);
    hx_d6_cone_row(&step, 1);
    return row;
}

static void prepare(hx_constraint *constraint, hx_island_problem *problem, hx_joint_input *input) {
    hx_d6 *d6 = (hx_d6 *)constraint;
    hx_joint *joint = &d6->joint;
    hexa_d6_motion motion[HEXA_D6_AXES];
    hx_joint_span span;
    hx_rows rows;
    hx_d6_step step;
    hx_d6_resolve_motions(&d6->def, motion);
    hx_d6_settle_angles(d6, motion, false);
    hx_joint_begin(joint, problem, input, &span, &rows);
    step.def = &d6->def;
    hx_d6_start(&step, motion, &span, &joint->angles, &rows);
    step.last_drive_torque = joint->state.drive.torque;
    step.memory = &d6->memory;
    hx_d6_compile(&step);
    const hexa_joint_stop *stop = &d6->def.swing_stop;
    if (hx_d6_has_cone(motion) && !hx_stop_is_soft(stop) && stop->bounce == 0 &&
        rows.count + HX_SPARE_ROWS <= HX_MAX_ROWS) {
        input->curved = (hx_curved_stop){aim_cone, d6};
    }
    bool tethered = d6->def.distance.enabled && hx_d6_count_linear(motion, HEXA_D6_LIMITED) == 3;
    hx_joint_submit(joint, &span, &rows, input, tethered);
}

static bool is_locked(const hexa_d6_def *def, int axis) {
    hexa_d6_motion motion[HEXA_D6_AXES];
    hx_d6_resolve_motions(def, motion);
    return motion[axis] == HEXA_D6_LOCKED;
}

// Whether a drive has been told to keep moving, however slowly.
static bool is_driving(const hx_d6 *d6) {
    HX_UNROLL
    for (int i = 0; i < HEXA_D6_AXES; i++) {
        const hexa_d6_axis_def *axis = &d6->def.axes[i];
        const hexa_d6_drive *drive = hx_d6_drive_of(&d6->def, i);
        bool runs = drive->damper > 0 && axis->target_velocity != 0;
        bool ramps = drive->spring > 0 && drive->max_rate > 0 && d6->memory.goal[i] != axis->target;
        if ((runs || ramps) && drive->max_force > 0 && !is_locked(&d6->def, i)) {
            return true;
        }
    }
    return false;
}

static bool has_winch_slipped(const hx_d6 *d6, const hx_island_problem *problem,
                              const hx_joint_input *input) {
    for (int i = 0; hx_d6_winch_can_slip(&d6->def) && i < input->row_count; i++) {
        const hx_row *row = &problem->rows.items[input->first_row + i];
        bool stop = row->role == HX_ROW_HARD_STOP || row->role == HX_ROW_SPRING;
        if (stop && !row->angular && row->force >= row->law.upper * (1 - 1e-9)) {
            return true;
        }
    }
    return false;
}

// The rope is then as long as its load has left it.
static double slipped_length(const hx_d6 *d6) {
    hx_joint_span span;
    hx_span_measure(d6->joint.constraint.body, d6->joint.state.frames, &span);
    double squared = 0;
    for (int axis = HEXA_D6_X; axis <= HEXA_D6_Z; axis++) {
        double offset = hx_vec3_part(span.pose.position, axis);
        squared += d6->def.axes[axis].motion == HEXA_D6_LIMITED ? offset * offset : 0;
    }
    double spring = d6->def.linear_stop.spring;
    double stretch = spring > 0 ? d6->def.winch_max_force / spring : 0;
    return hx_min(sqrt(squared) - stretch, d6->def.distance.winch_upper);
}

static void finish(hx_constraint *constraint, hx_island_problem *problem,
                   const hx_joint_input *input) {
    hx_d6 *d6 = (hx_d6 *)constraint;
    hexa_d6_distance *distance = &d6->def.distance;
    double h = problem->pace.step;
    double winch = hx_d6_winch_rate(distance, h);
    double *given_speed = &d6->joint.state.history.given_speed;
    *given_speed = hx_max(*given_speed, fabs(winch));
    double length = hx_max(distance->upper + h * winch, distance->lower);
    hx_joint_change(&d6->joint, &distance->upper,
                    has_winch_slipped(d6, problem, input) ? hx_max(length, slipped_length(d6))
                                                          : length);
    if (is_driving(d6)) {
        hx_constraint_wake(constraint);
    }
    hx_joint_finish(&d6->joint, problem, input);
}

static void transfer(hx_constraint *constraint, hx_stream *stream) {
    hx_d6 *d6 = (hx_d6 *)constraint;
    HX_TRANSFER(stream, d6->joint.state);
    HX_TRANSFER(stream, d6->def);
    HX_TRANSFER(stream, d6->memory);
}

// A circle in the plane of each two limited axes, or a line for one alone.
static void draw_distance(const hx_joint_span *span, const hexa_d6_def *def,
                          const hexa_draw *draw) {
    double reach = def->distance.upper;
    for (int axis = 0; axis < 3; axis++) {
        int others = (def->axes[(axis + 1) % 3].motion == HEXA_D6_LIMITED) +
                     (def->axes[(axis + 2) % 3].motion == HEXA_D6_LIMITED);
        if (others == 2) {
            hx_joint_draw_ring(span, axis, reach, draw);
        } else if (others == 0 && def->axes[axis].motion == HEXA_D6_LIMITED) {
            hx_joint_draw_range(span, axis, -reach, reach, draw);
        }
    }
}

static void draw_limits(const hx_joint_span *span, const hexa_d6_def *def, const hexa_draw *draw) {
    hexa_d6_motion motion[HEXA_D6_AXES];
    hx_d6_resolve_motions(def, motion);
    int first = def->distance.enabled ? HEXA_D6_TWIST : HEXA_D6_X;
    int last = hx_d6_has_cone(motion) ? HEXA_D6_TWIST : HEXA_D6_SWING_Z;
    for (int axis = first; axis <= last; axis++) {
        if (motion[axis] == HEXA_D6_LIMITED) {
            hx_joint_draw_range(span, axis, def->axes[axis].lower, def->axes[axis].upper, draw);
        }
    }
    if (hx_d6_has_cone(motion)) {
        hx_joint_draw_cone(span, hx_d6_cone(def), draw);
    }
    if (def->distance.enabled && def->distance.rope_width == 0) {
        draw_distance(span, def, draw);
    }
}

static void draw_d6(const hx_constraint *constraint, const hexa_draw *draw) {
    const hx_d6 *d6 = (const hx_d6 *)constraint;
    const hexa_d6_distance *distance = &d6->def.distance;
    if (constraint->broken) {
        return;
    }
    hx_joint_span span;
    hx_span_measure(constraint->body, d6->joint.state.frames, &span);
    if (hx_draws(draw, HEXA_DRAW_JOINTS)) {
        hx_joint_draw_frames(&span, draw);
        draw_limits(&span, &d6->def, draw);
    }
    if (hx_draws(draw, HEXA_DRAW_ROPES) && distance->enabled && distance->rope_width > 0) {
        hx_joint_draw_rope(&span, distance->upper, distance->rope_width,
                           constraint->world->def.gravity, draw);
    }
}

const hx_constraint_class hx_d6_class = {
    .prepare = prepare, .finish = finish, .transfer = transfer, .draw = draw_d6};

// A multibody for ODE, in maximal coordinates: each link is a loose body, and each joint is rows
// under the same laws as in reduced coordinates.
#include "base/maths.h"
#include "physics/multibody/multibody.h"

#define STOP_REACH 0.1 // rad, beside two substeps' travel, within which a stop gets a row

// Each joint's rows start with its locks, its servo and its dry friction.
enum {
    LOCK_ROWS = 5,
    SERVO_ROW = LOCK_ROWS,
    FRICTION_ROW
};

typedef struct row_list {
    hx_row *rows;
    hx_joint_input *joint;
    double most_gain; // by the world's compliance
    hexa_vec3 axis;   // that the joint leaves free
    bool slides;
} row_list;

static void add_row(const row_list *list, hx_row row) {
    row.law.gain = hx_min(row.law.gain, list->most_gain);
    if (!(row.law.gain > 0)) {
        row.law.lower = row.law.upper = 0;
    }
    list->rows[list->joint->row_count++] = row;
}

// `mend` is the velocity, or the spin, that would mend the gap.
static void add_locks(const row_list *list, bool angular, hexa_vec3 mend) {
    hx_frame basis = axes_about(list->axis, vec_zero());
    const hexa_vec3 axes[] = {basis.x, basis.y, basis.z};
    for (int i = angular != list->slides; i < 3; i++) {
        hx_force_law law = {hexa_vec3_dot(axes[i], mend), list->most_gain, -HEXA_UNLIMITED,
                            HEXA_UNLIMITED};
        add_row(list,
                (hx_row){.axis = axes[i], .law = law, .role = HX_ROW_LOCK, .angular = angular});
    }
}

static void add_free_row(const row_list *list, hx_row_role role, hx_force_law law, double side) {
    add_row(list, (hx_row){.axis = list->axis,
                           .law = law,
                           .role = role,
                           .side = (signed char)side,
                           .angular = !list->slides});
}

// `sign` turns the axis away from the stop.
static void add_stop(row_list list, double sign, double gap, double gain, const hx_pace *pace) {
    list.axis = hexa_vec3_scale(list.axis, sign);
    add_free_row(&list, HX_ROW_HARD_STOP,
                 (hx_force_law){-link_closing_speed(gap, pace), gain, 0, HEXA_UNLIMITED}, -1);
}

static void add_free_rows(const row_list *list, const hx_multibody *multibody, int joint,
                          const hx_pace *pace) {
    const hx_drive *drive = &hx_acting_drives(multibody)[joint];
    const hexa_servo *servo = &drive->servo;
    const hx_tree_joint *now = &multibody->state->joints[joint];
    double rigid =
        hx_min(hx_tree_rigid_gain(multibody->shared->tree, joint, pace->step), list->most_gain);
    double rotor = multibody->joints[joint].rotor_inertia / pace->step;
    double reach = STOP_REACH + 2 * pace->step * fabs(now->speed);
    add_free_row(list, HX_ROW_DRIVE, servo_law(drive, now->angle, now->torque, pace->step, rigid),
                 now->servo_side);
    add_free_row(list, HX_ROW_LOSS, hold_law(0, servo->friction, now->friction, rigid),
                 now->friction_side);
    if (servo->damping + rotor > 0) { // a rotor's inertia is a damper on the change of speed
        double gain = servo->damping + rotor;
        add_free_row(
            list, HX_ROW_LOSS,
            (hx_force_law){now->speed * rotor / gain, gain, -HEXA_UNLIMITED, HEXA_UNLIMITED}, 0);
    }
    if (now->angle - servo->lower < reach) {
        add_stop(*list, 1, now->angle - servo->lower, HX_STOP_STIFFNESS * rigid, pace);
    }
    if (servo->upper - now->angle < reach) {
        add_stop(*list, -1, servo->upper - now->angle, HX_STOP_STIFFNESS * rigid, pace);
    }
}

// The link's frame at angle 0.
static hexa_pose rest_pose(const hx_multibody *multibody, int joint) {
    const hx_link_joint *own = &multibody->joints[joint];
    return hexa_pose_mul(hx_body_pose(multibody->links[own->parent]), own->rest);
}

static void add_joint_rows(const hx_multibody *multibody, int joint, const hexa_world_def *world,
                           const hx_pace *pace, row_list *list) {
    const hx_link_joint *own = &multibody->joints[joint];
    hexa_pose rest = rest_pose(multibody, joint);
    hexa_pose pose = hx_body_pose(multibody->links[joint + 1]);
    double rate = world->error_reduction / pace->mend_time;
    list->most_gain = 1 / world->compliance;
    list->axis = hexa_quat_rotate(pose.rotation, own->axis);
    list->slides = own->slides;
    hexa_vec3 turn =
        own->slides
            ? hexa_quat_to_vector(hexa_quat_mul(rest.rotation, hexa_quat_invert(pose.rotation)))
            : hexa_vec3_cross(list->axis, hexa_quat_rotate(rest.rotation, own->axis));
    *list->joint = (hx_joint_input){.sides = {list->joint->sides[0], list->joint->sides[1]},
                                    .anchor = pose.position,
                                    .first_row = list->joint->first_row,
                                    .tether = pose.position,
                                    .pinned = !own->slides};
    add_locks(list, false, hexa_vec3_scale(hexa_vec3_sub(rest.position, pose.position), rate));
    add_locks(list, true, hexa_vec3_scale(turn, rate));
    add_free_rows(list, multibody, joint, pace);
}

bool hx_multibody_list_joints(hx_multibody *multibody, const hexa_world_def *world,
                              hx_island_problem *problem) {
    multibody->first_input = problem->joints.count;
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        hx_joint_input *input =
            hx_open_joint(problem, multibody->links[multibody->joints[joint].parent],
                          multibody->links[joint + 1]);
        if (!input) {
            return false;
        }
        row_list list = {.rows = problem->rows.items + input->first_row, .joint = input};
        add_joint_rows(multibody, joint, world, &problem->pace, &list);
        problem->rows.count += input->row_count;
    }
    return true;
}

// `expected` tells a hinge's whole turns.
static double measure_angle(const hx_multibody *multibody, int joint, double expected) {
    const hx_link_joint *own = &multibody->joints[joint];
    const hx_frame *link = &multibody->links[joint + 1]->state.frame;
    hexa_pose rest = rest_pose(multibody, joint);
    if (own->slides) {
        return hexa_vec3_dot(hexa_pose_unapply(rest, link->origin), own->axis);
    }
    hexa_vec3 spoke = hexa_quat_unrotate(rest.rotation, hx_frame_rotate(link, own->spoke));
    double angle = hx_atan2(hexa_vec3_dot(spoke, hexa_vec3_cross(own->axis, own->spoke)),
                            hexa_vec3_dot(spoke, own->spoke));
    return expected + hexa_angle_wrap(angle - expected);
}

static void read_joint(hx_multibody *multibody, int joint, const hx_row *rows, double h) {
    const hx_body *parent = multibody->links[multibody->joints[joint].parent];
    const hx_body *link = multibody->links[joint + 1];
    hexa_vec3 at = link->state.frame.origin;
    hx_spatial motion = {
        hexa_vec3_sub(link->state.angular, parent->state.angular),
        hexa_vec3_sub(hx_body_velocity_at(link, at), hx_body_velocity_at(parent, at))};
    const hx_row *servo = &rows[SERVO_ROW];
    hx_tree_joint *now = &multibody->state->joints[joint];
    double speed = hx_row_speed(servo, &motion);
    *now = (hx_tree_joint){.angle = measure_angle(multibody, joint, now->angle + h * speed),
                           .speed = speed,
                           .torque = hx_clamp(servo->force, servo->law.lower, servo->law.upper),
                           .friction = rows[FRICTION_ROW].force,
                           .servo_side = servo->side,
                           .friction_side = rows[FRICTION_ROW].side};
}

void hx_multibody_read_links(hx_multibody *multibody, const hx_island_problem *problem) {
    hx_tree_state *state = multibody->state;
    const hx_body_state *base = &multibody->links[0]->state;
    state->pose = (hexa_pose){base->frame.origin, base->rotation};
    state->angular_acceleration = vec_reported(
        state->angular_acceleration, hexa_vec3_sub(base->angular, state->angular), &problem->pace);
    state->linear = base->linear;
    state->angular = base->angular;
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        int first_row = problem->joints.items[multibody->first_input + joint].first_row;
        read_joint(multibody, joint, problem->rows.items + first_row, problem->pace.step);
    }
}

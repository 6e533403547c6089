#include "learn/first_guess.h"

#include "base/frame.h"
#include "base/scalar.h"
#include "legged/model.h"

#define DAMPING 0.05       // in leg lengths
#define LIFT 0.1           // leg lengths
#define STEERING 1.0       // of the heading's error, that one stride corrects
#define LEAST_SIDESTEP 0.2 // of what was asked

// How the foot moves for each radian of each joint, in leg lengths. Returns where it stands.
static hexa_vec3 find_jacobian(const hexa_model *model, int index, hexa_vec3 *columns) {
    const hexa_model_leg *leg = &model->legs[index];
    hexa_pose poses[HEXA_MAX_LINKS];
    hx_mechanism_place(&model->mechanism, poses);
    hexa_vec3 foot = hexa_pose_apply(poses[leg->foot_link], leg->foot);
    for (int j = 0; j < leg->joint_count; j++) {
        columns[j] = hexa_vec3_make(0, 0, 0);
    }
    for (int j = 0; j < leg->joint_count; j++) {
        int link = leg->first_joint + j + 1;
        hexa_vec3 axis = hexa_quat_rotate(poses[link].rotation,
                                          hexa_vec3_normalize(model->mechanism.links[link].axis));
        hexa_vec3 motion = hexa_vec3_cross(axis, hexa_vec3_sub(foot, poses[link].position));
        hexa_link_coupling coupling = hx_coupling_of(&model->mechanism, link);
        int leader = coupling.leader - 1 - leg->first_joint;
        bool follows = leader >= 0 && leader < leg->joint_count;
        hexa_vec3 *column = &columns[follows ? leader : j];
        *column = hexa_vec3_add_scaled(*column, motion,
                                       (follows ? coupling.ratio : 1) / model->info.leg_length);
    }
    return foot;
}

// Inverts a Jacobian by damped least squares, so that a direction in which the foot cannot move
// takes no large angles. Height counts for more than horizontal position.
static void invert(const hexa_vec3 *columns, int count, hexa_vec3 *rows) {
    const double level = 0.4;
    hexa_inertia square = {
        .xx = DAMPING * DAMPING, .yy = DAMPING * DAMPING, .zz = DAMPING * DAMPING};
    for (int j = 0; j < count; j++) {
        hexa_vec3 c = rows[j] =
            hexa_vec3_make(level * columns[j].x, level * columns[j].y, columns[j].z);
        square =
            (hexa_inertia){square.xx + c.x * c.x, square.yy + c.y * c.y, square.zz + c.z * c.z,
                           square.xy + c.x * c.y, square.xz + c.x * c.z, square.yz + c.y * c.z};
    }
    hexa_inertia inverse = hx_inertia_invert(&square);
    for (int j = 0; j < count; j++) {
        hexa_vec3 row = hx_inertia_apply(&inverse, rows[j]);
        rows[j] = hexa_vec3_make(level * row.x, level * row.y, row.z);
    }
}

hx_foot_space hx_foot_space_of(const hexa_model *model, double action_scale) {
    hx_foot_space space = {.leg_count = model->info.leg_count,
                           .joint_count = model->info.leg_joint_count};
    for (int i = 0; i < space.leg_count; i++) {
        const hexa_model_leg *leg = &model->legs[i];
        hexa_vec3 columns[HEXA_MAX_LEG_JOINTS];
        find_jacobian(model, i, columns);
        invert(columns, leg->joint_count, space.actions + leg->first_joint);
        for (int j = leg->first_joint; j < leg->first_joint + leg->joint_count; j++) {
            space.legs[j] = i;
            space.actions[j] = hexa_vec3_scale(space.actions[j], 1 / action_scale);
        }
    }
    return space;
}

bool hx_steps_sideways(const hexa_model *model) {
    hx_foot_space space = hx_foot_space_of(model, 1);
    double sum = 0;
    for (int i = 0; i < space.leg_count; i++) {
        hexa_vec3 columns[HEXA_MAX_LEG_JOINTS];
        find_jacobian(model, i, columns);
        for (int j = 0; j < model->legs[i].joint_count; j++) {
            sum += columns[j].y * space.actions[model->legs[i].first_joint + j].y;
        }
    }
    return sum > LEAST_SIDESTEP * space.leg_count;
}

// The tallest step that the terrain has, m.
static double find_roughness(const hexa_terrain *terrain) {
    hexa_terrain_grid_def grid = {0};
    double tallest = 0;
    for (int i = 0;
         terrain && hexa_terrain_get_def(terrain, &grid) == HEXA_OK && i < grid.kind_count; i++) {
        bool stepped = grid.kinds[i].kind >= HEXA_TERRAIN_STAIRS;
        tallest = hx_max(tallest, stepped ? fabs(grid.kinds[i].amount) : 0);
    }
    return tallest;
}

static void add(double *leg_weights, int input, hexa_vec3 motion, double factor) {
    leg_weights[input] += factor * motion.x;
    leg_weights[HX_LINEAR_INPUTS + input] += factor * motion.y;
    leg_weights[2 * HX_LINEAR_INPUTS + input] += factor * motion.z;
}

// Neighbouring legs are half a stride apart. A foot is lifted by the first terms of a half wave's
// Fourier series, and swings to and fro by the clock's cosine.
void hx_first_guess(const hexa_task_def *task, double *foot_weights) {
    const hexa_model *model = task->model;
    double length = model->info.leg_length;
    hexa_vec3 lift = {0, 0, LIFT + hx_min(find_roughness(task->terrain) / length, 2 * LIFT)};
    for (int leg = 0; leg < model->info.leg_count; leg++) {
        double *own = foot_weights + (ptrdiff_t)3 * leg * HX_LINEAR_INPUTS;
        double side = leg % 2 ? -1 : 1;
        hexa_vec3 columns[HEXA_MAX_LEG_JOINTS];
        hexa_vec3 foot = find_jacobian(model, leg, columns);
        hexa_vec3 around = {-foot.y, foot.x, 0};
        double swing = -side / (4 * task->clock_rate * length);
        add(own, 0, lift, 1 / HEXA_PI);
        add(own, 1, lift, side / 2);
        add(own, 4, lift, -2 / (3 * HEXA_PI));
        add(own, HX_AT_COMMAND_WAVES + 1, (hexa_vec3){task->top.vx, 0, 0}, swing);
        add(own, HX_AT_COMMAND_WAVES + 5, (hexa_vec3){0, task->top.vy, 0}, swing);
        add(own, HX_AT_COMMAND_WAVES + 9, around, task->top.wz * swing);
        add(own, HX_LINEAR_INPUTS - 1, around, STEERING * task->clock_rate * swing / 2);
    }
}

void hx_joint_weights(const hx_foot_space *space, const double *foot_weights, float *weights) {
    for (int j = 0; j < space->joint_count; j++) {
        const double *own = foot_weights + (ptrdiff_t)3 * space->legs[j] * HX_LINEAR_INPUTS;
        for (int i = 0; i < HX_LINEAR_INPUTS; i++) {
            hexa_vec3 motion = {own[i], own[HX_LINEAR_INPUTS + i], own[2 * HX_LINEAR_INPUTS + i]};
            *weights++ = (float)hexa_vec3_dot(space->actions[j], motion);
        }
    }
}

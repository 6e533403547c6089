// Copies that the lanes do not model: each is a multibody in a world of its own.
#include <hexa/body.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "batch/batch.h"

#define MOST_FRICTION 1000 // of a material

typedef struct copy_world {
    hexa_world *world;
    hexa_multibody_id robot;
} copy_world;

// It keeps what was read after the last step that went well.
struct hx_copy_group {
    const hx_copy_plan *plan;
    copy_world home;
    hexa_copy_state state;
    hexa_vec3 foot_forces[HEXA_MAX_LEGS];
    hexa_servo_state joints[];
};

static int joint_count(const hx_copy_group *group) {
    return group->plan->robot.link_count - 1;
}

static hexa_status create_worker(const hx_copy_plan *plan, hx_copy_worker **worker) {
    (void)plan;
    *worker = NULL;
    return HEXA_OK;
}

static void destroy_worker(hx_copy_worker *worker) {
    (void)worker;
}

static hexa_status create_group(const hx_copy_plan *plan, hx_copy_group **group) {
    *group = calloc(1, sizeof **group + (size_t)plan->robot.link_count * sizeof(hexa_servo_state));
    if (!*group) {
        return hx_fail_memory();
    }
    (*group)->plan = plan;
    return HEXA_OK;
}

static void destroy_group(hx_copy_group *group) {
    if (group) {
        hexa_world_destroy(group->home.world);
        free(group);
    }
}

static hexa_body_id link_of(const hx_copy_group *group, int link) {
    hexa_body_id body = {0};
    hexa_multibody_get_link(group->home.world, group->home.robot, link, &body);
    return body;
}

static void observe_contacts(hx_copy_group *group) {
    const hx_copy_plan *plan = group->plan;
    for (int link = 0, leg = 0; link < plan->robot.link_count; link++) {
        hexa_vec3 force = {0, 0, 0};
        hexa_body_get_contact_force(group->home.world, link_of(group, link), &force);
        if (leg < plan->leg_count && plan->feet[leg].link == link) {
            group->foot_forces[leg++] = force;
        } else if (hexa_vec3_dot(force, force) > 0) {
            group->state.grounded = true;
        }
    }
}

static hexa_status observe(hx_copy_group *group) {
    const hexa_world *world = group->home.world;
    hexa_body_state base;
    hexa_world_stats stats;
    HX_TRY(hexa_body_get_state(world, link_of(group, 0), &base));
    HX_TRY(hexa_world_get_stats(world, &stats));
    HX_TRY(hexa_multibody_get_servo_states(world, group->home.robot, group->joints,
                                           joint_count(group)));
    hexa_vec3 swing =
        hexa_vec3_cross(base.angular_velocity, hexa_vec3_sub(base.pose.position, base.center));
    group->state = (hexa_copy_state){.pose = base.pose,
                                     .linear_velocity = hexa_vec3_add(base.linear_velocity, swing),
                                     .angular_velocity = base.angular_velocity,
                                     .time = stats.time,
                                     .unconverged = (int)stats.unconverged,
                                     .grounded = group->state.grounded};
    for (int j = 0; j < joint_count(group); j++) {
        group->state.work += group->joints[j].work;
        group->state.positive_work += group->joints[j].positive_work;
        group->state.charge += group->joints[j].charge;
    }
    observe_contacts(group);
    return HEXA_OK;
}

// A pair's friction is the geometric mean of its sides'.
static hexa_status add_ground(hexa_world *world, const hx_copy_plan *plan, double friction_scale) {
    for (int i = 0; i < plan->ground_count; i++) {
        hexa_shape_def shape = plan->ground[i];
        shape.material.friction =
            hx_min(shape.material.friction * friction_scale * friction_scale, MOST_FRICTION);
        HX_TRY(hexa_shape_create(world, HEXA_BODY_WORLD, &shape, NULL));
    }
    return HEXA_OK;
}

static hexa_status add_robot(copy_world *home, const hx_copy_plan *plan,
                             const hx_copy_start *start) {
    hexa_link_def links[HEXA_MAX_LINKS];
    hexa_actuator units[HEXA_MAX_LINKS];
    hexa_multibody_def robot = plan->robot;
    for (int i = 0; i < robot.link_count; i++) {
        links[i] = robot.links[i];
        links[i].mass = hexa_mass_scale(links[i].mass, hx_copy_mass_scale(i, start->def));
        if (plan->actuator) {
            units[i] = hx_copy_actuator(plan, start->def, i - 1);
            links[i].actuator = &units[i];
        }
        links[i].angle = i > 0 ? start->angles[i - 1] : 0;
    }
    robot.links = links;
    robot.pose = start->pose;
    HX_TRY(hexa_multibody_create(home->world, &robot, &home->robot));
    for (int j = 0; j < robot.link_count - 1; j++) {
        hexa_servo servo;
        HX_TRY(hexa_multibody_get_servo(home->world, home->robot, j, &servo));
        HX_TRY(hexa_multibody_set_servo(home->world, home->robot, j,
                                        hx_copy_servo(servo, start->def)));
        HX_TRY(plan->mode == HEXA_SERVO_POSITION
                   ? HEXA_OK
                   : hexa_multibody_set_command(home->world, home->robot, j, plan->mode, 0));
    }
    return HEXA_OK;
}

static hexa_status build_world(copy_world *home, const hx_copy_plan *plan,
                               const hx_copy_start *start) {
    HX_TRY(hexa_world_create(&plan->world, &home->world));
    HX_TRY(add_ground(home->world, plan, start->def->friction_scale));
    return add_robot(home, plan, start);
}

// A new world makes a run depend on nothing that went before it.
static hexa_status reset(hx_copy_group *group, int lane, const hx_copy_start *start) {
    (void)lane;
    copy_world home = {0};
    hexa_status status = build_world(&home, group->plan, start);
    if (status != HEXA_OK) {
        hexa_world_destroy(home.world);
        return status;
    }
    hexa_world_destroy(group->home.world);
    group->home = home;
    group->state.grounded = false;
    return observe(group);
}

static void command(hx_copy_group *group, int lane, const double *commands, int count) {
    (void)lane;
    if (!group->state.stopped) {
        hexa_multibody_set_commands(group->home.world, group->home.robot, group->plan->mode,
                                    commands, count);
    }
}

static hexa_status step(hx_copy_worker *worker, hx_copy_group *group, const hx_copy_push *push,
                        double substep, int substep_count) {
    (void)worker;
    if (group->state.stopped) {
        return HEXA_OK;
    }
    hexa_world *world = group->home.world;
    if (push) {
        HX_TRY(hexa_body_apply_force(world, link_of(group, 0), push->force));
        HX_TRY(hexa_body_apply_torque(world, link_of(group, 0), push->torque));
    }
    hexa_status status = hexa_world_step(world, substep * substep_count);
    if (status == HEXA_OK) {
        return observe(group);
    }
    group->state.stopped = true;
    return status == HEXA_ERROR_DIVERGED ? HEXA_OK : status;
}

static void read_state(const hx_copy_group *group, int lane, hexa_copy_state *state) {
    (void)lane;
    *state = group->state;
}

static void read_joints(const hx_copy_group *group, int lane, double *angles, double *speeds,
                        double *torques) {
    (void)lane;
    for (int j = 0; j < joint_count(group); j++) {
        if (angles) {
            angles[j] = group->joints[j].angle;
        }
        if (speeds) {
            speeds[j] = group->joints[j].speed;
        }
        if (torques) {
            torques[j] = group->joints[j].torque;
        }
    }
}

static void read_feet(const hx_copy_group *group, int lane, hexa_vec3 *forces) {
    (void)lane;
    memcpy(forces, group->foot_forces, (size_t)group->plan->leg_count * sizeof *forces);
}

const hx_copy_engine hx_worlds = {.lanes = 1,
                                  .create_worker = create_worker,
                                  .destroy_worker = destroy_worker,
                                  .create_group = create_group,
                                  .destroy_group = destroy_group,
                                  .reset = reset,
                                  .command = command,
                                  .step = step,
                                  .read_state = read_state,
                                  .read_joints = read_joints,
                                  .read_feet = read_feet};

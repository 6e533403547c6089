// Copies that the lanes do not model: each is a multibody in a world of its own.
#include <hexa/body.h>
#include <hexa/snapshot.h>
#include <string.h>

#include "base/memory.h"
#include "base/scalar.h"
#include "batch/batch.h"

#define MOST_FRICTION 1000 // of a material
#define MOST_CONTACTS 256  // that are searched for one with the ground

typedef struct copy_world {
    hexa_world *world;
    hexa_multibody_id robot;
} copy_world;

// It keeps what was read after the last step that went well.
struct hx_copy_group {
    const hx_copy_plan *plan;
    copy_world home;
    hexa_copy_def scales; // that its world was built with; it keeps no pointers
    hexa_copy_state state;
    hx_foot_motion feet[HEXA_MAX_LEGS];
    hexa_joint_variation *variations; // that its world was built with
    hexa_vec3 *forces;                // of each link's contacts
    hexa_servo_state *joints;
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

static void destroy_group(hx_copy_group *group) {
    if (group) {
        hexa_world_destroy(group->home.world);
        hx_free(group->variations);
        hx_free(group->forces);
        hx_free(group->joints);
        hx_free(group);
    }
}

static hexa_status create_group(const hx_copy_plan *plan, hx_copy_group **group) {
    hx_copy_group *made = hx_allocate(1, sizeof *made);
    if (!made) {
        return hx_fail_memory();
    }
    size_t links = (size_t)plan->robot.link_count;
    made->plan = plan;
    made->variations = hx_allocate(links, sizeof *made->variations);
    made->forces = hx_allocate(links, sizeof *made->forces);
    made->joints = hx_allocate(links, sizeof *made->joints);
    if (!made->variations || !made->forces || !made->joints) {
        destroy_group(made);
        return hx_fail_memory();
    }
    *group = made;
    return HEXA_OK;
}

static hexa_body_id link_of(const hx_copy_group *group, int link) {
    hexa_body_id body = {0};
    hexa_multibody_get_link(group->home.world, group->home.robot, link, &body);
    return body;
}

static bool bears_on_ground(const hx_copy_group *group, hexa_body_id link) {
    hexa_contact contacts[MOST_CONTACTS];
    int count = 0;
    hexa_world_get_contacts(group->home.world, contacts, MOST_CONTACTS, &count);
    for (const hexa_contact *own = contacts;
         own < contacts + (count < MOST_CONTACTS ? count : MOST_CONTACTS); own++) {
        bool is_a = hexa_id_equal(own->body_a.id, link.id);
        if ((is_a || hexa_id_equal(own->body_b.id, link.id)) &&
            hexa_id_equal((is_a ? own->body_b : own->body_a).id, HEXA_BODY_WORLD.id) &&
            hexa_vec3_dot(own->force, own->force) > 0) {
            return true;
        }
    }
    return false;
}

// Links that touch only each other are not grounded.
static bool is_grounded(const hx_copy_group *group) {
    const hx_copy_plan *plan = group->plan;
    for (int link = 0; link < plan->robot.link_count; link++) {
        hexa_vec3 force = {0, 0, 0};
        hexa_body_id body = link_of(group, link);
        hexa_body_get_contact_force(group->home.world, body, &force);
        if (hexa_vec3_dot(force, force) > 0 && !plan->is_foot[link] &&
            (!plan->robot.self_collision || bears_on_ground(group, body))) {
            return true;
        }
    }
    return false;
}

static hexa_vec3 velocity_at(const hexa_body_state *body, hexa_vec3 point) {
    return hexa_vec3_add(
        body->linear_velocity,
        hexa_vec3_cross(body->angular_velocity, hexa_vec3_sub(point, body->center)));
}

static hexa_status observe_links(hx_copy_group *group) {
    const hx_copy_plan *plan = group->plan;
    const hexa_world *world = group->home.world;
    for (int link = 0; link < plan->robot.link_count; link++) {
        HX_TRY(hexa_body_get_contact_force(world, link_of(group, link), &group->forces[link]));
    }
    for (int leg = 0; leg < plan->leg_count; leg++) {
        hexa_body_state link;
        HX_TRY(hexa_body_get_state(world, link_of(group, plan->feet[leg].link), &link));
        hexa_vec3 foot = hexa_pose_apply(link.pose, plan->feet[leg].center);
        group->feet[leg] = (hx_foot_motion){
            hexa_pose_unapply(group->state.pose, foot),
            hexa_quat_unrotate(group->state.pose.rotation, velocity_at(&link, foot))};
    }
    return HEXA_OK;
}

static hexa_status observe(hx_copy_group *group) {
    const hexa_world *world = group->home.world;
    hexa_body_state base;
    hexa_world_stats stats;
    HX_TRY(hexa_body_get_state(world, link_of(group, 0), &base));
    HX_TRY(hexa_world_get_stats(world, &stats));
    HX_TRY(hexa_multibody_get_servo_states(world, group->home.robot, group->joints,
                                           joint_count(group)));
    group->state = (hexa_copy_state){.pose = base.pose,
                                     .linear_velocity = velocity_at(&base, base.pose.position),
                                     .angular_velocity = base.angular_velocity,
                                     .time = stats.time,
                                     .unconverged = (int)stats.unconverged,
                                     .grounded = group->state.grounded};
    for (int j = 0; j < joint_count(group); j++) {
        group->state.work += group->joints[j].work;
        group->state.positive_work += group->joints[j].positive_work;
        group->state.charge += group->joints[j].charge;
    }
    return observe_links(group);
}

// A pair's friction is the geometric mean of its sides'.
static hexa_status add_ground(hexa_world *world, const hx_copy_plan *plan, double friction_scale) {
    for (int i = 0; i < plan->ground.count; i++) {
        hexa_shape_def shape = plan->ground.shapes[i];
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
    links[0].mass.center = hx_copy_center(plan, start->def);
    robot.links = links;
    robot.pose = start->pose;
    HX_TRY(hexa_multibody_create(home->world, &robot, &home->robot));
    for (int j = 0; j < robot.link_count - 1; j++) {
        hexa_servo servo;
        HX_TRY(hexa_multibody_get_servo(home->world, home->robot, j, &servo));
        HX_TRY(hexa_multibody_set_servo(home->world, home->robot, j,
                                        hx_copy_servo(servo, start->def, j)));
        HX_TRY(plan->mode == HEXA_SERVO_POSITION
                   ? HEXA_OK
                   : hexa_multibody_set_command(home->world, home->robot, j, plan->mode, 0));
    }
    return hexa_multibody_set_velocity(
        home->world, home->robot, hx_copy_center_velocity(plan, start),
        start->def->angular_velocity, start->speeds, robot.link_count - 1);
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
    group->scales = *start->def;
    for (int j = 0; j < joint_count(group); j++) {
        group->variations[j] = hx_copy_variation(start->def, j);
    }
    group->scales.angles = group->scales.speeds = NULL;
    group->scales.joints = NULL;
    group->scales.gait = NULL;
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

static hexa_status take_substep(hx_copy_group *group, const hx_copy_push *push, double seconds) {
    hexa_world *world = group->home.world;
    if (push) {
        HX_TRY(hexa_body_apply_force(world, link_of(group, 0), push->force));
        HX_TRY(hexa_body_apply_torque(world, link_of(group, 0), push->torque));
    }
    HX_TRY(hexa_world_step(world, seconds));
    group->state.grounded = group->state.grounded || is_grounded(group);
    return HEXA_OK;
}

static hexa_status step(hx_copy_worker *worker, hx_copy_group *group, const hx_copy_push *push,
                        double substep, int substep_count, const hx_copy_group *next) {
    (void)next;
    (void)worker;
    if (group->state.stopped) {
        return HEXA_OK;
    }
    hexa_status status = HEXA_OK;
    for (int i = 0; i < substep_count && status == HEXA_OK; i++) {
        status = take_substep(group, push, substep);
    }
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

static hexa_vec3 read_force(const hx_copy_group *group, int lane, int link) {
    (void)lane;
    return group->forces[link];
}

static void read_feet(hx_copy_worker *worker, const hx_copy_group *group,
                      hx_foot_motion feet[][HEXA_MAX_LEGS]) {
    (void)worker;
    memcpy(feet[0], group->feet, sizeof group->feet);
}

// A world of the saved scales is built, for the snapshot to fill.
static hexa_status rebuild(hx_copy_group *group, const hexa_copy_def *scales) {
    hx_copy_start start = {.def = scales, .pose = hexa_pose_identity()};
    for (int j = 0; j < joint_count(group); j++) {
        start.angles[j] = group->plan->robot.links[j + 1].angle;
    }
    return reset(group, 0, &start);
}

// A world that has diverged has no snapshot, and needs none: its copy stays as it was last read.
static hexa_status transfer(hx_copy_group *group, int lane, hx_stream *stream) {
    (void)lane;
    hexa_copy_def scales = group->scales;
    HX_TRANSFER(stream, scales);
    size_t joints = (size_t)joint_count(group);
    hx_transfer(stream, group->variations, joints * sizeof *group->variations);
    scales.joints = group->variations;
    HX_TRY(hx_is_restoring(stream) ? rebuild(group, &scales) : HEXA_OK);
    HX_TRANSFER(stream, group->state);
    HX_TRANSFER(stream, group->feet);
    hx_transfer(stream, group->forces, (joints + 1) * sizeof *group->forces);
    hx_transfer(stream, group->joints, joints * sizeof *group->joints);
    if (group->state.stopped) {
        return HEXA_OK;
    }
    hexa_world *world = group->home.world;
    size_t at = stream->offset;
    if (hx_is_restoring(stream)) {
        return hexa_world_restore_snapshot(world, stream->from + at, stream->size - at);
    }
    size_t size = 0;
    HX_TRY(hexa_world_get_snapshot_size(world, &size));
    stream->offset += size;
    return stream->to ? hexa_world_save_snapshot(world, stream->to + at, size, NULL) : HEXA_OK;
}

const hx_copy_engine hx_worlds = {.lanes = 1,
                                  .create_worker = create_worker,
                                  .destroy_worker = destroy_worker,
                                  .create_group = create_group,
                                  .destroy_group = destroy_group,
                                  .reset = reset,
                                  .command = command,
                                  .step = step,
                                  .transfer = transfer,
                                  .read_state = read_state,
                                  .read_joints = read_joints,
                                  .read_force = read_force,
                                  .read_feet = read_feet};

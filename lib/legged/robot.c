// A gait bound to a multibody, as a part of a world.
#include "legged/robot.h"

#include <hexa/body.h>
#include <hexa/policy_file.h>
#include <hexa/world.h>
#include <string.h>

#include "base/check.h"
#include "legged/binding.h"
#include "legged/model.h"
#include "legged/stance.h"
#include "physics/multibody/multibody.h"
#include "physics/pool.h"

#define MOST_ANGLE 1e6 // that a watch takes

static void read_contacts(const hx_robot *robot, bool *contacts) {
    double threshold = hx_touch_force(robot->mass);
    for (int leg = 0; leg < robot->leg_count; leg++) {
        hexa_vec3 force = {0, 0, 0};
        hexa_body_get_contact_force(robot->part.world, robot->feet[leg], &force);
        contacts[leg] = hexa_vec3_dot(force, force) > threshold * threshold;
    }
}

static hexa_vec3 find_up(const hexa_world *world) {
    hexa_world_def def;
    hexa_world_get_def(world, &def);
    return hexa_vec3_normalize(hexa_vec3_scale(def.gravity, -1));
}

static hexa_gait_senses sense(const hx_robot *robot, hexa_pose base, hexa_vec3 up) {
    hexa_gait_senses senses = {.has_contacts = robot->foot_switches};
    if (robot->foot_switches) {
        read_contacts(robot, senses.contacts);
    }
    if (robot->imu) {
        hx_sense_attitude(&senses, base.rotation, up);
    }
    return senses;
}

static const double *read_angles(const hx_robot *robot, double *angles) {
    const hx_multibody *multibody = (const hx_multibody *)robot->part.host;
    for (int j = 0; j < robot->leg_joint_count; j++) {
        angles[j] = hx_clamp(multibody->state->joints[j].angle, -MOST_ANGLE, MOST_ANGLE);
    }
    return angles;
}

static void follow_leaders(hx_robot *robot) {
    for (int i = 0; i < robot->mimic_count; i++) {
        const hx_mimic *mimic = &robot->mimics[i];
        hexa_servo_state leader;
        hexa_multibody_get_servo_state(robot->part.world, robot->multibody, mimic->leader, &leader);
        double angle = leader.mode == HEXA_SERVO_POSITION ? leader.command : leader.angle;
        hexa_multibody_set_command(robot->part.world, robot->multibody, mimic->joint,
                                   HEXA_SERVO_POSITION, mimic->ratio * angle + mimic->offset);
    }
}

static void command_servos(hx_robot *robot, const double *angles) {
    hexa_world *world = robot->part.world;
    int count = robot->leg_joint_count;
    if (count == robot->joint_count) {
        hexa_multibody_set_commands(world, robot->multibody, HEXA_SERVO_POSITION, angles, count);
        return;
    }
    for (int j = 0; j < count; j++) {
        hexa_multibody_set_command(world, robot->multibody, j, HEXA_SERVO_POSITION, angles[j]);
    }
    follow_leaders(robot);
}

static void step_policy(hx_robot *robot, hexa_quat rotation, hexa_vec3 up) {
    const hx_tree_state *state = ((const hx_multibody *)robot->part.host)->state;
    double angles[HEXA_MAX_GAIT_JOINTS];
    double speeds[HEXA_MAX_GAIT_JOINTS];
    int count = robot->leg_joint_count;
    for (int j = 0; j < count; j++) {
        speeds[j] = state->joints[j].speed;
    }
    hexa_imu imu = {0};
    hexa_multibody_get_imu(robot->part.world, robot->multibody, &imu);
    hexa_policy_senses senses = {hexa_quat_unrotate(rotation, hexa_vec3_scale(up, -1)),
                                 imu.angular_velocity, read_angles(robot, angles), speeds};
    if (hexa_policy_step(robot->policy, &robot->policy_state, robot->command, &senses, angles,
                         count) == HEXA_OK) {
        command_servos(robot, angles);
    }
}

static void tick(hx_robot *robot, double dt) {
    hx_fall_view view = {.world = robot->part.world,
                         .base = robot->base,
                         .up = find_up(robot->part.world),
                         .gait = robot->gait,
                         .strides = robot->policy_state.gain > 0,
                         .mass = robot->mass,
                         .radius = robot->radius,
                         .down_height = robot->down_height};
    hexa_body_get_pose(view.world, robot->base, &view.pose);
    hx_fall_update(&robot->fall, &view, dt);
    if (robot->policy) {
        step_policy(robot, view.pose.rotation, view.up);
        return;
    }
    hexa_gait_senses senses = sense(robot, view.pose, view.up);
    double angles[HEXA_MAX_GAIT_JOINTS];
    senses.angles = robot->servo_angles ? read_angles(robot, angles) : NULL;
    hexa_watch_step(robot->watch, robot->gait, dt, &senses);
    hexa_gait_get_angles(robot->gait, angles, robot->leg_joint_count);
    command_servos(robot, angles);
}

// A tick looks ahead: it commands where the joints should be when the next is due.
static void before_substep(hx_part *part, double h) {
    hx_robot *robot = (hx_robot *)part;
    if (robot->tick_period <= h && !robot->policy) {
        tick(robot, h < 1 ? h : 1);
        return;
    }
    while (robot->until_tick < h / 2) {
        tick(robot, robot->tick_period);
        robot->until_tick += robot->tick_period;
    }
    robot->until_tick -= h;
}

static void transfer(hx_part *part, hx_stream *stream) {
    hx_robot *robot = (hx_robot *)part;
    hx_transfer(stream, robot->gait, robot->gait_size);
    hx_transfer(stream, robot->watch, HEXA_WATCH_SIZE);
    HX_TRANSFER(stream, robot->until_tick);
    HX_TRANSFER(stream, robot->fall.time_on_torso);
    HX_TRANSFER(stream, robot->fall.fell);
    HX_TRANSFER(stream, robot->policy_state);
    HX_TRANSFER(stream, robot->command);
}

static void draw_gait(const hx_part *part, const hexa_draw *draw) {
    const hx_robot *robot = (const hx_robot *)part;
    hexa_pose pose;
    if (!robot->policy && hexa_body_get_pose(part->world, robot->base, &pose) == HEXA_OK) {
        hexa_gait_draw(robot->gait, pose, draw);
    }
}

static void destroy(hx_part *part) {
    hx_robot *robot = (hx_robot *)part;
    hx_free(robot->watch);
    hx_free(robot->gait);
    hx_free(robot->first_gait);
    hexa_policy_destroy(robot->policy);
}

const hx_part_class hx_robot_class = {.name = "robot",
                                      .before_substep = before_substep,
                                      .transfer = transfer,
                                      .draw = draw_gait,
                                      .destroy = destroy};

static hexa_status find(const hexa_world *world, hexa_robot_id id, hx_robot **robot) {
    hx_part *part;
    HX_TRY(hx_part_find(world, &hx_robot_class, id.id, &part));
    *robot = (hx_robot *)part;
    return HEXA_OK;
}

hexa_robot_def hexa_robot_def_default(void) {
    return (hexa_robot_def){.cookie = HX_COOKIE(hexa_robot_def),
                            .pose = hexa_pose_identity(),
                            .tick_rate = HEXA_UNLIMITED,
                            .foot_switches = true,
                            .imu = true,
                            .watch = hexa_watch_def_default(),
                            .servo_angles = true};
}

static hexa_status check_def(const hexa_robot_def *def) {
    HX_REQUIRE_DEF(def);
    HX_REQUIRE(def->model);
    HX_TRY(hx_check_pose("pose", def->pose));
    HX_TRY(hx_check(def->tick_rate >= 1, "tick_rate", "must be at least 1", def->tick_rate));
    HX_REQUIRE_DEF(&def->watch);
    HX_TRY(def->actuator ? hx_check_actuator(def->actuator) : HEXA_OK);
    HX_TRY(def->policy ? hexa_policy_check_robot(def->policy, def->model) : HEXA_OK);
    const hexa_gait_def *gait = def->gait ? def->gait : &def->model->gait;
    size_t size = 0;
    HX_TRY(hexa_gait_size(gait, &size));
    return hx_check_gait_fits(gait, &def->model->gait);
}

// Where a gait that is about to start holds the base, over the ground at `ground`.
static hexa_pose base_pose(const hexa_gait *gait, hexa_pose ground) {
    hexa_gait_state state;
    hexa_gait_get_state(gait, &state);
    ground.rotation = hexa_quat_normalize(ground.rotation);
    return hexa_pose_mul(ground, state.body);
}

static hexa_status spawn(hexa_world *world, const hexa_robot_def *def, const hexa_gait *gait,
                         hexa_multibody_id *multibody) {
    const hexa_model *model = def->model;
    double angles[HEXA_MAX_GAIT_JOINTS];
    HX_TRY(hexa_gait_get_angles(gait, angles, model->info.leg_joint_count));
    hexa_link_def links[HEXA_MAX_LINKS];
    memcpy(links, model->mechanism.links, (size_t)model->info.link_count * sizeof links[0]);
    for (int j = 0; j < model->info.leg_joint_count; j++) {
        links[j + 1].angle = angles[j];
        if (def->solver == HEXA_SOLVER_ODE) { // which has no couplings, so the servos keep in step
            links[j + 1].coupling.leader = 0;
        }
    }
    hexa_actuator units[HEXA_MAX_LINKS];
    for (int j = 0; def->actuator && j < model->info.joint_count; j++) {
        HX_TRY(hexa_actuator_sample_unit(def->actuator, def->actuator_seed, j, &units[j]));
        links[j + 1].actuator = &units[j];
    }
    hexa_multibody_def body;
    HX_TRY(hexa_model_get_multibody_def(model, &body));
    body.links = links;
    body.pose = base_pose(gait, def->pose);
    body.solver = def->solver;
    return hexa_multibody_create(world, &body, multibody);
}

static void start_watch(hx_robot *robot) {
    hexa_watch_init(robot->watch, HEXA_WATCH_SIZE, &robot->watch_def, &robot->watch);
}

static void copy_settings(hx_robot *robot, const hexa_robot_def *def) {
    const hexa_model *model = def->model;
    robot->part.object.user = def->user;
    robot->mass = model->info.mass;
    robot->radius = model->info.radius;
    robot->down_height = (model->info.base_height - hx_model_underside(model)) / 2;
    robot->mimic_count = model->mechanism.mimic_count;
    memcpy(robot->mimics, model->mechanism.mimics, sizeof robot->mimics);
    robot->tick_period = def->policy ? def->policy->period : 1 / def->tick_rate;
    robot->foot_switches = def->foot_switches;
    robot->imu = def->imu;
    robot->servo_angles = def->servo_angles && (!def->actuator || def->actuator->reports_angle);
    for (int leg = 0; leg < model->info.leg_count; leg++) {
        hexa_multibody_get_link(robot->part.world, robot->multibody, model->legs[leg].foot_link,
                                &robot->feet[leg]);
    }
}

hexa_status hx_robot_set_up(hx_robot *robot, const hexa_gait *gait) {
    const hx_multibody *multibody = (const hx_multibody *)robot->part.host;
    robot->multibody.id = multibody->object.id;
    robot->base = hx_body_id(multibody->links[0]);
    robot->joint_count = hx_joint_count(multibody);
    hexa_gait_state state;
    HX_TRY(hexa_gait_get_state(gait, &state));
    robot->leg_count = state.leg_count;
    robot->leg_joint_count = state.joint_count;
    HX_TRY(hexa_gait_size(&robot->gait_def, &robot->gait_size));
    robot->watch = hx_allocate(1, HEXA_WATCH_SIZE);
    robot->gait = hx_allocate(1, robot->gait_size);
    robot->first_gait = hx_allocate(1, robot->gait_size);
    if (!robot->watch || !robot->gait || !robot->first_gait) {
        return hx_fail_memory();
    }
    memcpy(robot->gait, gait, robot->gait_size);
    memcpy(robot->first_gait, gait, robot->gait_size);
    start_watch(robot);
    hx_world_restructure(robot->part.world, robot->gait_size);
    return HEXA_OK;
}

static hexa_status attach(hexa_world *world, const hexa_robot_def *def, hexa_multibody_id multibody,
                          const hexa_gait_def *gait_def, const hexa_gait *gait, hexa_robot_id *id) {
    hx_object *host;
    hx_part *part;
    HX_TRY(hx_object_find(world, HX_MULTIBODY, multibody.id, "multibody", &host));
    HX_TRY(hx_part_create(world, &hx_robot_class, sizeof(hx_robot), host, &part));
    hx_robot *robot = (hx_robot *)part;
    robot->gait_def = *gait_def;
    robot->watch_def = def->watch;
    HX_TRY(hx_robot_set_up(robot, gait));
    HX_TRY(def->policy ? hexa_policy_copy(def->policy, &robot->policy) : HEXA_OK);
    copy_settings(robot, def);
    id->id = part->object.id;
    return HEXA_OK;
}

hexa_status hexa_robot_create(hexa_world *world, const hexa_robot_def *def, hexa_robot_id *robot) {
    HX_TRY(hx_world_check(world));
    HX_TRY(check_def(def));
    HX_REQUIRE(robot);
    hexa_gait_def gait_def;
    HX_TRY(hexa_model_get_gait_def_for_actuator(def->model, def->actuator, &gait_def));
    gait_def = def->gait ? *def->gait : gait_def;
    hexa_gait *gait;
    HX_TRY(hexa_gait_create(&gait_def, &gait));
    hexa_multibody_id multibody;
    hexa_status status = spawn(world, def, gait, &multibody);
    if (status == HEXA_OK) {
        status = attach(world, def, multibody, &gait_def, gait, robot);
        if (status != HEXA_OK) {
            hexa_multibody_destroy(world, multibody);
        }
    }
    hexa_gait_destroy(gait);
    return status;
}

hexa_status hexa_robot_destroy(hexa_world *world, hexa_robot_id robot) {
    hx_robot *found;
    HX_TRY(find(world, robot, &found));
    return hexa_multibody_destroy(world, found->multibody);
}

bool hexa_robot_exists(const hexa_world *world, hexa_robot_id robot) {
    return hx_part_class_of(world, robot.id) == &hx_robot_class;
}

hexa_status hexa_robot_reset(hexa_world *world, hexa_robot_id robot, hexa_pose pose) {
    hx_robot *found;
    HX_TRY(find(world, robot, &found));
    HX_TRY(hx_check_pose("pose", pose));
    HX_TRY(hexa_multibody_reset(world, found->multibody, base_pose(found->first_gait, pose), NULL,
                                found->joint_count));
    memcpy(found->gait, found->first_gait, found->gait_size);
    start_watch(found);
    found->until_tick = 0;
    found->fall = (hx_fall){0};
    found->policy_state = (hexa_policy_state){0};
    found->command = (hexa_gait_velocity){0, 0, 0};
    return HEXA_OK;
}

hexa_status hexa_robot_set_velocity(hexa_world *world, hexa_robot_id robot,
                                    hexa_gait_velocity velocity) {
    hx_robot *found;
    HX_TRY(hx_world_check(world));
    HX_TRY(find(world, robot, &found));
    HX_TRY(hexa_gait_set_velocity(found->gait, velocity));
    found->command = velocity;
    return HEXA_OK;
}

hexa_status hexa_robot_get_state(const hexa_world *world, hexa_robot_id robot,
                                 hexa_robot_state *state) {
    hx_robot *found;
    HX_TRY(find(world, robot, &found));
    HX_REQUIRE(state);
    hexa_body_state base;
    HX_TRY(hexa_body_get_state(world, found->base, &base));
    *state = (hexa_robot_state){
        .pose = base.pose, .angular_velocity = base.angular_velocity, .fell = found->fall.fell};
    state->linear_velocity =
        hx_body_velocity_at(((const hx_multibody *)found->part.host)->links[0], base.pose.position);
    read_contacts(found, state->contacts);
    return HEXA_OK;
}

hexa_status hexa_robot_get_gait(hexa_world *world, hexa_robot_id robot, hexa_gait **gait) {
    hx_robot *found;
    HX_TRY(find(world, robot, &found));
    HX_REQUIRE(gait);
    *gait = found->gait;
    return HEXA_OK;
}

hexa_status hexa_robot_get_watch(const hexa_world *world, hexa_robot_id robot,
                                 const hexa_watch **watch) {
    hx_robot *found;
    HX_TRY(find(world, robot, &found));
    HX_REQUIRE(watch);
    *watch = found->watch;
    return HEXA_OK;
}

hexa_status hexa_robot_get_multibody(const hexa_world *world, hexa_robot_id robot,
                                     hexa_multibody_id *multibody) {
    hx_robot *found;
    HX_TRY(find(world, robot, &found));
    HX_REQUIRE(multibody);
    *multibody = found->multibody;
    return HEXA_OK;
}

hexa_status hexa_robot_get_user(const hexa_world *world, hexa_robot_id robot, void **user) {
    hx_robot *found;
    HX_TRY(find(world, robot, &found));
    HX_REQUIRE(user);
    *user = found->part.object.user;
    return HEXA_OK;
}

hexa_status hexa_robot_set_user(hexa_world *world, hexa_robot_id robot, void *user) {
    hx_robot *found;
    HX_TRY(find(world, robot, &found));
    found->part.object.user = user;
    return HEXA_OK;
}

// Saving and loading a robot.
#include <hexa/policy_file.h>
#include <string.h>

#include "base/check.h"
#include "legged/robot.h"
#include "policy/policy.h"

_Static_assert(sizeof(hexa_policy_joint) == 4 * sizeof(float),
               "they are saved as a list of numbers");

static const float *keep_exactly(hx_archive *archive, int tag, const float *values, int count) {
    int kept = count;
    values = hx_keep_list(archive, tag, values, &kept, 1, sizeof(float));
    hx_archive_note(archive, hx_check(kept == count, "layers", "must fit their inputs", kept));
    return values;
}

static void keep_layer(hx_archive *archive, hexa_policy_layer *layer, int input_count) {
    HX_KEEP_INTEGER(archive, 1, layer->output_count, 1, HEXA_MAX_POLICY_WIDTH);
    HX_KEEP_INTEGER(archive, 2, layer->activation, 0, HEXA_ACTIVATION_CLIP);
    layer->weights = keep_exactly(archive, 3, layer->weights, layer->output_count * input_count);
    layer->biases = keep_exactly(archive, 4, layer->biases, layer->output_count);
}

static hexa_status keep_policy(hx_archive *archive, hx_robot *robot) {
    hexa_policy own = robot->policy ? *robot->policy : (hexa_policy){.cookie = HX_COOKIE(own)};
    hexa_policy_layer layers[HEXA_MAX_POLICY_LAYERS] = {{0}};
    for (int i = 0; i < own.layer_count; i++) {
        layers[i] = own.layers[i];
    }
    own.layers = layers;
    HX_KEEP_INTEGER(archive, 1, own.inputs, 0, UINT32_MAX);
    HX_KEEP(archive, 2, HX_CHECKED_LATER, &own.period, &own.clock_rate, HX_VELOCITY_PARTS(own.top));
    own.joints = hx_keep_list(archive, 3, own.joints, &own.joint_count, 4, sizeof(float));
    own.measures = hx_keep_list(archive, 4, own.measures, &own.measure_count, 1, sizeof(float));
    HX_TRY(hx_check_policy_interface(&own));
    HX_TRY(hx_check(own.joint_count == robot->leg_joint_count, "joint_count", "must be the robot's",
                    own.joint_count));
    int count = 0;
    for (; count < HEXA_MAX_POLICY_LAYERS && hx_record_open(archive, 5, count < own.layer_count);
         count++) {
        keep_layer(archive, &layers[count], hx_layer_input_count(&own, count));
        hx_record_close(archive);
    }
    own.layer_count = count;

    hexa_policy_state *state = &robot->policy_state;
    HX_KEEP_FLOATS(archive, 6, 1e3, &state->phase, &state->gain, &state->command[0],
                   &state->command[1], &state->command[2], &state->heading);
    hx_keep_float_array(archive, 7, HX_FAR, state->actions, own.joint_count);
    HX_TRY(hx_archive_status(archive));
    return archive->reading ? hexa_policy_copy(&own, &robot->policy) : HEXA_OK;
}

static hexa_status equip(hx_robot *robot) {
    hexa_gait *gait;
    HX_TRY(hexa_gait_create(&robot->gait_def, &gait));
    hexa_status status = hx_robot_set_up(robot, gait);
    hexa_gait_destroy(gait);
    HX_TRY(status);
    return hx_check(robot->leg_joint_count <= robot->joint_count, "gait",
                    "must have no more joints than its multibody", robot->leg_joint_count);
}

static void keep_mimics(hx_archive *archive, hx_robot *robot) {
    int count = 0;
    for (; count < HEXA_MAX_LINKS && hx_record_open(archive, 5, count < robot->mimic_count);
         count++) {
        hx_mimic *mimic = &robot->mimics[count];
        HX_KEEP_INTEGER(archive, 1, mimic->joint, 0, robot->joint_count - 1);
        HX_KEEP_INTEGER(archive, 2, mimic->leader, 0, robot->joint_count - 1);
        HX_KEEP(archive, 3, HX_FAR, &mimic->ratio, &mimic->offset);
        hx_record_close(archive);
    }
    robot->mimic_count = archive->reading ? count : robot->mimic_count;
}

static hexa_status keep_settings(hx_archive *archive, hx_robot *robot) {
    hexa_watch_def *watch = &robot->watch_def;
    watch->cookie = HX_COOKIE(*watch);
    if (hx_record_open(archive, 1, true)) {
        hx_archive_note(archive, hx_keep_gait_def(archive, &robot->gait_def));
        hx_record_close(archive);
    }
    HX_KEEP_FLAGS(archive, 2, &robot->foot_switches, &robot->imu, &robot->servo_angles,
                  &watch->stop_at_edges, &watch->bypass_faults, &watch->hold_heading);
    HX_KEEP(archive, 3, HX_FINITE, &robot->mass, &robot->radius, &robot->down_height,
            &robot->tick_period);
    HX_TRY(hx_archive_status(archive));
    HX_TRY(archive->reading ? equip(robot) : HEXA_OK);
    for (int leg = 0; leg < robot->leg_count; leg++) {
        hx_keep_id(archive, 4, &robot->feet[leg].id);
    }
    keep_mimics(archive, robot);
    HX_TRY(hx_check_positive("mass", robot->mass));
    return hx_check_fraction("tick_period", robot->tick_period);
}

static hexa_status keep(hx_archive *archive, hx_part *part) {
    hx_robot *robot = (hx_robot *)part;
    HX_TRY(keep_settings(archive, robot));
    HX_KEEP(archive, 6, 2, &robot->until_tick, &robot->fall.time_on_torso);
    HX_KEEP(archive, 7, HEXA_UNLIMITED, HX_VELOCITY_PARTS(robot->command));
    HX_KEEP_FLAGS(archive, 8, &robot->fall.fell);
    if (hx_record_open(archive, 9, true)) {
        hx_archive_note(archive, hx_keep_gait(archive, robot->gait));
        hx_record_close(archive);
    }
    if (hx_record_open(archive, 10, true)) {
        hx_archive_note(archive, hx_keep_watch(archive, robot->watch, robot->gait));
        hx_record_close(archive);
    }
    if (hx_record_open(archive, 11, robot->policy != NULL)) {
        hx_archive_note(archive, keep_policy(archive, robot));
        hx_record_close(archive);
    }
    return hx_check(!robot->policy || robot->tick_period == robot->policy->period, "tick_period",
                    "must be the policy's", robot->tick_period);
}

// The new gait and watch move into the old blocks, which the host may still point at.
static void inherit(hx_part *part, hx_part *former_part) {
    hx_robot *robot = (hx_robot *)part;
    hx_robot *former = (hx_robot *)former_part;
    hexa_watch *watch = robot->watch;
    hexa_gait *gait = robot->gait;
    robot->watch = memcpy(former->watch, watch, HEXA_WATCH_SIZE);
    former->watch = watch;
    if (robot->gait_size == former->gait_size) {
        robot->gait = memcpy(former->gait, gait, robot->gait_size);
        former->gait = gait;
    }
}

const hx_part_format hx_robot_format = {.type = &hx_robot_class,
                                        .hosts = HX_ON(HX_MULTIBODY),
                                        .size = sizeof(hx_robot),
                                        .keep = keep,
                                        .inherit = inherit};

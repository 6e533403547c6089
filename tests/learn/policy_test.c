// Policies: their arithmetic, their files, and robots that they drive.
#include <stdio.h>
#include <string.h>

#include "batch/fleet.h"
#include "support/files.h"

#define HEAD "hexa-policy 1\ninputs command\nperiod 0.02\nclock_rate 2\ntop 1 1 1\n"
#define JOINT "joint 0.5 2 -1 3\n"
#define LAYER "layer 1 linear\nweights 1 2 3\nbiases 0\n"

static hexa_status parse(const char *text, hexa_policy **policy) {
    return hexa_policy_parse(text, strlen(text), "mine.policy", policy);
}

static const hexa_policy_senses LEVEL = {.down = {0, 0, -1}};

Test(policy, each_activation_gives_its_formula) {
    const char *const names[] = {"linear", "relu", "tanh", "elu", "clip"};
    const double outputs[][2] = {{-2, 3}, {0, 3}, {tanh(-2), tanh(3)}, {exp(-2) - 1, 3}, {-1, 1}};
    for (int i = 0; i < HX_COUNT_OF(names); i++) {
        char text[400];
        (void)snprintf(text, sizeof text,
                       HEAD JOINT "layer 2 %s\nweights 1 2 3\nweights 0 0 1\nbiases -1 4\n"
                                  "layer 1 linear\nweights 10 1\nbiases 0.5\nend",
                       names[i]);
        hexa_policy *policy;
        assert_ok(parse(text, &policy));
        float action;
        assert_ok(hexa_policy_evaluate(policy, (const float[]){1, 0.5f, -1}, &action, 1));
        assert_near(action, 10 * outputs[i][0] + outputs[i][1] + 0.5, 1e-5);
        hexa_policy_destroy(policy);
    }
}

Test(policy, commands_are_eased_and_cut_and_angles_keep_within_limits) {
    hexa_policy *policy;
    assert_ok(parse(HEAD JOINT LAYER "end", &policy));
    const double asked[] = {0.25, 7, -7};
    const double settled[] = {1, 2.5, -1};
    hexa_policy_state state = {0};
    for (int i = 0; i < 3; i++) {
        double angle = 0;
        for (int step = 0; step < 100; step++) {
            double last = (double)state.command[0];
            assert_ok(hexa_policy_step(policy, &state, (hexa_gait_velocity){asked[i], 0, 0}, &LEVEL,
                                       &angle, 1));
            assert_near(state.command[0], last, 0.03);
        }
        assert_near(angle, settled[i], 1e-6);
    }
    double angle;
    assert_fails(
        hexa_policy_step(policy, &state, (hexa_gait_velocity){NAN, 0, 0}, &LEVEL, &angle, 1),
        HEXA_ERROR_ARGUMENT, "command");
    policy->inputs = HEXA_INPUT_ANGLES;
    assert_fails(hexa_policy_step(policy, &state, (hexa_gait_velocity){0}, &LEVEL, &angle, 1),
                 HEXA_ERROR_ARGUMENT, "senses.angles");
    hexa_policy_destroy(policy);
}

Test(policy, the_clock_turns_at_its_rate_and_rests_with_no_command) {
    hexa_policy *policy;
    assert_ok(parse("hexa-policy 1\ninputs clock\nperiod 0.02\nclock_rate 2\ntop 1 1 1\n"
                    "joint 0 1 -9 9\nlayer 1 linear\nweights 0 1 0 0 2\nbiases 0\nend",
                    &policy));
    hexa_policy_state state = {0};
    double angle = 0;
    for (int step = 1; step <= 200; step++) {
        hexa_gait_velocity command = {0, 0, step <= 100 ? 0.5 : 0};
        assert_ok(hexa_policy_step(policy, &state, command, &LEVEL, &angle, 1));
        double phase = 2 * HEXA_PI * 2 * 0.02 * step;
        if (step > 15 && step <= 100) {
            assert_near(angle, sin(phase) + 2 * cos(2 * phase), 1e-3);
        }
    }
    assert_near(angle, 0, 0);
    hexa_policy_destroy(policy);
}

Test(policy, a_bad_file_is_refused_with_its_cause) {
    const char *const cases[][2] = {{"hexa-policy 2\n", "version"},
                                    {"hexa-gait 1\n", "hexa-policy"},
                                    {HEAD JOINT LAYER, "cut short"},
                                    {HEAD LAYER "end", "joint"},
                                    {HEAD JOINT JOINT LAYER "end", "number of joints"},
                                    {HEAD JOINT LAYER "weights 4\nend", "a weight for each"},
                                    {HEAD JOINT "weights 1\n", "must follow a layer"},
                                    {HEAD "period 1\n", "mine.policy:6"},
                                    {HEAD JOINT "layer 1 swish\n", "swish"},
                                    {HEAD JOINT "layer 257 relu\n", "outputs"},
                                    {HEAD JOINT LAYER "biases inf\n", "billion"},
                                    {HEAD "joint 0 1 2 1\n" LAYER "end", "joints.upper"},
                                    {"hexa-policy 1\ninputs spin clock\n", "order"},
                                    {HEAD JOINT LAYER "end\nend", "after the end"}};
    for (int i = 0; i < HX_COUNT_OF(cases); i++) {
        hexa_policy *policy = NULL;
        assert_true(parse(cases[i][0], &policy) != HEXA_OK && !policy);
        assert_contains(hexa_error_message(), cases[i][1]);
    }
}

// A network of random weights, for the reference robot.
static hexa_policy *random_network(hexa_task **task) {
    static float numbers[HEXA_MAX_POLICY_WIDTH * HEXA_MAX_POLICY_WIDTH];
    uint64_t seed = 1;
    for (int i = 0; i < HX_COUNT_OF(numbers); i++) {
        numbers[i] = (float)hx_random_uniform(&seed, -0.08, 0.08);
    }
    hexa_task_def def;
    assert_ok(hexa_task_def_from_model(fleet_def(1, IN_LANES).model, NULL, &def));
    def.spread = (hexa_task_spread){0};
    assert_ok(hexa_task_create(&def, task));
    const hexa_policy_layer layers[] = {
        {HEXA_MAX_POLICY_WIDTH, HEXA_ACTIVATION_ELU, numbers, numbers},
        {HEXA_MAX_POLICY_WIDTH, HEXA_ACTIVATION_TANH, numbers, numbers},
        {FLEET_JOINTS, HEXA_ACTIVATION_CLIP, numbers, numbers}};
    hexa_policy own;
    hexa_policy *policy;
    assert_ok(hexa_task_get_policy(*task, &own));
    own.layers = layers;
    own.layer_count = HX_COUNT_OF(layers);
    assert_ok(hexa_policy_copy(&own, &policy));
    return policy;
}

Test(policy, a_network_loads_to_the_bits_that_were_saved) {
    hexa_task *task;
    hexa_policy *policy = random_network(&task);
    hexa_policy *again;
    assert_ok(hexa_policy_save(policy, scratch_path("big.policy")));
    assert_ok(hexa_policy_load(scratch_path("big.policy"), &again));
    hexa_task_view view;
    assert_ok(hexa_task_get_view(task, &view));
    float actions[2][FLEET_JOINTS];
    assert_ok(hexa_policy_evaluate(policy, view.observations, actions[0], 1));
    assert_ok(hexa_policy_evaluate(again, view.observations, actions[1], 1));
    for (int j = 0; j < FLEET_JOINTS; j++) {
        assert_near(actions[1][j], actions[0][j], 0);
    }
    assert_ok(hexa_policy_check_robot(again, fleet_def(1, IN_LANES).model));
    assert_fails(hexa_policy_save_c(policy, "no name", scratch_path("a.c")), HEXA_ERROR_ARGUMENT,
                 "identifier");
    hexa_policy_destroy(policy);
    hexa_policy_destroy(again);
    hexa_task_destroy(task);
}

Test(policy, it_is_refused_for_another_robot) {
    hexa_task *task;
    hexa_policy *policy = random_network(&task);
    const char *const causes[] = {"mass", "elsewhere", "number of joints"};
    for (int i = 0; i < HX_COUNT_OF(causes); i++) {
        hexa_model_def def = hexa_model_def_default();
        hexa_model *model;
        def.torso_mass *= i == 0 ? 2 : 1;
        def.segments[2].length += i == 1 ? 0.01 : 0;
        def.segment_count -= i == 2;
        assert_ok(hexa_model_create(&def, &model));
        assert_fails(hexa_policy_check_robot(policy, model), HEXA_ERROR_ARGUMENT, causes[i]);
        hexa_model_destroy(model);
    }
    hexa_policy_destroy(policy);
    hexa_task_destroy(task);
}

static hexa_world *world_with(const hexa_policy *policy, hexa_robot_id *robot) {
    hexa_world_def world_def = hexa_world_def_default();
    hexa_shape_def plane = hexa_shape_def_default();
    hexa_robot_def def = hexa_robot_def_default();
    hexa_world *world;
    plane.geometry = hexa_geometry_plane();
    def.model = fleet_def(1, IN_LANES).model;
    def.policy = policy;
    def.pose.position.z = 1e-5;
    assert_ok(hexa_world_create(&world_def, &world));
    assert_ok(hexa_shape_create(world, HEXA_BODY_WORLD, &plane, NULL));
    assert_ok(hexa_robot_create(world, &def, robot));
    return world;
}

Test(policy, a_network_moves_a_robot_in_a_world_as_it_does_in_its_task) {
    hexa_task *task;
    hexa_policy *policy = random_network(&task);
    hexa_robot_id robot;
    hexa_world *world = world_with(policy, &robot);
    hexa_task_view view;
    hexa_batch *batch;
    assert_ok(hexa_task_get_view(task, &view));
    assert_ok(hexa_task_get_batch(task, &batch));
    const float *asked = view.commands;
    assert_ok(
        hexa_robot_set_velocity(world, robot, (hexa_gait_velocity){asked[0], asked[1], asked[2]}));
    for (int step = 0; step < 50; step++) {
        float actions[FLEET_JOINTS];
        assert_ok(hexa_policy_evaluate(policy, view.observations, actions, 1));
        assert_ok(hexa_task_step(task, actions, FLEET_JOINTS));
    }
    hexa_policy_destroy(policy);
    assert_ok(hexa_world_step(world, 1));
    hexa_robot_state state;
    assert_ok(hexa_robot_get_state(world, robot, &state));
    hexa_pose pose = fleet_state(batch, 0).pose;
    assert_above(angle_between(pose.rotation, hexa_quat_identity()), 0.01);
    assert_below(angle_between(pose.rotation, state.pose.rotation), 5e-4);
    assert_vec3_near(state.pose.position, pose.position, 1e-4);
    hexa_world_destroy(world);
    hexa_task_destroy(task);
}

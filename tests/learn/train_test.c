// The trainer, and the `train` and `walk --policy` examples.
#include <hexa/hexa.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/files.h"
#include "support/program.h"
#include "support/support.h"

#define QUADRUPED HEXA_SOURCE_DIR "/examples/robots/quadruped.xml"

static bool stop_at_two(void *context, int done, int total, double reward) {
    (void)total;
    *(double *)context = reward;
    return done < 2;
}

Test(train, any_threads_learn_the_same_and_it_can_be_stopped) {
    hexa_model *model;
    hexa_task_def task;
    assert_ok(hexa_model_import(QUADRUPED, NULL, &model));
    assert_ok(hexa_task_def_from_model(model, NULL, &task));
    double rewards[2];
    hexa_train_report reports[2];
    for (int i = 0; i < 2; i++) {
        hexa_train_def def = hexa_train_def_default();
        hexa_policy *policy;
        task.thread_count = 1 + i;
        def.task = &task;
        def.directions = 3;
        def.progress = stop_at_two;
        def.context = &rewards[i];
        assert_ok(hexa_train(&def, &policy, &reports[i]));
        assert_equal(reports[i].rounds, 2);
        hexa_policy_destroy(policy);
    }
    assert_near(rewards[1], rewards[0], 0);
    assert_near(reports[1].after.reward, reports[0].after.reward, 0);
    assert_true(reports[0].after.reward != reports[0].before.reward);
    hexa_model_destroy(model);
}

static void learn(const char *robot, const char *options) {
    program_run run =
        run_example("train", "--headless --json --out a.policy %s %s", robot, options);
    assert_equal(run.status, 0);
    assert_above(summary_number(&run, "reward"), summary_number(&run, "first_reward"));
    program_run_free(&run);
}

static void assert_follows(const char *robot, const char *command, double within) {
    program_run run = run_example("walk", "--headless --json --seconds 20 --policy a.policy %s %s",
                                  robot, command);
    bool turns = strstr(command, "--wz") != NULL;
    assert_equal(run.status, 0);
    assert_near(summary_number(&run, turns ? "turned_rad" : "distance_m") /
                    summary_number(&run, turns ? "commanded_rad" : "commanded_m"),
                1, within);
    program_run_free(&run);
}

static const char *corpus_robot(const char *path, const char *options) {
    static char text[4096];
    (void)snprintf(text, sizeof text, "--model '%s/%s' %s", shared_path("corpus/robots"), path,
                   options);
    return text;
}

static bool is_slow(void) {
    return sweep_size(0, 1);
}

Test(train, a_policy_walks_its_own_robot_and_no_other) {
    learn("--model " QUADRUPED, "--rounds 2 --emit-c a.c --seconds 1");
    assert_follows("--model " QUADRUPED, "--vx 0.3 --emit-c b.c", 0.2);
    char *emitted[] = {read_whole_file(scratch_path("a.c"), NULL),
                       read_whole_file(scratch_path("b.c"), NULL)};
    assert_contains(emitted[0], "const hexa_policy robot_policy");
    assert_equal(strcmp(emitted[0], emitted[1]), 0);
    free(emitted[0]);
    free(emitted[1]);
    assert_refused(run_example("walk", "--headless --policy a.policy"), "another robot");
    assert_refused(run_example("walk", "--headless --policy a.policy --gait wave"), "--gait");
    assert_refused(run_example("train", "--headless --terrain cliff"), "edge");
}

Test(train, go2_follows_each_command) {
    const char *robot = corpus_robot("go2/robots/go2_description/urdf/go2.urdf", "");
    if (!is_slow()) {
        cr_skip_test("under --slow");
    }
    const char *const commands[] = {"--vx 0.5", "--vx -0.3", "--vy 0.2", "--wz 0.5"};
    learn(robot, "");
    for (int i = 0; i < HX_COUNT_OF(commands); i++) {
        assert_follows(robot, commands[i], 0.2);
    }
}

Test(train, phantomx_crosses_rough_ground) {
    const char *robot =
        corpus_robot("phantomx/phantomx_description/urdf/phantomx.urdf", "--terrain rough:0.02");
    if (!is_slow()) {
        cr_skip_test("under --slow");
    }
    learn(robot, "--rounds 40");
    assert_follows(robot, "--vx 0.2", 0.2);
}

Test(train, legs_of_two_joints_learn_to_walk) {
    const char *const files[] = {"bittle/models/bittle_esp32.urdf",
                                 "ant/gymnasium/envs/mujoco/assets/ant.xml"};
    if (!is_slow()) {
        cr_skip_test("under --slow");
    }
    for (int i = 0; i < HX_COUNT_OF(files); i++) {
        learn(corpus_robot(files[i], ""), "--rounds 60");
        assert_follows(corpus_robot(files[i], ""), "", 0.2);
    }
}

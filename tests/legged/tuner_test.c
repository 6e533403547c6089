// The tuner through its public calls.
#include "legged/stroll.h"

static hexa_tune_result search(hexa_tune_def def) {
    hexa_model *model = stroll_reference_model();
    hexa_robot_def robot = stroll_def(model);
    def.robot = &robot;
    def.variants = 2;
    hexa_tune_result result;
    assert_ok(hexa_tune(&def, &result));
    hexa_model_destroy(model);
    return result;
}

Test(tuner, saves_energy_or_steadies_the_body_at_the_same_speed) {
    hexa_tune_def def = hexa_tune_def_default();
    def.evaluations = sweep_size(480, 2000);
    def.objectives = HEXA_OBJECTIVE_ENERGY;
    hexa_tune_result thrifty = search(def);
    def.objectives = HEXA_OBJECTIVE_STEADINESS;
    hexa_tune_result steady = search(def);
    assert_below(thrifty.best.cost_of_transport, 0.95 * steady.best.cost_of_transport);
    assert_below(steady.best.shake, 0.95 * thrifty.best.shake);
    assert_above(fmin(thrifty.best.speed, steady.best.speed), 0.95 * steady.original.speed);
}

static bool stop_at_a_hundred(void *context, int done, int total) {
    *(int *)context = total;
    return done < 100;
}

Test(tuner, a_search_that_is_stopped_keeps_its_best) {
    int total = 0;
    hexa_tune_def def = hexa_tune_def_default();
    def.progress = stop_at_a_hundred;
    def.context = &total;
    hexa_tune_result result = search(def);
    assert_equal(total, 2000);
    assert_near(result.evaluations, 150, 50);
    assert_above(result.best.speed, result.original.speed);
}

Test(tuner, a_gait_whose_legs_pass_through_each_other_fails) {
    hexa_model *model = stroll_reference_model();
    hexa_robot_def robot = stroll_def(model);
    hexa_tune_def def = hexa_tune_def_default();
    hexa_gait_def gait;
    hexa_gait_trial trial;
    assert_ok(hexa_model_get_gait_def(model, &gait));
    assert_fails(hexa_tune_try(&def, &gait, &trial), HEXA_ERROR_ARGUMENT, "robot");
    def.robot = &robot;
    assert_ok(hexa_tune_try(&def, &gait, &trial));
    assert_true(!trial.failed);
    assert_near(trial.speed, trial.command, 0.02 * trial.command);

    gait.legs[0].joints[0].stand = 0.95; // turned toward each other
    gait.legs[1].joints[0].stand = -0.5;
    assert_ok(hexa_tune_try(&def, &gait, &trial));
    assert_true(trial.failed && trial.score == 0);
    hexa_model_destroy(model);
}

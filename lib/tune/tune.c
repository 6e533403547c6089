// The tuner's public calls.
#include "base/check.h"
#include "tune/search.h"

#define ALL_OBJECTIVES (HEXA_OBJECTIVE_SPEED | HEXA_OBJECTIVE_ENERGY | HEXA_OBJECTIVE_STEADINESS)

hexa_tune_def hexa_tune_def_default(void) {
    return (hexa_tune_def){.cookie = HX_COOKIE(hexa_tune_def),
                           .objectives = HEXA_OBJECTIVE_SPEED,
                           .evaluations = 2000,
                           .seconds = 5,
                           .thread_count = 1,
                           .seed = 1,
                           .variants = 4,
                           .mass_spread = 0.1,
                           .friction_spread = 0.3,
                           .torque_spread = 0.1};
}

static hexa_status check_spread(const char *field, double spread) {
    return hx_check(spread >= 0 && spread <= 0.9, field, "must be from 0 to 0.9", spread);
}

static hexa_status check_def(const hexa_tune_def *def) {
    HX_REQUIRE_DEF(def);
    HX_REQUIRE_DEF(def->robot);
    HX_REQUIRE(def->robot->model);
    HX_TRY(hx_check(def->objectives > 0 && def->objectives <= ALL_OBJECTIVES, "objectives",
                    "must be one or more of hexa_objective", def->objectives));
    HX_TRY(hx_check_positive("evaluations", def->evaluations));
    HX_TRY(hx_check(def->seconds >= 1 && def->seconds <= 600, "seconds", "must be from 1 to 600",
                    def->seconds));
    HX_TRY(hx_check(def->thread_count >= 1 && def->thread_count <= HEXA_MAX_THREADS, "thread_count",
                    "must be from 1 to HEXA_MAX_THREADS", def->thread_count));
    HX_TRY(hx_check(def->variants >= 1 && def->variants <= HEXA_MAX_VARIANTS, "variants",
                    "must be from 1 to HEXA_MAX_VARIANTS", def->variants));
    HX_TRY(check_spread("mass_spread", def->mass_spread));
    HX_TRY(check_spread("friction_spread", def->friction_spread));
    return check_spread("torque_spread", def->torque_spread);
}

// Walks the starting gait. Unless speed is the only objective, other gaits must keep its speed.
static hexa_status start_tuning(const hexa_tune_def *def, hx_tuning *tuning,
                                hexa_gait_trial *original) {
    HX_TRY(check_def(def));
    const hexa_robot_def *robot = def->robot;
    *tuning = (hx_tuning){.def = def, .clearance = hx_clearance_of(robot->model)};
    if (robot->gait) {
        tuning->start = *robot->gait;
        HX_TRY(robot->actuator ? hexa_actuator_limit_gait(robot->actuator, &tuning->start)
                               : HEXA_OK);
    } else {
        HX_TRY(hexa_model_get_gait_def_for_actuator(robot->model, robot->actuator, &tuning->start));
    }
    HX_TRY(hx_walk_in_world(tuning, &tuning->start, 0, original));
    tuning->least_speed = def->objectives == HEXA_OBJECTIVE_SPEED ? 0 : original->speed;
    return HEXA_OK;
}

hexa_status hexa_tune(const hexa_tune_def *def, hexa_tune_result *result) {
    HX_REQUIRE(result);
    hx_tuning tuning;
    hx_population population;
    hexa_tune_result found = {0};
    HX_TRY(start_tuning(def, &tuning, &found.original));
    found.gait = tuning.start;
    HX_TRY(hx_confirm(&tuning, &tuning.start, 0, &found.best));
    HX_TRY(hx_evolve(&tuning, &population, &found));
    HX_TRY(hx_confirm_best(&tuning, &population, &found));
    *result = found;
    return HEXA_OK;
}

hexa_status hexa_tune_try(const hexa_tune_def *def, const hexa_gait_def *gait,
                          hexa_gait_trial *trial) {
    HX_REQUIRE_DEF(gait);
    HX_REQUIRE(trial);
    hx_tuning tuning;
    hexa_gait_trial found;
    HX_TRY(start_tuning(def, &tuning, &found));
    HX_TRY(hx_confirm(&tuning, gait, -1, &found));
    *trial = found;
    return HEXA_OK;
}

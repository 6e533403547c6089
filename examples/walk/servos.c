// What the servos gave, and whether they were strong enough.
#include "walk/walk.h"

#define STRAINED_SHARE 0.02 // of the run at its cap: more than the shocks of footfalls explain

static double capacity = 2; // A h

static const example_option options[] = {
    {"--battery", "AH", "Its capacity, for the battery life on a --servo. Default 2.",
     .number = &capacity, .min = 1e-3, .max = 1e6},
    {0},
};

static double caps[HEXA_MAX_LINKS];
static double time_at_cap[HEXA_MAX_LINKS];

static void build(walk_state *walk) {
    for (int j = 0; j < walk->info.joint_count; j++) {
        hexa_servo servo;
        example_require(hexa_multibody_get_servo(walk->world, walk->multibody, j, &servo));
        caps[j] = servo.max_torque;
    }
}

static void observe(walk_state *walk, double seconds) {
    hexa_servo_state states[HEXA_MAX_LINKS];
    hexa_multibody_get_servo_states(walk->world, walk->multibody, states, walk->info.joint_count);
    for (int j = 0; j < walk->info.joint_count; j++) {
        time_at_cap[j] += fabs(states[j].torque) >= 0.999 * caps[j] ? seconds : 0;
    }
}

static const char *joint_name(const walk_state *walk, int joint) {
    const char *name = "";
    hexa_model_get_joint_name(walk->model, joint, &name);
    return name;
}

static bool was_strained(const walk_state *walk) {
    for (int j = 0; j < walk->info.joint_count; j++) {
        if (time_at_cap[j] > STRAINED_SHARE * walk->time) {
            return true;
        }
    }
    return false;
}

static void report_weakness(const walk_state *walk, cJSON *summary) {
    double needed[HEXA_MAX_LINKS];
    if (hexa_robot_measure_torques(&walk->robot_def, walk->command, needed,
                                   walk->info.joint_count) != HEXA_OK) {
        example_warn("the servos reached their limits, and what they need could not be found: %s",
                     hexa_error_message());
        return;
    }
    int weak = 0;
    int worst = 0;
    for (int j = 0; j < walk->info.joint_count; j++) {
        weak += needed[j] > caps[j];
        worst = needed[j] * caps[worst] > needed[worst] * caps[j] ? j : worst;
    }
    if (weak > 0) {
        example_warn("%d servo%s too weak: %s needs a torque of %.3g N m, and %.3g N m is stated",
                     weak, weak > 1 ? "s are" : " is", joint_name(walk, worst), needed[worst],
                     caps[worst]);
        cJSON *weakest = cJSON_AddObjectToObject(summary, "weakest_servo");
        cJSON_AddStringToObject(weakest, "joint", joint_name(walk, worst));
        cJSON_AddNumberToObject(weakest, "needed", needed[worst]);
        cJSON_AddNumberToObject(weakest, "stated", caps[worst]);
    }
}

static void summarize(walk_state *walk, cJSON *summary) {
    hexa_servo_state states[HEXA_MAX_LINKS];
    hexa_multibody_get_servo_states(walk->world, walk->multibody, states, walk->info.joint_count);
    cJSON *peaks = cJSON_AddObjectToObject(summary, "peak_torque");
    double work = 0;
    double charge = 0;
    for (int j = 0; j < walk->info.joint_count; j++) {
        cJSON_AddNumberToObject(peaks, joint_name(walk, j), states[j].peak_torque);
        work += states[j].positive_work;
        charge += states[j].charge;
    }
    cJSON_AddNumberToObject(summary, "work_j", work);
    cJSON_AddNumberToObject(summary, "mean_current_a", charge / fmax(walk->time, 1e-12));
    if (charge > 0) {
        cJSON_AddNumberToObject(summary, "battery_life_min", 60 * capacity * walk->time / charge);
    }
    if (was_strained(walk)) {
        report_weakness(walk, summary);
    }
}

const walk_feature walk_servos = {
    .options = options, .build = build, .observe = observe, .summarize = summarize};

// Augmented random search (Mania, Guy and Recht, 2018). Each round tries random changes to the
// weights, each both ways in the same episode, and moves them the way that paid.
#include <hexa/train.h>

#include "base/check.h"
#include "base/random.h"
#include "learn/first_guess.h"
#include "learn/task.h"

#define STRIDES 7         // in an episode
#define EXPLORATION 0.004 // leg lengths, for an input of about 1
#define FIRST_STEP 2.5    // of that, in a round
#define LAST_STEP 0.2
#define SCORING_ROUNDS 3
#define SCORING_SEED 0x5C04E

typedef struct trial {
    float weights[HEXA_MAX_GAIT_JOINTS * HX_LINEAR_INPUTS];
    hexa_policy_layer layer;
    uint64_t seed;
    double reward, tracking; // summed until it fell
    bool fell;
} trial;

typedef struct trainer {
    const hexa_train_def *def;
    hx_arena arena;
    hexa_task *task;
    hx_foot_space space;
    int weight_count, step_count;
    double weights[HX_MOST_FOOT_WEIGHTS];
    double *changes; // one set for each direction
    trial *trials;   // two for each
    float *actions;
    uint64_t random;
} trainer;

static const float NO_BIASES[HEXA_MAX_GAIT_JOINTS];

hexa_train_def hexa_train_def_default(void) {
    return (hexa_train_def){.cookie = HX_COOKIE(hexa_train_def), .rounds = 200, .directions = 64};
}

static hexa_policy policy_of(const trainer *coach, const trial *own) {
    hexa_policy policy = coach->task->policy;
    policy.layer_count = 1;
    policy.layers = &own->layer;
    return policy;
}

static void tally(const hexa_task *task, int copy, trial *own) {
    if (!own->fell) {
        own->reward += (double)task->rewards[copy];
        own->tracking += (double)hx_task_terms(task, copy)[HEXA_REWARD_TRACKING];
        own->fell = task->fell[copy];
    }
}

// A group runs its whole episode in one job, while its data is in cache.
static hexa_status run_group(void *context, int thread, int group) {
    const trainer *coach = context;
    hexa_task *task = coach->task;
    int first = group * task->batch->info.lanes;
    int end = first + hx_batch_group_size(task->batch, group);
    for (int copy = first; copy < end; copy++) {
        hx_episode_seed(task, copy, coach->trials[copy].seed);
        HX_TRY(hx_episode_begin(task, copy));
    }
    for (int step = 0; step < coach->step_count; step++) {
        for (int copy = first; copy < end; copy++) {
            hexa_policy policy = policy_of(coach, &coach->trials[copy]);
            hx_policy_evaluate(&policy, hx_task_observation(task, copy),
                               coach->actions + (ptrdiff_t)copy * policy.joint_count);
        }
        HX_TRY(hx_task_step_group(task, thread, group, coach->actions));
        for (int copy = first; copy < end; copy++) {
            tally(task, copy, &coach->trials[copy]);
        }
    }
    return HEXA_OK;
}

static hexa_status run_trials(trainer *coach, hexa_train_score *score) {
    const hexa_batch *batch = coach->task->batch;
    HX_TRY(hx_thread_pool_run(batch->pool, batch->group_count, run_group, coach));
    double count = batch->info.copy_count;
    for (const trial *own = coach->trials; own < coach->trials + batch->info.copy_count; own++) {
        score->reward += own->reward / (count * coach->step_count);
        score->tracking += own->tracking / (count * coach->step_count);
        score->falls += own->fell / count;
    }
    return HEXA_OK;
}

static void prepare_trial(const trainer *coach, trial *own, const double *change, double sign,
                          uint64_t seed) {
    double weights[HX_MOST_FOOT_WEIGHTS];
    for (int i = 0; i < coach->weight_count; i++) {
        weights[i] = coach->weights[i] + sign * change[i];
    }
    hx_joint_weights(&coach->space, weights, own->weights);
    own->layer = (hexa_policy_layer){coach->space.joint_count, HEXA_ACTIVATION_LINEAR, own->weights,
                                     NO_BIASES};
    own->seed = seed;
    own->reward = own->tracking = 0;
    own->fell = false;
}

static hexa_status score_weights(trainer *coach, hexa_train_score *score) {
    uint64_t random = SCORING_SEED;
    hexa_train_score sum = {0};
    for (int round = 0; round < SCORING_ROUNDS; round++) {
        for (int i = 0; i < 2 * coach->def->directions; i++) {
            prepare_trial(coach, &coach->trials[i], coach->weights, 0, hx_random_next(&random));
        }
        HX_TRY(run_trials(coach, &sum));
    }
    *score = (hexa_train_score){sum.reward / SCORING_ROUNDS, sum.tracking / SCORING_ROUNDS,
                                sum.falls / SCORING_ROUNDS};
    return HEXA_OK;
}

// Small inputs need large weights. Gravity's z hardly varies, and would only bend a standing robot.
static double exploration_of(int input) {
    bool command = (input >= HX_AT_COMMAND && input < HX_AT_GRAVITY) ||
                   (input >= HX_AT_COMMAND_WAVES && input < HX_AT_FEEDBACK_WAVES);
    if (input == HX_AT_GRAVITY + 2) {
        return 0;
    }
    return EXPLORATION * (input < HX_CLOCK_INPUTS ? 1 : command ? 1.5 : 2);
}

static double *change_of(const trainer *coach, int direction) {
    return coach->changes + (ptrdiff_t)direction * coach->weight_count;
}

static void draw_directions(trainer *coach) {
    double sizes[HX_LINEAR_INPUTS];
    for (int i = 0; i < HX_LINEAR_INPUTS; i++) {
        sizes[i] = exploration_of(i);
    }
    for (int k = 0; k < coach->def->directions; k++) {
        double *change = change_of(coach, k);
        for (int i = 0; i < coach->weight_count; i++) {
            change[i] =
                (hx_random_next(&coach->random) & 1U ? 1 : -1) * sizes[i % HX_LINEAR_INPUTS];
        }
        uint64_t seed = hx_random_next(&coach->random);
        trial *pair = coach->trials + 2 * (ptrdiff_t)k;
        prepare_trial(coach, pair, change, 1, seed);
        prepare_trial(coach, pair + 1, change, -1, seed);
    }
}

static double gain_of(const trainer *coach, int direction) {
    const trial *pair = coach->trials + 2 * (ptrdiff_t)direction;
    return pair[0].reward - pair[1].reward;
}

// Each gain is capped at twice the mean, or one fall would decide the round.
static void move_weights(trainer *coach, double step) {
    int count = coach->def->directions;
    double mean = 0;
    for (int k = 0; k < count; k++) {
        mean += fabs(gain_of(coach, k)) / count;
    }
    for (int k = 0; k < count && mean > 0; k++) {
        double share = step * hx_clamp(gain_of(coach, k) / mean, -2, 2) / count;
        for (int i = 0; i < coach->weight_count; i++) {
            coach->weights[i] += share * change_of(coach, k)[i];
        }
    }
}

static hexa_status equip(trainer *coach) {
    const hexa_train_def *def = coach->def;
    hexa_task_def task = *def->task;
    task.copy_count = 2 * def->directions;
    task.inputs = HX_LINEAR_KINDS;
    task.curriculum = false;
    task.auto_reset = HEXA_RESET_NEVER;
    HX_TRY(hexa_task_create(&task, &coach->task));
    coach->space = hx_foot_space_of(task.model, task.action_scale);
    coach->weight_count = 3 * coach->space.leg_count * HX_LINEAR_INPUTS;
    coach->step_count = (int)ceil(STRIDES / (task.clock_rate * task.period));
    coach->random = task.seed;
    HX_ALLOCATE(&coach->arena, coach->changes, def->directions * coach->weight_count);
    HX_ALLOCATE(&coach->arena, coach->trials, task.copy_count);
    HX_ALLOCATE(&coach->arena, coach->actions, task.copy_count * coach->space.joint_count);
    hx_first_guess(&task, coach->weights);
    return HEXA_OK;
}

static hexa_status train(trainer *coach, hexa_policy **policy, hexa_train_report *report) {
    const hexa_train_def *def = coach->def;
    HX_TRY(equip(coach));
    HX_TRY(score_weights(coach, &report->before));
    for (bool goes_on = true; goes_on && report->rounds < def->rounds;) {
        hexa_train_score score = {0};
        draw_directions(coach);
        HX_TRY(run_trials(coach, &score));
        move_weights(coach, FIRST_STEP + (LAST_STEP - FIRST_STEP) * report->rounds / def->rounds);
        report->rounds++;
        goes_on = !def->progress ||
                  def->progress(def->context, report->rounds, def->rounds, score.reward);
    }
    HX_TRY(score_weights(coach, &report->after));
    report->steps =
        2.0 * def->directions * coach->step_count * (report->rounds + 2 * SCORING_ROUNDS);
    hexa_policy result = policy_of(coach, coach->trials);
    return hexa_policy_copy(&result, policy);
}

hexa_status hexa_train(const hexa_train_def *def, hexa_policy **policy, hexa_train_report *report) {
    HX_REQUIRE_DEF(def);
    HX_REQUIRE_DEF(def->task);
    HX_TRY(hx_check_non_negative("rounds", def->rounds));
    HX_TRY(hx_check_within("directions", def->directions, 1, 4096));
    HX_REQUIRE(policy);
    trainer coach = {.def = def};
    hexa_train_report own = {0};
    hexa_status status = train(&coach, policy, &own);
    hexa_task_destroy(coach.task);
    hx_arena_free(&coach.arena);
    if (status == HEXA_OK && report) {
        *report = own;
    }
    return status;
}

// Augmented random search (Mania, Guy and Recht, 2018). Each round tries random changes to the
// weights, each added and subtracted in the same episode, and steps toward the better of each pair.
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

typedef struct random_search {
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
} random_search;

static const float NO_BIASES[HEXA_MAX_GAIT_JOINTS];

hexa_train_def hexa_train_def_default(void) {
    return (hexa_train_def){.cookie = HX_COOKIE(hexa_train_def), .rounds = 200, .directions = 64};
}

static hexa_policy policy_of(const random_search *search, const trial *own) {
    hexa_policy policy = search->task->policy;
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
    const random_search *search = context;
    hexa_task *task = search->task;
    int first = group * task->batch->info.lanes;
    int end = first + hx_batch_group_size(task->batch, group);
    for (int copy = first; copy < end; copy++) {
        hx_episode_seed(task, copy, search->trials[copy].seed);
        HX_TRY(hx_episode_begin(task, copy));
    }
    for (int step = 0; step < search->step_count; step++) {
        for (int copy = first; copy < end; copy++) {
            hexa_policy policy = policy_of(search, &search->trials[copy]);
            hx_policy_evaluate(&policy, hx_task_observation(task, copy),
                               search->actions + (ptrdiff_t)copy * policy.joint_count);
        }
        HX_TRY(hx_task_step_group(task, thread, group, search->actions));
        for (int copy = first; copy < end; copy++) {
            tally(task, copy, &search->trials[copy]);
        }
    }
    return HEXA_OK;
}

static hexa_status run_trials(random_search *search, hexa_train_score *score) {
    const hexa_batch *batch = search->task->batch;
    HX_TRY(hx_thread_pool_run(batch->pool, batch->group_count, run_group, search));
    double count = batch->info.copy_count;
    for (const trial *own = search->trials; own < search->trials + batch->info.copy_count; own++) {
        score->reward += own->reward / (count * search->step_count);
        score->tracking += own->tracking / (count * search->step_count);
        score->falls += own->fell / count;
    }
    return HEXA_OK;
}

static void prepare_trial(const random_search *search, trial *own, const double *change,
                          double sign, uint64_t seed) {
    double weights[HX_MOST_FOOT_WEIGHTS];
    for (int i = 0; i < search->weight_count; i++) {
        weights[i] = search->weights[i] + sign * change[i];
    }
    hx_joint_weights(&search->space, weights, own->weights);
    own->layer = (hexa_policy_layer){search->space.joint_count, HEXA_ACTIVATION_LINEAR,
                                     own->weights, NO_BIASES};
    own->seed = seed;
    own->reward = own->tracking = 0;
    own->fell = false;
}

static hexa_status score_weights(random_search *search, hexa_train_score *score) {
    uint64_t random = SCORING_SEED;
    hexa_train_score sum = {0};
    for (int round = 0; round < SCORING_ROUNDS; round++) {
        for (int i = 0; i < 2 * search->def->directions; i++) {
            prepare_trial(search, &search->trials[i], search->weights, 0, hx_random_next(&random));
        }
        HX_TRY(run_trials(search, &sum));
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

static double *change_of(const random_search *search, int direction) {
    return search->changes + (ptrdiff_t)direction * search->weight_count;
}

static void draw_directions(random_search *search) {
    double sizes[HX_LINEAR_INPUTS];
    for (int i = 0; i < HX_LINEAR_INPUTS; i++) {
        sizes[i] = exploration_of(i);
    }
    for (int k = 0; k < search->def->directions; k++) {
        double *change = change_of(search, k);
        for (int i = 0; i < search->weight_count; i++) {
            change[i] =
                (hx_random_next(&search->random) & 1U ? 1 : -1) * sizes[i % HX_LINEAR_INPUTS];
        }
        uint64_t seed = hx_random_next(&search->random);
        trial *pair = search->trials + 2 * (ptrdiff_t)k;
        prepare_trial(search, pair, change, 1, seed);
        prepare_trial(search, pair + 1, change, -1, seed);
    }
}

static double gain_of(const random_search *search, int direction) {
    const trial *pair = search->trials + 2 * (ptrdiff_t)direction;
    return pair[0].reward - pair[1].reward;
}

// Each gain is capped at twice the mean, or one fall would decide the round.
static void move_weights(random_search *search, double step) {
    int count = search->def->directions;
    double mean = 0;
    for (int k = 0; k < count; k++) {
        mean += fabs(gain_of(search, k)) / count;
    }
    for (int k = 0; k < count && mean > 0; k++) {
        double share = step * hx_clamp(gain_of(search, k) / mean, -2, 2) / count;
        for (int i = 0; i < search->weight_count; i++) {
            search->weights[i] += share * change_of(search, k)[i];
        }
    }
}

static hexa_status set_up_search(random_search *search) {
    const hexa_train_def *def = search->def;
    hexa_task_def task = *def->task;
    task.copy_count = 2 * def->directions;
    task.inputs = HX_LINEAR_KINDS;
    task.curriculum = false;
    task.auto_reset = HEXA_RESET_NEVER;
    HX_TRY(hexa_task_create(&task, &search->task));
    search->space = hx_foot_space_of(task.model, task.action_scale);
    search->weight_count = 3 * search->space.leg_count * HX_LINEAR_INPUTS;
    search->step_count = (int)ceil(STRIDES / (task.clock_rate * task.period));
    search->random = task.seed;
    HX_ALLOCATE(&search->arena, search->changes, def->directions * search->weight_count);
    HX_ALLOCATE(&search->arena, search->trials, task.copy_count);
    HX_ALLOCATE(&search->arena, search->actions, task.copy_count * search->space.joint_count);
    hx_first_guess(&task, search->weights);
    return HEXA_OK;
}

static hexa_status train(random_search *search, hexa_policy **policy, hexa_train_report *report) {
    const hexa_train_def *def = search->def;
    HX_TRY(set_up_search(search));
    HX_TRY(score_weights(search, &report->before));
    for (bool goes_on = true; goes_on && report->rounds < def->rounds;) {
        hexa_train_score score = {0};
        draw_directions(search);
        HX_TRY(run_trials(search, &score));
        move_weights(search, FIRST_STEP + (LAST_STEP - FIRST_STEP) * report->rounds / def->rounds);
        report->rounds++;
        goes_on = !def->progress ||
                  def->progress(def->context, report->rounds, def->rounds, score.reward);
    }
    HX_TRY(score_weights(search, &report->after));
    report->steps =
        2.0 * def->directions * search->step_count * (report->rounds + 2 * SCORING_ROUNDS);
    hexa_policy result = policy_of(search, search->trials);
    return hexa_policy_copy(&result, policy);
}

hexa_status hexa_train(const hexa_train_def *def, hexa_policy **policy, hexa_train_report *report) {
    HX_REQUIRE_DEF(def);
    HX_REQUIRE_DEF(def->task);
    HX_TRY(hx_check_non_negative("rounds", def->rounds));
    HX_TRY(hx_check_within("directions", def->directions, 1, 4096));
    HX_REQUIRE(policy);
    random_search search = {.def = def};
    hexa_train_report own = {0};
    hexa_status status = train(&search, policy, &own);
    hexa_task_destroy(search.task);
    hx_arena_free(&search.arena);
    if (status == HEXA_OK && report) {
        *report = own;
    }
    return status;
}

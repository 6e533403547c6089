// Differential evolution (Storn and Price, 1997), drawn toward the best few members as in JADE
// (Zhang and Sanderson, 2009). Each generation walks in lanes. The best then walk in a full world.
#include "search.h"

#include "common/report.h"
#include "player.h"
#include "track.h"

#define LEAST_MEMBERS 16
#define MOST_MEMBERS 256
#define GENERATIONS 40 // that the size of the population aims at
#define ELITE_SHARE 8  // one in this many draws the others
#define CROSSOVER 0.8
#define FINALISTS 12
#define MILESTONES 12
#define FINAL_SECONDS 20
#define KEPT_SHARE 0.98 // of the winner's score, with its reflexes on

typedef struct member {
    tune_point point;
    double score;
} member;

typedef struct population {
    member members[MOST_MEMBERS]; // the best first
    int size;
    uint64_t random;
    member milestones[MILESTONES]; // the best so far, at each share of the search
} population;

// From 0 to under 1, by Knuth's MMIX generator.
static double draw(population *all) {
    all->random = all->random * 6364136223846793005U + 1442695040888963407U;
    return (double)(all->random >> 11U) * 0x1p-53;
}

static const tune_point *pick(population *all, int among) {
    return &all->members[(int)(draw(all) * among)].point;
}

static tune_point scatter(population *all) {
    tune_point point;
    for (int axis = 0; axis < TUNE_AXES; axis++) {
        point.at[axis] = draw(all);
    }
    return point;
}

// A step that would leave the space goes half way to its edge.
static tune_point breed(population *all, const tune_point *parent) {
    const tune_point *elite = pick(all, 1 + all->size / ELITE_SHARE);
    const tune_point *first = pick(all, all->size);
    const tune_point *second = pick(all, all->size);
    double weight = 0.4 + 0.5 * draw(all);
    tune_point child = *parent;
    for (int axis = 0; axis < TUNE_AXES; axis++) {
        double from = parent->at[axis];
        double to = from + weight * (elite->at[axis] - from + first->at[axis] - second->at[axis]);
        if (draw(all) < CROSSOVER) {
            child.at[axis] = to < 0 ? from / 2 : to > 1 ? (from + 1) / 2 : to;
        }
    }
    return child;
}

// By insertion, which keeps ties in order on every platform.
static void rank(population *all) {
    for (int i = 1; i < all->size; i++) {
        member moved = all->members[i];
        int place = i;
        for (; place > 0 && all->members[place - 1].score < moved.score; place--) {
            all->members[place] = all->members[place - 1];
        }
        all->members[place] = moved;
    }
}

static hexa_status run_generation(tune_track *track, population *all, int count) {
    tune_point children[MOST_MEMBERS];
    tune_trial trials[MOST_MEMBERS];
    bool any_walks = all->members[0].score > 0;
    for (int i = 0; i < count; i++) {
        children[i] = any_walks ? breed(all, &all->members[i].point) : scatter(all);
    }
    EXAMPLE_TRY(tune_track_try(track, children, count, trials));
    for (int i = 0; i < count; i++) {
        if (trials[i].score >= all->members[i].score) {
            all->members[i] = (member){children[i], trials[i].score};
        }
    }
    rank(all);
    return HEXA_OK;
}

static hexa_status evolve(const tune_request *request, tune_track *track, population *all,
                          tune_result *result) {
    result->lanes = tune_track_lanes(track);
    while (result->evaluations < request->evaluations) {
        int left = request->evaluations - result->evaluations;
        int count = left < all->size ? left : all->size;
        EXAMPLE_TRY(run_generation(track, all, count));
        int stage = (int)((int64_t)result->evaluations * MILESTONES / request->evaluations);
        all->milestones[stage] = all->members[0];
        result->evaluations += count;
        if (request->progress) {
            request->progress(result->evaluations, request->evaluations);
        }
    }
    return HEXA_OK;
}

// A gait is as good as the worse of two walks: on a servo bus, and ticked at every substep. One
// that scores no more than `needed` in the first is spared the second.
static hexa_status confirm(const hexa_model *model, const hexa_gait_def *gait, double needed,
                           tune_trial *trial) {
    EXAMPLE_TRY(tune_try_in_world(model, gait, TUNE_TICK_RATE, FINAL_SECONDS, trial));
    double on_bus = trial->score;
    if (on_bus > needed) {
        EXAMPLE_TRY(tune_try_in_world(model, gait, HEXA_UNLIMITED, FINAL_SECONDS, trial));
        trial->score = fmin(trial->score, on_bus);
    }
    return HEXA_OK;
}

// The search is blind, like most hobby robots. Reflexes stay on in a winner that they do not slow.
static hexa_status restore_reflexes(const hexa_model *model, tune_result *result) {
    if (result->gait.reflexes.enabled) {
        return HEXA_OK;
    }
    hexa_gait_def gait = result->gait;
    gait.reflexes.enabled = true;
    tune_trial trial;
    double needed = KEPT_SHARE * result->best.score;
    EXAMPLE_TRY(confirm(model, &gait, needed, &trial));
    if (trial.score > needed && trial.speed > result->original.speed) {
        result->gait = gait;
        result->best = trial;
    }
    return HEXA_OK;
}

static hexa_status consider(const hexa_model *model, const member *finalist, tune_result *result) {
    hexa_gait_def gait;
    if (finalist->score <= result->best.score || !tune_gait_at(model, &finalist->point, &gait)) {
        return HEXA_OK;
    }
    tune_trial trial;
    EXAMPLE_TRY(confirm(model, &gait, result->best.score, &trial));
    if (trial.score > result->best.score && trial.speed > result->original.speed) {
        result->gait = gait;
        result->best = trial;
    }
    return HEXA_OK;
}

// The very best may all share one weakness. So the finalists are spread over the better half, and
// earlier champions stand behind them.
static hexa_status choose(const hexa_model *model, const population *all, tune_result *result) {
    EXAMPLE_TRY(hexa_model_get_gait_def(model, &result->gait));
    EXAMPLE_TRY(confirm(model, &result->gait, -1, &result->original));
    result->best = result->original;
    for (int i = 0; i < FINALISTS && i < all->size; i++) {
        int spread = all->size * i * i / (2 * FINALISTS * FINALISTS);
        EXAMPLE_TRY(consider(model, &all->members[spread > i ? spread : i], result));
    }
    for (int i = MILESTONES - 1; i >= 0; i--) {
        if (all->milestones[i].score < all->members[0].score) {
            EXAMPLE_TRY(consider(model, &all->milestones[i], result));
        }
    }
    return restore_reflexes(model, result);
}

// A multiple of the widest lanes.
static int population_size(int evaluations) {
    int size = (evaluations / (GENERATIONS * LEAST_MEMBERS) + 1) * LEAST_MEMBERS;
    size = size < MOST_MEMBERS ? size : MOST_MEMBERS;
    return size < evaluations ? size : evaluations;
}

hexa_status tune_search(const tune_request *request, tune_result *result) {
    population all = {.size = population_size(request->evaluations),
                      .random = (uint64_t)request->seed};
    *result = (tune_result){0};
    tune_track *track;
    hexa_status status =
        tune_track_create(request->model, request->threads < all.size ? request->threads : all.size,
                          request->seconds, &track);
    if (status == HEXA_OK) {
        status = evolve(request, track, &all, result);
    }
    tune_track_destroy(track);
    return status == HEXA_OK ? choose(request->model, &all, result) : status;
}

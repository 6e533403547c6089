// Differential evolution (Storn and Price, 1997), drawn toward the best few members as in JADE
// (Zhang and Sanderson, 2009).
#include "tune/search.h"

#include "base/check.h"
#include "base/random.h"
#include "base/scalar.h"
#include "tune/evaluator.h"

#define LEAST_MEMBERS 16
#define GENERATIONS 40 // that the size of the population aims at
#define ELITE_SHARE 8  // the best one in this many attract the others
#define CROSSOVER 0.8

static double draw(hx_population *all) {
    return hx_random_uniform(&all->random, 0, 1);
}

static const hx_tune_point *pick(hx_population *all, int among) {
    return &all->members[(int)(draw(all) * among)].point;
}

static hx_tune_point scatter(hx_population *all) {
    hx_tune_point point;
    for (int axis = 0; axis < HX_TUNE_AXES; axis++) {
        point.at[axis] = draw(all);
    }
    return point;
}

// A step that would leave the space goes half way to its edge.
static hx_tune_point mutate(hx_population *all, const hx_tune_point *parent) {
    const hx_tune_point *elite = pick(all, 1 + all->size / ELITE_SHARE);
    const hx_tune_point *first = pick(all, all->size);
    const hx_tune_point *second = pick(all, all->size);
    double weight = 0.4 + 0.5 * draw(all);
    hx_tune_point child = *parent;
    for (int axis = 0; axis < HX_TUNE_AXES; axis++) {
        double from = parent->at[axis];
        double to = from + weight * (elite->at[axis] - from + first->at[axis] - second->at[axis]);
        if (draw(all) < CROSSOVER) {
            child.at[axis] = to < 0 ? from / 2 : to > 1 ? (from + 1) / 2 : to;
        }
    }
    return child;
}

// By insertion, which keeps ties in order on every platform.
static void rank(hx_population *all) {
    for (int i = 1; i < all->size; i++) {
        hx_member moved = all->members[i];
        int place = i;
        for (; place > 0 && all->members[place - 1].score < moved.score; place--) {
            all->members[place] = all->members[place - 1];
        }
        all->members[place] = moved;
    }
}

// A child is tried on the next variant only while it is no worse than its parent. Most drop out
// early, which saves walks.
static hexa_status run_generation(hx_evaluator *evaluator, int variants, hx_population *all,
                                  int count) {
    hx_tune_point children[HX_MOST_MEMBERS];
    int parents[HX_MOST_MEMBERS];
    double worst[HX_MOST_MEMBERS];
    bool any_walks = all->members[0].score > 0;
    for (int i = 0; i < count; i++) {
        children[i] = any_walks ? mutate(all, &all->members[i].point) : scatter(all);
        parents[i] = i;
        worst[i] = HEXA_UNLIMITED;
    }
    for (int variant = 0; variant < variants && count > 0; variant++) {
        double scores[HX_MOST_MEMBERS];
        HX_TRY(hx_evaluator_score(evaluator, variant, children, count, scores));
        int left = 0;
        for (int i = 0; i < count; i++) {
            if (scores[i] >= all->members[parents[i]].score) {
                children[left] = children[i];
                parents[left] = parents[i];
                worst[left++] = hx_min(worst[i], scores[i]);
            }
        }
        count = left;
    }
    for (int i = 0; i < count; i++) {
        all->members[parents[i]] = (hx_member){children[i], worst[i]};
    }
    rank(all);
    return HEXA_OK;
}

static hexa_status run_generations(const hexa_tune_def *def, hx_evaluator *evaluator,
                                   hx_population *all, int *done) {
    for (bool go_on = true; go_on && *done < def->evaluations;) {
        int left = def->evaluations - *done;
        int count = left < all->size ? left : all->size;
        HX_TRY(run_generation(evaluator, def->variants, all, count));
        all->milestones[(int64_t)*done * HX_MILESTONES / def->evaluations] = all->members[0];
        *done += count;
        go_on = !def->progress || def->progress(def->context, *done, def->evaluations);
    }
    return HEXA_OK;
}

// A multiple of the widest lanes.
static int population_size(int evaluations) {
    int size = (evaluations / (GENERATIONS * LEAST_MEMBERS) + 1) * LEAST_MEMBERS;
    size = size < HX_MOST_MEMBERS ? size : HX_MOST_MEMBERS;
    return size < evaluations ? size : evaluations;
}

hexa_status hx_evolve(const hx_tuning *tuning, hx_population *all, hexa_tune_result *result) {
    const hexa_tune_def *def = tuning->def;
    *all = (hx_population){.size = population_size(def->evaluations), .random = def->seed};
    hx_evaluator *evaluator;
    hexa_status status = hx_evaluator_create(
        tuning, def->thread_count < all->size ? def->thread_count : all->size, &evaluator);
    if (status == HEXA_OK) {
        result->lanes = hx_evaluator_lanes(evaluator);
        status = run_generations(def, evaluator, all, &result->evaluations);
    }
    hx_evaluator_destroy(evaluator);
    return status;
}

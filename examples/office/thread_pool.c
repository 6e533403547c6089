#include "office/thread_pool.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "common/report.h"

struct thread_pool {
    void (*job)(void *context, int number);
    void *context;
    pthread_t *workers;
    int worker_count;
    int job_count;
    atomic_int next_job;

    pthread_mutex_t lock; // of all that follows
    pthread_cond_t started;
    pthread_cond_t finished;
    int64_t round;
    int busy_workers;
    bool closing;
};

static void take_jobs(thread_pool *pool) {
    for (int job = pool->next_job++; job < pool->job_count; job = pool->next_job++) {
        pool->job(pool->context, job);
    }
}

static void *work(void *context) {
    thread_pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    for (int64_t done = 0; !pool->closing;) {
        if (done == pool->round) {
            pthread_cond_wait(&pool->started, &pool->lock);
            continue;
        }
        pthread_mutex_unlock(&pool->lock);
        take_jobs(pool);
        pthread_mutex_lock(&pool->lock);
        done++;
        if (--pool->busy_workers == 0) {
            pthread_cond_signal(&pool->finished);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

thread_pool *thread_pool_create(int threads, void (*job)(void *context, int number),
                                void *context) {
    thread_pool *pool = example_resize(NULL, 1, sizeof *pool);
    *pool = (thread_pool){.job = job,
                          .context = context,
                          .workers = example_resize(NULL, (size_t)threads, sizeof(pthread_t)),
                          .worker_count = threads - 1};
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->started, NULL);
    pthread_cond_init(&pool->finished, NULL);
    for (int i = 0; i < pool->worker_count; i++) {
        if (pthread_create(&pool->workers[i], NULL, work, pool) != 0) {
            example_refuse("--threads: the system allows only %d", i + 1);
        }
    }
    return pool;
}

void thread_pool_run(thread_pool *pool, int count) {
    pthread_mutex_lock(&pool->lock);
    pool->job_count = count;
    pool->next_job = 0;
    pool->busy_workers = pool->worker_count;
    pool->round++;
    pthread_cond_broadcast(&pool->started);
    pthread_mutex_unlock(&pool->lock);

    take_jobs(pool);

    pthread_mutex_lock(&pool->lock);
    while (pool->busy_workers > 0) {
        pthread_cond_wait(&pool->finished, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}

void thread_pool_destroy(thread_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->started);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->worker_count; i++) {
        pthread_join(pool->workers[i], NULL);
    }
    pthread_cond_destroy(&pool->finished);
    pthread_cond_destroy(&pool->started);
    pthread_mutex_destroy(&pool->lock);
    free(pool->workers);
    free(pool);
}

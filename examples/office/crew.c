#include "office/crew.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "common/report.h"

struct thread_crew {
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

static void take_jobs(thread_crew *crew) {
    for (int job = crew->next_job++; job < crew->job_count; job = crew->next_job++) {
        crew->job(crew->context, job);
    }
}

static void *work(void *context) {
    thread_crew *crew = context;
    pthread_mutex_lock(&crew->lock);
    for (int64_t done = 0; !crew->closing;) {
        if (done == crew->round) {
            pthread_cond_wait(&crew->started, &crew->lock);
            continue;
        }
        pthread_mutex_unlock(&crew->lock);
        take_jobs(crew);
        pthread_mutex_lock(&crew->lock);
        done++;
        if (--crew->busy_workers == 0) {
            pthread_cond_signal(&crew->finished);
        }
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

thread_crew *crew_create(int threads, void (*job)(void *context, int number), void *context) {
    thread_crew *crew = example_resize(NULL, 1, sizeof *crew);
    *crew = (thread_crew){.job = job,
                          .context = context,
                          .workers = example_resize(NULL, (size_t)threads, sizeof(pthread_t)),
                          .worker_count = threads - 1};
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->started, NULL);
    pthread_cond_init(&crew->finished, NULL);
    for (int i = 0; i < crew->worker_count; i++) {
        if (pthread_create(&crew->workers[i], NULL, work, crew) != 0) {
            example_refuse("--threads: the system allows only %d", i + 1);
        }
    }
    return crew;
}

void crew_run(thread_crew *crew, int count) {
    pthread_mutex_lock(&crew->lock);
    crew->job_count = count;
    crew->next_job = 0;
    crew->busy_workers = crew->worker_count;
    crew->round++;
    pthread_cond_broadcast(&crew->started);
    pthread_mutex_unlock(&crew->lock);

    take_jobs(crew);

    pthread_mutex_lock(&crew->lock);
    while (crew->busy_workers > 0) {
        pthread_cond_wait(&crew->finished, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
}

void crew_destroy(thread_crew *crew) {
    pthread_mutex_lock(&crew->lock);
    crew->closing = true;
    pthread_cond_broadcast(&crew->started);
    pthread_mutex_unlock(&crew->lock);
    for (int i = 0; i < crew->worker_count; i++) {
        pthread_join(crew->workers[i], NULL);
    }
    pthread_cond_destroy(&crew->finished);
    pthread_cond_destroy(&crew->started);
    pthread_mutex_destroy(&crew->lock);
    free(crew->workers);
    free(crew);
}

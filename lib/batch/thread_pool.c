// Each worker starts on its own share of the jobs, which keeps a job's data in one core's cache
// from run to run, and then helps with the others' shares.
#include "batch/thread_pool.h"

#include <limits.h>
#include <stdatomic.h>

#include "base/error.h"
#include "base/memory.h"
#include "system/threads.h"

// A learning loop steps again within microseconds, which is far sooner than a sleeper wakes. So a
// worker yields this many times, for about a millisecond, before it sleeps.
#define PATIENCE 2000

// A count that one side raises and the other waits on.
typedef struct beacon {
    atomic_uint count;
    hx_mutex lock;
    hx_condition_variable raised;
} beacon;

typedef struct pool_worker {
    hx_thread_pool *pool;
    hx_thread thread;
    atomic_int next_job;
    int end_job;
    int failed_job;   // or INT_MAX
    hexa_error cause; // also keeps two workers' counters out of one cache line
} pool_worker;

struct hx_thread_pool {
    int wanted_count;
    int worker_count; // that have started, the caller included
    long process;     // that they are in: a forked child has none of them
    beacon starts, finishes;
    unsigned finishes_due;
    hx_thread_pool_job job; // null tells the workers to end
    void *context;
    pool_worker workers[];
};

static void raise_beacon(beacon *signal) {
    hx_mutex_lock(&signal->lock);
    atomic_fetch_add(&signal->count, 1);
    hx_condition_variable_wake_all(&signal->raised);
    hx_mutex_unlock(&signal->lock);
}

static void await_beacon(beacon *signal, unsigned count) {
    for (int i = 0; i < PATIENCE; i++) {
        if (atomic_load(&signal->count) == count) {
            return;
        }
        hx_thread_yield();
    }
    hx_mutex_lock(&signal->lock);
    while (atomic_load(&signal->count) != count) {
        hx_condition_variable_wait(&signal->raised, &signal->lock);
    }
    hx_mutex_unlock(&signal->lock);
}

static void work(hx_thread_pool *pool, int index) {
    pool_worker *self = &pool->workers[index];
    for (int i = 0; i < pool->worker_count; i++) {
        pool_worker *owner = &pool->workers[(index + i) % pool->worker_count];
        for (int job; (job = atomic_fetch_add(&owner->next_job, 1)) < owner->end_job;) {
            if (pool->job(pool->context, index, job) != HEXA_OK && job < self->failed_job) {
                self->failed_job = job;
                self->cause = *hexa_error_last();
            }
        }
    }
}

static void serve(void *argument) {
    pool_worker *self = argument;
    hx_thread_pool *pool = self->pool;
    for (unsigned run = 1;; run++) {
        await_beacon(&pool->starts, run);
        if (!pool->job) {
            return;
        }
        work(pool, (int)(self - pool->workers));
        raise_beacon(&pool->finishes);
    }
}

static bool start_workers(hx_thread_pool *pool) {
    pool->process = hx_process_id();
    pool->starts = (beacon){0, HX_MUTEX_INIT, HX_CONDITION_VARIABLE_INIT};
    pool->finishes = (beacon){0, HX_MUTEX_INIT, HX_CONDITION_VARIABLE_INIT};
    pool->finishes_due = 0;
    for (pool->worker_count = 1; pool->worker_count < pool->wanted_count; pool->worker_count++) {
        pool_worker *worker = &pool->workers[pool->worker_count];
        worker->pool = pool;
        worker->thread = (hx_thread){.run = serve, .context = worker};
        if (!hx_thread_start(&worker->thread)) {
            return false;
        }
    }
    return true;
}

static bool was_forked(const hx_thread_pool *pool) {
    return pool->worker_count > 1 && pool->process != hx_process_id();
}

hexa_status hx_thread_pool_create(int worker_count, hx_thread_pool **pool) {
    hx_thread_pool *made =
        hx_allocate(1, sizeof *made + (size_t)worker_count * sizeof(pool_worker));
    if (!made) {
        return hx_fail_memory();
    }
    made->wanted_count = worker_count;
    if (!start_workers(made)) {
        hx_thread_pool_destroy(made);
        return hx_fail_value(HEXA_ERROR_LIMIT, "thread_count", "is more than the system will start",
                             worker_count);
    }
    *pool = made;
    return HEXA_OK;
}

static void destroy_beacon(beacon *signal) {
    hx_condition_variable_destroy(&signal->raised);
    hx_mutex_destroy(&signal->lock);
}

void hx_thread_pool_destroy(hx_thread_pool *pool) {
    if (!pool || was_forked(pool)) {
        hx_free(pool);
        return;
    }
    pool->job = NULL;
    raise_beacon(&pool->starts);
    for (int i = 1; i < pool->worker_count; i++) {
        hx_thread_join(&pool->workers[i].thread);
    }
    destroy_beacon(&pool->starts);
    destroy_beacon(&pool->finishes);
    hx_free(pool);
}

static void share_out(hx_thread_pool *pool, int job_count) {
    for (int i = 0; i < pool->worker_count; i++) {
        pool_worker *worker = &pool->workers[i];
        atomic_store(&worker->next_job, (int)((int64_t)job_count * i / pool->worker_count));
        worker->end_job = (int)((int64_t)job_count * (i + 1) / pool->worker_count);
        worker->failed_job = INT_MAX;
    }
}

static hexa_status first_failure(const hx_thread_pool *pool) {
    const pool_worker *first = &pool->workers[0];
    for (int i = 1; i < pool->worker_count; i++) {
        first = pool->workers[i].failed_job < first->failed_job ? &pool->workers[i] : first;
    }
    return first->failed_job == INT_MAX ? HEXA_OK : hx_error_restore(&first->cause);
}

hexa_status hx_thread_pool_run(hx_thread_pool *pool, int job_count, hx_thread_pool_job job,
                               void *context) {
    if (was_forked(pool)) {
        (void)start_workers(pool); // as many as do start share the jobs
    }
    share_out(pool, job_count);
    pool->job = job;
    pool->context = context;
    pool->finishes_due += (unsigned)pool->worker_count - 1;
    raise_beacon(&pool->starts);
    work(pool, 0);
    await_beacon(&pool->finishes, pool->finishes_due);
    return first_failure(pool);
}

// Each member starts on its own share of the jobs, which keeps a job's data in one core's cache
// from run to run, and then helps with the others' shares.
#include "robot/batch/crew.h"

#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/error.h"

// A learning loop steps again within microseconds, which is far sooner than a sleeper wakes. So a
// member yields this many times, for about a millisecond, before it sleeps.
#define PATIENCE 2000

// A count that one side raises and the other waits on.
typedef struct beacon {
    atomic_uint count;
    pthread_mutex_t lock;
    pthread_cond_t raised;
} beacon;

typedef struct crew_member {
    hx_crew *crew;
    pthread_t thread;
    atomic_int next_job;
    int end_job;
    int failed_job;   // or INT_MAX
    hexa_error cause; // also keeps two members' counters out of one cache line
} crew_member;

struct hx_crew {
    int member_count;
    beacon starts, finishes;
    unsigned finishes_due;
    hx_crew_job job; // null tells the members to end
    void *context;
    crew_member members[];
};

static void raise_beacon(beacon *signal) {
    pthread_mutex_lock(&signal->lock);
    atomic_fetch_add(&signal->count, 1);
    pthread_cond_broadcast(&signal->raised);
    pthread_mutex_unlock(&signal->lock);
}

static void await_beacon(beacon *signal, unsigned count) {
    for (int i = 0; i < PATIENCE; i++) {
        if (atomic_load(&signal->count) == count) {
            return;
        }
        sched_yield();
    }
    pthread_mutex_lock(&signal->lock);
    while (atomic_load(&signal->count) != count) {
        pthread_cond_wait(&signal->raised, &signal->lock);
    }
    pthread_mutex_unlock(&signal->lock);
}

static void work(hx_crew *crew, int index) {
    crew_member *self = &crew->members[index];
    for (int i = 0; i < crew->member_count; i++) {
        crew_member *owner = &crew->members[(index + i) % crew->member_count];
        for (int job; (job = atomic_fetch_add(&owner->next_job, 1)) < owner->end_job;) {
            if (crew->job(crew->context, index, job) != HEXA_OK && job < self->failed_job) {
                self->failed_job = job;
                self->cause = *hexa_error_last();
            }
        }
    }
}

static void *serve(void *argument) {
    crew_member *self = argument;
    hx_crew *crew = self->crew;
    for (unsigned run = 1;; run++) {
        await_beacon(&crew->starts, run);
        if (!crew->job) {
            return NULL;
        }
        work(crew, (int)(self - crew->members));
        raise_beacon(&crew->finishes);
    }
}

hexa_status hx_crew_create(int member_count, hx_crew **crew) {
    hx_crew *made = calloc(1, sizeof *made + (size_t)member_count * sizeof(crew_member));
    if (!made) {
        return hx_fail_memory();
    }
    made->starts = (beacon){0, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    made->finishes = (beacon){0, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    for (made->member_count = 1; made->member_count < member_count; made->member_count++) {
        crew_member *member = &made->members[made->member_count];
        member->crew = made;
        if (pthread_create(&member->thread, NULL, serve, member) != 0) {
            hx_crew_destroy(made);
            return hx_fail_value(HEXA_ERROR_LIMIT, "thread_count",
                                 "is more than the system will start", member_count);
        }
    }
    *crew = made;
    return HEXA_OK;
}

static void destroy_beacon(beacon *signal) {
    pthread_cond_destroy(&signal->raised);
    pthread_mutex_destroy(&signal->lock);
}

void hx_crew_destroy(hx_crew *crew) {
    if (!crew) {
        return;
    }
    crew->job = NULL;
    raise_beacon(&crew->starts);
    for (int i = 1; i < crew->member_count; i++) {
        pthread_join(crew->members[i].thread, NULL);
    }
    destroy_beacon(&crew->starts);
    destroy_beacon(&crew->finishes);
    free(crew);
}

static void share_out(hx_crew *crew, int job_count) {
    for (int i = 0; i < crew->member_count; i++) {
        crew_member *member = &crew->members[i];
        atomic_store(&member->next_job, (int)((int64_t)job_count * i / crew->member_count));
        member->end_job = (int)((int64_t)job_count * (i + 1) / crew->member_count);
        member->failed_job = INT_MAX;
    }
}

static hexa_status first_failure(const hx_crew *crew) {
    const crew_member *first = &crew->members[0];
    for (int i = 1; i < crew->member_count; i++) {
        first = crew->members[i].failed_job < first->failed_job ? &crew->members[i] : first;
    }
    return first->failed_job == INT_MAX ? HEXA_OK : hx_error_restore(&first->cause);
}

hexa_status hx_crew_run(hx_crew *crew, int job_count, hx_crew_job job, void *context) {
    share_out(crew, job_count);
    crew->job = job;
    crew->context = context;
    crew->finishes_due += (unsigned)crew->member_count - 1;
    raise_beacon(&crew->starts);
    work(crew, 0);
    await_beacon(&crew->finishes, crew->finishes_due);
    return first_failure(crew);
}

// Threads that share out numbered jobs. The caller is worker 0, and works too.
#ifndef HEXA_BATCH_THREAD_POOL_H
#define HEXA_BATCH_THREAD_POOL_H

#include <hexa/base.h>

typedef struct hx_thread_pool hx_thread_pool;

typedef hexa_status (*hx_thread_pool_job)(void *context, int worker, int job);

hexa_status hx_thread_pool_create(int worker_count, hx_thread_pool **pool);
void hx_thread_pool_destroy(hx_thread_pool *pool); // takes null

// Runs every job once. If any fail, it gives the status and the cause of the lowest of them.
hexa_status hx_thread_pool_run(hx_thread_pool *pool, int job_count, hx_thread_pool_job job,
                               void *context);

#endif

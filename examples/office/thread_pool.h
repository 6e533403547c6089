// Threads that share out numbered jobs. Worlds need no lock, so a job can be a world's step.
#ifndef EXAMPLES_OFFICE_THREAD_POOL_H
#define EXAMPLES_OFFICE_THREAD_POOL_H

typedef struct thread_pool thread_pool;

// `threads` counts the caller's. Ends the program if they cannot start.
thread_pool *thread_pool_create(int threads, void (*job)(void *context, int number), void *context);
void thread_pool_destroy(thread_pool *pool);

// Does jobs 0 to count - 1, and returns when all are done.
void thread_pool_run(thread_pool *pool, int count);

#endif

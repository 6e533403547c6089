// Threads that share out numbered jobs. Worlds need no lock, so a job can be a world's step.
#ifndef EXAMPLES_OFFICE_CREW_H
#define EXAMPLES_OFFICE_CREW_H

typedef struct thread_crew thread_crew;

// `threads` counts the caller's. Ends the program if they cannot start.
thread_crew *crew_create(int threads, void (*job)(void *context, int number), void *context);
void crew_destroy(thread_crew *crew);

// Does jobs 0 to count - 1, and returns when all are done.
void crew_run(thread_crew *crew, int count);

#endif

// Threads that share out numbered jobs. The caller is member 0, and works too.
#ifndef HEXA_ROBOT_BATCH_CREW_H
#define HEXA_ROBOT_BATCH_CREW_H

#include <hexa/base.h>

typedef struct hx_crew hx_crew;

typedef hexa_status (*hx_crew_job)(void *context, int member, int job);

hexa_status hx_crew_create(int member_count, hx_crew **crew);
void hx_crew_destroy(hx_crew *crew); // takes null

// Runs every job once. If any fail, it gives the status and the cause of the lowest of them.
hexa_status hx_crew_run(hx_crew *crew, int job_count, hx_crew_job job, void *context);

#endif

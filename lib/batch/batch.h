// The inside of a batch.
#ifndef HEXA_BATCH_BATCH_H
#define HEXA_BATCH_BATCH_H

#include "batch/copies.h"
#include "batch/thread_pool.h"
#include "legged/binding.h"
#include "legged/model.h"

// What a batch keeps of its def and its robot.
typedef struct hx_batch_scene {
    hx_copy_plan plan;
    hx_arena arena;          // all that the plan points to, but for geometries and the ground
    hx_geometry *geometries; // of the robot's shapes
    int geometry_count;
    hx_solid *solids; // all of them, whichever the lanes collide
    int solid_count;
    hexa_gait_def gait;
    hx_mimic mimics[HEXA_MAX_LINKS];
    int mimic_count;
    int leg_joint_count;
    double touch_force; // that closes a foot's switch, N
    bool robot_fits_lanes;
} hx_batch_scene;

struct hexa_batch {
    hx_batch_scene scene;
    hexa_batch_info info;
    const hx_copy_engine *engine;
    int group_count;
    hx_copy_group **groups;
    hx_copy_worker **workers; // one for each thread
    hx_thread_pool *pool;
    double *latencies; // of each copy, s
    double *queues;    // of each copy's commands: see latency.c

    // The rest is for HEXA_BATCH_GAITS alone.
    double tick_rate;
    bool senses;
    size_t gait_size;
    unsigned char *gaits; // one for each copy, and a spare
    double *commands;     // the last ones, of every joint of every copy
};

static inline hexa_gait *hx_batch_gait(const hexa_batch *batch, int copy) {
    return (void *)(batch->gaits + (size_t)copy * batch->gait_size);
}

static inline hx_copy_group *hx_batch_group(const hexa_batch *batch, int copy) {
    return batch->groups[copy / batch->info.lanes];
}

static inline void hx_follow_mimics(const hx_batch_scene *scene, double *commands) {
    for (const hx_mimic *own = scene->mimics; own < scene->mimics + scene->mimic_count; own++) {
        commands[own->joint] = own->ratio * commands[own->leader] + own->offset;
    }
}

// How many of a group's lanes hold a copy.
static inline int hx_batch_group_size(const hexa_batch *batch, int group) {
    int left = batch->info.copy_count - group * batch->info.lanes;
    return left < batch->info.lanes ? left : batch->info.lanes;
}

// scene.c. A scene starts as all zeros, and is freed even if making it failed.
hexa_status hx_batch_scene_make(hx_batch_scene *scene, const hexa_batch_def *def);
void hx_batch_scene_free(hx_batch_scene *scene);

bool hx_fits_lanes(const hx_batch_scene *scene, const hx_ground *ground);

// outline.c: fills in the plan's outline, from its solids and its feet.
hexa_status hx_trace_outline(hx_copy_plan *plan, hx_arena *arena);

// placing.c: the pose in which a copy's base starts.
hexa_pose hx_batch_place(const hx_batch_scene *scene, const hexa_copy_def *def,
                         const double *angles);

// latency.c: commands on their way to a copy's servos. Delivering is done before each substep.
size_t hx_queue_size(const hexa_batch *batch);
void hx_queue_start(hexa_batch *batch, int copy, double latency);
void hx_queue_send(hexa_batch *batch, int copy, const double *commands);
void hx_queue_deliver(hexa_batch *batch, int copy, double substep);
void hx_queue_transfer(const hexa_batch *batch, int copy, hx_stream *stream);

// step.c: a step, which any thread may then take with any group. Its input is not checked.
typedef struct hx_batch_step {
    hexa_batch *batch;
    hexa_batch_input input;
    int tick_count;
    int substep_count; // in each tick
    double tick;       // s
    hexa_vec3 up;      // against gravity; zero if there is none
} hx_batch_step;

hexa_status hx_batch_plan_step(hexa_batch *batch, double seconds, hx_batch_step *step);
hexa_status hx_batch_step_group(const hx_batch_step *step, int thread, int index);

// reset.c: starts every copy as the default one.
hexa_status hx_batch_reset_all(hexa_batch *batch);

// read.c: refuses an array's length unless it is `per_copy` for each copy.
hexa_status hx_batch_check_count(const hexa_batch *batch, const char *field, int count,
                                 int per_copy);

// worlds.c: the engine that gives each copy a world.
extern const hx_copy_engine hx_worlds;

#endif

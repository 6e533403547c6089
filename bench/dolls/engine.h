// What the ragdoll scenes ask of an engine.
#ifndef HEXA_BENCH_DOLLS_ENGINE_H
#define HEXA_BENCH_DOLLS_ENGINE_H

#include "../bench.h"
#include "doll.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct doll_engine {
    void *(*create)(int doll_count); // on the ground plane, and never asleep
    void (*step)(void *state);       // by DOLL_STEP
    hexa_pose (*pose)(const void *state, int doll, int part);
    void (*destroy)(void *state);
} doll_engine;

extern const doll_engine dolls_on_hexa, dolls_on_bullet, dolls_on_jolt;

#ifdef BENCH_BULLET
#define DOLLS_ON_BULLET (&dolls_on_bullet)
#else
#define DOLLS_ON_BULLET NULL
#endif

#ifdef BENCH_JOLT
#define DOLLS_ON_JOLT (&dolls_on_jolt)
#else
#define DOLLS_ON_JOLT NULL
#endif

#ifdef __cplusplus
}
#endif

#endif

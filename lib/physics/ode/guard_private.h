// The part of the guard that is for this folder's own calls to ODE.
#ifndef HEXA_PHYSICS_ODE_GUARD_PRIVATE_H
#define HEXA_PHYSICS_ODE_GUARD_PRIVATE_H

#include <hexa/math.h>
#include <ode/ode.h>

#include "physics/ode/guard.h"

_Static_assert(sizeof(dReal) == sizeof(double), "libhexa needs an ODE in double precision");

// Starts ODE if need be, for the process and for this thread. It stays open until the library is
// unloaded: a close that races with another thread's start aborts.
bool hx_ode_start(void);

// A stepper that is left in the middle of its jobs can be neither used nor freed. With these
// functions an abort ends one job alone, and the stepper runs on to its end.
dThreadingFunctionsInfo hx_ode_guarded_jobs(dThreadingImplementationID threading);

// After such a stepper, within hx_ode_guard(): gives up if any job did.
void hx_ode_check_jobs(void);

static inline hexa_vec3 hx_vec3_from_ode(const dReal *v) {
    return (hexa_vec3){v[0], v[1], v[2]};
}

#endif

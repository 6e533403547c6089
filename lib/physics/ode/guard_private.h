// The part of the guard that is for this folder's own calls to ODE.
#ifndef HEXA_PHYSICS_ODE_GUARD_PRIVATE_H
#define HEXA_PHYSICS_ODE_GUARD_PRIVATE_H

#include <ode/ode.h>

#include "physics/ode/guard.h"

// A stepper that is left in the middle of its jobs can be neither used nor freed. With these
// functions an abort ends one job alone, and the stepper runs on to its end.
dThreadingFunctionsInfo hx_ode_guarded_jobs(dThreadingImplementationID threading);

// After such a stepper, within hx_ode_guard(): gives up if any job did.
void hx_ode_check_jobs(void);

// ODE's mesh colliders share one cache. Use these within hx_ode_guard().
void hx_ode_lock_meshes(void);
void hx_ode_unlock_meshes(void);

#endif

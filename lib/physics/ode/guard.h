// Living with ODE's process-wide state, and with its habit of aborting.
#ifndef HEXA_PHYSICS_ODE_GUARD_H
#define HEXA_PHYSICS_ODE_GUARD_H

#include <stdbool.h>
#include <stdint.h>

// Runs `work`, and returns false if ODE gave up in the middle of it. ODE's warnings are not
// printed; they add to `warnings`. Outside this call the host's own handlers apply.
bool hx_ode_guard(void (*work)(void *context), void *context, int64_t *warnings);

#endif

// Bodies that get away: one that leaves the world's bounds is disabled, and one that blows up stops
// the world.
#ifndef HEXA_PHYSICS_DIVERGENCE_H
#define HEXA_PHYSICS_DIVERGENCE_H

#include <hexa/world.h>

#include "physics/island.h"

// Stops the step. Only the first cause is kept.
void hx_world_diverge(hexa_world *world, hexa_divergence_cause cause, const hx_body *body);

// The same, blaming the fastest body of an island.
void hx_island_diverge(hexa_world *world, hexa_divergence_cause cause, const hx_island *island);

// The same for a body whose position is beyond HEXA_MAX_POSITION, or not finite.
void hx_diverge_at(hexa_world *world, const hx_body *body, hexa_vec3 position);

// Records the error of a world that has diverged.
hexa_status hx_fail_divergence(const hexa_divergence *divergence);

hexa_status hx_check_world_bounds(const hexa_world_def *def);

// At the end of a substep.
void hx_disable_strays(hexa_world *world);

#endif

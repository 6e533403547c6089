// Where two placed geometries touch, and how far apart they are, for every pair of kinds.
#ifndef HEXA_COLLISION_PAIRS_H
#define HEXA_COLLISION_PAIRS_H

#include "collision/manifold.h"
#include "collision/round.h"

// ---- pairs.c

// Gives up to `limit` distinct points: the deepest, then those that spread widest.
// Planes and heightfields never touch each other.
void hx_collide(hx_placed_geometry a, hx_placed_geometry b, int limit, hx_manifold *manifold);

bool hx_overlaps(hx_placed_geometry a, hx_placed_geometry b);

// A quick test that rules out most world boxes that are clear above a plane or a heightfield.
bool hx_bounds_reach(const hx_bounds *bounds, hx_placed_geometry ground);

// ---- separation.c

// Their nearest points, or the deepest point of their overlap. If they are farther apart than
// `reach`, the distance is any that is greater. They must not both be ground.
hx_gap hx_separation(hx_placed_geometry a, hx_placed_geometry b, double reach);

#endif

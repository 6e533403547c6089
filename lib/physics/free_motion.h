// The start of a solve for a dynamic body that is no link.
#ifndef HEXA_PHYSICS_FREE_MOTION_H
#define HEXA_PHYSICS_FREE_MOTION_H

#include "dynamics/articulation.h"
#include "physics/body.h"

// Damps it, and returns its inverse masses with the velocities that gravity and its loads give it.
hx_loose_body hx_body_coast(const hexa_world *world, hx_body *body, double h);

#endif

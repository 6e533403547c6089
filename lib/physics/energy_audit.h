// Telling a mechanism that has blown up from one that is only moving fast.
#ifndef HEXA_PHYSICS_ENERGY_AUDIT_H
#define HEXA_PHYSICS_ENERGY_AUDIT_H

#include "physics/island.h"

typedef struct hx_energy_audit {
    bool needed;
    double energy; // before the substep, J
} hx_energy_audit;

hx_energy_audit hx_begin_audit(const hexa_world *world, const hx_island *island);

// Once the island has moved and its joints have finished. It may mark the world as diverged.
void hx_end_audit(hexa_world *world, const hx_island *island, hx_energy_audit audit);

#endif

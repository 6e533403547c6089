// An appearance as multibodies share it.
#ifndef HEXA_PHYSICS_MULTIBODY_APPEARANCE_H
#define HEXA_PHYSICS_MULTIBODY_APPEARANCE_H

#include <hexa/multibody.h>
#include <stdatomic.h>

#include "base/arena.h"

typedef struct hx_visual_store {
    atomic_int users;
    hx_arena arena; // which owns every array
    hexa_visual *visuals;
} hx_visual_store;

// All zeros is one with no visuals.
struct hexa_appearance {
    const hexa_visual *visuals;
    int count;
    hx_visual_store *store;
};

// Another user of the same arrays, on any thread. `appearance` may be null.
hexa_appearance hx_appearance_share(const hexa_appearance *appearance);
void hx_appearance_release(hexa_appearance *appearance);

// Refuses a visual on a link that a multibody of `link_count` lacks. `appearance` may be null.
hexa_status hx_check_appearance(const hexa_appearance *appearance, int link_count);

bool hx_appearance_covers(const hexa_appearance *appearance, int link);

#endif

// Quick tests that rule out contact with a heightfield.
#include "collision/narrow_phase.h"

// ODE asserts on a shape that exactly touches a heightfield's far edge.
#define EDGE_OVERLAP 1e-9
// Past this many samples under a box, looking at each costs more than it saves.
#define MOST_SAMPLES 64

bool hx_bounds_reach_heightfield(const hx_bounds *bounds, hx_placed_geometry ground) {
    const hexa_geometry *field = &ground.geometry->form;
    hx_bounds local = hx_bounds_unapply(ground.frame, bounds);
    int left = hx_heightfield_cell(local.lower.x, field->size.x, field->columns);
    int right = hx_heightfield_cell(local.upper.x, field->size.x, field->columns) + 1;
    int near = hx_heightfield_cell(local.lower.y, field->size.y, field->rows);
    int far = hx_heightfield_cell(local.upper.y, field->size.y, field->rows) + 1;
    if ((right - left + 1) * (far - near + 1) > MOST_SAMPLES) {
        return local.lower.z <= ground.geometry->bounds.upper.z;
    }
    for (int row = near; row <= far; row++) {
        for (int column = left; column <= right; column++) {
            if (local.lower.z <= field->heights[row * field->columns + column]) {
                return true;
            }
        }
    }
    return false;
}

bool hx_is_over_heightfield(hx_placed_geometry solid, hx_placed_geometry ground) {
    hx_frame in_field = {hx_frame_unrotate(ground.frame, solid.frame->x),
                         hx_frame_unrotate(ground.frame, solid.frame->y),
                         hx_frame_unrotate(ground.frame, solid.frame->z),
                         hx_frame_unapply(ground.frame, solid.frame->origin)};
    hx_bounds extent = hx_geometry_bounds(solid.geometry, &in_field);
    hx_bounds inner = hx_bounds_grow(&ground.geometry->bounds, -EDGE_OVERLAP);
    inner.upper.z = HUGE_VAL;
    return hx_bounds_overlap(&extent, &inner);
}

#include "physics/tread.h"

#include "base/scalar.h"
#include "physics/shape.h"

#define LEAST_LOAD 1e-9  // N
#define LEAST_SPEED 1e-9 // m/s

void hx_shape_set_tread(hexa_world *world, hexa_shape_id shape, hx_tread tread) {
    hx_shape *found = NULL;
    if (hx_shape_find(world, shape, "shape", &found) == HEXA_OK) {
        found->tread = tread;
    }
}

// Up to its peak the curve is the brush model's: 1 - (1 - x)^3, for x = slip / peak_slip.
hx_tread_law hx_tread_law_at(const hx_tread *tread, double slip_speed, double speed, double limit) {
    double slip = slip_speed / hx_max(speed, LEAST_SPEED);
    double x = hx_min(slip / tread->peak_slip, 1);
    double past_peak = hx_clamp((slip - tread->peak_slip) / (1 - tread->peak_slip), 0, 1);
    double secant = (3 - 3 * x + x * x) * limit;
    return (hx_tread_law){1 + (tread->sliding_grip - 1) * past_peak,
                          limit > LEAST_LOAD ? speed * tread->peak_slip / secant : 0};
}

// Choosing among the builds of the lanes as the program runs.
#include "batch/copies.h"

extern const hx_copy_engine hx_lanes_x4, hx_lanes_x8, hx_lanes_x16;

const hx_copy_engine *hx_lane_engine(int max_lanes) {
#ifdef HX_WIDE_LANES
    if (max_lanes >= 16 && __builtin_cpu_supports("avx512dq")) {
        return &hx_lanes_x16;
    }
    if (max_lanes >= 8 && __builtin_cpu_supports("avx2")) {
        return &hx_lanes_x8;
    }
#endif
    (void)max_lanes;
    return &hx_lanes_x4;
}

// Balls that meet a plane no later than a robot's shapes do, its feet apart.
#include <string.h>

#include "base/maths.h"
#include "batch/batch.h"

#define PRISM_SIDES 8 // round a cylinder

static int prism_corners(const hx_solid *cylinder, hexa_vec3 *points) {
    double radius = cylinder->half.x / hx_cos(HEXA_PI / PRISM_SIDES);
    for (int i = 0; i < PRISM_SIDES; i++) {
        double angle = 2 * HEXA_PI * i / PRISM_SIDES;
        hexa_vec3 corner = {radius * hx_cos(angle), radius * hx_sin(angle), cylinder->half.z};
        points[i] = hx_frame_apply(&cylinder->frame, corner);
        points[PRISM_SIDES + i] = hx_frame_apply(&cylinder->frame, hexa_vec3_scale(corner, -1));
    }
    return 2 * PRISM_SIDES;
}

static int find_centers(const hx_solid *solid, hexa_vec3 *points) {
    if (hx_is_round(solid)) {
        memcpy(points, solid->core.ends, sizeof solid->core.ends);
        return solid->kind == HEXA_GEOMETRY_CAPSULE ? 2 : 1;
    }
    memcpy(points, solid->corners, sizeof solid->corners);
    return solid->kind == HEXA_GEOMETRY_CYLINDER ? prism_corners(solid, points)
                                                 : solid->corner_count;
}

static bool is_inside_a_foot(const hx_copy_plan *plan, const hx_ball *ball) {
    for (int leg = 0; leg < plan->leg_count; leg++) {
        if (hx_ball_holds(&plan->feet[leg], ball)) {
            return true;
        }
    }
    return false;
}

static int trace_solid(const hx_copy_plan *plan, const hx_solid *solid, hx_ball *balls) {
    hexa_vec3 points[HX_MOST_CORNERS];
    int point_count = find_centers(solid, points);
    int count = 0;
    for (int i = 0; i < point_count; i++) {
        balls[count] =
            (hx_ball){solid->link, points[i], hx_is_round(solid) ? solid->core.radius : 0};
        count += !is_inside_a_foot(plan, &balls[count]);
    }
    return count;
}

hexa_status hx_trace_outline(hx_copy_plan *plan, hx_arena *arena) {
    hx_ball *balls;
    HX_ALLOCATE(arena, balls, HX_MOST_CORNERS * plan->solid_count);
    plan->outline = balls;
    for (int i = 0; i < plan->solid_count; i++) {
        plan->outline_count += trace_solid(plan, &plan->solids[i], balls + plan->outline_count);
    }
    return HEXA_OK;
}

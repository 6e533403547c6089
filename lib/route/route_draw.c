#include "base/check.h"
#include "base/draw.h"
#include "route/route.h"

#define TURN_PER_LINE 0.1 // rad
#define ROUTE_COLOR 0xFFD54F
#define REVERSE_COLOR 0xFF7043

static const uint32_t type_colors[] = {
    [HEXA_ROAD_START] = 0xFFFFFF, [HEXA_ROAD_GREETING] = 0x43A047, [HEXA_ROAD_GOODBYE] = 0x1E88E5,
    [HEXA_ROAD_END] = 0xE53935,   [HEXA_ROAD_AI_START] = 0x8E24AA,
};

static void draw_segment(const hx_segment *segment, hexa_pose frame, const hexa_draw *draw) {
    double length = hx_segment_end(segment) - segment->distance;
    int lines = 1 + (int)(fabs(segment->curvature) * length / TURN_PER_LINE);
    hexa_vec3 from = hexa_pose_apply(frame, segment->position);
    for (int i = 1; i <= lines; i++) {
        hexa_vec3 to =
            hexa_pose_apply(frame, hx_segment_advance(segment, length * i / lines).position);
        hx_draw_line(draw, from, to, segment->reverse ? REVERSE_COLOR : ROUTE_COLOR);
        from = to;
    }
}

hexa_status hexa_route_draw(const hexa_route *route, const hexa_draw *draw) {
    HX_REQUIRE(route);
    HX_TRY(hx_check_draw(draw));
    if (!hx_draws(draw, HEXA_DRAW_ROUTES)) {
        return HEXA_OK;
    }
    for (int i = 0; i < route->segment_count; i++) {
        draw_segment(&route->segments[i], route->def.frame, draw);
    }
    for (int i = 0; i < route->def.point_count; i++) {
        hexa_road_type type = hx_route_def_type(&route->def, i);
        if (type != HEXA_ROAD_NORMAL) {
            hexa_vec3 position = hx_route_def_position(&route->def, i);
            hx_draw_point(draw, hexa_pose_apply(route->def.frame, position), type_colors[type]);
        }
    }
    return HEXA_OK;
}

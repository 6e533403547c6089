#include "base/check.h"
#include "base/draw.h"
#include "base/frame.h"
#include "gait/state.h"

#define PLANTED_RGB 0x2E9E5B
#define SWINGING_RGB 0xF0A030
#define LOST_RGB 0xD03030
#define WEIGHT_RGB 0x3070E0

static void draw_foot(const hx_foot *foot, hexa_pose ground, const hexa_draw *draw) {
    hexa_vec3 place = hexa_pose_apply(ground, foot->place);
    if (foot->planted || foot->lost) {
        hx_draw_point(draw, place, foot->lost ? LOST_RGB : PLANTED_RGB);
    } else {
        hx_draw_point(draw, place, SWINGING_RGB);
        hx_draw_line(draw, place, hexa_pose_apply(ground, foot->aim), SWINGING_RGB);
    }
}

static void draw_balance(const hexa_gait *gait, hexa_pose ground, const hexa_draw *draw) {
    hx_support_polygon support;
    hx_find_support(gait, hx_planted_legs(gait), &support);
    for (int e = 0; e < support.count; e++) {
        hx_draw_line(draw, hexa_pose_apply(ground, gait->feet[support.edges[e].from].place),
                     hexa_pose_apply(ground, gait->feet[support.edges[e].to].place), PLANTED_RGB);
    }
    hx_vec3f weight = hx_applyf(&gait->body, gait->center_of_mass);
    hx_vec2f under = hx_project_down(gait, weight);
    hexa_vec3 bob = hexa_pose_apply(ground, hx_widen((hx_vec3f){under.x, under.y, 0}));
    hx_draw_line(draw, hexa_pose_apply(ground, hx_widen(weight)), bob, WEIGHT_RGB);
    hx_draw_point(draw, bob, WEIGHT_RGB);
}

hexa_status hexa_gait_draw(const hexa_gait *gait, hexa_pose body, const hexa_draw *draw) {
    HX_REQUIRE(gait);
    HX_TRY(hx_check_pose("body", body));
    HX_TRY(hx_check_draw(draw));
    if (hx_draws(draw, HEXA_DRAW_GAIT)) {
        hexa_pose ground =
            hexa_pose_mul(hx_pose_normalize(body), hexa_pose_invert(hx_widen_pose(&gait->body)));
        for (int i = 0; i < gait->leg_count; i++) {
            draw_foot(&gait->feet[i], ground, draw);
        }
        draw_balance(gait, ground, draw);
    }
    return HEXA_OK;
}

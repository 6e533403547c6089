#include "base/draw.h"

#include "base/check.h"

#define ARC_SEGMENTS 24

hexa_draw hexa_draw_default(void) {
    return (hexa_draw){
        .cookie = HX_COOKIE(hexa_draw),
        .layers = HEXA_DRAW_SHAPES | HEXA_DRAW_ROPES | HEXA_DRAW_ROUTES | HEXA_DRAW_DEVICES,
        .marker_size = 0.05,
    };
}

hexa_color hexa_color_from_rgb(uint32_t rgb) {
    return (hexa_color){((rgb >> 16U) & 0xFFU) / 255.0, ((rgb >> 8U) & 0xFFU) / 255.0,
                        (rgb & 0xFFU) / 255.0, 1};
}

hexa_status hx_check_draw(const hexa_draw *draw) {
    HX_REQUIRE_DEF(draw);
    return hx_check_non_negative("marker_size", draw->marker_size);
}

void hx_draw_solid(const hexa_draw *draw, const hexa_draw_solid *solid) {
    if (draw->solid) {
        draw->solid(draw->context, solid);
    }
}

void hx_draw_point(const hexa_draw *draw, hexa_vec3 position, uint32_t rgb) {
    if (draw->point) {
        draw->point(draw->context, position, hexa_color_from_rgb(rgb));
    }
}

void hx_draw_stroke(const hexa_draw *draw, hexa_vec3 from, hexa_vec3 to, double width,
                    hexa_color color) {
    if (draw->line) {
        draw->line(draw->context, from, to, width, color);
    }
}

void hx_draw_strip(const hexa_draw *draw, hexa_vec3 from, hexa_vec3 to, hexa_vec3 normal,
                   double width, hexa_color color) {
    if (draw->strip) {
        draw->strip(draw->context, from, to, normal, width, color);
    } else {
        hx_draw_stroke(draw, from, to, width, color);
    }
}

void hx_draw_line(const hexa_draw *draw, hexa_vec3 from, hexa_vec3 to, uint32_t rgb) {
    hx_draw_stroke(draw, from, to, 0, hexa_color_from_rgb(rgb));
}

void hx_draw_frame(const hexa_draw *draw, hexa_pose frame) {
    double size = draw->marker_size;
    hx_draw_line(draw, frame.position, hexa_pose_apply(frame, (hexa_vec3){size, 0, 0}), 0xE53935);
    hx_draw_line(draw, frame.position, hexa_pose_apply(frame, (hexa_vec3){0, size, 0}), 0x43A047);
    hx_draw_line(draw, frame.position, hexa_pose_apply(frame, (hexa_vec3){0, 0, size}), 0x1E88E5);
}

void hx_draw_arc(const hexa_draw *draw, hexa_vec3 centre, hexa_vec3 axis, hexa_vec3 spoke,
                 double from, double to, uint32_t rgb) {
    hexa_vec3 previous = centre;
    for (int i = 0; i <= ARC_SEGMENTS; i++) {
        hexa_quat turn = hexa_quat_from_axis_angle(axis, from + (to - from) * i / ARC_SEGMENTS);
        hexa_vec3 point = hexa_vec3_add(centre, hexa_quat_rotate(turn, spoke));
        if (i > 0) {
            hx_draw_line(draw, previous, point, rgb);
        }
        previous = point;
    }
}

// Pictures of joints' frames, limits and ropes.
#include <hexa/d6.h>

#include "base/draw.h"
#include "base/maths.h"
#include "base/scalar.h"
#include "physics/joint/joint.h"

#define LINK_COLOR 0x9E9E9E
#define LIMIT_COLOR 0xFFB300
#define ROPE_COLOR 0x37474F
#define CONE_SEGMENTS 32
#define ROPE_SEGMENTS 16
#define OPEN_END 4 // an unlimited end is drawn this many markers beyond the joint

void hx_joint_draw_frames(const hx_joint_span *span, const hexa_draw *draw) {
    hx_draw_frame(draw, span->a.frame);
    hx_draw_frame(draw, span->b.frame);
    hx_draw_line(draw, span->a.frame.position, span->b.frame.position, LINK_COLOR);
}

static hexa_vec3 axis_of_a(const hx_joint_span *span, int axis) {
    return hexa_quat_rotate(span->a.frame.rotation, hx_unit_vector(axis));
}

static void draw_travel(const hx_joint_span *span, int axis, double lower, double upper,
                        const hexa_draw *draw) {
    double position = hx_clamp(hx_vec3_part(span->pose.position, axis), lower, upper);
    double open = OPEN_END * draw->marker_size;
    hexa_vec3 origin = span->a.frame.position;
    hexa_vec3 along = axis_of_a(span, axis);
    hx_draw_line(draw, hexa_vec3_add_scaled(origin, along, isinf(lower) ? position - open : lower),
                 hexa_vec3_add_scaled(origin, along, isinf(upper) ? position + open : upper),
                 LIMIT_COLOR);
}

void hx_joint_draw_range(const hx_joint_span *span, int axis, double lower, double upper,
                         const hexa_draw *draw) {
    if (axis < HEXA_D6_TWIST) {
        draw_travel(span, axis, lower, upper, draw);
        return;
    }
    if (upper - lower > 2 * HEXA_PI) {
        lower = 0;
        upper = 2 * HEXA_PI;
    }
    hexa_vec3 spoke = axis_of_a(span, axis == HEXA_D6_TWIST ? 1 : 0);
    hx_draw_arc(draw, span->a.frame.position, axis_of_a(span, axis - HEXA_D6_TWIST),
                hexa_vec3_scale(spoke, draw->marker_size), lower, upper, LIMIT_COLOR);
}

static hexa_vec3 cone_rim(const hx_joint_span *span, hx_swing_cone cone, int segment, double size) {
    double phase = 2 * HEXA_PI * segment / CONE_SEGMENTS;
    hexa_quat swing =
        hexa_quat_from_vector((hexa_vec3){0, cone.y * hx_cos(phase), cone.z * hx_sin(phase)});
    return hexa_pose_apply(span->a.frame, hexa_quat_rotate(swing, (hexa_vec3){size, 0, 0}));
}

void hx_joint_draw_cone(const hx_joint_span *span, hx_swing_cone cone, const hexa_draw *draw) {
    for (int i = 0; i < CONE_SEGMENTS; i++) {
        hexa_vec3 rim = cone_rim(span, cone, i, draw->marker_size);
        hx_draw_line(draw, rim, cone_rim(span, cone, i + 1, draw->marker_size), LIMIT_COLOR);
        if (i % (CONE_SEGMENTS / 4) == 0) {
            hx_draw_line(draw, span->a.frame.position, rim, LIMIT_COLOR);
        }
    }
}

void hx_joint_draw_ring(const hx_joint_span *span, int normal, double radius,
                        const hexa_draw *draw) {
    hexa_vec3 spoke = hexa_vec3_scale(axis_of_a(span, (normal + 1) % 3), radius);
    hx_draw_arc(draw, span->a.frame.position, axis_of_a(span, normal), spoke, 0, 2 * HEXA_PI,
                LIMIT_COLOR);
}

// A parabola of depth d over a chord c is about c + 8 d^2 / (3 c) long, and a rope that hangs
// double has half its length as its depth.
void hx_joint_draw_rope(const hx_joint_span *span, double length, double width, hexa_vec3 gravity,
                        const hexa_draw *draw) {
    hexa_vec3 start = span->a.frame.position;
    hexa_vec3 chord = hexa_vec3_sub(span->b.frame.position, start);
    double straight = hexa_vec3_length(chord);
    double slack = hx_max(length - straight, 0);
    double depth = hx_max(sqrt(3 * straight * slack / 8), slack / 2);
    hexa_vec3 down = hexa_vec3_normalize(gravity);
    hexa_vec3 previous = start;
    for (int i = 1; i <= ROPE_SEGMENTS; i++) {
        double along = (double)i / ROPE_SEGMENTS;
        hexa_vec3 point = hexa_vec3_add_scaled(hexa_vec3_add_scaled(start, chord, along), down,
                                               4 * depth * along * (1 - along));
        hx_draw_stroke(draw, previous, point, width, hexa_color_from_rgb(ROPE_COLOR));
        previous = point;
    }
}

// Lines, strips, points and halos as triangles.
#include "common/viewer/paint.h"

// Sizes in pixels of a picture 720 high.
#define THIN_RADIUS 0.9
#define POINT_RADIUS 3.5
#define ROUND_END_RADIUS 1.5 // a thinner line needs no round ends

#define HALO_RADII 3.2
#define DISC_SECTORS 16

// Marks come this much nearer to the eye, so that they show on a surface that they lie in.
#define DEPTH_BIAS 0.998

typedef struct mark_painter {
    paint_list *paint;
    const camera_view *view;
    double pixel; // at a depth of 1
} mark_painter;

static double depth_of(const mark_painter *painter, hexa_vec3 point) {
    return hexa_vec3_dot(point, painter->view->forward);
}

static hexa_vec3 from_eye(const mark_painter *painter, hexa_vec3 point) {
    return hexa_vec3_scale(hexa_vec3_sub(point, painter->view->eye), DEPTH_BIAS);
}

static void add_disc(const mark_painter *painter, hexa_vec3 centre, hexa_vec3 normal, double radius,
                     hexa_color inner, hexa_color outer) {
    hexa_vec3 spoke = hexa_vec3_scale(hexa_vec3_perpendicular(normal), radius);
    hexa_quat turn = hexa_quat_from_axis_angle(normal, 2 * HEXA_PI / DISC_SECTORS);
    for (int i = 0; i < DISC_SECTORS; i++) {
        paint_add(painter->paint, centre, inner);
        paint_add(painter->paint, hexa_vec3_add(centre, spoke), outer);
        spoke = hexa_quat_rotate(turn, spoke);
        paint_add(painter->paint, hexa_vec3_add(centre, spoke), outer);
    }
}

static void add_point(const mark_painter *painter, const hx_scene_mark *mark) {
    hexa_vec3 centre = from_eye(painter, mark->from);
    double radius = POINT_RADIUS * painter->pixel * depth_of(painter, centre);
    add_disc(painter, centre, painter->view->forward, radius, mark->color, mark->color);
}

// Cuts a segment at the near plane. False if none of it is in front.
static bool clip(const mark_painter *painter, hexa_vec3 ends[2]) {
    double ahead[2];
    for (int i = 0; i < 2; i++) {
        ahead[i] = depth_of(painter, ends[i]) - painter->view->near;
    }
    if (ahead[0] <= 0 && ahead[1] <= 0) {
        return false;
    }
    if (ahead[0] < 0 || ahead[1] < 0) {
        ends[ahead[0] < 0 ? 0 : 1] = hexa_vec3_add_scaled(ends[0], hexa_vec3_sub(ends[1], ends[0]),
                                                          ahead[0] / (ahead[0] - ahead[1]));
    }
    return true;
}

// A line faces the eye. So does a strip that is too thin to see otherwise.
static void add_band(const mark_painter *painter, const hx_scene_mark *mark) {
    hexa_vec3 ends[2] = {from_eye(painter, mark->from), from_eye(painter, mark->to)};
    if (!clip(painter, ends)) {
        return;
    }
    double pixel = painter->pixel * fmin(depth_of(painter, ends[0]), depth_of(painter, ends[1]));
    bool flat = mark->kind == HX_MARK_STRIP && mark->width / 2 > THIN_RADIUS * pixel;
    hexa_vec3 normal = flat ? mark->normal : hexa_vec3_normalize(ends[0]);
    hexa_vec3 across =
        hexa_vec3_normalize(hexa_vec3_cross(hexa_vec3_sub(ends[1], ends[0]), normal));
    hexa_vec3 corners[4];
    for (int i = 0; i < 2; i++) {
        double least = flat ? 0 : THIN_RADIUS * painter->pixel * depth_of(painter, ends[i]);
        double radius = fmax(mark->width / 2, least);
        corners[i] = hexa_vec3_add_scaled(ends[i], across, radius);
        corners[3 - i] = hexa_vec3_add_scaled(ends[i], across, -radius);

        // Round ends close the gaps in a bend, but would show as beads in see-through ink.
        if (mark->color.a >= 1 && radius > ROUND_END_RADIUS * pixel) {
            add_disc(painter, ends[i], normal, radius, mark->color, mark->color);
        }
    }
    paint_quad(painter->paint, corners, mark->color);
}

static void add_halo(const mark_painter *painter, const hx_scene_solid *light) {
    hexa_color inner = light->color;
    hexa_color outer = light->color;
    inner.a = 0.8 * fmax(inner.r, fmax(inner.g, inner.b));
    outer.a = 0;
    hexa_vec3 centre = from_eye(painter, light->pose.position);
    hexa_vec3 sight = hexa_vec3_normalize(centre);
    add_disc(painter, hexa_vec3_add_scaled(centre, sight, -2 * light->radius), sight,
             HALO_RADII * light->radius, inner, outer);
}

void paint_marks(paint_list *paint, const hx_scene_frame *frame, const camera_view *view) {
    mark_painter painter = {paint, view, view->pixel_size * fmax(view->height / 720.0, 0.8)};
    for (int i = 0; i < frame->marks.count; i++) {
        const hx_scene_mark *mark = &frame->marks.items[i];
        if (mark->kind == HX_MARK_POINT) {
            add_point(&painter, mark);
        } else {
            add_band(&painter, mark);
        }
    }
    for (int i = 0; i < frame->solids.count; i++) {
        if (frame->solids.items[i].glowing) {
            add_halo(&painter, &frame->solids.items[i]);
        }
    }
}

#include "batch/solids.h"

#include "base/scalar.h"

#define EDGE_ROUNDING 0.25 // of a box's least width
#define HIDDEN_SLACK 1e-6  // m

static hexa_vec3 axis_of(const hx_frame *frame, int index) {
    return (hexa_vec3[]){frame->x, frame->y, frame->z}[index % 3];
}

static hx_rod rod_along(hexa_vec3 middle, hexa_vec3 axis, double half_length, double radius) {
    return (hx_rod){{hexa_vec3_add_scaled(middle, axis, half_length),
                     hexa_vec3_add_scaled(middle, axis, -half_length)},
                    radius};
}

static double least_half(const hx_solid *solid) {
    return hx_min(hx_min(solid->half.x, solid->half.y), solid->half.z);
}

static hx_rod find_core(const hx_solid *solid) {
    int longest = 2;
    for (int i = 0; i < 2; i++) {
        longest = hx_vec3_part(solid->half, i) > hx_vec3_part(solid->half, longest) ? i : longest;
    }
    double radius = least_half(solid);
    return rod_along(solid->center, axis_of(&solid->frame, longest),
                     hx_vec3_part(solid->half, longest) - radius, radius);
}

static void add_corner(hx_solid *solid, hexa_vec3 own) {
    hexa_vec3 corner = hx_frame_apply(&solid->frame, own);
    for (int i = 0; i < solid->corner_count; i++) {
        if (hexa_vec3_distance(solid->corners[i], corner) == 0) {
            return;
        }
    }
    solid->corners[solid->corner_count++] = corner;
}

static void add_box_corners(hx_solid *box) {
    for (int i = 0; i < 8; i++) {
        add_corner(box, hexa_vec3_make(i & 1 ? box->half.x : -box->half.x,
                                       i & 2 ? box->half.y : -box->half.y,
                                       i & 4 ? box->half.z : -box->half.z));
    }
}

// The farthest vertex toward each face, edge and corner of a cube.
static void add_extreme_vertices(hx_solid *solid, const hexa_geometry *form) {
    for (int i = 0; i < 27; i++) {
        const int steps[] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        hexa_vec3 direction = hexa_vec3_make(steps[0], steps[1], steps[2]);
        const hexa_vec3 *best = form->vertices;
        for (const hexa_vec3 *v = best; v < form->vertices + form->vertex_count; v++) {
            best = hexa_vec3_dot(*v, direction) > hexa_vec3_dot(*best, direction) ? v : best;
        }
        if (hexa_vec3_length(direction) > 0) {
            add_corner(solid, *best);
        }
    }
}

hx_solid hx_solid_of(int link, const hexa_shape_def *shape) {
    const hexa_geometry *form = &shape->shared->form;
    hx_bounds bounds = shape->shared->bounds;
    hx_solid solid = {.link = link,
                      .shape = shape,
                      .kind = form->kind,
                      .frame = hx_frame_from_pose(hx_pose_normalize(shape->pose)),
                      .half = hexa_vec3_scale(hexa_vec3_sub(bounds.upper, bounds.lower), 0.5)};
    solid.center = hx_frame_apply(&solid.frame, hexa_vec3_add(bounds.lower, solid.half));
    solid.core = find_core(&solid);
    solid.bound = hx_is_round(&solid) ? solid.half.z : hexa_vec3_length(solid.half);
    if (form->kind == HEXA_GEOMETRY_BOX) {
        add_box_corners(&solid);
    } else if (form->kind == HEXA_GEOMETRY_HULL || form->kind == HEXA_GEOMETRY_MESH) {
        add_extreme_vertices(&solid, form);
    }
    return solid;
}

bool hx_ball_holds(const hx_ball *outer, const hx_ball *inner) {
    double reach = hexa_vec3_distance(outer->center, inner->center) + inner->radius;
    return outer->link == inner->link && reach <= outer->radius + HIDDEN_SLACK;
}

void hx_find_hidden_ends(hx_solid *solids, int count) {
    for (const hx_solid *sphere = solids; sphere < solids + count; sphere++) {
        hx_ball outer = {sphere->link, sphere->center, sphere->core.radius};
        for (int i = 0; sphere->kind == HEXA_GEOMETRY_SPHERE && i < 2 * count; i++) {
            hx_solid *own = &solids[i / 2];
            hx_ball end = {own->link, own->core.ends[i % 2], own->core.radius};
            own->hidden_ends[i % 2] |=
                own->kind == HEXA_GEOMETRY_CAPSULE && hx_ball_holds(&outer, &end);
        }
    }
}

hx_rod hx_box_edge(const hx_solid *box, int index) {
    double radius = 2 * EDGE_ROUNDING * least_half(box);
    int along = index / 4;
    hexa_vec3 middle = box->center;
    for (int k = 1; k <= 2; k++) {
        double offset = hx_vec3_part(box->half, (along + k) % 3) - radius;
        middle = hexa_vec3_add_scaled(middle, axis_of(&box->frame, along + k),
                                      index & k ? offset : -offset);
    }
    return rod_along(middle, axis_of(&box->frame, along), hx_vec3_part(box->half, along) - radius,
                     radius);
}

// Spheres and capsules against each other, and spheres against boxes.
#include "collision/colliders.h"

#define PARALLEL 1e-5 // the squared sine below which two capsules lie along each other

// A sphere's two ends are its centre.
static void find_ends(hx_placed_geometry round, hexa_vec3 origin, hexa_vec3 ends[2]) {
    const hexa_geometry *form = &round.geometry->form;
    double half = form->kind == HEXA_GEOMETRY_CAPSULE ? form->length / 2 : 0;
    hexa_vec3 center = vec_sub(round.frame->origin, origin);
    ends[0] = vec_add_scaled(center, round.frame->z, -half);
    ends[1] = vec_add_scaled(center, round.frame->z, half);
}

// `gap` is to the second one's core, and from its origin. The point is midway through the overlap.
static void add_if_touching(hx_gap gap, hx_placed_geometry second, hx_manifold *manifold) {
    gap.distance -= second.geometry->form.radius;
    manifold->clearance = hx_max(gap.distance, 0);
    if (gap.distance <= 0) {
        gap.point =
            vec_add_scaled(vec_add(gap.point, second.frame->origin), gap.normal, -gap.distance / 2);
        hx_manifold_add(manifold, hx_touch_of(gap));
    }
}

static hexa_vec3 nearest_on(const hexa_vec3 ends[2], hexa_vec3 point) {
    hexa_vec3 along = vec_sub(ends[1], ends[0]);
    return vec_add_scaled(ends[0], along, segment_share(along, vec_sub(point, ends[0])));
}

void hx_collide_rounds(hx_placed_geometry a, hx_placed_geometry b, hx_manifold *manifold) {
    hexa_vec3 of_a[2];
    hexa_vec3 of_b[2];
    find_ends(a, b.frame->origin, of_a);
    find_ends(b, b.frame->origin, of_b);
    double radius = a.geometry->form.radius;
    hexa_vec3 across = vec_cross(a.frame->z, b.frame->z);
    bool parallel = vec_dot(across, across) < PARALLEL;
    if (parallel && hx_kind_of(a) == HEXA_GEOMETRY_CAPSULE &&
        hx_kind_of(b) == HEXA_GEOMETRY_CAPSULE) {
        for (int end = 0; end < 2; end++) { // on one point it would rock
            hexa_vec3 center = nearest_on(of_a, of_b[end]);
            add_if_touching(ball_to_point(center, radius, nearest_on(of_b, center), b.frame->x), b,
                            manifold);
        }
    }
    if (manifold->count < 2) {
        manifold->count = 0;
        hexa_vec3 if_crossed = parallel ? b.frame->x : hexa_vec3_normalize(across);
        add_if_touching(rod_to_edge(of_a, radius, of_b[0], of_b[1], if_crossed), b, manifold);
    }
}

void hx_collide_sphere_and_box(hx_placed_geometry a, hx_placed_geometry b, hx_manifold *manifold) {
    hexa_vec3 nearest;
    hx_gap gap = ball_to_box(hx_frame_unapply(b.frame, a.frame->origin), a.geometry->form.radius,
                             vec_scale(b.geometry->form.size, 0.5), &nearest);
    if (gap.distance <= 0) {
        hx_manifold_add(manifold, (hx_touch_point){nearest, gap.normal, -gap.distance});
        hx_manifold_apply(manifold, b.frame);
    }
    manifold->clearance = hx_max(gap.distance, 0);
}

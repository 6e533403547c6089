// The colliders that the table of pairs chooses among. Each adds the points at which two placed
// geometries touch, in the world, and takes the two in the order that its name gives.
#ifndef HEXA_COLLISION_COLLIDERS_H
#define HEXA_COLLISION_COLLIDERS_H

#include "collision/convex.h"
#include "collision/manifold.h"

typedef void hx_collider(hx_placed_geometry a, hx_placed_geometry b, hx_manifold *manifold);

hx_collider hx_collide_boxes;             // box_contact.c
hx_collider hx_collide_boxes_avx2;        // which that one calls where it can
hx_collider hx_collide_rounds;            // round_contact.c; each a sphere or a capsule
hx_collider hx_collide_sphere_and_box;    // round_contact.c
hx_collider hx_collide_solids;            // solid_contact.c
hx_collider hx_collide_round_and_plane;   // plane_contact.c; a sphere or a capsule
hx_collider hx_collide_solid_and_plane;   // plane_contact.c
hx_collider hx_collide_mesh_and_plane;    // plane_contact.c
hx_collider hx_collide_solid_and_surface; // surface_contact.c
hx_collider hx_collide_mesh_and_surface;  // mesh_contact.c

static inline hx_touch_point hx_touch_of(hx_gap gap) {
    return (hx_touch_point){gap.point, gap.normal, -gap.distance};
}

// solid_contact.c. A flat face rocks on a single point. Where two faces or edges lie together, this
// adds the corners of their overlap, and the gap's own point if none is as deep. It uses up the
// features.
void hx_add_overlap(hx_feature *of_a, hx_feature *of_b, hx_gap gap, hx_manifold *manifold);

// plane_contact.c. Adds the corners of a convex that lie under a plane.
void hx_add_corners_under(const hx_convex *convex, hexa_vec3 origin, hexa_vec3 normal,
                          hx_manifold *manifold);

#endif

#include "physics/collision/narrow_phase.h"

#include "physics/ode_guard.h"

// ODE asserts on a shape that exactly touches a heightfield's far edge.
#define EDGE_OVERLAP 1e-9
// Past this many samples under a box, looking at each costs more than it saves.
#define MOST_SAMPLES 64
// Points nearer than this share of the smaller collider's size would give redundant rows.
#define SAME_POINT 1e-3

static hexa_geometry_kind kind_of(const hx_collider *collider) {
    return collider->geometry.form.kind;
}

static bool reaches_heightfield(const hx_bounds *bounds, const hx_collider *ground) {
    const hexa_geometry *field = &ground->geometry.form;
    hx_bounds local = hx_bounds_unapply(&ground->frame, bounds);
    int left = hx_heightfield_cell(local.lower.x, field->size.x, field->columns);
    int right = hx_heightfield_cell(local.upper.x, field->size.x, field->columns) + 1;
    int near = hx_heightfield_cell(local.lower.y, field->size.y, field->rows);
    int far = hx_heightfield_cell(local.upper.y, field->size.y, field->rows) + 1;
    if ((right - left + 1) * (far - near + 1) > MOST_SAMPLES) {
        return local.lower.z <= ground->geometry.bounds.upper.z;
    }
    for (int row = near; row <= far; row++) {
        for (int column = left; column <= right; column++) {
            if (local.lower.z <= field->heights[row * field->columns + column]) {
                return true;
            }
        }
    }
    return false;
}

bool hx_bounds_reach(const hx_bounds *bounds, const hx_collider *ground) {
    if (kind_of(ground) == HEXA_GEOMETRY_PLANE) {
        return hx_bounds_reach_plane(bounds, &ground->frame);
    }
    return kind_of(ground) != HEXA_GEOMETRY_HEIGHTFIELD || reaches_heightfield(bounds, ground);
}

// Whether a solid's own extent, which ODE computes, surely lies over the field.
static bool is_over_field(const hx_collider *solid, const hx_collider *ground) {
    hx_frame in_field = {hx_frame_unrotate(&ground->frame, solid->frame.x),
                         hx_frame_unrotate(&ground->frame, solid->frame.y),
                         hx_frame_unrotate(&ground->frame, solid->frame.z),
                         hx_frame_unapply(&ground->frame, solid->frame.origin)};
    hx_bounds extent = hx_geometry_bounds(&solid->geometry, &in_field);
    hx_bounds inner = hx_bounds_grow(&ground->geometry.bounds, -EDGE_OVERLAP);
    inner.upper.z = HUGE_VAL;
    return hx_bounds_overlap(&extent, &inner);
}

// Exactly touching convex pairs, and a sphere centred on a mesh, give zero normals or NaN.
static void add_if_sound(hx_manifold *manifold, const dContactGeom *found) {
    hexa_vec3 point = {found->pos[0], found->pos[1], found->pos[2]};
    hexa_vec3 normal = {found->normal[0], found->normal[1], found->normal[2]};
    double length = hexa_vec3_length(normal);
    if (length > 0.5 && length < 2 && found->depth >= 0 &&
        isfinite(found->depth + point.x + point.y + point.z)) {
        manifold->points[manifold->count++] =
            (hx_touch_point){point, hexa_vec3_scale(normal, 1 / length), found->depth};
    }
}

static void collide_in_ode(hx_collider *a, hx_collider *b, hx_manifold *manifold) {
    dContactGeom found[HX_MANIFOLD_SIZE];
    bool has_mesh = hx_is_mesh(a) || hx_is_mesh(b);
    if (has_mesh) {
        hx_ode_lock_meshes();
    }
    int count = dCollide(hx_collider_geom_against(a, b), hx_collider_geom_against(b, a),
                         HX_MANIFOLD_SIZE, found, sizeof found[0]);
    if (has_mesh) {
        hx_ode_unlock_meshes();
    }
    for (int i = 0; i < count; i++) {
        add_if_sound(manifold, &found[i]);
    }
}

static void swap_points(hx_manifold *manifold, int i, int j) {
    hx_touch_point kept = manifold->points[i];
    manifold->points[i] = manifold->points[j];
    manifold->points[j] = kept;
}

// The squared distance to the nearest of the first `chosen` points. Unlike normals count as
// distance too, so that both walls of a corner keep a point.
static double novelty(const hx_manifold *manifold, int chosen, int candidate, double size) {
    const hx_touch_point *point = &manifold->points[candidate];
    double least = HUGE_VAL;
    for (int i = 0; i < chosen; i++) {
        hexa_vec3 apart = hexa_vec3_sub(point->point, manifold->points[i].point);
        double turn = 1 - hexa_vec3_dot(point->normal, manifold->points[i].normal);
        least = hx_min(least, hexa_vec3_dot(apart, apart) + turn * turn * size * size);
    }
    return least;
}

static void put_deepest_first(hx_manifold *manifold) {
    int deepest = 0;
    for (int i = 1; i < manifold->count; i++) {
        deepest = manifold->points[i].depth > manifold->points[deepest].depth ? i : deepest;
    }
    swap_points(manifold, 0, deepest);
}

static void keep_widest(hx_manifold *manifold, int limit, double size) {
    put_deepest_first(manifold);
    int chosen = 1;
    for (; chosen < limit; chosen++) {
        int best = -1;
        double best_novelty = SAME_POINT * SAME_POINT * size * size;
        for (int i = chosen; i < manifold->count; i++) {
            double value = novelty(manifold, chosen, i, size);
            best = value > best_novelty ? i : best;
            best_novelty = hx_max(value, best_novelty);
        }
        if (best < 0) {
            break;
        }
        swap_points(manifold, chosen, best);
    }
    manifold->count = chosen;
}

static double size_of(const hx_collider *collider) {
    return kind_of(collider) == HEXA_GEOMETRY_PLANE
               ? HUGE_VAL
               : hexa_vec3_length(hx_bounds_half(&collider->geometry.bounds));
}

// A foot on the ground. Placing its geom would cost more than this does.
static void collide_sphere_with_plane(const hx_collider *sphere, const hx_frame *plane,
                                      hx_manifold *manifold) {
    hexa_vec3 lowest =
        hexa_vec3_add_scaled(sphere->frame.origin, plane->z, -sphere->geometry.form.radius);
    double depth = hexa_vec3_dot(plane->z, hexa_vec3_sub(plane->origin, lowest));
    manifold->points[0] = (hx_touch_point){lowest, plane->z, depth};
    manifold->count = depth >= 0;
}

void hx_collide(hx_collider *a, hx_collider *b, int limit, hx_manifold *manifold) {
    if (kind_of(a) == HEXA_GEOMETRY_SPHERE && kind_of(b) == HEXA_GEOMETRY_PLANE) {
        collide_sphere_with_plane(a, &b->frame, manifold);
        return;
    }
    manifold->count = 0;
    if ((b->heightfield && !is_over_field(a, b)) || (a->heightfield && !is_over_field(b, a))) {
        return;
    }
    if (!hx_collide_ball_and_hull(a, b, manifold)) {
        collide_in_ode(a, b, manifold);
    }
    if (manifold->count == 1 && limit > 1) {
        hx_widen_contact(a, b, manifold);
    }
    if (manifold->count > 1) {
        keep_widest(manifold, limit, hx_min(size_of(a), size_of(b)));
    }
}

// The depth of an overlap, by expanding a polytope inside the Minkowski difference toward its
// nearest face (van den Bergen, 2001). Whenever it stops, its answer is a move that ends the
// overlap.
#include "collision/distance.h"

#define MOST_CORNERS 96
#define MOST_FACES (2 * MOST_CORNERS)

typedef struct polytope_face {
    hexa_vec3 normal; // outward
    double distance;  // of its plane from the origin
    int corners[3];
} polytope_face;

typedef struct polytope_edge {
    int from, to;
} polytope_edge;

typedef struct polytope {
    const hx_difference *difference;
    hx_support corners[MOST_CORNERS];
    polytope_face faces[MOST_FACES];
    polytope_edge horizon[3 * MOST_FACES];
    int corner_count, face_count, horizon_count;
} polytope;

// The `turn`th way, of three, that leads off a simplex's point, line or plane.
static hexa_vec3 way_off(const hx_simplex *simplex, int turn) {
    static const hexa_vec3 axes[] = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    if (simplex->count == 1) {
        return axes[turn];
    }
    hexa_vec3 along = vec_sub(simplex->corners[1].point, simplex->corners[0].point);
    if (simplex->count == 2) {
        hx_frame about = axes_about(hexa_vec3_normalize(along), along);
        return turn == 0 ? about.y : about.z;
    }
    return hexa_vec3_normalize(
        vec_cross(along, vec_sub(simplex->corners[2].point, simplex->corners[0].point)));
}

// Adds the corner that lies farthest off. False if the difference itself is that flat.
static bool widen(const hx_difference *difference, hx_simplex *simplex) {
    double most = difference->tolerance;
    for (int i = 0; i < 2 * (4 - simplex->count); i++) {
        hexa_vec3 way = vec_scale(way_off(simplex, i / 2), i % 2 ? -1 : 1);
        hx_support next = hx_support_of(difference, way);
        double height = vec_dot(way, vec_sub(next.point, simplex->corners[0].point));
        if (height > most) {
            most = height;
            simplex->corners[simplex->count] = next;
        }
    }
    simplex->count += most > difference->tolerance;
    return most > difference->tolerance;
}

static polytope_face make_face(const polytope *shape, int a, int b, int c) {
    hx_triangle corners = {
        {shape->corners[a].point, shape->corners[b].point, shape->corners[c].point}};
    hexa_vec3 normal = hexa_vec3_normalize(hx_triangle_area_vector(corners));
    double distance = vec_dot(normal, normal) > 0 ? vec_dot(normal, corners.corners[0]) : HUGE_VAL;
    return (polytope_face){normal, distance, {a, b, c}};
}

static void start_polytope(polytope *shape, const hx_simplex *simplex) {
    for (int i = 0; i < 4; i++) {
        shape->corners[i] = simplex->corners[i];
    }
    polytope_face base = make_face(shape, 0, 1, 2);
    bool inverted = vec_dot(base.normal, shape->corners[3].point) > base.distance;
    int left = inverted ? 2 : 1;
    int right = inverted ? 1 : 2;
    shape->faces[0] = make_face(shape, 0, left, right);
    shape->faces[1] = make_face(shape, left, 0, 3);
    shape->faces[2] = make_face(shape, right, left, 3);
    shape->faces[3] = make_face(shape, 0, right, 3);
    shape->corner_count = shape->face_count = 4;
}

static const polytope_face *nearest_face(const polytope *shape) {
    const polytope_face *nearest = &shape->faces[0];
    for (int i = 1; i < shape->face_count; i++) {
        nearest = shape->faces[i].distance < nearest->distance ? &shape->faces[i] : nearest;
    }
    return nearest;
}

static bool sees(const polytope *shape, const polytope_face *face, hexa_vec3 point) {
    return vec_dot(face->normal, point) > face->distance + shape->difference->noise / 2;
}

// An edge between two faces that see the point cancels.
static void toggle_edge(polytope *shape, int from, int to) {
    for (int i = 0; i < shape->horizon_count; i++) {
        if (shape->horizon[i].from == to && shape->horizon[i].to == from) {
            shape->horizon[i] = shape->horizon[--shape->horizon_count];
            return;
        }
    }
    shape->horizon[shape->horizon_count++] = (polytope_edge){from, to};
}

// False, with nothing changed, if there is no room or if rounding would tear it.
static bool expand(polytope *shape, hx_support corner) {
    int seen = 0;
    shape->horizon_count = 0;
    for (int i = 0; i < shape->face_count; i++) {
        const polytope_face *face = &shape->faces[i];
        for (int k = 0; k < 3 && sees(shape, face, corner.point); k++) {
            toggle_edge(shape, face->corners[k], face->corners[hx_next_corner(k)]);
            seen += k == 0;
        }
    }
    if (shape->corner_count == MOST_CORNERS || shape->horizon_count < 3 ||
        shape->horizon_count > seen + 2) {
        return false;
    }
    int kept = 0;
    for (int i = 0; i < shape->face_count; i++) {
        shape->faces[kept] = shape->faces[i];
        kept += !sees(shape, &shape->faces[i], corner.point);
    }
    shape->corners[shape->corner_count] = corner;
    for (int i = 0; i < shape->horizon_count; i++) {
        shape->faces[kept++] =
            make_face(shape, shape->horizon[i].from, shape->horizon[i].to, shape->corner_count);
    }
    shape->face_count = kept;
    shape->corner_count++;
    return true;
}

// Several faces may lie in the nearest plane, and only one of them holds the origin's foot.
static hexa_vec3 deepest_on_a(const polytope *shape) {
    double level = nearest_face(shape)->distance + shape->difference->tolerance;
    hexa_vec3 found = shape->corners[0].on_a;
    double best = -HUGE_VAL;
    for (int i = 0; i < shape->face_count; i++) {
        const polytope_face *face = &shape->faces[i];
        if (face->distance > level) {
            continue;
        }
        const hx_support *a = &shape->corners[face->corners[0]];
        const hx_support *b = &shape->corners[face->corners[1]];
        const hx_support *c = &shape->corners[face->corners[2]];
        hexa_vec3 w = hx_foot_weights(a->point, b->point, c->point, face->normal);
        double inside = hx_min(w.x, hx_min(w.y, w.z)) / (w.x + w.y + w.z);
        if (inside > best && w.x + w.y + w.z > 0) {
            best = inside;
            w = (hexa_vec3){hx_max(w.x, 0), hx_max(w.y, 0), hx_max(w.z, 0)};
            found = hx_blend(a->on_a, b->on_a, c->on_a, w);
        }
    }
    return found;
}

hx_gap hx_overlap_gap(const hx_difference *difference, hx_simplex simplex, hexa_vec3 on_a) {
    while (simplex.count < 4) {
        if (!widen(difference, &simplex)) {
            return (hx_gap){0, way_off(&simplex, 0), on_a};
        }
    }
    polytope shape;
    shape.difference = difference;
    start_polytope(&shape, &simplex);
    hx_gap best = {-HUGE_VAL, {0, 0, 1}, on_a};
    for (bool open = true; open;) {
        polytope_face face = *nearest_face(&shape);
        hx_support next = hx_support_of(difference, face.normal);
        double depth = vec_dot(face.normal, next.point);
        if (-depth > best.distance) {
            best.distance = -depth;
            best.normal = vec_scale(face.normal, -1);
        }
        open = depth - face.distance > difference->tolerance && expand(&shape, next);
    }
    best.point = deepest_on_a(&shape);
    return best;
}

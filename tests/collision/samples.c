// Random geometries of each kind.
#include <string.h>

#include "collision/reference.h"

#define FIELD_SIDE 4 // samples
#define BELT 5       // vertices about a mesh's middle

static void add_triangle(sample *to, int a, int b, int c) {
    memcpy(&to->triangles[3 * (size_t)to->triangle_count++], (int[]){a, b, c}, 3 * sizeof(int));
}

static hexa_geometry draw_field(uint64_t *seed, sample *drawn) {
    for (int i = 0; i < FIELD_SIDE * FIELD_SIDE; i++) {
        int column = i % FIELD_SIDE;
        int row = i / FIELD_SIDE;
        drawn->heights[i] = hx_random_uniform(seed, -0.25, 0.25);
        drawn->points[i] = VEC(3 * (column / (FIELD_SIDE - 1.0) - 0.5),
                               2.4 * (row / (FIELD_SIDE - 1.0) - 0.5), drawn->heights[i]);
        if (column > 0 && row > 0) {
            add_triangle(drawn, i - FIELD_SIDE - 1, i - FIELD_SIDE, i);
            add_triangle(drawn, i - FIELD_SIDE - 1, i, i - 1);
        }
    }
    return hexa_geometry_heightfield(drawn->heights, FIELD_SIDE, FIELD_SIDE, 3, 2.4);
}

// Two pyramids on an uneven belt, which makes it concave in places.
static hexa_geometry draw_mesh(uint64_t *seed, sample *drawn) {
    for (int i = 0; i < BELT; i++) {
        double radius = hx_random_uniform(seed, 0.15, 0.7);
        double angle = 2 * HEXA_PI * i / BELT;
        drawn->points[i] =
            VEC(radius * cos(angle), radius * sin(angle), hx_random_uniform(seed, -0.1, 0.1));
        add_triangle(drawn, i, (i + 1) % BELT, BELT);
        add_triangle(drawn, (i + 1) % BELT, i, BELT + 1);
    }
    drawn->points[BELT] = VEC(0, 0, hx_random_uniform(seed, 0.3, 0.6));
    drawn->points[BELT + 1] = VEC(0, 0, -hx_random_uniform(seed, 0.3, 0.6));
    return hexa_geometry_mesh(drawn->points, BELT + 2, drawn->triangles, drawn->triangle_count);
}

static hexa_geometry draw_hull(uint64_t *seed, sample *drawn) {
    int count = 6 + hx_random_below(seed, SAMPLE_POINTS - 5);
    double length = hx_random_uniform(seed, 0.5, 1.5);
    for (int i = 0; i < count; i++) {
        drawn->points[i] = hexa_vec3_scale(hexa_vec3_normalize(random_vec3(seed, 1)), 0.5);
        drawn->points[i].x *= length;
    }
    return hexa_geometry_hull(drawn->points, count);
}

static hexa_geometry draw_geometry(hexa_geometry_kind kind, uint64_t *seed, sample *drawn) {
    double radius = hx_random_uniform(seed, 0.1, 0.5);
    double length = hx_random_uniform(seed, 0.1, 1.2);
    switch (kind) {
    case HEXA_GEOMETRY_SPHERE:
        return hexa_geometry_sphere(radius);
    case HEXA_GEOMETRY_BOX:
        return hexa_geometry_box(2 * radius, length, hx_random_uniform(seed, 0.1, 1));
    case HEXA_GEOMETRY_CAPSULE:
        return hexa_geometry_capsule(radius, length);
    case HEXA_GEOMETRY_CYLINDER:
        return hexa_geometry_cylinder(radius, length);
    case HEXA_GEOMETRY_PLANE:
        return hexa_geometry_plane();
    case HEXA_GEOMETRY_HEIGHTFIELD:
        return draw_field(seed, drawn);
    case HEXA_GEOMETRY_HULL:
        return draw_hull(seed, drawn);
    default:
        return draw_mesh(seed, drawn);
    }
}

void sample_draw(hexa_geometry_kind kind, uint64_t *seed, sample *drawn) {
    drawn->triangle_count = 0;
    drawn->geometry = draw_geometry(kind, seed, drawn);
    drawn->pose.position = random_vec3(seed, 5);
    drawn->pose.rotation = random_quat(seed);
}

#include "collision/terrain.h"

#include <stdlib.h>

#define RIM_POINTS 48

static hexa_vec3 sample_of(const terrain *ground, int column, int row) {
    double middle = (ground->side - 1) / 2.0;
    return VEC((column - middle) * ground->cell, (row - middle) * ground->cell,
               ground->heights[row * ground->side + column]);
}

terrain terrain_make(double width, double cell, terrain_height *height, const void *context) {
    terrain ground = {(int)ceil(width / cell) + 1, cell, NULL};
    ground.heights = calloc((size_t)ground.side * (size_t)ground.side, sizeof(double));
    assert_true(ground.heights);
    for (int i = 0; height && i < ground.side * ground.side; i++) {
        hexa_vec3 at = sample_of(&ground, i % ground.side, i / ground.side);
        ground.heights[i] = height(context, at.x, at.y);
    }
    return ground;
}

void terrain_free(terrain *ground) {
    free(ground->heights);
}

static hexa_shape_id add_mesh(hexa_world *world, const terrain *ground, bool soup, hexa_pose pose) {
    int side = ground->side;
    int corners = 6 * (side - 1) * (side - 1);
    hexa_vec3 *vertices = calloc((size_t)corners, sizeof *vertices);
    int *triangles = calloc((size_t)corners, sizeof *triangles);
    assert_true(vertices && triangles);
    for (int i = 0; i < corners; i++) {
        int corner = soup && i / 3 % 3 == 0 ? i % 6 / 3 * 3 + 2 - i % 3 : i % 6;
        int column = i / 6 % (side - 1) + (int[]){0, 1, 1, 0, 1, 0}[corner];
        int row = i / 6 / (side - 1) + (int[]){0, 0, 1, 0, 1, 1}[corner];
        triangles[i] = soup ? i : row * side + column;
        vertices[triangles[i]] = sample_of(ground, column, row);
    }
    hexa_geometry mesh =
        hexa_geometry_mesh(vertices, soup ? corners : side * side, triangles, corners / 3);
    hexa_shape_id shape = scene_shape(world, HEXA_BODY_WORLD, scene_shape_def(mesh, pose));
    free(vertices);
    free(triangles);
    return shape;
}

hexa_shape_id terrain_add(hexa_world *world, const terrain *ground, terrain_form form,
                          hexa_pose pose) {
    if (form != TERRAIN_FIELD) {
        return add_mesh(world, ground, form == TERRAIN_SOUP, pose);
    }
    double width = (ground->side - 1) * ground->cell;
    hexa_geometry field =
        hexa_geometry_heightfield(ground->heights, ground->side, ground->side, width, width);
    return scene_shape(world, HEXA_BODY_WORLD, scene_shape_def(field, pose));
}

static double grid_place(const terrain *ground, double coordinate) {
    return coordinate / ground->cell + (ground->side - 1) / 2.0;
}

// Across the plane of the triangle over it. Negative above the surface, or beside it.
static double depth_under(const terrain *ground, hexa_vec3 point) {
    double u = grid_place(ground, point.x);
    double v = grid_place(ground, point.y);
    if (fmin(u, v) < 0 || fmax(u, v) >= ground->side - 1) {
        return -1;
    }
    int column = (int)u;
    int row = (int)v;
    bool upper = v - row > u - column;
    hexa_vec3 near = sample_of(ground, column, row);
    hexa_vec3 normal =
        hexa_vec3_cross(hexa_vec3_sub(sample_of(ground, column + !upper, row + upper), near),
                        hexa_vec3_sub(sample_of(ground, column + 1, row + 1), near));
    return hexa_vec3_dot(hexa_vec3_normalize(normal), hexa_vec3_sub(near, point)) *
           (upper ? -1 : 1);
}

// Of a point in the solid's frame; negative outside.
static double depth_within(const hexa_geometry *solid, hexa_vec3 p) {
    double radial = hypot(p.x, p.y);
    switch (solid->kind) {
    case HEXA_GEOMETRY_BOX:
        return solid->size.x / 2 - fmax(fabs(p.x), fmax(fabs(p.y), fabs(p.z)));
    case HEXA_GEOMETRY_CYLINDER:
        return fmin(solid->radius - radial, solid->length / 2 - fabs(p.z));
    case HEXA_GEOMETRY_HULL:
        return (solid->vertices[0].x - fabs(p.x) - fabs(p.y) - fabs(p.z)) / sqrt(3);
    default:
        return solid->radius - hypot(radial, fmax(fabs(p.z) - solid->length / 2, 0));
    }
}

// The `i`th of RIM_POINTS points on its corners, edges or lower side, in its frame.
static hexa_vec3 rim_point(const hexa_geometry *solid, int i, hexa_vec3 down) {
    double end = i % 2 ? 1 : -1;
    double angle = 2 * HEXA_PI * i / RIM_POINTS;
    int along = i / 6;
    switch (solid->kind) {
    case HEXA_GEOMETRY_BOX:
        return hexa_vec3_scale(VEC(end, i & 2 ? 1 : -1, (i / 4 % 3) - 1.0), solid->size.x / 2);
    case HEXA_GEOMETRY_CYLINDER:
        return VEC(solid->radius * cos(angle), solid->radius * sin(angle), end * solid->length / 2);
    case HEXA_GEOMETRY_HULL:
        return hexa_vec3_add_scaled(hexa_vec3_scale(solid->vertices[i % 6], 1 - along / 8.0),
                                    solid->vertices[(i + 2) % 6], along / 8.0);
    default:
        down = hexa_vec3_add_scaled(down, VEC(cos(angle), sin(angle), cos(5 * angle)),
                                    0.2 * (i / 2 % 3));
        return hexa_vec3_add_scaled(VEC(0, 0, end * solid->length / 2), hexa_vec3_normalize(down),
                                    solid->radius);
    }
}

double terrain_sinking(const terrain *ground, const hexa_geometry *solid, hexa_pose pose) {
    double deepest = 0;
    double reach = 0;
    hexa_vec3 down = hexa_quat_unrotate(pose.rotation, VEC(0, 0, -1));
    for (int i = 0; i < RIM_POINTS; i++) {
        hexa_vec3 point = rim_point(solid, i, down);
        deepest = fmax(deepest, depth_under(ground, hexa_pose_apply(pose, point)));
        reach = fmax(reach, 1.1 * hexa_vec3_length(point));
    }
    int last = ground->side - 1;
    int right = (int)hx_clamp(grid_place(ground, pose.position.x + reach), -1, last);
    int far = (int)hx_clamp(grid_place(ground, pose.position.y + reach), -1, last);
    for (int row = (int)hx_clamp(grid_place(ground, pose.position.y - reach), 0, last); row <= far;
         row++) {
        for (int column = (int)hx_clamp(grid_place(ground, pose.position.x - reach), 0, last);
             column <= right; column++) {
            hexa_vec3 offset = hexa_vec3_sub(sample_of(ground, column, row), pose.position);
            deepest = fmax(deepest, depth_within(solid, hexa_quat_unrotate(pose.rotation, offset)));
        }
    }
    return deepest;
}

hexa_geometry convex_of(int kind, double size, hexa_vec3 points[6]) {
    for (int i = 0; i < 6; i++) {
        points[i] =
            hexa_vec3_scale(VEC(i / 2 == 0, i / 2 == 1, i / 2 == 2), i % 2 ? -size / 2 : size / 2);
    }
    const hexa_geometry solids[CONVEX_KINDS] = {
        hexa_geometry_sphere(size / 2), hexa_geometry_box(size, size, size),
        hexa_geometry_capsule(size / 4, size / 2), hexa_geometry_cylinder(size / 2, size),
        hexa_geometry_hull(points, 6)};
    return solids[kind];
}

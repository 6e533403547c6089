#include <hexa/geometry.h>

hexa_geometry hexa_geometry_sphere(double radius) {
    return (hexa_geometry){.kind = HEXA_GEOMETRY_SPHERE, .radius = radius};
}

hexa_geometry hexa_geometry_box(double x, double y, double z) {
    return (hexa_geometry){.kind = HEXA_GEOMETRY_BOX, .size = {x, y, z}};
}

hexa_geometry hexa_geometry_capsule(double radius, double length) {
    return (hexa_geometry){.kind = HEXA_GEOMETRY_CAPSULE, .radius = radius, .length = length};
}

hexa_geometry hexa_geometry_cylinder(double radius, double length) {
    return (hexa_geometry){.kind = HEXA_GEOMETRY_CYLINDER, .radius = radius, .length = length};
}

hexa_geometry hexa_geometry_plane(void) {
    return (hexa_geometry){.kind = HEXA_GEOMETRY_PLANE};
}

hexa_geometry hexa_geometry_heightfield(const double *heights, int columns, int rows, double size_x,
                                        double size_y) {
    return (hexa_geometry){.kind = HEXA_GEOMETRY_HEIGHTFIELD,
                           .size = {size_x, size_y, 0},
                           .heights = heights,
                           .columns = columns,
                           .rows = rows};
}

hexa_geometry hexa_geometry_hull(const hexa_vec3 *vertices, int vertex_count) {
    return (hexa_geometry){
        .kind = HEXA_GEOMETRY_HULL, .vertices = vertices, .vertex_count = vertex_count};
}

hexa_geometry hexa_geometry_mesh(const hexa_vec3 *vertices, int vertex_count, const int *triangles,
                                 int triangle_count) {
    return (hexa_geometry){.kind = HEXA_GEOMETRY_MESH,
                           .vertices = vertices,
                           .vertex_count = vertex_count,
                           .triangles = triangles,
                           .triangle_count = triangle_count};
}

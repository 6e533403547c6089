#include "record/triangle_mesh.h"

#include "base/maths.h"
#include "base/memory.h"

#define SECTORS 32  // round a solid of revolution
#define CAP_RINGS 8 // from an equator to a pole

static void add_triangle(hx_triangle_mesh *mesh, int a, int b, int c) {
    mesh->failed |= !HX_APPEND(mesh->indices, (uint32_t)a);
    mesh->failed |= !HX_APPEND(mesh->indices, (uint32_t)b);
    mesh->failed |= !HX_APPEND(mesh->indices, (uint32_t)c);
}

void hx_triangle_mesh_add_quad(hx_triangle_mesh *mesh, const hexa_vec3 corners[4]) {
    int first = mesh->positions.count;
    for (int i = 0; i < 4; i++) {
        mesh->failed |= !HX_APPEND(mesh->positions, hx_float3_from(corners[i]));
    }
    add_triangle(mesh, first, first + 1, first + 2);
    add_triangle(mesh, first, first + 2, first + 3);
}

// A circle about z, whose normals point `latitude` above the horizontal.
static void add_ring(hx_triangle_mesh *mesh, double radius, double z, double latitude) {
    for (int i = 0; i < SECTORS; i++) {
        double x = hx_cos(2 * HEXA_PI * i / SECTORS);
        double y = hx_sin(2 * HEXA_PI * i / SECTORS);
        hexa_vec3 normal = {x * hx_cos(latitude), y * hx_cos(latitude), hx_sin(latitude)};
        mesh->failed |=
            !HX_APPEND(mesh->positions, hx_float3_from((hexa_vec3){x * radius, y * radius, z}));
        mesh->failed |= !HX_APPEND(mesh->normals, hx_float3_from(normal));
    }
}

// Adds a ring, and the band from the last one up to it.
static void extend_to_ring(hx_triangle_mesh *mesh, double radius, double z, double latitude) {
    int upper = mesh->positions.count;
    int lower = upper - SECTORS;
    add_ring(mesh, radius, z, latitude);
    for (int i = 0; i < SECTORS; i++) {
        int next = (i + 1) % SECTORS;
        add_triangle(mesh, lower + i, lower + next, upper + next);
        add_triangle(mesh, lower + i, upper + next, upper + i);
    }
}

static void add_capsule(hx_triangle_mesh *mesh, double radius, double length) {
    add_ring(mesh, 0, -length / 2 - radius, -HEXA_PI / 2);
    for (int i = 1 - CAP_RINGS; i <= CAP_RINGS; i++) {
        double latitude = HEXA_PI / 2 * i / CAP_RINGS;
        double centre = i > 0 ? length / 2 : -length / 2;
        extend_to_ring(mesh, radius * hx_cos(latitude), centre + radius * hx_sin(latitude),
                       latitude);
        if (i == 0 && length > 0) {
            extend_to_ring(mesh, radius, length / 2, 0);
        }
    }
}

static void add_cylinder(hx_triangle_mesh *mesh, double radius, double length) {
    add_ring(mesh, 0, -length / 2, -HEXA_PI / 2);
    extend_to_ring(mesh, radius, -length / 2, -HEXA_PI / 2);
    add_ring(mesh, radius, -length / 2, 0);
    extend_to_ring(mesh, radius, length / 2, 0);
    add_ring(mesh, radius, length / 2, HEXA_PI / 2);
    extend_to_ring(mesh, 0, length / 2, HEXA_PI / 2);
}

static void add_box(hx_triangle_mesh *mesh, hexa_vec3 size) {
    // A corner's bits say whether it is on the positive side in x, y and z.
    static const uint8_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (unsigned i = 0; i < 8; i++) {
        hexa_vec3 corner = {size.x * ((i & 1U) ? 0.5 : -0.5), size.y * ((i & 2U) ? 0.5 : -0.5),
                            size.z * ((i & 4U) ? 0.5 : -0.5)};
        mesh->failed |= !HX_APPEND(mesh->positions, hx_float3_from(corner));
    }
    for (int i = 0; i < 6; i++) {
        add_triangle(mesh, faces[i][0], faces[i][1], faces[i][2]);
        add_triangle(mesh, faces[i][0], faces[i][2], faces[i][3]);
    }
}

static void add_heightfield(hx_triangle_mesh *mesh, const hexa_geometry *field) {
    int columns = field->columns;
    for (int row = 0; row < field->rows; row++) {
        for (int column = 0; column < field->columns; column++) {
            int at = mesh->positions.count;
            hexa_vec3 sample = {field->size.x * (column / (field->columns - 1.0) - 0.5),
                                field->size.y * (row / (field->rows - 1.0) - 0.5),
                                field->heights[at]};
            mesh->failed |= !HX_APPEND(mesh->positions, hx_float3_from(sample));
            if (row > 0 && column > 0) {
                add_triangle(mesh, at - columns - 1, at - columns, at);
                add_triangle(mesh, at - columns - 1, at, at - 1);
            }
        }
    }
}

static void add_triangles(hx_triangle_mesh *mesh, const hexa_geometry *geometry) {
    for (int i = 0; i < geometry->vertex_count; i++) {
        mesh->failed |= !HX_APPEND(mesh->positions, hx_float3_from(geometry->vertices[i]));
    }
    for (int i = 0; i < 3 * geometry->triangle_count; i++) {
        mesh->failed |= !HX_APPEND(mesh->indices, (uint32_t)geometry->triangles[i]);
    }
}

hx_triangle_mesh hx_triangle_mesh_from_geometry(const hexa_geometry *geometry) {
    hx_triangle_mesh mesh = {0};
    switch (geometry->kind) {
    case HEXA_GEOMETRY_SPHERE:
        add_capsule(&mesh, geometry->radius, 0);
        break;
    case HEXA_GEOMETRY_CAPSULE:
        add_capsule(&mesh, geometry->radius, geometry->length);
        break;
    case HEXA_GEOMETRY_CYLINDER:
        add_cylinder(&mesh, geometry->radius, geometry->length);
        break;
    case HEXA_GEOMETRY_BOX:
        add_box(&mesh, geometry->size);
        break;
    case HEXA_GEOMETRY_PLANE:
        hx_triangle_mesh_add_quad(&mesh,
                                  (hexa_vec3[]){{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}});
        break;
    case HEXA_GEOMETRY_HEIGHTFIELD:
        add_heightfield(&mesh, geometry);
        break;
    case HEXA_GEOMETRY_HULL:
    case HEXA_GEOMETRY_MESH:
        add_triangles(&mesh, geometry);
        break;
    }
    return mesh;
}

void hx_triangle_mesh_append(hx_triangle_mesh *mesh, const hx_triangle_mesh *part, hexa_pose pose,
                             hexa_vec3 scale) {
    uint32_t first = (uint32_t)mesh->positions.count;
    for (int i = 0; i < part->positions.count; i++) {
        hexa_vec3 point = hx_float3_widen(part->positions.items[i]);
        point = (hexa_vec3){point.x * scale.x, point.y * scale.y, point.z * scale.z};
        mesh->failed |= !HX_APPEND(mesh->positions, hx_float3_from(hexa_pose_apply(pose, point)));
    }
    for (int i = 0; i < part->indices.count; i++) {
        mesh->failed |= !HX_APPEND(mesh->indices, first + part->indices.items[i]);
    }
}

void hx_triangle_mesh_free(hx_triangle_mesh *mesh) {
    hx_free(mesh->positions.items);
    hx_free(mesh->normals.items);
    hx_free(mesh->indices.items);
    *mesh = (hx_triangle_mesh){0};
}

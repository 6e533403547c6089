// Merges a hull's coplanar triangles into faces, so that it rests on whole faces.
#include <stdlib.h>

#include "base/maths.h"
#include "collision/store.h"

#define COPLANAR 1e-5 // of a hull's size
#define NO_FACE (-1)

// Something that is sorted by a number: a triangle by its area, or a vertex by its angle.
typedef struct ranked {
    double rank;
    int index;
} ranked;

typedef struct face_builder {
    hx_geometry *hull;
    ranked *seeds;   // the triangles, largest first: a sliver's normal is not to be trusted
    ranked *corners; // of the face in hand
    int *queue;      // of its triangles
    int *taken_by;   // for each vertex, one more than the last face that took it
    int face_count, corner_count, vertex_total;
} face_builder;

static int by_rank(const void *first, const void *second) {
    const ranked *a = first;
    const ranked *b = second;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank) : a->index - b->index;
}

static void take_vertex(face_builder *builder, int vertex) {
    if (builder->taken_by[vertex] != builder->face_count + 1) {
        builder->taken_by[vertex] = builder->face_count + 1;
        builder->corners[builder->corner_count++] = (ranked){0, vertex};
    }
}

// Queues and counts the triangles that can be reached from a seed without leaving its plane.
static int flood(face_builder *builder, int seed, hexa_vec3 normal) {
    const hx_geometry *hull = builder->hull;
    int *of_triangle = hull->store->faces.of_triangle;
    double level = hexa_vec3_dot(normal, hx_corner_point(hull, 3 * seed)) - COPLANAR * hull->size;
    int count = 1;
    builder->queue[0] = seed;
    of_triangle[seed] = builder->face_count;
    for (int next = 0; next < count; next++) {
        for (int edge = 3 * builder->queue[next]; edge < 3 * builder->queue[next] + 3; edge++) {
            int twin = hull->store->topology.twins[edge];
            if (twin != HX_NO_TWIN && of_triangle[twin / 3] == NO_FACE &&
                hexa_vec3_dot(normal, hx_corner_point(hull, hx_previous_in_triangle(twin))) >
                    level) {
                of_triangle[twin / 3] = builder->face_count;
                builder->queue[count++] = twin / 3;
            }
        }
    }
    return count;
}

static void take_outline(face_builder *builder, int triangle_count) {
    const hx_store *store = builder->hull->store;
    builder->corner_count = 0;
    for (int i = 0; i < 3 * triangle_count; i++) {
        int edge = 3 * builder->queue[i / 3] + i % 3;
        int twin = store->topology.twins[edge];
        if (twin == HX_NO_TWIN || store->faces.of_triangle[twin / 3] != builder->face_count) {
            take_vertex(builder, builder->hull->form.triangles[edge]);
        }
    }
}

static void wind_corners(face_builder *builder, hexa_vec3 normal) {
    const hexa_vec3 *vertices = builder->hull->form.vertices;
    hexa_vec3 middle = {0, 0, 0};
    for (int i = 0; i < builder->corner_count; i++) {
        middle = hexa_vec3_add_scaled(middle, vertices[builder->corners[i].index],
                                      1.0 / builder->corner_count);
    }
    hexa_vec3 u = hexa_vec3_perpendicular(normal);
    hexa_vec3 v = hexa_vec3_cross(normal, u);
    for (int i = 0; i < builder->corner_count; i++) {
        hexa_vec3 spoke = hexa_vec3_sub(vertices[builder->corners[i].index], middle);
        builder->corners[i].rank = hx_atan2(hexa_vec3_dot(spoke, v), hexa_vec3_dot(spoke, u));
    }
    qsort(builder->corners, (size_t)builder->corner_count, sizeof(ranked), by_rank);
}

static void add_face(face_builder *builder, int seed) {
    hx_geometry *hull = builder->hull;
    hx_hull_faces *faces = &hull->store->faces;
    hx_triangle triangle = hx_mesh_triangle(&hull->form, seed);
    hexa_vec3 normal = hexa_vec3_normalize(hx_triangle_area_vector(triangle));
    take_outline(builder, flood(builder, seed, normal));
    wind_corners(builder, normal);
    faces->items[builder->face_count++] =
        (hx_hull_face){normal, builder->vertex_total, builder->corner_count};
    for (int i = 0; i < builder->corner_count; i++) {
        faces->vertices[builder->vertex_total++] = builder->corners[i].index;
    }
    double clearance = hexa_vec3_dot(normal, hexa_vec3_sub(triangle.corners[0], hull->center));
    hull->thickness = clearance > 0 ? hx_min(hull->thickness, 2 * clearance) : hull->thickness;
}

// Sets its centre to that of its volume, and lists the seeds.
static void measure(face_builder *builder) {
    hx_geometry *hull = builder->hull;
    hexa_vec3 apex = hull->form.vertices[0];
    hexa_vec3 moment = {0, 0, 0};
    double volume = 0;
    for (int i = 0; i < hull->form.triangle_count; i++) {
        hx_triangle t = hx_mesh_triangle(&hull->form, i);
        hexa_vec3 area = hx_triangle_area_vector(t);
        double cone = fabs(hexa_vec3_dot(area, hexa_vec3_sub(t.corners[0], apex)));
        hexa_vec3 sum = hexa_vec3_add(hexa_vec3_add(t.corners[0], t.corners[1]),
                                      hexa_vec3_add(t.corners[2], apex));
        moment = hexa_vec3_add_scaled(moment, sum, cone / 4);
        volume += cone;
        builder->seeds[i] = (ranked){-hexa_vec3_length(area), i};
        hull->store->faces.of_triangle[i] = NO_FACE;
    }
    hull->center = hexa_vec3_scale(moment, 1 / volume);
    qsort(builder->seeds, (size_t)hull->form.triangle_count, sizeof(ranked), by_rank);
}

static hexa_status build(hx_geometry *hull, hx_arena *scratch) {
    hx_hull_faces *faces = &hull->store->faces;
    int triangles = hull->form.triangle_count;
    face_builder builder = {.hull = hull};
    HX_ALLOCATE(&hull->store->arena, faces->items, triangles);
    HX_ALLOCATE(&hull->store->arena, faces->vertices, 3 * (size_t)triangles);
    HX_ALLOCATE(&hull->store->arena, faces->of_triangle, triangles);
    HX_ALLOCATE(scratch, builder.seeds, triangles);
    HX_ALLOCATE(scratch, builder.queue, triangles);
    HX_ALLOCATE(scratch, builder.corners, hull->form.vertex_count);
    HX_ALLOCATE(scratch, builder.taken_by, hull->form.vertex_count);
    measure(&builder);
    for (int i = 0; i < triangles; i++) {
        if (faces->of_triangle[builder.seeds[i].index] == NO_FACE) {
            add_face(&builder, builder.seeds[i].index);
        }
    }
    return HEXA_OK;
}

hexa_status hx_hull_faces_build(hx_geometry *hull) {
    hx_arena scratch = {0};
    hexa_status status = build(hull, &scratch);
    hx_arena_free(&scratch);
    return status;
}

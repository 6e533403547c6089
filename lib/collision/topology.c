// Finds how a mesh's triangles join. Files often repeat a vertex for each triangle that uses it, so
// vertices are matched by their places, not their numbers.
#include <string.h>

#include "base/memory.h"
#include "collision/store.h"

static size_t hash_point(hexa_vec3 point) {
    const double parts[] = {point.x + 0.0, point.y + 0.0, point.z + 0.0}; // -0 becomes 0
    uint64_t hash = 0;
    for (int i = 0; i < 3; i++) {
        uint64_t bits;
        memcpy(&bits, &parts[i], sizeof bits);
        hash = (hash ^ bits ^ bits >> 32U) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 29U;
    }
    return (size_t)hash;
}

static bool is_same_point(hexa_vec3 a, hexa_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static hexa_status weld(const hexa_geometry *mesh, int *welded) {
    size_t size = 2 * (size_t)mesh->vertex_count + 1;
    int *table = hx_allocate(size, sizeof *table); // one more than a vertex, or 0
    if (!table) {
        return hx_fail_memory();
    }
    for (int i = 0; i < mesh->vertex_count; i++) {
        size_t slot = hash_point(mesh->vertices[i]) % size;
        while (table[slot] && !is_same_point(mesh->vertices[table[slot] - 1], mesh->vertices[i])) {
            slot = (slot + 1) % size;
        }
        table[slot] = table[slot] ? table[slot] : i + 1;
        welded[i] = table[slot] - 1;
    }
    hx_free(table);
    return HEXA_OK;
}

// A counting sort of the corners by vertex.
static void gather_fans(hx_geometry *mesh) {
    hx_topology *topology = &mesh->store->topology;
    int corners = 3 * mesh->form.triangle_count;
    for (int corner = 0; corner < corners; corner++) {
        topology->fan_starts[hx_corner_vertex(mesh, corner)]++;
    }
    for (int vertex = 1; vertex <= mesh->form.vertex_count; vertex++) {
        topology->fan_starts[vertex] += topology->fan_starts[vertex - 1];
    }
    for (int corner = corners - 1; corner >= 0; corner--) {
        topology->fans[--topology->fan_starts[hx_corner_vertex(mesh, corner)]] = corner;
    }
}

// Across an edge, of unit length, toward the third corner of its triangle.
static hexa_vec3 inward_of(const hx_geometry *mesh, int edge) {
    hexa_vec3 from = hx_corner_point(mesh, edge);
    hexa_vec3 along = hexa_vec3_sub(hx_corner_point(mesh, hx_next_in_triangle(edge)), from);
    hexa_vec3 third = hexa_vec3_sub(hx_corner_point(mesh, hx_previous_in_triangle(edge)), from);
    return hexa_vec3_normalize(hexa_vec3_cross(hexa_vec3_cross(along, third), along));
}

// Of several triangles on one edge, the twin is the one that carries the surface straightest on.
static int better_twin(const hx_geometry *mesh, int edge, int known, int candidate) {
    if (known == HX_NO_TWIN) {
        return candidate;
    }
    hexa_vec3 change = hexa_vec3_sub(inward_of(mesh, candidate), inward_of(mesh, known));
    return hexa_vec3_dot(inward_of(mesh, edge), change) < 0 ? candidate : known;
}

// A twin may run either way, since not every mesh is wound alike throughout.
static int find_twin(const hx_geometry *mesh, int edge) {
    int from = hx_corner_vertex(mesh, edge);
    int to = hx_corner_vertex(mesh, hx_next_in_triangle(edge));
    bool from_is_smaller = hx_fan_of(mesh, from).count <= hx_fan_of(mesh, to).count;
    hx_fan fan = hx_fan_of(mesh, from_is_smaller ? from : to);
    int far_end = from_is_smaller ? to : from;
    int twin = HX_NO_TWIN;
    for (int i = 0; i < fan.count; i++) {
        int corner = fan.corners[i];
        if (corner / 3 == edge / 3) {
            continue;
        }
        if (hx_corner_vertex(mesh, hx_next_in_triangle(corner)) == far_end) {
            twin = better_twin(mesh, edge, twin, corner);
        } else if (hx_corner_vertex(mesh, hx_previous_in_triangle(corner)) == far_end) {
            twin = better_twin(mesh, edge, twin, hx_previous_in_triangle(corner));
        }
    }
    return twin;
}

// And wound alike throughout.
static bool is_closed(const hx_geometry *mesh) {
    for (int edge = 0; edge < 3 * mesh->form.triangle_count; edge++) {
        int twin = mesh->store->topology.twins[edge];
        if (twin == HX_NO_TWIN || hx_corner_vertex(mesh, twin) == hx_corner_vertex(mesh, edge)) {
            return false;
        }
    }
    return true;
}

// Six times over.
static double signed_volume(const hx_geometry *mesh) {
    double sum = 0;
    for (int i = 0; i < mesh->form.triangle_count; i++) {
        hx_triangle t = hx_mesh_triangle(&mesh->form, i);
        sum += hexa_vec3_dot(hx_triangle_area_vector(t), hexa_vec3_sub(t.corners[0], mesh->center));
    }
    return sum;
}

hexa_status hx_topology_build(hx_geometry *mesh) {
    hx_arena *arena = &mesh->store->arena;
    hx_topology *topology = &mesh->store->topology;
    int corners = 3 * mesh->form.triangle_count;
    HX_ALLOCATE(arena, topology->welded, mesh->form.vertex_count);
    HX_ALLOCATE(arena, topology->fan_starts, mesh->form.vertex_count + 1);
    HX_ALLOCATE(arena, topology->fans, corners);
    HX_ALLOCATE(arena, topology->twins, corners);
    HX_TRY(weld(&mesh->form, topology->welded));
    gather_fans(mesh);
    for (int edge = 0; edge < corners; edge++) {
        topology->twins[edge] = find_twin(mesh, edge);
    }
    topology->outward = is_closed(mesh) ? copysign(1, signed_volume(mesh)) : 0;
    return HEXA_OK;
}

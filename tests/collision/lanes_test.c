// The round colliders, compiled for lanes, against the slow reference.
#define HX_LANES 4

#include "collision/reference.h"
#include "collision/round.h"

static void put(hx_vec3 *lanes, int lane, hexa_vec3 v) {
    lanes->x[lane] = (float)v.x;
    lanes->y[lane] = (float)v.y;
    lanes->z[lane] = (float)v.z;
}

static sample triangle_of(hexa_vec3 a, hexa_vec3 b, hexa_vec3 c) {
    return (sample){.geometry.kind = HEXA_GEOMETRY_MESH,
                    .pose = hexa_pose_identity(),
                    .points = {a, b, c},
                    .triangles = {0, 1, 2},
                    .triangle_count = 1};
}

Test(round_in_lanes, each_lane_finds_its_own_balls_and_rods_distance) {
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        hx_vec3 corners[3] = {0};
        hx_vec3 ends[2] = {0};
        hx_vec3 normal = {0};
        double to_triangle[HX_LANES];
        double to_edge[HX_LANES];
        for (int lane = 0; lane < HX_LANES; lane++) {
            hexa_vec3 p[5];
            for (int i = 0; i < 5; i++) {
                p[i] = random_vec3(&seed, 1);
                put(i < 3 ? &corners[i] : &ends[i - 3], lane, p[i]);
            }
            put(&normal, lane,
                hexa_vec3_normalize(
                    hexa_vec3_cross(hexa_vec3_sub(p[1], p[0]), hexa_vec3_sub(p[2], p[0]))));
            const sample things[] = {triangle_of(p[3], p[3], p[3]), triangle_of(p[0], p[1], p[2]),
                                     triangle_of(p[3], p[4], p[4]), triangle_of(p[0], p[1], p[1])};
            to_triangle[lane] = reference_distance(&things[0], &things[1]).distance;
            to_edge[lane] = reference_distance(&things[2], &things[3]).distance;
        }
        hx_gap ball = ball_to_triangle(ends[0], real_of(0.1), corners, normal).gap;
        hx_gap rod = rod_to_edge(ends, real_of(0.1), corners[0], corners[1], normal);
        for (int lane = 0; lane < HX_LANES; lane++) {
            assert_near(ball.distance[lane], to_triangle[lane] - 0.1, 1e-5);
            assert_near(rod.distance[lane], to_edge[lane] - 0.1, 1e-5);
        }
    }
}

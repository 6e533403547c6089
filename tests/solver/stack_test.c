// Boxes that stand on each other stay put, whatever they weigh and whatever joins them.
#include "solver/assembly.h"

// The farthest that any body gets from its start.
static double run_and_measure_creep(const assembly *a, double seconds) {
    hexa_vec3 starts[ASSEMBLY_CAPACITY];
    int count = a->body_count;
    for (int i = 0; i < count; i++) {
        starts[i] = scene_state(a->world, a->bodies[i]).center;
    }
    double creep = 0;
    for (int frame = 0; frame < 60 * seconds; frame++) {
        scene_run(a->world, 1.0 / 60);
        for (int i = 0; i < count; i++) {
            hexa_vec3 center = scene_state(a->world, a->bodies[i]).center;
            creep = fmax(creep, hexa_vec3_distance(center, starts[i]));
        }
    }
    return creep;
}

// Light boxes of 1 kg, under a cube of 0.2 m.
typedef struct tower {
    int light_count;
    hexa_vec3 light_size;
    double overhang; // of the cube, along x, m
} tower;

static double load_tower(tower t, double load) {
    assembly a = {.world = scene_floored()};
    for (int i = 0; i < t.light_count; i++) {
        assembly_add_box(&a, 1, t.light_size, hexa_pose_at(0, 0, (i + 0.5) * t.light_size.z));
    }
    assembly_add_box(&a, load, VEC(0.2, 0.2, 0.2),
                     hexa_pose_at(t.overhang, 0, t.light_count * t.light_size.z + 0.1));
    double creep = run_and_measure_creep(&a, 5);
    hexa_world_destroy(a.world);
    return creep;
}

Test(solver_stack, a_heavy_box_stays_on_light_ones) {
    static const tower towers[] = {{1, {0.2, 0.2, 0.2}, 0},
                                   {1, {0.2, 0.2, 0.2}, 0.04},
                                   {1, {0.5, 0.4, 0.03}, 0.1},
                                   {2, {0.3, 0.3, 0.1}, 0}};
    for (int i = 0; i < HX_COUNT_OF(towers); i++) {
        double creep = 0;
        for (int load = 1; load <= 1000; load *= 10) {
            creep = fmax(creep, load_tower(towers[i], load));
        }
        cr_log_info("tower %d moves %.3g mm", i, 1000 * creep);
        assert_below(creep, 0.005);
    }
}

// Crates of 20 kg, with two blocks of 1 kg on top. The blocks are the last bodies.
static assembly build_pyramid(int rows) {
    assembly a = {.world = scene_floored()};
    for (int row = 0; row < rows; row++) {
        for (int i = 0; i < rows - row; i++) {
            double x = 0.525 * (i - (rows - row - 1) / 2.0);
            assembly_add_box(&a, 20, VEC(0.5, 0.5, 0.5), hexa_pose_at(x, 0, 0.5 * row + 0.25));
        }
    }
    for (int side = -1; side <= 1; side += 2) {
        assembly_add_box(&a, 1, VEC(0.1, 0.1, 0.1), hexa_pose_at(0.1 * side, 0, 0.5 * rows + 0.05));
    }
    return a;
}

static void join_blocks(assembly *a, int rows, hexa_joint_kind kind) {
    assembly_join(a, kind, a->bodies[a->body_count - 2], a->bodies[a->body_count - 1],
                  VEC(0, 0, 0.5 * rows + 0.05), JIG_Z);
}

Test(solver_stack, a_joint_on_a_pyramid_does_not_make_it_creep) {
    static const int heights[JOINT_KINDS] = {10, 7, 4, 12, 10};
    for (int kind = 0; kind < sweep_size(2, JOINT_KINDS); kind++) {
        assembly a = build_pyramid(heights[kind]);
        join_blocks(&a, heights[kind], (hexa_joint_kind)kind);
        double creep = run_and_measure_creep(&a, 10);
        cr_log_info("%d rows, kind %d: moves %.3g mm", heights[kind], kind, 1000 * creep);
        assert_below(creep, 0.02);
        hexa_world_destroy(a.world);
    }
}

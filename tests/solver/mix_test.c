// Seeded mixes of robots, crates, joints and ropes, thrown together under uneven steps.
#include "solver/assembly.h"

#define MAX_ITEMS 9
#define MAX_ROBOTS 3
#define CELL 0.65 // m: wider than any item, however it is turned
#define SECONDS 2

#define GAP_TOLERANCE 0.008 // m

// Of the energy at the start and the servos' driving work.
#define GAIN_TOLERANCE 0.02   // over the start
#define REBOUND_TOLERANCE 0.1 // over the least so far: contacts give some back as they part

// Of solver_work, for each body, joint and contact.
#define WORST_WORK 400 // in any substep
#define MEAN_WORK 40   // over a run

typedef struct mix {
    assembly all;
    uint64_t seed;
    hexa_body_id items[MAX_ITEMS]; // crates and torsos
    hexa_multibody_id robots[MAX_ROBOTS];
    bool limp[MAX_ROBOTS];
    int item_count, robot_count;
} mix;

typedef struct outcome {
    double gained, rebound, gap;
    double worst_work, mean_work;
} outcome;

static int below(mix *m, int count) {
    return hx_random_below(&m->seed, count);
}

static double between(mix *m, double lower, double upper) {
    return hx_random_uniform(&m->seed, lower, upper);
}

// Cells wind to and fro over a square of three by three, so that each is beside the last.
static hexa_pose pose_in_cell(mix *m, int index) {
    int row = index / 3;
    int column = row % 2 ? 2 - index % 3 : index % 3;
    hexa_pose pose = hexa_pose_at(CELL * (column - 1), CELL * (row - 1), between(m, 0.35, 0.8));
    pose.rotation = random_quat(&m->seed);
    return pose;
}

static hexa_body_id throw_robot(mix *m, hexa_pose pose, hexa_vec3 velocity, hexa_vec3 spin) {
    hexa_world *world = m->all.world;
    hexa_pose feet = hexa_pose_mul(pose, hexa_pose_at(0, 0, -0.1));
    hexa_multibody_id robot = assembly_add_robot(&m->all, feet, below(m, 2) ? 0.05 : 0);
    assert_ok(hexa_multibody_set_velocity(world, robot, velocity, spin, NULL, ROBOT_JOINTS));
    robot_go_limp(world, robot);
    m->limp[m->robot_count] = below(m, 2);
    m->robots[m->robot_count++] = robot;
    return robot_torso(world, robot);
}

static hexa_body_id throw_crate(mix *m, hexa_pose pose, hexa_vec3 velocity, hexa_vec3 spin) {
    hexa_vec3 size = hexa_vec3_add(VEC(0.25, 0.25, 0.25), random_vec3(&m->seed, 0.1));
    hexa_body_id crate = assembly_add_box(&m->all, pow(10, between(m, -0.5, 1.3)), size, pose);
    assert_ok(hexa_body_set_velocity(m->all.world, crate, velocity, spin));
    return crate;
}

// Everything flies toward the middle. The first item is a robot.
static void throw_item(mix *m) {
    hexa_pose pose = pose_in_cell(m, m->item_count);
    hexa_vec3 velocity =
        hexa_vec3_scale(VEC(pose.position.x, pose.position.y, 0), -between(m, 1, 3));
    hexa_vec3 spin = random_vec3(&m->seed, 3);
    bool robot = m->robot_count == 0 || (m->robot_count < MAX_ROBOTS && below(m, 3) == 0);
    hexa_body_id item = (robot ? throw_robot : throw_crate)(m, pose, velocity, spin);
    m->items[m->item_count++] = item;
}

static hexa_vec3 center_of(const mix *m, int item) {
    return scene_state(m->all.world, m->items[item]).center;
}

static void join_to_previous(mix *m, int item) {
    hexa_vec3 middle =
        hexa_vec3_scale(hexa_vec3_add(center_of(m, item - 1), center_of(m, item)), 0.5);
    hexa_joint_kind kind = (hexa_joint_kind)below(m, JOINT_KINDS);
    assembly_join(&m->all, kind, m->items[item - 1], m->items[item], middle,
                  random_vec3(&m->seed, 1));
}

// To an earlier item, which may close a loop, or to a point overhead.
static void tie(mix *m, int item) {
    int other = below(m, item + 1);
    hexa_vec3 end = hexa_vec3_add(center_of(m, item), random_vec3(&m->seed, 0.05));
    assembly_tie(&m->all, other < item ? m->items[other] : HEXA_BODY_WORLD, m->items[item],
                 other < item ? center_of(m, other) : VEC(0, 0, 1.5), end, between(m, 0, 0.3));
}

static void throw_together(mix *m) {
    for (int count = 3 + below(m, MAX_ITEMS - 2); m->item_count < count;) {
        int item = m->item_count;
        throw_item(m);
        if (item > 0 && below(m, 2) == 0) {
            join_to_previous(m, item);
        }
        if (below(m, 3) == 0) {
            tie(m, item);
        }
    }
}

// Each is one substep: the longest, any share of that, or down to a microsecond.
static double uneven_step(mix *m) {
    switch (below(m, 4)) {
    case 0:
        return JIG_STEP * between(m, 0.1, 1);
    case 1:
        return pow(10, between(m, -6, -3));
    default:
        return JIG_STEP;
    }
}

// The share of all that was put in by which the energy passes its start and the servos' work.
static double energy_gained(const mix *m, double first) {
    double work = 0;
    double driving = 0;
    for (int i = 0; i < m->robot_count; i++) {
        hexa_servo_state servos[ROBOT_JOINTS];
        assert_ok(
            hexa_multibody_get_servo_states(m->all.world, m->robots[i], servos, ROBOT_JOINTS));
        for (int j = 0; j < ROBOT_JOINTS; j++) {
            work += servos[j].work;
            driving += servos[j].positive_work;
        }
    }
    return (assembly_energy(&m->all, 0) - first - work) / (first + driving);
}

static void drive_robots(const mix *m, double time) {
    for (int i = 0; i < m->robot_count; i++) {
        if (!m->limp[i]) {
            robot_wave(m->all.world, m->robots[i], time, 1.5);
        }
    }
}

static outcome run_mix(int seed) {
    mix m = {.all = {.world = scene_floored()}, .seed = (uint64_t)seed};
    throw_together(&m);
    double first = assembly_energy(&m.all, 0);
    outcome o = {0};
    double all_parts = 0;
    double least_gained = 0;
    hexa_world_stats stats = scene_stats(m.all.world);
    while (stats.time < SECONDS) {
        int64_t work_before = stats.solver_work;
        drive_robots(&m, stats.time);
        scene_run(m.all.world, uneven_step(&m));
        stats = scene_stats(m.all.world);
        double parts = stats.bodies + stats.joints + stats.contacts;
        all_parts += parts;
        o.worst_work = fmax(o.worst_work, (double)(stats.solver_work - work_before) / parts);
        double gained = energy_gained(&m, first);
        least_gained = fmin(least_gained, gained);
        o.gained = fmax(o.gained, gained);
        o.rebound = fmax(o.rebound, gained - least_gained);
        o.gap = fmax(o.gap, assembly_gap(&m.all));
    }
    o.mean_work = (double)stats.solver_work / all_parts;
    hexa_world_destroy(m.all.world);
    return o;
}

Test(solver_mix, no_mix_gains_energy_opens_a_joint_or_costs_far_more_than_its_parts) {
    outcome worst = {0};
    for (int seed = 0; seed < sweep_size(12, 300); seed++) {
        outcome o = run_mix(seed);
        if (o.gained > GAIN_TOLERANCE || o.rebound > REBOUND_TOLERANCE || o.gap > GAP_TOLERANCE ||
            o.worst_work > WORST_WORK || o.mean_work > MEAN_WORK) {
            fail_at(
                HERE,
                "seed %d: gained %g%%, rebound %g%%, gap %g mm; work %g at worst, %g in the mean",
                seed, 100 * o.gained, 100 * o.rebound, 1000 * o.gap, o.worst_work, o.mean_work);
        }
        worst = (outcome){fmax(worst.gained, o.gained), fmax(worst.rebound, o.rebound),
                          fmax(worst.gap, o.gap), fmax(worst.worst_work, o.worst_work),
                          fmax(worst.mean_work, o.mean_work)};
    }
    cr_log_info("gained %.3g%%, rebound %.3g%%, gap %.3g mm; work %.3g at worst, %.3g in the mean",
                100 * worst.gained, 100 * worst.rebound, 1000 * worst.gap, worst.worst_work,
                worst.mean_work);
    assert_above(worst.mean_work, 0.1); // the counter counts
}

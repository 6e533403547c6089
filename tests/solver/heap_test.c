// The benchmark's ragdolls, left to settle.
#include "../../bench/dolls/doll.h"
#include "physics/joint/jig.h"

#define MAX_DOLLS 20

typedef struct figure {
    doll_layout layout;
    hexa_body_id bodies[DOLL_PARTS];
} figure;

static void measure(const hexa_world *world, const figure *doll, doll_errors *worst) {
    hexa_pose poses[DOLL_PARTS];
    for (int i = 0; i < DOLL_PARTS; i++) {
        poses[i] = scene_state(world, doll->bodies[i]).pose;
        assert_above(poses[i].position.y, -0.05);
    }
    doll_measure(&doll->layout, poses, worst);
}

// Runs until all sleep, and returns how many bodies are still awake.
static int drop_heap(double friction, double seconds) {
    static figure dolls[MAX_DOLLS];
    int count = sweep_size(5, MAX_DOLLS);
    hexa_world *world;
    assert_ok(doll_create_world(hexa_world_def_default().sleep_time, &world));
    for (int i = 0; i < count; i++) {
        dolls[i].layout = doll_lay_out(i);
        dolls[i].layout.friction = friction;
        assert_ok(doll_create(world, &dolls[i].layout, dolls[i].bodies));
    }
    doll_errors worst = {0};
    hexa_world_stats stats;
    do {
        scene_run(world, DOLL_STEP);
        for (int i = 0; i < count; i++) {
            measure(world, &dolls[i], &worst);
        }
        stats = scene_stats(world);
    } while (stats.awake_bodies > 0 && stats.time < seconds);
    cr_log_info("%d dolls: %.3g degrees past a limit, gap %.3g mm; %d bodies awake at %.1f s",
                count, worst.overshoot / JIG_DEGREE, 1000 * worst.gap, stats.awake_bodies,
                stats.time);
    assert_below(worst.overshoot, 5 * JIG_DEGREE);
    assert_below(scene_state(world, dolls[count - 1].bodies[0]).center.y, 1.5);
    hexa_world_destroy(world);
    return stats.awake_bodies;
}

// With no friction in its joints, a hand or a head that hangs clear is a pendulum, and swings on.
Test(solver_heap, limp_ragdolls_keep_to_their_limits) {
    drop_heap(0, sweep_size(4, 30));
}

Test(solver_heap, ragdolls_with_joint_friction_keep_to_their_limits_and_fall_asleep) {
    assert_equal(drop_heap(0.05, 30), 0);
}

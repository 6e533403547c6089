// Hammocks of knots on ball joints, whose loops fill the factor in.
#include <stdlib.h>

#include "physics/joint/jig.h"

#define PITCH 0.1     // m
#define KNOT_MASS 0.1 // kg

typedef struct hammock {
    hexa_world *world;
    hexa_joint_id *joints;
    int joint_count;
    double weight; // N
} hammock;

static void pin(hammock *h, hexa_body_id a, hexa_body_id b, hexa_vec3 anchor) {
    hexa_joint_def def = hexa_joint_def_make(HEXA_JOINT_BALL, a, b, anchor, JIG_X);
    h->joints[h->joint_count++] = jig_joint(h->world, &def);
}

// It hangs by its corners. Its joints lie alternately above and below the knots, which leaves
// slack.
static hammock hang_hammock(int side, double load, int exact_rows) {
    hexa_world_def def = hexa_world_def_default();
    def.exact_rows = exact_rows;
    size_t count = (size_t)side * (size_t)side;
    hammock h = {scene_create(def), calloc(2 * count + 4, sizeof *h.joints), 0, 0};
    hexa_body_id *knots = calloc(count, sizeof *knots);
    for (int i = 0; i < side * side; i++) {
        int x = i % side;
        int y = i / side;
        hexa_vec3 at = {PITCH * x, PITCH * y, 0};
        double mass = x == side / 2 && y == side / 2 ? load : KNOT_MASS;
        knots[i] = jig_lump(h.world, mass, mass * 5e-4, at);
        h.weight += mass * JIG_GRAVITY;
        if (x > 0) {
            pin(&h, knots[i - 1], knots[i], VEC(at.x - PITCH / 2, at.y, x % 2 ? 0.02 : -0.02));
        }
        if (y > 0) {
            pin(&h, knots[i - side], knots[i], VEC(at.x, at.y - PITCH / 2, y % 2 ? 0.02 : -0.02));
        }
        if (x % (side - 1) == 0 && y % (side - 1) == 0) {
            pin(&h, HEXA_BODY_WORLD, knots[i], at);
        }
    }
    free(knots);
    return h;
}

// Gives the worst gap, and counts the fallbacks.
static double drop(hammock h, double seconds, int *fallbacks) {
    double gap = 0;
    *fallbacks = 0;
    for (long step = lround(seconds / JIG_STEP); step > 0; step--) {
        scene_run(h.world, JIG_STEP);
        *fallbacks += scene_count_events(h.world, HEXA_EVENT_FALLBACK);
        for (int i = 0; i < h.joint_count; i++) {
            gap = fmax(gap, hexa_vec3_length(jig_state(h.world, h.joints[i]).pose.position));
        }
    }
    cr_log_info("%d joints under %.0f N: gap %.3g mm", h.joint_count, h.weight, 1000 * gap);
    hexa_world_destroy(h.world);
    free(h.joints);
    return gap;
}

Test(solver_net, a_hammock_within_the_budget_holds_a_heavy_load) {
    int fallbacks;
    hammock h = hang_hammock(sweep_size(8, 16), 80, hexa_world_def_default().exact_rows);
    assert_below(drop(h, sweep_size(1, 3), &fallbacks), 0.003);
    assert_equal(fallbacks, 0);
}

Test(solver_net, a_hammock_over_the_budget_stretches_a_little_and_says_so_once) {
    int fallbacks;
    hammock h = hang_hammock(sweep_size(12, 16), 1, 0);
    assert_below(drop(h, sweep_size(1, 3), &fallbacks), 0.02);
    assert_equal(fallbacks, 1);
}

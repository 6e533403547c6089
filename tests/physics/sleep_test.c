// Islands sleep as one, and wake when anything disturbs them.
#include <hexa/joint.h>

#include "support/scene.h"

typedef struct stack {
    hexa_world *world;
    scene_item table, lower, upper, apart;
} stack;

static stack make_sleeping_stack(void) {
    stack made = {.world = scene_floored()};
    made.table = scene_add(made.world, HEXA_BODY_STATIC, hexa_geometry_box(1, 1, 1),
                           hexa_pose_at(0, 0, 0.5));
    made.lower = scene_cube(made.world, 0.2, VEC(0, 0, 1.1));
    made.upper = scene_cube(made.world, 0.2, VEC(0, 0, 1.3));
    made.apart = scene_cube(made.world, 0.2, VEC(5, 0, 0.1));
    scene_run(made.world, 2);
    assert_equal(scene_count_events(made.world, HEXA_EVENT_SLEEP), 3);
    assert_equal(scene_stats(made.world).awake_bodies, 0);
    return made;
}

Test(sleep, sleepers_stay_put_and_keep_their_contacts_in_silence) {
    stack s = make_sleeping_stack();
    uint64_t hash = scene_hash(s.world);
    scene_run(s.world, 1);
    assert_true(scene_hash(s.world) == hash);
    assert_equal(scene_count_events(s.world, HEXA_EVENT_CONTACT_END), 0);
    assert_ok(hexa_body_wake(s.world, s.upper.body));
    scene_run(s.world, 2);
    assert_equal(scene_count_events(s.world, HEXA_EVENT_WAKE), 2);
    assert_equal(scene_count_events(s.world, HEXA_EVENT_SLEEP), 2);
    assert_equal(scene_count_events(s.world, HEXA_EVENT_CONTACT_BEGIN), 0);
    hexa_world_destroy(s.world);
}

Test(sleep, a_touch_wakes_the_whole_island_and_no_other) {
    stack s = make_sleeping_stack();
    scene_ball(s.world, 0.05, VEC(0, 0, 1.6));
    scene_run(s.world, 0.3);
    assert_equal(scene_count_events(s.world, HEXA_EVENT_WAKE), 2);
    assert_true(!scene_state(s.world, s.lower.body).asleep &&
                scene_state(s.world, s.apart.body).asleep);
    hexa_world_destroy(s.world);
}

static hexa_status remove_support(const stack *s, int way) {
    switch (way) {
    case 0:
        return hexa_body_destroy(s->world, s->table.body);
    case 1:
        return hexa_shape_destroy(s->world, s->table.shape);
    case 2:
        return hexa_body_set_pose(s->world, s->table.body, hexa_pose_at(-5, 0, 0.5));
    default:
        return hexa_shape_set_filter(s->world, s->table.shape, (hexa_filter){0, 0});
    }
}

Test(sleep, sleepers_fall_when_their_support_goes) {
    for (int way = 0; way < 4; way++) {
        stack s = make_sleeping_stack();
        assert_ok(remove_support(&s, way));
        scene_run(s.world, 0.3);
        assert_equal(scene_count_events(s.world, HEXA_EVENT_CONTACT_END) >= 1, true);
        assert_below(scene_state(s.world, s.upper.body).center.z, 0.9);
        assert_true(scene_state(s.world, s.apart.body).asleep);
        hexa_world_destroy(s.world);
    }
}

Test(sleep, new_gravity_wakes_everything) {
    stack s = make_sleeping_stack();
    hexa_world_def def;
    assert_ok(hexa_world_get_def(s.world, &def));
    def.max_substep = 0.004;
    assert_ok(hexa_world_set_def(s.world, &def));
    assert_equal(scene_stats(s.world).awake_bodies, 0);
    def.gravity.z = 1;
    assert_ok(hexa_world_set_def(s.world, &def));
    assert_equal(scene_stats(s.world).awake_bodies, 3);
    hexa_world_destroy(s.world);
}

Test(sleep, a_slow_kinematic_body_pushes_a_sleeper_all_the_way) {
    stack s = make_sleeping_stack();
    scene_item pusher = scene_add(s.world, HEXA_BODY_KINEMATIC, hexa_geometry_box(0.2, 1, 0.1),
                                  hexa_pose_at(4.79, 0, 0.06));
    assert_ok(hexa_body_set_velocity(s.world, pusher.body, VEC(0.005, 0, 0), VEC_ZERO));
    scene_run(s.world, 10);
    assert_near(scene_state(s.world, s.apart.body).center.x, 5.04, 1e-3);
    hexa_world_destroy(s.world);
}

Test(sleep, one_body_that_cannot_sleep_keeps_its_island_awake) {
    stack s = make_sleeping_stack();
    assert_ok(
        hexa_body_set_settings(s.world, s.upper.body, (hexa_body_settings){.can_sleep = false}));
    scene_run(s.world, 3);
    assert_equal(scene_stats(s.world).awake_bodies, 2);
    hexa_world_destroy(s.world);
}

Test(sleep, a_body_can_start_asleep_in_the_air) {
    hexa_world *world = scene_floored();
    hexa_body_def def = scene_body_def(HEXA_BODY_DYNAMIC, hexa_pose_at(0, 0, 3));
    def.asleep = true;
    hexa_body_id body = scene_body(world, def);
    scene_shape(world, body, hexa_shape_def_default());
    scene_run(world, 1);
    assert_near(scene_state(world, body).center.z, 3, 0);
    assert_ok(hexa_body_apply_force(world, body, VEC(1, 0, 0)));
    scene_run(world, 0.1);
    assert_equal(scene_count_events(world, HEXA_EVENT_WAKE), 1);
    assert_below(scene_state(world, body).center.z, 2.96);
    hexa_world_destroy(world);
}

// Each ball is pinned to all the others, which is as dense as loops get.
static void hang_cluster(hexa_world *world) {
    hexa_body_id balls[16];
    for (int i = 0; i < HX_COUNT_OF(balls); i++) {
        balls[i] = scene_ball(world, 0.04, VEC(0.1 * i, 3, 5)).body;
        for (int k = -1; k < i; k++) {
            hexa_joint_def def =
                hexa_joint_def_make(HEXA_JOINT_BALL, k < 0 ? HEXA_BODY_WORLD : balls[k], balls[i],
                                    VEC(0.1 * i, 3, 5.05), VEC(1, 0, 0));
            assert_ok(hexa_joint_create(world, &def, NULL));
        }
    }
}

Test(sleep, each_island_gets_its_own_stepper_and_a_fallback_is_reported_once) {
    hexa_world_def def = hexa_world_def_default();
    def.exact_rows = 100;
    hexa_world *world = scene_create(def);
    scene_floor(world);
    scene_cube(world, 0.2, VEC(0, 0, 0.1));
    hang_cluster(world);
    scene_run(world, 0.1);
    assert_equal(scene_stats(world).exact_islands, 1);
    assert_equal(scene_stats(world).iterative_islands, 1);
    assert_equal(scene_count_events(world, HEXA_EVENT_FALLBACK), 0);
    def.exact_rows = 10;
    assert_ok(hexa_world_set_def(world, &def));
    scene_run(world, 0.1);
    assert_equal(scene_stats(world).iterative_islands, 2);
    assert_equal(scene_count_events(world, HEXA_EVENT_FALLBACK), 1);
    def.stepper = HEXA_STEPPER_EXACT;
    assert_ok(hexa_world_set_def(world, &def));
    scene_run(world, 0.1);
    assert_equal(scene_stats(world).exact_islands, 2);
    hexa_world_destroy(world);
}

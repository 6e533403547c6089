// Rolling a world back across creations and destructions.
#include <string.h>

#include "save/listed.h"
#include "save/saved.h"

static void destroy_everything(hexa_world *world) {
    FOR_EACH(hexa_multibody_id, multibody, hexa_world_get_multibodies, world) {
        assert_ok(hexa_multibody_destroy(world, *multibody));
    }
    FOR_EACH(hexa_body_id, body, hexa_world_get_bodies, world) {
        assert_ok(hexa_body_destroy(world, *body));
    }
}

Test(rollback, a_world_replays_bit_for_bit_whatever_came_and_went) {
    hexa_world *world = every_kind_create(WITH_EVERYTHING);
    for (int round = 0; round < 4; round++) {
        saved file = save_world(world);
        uint64_t expected = every_kind_play(world, 13);
        if (round % 2 == 1) {
            destroy_everything(world);
        }
        scene_cube(world, 5, VEC_ZERO);
        assert_ok(hexa_world_roll_back(world, file.bytes, file.size));
        assert_true(every_kind_play(world, 13) == expected);
        free(file.bytes);
    }
    hexa_world_destroy(world);
}

static void *user_of(const hexa_world *world, hexa_body_id body) {
    void *user = NULL;
    assert_ok(hexa_body_get_user(world, body, &user));
    return user;
}

Test(rollback, survivors_keep_their_user_pointers_and_the_others_come_and_go) {
    int mark;
    hexa_world_def def = hexa_world_def_default();
    def.user = &mark;
    hexa_world *world = scene_create(def);
    hexa_body_id survivor = scene_ball(world, 1, VEC_ZERO).body;
    hexa_body_id victim = scene_ball(world, 1, VEC(5, 0, 0)).body;
    saved file = save_world(world);
    assert_ok(hexa_body_destroy(world, victim));
    hexa_body_id newcomer = scene_ball(world, 1, VEC(9, 0, 0)).body;
    assert_ok(hexa_body_set_user(world, survivor, &mark));
    assert_ok(hexa_body_set_user(world, newcomer, &mark));

    assert_ok(hexa_world_roll_back(world, file.bytes, file.size));
    assert_true(user_of(world, survivor) == &mark && user_of(world, victim) == NULL);
    assert_true(!hexa_body_exists(world, newcomer));
    assert_ok(hexa_world_get_def(world, &def));
    assert_true(def.user == &mark);
    free(file.bytes);
    hexa_world_destroy(world);
}

Test(rollback, a_robots_gait_and_watch_stay_where_the_host_found_them) {
    hexa_world *world = every_kind_create(WITH_GAIT);
    hexa_robot_id robot;
    hexa_gait *gaits[2];
    const hexa_watch *watches[2];
    hexa_gait_state before;
    hexa_gait_state after;
    int count;
    scene_run(world, 0.1);
    assert_ok(hexa_world_get_robots(world, &robot, 1, &count));
    assert_ok(hexa_robot_get_gait(world, robot, &gaits[0]));
    assert_ok(hexa_robot_get_watch(world, robot, &watches[0]));
    assert_ok(hexa_gait_get_state(gaits[0], &before));
    saved file = save_world(world);
    scene_run(world, 0.1);

    assert_ok(hexa_world_roll_back(world, file.bytes, file.size));
    assert_ok(hexa_robot_get_gait(world, robot, &gaits[1]));
    assert_ok(hexa_robot_get_watch(world, robot, &watches[1]));
    assert_true(gaits[0] == gaits[1] && watches[0] == watches[1]);
    assert_ok(hexa_gait_get_state(gaits[0], &after));
    assert_true(before.phase > 0 && after.phase == before.phase);
    free(file.bytes);
    hexa_world_destroy(world);
}

Test(rollback, it_mends_a_diverged_world_which_cannot_be_saved) {
    hexa_world *world = scene_wakeful(VEC_ZERO);
    saved file = save_world(world);
    hexa_body_id ball = scene_ball(world, 1, VEC(HEXA_MAX_POSITION - 10, 0, 0)).body;
    assert_ok(hexa_body_set_velocity(world, ball, VEC(100, 0, 0), VEC_ZERO));
    assert_equal(hexa_world_step(world, 1), HEXA_ERROR_DIVERGED);
    assert_fails(hexa_world_save_bytes(world, NULL, 0, NULL), HEXA_ERROR_DIVERGED, "diverged");
    assert_ok(hexa_world_roll_back(world, file.bytes, file.size));
    scene_run(world, 1);
    free(file.bytes);
    hexa_world_destroy(world);
}

Test(rollback, another_world_takes_the_contents_and_keeps_its_own_ids) {
    hexa_world *source = scene_floored();
    hexa_world *other = scene_wakeful(VEC_ZERO);
    hexa_body_id ball = scene_ball(source, 1, VEC(1, 2, 3)).body;
    saved file = save_world(source);
    assert_ok(hexa_world_roll_back(other, file.bytes, file.size));
    assert_fails(hexa_body_wake(other, ball), HEXA_ERROR_ID, "another world");
    hexa_body_id adopted = {hexa_world_adopt_id(other, ball.id)};
    assert_vec3_near(scene_state(other, adopted).center, VEC(1, 2, 3), 0);
    assert_true(hexa_id_equal(hexa_world_adopt_id(other, HEXA_BODY_WORLD.id), HEXA_BODY_WORLD.id));
    assert_true(hexa_id_equal(hexa_world_adopt_id(other, (hexa_id){0}), (hexa_id){0}));
    free(file.bytes);
    hexa_world_destroy(source);
    hexa_world_destroy(other);
}

typedef struct drawn {
    hexa_draw_solid solids[MOST_LISTED];
    int count;
} drawn;

static void note_solid(void *context, const hexa_draw_solid *solid) {
    drawn *seen = context;
    seen->solids[seen->count++] = *solid;
}

static void draw_into(const hexa_world *world, drawn *seen) {
    hexa_draw draw = hexa_draw_default();
    draw.context = seen;
    draw.solid = note_solid;
    seen->count = 0;
    assert_ok(hexa_world_draw(world, &draw));
}

Test(rollback, survivors_keep_their_meshes_and_draw_keys) {
    static drawn before, after;
    hexa_world *world = every_kind_create(WITH_SHAPES | WITH_MULTIBODIES);
    saved file = save_world(world);
    draw_into(world, &before);
    assert_ok(hexa_world_roll_back(world, file.bytes, file.size));
    draw_into(world, &after);
    assert_equal(after.count, before.count);
    for (int i = 0; i < before.count; i++) {
        assert_true(after.solids[i].key == before.solids[i].key);
        assert_true(after.solids[i].geometry.vertices == before.solids[i].geometry.vertices);
    }
    free(file.bytes);
    hexa_world_destroy(world);
}

Test(rollback, an_id_that_comes_again_has_a_new_draw_key_and_so_has_a_copy) {
    static drawn first, second, copied;
    hexa_world *world = scene_wakeful(VEC_ZERO);
    saved file = save_world(world);
    hexa_shape_id ball = scene_ball(world, 1, VEC_ZERO).shape;
    draw_into(world, &first);
    assert_ok(hexa_world_roll_back(world, file.bytes, file.size));
    assert_true(hexa_id_equal(scene_cube(world, 1, VEC_ZERO).shape.id, ball.id));
    draw_into(world, &second);
    hexa_world *copy = copy_world(world);
    draw_into(copy, &copied);
    assert_true(first.solids[0].key != second.solids[0].key);
    assert_true(copied.solids[0].key != first.solids[0].key &&
                copied.solids[0].key != second.solids[0].key);
    free(file.bytes);
    hexa_world_destroy(copy);
    hexa_world_destroy(world);
}

Test(rollback, snapshots_work_after_it_but_not_across_it) {
    hexa_world *world = every_kind_create(WITH_JOINTS | WITH_GAIT);
    scene_snapshot early = scene_save(world);
    saved file = save_world(world);
    assert_ok(hexa_world_roll_back(world, file.bytes, file.size));
    assert_fails(hexa_world_restore_snapshot(world, early.bytes, early.size), HEXA_ERROR_SNAPSHOT,
                 "another set");
    scene_snapshot late = scene_save(world);
    scene_run(world, 0.1);
    uint64_t expected = scene_hash(world);
    assert_ok(hexa_world_restore_snapshot(world, late.bytes, late.size));
    scene_run(world, 0.1);
    assert_true(scene_hash(world) == expected);
    free(early.bytes);
    free(late.bytes);
    free(file.bytes);
    hexa_world_destroy(world);
}

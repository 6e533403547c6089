// A body's life, mass and kind.
#include "support/scene.h"

Test(body, stale_foreign_and_null_ids_are_told_apart) {
    hexa_world *world = scene_floored();
    hexa_world *other = scene_floored();
    scene_item gone = scene_ball(world, 0.1, VEC(0, 0, 1));
    scene_item foreign = scene_ball(other, 0.1, VEC(0, 0, 1));
    assert_ok(hexa_body_destroy(world, gone.body));
    scene_item heir = scene_ball(world, 0.1, VEC(0, 0, 1));
    assert_equal(heir.body.id.slot, gone.body.id.slot);
    assert_true(hexa_body_exists(world, heir.body) && hexa_shape_exists(world, heir.shape));
    assert_true(!hexa_body_exists(world, gone.body) && !hexa_shape_exists(world, gone.shape));
    assert_true(!hexa_body_exists(NULL, heir.body));
    assert_fails(hexa_body_wake(world, gone.body), HEXA_ERROR_ID, "destroyed");
    assert_fails(hexa_body_wake(world, foreign.body), HEXA_ERROR_ID, "another world");
    assert_fails(hexa_body_wake(world, (hexa_body_id){0}), HEXA_ERROR_ID, "null");
    assert_fails(hexa_body_destroy(world, HEXA_BODY_WORLD), HEXA_ERROR_STATE, "world itself");
    hexa_world_destroy(world);
    hexa_world_destroy(other);
}

Test(body, a_bad_def_names_its_field_and_adds_nothing) {
    hexa_world *world = scene_floored();
    hexa_body_def def;
    const struct {
        double *field;
        double value;
        hexa_status status;
        const char *cause;
    } faults[] = {
        {&def.pose.position.x, NAN, HEXA_ERROR_ARGUMENT, "pose"},
        {&def.pose.position.x, 2 * HEXA_MAX_POSITION, HEXA_ERROR_LIMIT, "pose"},
        {&def.pose.rotation.w, 0, HEXA_ERROR_ARGUMENT, "pose"},
        {&def.linear_velocity.y, 2 * HEXA_MAX_SPEED, HEXA_ERROR_LIMIT, "linear_velocity"},
        {&def.angular_velocity.z, INFINITY, HEXA_ERROR_ARGUMENT, "angular_velocity"},
        {&def.mass.mass, -1, HEXA_ERROR_ARGUMENT, "mass"},
        {&def.mass.mass, NAN, HEXA_ERROR_ARGUMENT, "mass"},
        {&def.mass.inertia.yy, 0, HEXA_ERROR_ARGUMENT, "mass.inertia.yy"},
        {&def.mass.inertia.xy, 0.2, HEXA_ERROR_ARGUMENT, "positive definite"},
        {&def.settings.linear_damping, -1, HEXA_ERROR_ARGUMENT, "linear_damping"},
    };
    hexa_body_id body;
    for (int i = 0; i < HX_COUNT_OF(faults); i++) {
        def = hexa_body_def_default();
        *faults[i].field = faults[i].value;
        assert_fails(hexa_body_create(world, &def, &body), faults[i].status, faults[i].cause);
    }
    assert_fails(hexa_body_create(world, &(hexa_body_def){0}, &body), HEXA_ERROR_ARGUMENT,
                 "default");
    assert_equal(scene_stats(world).bodies, 0);
    hexa_world_destroy(world);
}

Test(body, its_mass_follows_its_shapes_until_one_is_given) {
    hexa_world *world = scene_wakeful(VEC_ZERO);
    scene_item item = scene_cube(world, 0.1, VEC(5, 0, 0));
    hexa_shape_def side =
        scene_shape_def(hexa_geometry_box(0.1, 0.1, 0.1), hexa_pose_at(0.4, 0, 0));
    side.density = 3000;
    hexa_shape_id added = scene_shape(world, item.body, side);
    hexa_mass mass = scene_mass(world, item.body);
    assert_near(mass.mass, 4, 1e-12);
    assert_near(mass.inertia.zz, 4 * 0.01 / 6 + 0.09 + 3 * 0.01, 1e-12);
    assert_vec3_near(scene_state(world, item.body).center, VEC(5.3, 0, 0), 1e-12);
    assert_vec3_near(scene_state(world, item.body).pose.position, VEC(5, 0, 0), 0);

    hexa_mass given = hexa_mass_scale(mass, 2);
    assert_ok(hexa_body_set_mass(world, item.body, &given));
    assert_ok(hexa_shape_destroy(world, added));
    assert_near(scene_mass(world, item.body).mass, 8, 1e-12);
    assert_ok(hexa_body_set_mass(world, item.body, NULL));
    assert_near(scene_mass(world, item.body).mass, 1, 1e-12);
    assert_vec3_near(scene_state(world, item.body).center, VEC(5, 0, 0), 1e-12);
    hexa_world_destroy(world);
}

Test(body, a_lopsided_body_tips_off_an_edge) {
    hexa_world *world = scene_create(hexa_world_def_default());
    scene_add(world, HEXA_BODY_STATIC, hexa_geometry_box(2, 4, 1), hexa_pose_at(-1, 0, -0.5));
    scene_item planks[2];
    for (int i = 0; i < 2; i++) {
        planks[i] = scene_add(world, HEXA_BODY_DYNAMIC, hexa_geometry_box(1, 0.2, 0.1),
                              hexa_pose_at(0, i, 0.05));
        hexa_mass mass = scene_mass(world, planks[i].body);
        mass.center.x = i == 0 ? -0.1 : 0.1;
        assert_ok(hexa_body_set_mass(world, planks[i].body, &mass));
    }
    scene_run(world, 2);
    assert_vec3_near(scene_state(world, planks[0].body).pose.position, VEC(0, 0, 0.05), 2e-3);
    assert_below(scene_state(world, planks[1].body).pose.position.z, -1);
    hexa_world_destroy(world);
}

Test(body, its_kind_can_change) {
    hexa_world *world = scene_floored();
    scene_item ball = scene_ball(world, 0.1, VEC(0, 0, 10));
    scene_run(world, 0.5);
    assert_ok(hexa_body_set_kind(world, ball.body, HEXA_BODY_KINEMATIC));
    scene_run(world, 0.5);
    assert_near(scene_state(world, ball.body).linear_velocity.z, -0.5 * SCENE_GRAVITY, 1e-9);
    assert_ok(hexa_body_set_kind(world, ball.body, HEXA_BODY_STATIC));
    hexa_vec3 held = scene_state(world, ball.body).center;
    scene_run(world, 0.5);
    assert_vec3_near(scene_state(world, ball.body).center, held, 0);
    assert_near(scene_mass(world, ball.body).mass, 4 * HEXA_PI / 3, 1e-9);
    assert_ok(hexa_body_set_kind(world, ball.body, HEXA_BODY_DYNAMIC));
    scene_run(world, 3);
    assert_near(scene_state(world, ball.body).center.z, 0.1, 1e-3);
    hexa_world_destroy(world);
}

Test(body, calls_for_another_kind_are_refused) {
    hexa_world *world = scene_floored();
    hexa_body_id wall =
        scene_add(world, HEXA_BODY_STATIC, hexa_geometry_plane(), hexa_pose_identity()).body;
    hexa_body_id ball = scene_ball(world, 0.1, VEC(0, 0, 1)).body;
    assert_fails(hexa_body_set_velocity(world, wall, VEC(1, 0, 0), VEC_ZERO), HEXA_ERROR_STATE,
                 "static");
    assert_fails(hexa_body_apply_force(world, wall, VEC(1, 0, 0)), HEXA_ERROR_STATE, "not dynamic");
    assert_fails(hexa_body_set_kind(world, wall, HEXA_BODY_DYNAMIC), HEXA_ERROR_STATE, "plane");
    assert_fails(hexa_body_set_target(world, ball, hexa_pose_identity()), HEXA_ERROR_STATE,
                 "not kinematic");
    assert_fails(hexa_body_apply_force(world, ball, VEC(2 * HEXA_MAX_FORCE, 0, 0)),
                 HEXA_ERROR_LIMIT, "force");
    hexa_world_destroy(world);
}

Test(body, moves_list_what_moved_with_its_user_pointer) {
    hexa_world *world = scene_floored();
    int mark;
    scene_cube(world, 0.2, VEC(0, 0, 0.1));
    scene_run(world, 2);
    scene_item falling[] = {scene_ball(world, 0.1, VEC(2, 0, 9)),
                            scene_ball(world, 0.1, VEC(4, 0, 9))};
    assert_ok(hexa_body_set_user(world, falling[0].body, &mark));
    scene_run(world, 0.1);
    hexa_body_move move;
    hexa_pose pose;
    void *user;
    int count;
    assert_ok(hexa_world_get_moves(world, &move, 1, &count));
    assert_ok(hexa_body_get_pose(world, falling[0].body, &pose));
    assert_ok(hexa_body_get_user(world, falling[0].body, &user));
    assert_equal(count, 2);
    assert_true(hexa_id_equal(move.body.id, falling[0].body.id) && move.user == &mark &&
                user == &mark);
    assert_vec3_near(move.pose.position, pose.position, 0);
    assert_ok(hexa_body_destroy(world, falling[1].body));
    assert_ok(hexa_world_get_moves(world, NULL, 0, &count));
    assert_equal(count, 1);
    assert_fails(hexa_world_get_moves(world, NULL, 1, &count), HEXA_ERROR_ARGUMENT, "moves");
    hexa_world_destroy(world);
}

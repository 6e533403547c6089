// The closed forms here are those of the rows in PhysX's ExtD6Joint.cpp.
#include <hexa/unity.h>

#include "support/scene.h"

typedef struct unity_scene {
    hexa_world *world;
    hexa_unity_joint joint;
} unity_scene;

// The owner is a cube of 8 kg, pinned to the world at its centre.
static unity_scene pinned_cube(void) {
    unity_scene scene = {scene_wakeful(VEC_ZERO), hexa_unity_joint_default()};
    scene.joint.body = scene_cube(scene.world, 0.2, VEC(1, 2, 3)).body;
    for (int i = 0; i < 3; i++) {
        scene.joint.motion[i] = HEXA_D6_LOCKED;
    }
    return scene;
}

static hexa_body_state run_under(const unity_scene *scene, hexa_vec3 torque, double seconds) {
    hexa_d6_def def;
    assert_ok(hexa_d6_def_from_unity(scene->world, &scene->joint, &def));
    assert_ok(hexa_d6_create(scene->world, &def, NULL));
    assert_ok(hexa_body_apply_torque(scene->world, scene->joint.body, torque));
    scene_run(scene->world, seconds);
    hexa_body_state state = scene_state(scene->world, scene->joint.body);
    hexa_world_destroy(scene->world);
    return state;
}

static const hexa_unity_drive spring = {100, 10, 3.4e38, false};

Test(unity, a_slerp_spring_is_a_quarter_as_stiff_as_a_twist_spring_of_the_same_setting) {
    for (int slerp = 0; slerp < 2; slerp++) {
        unity_scene scene = pinned_cube();
        scene.joint.slerp = slerp;
        scene.joint.slerp_drive = scene.joint.angular_x_drive = spring;
        assert_vec3_near(hexa_quat_to_vector(run_under(&scene, VEC(1, 0, 0), 3).pose.rotation),
                         VEC(slerp ? 0.04 : 0.01, 0, 0), 1e-6);
    }
}

Test(unity, slerp_does_nothing_while_an_axis_is_locked) {
    unity_scene scene = pinned_cube();
    scene.joint.slerp = true;
    scene.joint.slerp_drive = scene.joint.angular_x_drive = spring;
    scene.joint.angular_motion[2] = HEXA_D6_LOCKED;
    assert_near(run_under(&scene, VEC(0.1, 0, 0), 1).angular_velocity.x, 0.1 / (8 * 0.04 / 6),
                1e-6);
}

Test(unity, a_twist_spring_goes_the_short_way_round) {
    unity_scene scene = pinned_cube();
    hexa_d6_def def;
    hexa_joint_id joint;
    hexa_joint_state state;
    scene.joint.angular_x_drive = spring;
    assert_ok(hexa_d6_def_from_unity(scene.world, &scene.joint, &def));
    assert_ok(hexa_d6_create(scene.world, &def, &joint));
    for (int sign = 1; sign >= -1; sign -= 2) {
        assert_ok(hexa_d6_set_target(scene.world, joint, HEXA_D6_TWIST, sign * 3, 0));
        scene_run(scene.world, 2);
    }
    assert_ok(hexa_joint_get_state(scene.world, joint, &state));
    assert_near(state.position, 2 * HEXA_PI - 3, 1e-5);
    hexa_world_destroy(scene.world);
}

Test(unity, targets_describe_the_connected_body_unless_the_bodies_are_swapped) {
    for (int swap = 0; swap < 2; swap++) {
        unity_scene scene = pinned_cube();
        scene.joint.swap_bodies = swap;
        scene.joint.axis = VEC(0, 0, 1);
        scene.joint.motion[0] = HEXA_D6_FREE;
        scene.joint.drive[0] = (hexa_unity_drive){100, 20, 3.4e38, true};
        scene.joint.target_position.x = 0.5;
        scene.joint.angular_x_drive.position_damper = 10;
        scene.joint.target_angular_velocity.x = 2;
        hexa_body_state owner = run_under(&scene, VEC_ZERO, 3);
        assert_vec3_near(owner.center, VEC(1, 2, swap ? 3.5 : 2.5), 1e-4);
        assert_vec3_near(owner.angular_velocity, VEC(0, 0, swap ? -2 : 2), 1e-3);
    }
}

Test(unity, limits_are_in_degrees_and_the_connected_anchor_is_kept) {
    unity_scene scene = pinned_cube();
    scene.joint.auto_configure_connected_anchor = false;
    scene.joint.connected_anchor = VEC(1, 2, 3.01);
    scene.joint.angular_motion[0] = HEXA_D6_LIMITED;
    scene.joint.angular_motion[1] = scene.joint.angular_motion[2] = HEXA_D6_LOCKED;
    scene.joint.low_angular_x_limit.limit = -30;
    scene.joint.high_angular_x_limit.limit = 60;
    hexa_body_state owner = run_under(&scene, VEC(1, 0, 0), 2);
    assert_vec3_near(hexa_quat_to_vector(owner.pose.rotation), VEC(HEXA_PI / 6, 0, 0), 1e-4);
    assert_vec3_near(owner.center, VEC(1, 2, 3.01), 1e-6);
}

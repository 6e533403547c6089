#include "support/support.h"

static const hexa_vec3 X = {1, 0, 0};
static const hexa_vec3 Y = {0, 1, 0};
static const hexa_vec3 Z = {0, 0, 1};

Test(math, roll_turns_first_and_yaw_last) {
    hexa_quat q = hexa_quat_from_rpy(HEXA_PI / 2, 0, HEXA_PI / 2);
    assert_vec3_near(hexa_quat_rotate(q, X), Y, 1e-15);
    assert_vec3_near(hexa_quat_rotate(q, Y), Z, 1e-15);
}

Test(math, every_form_of_a_rotation_gives_it_back) {
    uint64_t seed = 1;
    for (int i = 0; i < 1000; i++) {
        hexa_quat q = random_quat(&seed);
        hexa_vec3 rpy = hexa_quat_to_rpy(q);
        hexa_quat by_axes = hexa_quat_from_axes(hexa_quat_rotate(q, X), hexa_quat_rotate(q, Y),
                                                hexa_quat_rotate(q, Z));
        assert_below(angle_between(q, hexa_quat_from_rpy(rpy.x, rpy.y, rpy.z)), 1e-12);
        assert_below(angle_between(q, hexa_quat_from_vector(hexa_quat_to_vector(q))), 1e-12);
        assert_below(angle_between(q, by_axes), 1e-12);
    }
}

Test(math, angles_survive_a_vertical_pitch) {
    for (int sign = -1; sign <= 1; sign += 2) {
        hexa_quat q = hexa_quat_from_rpy(0.3, sign * HEXA_PI / 2, -1.1);
        hexa_vec3 rpy = hexa_quat_to_rpy(q);
        assert_below(angle_between(q, hexa_quat_from_rpy(rpy.x, rpy.y, rpy.z)), 1e-12);
    }
}

Test(math, a_direction_can_be_turned_to_any_other) {
    hexa_vec3 down = {0, 0, -1};
    assert_vec3_near(hexa_quat_rotate(hexa_quat_between(Z, X), Z), X, 1e-15);
    assert_vec3_near(hexa_quat_rotate(hexa_quat_between(Z, down), Z), down, 1e-15);
}

Test(math, a_pose_and_its_inverse_cancel) {
    uint64_t seed = 2;
    hexa_vec3 point = random_vec3(&seed, 3);
    hexa_quat rotation = random_quat(&seed);
    hexa_pose pose = hexa_pose_make(random_vec3(&seed, 3), rotation);
    assert_vec3_near(hexa_pose_apply(hexa_pose_mul(hexa_pose_invert(pose), pose), point), point,
                     1e-14);
    assert_vec3_near(hexa_pose_unapply(pose, hexa_pose_apply(pose, point)), point, 1e-14);
}

// Bad input to the joint calls gets an error that names the field.
#include "physics/joint/jig.h"

typedef struct fixture {
    hexa_world *world;
    hexa_body_id body;
    hexa_joint_def plain;
    hexa_d6_def d6;
} fixture;

static fixture make_fixture(void) {
    fixture f = {.world = jig_world(0)};
    f.body = jig_lump(f.world, 1, 0.1, JIG_X);
    f.plain = hexa_joint_def_make(HEXA_JOINT_HINGE, HEXA_BODY_WORLD, f.body, JIG_ORIGIN, JIG_Z);
    f.d6 = hexa_d6_def_character(HEXA_BODY_WORLD, f.body, JIG_ORIGIN, JIG_Z, 0.5, 0.5);
    return f;
}

static void expect_no_joints(fixture *f) {
    hexa_world_stats stats;
    assert_ok(hexa_world_get_stats(f->world, &stats));
    assert_equal(stats.joints, 0);
    hexa_world_destroy(f->world);
}

#define REFUSE(type, create, good, change, cause)                                                  \
    do {                                                                                           \
        type def = (good);                                                                         \
        change;                                                                                    \
        assert_fails(create(f.world, &def, NULL), HEXA_ERROR_ARGUMENT, cause);                     \
    } while (0)
#define REFUSE_PLAIN(change, cause)                                                                \
    REFUSE(hexa_joint_def, hexa_joint_create, f.plain, change, cause)
#define REFUSE_D6(change, cause) REFUSE(hexa_d6_def, hexa_d6_create, f.d6, change, cause)

Test(joint_refusal, a_bad_base) {
    fixture f = make_fixture();
    REFUSE_D6(def.base.frame_a.secondary_axis.z = -3, "frame_a.secondary_axis");
    REFUSE_PLAIN(def.base.frame_a.secondary_axis = JIG_Z, "parallel");
    REFUSE_D6(def.base.frame_a.axis = JIG_ORIGIN, "frame_a.axis");
    REFUSE_D6(def.base.frame_a = hexa_joint_frame_from_pose((hexa_pose){0}), "frame_a.axis");
    REFUSE_D6((def.base.auto_frame_b = false, def.base.frame_b.anchor.x = NAN), "frame_b.anchor");
    REFUSE_D6(def.base.body_a = f.body, "body_b");
    REFUSE_PLAIN(def.base.body_b = HEXA_BODY_WORLD, "body_b");
    REFUSE_PLAIN(def.base.break_force = -1, "break_force");
    REFUSE_D6(def.base.break_torque = NAN, "break_torque");
    REFUSE_D6(def.base.error_reduction = 1.5, "error_reduction");
    REFUSE_D6(def.base.compliance = 0, "compliance");
    REFUSE_D6(def.cookie = 0, "default");
    expect_no_joints(&f);
}

Test(joint_refusal, a_bad_plain_joint) {
    fixture f = make_fixture();
    REFUSE_PLAIN(def.kind = HEXA_JOINT_D6, "kind");
    REFUSE_PLAIN((def.lower = 1, def.upper = 0), "lower");
    REFUSE_PLAIN(def.upper = NAN, "upper");
    REFUSE_PLAIN(def.stop.spring = -1, "stop.spring");
    REFUSE_PLAIN(def.stop.bounce = 2, "stop.bounce");
    REFUSE_PLAIN(def.damping = HEXA_UNLIMITED, "damping");
    REFUSE_PLAIN(def.motor_max_force = -1, "motor_max_force");
    REFUSE_PLAIN((def.kind = HEXA_JOINT_BALL, def.upper = 1), "hinge or a slider");
    expect_no_joints(&f);
}

Test(joint_refusal, a_bad_6_dof_joint) {
    fixture f = make_fixture();
    REFUSE_D6(def.axes[HEXA_D6_TWIST].lower = 0.6, "lower");
    assert_equal(hexa_error_last()->index, HEXA_D6_TWIST);
    assert_contains(hexa_error_message(), "twist");
    REFUSE_D6(def.axes[HEXA_D6_Y].drive.spring = -1, "drive.spring");
    REFUSE_D6(def.axes[HEXA_D6_X].motion = (hexa_d6_motion)3, "motion");
    REFUSE_D6(def.axes[HEXA_D6_SWING_Y].lower = -0.2, "cone");
    REFUSE_D6(
        (def.axes[HEXA_D6_SWING_Y].upper = 2, def.axes[HEXA_D6_SWING_Z].motion = HEXA_D6_FREE),
        "pi/2");
    REFUSE_D6(def.swing_stop.spring = -5, "swing_stop.spring");
    REFUSE_D6((def.slerp.spring = 1, def.axes[HEXA_D6_TWIST].motion = HEXA_D6_LOCKED), "slerp");
    REFUSE_D6(def.distance.lower = 1, "distance.lower");
    REFUSE_D6(def = hexa_d6_def_rope(HEXA_BODY_WORLD, f.body, JIG_Z, JIG_X, -1), "distance.upper");
    REFUSE_D6(def = hexa_d6_def_spring(HEXA_BODY_WORLD, f.body, JIG_Z, JIG_X, 1, -1, 0), "spring");
    expect_no_joints(&f);
}

Test(joint_refusal, a_call_for_another_kind_or_world) {
    fixture f = make_fixture();
    hexa_joint_id hinge = jig_joint(f.world, &f.plain);
    hexa_joint_id limb = jig_d6(f.world, &f.d6);
    assert_fails(hexa_joint_set_motor(f.world, limb, 1, 1), HEXA_ERROR_STATE, "6-DoF");
    assert_fails(hexa_d6_set_target(f.world, hinge, HEXA_D6_X, 0, 0), HEXA_ERROR_STATE, "6-DoF");
    assert_fails(hexa_d6_set_winch(f.world, limb, 1), HEXA_ERROR_STATE, "distance");
    assert_fails(hexa_d6_set_target(f.world, limb, (hexa_d6_axis)6, 0, 0), HEXA_ERROR_ARGUMENT,
                 "axis");
    assert_fails(hexa_joint_get_state(f.world, hinge, NULL), HEXA_ERROR_ARGUMENT, "state");
    assert_fails(hexa_joint_set_force(NULL, hinge, 1), HEXA_ERROR_ARGUMENT, "world");
    f.plain.kind = HEXA_JOINT_SLIDER;
    assert_fails(hexa_joint_set_def(f.world, hinge, &f.plain), HEXA_ERROR_ARGUMENT, "kind");
    f.d6.base.body_a = f.body;
    assert_fails(hexa_d6_set_def(f.world, limb, &f.d6), HEXA_ERROR_ARGUMENT, "body_a");

    hexa_world *other = jig_world(0);
    assert_fails(hexa_joint_destroy(other, hinge), HEXA_ERROR_ID, "joint");
    hexa_world_destroy(other);
    assert_ok(hexa_joint_destroy(f.world, hinge));
    assert_ok(hexa_joint_destroy(f.world, limb));
    assert_fails(hexa_joint_destroy(f.world, limb), HEXA_ERROR_ID, "joint");
    expect_no_joints(&f);
}

Test(joint_refusal, a_def_reads_back_with_local_frames_and_its_user) {
    fixture f = make_fixture();
    int first;
    int second;
    f.d6.base.user = &first;
    hexa_joint_id joint = jig_d6(f.world, &f.d6);
    hexa_joint_base base;
    assert_ok(hexa_joint_get_base(f.world, joint, &base));
    assert_true(base.user == &first && !base.world_frames && !base.auto_frame_b);
    assert_true(hexa_id_equal(base.body_a.id, HEXA_BODY_WORLD.id));
    assert_vec3_near(base.frame_b.anchor, hexa_vec3_make(-1, 0, 0), 1e-15);
    assert_vec3_near(base.frame_b.axis, JIG_Z, 1e-15);
    void *user;
    assert_ok(hexa_joint_set_user(f.world, joint, &second));
    assert_ok(hexa_joint_get_user(f.world, joint, &user));
    assert_true(user == &second);
    hexa_world_destroy(f.world);
}

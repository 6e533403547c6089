#include "watch.h"

static hexa_pose body_in_world(const hexa_gait_state *state) {
    hexa_pose ground = {{state->odometry.x, state->odometry.y, 0},
                        hexa_quat_from_rpy(0, 0, state->odometry.yaw)};
    return hexa_pose_mul(ground, state->body);
}

hexa_gait_foot watch_foot(const watch *w, int leg) {
    hexa_gait_foot foot;
    assert_ok(hexa_gait_get_foot(w->gait, leg, &foot));
    return foot;
}

// A ball that does not slip moves by its radius times its turn cross the ground's normal.
static void follow_foot(watch *w, int leg, const double *angles) {
    const hexa_leg_def *def = &w->def.legs[leg];
    watched_foot *foot = &w->feet[leg];
    hexa_pose link = hexa_pose_mul(body_in_world(&w->state), last_link_pose(def, angles));
    hexa_vec3 centre = hexa_pose_apply(link, def->foot);
    bool planted = watch_foot(w, leg).planted;
    if (planted && foot->planted) {
        hexa_vec3 turn = hexa_quat_to_vector(
            hexa_quat_mul(link.rotation, hexa_quat_invert(foot->link.rotation)));
        hexa_vec3 roll = hexa_vec3_cross(turn, hexa_vec3_make(0, 0, def->foot_radius));
        hexa_vec3 moved = hexa_vec3_sub(centre, foot->centre);
        foot->slip = hexa_vec3_add(foot->slip, hexa_vec3_sub(moved, roll));
        w->worst_slip = hx_max(w->worst_slip, hexa_vec3_length(foot->slip));
    } else {
        foot->slip = hexa_vec3_make(0, 0, 0);
    }
    *foot = (watched_foot){planted, link, centre, foot->slip,
                           foot->steps + (foot->planted && !planted)};
}

static void look(watch *w) {
    assert_ok(hexa_gait_get_state(w->gait, &w->state));
    assert_ok(hexa_gait_get_angles(w->gait, w->angles, w->state.joint_count));
    const double *angles = w->angles;
    for (int i = 0; i < w->def.leg_count; i++) {
        follow_foot(w, i, angles);
        angles += w->def.legs[i].joint_count;
    }
    w->least_margin = hx_min(w->least_margin, w->state.stability_margin);
}

watch watch_start(const hexa_gait_def *def, double rate) {
    watch w = {.def = *def, .dt = 1 / rate, .least_margin = HUGE_VAL};
    assert_ok(hexa_gait_create(def, &w.gait));
    look(&w);
    return w;
}

watch watch_reference(double rate) {
    hexa_gait_def def = hexa_gait_def_default();
    return watch_start(&def, rate);
}

void watch_tick(watch *w, const hexa_gait_senses *senses) {
    double before[HEXA_MAX_GAIT_JOINTS];
    assert_ok(hexa_gait_get_angles(w->gait, before, w->state.joint_count));
    assert_ok(hexa_gait_step(w->gait, w->dt, senses));
    w->time += w->dt;
    look(w);
    for (int i = 0, k = 0; i < w->def.leg_count; i++) {
        for (int j = 0; j < w->def.legs[i].joint_count; j++, k++) {
            const hexa_leg_joint *joint = &w->def.legs[i].joints[j];
            double turn = fabs(w->angles[k] - before[k]);
            assert_true(w->angles[k] >= joint->lower && w->angles[k] <= joint->upper);
            assert_true(turn <= joint->max_speed * w->dt);
            w->greatest_turn = hx_max(w->greatest_turn, turn);
        }
    }
}

void watch_run(watch *w, double seconds) {
    for (long i = lround(seconds / w->dt); i > 0; i--) {
        watch_tick(w, NULL);
    }
}

void watch_walk(watch *w, double vx, double vy, double wz, double seconds) {
    assert_ok(hexa_gait_set_velocity(w->gait, (hexa_gait_velocity){vx, vy, wz}));
    watch_run(w, seconds);
}

void watch_finish(watch *w) {
    assert_below(w->worst_slip, 1e-6);
    assert_above(w->least_margin, 1e-9);
    hexa_gait_destroy(w->gait);
}

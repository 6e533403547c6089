#include <stdlib.h>
#include <string.h>

#include "watch.h"

Test(gait_refusal, a_bad_number_in_a_def_is_named) {
    hexa_gait_def def;
    const struct {
        double *value;
        const char *name;
    } fields[] = {{&def.step.swing_time, "swing_time"},
                  {&def.step.lift, "lift"},
                  {&def.step.max_stride, "max_stride"},
                  {&def.step.dwell, "dwell"},
                  {&def.acceleration, "acceleration"},
                  {&def.table.duty, "duty"},
                  {&def.table.lift_off[2], "lift_off"},
                  {&def.pose_limits.speed, "pose_limits.speed"},
                  {&def.pose_limits.angular_acceleration, "angular_acceleration"},
                  {&def.sit_depth, "sit_depth"},
                  {&def.reflexes.probe_depth, "probe_depth"},
                  {&def.reflexes.max_leveling, "max_leveling"},
                  {&def.reflexes.response_time, "response_time"},
                  {&def.legs[3].foot_radius, "foot_radius"},
                  {&def.legs[4].joints[1].max_speed, "leg 4"}};
    for (int i = 0; i < 2 * HX_COUNT_OF(fields); i++) {
        def = hexa_gait_def_default();
        *fields[i / 2].value = i % 2 ? -1 : (double)NAN;
        hexa_gait *gait = NULL;
        assert_fails(hexa_gait_create(&def, &gait), HEXA_ERROR_ARGUMENT, fields[i / 2].name);
        size_t size = 0;
        assert_fails(hexa_gait_size(&def, &size), HEXA_ERROR_ARGUMENT, fields[i / 2].name);
        assert_true(!gait && size == 0);
    }
}

Test(gait_refusal, legs_out_of_order_and_unfit_buffers_are_refused) {
    static double buffer[HEXA_GAIT_SIZE(6, 3) / sizeof(double) + 1];
    hexa_gait_def def = hexa_gait_def_default();
    hexa_gait *gait = NULL;
    assert_fails(hexa_gait_init(buffer, gait_size(&def) - 1, &def, &gait), HEXA_ERROR_MEMORY,
                 "size");
    assert_fails(hexa_gait_init((char *)buffer + 1, HEXA_GAIT_SIZE(6, 3), &def, &gait),
                 HEXA_ERROR_ARGUMENT, "aligned");
    def.legs[0] = def.legs[2];
    assert_fails(hexa_gait_init(buffer, sizeof buffer, &def, &gait), HEXA_ERROR_ARGUMENT, "order");
    assert_true(!gait && buffer[0] == 0);
}

Test(gait_refusal, a_refused_command_changes_not_one_byte) {
    watch w = watch_reference(100);
    watch_walk(&w, 0.05, 0, 0.1, 1.3);
    size_t size = gait_size(&w.def);
    void *before = memcpy(malloc(size), w.gait, size);
    hexa_classic classic = hexa_classic_default();
    classic.rotation = 2;
    const hexa_gait_senses senses = {.has_attitude = true};
    const hexa_status wrong = HEXA_ERROR_ARGUMENT;
    assert_fails(hexa_gait_step(w.gait, -0.01, NULL), wrong, "seconds");
    assert_fails(hexa_gait_step(w.gait, 0.01, &senses), wrong, "attitude");
    assert_fails(hexa_gait_set_velocity(w.gait, (hexa_gait_velocity){0, NAN, 0}), wrong, "vy");
    assert_fails(hexa_gait_set_pose(w.gait, hexa_pose_at(INFINITY, 0, 0)), wrong, "pose");
    assert_fails(hexa_gait_set_classic(w.gait, &classic), wrong, "rotation");
    assert_fails(hexa_gait_set_pattern(w.gait, HEXA_PATTERN_CUSTOM), wrong, "pattern");
    assert_fails(hexa_gait_set_step_style(w.gait, (hexa_step_style){0}), wrong, "swing_time");
    assert_fails(hexa_gait_set_pose_limits(w.gait, (hexa_pose_limits){0}), wrong, "speed");
    assert_fails(hexa_gait_set_reflexes(w.gait, (hexa_reflexes){0}), wrong, "probe_speed");
    assert_fails(hexa_gait_get_angles(w.gait, w.angles, 17), wrong, "count");
    assert_true(memcmp(before, w.gait, size) == 0);
    free(before);
    watch_finish(&w);
}

Test(gait_refusal, commands_at_the_ends_of_their_ranges_stay_finite) {
    const double sizes[] = {1e-320, 1e-60, 1e-42, 1e-25, 1e14, 1e99};
    for (int i = 0; i < HX_COUNT_OF(sizes); i++) {
        double s = sizes[i];
        watch w = watch_reference(50);
        hexa_pose pose = {{hx_min(s, 1e14), 0, 0}, {1, s, 0, 0}};
        assert_ok(hexa_gait_set_pose(w.gait, pose));
        watch_walk(&w, s, -s, s, 3);
        assert_ok(hexa_gait_set_pose(w.gait, hexa_pose_identity()));
        watch_walk(&w, 0, 0, 0, 8);
        assert_true(w.state.activity == HEXA_GAIT_STANDING && w.state.pose_arrived);
        assert_true(isfinite(w.state.odometry.x));
        watch_finish(&w);
    }
}

// The show example, judged from its trace.
#include "support/files.h"
#include "support/program.h"
#include "support/support.h"

#define DEGREE (HEXA_PI / 180)

static hexa_pose traced_pose(const trace_table *trace, int row) {
    return (hexa_pose){
        {trace_value(trace, row, "x"), trace_value(trace, row, "y"), trace_value(trace, row, "z")},
        hexa_quat_from_rpy(trace_value(trace, row, "roll"), trace_value(trace, row, "pitch"),
                           trace_value(trace, row, "yaw"))};
}

// The first row from `row` on in which the torso is within 2 degrees and 5 mm of a pose, which is
// given as the feet's frame seen from the body: x, y and z, then degrees about each.
static int find_pose(const trace_table *trace, int row, const double *feet, bool walking) {
    hexa_pose seen = hexa_pose_at(feet[0], feet[1], feet[2]);
    for (int axis = 0; axis < 3; axis++) {
        hexa_vec3 about = {axis == 0, axis == 1, axis == 2};
        seen.rotation =
            hexa_quat_mul(seen.rotation, hexa_quat_from_axis_angle(about, feet[3 + axis] * DEGREE));
    }
    hexa_pose wanted = hexa_pose_mul(hexa_pose_at(0, 0, 0.1), hexa_pose_invert(seen));
    for (; row < trace->rows; row++) {
        hexa_pose torso = traced_pose(trace, row);
        hexa_vec3 gap = hexa_vec3_sub(torso.position, wanted.position);
        hexa_vec3 turn =
            hexa_vec3_sub(hexa_quat_to_rpy(torso.rotation), hexa_quat_to_rpy(wanted.rotation));
        if (walking) {
            gap.x = gap.y = turn.z = 0;
        }
        if (hexa_vec3_length(gap) < 0.005 && hexa_vec3_length(turn) < 2 * DEGREE) {
            return row;
        }
    }
    fail_at(HERE, "the pose %g %g %g, %g %g %g is never reached", feet[0], feet[1], feet[2],
            feet[3], feet[4], feet[5]);
}

Test(show, takes_every_pose_standing_and_then_walking_and_ends_on_its_feet) {
    static const double poses[][6] = {
        {0, 0, -0.03, 0, 0, 0},     {-0.03, 0.015, 0, 5, -5, -15}, {-0.03, -0.025, 0, -5, -5, 15},
        {0.03, 0.005, 0, 5, 5, 15}, {0.03, -0.025, 0, -5, 5, -15}, {0, 0, 0, 17, 0, 0},
        {0, 0, 0, -17, 0, 0},       {0, 0, 0, 0, 15, 0},           {0, 0, 0, 0, -15, 0},
        {0, 0, 0, 0, 0, 30},        {0, 0, 0, 0, 0, -30},          {0, 0, 0, 0, 0, 0}};
    program_run run = run_example("show", "--json --trace show.csv");
    assert_equal(run.status, 0);
    assert_equal(summary_number(&run, "finished"), 1);
    assert_equal(summary_number(&run, "fell"), 0);
    trace_table trace = trace_read("show.csv");
    assert_near(trace_value(&trace, 0, "z"), 0.07, 1e-3);
    int row = 0;
    for (int i = 0; i < 2 * HX_COUNT_OF(poses); i++) {
        row = find_pose(&trace, row, poses[i % HX_COUNT_OF(poses)], i >= HX_COUNT_OF(poses));
    }
    double turn = 1.5 * 0.055 * 0.9 / 0.2318 * 24; // the feet's speed over their radius
    assert_near(trace_value(&trace, -1, "yaw"), -turn, 0.08 * turn); // triangular steps scuff
    trace_free(&trace);
    program_run_free(&run);
}

Test(show, suits_itself_to_a_robot_of_another_size) {
    scratch_text("big.robot", "hexa-robot 1\ntorso 0.72 0.36 0.12 20\nhip 0.33 0.18 0 45deg\n"
                              "hip 0 0.18 0 90deg\nhip -0.33 0.18 0 135deg\n"
                              "segment 0.15 1 -1.3 1.3\nsegment 0.225 1.5 -2 1.3\n"
                              "segment 0.39 1 0.2 2.85\nmax_torque 120\nkp 1600\nkd 40\n");
    program_run run =
        run_example("show", "--json --robot big.robot --seconds %d", sweep_size(20, 300));
    assert_equal(run.status, 0);
    const cJSON *poses = cJSON_GetObjectItem(run.json, "standing_poses");
    assert_above(cJSON_GetNumberValue(cJSON_GetObjectItem(poses, "count")), 3);
    assert_below(cJSON_GetNumberValue(cJSON_GetObjectItem(poses, "worst_angle_deg")), 0.3);
    program_run_free(&run);
}

#include "examples/replay.h"
#include "support/program.h"
#include "support/support.h"

static replay_file record_gallery(void) {
    program_run run = run_example("gallery", "--seconds 2 --record run.glb");
    assert_equal(run.status, 0);
    program_run_free(&run);
    return replay_read("run.glb");
}

// Counts the visible nodes of about this colour, and gives the last.
static int count_colored(const replay_file *replay, hexa_vec3 color, double time,
                         replay_node *last) {
    int count = 0;
    for (int i = 1; i < replay->nodes; i++) {
        replay_node node = replay_sample(replay, i, time);
        if (node.visible && hexa_vec3_distance(node.color, color) < 0.01) {
            *last = node;
            count++;
        }
    }
    return count;
}

Test(record, a_solid_follows_its_path_upright) {
    replay_file replay = record_gallery();
    for (int i = 0; i <= 16; i++) {
        replay_node ball = {0};
        assert_equal(count_colored(&replay, (hexa_vec3){1, 0, 0}, i / 8.0, &ball), 1);
        assert_vec3_near(ball.position, ((hexa_vec3){i / 8.0, 0.25, 0}), 1e-5);
    }
    replay_free(&replay);
}

Test(record, a_lamp_blinks) {
    replay_file replay = record_gallery();
    replay_node lamp = {0};
    for (int i = 0; i < 4; i++) {
        assert_equal(count_colored(&replay, (hexa_vec3){0, 1, 0}, 0.25 + i / 2.0, &lamp),
                     i % 2 == 0);
    }
    assert_true(lamp.glowing);
    assert_vec3_near(lamp.position, ((hexa_vec3){0, 1, -1}), 1e-6);
    replay_free(&replay);
}

Test(record, a_trail_grows) {
    replay_file replay = record_gallery();
    for (int i = 0; i < 8; i++) {
        replay_node stroke = {0};
        assert_equal(count_colored(&replay, (hexa_vec3){0, 0, 0.214}, 0.1 + i / 4.0, &stroke), i);
    }
    replay_free(&replay);
}

Test(record, a_moving_line_glides_between_frames) {
    replay_file replay = record_gallery();
    double time = 1.01;
    hexa_vec3 lamp = {0, 1, -1};
    hexa_vec3 ball = {time, 0.25, 0};
    hexa_vec3 middle = hexa_vec3_scale(hexa_vec3_add(lamp, ball), 0.5);
    int found = 0;
    for (int i = 1; i < replay.nodes; i++) {
        replay_node node = replay_sample(&replay, i, time);
        found += hexa_vec3_distance(node.position, middle) < 1e-4 &&
                 fabs(node.scale.z - hexa_vec3_distance(lamp, ball)) < 1e-4;
    }
    assert_equal(found, 1);
    replay_free(&replay);
}

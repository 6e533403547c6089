#include <stdio.h>

#include "examples/picture.h"
#include "examples/screen.h"
#include "support/support.h"

TestSuite(window, .timeout = 300);

Test(window, space_pauses_and_a_full_stop_takes_one_step) {
    test_screen screen = screen_open("gallery", "");
    screen_do(&screen, "key space");
    double paused_at = screen_wait_for_pause(&screen);
    screen_do(&screen, "key period period period");
    screen_wait_until(&screen, paused_at + 0.014);
    program_run run = screen_close(&screen);
    assert_equal(run.status, 0);
    assert_near(summary_number(&run, "seconds"), paused_at + 3 * 0.005, 1e-9);
    program_run_free(&run);
}

Test(window, the_robot_stands_until_keys_send_it_forward_and_left) {
    test_screen screen = screen_open("walk", "--vx 0 --trace walk.csv");
    double pressed_at = screen_wait_until(&screen, 0.3);
    screen_do(&screen, "key w a");
    screen_wait_until(&screen, screen_wait_until(&screen, 0) + 1.5);
    program_run run = screen_close(&screen);
    assert_equal(run.status, 0);
    trace_table trace = trace_read("walk.csv");
    assert_near(trace_value_at(&trace, pressed_at, "x"), 0, 1e-3);
    assert_near(trace_value_at(&trace, pressed_at, "yaw"), 0, 1e-3);
    assert_above(trace_value(&trace, -1, "x"), 0.01);
    assert_above(trace_value(&trace, -1, "yaw"), 0.05);
    trace_free(&trace);
    program_run_free(&run);
}

// Where the window will show the middle of the office's orange laptop.
static hexa_vec3 find_laptop(void) {
    static picture taken;
    picture_take("office", "--seconds 0.02", &taken);
    hexa_vec3 sum = {0, 0, 0};
    int count = 0;
    for (int y = 0; y < PICTURE_HEIGHT; y++) {
        for (int x = 0; x < PICTURE_WIDTH; x++) {
            if (taken.pixels[y][x][0] > 2 * taken.pixels[y][x][1]) {
                sum = hexa_vec3_add(sum, (hexa_vec3){x, y, 0});
                count++;
            }
        }
    }
    assert_above(count, 10);
    return hexa_vec3_scale(sum, (double)SCREEN_WIDTH / PICTURE_WIDTH / count);
}

Test(window, the_mouse_drags_a_laptop_off_the_desk) {
    hexa_vec3 laptop = find_laptop();
    test_screen screen = screen_open("office", "--trace office.csv");
    char command[128];
    (void)snprintf(command, sizeof command, "mousemove --window %ld %.0f %.0f mousedown 1",
                   screen.window, laptop.x, laptop.y);
    screen_do(&screen, command);
    screen_wait_until(&screen, screen_wait_until(&screen, 0) + 0.3);
    screen_do(&screen, "mousemove_relative 0 50");
    double dropped_at = screen_wait_until(&screen, screen_wait_until(&screen, 0) + 1);
    screen_do(&screen, "mouseup 1");
    screen_wait_until(&screen, screen_wait_until(&screen, 0) + 1);
    program_run run = screen_close(&screen);
    assert_equal(run.status, 0);
    trace_table trace = trace_read("office.csv");
    assert_below(trace_value_at(&trace, dropped_at, "y"), trace_value(&trace, 0, "y") - 0.5);
    assert_above(trace_value_at(&trace, dropped_at, "z"), 0.5);
    assert_below(trace_value(&trace, -1, "z"), 0.4);
    trace_free(&trace);
    program_run_free(&run);
}

Test(window, keys_take_the_character_from_its_script_and_fire_its_gun) {
    test_screen screen = screen_open("playground", "--trace playground.csv");
    screen_do(&screen, "key f");
    screen_do(&screen, "keydown a keydown w");
    screen_wait_until(&screen, screen_wait_until(&screen, 0) + 0.6);
    screen_do(&screen, "keyup a keyup w");
    program_run run = screen_close(&screen);
    assert_equal(run.status, 0);
    assert_equal(summary_number(&run, "shots"), 1);
    trace_table trace = trace_read("playground.csv");
    double leftmost = 0;
    for (int row = 0; row < trace.rows; row++) {
        leftmost = fmax(leftmost, trace_value(&trace, row, "y"));
    }
    assert_above(leftmost, 0.3);
    trace_free(&trace);
    program_run_free(&run);
}

// `drive`, on a simulated robot behind each bus.
#include <fcntl.h>
#include <linux/joystick.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "examples/puppet.h"
#include "support/files.h"

#define DEGREE (HEXA_PI / 180)
#define SEATED 0.05 // m: half of its standing height

static const char *const SERVOS[WIRING_BUSES] = {"mg996r", "mg996r", "ds3218", "ax12a",
                                                 "mx28",   "lx16a",  "sts3215"};

// The share of `walk`'s distance that it covers.
static double drive_beside_walk(int bus, double corruption) {
    puppet own;
    puppet_make(&own, wiring_buses[bus], SERVOS[bus]);
    own.corruption = corruption;
    puppet_drive(&own, "--lockstep --vx 0.06 --seconds 12");
    program_run run = puppet_finish(&own);
    assert_equal(run.status, 0);
    assert_equal(puppet_count_on(&own) * (corruption == 0), 0);
    assert_below(own.last_height, SEATED);
    assert_equal(summary_number(&run, "corrupt_replies") + summary_number(&run, "short_replies") >
                     0,
                 corruption > 0 && bus > 0);
    program_run walk = run_example("walk",
                                   "--json --gait-file robot.gait --servo %s --tick-rate 50 "
                                   "--no-reflexes --vx 0.06 --seconds 12",
                                   SERVOS[bus]);
    double share = puppet_position(&own).x / summary_number(&walk, "distance_m");
    cr_log_info("%s, %g corrupted: %.1f%%", wiring_buses[bus], corruption, 100 * share);
    program_run_free(&walk);
    program_run_free(&run);
    puppet_free(&own);
    return share;
}

Test(drive, goes_as_far_as_walk_on_every_bus) {
    for (int bus = 0; bus < WIRING_BUSES; bus++) {
        assert_near(drive_beside_walk(bus, 0), 1, 0.05);
    }
}

Test(drive, walks_on_with_one_byte_in_a_hundred_corrupted) {
    for (int i = 0; i < sweep_size(2, WIRING_BUSES); i++) {
        assert_above(drive_beside_walk(4 * i % WIRING_BUSES, 0.01), 0.7);
    }
}

static void serve(puppet *own, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_true(puppet_tick(own));
    }
}

Test(drive, stops_with_a_message_if_the_line_is_cut_or_falls_silent) {
    for (int i = 0; i < sweep_size(2, 2 * WIRING_BUSES - 1); i++) {
        puppet own;
        puppet_make(&own, wiring_buses[(i + 1) / 2], NULL);
        puppet_drive(&own, "--lockstep --vx 0.05 --seconds 100000");
        serve(&own, 300);
        own.is_mute = true;
        if (i % 2 == 0) {
            puppet_unplug(&own);
        }
        program_run run = puppet_finish(&own);
        assert_equal(run.status, 1);
        assert_contains(run.err, "is cut");
        assert_true(i % 2 == 0 || puppet_count_on(&own) == 0);
        program_run_free(&run);
        puppet_free(&own);
    }
}

Test(drive, sits_down_if_it_is_asked_to_end_and_relaxes_on_any_other_signal) {
    const int signals[] = {SIGINT, SIGHUP, SIGTERM, SIGQUIT, SIGPIPE};
    for (int i = 0; i < sweep_size(2, HX_COUNT_OF(signals)); i++) {
        puppet own;
        puppet_make(&own, "sts", "sts3215");
        puppet_drive(&own, "--lockstep --vx 0.05 --seconds 100000");
        serve(&own, 400);
        assert_equal(puppet_count_on(&own), WIRING_JOINTS);
        assert_true(kill(own.child, signals[i]) == 0);
        program_run run = puppet_finish(&own);
        assert_equal(puppet_count_on(&own), 0);
        assert_equal(own.last_height < SEATED, signals[i] == SIGINT || signals[i] == SIGTERM);
        program_run_free(&run);
        puppet_free(&own);
    }
}

static double travel(puppet *own, int ticks) {
    serve(own, 150);
    double before = puppet_position(own).x;
    serve(own, ticks);
    return (puppet_position(own).x - before) / (0.02 * ticks);
}

Test(drive, obeys_keys_and_a_gamepad_and_stops_if_that_goes) {
    const char *path = scratch_path("gamepad");
    assert_true(mkfifo(path, 0600) == 0);
    int gamepad = open(path, O_RDWR | O_CLOEXEC);
    puppet own;
    puppet_make(&own, "dynamixel1", "ax12a");
    puppet_drive(&own, "--lockstep --gamepad gamepad");
    assert_near(travel(&own, 200), 0, 0.002);
    puppet_type(&own, "w\033[A");
    assert_near(travel(&own, 200), 0.4 * 0.164, 0.008);
    struct js_event back = {.type = JS_EVENT_AXIS, .number = 1, .value = 32767};
    assert_equal(write(gamepad, &back, sizeof back), sizeof back);
    assert_near(travel(&own, 200), -0.164, 0.03);
    (void)close(gamepad);
    assert_near(travel(&own, 100), 0, 0.002);
    puppet_type(&own, "r");
    travel(&own, 1);
    assert_equal(puppet_count_on(&own), 0);
    assert_true(kill(own.child, SIGINT) == 0);
    program_run run = puppet_finish(&own);
    assert_equal(run.status, 0);
    assert_contains(run.err, "gamepad has gone");
    program_run_free(&run);
    puppet_free(&own);
}

Test(drive, never_runs_ahead_of_real_time) {
    puppet own;
    struct timespec start;
    struct timespec end;
    puppet_make(&own, "maestro", NULL);
    (void)clock_gettime(CLOCK_MONOTONIC, &start);
    puppet_drive(&own, "--seconds 100");
    serve(&own, 51);
    (void)clock_gettime(CLOCK_MONOTONIC, &end);
    assert_above((double)(end.tv_sec - start.tv_sec) + 1e-9 * (double)(end.tv_nsec - start.tv_nsec),
                 1);
    assert_true(kill(own.child, SIGHUP) == 0);
    program_run run = puppet_finish(&own);
    program_run_free(&run);
    puppet_free(&own);
}

// Serves ticks until a servo has come to rest, having first left `from`.
static double await_rest(puppet *own, int joint, double from) {
    for (int still = 0; still < 4;) {
        double before = own->servos.goals[joint + 1];
        serve(own, 1);
        bool rests =
            own->servos.on[joint + 1] && own->servos.goals[joint + 1] == before && before != from;
        still = rests ? still + !puppet_is_behind(own) : 0;
    }
    return own->servos.goals[joint + 1];
}

static double await_prompt(puppet *own, int joint, int point) {
    char start[64];
    (void)snprintf(start, sizeof start, "servo %d, channel %d, point %d:", joint, joint + 1, point);
    for (double degrees = NAN;; serve(own, 1)) {
        char *said = read_whole_file(scratch_path(".err"), NULL);
        const char *prompt = strstr(said, start);
        if (prompt && strstr(prompt, "degrees")) {
            degrees = strtod(strstr(prompt, " to ") + 4, NULL);
        }
        free(said);
        if (!isnan(degrees)) {
            return degrees * DEGREE;
        }
    }
}

// As a builder would, who sees the joint and nothing of the numbers.
static void match_pose(puppet *own, int joint, int point) {
    double wanted = await_prompt(own, joint, point);
    const hexa_servo_output *truth = &own->map.servos[joint];
    for (double value = await_rest(own, joint, -1);; value = await_rest(own, joint, value)) {
        double miss = truth->sign * (wanted - wiring_angle(truth, value)) / DEGREE;
        char keys[64] = {0};
        if (fabs(miss) < 0.16) {
            break;
        }
        if (fabs(miss) > 2) {
            memset(keys, miss > 0 ? 'w' : 's', (size_t)(fabs(miss) / 3.3 + 0.5));
        } else {
            memset(keys, miss > 0 ? 'd' : 'a', (size_t)(fabs(miss) / 0.4 + 0.7));
        }
        puppet_type(own, keys);
    }
    puppet_type(own, "\n");
}

static void calibrate(const char *bus, uint64_t seed) {
    puppet own;
    puppet_make(&own, bus, NULL);
    for (int j = 0; j < WIRING_JOINTS; j++) {
        own.map.servos[j].offset += hx_random_uniform(&seed, -12, 12) * DEGREE;
        own.map.servos[j].sign *= hx_random_next(&seed) % 3 ? 1 : -1;
        own.map.servos[j].scale *= hx_random_uniform(&seed, 0.95, 1.05);
    }
    puppet_drive(&own, "--lockstep --calibrate");
    for (int i = 0; i < 2 * WIRING_JOINTS; i++) {
        match_pose(&own, i / 2, 1 + i % 2);
    }
    program_run run = puppet_finish(&own);
    assert_equal(run.status, 0);
    assert_contains(run.err, "middle right femur");
    hexa_gait_def gait = hexa_gait_def_default();
    hexa_servo_map found;
    assert_ok(hexa_gait_file_load(scratch_path("robot.gait"), &gait, &found));
    for (int j = 0; j < WIRING_JOINTS; j++) {
        assert_equal(found.servos[j].sign, own.map.servos[j].sign);
        assert_near(found.servos[j].offset, own.map.servos[j].offset, 0.5 * DEGREE);
        assert_near(found.servos[j].scale / own.map.servos[j].scale, 1, 0.01);
    }
    program_run_free(&run);
    puppet_free(&own);
}

Test(drive, calibration_finds_horn_errors_and_reversed_servos) {
    for (int bus = 1; bus <= sweep_size(1, WIRING_BUSES - 1); bus++) {
        calibrate(wiring_buses[bus], (uint64_t)bus);
    }
}

Test(drive, a_calibration_that_is_broken_off_keeps_what_was_done) {
    puppet own;
    puppet_make(&own, "lx", NULL);
    own.map.servos[0].offset = 0.1;
    puppet_drive(&own, "--lockstep --calibrate --out new.gait");
    match_pose(&own, 0, 1);
    match_pose(&own, 0, 2);
    puppet_type(&own, "\n\nnq");
    program_run run = puppet_finish(&own);
    assert_equal(run.status, 1);
    assert_contains(run.err, "try again");
    assert_equal(summary_number(&run, "calibrated"), 1);
    hexa_gait_def gait = hexa_gait_def_default();
    hexa_servo_map found;
    assert_ok(hexa_gait_file_load(scratch_path("new.gait"), &gait, &found));
    assert_near(found.servos[0].offset, 0.1, 0.5 * DEGREE);
    assert_equal(puppet_count_on(&own), 0);
    program_run_free(&run);
    puppet_free(&own);
}

Test(drive, refuses_what_could_not_work) {
    scratch_text("file", "");
    assert_refused(run_example("drive", "--port file"), "--bus");
    assert_refused(run_example("drive", "--bus can --port file"), "dynamixel2");
    assert_refused(run_example("drive", "--bus maestro --port missing"), "missing");
    assert_refused(run_example("drive", "--bus maestro --port file"), "no serial port");
    assert_refused(run_example("drive", "--bus pca9685 --port file"), "no I2C bus");
    assert_refused(run_example("drive", "--bus ssc32 --port file --baud 9600"), "--tick-rate");
    assert_refused(run_example("drive", "--bus sts --port file"), "microseconds");
    assert_refused(run_example("drive", "--bus sts --port file --calibrate"), "--out");
}

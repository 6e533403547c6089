#define _DEFAULT_SOURCE   // NOLINT(bugprone-reserved-identifier): for cfmakeraw()
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for posix_openpt()

#include "examples/puppet.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "legged/stroll.h"
#include "support/files.h"

#define TICK 0.02
#define PATIENCE 3000 // waits of 10 ms with no byte

static bool is_i2c(const puppet *own) {
    return strcmp(own->servos.bus, "pca9685") == 0;
}

// With the servos that `walk` has on its first seed.
static void spawn(puppet *own, const hexa_model *model, const hexa_actuator *kind) {
    hexa_multibody_def def;
    hexa_link_def links[WIRING_JOINTS + 1];
    hexa_actuator units[WIRING_JOINTS];
    assert_ok(hexa_model_get_multibody_def(model, &def));
    def.links = memcpy(links, def.links, sizeof links);
    for (int j = 0; j < WIRING_JOINTS; j++) {
        assert_ok(hexa_actuator_sample_unit(kind, 1, j, &units[j]));
        links[j + 1].actuator = &units[j];
    }
    own->world = scene_floored();
    assert_ok(hexa_multibody_create(own->world, &def, &own->body));
    for (int j = 0; j < WIRING_JOINTS; j++) {
        assert_ok(hexa_multibody_get_servo(own->world, own->body, j, &own->powered[j]));
    }
}

void puppet_make(puppet *own, const char *bus, const char *servo) {
    *own = (puppet){.servos = decoder_start(bus), .clock = decoder_start(bus), .seed = 1};
    hexa_model *model = stroll_reference_model();
    hexa_gait_def gait;
    hexa_actuator kind;
    assert_ok(hexa_actuator_from_name(servo ? servo : "mg996r", &kind));
    assert_ok(hexa_model_get_gait_def_for_actuator(model, &kind, &gait));
    own->map = wiring_map(bus, &gait);
    assert_ok(hexa_gait_file_save(&gait, &own->map, scratch_path("robot.gait")));
    if (servo) {
        spawn(own, model, &kind);
    }
    hexa_model_destroy(model);
}

// The test holds the near end open too, so that the far one never reads as hung up.
static const char *open_line(puppet *own) {
    own->line = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
    assert_true(own->line >= 0 && grantpt(own->line) == 0 && unlockpt(own->line) == 0);
    const char *path = ptsname(own->line);
    own->held_open = open(path, O_RDWR | O_NOCTTY | O_CLOEXEC);
    struct termios settings;
    assert_true(tcgetattr(own->held_open, &settings) == 0);
    if (is_i2c(own)) {
        cfmakeraw(&settings);
    }
    assert_true(tcsetattr(own->held_open, TCSANOW, &settings) == 0);
    return path;
}

void puppet_drive(puppet *own, const char *options) {
    char command[8192];
    (void)snprintf(command, sizeof command,
                   "cd '%s' && %s exec '" HEXA_BUILD_DIR "/examples/hexa-drive' --headless --json "
                   "--gait-file robot.gait --bus %s --port %s %s >.out 2>.err",
                   scratch_path(""),
                   is_i2c(own) ? "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 "
                                 "LD_PRELOAD='" HEXA_BUILD_DIR "/tests/examples/libmock_i2c.so'"
                               : "",
                   own->servos.bus, open_line(own), options);
    int ends[2];
    assert_true(pipe(ends) == 0);
    scratch_text(".err", "");
    own->child = fork();
    if (own->child == 0) {
        (void)dup2(ends[0], STDIN_FILENO);
        (void)close(ends[1]);
        (void)execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    (void)close(ends[0]);
    own->keys = ends[1];
}

void puppet_type(const puppet *own, const char *keys) {
    assert_equal(write(own->keys, keys, strlen(keys)), strlen(keys));
}

static uint8_t corrupt(puppet *own, uint8_t byte) {
    bool hit = hx_random_uniform(&own->seed, 0, 1) < own->corruption;
    return hit ? (uint8_t)(byte ^ (1 + hx_random_next(&own->seed) % 255)) : byte;
}

static void answer(puppet *own) {
    int joint = own->servos.asked - 1;
    hexa_servo_state state = {0};
    if (joint < 0 || joint >= WIRING_JOINTS || own->is_mute) {
        own->servos.asked = -1;
        return;
    }
    state.angle = own->map.servos[joint].offset;
    assert_ok(own->world ? hexa_multibody_get_servo_state(own->world, own->body, joint, &state)
                         : HEXA_OK);
    uint8_t reply[DECODER_LONGEST_REPLY];
    size_t count =
        decoder_reply(&own->servos, wiring_value(&own->map.servos[joint], state.angle), reply);
    for (size_t i = 0; i < count; i++) {
        reply[i] = corrupt(own, reply[i]);
    }
    assert_equal(write(own->line, reply, count), count);
}

// These two return whether the byte ends a tick: with a question, or with channels 16 to 18.
static bool take_serial(puppet *own, uint8_t byte) {
    decoder_take(&own->servos, corrupt(own, byte));
    decoder_take(&own->clock, byte);
    bool ends = own->clock.asked >= 0;
    own->clock.asked = -1;
    return ends;
}

static bool take_i2c(puppet *own, uint8_t byte) {
    own->frame[own->frame_count++] = byte;
    if (own->frame_count < 2 || own->frame_count < 2U + own->frame[1]) {
        return false;
    }
    bool ends = own->frame[0] == 0x41 && own->frame[2] == 6;
    for (size_t i = 2; i < own->frame_count; i++) {
        own->frame[i] = corrupt(own, own->frame[i]);
    }
    decoder_take_i2c(&own->servos, own->frame[0], own->frame + 2, own->frame[1]);
    own->frame_count = 0;
    return ends;
}

hexa_vec3 puppet_position(const puppet *own) {
    hexa_body_id base;
    assert_ok(hexa_multibody_get_link(own->world, own->body, 0, &base));
    return scene_state(own->world, base).pose.position;
}

int puppet_count_on(const puppet *own) {
    int count = 0;
    for (int j = 0; j < WIRING_JOINTS; j++) {
        count += own->servos.on[j + 1];
    }
    return count;
}

static void move(puppet *own) {
    for (int j = 0; j < WIRING_JOINTS; j++) {
        const hexa_servo_output *output = &own->map.servos[j];
        hexa_servo servo = own->powered[j];
        servo.max_torque *= own->servos.on[j + 1];
        double goal = hx_clamp(own->servos.goals[j + 1], output->min, output->max);
        assert_ok(hexa_multibody_set_servo(own->world, own->body, j, servo));
        assert_ok(own->servos.on[j + 1]
                      ? hexa_multibody_set_command(own->world, own->body, j, HEXA_SERVO_POSITION,
                                                   wiring_angle(output, goal))
                      : HEXA_OK);
    }
    scene_run(own->world, TICK);
    own->last_height = puppet_count_on(own) > 0 ? puppet_position(own).z : own->last_height;
}

static bool has_bytes(const puppet *own, int milliseconds) {
    return poll(&(struct pollfd){own->line, POLLIN, 0}, 1, milliseconds) > 0;
}

bool puppet_is_behind(const puppet *own) {
    return own->taken < own->got || has_bytes(own, 0);
}

static bool await_bytes(puppet *own) {
    for (int waits = 0; !has_bytes(own, 10); waits++) {
        assert_below(waits, PATIENCE);
        if (own->child == 0) {
            return false;
        }
        own->child = waitpid(own->child, &own->status, WNOHANG) > 0 ? 0 : own->child;
    }
    own->got = read(own->line, own->inbox, sizeof own->inbox);
    own->taken = 0;
    return own->got > 0;
}

bool puppet_tick(puppet *own) {
    while (own->taken < own->got || await_bytes(own)) {
        uint8_t byte = own->inbox[own->taken++];
        if (is_i2c(own) ? take_i2c(own, byte) : take_serial(own, byte)) {
            answer(own);
            own->ticks++;
            if (own->world) {
                move(own);
            }
            return true;
        }
    }
    return false;
}

void puppet_unplug(puppet *own) {
    (void)close(own->line);
    own->line = -1;
    own->got = 0;
}

program_run puppet_finish(puppet *own) {
    while (puppet_tick(own)) {
    }
    return program_collect(own->status);
}

void puppet_free(puppet *own) {
    (void)close(own->line);
    (void)close(own->held_open);
    (void)close(own->keys);
    hexa_world_destroy(own->world);
}

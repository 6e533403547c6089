// Orders from the keys, in the window or the terminal, and from a gamepad.
#include <errno.h>
#include <fcntl.h>
#include <linux/joystick.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "common/steering.h"
#include "drive/drive.h"

#define FULL_STICK 32767.0
#define DEAD_ZONE 0.12

enum {
    AXIS_ASIDE = 0,
    AXIS_AHEAD = 1,
    AXIS_TURN = 3,
    AXES
};
enum {
    BUTTON_SIT,
    BUTTON_RELAX,
    BUTTON_PATTERN
};

static const char *gamepad_path;
static int gamepad = -1;
static double sticks[AXES];
static struct termios terminal;
static bool is_raw;

const example_option control_options[] = {
    {"--gamepad", "DEVICE", "Such as /dev/input/js0.", .text = &gamepad_path}, {0}};

const example_key control_keys[] = {
    STEERING_KEYS, {"G", "next gait"}, {"Z", "sit, stand"}, {"R", "relax, wake"}, {0}};

void controls_open(void) {
    gamepad = gamepad_path ? open(gamepad_path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    if (gamepad_path && gamepad < 0) {
        example_refuse("%s: %s", gamepad_path, strerror(errno));
    }
    is_raw = tcgetpgrp(STDIN_FILENO) == getpgrp() && tcgetattr(STDIN_FILENO, &terminal) == 0;
    if (is_raw) {
        struct termios raw = terminal;
        raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        (void)tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    }
}

void controls_close(void) {
    if (is_raw) {
        (void)tcsetattr(STDIN_FILENO, TCSANOW, &terminal);
    }
}

bool controls_are_live(void) {
    return is_raw || gamepad_path;
}

static int next_byte(void) {
    unsigned char byte = 0;
    bool in_background = !is_raw && isatty(STDIN_FILENO) && tcgetpgrp(STDIN_FILENO) > 0;
    if (in_background || poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) <= 0) {
        return 0;
    }
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : EOF;
}

// An arrow is Escape, a bracket and a letter.
int controls_next_key(void) {
    static const int arrows[] = {EXAMPLE_KEY_UP, EXAMPLE_KEY_DOWN, EXAMPLE_KEY_RIGHT,
                                 EXAMPLE_KEY_LEFT};
    int byte = next_byte();
    if (byte == '\033' && next_byte() > 0) {
        byte = next_byte();
        return byte >= 'A' && byte <= 'D' ? arrows[byte - 'A'] : 0;
    }
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte < EXAMPLE_KEY_LEFT ? byte : 0;
}

// Returns whether a stick moved.
static bool take_event(struct js_event event, example_input *input) {
    static const int keys[] = {[BUTTON_SIT] = 'z', [BUTTON_RELAX] = 'r', [BUTTON_PATTERN] = 'g'};
    if (event.type == JS_EVENT_BUTTON && event.value && event.number <= BUTTON_PATTERN) {
        input->pressed[keys[event.number]] = true;
    }
    // A trigger rests at one end, so an axis counts only once it has moved.
    if (event.type != JS_EVENT_AXIS || event.number >= AXES) {
        return false;
    }
    double share = -event.value / FULL_STICK;
    sticks[event.number] = copysign(fmax(fabs(share) - DEAD_ZONE, 0) / (1 - DEAD_ZONE), share);
    return true;
}

static bool read_gamepad(example_input *input) {
    bool moved = false;
    while (gamepad >= 0) {
        struct js_event event;
        ssize_t count = read(gamepad, &event, sizeof event);
        if (count == sizeof event) {
            moved = take_event(event, input) || moved;
        } else if (count < 0 && (errno == EAGAIN || errno == EINTR)) {
            break;
        } else {
            example_warn("the gamepad has gone, so the robot stops");
            (void)close(gamepad);
            gamepad = -1;
            memset(sticks, 0, sizeof sticks);
            moved = true;
        }
    }
    return moved;
}

void controls_steer(const example_input *input, const hexa_gait *gait, hexa_orders *orders) {
    example_input all = *input;
    int key = controls_next_key();
    all.pressed[key > 0 ? key : 0] = true;
    if (read_gamepad(&all)) {
        hexa_gait_velocity top = steering_top_speeds(gait);
        orders->velocity = (hexa_gait_velocity){
            sticks[AXIS_AHEAD] * top.vx, sticks[AXIS_ASIDE] * top.vy, sticks[AXIS_TURN] * top.wz};
    }
    steering_nudge(&all, steering_top_speeds(gait), &orders->velocity);
    orders->sit = orders->sit != all.pressed['z'];
    orders->relax = orders->relax != all.pressed['r'];
    if (all.pressed['g']) {
        orders->pattern = (hexa_pattern)((orders->pattern + 1) % (HEXA_PATTERN_CUSTOM + 1));
    }
    if (all.pressed['r']) {
        orders->velocity = (hexa_gait_velocity){0, 0, 0};
    }
}

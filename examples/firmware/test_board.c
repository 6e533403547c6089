// A board with no robot on it. It plays a script of orders, makes up the readings of a rough slope,
// and prints each tick: its instructions, and every joint's angle in units of 1e-8 rad.
#include <hexa/gait.h>

#include "board.h"
#include "platform.h"

#define LAST_TICK 3000
#define ROUGHNESS 0.2      // of the body's height, up and down
#define IMU_NOISE 0.004    // of a quaternion's part
#define SLOPE_RATE 0.00005 // of the same, a tick

static const struct {
    int tick;
    board_orders orders;
} SCRIPT[] = {
    {10, {{0.04, 0, 0}, {{0, 0, 0}, {1, 0, 0, 0}}, HEXA_PATTERN_TRIPOD, false}},
    {400,
     {{0.03, 0.02, 0.2}, {{0.01, 0, 0.01}, {1, 0.04, -0.03, 0.05}}, HEXA_PATTERN_TRIPOD, false}},
    {800, {{0.03, 0.02, 0.2}, {{0, 0, 0}, {1, 0, 0, 0}}, HEXA_PATTERN_RIPPLE, false}},
    {1200, {{-5, 1, 0}, {{0, 0.01, -0.01}, {1, 0, 0.04, 0}}, HEXA_PATTERN_WAVE, false}},
    {1700, {{0, 0, -0.3}, {{0, 0, 0.3}, {1, 0.3, 0, 0}}, HEXA_PATTERN_TETRAPOD, false}},
    {2100, {{0.05, 0, 0}, {{0, 0, 0}, {1, 0, 0, 0}}, HEXA_PATTERN_TRIPOD, false}},
    {2600, {{0, 0, 0}, {{0, 0, 0}, {1, 0, 0, 0}}, HEXA_PATTERN_TRIPOD, true}},
};

static int ticks;
static const hexa_gait *watched;

static void print_number(const char *before, long number) {
    char text[24] = {0};
    char *start = &text[sizeof text - 1];
    for (long rest = number < 0 ? -number : number; rest > 0 || !*start; rest /= 10) {
        *--start = (char)('0' + rest % 10);
    }
    if (number < 0) {
        *--start = '-';
    }
    platform_print(before);
    platform_print(start);
}

// From -1 to 1, the same on any processor.
static double noise(void) {
    static uint32_t state;
    state = state * 1664525U + 1013904223U;
    return state / 2147483648.0 - 1;
}

// Each step finds the ground at a new height, which a low foot stubs on.
static bool touches(const hexa_gait_state *state, int leg) {
    static double ground[HEXA_MAX_LEGS];
    hexa_gait_foot foot = {0};
    (void)hexa_gait_get_foot(watched, leg, &foot);
    if (foot.planted) {
        ground[leg] = ROUGHNESS * state->body.position.z * noise();
    }
    return foot.planted || foot.offset.z <= ground[leg];
}

bool board_wait(const hexa_gait *gait, hexa_gait_senses *senses) {
    watched = gait;
    if (++ticks > LAST_TICK) {
        print_number("stack ", platform_stack());
        platform_print("\n");
        return false;
    }
    hexa_gait_state state = {0};
    (void)hexa_gait_get_state(gait, &state);
    senses->has_contacts = senses->has_attitude = true;
    for (int i = 0; i < state.leg_count; i++) {
        senses->contacts[i] = touches(&state, i);
    }
    hexa_quat slope = {1, 0, -SLOPE_RATE * ticks, 0};
    slope.x += IMU_NOISE * noise();
    slope.y += IMU_NOISE * noise();
    senses->attitude = hexa_quat_mul(slope, state.body.rotation);
    (void)platform_instructions();
    return true;
}

bool board_receive(board_orders *orders) {
    for (size_t i = 0; i < sizeof SCRIPT / sizeof SCRIPT[0]; i++) {
        if (SCRIPT[i].tick == ticks) {
            *orders = SCRIPT[i].orders;
            return true;
        }
    }
    return false;
}

void board_send(const uint16_t values[BOARD_CHANNELS]) {
    (void)values;
    print_number("tick ", platform_instructions());
    hexa_gait_state state = {0};
    double angles[HEXA_MAX_GAIT_JOINTS] = {0};
    (void)hexa_gait_get_state(watched, &state);
    (void)hexa_gait_get_angles(watched, angles, state.joint_count);
    for (int k = 0; k < state.joint_count; k++) {
        print_number(" ", (long)(angles[k] * 1e8));
    }
    platform_print("\n");
}

void board_fault(const hexa_error *error) {
    platform_print(error->field);
    platform_print(" ");
    platform_print(error->reason);
    platform_print("\n");
}

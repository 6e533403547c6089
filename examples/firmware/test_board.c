// A board with no robot on it. It plays a script of orders, makes up the readings of a rough slope,
// and prints each tick: its instructions, the gait's activity, a hash of the bytes on its Dynamixel
// bus, and every joint's angle in units of 1e-8 rad.
#include "board.h"
#include "platform.h"

#define LAST_TICK 3600
#define REPEAT 10           // ticks
#define ROUGHNESS 0.2F      // of the body's height, up and down
#define IMU_NOISE 0.004F    // of a quaternion's part
#define SLOPE_RATE 0.00005F // of the same, a tick

// The body's shift is in mm, and its turn in hundredths of a quaternion's parts.
static const struct {
    short tick;
    short vx, vy, wz; // mm/s and mrad/s
    short x, y, z, roll, pitch, yaw;
    unsigned char pattern;
    bool sit;
} SCRIPT[] = {
    {10, 0, 0, 0, 0, 0, 0, 0, 0, 0, HEXA_PATTERN_TRIPOD, false},
    {600, 40, 0, 0, 0, 0, 0, 0, 0, 0, HEXA_PATTERN_TRIPOD, false},
    {1000, 30, 20, 200, 10, 0, 10, 4, -3, 5, HEXA_PATTERN_TRIPOD, false},
    {1400, 30, 20, 200, 0, 0, 0, 0, 0, 0, HEXA_PATTERN_RIPPLE, false},
    {1800, -5000, 1000, 0, 0, 10, -10, 0, 4, 0, HEXA_PATTERN_WAVE, false},
    {2300, 0, 0, -300, 0, 0, 300, 30, 0, 0, HEXA_PATTERN_TETRAPOD, false},
    {2700, 50, 0, 0, 0, 0, 0, 0, 0, 0, HEXA_PATTERN_TRIPOD, false},
    {3200, 0, 0, 0, 0, 0, 0, 0, 0, 0, HEXA_PATTERN_TRIPOD, true},
};

static uint32_t bus_hash;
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
static float noise(void) {
    static uint32_t state;
    state = state * 1664525U + 1013904223U;
    return (float)state / 2147483648.0F - 1;
}

// Each step finds the ground at a new height, which a low foot stubs on.
static bool touches(const hexa_gait_state *state, int leg) {
    static float ground[HEXA_MAX_LEGS];
    hexa_gait_foot foot = {0};
    (void)hexa_gait_get_foot(watched, leg, &foot);
    if (foot.planted) {
        ground[leg] = ROUGHNESS * (float)state->body.position.z * noise();
    }
    return foot.planted || (float)foot.offset.z <= ground[leg];
}

// Inlined, its stack would count as the firmware's.
__attribute__((noinline)) bool board_wait(const hexa_gait *gait, hexa_gait_senses *senses) {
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
    senses->attitude = state.body.rotation;
    senses->attitude.x += (double)(IMU_NOISE * noise());
    senses->attitude.y += (double)(IMU_NOISE * noise() - SLOPE_RATE * (float)ticks);
    (void)platform_instructions();
    return true;
}

// As a radio does, it repeats its orders.
bool board_receive(board_orders *orders) {
    size_t i = sizeof SCRIPT / sizeof SCRIPT[0] - 1;
    while (i > 0 && SCRIPT[i].tick > ticks) {
        i--;
    }
    if (ticks % REPEAT != 0) {
        return false;
    }
    *orders = (board_orders){{1e-3 * SCRIPT[i].vx, 1e-3 * SCRIPT[i].vy, 1e-3 * SCRIPT[i].wz},
                             {{1e-3 * SCRIPT[i].x, 1e-3 * SCRIPT[i].y, 1e-3 * SCRIPT[i].z},
                              {100, SCRIPT[i].roll, SCRIPT[i].pitch, SCRIPT[i].yaw}},
                             (hexa_pattern)SCRIPT[i].pattern,
                             .sit = SCRIPT[i].sit};
    return true;
}

static bool hash_bytes(void *context, int address, const uint8_t *bytes, size_t count) {
    (void)context, (void)address;
    for (size_t i = 0; i < count; i++) {
        bus_hash = bus_hash * 31 + bytes[i];
    }
    return true;
}

void board_configure(hexa_pilot_def *def) {
    def->bus.protocol = hexa_protocol_dynamixel2();
    def->bus.write = hash_bytes;
}

// Noise alone, so that the image holds the code that reads replies.
void board_listen(hexa_bus *bus) {
    (void)hexa_bus_receive(bus, (const uint8_t *)&(const uint32_t[4]){bus_hash}, 15);
}

void board_send(const uint16_t values[BOARD_CHANNELS]) {
    (void)values;
    print_number("tick ", platform_instructions());
    hexa_gait_state state = {0};
    double angles[HEXA_MAX_GAIT_JOINTS] = {0};
    (void)hexa_gait_get_state(watched, &state);
    (void)hexa_gait_get_angles(watched, angles, state.joint_count);
    print_number(" ", state.activity);
    print_number(" ", (long)(bus_hash >> 1U));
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

// A robot's whole firmware: no heap, no files and no printf. See docs/hardware.md.
#include "board.h"

#ifndef ROBOT_LEGS
#define ROBOT_LEGS 6
#endif
#ifndef ROBOT_JOINTS
#define ROBOT_JOINTS 3 // of a leg
#endif

#define OPTIONAL __attribute__((weak))
#define OWN_FRAME __attribute__((noinline)) // so that starting and ticking share their stack

// Written by `examples/run walk --emit-c robot.c`. Version 0.1 wrote the function alone.
extern const hexa_gait_def robot_configure_gait OPTIONAL;
extern const hexa_servo_map robot_configure_map OPTIONAL;
void robot_configure(hexa_gait_def *gait, hexa_servo_map *map);

#pragma weak board_configure
#pragma weak board_listen
#pragma weak board_voltage
#pragma weak board_report

static double pilot_memory[HEXA_PILOT_SIZE(ROBOT_LEGS, ROBOT_JOINTS) / sizeof(double)];
static hexa_pilot *pilot;
static hexa_pilot_state state;
static const hexa_servo_map *map;
static uint16_t values[BOARD_CHANNELS];
static bool is_tuned;

static bool keep_value(void *context, int channel, const uint8_t *bytes, size_t count) {
    (void)context;
    for (int j = 0; j < map->count; j++) {
        const hexa_servo_output *servo = &map->servos[j];
        if (servo->channel == channel && (count > 0 || servo->min > 0)) {
            values[channel] = count > 0 ? (uint16_t)(bytes[0] | bytes[1] << 8) : 0;
        }
    }
    return true;
}

static void find_robot(hexa_pilot_def *def) {
    def->gait = &robot_configure_gait;
    def->bus.map = &robot_configure_map;
    if (!def->gait) {
        static hexa_gait_def gait;
        static hexa_servo_map servos;
        robot_configure(&gait, &servos);
        def->gait = &gait;
        def->bus.map = &servos;
    }
}

OWN_FRAME static bool start(void) {
    hexa_pilot_def def = hexa_pilot_def_default();
    find_robot(&def);
    def.bus.tick = BOARD_TICK;
    def.bus.write = keep_value;
    if (board_configure) {
        board_configure(&def);
    }
    if (hexa_pilot_init(pilot_memory, sizeof pilot_memory, &def, &pilot) != HEXA_OK) {
        return false;
    }
    map = def.bus.map;
    for (int j = 0; j < map->count; j++) {
        values[map->servos[j].channel] = (uint16_t)(int)map->servos[j].center;
    }
    is_tuned = def.gait->pattern == HEXA_PATTERN_CUSTOM;
    return hexa_pilot_get_state(pilot, &state) == HEXA_OK;
}

static bool obey(void) {
    board_orders told = {.pose = {.rotation = {.w = 1}}};
    if (!board_receive(&told)) {
        return true;
    }
    hexa_orders orders = hexa_orders_default();
    orders.velocity = told.velocity;
    orders.pose = told.pose;
    orders.pattern =
        is_tuned && told.pattern == HEXA_PATTERN_TRIPOD ? orders.pattern : told.pattern;
    orders.sit = told.sit;
    orders.relax = told.relax;
    return hexa_pilot_order(pilot, &orders) == HEXA_OK;
}

OWN_FRAME static void tick(const hexa_gait_senses *senses) {
    if (board_listen) {
        board_listen(state.bus);
    }
    bool well = obey();
    well = hexa_pilot_tick(pilot, senses, board_voltage ? board_voltage() : 0) == HEXA_OK && well;
    (void)hexa_pilot_get_state(pilot, &state);
    board_send(values);
    if (board_report) {
        board_report(&state, well ? NULL : hexa_error_last());
    }
}

int main(void) {
    if (!start()) {
        board_fault(hexa_error_last());
        return 1;
    }
    hexa_gait_senses senses = {0};
    while (board_wait(state.gait, &senses)) {
        tick(&senses);
    }
    return 0;
}

// The line to the servos: which bus it is, whether it is fast enough, and the pace of its ticks.
#include <stdio.h>
#include <string.h>

#include "drive/drive.h"

#define BITS_A_BYTE 10
#define REPLY_BYTES 15

static const char *bus_name;
static const char *port_path;
static const char *address = "0x40";
static int baud;
static double oscillator = 25;
static bool crc;
static bool lockstep;

const example_option link_options[] = {
    {"--bus", "NAME", "pca9685, maestro, ssc32, dynamixel1, dynamixel2, lx or sts.",
     .text = &bus_name},
    {"--port", "DEVICE", "Such as /dev/ttyUSB0, or /dev/i2c-1 for a PCA9685.", .text = &port_path},
    {"--baud", "N", "Default 1000000 for Dynamixel and STS servos, and otherwise 115200.",
     .integer = &baud, .min = 1, .max = 4e6},
    {"--address", "0xNN", "Of the first PCA9685. Default 0x40.", .text = &address},
    {"--oscillator", "MHZ", "Of those boards. Default 25.", .number = &oscillator, .min = 20,
     .max = 30},
    {"--crc", NULL, "The Maestro is set to expect a CRC.", .flag = &crc},
    {"--lockstep", NULL, "For a simulated robot: tick as fast as it answers.", .flag = &lockstep},
    {0},
};

static bool is_i2c(const drive_robot *robot) {
    return robot->bus.protocol == hexa_protocol_pca9685();
}

bool link_uses_counts(const drive_robot *robot) {
    return hexa_protocol_servo(robot->bus.protocol, 0).min == 0;
}

void link_choose(drive_robot *robot) {
    if (!bus_name || !port_path) {
        example_refuse("give --bus and --port, as in --bus dynamixel1 --port /dev/ttyUSB0");
    }
    if (hexa_protocol_from_name(bus_name, &robot->bus.protocol) != HEXA_OK ||
        robot->bus.protocol == hexa_protocol_pulses()) {
        example_refuse(
            "--bus needs pca9685, maestro, ssc32, dynamixel1, dynamixel2, lx or sts, not '%s'",
            bus_name);
    }
    double number = 0;
    if (!example_read_number(address, &number) || number != floor(number) || number < 0x40 ||
        number >= 0x70) {
        example_refuse("--address needs one from 0x40 to 0x6F, not '%s'", address);
    }
    robot->bus.address = (int)number;
    robot->bus.oscillator = 1e6 * oscillator;
    robot->bus.crc = crc;
    robot->bus.map = &robot->map;
    robot->port_path = port_path;
    robot->lockstep = lockstep;
}

static bool count_bytes(void *total, int to, const uint8_t *bytes, size_t count) {
    (void)to, (void)bytes;
    *(size_t *)total += count;
    return true;
}

// The first tick is the longest, since it also switches the servos on.
static double bits_a_tick(const drive_robot *robot) {
    double memory[HEXA_BUS_SIZE / sizeof(double)];
    uint16_t values[HEXA_MAX_SERVO_CHANNEL + 1];
    size_t total = REPLY_BYTES;
    hexa_bus_def def = robot->bus;
    def.write = count_bytes;
    def.context = &total;
    hexa_bus *bus = NULL;
    example_require(hexa_bus_init(memory, sizeof memory, &def, &bus));
    example_require(
        hexa_bus_send(bus, memset(values, 0x7F, sizeof values), HEXA_MAX_SERVO_CHANNEL + 1));
    return BITS_A_BYTE * (double)total;
}

void link_open(drive_robot *robot) {
    double needed = bits_a_tick(robot) / robot->bus.tick;
    bool is_fast = link_uses_counts(robot) && robot->bus.protocol != hexa_protocol_lx();
    int rate = baud ? baud : is_fast ? 1000000 : 115200;
    if (!is_i2c(robot) && needed > rate) {
        example_refuse("these servos need %.0f baud, and the line has %d: set them and --baud to "
                       "more, or give --tick-rate %.0f",
                       needed, rate, floor(rate / needed / robot->bus.tick));
    }
    robot->port = is_i2c(robot) ? port_open_i2c(port_path) : port_open_serial(port_path, rate);
    robot->bus.write = port_write;
    robot->bus.context = &robot->port;
    robot->deadline = example_clock();
}

static bool is_answered(const drive_robot *robot, const hexa_bus *bus, hexa_bus_counts before) {
    hexa_bus_counts now = {0};
    hexa_bus_get_counts(bus, &now);
    return is_i2c(robot) ||
           now.replies + now.corrupt_replies > before.replies + before.corrupt_replies;
}

// After a stall it does not hurry to catch up.
void link_end_tick(drive_robot *robot, hexa_bus *bus) {
    hexa_bus_counts before = {0};
    hexa_bus_get_counts(bus, &before);
    double now = example_clock();
    robot->deadline = (robot->lockstep ? now : fmax(robot->deadline, now - robot->bus.tick / 2)) +
                      robot->bus.tick;
    while (now < robot->deadline && !(robot->lockstep && is_answered(robot, bus, before))) {
        uint8_t bytes[512];
        hexa_bus_receive(bus, bytes,
                         port_read(&robot->port, bytes, sizeof bytes, robot->deadline - now));
        now = example_clock();
    }
}

const char *link_cut_message(const drive_robot *robot) {
    static char text[512];
    (void)snprintf(text, sizeof text,
                   "the line to the servos on %.200s is cut (%s): check its cable and their power",
                   robot->port_path,
                   robot->port.error ? strerror(robot->port.error) : "they have stopped answering");
    return text;
}

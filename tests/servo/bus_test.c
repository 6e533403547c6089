// Each protocol against its maker's examples and a decoder of its own, and on a bad line.
#include <string.h>

#include "servo/wiring.h"

typedef struct line {
    hexa_servo_map map;
    decoder far_end;
    hexa_bus *bus;
    uint16_t values[256];
    uint8_t sent[1024];
    size_t sent_count;
    bool is_broken;
    double memory[HEXA_BUS_SIZE / sizeof(double)];
} line;

static bool record(void *context, int address, const uint8_t *bytes, size_t count) {
    (void)address;
    line *own = context;
    own->sent_count = own->sent_count + count > sizeof own->sent ? 0 : own->sent_count;
    memcpy(own->sent + own->sent_count, bytes, count);
    own->sent_count += count;
    return !own->is_broken;
}

static hexa_bus_def describe(line *own, const char *bus) {
    hexa_gait_def gait = hexa_gait_def_default();
    *own = (line){.map = wiring_map(bus, &gait), .far_end = decoder_start(bus)};
    return wiring_def(&own->far_end, &own->map);
}

static void start(line *own, hexa_bus_def def) {
    assert_ok(hexa_bus_init(own->memory, sizeof own->memory, &def, &own->bus));
}

static hexa_bus_def recorded(line *own, const char *bus, int count) {
    hexa_bus_def def = describe(own, bus);
    def.write = record;
    def.context = own;
    own->map.count = count;
    return def;
}

static void send(line *own) {
    assert_ok(hexa_bus_send(own->bus, own->values, 256));
}

static hexa_bus_counts counts_of(const line *own) {
    hexa_bus_counts counts;
    assert_ok(hexa_bus_get_counts(own->bus, &counts));
    return counts;
}

#define assert_sent(own, bytes) assert_true(has_sent(own, bytes, sizeof(bytes) - 1))

static bool has_sent(const line *own, const char *bytes, size_t count) {
    for (size_t i = 0; i + count <= own->sent_count; i++) {
        if (memcmp(own->sent + i, bytes, count) == 0) {
            return true;
        }
    }
    return false;
}

Test(bus, dynamixel_2_gives_and_takes_the_packets_of_its_manual) {
    line own;
    start(&own, recorded(&own, "dynamixel2", 2));
    own.values[1] = 150;
    own.values[2] = 170;
    send(&own);
    assert_sent(&own, "\xFF\xFF\xFD\x00\xFE\x11\x00\x83\x74\x00\x04\x00\x01\x96\x00\x00\x00\x02\xAA"
                      "\x00\x00\x00\x82\x87");
    assert_sent(&own, "\xFF\xFF\xFD\x00\x01\x07\x00\x02\x84\x00\x04\x00\x1D\x15");
    const uint8_t status[] = {0xFF, 0xFF, 0xFD, 0, 1, 8, 0, 0x55, 0, 0xA6, 0, 0, 0, 0x8C, 0xC0};
    double angle;
    assert_fails(hexa_bus_get_angle(own.bus, 0, &angle), HEXA_ERROR_STATE, "no angle");
    assert_ok(hexa_bus_receive(own.bus, status, sizeof status));
    assert_ok(hexa_bus_get_angle(own.bus, 0, &angle));
    assert_near(angle, (166 - 2048) * HEXA_PI / 2048, 1e-12);
}

Test(bus, the_others_give_packets_that_are_worked_out_from_their_manuals) {
    line own;
    start(&own, recorded(&own, "lx", 1));
    own.values[1] = 500;
    send(&own);
    assert_sent(&own, "\x55\x55\x01\x07\x01\xF4\x01\x14\x00\xED\x55\x55\x01\x03\x1C\xDF");

    start(&own, recorded(&own, "sts", 1));
    send(&own);
    assert_sent(&own, "\xFF\xFF\x01\x04\x02\x38\x02\xBE");

    start(&own, recorded(&own, "ssc32", 2));
    own.values[1] = 1500;
    own.values[2] = 750;
    send(&own);
    assert_sent(&own, "#1P1500#2P750\rQP1\r");

    hexa_bus_def def = recorded(&own, "maestro", 1);
    own.map.servos[0].channel = 2;
    own.values[2] = 1500;
    start(&own, def);
    send(&own);
    assert_sent(&own, "\x84\x02\x70\x2E\x90\x02");
}

// A message with its CRC, read as a polynomial from each byte's low bit, is a multiple of
// x^7 + x^3 + 1.
Test(bus, a_maestros_crc_divides_out) {
    line own;
    hexa_bus_def def = recorded(&own, "maestro", 1);
    def.crc = true;
    start(&own, def);
    own.values[1] = 1234;
    send(&own);
    assert_equal(own.sent_count, 8);
    unsigned rest = 0;
    for (int bit = 0; bit < 39; bit++) {
        rest = rest << 1U | (own.sent[bit / 8] >> bit % 8 & 1U);
        rest ^= rest & 0x80U ? 0x89U : 0;
    }
    assert_equal(rest, 0);
}

Test(bus, every_value_arrives_and_any_servo_can_be_switched_off) {
    uint64_t seed = 5;
    for (int b = 0; b < WIRING_BUSES; b++) {
        line own;
        start(&own, describe(&own, wiring_buses[b]));
        for (int tick = 0; tick < 100; tick++) {
            for (int c = 1; c <= WIRING_JOINTS; c++) {
                const hexa_servo_output *servo = &own.map.servos[c - 1];
                double value = hx_random_uniform(&seed, servo->min, servo->max + 0.99);
                own.values[c] = hx_random_next(&seed) % 40 ? (uint16_t)value : HEXA_BUS_LIMP;
            }
            send(&own);
            for (int c = 1; c <= WIRING_JOINTS; c++) {
                assert_equal(own.far_end.on[c], own.values[c] != HEXA_BUS_LIMP);
                assert_true(!own.far_end.on[c] ||
                            fabs(own.far_end.goals[c] - own.values[c]) <= (b == 0 ? 2.45 : 0));
            }
        }
        assert_ok(hexa_bus_send(own.bus, NULL, 0));
        assert_true(!memchr(own.far_end.on, true, DECODER_CHANNELS));
    }
}

Test(bus, bad_replies_are_counted_and_the_next_is_read) {
    for (int b = WIRING_FIRST_MEASURING; b < WIRING_BUSES; b++) {
        line own;
        start(&own, describe(&own, wiring_buses[b]));
        uint8_t replies[5][DECODER_LONGEST_REPLY];
        size_t length = 0;
        for (int tick = 0; tick < 5; tick++) {
            send(&own);
            length = decoder_reply(&own.far_end, 300 + tick, replies[tick]);
            replies[0][length - 3] ^= tick == 0 ? 4 : 0;
            const size_t lengths[] = {length, 3, 0, 0, length};
            assert_ok(hexa_bus_receive(own.bus, replies[3], tick == 4 ? length : 0));
            assert_ok(hexa_bus_receive(own.bus, replies[tick], lengths[tick]));
        }
        hexa_bus_counts counts = counts_of(&own);
        assert_equal(counts.corrupt_replies, 1);
        assert_equal(counts.short_replies, 1);
        assert_equal(counts.missing_replies, 2);
        assert_equal(counts.late_replies, 1);
        assert_equal(counts.replies, 2);
        for (int j = 0; j < 5; j++) {
            double angle = 0;
            assert_equal(hexa_bus_get_angle(own.bus, j, &angle) == HEXA_OK, j >= 3);
            assert_near(angle, j >= 3 ? wiring_angle(&own.map.servos[j], 300 + j) : 0, 1e-12);
        }
    }
}

Test(bus, neither_its_own_echo_nor_noise_is_a_position) {
    uint64_t seed = 9;
    for (int b = WIRING_FIRST_MEASURING; b < WIRING_BUSES; b++) {
        line own;
        start(&own, recorded(&own, wiring_buses[b], WIRING_JOINTS));
        for (int tick = 0; tick < sweep_size(200, 5000); tick++) {
            for (int c = 0; c < 20; c++) {
                own.values[c] = (uint16_t)(hx_random_next(&seed) % 1000);
            }
            own.sent_count = 0;
            send(&own);
            assert_ok(hexa_bus_receive(own.bus, own.sent, own.sent_count));
            assert_ok(hexa_bus_receive(own.bus, (const uint8_t *)&seed, sizeof seed));
        }
        assert_equal(counts_of(&own).replies, 0);
    }
}

Test(bus, what_it_cannot_carry_is_refused) {
    line own;
    hexa_bus_def def = recorded(&own, "maestro", WIRING_JOINTS);
    assert_fails(hexa_bus_init(own.memory, 8, &def, &own.bus), HEXA_ERROR_MEMORY, "size");
    start(&own, def);
    assert_fails(hexa_bus_send(own.bus, own.values, 18), HEXA_ERROR_ARGUMENT, "channel_count");
    own.is_broken = true;
    assert_fails(hexa_bus_send(own.bus, NULL, 0), HEXA_ERROR_IO, "bus");
    assert_equal(counts_of(&own).silence, 1);
    own.map.servos[3].channel = 24;
    assert_fails(hexa_bus_init(own.memory, sizeof own.memory, &def, &own.bus), HEXA_ERROR_ARGUMENT,
                 "channel");
    def.protocol = hexa_protocol_lx();
    assert_fails(hexa_bus_init(own.memory, sizeof own.memory, &def, &own.bus), HEXA_ERROR_ARGUMENT,
                 "max");
    assert_fails(hexa_protocol_from_name("can", &def.protocol), HEXA_ERROR_ARGUMENT, "dynamixel2");
}

Test(bus, two_points_give_a_servos_horn_sign_and_scale) {
    hexa_servo_output servo = hexa_servo_output_pulse(0);
    assert_ok(hexa_servo_output_calibrate(&servo, (double[]){0.5, 1.0}, (double[]){1400, 1100}));
    assert_equal(servo.sign, -1);
    assert_near(servo.scale, 600, 1e-9);
    assert_near(servo.offset, 0.5 - 100.0 / 600, 1e-12);
    assert_fails(hexa_servo_output_calibrate(&servo, (double[]){0.5, 0.51}, (double[]){1, 9}),
                 HEXA_ERROR_ARGUMENT, "angles");
    assert_fails(hexa_servo_output_calibrate(&servo, (double[]){0, 1}, (double[]){9, 9}),
                 HEXA_ERROR_ARGUMENT, "values");
}

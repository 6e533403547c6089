// Dynamixel's protocols 1.0 and 2.0. Feetech's STS servos use the first, with other registers.
#include "servo/bus/bus.h"

#define EVERY_SERVO 0xFEU
#define READ 0x02U
#define SYNC_WRITE 0x83U
#define STATUS 0x55U
#define MOST_TICKS 4095U
#define REPLY1_LENGTH 8
#define REPLY2_LENGTH 15

static bool is_protocol_2(const hexa_bus *bus) {
    return bus->def.protocol->width == 4;
}

static unsigned crc16(const uint8_t *bytes, size_t count) {
    unsigned crc = 0;
    for (size_t i = 0; i < count; i++) {
        crc ^= (unsigned)bytes[i] << 8U;
        for (int bit = 0; bit < 8; bit++) {
            crc = (crc << 1U ^ (crc & 0x8000U ? 0x8005U : 0)) & 0xFFFFU;
        }
    }
    return crc;
}

// The second protocol gives lengths and addresses two bytes.
static void put_number(const hexa_bus *bus, hx_packet *packet, unsigned number) {
    hx_put(packet, number);
    if (is_protocol_2(bus)) {
        hx_put(packet, 0);
    }
}

static void begin(const hexa_bus *bus, hx_packet *packet, unsigned id, unsigned instruction,
                  unsigned address, unsigned width) {
    hx_put_word(packet, 0xFFFFU);
    if (is_protocol_2(bus)) {
        hx_put_word(packet, 0xFDU);
    }
    hx_put(packet, id);
    put_number(bus, packet, 0);
    hx_put(packet, instruction);
    put_number(bus, packet, address);
    put_number(bus, packet, width);
}

// With values of 12 bits no packet holds FF FF FD, so none needs stuffing.
static void finish(hexa_bus *bus, hx_packet *packet) {
    if (is_protocol_2(bus)) {
        packet->bytes[5] = (uint8_t)(packet->length - 5);
        hx_put_word(packet, crc16(packet->bytes, packet->length));
    } else {
        packet->bytes[3] = (uint8_t)(packet->length - 3);
        hx_put(packet, hx_inverted_sum(packet->bytes + 2, packet->length - 2));
    }
    hx_bus_write(bus, 0, packet);
}

static void send_goals(hexa_bus *bus, const hx_bus_tick *tick, hx_packet *packet) {
    const hexa_protocol *own = bus->def.protocol;
    begin(bus, packet, EVERY_SERVO, SYNC_WRITE, own->goal, own->width);
    size_t empty = packet->length;
    for (int j = 0; j < bus->def.map->count; j++) {
        if (tick->values[j] != HEXA_BUS_LIMP) {
            hx_put(packet, hx_channel_of(bus, j));
            hx_put_word(packet, tick->values[j]);
            if (own->width > 2) {
                hx_put_word(packet, 0);
            }
        }
    }
    if (packet->length > empty) {
        finish(bus, packet);
    }
    packet->length = 0;
}

// Goals go first, so that a servo that is switched on does not start for an old one.
static void send_dynamixel(hexa_bus *bus, const hx_bus_tick *tick) {
    hx_packet packet = {0};
    const hexa_protocol *own = bus->def.protocol;
    send_goals(bus, tick, &packet);
    if (tick->resends_power) {
        begin(bus, &packet, EVERY_SERVO, SYNC_WRITE, own->torque, 1);
        for (int j = 0; j < bus->def.map->count; j++) {
            hx_put(&packet, hx_channel_of(bus, j));
            hx_put(&packet, tick->values[j] != HEXA_BUS_LIMP);
        }
        finish(bus, &packet);
    }
    begin(bus, &packet, hx_channel_of(bus, bus->asked), READ, own->position, own->width);
    finish(bus, &packet);
}

// FF FF id 4 error low high sum. The echo of a request has that form too.
static hx_reply read_dynamixel1(const hexa_bus *bus) {
    const uint8_t *b = hx_bus_latest(bus, REPLY1_LENGTH);
    bool is_echo = b[4] == READ && b[5] == bus->def.protocol->position && b[6] == 2;
    if (hx_word_at(b) != 0xFFFFU || b[2] >= EVERY_SERVO || b[3] != 4 || is_echo) {
        return (hx_reply){0};
    }
    unsigned value = hx_word_at(b + 5);
    bool sound = hx_inverted_sum(b + 2, 5) == b[7] && value <= MOST_TICKS;
    return (hx_reply){sound ? HX_REPLY_SOUND : HX_REPLY_CORRUPT, b[2], (int)value, b[4] != 0};
}

// FF FF FD 0 id 8 0 55 error, four bytes of position, and the CRC. A servo that is switched off
// counts whole turns, which it forgets when it is switched on.
static hx_reply read_dynamixel2(const hexa_bus *bus) {
    const uint8_t *b = hx_bus_latest(bus, REPLY2_LENGTH);
    if (hx_word_at(b) != 0xFFFFU || hx_word_at(b + 2) != 0xFDU || hx_word_at(b + 5) != 8 ||
        b[7] != STATUS) {
        return (hx_reply){0};
    }
    return (hx_reply){crc16(b, 13) == hx_word_at(b + 13) ? HX_REPLY_SOUND : HX_REPLY_CORRUPT, b[4],
                      (int)(hx_word_at(b + 9) & MOST_TICKS), b[8] != 0};
}

const hexa_protocol *hexa_protocol_dynamixel1(void) {
    static const hexa_protocol protocol = {
        send_dynamixel, read_dynamixel1, .last_channel = 253, .most = MOST_TICKS, .ticks = 1024,
        .degrees = 300, .torque = 24,    .goal = 30,          .position = 36,     .width = 2};
    return &protocol;
}

const hexa_protocol *hexa_protocol_dynamixel2(void) {
    static const hexa_protocol protocol = {
        send_dynamixel, read_dynamixel2, .last_channel = 252, .most = MOST_TICKS, .ticks = 4096,
        .degrees = 360, .torque = 64,    .goal = 116,         .position = 132,    .width = 4};
    return &protocol;
}

const hexa_protocol *hexa_protocol_sts(void) {
    static const hexa_protocol protocol = {
        send_dynamixel, read_dynamixel1, .last_channel = 253, .most = MOST_TICKS, .ticks = 4096,
        .degrees = 360, .torque = 40,    .goal = 42,          .position = 56,     .width = 2};
    return &protocol;
}

// Hiwonder's LX servos, each of which takes a packet of its own.
#include "servo/bus/bus.h"

#define HEADER 0x5555U
#define MOVE_TIME_WRITE 1U
#define POSITION_READ 28U
#define LOAD_OR_UNLOAD_WRITE 31U
#define REPLY_LENGTH 8
#define MOST_TICKS 1000U
#define NEGATIVE 0x8000U

static void begin(hx_packet *packet, unsigned id, unsigned command) {
    hx_put_word(packet, HEADER);
    hx_put_word(packet, id);
    hx_put(packet, command);
}

static void finish(hexa_bus *bus, hx_packet *packet) {
    packet->bytes[3] = (uint8_t)(packet->length - 2);
    hx_put(packet, hx_inverted_sum(packet->bytes + 2, packet->length - 2));
    hx_bus_write(bus, 0, packet);
}

// A move switches its servo on.
static void send_lx(hexa_bus *bus, const hx_bus_tick *tick) {
    hx_packet packet = {0};
    unsigned milliseconds = (unsigned)(1000 * (float)bus->def.tick + 0.5F);
    for (int j = 0; j < bus->def.map->count; j++) {
        if (tick->values[j] == HEXA_BUS_LIMP) {
            begin(&packet, hx_channel_of(bus, j), LOAD_OR_UNLOAD_WRITE);
            hx_put(&packet, 0);
        } else {
            begin(&packet, hx_channel_of(bus, j), MOVE_TIME_WRITE);
            hx_put_word(&packet, tick->values[j]);
            hx_put_word(&packet, milliseconds);
        }
        finish(bus, &packet);
    }
    begin(&packet, hx_channel_of(bus, bus->asked), POSITION_READ);
    finish(bus, &packet);
}

// 55 55 id 5 28 low high sum. A limp servo can be pushed a little past either end.
static hx_reply read_lx(const hexa_bus *bus) {
    const uint8_t *b = hx_bus_latest(bus, REPLY_LENGTH);
    if (hx_word_at(b) != HEADER || b[3] != 5 || b[4] != POSITION_READ) {
        return (hx_reply){0};
    }
    unsigned value = hx_word_at(b + 5);
    value = value & NEGATIVE ? 0 : value < MOST_TICKS ? value : MOST_TICKS;
    return (hx_reply){hx_inverted_sum(b + 2, 5) == b[7] ? HX_REPLY_SOUND : HX_REPLY_CORRUPT, b[2],
                      (int)value, false};
}

const hexa_protocol *hexa_protocol_lx(void) {
    static const hexa_protocol protocol = {
        send_lx, read_lx, .last_channel = 253, .most = MOST_TICKS, .ticks = 1000, .degrees = 240};
    return &protocol;
}

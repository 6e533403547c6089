// Boards that make pulses for hobby servos. Those that reply only tell what they are sending.
#include "servo/bus/bus.h"

#define PCA_MODE1 0x00U
#define PCA_FIRST_LED 0x06U
#define PCA_PRESCALE 0xFEU
#define PCA_ASLEEP 0x10U
#define PCA_AUTO_INCREMENT 0x20U
#define PCA_FULL_OFF 0x1000U
#define PCA_CHANNELS 16U
#define PCA_LONGEST 29 // bytes: many Arduino cores send no more than 32 at once
#define PULSE_RATE 50  // Hz

#define MAESTRO_SET_TARGET 0x84U
#define MAESTRO_GET_POSITION 0x90U
#define MAESTRO_POLYNOMIAL 0x91U
#define MAESTRO_MOST 0x3FFFU // quarters of a microsecond

#define SSC_LEAST 50 // tens of microseconds
#define SSC_MOST 250

static unsigned pulse_of(const hx_bus_tick *tick, int joint) {
    return tick->values[joint] == HEXA_BUS_LIMP ? 0 : tick->values[joint];
}

static void send_pulses(hexa_bus *bus, const hx_bus_tick *tick) {
    hx_packet packet = {0};
    for (int j = 0; j < bus->def.map->count; j++) {
        if (tick->values[j] != HEXA_BUS_LIMP) {
            hx_put_word(&packet, tick->values[j]);
        }
        hx_bus_write(bus, hx_channel_of(bus, j), &packet);
    }
}

static void set_register(hexa_bus *bus, unsigned board, hx_packet *packet, unsigned number,
                         unsigned value) {
    hx_put(packet, number);
    hx_put(packet, value);
    hx_bus_write(bus, (unsigned)bus->def.address + board, packet);
}

// The rate can be set only in sleep, which stops the pulses, so that is done while there are none.
static void set_up_boards(hexa_bus *bus, hx_packet *packet, unsigned divider) {
    unsigned boards = 0;
    for (int j = 0; j < bus->def.map->count; j++) {
        unsigned board = hx_channel_of(bus, j) / PCA_CHANNELS;
        if (boards >> board & 1U) {
            continue;
        }
        boards |= 1U << board;
        if (!bus->was_on) {
            set_register(bus, board, packet, PCA_MODE1, PCA_AUTO_INCREMENT | PCA_ASLEEP);
            set_register(bus, board, packet, PCA_PRESCALE, divider - 1);
        }
        set_register(bus, board, packet, PCA_MODE1, PCA_AUTO_INCREMENT);
    }
}

// Each message fills a run of neighbouring channels.
static void send_pca9685(hexa_bus *bus, const hx_bus_tick *tick) {
    hx_packet packet = {0};
    float oscillator = (float)bus->def.oscillator;
    unsigned divider = (unsigned)(oscillator / (4096.0F * PULSE_RATE) + 0.5F);
    float counts_a_microsecond = 1e-6F * oscillator / (float)divider;
    if (tick->resends_power) {
        set_up_boards(bus, &packet, divider);
    }
    for (int j = 0; j < bus->def.map->count; j++) {
        unsigned channel = hx_channel_of(bus, j);
        unsigned counts = (unsigned)((float)pulse_of(tick, j) * counts_a_microsecond + 0.5F);
        if (packet.length == 0) {
            hx_put(&packet, PCA_FIRST_LED + 4 * (channel % PCA_CHANNELS));
        }
        hx_put_word(&packet, 0);
        hx_put_word(&packet, counts ? counts : PCA_FULL_OFF);
        if (j + 1 == bus->def.map->count || hx_channel_of(bus, j + 1) != channel + 1 ||
            (channel + 1) % PCA_CHANNELS == 0 || packet.length == PCA_LONGEST) {
            hx_bus_write(bus, (unsigned)bus->def.address + channel / PCA_CHANNELS, &packet);
        }
    }
}

static void end_maestro_command(const hexa_bus *bus, hx_packet *packet, size_t start) {
    unsigned crc = 0;
    for (size_t i = start; i < packet->length; i++) {
        crc ^= packet->bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = (crc & 1U ? crc ^ MAESTRO_POLYNOMIAL : crc) >> 1U;
        }
    }
    if (bus->def.crc) {
        hx_put(packet, crc);
    }
}

// A command for each servo, since the Micro Maestro has none for several.
static void send_maestro(hexa_bus *bus, const hx_bus_tick *tick) {
    hx_packet packet = {0};
    for (int j = 0; j < bus->def.map->count; j++) {
        unsigned quarters = 4 * pulse_of(tick, j);
        hx_put(&packet, MAESTRO_SET_TARGET);
        hx_put(&packet, hx_channel_of(bus, j));
        hx_put(&packet, quarters & 0x7FU);
        hx_put(&packet, quarters >> 7U);
        end_maestro_command(bus, &packet, packet.length - 4);
    }
    hx_put(&packet, MAESTRO_GET_POSITION);
    hx_put(&packet, hx_channel_of(bus, bus->asked));
    end_maestro_command(bus, &packet, packet.length - 2);
    hx_bus_write(bus, 0, &packet);
}

static hx_reply board_reply(const hexa_bus *bus, bool sound) {
    return (hx_reply){sound ? HX_REPLY_SOUND : HX_REPLY_CORRUPT,
                      (int)hx_channel_of(bus, bus->asked), HX_NO_READING, false};
}

static hx_reply read_maestro(const hexa_bus *bus) {
    return bus->bytes_heard % 2
               ? (hx_reply){0}
               : board_reply(bus, hx_word_at(hx_bus_latest(bus, 2)) <= MAESTRO_MOST);
}

static void put_field(hx_packet *packet, unsigned letter, unsigned number) {
    hx_put(packet, letter);
    for (unsigned place = 1000; place > 0; place /= 10) {
        if (number >= place || place == 1) {
            hx_put(packet, '0' + number / place % 10);
        }
    }
}

// One group move, which starts at its carriage return.
static void send_ssc32(hexa_bus *bus, const hx_bus_tick *tick) {
    hx_packet packet = {0};
    for (int j = 0; j < bus->def.map->count; j++) {
        put_field(&packet, '#', hx_channel_of(bus, j));
        put_field(&packet, 'P', pulse_of(tick, j));
    }
    hx_put(&packet, '\r');
    hx_put(&packet, 'Q');
    put_field(&packet, 'P', hx_channel_of(bus, bus->asked));
    hx_put(&packet, '\r');
    hx_bus_write(bus, 0, &packet);
}

static hx_reply read_ssc32(const hexa_bus *bus) {
    unsigned tens = *hx_bus_latest(bus, 1);
    return board_reply(bus, tens == 0 || (tens >= SSC_LEAST && tens <= SSC_MOST));
}

const hexa_protocol *hexa_protocol_pulses(void) {
    static const hexa_protocol protocol = {send_pulses, .last_channel = 255,
                                           .most = HEXA_BUS_LIMP - 1};
    return &protocol;
}

const hexa_protocol *hexa_protocol_pca9685(void) {
    static const hexa_protocol protocol = {send_pca9685, .last_channel = 255, .most = 4095};
    return &protocol;
}

const hexa_protocol *hexa_protocol_maestro(void) {
    static const hexa_protocol protocol = {send_maestro, read_maestro, .last_channel = 23,
                                           .most = 4095};
    return &protocol;
}

const hexa_protocol *hexa_protocol_ssc32(void) {
    static const hexa_protocol protocol = {send_ssc32, read_ssc32, .last_channel = 31,
                                           .most = 2500};
    return &protocol;
}

// A bus's state, and what each protocol supplies.
#ifndef HEXA_SERVO_BUS_BUS_H
#define HEXA_SERVO_BUS_BUS_H

#include <hexa/bus.h>

#define HX_WINDOW 16 // bytes, enough for any reply
#define HX_NO_READING (-1)

struct hexa_bus {
    hexa_bus_def def;
    hexa_bus_counts counts;
    bool powered[HEXA_MAX_GAIT_JOINTS];     // each joint was last sent a value
    bool was_on;                            // any was
    int16_t readings[HEXA_MAX_GAIT_JOINTS]; // or HX_NO_READING
    int8_t latest;                 // the joint that was read last, until that is taken, or -1
    uint8_t window[2 * HX_WINDOW]; // a ring of the latest bytes, twice, so that any run is whole
    uint8_t newest;
    uint8_t bytes_heard; // bytes since the last send, up to 255
    uint8_t asked;       // the joint
    bool answered;       // soundly or not
    bool failed;         // a write of this send
};

// One send.
typedef struct hx_bus_tick {
    uint16_t values[HEXA_MAX_GAIT_JOINTS]; // by joint
    // This send repeats which servos are switched on, in case an earlier message was lost.
    bool resends_power;
} hx_bus_tick;

typedef enum hx_reply_kind {
    HX_REPLY_NONE,
    HX_REPLY_CORRUPT,
    HX_REPLY_SOUND
} hx_reply_kind;

typedef struct hx_reply {
    hx_reply_kind kind;
    int channel;
    int value; // or HX_NO_READING, from a board that cannot measure
    bool alarm;
} hx_reply;

struct hexa_protocol {
    void (*send)(hexa_bus *bus, const hx_bus_tick *tick);
    hx_reply (*reply)(const hexa_bus *bus); // that the latest byte ends; null if none come
    uint8_t last_channel;
    uint16_t most;           // of a value
    uint16_t ticks, degrees; // of its usual servo's travel; 0 for pulses, which cannot be read back
    uint8_t torque, goal, position, width; // a Dynamixel's registers, and the bytes of the last two
};

// A message as it is put together. The longest is the SSC-32's, with 8 bytes for each of 32.
typedef struct hx_packet {
    size_t length;
    uint8_t bytes[8 * 32 + 8];
} hx_packet;

static inline void hx_put(hx_packet *packet, unsigned byte) {
    packet->bytes[packet->length++] = (uint8_t)byte;
}

static inline void hx_put_word(hx_packet *packet, unsigned word) {
    hx_put(packet, word);
    hx_put(packet, word >> 8U);
}

static inline unsigned hx_word_at(const uint8_t *bytes) {
    return bytes[0] | (unsigned)bytes[1] << 8U;
}

static inline unsigned hx_channel_of(const hexa_bus *bus, int joint) {
    return (unsigned)bus->def.map->servos[joint].channel;
}

// The latest `count` bytes to come.
static inline const uint8_t *hx_bus_latest(const hexa_bus *bus, int count) {
    return bus->window + bus->newest + HX_WINDOW + 1 - count;
}

// bus.c
void hx_bus_write(hexa_bus *bus, unsigned address, hx_packet *packet); // and empties it
void hx_bus_forget(hexa_bus *bus);                                     // its readings
hexa_status hx_bus_send(hexa_bus *bus, hx_bus_tick *tick);             // of values in range
uint8_t hx_inverted_sum(const uint8_t *bytes, size_t count);

#endif

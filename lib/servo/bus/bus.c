// What all protocols share: checks, asking each servo in turn, and counting replies.
#include "servo/bus/bus.h"

#include "base/check.h"
#include "servo/travel.h"

#define RESEND_PERIOD 8 // sends

_Static_assert(sizeof(hexa_bus) <= HEXA_BUS_SIZE, "the public bound must hold");

hexa_bus_def hexa_bus_def_default(void) {
    return (hexa_bus_def){.cookie = HX_COOKIE(hexa_bus_def),
                          .protocol = hexa_protocol_pulses(),
                          .tick = 0.02,
                          .address = 0x40,
                          .oscillator = 25e6};
}

static hexa_status check_servo(const hexa_bus_def *def, const hexa_servo_output *servo) {
    const hexa_protocol *protocol = def->protocol;
    HX_TRY(hx_check(servo->channel <= protocol->last_channel, "channel", "is too high for this bus",
                    servo->channel));
    return hx_check(servo->max <= protocol->most, "max", "is too high for this bus", servo->max);
}

static hexa_status check_def(const hexa_bus_def *def) {
    HX_REQUIRE_DEF(def);
    HX_REQUIRE(def->write);
    HX_REQUIRE(def->protocol);
    HX_TRY(hx_check_within("tick", def->tick, 0.001, 1));
    HX_TRY(hx_check_within("oscillator", def->oscillator, 20e6, 30e6));
    HX_TRY(hx_check_index("address", def->address, 0x70));
    HX_TRY(hexa_servo_map_check(def->map));
    HX_TRY(hx_check_positive("map.count", def->map->count));
    for (int j = 0; j < def->map->count; j++) {
        HX_TRY(hx_at_index(check_servo(def, &def->map->servos[j]), j));
    }
    return HEXA_OK;
}

void hx_bus_forget(hexa_bus *bus) {
    for (int j = 0; j < HEXA_MAX_GAIT_JOINTS; j++) {
        bus->readings[j] = HX_NO_READING;
    }
    bus->latest = -1;
}

hexa_status hexa_bus_init(void *buffer, size_t size, const hexa_bus_def *def, hexa_bus **bus) {
    HX_TRY(check_def(def));
    HX_TRY(hx_check_buffer(buffer, size, HEXA_BUS_SIZE));
    HX_REQUIRE(bus);
    *bus = buffer;
    **bus = (hexa_bus){.def = *def, .answered = true};
    hx_bus_forget(*bus);
    return HEXA_OK;
}

uint8_t hx_inverted_sum(const uint8_t *bytes, size_t count) {
    unsigned sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += bytes[i];
    }
    return (uint8_t)~sum;
}

void hx_bus_write(hexa_bus *bus, unsigned address, hx_packet *packet) {
    if (!bus->def.write(bus->def.context, (int)address, packet->bytes, packet->length)) {
        bus->counts.failed_writes++;
        bus->failed = true;
    }
    packet->length = 0;
}

static void ask_next(hexa_bus *bus) {
    hexa_bus_counts *counts = &bus->counts;
    bool waited = bus->def.protocol->reply && !bus->answered;
    counts->short_replies += waited && bus->bytes_heard > 0;
    counts->missing_replies += waited && bus->bytes_heard == 0;
    bus->asked = (uint8_t)(counts->sends % (uint32_t)bus->def.map->count);
    bus->bytes_heard = 0;
    bus->answered = bus->failed = false;
}

hexa_status hx_bus_send(hexa_bus *bus, hx_bus_tick *tick) {
    bool is_on = false;
    tick->resends_power = bus->counts.sends % RESEND_PERIOD == 0;
    for (int j = 0; j < bus->def.map->count; j++) {
        bool powered = tick->values[j] != HEXA_BUS_LIMP;
        tick->resends_power |= powered != bus->powered[j];
        bus->powered[j] = powered;
        is_on |= powered;
    }
    tick->resends_power |= !is_on;
    ask_next(bus);
    bus->def.protocol->send(bus, tick);
    bus->was_on = is_on;
    bus->counts.sends++;
    bus->counts.silence = bus->failed || bus->counts.replies > 0 ? bus->counts.silence + 1 : 0;
    return bus->failed ? hx_fail(HEXA_ERROR_IO, "bus", "could not be written to") : HEXA_OK;
}

hexa_status hexa_bus_send(hexa_bus *bus, const uint16_t *values, int channel_count) {
    HX_REQUIRE(bus);
    hx_bus_tick tick;
    for (int j = 0; j < bus->def.map->count; j++) {
        const hexa_servo_output *servo = &bus->def.map->servos[j];
        HX_TRY(hx_check(!values || servo->channel < channel_count, "channel_count",
                        "must be above every channel", channel_count));
        uint16_t value = values ? values[servo->channel] : HEXA_BUS_LIMP;
        tick.values[j] = value == HEXA_BUS_LIMP ? value : hx_servo_clamp(servo, value);
    }
    return hx_bus_send(bus, &tick);
}

static void take_reply(hexa_bus *bus, hx_reply reply) {
    int joint = bus->def.map->count - 1;
    while (joint >= 0 && bus->def.map->servos[joint].channel != reply.channel) {
        joint--;
    }
    if (reply.kind == HX_REPLY_CORRUPT || joint < 0) {
        bus->counts.corrupt_replies++;
        bus->answered = true;
        return;
    }
    bus->counts.replies++;
    bus->counts.late_replies += joint != bus->asked || bus->answered;
    bus->counts.alarms += reply.alarm;
    bus->counts.silence = 0;
    bus->answered = bus->answered || joint == bus->asked;
    bus->readings[joint] = (int16_t)reply.value;
    bus->latest = (int8_t)joint;
}

// Every byte is tried as the end of a reply, so noise spoils only the reply that it hits.
hexa_status hexa_bus_receive(hexa_bus *bus, const uint8_t *bytes, size_t count) {
    HX_REQUIRE(bus);
    HX_REQUIRE(bytes);
    for (size_t i = 0; i < count && bus->def.protocol->reply; i++) {
        bus->newest = (uint8_t)((bus->newest + 1) % HX_WINDOW);
        bus->window[bus->newest] = bus->window[bus->newest + HX_WINDOW] = bytes[i];
        bus->bytes_heard = (uint8_t)(bus->bytes_heard + (bus->bytes_heard < UINT8_MAX));
        hx_reply reply = bus->def.protocol->reply(bus);
        if (reply.kind != HX_REPLY_NONE) {
            take_reply(bus, reply);
        }
    }
    return HEXA_OK;
}

hexa_status hexa_bus_get_angle(const hexa_bus *bus, int joint, double *angle) {
    HX_REQUIRE(bus);
    HX_REQUIRE(angle);
    HX_TRY(hx_check_index("joint", joint, bus->def.map->count));
    if (bus->readings[joint] == HX_NO_READING) {
        return hx_fail_value(HEXA_ERROR_STATE, "joint", "has reported no angle", joint);
    }
    *angle = hx_servo_angle(&bus->def.map->servos[joint], bus->readings[joint]);
    return HEXA_OK;
}

hexa_status hexa_bus_get_counts(const hexa_bus *bus, hexa_bus_counts *counts) {
    HX_REQUIRE(bus);
    HX_REQUIRE(counts);
    *counts = bus->counts;
    return HEXA_OK;
}

#include "servo/decoder.h"

#include <stdlib.h>
#include <string.h>

static bool is(const decoder *own, const char *bus) {
    return strcmp(own->bus, bus) == 0;
}

decoder decoder_start(const char *bus) {
    decoder own = {.bus = bus, .asked = -1};
    for (int board = 0; board < 2; board++) {
        own.registers[board][0] = 0x11; // asleep
        own.registers[board][0xFE] = 30;
        for (int led = 0; led < 16; led++) {
            own.registers[board][9 + 4 * led] = 0x10;
        }
    }
    return own;
}

static void set_pulse(decoder *own, int channel, double microseconds) {
    own->on[channel] = microseconds > 0;
    own->goals[channel] = microseconds > 0 ? microseconds : own->goals[channel];
}

void decoder_take_i2c(decoder *own, int address, const uint8_t *bytes, size_t count) {
    int board = address - 0x40;
    if (board < 0 || board > 1 || count == 0) {
        return;
    }
    uint8_t *r = own->registers[board];
    uint8_t pointer = bytes[0];
    for (size_t i = 1; i < count; i++) {
        r[pointer] = pointer != 0xFE || (r[0] & 0x10) ? bytes[i] : r[pointer];
        pointer += r[0] & 0x20 ? 1 : 0;
    }
    for (int led = 0; led < 16; led++) {
        const uint8_t *at = &r[6 + 4 * led];
        int width = ((at[2] + 256 * at[3]) - (at[0] + 256 * at[1])) & 0xFFF;
        bool off = (r[0] & 0x10) || (at[3] & 0x10);
        set_pulse(own, 16 * board + led, off ? 0 : width * (r[0xFE] + 1) / 25.0);
    }
}

// Each of these looks at what is pending, and returns how many bytes it has done with.

static size_t take_maestro(decoder *own, const uint8_t *p, size_t count) {
    if (count > 1 && (p[count - 1] & 0x80)) {
        return count - 1;
    }
    size_t length = p[0] == 0x84 ? 4 : p[0] == 0x90 ? 2 : 1;
    if (count == 4) {
        set_pulse(own, p[1], (p[2] + 128 * p[3]) / 4.0);
    } else if (count == 2 && length == 2) {
        own->asked = p[1];
    }
    return count == length ? count : 0;
}

static size_t take_ssc32(decoder *own, const uint8_t *p, size_t count) {
    if (p[count - 1] != '\r') {
        return 0;
    }
    char line[sizeof own->pending + 1] = {0};
    memcpy(line, p, count);
    if (strncmp(line, "QP", 2) == 0) {
        own->asked = (int)(strtoul(line + 2, NULL, 10) % 32);
    }
    for (char *at = strchr(line, '#'); at; at = strchr(at, '#')) {
        long channel = strtol(at + 1, &at, 10);
        long pulse = *at == 'P' ? strtol(at + 1, &at, 10) : -1;
        if (channel >= 0 && channel < 32 && (pulse == 0 || (pulse >= 500 && pulse <= 2500))) {
            set_pulse(own, (int)channel, (double)pulse);
        }
    }
    return count;
}

static uint8_t checksum(const uint8_t *p, size_t count) {
    int left = 255;
    while (count-- > 0) {
        left -= *p++;
    }
    return (uint8_t)left;
}

// By long division, a bit at a time.
static unsigned crc(const uint8_t *p, size_t count) {
    unsigned rest = 0;
    for (size_t bit = 0; bit < 8 * count + 16; bit++) {
        rest = rest << 1 | (bit < 8 * count ? p[bit / 8] >> (7 - bit % 8) & 1 : 0);
        rest ^= rest & 0x10000 ? 0x18005 : 0;
    }
    return rest;
}

static size_t take_lx(decoder *own, const uint8_t *p, size_t count) {
    if (p[0] != 0x55 || (count > 1 && p[1] != 0x55) || (count > 3 && (p[3] < 3 || p[3] > 7))) {
        return 1;
    }
    if (count < 4 || count < p[3] + 3U) {
        return 0;
    }
    if (checksum(p + 2, p[3]) != p[p[3] + 2]) {
        return 1;
    }
    if (p[4] == 1 && p[3] == 7) {
        own->goals[p[2]] = p[5] + 256 * p[6];
        own->on[p[2]] = true;
    } else if (p[4] == 31 && p[3] == 4) {
        own->on[p[2]] = p[5];
    } else if (p[4] == 28) {
        own->asked = p[2];
    }
    return p[3] + 3U;
}

static void obey_dynamixel(decoder *own, int id, int instruction, int address, size_t width,
                           const uint8_t *data, size_t count) {
    int torque = is(own, "dynamixel2") ? 64 : is(own, "sts") ? 0x28 : 0x18;
    int goal = is(own, "dynamixel2") ? 116 : is(own, "sts") ? 0x2A : 0x1E;
    int present = is(own, "dynamixel2") ? 132 : is(own, "sts") ? 0x38 : 0x24;
    size_t word = is(own, "dynamixel2") ? 4 : 2;
    if (instruction == 2 && address == present && width == word) {
        own->asked = id;
    }
    for (size_t i = 0; instruction == 0x83 && id == 254 && i + width < count; i += width + 1) {
        if (address == goal && width == word) {
            own->goals[data[i]] = data[i + 1] + 256 * data[i + 2];
        } else if (address == torque && width == 1) {
            own->on[data[i]] = data[i + 1];
        }
    }
}

static size_t take_dynamixel1(decoder *own, const uint8_t *p, size_t count) {
    if (p[0] != 0xFF || (count > 1 && p[1] != 0xFF) || (count > 3 && (p[2] == 0xFF || p[3] < 4))) {
        return 1;
    }
    if (count < 4 || count < p[3] + 4U) {
        return 0;
    }
    if (checksum(p + 2, p[3] + 1U) != p[p[3] + 3]) {
        return 1;
    }
    obey_dynamixel(own, p[2], p[4], p[5], p[6], p + 7, p[3] - 4U);
    return p[3] + 4U;
}

static size_t take_dynamixel2(decoder *own, const uint8_t *p, size_t count) {
    if (memcmp(p, "\xFF\xFF\xFD", count < 4 ? count : 4) != 0 ||
        (count > 6 && (p[6] || p[5] < 7))) {
        return 1;
    }
    if (count < 7 || count < p[5] + 7U) {
        return 0;
    }
    if (crc(p, p[5] + 5U) != p[p[5] + 5] + 256U * p[p[5] + 6]) {
        return 1;
    }
    obey_dynamixel(own, p[4], p[7], p[8] + 256 * p[9], p[10] + 256U * p[11], p + 12, p[5] - 7U);
    return p[5] + 7U;
}

void decoder_take(decoder *own, uint8_t byte) {
    size_t (*take)(decoder *, const uint8_t *, size_t) = is(own, "maestro")      ? take_maestro
                                                         : is(own, "ssc32")      ? take_ssc32
                                                         : is(own, "lx")         ? take_lx
                                                         : is(own, "dynamixel2") ? take_dynamixel2
                                                                                 : take_dynamixel1;
    own->pending_count %= sizeof own->pending;
    own->pending[own->pending_count++] = byte;
    for (size_t done = 1; done > 0 && own->pending_count > 0;) {
        done = take(own, own->pending, own->pending_count);
        own->pending_count -= done;
        memmove(own->pending, own->pending + done, own->pending_count);
    }
}

static size_t copy(uint8_t *to, const uint8_t *from, size_t count) {
    memcpy(to, from, count);
    return count;
}

size_t decoder_reply(decoder *own, int position, uint8_t *bytes) {
    uint8_t id = (uint8_t)own->asked;
    uint8_t low = (uint8_t)position;
    uint8_t high = (uint8_t)(position >> 8);
    int pulse = own->on[id] ? (int)own->goals[id] : 0;
    own->asked = -1;
    if (is(own, "maestro")) {
        return copy(bytes, (uint8_t[]){(uint8_t)(4 * pulse), (uint8_t)(pulse / 64)}, 2);
    }
    if (is(own, "ssc32")) {
        return copy(bytes, (uint8_t[]){(uint8_t)(pulse / 10)}, 1);
    }
    if (is(own, "dynamixel2")) {
        copy(bytes, (uint8_t[]){0xFF, 0xFF, 0xFD, 0, id, 8, 0, 0x55, 0, low, high, 0, 0}, 13);
        unsigned sum = crc(bytes, 13);
        return 13 + copy(bytes + 13, (uint8_t[]){(uint8_t)sum, (uint8_t)(sum >> 8)}, 2);
    }
    copy(bytes,
         is(own, "lx") ? (uint8_t[]){0x55, 0x55, id, 5, 28, low, high}
                       : (uint8_t[]){0xFF, 0xFF, id, 4, 0, low, high},
         7);
    bytes[7] = checksum(bytes + 2, 5);
    return 8;
}

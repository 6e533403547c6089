#include "io/world/envelope.h"

#include <hexa/save.h>
#include <string.h>

#include "base/check.h"
#include "physics/save/framing.h"

#define VERSION 1
#define CRC_POLYNOMIAL 0xEDB88320U

enum {
    VERSION_AT = 8,
    SIZE_AT = 12,
    WORD = 4
};

// A transfer as text would change the line ending.
static const char MAGIC[VERSION_AT] = {'H', 'E', 'X', 'A', 'W', 'D', '\r', '\n'};

// CRC-32, as in zip and PNG. Row k of the table gives the effect of a byte with k more after it.
static uint32_t checksum_of(const unsigned char *bytes, size_t size) {
    uint32_t table[WORD][256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t rest = byte;
        for (int bit = 0; bit < 8 * WORD; bit++) {
            rest = rest >> 1U ^ (rest & 1U ? CRC_POLYNOMIAL : 0);
            table[bit / 8][byte] = rest;
        }
    }
    uint32_t crc = UINT32_MAX;
    size_t at = 0;
    for (; at + WORD <= size; at += WORD) {
        crc ^= (uint32_t)hx_get_little_endian(bytes + at, WORD);
        crc = table[3][crc & 0xFFU] ^ table[2][crc >> 8U & 0xFFU] ^ table[1][crc >> 16U & 0xFFU] ^
              table[0][crc >> 24U];
    }
    for (; at < size; at++) {
        crc = crc >> 8U ^ table[0][(crc ^ bytes[at]) & 0xFFU];
    }
    return ~crc;
}

void hx_envelope_seal(unsigned char *bytes, size_t size) {
    size_t summed = size - HX_ENVELOPE_TAIL;
    memcpy(bytes, MAGIC, sizeof MAGIC);
    hx_put_little_endian(bytes + VERSION_AT, VERSION, WORD);
    hx_put_little_endian(bytes + SIZE_AT, size, WORD);
    hx_put_little_endian(bytes + summed, checksum_of(bytes, summed), WORD);
}

hexa_status hx_envelope_check(const unsigned char *bytes, size_t size) {
    if (size == 0 || memcmp(bytes, MAGIC, size < sizeof MAGIC ? size : sizeof MAGIC) != 0) {
        return hx_fail(HEXA_ERROR_FORMAT, "", "is not a saved world");
    }
    if (size > HEXA_MAX_SAVE_SIZE) {
        return hx_fail_value(HEXA_ERROR_LIMIT, "", "is over HEXA_MAX_SAVE_SIZE", (double)size);
    }
    if (size < HX_ENVELOPE_HEAD + HX_ENVELOPE_TAIL ||
        size < hx_get_little_endian(bytes + SIZE_AT, WORD)) {
        return hx_fail_value(HEXA_ERROR_FORMAT, "", "is cut short", (double)size);
    }
    if (size > hx_get_little_endian(bytes + SIZE_AT, WORD)) {
        return hx_fail_value(HEXA_ERROR_FORMAT, "", "has more bytes than were saved", (double)size);
    }
    size_t summed = size - HX_ENVELOPE_TAIL;
    if (hx_get_little_endian(bytes + summed, WORD) != checksum_of(bytes, summed)) {
        return hx_fail(HEXA_ERROR_FORMAT, "", "is damaged: its checksum is wrong");
    }
    uint64_t version = hx_get_little_endian(bytes + VERSION_AT, WORD);
    return version == VERSION ? HEXA_OK
                              : hx_fail_value(HEXA_ERROR_UNSUPPORTED, "version",
                                              "needs a later release", (double)version);
}

// The far end of each bus, as its maker describes it. It shares no code with the library.
#ifndef HEXA_TESTS_SERVO_DECODER_H
#define HEXA_TESTS_SERVO_DECODER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DECODER_CHANNELS 256
#define DECODER_LONGEST_REPLY 16

typedef struct decoder {
    const char *bus;
    double goals[DECODER_CHANNELS]; // microseconds or ticks
    bool on[DECODER_CHANNELS];
    int asked; // the channel that owes a reply, or -1
    uint8_t pending[512];
    size_t pending_count;
    uint8_t registers[2][256]; // of two PCA9685
} decoder;

decoder decoder_start(const char *bus);

// Takes a byte of a serial line, or a whole message on I2C.
void decoder_take(decoder *own, uint8_t byte);
void decoder_take_i2c(decoder *own, int address, const uint8_t *bytes, size_t count);

// Writes the reply that is owed, for a servo at `position`, and returns its length.
size_t decoder_reply(decoder *own, int position, uint8_t *bytes);

#endif

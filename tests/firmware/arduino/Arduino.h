// A stand-in for the little of the Arduino core that the sketches use. It counts what they send.
#ifndef HEXA_TESTS_ARDUINO_H
#define HEXA_TESTS_ARDUINO_H

#include <stddef.h>
#include <stdint.h>

enum {
    LOW,
    HIGH,
    OUTPUT = 1,
    A0 = 26
};

struct Board {
    uint32_t micros;
    int key;       // that waits on the console, or 0
    uint32_t sent; // a sum of all that has gone to the servos
    int printed_lines;
};
extern Board board;

inline unsigned long micros() {
    return board.micros;
}
inline void pinMode(int, int) {
}
inline void digitalWrite(int, int) {
}
inline int analogRead(int) {
    return 512;
}

class Stream {
  public:
    bool is_console;

    void begin(long) {
    }
    void flush() {
    }
    int available() const {
        return is_console && board.key != 0;
    }
    int read() {
        int key = board.key;
        board.key = 0;
        return key;
    }
    size_t write(const uint8_t *bytes, size_t count) {
        for (size_t i = 0; i < count; i++) {
            board.sent += bytes[i] * (uint32_t)(i + 1);
        }
        return count;
    }
    template <typename Value> void print(Value) {
    }
    template <typename Value> void println(Value) {
        board.printed_lines++;
    }
};
extern Stream Serial, Serial1;

void setup();
void loop();

#endif

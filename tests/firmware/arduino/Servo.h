#ifndef HEXA_TESTS_SERVO_H
#define HEXA_TESTS_SERVO_H

#include "Arduino.h"

class Servo {
    bool is_attached = false;

  public:
    void attach(int, int, int) {
        is_attached = true;
    }
    void detach() {
        is_attached = false;
    }
    bool attached() const {
        return is_attached;
    }
    void writeMicroseconds(int value) const {
        board.sent += is_attached ? (uint32_t)(value * value) : 0;
    }
};

#endif

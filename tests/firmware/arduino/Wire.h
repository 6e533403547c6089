#ifndef HEXA_TESTS_WIRE_H
#define HEXA_TESTS_WIRE_H

#include "Arduino.h"

class TwoWire : public Stream {
  public:
    void begin() {
    }
    void setClock(uint32_t) {
    }
    void beginTransmission(uint8_t) {
    }
    uint8_t endTransmission() {
        return 0;
    }
};
extern TwoWire Wire;

#endif

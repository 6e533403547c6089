// Hobby servos on PCA9685 boards: channels 0 to 15 at address 0x40, and 16 to 31 at 0x41.
// In a serial terminal, hold W, S, A, D, Q or E to walk. Z sits, and R relaxes.
#include <HexaRobot.h>
#include <Wire.h>

// To watch the battery, wire it to this pin through a divider, and set both figures.
const int BATTERY_PIN = A0;
const double VOLTS_A_COUNT = 0;
const double LEAST_VOLTS = 6.4;

HexaRobot<> robot(Serial);

static bool send(void *, int address, const uint8_t *bytes, size_t count) {
    Wire.beginTransmission((uint8_t)address);
    Wire.write(bytes, count);
    return Wire.endTransmission() == 0;
}

void setup() {
    Serial.begin(115200);
    Wire.begin();
    Wire.setClock(400000);
    robot.def.bus.protocol = hexa_protocol_pca9685();
    robot.def.bus.write = send;
    robot.def.min_voltage = LEAST_VOLTS;
    robot.begin();
}

void loop() {
    robot.readKeys();
    robot.update(VOLTS_A_COUNT * analogRead(BATTERY_PIN));
}

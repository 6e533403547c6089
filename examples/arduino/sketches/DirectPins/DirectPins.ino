// Hobby servos on the board's own pins. Its Servo library must manage as many as the robot has.
// In a serial terminal, hold W, S, A, D, Q or E to walk. Z sits, and R relaxes.
#include <HexaRobot.h>
#include <Servo.h>

// For each channel.
const uint8_t PINS[] = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19};

HexaRobot<> robot(Serial);
Servo servos[sizeof PINS];

static bool send(void *, int channel, const uint8_t *bytes, size_t count) {
    if (channel >= (int)sizeof PINS) {
        return false;
    }
    Servo &servo = servos[channel];
    if (count == 0) {
        if (servo.attached()) {
            servo.detach();
        }
        return true;
    }
    if (!servo.attached()) {
        servo.attach(PINS[channel], 500, 2500);
    }
    servo.writeMicroseconds(bytes[0] | bytes[1] << 8);
    return true;
}

void setup() {
    Serial.begin(115200);
    robot.def.bus.write = send;
    robot.begin();
}

void loop() {
    robot.readKeys();
    robot.update();
}

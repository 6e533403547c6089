// Dynamixel AX-12 servos on Serial1, through a half-duplex adapter. For others, change the protocol
// and the baud rate, and write a robot.c with their ticks.
// In a serial terminal, hold W, S, A, D, Q or E to walk. Z sits, and R relaxes.
#include <HexaRobot.h>

const long BAUD = 1000000;
const int DIRECTION_PIN = -1; // high while sending, for an adapter that needs to be told

HexaRobot<> robot(Serial);

static void setDirection(int level) {
    if (DIRECTION_PIN >= 0) {
        pinMode(DIRECTION_PIN, OUTPUT);
        digitalWrite(DIRECTION_PIN, level);
    }
}

static bool send(void *, int, const uint8_t *bytes, size_t count) {
    setDirection(HIGH);
    size_t sent = Serial1.write(bytes, count);
    Serial1.flush();
    setDirection(LOW);
    return sent == count;
}

void setup() {
    Serial.begin(115200);
    Serial1.begin(BAUD);
    robot.def.bus.protocol = hexa_protocol_dynamixel1();
    robot.def.bus.write = send;
    robot.begin();
}

void loop() {
    robot.readKeys();
    robot.listen(Serial1);
    robot.update();
}

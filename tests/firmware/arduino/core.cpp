// Runs a sketch. It fails unless the robot moves while W is held, and is still once it is let go.
#include "Wire.h"

Board board;
Stream Serial = {true}, Serial1 = {false};
TwoWire Wire;

// The sum of what is sent over 144 ticks, in which each bus repeats its reminders and questions.
static uint32_t run(int key) {
    board.sent = 0;
    for (int tick = 0; tick < 144; tick++) {
        board.micros += 20000;
        board.key = key;
        loop();
    }
    return board.sent;
}

static bool moves(int key) {
    run(key);
    run(key);
    uint32_t first = run(key);
    return run(key) != first;
}

int main() {
    setup();
    return !moves('w') || moves(0) || board.printed_lines > 0;
}

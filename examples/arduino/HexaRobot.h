// A pilot for a sketch: it keeps the ticks, takes orders as letters, and prints what goes wrong.
#ifndef HEXA_ROBOT_FOR_ARDUINO_H
#define HEXA_ROBOT_FOR_ARDUINO_H

#if defined(__AVR__)
#error "libhexa needs a 32-bit board: an AVR has too little RAM, and no doubles."
#endif

#include <Arduino.h>
#include <hexa/pilot.h>

// In the sketch's robot.c, which `examples/run walk --emit-c robot.c` writes.
extern "C" const hexa_gait_def robot_configure_gait;
extern "C" const hexa_servo_map robot_configure_map;

template <int LEGS = 6, int JOINTS = 3> class HexaRobot {
  public:
    // Change these before begin(), and `orders` at any time.
    hexa_pilot_def def = hexa_pilot_def_default();
    hexa_orders orders = hexa_orders_default();
    hexa_pilot_state state = {}; // as of the last tick

    explicit HexaRobot(Stream &stream) : console(stream) {
        def.gait = &robot_configure_gait;
        def.bus.map = &robot_configure_map;
    }

    // If this fails it prints why, and the robot never moves.
    bool begin() {
        last_tick = micros();
        period = (uint32_t)(1e6 * def.bus.tick);
        return check(hexa_pilot_init(memory, sizeof memory, &def, &pilot)) &&
               check(hexa_pilot_get_state(pilot, &state));
    }

    // Passes `orders` on. Call it at least once in each def.timeout, or the robot stands still.
    void obey() {
        if (pilot) {
            check(hexa_pilot_order(pilot, &orders));
        }
    }

    // Hold W or S to walk, A or D to turn and Q or E to step aside. X stops, Z sits or stands, and
    // R relaxes or wakes.
    void readKeys() {
        while (pilot && console.available() > 0) {
            int key = console.read();
            if (key > ' ') {
                press(key | ' ');
            }
        }
    }

    // Takes the replies of a serial bus.
    void listen(Stream &line) {
        while (pilot && line.available() > 0) {
            uint8_t byte = (uint8_t)line.read();
            hexa_bus_receive(state.bus, &byte, 1);
        }
    }

    // Call it as often as you can: it ticks when it is time to, and returns whether it did.
    bool update(double voltage = 0, const hexa_gait_senses *senses = nullptr) {
        uint32_t late = (uint32_t)micros() - last_tick;
        if (!pilot || late < period) {
            return false;
        }
        last_tick += late < 2 * period ? period : late;
        hexa_pilot_state before = state;
        hexa_status status = hexa_pilot_tick(pilot, senses, voltage);
        check(status == last_status ? HEXA_OK : status);
        last_status = status;
        hexa_pilot_get_state(pilot, &state);
        report(before);
        return true;
    }

  private:
    Stream &console;
    hexa_pilot *pilot = nullptr;
    hexa_status last_status = HEXA_OK;
    uint32_t last_tick = 0, period = 0; // microseconds
    int faults_told = 0;
    double memory[HEXA_PILOT_SIZE(LEGS, JOINTS) / sizeof(double)];

    bool check(hexa_status status) {
        if (status != HEXA_OK) {
            console.print(hexa_error_last()->field);
            console.print(" ");
            console.println(hexa_error_last()->reason);
        }
        return status == HEXA_OK;
    }

    // It walks at half its top speed.
    void press(int key) {
        hexa_gait_velocity way = {(double)((key == 'w') - (key == 's')),
                                  (double)((key == 'q') - (key == 'e')),
                                  (double)((key == 'a') - (key == 'd'))};
        hexa_gait_get_top_velocity(state.gait, way, &way);
        orders.velocity = {way.vx / 2, way.vy / 2, way.wz / 2};
        orders.sit = orders.sit != (key == 'z');
        orders.relax = orders.relax != (key == 'r');
        obey();
    }

    void tell(bool holds, bool held, const char *text) {
        if (holds && !held) {
            console.println(text);
        }
    }

    void report(const hexa_pilot_state &before) {
        tell(state.low_voltage, before.low_voltage, "The battery is low.");
        tell(state.line_cut, before.line_cut, "The servos have stopped answering.");
        tell(state.clamped > 0, before.clamped > 0, "A servo is at the end of its travel.");
        hexa_watch_state watched = {};
        hexa_watch_get_state(state.watch, &watched);
        for (hexa_fault fault; faults_told < watched.fault_count; faults_told++) {
            if (hexa_watch_get_fault(state.watch, faults_told, &fault) == HEXA_OK) {
                console.print(hexa_fault_name(fault.kind));
                console.print(", leg ");
                console.println(fault.leg);
            }
        }
    }
};

#endif

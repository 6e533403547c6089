// Switching the servos off on every way out: a return, an exit, a signal or a crash.
#include <signal.h>
#include <stdlib.h>

#include "drive/drive.h"

#define REPEATS 3 // since a message can be lost

static double memory[HEXA_BUS_SIZE / sizeof(double)];
static hexa_bus *bus; // of its own, since a signal may come in the middle of a tick

static void switch_off(void) {
    for (int i = 0; i < REPEATS; i++) {
        (void)hexa_bus_send(bus, NULL, 0);
    }
    controls_close();
}

static void on_fatal_signal(int number) {
    switch_off();
    (void)raise(number);
}

static void catch_once(int number) {
    struct sigaction action = {.sa_handler = on_fatal_signal, .sa_flags = (int)SA_RESETHAND};
    (void)sigaction(number, &action, NULL);
}

void shutdown_on_any_exit(drive_robot *robot) {
    static const int fatal[] = {SIGHUP, SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGPIPE};
    example_require(hexa_bus_init(memory, sizeof memory, &robot->bus, &bus));
    (void)atexit(switch_off);
    for (size_t i = 0; i < sizeof fatal / sizeof fatal[0]; i++) {
        catch_once(fatal[i]);
    }
    (void)signal(SIGTSTP, SIG_IGN); // which would leave it in mid-stride
    example_catch_interrupts();
}

void shutdown_on_interrupt(void) {
    catch_once(SIGINT);
    catch_once(SIGTERM);
}

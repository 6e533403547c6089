// An example in a real window, on an X server of the test's own, worked by xdotool.
#ifndef HEXA_TESTS_SCREEN_H
#define HEXA_TESTS_SCREEN_H

#include <sys/types.h>

#include "support/program.h"

#define SCREEN_WIDTH 320
#define SCREEN_HEIGHT 240

typedef struct test_screen {
    pid_t server;
    pid_t example;
    int display;
    long window;
} test_screen;

// Starts hexa-NAME with --json and these options in the scratch folder, and waits until its window
// has the keyboard. Skips the test without the viewer, Xvfb or xdotool.
test_screen screen_open(const char *name, const char *options);

// Runs an xdotool command, such as "key w".
void screen_do(const test_screen *screen, const char *command);

// Wait until the window's title gives at least this time, or says "paused", and return its time.
double screen_wait_until(const test_screen *screen, double time);
double screen_wait_for_pause(const test_screen *screen);

// Presses Escape, and collects the exit status and the summary.
program_run screen_close(test_screen *screen);

#endif

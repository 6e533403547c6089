#include "examples/screen.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support/files.h"
#include "support/support.h"

#define PATIENCE 90 // s

// The process ends with the test, however that ends.
static pid_t start(const char *command) {
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        (void)prctl(PR_SET_PDEATHSIG, SIGTERM);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    return child;
}

static void start_server(test_screen *screen) {
    int ends[2];
    assert_equal(pipe(ends), 0);
    char text[256];
    (void)snprintf(text, sizeof text,
                   "exec Xvfb -displayfd %d -nolisten tcp -noreset -screen 0 %dx%dx24 2>/dev/null",
                   ends[1], SCREEN_WIDTH, SCREEN_HEIGHT);
    screen->server = start(text);
    (void)close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    assert_true(answer && fgets(text, sizeof text, answer));
    screen->display = (int)strtol(text, NULL, 10);
    (void)fclose(answer);
}

// Returns whether xdotool succeeded, and the first line that it printed.
static bool ask(const test_screen *screen, const char *command, char *line, int size) {
    char whole[512];
    (void)snprintf(whole, sizeof whole, "DISPLAY=:%d xdotool %s 2>/dev/null", screen->display,
                   command);
    FILE *answer = popen(whole, "r");
    assert_true(answer != NULL);
    if (!fgets(line, size, answer)) {
        line[0] = '\0';
    }
    return pclose(answer) == 0;
}

void screen_do(const test_screen *screen, const char *command) {
    char line[256];
    assert_true(ask(screen, command, line, sizeof line));
}

static void wait_a_moment(const test_screen *screen, time_t since) {
    if (time(NULL) - since > PATIENCE || waitpid(screen->example, NULL, WNOHANG) != 0) {
        fail_at(HERE, "the window does not answer: %s",
                read_whole_file(scratch_path(".err"), NULL));
    }
    (void)nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
}

test_screen screen_open(const char *name, const char *options) {
#ifndef HEXA_HAS_VIEWER
    cr_skip_test("needs the viewer");
#endif
    if (system("command -v Xvfb >/dev/null && command -v xdotool >/dev/null") != 0) {
        cr_skip_test("needs Xvfb and xdotool");
    }
    test_screen screen = {0};
    start_server(&screen);
    // SDL never shuts down D-Bus, which a sanitized build would report as the example's leak.
    (void)scratch_text(".leaks", "leak:libdbus-1.so\n");
    assert_equal(setenv("LSAN_OPTIONS", "suppressions=.leaks:print_suppressions=0", 1), 0);
    char text[4096];
    (void)snprintf(text, sizeof text,
                   "cd '%s' && exec env DISPLAY=:%d SDL_VIDEODRIVER=x11 '%s/examples/hexa-%s' "
                   "--json --size %dx%d %s >.out 2>.err",
                   scratch_path(""), screen.display, HEXA_BUILD_DIR, name, SCREEN_WIDTH,
                   SCREEN_HEIGHT, options);
    screen.example = start(text);
    for (time_t since = time(NULL); !ask(&screen, "search --name '^hexa .*: '", text, 64);) {
        wait_a_moment(&screen, since);
    }
    screen.window = strtol(text, NULL, 10);
    (void)snprintf(text, sizeof text, "windowfocus --sync %ld", screen.window);
    screen_do(&screen, text);
    return screen;
}

static double wait_for_title(const test_screen *screen, double least_time, const char *part) {
    char command[64];
    (void)snprintf(command, sizeof command, "getwindowname %ld", screen->window);
    for (time_t since = time(NULL);; wait_a_moment(screen, since)) {
        char title[256];
        const char *colon = ask(screen, command, title, sizeof title) ? strchr(title, ':') : NULL;
        if (colon && strtod(colon + 1, NULL) >= least_time && strstr(title, part)) {
            return strtod(colon + 1, NULL);
        }
    }
}

double screen_wait_until(const test_screen *screen, double time) {
    return wait_for_title(screen, time, "");
}

double screen_wait_for_pause(const test_screen *screen) {
    return wait_for_title(screen, 0, "paused");
}

program_run screen_close(test_screen *screen) {
    screen_do(screen, "key Escape");
    int status = 0;
    assert_equal(waitpid(screen->example, &status, 0), screen->example);
    (void)kill(screen->server, SIGTERM);
    (void)waitpid(screen->server, NULL, 0);
    return program_collect(status);
}

#include "common/report.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define PROGRESS_DELAY 0.5
#define PROGRESS_PERIOD 0.1
#define SUMMARY_INDENT 24
#define SUMMARY_WIDTH 100

static const char *program_name = "example";

static struct {
    bool started;
    bool shown;
    double start;
    double next;
} progress;

// Whichever way the program ends, a report that was lost is a failure.
static void check_standard_output(void) {
    errno = EIO;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        example_warn("cannot write standard output: %s", strerror(errno));
        _exit(EXAMPLE_FAILED);
    }
}

void example_start(const char *name) {
    program_name = name;
    (void)atexit(check_standard_output);
    (void)signal(SIGXFSZ, SIG_IGN); // so that a limit on a file's size fails like a full disk
}

static void erase_progress(void) {
    if (progress.shown) {
        (void)fputs("\r\033[K", stderr);
        progress.shown = false;
    }
}

char *example_make_printable(char *text) {
    for (char *at = text; *at; at++) {
        *at = (char)((unsigned char)*at < ' ' || *at == '\x7f' ? ' ' : *at);
    }
    return text;
}

// A path or a value may hold a newline, and a message is one line.
static void print_line(char *text) {
    erase_progress();
    (void)fprintf(stderr, "%s: %s\n", program_name, example_make_printable(text));
}

void example_warn(const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    print_line(text);
}

void example_refuse(const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    print_line(text);
    exit(EXAMPLE_REFUSED);
}

void *example_resize(void *array, size_t count, size_t item_size) {
    void *resized = count < SIZE_MAX / item_size ? realloc(array, count * item_size + 1) : NULL;
    if (!resized) {
        example_warn("out of memory");
        exit(EXAMPLE_FAILED);
    }
    return resized;
}

double example_clock(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void example_progress(double done, double total, const char *unit) {
    double now = example_clock();
    if (!progress.started) {
        progress.started = true;
        progress.start = now;
        progress.next = isatty(STDERR_FILENO) ? now + PROGRESS_DELAY : HUGE_VAL;
    }
    if (now < progress.next || done <= 0) {
        return;
    }
    (void)fprintf(stderr, "\r\033[K%s: %.0f%%, %.0f of %.0f %s, about %.0f s to go", program_name,
                  100 * done / total, done, total, unit,
                  (now - progress.start) * (total - done) / done);
    progress.shown = true;
    progress.next = now + PROGRESS_PERIOD;
}

void example_progress_end(void) {
    erase_progress();
    progress.started = false;
}

static void format_value(const cJSON *item, char *text, size_t size) {
    if (cJSON_IsNumber(item)) {
        (void)snprintf(text, size, fabs(item->valuedouble) < 1e4 ? "%.4g" : "%.0f",
                       item->valuedouble);
    } else if (cJSON_IsBool(item)) {
        (void)snprintf(text, size, "%s", cJSON_IsTrue(item) ? "yes" : "no");
    } else if (cJSON_IsString(item)) {
        (void)snprintf(text, size, "%s", item->valuestring);
        example_make_printable(text);
    } else {
        char *json = cJSON_IsNull(item) ? NULL : cJSON_PrintUnformatted(item);
        (void)snprintf(text, size, "%s", json ? json : "none");
        cJSON_free(json);
    }
}

static void print_members(const cJSON *group) {
    int column = SUMMARY_INDENT;
    for (const cJSON *item = group->child; item; item = item->next) {
        char value[512];
        format_value(item, value, sizeof value);
        const char *name = item->string ? item->string : "";
        int width = (int)(strlen(name) + strlen(value)) + 3;
        if (item != group->child && column + width > SUMMARY_WIDTH) {
            column = printf("\n%*s", SUMMARY_INDENT, "") - 1;
        }
        column += printf("%s%s%s%s", name, *name ? " " : "", value, item->next ? ", " : "");
    }
}

static void print_list(const cJSON *summary) {
    for (const cJSON *item = summary->child; item; item = item->next) {
        printf("%-*s ", SUMMARY_INDENT - 1, item->string);
        if (item->child) {
            print_members(item);
        } else {
            char value[1024];
            format_value(item, value, sizeof value);
            printf("%s", value);
        }
        printf("\n");
    }
}

void example_print_summary(cJSON *summary, bool json) {
    example_progress_end();
    if (json) {
        char *text = cJSON_PrintUnformatted(summary);
        printf("%s\n", text ? text : "{}");
        cJSON_free(text);
    } else {
        print_list(summary);
    }
    cJSON_Delete(summary);
}

#include "physics/ode_guard.h"

#include <ode/ode.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>

typedef struct ode_guard {
    jmp_buf escape;
    int64_t *warnings;
} ode_guard;

static _Thread_local ode_guard *active_guard;
static _Thread_local bool holds_mesh_lock;
static _Thread_local bool thread_started;

static pthread_once_t start_once = PTHREAD_ONCE_INIT;
static pthread_mutex_t mesh_lock = PTHREAD_MUTEX_INITIALIZER;
static bool process_started;
static dMessageFunction *host_error;
static dMessageFunction *host_debug;
static dMessageFunction *host_message;

// This is the host's own use of ODE, so it gets its handler, or the line that ODE would print.
__attribute__((format(printf, 3, 0))) static void
pass_to_host(dMessageFunction *handler, int number, const char *format, va_list arguments) {
    if (handler) {
        handler(number, format, arguments);
        return;
    }
    (void)fprintf(stderr, "ODE %d: ", number);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
}

// ODE aborts if a fatal handler returns, so jumping out is the only way back.
static void escape_if_guarded(void) {
    if (active_guard) {
        longjmp(active_guard->escape, 1);
    }
}

__attribute__((format(printf, 2, 0))) static void on_error(int number, const char *format,
                                                           va_list arguments) {
    escape_if_guarded();
    pass_to_host(host_error, number, format, arguments);
}

__attribute__((format(printf, 2, 0))) static void on_debug(int number, const char *format,
                                                           va_list arguments) {
    escape_if_guarded();
    pass_to_host(host_debug, number, format, arguments);
}

__attribute__((format(printf, 2, 0))) static void on_message(int number, const char *format,
                                                             va_list arguments) {
    if (active_guard) {
        ++*active_guard->warnings;
    } else {
        pass_to_host(host_message, number, format, arguments);
    }
}

static void start_process(void) {
    host_error = dGetErrorHandler();
    host_debug = dGetDebugHandler();
    host_message = dGetMessageHandler();
    dSetErrorHandler(on_error);
    dSetDebugHandler(on_debug);
    dSetMessageHandler(on_message);
    process_started = dInitODE2(0) != 0;
}

bool hx_ode_start(void) {
    if (!thread_started) {
        thread_started = pthread_once(&start_once, start_process) == 0 && process_started &&
                         dAllocateODEDataForThread((unsigned)dAllocateMaskAll) != 0;
    }
    return thread_started;
}

bool hx_ode_guard(void (*work)(void *context), void *context, int64_t *warnings) {
    if (!hx_ode_start()) {
        return false;
    }
    ode_guard *outer = active_guard;
    ode_guard guard;
    guard.warnings = warnings;
    if (setjmp(guard.escape) != 0) {
        active_guard = outer;
        if (holds_mesh_lock) {
            hx_ode_unlock_meshes();
        }
        return false;
    }
    active_guard = &guard;
    work(context);
    active_guard = outer;
    return true;
}

void hx_ode_lock_meshes(void) {
    pthread_mutex_lock(&mesh_lock);
    holds_mesh_lock = true;
}

void hx_ode_unlock_meshes(void) {
    holds_mesh_lock = false;
    pthread_mutex_unlock(&mesh_lock);
}

#include "base/memory.h"
#include "physics/ode/guard_private.h"

#include <setjmp.h>
#include <stdio.h>

#include "system/threads.h"

typedef struct ode_guard {
    jmp_buf escape;
    int64_t *warnings;
    bool job_failed;
} ode_guard;

static _Thread_local ode_guard *active_guard;

static _Thread_local bool thread_started;

static hx_once start_once = HX_ONCE_INIT;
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

// When the library is unloaded, ODE must keep no pointer into it. This also runs as the process
// ends, when another thread may still be stepping, so ODE is closed only if nothing is alive.
__attribute__((destructor)) static void stop_process(void) {
    if (dGetErrorHandler() == on_error) {
        dSetErrorHandler(host_error);
    }
    if (dGetDebugHandler() == on_debug) {
        dSetDebugHandler(host_debug);
    }
    if (dGetMessageHandler() == on_message) {
        dSetMessageHandler(host_message);
    }
    if (process_started && hx_block_count() == 0) {
        process_started = false;
        dCloseODE();
    }
}

bool hx_ode_start(void) {
    if (!thread_started) {
        hx_run_once(&start_once, start_process);
        thread_started =
            process_started && dAllocateODEDataForThread((unsigned)dAllocateMaskAll) != 0;
    }
    return thread_started;
}

bool hx_ode_guard(void (*work)(void *context), void *context, int64_t *warnings) {
    ode_guard *outer = active_guard;
    ode_guard guard;
    guard.warnings = warnings;
    guard.job_failed = false;
    if (setjmp(guard.escape) != 0) {
        active_guard = outer;
        return false;
    }
    active_guard = &guard;
    work(context);
    active_guard = outer;
    return true;
}

typedef struct stepper_job {
    dThreadedCallFunction *function;
    void *context;
    dCallReleaseeID releasee;
    int result;
} stepper_job;

static void call_job(void *context) {
    stepper_job *job = context;
    job->result = job->function(job->context, 0, job->releasee);
}

static int run_job(void *context, dcallindex_t function, dCallReleaseeID releasee) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): see post_job()
    stepper_job job = {(dThreadedCallFunction *)function, context, releasee, 1};
    active_guard->job_failed |= !hx_ode_guard(call_job, &job, active_guard->warnings);
    return job.result;
}

// On one thread every job has index 0, which leaves the index free to carry its function.
static void post_job(dThreadingImplementationID threading, int *fault, dCallReleaseeID *posted,
                     ddependencycount_t dependencies, dCallReleaseeID dependent, dCallWaitID wait,
                     dThreadedCallFunction *function, void *context, dcallindex_t index,
                     const char *name) {
    dThreadingImplementationGetFunctions(threading)->post_call(
        threading, fault, posted, dependencies, dependent, wait, index == 0 ? run_job : function,
        context, index == 0 ? (dcallindex_t)function : index, name);
}

dThreadingFunctionsInfo hx_ode_guarded_jobs(dThreadingImplementationID threading) {
    dThreadingFunctionsInfo functions = *dThreadingImplementationGetFunctions(threading);
    functions.post_call = post_job;
    return functions;
}

void hx_ode_check_jobs(void) {
    if (active_guard->job_failed) {
        escape_if_guarded();
    }
}

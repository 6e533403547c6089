#include "system/threads.h"

#include <process.h>
#include <windows.h>

_Static_assert(sizeof(hx_mutex) == sizeof(SRWLOCK) && sizeof(hx_once) == sizeof(INIT_ONCE) &&
                   sizeof(hx_condition_variable) == sizeof(CONDITION_VARIABLE),
               "each is one pointer");

static unsigned __stdcall enter(void *argument) {
    const hx_thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

bool hx_thread_start(hx_thread *thread) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it returns a handle as an integer
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, enter, thread, 0, NULL);
    return thread->handle != NULL;
}

void hx_thread_join(hx_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void hx_thread_yield(void) {
    SwitchToThread();
}

void hx_mutex_lock(hx_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void hx_mutex_unlock(hx_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void hx_mutex_destroy(hx_mutex *mutex) {
    (void)mutex; // it holds no resource
}

void hx_condition_variable_wait(hx_condition_variable *variable, hx_mutex *mutex) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)variable, (SRWLOCK *)mutex, INFINITE, 0);
}

void hx_condition_variable_wake_all(hx_condition_variable *variable) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)variable);
}

void hx_condition_variable_destroy(hx_condition_variable *variable) {
    (void)variable; // it holds no resource
}

void hx_run_once(hx_once *once, void (*function)(void)) {
    BOOL is_first = FALSE;
    if (InitOnceBeginInitialize((INIT_ONCE *)once, 0, &is_first, NULL) && is_first) {
        function();
        InitOnceComplete((INIT_ONCE *)once, 0, NULL);
    }
}

long hx_process_id(void) {
    return (long)GetCurrentProcessId();
}

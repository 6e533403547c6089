#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "system/threads.h"

#include <sched.h>
#include <unistd.h>

static void *enter(void *argument) {
    const hx_thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

bool hx_thread_start(hx_thread *thread) {
    return pthread_create(&thread->handle, NULL, enter, thread) == 0;
}

void hx_thread_join(hx_thread *thread) {
    pthread_join(thread->handle, NULL);
}

void hx_thread_yield(void) {
    sched_yield();
}

void hx_mutex_lock(hx_mutex *mutex) {
    pthread_mutex_lock(mutex);
}

void hx_mutex_unlock(hx_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

void hx_mutex_destroy(hx_mutex *mutex) {
    pthread_mutex_destroy(mutex);
}

void hx_condition_variable_wait(hx_condition_variable *variable, hx_mutex *mutex) {
    pthread_cond_wait(variable, mutex);
}

void hx_condition_variable_wake_all(hx_condition_variable *variable) {
    pthread_cond_broadcast(variable);
}

void hx_condition_variable_destroy(hx_condition_variable *variable) {
    pthread_cond_destroy(variable);
}

void hx_run_once(hx_once *once, void (*function)(void)) {
    pthread_once(once, function);
}

long hx_process_id(void) {
    return (long)getpid();
}

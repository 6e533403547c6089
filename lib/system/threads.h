// Threads, by the system's own calls: C11's are missing from MinGW and macOS.
#ifndef HEXA_SYSTEM_THREADS_H
#define HEXA_SYSTEM_THREADS_H

#include <stdbool.h>

#ifdef _WIN32
// Windows keeps each of these in one pointer, which spares their users <windows.h>.
typedef void *hx_thread_handle;
typedef void *hx_mutex;
typedef void *hx_condition_variable;
typedef void *hx_once;
#define HX_MUTEX_INIT 0
#define HX_CONDITION_VARIABLE_INIT 0
#define HX_ONCE_INIT 0
#else
#include <pthread.h>
typedef pthread_t hx_thread_handle;
typedef pthread_mutex_t hx_mutex;
typedef pthread_cond_t hx_condition_variable;
typedef pthread_once_t hx_once;
#define HX_MUTEX_INIT PTHREAD_MUTEX_INITIALIZER
#define HX_CONDITION_VARIABLE_INIT PTHREAD_COND_INITIALIZER
#define HX_ONCE_INIT PTHREAD_ONCE_INIT
#endif

// Fill `run` and `context`, and keep it in place from its start until it is joined.
typedef struct hx_thread {
    void (*run)(void *context);
    void *context;
    hx_thread_handle handle;
} hx_thread;

bool hx_thread_start(hx_thread *thread);
void hx_thread_join(hx_thread *thread);
void hx_thread_yield(void);

void hx_mutex_lock(hx_mutex *mutex);
void hx_mutex_unlock(hx_mutex *mutex);
void hx_mutex_destroy(hx_mutex *mutex);

void hx_condition_variable_wait(hx_condition_variable *variable, hx_mutex *mutex);
void hx_condition_variable_wake_all(hx_condition_variable *variable);
void hx_condition_variable_destroy(hx_condition_variable *variable);

// The first call runs `function`, and every call waits until that has returned.
void hx_run_once(hx_once *once, void (*function)(void));

// A forked child has another.
long hx_process_id(void);

#endif

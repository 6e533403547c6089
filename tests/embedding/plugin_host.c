// Usage: hexa-plugin-host LIBRARY SCENE. Loads the shared library as a plugin, uses it and unloads
// it. It links neither the library nor ODE. Prints what went wrong, if anything does.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NOLOAD and dladdr()
#include <dlfcn.h>
#include <hexa/hexa.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *path;
static void *library;

static void expect(bool holds, const char *problem) {
    if (!holds) {
        puts(problem);
        exit(EXIT_FAILURE);
    }
}

typedef void any_function(void);

static any_function *find(void *handle, const char *name) {
    void *symbol = dlsym(handle, name);
    expect(symbol != NULL, name);
    any_function *function;
    memcpy(&function, &symbol, sizeof function);
    return function;
}

#define HEXA(name) ((__typeof__(&hexa_##name))find(library, "hexa_" #name))

static void load(void) {
    library = dlopen(path, RTLD_NOW);
    expect(library != NULL, "the library does not load");
}

static void unload(void) {
    expect(dlclose(library) == 0 && !dlopen(path, RTLD_NOW | RTLD_NOLOAD), "it stays loaded");
}

// A world in which ODE collides and solves, a batch with threads, and an error.
static void use(void) {
    hexa_world_def def = HEXA(world_def_default)();
    def.stepper = HEXA_STEPPER_EXACT;
    hexa_body_def body_def = HEXA(body_def_default)();
    hexa_shape_def shape = HEXA(shape_def_default)();
    shape.geometry = HEXA(geometry_sphere)(1);
    hexa_world *world;
    hexa_body_id body;
    expect(!HEXA(world_create)(&def, &world) && !HEXA(body_create)(world, &body_def, &body) &&
               !HEXA(shape_create)(world, body, &shape, NULL) &&
               !HEXA(shape_create)(world, HEXA_BODY_WORLD, &shape, NULL) &&
               !HEXA(world_step)(world, 0.01) && HEXA(world_step)(world, -1),
           HEXA(error_message)());
    HEXA(world_destroy)(world);

    hexa_model_def model_def = HEXA(model_def_default)();
    hexa_model *model;
    expect(!HEXA(model_create)(&model_def, &model), "no model");
    hexa_batch_def batch_def = HEXA(batch_def_default)();
    batch_def.model = model;
    batch_def.copy_count = 32;
    batch_def.thread_count = 2;
    hexa_batch *batch;
    expect(!HEXA(batch_create)(&batch_def, &batch) && !HEXA(batch_step)(batch, 0.01, NULL),
           "no batch");
    HEXA(batch_destroy)(batch);
    HEXA(model_destroy)(model);
    expect(HEXA(allocator_block_count)() == 0, "it keeps memory");
}

static void reload_often(void) {
    for (int i = 0; i < 5; i++) {
        load();
        use();
        unload();
    }
}

static pthread_barrier_t turn;

static void *use_and_linger(void *unused) {
    use();
    pthread_barrier_wait(&turn);
    pthread_barrier_wait(&turn);
    return unused;
}

static void end_a_thread_afterwards(void) {
    pthread_t thread;
    load();
    expect(pthread_barrier_init(&turn, NULL, 2) == 0 &&
               pthread_create(&thread, NULL, use_and_linger, NULL) == 0,
           "no thread");
    pthread_barrier_wait(&turn);
    unload();
    pthread_barrier_wait(&turn);
    pthread_join(thread, NULL);
}

typedef void ode_handler(int number, const char *format, va_list arguments);

static int heard;

static void hear(int number, const char *format, va_list arguments) {
    (void)format;
    (void)arguments;
    heard += number;
}

// The same ODE that the library links, kept loaded for the host's own use.
static void *load_ode(void) {
    Dl_info ode;
    load();
    expect(dladdr(dlsym(library, "dMessage"), &ode) != 0, "no ODE");
    void *handle = dlopen(ode.dli_fname, RTLD_NOW);
    unload();
    return handle;
}

// The host sets its handler before the library's first use, or after.
static void share_ode(bool host_first) {
    void *ode = load_ode();
    void (*set_handler)(ode_handler *) = (void (*)(ode_handler *))find(ode, "dSetMessageHandler");
    void (*warn)(int, const char *, ...) = (void (*)(int, const char *, ...))find(ode, "dMessage");
    set_handler(host_first ? hear : NULL);
    load();
    use();
    if (!host_first) {
        set_handler(hear);
    }
    warn(1, "while it is loaded");
    unload();
    warn(2, "afterwards");
    expect(heard == 3, "the host's handler missed a warning");
    const char *getters[] = {"dGetErrorHandler", "dGetDebugHandler"};
    for (int i = 0; i < 2; i++) {
        expect(!((ode_handler * (*)(void)) find(ode, getters[i]))(), "a handler was left in ODE");
    }
}

int main(int argc, char **argv) {
    expect(argc == 3, "Usage: hexa-plugin-host LIBRARY reload|thread|host-first|host-later");
    path = argv[1];
    if (strcmp(argv[2], "reload") == 0) {
        reload_often();
    } else if (strcmp(argv[2], "thread") == 0) {
        end_a_thread_afterwards();
    } else {
        share_ode(strcmp(argv[2], "host-first") == 0);
    }
    return EXIT_SUCCESS;
}

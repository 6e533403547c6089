// The library in a host's process: its version, a fork, and being unloaded.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "physics/busy_world.h"

Test(process, the_version_is_that_of_the_headers_and_of_the_build) {
    hexa_version version = hexa_version_get();
    char text[64];
    (void)snprintf(text, sizeof text, "%d.%d.%d", version.major, version.minor, version.patch);
    cr_assert_str_eq(text, HEXA_PROJECT_VERSION);
    assert_equal(version.minor, HEXA_VERSION_MINOR);
}

static void check_as_plugin(const char *scene) {
    char command[1024];
    (void)snprintf(command, sizeof command,
                   "'%s/tests/embedding/hexa-plugin-host' '%s/lib/libhexa.so' %s", HEXA_BUILD_DIR,
                   HEXA_BUILD_DIR, scene);
    assert_equal(system(command), 0);
}

Test(process, the_library_can_be_unloaded_and_loaded_again) {
    check_as_plugin("reload");
}

Test(process, a_thread_that_used_it_can_end_after_it_is_unloaded) {
    check_as_plugin("thread");
}

Test(process, the_hosts_own_handlers_in_ode_work_before_and_after_it_is_unloaded) {
    check_as_plugin("host-first");
    check_as_plugin("host-later");
}

// The hash of a world after a little while on ODE's stepper, or 0. It destroys the world.
static uint64_t finish(hexa_world *world) {
    hexa_world_def def;
    uint64_t hash = 0;
    if (hexa_world_get_def(world, &def) == HEXA_OK) {
        def.stepper = HEXA_STEPPER_EXACT;
        if (hexa_world_set_def(world, &def) == HEXA_OK && hexa_world_step(world, 0.05) == HEXA_OK) {
            (void)hexa_world_get_hash(world, &hash);
        }
    }
    hexa_world_destroy(world);
    return hash;
}

static uint64_t run_new_world(void) {
    hexa_world *world;
    (void)busy_world_create(1, &world);
    return finish(world);
}

static void *keep_busy(void *stop) {
    while (!atomic_load((atomic_bool *)stop)) {
        run_new_world();
    }
    return NULL;
}

// A child would hang on any lock that the other thread held at that moment.
Test(process, a_child_goes_on_with_old_and_new_worlds_though_another_thread_was_in_the_library) {
#ifdef __SANITIZE_ADDRESS__
    cr_skip_test("the sanitizer's own heap is not safe to fork");
#endif
    uint64_t expected = run_new_world();
    assert_true(expected != 0);
    hexa_world *inherited = busy_world(1);
    atomic_bool stop = false;
    pthread_t thread;
    assert_equal(pthread_create(&thread, NULL, keep_busy, &stop), 0);
    for (int i = 0; i < sweep_size(10, 200); i++) {
        pid_t child = fork();
        if (child == 0) {
            alarm(60);
            _exit(finish(inherited) != expected || run_new_world() != expected);
        }
        int status;
        assert_equal(waitpid(child, &status, 0), child);
        assert_equal(status, 0);
    }
    atomic_store(&stop, true);
    pthread_join(thread, NULL);
    assert_true(finish(inherited) == expected);
}

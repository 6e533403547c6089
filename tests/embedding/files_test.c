// Each call that reads or writes a file, when memory runs out or the file cannot be written.
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "embedding/samples.h"
#include "embedding/strict_heap.h"
#include "support/files.h"
#include "support/support.h"

#define EXAMPLE(path) HEXA_SOURCE_DIR "/examples/" path

TestSuite(files, .init = samples_create, .fini = samples_destroy);

static hexa_status save_gait(const void *path) {
    return hexa_gait_file_save(&samples.gait, &samples.servo_map, path);
}

static hexa_status save_gait_as_c(const void *path) {
    return hexa_gait_file_save_c(&samples.gait, &samples.servo_map, "robot", path);
}

static hexa_status save_policy(const void *path) {
    return hexa_policy_save(samples.policy, path);
}

static hexa_status save_policy_as_c(const void *path) {
    return hexa_policy_save_c(samples.policy, "policy", path);
}

static hexa_status save_route(const void *path) {
    return hexa_route_save((const hexa_route *[]){samples.route}, 1, path);
}

static hexa_status save_replay(const void *path) {
    return hexa_recorder_save(samples.recorder, "replay", path);
}

static hexa_status save_urdf(const void *path) {
    return hexa_urdf_save(samples.model, path);
}

static hexa_status save_mjcf(const void *path) {
    return hexa_mjcf_save(samples.mechanism, path);
}

static hexa_status expand_xacro(const void *path) {
    return hexa_xacro_save(EXAMPLE("robots/arm.urdf.xacro"), NULL, path);
}

static hexa_status save_world(const void *path) {
    return hexa_world_save(samples.world, path);
}

static hexa_status load_world(const void *path) {
    hexa_world *world = NULL;
    hexa_status status = hexa_world_load(path, &world);
    hexa_world_destroy(world);
    return status;
}

static hexa_status load_gait(const void *path) {
    hexa_gait_def gait = samples.gait;
    hexa_servo_map map = samples.servo_map;
    return hexa_gait_file_load(path, &gait, &map);
}

static hexa_status load_policy(const void *path) {
    hexa_policy *policy = NULL;
    hexa_status status = hexa_policy_load(path, &policy);
    hexa_policy_destroy(policy);
    return status;
}

static hexa_status load_route(const void *path) {
    hexa_route_file_def def = hexa_route_file_def_default();
    hexa_route *routes[4] = {NULL};
    int count;
    hexa_status status = hexa_route_load(path, &def, routes, HX_COUNT_OF(routes), &count);
    for (int i = 0; i < HX_COUNT_OF(routes); i++) {
        hexa_route_destroy(routes[i]);
    }
    return status;
}

static hexa_status load_model(const void *path) {
    hexa_model *model = NULL;
    hexa_status status = hexa_model_import(path, NULL, &model);
    hexa_model_destroy(model);
    return status;
}

static hexa_status load_mechanism(const void *path) {
    hexa_load_def def = hexa_load_def_default();
    def.visuals = true;
    hexa_mechanism *mechanism = NULL;
    hexa_status status = hexa_mechanism_load(path, &def, &mechanism);
    hexa_mechanism_destroy(mechanism);
    return status;
}

static const struct {
    const char *name;
    heap_work *save;
    heap_work *load; // or null
} FORMATS[] = {
    {"out.gait", save_gait, load_gait},       {"gait.c", save_gait_as_c, NULL},
    {"out.policy", save_policy, load_policy}, {"policy.c", save_policy_as_c, NULL},
    {"out.csv", save_route, load_route},      {"out.world", save_world, load_world},
    {"out.glb", save_replay, NULL},           {"out.urdf", save_urdf, load_mechanism},
    {"out.xml", save_mjcf, load_mechanism},   {"arm.urdf", expand_xacro, load_mechanism}};

static void assert_precious(const char *path) {
    char *text = read_whole_file(path, NULL);
    cr_assert_str_eq(text, "precious");
    free(text);
}

Test(files, every_format_is_saved_and_loaded_cleanly_as_memory_runs_out) {
    for (int i = 0; i < HX_COUNT_OF(FORMATS); i++) {
        const char *path = scratch_path(FORMATS[i].name);
        fail_each_allocation(path, FORMATS[i].save, path);
        assert_equal(count_scratch_files(), i + 1);
        if (FORMATS[i].load) {
            fail_each_allocation(FORMATS[i].name, FORMATS[i].load, path);
        }
    }
}

Test(files, the_examples_are_loaded_cleanly_as_memory_runs_out) {
    fail_each_allocation("robot", load_model, EXAMPLE("robots/reference.robot"));
    fail_each_allocation("URDF", load_model, EXAMPLE("robots/simple.urdf"));
    fail_each_allocation("MJCF", load_model, EXAMPLE("robots/quadruped.xml"));
    fail_each_allocation("xacro", load_mechanism, EXAMPLE("robots/arm.urdf.xacro"));
    fail_each_allocation("route", load_route, EXAMPLE("routes/eight.csv"));
}

Test(files, meshes_packages_and_tracks_are_loaded_cleanly_as_memory_runs_out) {
    scratch_text("bot/package.xml", "<package><name>bot</name></package>");
    scratch_text(
        "bot/meshes/part.stl",
        "solid s\n"
        "facet normal 0 0 0 outer loop vertex 0 0 0 vertex 0 1 0 vertex 1 0 0 endloop endfacet\n"
        "facet normal 0 0 0 outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 0 1 endloop endfacet\n"
        "facet normal 0 0 0 outer loop vertex 0 0 0 vertex 0 0 1 vertex 0 1 0 endloop endfacet\n"
        "facet normal 0 0 0 outer loop vertex 1 0 0 vertex 0 1 0 vertex 0 0 1 endloop endfacet\n"
        "endsolid s\n");
    scratch_text("bot/urdf/mesh.xacro",
                 "<robot xmlns:xacro='http://www.ros.org/wiki/xacro'><xacro:macro name='part'>"
                 "<geometry><mesh filename='package://bot/meshes/PART.stl'/></geometry>"
                 "</xacro:macro></robot>");
    const char *robot = scratch_text(
        "bot/urdf/bot.xacro",
        "<robot name='bot' xmlns:xacro='http://www.ros.org/wiki/xacro'>"
        "<xacro:include filename='$(find bot)/urdf/mesh.xacro'/><link name='base'>"
        "<visual><xacro:part/></visual><collision><xacro:part/></collision></link></robot>");
    fail_each_allocation("meshes", load_mechanism, robot);
    fail_each_allocation(
        "stray xacro", load_mechanism,
        scratch_text(
            "stray.urdf",
            "<robot name='bot'><link name='base'><collision><geometry><sphere "
            "radius='1'/></geometry></collision></link><gazebo>${undefined}</gazebo></robot>"));
    const char *track = scratch_text(
        "track.gpx", "<gpx><trk><trkseg><trkpt lat='50' lon='8'/><trkpt lat='50.001' lon='8'/>"
                     "<trkpt lat='50.002' lon='8.001'/></trkseg></trk></gpx>");
    fail_each_allocation("GPX", load_route, track);
}

Test(files, a_full_device_fails_every_save) {
    for (int i = 0; i < HX_COUNT_OF(FORMATS); i++) {
        assert_fails(FORMATS[i].save("/dev/full"), HEXA_ERROR_IO, "/dev/full: no space");
    }
}

// In a child whose files cannot pass a few bytes: the write fails, or the signal ends it there.
static int save_under_a_limit(heap_work *save, const char *path, bool fatal) {
    pid_t child = fork();
    if (child == 0) {
        (void)signal(SIGXFSZ, fatal ? SIG_DFL : SIG_IGN);
        (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        (void)setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, 20});
        _exit((int)save(path));
    }
    int status;
    assert_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

Test(files, a_save_that_fails_or_is_killed_halfway_keeps_the_old_file_and_leaves_no_draft) {
    const char *path = scratch_text("old", "precious");
    for (int i = 0; i < HX_COUNT_OF(FORMATS); i++) {
        assert_equal(save_under_a_limit(FORMATS[i].save, path, false), HEXA_ERROR_IO);
#ifdef __linux__
        assert_equal(save_under_a_limit(FORMATS[i].save, path, true), -SIGXFSZ);
#endif
        assert_precious(path);
        assert_equal(count_scratch_files(), 1);
    }
}

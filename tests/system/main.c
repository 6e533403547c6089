// What differs between systems, through the public API: paths, replacing a file, folders, threads.
// It is a plain program, since Criterion does not run under Wine. Its argument is the absolute
// path of a copy of tests/system/workspace, with the system's own slashes.
#include <hexa/hexa.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define SLASH "\\"
#define LIST_SEPARATOR ";"
#else
#define SLASH "/"
#define LIST_SEPARATOR ":"
#endif

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == HEXA_OK)

static const char *workspace;

static void check(bool holds, const char *condition, int line) {
    if (!holds) {
        printf("Line %d: %s. The last error: %s\n", line, condition, hexa_error_message());
        exit(1);
    }
}

typedef struct path_text {
    char text[1024];
} path_text;

static path_text in_workspace(const char *name) {
    path_text path;
    (void)snprintf(path.text, sizeof path.text, "%s" SLASH "%s", workspace, name);
    return path;
}

static void a_file_with_a_unicode_name_is_replaced_whole(void) {
    path_text path = in_workspace("\xE6\xAD\xA9\xE8\xA1\x8C.gait");
    for (int i = 1; i <= 2; i++) {
        hexa_gait_def saved = hexa_gait_def_default();
        hexa_gait_def loaded = hexa_gait_def_default();
        saved.step.lift = 0.01 * i;
        OK(hexa_gait_file_save(&saved, NULL, path.text));
        OK(hexa_gait_file_load(path.text, &loaded, NULL));
        CHECK(loaded.step.lift == saved.step.lift);
    }
}

static void failures_say_why(void) {
    hexa_gait_def def = hexa_gait_def_default();
    path_text folder = in_workspace("src");
    path_text lost = in_workspace("none" SLASH "a.gait");
    CHECK(hexa_gait_file_save(&def, NULL, lost.text) == HEXA_ERROR_IO);
    CHECK(strstr(hexa_error_message(), "no such file or folder"));
    CHECK(hexa_gait_file_save(&def, NULL, folder.text) == HEXA_ERROR_IO);
    CHECK(strstr(hexa_error_message(), "is a folder"));
    CHECK(hexa_gait_file_load(folder.text, &def, NULL) == HEXA_ERROR_IO);
    CHECK(strstr(hexa_error_message(), "is a folder"));
}

static void assert_is_wedge(const hexa_link_def *link) {
    CHECK(link->shape_count == 1 && link->shapes[0].geometry.kind == HEXA_GEOMETRY_HULL);
    CHECK(link->shapes[0].geometry.vertex_count == 4);
}

// The robot takes two links from another package by a pattern, and they their mesh by $(dirname).
static void assert_whole(const hexa_mechanism *mechanism) {
    hexa_mechanism_info info;
    int first;
    int second;
    OK(hexa_mechanism_get_info(mechanism, &info));
    OK(hexa_mechanism_find_link(mechanism, "first", &first, NULL));
    OK(hexa_mechanism_find_link(mechanism, "second", &second, NULL));
    CHECK(info.link_count == 3 && first == 1 && second == 2);

    hexa_multibody_def def;
    OK(hexa_mechanism_get_multibody_def(mechanism, &def));
    assert_is_wedge(&def.links[first]);
}

static void packages_and_patterns_are_found(void) {
    hexa_mechanism *mechanism;
    path_text robot = in_workspace("src" SLASH "arm" SLASH "arm.xacro");
    OK(hexa_mechanism_load(robot.text, NULL, &mechanism));
    assert_whole(mechanism);
    hexa_mechanism_destroy(mechanism);
}

static void each_folder_of_a_package_path_is_searched(void) {
    const char text[] = "<robot name='wedge'><link name='base'><collision><geometry>"
                        "<mesh filename='package://parts/wedge.stl'/>"
                        "</geometry></collision></link></robot>";
    char folders[2100];
    (void)snprintf(folders, sizeof folders, "%s" SLASH "none" LIST_SEPARATOR "%s", workspace,
                   workspace);
    hexa_load_def def = hexa_load_def_default();
    def.package_path = folders;
    hexa_mechanism *mechanism;
    hexa_multibody_def tree;
    OK(hexa_mechanism_parse(text, strlen(text), NULL, &def, &mechanism));
    OK(hexa_mechanism_get_multibody_def(mechanism, &tree));
    assert_is_wedge(&tree.links[0]);
    hexa_mechanism_destroy(mechanism);
}

// Where the last of 40 walking robots is after a second.
static hexa_vec3 walk(const hexa_model *model, int thread_count, int max_lanes) {
    enum {
        COPIES = 40
    };
    hexa_batch_def def = hexa_batch_def_default();
    def.model = model;
    def.copy_count = COPIES;
    def.thread_count = thread_count;
    def.max_lanes = max_lanes;
    def.control = HEXA_BATCH_GAITS;
    hexa_copy_def walker = hexa_copy_def_default();
    walker.velocity.vx = 0.05;
    hexa_batch *batch;
    hexa_copy_state states[COPIES];
    OK(hexa_batch_create(&def, &batch));
    OK(hexa_batch_reset(batch, COPIES - 1, &walker));
    for (int step = 0; step < 10; step++) {
        OK(hexa_batch_step(batch, 0.1, NULL));
    }
    OK(hexa_batch_get_states(batch, states, COPIES));
    hexa_batch_destroy(batch);
    return states[COPIES - 1].pose.position;
}

static void threads_and_lanes_change_no_result(void) {
    hexa_model_def def = hexa_model_def_default();
    hexa_model *model;
    OK(hexa_model_create(&def, &model));
    hexa_vec3 alone = walk(model, 1, 4);
    CHECK(alone.x > 0.01);
    for (int lanes = 4; lanes <= 16; lanes *= 2) {
        CHECK(hexa_vec3_distance(walk(model, 3, lanes), alone) == 0);
    }
    hexa_model_destroy(model);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    workspace = argv[1];
    a_file_with_a_unicode_name_is_replaced_whole();
    failures_say_why();
    packages_and_patterns_are_found();
    each_folder_of_a_package_path_is_searched();
    threads_and_lanes_change_no_result();
    return 0;
}

// Files that a release wrote open whole: saved again, they say all that they said before.
// tests/releases holds the samples, which are never edited. Those of 0.1 are under HEXA_SHARED.
#include <hexa/hexa.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/files.h"
#include "support/support.h"

#define RELEASE_0_2 HEXA_SOURCE_DIR "/tests/releases/0.2/"
#define MAX_ROUTES 16

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

// The words are the same, and the numbers within a tolerance. A later release may add to the end.
static bool starts_like(const char *line, const char *old, double tolerance) {
    while (*old && *old != '\n') {
        char *end;
        char *old_end;
        double number = strtod(line, &end);
        double old_number = strtod(old, &old_end);
        if (end > line && old_end > old) {
            if (number != old_number && !(fabs(number - old_number) <= tolerance)) {
                return false;
            }
            line = end;
            old = old_end;
        } else if (*line++ != *old++) {
            return false;
        }
    }
    return true;
}

// Each line of the old file but its comments is in the new one, in the same order.
static void assert_kept(const char *old_path, const char *new_path, double tolerance) {
    char *old_text = read_whole_file(old_path, NULL);
    char *new_text = read_whole_file(new_path, NULL);
    const char *line = new_text;
    for (const char *old = old_text; *old; old = next_line(old)) {
        if (*old == '#' || *old == '\n') {
            continue;
        }
        while (*line && !starts_like(line, old, tolerance)) {
            line = next_line(line);
        }
        if (!*line) {
            fail_at(HERE, "%s loses: %.*s", old_path, (int)strcspn(old, "\n"), old);
        }
        line = next_line(line);
    }
    free(old_text);
    free(new_text);
}

static void assert_gait_whole(const char *path) {
    hexa_gait_def def = hexa_gait_def_default();
    hexa_servo_map map = hexa_servo_map_default();
    assert_ok(hexa_gait_def_scale(&def, 0.3)); // so that no value is right by default
    assert_ok(hexa_gait_file_load(path, &def, &map));
    assert_ok(hexa_gait_file_save(&def, &map, scratch_path("again")));
    assert_kept(path, scratch_path("again"), 0);
}

static void assert_urdf_whole(const char *path) {
    hexa_model *model;
    assert_ok(hexa_model_import(path, NULL, &model));
    assert_ok(hexa_urdf_save(model, scratch_path("again")));
    assert_kept(path, scratch_path("again"), 1e-12);
    hexa_model_destroy(model);
}

// A robot file has no writer. These samples describe the reference robot.
static void assert_is_reference_robot(const char *path) {
    hexa_model_def def = hexa_model_def_default();
    hexa_model *expected;
    hexa_model *loaded;
    assert_ok(hexa_model_create(&def, &expected));
    assert_ok(hexa_model_load(path, &loaded));
    assert_ok(hexa_urdf_save(expected, scratch_path("expected")));
    assert_ok(hexa_urdf_save(loaded, scratch_path("loaded")));
    char *text = read_whole_file(scratch_path("expected"), NULL);
    const char *after_name = next_line(strstr(text, "<robot "));
    assert_kept(scratch_text("unnamed", after_name), scratch_path("loaded"), 1e-12);
    free(text);
    hexa_model_destroy(expected);
    hexa_model_destroy(loaded);
}

static const char *save_routes_again(const char *path, const char *name) {
    hexa_route *routes[MAX_ROUTES];
    int count;
    assert_ok(hexa_route_load(path, NULL, routes, MAX_ROUTES, &count));
    assert_ok(hexa_route_save((const hexa_route *const *)routes, count, scratch_path(name)));
    for (int i = 0; i < count; i++) {
        hexa_route_destroy(routes[i]);
    }
    return scratch_path(name);
}

Test(release_0_1, gaits_open_whole) {
    assert_gait_whole(shared_path("release-0.1/reference.gait"));
    assert_gait_whole(shared_path("release-0.1/tuned.gait"));
}

Test(release_0_1, robots_open_whole) {
    assert_urdf_whole(shared_path("release-0.1/saved.urdf"));
    assert_is_reference_robot(shared_path("release-0.1/reference.robot"));
}

// Its town has fewer columns than a saved file, and the same routes as the sample of 0.2.
Test(release_0_1, routes_open_whole) {
    assert_kept(RELEASE_0_2 "town.csv",
                save_routes_again(shared_path("release-0.1/town.csv"), "again"), 0);
}

Test(release_0_2, a_gait_opens_whole) {
    assert_gait_whole(RELEASE_0_2 "quadruped.gait");
}

Test(release_0_2, robots_open_whole) {
    assert_urdf_whole(RELEASE_0_2 "quadruped.urdf");
    assert_is_reference_robot(RELEASE_0_2 "reference.robot");
}

Test(release_0_2, a_mechanism_opens_whole) {
    hexa_mechanism *arm;
    assert_ok(hexa_mechanism_load(RELEASE_0_2 "arm.xml", NULL, &arm));
    assert_ok(hexa_mjcf_save(arm, scratch_path("again")));
    assert_kept(RELEASE_0_2 "arm.xml", scratch_path("again"), 1e-12);
    hexa_mechanism_destroy(arm);
}

Test(release_0_2, routes_open_whole) {
    const char *const paths[] = {RELEASE_0_2 "town.csv", RELEASE_0_2 "track.csv"};
    for (int i = 0; i < HX_COUNT_OF(paths); i++) {
        assert_kept(paths[i], save_routes_again(paths[i], "again"), 0);
    }
}

Test(release_0_2, a_policy_opens_whole) {
    hexa_policy *policy;
    assert_ok(hexa_policy_load(RELEASE_0_2 "quadruped.policy", &policy));
    assert_ok(hexa_policy_save(policy, scratch_path("again")));
    assert_kept(RELEASE_0_2 "quadruped.policy", scratch_path("again"), 0);
    hexa_policy_destroy(policy);
}

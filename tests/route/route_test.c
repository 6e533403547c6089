#include <string.h>

#include "route/routes.h"

static hexa_route_def waypoint_def(const hexa_vec3 *waypoints, int count,
                                   hexa_route_smoothing smoothing, bool loop) {
    hexa_route_def def = hexa_route_def_default();
    def.waypoints = waypoints;
    def.point_count = count;
    def.smoothing = smoothing;
    def.loop = loop;
    return def;
}

static hexa_route_projection project(const hexa_route *route, double x, double y, double around,
                                     double window) {
    hexa_route_projection found;
    assert_ok(hexa_route_project(route, (hexa_vec3){x, y, 0}, around, window, &found));
    return found;
}

static const hexa_vec3 square[] = {{0, 0, 0}, {10, 0, 0}, {10, 10, 0}, {0, 10, 0}};

Test(route, uneven_points_of_a_circle_give_that_circle) {
    static const double angles[] = {0, 0.1, 0.9, 1.2, 2.9, 3, 4.4, 5.5};
    hexa_vec3 points[8];
    for (int i = 0; i < 8; i++) {
        points[i] = (hexa_vec3){5 * cos(angles[i]), 5 * sin(angles[i]), 0};
    }
    for (int loop = 0; loop < 2; loop++) {
        hexa_route_def def = waypoint_def(points, 8, HEXA_SMOOTH_THROUGH, loop);
        const hexa_route *route = route_from(&def);
        assert_near(hexa_route_get_length(route), 5 * (loop ? 2 * HEXA_PI : 5.5), 1e-9);
        for (int i = 0; i < 100; i++) {
            assert_near(sample_at(route, 0.27 * i).curvature, 0.2, 1e-9);
        }
    }
}

Test(route, a_long_straight_beside_a_tight_curve_stays_nearly_straight) {
    hexa_vec3 points[62];
    for (int i = 0; i <= 30; i++) {
        double angle = HEXA_PI * i / 30;
        points[i] = (hexa_vec3){50 + 10 * sin(angle), -10 * cos(angle), 0};
        points[31 + i] = hexa_vec3_scale(points[i], -1);
    }
    hexa_route_def def = waypoint_def(points, 62, HEXA_SMOOTH_THROUGH, true);
    assert_near(project(route_from(&def), 0, 10, 0, HEXA_UNLIMITED).offset, 0, 0.15);
}

Test(route, any_waypoints_become_a_smooth_route) {
    uint64_t seed = 3;
    for (int i = 0; i < sweep_size(400, 20000); i++) {
        hexa_vec3 points[9];
        for (int j = 0; j < 9; j++) {
            points[j] = j > 0 && j < 8 && j == i % 11 ? points[j - 1] : random_vec3(&seed, 50);
        }
        bool through = i % 4 < 2;
        hexa_route_def def =
            waypoint_def(points, 9, through ? HEXA_SMOOTH_THROUGH : HEXA_SMOOTH_CORNERS, i % 2);
        def.corner_radius = hx_random_uniform(&seed, 1, 30);
        const hexa_route *route = route_from(&def);
        assert_smooth(route);
        for (int j = 0; through && j < 9; j++) {
            assert_vec3_near(sample_at(route, point_distance(route, j)).position, points[j], 1e-9);
        }
    }
}

Test(route, waypoints_may_double_back) {
    hexa_vec3 points[] = {{0, 0, 0}, {5, 0, 0}, {10, 0, 0}, {5, 0, 0}, {0, 0, 0}};
    hexa_route_def def = waypoint_def(points, 5, HEXA_SMOOTH_THROUGH, false);
    assert_smooth(route_from(&def));
    def.smoothing = HEXA_SMOOTH_CORNERS;
    assert_near(hexa_route_get_length(route_from(&def)), 20, 1e-12);
}

Test(route, corners_are_rounded_to_the_radius_or_as_far_as_fits) {
    hexa_route_def def = waypoint_def(square, 4, HEXA_SMOOTH_CORNERS, true);
    def.corner_radius = 2;
    const hexa_route *route = route_from(&def);
    assert_near(hexa_route_get_length(route), 24 + 4 * HEXA_PI, 1e-12);
    assert_near(sample_at(route, point_distance(route, 1)).curvature, 0.5, 1e-12);
    def.corner_radius = 50;
    assert_near(hexa_route_get_length(route_from(&def)), 10 * HEXA_PI, 1e-12);
}

Test(route, a_loop_counts_its_distance_and_heading_on) {
    hexa_route_def def = waypoint_def(square, 4, HEXA_SMOOTH_NONE, true);
    const hexa_route *route = route_from(&def);
    for (int lap = -2; lap <= 2; lap++) {
        hexa_route_sample sample = sample_at(route, 40 * lap + 13);
        assert_vec3_near(sample.position, hexa_vec3_make(10, 3, 0), 1e-12);
        assert_near(sample.heading, HEXA_PI / 2 + 2 * HEXA_PI * lap, 1e-12);
        assert_near(sample.distance, 40 * lap + 13, 0);
    }
}

Test(route, the_heading_exactly_at_the_end_is_that_just_before) {
    hexa_road_point points[] = {LINE(0, -10), RIGHT(0, 0), LINE(4, -2)};
    const hexa_route *route = OPEN_ROUTE(points);
    double length = hexa_route_get_length(route);
    assert_near(sample_at(route, length).heading, sample_at(route, length - 1e-9).heading, 1e-8);
    assert_near(sample_at(route, length + 5).heading, sample_at(route, length).heading, 0);
}

Test(route, height_changes_evenly_and_pitches_the_car) {
    hexa_vec3 points[] = {{0, 0, 1}, {10, 0, 3}};
    hexa_route_def def = waypoint_def(points, 2, HEXA_SMOOTH_NONE, false);
    hexa_pose pose = hexa_route_sample_to_pose(sample_at(route_from(&def), 5));
    assert_vec3_near(hexa_pose_apply(pose, hexa_vec3_make(sqrt(26), 0, 0)), points[1], 1e-12);
}

Test(route, projection_finds_what_a_fine_search_finds) {
    const hexa_route *route = two_bend_trip();
    double length = hexa_route_get_length(route);
    uint64_t seed = 4;
    for (int i = 0; i < sweep_size(60, 3000); i++) {
        hexa_vec3 point = {hx_random_uniform(&seed, -5, 60), hx_random_uniform(&seed, -5, 35), 0};
        double around = hx_random_uniform(&seed, 0, length);
        double window = hx_random_uniform(&seed, 0, 40);
        hexa_route_sample found = project(route, point.x, point.y, around, window).sample;
        assert_below(fabs(found.distance - around), window + 1e-9);
        for (int j = -500; j <= 500; j++) {
            hexa_vec3 other = sample_at(route, around + window * j / 500).position;
            assert_below(hexa_vec3_distance(found.position, point),
                         hexa_vec3_distance(other, point) + 1e-9);
        }
    }
}

Test(route, a_window_keeps_projection_to_one_branch_and_carries_it_over_the_seam) {
    const hexa_route *route = figure_of_eight(1);
    double middle = 2 * HEXA_PI;
    assert_near(project(route, 0, 0.1, middle - 0.2, 1).sample.distance, middle, 1e-6);
    assert_near(project(route, 0, 0.1, middle - 0.2, 1).offset, 0.1, 1e-12);
    hexa_route_projection next_lap = project(route, sin(0.3), 1 - cos(0.3), 2 * middle - 0.2, 1);
    assert_near(next_lap.sample.distance, 2 * middle + 0.3, 1e-9);
}

Test(route, it_lives_in_the_callers_memory_and_copies_its_input) {
    static double memory[HEXA_ROUTE_SIZE(4) / sizeof(double)];
    hexa_vec3 points[4];
    memcpy(points, square, sizeof points);
    char name[] = "block";
    hexa_route_def def = waypoint_def(points, 4, HEXA_SMOOTH_CORNERS, true);
    def.name = name;
    hexa_route *route = NULL;
    assert_fails(hexa_route_init(memory, 100, &def, &route), HEXA_ERROR_MEMORY, "too small");
    assert_fails(hexa_route_init((char *)memory + 1, sizeof memory - 1, &def, &route),
                 HEXA_ERROR_ARGUMENT, "aligned");
    assert_ok(hexa_route_init(memory, sizeof memory, &def, &route));
    points[1].x = name[0] = 0;
    assert_ok(hexa_route_get_def(route, &def));
    cr_assert_str_eq(def.name, "block");
    assert_near(def.waypoints[1].x, 10, 0);
}

Test(route, bad_defs_are_refused) {
    hexa_vec3 points[] = {{1, 1, 0}, {1, 1, 5}, {1, NAN, 0}};
    hexa_route_def def = waypoint_def(points, 3, HEXA_SMOOTH_NONE, false);
    hexa_route *route = NULL;
    assert_fails(hexa_route_create(&def, &route), HEXA_ERROR_ARGUMENT, "y[2]");
    def.point_count = 2;
    assert_fails(hexa_route_create(&def, &route), HEXA_ERROR_ARGUMENT, "one place");
    def.point_count = 1;
    assert_fails(hexa_route_create(&def, &route), HEXA_ERROR_ARGUMENT, "at least 2");
    def.point_count = HEXA_MAX_ROAD_POINTS + 1;
    assert_fails(hexa_route_create(&def, &route), HEXA_ERROR_LIMIT, "at most");
    hexa_road_point roads[] = {LEFT(0, 0), {0}};
    def = waypoint_def(NULL, 2, HEXA_SMOOTH_NONE, false);
    assert_fails(hexa_route_create(&def, &route), HEXA_ERROR_ARGUMENT, "must be given");
    def.points = roads;
    assert_fails(hexa_route_create(&def, &route), HEXA_ERROR_ARGUMENT, "point[1] must come from");
    def.smoothing = HEXA_SMOOTH_THROUGH;
    assert_fails(hexa_route_create(&def, &route), HEXA_ERROR_ARGUMENT, "move[0]");
    assert_true(route == NULL);
}

typedef struct drawn {
    double length;
    int points;
} drawn;

static void add_line(void *context, hexa_vec3 from, hexa_vec3 to, double width, hexa_color color) {
    (void)width, (void)color;
    ((drawn *)context)->length += hexa_vec3_distance(from, to);
}

static void add_point(void *context, hexa_vec3 position, hexa_color color) {
    (void)position, (void)color;
    ((drawn *)context)->points++;
}

Test(route, it_draws_its_whole_line_and_its_special_points) {
    const hexa_route *route = two_bend_trip();
    drawn seen = {0};
    hexa_draw draw = hexa_draw_default();
    draw.context = &seen;
    draw.line = add_line;
    draw.point = add_point;
    assert_ok(hexa_route_draw(route, &draw));
    draw.layers = HEXA_DRAW_SHAPES;
    assert_ok(hexa_route_draw(route, &draw));
    assert_near(seen.length, hexa_route_get_length(route), 0.01);
    assert_equal(seen.points, 4);
}

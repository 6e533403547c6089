#include "route/routes.h"

#define MOST_POINTS 4000

typedef struct recording {
    hexa_vec3 points[MOST_POINTS];
    int count;
    uint64_t seed;
    double noise;
} recording;

static recording track;

static void record(hexa_vec3 point) {
    assert_below(track.count, MOST_POINTS - 1);
    track.points[track.count++] = hexa_vec3_add(point, random_vec3(&track.seed, track.noise));
}

static void record_route(const hexa_route *route, double from, double to, double spacing) {
    int steps = (int)ceil(fabs(to - from) / spacing);
    for (int i = 0; i <= steps; i++) {
        record(sample_at(route, from + (to - from) * i / steps).position);
    }
}

static const hexa_route *fit(double tolerance, bool loop) {
    hexa_route_def def = hexa_route_def_default();
    def.waypoints = track.points;
    def.point_count = track.count;
    def.loop = loop;
    hexa_route *route = NULL;
    assert_ok(hexa_route_fit(&def, tolerance, &route));
    for (int i = 0; i < track.count; i++) {
        hexa_route_projection found;
        assert_ok(hexa_route_project(route, track.points[i], 0, HEXA_UNLIMITED, &found));
        hexa_vec3 miss = hexa_vec3_sub(track.points[i], found.sample.position);
        assert_below(hypot(miss.x, miss.y), tolerance * (1 + 1e-9));
    }
    return keep_route(route);
}

static double sharpest_curvature(const hexa_route *route) {
    double most = 0;
    for (int i = 0; i < 5000; i++) {
        most =
            fmax(most, fabs(sample_at(route, hexa_route_get_length(route) * i / 5000).curvature));
    }
    return most;
}

static int knots_of(const hexa_route *route) {
    hexa_route_def def;
    assert_ok(hexa_route_get_def(route, &def));
    return def.point_count;
}

Test(fit, noisy_points_give_few_arcs_of_about_the_true_curvature) {
    const hexa_route *truth = figure_of_eight(15);
    for (int seed = 0; seed < sweep_size(4, 100); seed++) {
        track = (recording){.seed = (uint64_t)seed, .noise = 0.05};
        record_route(truth, 0, 60 * HEXA_PI, 0.1);
        const hexa_route *route = fit(0.15, seed % 2 == 1);
        assert_near(hexa_route_get_length(route), 60 * HEXA_PI, 0.3);
        assert_below(knots_of(route), 40);
        assert_below(sharpest_curvature(route), 2.5 / 15); // through every point, it is over 20
        assert_smooth(route);
    }
}

Test(fit, halts_and_steps_backward_make_no_hairpin) {
    const hexa_route *truth = figure_of_eight(40);
    for (int seed = 0; seed < sweep_size(4, 100); seed++) {
        track = (recording){.seed = (uint64_t)seed, .noise = 0.04};
        record_route(truth, 0.8, 0, 0.1);
        record_route(truth, 0, 30, 0.2);
        record_route(truth, 30, 27.5, 0.2);
        record_route(truth, 27.5, 60, 0.2);
        record_route(truth, 60, 60.001, 0.00001);
        record_route(truth, 60, 100, 0.2);
        record_route(truth, 100, 99, 0.2);
        const hexa_route *route = fit(0.2, false);
        assert_near(hexa_route_get_length(route), 100, 0.3);
        assert_below(sharpest_curvature(route), 2.0 / 40);
    }
}

Test(fit, laps_hills_and_a_way_back_are_all_kept) {
    const hexa_route *eight = figure_of_eight(10);
    track = (recording){0};
    record_route(eight, 0, 6 * 40 * HEXA_PI, 0.5);
    assert_near(hexa_route_get_length(fit(0.3, false)), 6 * 40 * HEXA_PI, 6);

    track = (recording){0};
    for (int i = 0; i <= 400; i++) {
        record(hexa_vec3_make(200 - fabs(i - 200.0), 0, 5 * sin(i * HEXA_PI / 200)));
    }
    const hexa_route *route = fit(0.1, false);
    assert_near(hexa_route_get_length(route), 400, 2);
    assert_near(sample_at(route, 100).position.z, 5, 0.2);
    assert_true(!sample_at(route, 300).reverse);
}

Test(fit, backing_out_of_a_bay_is_driven_in_reverse) {
    hexa_road_point points[] = {reversed(LINE(0, 0)), reversed(LEFT(0, -5)), LINE(6, -11),
                                LINE(-100, -11)};
    const hexa_route *truth = OPEN_ROUTE(points);
    track = (recording){.noise = 0.02};
    record_route(truth, 0, hexa_route_get_length(truth), 0.1);
    const hexa_route *route = fit(0.1, false);
    assert_near(hexa_route_get_length(route), hexa_route_get_length(truth), 0.3);
    assert_true(sample_at(route, 14).reverse && !sample_at(route, 15).reverse);
}

Test(fit, marked_points_stay_and_bad_input_is_refused) {
    hexa_road_point points[] = {LINE(0, 0), LINE(10, 0.2),
                                typed(LINE(10.1, 0.3), HEXA_ROAD_GREETING), LINE(20, 0),
                                LINE(30, 0)};
    hexa_route_def def = hexa_route_def_default();
    def.points = points;
    def.point_count = HX_COUNT_OF(points);
    hexa_route *route = NULL;
    hexa_road_point kept;
    assert_ok(hexa_route_fit(&def, 1, &route));
    assert_ok(hexa_route_get_point(keep_route(route), 1, &kept, NULL));
    assert_equal(kept.type, HEXA_ROAD_GREETING);
    assert_vec3_near(kept.position, points[2].position, 0);
    assert_fails(hexa_route_fit(&def, 0, &route), HEXA_ERROR_ARGUMENT, "tolerance");
    points[2].type = HEXA_ROAD_NORMAL;
    assert_fails(hexa_route_fit(&def, 100, &route), HEXA_ERROR_ARGUMENT, "whole track");
    points[1].move = HEXA_ROAD_BEND;
    assert_fails(hexa_route_fit(&def, 1, &route), HEXA_ERROR_ARGUMENT, "move[1]");
}

#include <stdlib.h>

#include "route/routes.h"

#define DEGREE (HEXA_PI / 180)

static hexa_vec3 turned(double heading, double ahead, double left) {
    return hexa_quat_rotate(hexa_quat_from_rpy(0, 0, heading), (hexa_vec3){ahead, left, 0});
}

// A road of 10 m reaches the origin at `heading`. The bend ends at `end`, seen from that road, and
// a road of 10 m leaves it after a turn of `turn`.
static void fill_corner(hexa_road_point points[4], double heading, hexa_vec3 end, double turn) {
    points[0] = points[2] = points[3] = LINE(0, 0);
    points[1] = hexa_road_point_bend(0, 0, turn < 0);
    points[0].position = turned(heading, -10, 0);
    points[2].position = turned(heading, end.x, end.y);
    points[3].position = hexa_vec3_add(points[2].position, turned(heading + turn, 10, 0));
}

static const hexa_route *corner(double heading, double ahead, double left, double turn) {
    hexa_road_point points[4];
    fill_corner(points, heading, (hexa_vec3){ahead, left, 0}, turn);
    return OPEN_ROUTE(points);
}

static hexa_status try_route(const hexa_road_point *points, int count) {
    hexa_route_def def = hexa_route_def_default();
    def.points = points;
    def.point_count = count;
    size_t size = 0;
    return hexa_route_size(&def, &size);
}

static void assert_quarter_circle(double heading, double side, double radius) {
    const hexa_route *route = corner(heading, radius, side * radius, side * HEXA_PI / 2);
    double start = sample_at(route, 0).heading;
    assert_near(hexa_angle_wrap(start - heading), 0, 1e-12);
    assert_near(hexa_route_get_length(route), 20 + radius * HEXA_PI / 2, 1e-12);
    for (int i = 0; i <= 30; i++) {
        double angle = HEXA_PI / 2 * i / 30;
        hexa_route_sample sample = sample_at(route, 10 + radius * angle);
        assert_vec3_near(sample.position,
                         turned(heading, radius * sin(angle), side * radius * (1 - cos(angle))),
                         1e-12);
        assert_near(sample.heading, start + side * angle, 1e-12);
    }
    assert_near(sample_at(route, 100).heading, start + side * HEXA_PI / 2, 1e-12);
}

Test(bend, all_eight_town_corners_are_quarter_circles_and_leave_along_the_next_road) {
    for (int i = 0; i < 8; i++) {
        assert_quarter_circle(HEXA_PI / 2 * (i % 4), i < 4 ? 1 : -1, 3);
    }
}

Test(bend, the_heading_turns_at_the_rate_of_the_radius) {
    assert_near(sample_at(corner(0, 3, 3, HEXA_PI / 2), 11).curvature / DEGREE, 19.0986, 5e-5);
    assert_near(sample_at(corner(0, 4, -4, -HEXA_PI / 2), 11).curvature / DEGREE, -14.3239, 5e-5);
}

Test(bend, the_heading_is_continuous_from_any_heading) {
    for (int degrees = 0; degrees < 360; degrees += 9) {
        assert_quarter_circle(degrees * DEGREE, -1, 4);
        assert_quarter_circle(degrees * DEGREE, 1, 4);
    }
}

Test(bend, unequal_edges_give_the_largest_arc_and_a_straight_remainder) {
    const hexa_route *long_first = corner(0, 7, 3, HEXA_PI / 2);
    assert_near(hexa_route_get_length(long_first), 24 + 1.5 * HEXA_PI, 1e-12);
    assert_near(sample_at(long_first, 13.9).curvature, 0, 0);
    assert_near(sample_at(long_first, 14.1).curvature, 1.0 / 3, 1e-12);
    assert_smooth(long_first);
    const hexa_route *long_last = corner(0, 3, 7, HEXA_PI / 2);
    assert_near(sample_at(long_last, 10.1).curvature, 1.0 / 3, 1e-12);
    assert_near(sample_at(long_last, 16).curvature, 0, 0);
    assert_smooth(long_last);
}

Test(bend, a_u_turn_is_a_half_circle) {
    for (int ahead = -2; ahead <= 2; ahead++) {
        const hexa_route *route = corner(0.4, ahead, -6, -HEXA_PI);
        assert_near(hexa_route_get_length(route), 20 + abs(ahead) + 3 * HEXA_PI, 1e-12);
        assert_smooth(route);
    }
}

Test(bend, roads_at_any_angle_are_joined_by_the_arc_that_made_them) {
    uint64_t seed = 1;
    for (int i = 0; i < sweep_size(500, 50000); i++) {
        double turn = hx_random_uniform(&seed, 0.01, 1.6 * HEXA_PI);
        double side = i % 2 ? 1 : -1;
        double radius = hx_random_uniform(&seed, 0.1, 100);
        double spare = hx_random_uniform(&seed, 0, 0.5 * radius);
        hexa_vec3 end = {radius * sin(turn), radius * (1 - cos(turn)), 0};
        end = hexa_vec3_add(end, turned(i % 4 < 2 ? 0 : turn, spare, 0));
        const hexa_route *route =
            corner(hx_random_uniform(&seed, -4, 4), end.x, side * end.y, side * turn);
        assert_near(hexa_route_get_length(route), 20 + spare + radius * turn, 1e-8);
        assert_smooth(route);
    }
}

Test(bend, a_given_radius_is_kept) {
    hexa_road_point points[4];
    fill_corner(points, 1, (hexa_vec3){7, 5, 0}, HEXA_PI / 2);
    points[1].radius = 2;
    const hexa_route *route = OPEN_ROUTE(points);
    assert_near(hexa_route_get_length(route), 28 + HEXA_PI, 1e-12);
    assert_near(sample_at(route, 16).curvature, 0.5, 1e-12);
    assert_smooth(route);
    points[1].radius = 5.1;
    assert_fails(try_route(points, 4), HEXA_ERROR_ARGUMENT, "radius[1] is too large");
}

Test(bend, a_wide_u_turn_of_a_given_radius_has_a_straight_across) {
    hexa_road_point points[4];
    fill_corner(points, 0, (hexa_vec3){1, 10, 0}, HEXA_PI);
    points[1].radius = 2;
    const hexa_route *route = OPEN_ROUTE(points);
    assert_near(hexa_route_get_length(route), 20 + 1 + 3 + 6 + 3 + 2 * HEXA_PI, 1e-12);
    assert_smooth(route);
}

Test(bend, a_change_of_lane_is_an_s) {
    hexa_road_point points[] = {LINE(-10, 0), LEFT(0, 0), LINE(10, 2), LINE(20, 2)};
    const hexa_route *route = OPEN_ROUTE(points);
    assert_near(sample_at(route, 12).curvature, 1.0 / 13, 1e-12);
    assert_near(sample_at(route, 18).curvature, -1.0 / 13, 1e-12);
    assert_smooth(route);
}

Test(bend, with_no_road_before_it_starts_a_quarter_turn_from_the_road_after) {
    hexa_road_point points[] = {RIGHT(0, 0), LINE(3, 5), LINE(13, 5)};
    const hexa_route *route = OPEN_ROUTE(points);
    assert_near(sample_at(route, 0).heading, HEXA_PI / 2, 1e-12);
    assert_near(hexa_route_get_length(route), 12 + 1.5 * HEXA_PI, 1e-12);
    assert_smooth(route);
}

Test(bend, with_no_road_after_it_is_the_tangent_arc_through_its_end) {
    hexa_road_point points[] = {LINE(-10, 0), LEFT(0, 0), LINE(4, 2)};
    const hexa_route *route = OPEN_ROUTE(points);
    hexa_route_sample end = sample_at(route, 100);
    assert_vec3_near(end.position, points[2].position, 1e-12);
    assert_near(end.curvature, 0.2, 1e-12);
    assert_smooth(route);
}

Test(bend, bends_alone_make_circles) {
    hexa_road_point quarter[] = {LEFT(0, 0), LINE(2, 2)};
    assert_near(hexa_route_get_length(OPEN_ROUTE(quarter)), HEXA_PI, 1e-12);
    hexa_road_point halves[] = {RIGHT(0, 0), RIGHT(2, 0)};
    assert_near(hexa_route_get_length(LOOP_ROUTE(halves)), 2 * HEXA_PI, 1e-12);
    assert_near(hexa_route_get_length(figure_of_eight(1)), 4 * HEXA_PI, 1e-12);
    assert_smooth(figure_of_eight(1));
}

Test(bend, a_loop_may_begin_at_any_of_its_points) {
    hexa_road_point oval[] = {LINE(0, 0),  LEFT(10, 0), LEFT(13, 3),
                              LINE(10, 6), LEFT(0, 6),  LEFT(-3, 3)};
    for (int first = 0; first < 6; first++) {
        hexa_road_point points[6];
        for (int i = 0; i < 6; i++) {
            points[i] = oval[(first + i) % 6];
        }
        const hexa_route *route = LOOP_ROUTE(points);
        assert_near(hexa_route_get_length(route), 20 + 6 * HEXA_PI, 1e-12);
        assert_smooth(route);
    }
}

Test(bend, a_flag_that_contradicts_the_roads_names_its_point) {
    hexa_road_point points[] = {LINE(-10, 0), RIGHT(0, 0), LINE(3, 3), LINE(3, 13)};
    assert_fails(try_route(points, 4), HEXA_ERROR_ARGUMENT, "clockwise[1] is set");
    assert_fails(try_route(points, 3), HEXA_ERROR_ARGUMENT, "clockwise[1] is set");
    assert_fails(try_route(points + 1, 3), HEXA_ERROR_ARGUMENT, "clockwise[0] is set");
}

Test(bend, random_moves_are_refused_or_smooth_where_they_bend) {
    uint64_t seed = 2;
    int made = 0;
    for (int i = 0; i < sweep_size(3000, 100000); i++) {
        hexa_road_point points[4];
        for (int j = 0; j < 4; j++) {
            points[j] = LINE(hx_random_below(&seed, 7), hx_random_below(&seed, 7) + 0.01 * j);
        }
        points[1] = hexa_road_point_bend(points[1].position.x, points[1].position.y, i % 2);
        if (try_route(points, 4) == HEXA_OK) {
            assert_smooth(OPEN_ROUTE(points));
            made++;
        }
    }
    assert_above(made, 500);
}

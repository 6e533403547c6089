// Routes in frames of their own, and on the Earth.
#include <hexa/traffic.h>

#include "route/routes.h"

static const hexa_route *framed_route(const hexa_road_point *points, int count, hexa_pose frame,
                                      bool world_points) {
    hexa_route_def def = hexa_route_def_default();
    def.points = points;
    def.point_count = count;
    def.frame = frame;
    def.world_points = world_points;
    hexa_route *route = NULL;
    assert_ok(hexa_route_create(&def, &route));
    return keep_route(route);
}

static void check_on_plane(void *context, hexa_vec3 from, hexa_vec3 to, double width,
                           hexa_color color) {
    (void)width, (void)color;
    const hexa_pose *frame = context;
    assert_near(hexa_pose_unapply(*frame, from).z, 0, 1e-9);
    assert_near(hexa_pose_unapply(*frame, to).z, 0, 1e-9);
}

Test(route_frame, samples_projections_and_drawings_are_in_the_world) {
    uint64_t seed = 3;
    hexa_road_point points[] = {LINE(0, 0), LEFT(50, 0), LINE(60, 10), LINE(60, 40)};
    hexa_pose frame = {random_vec3(&seed, 100), random_quat(&seed)};
    for (int world_points = 0; world_points < 2; world_points++) {
        const hexa_route *route = framed_route(points, 4, frame, world_points);
        hexa_route_projection found;
        assert_ok(hexa_route_project(route, hexa_pose_apply(frame, hexa_vec3_make(58, 30, 7)), 0,
                                     HEXA_UNLIMITED, &found));
        assert_near(found.sample.distance, 70 + 5 * HEXA_PI, 1e-9);
        assert_near(found.offset, 2, 1e-9);
        hexa_pose pose =
            hexa_pose_mul(hexa_pose_invert(frame), hexa_route_sample_to_pose(found.sample));
        assert_vec3_near(pose.position, hexa_vec3_make(60, 30, 0), 1e-9);
        assert_below(angle_between(pose.rotation, hexa_quat_from_rpy(0, 0, HEXA_PI / 2)), 1e-7);
        hexa_draw draw = hexa_draw_default();
        draw.context = &frame;
        draw.line = check_on_plane;
        assert_ok(hexa_route_draw(route, &draw));
        for (int i = 0; i < 4; i++) {
            points[i].position = hexa_pose_apply(frame, points[i].position);
        }
    }
}

Test(route_frame, lanes_in_frames_of_their_own_meet_where_they_are_in_the_world) {
    hexa_road_point points[] = {typed(LINE(0, 0), HEXA_ROAD_AI_START), LINE(100, 0)};
    points[0].interval = HEXA_UNLIMITED;
    hexa_pose across = {{50, -50, 0}, hexa_quat_from_rpy(0, 0, HEXA_PI / 2)};
    const hexa_route *routes[] = {framed_route(points, 2, across, false), OPEN_ROUTE(points)};
    hexa_traffic_def def = hexa_traffic_def_default();
    def.routes = routes;
    def.route_count = 2;
    hexa_traffic *traffic = NULL;
    hexa_traffic_stats stats;
    assert_ok(hexa_traffic_create(&def, &traffic));
    assert_ok(hexa_traffic_step(traffic, 12));
    assert_ok(hexa_traffic_get_stats(traffic, &stats));
    assert_equal(stats.collisions, 1);
    hexa_traffic_destroy(traffic);
    routes[0] = framed_route(points, 2, hexa_level_frame(hexa_vec3_make(0, 1, 0)), false);
    assert_fails(hexa_traffic_create(&def, &traffic), HEXA_ERROR_ARGUMENT, "same up");
}

// At 45 degrees north, a degree is 111,132 m of latitude and 78,847 m of longitude.
Test(geo, degrees_have_their_published_lengths_and_places_come_back) {
    hexa_vec3 local;
    assert_ok(hexa_geo_to_local((hexa_geo_point){45, 179.9995, 10},
                                (hexa_geo_point){45.001, -179.9995, 25}, &local));
    assert_vec3_near(local, hexa_vec3_make(78.847, 111.132, 15), 0.003);
    uint64_t seed = 9;
    for (int i = 0; i < 200; i++) {
        hexa_geo_point origin = {hx_random_uniform(&seed, -90, 90),
                                 hx_random_uniform(&seed, -180, 180), 0};
        hexa_vec3 position = random_vec3(&seed, 5e5);
        hexa_geo_point place;
        assert_ok(hexa_geo_from_local(origin, position, &place));
        assert_ok(hexa_geo_to_local(origin, place, &local));
        assert_vec3_near(local, position, 1e-6);
    }
    assert_fails(hexa_geo_to_local((hexa_geo_point){45, 13, 0}, (hexa_geo_point){0, 0, 0}, &local),
                 HEXA_ERROR_ARGUMENT, "2000 km");
    assert_fails(hexa_geo_to_local((hexa_geo_point){91, 0, 0}, (hexa_geo_point){0, 0, 0}, &local),
                 HEXA_ERROR_ARGUMENT, "latitude");
}

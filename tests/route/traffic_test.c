#include <hexa/traffic.h>

#include "route/routes.h"

#define MAX_CARS 64

typedef struct street {
    hexa_traffic *traffic;
    hexa_traffic_def def;
    const hexa_route *routes[2];
    hexa_traffic_car cars[MAX_CARS];
    int count;
    hexa_traffic_stats stats;
    int events[HEXA_TRAFFIC_EVENT_COLLISION + 1];
    hexa_traffic_event last_event;
} street;

static hexa_road_point entry(hexa_road_point point, double interval, double speed) {
    point.type = HEXA_ROAD_AI_START;
    point.interval = interval;
    point.speed = speed;
    return point;
}

static void open_street(street *town, const hexa_route *first, const hexa_route *second,
                        uint64_t seed) {
    static double memory[HEXA_TRAFFIC_SIZE(MAX_CARS + 1, 12) / sizeof(double)];
    *town = (street){.def = hexa_traffic_def_default(), .routes = {first, second}};
    town->def.routes = town->routes;
    town->def.route_count = second ? 2 : 1;
    town->def.seed = seed;
    assert_ok(hexa_traffic_init(memory, sizeof memory, &town->def, &town->traffic));
}

static void run(street *town, double seconds) {
    assert_ok(hexa_traffic_step(town->traffic, seconds));
    assert_ok(hexa_traffic_get_cars(town->traffic, town->cars, MAX_CARS, &town->count));
    assert_ok(hexa_traffic_get_stats(town->traffic, &town->stats));
    const hexa_traffic_event *events = NULL;
    int count = 0;
    assert_ok(hexa_traffic_get_events(town->traffic, &events, &count));
    for (int i = 0; i < count; i++) {
        town->events[events[i].kind]++;
        town->last_event = events[i];
    }
}

// Between the bumpers of a car and the next, which for the front one is a lap on.
static double gap_ahead(const street *town, int index) {
    const hexa_traffic_car *car = &town->cars[index];
    const hexa_traffic_car *next = &town->cars[(index + 1) % town->count];
    double lap = index + 1 == town->count ? hexa_route_get_length(town->routes[0]) : 0;
    return next->sample.distance + lap - car->sample.distance -
           (town->def.kinds[car->kind].size.x + town->def.kinds[next->kind].size.x) / 2;
}

EitherUp(traffic, cars_enter_after_the_delay_at_each_interval_and_are_recycled_at_the_end) {
    hexa_road_point points[] = {entry(LINE(0, 0), 20, 8), LINE(100, 0)};
    points[0].delay = 5;
    street town;
    open_street(&town, OPEN_ROUTE(points), NULL, 1);
    run(&town, 4.9);
    assert_equal(town.count, 0);
    run(&town, 10.1);
    assert_near(town.last_event.time, 5, 0.026);
    assert_near(town.cars[0].sample.distance, 80, 0.21);
    assert_near(town.cars[0].speed, 8, 1e-9);
    run(&town, 5);
    assert_equal(town.last_event.kind, HEXA_TRAFFIC_EVENT_RECYCLE);
    assert_near(town.last_event.time, 17.5, 0.08);
    for (int i = 0; i < 30 * 186; i++) {
        run(&town, 1.0 / 30);
    }
    assert_near(town.last_event.time, 205, 1.0 / 60);
    assert_equal(town.events[HEXA_TRAFFIC_EVENT_SPAWN], 11);
    assert_equal(town.cars[0].slot, 0);
}

static uint64_t history_of_kinds(uint64_t seed) {
    hexa_road_point points[] = {entry(LINE(0, 0), 3, 10), LINE(1000, 0)};
    points[0].cars = 1U << 0U | 1U << 2U | 1U << 20U;
    street town;
    open_street(&town, OPEN_ROUTE(points), NULL, seed);
    run(&town, 90);
    uint64_t history = 0;
    for (int i = 0; i < town.count; i++) {
        assert_true(town.cars[i].kind == 0 || town.cars[i].kind == 2);
        history = history * 2 + (town.cars[i].kind == 2);
    }
    return history;
}

EitherUp(traffic, kinds_are_picked_from_those_allowed_by_the_seed) {
    assert_true(history_of_kinds(1) == history_of_kinds(1));
    assert_true(history_of_kinds(1) != history_of_kinds(2));
}

EitherUp(traffic, a_fast_car_settles_at_the_models_gap_behind_a_slow_one) {
    hexa_road_point points[] = {entry(LINE(0, 0), HEXA_UNLIMITED, 20),
                                entry(LINE(200, 0), HEXA_UNLIMITED, 10), LINE(5000, 0)};
    street town;
    open_street(&town, OPEN_ROUTE(points), NULL, 1);
    run(&town, 200);
    assert_equal(town.count, 2);
    assert_near(gap_ahead(&town, 0), (2 + 1.2 * 10) / sqrt(1 - pow(0.5, 4)), 1e-6);
}

static void assert_an_hour_without_overlap(bool loop, double step) {
    hexa_road_point points[] = {
        entry(LINE(0, 0), 0.5, 30),
        entry(LINE(120, 0), 7, 3),
        LEFT(200, 0),
        entry(LINE(200, 24), 0, 16),
        LEFT(0, 24),
    };
    street town;
    open_street(&town, route_of(points, 5, loop), NULL, 7);
    while (town.stats.time < 3600) {
        run(&town, step);
        for (int i = 0; i < town.count - !loop; i++) {
            const hexa_traffic_car *car = &town.cars[i];
            assert_above(gap_ahead(&town, i), town.def.min_gap / 2 - 1e-9);
            assert_below(car->speed * car->speed * fabs(car->sample.curvature), 4 + 1e-9);
        }
    }
    assert_equal(town.stats.collisions, 0);
    assert_above((double)town.stats.spawned, loop ? 15 : 500);
}

EitherUp(traffic, cars_on_one_route_never_overlap_in_an_hour) {
    assert_an_hour_without_overlap(false, 0.05);
    assert_an_hour_without_overlap(true, 1.0 / sweep_size(2, 60));
}

EitherUp(traffic, an_end_point_recycles_the_cars_of_a_loop) {
    hexa_road_point points[] = {LINE(0, 0), typed(LEFT(50, 0), HEXA_ROAD_END), LINE(50, 40),
                                entry(LEFT(0, 40), 30, 5)};
    street town;
    open_street(&town, LOOP_ROUTE(points), NULL, 1);
    run(&town, 29);
    assert_equal(town.count, 0);
    assert_near(town.last_event.time, (20 * HEXA_PI + 50) / 5, 0.11);
}

static int collisions_at_a_crossing(double height, double delay) {
    hexa_road_point east[] = {entry(LINE(-50, 0), HEXA_UNLIMITED, 10), LINE(50, 0)};
    hexa_road_point north[] = {entry(LINE(0, -50), HEXA_UNLIMITED, 10), LINE(0, 50)};
    north[0].position.z = north[1].position.z = height;
    north[0].delay = delay;
    east[0].cars = north[0].cars = 1;
    street town;
    open_street(&town, OPEN_ROUTE(east), OPEN_ROUTE(north), 1);
    for (int i = 0; i < 1200; i++) {
        run(&town, 0.01);
    }
    return town.events[HEXA_TRAFFIC_EVENT_COLLISION];
}

// Small cars, 3.6 by 1.6 m, are in each other's way for 0.52 s either side of a tie.
EitherUp(traffic, a_collision_at_a_crossing_is_one_event) {
    assert_equal(collisions_at_a_crossing(0, 0), 1);
    assert_equal(collisions_at_a_crossing(0, 0.49), 1);
    assert_equal(collisions_at_a_crossing(0, 0.55), 0);
    assert_equal(collisions_at_a_crossing(5, 0), 0);
}

EitherUp(traffic, cars_hit_a_guest_that_is_across_their_road_and_queue_behind_one_that_is_on_it) {
    hexa_road_point points[] = {entry(LINE(0, 0), 3, 10), LINE(200, 0)};
    street town;
    open_street(&town, OPEN_ROUTE(points), NULL, 1);
    hexa_traffic_guest guest = hexa_traffic_guest_default();
    guest.pose.position.x = guest.distance = 100;
    guest.pose = placed_pose(guest.pose);
    guest.route = town.routes[0];
    assert_ok(hexa_traffic_set_guest(town.traffic, 0, &guest));
    run(&town, 200);
    assert_equal(town.stats.collisions, 0);
    assert_near(town.cars[town.count - 1].speed, 0, 1e-6);
    assert_above(town.count, 8);
    guest.route = NULL;
    assert_ok(hexa_traffic_set_guest(town.traffic, 0, &guest));
    run(&town, 2);
    assert_equal(town.last_event.kind, HEXA_TRAFFIC_EVENT_COLLISION);
    assert_equal(town.last_event.other, MAX_CARS);
    assert_ok(hexa_traffic_set_guest(town.traffic, 0, NULL));
    run(&town, 60);
    assert_equal(town.stats.collisions, 1);
}

EitherUp(traffic, starts_wait_while_every_slot_is_taken) {
    hexa_road_point points[] = {entry(LINE(0, 0), 0, 10), LINE(5000, 0)};
    street town;
    open_street(&town, OPEN_ROUTE(points), NULL, 1);
    run(&town, 450);
    assert_equal(town.stats.spawned, MAX_CARS);
    run(&town, 3600);
    assert_above((double)town.stats.spawned, 6 * MAX_CARS);
    assert_above((double)town.stats.lost_events, 1);
}

static void count_solid(void *context, const hexa_draw_solid *solid) {
    assert_near(in_scene(solid->pose.position).z, solid->geometry.size.z / 2, 1e-12);
    ++*(int *)context;
}

EitherUp(traffic, each_car_is_drawn_standing_on_the_road) {
    hexa_road_point points[] = {entry(LINE(0, 0), 3, 10), LINE(500, 0)};
    street town;
    open_street(&town, OPEN_ROUTE(points), NULL, 1);
    run(&town, 10);
    int solids = 0;
    hexa_draw draw = hexa_draw_default();
    draw.context = &solids;
    draw.solid = count_solid;
    assert_ok(hexa_traffic_draw(town.traffic, &draw));
    assert_equal(solids, 4);
}

EitherUp(traffic, bad_input_is_refused) {
    hexa_road_point points[] = {entry(LINE(0, 0), 3, 10), LINE(500, 0)};
    points[0].cars = 1U << 9U;
    const hexa_route *routes[] = {OPEN_ROUTE(points), NULL};
    hexa_traffic_def def = hexa_traffic_def_default();
    hexa_traffic *traffic = NULL;
    assert_fails(hexa_traffic_create(&def, &traffic), HEXA_ERROR_ARGUMENT, "routes");
    def.routes = routes;
    def.route_count = 2;
    assert_fails(hexa_traffic_create(&def, &traffic), HEXA_ERROR_ARGUMENT, "none of the kinds");
    routes[0] = straight_route(1);
    assert_fails(hexa_traffic_create(&def, &traffic), HEXA_ERROR_ARGUMENT, "route[1]");
    def.route_count = 1;
    def.max_cars = HEXA_MAX_TRAFFIC_CARS + 1;
    assert_fails(hexa_traffic_create(&def, &traffic), HEXA_ERROR_LIMIT, "max_cars");
    def.max_cars = 1;
    assert_ok(hexa_traffic_create(&def, &traffic));
    assert_fails(hexa_traffic_set_guest(traffic, 1, NULL), HEXA_ERROR_ARGUMENT, "index");
    assert_fails(hexa_traffic_step(traffic, NAN), HEXA_ERROR_ARGUMENT, "seconds");
    hexa_traffic_destroy(traffic);
}

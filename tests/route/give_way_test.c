#include <hexa/traffic.h>

#include "route/routes.h"

#define MOST_LANES 16
#define MOST_CARS 400

typedef struct town {
    const hexa_route *routes[MOST_LANES];
    int count;
} town;

typedef struct outcome {
    int collisions;
    int fewest; // cars that any lane has taken in
    double longest_wait;
    double hardest_braking;
} outcome;

static hexa_road_point entry(hexa_road_point point, double interval) {
    point.type = HEXA_ROAD_AI_START;
    point.interval = interval;
    return point;
}

static void add_lane(town *roads, const hexa_route *route) {
    roads->routes[roads->count++] = route;
}

static void add_straight(town *roads, hexa_road_point from, hexa_road_point to, double interval) {
    hexa_road_point points[] = {entry(from, interval), to};
    add_lane(roads, OPEN_ROUTE(points));
}

static hexa_traffic_def def_for(const town *roads, bool give_way) {
    hexa_traffic_def def = hexa_traffic_def_default();
    def.routes = roads->routes;
    def.route_count = roads->count;
    def.max_cars = MOST_CARS;
    def.give_way = give_way;
    return def;
}

typedef struct car_log {
    int64_t serial;
    double moved; // when it last did
    double speed;
} car_log;

static outcome run(const town *roads, bool give_way, int seconds) {
    static hexa_traffic_car cars[MOST_CARS];
    car_log logs[MOST_CARS] = {0};
    int entered[MOST_LANES] = {0};
    hexa_traffic_def def = def_for(roads, give_way);
    hexa_traffic *traffic = NULL;
    assert_ok(hexa_traffic_create(&def, &traffic));
    outcome result = {.fewest = seconds};
    for (int half = 0; half < 2 * seconds; half++) {
        int count = 0;
        assert_ok(hexa_traffic_step(traffic, 0.5));
        assert_ok(hexa_traffic_get_cars(traffic, cars, MOST_CARS, &count));
        for (int i = 0; i < count; i++) {
            car_log *log = &logs[cars[i].slot];
            bool fresh = log->serial != cars[i].serial + 1;
            entered[cars[i].route] += fresh;
            result.hardest_braking =
                fmax(result.hardest_braking, fresh ? 0 : 2 * (log->speed - cars[i].speed));
            *log = (car_log){cars[i].serial + 1,
                             fresh || cars[i].speed > 0.5 ? half / 2.0 : log->moved, cars[i].speed};
            result.longest_wait = fmax(result.longest_wait, half / 2.0 - log->moved);
        }
    }
    hexa_traffic_stats stats;
    assert_ok(hexa_traffic_get_stats(traffic, &stats));
    hexa_traffic_destroy(traffic);
    result.collisions = (int)stats.collisions;
    for (int lane = 0; lane < roads->count; lane++) {
        result.fewest = entered[lane] < result.fewest ? entered[lane] : result.fewest;
    }
    return result;
}

static town crossing(double interval, double other_interval) {
    town roads = {0};
    add_straight(&roads, LINE(-150, 0), LINE(150, 0), interval);
    add_straight(&roads, LINE(0, -150), LINE(0, 150), other_interval);
    return roads;
}

EitherUp(give_way, two_crossing_lanes_run_for_an_hour_with_no_collision_and_no_starved_lane) {
    town roads = crossing(3, 3.7);
    assert_above(run(&roads, false, 600).collisions, 20);
    outcome hour = run(&roads, true, 3600);
    assert_equal(hour.collisions, 0);
    assert_above(hour.fewest, 400);
    assert_below(hour.longest_wait, 15);
    assert_below(hour.hardest_braking, 4);
}

EitherUp(give_way, a_quiet_lane_gets_across_a_full_one_and_light_traffic_never_stops) {
    town roads = crossing(0, 60);
    outcome result = run(&roads, true, 1200);
    assert_equal(result.collisions, 0);
    assert_above(result.fewest, 20);
    roads = crossing(15, 15);
    result = run(&roads, true, 600);
    assert_equal(result.collisions, 0);
    assert_near(result.longest_wait, 0, 0);
}

EitherUp(give_way, lanes_that_merge_share_their_road_nose_to_tail) {
    town roads = {0};
    hexa_road_point ramp[] = {entry(LINE(-20, -150), 10), RIGHT(-20, -20), LINE(0, 0),
                              LINE(800, 0)};
    add_straight(&roads, LINE(-150, 0), LINE(800, 0), 10);
    add_lane(&roads, OPEN_ROUTE(ramp));
    outcome result = run(&roads, true, 1400);
    assert_equal(result.collisions, 0);
    assert_above(result.fewest, 139);
}

EitherUp(give_way, lanes_that_start_together_or_meet_head_on_take_turns) {
    town roads = {0};
    hexa_road_point fork[] = {entry(LINE(0, 0), 0), LEFT(60, 0), LINE(80, 20), LINE(80, 100)};
    add_straight(&roads, LINE(0, 0), LINE(200, 0), 0);
    add_lane(&roads, OPEN_ROUTE(fork));
    outcome result = run(&roads, true, 1200);
    assert_equal(result.collisions, 0);
    assert_above(result.fewest, 120);

    roads.count = 1;
    add_straight(&roads, LINE(200, 0), LINE(0, 0), 0);
    result = run(&roads, true, 1200);
    assert_equal(result.collisions, 0);
    assert_above(result.fewest, 20);
}

EitherUp(give_way, a_figure_of_eight_that_fills_up_keeps_moving) {
    hexa_road_point points[] = {LEFT(0, 0),    LEFT(25, 25),   entry(LEFT(0, 50), 0),
                                LEFT(-25, 25), RIGHT(0, 0),    RIGHT(25, -25),
                                RIGHT(0, -50), RIGHT(-25, -25)};
    town roads = {0};
    add_lane(&roads, LOOP_ROUTE(points));
    outcome result = run(&roads, true, 900);
    assert_equal(result.collisions, 0);
    assert_above(result.fewest, 8);
    assert_below(result.longest_wait, 30);
}

static hexa_road_point anywhere(uint64_t *seed, double extent) {
    hexa_vec3 place = random_vec3(seed, extent);
    return LINE(place.x, place.y);
}

// Rings, and lanes that bend, cross at any angle, and start or end on each other.
static town random_town(uint64_t seed) {
    town roads = {0};
    for (int i = 0; i < 6; i++) {
        hexa_road_point from = entry(anywhere(&seed, 150), hx_random_uniform(&seed, 0, 6));
        from.speed = hx_random_uniform(&seed, 4, 20);
        hexa_vec3 p = from.position;
        hexa_road_point lane[] = {from, anywhere(&seed, 60), anywhere(&seed, 150)};
        hexa_road_point ring[] = {from, LINE(p.x + 70, p.y + 70), LINE(p.x, p.y + 140),
                                  LINE(p.x - 70, p.y + 70)};
        hexa_route_def def = hexa_route_def_default();
        def.loop = i < 2;
        def.points = def.loop ? ring : lane;
        def.point_count = def.loop ? 4 : 3;
        def.smoothing = HEXA_SMOOTH_THROUGH;
        add_lane(&roads, route_from(&def));
    }
    return roads;
}

EitherUp(give_way, random_towns_have_no_collision_and_no_deadlock) {
    for (int seed = 0; seed < sweep_size(3, 40); seed++) {
        town roads = random_town((uint64_t)seed);
        outcome result = run(&roads, true, 900);
        cr_assert(result.collisions == 0 && result.fewest > 0 && result.longest_wait < 300,
                  "seed %d: %d collisions, %d cars, a wait of %g s", seed, result.collisions,
                  result.fewest, result.longest_wait);
    }
}

EitherUp(give_way, what_cannot_be_driven_is_refused) {
    hexa_road_point ring[] = {entry(LEFT(0, 0), 3), LEFT(0, 60)};
    town roads = {{LOOP_ROUTE(ring), LOOP_ROUTE(ring)}, 2};
    hexa_traffic_def def = def_for(&roads, true);
    hexa_traffic *traffic = NULL;
    assert_fails(hexa_traffic_create(&def, &traffic), HEXA_ERROR_ARGUMENT, "no place to wait");
    hexa_road_point backing[] = {reversed(entry(LINE(0, 0), 3)), LINE(50, 0)};
    roads.routes[1] = OPEN_ROUTE(backing);
    assert_fails(hexa_traffic_create(&def, &traffic), HEXA_ERROR_ARGUMENT, "must not reverse");
}

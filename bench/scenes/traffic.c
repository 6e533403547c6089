// Traffic on a grid of two-way streets that grows with the number of cars.
#include <hexa/traffic.h>
#include <stdlib.h>

#include "../bench.h"

#define STEP 0.05        // s
#define CAR_SPACING 50.0 // m between a lane's AI starts
#define STARTS_PER_BLOCK 4
#define LANE_SPACING 4.0 // m between the two sides of a street
#define WARM_UP 10       // s

typedef struct city_plan {
    int cars;
    bool give_way;
} city_plan;

typedef struct city {
    hexa_route **streets;
    int street_count;
    hexa_traffic *traffic;
} city;

// A loop: up one side of a street, round, and down the other. Streets that run north bridge those
// that run east, so that cars crowd the search for collisions without having any. Those that give
// way cross on the level.
static hexa_route *lay_street(int index, bool northward, int starts_per_side, bool level) {
    int count = 2 * (starts_per_side + 1);
    hexa_road_point *points = bench_allocate(count, sizeof *points);
    for (int i = 0; i < count; i++) {
        bool back = i > starts_per_side;
        double along = CAR_SPACING * (back ? count - 1 - i : i);
        double across = CAR_SPACING * STARTS_PER_BLOCK * (index + 0.5) + (back ? LANE_SPACING : 0);
        bool turns = i == starts_per_side || i == count - 1;
        points[i] =
            northward ? hexa_road_point_line(across, along) : hexa_road_point_line(along, across);
        points[i].position.z = northward && !level ? 5 : 0;
        points[i].type = turns ? HEXA_ROAD_NORMAL : HEXA_ROAD_AI_START;
        points[i].move = turns ? HEXA_ROAD_BEND : HEXA_ROAD_LINE;
        points[i].clockwise = northward;
        points[i].interval = HEXA_UNLIMITED;
        points[i].speed = 8 + (i + index) % 7;
        points[i].cars = 1U << 0U | 1U << 1U | 1U << 2U;
    }
    hexa_route_def def = hexa_route_def_default();
    def.points = points;
    def.point_count = count;
    def.loop = true;
    hexa_route *route = NULL;
    bench_check(hexa_route_create(&def, &route));
    free(points);
    return route;
}

static void *create(const void *setup) {
    const city_plan *plan = setup;
    int cars = plan->cars;
    int blocks = (int)ceil(sqrt(cars / (4.0 * STARTS_PER_BLOCK)));
    city *town = bench_allocate(1, sizeof *town);
    town->street_count = 2 * blocks;
    town->streets = bench_allocate(town->street_count, sizeof(hexa_route *));
    for (int i = 0; i < town->street_count; i++) {
        town->streets[i] = lay_street(i / 2, i % 2 == 1, blocks * STARTS_PER_BLOCK, plan->give_way);
    }
    hexa_traffic_def def = hexa_traffic_def_default();
    def.routes = (const hexa_route *const *)town->streets;
    def.route_count = town->street_count;
    def.max_cars = cars;
    def.give_way = plan->give_way;
    bench_check(hexa_traffic_create(&def, &town->traffic));
    bench_check(hexa_traffic_step(town->traffic, bench_size(1, WARM_UP)));
    return town;
}

static void run(void *state, int steps) {
    const city *town = state;
    for (int i = 0; i < steps; i++) {
        bench_check(hexa_traffic_step(town->traffic, STEP));
    }
}

static void report(void *state, bench_row *row) {
    const city *town = state;
    hexa_traffic_stats stats;
    bench_check(hexa_traffic_get_stats(town->traffic, &stats));
    hexa_traffic_car *cars = bench_allocate(stats.cars, sizeof *cars);
    int count = 0;
    bench_check(hexa_traffic_get_cars(town->traffic, cars, stats.cars, &count));
    double speeds = 0;
    for (int i = 0; i < count; i++) {
        speeds += cars[i].speed;
    }
    free(cars);
    bench_add(row, "cars", count);
    bench_add(row, "mean_speed_m_s", speeds / count);
    bench_add(row, "collisions", (double)stats.collisions);
}

static void destroy(void *state) {
    city *town = state;
    hexa_traffic_destroy(town->traffic);
    for (int i = 0; i < town->street_count; i++) {
        hexa_route_destroy(town->streets[i]);
    }
    free(town->streets);
    free(town);
}

static void compare_sizes(bool give_way) {
    static const bench_driver driver = {create, run, report, destroy};
    const city_plan cars[] = {{100, give_way}, {1000, give_way}, {10000, give_way}};
    int steps = bench_size(5, 400);
    const bench_case cases[] = {
        {"hexa", "100 cars", &driver, &cars[0], .steps = steps},
        {"hexa", "1000 cars", &driver, &cars[1], .steps = steps},
        {"hexa", "10000 cars", &driver, &cars[2], .steps = steps, .baseline = 1},
    };
    bench_compare(cases, BENCH_COUNT_OF(cases));
}

static void run_traffic(void) {
    compare_sizes(false);
}

static void run_junctions(void) {
    compare_sizes(true);
}

const bench_scene junctions_scene = {"the same cars, giving way at level crossings", run_junctions};

const bench_scene traffic_scene = {"cars on a grid of streets; each ratio is to the row before",
                                   run_traffic};

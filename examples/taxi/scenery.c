#include "taxi/scenery.h"

#include <stdlib.h>

#include "common/example.h"

#define GRASS_COLOR 0x8DAA74
#define ROAD_COLOR 0x4A4D52
#define ROOF_COLOR 0x6B5B55
#define STREET_WIDTH 6.0   // m
#define TRACK_WIDTH 9.0    // m
#define ROAD_SAMPLES 20000 // of one route
#define ROAD_TURN 0.03     // rad from one strip to the next
#define PLOT 13.0          // m between houses
#define PLOTS_PER_SIDE 16
#define EMBANKMENT 0.5 // m by which the grass lies under a paved road
#define KERB 3.6       // m from the route to a passenger

static void lay_road(taxi_scenery *scenery, const hexa_route *route) {
    hexa_route_sample from = route_at(route, 0);
    for (int i = 1; i <= ROAD_SAMPLES; i++) {
        hexa_route_sample to = route_at(route, hexa_route_get_length(route) * i / ROAD_SAMPLES);
        bool turns = fabs(to.heading - from.heading) + fabs(to.slope - from.slope) > ROAD_TURN;
        bool bends_anew = (to.curvature == 0) != (from.curvature == 0);
        bool bows =
            fabs(to.heading - from.heading) * (to.distance - from.distance) > scenery->scale;
        if (turns || bends_anew || bows || i == ROAD_SAMPLES) {
            LIST_ADD(scenery->roads, ((scenery_road){from.position, to.position}));
            from = to;
        }
        scenery->ground_height = fmin(scenery->ground_height, to.position.z);
    }
}

static double gap_to_roads(const taxi_town *town, hexa_vec3 site) {
    double gap = HUGE_VAL;
    for (int i = 0; i < town->route_count; i++) {
        gap = fmin(gap, route_gap(town->routes[i], site, NULL));
    }
    return gap;
}

static hexa_vec3 middle_of_roads(const taxi_scenery *scenery) {
    hexa_vec3 least = scenery->roads.items[0].from;
    hexa_vec3 most = least;
    for (size_t i = 0; i < scenery->roads.count; i++) {
        hexa_vec3 end = scenery->roads.items[i].to;
        least = (hexa_vec3){fmin(least.x, end.x), fmin(least.y, end.y), 0};
        most = (hexa_vec3){fmax(most.x, end.x), fmax(most.y, end.y), 0};
    }
    return (hexa_vec3){(least.x + most.x) / 2, (least.y + most.y) / 2, scenery->ground_height};
}

// A house stands on each plot of a grid that is beside a road.
static void build_houses(taxi_scenery *scenery, const taxi_town *town) {
    static const uint32_t walls[] = {0xE8D8C0, 0xD9A88C, 0xBFCAD3, 0xF0E6D2, 0xC98F78};
    hexa_vec3 middle = middle_of_roads(scenery);
    for (int row = 0; row < PLOTS_PER_SIDE; row++) {
        for (int column = 0; column < PLOTS_PER_SIDE; column++) {
            hexa_vec3 plot = {column - (PLOTS_PER_SIDE - 1) / 2.0, row - (PLOTS_PER_SIDE - 1) / 2.0,
                              0};
            hexa_vec3 site = hexa_vec3_add_scaled(middle, plot, PLOT);
            double gap = gap_to_roads(town, site);
            int style = 7 * row + 3 * column + row * column;
            hexa_vec3 size = {7 + style % 3, 7 + style % 2, 3 + 1.5 * (style % 4)};
            if (gap > 0.75 * PLOT && gap < 1.75 * PLOT) {
                LIST_ADD(scenery->houses, ((scenery_house){site, size, walls[style % 5]}));
            }
        }
    }
}

static void place_passengers(taxi_scenery *scenery, const hexa_route *route) {
    int count = route_def(route).point_count;
    for (int i = 0; i < count; i++) {
        hexa_road_point point;
        double distance = 0;
        example_require(hexa_route_get_point(route, i, &point, &distance));
        bool alights = point.type == HEXA_ROAD_GOODBYE;
        if (alights || point.type == HEXA_ROAD_GREETING) {
            double side = scenery->scale * (point.direction == HEXA_ROAD_LEFT ? KERB : -KERB);
            hexa_pose stop = hexa_route_sample_to_pose(route_at(route, distance));
            hexa_vec3 position = hexa_pose_apply(stop, (hexa_vec3){0, side, 0});
            LIST_ADD(scenery->passengers, ((scenery_passenger){i, position, alights, !alights}));
        }
    }
}

void scenery_lay_out(taxi_scenery *scenery, const taxi_town *town, double scale,
                     bool first_is_paved) {
    *scenery = (taxi_scenery){.scale = scale,
                              .road_width = scale * (town->traffic ? STREET_WIDTH : TRACK_WIDTH),
                              .ground_height = HUGE_VAL};
    for (int i = 0; i < town->route_count; i++) {
        lay_road(scenery, town->routes[i]);
        if (i == 0 && first_is_paved) {
            scenery->first_road = scenery->roads.count;
            scenery->ground_height -= EMBANKMENT * scale;
        }
    }
    if (town->traffic) {
        build_houses(scenery, town);
    }
    place_passengers(scenery, town->routes[0]);
}

void scenery_free(taxi_scenery *scenery) {
    free(scenery->roads.items);
    free(scenery->houses.items);
    free(scenery->passengers.items);
}

void scenery_note_stop(taxi_scenery *scenery, int point) {
    for (size_t i = 0; i < scenery->passengers.count; i++) {
        scenery_passenger *passenger = &scenery->passengers.items[i];
        passenger->visible = passenger->point == point ? passenger->alights : passenger->visible;
    }
}

static hexa_pose above(hexa_vec3 site, double height) {
    return hexa_pose_at(site.x, site.y, site.z + height);
}

static void draw_house(const scenery_house *house, const hexa_draw *draw, uint32_t key) {
    hexa_vec3 size = house->size;
    example_draw_solid(draw, key, hexa_geometry_box(size.x, size.y, size.z),
                       above(house->site, size.z / 2), house->rgb);
    example_draw_solid(draw, key + 1, hexa_geometry_box(size.x + 0.6, size.y + 0.6, 0.3),
                       above(house->site, size.z + 0.15), ROOF_COLOR);
}

static void draw_passenger(const scenery_passenger *passenger, double scale, const hexa_draw *draw,
                           uint32_t key) {
    example_draw_solid(draw, key, hexa_geometry_capsule(0.28 * scale, 0.9 * scale),
                       above(passenger->position, 0.73 * scale),
                       passenger->alights ? 0x1E88E5 : 0xE5398F);
    example_draw_solid(draw, key + 1, hexa_geometry_sphere(0.19 * scale),
                       above(passenger->position, 1.63 * scale), 0xC99670);
}

void scenery_draw(const taxi_scenery *scenery, const hexa_draw *draw) {
    uint32_t key = 0;
    example_draw_solid(draw, key, hexa_geometry_plane(), hexa_pose_at(0, 0, scenery->ground_height),
                       GRASS_COLOR);
    for (size_t i = scenery->first_road; draw->strip && i < scenery->roads.count; i++) {
        const scenery_road *road = &scenery->roads.items[i];
        draw->strip(draw->context, road->from, road->to, (hexa_vec3){0, 0, 1}, scenery->road_width,
                    hexa_color_from_rgb(ROAD_COLOR));
    }
    for (size_t i = 0; i < scenery->houses.count; i++) {
        draw_house(&scenery->houses.items[i], draw, key += 2);
    }
    for (size_t i = 0; i < scenery->passengers.count; i++) {
        key += 2;
        if (scenery->passengers.items[i].visible) {
            draw_passenger(&scenery->passengers.items[i], scenery->scale, draw, key);
        }
    }
}

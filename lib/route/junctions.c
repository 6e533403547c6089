// Finding the zones of all lanes and their conflicts, once, when traffic is made.
#include <string.h>

#include "base/check.h"
#include "base/maths.h"
#include "base/scalar.h"
#include "route/traffic.h"

#define POSTS_PER_CAR 8 // along its length
#define MOST_POSTS 50000000
#define POSTS_PER_ZONE 4 // on average, at least
#define SPARE_CONFLICTS 256
#define OWN_LANE_REACH 1.5 // diagonals of a car, within which following keeps a lane's cars apart

// Zero if it has no AI start.
static hexa_vec3 largest_car(const hexa_traffic_def *def, const hexa_route *route) {
    uint32_t kinds = 0;
    for (int i = 0; i < route->def.point_count; i++) {
        if (hx_route_def_type(&route->def, i) == HEXA_ROAD_AI_START) {
            kinds |= hx_allowed_kinds(def, &route->def.points[i]);
        }
    }
    hexa_vec3 most = {0, 0, 0};
    for (int kind = 0; kind < def->kind_count; kind++) {
        hexa_vec3 size = kinds >> (unsigned)kind & 1U ? def->kinds[kind].size : most;
        most = (hexa_vec3){hx_max(most.x, size.x), hx_max(most.y, size.y), hx_max(most.z, size.z)};
    }
    return most;
}

static double post_count(const hexa_route *route, hexa_vec3 car) {
    return car.x > 0 ? ceil(route->length * POSTS_PER_CAR / car.x) + !route->def.loop : 0;
}

hexa_status hx_junctions_measure(const hexa_traffic_def *def, hx_junctions *junctions) {
    double posts = 0;
    for (int i = 0; i < def->route_count; i++) {
        posts += post_count(def->routes[i], largest_car(def, def->routes[i]));
    }
    if (posts > MOST_POSTS) {
        return hx_fail(HEXA_ERROR_LIMIT, "routes",
                       "are too long to give way on, for cars so short");
    }
    *junctions = (hx_junctions){.post_count = (int)posts, .bucket_count = 2};
    junctions->zone_capacity = junctions->post_count / POSTS_PER_ZONE + def->route_count;
    junctions->conflict_capacity = junctions->post_count / 2 + SPARE_CONFLICTS;
    while (junctions->bucket_count < junctions->post_count / POSTS_PER_ZONE) {
        junctions->bucket_count *= 2;
    }
    return HEXA_OK;
}

// Returns the post after the lane's last.
static hx_post *plant_posts(hexa_traffic *traffic, int index, hx_post *post) {
    hx_traffic_lane *lane = &traffic->lanes[index];
    const hexa_route *route = lane->pace.route;
    hexa_vec3 car = largest_car(&traffic->def, route);
    int count = (int)post_count(route, car);
    double step = lane->post_spacing = count > 0 ? route->length / (count - !route->def.loop) : 0;
    for (int i = 0; i < count; i++) {
        hexa_route_sample here = hx_route_sample(route, i * step);
        double turn = hx_max(fabs(hx_route_sample(route, (i + 1) * step).heading - here.heading),
                             fabs(hx_route_sample(route, (i - 1) * step).heading - here.heading));
        hexa_vec3 size = {car.x + 2 * step, car.y + (car.x / 2 + step) * hx_min(turn, 2),
                          car.z + step * fabs(here.slope)};
        *post++ =
            (hx_post){hx_footprint_at(lane, here), size, i * step, index, HX_NONE, HX_NONE, false};
    }
    return post;
}

typedef struct survey {
    hexa_traffic *traffic;
    double cell; // posts that touch are in the same cell of this size, or the next
    bool full;
} survey;

static int *bucket_at(const survey *map, const hx_post *post, int right, int up) {
    const hx_junctions *junctions = &map->traffic->junctions;
    hexa_vec3 cells = hexa_vec3_scale(post->footprint.position, 1 / map->cell);
    return &junctions->buckets[hx_cell_hash(hx_cell_of(cells.x + right), hx_cell_of(cells.y + up),
                                            junctions->bucket_count)];
}

static void fill_buckets(survey *map) {
    hx_junctions *junctions = &map->traffic->junctions;
    for (int i = 0; i < junctions->post_count; i++) {
        map->cell =
            hx_max(map->cell, hx_hypot(junctions->posts[i].size.x, junctions->posts[i].size.y));
    }
    memset(junctions->buckets, HX_NONE, (size_t)junctions->bucket_count * sizeof(int));
    for (int i = 0; i < junctions->post_count; i++) {
        int *bucket = bucket_at(map, &junctions->posts[i], 0, 0);
        junctions->posts[i].next_in_bucket = *bucket;
        *bucket = i;
    }
}

static bool clash(const survey *map, const hx_post *a, const hx_post *b) {
    if (a->lane == b->lane) {
        const hexa_route *route = map->traffic->lanes[a->lane].pace.route;
        double apart = fabs(a->distance - b->distance);
        apart = route->def.loop ? hx_min(apart, route->length - apart) : apart;
        if (apart * apart < OWN_LANE_REACH * OWN_LANE_REACH * hexa_vec3_dot(a->size, a->size)) {
            return false;
        }
    }
    return hx_footprints_overlap(&a->footprint, a->size, &b->footprint, b->size);
}

typedef void clash_visitor(survey *map, hx_post *post, hx_post *other);

static void visit_clashes(survey *map, hx_post *post, clash_visitor *visit) {
    hx_post *posts = map->traffic->junctions.posts;
    for (int cell = 0; cell < 9; cell++) {
        for (int i = *bucket_at(map, post, cell % 3 - 1, cell / 3 - 1); i != HX_NONE;
             i = posts[i].next_in_bucket) {
            if (clash(map, post, &posts[i])) {
                visit(map, post, &posts[i]);
            }
        }
    }
}

static void contest(survey *map, hx_post *post, hx_post *other) {
    (void)map;
    post->contested = other->contested = true;
}

// A lane's posts. Indexes past the last go round a loop.
typedef struct post_run {
    hx_post *posts;
    int count;
    int clearance; // the least number of free posts in a row on which a car can wait
} post_run;

// A post that ends a stretch on which to wait, or HX_NONE.
static int find_waiting_place(const post_run *run) {
    for (int i = 0, clear = 0; i < run->count + run->clearance; i++) {
        clear = run->posts[i % run->count].contested ? 0 : clear + 1;
        if (clear >= run->clearance) {
            return i % run->count;
        }
    }
    return HX_NONE;
}

// A zone reaches from the free post before it to the one after.
static bool mark_zones(hx_junctions *junctions, hx_traffic_lane *lane, const post_run *run,
                       int first) {
    hx_zone *zone = NULL;
    for (int i = first, clear = run->clearance; i < first + run->count; i++) {
        hx_post *post = &run->posts[i % run->count];
        if (post->contested && clear >= run->clearance) {
            if (junctions->zone_count == junctions->zone_capacity) {
                return false;
            }
            zone = &junctions->zones[junctions->zone_count++];
            *zone = (hx_zone){.start = (i - 1) * lane->post_spacing,
                              .conflicts = HX_NONE,
                              .last = HX_NONE,
                              .claim = HEXA_UNLIMITED,
                              .next_claim = HEXA_UNLIMITED};
        }
        clear = post->contested ? 0 : clear + 1;
        if (post->contested && zone) {
            zone->length = (i + 1) * lane->post_spacing - zone->start;
            post->zone = junctions->zone_count - 1;
        }
    }
    return true;
}

static void measure_gaps(const hexa_traffic *traffic, hx_traffic_lane *lane) {
    const hexa_route *route = lane->pace.route;
    hx_zone *zones = &traffic->junctions.zones[lane->zones.first];
    double pitch = largest_car(&traffic->def, route).x + 1.1 * traffic->def.min_gap;
    for (int i = 0; i < lane->zones.count; i++) {
        double next = i + 1 < lane->zones.count ? zones[i + 1].start
                      : route->def.loop         ? zones[0].start + route->length
                                                : HEXA_UNLIMITED;
        zones[i].gap = next - zones[i].start - zones[i].length;
        zones[i].room = (int)hx_clamp(1 + (zones[i].gap - traffic->def.min_gap) / pitch, 1,
                                      HEXA_MAX_TRAFFIC_CARS);
        lane->zones.room = (int)hx_min(lane->zones.room + zones[i].room, HEXA_MAX_TRAFFIC_CARS);
    }
}

static hexa_status fail_crowded(void) {
    return hx_fail(HEXA_ERROR_LIMIT, "routes", "meet too often for their length to give way on");
}

static hexa_status find_zones(hexa_traffic *traffic, hx_post *posts, int count) {
    hx_junctions *junctions = &traffic->junctions;
    hx_traffic_lane *lane = &traffic->lanes[posts->lane];
    post_run run = {posts, count,
                    2 + (int)hx_min(ceil(traffic->def.min_gap / lane->post_spacing), count)};
    int first = lane->pace.route->def.loop ? find_waiting_place(&run) : 0;
    if (first == HX_NONE) {
        return hx_at_index(hx_fail(HEXA_ERROR_ARGUMENT, "route",
                                   "is a loop with no place to wait out of other cars' way"),
                           posts->lane);
    }
    lane->zones.first = junctions->zone_count;
    if (!mark_zones(junctions, lane, &run, first)) {
        return fail_crowded();
    }
    lane->zones.count = junctions->zone_count - lane->zones.first;
    measure_gaps(traffic, lane);
    return HEXA_OK;
}

static double place_in_zone(const hexa_traffic *traffic, const hx_post *post) {
    return hx_zone_place(&traffic->junctions.zones[post->zone],
                         traffic->lanes[post->lane].pace.route, post->distance);
}

static void note_conflict(survey *map, hx_post *post, hx_post *other) {
    hx_junctions *junctions = &map->traffic->junctions;
    int *link = &junctions->zones[post->zone].conflicts;
    while (*link != HX_NONE && junctions->conflicts[*link].other != other->zone) {
        link = &junctions->conflicts[*link].next;
    }
    if (*link == HX_NONE) {
        map->full = junctions->conflict_count == junctions->conflict_capacity;
        if (map->full) {
            return;
        }
        *link = junctions->conflict_count++;
        junctions->conflicts[*link] =
            (hx_conflict){other->zone, HX_NONE, HEXA_UNLIMITED, -HEXA_UNLIMITED, -HEXA_UNLIMITED};
    }
    hx_conflict *conflict = &junctions->conflicts[*link];
    double here = place_in_zone(map->traffic, post) - map->traffic->lanes[post->lane].post_spacing;
    double there =
        place_in_zone(map->traffic, other) + map->traffic->lanes[other->lane].post_spacing;
    conflict->enter = hx_min(conflict->enter, here);
    conflict->clear = hx_max(conflict->clear, there);
    conflict->lead = hx_max(conflict->lead, there - here);
}

hexa_status hx_junctions_survey(hexa_traffic *traffic) {
    hx_junctions *junctions = &traffic->junctions;
    hx_post *posts = junctions->posts;
    hx_post *end = posts;
    for (int lane = 0; lane < traffic->def.route_count; lane++) {
        end = plant_posts(traffic, lane, end);
    }
    survey map = {.traffic = traffic};
    fill_buckets(&map);
    for (hx_post *post = posts; post < end; post++) {
        visit_clashes(&map, post, contest);
    }
    for (hx_post *first = posts, *post = posts; first < end; first = post) {
        while (post < end && post->lane == first->lane) {
            post++;
        }
        HX_TRY(find_zones(traffic, first, (int)(post - first)));
    }
    for (hx_post *post = posts; post < end && !map.full; post++) {
        if (post->contested) {
            visit_clashes(&map, post, note_conflict);
        }
    }
    return map.full ? fail_crowded() : HEXA_OK;
}

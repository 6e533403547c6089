// Finding cars that begin to overlap, through a spatial hash whose cells fit the largest car.
#include <string.h>

#include "base/scalar.h"
#include "route/traffic.h"

// Two boxes are apart if their shadows on one of their own axes are.
static bool apart_along_own_axes(const hx_footprint *a, hexa_vec3 size_a, const hx_footprint *b,
                                 hexa_vec3 size_b) {
    hexa_vec3 away = hexa_vec3_sub(b->position, a->position);
    double along = fabs(a->cosine * b->cosine + a->sine * b->sine);
    double across = fabs(a->cosine * b->sine - a->sine * b->cosine);
    return 2 * fabs(away.x * a->cosine + away.y * a->sine) >=
               size_a.x + size_b.x * along + size_b.y * across ||
           2 * fabs(away.y * a->cosine - away.x * a->sine) >=
               size_a.y + size_b.x * across + size_b.y * along ||
           away.z >= size_a.z;
}

bool hx_footprints_overlap(const hx_footprint *a, hexa_vec3 size_a, const hx_footprint *b,
                           hexa_vec3 size_b) {
    return !apart_along_own_axes(a, size_a, b, size_b) &&
           !apart_along_own_axes(b, size_b, a, size_a);
}

static void test_pair(hexa_traffic *traffic, int first, int second) {
    const hx_car_box *a = &traffic->boxes[first];
    const hx_car_box *b = &traffic->boxes[second];
    if (hx_footprints_overlap(&a->now, a->size, &b->now, b->size) &&
        (a->fresh || b->fresh ||
         !hx_footprints_overlap(&a->before, a->size, &b->before, b->size))) {
        traffic->stats.collisions++;
        hx_traffic_report(traffic, HEXA_TRAFFIC_EVENT_COLLISION, first, second);
    }
}

// Twice the longest diagonal, so that all that a car can touch is in two cells by two.
static double cell_size(const hexa_traffic *traffic) {
    double squared = 0;
    for (int i = 0; i < traffic->def.kind_count + traffic->def.max_guests; i++) {
        int guest = i - traffic->def.kind_count;
        hexa_vec3 size =
            guest < 0 ? traffic->kinds[i].size : traffic->boxes[traffic->def.max_cars + guest].size;
        squared = hx_max(squared, size.x * size.x + size.y * size.y);
    }
    return 2 * sqrt(squared);
}

static int *bucket_of(const hexa_traffic *traffic, uint64_t column, uint64_t row) {
    return &traffic->buckets[hx_cell_hash(column, row, traffic->bucket_count)];
}

static void test_neighbors(hexa_traffic *traffic, int slot, double x, double y) {
    uint64_t column = hx_cell_of(x - 0.5);
    uint64_t row = hx_cell_of(y - 0.5);
    const int *buckets[4];
    for (unsigned i = 0; i < 4; i++) {
        buckets[i] = bucket_of(traffic, column + i % 2, row + i / 2);
        bool repeats = i >= 2 && (buckets[i] == buckets[0] || buckets[i] == buckets[1]);
        for (int other = repeats ? HX_NO_CAR : *buckets[i]; other != HX_NO_CAR;
             other = traffic->boxes[other].next_in_bucket) {
            test_pair(traffic, other, slot);
        }
    }
}

void hx_traffic_find_collisions(hexa_traffic *traffic) {
    int slots = hx_traffic_slots(&traffic->def);
    double scale = 1 / cell_size(traffic);
    memset(traffic->buckets, HX_NO_CAR, (size_t)traffic->bucket_count * sizeof(int));
    for (int slot = 0; slot < slots; slot++) {
        hx_car_box *box = &traffic->boxes[slot];
        if (box->present) {
            double x = box->now.position.x * scale;
            double y = box->now.position.y * scale;
            test_neighbors(traffic, slot, x, y);
            int *bucket = bucket_of(traffic, hx_cell_of(x), hx_cell_of(y));
            box->next_in_bucket = *bucket;
            *bucket = slot;
        }
    }
    for (int slot = 0; slot < slots; slot++) {
        traffic->boxes[slot].before = traffic->boxes[slot].now;
        traffic->boxes[slot].fresh = false;
    }
}

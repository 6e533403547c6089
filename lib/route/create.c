// The calls that use the heap are apart from the rest, so that firmware links none.

#include <hexa/follower.h>
#include <hexa/traffic.h>

#include "base/check.h"
#include "base/memory.h"

static hexa_status keep_if_ok(void *buffer, hexa_status status) {
    if (status != HEXA_OK) {
        hx_free(buffer);
    }
    return status;
}

hexa_status hexa_route_create(const hexa_route_def *def, hexa_route **route) {
    HX_REQUIRE(route);
    size_t size = 0;
    HX_TRY(hexa_route_size(def, &size));
    void *buffer = hx_allocate(1, size);
    return keep_if_ok(buffer,
                      buffer ? hexa_route_init(buffer, size, def, route) : hx_fail_memory());
}

void hexa_route_destroy(hexa_route *route) {
    hx_free(route);
}

hexa_status hexa_car_create(const hexa_car_def *def, hexa_car **car) {
    HX_REQUIRE(car);
    size_t size = 0;
    HX_TRY(hexa_car_size(def, &size));
    void *buffer = hx_allocate(1, size);
    return keep_if_ok(buffer, buffer ? hexa_car_init(buffer, size, def, car) : hx_fail_memory());
}

void hexa_car_destroy(hexa_car *car) {
    hx_free(car);
}

hexa_status hexa_follower_create(const hexa_follower_def *def, hexa_follower **follower) {
    HX_REQUIRE(follower);
    size_t size = 0;
    HX_TRY(hexa_follower_size(def, &size));
    void *buffer = hx_allocate(1, size);
    return keep_if_ok(buffer,
                      buffer ? hexa_follower_init(buffer, size, def, follower) : hx_fail_memory());
}

void hexa_follower_destroy(hexa_follower *follower) {
    hx_free(follower);
}

hexa_status hexa_traffic_create(const hexa_traffic_def *def, hexa_traffic **traffic) {
    HX_REQUIRE(traffic);
    size_t size = 0;
    HX_TRY(hexa_traffic_size(def, &size));
    void *buffer = hx_allocate(1, size);
    return keep_if_ok(buffer,
                      buffer ? hexa_traffic_init(buffer, size, def, traffic) : hx_fail_memory());
}

void hexa_traffic_destroy(hexa_traffic *traffic) {
    hx_free(traffic);
}

// Routes from text, kept until the test ends.
#ifndef HEXA_TESTS_IO_ROUTE_PARSING_H
#define HEXA_TESTS_IO_ROUTE_PARSING_H

#include <hexa/route_file.h>
#include <string.h>

#include "route/routes.h"

static inline const hexa_route *parse_as(const char *text, const hexa_route_file_def *def) {
    hexa_route *route = NULL;
    cr_assert(hexa_route_parse(text, strlen(text), "in.csv", def, &route, 1, NULL) == HEXA_OK,
              "%s, in:\n%.200s", hexa_error_message(), text);
    return keep_route(route);
}

static inline hexa_route_def def_of(const hexa_route *route) {
    hexa_route_def def;
    assert_ok(hexa_route_get_def(route, &def));
    return def;
}

static inline hexa_road_point point_of(const hexa_route *route, int index) {
    hexa_road_point point;
    assert_ok(hexa_route_get_point(route, index, &point, NULL));
    return point;
}

static inline void assert_refused_text(const char *text, const char *cause) {
    hexa_route *route = NULL;
    assert_fails(hexa_route_parse(text, strlen(text), "in.csv", NULL, &route, 1, NULL),
                 HEXA_ERROR_FORMAT, cause);
    assert_true(route == NULL);
}

#endif

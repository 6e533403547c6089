// Gathering a file's points into routes, whatever its format.
#ifndef HEXA_IO_ROUTE_DRAFT_H
#define HEXA_IO_ROUTE_DRAFT_H

#include "base/array.h"
#include "io/route/table.h"

#define HX_UNSTATED (-1)

// A route whose points are being read.
typedef struct hx_route_draft {
    HX_ARRAY(hexa_road_point) points;
    HX_ARRAY(long) lines; // of each point
    hx_csv_text name;
    int loop;
    int smoothing;
    double numbers[HX_ROUTE_FIELDS]; // its corner radius, frame and origin; NAN if unstated
} hx_route_draft;

typedef struct hx_route_reader {
    hexa_route_file_def def;
    bool roads;      // it is a route file, rather than plain waypoints
    bool geographic; // points come as longitude, latitude and altitude
    bool has_unit;   // the file states that of x or y
    hx_route_draft draft;
    HX_ARRAY(hexa_route *) routes;
    int point_count;       // in all
    hexa_geo_point origin; // the file's first point, if it is geographic
} hx_route_reader;

void hx_route_begin_draft(hx_route_draft *draft);
hexa_status hx_route_add_point(hx_route_reader *in, hexa_road_point point, long line);

// Makes the draft a route, and begins the next.
hexa_status hx_route_finish_draft(hx_route_reader *in);

// A value that a route refuses is a fault of the file, at this line.
hexa_status hx_route_blame_line(hexa_status status, long line);

// The two formats.
hexa_status hx_route_read_table(hx_route_reader *in, const char *text);
hexa_status hx_route_read_gpx(hx_route_reader *in, const char *text);

#endif

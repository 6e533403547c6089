/** @file
 * Routes: chains of road points, joined by exact lines and arcs. A route needs no world, and never
 * changes once made, so any number of cars and threads may share it.
 *
 * A place on a route is its distance from the first point, measured as seen from above. Its points,
 * headings and heights are in its own frame, where z is up; that frame may sit anywhere. */
#ifndef HEXA_ROUTE_H
#define HEXA_ROUTE_H

#include <hexa/draw.h>
#include <hexa/geo.h>

#define HEXA_MAX_ROAD_POINTS 2000000 ///< In one route, or one file.
#define HEXA_MAX_ROUTE_EXTENT 1e8    ///< From the origin along each axis, m.
#define HEXA_MAX_ROUTE_NAME 63       ///< Bytes.

/** Bytes that are enough for any route of so many points. */
#define HEXA_ROUTE_SIZE(points) (512 + 416 * (size_t)(points))

/** A route. */
typedef struct hexa_route hexa_route;

/** What happens at a road point. */
typedef enum hexa_road_type {
    HEXA_ROAD_NORMAL,   ///< Nothing.
    HEXA_ROAD_START,    ///< A car starts at the first of these; with none, at the first point.
    HEXA_ROAD_GREETING, ///< A car halts to pick up a passenger.
    HEXA_ROAD_GOODBYE,  ///< A car halts to drop one off.
    HEXA_ROAD_END,      ///< A trip ends, as it does at the last point of a route that is no loop.
    HEXA_ROAD_AI_START  ///< Traffic enters.
} hexa_road_type;

/** How the road leaves a point for the next. */
typedef enum hexa_road_move {
    HEXA_ROAD_LINE, ///< Straight.
    HEXA_ROAD_BEND  ///< In an arc that is tangent to the roads before and after.
} hexa_road_move;

/** A side of the road, as its driver sees it. */
typedef enum hexa_road_side {
    HEXA_ROAD_RIGHT, ///< To the right.
    HEXA_ROAD_LEFT   ///< To the left.
} hexa_road_side;

/** A point of a route, and the move that leaves it. */
typedef struct hexa_road_point {
    uint32_t cookie;     ///< Set by hexa_road_point_line() or hexa_road_point_bend().
    hexa_road_type type; ///< Default normal.
    hexa_vec3 position;  ///< m. The height changes evenly from each point to the next.
    hexa_road_move move; ///< How the road goes on to the next point.
    bool clockwise;      ///< Which way a bend turns, seen from above.
    double radius;       ///< A bend's radius, m. Default HEXA_UNLIMITED: the largest that fits.
    double delay;        ///< At an AI start, the time until the first car, s. Default 0.
    double interval; ///< The time between its cars, s, or HEXA_UNLIMITED for one car. Default 3.
    double speed;    ///< Their top speed, m/s. Default 10.
    uint32_t cars;   ///< Their kinds: bit k allows kind k of the traffic. Default: all.
    hexa_road_side direction; ///< Where the passenger of a greeting or goodbye is. Default right.
    bool reverse; ///< The move is driven backward. Where this changes, a car stops. Default false.
} hexa_road_point;

/** How points become lines and arcs. */
typedef enum hexa_route_smoothing {
    HEXA_SMOOTH_NONE,    ///< By each point's move. Two lines may meet at a sharp corner.
    HEXA_SMOOTH_THROUGH, ///< Through every point, by pairs of arcs. Moves must be lines.
    HEXA_SMOOTH_CORNERS  ///< By lines whose corners are rounded. Moves must be lines.
} hexa_route_smoothing;

/** Describes a route. Give `points` or `waypoints`; both are copied. A point may repeat the one
 * before it, and a loop's last point may repeat its first. */
typedef struct hexa_route_def {
    uint32_t cookie;                ///< Set by hexa_route_def_default().
    const hexa_road_point *points;  ///< In driving order.
    const hexa_vec3 *waypoints;     ///< Or just positions, m: normal points with line moves.
    int point_count;                ///< 2 to HEXA_MAX_ROAD_POINTS.
    bool loop;                      ///< The last point leads to the first. Default false.
    hexa_route_smoothing smoothing; ///< Default none.
    double corner_radius; ///< Of rounded corners, m; less where it must be. Default HEXA_UNLIMITED.
    const char *name;     ///< With no control characters. Default "".
    /** Where the route's own frame is in the world. Default: the world's own. For a world with
     * another up, use hexa_level_frame(). */
    hexa_pose frame;
    bool world_points; ///< The points are given in the world, and not in `frame`. Default false.
    bool geographic;   ///< It has an `origin`, and its x is east and its y north. Default false.
    hexa_geo_point origin; ///< Where on the Earth its frame is.
} hexa_route_def;

/** A route at one place. */
typedef struct hexa_route_sample {
    double distance;    ///< Along the route, m. On a loop it counts on from lap to lap.
    hexa_vec3 position; ///< In the world, m.
    double heading;     ///< Of travel, anticlockwise from the frame's +x, rad. It is never wrapped.
    double curvature;   ///< 1/m, positive to the left.
    double slope;       ///< The height gained in a metre.
    bool reverse;       ///< A car here faces the other way.
    hexa_quat frame;    ///< The rotation of the route's frame. Zero stands for none.
} hexa_route_sample;

/** The place on a route that is nearest to a point, seen from above. */
typedef struct hexa_route_projection {
    hexa_route_sample sample; ///< That place.
    double offset;            ///< How far the point is to the left of its tangent, m.
} hexa_route_projection;

/** A normal point at height 0 that a line leaves. */
HEXA_API hexa_road_point hexa_road_point_line(double x, double y);

/** A normal point at height 0 that a bend leaves. */
HEXA_API hexa_road_point hexa_road_point_bend(double x, double y, bool clockwise);

/** An open route with no points. */
HEXA_API hexa_route_def hexa_route_def_default(void);

/** The bytes that hexa_route_init() needs. An error's `index` is the point at fault. */
HEXA_API hexa_status hexa_route_size(const hexa_route_def *def, size_t *size);

/** Makes a route in the caller's memory, which must be aligned as a double and must not move. */
HEXA_API hexa_status hexa_route_init(void *buffer, size_t size, const hexa_route_def *def,
                                     hexa_route **route);

/** Makes a route on the heap. */
HEXA_API hexa_status hexa_route_create(const hexa_route_def *def, hexa_route **route);

/** Makes a route on the heap from a recorded track: few lines and arcs, which pass within
 * `tolerance` metres of its points, and within twice that of their heights. Points of a halt or
 * of a short step backward make no bend. Where the track doubles back for up to 50 m, as it does to
 * leave a parking place, that stretch is driven in reverse. Points that are not normal are kept
 * as they are. Moves must be forward lines, and `smoothing` is ignored. */
HEXA_API hexa_status hexa_route_fit(const hexa_route_def *def, double tolerance,
                                    hexa_route **route);

/** Frees a route that was created or loaded. Null is ignored. */
HEXA_API void hexa_route_destroy(hexa_route *route);

/** What it was made from. The arrays and the name are the route's own, and the points are in its
 * frame. */
HEXA_API hexa_status hexa_route_get_def(const hexa_route *route, hexa_route_def *def);

/** Its length, or that of one lap, m. Null gives 0. */
HEXA_API double hexa_route_get_length(const hexa_route *route);

/** One of its points, and how far along that is, m. Either output may be null. */
HEXA_API hexa_status hexa_route_get_point(const hexa_route *route, int index,
                                          hexa_road_point *point, double *distance);

/** The route at any distance. A loop goes on for ever both ways; other routes stop at the ends. */
HEXA_API hexa_status hexa_route_get_sample(const hexa_route *route, double distance,
                                           hexa_route_sample *sample);

/** The frame of a car at a sample: x forward along the road, y level and to the left. */
HEXA_API hexa_pose hexa_route_sample_to_pose(hexa_route_sample sample);

/** Finds the nearest place to `point`, which is in the world, within `window` metres of the
 * distance `around`. A narrow window keeps to one branch of a crossing; HEXA_UNLIMITED searches all
 * of the route. */
HEXA_API hexa_status hexa_route_project(const hexa_route *route, hexa_vec3 point, double around,
                                        double window, hexa_route_projection *projection);

/** Draws its line, and marks all but its normal points, in the layer HEXA_DRAW_ROUTES. */
HEXA_API hexa_status hexa_route_draw(const hexa_route *route, const hexa_draw *draw);

#endif

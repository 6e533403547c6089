/** @file
 * Routes from and to files: waypoint tables, GPS tracks, and route files that hold every field. */
#ifndef HEXA_ROUTE_FILE_H
#define HEXA_ROUTE_FILE_H

#include <hexa/route.h>

#define HEXA_MAX_ROUTE_BYTES (256U << 20U) ///< Of a file.
#define HEXA_MAX_ROUTE_LINES 2100000       ///< Of a file, comments and blank ones included.

/** Whether a route is a loop. */
typedef enum hexa_route_closure {
    HEXA_CLOSURE_AUTO, ///< If its last point repeats its first, or waypoints lead back to that.
    HEXA_CLOSURE_OPEN, ///< It is not.
    HEXA_CLOSURE_LOOP  ///< It is.
} hexa_route_closure;

/** What holds where a file does not say. Null in its place means the default. */
typedef struct hexa_route_file_def {
    uint32_t cookie;                ///< Set by hexa_route_file_def_default().
    hexa_route_closure closure;     ///< Default auto.
    hexa_route_smoothing smoothing; ///< Of plain waypoints. Default: through them.
    double corner_radius;           ///< Of rounded corners, m. Default HEXA_UNLIMITED.
    /** Plain waypoints are fitted to within this, m, as by hexa_route_fit(). Default 0: they are
     * smoothed as they are. */
    double tolerance;
    double gps_tolerance; ///< The same for GPX, and for latitude and longitude. Default 3.
    hexa_pose frame;      ///< As in hexa_route_def. Default: the world's own.
    bool world_points;    ///< The file's x, y and z are the world's. Default false.
} hexa_route_file_def;

/** The defaults. */
HEXA_API hexa_route_file_def hexa_route_file_def_default(void);

/** Loads up to `capacity` of a file's routes, each for hexa_route_destroy(), and counts them all.
 * If `count` is null, the file must hold just `capacity` routes. */
HEXA_API hexa_status hexa_route_load(const char *path, const hexa_route_file_def *def,
                                     hexa_route **routes, int capacity, int *count);

/** The same from memory. `name`, which may be null, stands for the file in errors. */
HEXA_API hexa_status hexa_route_parse(const void *bytes, size_t size, const char *name,
                                      const hexa_route_file_def *def, hexa_route **routes,
                                      int capacity, int *count);

/** Saves routes as one route file. They load again bit for bit, but that a point which repeats the
 * one before in every field is dropped. */
HEXA_API hexa_status hexa_route_save(const hexa_route *const *routes, int count, const char *path);

/** The same into `text`, with a zero after it. `length`, unless null, gets its length; a null
 * `text` asks for that alone. */
HEXA_API hexa_status hexa_route_format(const hexa_route *const *routes, int count, char *text,
                                       size_t capacity, size_t *length);

#endif

/** @file
 * Places on the Earth, and level frames about them. */
#ifndef HEXA_GEO_H
#define HEXA_GEO_H

#include <hexa/math.h>

#define HEXA_MAX_GEO_RANGE 2e6 ///< From an origin, m.

/** A place in WGS 84, as GPS gives it. Unlike other angles here, these are in degrees. */
typedef struct hexa_geo_point {
    double latitude_deg;  ///< North is positive, -90 to 90.
    double longitude_deg; ///< East is positive, -360 to 360.
    double altitude;      ///< m.
} hexa_geo_point;

/** How far a place is east (x), north (y) and above (z) an origin, m. It is projected straight
 * onto the plane that touches the Earth there, which shortens lengths by 0.01% at 90 km. */
HEXA_API hexa_status hexa_geo_to_local(hexa_geo_point origin, hexa_geo_point place,
                                       hexa_vec3 *position);

/** The reverse. The longitude comes out from -180 to 180. */
HEXA_API hexa_status hexa_geo_from_local(hexa_geo_point origin, hexa_vec3 position,
                                         hexa_geo_point *place);

/** The level frame at the origin whose z is `up`, reached by the shortest turn. With y up, its x,
 * y and z are the world's x, -z and y. A zero `up` gives the world's own frame. */
HEXA_API hexa_pose hexa_level_frame(hexa_vec3 up);

#endif

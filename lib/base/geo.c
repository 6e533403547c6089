#include "base/geo.h"

#include "base/check.h"
#include "base/maths.h"

#define EQUATOR_RADIUS 6378137.0           // m, of WGS 84
#define AXIS_RATIO (1 - 1 / 298.257223563) // the polar radius over that
#define DEGREE (HEXA_PI / 180)

hexa_status hx_geo_check(hexa_geo_point place) {
    HX_TRY(hx_check(fabs(place.latitude_deg) <= 90, "latitude", "must be from -90 to 90 degrees",
                    place.latitude_deg));
    HX_TRY(hx_check(fabs(place.longitude_deg) <= 360, "longitude",
                    "must be from -360 to 360 degrees", place.longitude_deg));
    return hx_check(fabs(place.altitude) <= HEXA_MAX_GEO_RANGE, "altitude",
                    "must be within 2000 km", place.altitude);
}

// The ground under a place, from the Earth's centre, with its axes east, north and up.
static hexa_pose ground_frame(hexa_geo_point place) {
    double latitude = place.latitude_deg * DEGREE;
    double longitude = place.longitude_deg * DEGREE;
    double radius = EQUATOR_RADIUS / hx_hypot(hx_cos(latitude), AXIS_RATIO * hx_sin(latitude));
    hexa_vec3 position = {radius * hx_cos(latitude) * hx_cos(longitude),
                          radius * hx_cos(latitude) * hx_sin(longitude),
                          radius * AXIS_RATIO * AXIS_RATIO * hx_sin(latitude)};
    return (hexa_pose){position,
                       hexa_quat_from_rpy(HEXA_PI / 2 - latitude, 0, HEXA_PI / 2 + longitude)};
}

static hexa_status check_range(double range) {
    return hx_check(range <= HEXA_MAX_GEO_RANGE, "place", "must be within 2000 km of the origin",
                    range);
}

hexa_status hexa_geo_to_local(hexa_geo_point origin, hexa_geo_point place, hexa_vec3 *position) {
    HX_REQUIRE(position);
    HX_TRY(hx_geo_check(origin));
    HX_TRY(hx_geo_check(place));
    hexa_vec3 seen = hexa_pose_unapply(ground_frame(origin), ground_frame(place).position);
    HX_TRY(check_range(hexa_vec3_length(seen)));
    *position = (hexa_vec3){seen.x, seen.y, place.altitude - origin.altitude};
    return HEXA_OK;
}

// Stretches the Earth into a sphere.
static hexa_vec3 rounded(hexa_vec3 v) {
    return (hexa_vec3){v.x, v.y, v.z / AXIS_RATIO};
}

hexa_status hexa_geo_from_local(hexa_geo_point origin, hexa_vec3 position, hexa_geo_point *place) {
    HX_REQUIRE(place);
    HX_TRY(hx_geo_check(origin));
    HX_TRY(check_range(hexa_vec3_length(position)));
    hexa_pose frame = ground_frame(origin);
    hexa_vec3 above = rounded(hexa_pose_apply(frame, (hexa_vec3){position.x, position.y, 0}));
    hexa_vec3 up =
        hexa_vec3_normalize(rounded(hexa_quat_rotate(frame.rotation, (hexa_vec3){0, 0, 1})));
    double along = hexa_vec3_dot(above, up);
    double excess = hexa_vec3_dot(above, above) - EQUATOR_RADIUS * EQUATOR_RADIUS;
    hexa_vec3 ground =
        hexa_vec3_add_scaled(above, up, -excess / (along + sqrt(along * along - excess)));
    *place =
        (hexa_geo_point){hx_atan2(ground.z / AXIS_RATIO, hx_hypot(ground.x, ground.y)) / DEGREE,
                         hx_atan2(ground.y, ground.x) / DEGREE, origin.altitude + position.z};
    return HEXA_OK;
}

hexa_pose hexa_level_frame(hexa_vec3 up) {
    bool given = hexa_vec3_length(up) > 0;
    return hexa_pose_make((hexa_vec3){0, 0, 0}, given ? hexa_quat_between((hexa_vec3){0, 0, 1}, up)
                                                      : hexa_quat_identity());
}

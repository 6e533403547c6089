// Sensors that cast rays: the distance sensor and the lidar.
#include <hexa/query.h>

#include "base/draw.h"
#include "base/maths.h"
#include "base/scalar.h"
#include "device/sensor.h"
#include "physics/world.h"

#define RAY_COLOR 0xF03E3E
#define MOST_DRAWN 512 // of a lidar's rays

typedef struct distance_sensor {
    hx_sensor sensor;
    double max_range;
    double aperture;
    uint32_t mask;
    int ray_count;
    int lookup_count;
    hexa_lookup_row lookup[];
} distance_sensor;

typedef struct lidar_device {
    hx_sensor sensor;
    hexa_lidar_def def;
} lidar_device;

// Along a direction of the sensor's frame, which is at `pose`. HEXA_UNLIMITED for no hit.
static double cast(const hx_sensor *sensor, hexa_pose pose, hexa_vec3 direction, double reach,
                   uint32_t mask) {
    hexa_query_def query = hexa_query_def_default();
    query.mask = mask;
    if (!hexa_id_equal(sensor->base.body.id, HEXA_BODY_WORLD.id)) {
        query.ignore = sensor->base.body;
    }
    hexa_ray_hit hit = {0};
    (void)hexa_world_cast_ray(sensor->part.world, pose.position,
                              hexa_quat_rotate(pose.rotation, direction), reach, &query, &hit);
    return hit.found ? hit.distance : HEXA_UNLIMITED;
}

static hexa_vec3 cone_ray(const distance_sensor *sensor, int ray) {
    if (ray == 0) {
        return (hexa_vec3){1, 0, 0};
    }
    double around = 2 * HEXA_PI * (ray - 1) / (sensor->ray_count - 1);
    double spread = hx_sin(sensor->aperture / 2);
    return (hexa_vec3){hx_cos(sensor->aperture / 2), spread * hx_cos(around),
                       spread * hx_sin(around)};
}

static double cone_distance(const distance_sensor *sensor, hexa_pose pose, int ray) {
    return hx_min(
        cast(&sensor->sensor, pose, cone_ray(sensor, ray), sensor->max_range, sensor->mask),
        sensor->max_range);
}

static void draw_rays(const hx_part *part, const hexa_draw *draw) {
    const distance_sensor *sensor = (const distance_sensor *)part;
    hexa_pose pose = hx_sensor_pose(&sensor->sensor);
    for (int i = 0; hx_draws(draw, HEXA_DRAW_DEVICES) && i < sensor->ray_count && i < MOST_DRAWN;
         i++) {
        hexa_vec3 end = hexa_vec3_scale(cone_ray(sensor, i), cone_distance(sensor, pose, i));
        hx_draw_line(draw, pose.position, hexa_pose_apply(pose, end), RAY_COLOR);
    }
}

static const hx_device_class DISTANCE_SENSOR = {
    .part = {.name = hx_device_name,
             .after_substep = hx_sensor_renew_noise,
             .transfer = hx_sensor_transfer,
             .draw = draw_rays},
    .kind = HEXA_DEVICE_DISTANCE_SENSOR,
    .wrong_kind = "is not a distance sensor",
};

hexa_distance_sensor_def hexa_distance_sensor_def_default(void) {
    return (hexa_distance_sensor_def){.cookie = HX_COOKIE(hexa_distance_sensor_def),
                                      .base = hx_sensor_base_default(),
                                      .max_range = 1,
                                      .ray_count = 1,
                                      .aperture = HEXA_PI / 2,
                                      .mask = UINT32_MAX};
}

static hexa_status check_lookup_row(const hexa_lookup_row *row, double last_distance) {
    HX_TRY(hx_check_up_to("lookup.distance", row->distance, HEXA_MAX_POSITION));
    HX_TRY(hx_check(row->distance > last_distance, "lookup.distance", "must rise from row to row",
                    row->distance));
    HX_TRY(hx_check_within("lookup.value", row->value, -HEXA_MAX_FORCE, HEXA_MAX_FORCE));
    return hx_check_fraction("lookup.noise", row->noise);
}

static hexa_status check_distance_def(const hexa_distance_sensor_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_within("max_range", def->max_range, 1e-9, HEXA_MAX_POSITION));
    HX_TRY(hx_check_within("ray_count", def->ray_count, 1, HEXA_MAX_SENSOR_RAYS));
    HX_TRY(hx_check_up_to("aperture", def->aperture, HEXA_PI));
    if (def->lookup_count != 0) {
        HX_TRY(hx_check_within("lookup_count", def->lookup_count, 2, HEXA_MAX_LOOKUP_ROWS));
        HX_REQUIRE(def->lookup);
    }
    for (int i = 0; i < def->lookup_count; i++) {
        HX_TRY(hx_at_index(
            check_lookup_row(&def->lookup[i], i > 0 ? def->lookup[i - 1].distance : -1), i));
    }
    return HEXA_OK;
}

hexa_status hexa_distance_sensor_create(hexa_world *world, const hexa_distance_sensor_def *def,
                                        hexa_device_id *sensor) {
    hx_part *part = NULL;
    HX_TRY(check_distance_def(def));
    size_t size = sizeof(distance_sensor) + (size_t)def->lookup_count * sizeof(hexa_lookup_row);
    HX_TRY(hx_sensor_create(world, &DISTANCE_SENSOR, size, &def->base, NULL, sensor, &part));
    distance_sensor *made = (distance_sensor *)part;
    made->max_range = def->max_range;
    made->aperture = def->aperture;
    made->mask = def->mask;
    made->ray_count = def->ray_count;
    made->lookup_count = def->lookup_count;
    for (int i = 0; i < def->lookup_count; i++) {
        made->lookup[i] = def->lookup[i];
        made->max_range = def->lookup[i].distance;
    }
    return HEXA_OK;
}

static double look_up(const distance_sensor *sensor, double distance) {
    const hexa_lookup_row *row = sensor->lookup;
    while (row + 2 < sensor->lookup + sensor->lookup_count && row[1].distance < distance) {
        row++;
    }
    double share = hx_clamp((distance - row->distance) / (row[1].distance - row->distance), 0, 1);
    double value = row->value + share * (row[1].value - row->value);
    double noise = row->noise + share * (row[1].noise - row->noise);
    return value + hx_sensor_noise(&sensor->sensor, 1, noise * fabs(value));
}

hexa_status hexa_distance_sensor_get_value(const hexa_world *world, hexa_device_id sensor,
                                           double *value) {
    hx_part *part = NULL;
    HX_TRY(hx_device_find(world, &DISTANCE_SENSOR, sensor, &part));
    HX_REQUIRE(value);
    const distance_sensor *found = (const distance_sensor *)part;
    hexa_pose pose = hx_sensor_pose(&found->sensor);
    double nearest = found->max_range;
    for (int ray = 0; ray < found->ray_count; ray++) {
        nearest = hx_min(nearest, cone_distance(found, pose, ray));
    }
    double reading = found->lookup_count > 0 ? look_up(found, nearest) : nearest;
    const hexa_sensor_base *base = &found->sensor.base;
    *value =
        hx_round_to(reading + hx_sensor_noise(&found->sensor, 0, base->noise), base->resolution);
    return HEXA_OK;
}

static int ray_count(const lidar_device *lidar) {
    return lidar->def.columns * lidar->def.layers;
}

static hexa_vec3 lidar_ray(const hexa_lidar_def *def, int ray) {
    int layer = ray / def->columns;
    double yaw = def->field_of_view * (0.5 - (ray % def->columns + 0.5) / def->columns);
    double rise =
        def->layers > 1 ? def->vertical_field_of_view * (0.5 - layer / (def->layers - 1.0)) : 0;
    return (hexa_vec3){hx_cos(rise) * hx_cos(yaw), hx_cos(rise) * hx_sin(yaw), hx_sin(rise)};
}

static double lidar_range(const lidar_device *lidar, hexa_pose pose, int ray) {
    const hexa_lidar_def *def = &lidar->def;
    double range = cast(&lidar->sensor, pose, lidar_ray(def, ray), def->max_range, def->mask);
    if (isinf(range) || range < def->min_range) {
        return HEXA_UNLIMITED;
    }
    return hx_round_to(hx_max(range + hx_sensor_noise(&lidar->sensor, ray, def->base.noise), 0),
                       def->base.resolution);
}

static void draw_hits(const hx_part *part, const hexa_draw *draw) {
    const lidar_device *lidar = (const lidar_device *)part;
    hexa_pose pose = hx_sensor_pose(&lidar->sensor);
    int stride = 1 + (ray_count(lidar) - 1) / MOST_DRAWN;
    for (int ray = 0; hx_draws(draw, HEXA_DRAW_DEVICES) && ray < ray_count(lidar); ray += stride) {
        double range = lidar_range(lidar, pose, ray);
        if (isfinite(range)) {
            hx_draw_point(
                draw, hexa_pose_apply(pose, hexa_vec3_scale(lidar_ray(&lidar->def, ray), range)),
                RAY_COLOR);
        }
    }
}

static const hx_device_class LIDAR = {
    .part = {.name = hx_device_name,
             .after_substep = hx_sensor_renew_noise,
             .transfer = hx_sensor_transfer,
             .draw = draw_hits},
    .kind = HEXA_DEVICE_LIDAR,
    .wrong_kind = "is not a lidar",
};

hexa_lidar_def hexa_lidar_def_default(void) {
    return (hexa_lidar_def){.cookie = HX_COOKIE(hexa_lidar_def),
                            .base = hx_sensor_base_default(),
                            .columns = 512,
                            .layers = 1,
                            .field_of_view = HEXA_PI / 2,
                            .vertical_field_of_view = 0.2,
                            .min_range = 0.01,
                            .max_range = 1,
                            .mask = UINT32_MAX};
}

static hexa_status check_lidar_def(const hexa_lidar_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_within("columns", def->columns, 1, HEXA_MAX_SENSOR_RAYS));
    HX_TRY(hx_check(def->layers >= 1 && def->layers <= HEXA_MAX_SENSOR_RAYS / def->columns,
                    "layers", "must be at least 1, and make at most 1000000 rays", def->layers));
    HX_TRY(hx_check_up_to("field_of_view", def->field_of_view, 2 * HEXA_PI + 1e-3));
    HX_TRY(hx_check_up_to("vertical_field_of_view", def->vertical_field_of_view, HEXA_PI));
    HX_TRY(hx_check_within("max_range", def->max_range, 1e-9, HEXA_MAX_POSITION));
    return hx_check_up_to("min_range", def->min_range, def->max_range);
}

hexa_status hexa_lidar_create(hexa_world *world, const hexa_lidar_def *def, hexa_device_id *lidar) {
    hx_part *part = NULL;
    HX_TRY(check_lidar_def(def));
    HX_TRY(hx_sensor_create(world, &LIDAR, sizeof(lidar_device), &def->base, NULL, lidar, &part));
    ((lidar_device *)part)->def = *def;
    return HEXA_OK;
}

hexa_status hexa_lidar_get_def(const hexa_world *world, hexa_device_id lidar, hexa_lidar_def *def) {
    hx_part *part = NULL;
    HX_TRY(hx_device_find(world, &LIDAR, lidar, &part));
    HX_REQUIRE(def);
    *def = ((const lidar_device *)part)->def;
    def->base.user = part->object.user;
    return HEXA_OK;
}

hexa_status hexa_lidar_get_ranges(const hexa_world *world, hexa_device_id lidar, double *ranges,
                                  int capacity, int *count) {
    hx_part *part = NULL;
    HX_TRY(hx_device_find(world, &LIDAR, lidar, &part));
    HX_TRY(hx_check_output("ranges", ranges, capacity, count));
    const lidar_device *found = (const lidar_device *)part;
    hexa_pose pose = hx_sensor_pose(&found->sensor);
    *count = ray_count(found);
    for (int ray = 0; ray < *count && ray < capacity; ray++) {
        ranges[ray] = lidar_range(found, pose, ray);
    }
    return HEXA_OK;
}

hexa_status hexa_lidar_get_points(const hexa_world *world, hexa_device_id lidar, hexa_vec3 *points,
                                  int capacity, int *count) {
    hx_part *part = NULL;
    HX_TRY(hx_device_find(world, &LIDAR, lidar, &part));
    HX_TRY(hx_check_output("points", points, capacity, count));
    const lidar_device *found = (const lidar_device *)part;
    hexa_pose pose = hx_sensor_pose(&found->sensor);
    *count = 0;
    for (int ray = 0; ray < ray_count(found); ray++) {
        double range = lidar_range(found, pose, ray);
        if (isfinite(range) && *count < capacity) {
            points[*count] = hexa_vec3_scale(lidar_ray(&found->def, ray), range);
        }
        *count += isfinite(range) != 0;
    }
    return HEXA_OK;
}

static hexa_status keep_distance_sensor(hx_archive *archive, hx_part *part) {
    distance_sensor *sensor = (distance_sensor *)part;
    HX_TRY(hx_sensor_keep(archive, &sensor->sensor));
    HX_TRY(hx_check_up_to("lookup_count", sensor->lookup_count, HEXA_MAX_LOOKUP_ROWS));
    HX_KEEP(archive, 6, HEXA_MAX_POSITION, &sensor->max_range, &sensor->aperture);
    HX_KEEP_INTEGER(archive, 7, sensor->mask, 0, UINT32_MAX);
    HX_KEEP_INTEGER(archive, 8, sensor->ray_count, 1, HEXA_MAX_SENSOR_RAYS);
    for (int i = 0; i < sensor->lookup_count; i++) {
        hexa_lookup_row *row = &sensor->lookup[i];
        HX_KEEP(archive, 9, HX_CHECKED_LATER, &row->distance, &row->value, &row->noise);
    }
    hexa_distance_sensor_def def = hexa_distance_sensor_def_default();
    def.max_range = sensor->lookup_count > 0 ? def.max_range : sensor->max_range;
    def.aperture = sensor->aperture;
    def.lookup = sensor->lookup;
    def.lookup_count = sensor->lookup_count;
    return check_distance_def(&def);
}

static hexa_status keep_lidar(hx_archive *archive, hx_part *part) {
    lidar_device *lidar = (lidar_device *)part;
    hexa_lidar_def *def = &lidar->def;
    HX_TRY(hx_sensor_keep(archive, &lidar->sensor));
    def->cookie = HX_COOKIE(*def);
    def->base = lidar->sensor.base;
    HX_KEEP(archive, 6, HX_CHECKED_LATER, &def->field_of_view, &def->vertical_field_of_view,
            &def->min_range, &def->max_range);
    HX_KEEP_INTEGER(archive, 7, def->mask, 0, UINT32_MAX);
    HX_KEEP_INTEGER(archive, 8, def->columns, 1, HEXA_MAX_SENSOR_RAYS);
    HX_KEEP_INTEGER(archive, 9, def->layers, 1, HEXA_MAX_SENSOR_RAYS);
    return check_lidar_def(def);
}

const hx_part_format hx_distance_sensor_format = {.type = &DISTANCE_SENSOR.part,
                                                  .hosts = HX_ON(HX_BODY),
                                                  .size = sizeof(distance_sensor),
                                                  .item_size = sizeof(hexa_lookup_row),
                                                  .length_offset =
                                                      offsetof(distance_sensor, lookup_count),
                                                  .keep = keep_distance_sensor};

const hx_part_format hx_lidar_format = {
    .type = &LIDAR.part, .hosts = HX_ON(HX_BODY), .size = sizeof(lidar_device), .keep = keep_lidar};

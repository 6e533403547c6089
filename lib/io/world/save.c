// The calls that save, load and roll back a world.
#include <hexa/save.h>
#include <string.h>

#include "base/check.h"
#include "device/formats.h"
#include "io/file.h"
#include "io/world/envelope.h"
#include "legged/robot.h"
#include "physics/save/whole_world.h"
#include "physics/world.h"
#include "vehicle/vehicle.h"

// Files hold these numbers, so the list only grows at its end.
static const hx_part_format *const PART_FORMATS[] = {
    [0] = &hx_robot_format,     [1] = &hx_vehicle_format,       [2] = &hx_wheel_picture_format,
    [3] = &hx_character_format, [4] = &hx_grab_format,          [5] = &hx_motor_format,
    [6] = &hx_brake_format,     [7] = &hx_encoder_format,       [8] = &hx_propeller_format,
    [9] = &hx_pen_format,       [10] = &hx_led_format,          [11] = &hx_distance_sensor_format,
    [12] = &hx_lidar_format,    [13] = &hx_gps_format,          [14] = &hx_compass_format,
    [15] = &hx_imu_format,      [16] = &hx_touch_sensor_format,
};

static const hx_part_formats FORMATS = {PART_FORMATS, HX_COUNT_OF(PART_FORMATS)};

// Fills `archive->written`.
static hexa_status write_world(const hexa_world *world, hx_archive *archive) {
    static const unsigned char blank[HX_ENVELOPE_HEAD] = {0};
    HX_TRY(hx_world_check(world));
    hx_archive_append(archive, blank, HX_ENVELOPE_HEAD);
    hx_world_write(archive, world, &FORMATS);
    hx_archive_append(archive, blank, HX_ENVELOPE_TAIL);
    hexa_error cause = archive->failure;
    if (cause.status != HEXA_OK) {
        cause.status = cause.status == HEXA_ERROR_MEMORY ? cause.status : HEXA_ERROR_LIMIT;
        return hx_error_restore(&cause);
    }
    hx_envelope_seal(archive->written.items, (size_t)archive->written.count);
    return HEXA_OK;
}

hexa_status hexa_world_save(const hexa_world *world, const char *path) {
    HX_REQUIRE(path);
    hx_archive archive = {0};
    hexa_status status = write_world(world, &archive);
    if (status == HEXA_OK) {
        status = hx_file_write(path, &(hx_buffer){.data = (char *)archive.written.items,
                                                  .size = (size_t)archive.written.count});
    }
    hx_archive_free(&archive);
    return status;
}

static hexa_status copy_out(const hx_archive *archive, void *buffer, size_t capacity,
                            size_t *size) {
    size_t needed = (size_t)archive->written.count;
    if (size) {
        *size = needed;
    }
    if (buffer && needed > capacity) {
        return hx_fail_value(HEXA_ERROR_MEMORY, "capacity", "is less than the saved world's size",
                             (double)capacity);
    }
    if (buffer) {
        memcpy(buffer, archive->written.items, needed);
    }
    return HEXA_OK;
}

hexa_status hexa_world_save_bytes(const hexa_world *world, void *buffer, size_t capacity,
                                  size_t *size) {
    hx_archive archive = {0};
    hexa_status status = write_world(world, &archive);
    status = status == HEXA_OK ? copy_out(&archive, buffer, capacity, size) : status;
    hx_archive_free(&archive);
    return status;
}

// `name` stands for the file in errors.
static hexa_status read_world(const unsigned char *bytes, size_t size, const char *name,
                              const hexa_world *former, hexa_world **world) {
    hexa_status status = hx_envelope_check(bytes, size);
    if (status == HEXA_OK) {
        status = hx_world_read(bytes + HX_ENVELOPE_HEAD, size - HX_ENVELOPE_HEAD - HX_ENVELOPE_TAIL,
                               former, &FORMATS, world);
    }
    return hx_in_file(status, name, 0);
}

hexa_status hexa_world_load(const char *path, hexa_world **world) {
    HX_REQUIRE(world);
    hx_buffer file = {0};
    HX_TRY(hx_file_read(path, HEXA_MAX_SAVE_SIZE, &file));
    hexa_status status = read_world((const unsigned char *)file.data, file.size, path, NULL, world);
    hx_buffer_free(&file);
    return status;
}

hexa_status hexa_world_load_bytes(const void *bytes, size_t size, hexa_world **world) {
    HX_REQUIRE(bytes);
    HX_REQUIRE(world);
    return read_world(bytes, size, "saved world", NULL, world);
}

hexa_status hexa_world_roll_back(hexa_world *world, const void *bytes, size_t size) {
    HX_REQUIRE(world);
    HX_REQUIRE(bytes);
    hexa_world *loaded = NULL;
    HX_TRY(read_world(bytes, size, "saved world", world, &loaded));
    hx_world_replace(world, loaded, &FORMATS);
    return HEXA_OK;
}

hexa_id hexa_world_adopt_id(const hexa_world *world, hexa_id id) {
    if (world && !hexa_id_is_null(id) && !hexa_id_equal(id, HEXA_BODY_WORLD.id)) {
        id.world = world->tag;
    }
    return id;
}

#include <hexa/encoder.h>

#include "base/random.h"
#include "device/mount.h"

typedef struct encoder_device {
    hx_mounted base;
    double resolution;
    double noise;
    uint64_t random;
    double error; // of this substep's reading
} encoder_device;

static void sample_noise(hx_part *part, double h) {
    (void)h;
    encoder_device *encoder = (encoder_device *)part;
    if (encoder->noise > 0) {
        encoder->error = encoder->noise * hx_random_normal(&encoder->random);
    }
}

static void transfer(hx_part *part, hx_stream *stream) {
    encoder_device *encoder = (encoder_device *)part;
    HX_TRANSFER(stream, encoder->random);
    HX_TRANSFER(stream, encoder->error);
}

static const hx_device_class ENCODER = {
    .part = {.name = hx_device_name, .after_substep = sample_noise, .transfer = transfer},
    .kind = HEXA_DEVICE_ENCODER,
    .wrong_kind = "is not an encoder",
};

hexa_encoder_def hexa_encoder_def_default(void) {
    return (hexa_encoder_def){.cookie = HX_COOKIE(hexa_encoder_def)};
}

hexa_status hexa_encoder_create(hexa_world *world, const hexa_encoder_def *def,
                                hexa_device_id *encoder) {
    hx_mount_place place;
    hx_part *part = NULL;
    HX_REQUIRE_DEF(def);
    HX_REQUIRE(encoder);
    HX_TRY(hx_check_up_to("resolution", def->resolution, HEXA_MAX_POSITION));
    HX_TRY(hx_check_up_to("noise", def->noise, HEXA_MAX_POSITION));
    HX_TRY(hx_mount_find(world, def->mount, &place));
    HX_TRY(hx_mounted_create(world, &ENCODER, sizeof(encoder_device), &place, def->user, encoder,
                             &part));
    encoder_device *made = (encoder_device *)part;
    made->resolution = def->resolution;
    made->noise = def->noise;
    made->random = def->seed;
    sample_noise(part, 0);
    return HEXA_OK;
}

hexa_status hexa_encoder_get_position(const hexa_world *world, hexa_device_id encoder,
                                      double *position) {
    hx_part *part = NULL;
    HX_TRY(hx_device_find(world, &ENCODER, encoder, &part));
    HX_REQUIRE(position);
    const encoder_device *found = (const encoder_device *)part;
    double reading = hx_mount_read(&found->base).position + found->error;
    *position = hx_round_to(reading, found->resolution);
    return HEXA_OK;
}

static hexa_status keep(hx_archive *archive, hx_part *part) {
    encoder_device *encoder = (encoder_device *)part;
    HX_TRY(hx_mounted_keep(archive, &encoder->base));
    HX_KEEP(archive, 3, HX_FAR, &encoder->resolution, &encoder->noise, &encoder->error);
    hx_keep_bits(archive, 4, &encoder->random);
    return HEXA_OK;
}

const hx_part_format hx_encoder_format = {
    .type = &ENCODER.part, .hosts = HX_ON_MOUNTS, .size = sizeof(encoder_device), .keep = keep};

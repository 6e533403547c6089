#include <hexa/brake.h>

#include "base/draw.h"
#include "device/mount.h"

#define APPLIED_COLOR 0xE03131
#define RELEASED_COLOR 0x868E96
#define SHOE_RADIUS 1.3 // in marker sizes, which puts the shoes outside a motor's ring
#define SHOE_ANGLE 0.6

typedef struct brake_setting {
    double damping;
    double own;   // what the joint had without the brake
    double total; // what the brake last gave the joint
} brake_setting;

typedef struct brake_device {
    hx_mounted base;
    brake_setting setting;
} brake_device;

// Returns the joint's own damping plus the brake's. If `present` is not what the brake last set,
// the host has changed the joint's own.
static double add_damping(brake_setting *setting, double present) {
    if (present != setting->total) {
        setting->own = present;
    }
    setting->total = setting->own + setting->damping;
    return setting->total;
}

static void apply(brake_device *brake) {
    double present = brake->base.type->get_damping(&brake->base);
    if (add_damping(&brake->setting, present) != present) {
        brake->base.type->set_damping(&brake->base, brake->setting.total);
    }
}

static void keep_applied(hx_part *part, double h) {
    (void)h;
    apply((brake_device *)part);
}

static void release(hx_part *part) {
    brake_device *brake = (brake_device *)part;
    brake->setting.damping = 0;
    apply(brake);
}

static void transfer(hx_part *part, hx_stream *stream) {
    HX_TRANSFER(stream, ((brake_device *)part)->setting);
}

// Two shoes about the axis, which are red while it is applied.
static void draw_brake(const hx_part *part, const hexa_draw *draw) {
    if (!hx_draws(draw, HEXA_DRAW_DEVICES)) {
        return;
    }
    const brake_device *brake = (const brake_device *)part;
    hexa_pose frame = brake->base.type->frame(&brake->base);
    hexa_vec3 axis = hexa_quat_rotate(frame.rotation, (hexa_vec3){1, 0, 0});
    hexa_vec3 spoke =
        hexa_quat_rotate(frame.rotation, (hexa_vec3){0, SHOE_RADIUS * draw->marker_size, 0});
    double still = brake->base.slides ? 0 : -hx_mount_read(&brake->base).position;
    for (int shoe = 0; shoe < 2; shoe++) {
        double middle = still + shoe * HEXA_PI;
        hx_draw_arc(draw, frame.position, axis, spoke, middle - SHOE_ANGLE, middle + SHOE_ANGLE,
                    brake->setting.damping > 0 ? APPLIED_COLOR : RELEASED_COLOR);
    }
}

static const hx_device_class BRAKE = {
    .part = {.name = hx_device_name,
             .before_substep = keep_applied,
             .transfer = transfer,
             .draw = draw_brake,
             .last = true},
    .kind = HEXA_DEVICE_BRAKE,
    .wrong_kind = "is not a brake",
    .release = release,
};

hexa_brake_def hexa_brake_def_default(void) {
    return (hexa_brake_def){.cookie = HX_COOKIE(hexa_brake_def)};
}

hexa_status hexa_brake_create(hexa_world *world, const hexa_brake_def *def, hexa_device_id *brake) {
    hx_mount_place place;
    hx_part *part = NULL;
    HX_REQUIRE_DEF(def);
    HX_REQUIRE(brake);
    HX_TRY(hx_check_up_to("damping", def->damping, HEXA_MAX_FORCE));
    HX_TRY(hx_mount_find(world, def->mount, &place));
    if (hx_mount_has(&place, &BRAKE)) {
        return hx_fail(HEXA_ERROR_STATE, "mount", "already has a brake");
    }
    HX_TRY(hx_mounted_create(world, &BRAKE, sizeof(brake_device), &place, def->user, brake, &part));
    return hexa_brake_set_damping(world, *brake, def->damping);
}

hexa_status hexa_brake_set_damping(hexa_world *world, hexa_device_id brake, double damping) {
    hx_part *part = NULL;
    HX_TRY(hx_device_edit(world, &BRAKE, brake, &part));
    HX_TRY(hx_check_up_to("damping", damping, HEXA_MAX_FORCE));
    ((brake_device *)part)->setting.damping = damping;
    apply((brake_device *)part);
    return HEXA_OK;
}

hexa_status hexa_brake_get_damping(const hexa_world *world, hexa_device_id brake, double *damping) {
    hx_part *part = NULL;
    HX_TRY(hx_device_find(world, &BRAKE, brake, &part));
    HX_REQUIRE(damping);
    *damping = ((const brake_device *)part)->setting.damping;
    return HEXA_OK;
}

static hexa_status keep(hx_archive *archive, hx_part *part) {
    brake_device *brake = (brake_device *)part;
    brake_setting *setting = &brake->setting;
    HX_TRY(hx_mounted_keep(archive, &brake->base));
    HX_KEEP(archive, 3, HX_FINITE, &setting->damping, &setting->own, &setting->total);
    return hx_check_up_to("damping", setting->damping, HEXA_MAX_FORCE);
}

const hx_part_format hx_brake_format = {
    .type = &BRAKE.part, .hosts = HX_ON_MOUNTS, .size = sizeof(brake_device), .keep = keep};

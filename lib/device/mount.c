#include "device/mount.h"

#include "physics/pool.h"

hexa_mount hexa_mount_joint(hexa_joint_id joint) {
    return (hexa_mount){.joint = joint};
}

hexa_mount hexa_mount_multibody(hexa_multibody_id multibody, int index) {
    return (hexa_mount){.multibody = multibody, .index = index};
}

hexa_mount hexa_mount_d6(hexa_joint_id joint, hexa_d6_axis axis) {
    return (hexa_mount){.joint = joint, .index = (int)axis, .on_axis = true};
}

hexa_status hx_mount_find_joint(const hexa_world *world, hexa_joint_id joint, hx_mount_place *place,
                                hexa_joint_kind *kind) {
    hexa_joint_state state;
    HX_TRY(hx_object_find(world, HX_JOINT, joint.id, "mount.joint", &place->host));
    HX_TRY(hexa_joint_get_state(world, joint, &state));
    *kind = state.kind;
    place->broken = state.broken;
    return HEXA_OK;
}

static hexa_status locate(const hexa_world *world, hexa_mount mount, hx_mount_place *place) {
    if (hexa_id_is_null(mount.multibody.id)) {
        return (mount.on_axis ? hx_mount_find_d6 : hx_mount_find_plain)(world, mount, place);
    }
    if (!hexa_id_is_null(mount.joint.id)) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "mount", "names both a joint and a multibody");
    }
    return hx_mount_find_multibody(world, mount, place);
}

hexa_status hx_mount_find(hexa_world *world, hexa_mount mount, hx_mount_place *place) {
    HX_TRY(hx_world_check(world));
    HX_TRY(locate(world, mount, place));
    if (place->broken) {
        return hx_fail(HEXA_ERROR_STATE, "mount.joint", "is broken");
    }
    return place->locked ? hx_fail(HEXA_ERROR_STATE, "mount", "is an axis that is locked")
                         : HEXA_OK;
}

static void fit(hx_mounted *device, const hx_mount_place *place) {
    device->type = place->type;
    device->mount = place->mount;
    device->slides = place->slides;
}

// Its joint may have broken, or its axis been locked, since it was fitted.
hexa_status hx_mounted_keep(hx_archive *archive, hx_mounted *device) {
    const hx_object *host = device->part.host;
    hexa_mount mount = device->mount;
    hx_mount_place place;
    HX_KEEP_INTEGER(archive, 1, mount.index, 0, INT32_MAX);
    HX_KEEP_FLAGS(archive, 2, &mount.on_axis);
    if (hx_object_peek(archive->world, HX_JOINT, host->id) == host) {
        mount.joint.id = host->id;
    } else {
        mount.multibody.id = host->id;
    }
    HX_TRY(locate(archive->world, mount, &place));
    fit(device, &place);
    return HEXA_OK;
}

bool hx_mount_has(const hx_mount_place *place, const hx_device_class *type) {
    for (const hx_part *part = place->host->parts; part; part = part->sibling) {
        if (part->type == &type->part &&
            ((const hx_mounted *)part)->mount.index == place->mount.index) {
            return true;
        }
    }
    return false;
}

hexa_status hx_mounted_create(hexa_world *world, const hx_device_class *type, size_t size,
                              const hx_mount_place *place, void *user, hexa_device_id *id,
                              hx_part **part) {
    HX_TRY(hx_device_create(world, type, size, place->host, user, id, part));
    fit((hx_mounted *)*part, place);
    return HEXA_OK;
}

hexa_pose hx_mount_frame_on(const hx_mounted *device, hexa_body_id body, hexa_vec3 anchor,
                            hexa_vec3 axis) {
    hexa_pose frame = {anchor, hexa_quat_between((hexa_vec3){1, 0, 0}, axis)};
    return hexa_pose_mul(hx_device_body_pose(device->part.world, body), frame);
}

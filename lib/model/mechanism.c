#include "model/mechanism.h"

#include <string.h>

#include "base/check.h"
#include "base/memory.h"
#include "model/extent.h"
#include "physics/def_checks.h"

void hx_mechanism_free(hexa_mechanism *mechanism) {
    hx_arena_free(&mechanism->arena);
    hexa_appearance_destroy(mechanism->appearance);
    hx_draft_destroy(mechanism->draft);
    hx_free(mechanism->notes.items);
}

double hx_mechanism_mass(const hexa_mechanism *mechanism) {
    double mass = 0;
    for (int i = 0; i < mechanism->link_count; i++) {
        mass += mechanism->links[i].mass.mass;
    }
    return mass;
}

void hx_mechanism_place(const hexa_mechanism *mechanism, hexa_pose poses[HEXA_MAX_LINKS]) {
    poses[0] = hexa_pose_identity();
    for (int i = 1; i < mechanism->link_count; i++) {
        const hexa_link_def *link = &mechanism->links[i];
        poses[i] = hexa_pose_mul(hexa_pose_mul(poses[link->parent], link->pose),
                                 hx_joint_motion(link->joint, link->axis, link->angle));
    }
}

hx_bounds hx_mechanism_bounds(const hexa_mechanism *mechanism, hexa_pose base, int first) {
    hexa_pose poses[HEXA_MAX_LINKS];
    hx_mechanism_place(mechanism, poses);
    hx_bounds bounds = hx_bounds_empty();
    for (int i = first; i < mechanism->link_count; i++) {
        const hexa_link_def *link = &mechanism->links[i];
        hexa_pose pose = hexa_pose_mul(base, poses[i]);
        hx_bounds own = link->shape_count > 0
                            ? hx_shapes_bounds(link->shapes, link->shape_count, pose)
                            : (hx_bounds){pose.position, pose.position};
        bounds = hx_bounds_join(&bounds, &own);
    }
    return bounds;
}

hexa_status hx_mechanism_copy_label(hexa_mechanism *mechanism, hx_label label, hx_label *copy) {
    *copy = (hx_label){.line = label.line};
    HX_TRY(hx_arena_copy_text(&mechanism->arena, label.file ? label.file : "", &copy->file));
    return hx_arena_copy_text(&mechanism->arena, label.name, &copy->name);
}

hexa_status hx_mechanism_find_joint(const hexa_mechanism *mechanism, const char *name, int *joint) {
    for (int i = 0; i < mechanism->link_count - 1; i++) {
        if (strcmp(mechanism->joint_labels[i].name, name) == 0) {
            *joint = i;
            return HEXA_OK;
        }
    }
    return hx_with_name(hx_fail(HEXA_ERROR_ARGUMENT, "joint", "is not a moving joint of the model"),
                        name);
}

hexa_status hx_check_mechanism_servo(const hexa_servo *servo) {
    HX_TRY(hx_check(servo->max_speed > 0, "servo.max_speed", "must be positive", servo->max_speed));
    return hx_check_servo(servo);
}

void hx_note_value(hexa_mechanism *mechanism, hexa_note_topic topic, hx_label subject,
                   const char *text, double value, const char *unit) {
    hx_label kept;
    if (hx_mechanism_copy_label(mechanism, subject, &kept) != HEXA_OK ||
        !HX_APPEND(mechanism->notes,
                   ((hexa_note){topic, text, kept.name, kept.line, unit, value, kept.file}))) {
        mechanism->notes_lost = true;
    }
}

void hx_note(hexa_mechanism *mechanism, hexa_note_topic topic, hx_label subject, const char *text) {
    hx_note_value(mechanism, topic, subject, text, 0, NULL);
}

hexa_link_coupling hx_coupling_of(const hexa_mechanism *mechanism, int link) {
    for (int i = 0; i < mechanism->mimic_count; i++) {
        const hx_mimic *mimic = &mechanism->mimics[i];
        if (mimic->joint + 1 == link) {
            return (hexa_link_coupling){mimic->leader + 1, mimic->ratio, mimic->offset};
        }
    }
    return mechanism->links[link].coupling;
}

#include "model/mechanism.h"

#include <stdlib.h>
#include <string.h>

#include "base/check.h"
#include "physics/def_checks.h"

void hx_mechanism_free(hx_mechanism *mechanism) {
    hx_arena_free(&mechanism->arena);
    free(mechanism->notes.items);
}

double hx_mechanism_mass(const hx_mechanism *mechanism) {
    double mass = 0;
    for (int i = 0; i < mechanism->link_count; i++) {
        mass += mechanism->links[i].mass.mass;
    }
    return mass;
}

void hx_mechanism_place(const hx_mechanism *mechanism, hexa_pose poses[HEXA_MAX_LINKS]) {
    poses[0] = hexa_pose_identity();
    for (int i = 1; i < mechanism->link_count; i++) {
        const hexa_link_def *link = &mechanism->links[i];
        poses[i] = hexa_pose_mul(poses[link->parent], link->pose);
        poses[i].rotation =
            hexa_quat_mul(poses[i].rotation, hexa_quat_from_axis_angle(link->axis, link->angle));
    }
}

hexa_status hx_mechanism_find_joint(const hx_mechanism *mechanism, const char *name, int *joint) {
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

void hx_note_value(hx_mechanism *mechanism, hexa_note_topic topic, hx_label subject,
                   const char *text, double value, const char *unit) {
    hexa_note note = {topic, text, "", subject.line, unit, value};
    if (hx_arena_copy_text(&mechanism->arena, subject.name, &note.subject) != HEXA_OK ||
        !HX_APPEND(mechanism->notes, note)) {
        mechanism->notes_lost = true;
    }
}

void hx_note(hx_mechanism *mechanism, hexa_note_topic topic, hx_label subject, const char *text) {
    hx_note_value(mechanism, topic, subject, text, 0, NULL);
}

// Joints, the equalities that couple them, and the keyframes that pose them.
#include <hexa/world.h>
#include <string.h>

#include "base/check.h"
#include "base/scalar.h"
#include "io/mjcf/read.h"

hexa_status hx_mjcf_joint_kind(const hx_mjcf *mjcf, const hx_xml *element, hx_mjcf_place place,
                               hx_draft_joint_kind *kind) {
    const char *type = hx_xml_is(element, "freejoint") ? "free" : "hinge";
    if (hx_xml_is(element, "joint")) {
        hx_mjcf_layer layer;
        HX_TRY(hx_mjcf_layers(mjcf, element, HX_MJCF_JOINT, place.class, &layer));
        HX_TRY(hx_mjcf_word(&layer, "type", "hinge slide ball free", &type));
    }
    *kind = type[0] == 'h'   ? HX_DRAFT_REVOLUTE
            : type[0] == 's' ? HX_DRAFT_PRISMATIC
            : type[0] == 'b' ? HX_DRAFT_BALL
                             : HX_DRAFT_FLOATING;
    return HEXA_OK;
}

int hx_mjcf_position_count(hx_draft_joint_kind kind) {
    return kind == HX_DRAFT_FLOATING ? 7 : kind == HX_DRAFT_BALL ? 4 : 1;
}

static hexa_status read_travel(hx_mjcf *mjcf, const hx_mjcf_layer *layer, hx_draft_joint *joint) {
    hx_mjcf_joint *own = &mjcf->joints[joint - mjcf->draft->joints];
    double unit = hx_draft_is_hinge(joint) ? mjcf->angle_unit : 1;
    double range[2];
    HX_TRY(hx_mjcf_numbers(layer, "ref", &own->reference, 1));
    HX_TRY(hx_mjcf_range(layer, "limited", "range", range));
    joint->stand = own->reference *= unit;
    joint->servo.lower = range[0] * unit;
    joint->servo.upper = range[1] * unit;
    HX_TRY(hx_mjcf_range(layer, "actuatorfrclimited", "actuatorfrcrange", range));
    joint->servo.max_torque = own->most_force = hx_max(fabs(range[0]), fabs(range[1]));
    joint->servo.max_speed = HEXA_UNLIMITED;
    return HEXA_OK;
}

static hexa_status read_losses(hx_mjcf *mjcf, const hx_mjcf_layer *layer, hx_draft_joint *joint) {
    double stiffness[3] = {0};
    double damping[3] = {0};
    HX_TRY(hx_mjcf_amount(layer, "armature", &joint->rotor_inertia));
    HX_TRY(hx_mjcf_amount(layer, "frictionloss", &joint->servo.friction));
    HX_TRY(hx_mjcf_numbers(layer, "damping", damping, 3));
    HX_TRY(hx_mjcf_numbers(layer, "stiffness", stiffness, 3));
    joint->servo.damping = damping[0];
    if (stiffness[0] != 0 || damping[1] != 0 || damping[2] != 0 ||
        hx_mjcf_holder(layer, "springdamper")) {
        HX_TRY(hx_mjcf_note(mjcf, HEXA_NOTE_GAINS, layer->element, "joint's spring left out"));
    }
    bool lost = !hx_draft_has_axis(joint) && (joint->rotor_inertia != 0 || damping[0] != 0);
    return lost ? hx_mjcf_note(mjcf, HEXA_NOTE_GAINS, layer->element,
                               "armature and damping of a free or ball joint left out")
                : HEXA_OK;
}

hexa_status hx_mjcf_read_joint(hx_mjcf *mjcf, const hx_xml *element, hx_mjcf_place place,
                               hx_draft_joint *joint, hexa_vec3 *anchor) {
    HX_TRY(hx_mjcf_joint_kind(mjcf, element, place, &joint->kind));
    mjcf->joints[joint - mjcf->draft->joints].address = mjcf->position_count;
    mjcf->position_count += hx_mjcf_position_count(joint->kind);
    *anchor = (hexa_vec3){0, 0, 0};
    if (hx_xml_is(element, "freejoint")) {
        return HEXA_OK;
    }
    hx_mjcf_layer layer;
    HX_TRY(hx_mjcf_layers(mjcf, element, HX_MJCF_JOINT, place.class, &layer));
    HX_TRY(read_losses(mjcf, &layer, joint));
    if (!hx_draft_has_axis(joint)) {
        return HEXA_OK;
    }
    joint->axis = (hexa_vec3){0, 0, 1};
    HX_TRY(hx_xml_vec3(hx_mjcf_holder(&layer, "axis"), "axis", &joint->axis));
    HX_TRY(hx_xml_vec3(hx_mjcf_holder(&layer, "pos"), "pos", anchor));
    if (hexa_vec3_length(joint->axis) < 1e-9) {
        return hx_xml_fail(element, "joint", joint->label.name, "has an axis of no length");
    }
    joint->axis = hexa_quat_rotate(place.frame.rotation, hexa_vec3_normalize(joint->axis));
    *anchor = hexa_pose_apply(place.frame, *anchor);
    return read_travel(mjcf, &layer, joint);
}

int hx_mjcf_find_joint(const hx_mjcf *mjcf, const char *name) {
    for (int i = 0; name && i < mjcf->draft->joint_count; i++) {
        const hx_draft_joint *joint = &mjcf->draft->joints[i];
        if (hx_draft_has_axis(joint) && strcmp(joint->label.name, name) == 0) {
            return i;
        }
    }
    return -1;
}

static void couple(hx_mjcf *mjcf, int follower, int leader, double ratio, double offset) {
    hx_draft_joint *joint = &mjcf->draft->joints[follower];
    joint->mimics = mjcf->draft->joints[leader].label.name;
    joint->mimic_ratio = ratio;
    joint->mimic_offset = offset;
}

// It ties two joints' departures from their references. The one with an actuator leads.
static hexa_status read_equality(hx_mjcf *mjcf, const hx_xml *element) {
    int first = hx_mjcf_find_joint(mjcf, hx_xml_attribute(element, "joint1"));
    int second = hx_mjcf_find_joint(mjcf, hx_xml_attribute(element, "joint2"));
    double terms[5] = {0, 1, 0, 0, 0};
    HX_TRY(hx_xml_number_list(element, "polycoef", terms, 1, 5));
    if (first < 0 || second < 0 || terms[2] != 0 || terms[3] != 0 || terms[4] != 0) {
        return hx_mjcf_note(mjcf, HEXA_NOTE_STRUCTURE, element,
                            "equality left out, so any loop that it closes is open");
    }
    const hx_mjcf_joint *own = mjcf->joints;
    const hx_draft_joint *joints = mjcf->draft->joints;
    double offset = own[first].reference + terms[0] - terms[1] * own[second].reference;
    bool first_leads = joints[first].mimics || (own[first].is_actuated && !own[second].is_actuated);
    if (first_leads && fabs(terms[1]) > 1e-6 && !joints[second].mimics) {
        couple(mjcf, second, first, 1 / terms[1], -offset / terms[1]);
    } else if (!joints[first].mimics) {
        couple(mjcf, first, second, terms[1], offset);
    } else {
        return hx_mjcf_note(mjcf, HEXA_NOTE_STRUCTURE, element,
                            "equality of joints that already follow others left out");
    }
    return HEXA_OK;
}

hexa_status hx_mjcf_read_equalities(hx_mjcf *mjcf) {
    int count = 0;
    for (const hx_xml *at = NULL; (at = hx_mjcf_next_in(mjcf, "equality", at));) {
        const char *active = hx_xml_attribute(at, "active");
        HX_TRY(hx_xml_check_count(at, "equalities", ++count));
        HX_TRY(active && strcmp(active, "false") == 0 ? HEXA_OK : read_equality(mjcf, at));
    }
    return HEXA_OK;
}

// What a short qpos leaves out stays as the file draws it.
static hexa_status add_keyframe(hx_mjcf *mjcf, const hx_xml *key, const double *qpos, int count) {
    hx_draft *draft = mjcf->draft;
    hx_draft_keyframe *keyframe = &draft->keyframes[draft->keyframe_count++];
    const char *name = hx_xml_attribute(key, "name");
    keyframe->name = name ? name : "";
    HX_ALLOCATE(&draft->arena, keyframe->angles, draft->joint_count);
    for (int i = 0; i < draft->joint_count; i++) {
        hx_draft_joint_kind kind = draft->joints[i].kind;
        const double *q = qpos + mjcf->joints[i].address;
        bool given = kind != HX_DRAFT_FIXED &&
                     mjcf->joints[i].address + hx_mjcf_position_count(kind) <= count;
        keyframe->angles[i] = given ? q[0] : mjcf->joints[i].reference;
        if (given && kind == HX_DRAFT_FLOATING) {
            hexa_quat rotation = {q[3], q[4], q[5], q[6]};
            bool sound = hx_check_quat("qpos", rotation) == HEXA_OK;
            keyframe->has_pose = true;
            keyframe->pose =
                hexa_pose_make((hexa_vec3){q[0], q[1], q[2]},
                               sound ? hexa_quat_normalize(rotation) : hexa_quat_identity());
        }
    }
    return HEXA_OK;
}

static hexa_status read_keyframe(hx_mjcf *mjcf, const hx_xml *key, double *qpos) {
    const char *text = hx_xml_attribute(key, "qpos");
    int count = text ? hx_scan_numbers(text, qpos, mjcf->position_count) : 0;
    for (int i = 0; i < count; i++) {
        count = fabs(qpos[i]) <= HEXA_MAX_SIZE ? count : -1;
    }
    if (count < 0 || mjcf->lacks_bodies || mjcf->draft->keyframe_count == HEXA_MAX_MJCF_KEYFRAMES) {
        return hx_mjcf_note(mjcf, HEXA_NOTE_STRUCTURE, key,
                            "keyframe that does not fit the joints, or is one too many, left out");
    }
    return add_keyframe(mjcf, key, qpos, count);
}

// The robot starts at the first.
hexa_status hx_mjcf_read_keyframes(hx_mjcf *mjcf) {
    hx_draft *draft = mjcf->draft;
    double *qpos;
    HX_ALLOCATE(&draft->arena, qpos, mjcf->position_count + 1);
    HX_ALLOCATE(&draft->arena, draft->keyframes, HEXA_MAX_MJCF_KEYFRAMES);
    for (const hx_xml *at = NULL; (at = hx_mjcf_next_in(mjcf, "keyframe", at));) {
        HX_TRY(read_keyframe(mjcf, at, qpos));
    }
    for (int i = 0; draft->keyframe_count > 0 && i < draft->joint_count; i++) {
        draft->joints[i].stand = draft->keyframes[0].angles[i];
    }
    return HEXA_OK;
}

// A URDF file's joints.
#include <string.h>

#include "base/scalar.h"
#include "io/urdf/read.h"

static hexa_status read_kind(const hx_xml *element, hx_draft_joint_kind *kind) {
    static const struct {
        const char *name;
        hx_draft_joint_kind kind;
    } kinds[] = {{"fixed", HX_DRAFT_FIXED},           {"revolute", HX_DRAFT_REVOLUTE},
                 {"continuous", HX_DRAFT_CONTINUOUS}, {"prismatic", HX_DRAFT_PRISMATIC},
                 {"floating", HX_DRAFT_FLOATING},     {"planar", HX_DRAFT_PLANAR},
                 {"spherical", HX_DRAFT_BALL},        {"ball", HX_DRAFT_BALL}};
    const char *type;
    HX_TRY(hx_xml_required(element, "type", &type));
    for (int i = 0; i < HX_COUNT_OF(kinds); i++) {
        if (strcmp(type, kinds[i].name) == 0) {
            *kind = kinds[i].kind;
            return HEXA_OK;
        }
    }
    return hx_xml_fail(element, "joint type", type, "is not one of URDF's");
}

static hexa_status read_end(const hx_xml *joint, const char *end, hx_label *link) {
    const hx_xml *element = hx_xml_child(joint, end);
    if (!element) {
        return hx_xml_fail(joint, "joint", hx_xml_attribute(joint, "name"),
                           "needs a <parent> and a <child>");
    }
    *link = hx_xml_label(element, "");
    return hx_xml_required(element, "link", &link->name);
}

static hexa_status read_axis(const hx_xml *element, hx_draft_joint *joint) {
    const hx_xml *axis = hx_xml_child(element, "axis");
    joint->axis = (hexa_vec3){1, 0, 0};
    HX_TRY(hx_xml_vec3(axis, "xyz", &joint->axis));
    if (hx_draft_is_hinge(joint) && hexa_vec3_length(joint->axis) < 1e-9) {
        return hx_xml_fail(axis, "joint", joint->label.name, "turns about an axis of no length");
    }
    return HEXA_OK;
}

static hexa_status read_servo(const hx_xml *element, hexa_servo *servo) {
    const hx_xml *limit = hx_xml_child(element, "limit");
    const hx_xml *dynamics = hx_xml_child(element, "dynamics");
    const hx_xml *saved = hx_xml_child(element, "hexa");
    HX_TRY(hx_xml_limits(limit, "lower", &servo->lower, 1));
    HX_TRY(hx_xml_limits(limit, "upper", &servo->upper, 1));
    HX_TRY(hx_xml_limits(limit, "effort", &servo->max_torque, 1));
    HX_TRY(hx_xml_limits(limit, "velocity", &servo->max_speed, 1));
    if (isinf(servo->lower) && servo->lower == servo->upper) {
        return hx_xml_fail(limit, "limit", NULL, "leaves no finite angle");
    }
    HX_TRY(hx_xml_non_negative(dynamics, "damping", &servo->damping));
    HX_TRY(hx_xml_non_negative(dynamics, "friction", &servo->friction));
    HX_TRY(hx_xml_non_negative(saved, "kp", &servo->kp));
    return hx_xml_non_negative(saved, "kd", &servo->kd);
}

static hexa_status read_mimic(const hx_xml *mimic, hx_draft_joint *joint) {
    joint->mimics = hx_xml_attribute(mimic, "joint");
    joint->mimic_ratio = 1;
    HX_TRY(hx_xml_numbers(mimic, "multiplier", &joint->mimic_ratio, 1));
    return hx_xml_numbers(mimic, "offset", &joint->mimic_offset, 1);
}

static hexa_status read_joint(const hx_xml *element, hx_draft_joint *joint) {
    joint->label = hx_xml_label(element, "");
    joint->gains = hx_xml_child(element, "hexa") ? HEXA_OVERRIDE_KP | HEXA_OVERRIDE_KD : 0U;
    HX_TRY(hx_xml_required(element, "name", &joint->label.name));
    HX_TRY(read_kind(element, &joint->kind));
    HX_TRY(read_end(element, "parent", &joint->parent));
    HX_TRY(read_end(element, "child", &joint->child));
    HX_TRY(hx_urdf_origin(element, &joint->pose));
    HX_TRY(read_axis(element, joint));
    HX_TRY(read_servo(element, &joint->servo));
    HX_TRY(
        hx_xml_non_negative(hx_xml_child(element, "dynamics"), "armature", &joint->rotor_inertia));
    HX_TRY(hx_xml_numbers(hx_xml_child(element, "hexa"), "stand", &joint->stand, 1));
    return read_mimic(hx_xml_child(element, "mimic"), joint);
}

hexa_status hx_urdf_read_joints(hx_reading *reading, const hx_xml *robot) {
    hx_draft *draft = reading->draft;
    int count = hx_xml_count(robot, "joint");
    HX_TRY(hx_xml_check_count(robot, "joints", count));
    HX_ALLOCATE(&draft->arena, draft->joints, count);
    for (const hx_xml *joint = hx_xml_child(robot, "joint"); joint; joint = hx_xml_next(joint)) {
        HX_TRY(read_joint(joint, &draft->joints[draft->joint_count++]));
    }
    return HEXA_OK;
}

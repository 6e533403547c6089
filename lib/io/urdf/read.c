// A URDF file as a whole.
#include "io/urdf/read.h"
#include "gait/def.h"

#include "base/check.h"

// URDF 1.1 may give a quaternion in place of roll, pitch and yaw.
static hexa_status read_rotation(const hx_xml *origin, hexa_quat *rotation) {
    const char *quaternion = hx_xml_attribute(origin, "quat_xyzw");
    if (!quaternion) {
        hexa_vec3 rpy = {0, 0, 0};
        HX_TRY(hx_xml_vec3(origin, "rpy", &rpy));
        *rotation = hexa_quat_from_rpy(rpy.x, rpy.y, rpy.z);
        return HEXA_OK;
    }
    if (hx_xml_attribute(origin, "rpy")) {
        return hx_xml_fail(origin, "origin", NULL, "has both rpy and quat_xyzw: give one");
    }
    double xyzw[4] = {0};
    HX_TRY(hx_xml_numbers(origin, "quat_xyzw", xyzw, 4));
    *rotation = (hexa_quat){xyzw[3], xyzw[0], xyzw[1], xyzw[2]};
    if (hx_check_quat("quat_xyzw", *rotation) != HEXA_OK) {
        return hx_xml_fail(origin, "quat_xyzw", quaternion, "has no length, so is no rotation");
    }
    *rotation = hexa_quat_normalize(*rotation);
    return HEXA_OK;
}

hexa_status hx_urdf_origin(const hx_xml *owner, hexa_pose *pose) {
    const hx_xml *origin = hx_xml_child(owner, "origin");
    *pose = hexa_pose_identity();
    HX_TRY(hx_xml_vec3(origin, "xyz", &pose->position));
    return read_rotation(origin, &pose->rotation);
}

static hexa_status read_saved_feet(const hx_xml *saved, hx_draft *draft) {
    int count = hx_xml_count(saved, "foot");
    if (!hx_is_leg_count(count)) {
        return hx_xml_fail(saved, "element", "hexa", "needs four, six or eight <foot> elements");
    }
    for (const hx_xml *at = hx_xml_child(saved, "foot"); at; at = hx_xml_next(at)) {
        hexa_foot_override *foot = &draft->feet[draft->foot_count++];
        foot->placed = true;
        HX_TRY(hx_xml_required(at, "link", &foot->link));
        HX_TRY(hx_xml_vec3(at, "xyz", &foot->center));
        HX_TRY(hx_xml_non_negative(at, "radius", &foot->radius));
    }
    hexa_load_def stated = hexa_load_def_default();
    stated.feet = draft->feet;
    stated.foot_count = count;
    stated.friction = draft->friction;
    return hx_at_label(hx_check_load_def(&stated), hx_xml_label(saved, ""));
}

// What hexa_urdf_save() adds, for URDF has no words for it.
static hexa_status read_saved(const hx_xml *saved, hx_draft *draft) {
    double version = 0;
    HX_TRY(hx_xml_non_negative(saved, "version", &version));
    if (version != 1) {
        return hx_xml_fail(saved, "version", hx_xml_attribute(saved, "version"),
                           "is not one that this libhexa reads");
    }
    draft->was_saved = draft->faces_x = true;
    draft->friction = hexa_load_def_default().friction;
    HX_TRY(hx_xml_non_negative(saved, "friction", &draft->friction));
    HX_TRY(hx_xml_non_negative(saved, "contact_stiffness", &draft->contact_stiffness));
    HX_TRY(hx_xml_non_negative(saved, "contact_damping", &draft->contact_damping));
    HX_TRY(hx_xml_non_negative(saved, "stance_reach", &draft->stance_reach));
    HX_TRY(hx_xml_non_negative(saved, "stance_height", &draft->stance_height));
    return read_saved_feet(saved, draft);
}

hexa_status hx_urdf_read(hx_reading *reading, const hx_xml *robot) {
    const char *name = hx_xml_attribute(robot, "name");
    const hx_xml *saved = hx_xml_child(robot, "hexa");
    reading->draft->label = hx_xml_label(robot, name && *name ? name : "robot");
    HX_TRY(saved ? read_saved(saved, reading->draft) : HEXA_OK);
    HX_TRY(hx_urdf_read_joints(reading, robot));
    HX_TRY(hx_urdf_read_links(reading, robot));
    return hx_urdf_note_unread(reading, robot);
}

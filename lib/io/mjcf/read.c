// An MJCF file as a whole.
#include "io/mjcf/read.h"

#include <string.h>

#include "io/mjcf/custom.h"
#include "io/text.h"

// Those that are read, and those that say nothing of the robot.
#define KNOWN_SECTIONS                                                                             \
    "compiler default asset worldbody actuator equality keyframe custom visual statistic size"

hexa_status hx_mjcf_note(hx_mjcf *mjcf, hexa_note_topic topic, const hx_xml *element,
                         const char *text) {
    const char *name = hx_xml_attribute(element, "name");
    return hx_reading_note(mjcf->reading, topic, element, name ? name : element->name, text);
}

const hx_xml *hx_mjcf_next_in(const hx_mjcf *mjcf, const char *section, const hx_xml *previous) {
    if (previous && previous->next) {
        return previous->next;
    }
    const hx_xml *owner =
        previous ? hx_xml_next(previous->parent) : hx_xml_child(mjcf->root, section);
    while (owner && !owner->first_child) {
        owner = hx_xml_next(owner);
    }
    return owner ? owner->first_child : NULL;
}

static hexa_status read_compiler(hx_mjcf *mjcf) {
    const char *angle = "degree";
    HX_TRY(hx_mjcf_word(mjcf->compiler, "angle", "degree radian", &angle));
    mjcf->angle_unit = angle[0] == 'd' ? HEXA_PI / 180 : 1;
    const char *coordinate = hx_mjcf_text(mjcf->compiler, "coordinate", "local");
    if (strcmp(coordinate, "local") != 0) {
        return hx_xml_fail(
            hx_mjcf_holder(mjcf->compiler, "coordinate"), "coordinate", coordinate,
            "is read by no MuJoCo since 2.3.3: open the file there, and save it again");
    }
    return HEXA_OK;
}

static hexa_status read_numeric(hx_mjcf *mjcf, const hx_xml *numeric, const char *name) {
    size_t length = strlen(HX_MJCF_MAX_SPEED);
    int joint = strncmp(name, HX_MJCF_MAX_SPEED, length) == 0
                    ? hx_mjcf_find_joint(mjcf, name + length)
                    : -1;
    if (joint >= 0) {
        return hx_xml_limits(numeric, "data", &mjcf->draft->joints[joint].servo.max_speed, 1);
    }
    mjcf->draft->faces_x = mjcf->draft->faces_x || strcmp(name, HX_MJCF_FACES_X) == 0;
    double version = 1;
    HX_TRY(strcmp(name, HX_MJCF_VERSION) == 0 ? hx_xml_non_negative(numeric, "data", &version)
                                              : HEXA_OK);
    return version == 1 ? HEXA_OK
                        : hx_xml_fail(numeric, "version", hx_xml_attribute(numeric, "data"),
                                      "is not one that this libhexa reads");
}

static hexa_status read_custom(hx_mjcf *mjcf) {
    int count = 0;
    for (const hx_xml *at = NULL; (at = hx_mjcf_next_in(mjcf, "custom", at));) {
        const char *name = hx_xml_attribute(at, "name");
        HX_TRY(hx_xml_check_count(at, "custom elements", ++count));
        HX_TRY(name ? read_numeric(mjcf, at, name) : HEXA_OK);
    }
    return HEXA_OK;
}

static hexa_status note_skipped(hx_mjcf *mjcf) {
    for (const hx_xml *section = mjcf->root->first_child; section; section = section->next) {
        if (!hx_is_among(section->name, KNOWN_SECTIONS)) {
            HX_TRY(hx_mjcf_note(mjcf, HEXA_NOTE_STRUCTURE, section, "section left out"));
        }
    }
    for (int i = 0; i < mjcf->draft->joint_count; i++) {
        const hx_draft_joint *joint = &mjcf->draft->joints[i];
        if (hx_draft_has_axis(joint) && !joint->mimics && !mjcf->joints[i].is_actuated) {
            HX_TRY(hx_draft_add_note(mjcf->draft, HEXA_NOTE_GAINS, joint->label,
                                     "joint with no actuator given a servo"));
        }
    }
    return HEXA_OK;
}

hexa_status hx_mjcf_read(hx_reading *reading, const hx_xml *root) {
    hx_mjcf mjcf = {.reading = reading, .draft = reading->draft};
    const char *name = hx_xml_attribute(root, "model");
    mjcf.draft->label = hx_xml_label(root, name && *name ? name : "robot");
    reading->needs_surfaces = true;
    HX_TRY(hx_mjcf_include_all(reading, root, &mjcf.root));
    HX_TRY(hx_mjcf_read_classes(&mjcf));
    HX_TRY(read_compiler(&mjcf));
    HX_TRY(hx_mjcf_list_assets(&mjcf));
    HX_TRY(hx_mjcf_list_pairs(&mjcf));
    HX_TRY(hx_mjcf_read_bodies(&mjcf));
    HX_TRY(hx_mjcf_scale_masses(&mjcf));
    HX_TRY(hx_mjcf_read_actuators(&mjcf));
    HX_TRY(hx_mjcf_read_equalities(&mjcf));
    HX_TRY(hx_mjcf_read_keyframes(&mjcf));
    HX_TRY(read_custom(&mjcf));
    return note_skipped(&mjcf);
}

// What a URDF file says that is not read. Only what cannot change how the robot moves goes unnoted.
#include <stdio.h>
#include <string.h>

#include "base/scalar.h"
#include "io/text.h"
#include "io/urdf/read.h"

typedef struct element_rule {
    const char *name;
    const char *attributes;
    const char *children; // of which only the first of each name is read
    const char *repeated; // children that may come many times
} element_rule;

// An element with no rule of its own is not looked into.
static const element_rule RULES[] = {
    {"robot", "name version", "hexa",
     "link joint material gazebo transmission ros2_control sensor webots group"},
    {"link", "name type", "inertial", "visual collision material gazebo sensor"},
    {"inertial", "", "origin mass inertia", ""},
    {"mass", "value", "", ""},
    {"inertia", "ixx ixy ixz iyy iyz izz", "", ""},
    {"collision", "name group", "origin geometry", "material verbose"},
    {"visual", "name group", "origin geometry", "material"},
    {"geometry", "name", "box sphere cylinder capsule mesh", ""},
    {"box", "size", "", ""},
    {"sphere", "radius", "", ""},
    {"cylinder", "radius length hexa_capsule", "", ""},
    {"capsule", "radius length", "", ""},
    {"mesh", "filename scale", "", ""},
    {"origin", "xyz rpy quat_xyzw", "", ""},
    {"joint", "name type dont_collapse", "origin parent child axis limit dynamics mimic hexa",
     "calibration safety_controller"},
    {"axis", "xyz", "", ""},
    {"limit", "lower upper effort velocity", "", ""},
    {"dynamics", "damping friction armature", "", ""},
    {"mimic", "joint multiplier offset", "", ""},
};

static const element_rule *rule_for(const hx_xml *element) {
    for (int i = 0; i < HX_COUNT_OF(RULES); i++) {
        if (hx_xml_is(element, RULES[i].name)) {
            return &RULES[i];
        }
    }
    return NULL;
}

// The subject is the word, and the link or joint that it is in.
static hexa_status note(hx_reading *reading, const hx_xml *element, const char *word,
                        const char *text) {
    const hx_xml *owner = element;
    while (owner->parent && owner->parent->parent) {
        owner = owner->parent;
    }
    const char *name = owner->parent ? hx_xml_attribute(owner, "name") : NULL;
    char subject[160];
    (void)snprintf(subject, sizeof subject, "%.50s%s%.100s", word, name ? " in " : "",
                   name ? name : "");
    const char *kept;
    HX_TRY(hx_arena_copy_text(&reading->draft->arena, subject, &kept));
    return hx_reading_note(reading, HEXA_NOTE_STRUCTURE, element, kept, text);
}

static hexa_status note_element(hx_reading *reading, const hx_xml *element) {
    const element_rule *rule = rule_for(element);
    for (const char **name = element->attributes; rule && *name; name += 2) {
        bool for_xml = strncmp(*name, "xml", 3) == 0 || strncmp(*name, "xsi:", 4) == 0;
        if (!for_xml && !hx_is_among(*name, rule->attributes)) {
            HX_TRY(note(reading, element, *name, "attribute left out"));
        }
    }
    for (const hx_xml *child = element->first_child; rule && child; child = child->next) {
        bool repeats = hx_is_among(child->name, rule->repeated);
        if (!repeats && !hx_is_among(child->name, rule->children)) {
            HX_TRY(note(reading, child, child->name, "element left out"));
        } else if (!repeats && hx_xml_child(element, child->name) != child) {
            HX_TRY(note(reading, child, child->name, "repeated element left out"));
        } else {
            HX_TRY(note_element(reading, child));
        }
    }
    return HEXA_OK;
}

static hexa_status note_joints(hx_reading *reading, const hx_xml *robot) {
    for (const hx_xml *at = hx_xml_child(robot, "gazebo"); at; at = hx_xml_next(at)) {
        const hx_xml *joint = hx_xml_child(at, "joint");
        if (hx_xml_child(joint, "parent")) {
            const char *name = hx_xml_attribute(joint, "name");
            HX_TRY(hx_reading_note(reading, HEXA_NOTE_STRUCTURE, joint, name ? name : "",
                                   "Gazebo's joint, which may close a loop, left out"));
        }
    }
    return HEXA_OK;
}

hexa_status hx_urdf_note_unread(hx_reading *reading, const hx_xml *robot) {
    const char *version = hx_xml_attribute(robot, "version");
    if (version && !hx_is_among(version, "1 1.0 1.1")) {
        HX_TRY(hx_reading_note(reading, HEXA_NOTE_STRUCTURE, robot, version,
                               "unknown version read as URDF 1.1"));
    }
    HX_TRY(note_element(reading, robot));
    return note_joints(reading, robot);
}

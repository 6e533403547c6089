// What a host can ask of a mechanism.
#include <string.h>

#include "base/check.h"
#include "base/memory.h"
#include "model/mechanism.h"

void hexa_mechanism_destroy(hexa_mechanism *mechanism) {
    if (mechanism) {
        hx_mechanism_free(mechanism);
        hx_free(mechanism);
    }
}

hexa_status hexa_mechanism_get_info(const hexa_mechanism *mechanism, hexa_mechanism_info *info) {
    HX_REQUIRE(mechanism);
    HX_REQUIRE(info);
    hx_bounds bounds = hx_mechanism_bounds(mechanism, mechanism->pose, 0);
    *info = (hexa_mechanism_info){.name = mechanism->name,
                                  .joint_count = mechanism->link_count - 1,
                                  .link_count = mechanism->link_count,
                                  .note_count = mechanism->notes.count,
                                  .keyframe_count = mechanism->keyframe_count,
                                  .mass = hx_mechanism_mass(mechanism),
                                  .fixed_base = mechanism->fixed_base,
                                  .center = hx_bounds_center(&bounds),
                                  .radius = hexa_vec3_length(hx_bounds_half(&bounds))};
    return HEXA_OK;
}

hexa_status hexa_mechanism_get_multibody_def(const hexa_mechanism *mechanism,
                                             hexa_multibody_def *def) {
    HX_REQUIRE(mechanism);
    HX_REQUIRE(def);
    *def = hexa_multibody_def_default();
    def->links = mechanism->links;
    def->link_count = mechanism->link_count;
    def->pose = mechanism->pose;
    def->fixed_base = mechanism->fixed_base;
    def->appearance = mechanism->appearance;
    return HEXA_OK;
}

hexa_status hexa_mechanism_get_link_name(const hexa_mechanism *mechanism, int link,
                                         const char **name) {
    HX_REQUIRE(mechanism);
    HX_REQUIRE(name);
    HX_TRY(hx_check_index("link", link, mechanism->link_count));
    *name = mechanism->link_labels[link].name;
    return HEXA_OK;
}

// A mechanism that came from dimensions has no frames but its links'.
static bool find_frame(const hexa_mechanism *mechanism, const char *name, hx_named_frame *found) {
    for (int i = 0; i < mechanism->frame_count + mechanism->link_count; i++) {
        int link = i - mechanism->frame_count;
        *found = link < 0 ? mechanism->frames[i]
                          : (hx_named_frame){mechanism->link_labels[link].name, link,
                                             hexa_pose_identity()};
        if (strcmp(found->name, name) == 0) {
            return true;
        }
    }
    return false;
}

hexa_status hexa_mechanism_find_link(const hexa_mechanism *mechanism, const char *name, int *link,
                                     hexa_pose *frame) {
    HX_REQUIRE(mechanism);
    HX_REQUIRE(name);
    HX_REQUIRE(link);
    hx_named_frame found;
    if (!find_frame(mechanism, name, &found)) {
        return hx_with_name(hx_fail(HEXA_ERROR_ARGUMENT, "link", "is not in the mechanism"), name);
    }
    *link = found.link;
    if (frame) {
        *frame = found.pose;
    }
    return HEXA_OK;
}

hexa_status hexa_mechanism_get_joint_name(const hexa_mechanism *mechanism, int joint,
                                          const char **name) {
    HX_REQUIRE(mechanism);
    HX_REQUIRE(name);
    HX_TRY(hx_check_index("joint", joint, mechanism->link_count - 1));
    *name = mechanism->joint_labels[joint].name;
    return HEXA_OK;
}

hexa_status hexa_mechanism_find_joint(const hexa_mechanism *mechanism, const char *name,
                                      int *joint) {
    HX_REQUIRE(mechanism);
    HX_REQUIRE(name);
    HX_REQUIRE(joint);
    return hx_mechanism_find_joint(mechanism, name, joint);
}

hexa_status hexa_mechanism_get_keyframe(const hexa_mechanism *mechanism, int index,
                                        hexa_keyframe *keyframe) {
    HX_REQUIRE(mechanism);
    HX_REQUIRE(keyframe);
    HX_TRY(hx_check_index("index", index, mechanism->keyframe_count));
    *keyframe = mechanism->keyframes[index];
    return HEXA_OK;
}

hexa_status hexa_mechanism_get_note(const hexa_mechanism *mechanism, int index, hexa_note *note) {
    HX_REQUIRE(mechanism);
    HX_REQUIRE(note);
    HX_TRY(hx_check_index("index", index, mechanism->notes.count));
    *note = mechanism->notes.items[index];
    return HEXA_OK;
}

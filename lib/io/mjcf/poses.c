// Positions, orientations and frames.
#include <string.h>

#include "base/check.h"
#include "base/maths.h"
#include "base/scalar.h"
#include "io/mjcf/read.h"
#include "io/text.h"

static hexa_status fail_no_rotation(const hx_xml *element, const char *attribute) {
    return hx_xml_fail(element, attribute, hx_xml_attribute(element, attribute),
                       "has no length, so is no rotation");
}

hexa_status hx_mjcf_quat(const hx_xml *element, const char *attribute, hexa_quat *rotation) {
    double q[4] = {1, 0, 0, 0};
    HX_TRY(hx_xml_numbers(element, attribute, q, 4));
    *rotation = (hexa_quat){q[0], q[1], q[2], q[3]};
    if (hx_check_quat(attribute, *rotation) != HEXA_OK) {
        return fail_no_rotation(element, attribute);
    }
    *rotation = hexa_quat_normalize(*rotation);
    return HEXA_OK;
}

// A small letter turns about an axis that moves with the frame, and a capital about a fixed one.
static hexa_status read_euler(const hx_mjcf *mjcf, const double *angles, hexa_quat *rotation) {
    const char *order = hx_mjcf_text(mjcf->compiler, "eulerseq", "xyz");
    if (strlen(order) != 3 || strspn(order, "xyzXYZ") != 3) {
        return hx_xml_fail(hx_mjcf_holder(mjcf->compiler, "eulerseq"), "eulerseq", order,
                           "must be three of x, y, z, X, Y and Z");
    }
    for (int i = 0; i < 3; i++) {
        bool moving = order[i] >= 'x';
        int axis = order[i] - (moving ? 'x' : 'X');
        hexa_quat turn = hexa_quat_from_axis_angle((hexa_vec3){axis == 0, axis == 1, axis == 2},
                                                   angles[i] * mjcf->angle_unit);
        *rotation = moving ? hexa_quat_mul(*rotation, turn) : hexa_quat_mul(turn, *rotation);
    }
    return HEXA_OK;
}

// MuJoCo takes the shortest turn, and for -z half a turn about x.
static hexa_quat turn_z_to(hexa_vec3 direction) {
    hexa_vec3 axis = hexa_vec3_cross((hexa_vec3){0, 0, 1}, direction);
    double sine = hexa_vec3_length(axis);
    return hexa_quat_from_axis_angle(sine > 1e-10 ? axis : (hexa_vec3){1, 0, 0},
                                     hx_atan2(sine, direction.z));
}

static hexa_status read_orientation(const hx_mjcf *mjcf, const hx_xml *element, const char *form,
                                    int count, hexa_quat *rotation) {
    if (strcmp(form, "quat") == 0) {
        return hx_mjcf_quat(element, form, rotation);
    }
    double given[6] = {0};
    HX_TRY(hx_xml_numbers(element, form, given, count));
    if (strcmp(form, "euler") == 0) {
        return read_euler(mjcf, given, rotation);
    }
    hexa_vec3 first = hexa_vec3_normalize((hexa_vec3){given[0], given[1], given[2]});
    hexa_vec3 z =
        hexa_vec3_normalize(hexa_vec3_cross(first, (hexa_vec3){given[3], given[4], given[5]}));
    if (hexa_vec3_length(count == 6 ? z : first) < 0.5) {
        return fail_no_rotation(element, form);
    }
    *rotation = count == 3   ? turn_z_to(first)
                : count == 4 ? hexa_quat_from_axis_angle(first, given[3] * mjcf->angle_unit)
                             : hexa_quat_from_axes(first, hexa_vec3_cross(z, first), z);
    return HEXA_OK;
}

static hexa_status read_rotation(const hx_mjcf *mjcf, const hx_mjcf_layer *layer,
                                 hexa_quat *rotation) {
    static const struct {
        const char *name;
        int count;
    } forms[] = {{"quat", 4}, {"euler", 3}, {"axisangle", 4}, {"xyaxes", 6}, {"zaxis", 3}};
    for (int found = 0; layer && found == 0; layer = layer->under) {
        for (int i = 0; i < HX_COUNT_OF(forms); i++) {
            if (!hx_xml_attribute(layer->element, forms[i].name)) {
                continue;
            }
            if (found++ > 0) {
                return hx_xml_fail(layer->element, "element", layer->element->name,
                                   "gives its orientation in two ways");
            }
            HX_TRY(read_orientation(mjcf, layer->element, forms[i].name, forms[i].count, rotation));
        }
    }
    return HEXA_OK;
}

hexa_status hx_mjcf_pose(const hx_mjcf *mjcf, const hx_mjcf_layer *layer, hexa_pose *pose) {
    *pose = hexa_pose_identity();
    HX_TRY(hx_xml_vec3(hx_mjcf_holder(layer, "pos"), "pos", &pose->position));
    return read_rotation(mjcf, layer, &pose->rotation);
}

hexa_status hx_mjcf_span(const hx_xml *element, hexa_pose *pose, double *length) {
    double ends[6] = {0};
    HX_TRY(hx_xml_numbers(element, "fromto", ends, 6));
    hexa_vec3 to = {ends[3], ends[4], ends[5]};
    hexa_vec3 back = hexa_vec3_sub((hexa_vec3){ends[0], ends[1], ends[2]}, to);
    *length = hexa_vec3_length(back);
    if (*length < 1e-10) {
        return hx_xml_fail(element, "fromto", hx_xml_attribute(element, "fromto"),
                           "has both its ends at one place");
    }
    *pose =
        hexa_pose_make(hexa_vec3_add_scaled(to, back, 0.5), turn_z_to(hexa_vec3_normalize(back)));
    return HEXA_OK;
}

hexa_status hx_mjcf_visit(hx_mjcf *mjcf, const hx_xml *body, hx_mjcf_place place, const char *tags,
                          hx_mjcf_visitor *visit, void *context) {
    for (const hx_xml *child = body->first_child; child; child = child->next) {
        if (hx_is_among(child->name, tags)) {
            HX_TRY(visit(mjcf, child, place, context));
        } else if (hx_xml_is(child, "frame")) {
            hx_mjcf_place inner = place;
            HX_TRY(hx_mjcf_find_class(mjcf, child, "childclass", &inner.class));
            HX_TRY(hx_mjcf_pose(mjcf, &(hx_mjcf_layer){child, NULL}, &inner.frame));
            inner.frame = hexa_pose_mul(place.frame, inner.frame);
            HX_TRY(hx_mjcf_visit(mjcf, child, inner, tags, visit, context));
        }
    }
    return HEXA_OK;
}

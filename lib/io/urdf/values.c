// The values of a URDF file's attributes.
#include <stdio.h>
#include <string.h>

#include "io/number.h"
#include "io/text.h"
#include "io/urdf/read.h"

hexa_status hx_urdf_fail_xacro(const hx_xml *element) {
    enum {
        MAX_PATH = 100
    };
    const char *path = element->file && element->file[0] ? element->file : "FILE";
    const char *slash = strrchr(path, '/');
    char command[MAX_PATH + 28];
    (void)snprintf(command, sizeof command, "xacro '%.*s' > expanded.urdf", MAX_PATH,
                   slash && strlen(path) > MAX_PATH ? slash + 1 : path);
    return hx_xml_fail(element, "this is unexpanded xacro: run", command, "and load the result");
}

static hexa_status fail_numbers(const hx_xml *element, const char *attribute, int count) {
    static const char *const reasons[] = {"must be a finite number", "must be two finite numbers",
                                          "must be three finite numbers",
                                          "must be four finite numbers"};
    const char *text = hx_xml_attribute(element, attribute);
    if (strstr(text, "${") || strstr(text, "$(")) {
        return hx_urdf_fail_xacro(element);
    }
    return hx_xml_fail(element, attribute, text,
                       strchr(text, ',')
                           ? "has a comma: write decimal points, and part numbers with spaces"
                           : reasons[count - 1]);
}

static bool scan_all(const char *text, double *values, int count) {
    for (int i = 0; i < count; i++) {
        text = hx_number_scan(hx_text_skip_blanks(text), &values[i]);
        if (!text || isnan(values[i]) || (*text && !hx_text_blank(text))) {
            return false;
        }
    }
    return *hx_text_skip_blanks(text) == '\0';
}

hexa_status hx_urdf_numbers(const hx_xml *element, const char *attribute, double *values,
                            int count) {
    const char *text = hx_xml_attribute(element, attribute);
    if (text && !scan_all(text, values, count)) {
        return fail_numbers(element, attribute, count);
    }
    for (int i = 0; text && i < count; i++) {
        if (fabs(values[i]) > HX_URDF_MAX_VALUE) {
            return hx_xml_fail(element, attribute, text, "must be finite, and within a billion");
        }
    }
    return HEXA_OK;
}

hexa_status hx_urdf_vec3(const hx_xml *element, const char *attribute, hexa_vec3 *v) {
    double parts[] = {v->x, v->y, v->z};
    HX_TRY(hx_urdf_numbers(element, attribute, parts, 3));
    *v = (hexa_vec3){parts[0], parts[1], parts[2]};
    return HEXA_OK;
}

hexa_status hx_urdf_amount(const hx_xml *element, const char *attribute, double *value) {
    HX_TRY(hx_urdf_numbers(element, attribute, value, 1));
    const char *text = hx_xml_attribute(element, attribute);
    return text && *value < 0 ? hx_xml_fail(element, attribute, text, "must not be negative")
                              : HEXA_OK;
}

// Exporters write "no limit" as inf, 1e16 or the largest float.
hexa_status hx_urdf_limit(const hx_xml *element, const char *attribute, double *value) {
    const char *text = hx_xml_attribute(element, attribute);
    if (text && !scan_all(text, value, 1)) {
        return fail_numbers(element, attribute, 1);
    }
    *value = fabs(*value) < HX_URDF_MAX_VALUE ? *value : copysign(HEXA_UNLIMITED, *value);
    return HEXA_OK;
}

hexa_status hx_urdf_origin(const hx_xml *owner, hexa_pose *pose) {
    const hx_xml *origin = hx_xml_child(owner, "origin");
    hexa_vec3 position = {0, 0, 0};
    hexa_vec3 rpy = {0, 0, 0};
    HX_TRY(hx_urdf_vec3(origin, "xyz", &position));
    HX_TRY(hx_urdf_vec3(origin, "rpy", &rpy));
    *pose = hexa_pose_make(position, hexa_quat_from_rpy(rpy.x, rpy.y, rpy.z));
    return HEXA_OK;
}

hexa_status hx_urdf_text(const hx_xml *element, const char *attribute, const char **text) {
    *text = hx_xml_attribute(element, attribute);
    return *text && **text ? HEXA_OK
                           : hx_xml_fail(element, "attribute", attribute, "is missing or empty");
}

hexa_status hx_urdf_check_count(const hx_xml *element, const char *field, int count) {
    if (count > HEXA_MAX_URDF_PARTS) {
        return hx_in_file(
            hx_fail_value(HEXA_ERROR_LIMIT, field, "pass the limit on their number", count),
            element->file, element->line);
    }
    return HEXA_OK;
}

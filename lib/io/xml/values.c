// The values of attributes.
#include <string.h>

#include "io/number.h"
#include "io/text.h"
#include "io/xml/xml.h"

static hexa_status fail_numbers(const hx_xml *element, const char *attribute, int count) {
    static const char *const reasons[] = {
        "must be a few finite numbers", "must be a finite number",
        "must be two finite numbers",   "must be three finite numbers",
        "must be four finite numbers",  "must be five finite numbers",
        "must be six finite numbers"};
    const char *text = hx_xml_attribute(element, attribute);
    return hx_xml_fail(element, attribute, text,
                       strchr(text, ',')
                           ? "has a comma: write decimal points, and separate numbers with spaces"
                           : reasons[count]);
}

int hx_scan_numbers(const char *text, double *values, int most) {
    int count = 0;
    for (; *(text = hx_text_skip_blanks(text)); count++) {
        text = count < most ? hx_number_scan(text, &values[count]) : NULL;
        if (!text || isnan(values[count]) || (*text && !hx_text_blank_length(text))) {
            return -1;
        }
    }
    return count;
}

hexa_status hx_xml_number_list(const hx_xml *element, const char *attribute, double *values,
                               int least, int most) {
    const char *text = hx_xml_attribute(element, attribute);
    if (!text) {
        return HEXA_OK;
    }
    int count = hx_scan_numbers(text, values, most);
    if (count < least) {
        return fail_numbers(element, attribute, least == most ? most : 0);
    }
    for (int i = 0; i < count; i++) {
        if (fabs(values[i]) > HX_XML_MAX_VALUE) {
            return hx_xml_fail(element, attribute, text, "must be finite, and within a billion");
        }
    }
    return HEXA_OK;
}

hexa_status hx_xml_numbers(const hx_xml *element, const char *attribute, double *values,
                           int count) {
    return hx_xml_number_list(element, attribute, values, count, count);
}

hexa_status hx_xml_vec3(const hx_xml *element, const char *attribute, hexa_vec3 *v) {
    double parts[] = {v->x, v->y, v->z};
    HX_TRY(hx_xml_numbers(element, attribute, parts, 3));
    *v = (hexa_vec3){parts[0], parts[1], parts[2]};
    return HEXA_OK;
}

hexa_status hx_xml_non_negative(const hx_xml *element, const char *attribute, double *value) {
    HX_TRY(hx_xml_numbers(element, attribute, value, 1));
    const char *text = hx_xml_attribute(element, attribute);
    return text && *value < 0 ? hx_xml_fail(element, attribute, text, "must not be negative")
                              : HEXA_OK;
}

// Exporters write "no limit" as inf, 1e16 or the largest float.
hexa_status hx_xml_limits(const hx_xml *element, const char *attribute, double *values, int count) {
    const char *text = hx_xml_attribute(element, attribute);
    if (text && hx_scan_numbers(text, values, count) != count) {
        return fail_numbers(element, attribute, count);
    }
    for (int i = 0; i < count; i++) {
        values[i] =
            fabs(values[i]) < HX_XML_MAX_VALUE ? values[i] : copysign(HEXA_UNLIMITED, values[i]);
    }
    return HEXA_OK;
}

hexa_status hx_xml_required(const hx_xml *element, const char *attribute, const char **text) {
    *text = hx_xml_attribute(element, attribute);
    return *text && **text ? HEXA_OK
                           : hx_xml_fail(element, "attribute", attribute, "is missing or empty");
}

hexa_status hx_xml_check_count(const hx_xml *element, const char *field, int count) {
    if (count > HEXA_MAX_URDF_PARTS) {
        return hx_at_label(
            hx_fail_value(HEXA_ERROR_LIMIT, field, "pass the limit on their number", count),
            hx_xml_label(element, ""));
    }
    return HEXA_OK;
}

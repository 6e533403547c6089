// Values as Python writes them.
#include <stdlib.h>
#include <string.h>

#include "io/number.h"
#include "io/xacro/value.h"

static void add_number(hx_xacro *xacro, hx_string_builder *out, hx_value value) {
    const size_t cost = 100; // steps
    hx_xacro_count_steps(xacro, cost);
    bool whole = value.number == trunc(value.number) && fabs(value.number) < 1e16;
    hx_number_text number =
        whole ? hx_number_format_as(value.number, 'f', value.kind == HX_FLOAT)
              : hx_number_format(isnan(value.number) ? fabs(value.number) : value.number);
    hx_builder_add(xacro, out, number.text);
}

static void add_repr(hx_xacro *xacro, hx_string_builder *out, hx_value value);

static void add_items(hx_xacro *xacro, hx_string_builder *out, hx_value value) {
    const char *brackets = value.kind == HX_LIST ? "[]" : value.kind == HX_TUPLE ? "()" : "{}";
    hx_xacro_descend(xacro);
    hx_builder_append(xacro, out, brackets, 1);
    for (int i = 0; i < value.items->count; i++) {
        hx_builder_add(xacro, out, i == 0 ? "" : value.kind == HX_DICT && i % 2 ? ": " : ", ");
        add_repr(xacro, out, value.items->at[i]);
    }
    hx_builder_add(xacro, out, value.kind == HX_TUPLE && value.items->count == 1 ? "," : "");
    hx_builder_add(xacro, out, brackets + 1);
    hx_xacro_ascend(xacro);
}

static void add_repr(hx_xacro *xacro, hx_string_builder *out, hx_value value) {
    if (value.kind == HX_INT || value.kind == HX_FLOAT) {
        add_number(xacro, out, value);
    } else if (value.kind == HX_STRING) {
        const char *quote = strchr(value.text, '\'') && !strchr(value.text, '"') ? "\"" : "'";
        hx_builder_add(xacro, out, quote);
        hx_builder_add(xacro, out, value.text);
        hx_builder_add(xacro, out, quote);
    } else if (hx_is_sequence(value) || value.kind == HX_DICT) {
        add_items(xacro, out, value);
    } else if (value.kind == HX_NONE || value.kind == HX_BOOL) {
        hx_builder_add(xacro, out,
                       value.kind == HX_NONE ? "None"
                       : hx_truth(value)     ? "True"
                                             : "False");
    } else {
        bool named = value.kind == HX_FUNCTION || value.kind == HX_MODULE;
        hx_builder_add(xacro, out, named ? value.text : "<namespace>");
    }
}

const char *hx_repr(hx_xacro *xacro, hx_value value) {
    hx_string_builder out = {0};
    add_repr(xacro, &out, value);
    return hx_builder_text(&out);
}

const char *hx_str(hx_xacro *xacro, hx_value value) {
    return value.kind == HX_STRING ? value.text : hx_repr(xacro, value);
}

_Noreturn void hx_refuse_value(hx_xacro *xacro, hx_value value, const char *reason) {
    hx_xacro_fail(xacro, "the value", hx_str(xacro, value), reason);
}

// One %-conversion: flags, a width, a precision and a letter.
typedef struct conversion {
    bool left, zeros, plus;
    long width, precision;
    char letter;
} conversion;

static const char *read_conversion(const char *text, conversion *spec) {
    size_t flags = strspn(text, "-0+");
    *spec = (conversion){memchr(text, '-', flags) != NULL, memchr(text, '0', flags) != NULL,
                         memchr(text, '+', flags) != NULL, .precision = 6};
    char *end = NULL;
    spec->width = strtol(text + flags, &end, 10);
    if (*end == '.') {
        spec->precision = strtol(end + 1, &end, 10);
    }
    spec->letter = *end;
    return *end ? end + 1 : end;
}

static const char *convert(hx_xacro *xacro, const conversion *spec, hx_value value) {
    if (spec->letter == 's' || spec->letter == 'r') {
        return spec->letter == 's' ? hx_str(xacro, value) : hx_repr(xacro, value);
    }
    double number = hx_as_number(xacro, value);
    const char *sign = spec->plus && number >= 0 ? "+" : "";
    if (spec->letter == 'd' || spec->letter == 'i') {
        return hx_xacro_join(xacro, sign, hx_str(xacro, hx_int(xacro, number)));
    }
    if (spec->letter == 'f' && fabs(number) >= 1e12) {
        hx_refuse_value(xacro, value, "is too large for %f");
    }
    return hx_xacro_join(xacro, sign,
                         hx_number_format_as(number, spec->letter, (int)spec->precision).text);
}

static void add_padded(hx_xacro *xacro, hx_string_builder *out, const conversion *spec,
                       const char *text) {
    long padding = spec->width - (long)strlen(text);
    bool zeros = spec->zeros && !spec->left && spec->letter != 's';
    size_t before = spec->left ? strlen(text) : zeros ? strspn(text, "+-") : 0;
    hx_builder_append(xacro, out, text, before);
    for (long i = 0; i < padding; i++) {
        hx_builder_add(xacro, out, zeros ? "0" : " ");
    }
    hx_builder_add(xacro, out, text + before);
}

const char *hx_percent_format(hx_xacro *xacro, const char *format, hx_value values) {
    const hx_items *given = values.kind == HX_TUPLE ? values.items : &(hx_items){&values, 1, 1};
    hx_string_builder out = {0};
    int used = 0;
    const char *rest = format;
    for (const char *mark; (mark = strchr(rest, '%'));) {
        conversion spec;
        hx_builder_append(xacro, &out, rest, (size_t)(mark - rest));
        rest = read_conversion(mark + 1, &spec);
        if (!spec.letter || !strchr("%srdiefg", spec.letter) || spec.precision < 0 ||
            spec.precision > 17 || spec.width < 0) {
            hx_xacro_fail(xacro, "the format", format, "has a % that is not supported");
        }
        if (spec.letter != '%' && used == given->count) {
            hx_xacro_fail(xacro, "the format", format, "needs more values");
        }
        add_padded(xacro, &out, &spec,
                   spec.letter == '%' ? "%" : convert(xacro, &spec, given->at[used++]));
    }
    if (used < given->count) {
        hx_xacro_fail(xacro, "the format", format, "has too many values");
    }
    hx_builder_add(xacro, &out, rest);
    return out.data;
}

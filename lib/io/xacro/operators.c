// Python's operators.
#include <string.h>

#include "base/maths.h"
#include "base/scalar.h"
#include "io/text.h"
#include "io/xacro/value.h"

static bool is(const char *operation, const char *symbol) {
    return strcmp(operation, symbol) == 0;
}

// As in Python, the result has the divisor's sign.
static double modulo(double a, double b) {
    double rest = fmod(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

static double compute(hx_xacro *xacro, const char *operation, double a, double b) {
    if ((hx_is_among(operation, "/ // %") && b == 0) || (is(operation, "**") && a == 0 && b < 0)) {
        hx_xacro_fail(xacro, "the expression", NULL, "divides by zero");
    }
    if (is(operation, "**") || is(operation, "//")) {
        return operation[0] == '*' ? hx_pow(a, b) : round((a - modulo(a, b)) / b);
    }
    switch (operation[0]) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '/':
        return a / b;
    case '%':
        return modulo(a, b);
    default:
        return a * b;
    }
}

static hx_value do_arithmetic(hx_xacro *xacro, const char *operation, hx_value a, hx_value b) {
    double left = hx_as_number(xacro, a);
    double result = compute(xacro, operation, left, hx_as_number(xacro, b));
    if (isnan(result) && is(operation, "**")) {
        hx_refuse_value(xacro, a, "has no real power of that kind");
    }
    bool whole = a.kind != HX_FLOAT && b.kind != HX_FLOAT && !is(operation, "/") &&
                 !(is(operation, "**") && b.number < 0);
    return whole ? hx_int(xacro, result) : hx_float(result);
}

static hx_value combine_bits(hx_xacro *xacro, char operation, hx_value a, hx_value b) {
    int left = hx_as_index(xacro, a);
    int right = hx_as_index(xacro, b);
    int bits = operation == '&' ? left & right : left | right;
    return a.kind == HX_BOOL && b.kind == HX_BOOL ? hx_bool(bits) : hx_int(xacro, bits);
}

static hx_value repeat(hx_xacro *xacro, hx_value sequence, int times) {
    hx_string_builder text = {0};
    hx_value made = sequence.kind == HX_STRING ? hx_none() : hx_collection(xacro, sequence.kind);
    for (int i = 0; i < times; i++) {
        hx_xacro_count_steps(xacro, 1);
        if (sequence.kind == HX_STRING) {
            hx_builder_add(xacro, &text, sequence.text);
        } else {
            hx_extend(xacro, made, sequence);
        }
    }
    return sequence.kind == HX_STRING ? hx_string(hx_builder_text(&text)) : made;
}

static hx_value concatenate(hx_xacro *xacro, hx_value a, hx_value b) {
    if (a.kind == HX_STRING) {
        return hx_string(hx_xacro_join(xacro, a.text, hx_as_text(xacro, b)));
    }
    if (a.kind != b.kind) {
        hx_refuse_value(xacro, b, "cannot be added to a list or tuple");
    }
    hx_value both = repeat(xacro, a, 1);
    hx_extend(xacro, both, b);
    return both;
}

static bool contains(hx_xacro *xacro, hx_value collection, hx_value item) {
    if (collection.kind == HX_STRING) {
        hx_xacro_length(xacro, collection.text);
        hx_xacro_length(xacro, hx_as_text(xacro, item));
        return strstr(collection.text, item.text) != NULL;
    }
    const hx_items *items = hx_list_of(xacro, collection).items;
    for (int i = 0; i < items->count; i++) {
        if (hx_equal(xacro, items->at[i], item)) {
            return true;
        }
    }
    return false;
}

static bool compare(hx_xacro *xacro, const char *operation, hx_value a, hx_value b) {
    if (is(operation, "in")) {
        return contains(xacro, b, a);
    }
    if (is(operation, "is")) {
        return a.kind == b.kind && hx_equal(xacro, a, b);
    }
    if (operation[0] == '=' || operation[0] == '!') {
        return hx_equal(xacro, a, b) == (operation[0] == '=');
    }
    return (operation[0] == '<' ? hx_less(xacro, a, b) : hx_less(xacro, b, a)) ||
           (operation[1] == '=' && hx_equal(xacro, a, b));
}

hx_value hx_operate(hx_xacro *xacro, const char *operation, hx_value a, hx_value b) {
    bool a_is_sequence = a.kind == HX_STRING || hx_is_sequence(a);
    bool b_is_sequence = b.kind == HX_STRING || hx_is_sequence(b);
    if (hx_is_among(operation, "< <= > >= == != in is")) {
        return hx_bool(compare(xacro, operation, a, b));
    }
    if (hx_is_among(operation, "& |")) {
        return combine_bits(xacro, operation[0], a, b);
    }
    if (is(operation, "+") && a_is_sequence) {
        return concatenate(xacro, a, b);
    }
    if (is(operation, "*") && a_is_sequence != b_is_sequence) {
        return repeat(xacro, a_is_sequence ? a : b, hx_as_index(xacro, a_is_sequence ? b : a));
    }
    if (is(operation, "%") && a.kind == HX_STRING) {
        return hx_string(hx_percent_format(xacro, a.text, b));
    }
    return do_arithmetic(xacro, operation, a, b);
}

static const hx_items *items_of(hx_xacro *xacro, hx_value sequence) {
    if (sequence.kind != HX_STRING && !hx_is_sequence(sequence)) {
        hx_refuse_value(xacro, sequence, "has no items to pick from");
    }
    return sequence.kind == HX_STRING ? hx_list_of(xacro, sequence).items : sequence.items;
}

hx_value hx_subscript(hx_xacro *xacro, hx_value collection, hx_value key) {
    if (collection.kind == HX_DICT) {
        const hx_value *found = hx_dict_find(xacro, collection, key);
        if (!found) {
            hx_xacro_fail(xacro, "the key", hx_str(xacro, key), "is not in the dict");
        }
        return *found;
    }
    const hx_items *items = items_of(xacro, collection);
    int index = hx_as_index(xacro, key);
    if (index < -items->count || index >= items->count) {
        hx_xacro_fail(xacro, "the index", hx_str(xacro, key), "is past the end");
    }
    return items->at[index < 0 ? index + items->count : index];
}

static int slice_bound(hx_xacro *xacro, hx_value bound, int count, int step, int otherwise) {
    if (bound.kind == HX_NONE) {
        return otherwise;
    }
    int index = hx_as_index(xacro, bound);
    return (int)hx_clamp(index < 0 ? index + count : index, -(step < 0), count - (step < 0));
}

hx_value hx_slice(hx_xacro *xacro, hx_value sequence, const hx_value bounds[3]) {
    const hx_items *items = items_of(xacro, sequence);
    int count = items->count;
    int step = bounds[2].kind == HX_NONE ? 1 : hx_as_index(xacro, bounds[2]);
    if (step == 0) {
        hx_xacro_fail(xacro, "a slice", NULL, "has a step of zero");
    }
    int start = slice_bound(xacro, bounds[0], count, step, step > 0 ? 0 : count - 1);
    int stop = slice_bound(xacro, bounds[1], count, step, step > 0 ? count : -1);
    hx_value made = hx_collection(xacro, sequence.kind == HX_TUPLE ? HX_TUPLE : HX_LIST);
    hx_string_builder text = {0};
    for (int i = start; step > 0 ? i < stop : i > stop; i += step) {
        hx_push(xacro, made, items->at[i]);
        hx_builder_add(xacro, &text, sequence.kind == HX_STRING ? items->at[i].text : "");
    }
    return sequence.kind == HX_STRING ? hx_string(hx_builder_text(&text)) : made;
}

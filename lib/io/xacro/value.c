#include "io/xacro/value.h"

#include <string.h>

#include "io/number.h"
#include "io/text.h"

hx_value hx_int(hx_xacro *xacro, double number) {
    if (!(fabs(number) <= HX_MAX_INTEGER)) {
        hx_refuse_value(xacro, hx_float(number), "is too large for a whole number");
    }
    return (hx_value){HX_INT, .number = trunc(number) + 0.0};
}

hx_value hx_collection(hx_xacro *xacro, hx_value_kind kind) {
    return (hx_value){kind, .items = hx_xacro_allocate(xacro, 1, sizeof(hx_items))};
}

void hx_push(hx_xacro *xacro, hx_value collection, hx_value item) {
    hx_items *items = collection.items;
    hx_xacro_count_steps(xacro, 1);
    if (items->count == items->capacity) {
        items->capacity = 2 * items->capacity + 4;
        hx_value *grown = hx_xacro_allocate(xacro, (size_t)items->capacity, sizeof *grown);
        for (int i = 0; i < items->count; i++) {
            grown[i] = items->at[i];
        }
        items->at = grown;
    }
    items->at[items->count++] = item;
}

static void push_characters(hx_xacro *xacro, hx_value list, const char *text) {
    for (size_t length; *text; text += length) {
        for (length = 1; ((unsigned char)text[length] & 0xC0U) == 0x80U;) {
            length++;
        }
        hx_push(xacro, list, hx_string(hx_xacro_copy(xacro, text, length)));
    }
}

void hx_extend(hx_xacro *xacro, hx_value collection, hx_value iterable) {
    if (iterable.kind == HX_STRING) {
        push_characters(xacro, collection, iterable.text);
        return;
    }
    if (!hx_is_sequence(iterable) && iterable.kind != HX_DICT) {
        hx_refuse_value(xacro, iterable, "is no list, tuple, dict or string");
    }
    int count = iterable.items->count;
    for (int i = 0; i < count; i += iterable.kind == HX_DICT ? 2 : 1) {
        hx_push(xacro, collection, iterable.items->at[i]);
    }
}

hx_value hx_pair(hx_xacro *xacro, hx_value first, hx_value second) {
    hx_value pair = hx_collection(xacro, HX_TUPLE);
    hx_push(xacro, pair, first);
    hx_push(xacro, pair, second);
    return pair;
}

hx_value hx_list_of(hx_xacro *xacro, hx_value iterable) {
    hx_value list = hx_collection(xacro, HX_LIST);
    hx_extend(xacro, list, iterable);
    return list;
}

hx_value *hx_dict_find(hx_xacro *xacro, hx_value dict, hx_value key) {
    for (int i = 0; i < dict.items->count; i += 2) {
        if (hx_equal(xacro, dict.items->at[i], key)) {
            return &dict.items->at[i + 1];
        }
    }
    return NULL;
}

void hx_dict_set(hx_xacro *xacro, hx_value dict, hx_value key, hx_value value) {
    hx_value *known = hx_dict_find(xacro, dict, key);
    if (known) {
        *known = value;
        return;
    }
    hx_push(xacro, dict, key);
    hx_push(xacro, dict, value);
}

void hx_dict_update(hx_xacro *xacro, hx_value dict, hx_value dict_or_pairs) {
    const hx_items *entries = hx_list_of(xacro, dict_or_pairs).items;
    for (int i = 0; i < entries->count; i++) {
        hx_value entry = entries->at[i];
        if (dict_or_pairs.kind == HX_DICT) {
            hx_dict_set(xacro, dict, entry, dict_or_pairs.items->at[2 * i + 1]);
        } else if (hx_is_sequence(entry) && entry.items->count == 2) {
            hx_dict_set(xacro, dict, entry.items->at[0], entry.items->at[1]);
        } else {
            hx_refuse_value(xacro, entry, "is no pair of a key and a value");
        }
    }
}

bool hx_truth(hx_value value) {
    if (hx_is_sequence(value) || value.kind == HX_DICT) {
        return value.items->count > 0;
    }
    if (value.kind == HX_STRING) {
        return value.text[0] != '\0';
    }
    return hx_is_number(value) ? value.number != 0 : value.kind != HX_NONE;
}

// How many items two sequences start with that are equal.
static int common_start(hx_xacro *xacro, const hx_items *a, const hx_items *b) {
    int i = 0;
    while (i < a->count && i < b->count && hx_equal(xacro, a->at[i], b->at[i])) {
        i++;
    }
    return i;
}

static bool holds_all_entries(hx_xacro *xacro, hx_value dict, const hx_items *entries) {
    for (int i = 0; i < entries->count; i += 2) {
        const hx_value *found = hx_dict_find(xacro, dict, entries->at[i]);
        if (!found || !hx_equal(xacro, *found, entries->at[i + 1])) {
            return false;
        }
    }
    return true;
}

bool hx_equal(hx_xacro *xacro, hx_value a, hx_value b) {
    hx_xacro_count_steps(xacro, 1);
    if (hx_is_number(a) && hx_is_number(b)) {
        return a.number == b.number;
    }
    if (a.kind != b.kind || a.kind == HX_NONE) {
        return a.kind == b.kind;
    }
    if (a.kind == HX_STRING || a.kind == HX_FUNCTION || a.kind == HX_MODULE) {
        return hx_xacro_same(xacro, a.text, b.text);
    }
    if (!hx_is_sequence(a) && a.kind != HX_DICT) {
        return a.scope == b.scope;
    }
    hx_xacro_descend(xacro);
    bool equal = a.items->count == b.items->count &&
                 (a.kind == HX_DICT ? holds_all_entries(xacro, a, b.items)
                                    : common_start(xacro, a.items, b.items) == a.items->count);
    hx_xacro_ascend(xacro);
    return equal;
}

bool hx_less(hx_xacro *xacro, hx_value a, hx_value b) {
    if (a.kind == HX_STRING && b.kind == HX_STRING) {
        return !hx_xacro_same(xacro, a.text, b.text) && strcmp(a.text, b.text) < 0;
    }
    if (!hx_is_sequence(a) || a.kind != b.kind) {
        hx_xacro_count_steps(xacro, 1);
        return hx_as_number(xacro, a) < hx_as_number(xacro, b);
    }
    hx_xacro_descend(xacro);
    int i = common_start(xacro, a.items, b.items);
    bool less = i < b.items->count &&
                (i == a.items->count || hx_less(xacro, a.items->at[i], b.items->at[i]));
    hx_xacro_ascend(xacro);
    return less;
}

double hx_as_number(hx_xacro *xacro, hx_value value) {
    if (!hx_is_number(value)) {
        hx_refuse_value(xacro, value, "is not a number");
    }
    return value.number;
}

int hx_as_index(hx_xacro *xacro, hx_value value) {
    if (value.kind == HX_FLOAT || fabs(hx_as_number(xacro, value)) > 1e9) {
        hx_refuse_value(xacro, value, "is not a whole number within a billion");
    }
    return (int)value.number;
}

const char *hx_as_text(hx_xacro *xacro, hx_value value) {
    if (value.kind != HX_STRING) {
        hx_refuse_value(xacro, value, "is not a string");
    }
    return value.text;
}

// A run of digits too long for an int, such as a serial number, is left as text.
hx_value hx_number_from(hx_xacro *xacro, const char *text) {
    hx_xacro_length(xacro, text);
    const char *start = hx_text_skip_blanks(text);
    double number = 0;
    const char *end = hx_number_scan(start, &number);
    if (!end || *hx_text_skip_blanks(end)) {
        return hx_none();
    }
    if (start + strspn(start, "+-0123456789") != end) {
        return hx_float(number);
    }
    return fabs(number) < HX_MAX_INTEGER ? hx_int(xacro, number) : hx_none();
}

// The methods of strings, lists and dicts, and the checks of any call's arguments.
#include <string.h>

#include "base/scalar.h"
#include "io/text.h"
#include "io/xacro/value.h"

#define BLANKS " \t\n\r"

hx_value hx_run_checked(const hx_callable *callable, const hx_call *call) {
    if (call->count < callable->least || call->count > callable->most) {
        hx_xacro_fail(call->xacro, "the function", call->name,
                      "is given a number of arguments that it does not take here");
    }
    const char *taken = callable->keywords ? callable->keywords : "";
    for (int i = 0; taken[0] != '*' && i < call->keywords.items->count; i += 2) {
        const char *keyword = call->keywords.items->at[i].text;
        if (!hx_is_among(keyword, taken)) {
            hx_xacro_fail(call->xacro, "the keyword", keyword,
                          "is not one that its function takes");
        }
    }
    return callable->run(call);
}

hx_value hx_call_option(const hx_call *call, int index, const char *keyword, hx_value otherwise) {
    const hx_value *named =
        keyword ? hx_dict_find(call->xacro, call->keywords, hx_string(keyword)) : NULL;
    return index < call->count ? call->at[index] : named ? *named : otherwise;
}

// An argument that is searched for, with the search's work counted.
static const char *pattern_at(const hx_call *call, int index, const char *otherwise) {
    hx_xacro *xacro = call->xacro;
    hx_value given = hx_call_option(call, index, NULL, hx_none());
    const char *pattern = given.kind == HX_NONE && otherwise ? otherwise : hx_as_text(xacro, given);
    hx_xacro_count_steps(xacro, (1 + strlen(pattern) / 16) * (1 + strlen(call->self.text)));
    return pattern;
}

static void push_piece(hx_xacro *xacro, hx_value list, const char *start, size_t length) {
    hx_push(xacro, list, hx_string(hx_xacro_copy(xacro, start, length)));
}

hx_value hx_split_at_any(hx_xacro *xacro, const char *text, const char *separators,
                         bool keep_empty) {
    hx_value pieces = hx_collection(xacro, HX_LIST);
    for (size_t length;; text += length + 1) {
        length = strcspn(text, separators);
        hx_xacro_length(xacro, separators);
        if (length > 0 || keep_empty) {
            push_piece(xacro, pieces, text, length);
        }
        if (!text[length]) {
            return pieces;
        }
    }
}

// `most` is how often to cut, if it is not negative.
static hx_value split_at(hx_xacro *xacro, const char *text, const char *separator, int most) {
    if (!*separator) {
        hx_xacro_fail(xacro, "a separator", NULL, "is empty");
    }
    hx_value pieces = hx_collection(xacro, HX_LIST);
    for (const char *cut; most-- != 0 && (cut = strstr(text, separator));) {
        push_piece(xacro, pieces, text, (size_t)(cut - text));
        text = cut + strlen(separator);
    }
    hx_push(xacro, pieces, hx_string(text));
    return pieces;
}

static hx_value split(const hx_call *call) {
    const char *separator = pattern_at(call, 0, call->count < 2 ? "" : NULL);
    if (call->count == 0 || call->at[0].kind == HX_NONE) {
        return hx_split_at_any(call->xacro, call->self.text, BLANKS, false);
    }
    int most = call->count > 1 ? hx_as_index(call->xacro, call->at[1]) : -1;
    return split_at(call->xacro, call->self.text, separator, most);
}

static hx_value join_with(hx_xacro *xacro, const char *separator, hx_value iterable) {
    const hx_items *pieces = hx_list_of(xacro, iterable).items;
    hx_string_builder text = {0};
    for (int i = 0; i < pieces->count; i++) {
        hx_builder_add(xacro, &text, i > 0 ? separator : "");
        hx_builder_add(xacro, &text, hx_as_text(xacro, pieces->at[i]));
    }
    return hx_string(hx_builder_text(&text));
}

static hx_value join(const hx_call *call) {
    return join_with(call->xacro, call->self.text, call->at[0]);
}

static hx_value replace(const hx_call *call) {
    hx_value pieces = split_at(call->xacro, call->self.text, pattern_at(call, 0, NULL), -1);
    return join_with(call->xacro, hx_as_text(call->xacro, call->at[1]), pieces);
}

static hx_value strip(const hx_call *call) {
    const char *unwanted = pattern_at(call, 0, BLANKS);
    const char *start = call->self.text;
    start += call->name[0] == 'r' ? 0 : strspn(start, unwanted);
    size_t length = strlen(start);
    while (call->name[0] != 'l' && length > 0 && strchr(unwanted, start[length - 1])) {
        length--;
    }
    return hx_string(hx_xacro_copy(call->xacro, start, length));
}

static hx_value change_case(const hx_call *call) {
    char *text = hx_xacro_copy(call->xacro, call->self.text, strlen(call->self.text));
    for (char *at = text; *at; at++) {
        bool upper = call->name[0] == 'u' || (call->name[0] == 'c' && at == text);
        bool is_lower = *at >= 'a' && *at <= 'z';
        bool is_upper = *at >= 'A' && *at <= 'Z';
        *at = (char)(*at + (upper && is_lower ? 'A' - 'a' : !upper && is_upper ? 'a' - 'A' : 0));
    }
    return hx_string(text);
}

static hx_value has_end(const hx_call *call) {
    const char *end = pattern_at(call, 0, NULL);
    size_t length = strlen(end);
    size_t whole = strlen(call->self.text);
    return hx_bool(
        length <= whole &&
        strncmp(call->self.text + (call->name[0] == 'e' ? whole - length : 0), end, length) == 0);
}

static hx_value find(const hx_call *call) {
    const char *text = call->self.text;
    const char *found = strstr(text, pattern_at(call, 0, NULL));
    const char *before = hx_xacro_copy(call->xacro, text, found ? (size_t)(found - text) : 0);
    return hx_int(call->xacro,
                  found ? hx_list_of(call->xacro, hx_string(before)).items->count : -1);
}

// Each {} takes the next argument.
static hx_value format(const hx_call *call) {
    const hx_items *pieces = split_at(call->xacro, call->self.text, "{}", -1).items;
    hx_string_builder text = {0};
    for (int i = 0; i < pieces->count; i++) {
        if (strpbrk(pieces->at[i].text, "{}") || pieces->count > call->count + 1) {
            hx_xacro_fail(call->xacro, "the format", call->self.text,
                          "may have only plain {}, with a value for each");
        }
        hx_builder_add(call->xacro, &text, i > 0 ? hx_str(call->xacro, call->at[i - 1]) : "");
        hx_builder_add(call->xacro, &text, pieces->at[i].text);
    }
    return hx_string(hx_builder_text(&text));
}

static hx_value append(const hx_call *call) {
    (call->name[0] == 'a' ? hx_push : hx_extend)(call->xacro, call->self, call->at[0]);
    return hx_none();
}

static hx_value pop(const hx_call *call) {
    hx_items *items = call->self.items;
    hx_value key = hx_call_option(call, 0, NULL, hx_int(call->xacro, -1));
    hx_value taken = hx_subscript(call->xacro, call->self, key);
    int index = (hx_as_index(call->xacro, key) + items->count) % items->count;
    hx_xacro_count_steps(call->xacro, (size_t)items->count);
    memmove(items->at + index, items->at + index + 1,
            (size_t)(--items->count - index) * sizeof taken);
    return taken;
}

static hx_value index_of(const hx_call *call) {
    for (int i = 0; i < call->self.items->count; i++) {
        if (hx_equal(call->xacro, call->self.items->at[i], call->at[0])) {
            return hx_int(call->xacro, i);
        }
    }
    hx_refuse_value(call->xacro, call->at[0], "is not in the list");
}

static hx_value get(const hx_call *call) {
    const hx_value *found = hx_dict_find(call->xacro, call->self, call->at[0]);
    return found ? *found : hx_call_option(call, 1, NULL, hx_none());
}

static hx_value list_entries(const hx_call *call) {
    const hx_items *entries = call->self.items;
    hx_value made = hx_collection(call->xacro, HX_LIST);
    for (int i = 0; i < entries->count; i += 2) {
        hx_push(call->xacro, made,
                call->name[0] == 'i' ? hx_pair(call->xacro, entries->at[i], entries->at[i + 1])
                                     : entries->at[i + (call->name[0] == 'v')]);
    }
    return made;
}

static hx_value update(const hx_call *call) {
    hx_dict_update(call->xacro, call->self, hx_call_option(call, 0, NULL, hx_string("")));
    hx_dict_update(call->xacro, call->self, call->keywords);
    return hx_none();
}

static hx_value copy(const hx_call *call) {
    hx_value made = hx_collection(call->xacro, call->self.kind);
    for (int i = 0; i < call->self.items->count; i++) {
        hx_push(call->xacro, made, call->self.items->at[i]);
    }
    return made;
}

static const struct {
    hx_value_kind kind;
    hx_callable method;
} METHODS[] = {
    {HX_STRING, {"split", 0, 2, split, NULL}},
    {HX_STRING, {"join", 1, 1, join, NULL}},
    {HX_STRING, {"replace", 2, 2, replace, NULL}},
    {HX_STRING, {"strip", 0, 1, strip, NULL}},
    {HX_STRING, {"lstrip", 0, 1, strip, NULL}},
    {HX_STRING, {"rstrip", 0, 1, strip, NULL}},
    {HX_STRING, {"upper", 0, 0, change_case, NULL}},
    {HX_STRING, {"lower", 0, 0, change_case, NULL}},
    {HX_STRING, {"capitalize", 0, 0, change_case, NULL}},
    {HX_STRING, {"startswith", 1, 1, has_end, NULL}},
    {HX_STRING, {"endswith", 1, 1, has_end, NULL}},
    {HX_STRING, {"find", 1, 1, find, NULL}},
    {HX_STRING, {"format", 0, 64, format, NULL}},
    {HX_LIST, {"append", 1, 1, append, NULL}},
    {HX_LIST, {"extend", 1, 1, append, NULL}},
    {HX_LIST, {"pop", 0, 1, pop, NULL}},
    {HX_LIST, {"index", 1, 1, index_of, NULL}},
    {HX_LIST, {"copy", 0, 0, copy, NULL}},
    {HX_TUPLE, {"index", 1, 1, index_of, NULL}},
    {HX_DICT, {"get", 1, 2, get, NULL}},
    {HX_DICT, {"keys", 0, 0, list_entries, NULL}},
    {HX_DICT, {"values", 0, 0, list_entries, NULL}},
    {HX_DICT, {"items", 0, 0, list_entries, NULL}},
    {HX_DICT, {"update", 0, 1, update, "*"}},
    {HX_DICT, {"copy", 0, 0, copy, NULL}},
};

hx_value hx_call_method(const hx_call *call) {
    for (int i = 0; i < HX_COUNT_OF(METHODS); i++) {
        if (METHODS[i].kind == call->self.kind && strcmp(METHODS[i].method.name, call->name) == 0) {
            hx_xacro_length(call->xacro, call->self.kind == HX_STRING ? call->self.text : "");
            return hx_run_checked(&METHODS[i].method, call);
        }
    }
    hx_xacro_fail(call->xacro, "the method", call->name,
                  "is not one that is read for such a value");
}

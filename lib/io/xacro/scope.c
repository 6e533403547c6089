// Names and what they stand for.
#include <string.h>

#include "io/text.h"
#include "io/xacro/value.h"

typedef struct hx_binding {
    const char *name;
    hx_value value;
    const hx_xml *lazy; // its element, while it is still to be evaluated
    bool in_progress;
    struct hx_binding *next;
} hx_binding;

hx_scope *hx_scope_make(hx_xacro *xacro, hx_scope *parent) {
    hx_scope *scope = hx_xacro_allocate(xacro, 1, sizeof *scope);
    scope->parent = parent;
    return scope;
}

hx_value hx_literal(hx_xacro *xacro, hx_value value) {
    if (value.kind != HX_STRING) {
        return value;
    }
    const char *text = value.text;
    size_t length = hx_xacro_length(xacro, text);
    if (length >= 2 && text[0] == '\'' && text[length - 1] == '\'') {
        return hx_string(hx_xacro_copy(xacro, text + 1, length - 2));
    }
    if (hx_is_among(text, "true True false False")) {
        return hx_bool(hx_is_among(text, "true True"));
    }
    hx_value number = hx_number_from(xacro, text);
    return number.kind == HX_NONE ? value : number;
}

// Where the scope's own binding of a name is linked, or else the end of its list.
static hx_binding **place_of(hx_xacro *xacro, hx_scope *scope, const char *name) {
    hx_binding **place = &scope->bindings;
    hx_xacro_count_steps(xacro, 1);
    while (*place && !hx_xacro_same(xacro, (*place)->name, name)) {
        place = &(*place)->next;
    }
    return place;
}

void hx_scope_bind(hx_xacro *xacro, hx_scope *scope, const char *name, hx_value value, bool lazy) {
    hx_binding **place = place_of(xacro, scope, name);
    *place = *place ? *place : hx_xacro_allocate(xacro, 1, sizeof **place);
    **place = (hx_binding){name, value, lazy && value.kind == HX_STRING ? xacro->at : NULL, false,
                           (*place)->next};
}

// A fault in a lazy property is blamed on the line that defines it.
static hx_value resolve(hx_xacro *xacro, hx_scope *scope, hx_binding *binding) {
    if (!binding->lazy) {
        return binding->value;
    }
    const hx_xml *user = xacro->at;
    xacro->at = binding->lazy;
    if (binding->in_progress) {
        hx_xacro_fail(xacro, "property", binding->name,
                      "is defined by itself: to use its last value, add lazy_eval=\"false\"");
    }
    binding->in_progress = true;
    binding->value = hx_literal(xacro, hx_substitute(xacro, scope, binding->value.text));
    binding->lazy = NULL;
    xacro->at = user;
    return binding->value;
}

static hx_binding *look_up(hx_xacro *xacro, hx_scope **scope, const char *name) {
    hx_scope *fallback = *scope ? (*scope)->fallback : NULL;
    for (; *scope; *scope = (*scope)->parent) {
        hx_binding *binding = *place_of(xacro, *scope, name);
        if (binding) {
            return binding;
        }
    }
    *scope = fallback;
    return fallback ? look_up(xacro, scope, name) : NULL;
}

bool hx_scope_has(hx_xacro *xacro, hx_scope *scope, const char *name) {
    return look_up(xacro, &scope, name) != NULL;
}

bool hx_scope_find(hx_xacro *xacro, hx_scope *scope, const char *name, hx_value *value) {
    hx_binding *binding = look_up(xacro, &scope, name);
    if (binding) {
        *value = resolve(xacro, scope, binding);
    }
    return binding != NULL;
}

void hx_scope_remove(hx_xacro *xacro, hx_scope *scope, const char *name) {
    for (; scope; scope = scope->parent) {
        hx_binding **place = place_of(xacro, scope, name);
        *place = *place ? (*place)->next : NULL;
    }
}

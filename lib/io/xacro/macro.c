// Properties, arguments, macros and blocks. A scope keeps a macro under "xacro:" and its name, a
// block under "*" and its name, and a block whose content alone is inserted under "**".
#include <string.h>

#include "io/text.h"
#include "io/xacro/expand.h"
#include "io/xacro/expression.h"

static hx_value element_value(const hx_xml *element) {
    return (hx_value){HX_ELEMENT, .element = element};
}

// A macro's parent is its caller, past any namespace that the macro came from.
static hx_scope *scope_named(hx_scope *scope, const char *which) {
    hx_scope *target = scope;
    if (which && strcmp(which, "parent") == 0 && scope->parent) {
        target = scope->parent;
        while (!scope->is_namespace && target->is_namespace) {
            target = target->parent;
        }
    }
    while (which && strcmp(which, "global") == 0 && target->parent) {
        target = target->parent;
    }
    return target;
}

void hx_define_property(hx_xacro *xacro, hx_scope *scope, hx_xml *out) {
    (void)out;
    const hx_xml *element = xacro->at;
    const char *name = hx_xacro_required_text(xacro, scope, "name");
    const char *value = hx_xml_attribute(element, "value");
    const char *fallback = hx_xml_attribute(element, "default");
    bool removes = hx_xacro_condition(xacro, scope, "remove", false);
    if (!hx_is_name(name) || hx_text_starts_with(name, "__")) {
        hx_xacro_fail(xacro, "property", name, "has a name that no expression could use");
    }
    if ((value != NULL) + (fallback != NULL) + removes > 1) {
        hx_xacro_fail(xacro, "property", name, "may have only one of value, default and remove");
    }
    hx_scope *target = scope_named(scope, hx_xml_attribute(element, "scope"));
    if (removes) {
        hx_scope_remove(xacro, scope, name);
    } else if (!value && !fallback) {
        hx_scope_bind(xacro, target, hx_xacro_join(xacro, "**", name), element_value(element),
                      false);
    } else if (value || !hx_scope_has(xacro, scope, name)) {
        bool lazy = hx_xacro_condition(xacro, scope, "lazy_eval", true) &&
                    !hx_xml_attribute(element, "scope");
        const char *text = value ? value : fallback;
        hx_value given = lazy ? hx_string(text) : hx_substitute(xacro, scope, text);
        hx_scope_bind(xacro, target, name, hx_literal(xacro, given), lazy);
    }
}

void hx_define_argument(hx_xacro *xacro, hx_scope *scope, hx_xml *out) {
    (void)out;
    hx_value name = hx_string(hx_xacro_required(xacro, "name"));
    if (hx_xml_attribute(xacro->at, "default") && !hx_dict_find(xacro, xacro->arguments, name)) {
        hx_dict_set(xacro, xacro->arguments, name,
                    hx_string(hx_xacro_required_text(xacro, scope, "default")));
    }
}

void hx_define_macro(hx_xacro *xacro, hx_scope *scope, hx_xml *out) {
    (void)out;
    const char *name = hx_xacro_required(xacro, "name");
    name += hx_text_starts_with(name, HX_XACRO_PREFIX) ? strlen(HX_XACRO_PREFIX) : 0;
    if (strcmp(name, "call") == 0 || strchr(name, '.')) {
        hx_xacro_fail(xacro, "macro", name, "may not be named call, or have a dot in its name");
    }
    hx_scope_bind(xacro, scope, hx_xacro_join(xacro, HX_XACRO_PREFIX, name),
                  element_value(xacro->at), false);
}

void hx_insert_block(hx_xacro *xacro, hx_scope *scope, hx_xml *out) {
    const char *name = hx_xacro_required_text(xacro, scope, "name");
    const char *key = hx_xacro_join(xacro, "**", name);
    hx_value block;
    if (hx_scope_find(xacro, scope, key, &block) && block.kind == HX_ELEMENT) {
        hx_expand_content(xacro, scope, block.element, out);
    } else if (hx_scope_find(xacro, scope, key + 1, &block) && block.kind == HX_ELEMENT) {
        hx_expand_element(xacro, scope, block.element, out);
    } else {
        hx_xacro_fail(xacro, "block", name, "is not defined");
    }
}

// One of a macro's params: name, name:=default, name:=^ or name:=^|default.
typedef struct parameter {
    const char *name;
    bool inherits;        // the value that its name has where the macro is called
    const char *fallback; // or null
} parameter;

// Quotes, ${} and $() may hold blanks.
static const char *end_of_default(const char *text) {
    while (*text && !hx_text_blank_length(text)) {
        bool brackets = text[0] == '$' && (text[1] == '{' || text[1] == '(');
        int closing = !brackets ? *text : text[1] == '{' ? '}' : ')';
        const char *end =
            brackets || *text == '\'' || *text == '"' ? strchr(text + 1, closing) : NULL;
        text = (end ? end : text) + 1;
    }
    return text;
}

static bool next_parameter(hx_xacro *xacro, const char **rest, parameter *found) {
    const char *start = hx_text_skip_blanks(*rest);
    size_t length = strcspn(start, " \t\r\n:=");
    *found = (parameter){.name = hx_xacro_copy(xacro, start, length)};
    const char *at = hx_text_skip_blanks(start + length);
    size_t sign = hx_text_starts_with(at, ":=") ? 2 : *at == '=';
    if (*start && (length == 0 || (sign == 0 && *at == ':'))) {
        hx_xacro_fail(xacro, "params", start, "must be names, each with any default after :=");
    }
    if (sign > 0) {
        at = hx_text_skip_blanks(at + sign);
        found->inherits = *at == '^';
        at += !found->inherits ? 0 : at[1] == '|' ? 2 : 1;
        const char *end = end_of_default(at);
        found->fallback = end > at ? hx_xacro_copy(xacro, at, (size_t)(end - at)) : NULL;
        at = end;
    }
    *rest = at;
    return *start != '\0';
}

typedef struct invocation {
    const hx_xml *element; // the call
    const char *params;
    const char *skipped;
    hx_scope *caller;
    hx_scope *own;
} invocation;

// ROS's xacro evaluates the arguments of a macro from a namespace in that namespace.
static hx_scope *scope_of_arguments(hx_xacro *xacro, const invocation *call) {
    if (call->own->parent == call->caller) {
        return call->caller;
    }
    hx_scope *scope = hx_scope_make(xacro, call->own->parent);
    scope->fallback = call->caller;
    return scope;
}

static hx_value value_for(hx_xacro *xacro, const invocation *call, const parameter *wanted) {
    hx_xacro_count_steps(xacro, hx_xacro_length(xacro, call->params) / 8);
    const char *given = hx_xml_attribute(call->element, wanted->name);
    hx_value inherited;
    if (given && strcmp(wanted->name, call->skipped) != 0) {
        return hx_substitute(xacro, scope_of_arguments(xacro, call), given);
    }
    if (wanted->inherits && hx_scope_find(xacro, call->caller, wanted->name, &inherited)) {
        return inherited;
    }
    if (!wanted->fallback) {
        hx_xacro_fail(xacro, "parameter", wanted->name, "is not given to the macro");
    }
    return hx_substitute(xacro, call->own->parent, wanted->fallback);
}

static void check_attributes(hx_xacro *xacro, const invocation *call) {
    for (const char **name = call->element->attributes; *name; name += 2) {
        bool known = strcmp(*name, call->skipped) == 0 || hx_text_starts_with(*name, "xmlns:");
        parameter wanted;
        for (const char *rest = call->params; !known && next_parameter(xacro, &rest, &wanted);) {
            known = strcmp(wanted.name, *name) == 0;
        }
        if (!known) {
            hx_xacro_fail(xacro, "parameter", *name, "is not one of the macro's");
        }
    }
}

// Blocks are expanded where the macro is called, and go to its starred parameters in order.
static void bind_parameters(hx_xacro *xacro, const invocation *call) {
    check_attributes(xacro, call);
    hx_xml *blocks = hx_make_element(xacro, "");
    hx_expand_content(xacro, call->caller, call->element, blocks);
    xacro->at = call->element;
    const hx_xml *block = blocks->first_child;
    parameter wanted;
    for (const char *rest = call->params; next_parameter(xacro, &rest, &wanted);) {
        if (wanted.name[0] != '*') {
            hx_value value = hx_literal(xacro, value_for(xacro, call, &wanted));
            hx_scope_bind(xacro, call->own, wanted.name, value, false);
        } else if (block) {
            hx_scope_bind(xacro, call->own, wanted.name, element_value(block), false);
            block = block->next;
        } else {
            hx_xacro_fail(xacro, "block", wanted.name, "is not given to the macro");
        }
    }
    if (block) {
        hx_xacro_fail(xacro, "block", block->name, "is one more than the macro takes");
    }
}

// Moves `scope` into the namespaces that start a dotted name.
static const hx_xml *find_macro(hx_xacro *xacro, hx_scope **scope, const char *name) {
    hx_value found;
    for (const char *dot; (dot = strchr(name, '.')); name = dot + 1) {
        const char *space = hx_xacro_copy(xacro, name, (size_t)(dot - name));
        if (!hx_scope_find(xacro, *scope, space, &found) || found.kind != HX_NAMESPACE) {
            return NULL;
        }
        *scope = found.scope;
    }
    bool defined =
        hx_scope_find(xacro, *scope, hx_xacro_join(xacro, HX_XACRO_PREFIX, name), &found);
    return defined && found.kind == HX_ELEMENT ? found.element : NULL;
}

bool hx_can_call(hx_xacro *xacro, hx_scope *scope, const char *name) {
    for (const hx_macro_call *call = xacro->call; call; call = call->caller) {
        if (hx_xacro_same(xacro, call->name, name)) {
            return false;
        }
    }
    return find_macro(xacro, &scope, name) != NULL;
}

void hx_call_macro(hx_xacro *xacro, hx_scope *scope, const char *name, const char *skipped,
                   hx_xml *out) {
    hx_scope *home = scope;
    const hx_xml *macro = find_macro(xacro, &home, name);
    if (!macro) {
        hx_xacro_fail(xacro, "macro", name, "is not defined");
    }
    const char *params = hx_xml_attribute(macro, "params");
    invocation call = {xacro->at, params ? params : "", skipped, scope, hx_scope_make(xacro, home)};
    hx_macro_call frame = {hx_xacro_keep(xacro, name), xacro->call};
    xacro->call = &frame;
    bind_parameters(xacro, &call);
    hx_expand_content(xacro, call.own, macro, out);
    hx_take_namespaces(xacro, macro, out);
    xacro->call = frame.caller;
}

// Evaluating an expression's tree.
#include "io/xacro/expression.h"

static hx_value evaluate(hx_xacro *xacro, hx_scope *scope, const hx_expression *expression);

static hx_value look_up(hx_xacro *xacro, hx_scope *scope, const char *name) {
    hx_value value;
    if (!hx_scope_find(xacro, scope, name, &value) && !hx_find_builtin(name, &value)) {
        hx_xacro_fail(xacro, "property", name, "is not defined");
    }
    return value;
}

static hx_value make_collection(hx_xacro *xacro, hx_scope *scope, const hx_expression *written) {
    hx_value made = hx_collection(xacro, written->value.kind);
    for (const hx_expression *item = written->parts[0]; item; item = item->next) {
        hx_push(xacro, made, evaluate(xacro, scope, item));
    }
    return made;
}

static void bind_target(hx_xacro *xacro, hx_scope *scope, const hx_expression *target,
                        hx_value item) {
    if (!target->next) {
        hx_scope_bind(xacro, scope, target->text, item, false);
        return;
    }
    const hx_items *parts = hx_list_of(xacro, item).items;
    int i = 0;
    for (; target && i < parts->count; target = target->next) {
        hx_scope_bind(xacro, scope, target->text, parts->at[i++], false);
    }
    if (target || i < parts->count) {
        hx_refuse_value(xacro, item, "has not one part for each name");
    }
}

static hx_value comprehend(hx_xacro *xacro, hx_scope *scope, hx_expression *const *parts) {
    const hx_items *items = hx_list_of(xacro, evaluate(xacro, scope, parts[2])).items;
    hx_scope *inner = hx_scope_make(xacro, scope);
    hx_value made = hx_collection(xacro, HX_LIST);
    for (int i = 0; i < items->count; i++) {
        bind_target(xacro, inner, parts[1], items->at[i]);
        if (!parts[3] || hx_truth(evaluate(xacro, inner, parts[3]))) {
            hx_push(xacro, made, evaluate(xacro, inner, parts[0]));
        }
    }
    return made;
}

// A dict's keys are its attributes too.
static hx_value attribute_of(hx_xacro *xacro, hx_value owner, const char *name) {
    if (owner.kind == HX_DICT) {
        return hx_subscript(xacro, owner, hx_string(name));
    }
    if (owner.kind != HX_NAMESPACE && owner.kind != HX_MODULE) {
        hx_xacro_fail(xacro, "attribute", name, "is asked of a value that has none");
    }
    return look_up(xacro, owner.kind == HX_NAMESPACE ? owner.scope : NULL, name);
}

static hx_value slice(hx_xacro *xacro, hx_scope *scope, hx_expression *const *parts) {
    hx_value sequence = evaluate(xacro, scope, parts[0]);
    hx_value bounds[3];
    for (int i = 0; i < 3; i++) {
        bounds[i] = parts[i + 1] ? evaluate(xacro, scope, parts[i + 1]) : hx_none();
    }
    return hx_slice(xacro, sequence, bounds);
}

static void gather_arguments(hx_scope *scope, const hx_expression *argument, hx_call *call) {
    hx_xacro *xacro = call->xacro;
    hx_value positional = hx_collection(xacro, HX_TUPLE);
    call->keywords = hx_collection(xacro, HX_DICT);
    for (; argument; argument = argument->next) {
        if (argument->kind == HX_KEYWORD) {
            hx_dict_set(xacro, call->keywords, hx_string(argument->text),
                        evaluate(xacro, scope, argument->parts[0]));
        } else {
            hx_push(xacro, positional, evaluate(xacro, scope, argument));
        }
    }
    call->at = positional.items->at;
    call->count = positional.items->count;
}

static hx_value make_call(hx_xacro *xacro, hx_scope *scope, hx_expression *const *parts) {
    const hx_expression *callee = parts[0];
    bool dotted = callee->kind == HX_ATTRIBUTE;
    hx_value first = evaluate(xacro, scope, dotted ? callee->parts[0] : callee);
    hx_call call = {.xacro = xacro, .name = callee->text, .self = first};
    gather_arguments(scope, parts[1], &call);
    if (dotted && first.kind != HX_MODULE && first.kind != HX_NAMESPACE) {
        return hx_call_method(&call);
    }
    return hx_call_function(&call, dotted ? attribute_of(xacro, first, callee->text) : first);
}

// For the kinds that start by evaluating their first part.
static hx_value continue_from(hx_xacro *xacro, hx_scope *scope, const hx_expression *expression) {
    hx_value first = evaluate(xacro, scope, expression->parts[0]);
    const hx_expression *second = expression->parts[1];
    switch (expression->kind) {
    case HX_ATTRIBUTE:
        return attribute_of(xacro, first, expression->text);
    case HX_SUBSCRIPT:
        return hx_subscript(xacro, first, evaluate(xacro, scope, second));
    case HX_AND:
    case HX_OR:
        return hx_truth(first) == (expression->kind == HX_OR) ? first
                                                              : evaluate(xacro, scope, second);
    case HX_NOT:
        return hx_bool(!hx_truth(first));
    default:
        return hx_operate(xacro, expression->text, first, evaluate(xacro, scope, second));
    }
}

static hx_value evaluate_kind(hx_xacro *xacro, hx_scope *scope, const hx_expression *expression) {
    hx_expression *const *parts = expression->parts;
    switch (expression->kind) {
    case HX_CONSTANT:
        return expression->value;
    case HX_NAME:
        return look_up(xacro, scope, expression->text);
    case HX_COLLECTION:
        return make_collection(xacro, scope, expression);
    case HX_COMPREHENSION:
        return comprehend(xacro, scope, parts);
    case HX_SLICE:
        return slice(xacro, scope, parts);
    case HX_CALL:
        return make_call(xacro, scope, parts);
    case HX_CHOICE:
        return evaluate(xacro, scope, parts[hx_truth(evaluate(xacro, scope, parts[1])) ? 0 : 2]);
    case HX_KEYWORD:
        hx_xacro_fail(xacro, "the name", expression->text, "is followed by =: compare with ==");
    default:
        return continue_from(xacro, scope, expression);
    }
}

static hx_value evaluate(hx_xacro *xacro, hx_scope *scope, const hx_expression *expression) {
    const size_t cost = 20; // steps, with any search for a function or an operator
    hx_xacro_count_steps(xacro, cost);
    hx_xacro_descend(xacro);
    hx_value value = evaluate_kind(xacro, scope, expression);
    hx_xacro_ascend(xacro);
    return value;
}

hx_value hx_evaluate(hx_xacro *xacro, hx_scope *scope, const char *expression) {
    return evaluate(xacro, scope, hx_parse_expression(xacro, expression));
}

#include "io/xacro/expand.h"

#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "io/text.h"
#include "io/xacro/xacro.h"

const char *hx_xacro_required(hx_xacro *xacro, const char *attribute) {
    const char *text = hx_xml_attribute(xacro->at, attribute);
    if (!text) {
        hx_xacro_fail(xacro, "attribute", attribute, "is missing");
    }
    return text;
}

const char *hx_xacro_required_text(hx_xacro *xacro, hx_scope *scope, const char *attribute) {
    return hx_str(xacro, hx_substitute(xacro, scope, hx_xacro_required(xacro, attribute)));
}

bool hx_xacro_condition(hx_xacro *xacro, hx_scope *scope, const char *attribute, bool otherwise) {
    const char *text = hx_xml_attribute(xacro->at, attribute);
    hx_value value = text ? hx_substitute(xacro, scope, text) : hx_bool(otherwise);
    hx_value meant = hx_literal(xacro, value);
    if (value.kind == HX_STRING && meant.kind != HX_BOOL && meant.kind != HX_INT) {
        hx_xacro_fail(xacro, "the condition", value.text, "is neither true nor false");
    }
    return hx_truth(meant);
}

hx_xml *hx_make_element(hx_xacro *xacro, const char *name) {
    hx_xml *made = hx_xacro_allocate_kept(xacro, 1, sizeof *made);
    const hx_xml *source = xacro->at;
    *made = (hx_xml){.name = name,
                     .attributes = hx_xacro_allocate_kept(xacro, 1, sizeof(char *)),
                     .file = source->file,
                     .line = source->line,
                     .macro = xacro->call ? xacro->call->name : NULL};
    return made;
}

// `name` must last as long as the draft.
static void set_attribute(hx_xacro *xacro, hx_xml *element, const char *name, const char *value) {
    size_t index = 0;
    while (element->attributes[index] && !hx_xacro_same(xacro, element->attributes[index], name)) {
        index += 2;
    }
    if (!element->attributes[index]) {
        const char **grown = hx_xacro_allocate_kept(xacro, index + 3, sizeof *grown);
        element->attributes = memcpy(grown, element->attributes, index * sizeof *grown);
    }
    element->attributes[index] = name;
    element->attributes[index + 1] = hx_xacro_keep(xacro, value);
}

void hx_take_namespaces(hx_xacro *xacro, const hx_xml *element, hx_xml *out) {
    for (const char **name = element->attributes; *name; name += 2) {
        hx_xacro_count_steps(xacro, 1);
        if (hx_text_starts_with(*name, "xmlns:") && strcmp(*name, "xmlns:xacro") != 0 &&
            !hx_xml_attribute(out, *name)) {
            set_attribute(xacro, out, name[0], name[1]);
        }
    }
}

static void copy_attributes(hx_xacro *xacro, hx_scope *scope, hx_xml *copy) {
    for (const char **name = xacro->at->attributes; *name; name += 2) {
        if (!hx_text_starts_with(*name, HX_XACRO_PREFIX) && strcmp(*name, "xmlns:xacro") != 0) {
            set_attribute(xacro, copy, *name, hx_str(xacro, hx_substitute(xacro, scope, name[1])));
        }
    }
}

static void check_room(hx_xacro *xacro, const hx_xml *parent) {
    int depth = 1;
    for (; parent; parent = parent->parent) {
        depth++;
    }
    if (depth > hx_xml_depth_limit(xacro->root->name) ||
        ++xacro->element_count > HEXA_MAX_URDF_ELEMENTS) {
        hx_xacro_fail_limit(xacro, "makes elements past the limit on their number or their depth");
    }
}

static void copy_element(hx_xacro *xacro, hx_scope *scope, const char *name, hx_xml *out) {
    check_room(xacro, out);
    hx_xml *copy = hx_make_element(xacro, name);
    copy_attributes(xacro, scope, copy);
    hx_xml_append(out, copy);
    hx_expand_content(xacro, scope, xacro->at, copy);
}

static void add_text(hx_xacro *xacro, hx_scope *scope, const char *text, hx_xml *out) {
    text = text ? hx_str(xacro, hx_substitute(xacro, scope, text)) : "";
    const char **place = out->last_child ? &out->last_child->tail : &out->text;
    if (*hx_text_skip_blanks(text)) {
        *place = hx_xacro_keep(xacro, *place ? hx_xacro_join(xacro, *place, text) : text);
    }
}

void hx_expand_content(hx_xacro *xacro, hx_scope *scope, const hx_xml *element, hx_xml *out) {
    xacro->at = element;
    add_text(xacro, scope, element->text, out);
    for (const hx_xml *child = element->first_child; child; child = child->next) {
        hx_expand_element(xacro, scope, child, out);
        xacro->at = child;
        add_text(xacro, scope, child->tail, out);
    }
}

static void expand_condition(hx_xacro *xacro, hx_scope *scope, hx_xml *out) {
    hx_xacro_required(xacro, "value");
    if (hx_xacro_condition(xacro, scope, "value", false) ==
        hx_text_ends_with(xacro->at->name, "if")) {
        hx_expand_content(xacro, scope, xacro->at, out);
    }
}

// The name of an element or an attribute that an expression gives.
static const char *computed_name(hx_xacro *xacro, hx_scope *scope, const char *attribute) {
    const char *name = hx_xacro_required_text(xacro, scope, attribute);
    bool valid = *name && !strchr("-.0123456789", *name);
    for (const char *at = name; *at; at++) {
        valid = valid && *at > ' ' && !strchr("!\"#$%&'()*+,/;<=>?@[\\]^`{|}~\x7F", *at);
    }
    if (!valid) {
        hx_xacro_fail(xacro, "the name", name, "is not a plain one of XML");
    }
    return hx_xacro_keep(xacro, name);
}

static void expand_named_element(hx_xacro *xacro, hx_scope *scope, hx_xml *out) {
    copy_element(xacro, scope, computed_name(xacro, scope, "xacro:name"), out);
}

static void expand_attribute(hx_xacro *xacro, hx_scope *scope, hx_xml *out) {
    const char *name = computed_name(xacro, scope, "name");
    set_attribute(xacro, out, name, hx_xacro_required_text(xacro, scope, "value"));
}

static void expand_call(hx_xacro *xacro, hx_scope *scope, hx_xml *out) {
    hx_call_macro(xacro, scope, hx_xacro_required_text(xacro, scope, "macro"), "macro", out);
}

static const struct {
    const char *name;
    void (*expand)(hx_xacro *xacro, hx_scope *scope, hx_xml *out);
} DIRECTIVES[] = {{"property", hx_define_property}, {"arg", hx_define_argument},
                  {"macro", hx_define_macro},       {"insert_block", hx_insert_block},
                  {"include", hx_xacro_include},    {"if", expand_condition},
                  {"unless", expand_condition},     {"element", expand_named_element},
                  {"attribute", expand_attribute},  {"call", expand_call}};

static bool is_old_directive(const hx_xml *element) {
    return hx_xml_attribute(element, hx_xml_is(element, "include") ? "filename" : "name") &&
           hx_is_among(element->name, "property macro include");
}

// Files from before ROS Noetic may leave out "xacro:". That is taken only where URDF has no such
// element: directly under <robot>, or for a block anywhere.
static bool lacks_prefix(hx_xacro *xacro, hx_scope *scope, const hx_xml *out) {
    const char *name = xacro->at->name;
    if (!hx_xml_is(xacro->root, "robot")) {
        return false;
    }
    return strcmp(name, "insert_block") == 0 ||
           (out == xacro->root &&
            !hx_is_among(name, "link joint material gazebo transmission sensor ros2_control") &&
            (is_old_directive(xacro->at) || hx_can_call(xacro, scope, name)));
}

static void run_directive(hx_xacro *xacro, hx_scope *scope, const char *name, hx_xml *out) {
    for (int i = 0; i < HX_COUNT_OF(DIRECTIVES); i++) {
        if (strcmp(name, DIRECTIVES[i].name) == 0) {
            DIRECTIVES[i].expand(xacro, scope, out);
            return;
        }
    }
    hx_call_macro(xacro, scope, name, "", out);
}

void hx_expand_element(hx_xacro *xacro, hx_scope *scope, const hx_xml *element, hx_xml *out) {
    const size_t cost = 20; // steps, and as many for each attribute
    xacro->at = element;
    hx_xacro_descend(xacro);
    hx_xacro_count_steps(xacro, cost);
    for (const char **name = element->attributes; *name; name += 2) {
        hx_xacro_count_steps(xacro, cost);
    }
    if (hx_text_starts_with(element->name, HX_XACRO_PREFIX)) {
        run_directive(xacro, scope, element->name + strlen(HX_XACRO_PREFIX), out);
    } else if (lacks_prefix(xacro, scope, out)) {
        run_directive(xacro, scope, element->name, out);
    } else {
        copy_element(xacro, scope, element->name, out);
    }
    hx_xacro_ascend(xacro);
}

// The root's attributes come last, so that they may use what the file defines.
static void expand_document(hx_xacro *xacro, const hx_xml *root) {
    const hexa_load_def *def = xacro->reading->def;
    xacro->arguments = hx_collection(xacro, HX_DICT);
    for (int i = 0; i < def->argument_count; i++) {
        hx_dict_set(xacro, xacro->arguments, hx_string(def->arguments[i].name),
                    hx_string(def->arguments[i].value));
    }
    hx_scope *globals = hx_scope_make(xacro, NULL);
    xacro->root = hx_make_element(xacro, root->name);
    hx_expand_content(xacro, globals, root, xacro->root);
    xacro->at = root;
    copy_attributes(xacro, globals, xacro->root);
    const char *target = hx_xml_attribute(root, "xacro:targetNamespace");
    if (target) {
        set_attribute(xacro, xacro->root, "xmlns", target);
    }
}

static hexa_status expand_or_escape(hx_xacro *xacro, const hx_xml *root) {
    if (setjmp(xacro->escape)) {
        return hexa_error_last()->status;
    }
    expand_document(xacro, root);
    return HEXA_OK;
}

hexa_status hx_xacro_expand(hx_reading *reading, const hx_xml *root, const hx_xml **expanded) {
    hx_xacro xacro = {.reading = reading, .at = root, .file = root->file};
    hexa_status status = expand_or_escape(&xacro, root);
    hx_arena_free(&xacro.scratch);
    *expanded = xacro.root;
    return status;
}

static bool substitutes(const char *text) {
    return text && (strstr(text, "${") || strstr(text, "$("));
}

static hx_xacro_use use_at(const hx_xml *element, bool defines) {
    bool prefixed = hx_text_starts_with(element->name, HX_XACRO_PREFIX);
    bool in_robot = element->parent && hx_xml_is(element->parent, "robot");
    bool makes_part = hx_is_among(element->name, "link joint") && in_robot;
    if ((prefixed && !defines) ||
        (in_robot && is_old_directive(element) && !hx_xml_is(element, "property")) ||
        (makes_part && substitutes(hx_xml_attribute(element, "name")))) {
        return HX_XACRO_THROUGHOUT;
    }
    bool traces = defines;
    for (const char **attribute = element->attributes; *attribute; attribute += 2) {
        traces = traces || substitutes(attribute[1]);
    }
    return traces ? HX_XACRO_IN_TRACES : HX_XACRO_UNUSED;
}

hx_xacro_use hx_xacro_use_in(const hx_xml *root) {
    hx_xacro_use most = HX_XACRO_UNUSED;
    for (const hx_xml *element = root; element;) {
        bool defines = hx_is_among(element->name, "xacro:property xacro:arg xacro:macro");
        hx_xacro_use use = use_at(element, defines);
        most = use > most ? use : most;
        element = hx_xml_following(element, root, !defines);
    }
    return most;
}

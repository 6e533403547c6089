// Default classes, and attributes as they give them.
#include <string.h>

#include "io/mjcf/read.h"
#include "io/text.h"

static const char *const TAGS[HX_MJCF_KINDS] = {"geom", "joint", "mesh", "material",
                                                "general motor position velocity intvelocity"};

static int depth_of(const hx_mjcf_layer *layer) {
    int depth = 0;
    for (; layer; layer = layer->under) {
        depth++;
    }
    return depth;
}

static hexa_status add_layer(hx_mjcf *mjcf, const hx_xml *element, const hx_mjcf_layer **top) {
    if (depth_of(*top) == HEXA_MAX_MJCF_DEPTH) {
        return hx_at_label(hx_fail(HEXA_ERROR_LIMIT, "defaults", "are nested past the depth limit"),
                           hx_xml_label(element, ""));
    }
    hx_mjcf_layer *layer;
    HX_ALLOCATE(&mjcf->draft->arena, layer, 1);
    *layer = (hx_mjcf_layer){element, *top};
    *top = layer;
    return HEXA_OK;
}

static hexa_status read_class(hx_mjcf *mjcf, const hx_xml *element, const hx_mjcf_class *parent,
                              const hx_mjcf_class **made) {
    HX_TRY(hx_xml_check_count(element, "default classes", ++mjcf->class_count));
    hx_mjcf_class *class;
    HX_ALLOCATE(&mjcf->draft->arena, class, 1);
    const char *name = hx_xml_attribute(element, "class");
    *class = *parent;
    class->name = name ? name : "main";
    class->previous = mjcf->classes;
    *made = mjcf->classes = class;
    for (const hx_xml *child = element->first_child; child; child = child->next) {
        for (int kind = 0; kind < HX_MJCF_KINDS; kind++) {
            HX_TRY(hx_is_among(child->name, TAGS[kind])
                       ? add_layer(mjcf, child, &class->layers[kind])
                       : HEXA_OK);
        }
    }
    for (const hx_xml *at = hx_xml_child(element, "default"); at; at = hx_xml_next(at)) {
        const hx_mjcf_class *inner;
        HX_TRY(read_class(mjcf, at, class, &inner));
    }
    return HEXA_OK;
}

// Each section at the top adds to the main class, or to the compiler's settings.
hexa_status hx_mjcf_read_classes(hx_mjcf *mjcf) {
    static const hx_mjcf_class empty = {.name = "main"};
    mjcf->main_class = mjcf->classes = &empty;
    for (const hx_xml *at = hx_xml_child(mjcf->root, "default"); at; at = hx_xml_next(at)) {
        HX_TRY(read_class(mjcf, at, mjcf->main_class, &mjcf->main_class));
    }
    for (const hx_xml *at = hx_xml_child(mjcf->root, "compiler"); at; at = hx_xml_next(at)) {
        HX_TRY(add_layer(mjcf, at, &mjcf->compiler));
    }
    return HEXA_OK;
}

hexa_status hx_mjcf_find_class(const hx_mjcf *mjcf, const hx_xml *element, const char *attribute,
                               const hx_mjcf_class **class) {
    const char *name = hx_xml_attribute(element, attribute);
    for (const hx_mjcf_class *known = mjcf->classes; name && known; known = known->previous) {
        if (strcmp(known->name, name) == 0) {
            *class = known;
            return HEXA_OK;
        }
    }
    return name ? hx_xml_fail(element, "default class", name, "is not defined") : HEXA_OK;
}

hexa_status hx_mjcf_layers(const hx_mjcf *mjcf, const hx_xml *element, hx_mjcf_kind kind,
                           const hx_mjcf_class *class, hx_mjcf_layer *layer) {
    HX_TRY(hx_mjcf_find_class(mjcf, element, "class", &class));
    *layer = (hx_mjcf_layer){element, class->layers[kind]};
    return HEXA_OK;
}

const hx_xml *hx_mjcf_holder(const hx_mjcf_layer *layer, const char *attribute) {
    while (layer && !hx_xml_attribute(layer->element, attribute)) {
        layer = layer->under;
    }
    return layer ? layer->element : NULL;
}

const char *hx_mjcf_text(const hx_mjcf_layer *layer, const char *attribute, const char *otherwise) {
    const char *text = hx_xml_attribute(hx_mjcf_holder(layer, attribute), attribute);
    return text ? text : otherwise;
}

hexa_status hx_mjcf_numbers(const hx_mjcf_layer *layer, const char *attribute, double *values,
                            int most) {
    if (!layer) {
        return HEXA_OK;
    }
    HX_TRY(hx_mjcf_numbers(layer->under, attribute, values, most));
    return hx_xml_number_list(layer->element, attribute, values, 1, most);
}

hexa_status hx_mjcf_amount(const hx_mjcf_layer *layer, const char *attribute, double *value) {
    return hx_xml_non_negative(hx_mjcf_holder(layer, attribute), attribute, value);
}

hexa_status hx_mjcf_word(const hx_mjcf_layer *layer, const char *attribute, const char *words,
                         const char **word) {
    *word = hx_mjcf_text(layer, attribute, *word);
    return hx_is_among(*word, words) ? HEXA_OK
                                     : hx_xml_fail(hx_mjcf_holder(layer, attribute), attribute,
                                                   *word, "is not one of MJCF's words for it");
}

hexa_status hx_mjcf_range(const hx_mjcf_layer *layer, const char *flag, const char *attribute,
                          double range[2]) {
    const char *limited = "auto";
    range[0] = range[1] = 0;
    HX_TRY(hx_mjcf_word(layer, flag, "true false auto", &limited));
    HX_TRY(hx_xml_limits(hx_mjcf_holder(layer, attribute), attribute, range, 2));
    if (limited[0] == 'f' || (range[0] == 0 && range[1] == 0)) {
        range[0] = -HEXA_UNLIMITED;
        range[1] = HEXA_UNLIMITED;
    }
    bool empty = isinf(range[0]) && range[0] == range[1];
    return empty ? hx_xml_fail(layer->element, attribute, NULL, "leaves no finite value") : HEXA_OK;
}

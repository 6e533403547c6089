#include "io/urdf/xml.h"

#define XML_DTD // or expat.h hides its guard against entity expansion
#include <expat.h>
#include <hexa/urdf.h>
#include <string.h>

#include "io/file.h"
#include "io/text.h"

typedef struct builder {
    XML_Parser parser;
    hx_arena *arena;
    const char *file;
    hx_xml document; // the root's parent
    hx_xml *open;
    int depth;
    int elements;
    hexa_status status;
} builder;

static hexa_status copy_attributes(hx_arena *arena, const char **attributes, hx_xml *element) {
    int count = 0;
    while (attributes[count]) {
        count++;
    }
    HX_ALLOCATE(arena, element->attributes, count + 1);
    for (int i = 0; i < count; i++) {
        HX_TRY(hx_arena_copy_text(arena, attributes[i], &element->attributes[i]));
    }
    return HEXA_OK;
}

static hexa_status add_element(builder *tree, const char *name, const char **attributes) {
    if (++tree->depth > HEXA_MAX_URDF_DEPTH) {
        return hx_fail_value(HEXA_ERROR_LIMIT, "elements", "are nested past the depth limit",
                             tree->depth);
    }
    if (++tree->elements > HEXA_MAX_URDF_ELEMENTS) {
        return hx_fail_value(HEXA_ERROR_LIMIT, "elements", "pass the limit on their number",
                             tree->elements);
    }
    hx_xml *element;
    HX_ALLOCATE(tree->arena, element, 1);
    HX_TRY(hx_arena_copy_text(tree->arena, name, &element->name));
    HX_TRY(copy_attributes(tree->arena, attributes, element));
    element->file = tree->file;
    element->line = (long)XML_GetCurrentLineNumber(tree->parser);
    hx_xml *parent = element->parent = tree->open;
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = element;
    tree->open = parent->last_child = element;
    return HEXA_OK;
}

static void on_start(void *context, const char *name, const char **attributes) {
    builder *tree = context;
    tree->status = add_element(tree, name, attributes);
    if (tree->status != HEXA_OK) {
        XML_StopParser(tree->parser, XML_FALSE);
    }
}

static void on_end(void *context, const char *name) {
    (void)name;
    builder *tree = context;
    if (tree->status == HEXA_OK) {
        tree->open = tree->open->parent;
        tree->depth--;
    }
}

// A declared default is copied to every element that lacks it, which no guard of Expat's counts.
static void on_attribute_list(void *context, const char *element, const char *attribute,
                              const char *type, const char *fallback, int required) {
    (void)element, (void)type, (void)fallback, (void)required;
    builder *tree = context;
    tree->status = hx_with_name(
        hx_fail(HEXA_ERROR_FORMAT, "ATTLIST", "is not supported: remove it"), attribute);
    XML_StopParser(tree->parser, XML_FALSE);
}

// Expat would pass over it, and part of the robot would be lost without a word.
static int refuse_external_entity(XML_Parser parser, const char *context, const char *base,
                                  const char *system_id, const char *public_id) {
    (void)parser, (void)context, (void)base, (void)system_id, (void)public_id;
    return XML_STATUS_ERROR;
}

// Returns where to go on from, or null if `end` never comes.
static char *blank_through(char *start, const char *end) {
    char *stop = strstr(start + 2, end);
    if (!stop) {
        return NULL;
    }
    for (stop += strlen(end); start < stop; start++) {
        *start = *start == '\n' ? '\n' : ' ';
    }
    return stop;
}

// ROS's parser takes "--" in a comment and a declaration that is not first, so real files have
// both. Neither matters here: the text is already decoded.
static void blank_comments_and_declaration(char *text) {
    while (text && (text = strchr(text, '<'))) {
        if (hx_text_starts_with(text, "<!--")) {
            text = blank_through(text, "-->");
        } else if (hx_text_starts_with(text, "<?xml")) {
            text = blank_through(text, "?>");
        } else if (hx_text_starts_with(text, "<![CDATA[")) {
            text = strstr(text, "]]>");
        } else {
            text++;
        }
    }
}

static hexa_status explain(const builder *tree) {
    enum XML_Error code = XML_GetErrorCode(tree->parser);
    switch (code) {
    case XML_ERROR_ABORTED:
        return tree->status;
    case XML_ERROR_NO_MEMORY:
        return hx_fail_memory();
    case XML_ERROR_AMPLIFICATION_LIMIT_BREACH:
        return hx_fail(HEXA_ERROR_LIMIT, "entities", "expand past the limit");
    case XML_ERROR_EXTERNAL_ENTITY_HANDLING:
        return hx_fail(HEXA_ERROR_FORMAT, "an external entity", "is not read: paste its text in");
    case XML_ERROR_NO_ELEMENTS:
    case XML_ERROR_UNCLOSED_TOKEN:
    case XML_ERROR_UNCLOSED_CDATA_SECTION:
        return hx_fail(HEXA_ERROR_FORMAT, "the file",
                       tree->elements ? "is truncated: it ends inside an element" : "holds no XML");
    default:
        return hx_fail(HEXA_ERROR_FORMAT, "malformed XML:", XML_ErrorString(code));
    }
}

// Expat expands entities by recursion, so a long chain of them would overflow the stack.
static hexa_status check_entity_count(const char *text, const char *file) {
    enum {
        MAX_ENTITIES = 256
    };
    int count = 0;
    long line = 1;
    for (; *text; text++) {
        line += *text == '\n';
        if (*text == '<' && hx_text_starts_with(text, "<!ENTITY") && ++count > MAX_ENTITIES) {
            return hx_in_file(hx_fail_value(HEXA_ERROR_LIMIT, "entities",
                                            "pass the limit on their number", count),
                              file, line);
        }
    }
    return HEXA_OK;
}

static hexa_status build(builder *tree, const hx_buffer *text) {
    HX_TRY(check_entity_count(text->data, tree->file));
    XML_Parser parser = tree->parser = XML_ParserCreate("UTF-8");
    if (!parser) {
        return hx_fail_memory();
    }
    XML_SetBillionLaughsAttackProtectionActivationThreshold(parser, HEXA_MAX_URDF_EXPANSION);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, 2.0F);
    XML_SetUserData(parser, tree);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetAttlistDeclHandler(parser, on_attribute_list);
    XML_SetExternalEntityRefHandler(parser, refuse_external_entity);
    hexa_status status = HEXA_OK;
    if (XML_Parse(parser, text->data, (int)text->size, XML_TRUE) != XML_STATUS_OK) {
        status = hx_in_file(explain(tree), tree->file, (long)XML_GetCurrentLineNumber(parser));
    }
    XML_ParserFree(parser);
    return status;
}

hexa_status hx_xml_parse(const void *bytes, size_t size, const char *file, hx_arena *arena,
                         const hx_xml **root) {
    HX_TRY(hx_check_file_size(file, size, HEXA_MAX_URDF_BYTES));
    hx_buffer text = {0};
    HX_TRY(hx_text_decode(bytes, size, file, &text));
    blank_comments_and_declaration(text.data);
    builder tree = {.arena = arena, .file = file};
    tree.open = &tree.document;
    hexa_status status = build(&tree, &text);
    hx_buffer_free(&text);
    if (tree.document.first_child) {
        tree.document.first_child->parent = NULL;
    }
    *root = tree.document.first_child;
    return status;
}

static const hx_xml *first_named(const hx_xml *element, const char *name) {
    while (element && strcmp(element->name, name) != 0) {
        element = element->next;
    }
    return element;
}

const hx_xml *hx_xml_child(const hx_xml *element, const char *name) {
    return element ? first_named(element->first_child, name) : NULL;
}

const hx_xml *hx_xml_next(const hx_xml *element) {
    return element ? first_named(element->next, element->name) : NULL;
}

int hx_xml_count(const hx_xml *element, const char *name) {
    int count = 0;
    for (const hx_xml *child = hx_xml_child(element, name); child; child = hx_xml_next(child)) {
        count++;
    }
    return count;
}

const char *hx_xml_attribute(const hx_xml *element, const char *name) {
    for (int i = 0; element && element->attributes[i]; i += 2) {
        if (strcmp(element->attributes[i], name) == 0) {
            return element->attributes[i + 1];
        }
    }
    return NULL;
}

hexa_status hx_xml_fail(const hx_xml *element, const char *field, const char *name,
                        const char *reason) {
    return hx_in_file(hx_with_name(hx_fail(HEXA_ERROR_FORMAT, field, reason), name), element->file,
                      element->line);
}

#include "io/xml/xml.h"

#define XML_DTD // or expat.h hides its guard against entity expansion
#include <expat.h>
#include <hexa/mjcf.h>
#include <string.h>

#include "base/memory.h"
#include "io/file.h"
#include "io/text.h"

typedef struct builder {
    XML_Parser parser;
    hx_arena *arena;
    const char *file;
    hx_xml document; // the root's parent
    hx_xml *open;
    hx_buffer text; // since the last tag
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

void hx_xml_append(hx_xml *parent, hx_xml *child) {
    child->parent = parent;
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = child;
    parent->last_child = child;
}

static hexa_status keep_text(builder *tree) {
    HX_TRY(hx_buffer_status(&tree->text));
    bool blank = tree->text.size == 0 || !*hx_text_skip_blanks(tree->text.data);
    tree->text.size = 0;
    hx_xml *open = tree->open;
    return blank ? HEXA_OK
                 : hx_arena_copy_text(tree->arena, tree->text.data,
                                      open->last_child ? &open->last_child->tail : &open->text);
}

static hexa_status add_element(builder *tree, const char *name, const char **attributes) {
    HX_TRY(keep_text(tree));
    const hx_xml *root = tree->document.first_child;
    if (++tree->depth > hx_xml_depth_limit(root ? root->name : name)) {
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
    hx_xml_append(tree->open, element);
    tree->open = element;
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
    tree->status = tree->status == HEXA_OK ? keep_text(tree) : tree->status;
    if (tree->status != HEXA_OK) {
        XML_StopParser(tree->parser, XML_FALSE);
        return;
    }
    tree->open = tree->open->parent;
    tree->depth--;
}

static void on_text(void *context, const char *text, int length) {
    builder *tree = context;
    hx_buffer_append(&tree->text, text, (size_t)length);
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

// Expat does not say how large a block was when it resizes it, so each one starts with its size.
typedef struct expat_block {
    size_t size;
    max_align_t payload[];
} expat_block;

static expat_block *block_of(void *payload) {
    return payload ? (void *)((char *)payload - offsetof(expat_block, payload)) : NULL;
}

static void *expat_reallocate(void *payload, size_t size) {
    expat_block *block = block_of(payload);
    block = hx_reallocate(block, block ? sizeof *block + block->size : 0, sizeof *block + size);
    if (!block) {
        return NULL;
    }
    block->size = size;
    return block->payload;
}

static void *expat_allocate(size_t size) {
    return expat_reallocate(NULL, size);
}

static void expat_free(void *payload) {
    hx_free(block_of(payload));
}

static const XML_Memory_Handling_Suite EXPAT_MEMORY = {expat_allocate, expat_reallocate,
                                                       expat_free};

static hexa_status build(builder *tree, const hx_buffer *text) {
    HX_TRY(check_entity_count(text->data, tree->file));
    XML_Parser parser = tree->parser = XML_ParserCreate_MM("UTF-8", &EXPAT_MEMORY, NULL);
    if (!parser) {
        return hx_fail_memory();
    }
    XML_SetBillionLaughsAttackProtectionActivationThreshold(parser, HEXA_MAX_URDF_EXPANSION);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, 2.0F);
    XML_SetUserData(parser, tree);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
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
    hx_buffer_free(&tree.text);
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

const hx_xml *hx_xml_following(const hx_xml *element, const hx_xml *root, bool enter) {
    if (enter && element->first_child) {
        return element->first_child;
    }
    while (element != root && !element->next) {
        element = element->parent;
    }
    return element == root ? NULL : element->next;
}

int hx_xml_depth_limit(const char *root) {
    return hx_text_starts_with(root, "mujoco") ? HEXA_MAX_MJCF_DEPTH : HEXA_MAX_URDF_DEPTH;
}

bool hx_xml_is(const hx_xml *element, const char *name) {
    return strcmp(element->name, name) == 0;
}

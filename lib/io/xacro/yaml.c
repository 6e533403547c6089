// load_yaml(), through libyaml. Its events are copied first, so that no failure jumps out of it.
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "base/scalar.h"
#include "io/text.h"
#include "io/xacro/value.h"

#define STANDARD_TAG "tag:yaml.org,2002:"

typedef struct yaml_piece {
    yaml_event_type_t type;
    const char *anchor; // that it sets or refers to, or null
    const char *tag;    // or null
    const char *text;   // of a scalar
    bool plain;
    long line;
    struct yaml_piece *next;
} yaml_piece;

typedef struct yaml_reader {
    hx_xacro *xacro;
    const yaml_piece *next;
    hx_value anchors; // a dict
    hx_xml *place;    // which errors are blamed on
} yaml_reader;

static hexa_status copy_word(hx_arena *arena, const yaml_char_t *word, const char **copy) {
    return word ? hx_arena_copy_text(arena, (const char *)word, copy) : HEXA_OK;
}

static hexa_status copy_event(const yaml_event_t *event, hx_arena *arena, yaml_piece **copy) {
    HX_ALLOCATE(arena, *copy, 1);
    yaml_piece *piece = *copy;
    *piece = (yaml_piece){.type = event->type, .line = (long)event->start_mark.line + 1};
    switch (event->type) {
    case YAML_ALIAS_EVENT:
        return copy_word(arena, event->data.alias.anchor, &piece->anchor);
    case YAML_SEQUENCE_START_EVENT:
        return copy_word(arena, event->data.sequence_start.anchor, &piece->anchor);
    case YAML_MAPPING_START_EVENT:
        return copy_word(arena, event->data.mapping_start.anchor, &piece->anchor);
    case YAML_SCALAR_EVENT:
        piece->plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
        HX_TRY(copy_word(arena, event->data.scalar.anchor, &piece->anchor));
        HX_TRY(copy_word(arena, event->data.scalar.tag, &piece->tag));
        return copy_word(arena, event->data.scalar.value, &piece->text);
    default:
        return HEXA_OK;
    }
}

// libyaml's problems are static strings.
static hexa_status copy_events(yaml_parser_t *parser, const char *path, hx_arena *arena,
                               yaml_piece **next, size_t *count) {
    for (int depth = 0; depth <= HEXA_MAX_URDF_DEPTH; next = &(*next)->next, ++*count) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            return hx_in_file(parser->problem
                                  ? hx_fail(HEXA_ERROR_FORMAT, "malformed YAML:", parser->problem)
                                  : hx_fail_memory(),
                              path, (long)parser->problem_mark.line + 1);
        }
        yaml_event_type_t type = event.type;
        hexa_status status = copy_event(&event, arena, next);
        yaml_event_delete(&event);
        if (status != HEXA_OK || type == YAML_STREAM_END_EVENT) {
            return status;
        }
        depth += (type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT) -
                 (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT);
    }
    return hx_in_file(hx_fail(HEXA_ERROR_LIMIT, "YAML", "is nested past the depth limit"), path,
                      (long)parser->mark.line + 1);
}

static hexa_status parse_text(const hx_buffer *text, const char *path, hx_arena *arena,
                              yaml_piece **first, size_t *count) {
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        return hx_fail_memory();
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)text->data, text->size);
    hexa_status status = copy_events(&parser, path, arena, first, count);
    yaml_parser_delete(&parser);
    return status;
}

static const yaml_piece *read_pieces(hx_xacro *xacro, const char **path) {
    const size_t piece_bytes = 200;
    hx_buffer bytes = {0};
    hx_buffer text = {0};
    yaml_piece *first = NULL;
    size_t count = 0;
    hexa_status status =
        hx_reading_get_file(xacro->reading, path, true, HEXA_MAX_YAML_BYTES, &bytes);
    status = status == HEXA_OK ? hx_text_decode(bytes.data, bytes.size, *path, &text) : status;
    status = status == HEXA_OK ? parse_text(&text, *path, &xacro->scratch, &first, &count) : status;
    size_t size = bytes.size;
    hx_buffer_free(&bytes);
    hx_buffer_free(&text);
    hx_xacro_require(xacro, status);
    hx_xacro_count_bytes(xacro, HX_FILE_OVERHEAD + size + count * piece_bytes);
    return first;
}

// By YAML 1.1, as PyYAML reads it, but that 1e-3 is a number too.
static hx_value plain_value(hx_xacro *xacro, const char *text) {
    if (!*text || hx_is_among(text, "~ null Null NULL")) {
        return hx_none();
    }
    bool yes = hx_is_among(text, "true True TRUE yes Yes YES on On ON");
    if (yes || hx_is_among(text, "false False FALSE no No NO off Off OFF")) {
        return hx_bool(yes);
    }
    const char *unsigned_part = text + (*text == '+' || *text == '-');
    if (hx_is_among(unsigned_part, ".inf .Inf .INF")) {
        return hx_float(*text == '-' ? -HUGE_VAL : HUGE_VAL);
    }
    char *end = NULL;
    long long in_its_base = *unsigned_part == '0' ? strtoll(text, &end, 0) : 0;
    if (end && !*end) {
        return hx_int(xacro, (double)in_its_base);
    }
    hx_value number = hx_number_from(xacro, text);
    return number.kind == HX_NONE || !isfinite(number.number) ? hx_string(text) : number;
}

// xacro's own tags give an expression a unit.
static hx_value scalar_value(hx_xacro *xacro, const yaml_piece *piece) {
    static const struct {
        const char *tag;
        double size;
    } units[] = {{"!radians", 1},          {"!degrees", HEXA_PI / 180}, {"!meters", 1},
                 {"!millimeters", 0.001},  {"!foot", 0.3048},           {"!inches", 0.0254},
                 {STANDARD_TAG "float", 1}};
    const char *tag = piece->tag;
    for (int i = 0; tag && i < HX_COUNT_OF(units); i++) {
        if (strcmp(tag, units[i].tag) == 0) {
            return hx_float(hx_as_number(xacro, hx_evaluate(xacro, NULL, piece->text)) *
                            units[i].size);
        }
    }
    if (tag && !(hx_text_starts_with(tag, STANDARD_TAG) &&
                 hx_is_among(tag + strlen(STANDARD_TAG), "str int bool null"))) {
        hx_xacro_fail(xacro, "the tag", tag, "is not one that is read");
    }
    bool typed = tag ? strcmp(tag, STANDARD_TAG "str") != 0 : piece->plain;
    return typed ? plain_value(xacro, piece->text) : hx_string(piece->text);
}

// The key "<<" takes in other dicts' entries, under any that the dict has of its own.
static void merge(hx_xacro *xacro, hx_value dict, hx_value others) {
    const hx_items *all = others.kind == HX_LIST ? others.items : &(hx_items){&others, 1, 1};
    for (int i = 0; i < all->count; i++) {
        if (all->at[i].kind != HX_DICT) {
            hx_refuse_value(xacro, all->at[i], "is no mapping, so << cannot merge it");
        }
        const hx_items *entries = all->at[i].items;
        for (int k = 0; k < entries->count; k += 2) {
            if (!hx_dict_find(xacro, dict, entries->at[k])) {
                hx_dict_set(xacro, dict, entries->at[k], entries->at[k + 1]);
            }
        }
    }
}

static hx_value read_node(yaml_reader *in);

static hx_value read_collection(yaml_reader *in, hx_value_kind kind) {
    hx_value made = hx_collection(in->xacro, kind);
    hx_xacro_descend(in->xacro);
    while (in->next->type != YAML_SEQUENCE_END_EVENT && in->next->type != YAML_MAPPING_END_EVENT) {
        hx_value first = read_node(in);
        if (kind == HX_LIST) {
            hx_push(in->xacro, made, first);
        } else if (hx_equal(in->xacro, first, hx_string("<<"))) {
            merge(in->xacro, made, read_node(in));
        } else {
            hx_dict_set(in->xacro, made, first, read_node(in));
        }
    }
    hx_xacro_ascend(in->xacro);
    in->next = in->next->next;
    return made;
}

// An alias shares its anchor's value, so aliases of aliases take no memory.
static hx_value read_node(yaml_reader *in) {
    const yaml_piece *piece = in->next;
    in->next = piece->next;
    in->place->line = piece->line;
    if (piece->type == YAML_ALIAS_EVENT) {
        return hx_subscript(in->xacro, in->anchors, hx_string(piece->anchor));
    }
    hx_value value =
        piece->type == YAML_SCALAR_EVENT
            ? scalar_value(in->xacro, piece)
            : read_collection(in, piece->type == YAML_MAPPING_START_EVENT ? HX_DICT : HX_LIST);
    if (piece->anchor) {
        hx_dict_set(in->xacro, in->anchors, hx_string(piece->anchor), value);
    }
    return value;
}

hx_value hx_load_yaml(hx_xacro *xacro, const char *name) {
    const char *path = NULL;
    hx_xacro_require(xacro, hx_reading_resolve(xacro->reading, xacro->file, name, &path));
    const yaml_piece *document = read_pieces(xacro, &path)->next;
    if (!document || document->type == YAML_STREAM_END_EVENT) {
        return hx_none();
    }
    const hx_xml *user = xacro->at;
    yaml_reader in = {xacro, document->next, hx_collection(xacro, HX_DICT),
                      hx_xacro_allocate(xacro, 1, sizeof(hx_xml))};
    in.place->file = path;
    xacro->at = in.place;
    hx_value value = read_node(&in);
    if (in.next->next->type != YAML_STREAM_END_EVENT) {
        hx_xacro_fail(xacro, "the file", NULL, "holds more than one YAML document");
    }
    xacro->at = user;
    return value;
}

// Parsing an expression, by recursive descent with Python's precedence.
#include <string.h>

#include "base/scalar.h"
#include "io/text.h"
#include "io/xacro/expression.h"

typedef struct parser {
    hx_xacro *xacro;
    const char *source;
    const char *rest;
    hx_token token; // the next
} parser;

static hx_token advance(parser *in) {
    hx_token taken = in->token;
    in->token = hx_next_token(in->xacro, in->source, &in->rest);
    return taken;
}

static _Noreturn void fail_syntax(parser *in) {
    hx_xacro_fail(in->xacro, "the expression", in->source,
                  strcmp(in->token.text, "^") == 0
                      ? "has a ^: write a power with **"
                      : "is malformed, or uses Python that is not read");
}

// `symbols` have spaces between.
static bool sees(const parser *in, const char *symbols) {
    return in->token.kind == HX_TOKEN_SYMBOL && hx_is_among(in->token.text, symbols);
}

static bool takes(parser *in, const char *symbol) {
    return sees(in, symbol) && (advance(in), true);
}

static void expect(parser *in, const char *symbol) {
    if (!takes(in, symbol)) {
        fail_syntax(in);
    }
}

static hx_expression *make(parser *in, hx_expression_kind kind, const char *text,
                           hx_expression *first, hx_expression *second) {
    hx_expression *made = hx_xacro_allocate(in->xacro, 1, sizeof *made);
    *made = (hx_expression){kind, text, .parts = {first, second}};
    return made;
}

static hx_expression *make_valued(parser *in, hx_expression_kind kind, hx_value value,
                                  hx_expression *first) {
    hx_expression *made = make(in, kind, "", first, NULL);
    made->value = value;
    return made;
}

static hx_expression *parse_choice(parser *in);
static hx_expression *parse_or(parser *in);
static hx_expression *parse_signed(parser *in);

static hx_expression *parse_name(parser *in, hx_expression_kind kind, hx_expression *owner) {
    if (in->token.kind != HX_TOKEN_NAME) {
        fail_syntax(in);
    }
    return make(in, kind, advance(in).text, owner, NULL);
}

// A name, or several to unpack each item into.
static hx_expression *parse_target(parser *in) {
    bool bracketed = takes(in, "(");
    hx_expression *first = parse_name(in, HX_NAME, NULL);
    for (hx_expression *last = first; takes(in, ","); last = last->next) {
        last->next = parse_name(in, HX_NAME, NULL);
    }
    if (bracketed) {
        expect(in, ")");
    }
    return first;
}

static hx_expression *parse_comprehension(parser *in, hx_expression *item) {
    hx_expression *made = make(in, HX_COMPREHENSION, "", item, parse_target(in));
    expect(in, "in");
    made->parts[2] = parse_or(in);
    made->parts[3] = takes(in, "if") ? parse_or(in) : NULL;
    return made;
}

static hx_expression *parse_item(parser *in) {
    const char *after = hx_text_skip_blanks(in->rest);
    if (in->token.kind == HX_TOKEN_NAME && after[0] == '=' && after[1] != '=') {
        hx_expression *keyword = parse_name(in, HX_KEYWORD, NULL);
        expect(in, "=");
        keyword->parts[0] = parse_choice(in);
        return keyword;
    }
    return parse_choice(in);
}

// Items with commas between, up to `close`, which is "" for the end. A comprehension counts as one
// item. Sets `commas` and `comprehends` if it met a comma or a comprehension.
static hx_expression *parse_items(parser *in, const char *close, bool *commas, bool *comprehends) {
    hx_expression *first = NULL;
    *commas = *comprehends = false;
    for (hx_expression **next = &first; in->token.kind != HX_TOKEN_END && !sees(in, close);
         next = &(*next)->next) {
        *next = parse_item(in);
        if (!*commas && *close && takes(in, "for")) {
            *next = parse_comprehension(in, *next);
            *comprehends = true;
        }
        if (!takes(in, ",")) {
            break;
        }
        *commas = true;
    }
    if (*close ? !takes(in, close) : in->token.kind != HX_TOKEN_END) {
        fail_syntax(in);
    }
    return first;
}

// What brackets hold: one expression, a comprehension, or a collection of this kind.
static hx_expression *parse_bracketed(parser *in, const char *close, hx_value_kind kind) {
    bool commas;
    bool comprehends;
    hx_expression *items = parse_items(in, close, &commas, &comprehends);
    if (items && !commas && (kind == HX_TUPLE || comprehends)) {
        return items;
    }
    return make_valued(in, HX_COLLECTION, (hx_value){.kind = kind}, items);
}

static hx_expression *parse_atom(parser *in) {
    if (takes(in, "(")) {
        return parse_bracketed(in, ")", HX_TUPLE);
    }
    if (takes(in, "[")) {
        return parse_bracketed(in, "]", HX_LIST);
    }
    return in->token.kind == HX_TOKEN_CONSTANT
               ? make_valued(in, HX_CONSTANT, advance(in).value, NULL)
               : parse_name(in, HX_NAME, NULL);
}

static hx_expression *parse_subscript(parser *in, hx_expression *owner) {
    hx_expression *made =
        make(in, HX_SUBSCRIPT, "", owner, sees(in, ":") ? NULL : parse_choice(in));
    for (int part = 2; part <= 3 && takes(in, ":"); part++) {
        made->kind = HX_SLICE;
        made->parts[part] = sees(in, ": ]") ? NULL : parse_choice(in);
    }
    expect(in, "]");
    return made;
}

static hx_expression *parse_power(parser *in) {
    hx_expression *made = parse_atom(in);
    for (bool commas, comprehends; sees(in, ". [ (");) {
        char opening = advance(in).text[0];
        made = opening == '.' ? parse_name(in, HX_ATTRIBUTE, made)
               : opening == '['
                   ? parse_subscript(in, made)
                   : make(in, HX_CALL, "", made, parse_items(in, ")", &commas, &comprehends));
    }
    return takes(in, "**") ? make(in, HX_OPERATION, "**", made, parse_signed(in)) : made;
}

// A sign multiplies by 1 or -1.
static hx_expression *parse_signed(parser *in) {
    hx_xacro_descend(in->xacro);
    hx_expression *made;
    if (sees(in, "+ -")) {
        hx_value sign = hx_int(in->xacro, advance(in).text[0] == '-' ? -1 : 1);
        made = make(in, HX_OPERATION, "sign", make_valued(in, HX_CONSTANT, sign, NULL),
                    parse_signed(in));
    } else {
        made = parse_power(in);
    }
    hx_xacro_ascend(in->xacro);
    return made;
}

static hx_expression *parse_arithmetic(parser *in, int level) {
    static const char *const levels[] = {"|", "&", "+ -", "* / // %"};
    if (level == HX_COUNT_OF(levels)) {
        return parse_signed(in);
    }
    hx_expression *made = parse_arithmetic(in, level + 1);
    while (sees(in, levels[level])) {
        const char *operation = advance(in).text;
        made = make(in, HX_OPERATION, operation, made, parse_arithmetic(in, level + 1));
    }
    return made;
}

// "a < b < c" is "a < b and b < c".
static hx_expression *parse_comparison(parser *in) {
    hx_expression *left = parse_arithmetic(in, 0);
    hx_expression *all = NULL;
    while (sees(in, "< <= > >= == != in not is")) {
        bool negated = takes(in, "not");
        if (negated && !sees(in, "in")) {
            fail_syntax(in);
        }
        const char *operation = advance(in).text;
        negated = negated || (strcmp(operation, "is") == 0 && takes(in, "not"));
        hx_expression *right = parse_arithmetic(in, 0);
        hx_expression *test = make(in, HX_OPERATION, operation, left, right);
        test = negated ? make(in, HX_NOT, "", test, NULL) : test;
        all = all ? make(in, HX_AND, "", all, test) : test;
        left = right;
    }
    return all ? all : left;
}

static hx_expression *parse_not(parser *in) {
    int nots = 0;
    while (takes(in, "not")) {
        nots++;
    }
    hx_expression *made = parse_comparison(in);
    for (; nots > 0; nots--) {
        made = make(in, HX_NOT, "", made, NULL);
    }
    return made;
}

static hx_expression *parse_and(parser *in) {
    hx_expression *made = parse_not(in);
    while (takes(in, "and")) {
        made = make(in, HX_AND, "", made, parse_not(in));
    }
    return made;
}

static hx_expression *parse_or(parser *in) {
    hx_expression *made = parse_and(in);
    while (takes(in, "or")) {
        made = make(in, HX_OR, "", made, parse_and(in));
    }
    return made;
}

// A bracket takes a dozen frames of the stack, so it counts as two levels.
static hx_expression *parse_choice(parser *in) {
    hx_xacro_descend(in->xacro);
    hx_expression *made = parse_or(in);
    if (takes(in, "if")) {
        made = make(in, HX_CHOICE, "", made, parse_or(in));
        expect(in, "else");
        made->parts[2] = parse_choice(in);
    }
    hx_xacro_ascend(in->xacro);
    return made;
}

const hx_expression *hx_parse_expression(hx_xacro *xacro, const char *source) {
    parser in = {.xacro = xacro, .source = source, .rest = source};
    advance(&in);
    if (in.token.kind == HX_TOKEN_END) {
        fail_syntax(&in);
    }
    return parse_bracketed(&in, "", HX_TUPLE);
}

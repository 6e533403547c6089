// An expression's tokens, and its tree.
#ifndef HEXA_IO_XACRO_EXPRESSION_H
#define HEXA_IO_XACRO_EXPRESSION_H

#include "io/xacro/value.h"

typedef enum hx_token_kind {
    HX_TOKEN_END,
    HX_TOKEN_CONSTANT,
    HX_TOKEN_NAME,
    HX_TOKEN_SYMBOL // an operator, a bracket or a keyword
} hx_token_kind;

typedef struct hx_token {
    hx_token_kind kind;
    const char *text; // of a name or a symbol
    hx_value value;   // of a constant
} hx_token;

// Takes the token that starts `*rest`, a place in `source`.
hx_token hx_next_token(hx_xacro *xacro, const char *source, const char **rest);

// Whether an expression could spell it.
bool hx_is_name(const char *text);

// What each kind keeps in `parts`. Lists are linked through `next`.
typedef enum hx_expression_kind {
    HX_CONSTANT,
    HX_NAME,
    HX_COLLECTION,    // a list of items, for a collection of `value`'s kind
    HX_COMPREHENSION, // the item, the target, what it runs over, and any condition
    HX_ATTRIBUTE,     // the owner
    HX_SUBSCRIPT,     // the collection and the key
    HX_SLICE,         // the sequence, and three bounds that may be null
    HX_CALL,          // the function, and a list of arguments
    HX_KEYWORD,       // the argument's value
    HX_OPERATION,     // two operands
    HX_AND,           // likewise
    HX_OR,            // likewise
    HX_NOT,           // one
    HX_CHOICE         // the value if true, the condition, and the value if false
} hx_expression_kind;

typedef struct hx_expression {
    hx_expression_kind kind;
    const char *text; // a name or an operator
    hx_value value;
    struct hx_expression *parts[4];
    struct hx_expression *next;
} hx_expression;

const hx_expression *hx_parse_expression(hx_xacro *xacro, const char *source);

#endif

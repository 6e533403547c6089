// Cutting an expression into tokens.
#include <string.h>

#include "io/number.h"
#include "io/text.h"
#include "io/xacro/expression.h"

#define KEYWORDS "and or not in is if else for lambda import class def while return"

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static size_t name_length(const char *text) {
    size_t length = 0;
    for (unsigned char c; (c = (unsigned char)text[length]); length++) {
        bool letter = c == '_' || (c >= 0x80 && !hx_text_blank_length(text + length)) ||
                      ((c | 0x20U) >= 'a' && (c | 0x20U) <= 'z');
        if (!letter && !(length > 0 && is_digit(text[length]))) {
            break;
        }
    }
    return length;
}

bool hx_is_name(const char *text) {
    return *text && !text[name_length(text)] && !hx_is_among(text, KEYWORDS " True False None");
}

static hx_token constant(hx_value value) {
    return (hx_token){HX_TOKEN_CONSTANT, "", value};
}

static hx_token read_number(hx_xacro *xacro, const char **rest) {
    const char *start = *rest;
    double number = 0;
    *rest = hx_number_scan(start, &number);
    bool whole = start + strspn(start, "0123456789") == *rest;
    return constant(whole ? hx_int(xacro, number) : hx_float(number));
}

static hx_token read_string(hx_xacro *xacro, const char *source, const char **rest) {
    static const char escapes[] = "nt\\'\"";
    static const char meanings[] = "\n\t\\'\"";
    hx_string_builder text = {0};
    const char *at = *rest + 1;
    for (; *at != **rest; at++) {
        if (!*at) {
            hx_xacro_fail(xacro, "the expression", source, "has a string with no closing quote");
        }
        const char *escape = at[0] == '\\' && at[1] ? strchr(escapes, at[1]) : NULL;
        hx_builder_append(xacro, &text, escape ? &meanings[escape - escapes] : at, 1);
        at += escape != NULL;
    }
    *rest = at + 1;
    return constant(hx_string(hx_builder_text(&text)));
}

static hx_token read_word(hx_xacro *xacro, const char *word) {
    if (hx_is_among(word, "True False None")) {
        return constant(word[0] == 'N' ? hx_none() : hx_bool(word[0] == 'T'));
    }
    if (strncmp(word, "__", 2) == 0) {
        hx_xacro_fail(xacro, "the name", word, "is Python's own, and no Python is run");
    }
    return (hx_token){hx_is_among(word, KEYWORDS) ? HX_TOKEN_SYMBOL : HX_TOKEN_NAME, word,
                      hx_none()};
}

hx_token hx_next_token(hx_xacro *xacro, const char *source, const char **rest) {
    const size_t cost = 30; // steps, with its parsing
    hx_xacro_count_steps(xacro, cost);
    const char *at = *rest = hx_text_skip_blanks(*rest);
    if (!*at) {
        return (hx_token){HX_TOKEN_END, "", hx_none()};
    }
    if (is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]))) {
        return read_number(xacro, rest);
    }
    *rest += at[0] == 'u' && (at[1] == '\'' || at[1] == '"'); // Python 2's mark of Unicode
    if (**rest == '\'' || **rest == '"') {
        return read_string(xacro, source, rest);
    }
    size_t length = name_length(at);
    if (length > 0) {
        *rest += length;
        return read_word(xacro, hx_xacro_copy(xacro, at, length));
    }
    length = hx_is_among((const char[]){at[0], at[1], '\0'}, "** // == != <= >=") ? 2 : 1;
    *rest += length;
    return (hx_token){HX_TOKEN_SYMBOL, hx_xacro_copy(xacro, at, length), hx_none()};
}

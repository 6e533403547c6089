#include "io/route/csv.h"

#include <string.h>

#include "base/scalar.h"
#include "io/number.h"
#include "io/text.h"

#define LONGEST_QUOTE 4096 // bytes; a quote that does not close sooner is just a character
#define DIGITS "0123456789"

static bool ends_line(char c) {
    return c == '\n' || c == '\0';
}

static size_t padding(const char *text, char delimiter) {
    return *text == '\n' || (*text == delimiter && delimiter != ' ') ? 0
                                                                     : hx_text_blank_length(text);
}

static const char *skip_padding(const char *text, char delimiter) {
    while (padding(text, delimiter)) {
        text += padding(text, delimiter);
    }
    return text;
}

static bool ends_cell(const char *text, char delimiter) {
    return ends_line(*text) || *text == delimiter ||
           (delimiter == ' ' && hx_text_blank_length(text));
}

// The quote that closes a cell, or null.
static const char *closing_quote(const char *open, char delimiter) {
    for (const char *c = open + 1; *c && c - open < LONGEST_QUOTE; c++) {
        if (*c == *open && c[1] == *open) {
            c++;
        } else if (*c == *open) {
            bool last =
                ends_cell(c + 1, delimiter) || ends_cell(skip_padding(c + 1, delimiter), delimiter);
            return last ? c : NULL;
        } else if (*c == '\n' && *open == '\'') {
            break;
        }
    }
    return NULL;
}

// A spreadsheet's error values start with # too, and must not pass for comments.
static size_t comment_mark(const char *text) {
    static const char *const errors[] = {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NAME?"};
    for (int i = 0; *text == '#' && i < HX_COUNT_OF(errors); i++) {
        if (hx_text_starts_with(text, errors[i])) {
            return 0;
        }
    }
    bool marked = *text == '#' || *text == '%' || (text[0] == '/' && text[1] == '/') ||
                  strncmp(text, "```", 3) == 0;
    return marked ? strspn(text, "#%/`") : 0;
}

static hx_csv_cell read_bare(hx_csv_cursor *cursor) {
    const char *start = cursor->next;
    const char *end = start;
    const char *c = start;
    while (!ends_cell(c, cursor->delimiter)) {
        size_t blank = hx_text_blank_length(c);
        c += blank ? blank : 1;
        end = blank ? end : c;
    }
    cursor->next = c;
    return (hx_csv_cell){start, (size_t)(end - start), false};
}

static hx_csv_cell read_cell(hx_csv_cursor *cursor, bool may_span_lines) {
    const char *open = cursor->next = skip_padding(cursor->next, cursor->delimiter);
    const char *close =
        *open == '"' || *open == '\'' ? closing_quote(open, cursor->delimiter) : NULL;
    long breaks = 0;
    for (const char *c = open; close && c < close; c++) {
        breaks += *c == '\n';
    }
    if (!close || (breaks > 0 && !may_span_lines)) {
        return read_bare(cursor);
    }
    cursor->line += breaks;
    cursor->next = skip_padding(close + 1, cursor->delimiter);
    const char *start = hx_text_skip_blanks(open + 1);
    return (hx_csv_cell){start, (size_t)(close - start), true};
}

bool hx_csv_next(hx_csv_cursor *cursor, hx_csv_row *row) {
    if (!*cursor->next) {
        return false;
    }
    const char *first = skip_padding(cursor->next, ' ');
    size_t mark = comment_mark(first);
    cursor->next = mark > 0 ? first + mark : cursor->next;
    row->comment = mark > 0 || (*first == '"' && comment_mark(first + 1) > 0);
    row->line = cursor->line;
    row->count = 0;
    row->width = 1;
    for (int column = 0; !ends_line(*cursor->next); column++) {
        hx_csv_cell cell = read_cell(cursor, mark == 0);
        if (column < HX_CSV_MAX_CELLS) {
            row->cells[column] = cell;
        }
        row->count = cell.length > 0 ? column + 1 : row->count;
        row->width = column + 1 + (*cursor->next == cursor->delimiter);
        cursor->next += *cursor->next == cursor->delimiter;
    }
    cursor->next += *cursor->next == '\n';
    cursor->line++;
    return true;
}

bool hx_csv_next_filled(hx_csv_cursor *cursor, hx_csv_row *row) {
    while (hx_csv_next(cursor, row)) {
        if (row->count > 0 && !row->comment) {
            return true;
        }
    }
    return false;
}

hx_csv_text hx_csv_text_at(const hx_csv_row *row, int column) {
    hx_csv_text copy = {{0}};
    if (column < 0 || column >= row->count || column >= HX_CSV_MAX_CELLS) {
        return copy;
    }
    const hx_csv_cell *cell = &row->cells[column];
    for (size_t from = 0, to = 0; from < cell->length && to + 1 < sizeof copy.text; from++) {
        copy.text[to++] = cell->start[from];
        from += cell->quoted && cell->start[from] == '"' && cell->start[from + 1] == '"';
    }
    return copy;
}

static size_t thousands_mark(const char *text, char decimal) {
    static const char *const marks[] = {",",           ".", " ", "'", "\xC2\xA0", "\xE2\x80\xAF",
                                        "\xE2\x80\x99"};
    for (int i = 0; *text != decimal && i < HX_COUNT_OF(marks); i++) {
        size_t length = strlen(marks[i]);
        if (strncmp(text, marks[i], length) == 0 && strspn(text + length, DIGITS) == 3) {
            return length;
        }
    }
    return 0;
}

// The last point or comma. One that occurs twice separates thousands, and gives 0.
static char decimal_mark(const char *text) {
    const char *last = NULL;
    for (const char *c = strpbrk(text, ".,"); c; c = strpbrk(c + 1, ".,")) {
        last = c;
    }
    return (char)(last && strchr(text, *last) == last ? *last : 0);
}

// Copies the digits before the decimal mark, and returns what follows them.
static const char *copy_whole_part(const char *from, char **to, hx_csv_number *number) {
    size_t digits = strspn(from, DIGITS);
    bool may_group = digits >= 1 && digits <= 3 && *from != '0';
    number->ambiguous = may_group && number->mark && from[digits] == number->mark &&
                        strspn(from + digits + 1, DIGITS) == 3 && !from[digits + 4];
    while (digits > 0) {
        *to = (char *)memcpy(*to, from, digits) + digits;
        from += digits;
        size_t mark = may_group ? thousands_mark(from, number->mark) : 0;
        from += mark;
        digits = mark > 0 ? 3 : 0;
    }
    return from;
}

bool hx_csv_number_at(const hx_csv_row *row, int column, hx_csv_number *number) {
    static const char minus_sign[] = "\xE2\x88\x92";
    hx_csv_text cell = hx_csv_text_at(row, column);
    if (strlen(cell.text) + 1 == sizeof cell.text) {
        return false;
    }
    const char *from = hx_text_trim(cell.text);
    char plain[sizeof cell.text];
    char *to = plain;
    if (hx_text_starts_with(from, minus_sign)) {
        from += strlen(minus_sign);
        *to++ = '-';
    } else if (*from == '-' || *from == '+') {
        *to++ = *from++;
    }
    number->mark = decimal_mark(from);
    from = copy_whole_part(from, &to, number);
    memcpy(to, from, strlen(from) + 1);
    if (*to == ',' && strspn(to + 1, DIGITS) > 0) {
        *to = '.';
    }
    return hx_number_parse(plain, &number->value);
}

bool hx_csv_is_number(const hx_csv_row *row, int column) {
    hx_csv_number number;
    return hx_csv_number_at(row, column, &number);
}

// A cause as a sentence. It is a unit of its own so that firmware links no printf.
#include "base/error.h"

#include <stdio.h>

typedef struct sentence {
    char *text;
    size_t size;
    size_t length;
} sentence;

// Text from a file may hold line breaks, and a message is one line.
static void append(sentence *line, const char *text) {
    for (; *text && line->length + 1 < line->size; text++) {
        line->text[line->length++] = (char)((unsigned char)*text < ' ' ? ' ' : *text);
    }
    line->text[line->length] = '\0';
}

static void append_number(sentence *line, const char *before, double number, const char *after) {
    char digits[32];
    (void)snprintf(digits, sizeof digits, "%.10g", number);
    append(line, before);
    append(line, digits);
    append(line, after);
}

static void append_place(sentence *line, const hexa_error *error) {
    append(line, error->file);
    if (error->line > 0) {
        append_number(line, error->file[0] ? ":" : "line ", (double)error->line, "");
    }
    append(line, line->length > 0 ? ": " : "");
    if (error->macro[0]) {
        append(line, "in macro ");
        append(line, error->macro);
        append(line, ": ");
    }
}

static void append_subject(sentence *line, const hexa_error *error) {
    size_t start = line->length;
    append(line, error->field ? error->field : "");
    if (error->index >= 0) {
        append_number(line, "[", (double)error->index, "]");
    }
    if (error->name[0]) {
        append(line, line->length > start ? " \"" : "\"");
        append(line, error->name);
        append(line, "\"");
    }
    append(line, line->length > start ? " " : "");
}

const char *hexa_error_format(const hexa_error *error, char *text, size_t size) {
    if (!text || size == 0) {
        return "";
    }
    sentence line = {text, size, 0};
    text[0] = '\0';
    if (!error || error->status == HEXA_OK) {
        append(&line, "no error");
        return text;
    }
    append_place(&line, error);
    append_subject(&line, error);
    append(&line, error->reason ? error->reason : "failed");
    if (error->has_value) {
        append_number(&line, " (got ", error->value, ")");
    }
    return text;
}

const char *hexa_error_message(void) {
    static HX_THREAD_LOCAL char text[1024];
    return hexa_error_format(hexa_error_last(), text, sizeof text);
}

#include "io/keyfile.h"

#include <string.h>

#include "base/check.h"
#include "io/file.h"
#include "io/number.h"
#include "io/text.h"

hexa_status hx_key_fail(const hx_key_line *line, const char *reason) {
    return hx_with_name(hx_fail(HEXA_ERROR_FORMAT, "key", reason), line->key);
}

static hexa_status fail_value(const char *text, const char *reason) {
    return hx_with_name(hx_fail(HEXA_ERROR_FORMAT, "value", reason), text);
}

hexa_status hx_key_number(const hx_key_line *line, int index, double *value) {
    if (index >= line->count) {
        return hx_key_fail(line, "has too few values");
    }
    const char *text = line->values[index];
    double number = 0;
    if (!hx_number_parse(text, &number) || isnan(number)) {
        return fail_value(text, strchr(text, ',') ? "is not a number: write a decimal point, and "
                                                    "part values with spaces"
                                                  : "is not a number");
    }
    *value = number;
    return HEXA_OK;
}

hexa_status hx_key_integer(const hx_key_line *line, int index, int *value) {
    double number = 0;
    HX_TRY(hx_key_number(line, index, &number));
    if (number != floor(number) || fabs(number) > 1e9) {
        return fail_value(line->values[index], "is not a whole number within a billion");
    }
    *value = (int)number;
    return HEXA_OK;
}

hexa_status hx_key_numbers(const hx_key_line *line, double *values, int count) {
    for (int i = 0; i < count; i++) {
        HX_TRY(hx_key_number(line, i, &values[i]));
    }
    return line->count > count ? hx_key_fail(line, "has too many values") : HEXA_OK;
}

void hx_key_write(hx_buffer *text, const char *key, const double *values, int count) {
    hx_buffer_text(text, key);
    for (int i = 0; i < count; i++) {
        hx_buffer_text(text, " ");
        hx_buffer_number(text, values[i]);
    }
    hx_buffer_text(text, "\n");
}

// A line with nothing on it gets a null key.
static hexa_status split(char *text, hx_key_line *line) {
    text[strcspn(text, "#")] = '\0';
    line->key = hx_text_next_word(&text);
    for (const char *word; (word = hx_text_next_word(&text));) {
        if (line->count == HX_MAX_KEY_VALUES) {
            return hx_key_fail(line, "has too many values");
        }
        line->values[line->count++] = word;
    }
    return HEXA_OK;
}

static hexa_status fail_heading(const hx_keyfile_format *format) {
    hexa_status status =
        hx_fail(HEXA_ERROR_FORMAT, "the word", "and a version must make up the first line");
    return hx_with_name(status, format->name);
}

static hexa_status check_heading(const hx_keyfile_format *format, const hx_key_line *line) {
    if (!hx_text_same(line->key, format->name) || line->count != 1) {
        return fail_heading(format);
    }
    int version = 0;
    HX_TRY(hx_key_integer(line, 0, &version));
    if (version < 1 || version > format->version) {
        return hx_fail_value(HEXA_ERROR_FORMAT, "version", "is not one that this libhexa reads",
                             version);
    }
    return HEXA_OK;
}

static hexa_status take_lines(const hx_keyfile_format *format, hx_lines *lines, void *context) {
    bool headed = false;
    for (char *text; (text = hx_lines_next(lines));) {
        hx_key_line line = {.number = lines->number};
        HX_TRY(split(text, &line));
        if (line.key) {
            HX_TRY(headed ? format->take(context, &line) : check_heading(format, &line));
            headed = true;
        }
    }
    return headed ? HEXA_OK : fail_heading(format);
}

static size_t size_limit(const hx_keyfile_format *format) {
    return format->most_bytes > 0 ? format->most_bytes : HX_MAX_KEYFILE_BYTES;
}

hexa_status hx_keyfile_parse(const hx_keyfile_format *format, const void *bytes, size_t size,
                             const char *name, void *context) {
    HX_TRY(hx_check_file_size(name, size, size_limit(format)));
    hx_buffer text = {0};
    HX_TRY(hx_text_decode(bytes, size, name, &text));
    hx_lines lines = {text.data, 0};
    hexa_status status = take_lines(format, &lines, context);
    hx_buffer_free(&text);
    return hx_in_file(status, name, lines.number);
}

hexa_status hx_keyfile_read(const hx_keyfile_format *format, const char *path, void *context) {
    hx_buffer bytes = {0};
    HX_TRY(hx_file_read(path, size_limit(format), &bytes));
    hexa_status status = hx_keyfile_parse(format, bytes.data, bytes.size, path, context);
    hx_buffer_free(&bytes);
    return status;
}

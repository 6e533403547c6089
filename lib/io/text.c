#include "io/text.h"

#include <string.h>

#include "base/check.h"

typedef enum encoding {
    UTF8,
    LATIN1,
    UTF16_LITTLE,
    UTF16_BIG
} encoding;

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    REPLACEMENT = 0xFFFD,
    NO_CHARACTER = 0x110000
};

typedef struct decoder {
    const unsigned char *next;
    const unsigned char *end;
    encoding encoding;
} decoder;

static bool is_surrogate(uint32_t code) {
    return code >= 0xD800 && code <= 0xDFFF;
}

static uint32_t next_utf8(decoder *in) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    uint32_t lead = *in->next++;
    if (lead < 0x80) {
        return lead;
    }
    unsigned more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    uint32_t code = lead & (0x3FU >> more);
    for (unsigned i = 0; i < more; i++) {
        if (in->next == in->end || (*in->next & 0xC0U) != 0x80) {
            return NO_CHARACTER;
        }
        code = code << 6U | (*in->next++ & 0x3FU);
    }
    bool valid = lead >= 0xC0 && lead < 0xF8 && code >= smallest[more] && !is_surrogate(code);
    return valid && code < NO_CHARACTER ? code : NO_CHARACTER;
}

static uint32_t next_unit(decoder *in) {
    if (in->end - in->next < 2) {
        in->next = in->end;
        return REPLACEMENT;
    }
    uint32_t first = *in->next++;
    uint32_t second = *in->next++;
    return in->encoding == UTF16_BIG ? first << 8U | second : second << 8U | first;
}

static uint32_t next_utf16(decoder *in) {
    uint32_t high = next_unit(in);
    if (!is_surrogate(high)) {
        return high;
    }
    decoder ahead = *in;
    uint32_t low = next_unit(&ahead);
    if (high >= 0xDC00 || low < 0xDC00 || low > 0xDFFF) {
        return REPLACEMENT;
    }
    *in = ahead;
    return 0x10000 + ((high - 0xD800) << 10U) + (low - 0xDC00);
}

static uint32_t next_character(decoder *in) {
    if (in->encoding == LATIN1) {
        return *in->next++;
    }
    return in->encoding == UTF8 ? next_utf8(in) : next_utf16(in);
}

bool hx_text_is_utf8(const void *bytes, size_t size) {
    for (decoder in = {bytes, (const unsigned char *)bytes + size, UTF8}; in.next < in.end;) {
        if (next_utf8(&in) == NO_CHARACTER) {
            return false;
        }
    }
    return true;
}

// Every format read here starts with an ASCII character, so UTF-16 shows even with no BOM.
static encoding detect(const unsigned char *bytes, size_t size) {
    if (size >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] && !bytes[1]))) {
        return UTF16_LITTLE;
    }
    if (size >= 2 && ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (!bytes[0] && bytes[1]))) {
        return UTF16_BIG;
    }
    return hx_text_is_utf8(bytes, size) ? UTF8 : LATIN1;
}

size_t hx_text_encode(uint32_t code, char bytes[4]) {
    static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    bytes[0] = (char)(leads[more] | code >> (6 * more));
    for (unsigned i = 1; i <= more; i++) {
        bytes[i] = (char)(0x80U | (code >> (6 * (more - i)) & 0x3FU));
    }
    return more + 1;
}

static void append_utf8(hx_buffer *text, uint32_t code) {
    char bytes[4];
    hx_buffer_append(text, bytes, hx_text_encode(code, bytes));
}

static hexa_status transcode(decoder in, const char *name, hx_buffer *text) {
    long line = 1;
    for (uint32_t previous = 0; in.next < in.end;) {
        uint32_t code = next_character(&in);
        if (code == 0) {
            return hx_in_file(hx_fail(HEXA_ERROR_FORMAT, "", "is not text: it holds a zero byte"),
                              name, line);
        }
        if (code == '\r' || (code == '\n' && previous != '\r')) {
            append_utf8(text, '\n');
            line++;
        } else if (code != '\n' && code != BYTE_ORDER_MARK) {
            append_utf8(text, code);
        }
        previous = code;
    }
    return hx_buffer_status(text);
}

hexa_status hx_text_decode(const void *bytes, size_t size, const char *name, hx_buffer *text) {
    HX_REQUIRE(bytes);
    const unsigned char *start = bytes;
    size_t mark = size >= 3 && memcmp(start, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    hx_buffer_text(text, "");
    decoder in = {start + mark, start + size, detect(start + mark, size - mark)};
    hexa_status status = transcode(in, name, text);
    if (status != HEXA_OK) {
        hx_buffer_free(text);
    }
    return status;
}

char *hx_lines_next(hx_lines *lines) {
    char *line = lines->rest;
    if (!line || !*line) {
        return NULL;
    }
    lines->rest = line + strcspn(line, "\n");
    if (*lines->rest) {
        *lines->rest++ = '\0';
    }
    lines->number++;
    return hx_text_trim(line);
}

size_t hx_text_blank_length(const char *text) {
    if (*text == ' ' || (*text >= '\t' && *text <= '\r')) {
        return 1;
    }
    return text[0] == '\xC2' && text[1] == '\xA0' ? 2 : 0;
}

const char *hx_text_skip_blanks(const char *text) {
    while (hx_text_blank_length(text)) {
        text += hx_text_blank_length(text);
    }
    return text;
}

char *hx_text_next_word(char **rest) {
    char *word = *rest + (hx_text_skip_blanks(*rest) - *rest);
    char *end = word;
    while (*end && !hx_text_blank_length(end)) {
        end++;
    }
    *rest = end + hx_text_blank_length(end);
    *end = '\0';
    return *word ? word : NULL;
}

char *hx_text_trim(char *text) {
    char *start = text + (hx_text_skip_blanks(text) - text);
    char *end = start;
    for (char *c = start; *c;) {
        size_t blank = hx_text_blank_length(c);
        c += blank ? blank : 1;
        end = blank ? end : c;
    }
    *end = '\0';
    return start;
}

static int lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool hx_text_starts_with(const char *text, const char *prefix) {
    for (; *prefix; text++, prefix++) {
        if (lower_case(*text) != lower_case(*prefix)) {
            return false;
        }
    }
    return true;
}

bool hx_text_same(const char *a, const char *b) {
    return hx_text_starts_with(a, b) && strlen(a) == strlen(b);
}

bool hx_text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text);
    return length >= strlen(suffix) && hx_text_same(text + length - strlen(suffix), suffix);
}

#define LETTERS "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

hexa_status hx_check_identifier(const char *field, const char *name) {
    if (!name) {
        return hx_fail(HEXA_ERROR_ARGUMENT, field, "must not be null");
    }
    if (strspn(name, LETTERS) == 0 || name[strspn(name, LETTERS "0123456789")]) {
        return hx_with_name(hx_fail(HEXA_ERROR_ARGUMENT, field, "must be a C identifier"), name);
    }
    return HEXA_OK;
}

bool hx_is_among(const char *word, const char *words) {
    size_t length = strlen(word);
    for (size_t span; *words; words += span + (words[span] == ' ')) {
        span = strcspn(words, " ");
        if (span == length && strncmp(words, word, length) == 0) {
            return true;
        }
    }
    return false;
}

#include "io/route/markup.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/scalar.h"
#include "io/text.h"

#define BLANKS " \t\n"
#define CDATA "<![CDATA["

static void move_to(hx_markup *cursor, const char *place) {
    for (; cursor->next < place; cursor->next++) {
        cursor->line += *cursor->next == '\n';
    }
}

// The bracket that closes what starts here, or null.
static const char *find_end(const char *start) {
    if (hx_text_starts_with(start, "<!--") || hx_text_starts_with(start, CDATA)) {
        const char *end = strstr(start + 2, start[2] == '-' ? "-->" : "]]>");
        return end ? end + 2 : NULL;
    }
    const char *c = strpbrk(start + 1, "<>\"'");
    while (c && (*c == '"' || *c == '\'')) {
        c = strchr(c + 1, *c);
        c = c ? strpbrk(c + 1, "<>\"'") : NULL;
    }
    return c && *c == '>' ? c : NULL;
}

static hx_csv_text copy_text(const char *start, size_t length) {
    hx_csv_text copy = {{0}};
    memcpy(copy.text, start, length < sizeof copy.text ? length : sizeof copy.text - 1);
    return copy;
}

static hx_tag read_tag(const char *start, const char *end, long line) {
    bool opens = start[1] != '/';
    const char *name = start + (opens ? 1 : 2);
    const char *after = name + strcspn(name, BLANKS "/>");
    const char *colon = memchr(name, ':', (size_t)(after - name));
    name = colon ? colon + 1 : name;
    return (hx_tag){
        copy_text(name, (size_t)(after - name)), after, end, opens, !opens || end[-1] == '/', line};
}

hexa_status hx_markup_next(hx_markup *cursor, hx_tag *tag) {
    for (const char *start; (start = strchr(cursor->next, '<'));) {
        move_to(cursor, start);
        long line = cursor->line;
        const char *end = find_end(start);
        if (!end) {
            return hx_in_file(
                hx_fail(HEXA_ERROR_FORMAT, "", "has a tag that is cut short or malformed"), NULL,
                line);
        }
        move_to(cursor, end + 1);
        if (start[1] != '!' && start[1] != '?') {
            *tag = read_tag(start, end, line);
            return HEXA_OK;
        }
    }
    *tag = (hx_tag){.line = cursor->line};
    return HEXA_OK;
}

bool hx_tag_attribute(const hx_tag *tag, const char *name, hx_csv_text *value) {
    for (const char *c = tag->attributes; c < tag->end;) {
        c += strspn(c, BLANKS);
        const char *open = c + strcspn(c, "\"'>");
        const char *close = *open == '"' || *open == '\'' ? strchr(open + 1, *open) : NULL;
        if (!close) {
            break;
        }
        if (strcspn(c, BLANKS "=") == strlen(name) && strncmp(c, name, strlen(name)) == 0) {
            *value = copy_text(open + 1, (size_t)(close - open - 1));
            return true;
        }
        c = close + 1;
    }
    return false;
}

// The character that a reference at `*from` stands for, which is then passed. Otherwise 0.
static unsigned long read_reference(const char **from) {
    static const char *const names[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    for (int i = 0; i < HX_COUNT_OF(names); i++) {
        if (hx_text_starts_with(*from, names[i])) {
            *from += strlen(names[i]);
            return (unsigned char)"&<>\"'"[i];
        }
    }
    if (!hx_text_starts_with(*from, "&#")) {
        return 0;
    }
    char *end = NULL;
    bool hex = (*from)[2] == 'x';
    unsigned long code = strtoul(*from + 2 + hex, &end, hex ? 16 : 10);
    bool valid = *end == ';' && code > 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    *from = valid ? end + 1 : *from;
    return valid ? code : 0;
}

hx_csv_text hx_tag_text(const hx_tag *tag) {
    const char *from = tag->end + 1 + strspn(tag->end + 1, BLANKS);
    hx_csv_text copy = {{0}};
    if (!tag->closes && hx_text_starts_with(from, CDATA) && strstr(from, "]]>")) {
        from += strlen(CDATA);
        return copy_text(from, (size_t)(strstr(from, "]]>") - from));
    }
    for (size_t length = 0;
         !tag->closes && *from && *from != '<' && length + 4 < sizeof copy.text;) {
        unsigned long code = read_reference(&from);
        if (code > 0) {
            length += hx_text_encode((uint32_t)code, copy.text + length);
        } else {
            copy.text[length++] = *from++;
        }
    }
    return copy;
}

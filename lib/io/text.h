// Text as editors save it, and its lines and words. Nothing here depends on the locale.
#ifndef HEXA_IO_TEXT_H
#define HEXA_IO_TEXT_H

#include "io/buffer.h"

// Fills an empty buffer with UTF-8 that has no BOM and only \n line ends; it stays empty on
// failure. Takes UTF-8, UTF-16 of either order with or without a BOM, and otherwise Latin-1.
// Refuses a zero character. `name` stands for the file in an error.
hexa_status hx_text_decode(const void *bytes, size_t size, const char *name, hx_buffer *text);

// Writes one character as UTF-8, and returns how many bytes that took.
size_t hx_text_encode(uint32_t code, char bytes[4]);

bool hx_text_is_utf8(const void *bytes, size_t size);

// Walks decoded text, cutting it up in place. Start from {text.data}.
typedef struct hx_lines {
    char *rest;
    long number; // of the line last returned, from 1
} hx_lines;

// The next line, trimmed, or null at the end.
char *hx_lines_next(hx_lines *lines);

// Cuts the next run of non-blanks from `*rest`, or returns null if none is left.
char *hx_text_next_word(char **rest);

// The length in bytes of the blank (ASCII, or a no-break space) that starts `text`, or 0.
size_t hx_text_blank_length(const char *text);

const char *hx_text_skip_blanks(const char *text);

// Cuts blanks from both ends, in place.
char *hx_text_trim(char *text);

// These three ignore the case of ASCII letters.
bool hx_text_starts_with(const char *text, const char *prefix);
bool hx_text_ends_with(const char *text, const char *suffix);
bool hx_text_same(const char *a, const char *b);

// Whether `word` is among the `words`, which have spaces between.
bool hx_is_among(const char *word, const char *words);

// Refuses a name that C source cannot use.
hexa_status hx_check_identifier(const char *field, const char *name);

#endif

// Numbers as text, the same under any locale.
#ifndef HEXA_IO_NUMBER_H
#define HEXA_IO_NUMBER_H

#include <stdbool.h>

// Reads a decimal number, "inf", "infinity" or "nan" (in any case, with any sign) from the very
// start of `text`. Returns where it ends, or null if there is none. Callers refuse what is not
// finite.
const char *hx_number_scan(const char *text, double *value);

// Whether the whole of `text` is one such number.
bool hx_number_parse(const char *text, double *value);

typedef struct hx_number_text {
    char text[32];
} hx_number_text;

// The shortest of 15, 16 and 17 digits that reads back as `value`.
hx_number_text hx_number_format(double value);

// As printf's %e, %f or %g with a `precision` of up to 17. A number of over 31 characters is cut.
hx_number_text hx_number_format_as(double value, char conversion, int precision);

#endif

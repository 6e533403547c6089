// The locale decides only what the decimal point looks like. So strtod is given digits and an
// exponent with no point, and whatever point printf writes is replaced.
#include "io/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "io/text.h"

enum {
    MAX_DIGITS = 60,
    MAX_EXPONENT = 100000000
};

// The value is digits * 10^exponent.
typedef struct decimal {
    char digits[MAX_DIGITS + 24];
    int count;
    long exponent;
} decimal;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static const char *scan_sign(const char *text, int *sign) {
    *sign = *text == '-' ? -1 : 1;
    return *text == '-' || *text == '+' ? text + 1 : text;
}

static const char *scan_digits(const char *text, bool fraction, decimal *number) {
    for (; is_digit(*text); text++) {
        bool kept = number->count < MAX_DIGITS;
        if (kept && (number->count > 0 || *text != '0')) {
            number->digits[number->count++] = *text;
        }
        number->exponent += (kept ? 0 : 1) - (fraction ? 1 : 0);
    }
    return text;
}

static const char *scan_exponent(const char *text, decimal *number) {
    if (*text != 'e' && *text != 'E') {
        return text;
    }
    int sign;
    const char *digit = scan_sign(text + 1, &sign);
    if (!is_digit(*digit)) {
        return text;
    }
    long exponent = 0;
    for (; is_digit(*digit); digit++) {
        exponent = exponent < MAX_EXPONENT ? exponent * 10 + (*digit - '0') : exponent;
    }
    number->exponent += sign * exponent;
    return digit;
}

static const char *scan_decimal(const char *text, double *value) {
    if (!is_digit(text[0]) && !(text[0] == '.' && is_digit(text[1]))) {
        return NULL;
    }
    decimal number = {.count = 0};
    const char *end = scan_digits(text, false, &number);
    if (*end == '.') {
        end = scan_digits(end + 1, true, &number);
    }
    end = scan_exponent(end, &number);
    (void)snprintf(number.digits + number.count, sizeof number.digits - (size_t)number.count,
                   "e%ld", number.exponent);
    *value = number.count > 0 ? strtod(number.digits, NULL) : 0;
    return end;
}

static const char *scan_special(const char *text, double *value) {
    if (hx_text_starts_with(text, "inf")) {
        *value = HUGE_VAL;
        return text + (hx_text_starts_with(text, "infinity") ? 8 : 3);
    }
    if (hx_text_starts_with(text, "nan")) {
        *value = (double)NAN;
        return text + 3;
    }
    return NULL;
}

const char *hx_number_scan(const char *text, double *value) {
    int sign;
    const char *start = scan_sign(text, &sign);
    double size = 0;
    const char *end = scan_decimal(start, &size);
    end = end ? end : scan_special(start, &size);
    if (end) {
        *value = sign * size;
    }
    return end;
}

bool hx_number_parse(const char *text, double *value) {
    double number = 0;
    const char *end = hx_number_scan(text, &number);
    if (!end || *end) {
        return false;
    }
    *value = number;
    return true;
}

hx_number_text hx_number_format_as(double value, char conversion, int precision) {
    char local[48];
    (void)snprintf(local, sizeof local,
                   conversion == 'e'   ? "%.*e"
                   : conversion == 'f' ? "%.*f"
                                       : "%.*g",
                   precision, value);
    hx_number_text number = {{0}};
    size_t length = 0;
    for (const char *c = local; *c && length + 1 < sizeof number.text; c++) {
        if (is_digit(*c) || (*c >= 'a' && *c <= 'z') || *c == '-' || *c == '+') {
            number.text[length++] = *c;
        } else if (length == 0 || number.text[length - 1] != '.') {
            number.text[length++] = '.';
        }
    }
    return number;
}

hx_number_text hx_number_format(double value) {
    for (int digits = 15; digits < 17; digits++) {
        hx_number_text number = hx_number_format_as(value, 'g', digits);
        double back = 0;
        if (hx_number_parse(number.text, &back) && back == value) {
            return number;
        }
    }
    return hx_number_format_as(value, 'g', 17);
}

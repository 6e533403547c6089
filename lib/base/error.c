#include "base/error.h"

#include <string.h>

static HX_THREAD_LOCAL hexa_error last; // all zeros takes no flash

static bool continues_utf8(char byte) {
    return ((unsigned char)byte & 0xC0U) == 0x80U;
}

// The end of a path or a name says more than its start.
static void copy_tail(char *to, size_t size, const char *text) {
    const char *from = text ? text : "";
    size_t length = strlen(from);
    size_t skipped = length < size ? 0 : length - (size - 1);
    while (skipped > 0 && continues_utf8(from[skipped])) {
        skipped++;
    }
    memmove(to, from + skipped, length - skipped + 1);
}

const hexa_error *hexa_error_last(void) {
    return last.field ? &last : hx_error_begin(HEXA_OK, "", "");
}

hexa_error *hx_error_begin(hexa_status status, const char *field, const char *reason) {
    last = (hexa_error){.status = status, .field = field, .reason = reason, .index = -1};
    return &last;
}

void hx_error_begin_with_value(hexa_status status, const char *field, const char *reason,
                               double value) {
    hx_error_begin(status, field, reason);
    last.has_value = true;
    last.value = value;
}

void hx_error_set_index(long index) {
    last.index = index;
}

void hx_error_set_name(const char *name) {
    copy_tail(last.name, sizeof last.name, name);
}

void hx_error_name_leg(int leg) {
    const char name[] = {'l', 'e', 'g', ' ', (char)('0' + leg), '\0'};
    memcpy(last.name, name, sizeof name);
}

void hx_error_set_place(const char *file, long line) {
    copy_tail(last.file, sizeof last.file, file);
    last.line = line;
}

void hx_error_set_macro(const char *macro) {
    copy_tail(last.macro, sizeof last.macro, macro);
}

hexa_status hx_error_restore(const hexa_error *error) {
    last = *error;
    return last.status;
}

// The test board on a hosted system.
#include <stdio.h>

#include "platform.h"

void platform_print(const char *text) {
    (void)fputs(text, stdout);
}

long platform_instructions(void) {
    return 0;
}

long platform_stack(void) {
    return 0;
}

// The test board on a hosted system.
#include <stdio.h>
#include <stdlib.h>

#include "platform.h"

void platform_print(const char *text) {
    if (fputs(text, stdout) < 0 || fflush(stdout) != 0) {
        perror("cannot write standard output");
        exit(EXIT_FAILURE);
    }
}

long platform_instructions(void) {
    return 0;
}

long platform_stack(void) {
    return 0;
}

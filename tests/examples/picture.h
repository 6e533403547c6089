// An example's --png, as pixels.
#ifndef HEXA_TESTS_PICTURE_H
#define HEXA_TESTS_PICTURE_H

#include <stdint.h>

#define PICTURE_WIDTH 480
#define PICTURE_HEIGHT 360

typedef struct picture {
    uint8_t pixels[PICTURE_HEIGHT][PICTURE_WIDTH][3];
} picture;

// Runs hexa-NAME, which must succeed with no warning.
void picture_take(const char *name, const char *options, picture *taken);

#endif

// A monospaced stroke font for printable ASCII, drawn into an atlas at any size.
#ifndef EXAMPLES_VIEWER_FONT_H
#define EXAMPLES_VIEWER_FONT_H

#include <stdint.h>

#define FONT_GLYPHS 95 // from ' ' to '~'

// The glyphs in one row of cells.
typedef struct font_atlas {
    int cell_width;
    int cell_height;
    int width;
    uint8_t *coverage; // top row first; the caller frees it
} font_atlas;

font_atlas font_render(int cell_height);

// The cell that shows a character.
int font_cell(char character);

#endif

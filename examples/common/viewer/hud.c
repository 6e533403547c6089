// The panels of text over a frame.
#include <stdio.h>
#include <string.h>

#include "common/layers.h"
#include "common/viewer/paint.h"

#define MAX_LINES 32
#define MAX_COLUMNS 100
#define PANEL_COLOR 0x151A21
#define PANEL_OPACITY 0.74
#define TEXT_COLOR 0xF2F4F7
#define DIM_COLOR 0x8E98A5
#define KEY_COLOR 0xFFC857

typedef struct panel_line {
    char key[24];
    char text[MAX_COLUMNS];
    bool dim;
} panel_line;

// Lines with a key align their texts in a second column.
typedef struct text_panel {
    panel_line lines[MAX_LINES];
    int count;
} text_panel;

typedef struct hud_painter {
    paint_list *paint;
    const font_atlas *font;
    int width;
    int height;
} hud_painter;

static void add_line(text_panel *panel, const char *key, const char *text, bool dim) {
    if (panel->count < MAX_LINES) {
        panel_line *line = &panel->lines[panel->count++];
        (void)snprintf(line->key, sizeof line->key, "%s", key);
        (void)snprintf(line->text, sizeof line->text, "%.*s", (int)strcspn(text, "\n"), text);
        line->dim = dim;
    }
}

static void paint_rectangle(paint_list *paint, int x, int y, int width, int height,
                            hexa_color color) {
    hexa_vec3 corners[] = {
        {x, y, 0}, {x + width, y, 0}, {x + width, y + height, 0}, {x, y + height, 0}};
    paint_quad(paint, corners, color);
}

static void paint_text(const hud_painter *painter, int x, int y, const char *text, uint32_t rgb) {
    const font_atlas *font = painter->font;
    paint_list *paint = painter->paint;
    for (; *text; text++, x += font->cell_width) {
        size_t first = paint->count;
        paint_rectangle(paint, x, y, font->cell_width, font->cell_height, hexa_color_from_rgb(rgb));
        for (size_t i = first; i < paint->count; i++) {
            paint_vertex *corner = &paint->items[i];
            corner->texel[0] =
                corner->position.x + (float)(font_cell(*text) * font->cell_width - x);
            corner->texel[1] = corner->position.y - (float)y;
        }
    }
}

static int key_columns(const text_panel *panel) {
    int columns = 0;
    for (int i = 0; i < panel->count; i++) {
        columns = (int)fmax(columns, (double)strlen(panel->lines[i].key));
    }
    return columns + 2;
}

static int text_column(const text_panel *panel, int line) {
    return *panel->lines[line].key ? key_columns(panel) : 0;
}

static void paint_panel(const hud_painter *painter, const text_panel *panel, bool right,
                        bool bottom) {
    const font_atlas *font = painter->font;
    int columns = 0;
    for (int i = 0; i < panel->count; i++) {
        columns = (int)fmax(columns, text_column(panel, i) + (double)strlen(panel->lines[i].text));
    }
    int margin = font->cell_width;
    int width = columns * font->cell_width + 2 * margin;
    int height = panel->count * font->cell_height + margin;
    int x = right ? painter->width - width - margin : margin;
    int y = bottom ? painter->height - height - margin : margin;
    hexa_color background = hexa_color_from_rgb(PANEL_COLOR);
    background.a = PANEL_OPACITY;
    paint_rectangle(painter->paint, x, y, width, height, background);
    for (int i = 0; i < panel->count; i++) {
        const panel_line *line = &panel->lines[i];
        int top = y + margin / 2 + i * font->cell_height;
        paint_text(painter, x + margin, top, line->key, KEY_COLOR);
        paint_text(painter, x + margin + text_column(panel, i) * font->cell_width, top, line->text,
                   line->dim ? DIM_COLOR : TEXT_COLOR);
    }
}

static void paint_status(const hud_painter *painter, const hud_state *state) {
    text_panel panel = {0};
    char text[1024];
    (void)snprintf(text, sizeof text, "%.2f s%s", state->time, state->paused ? "  paused" : "");
    add_line(&panel, state->name, text, false);
    text[0] = '\0';
    if (state->scene->status) {
        state->scene->status(state->scene->context, text, sizeof text);
    }
    for (const char *line = text; *line;) {
        add_line(&panel, "", line, false);
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    paint_panel(painter, &panel, false, false);
}

static void paint_keys(const hud_painter *painter, const hud_state *state) {
    text_panel panel = {0};
    if (state->help) {
        for (const example_key *key = state->scene->keys; key && key->keys; key++) {
            add_line(&panel, key->keys, key->action, false);
        }
        add_line(&panel, state->scene->drags ? "Right drag" : "Drag", "orbit; Shift pans", false);
        add_line(&panel, "Wheel + -", "zoom; 0 resets", false);
        add_line(&panel, "Space .", "pause, single step", false);
        add_line(&panel, "Esc", "quit", false);
    }
    add_line(&panel, "Tab", state->help ? "hide keys" : "keys", false);
    paint_panel(painter, &panel, false, true);
}

static void paint_layers(const hud_painter *painter, const hud_state *state) {
    text_panel panel = {0};
    for (int i = 0; i < LAYER_COUNT; i++) {
        char key[] = {(char)('1' + i), '\0'};
        add_line(&panel, key, NAMED_LAYERS[i].name, !(state->layers & NAMED_LAYERS[i].bit));
    }
    add_line(&panel, "V", "collision shapes", (state->layers & HEXA_DRAW_VISUALS) != 0);
    paint_panel(painter, &panel, true, false);
}

static void paint_scale(const hud_painter *painter, const hud_state *state) {
    text_panel panel = {0};
    char text[64];
    (void)snprintf(text, sizeof text, "squares of %g m", state->square);
    add_line(&panel, "", text, false);
    paint_panel(painter, &panel, true, true);
}

void paint_hud(paint_list *paint, const hud_state *state, const font_atlas *font, int width,
               int height) {
    hud_painter painter = {paint, font, width, height};
    paint_status(&painter, state);
    paint_scale(&painter, state);
    if (state->live) {
        paint_keys(&painter, state);
    }
    if (state->live && state->help) {
        paint_layers(&painter, state);
    }
}

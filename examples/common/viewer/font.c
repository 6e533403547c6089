#include "common/viewer/font.h"

#include <hexa/math.h>
#include <string.h>

#include "common/report.h"

#define GRID_HEIGHT 12.5 // of a cell, in the grid's units
#define CELL_ASPECT 0.46
#define PEN_RADIUS 0.43
#define CURVE_PIECES 6

// A glyph is strokes, parted by spaces. A stroke is points of two digits, x from 0 to 4 and y from
// 0 to 9: tails reach 0, the baseline is 2, small letters reach 7 and capitals 9. A point after '~'
// is the control point of a quadratic curve; between two of them the curve passes halfway.
// clang-format off
static const char *const GLYPHS[FONT_GLYPHS] = {
    /* space */ "",
    /* ! */ "2925 2222",
    /* " */ "1917 3937",
    /* # */ "1218 3238 0444 0646",
    /* $ */ "48~08~06~44~4303 2921",
    /* % */ "0249 0818 3343",
    /* & */ "42~06~0919~39~37~05~0212~3245",
    /* ' */ "2927",
    /* ( */ "39~17~1331",
    /* ) */ "19~37~3311",
    /* * */ "2824 0745 0547",
    /* + */ "2723 0545",
    /* , */ "2311",
    /* - */ "0545",
    /* . */ "2222",
    /* / */ "0249",
    /* 0 */ "29~494744~4222~020407~0929 2625",
    /* 1 */ "072922 0242",
    /* 2 */ "08~1929~4947~46~040242",
    /* 3 */ "08~1929~49~4626~46~4222~1203",
    /* 4 */ "32390444",
    /* 5 */ "49090626~46~4222~1203",
    /* 6 */ "39~090504~0222~42~4626~1605",
    /* 7 */ "094912",
    /* 8 */ "26~06~0929~49~4626~06~0222~42~4626",
    /* 9 */ "12~424647~4929~09~0525~3546",
    /* : */ "2626 2222",
    /* ; */ "2626 2311",
    /* < */ "470543",
    /* = */ "0646 0444",
    /* > */ "074503",
    /* ? */ "08~1929~49~47~2625 2222",
    /* @ */ "32~020406~0929~49474424~14~1727~3734",
    /* A */ "022942 1434",
    /* B */ "26060929~49~4626~46~42220206",
    /* C */ "48~3929~090605~0222~3243",
    /* D */ "020919~494645~421202",
    /* E */ "49090242 0636",
    /* F */ "490902 0636",
    /* G */ "48~3929~090605~0222~42434525",
    /* H */ "0902 4942 0646",
    /* I */ "1939 2922 1232",
    /* J */ "294944~4222~1203",
    /* K */ "0902 4905 1642",
    /* L */ "090242",
    /* M */ "0209254942",
    /* N */ "02094249",
    /* O */ "29~494645~4222~020506~0929",
    /* P */ "020929~49~452505",
    /* Q */ "29~494645~4222~020506~0929 2441",
    /* R */ "020929~49~452505 2542",
    /* S */ "48~3929~09~06~45~4222~1203",
    /* T */ "0949 2922",
    /* U */ "0904~0222~424449",
    /* V */ "092249",
    /* W */ "0912263249",
    /* X */ "0942 4902",
    /* Y */ "092549 2522",
    /* Z */ "09490242",
    /* [ */ "39191131",
    /* \ */ "0942",
    /* ] */ "19393111",
    /* ^ */ "072947",
    /* _ */ "0141",
    /* ` */ "1928",
    /* a */ "1727~474542 4525~05~0222~3243",
    /* b */ "0902 06~1727~47~4222~1203",
    /* c */ "46~3727~07~0222~3243",
    /* d */ "4942 46~3727~07~0222~3243",
    /* e */ "0545~4727~070504~022242",
    /* f */ "49~292722 0747",
    /* g */ "4742~402010 46~3727~07~0222~3243",
    /* h */ "0902 06~1727~474542",
    /* i */ "172722 0242 2929",
    /* j */ "173732~3010 3939",
    /* k */ "0902 4704 1542",
    /* l */ "092924~2242",
    /* m */ "0702 06~17~272522 26~37~474542",
    /* n */ "0702 06~1727~474542",
    /* o */ "27~47~4222~02~0727",
    /* p */ "0700 06~1727~47~4222~1203",
    /* q */ "4740 46~3727~07~0222~3243",
    /* r */ "1712 15~2747",
    /* s */ "4727~07~05~44~422202",
    /* t */ "1914~123242 0747",
    /* u */ "0704~0222~3243 4742",
    /* v */ "072247",
    /* w */ "0712253247",
    /* x */ "0742 4702",
    /* y */ "0722 4722~1000",
    /* z */ "07470242",
    /* { */ "39~29~2515~25~2131",
    /* | */ "2920",
    /* } */ "19~29~2535~25~2111",
    /* ~ */ "05~17~3446",
};
// clang-format on

typedef struct glyph_pen {
    font_atlas *atlas;
    int cell;
    hexa_vec3 at; // in pixels of the cell
} glyph_pen;

// Whole grid lines fall on pixels' centres where they can, which keeps stems crisp.
static hexa_vec3 read_point(const font_atlas *atlas, const char *digits) {
    double unit = atlas->cell_height / GRID_HEIGHT;
    double left = floor(0.16 * atlas->cell_width) + 0.5;
    double span = round(0.64 * atlas->cell_width);
    return (hexa_vec3){left + span * (digits[0] - '0') / 4,
                       floor((10.7 - (digits[1] - '0')) * unit) + 0.5, 0};
}

static double distance_to_segment(hexa_vec3 point, hexa_vec3 from, hexa_vec3 to) {
    hexa_vec3 span = hexa_vec3_sub(to, from);
    double along =
        hexa_vec3_dot(hexa_vec3_sub(point, from), span) / fmax(hexa_vec3_dot(span, span), 1e-9);
    return hexa_vec3_distance(point, hexa_vec3_add_scaled(from, span, fmin(fmax(along, 0), 1)));
}

static void line_to(glyph_pen *pen, hexa_vec3 to) {
    const font_atlas *atlas = pen->atlas;
    bool is_dot = hexa_vec3_distance(pen->at, to) == 0;
    double radius = (is_dot ? 1.6 : 1) * PEN_RADIUS * atlas->cell_height / GRID_HEIGHT;
    for (int y = 0; y < atlas->cell_height; y++) {
        for (int x = 0; x < atlas->cell_width; x++) {
            double distance = distance_to_segment((hexa_vec3){x + 0.5, y + 0.5, 0}, pen->at, to);
            uint8_t *pixel = &atlas->coverage[y * atlas->width + pen->cell * atlas->cell_width + x];
            *pixel = (uint8_t)fmax(*pixel, 255 * fmin(radius + 0.5 - distance, 1));
        }
    }
    pen->at = to;
}

static hexa_vec3 blend(hexa_vec3 a, hexa_vec3 b, double share) {
    return hexa_vec3_add_scaled(a, hexa_vec3_sub(b, a), share);
}

static void curve_to(glyph_pen *pen, hexa_vec3 control, hexa_vec3 to) {
    hexa_vec3 from = pen->at;
    for (int i = 1; i <= CURVE_PIECES; i++) {
        double share = (double)i / CURVE_PIECES;
        line_to(pen, blend(blend(from, control, share), blend(control, to, share), share));
    }
}

// Returns what follows the stroke.
static const char *draw_stroke(glyph_pen *pen, const char *text) {
    pen->at = read_point(pen->atlas, text);
    for (text += 2; *text && *text != ' ';) {
        if (*text != '~') {
            line_to(pen, read_point(pen->atlas, text));
            text += 2;
            continue;
        }
        hexa_vec3 control = read_point(pen->atlas, text + 1);
        text += 3;
        if (*text == '~') {
            curve_to(pen, control, blend(control, read_point(pen->atlas, text + 1), 0.5));
        } else {
            curve_to(pen, control, read_point(pen->atlas, text));
            text += 2;
        }
    }
    return text + (*text == ' ');
}

font_atlas font_render(int cell_height) {
    font_atlas atlas = {.cell_width = (int)lround(CELL_ASPECT * cell_height),
                        .cell_height = cell_height};
    atlas.width = FONT_GLYPHS * atlas.cell_width;
    int pixels = atlas.width * cell_height;
    atlas.coverage = example_resize(NULL, (size_t)pixels, 1);
    memset(atlas.coverage, 0, (size_t)pixels);
    for (int i = 0; i < FONT_GLYPHS; i++) {
        glyph_pen pen = {.atlas = &atlas, .cell = i};
        for (const char *text = GLYPHS[i]; *text;) {
            text = draw_stroke(&pen, text);
        }
    }
    return atlas;
}

int font_cell(char character) {
    return (character >= ' ' && character <= '~' ? character : '?') - ' ';
}

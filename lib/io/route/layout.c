// Finding a route file's delimiter, its header and its first row, under any titles and comments.
#include <string.h>

#include "base/error.h"
#include "base/maths.h"
#include "base/scalar.h"
#include "io/route/table.h"
#include "io/text.h"

#define LONGEST_PREAMBLE 1000 // titles, and as many comments, in which to look for a header
#define SAMPLED_ROWS 1000     // that tell what the columns of a file with no header are

// Where several would do, the first wins: "1,5;2,5" has decimal commas.
static const char delimiters[] = {'\t', ';', '|', ' ', ','};

static hexa_status refuse(long line, const char *reason) {
    return hx_in_file(hx_fail(HEXA_ERROR_FORMAT, "", reason), NULL, line);
}

static hx_csv_cursor read_with(hx_csv_cursor at, char delimiter, hx_csv_row *row) {
    at.delimiter = delimiter;
    hx_csv_next(&at, row);
    return at;
}

static int count_numbers(const hx_csv_row *row) {
    int count = 0;
    for (int column = 0; column < row->count && column < HX_CSV_MAX_CELLS; column++) {
        count += hx_csv_is_number(row, column);
    }
    return count;
}

static hexa_status read_version(hx_csv_cursor at, hx_route_layout *layout) {
    const char *text = at.next + strspn(at.next, " \t\"'#,;");
    if (!hx_text_starts_with(text, HX_ROUTE_MAGIC)) {
        return HEXA_OK;
    }
    text += strlen(HX_ROUTE_MAGIC);
    text += strspn(text, " \t\"',;|");
    if (text[0] < '1' || text[0] > '0' + HX_ROUTE_VERSION || (text[1] >= '0' && text[1] <= '9')) {
        return refuse(at.line, "is not version 1 or 2 of the route format, which this build reads");
    }
    layout->roads = true;
    return HEXA_OK;
}

// A unit, or a dash for none.
static bool is_unit(const hx_csv_row *row, int column) {
    hx_csv_text cell = hx_csv_text_at(row, column);
    return hx_route_is_unit(cell.text) || strstr(cell.text, "\xC2\xB0") ||
           (strchr(cell.text, '-') && !hx_route_fold(cell.text).text[0]);
}

// A row of units under the header counts as part of it.
static void read_units(hx_route_layout *layout) {
    hx_csv_cursor after = layout->rows;
    hx_csv_row row;
    if (!hx_csv_next_filled(&after, &row) || count_numbers(&row) > 0 ||
        !(is_unit(&row, layout->columns[HX_ROUTE_X]) ||
          is_unit(&row, layout->columns[HX_ROUTE_Y]))) {
        return;
    }
    for (hx_route_field field = 0; field < HX_ROUTE_FIELDS; field++) {
        hx_route_set_unit(layout, field, hx_csv_text_at(&row, layout->columns[field]).text);
    }
    layout->rows = after;
}

// Prose can mention x and y too. So a comment, or a line that is split at spaces, is a header only
// if the next row has as many cells.
static bool fits_next_row(const hx_csv_row *header, hx_csv_cursor after) {
    if (!header->comment && after.delimiter != ' ') {
        return true;
    }
    hx_csv_row row;
    return hx_csv_next_filled(&after, &row) && row.count <= header->count &&
           row.width >= header->count && count_numbers(&row) >= 2;
}

static hexa_status try_header(hx_csv_cursor at, hx_route_layout *layout) {
    for (int i = 0; i < HX_COUNT_OF(delimiters); i++) {
        hx_csv_row row;
        hx_route_layout tried = *layout;
        tried.rows = read_with(at, delimiters[i], &row);
        bool found = false;
        hexa_status status = hx_route_read_header(&row, &tried, &found);
        if (!found) {
            continue;
        }
        read_units(&tried);
        if (fits_next_row(&row, tried.rows)) {
            HX_TRY(hx_in_file(status, NULL, at.line));
            tried.width = row.count;
            *layout = tried;
            return HEXA_OK;
        }
    }
    return HEXA_OK;
}

// The delimiter that finds the most numbers in a line, if that is two or more; else 0.
static char likeliest_delimiter(hx_csv_cursor at) {
    char best = 0;
    int most = 1;
    for (int i = 0; i < HX_COUNT_OF(delimiters); i++) {
        hx_csv_row row;
        read_with(at, delimiters[i], &row);
        int count = count_numbers(&row);
        if (count > most) {
            most = count;
            best = delimiters[i];
        }
    }
    return best;
}

static int next_number(const hx_csv_row *row, int after) {
    for (int column = after + 1; column < row->count && column < HX_CSV_MAX_CELLS; column++) {
        if (hx_csv_is_number(row, column)) {
            return column;
        }
    }
    return HX_NO_COLUMN;
}

static double number_or_zero(const hx_csv_row *row, int column) {
    hx_csv_number number;
    return hx_csv_number_at(row, column, &number) ? number.value : 0;
}

// Whether the first column counts the rows, or the distance along the next two, and so is not x.
static bool leads_with_counter(const hx_route_layout *layout, int third) {
    hx_csv_cursor at = layout->rows;
    hx_csv_row row;
    hexa_vec3 last = {0};
    bool counts_rows = true;
    bool counts_metres = true;
    int rows = 0;
    for (; rows < SAMPLED_ROWS && hx_csv_next_filled(&at, &row); rows++) {
        hexa_vec3 now = {number_or_zero(&row, layout->columns[HX_ROUTE_X]),
                         number_or_zero(&row, layout->columns[HX_ROUTE_Y]),
                         number_or_zero(&row, third)};
        hexa_vec3 step = hexa_vec3_sub(now, last);
        bool repeats = rows == 0 || hexa_vec3_length(step) == 0;
        counts_rows = counts_rows && (repeats || step.x == 1);
        counts_metres =
            counts_metres && (repeats || fabs(hx_hypot(step.y, step.z) - step.x) < 0.05 * step.x);
        last = now;
    }
    return rows > 2 && (counts_rows || counts_metres);
}

// "1,5,2,5" is four numbers or two. It is four if the file has a decimal point anywhere, or the
// same odd number of cells in every row.
static bool may_have_decimal_commas(hx_csv_cursor at) {
    hx_csv_row row;
    int first_count = 0;
    bool ragged = false;
    bool signed_fraction = false;
    for (int rows = 0; rows < SAMPLED_ROWS && hx_csv_next_filled(&at, &row); rows++) {
        int count = 0;
        for (hx_csv_number number; hx_csv_number_at(&row, count, &number); count++) {
            if (number.mark || row.cells[count].quoted) {
                return false;
            }
            signed_fraction = signed_fraction || (count % 2 == 1 && number.value < 0);
        }
        first_count = rows == 0 ? count : first_count;
        ragged = ragged || (count != first_count && count >= 2);
    }
    return ragged || (first_count >= 4 && first_count % 2 == 0 && !signed_fraction);
}

// A title or a comment with a cell for each column, some of which a header would have.
static hexa_status refuse_half_header(const char *text, const hx_route_layout *layout,
                                      int columns) {
    hx_csv_cursor at = {text, 1, layout->rows.delimiter};
    hx_csv_row row;
    while (at.next < layout->rows.next && hx_csv_next(&at, &row)) {
        if (row.count == columns && hx_route_hints_at_header(&row)) {
            return refuse(
                row.line,
                "looks like a header, but names neither x and y nor latitude and longitude");
        }
    }
    return HEXA_OK;
}

// With no header, x and y are the first two columns of numbers. `above` is the filled line before.
static hexa_status guess_columns(const char *text, hx_csv_cursor above, hx_route_layout *layout) {
    hx_csv_row row;
    read_with(layout->rows, layout->rows.delimiter, &row);
    int x = layout->columns[HX_ROUTE_X] = next_number(&row, HX_NO_COLUMN);
    int y = layout->columns[HX_ROUTE_Y] = next_number(&row, x);
    if (above.next) {
        hx_csv_row title;
        read_with(above, layout->rows.delimiter, &title);
        if (title.count == row.count && (above.line + 1 == row.line || count_numbers(&title) > 0)) {
            return refuse(above.line,
                          "is neither a header that names x and y nor a row of numbers");
        }
    }
    HX_TRY(refuse_half_header(text, layout, row.count));
    if (layout->roads) {
        return refuse(row.line, "needs a header above it that names x and y");
    }
    if (layout->rows.delimiter == ',' && may_have_decimal_commas(layout->rows)) {
        return refuse(row.line, "is ambiguous: its commas may be decimal commas; add a header");
    }
    int third = next_number(&row, y);
    if (third != HX_NO_COLUMN && leads_with_counter(layout, third)) {
        return refuse(row.line, "is ambiguous: its first column may be no x; add a header");
    }
    return HEXA_OK;
}

// What the lines above the points have shown.
typedef struct preamble {
    hx_csv_cursor above;       // the last filled line that is no comment
    hx_csv_cursor first_row;   // the likeliest first row of points, if there is no header
    hx_csv_cursor above_first; // `above`, as it was there
    int titles;
} preamble;

// True if the line starts with two numbers, which no title does.
static bool note_line(hx_csv_cursor at, preamble *seen) {
    at.delimiter = likeliest_delimiter(at);
    bool certain = false;
    if (at.delimiter) {
        hx_csv_row row;
        read_with(at, at.delimiter, &row);
        certain = hx_csv_is_number(&row, 0) && hx_csv_is_number(&row, 1);
    }
    if (certain || (at.delimiter && !seen->first_row.next)) {
        seen->first_row = at;
        seen->above_first = seen->above;
    }
    seen->above = at;
    seen->titles++;
    return certain;
}

static hexa_status scan_preamble(const char *text, hx_route_layout *layout, preamble *seen) {
    hx_csv_cursor next = {text, 1, ','};
    hx_csv_row row;
    int comments = 0;
    for (hx_csv_cursor at = next; seen->titles < LONGEST_PREAMBLE && hx_csv_next(&next, &row);
         at = next) {
        if (row.count == 0 || (row.comment && ++comments > LONGEST_PREAMBLE)) {
            continue;
        }
        if (!row.comment && layout->width > 0) {
            break; // the last comment that would do is the header
        }
        HX_TRY(read_version(at, layout));
        HX_TRY(try_header(at, layout));
        if (!row.comment && (layout->width > 0 || note_line(at, seen))) {
            break;
        }
    }
    return HEXA_OK;
}

hexa_status hx_route_find_layout(const char *text, hx_route_layout *layout) {
    *layout = (hx_route_layout){0};
    for (int field = 0; field < HX_ROUTE_FIELDS; field++) {
        layout->columns[field] = HX_NO_COLUMN;
        layout->units[field] = 1;
    }
    preamble seen = {0};
    HX_TRY(scan_preamble(text, layout, &seen));
    if (layout->width > 0) {
        layout->roads = layout->roads || layout->columns[HX_ROUTE_MOVE] != HX_NO_COLUMN;
        return HEXA_OK;
    }
    if (!seen.first_row.next) {
        return refuse(seen.above.line, "has no rows of x and y");
    }
    layout->rows = seen.first_row;
    return guess_columns(text, seen.above_first, layout);
}

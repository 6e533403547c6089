// What the reader and the writer of route files share: the columns, and the words in them.
#ifndef HEXA_IO_ROUTE_TABLE_H
#define HEXA_IO_ROUTE_TABLE_H

#include <hexa/route_file.h>

#include "io/route/csv.h"

#define HX_ROUTE_MAGIC "hexa-route"
#define HX_ROUTE_VERSION 2 // the latest; a file that needs nothing of it is written as version 1
#define HX_NO_COLUMN (-1)

// In the order in which they are written.
typedef enum hx_route_field {
    HX_ROUTE_X,
    HX_ROUTE_Y,
    HX_ROUTE_Z,
    HX_ROUTE_TYPE,
    HX_ROUTE_MOVE,
    HX_ROUTE_CLOCKWISE,
    HX_ROUTE_RADIUS,
    HX_ROUTE_DIRECTION,
    HX_ROUTE_DELAY,
    HX_ROUTE_INTERVAL,
    HX_ROUTE_SPEED,
    HX_ROUTE_CARS,
    HX_ROUTE_ROUTE,
    HX_ROUTE_NAME,
    HX_ROUTE_LOOP,
    HX_ROUTE_SMOOTHING,
    HX_ROUTE_CORNER_RADIUS,
    HX_ROUTE_REVERSE,                     // the first of version 2
    HX_ROUTE_FRAME,                       // seven: a position, and a quaternion from w to z
    HX_ROUTE_ORIGIN = HX_ROUTE_FRAME + 7, // three: latitude, longitude and altitude
    HX_ROUTE_FIELDS = HX_ROUTE_ORIGIN + 3
} hx_route_field;

extern const char *const hx_route_field_names[HX_ROUTE_FIELDS];

// For a field that holds one of a few words. The first word for each value is the one written.
const char *hx_route_word(hx_route_field field, int value);

// False if the cell holds no word of that field. Case, spaces and punctuation do not count.
bool hx_route_find_word(hx_route_field field, const char *text, int *value);

// The end of a message that lists the field's words.
const char *hx_route_word_list(hx_route_field field);

// Lower case, with all but letters and digits left out.
hx_csv_text hx_route_fold(const char *text);

// Cuts the next word from a name such as "pose.x", "X (mm)" or "posX", and folds it.
hx_csv_text hx_route_next_token(const char **rest);

// Where a file's rows begin, and what is in which column.
typedef struct hx_route_layout {
    hx_csv_cursor rows;
    int columns[HX_ROUTE_FIELDS];
    double units[HX_ROUTE_FIELDS]; // in SI or degrees; NAN for one that is not known
    bool has_unit;                 // the file states that of x or y
    bool geographic;               // x is the longitude and y the latitude
    int width;                     // the header's cells, or 0 if there is no header
    bool roads;                    // it is a route file, rather than plain waypoints
} hx_route_layout;

hexa_status hx_route_find_layout(const char *text, hx_route_layout *layout);

// Whether a row names x and y. Two columns with equal claims to a field give an error.
hexa_status hx_route_read_header(const hx_csv_row *row, hx_route_layout *layout, bool *found);

// Whether a row that is no header has a word that a header would.
bool hx_route_hints_at_header(const hx_csv_row *row);

// Applies a unit that stands in a row of its own.
void hx_route_set_unit(hx_route_layout *layout, hx_route_field field, const char *text);

typedef enum hx_quantity {
    HX_NO_QUANTITY,
    HX_LENGTH,
    HX_ANGLE,
    HX_TIME,
    HX_SPEED
} hx_quantity;

// The size of the unit that `text` names, in SI or degrees, or 0.
double hx_route_unit(const char *text, hx_quantity quantity);

// Whether a word is a unit of something, which may be of no use for a route.
bool hx_route_is_unit(const char *text);

// Which decimal marks a file has used so far: [0] the point, [1] the comma.
typedef struct hx_route_marks {
    bool seen[2];
    bool sure[2];
    long ambiguous_line[2];
} hx_route_marks;

typedef struct hx_route_row {
    const hx_route_layout *layout;
    const hx_csv_row *cells;
    hx_route_marks *marks;
} hx_route_row;

// The position is as the file gives it.
hexa_status hx_route_read_point(const hx_route_row *row, hexa_road_point *point);

// Each leaves `value` as it is if the cell is empty.
hexa_status hx_route_read_number(const hx_route_row *row, hx_route_field field, double *value);
hexa_status hx_route_read_word(const hx_route_row *row, hx_route_field field, int *value);

// Refuses a file in which a point or a comma may be a thousands separator.
hexa_status hx_route_check_marks(const hx_route_marks *marks, char delimiter);

#endif

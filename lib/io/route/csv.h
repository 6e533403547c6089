// Rows and cells of decoded text, as people and spreadsheets save tables. The text is not changed.
#ifndef HEXA_IO_ROUTE_CSV_H
#define HEXA_IO_ROUTE_CSV_H

#include <hexa/base.h>

#define HX_CSV_MAX_CELLS 256 // more are counted, but read as empty

// Its text, without blanks or quotes around it.
typedef struct hx_csv_cell {
    const char *start;
    size_t length;
    bool quoted;
} hx_csv_cell;

typedef struct hx_csv_row {
    hx_csv_cell cells[HX_CSV_MAX_CELLS];
    int count; // up to the last cell that is not empty
    int width; // empty ones included
    long line;
    bool comment; // its cells are those after the mark
} hx_csv_row;

typedef struct hx_csv_cursor {
    const char *next;
    long line;      // of `next`, from 1
    char delimiter; // ' ' stands for any run of blanks
} hx_csv_cursor;

// The next row, which may be empty or a comment. False at the end of the text.
bool hx_csv_next(hx_csv_cursor *cursor, hx_csv_row *row);

// The next row that is neither.
bool hx_csv_next_filled(hx_csv_cursor *cursor, hx_csv_row *row);

typedef struct hx_csv_text {
    char text[128];
} hx_csv_text;

// A cell's text, cut to fit. A column that the row lacks, or a negative one, is "".
hx_csv_text hx_csv_text_at(const hx_csv_row *row, int column);

typedef struct hx_csv_number {
    double value;
    char mark;      // its decimal mark, or 0
    bool ambiguous; // as in 1,234, where the mark may separate thousands or decimals
} hx_csv_number;

// Reads a cell with a decimal point or comma, and with or without thousands separators.
bool hx_csv_number_at(const hx_csv_row *row, int column, hx_csv_number *number);

bool hx_csv_is_number(const hx_csv_row *row, int column);

#endif

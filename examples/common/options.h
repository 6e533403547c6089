// The command line of an example: the options that all have, and a table of its own.
#ifndef EXAMPLES_COMMON_OPTIONS_H
#define EXAMPLES_COMMON_OPTIONS_H

#include <stdbool.h>

// One option. Set one of the pointers from `flag` to `each`; its variable holds the default.
//
//     {"--load", "KG", "The load's mass. Default 500.", .number = &load, .min = 1, .max = 1e5}
typedef struct example_option {
    const char *name;
    const char *value; // its value's name in the help; null for a flag
    const char *help;
    bool *flag;
    double *number;
    int *integer;
    const char **text;
    const char **input;             // a file to read, which no output may overwrite
    const char **output;            // a file to write, refused at once if it cannot be
    void (*each)(const char *text); // takes each value of an option that may be repeated
    double min; // of a number or an integer; if both are 0, any finite one will do
    double max;
    bool *given; // if set, becomes true when the option is used
} example_option;

typedef struct example_options {
    const char *name;
    double seconds; // 0 unless --seconds was given
    bool headless;
    bool json;
    const char *trace;
    const char *png;
    const char *record;
    int width; // of the window and the picture, in pixels
    int height;
    double zoom;           // how much closer than the scene's own view the camera starts
    unsigned layers;       // the hexa_draw_layer bits that --show names
    bool collision_shapes; // are shown in place of visuals
    bool names_output;     // some option gave a file to write
} example_options;

// Reads the command line. `own` ends with {0}, or is null. Exits after --help, and with status 2 on
// bad usage.
example_options example_parse(int argc, char **argv, const char *name, const char *about,
                              const example_option *own);

// Whether the command line had an option.
bool example_was_given(const char *name);

// The whole of `text` as a finite number, for an option whose value has parts.
bool example_read_number(const char *text, double *number);

// Reads "A,B", or refuses.
void example_read_pair(const char *option, const char *text, double *first, double *second);

// The place of `text` among `words`, which end with null, or 0 if it is null. Refuses any other.
int example_choose(const char *option, const char *text, const char *const *words,
                   const char *choices);

// One table of all of `parts`, which end with null. The next call reuses it.
const example_option *example_join_options(const example_option *const *parts);

#endif

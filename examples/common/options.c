#include "common/options.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/layers.h"
#include "common/output.h"
#include "common/report.h"

#define MAX_OPTIONS 96
#define MIN_PIXELS 64
#define MAX_PIXELS 4096

typedef struct option_table {
    example_option options[MAX_OPTIONS + 1]; // ends with {0}
    int count;
    bool seen[MAX_OPTIONS];
} option_table;

static const char *given_names[MAX_OPTIONS]; // by their places in the table

bool example_was_given(const char *name) {
    for (int i = 0; i < MAX_OPTIONS; i++) {
        if (given_names[i] && strcmp(given_names[i], name) == 0) {
            return true;
        }
    }
    return false;
}

bool example_read_number(const char *text, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && !isspace((unsigned char)*text) && isfinite(*number);
}

void example_read_pair(const char *option, const char *text, double *first, double *second) {
    char *end = NULL;
    *first = strtod(text, &end);
    if (end == text || *end != ',' || !isfinite(*first) || !example_read_number(end + 1, second)) {
        example_refuse("%s needs two numbers with a comma between, not '%s'", option, text);
    }
}

int example_choose(const char *option, const char *text, const char *const *words,
                   const char *choices) {
    for (int i = 0; text && words[i]; i++) {
        if (strcmp(text, words[i]) == 0) {
            return i;
        }
    }
    if (text) {
        example_refuse("%s needs %s, not '%s'", option, choices, text);
    }
    return 0;
}

static void add_options(option_table *table, const example_option *options) {
    for (; options && options->name && table->count < MAX_OPTIONS; options++) {
        table->options[table->count++] = *options;
    }
}

const example_option *example_join_options(const example_option *const *parts) {
    static option_table table;
    table = (option_table){0};
    for (; *parts; parts++) {
        add_options(&table, *parts);
    }
    return table.options;
}

static _Noreturn void print_help(const option_table *table, const char *name, const char *about) {
    printf("Usage: examples/run %s [options]\n%s\n\n", name, about);
    for (int i = 0; i < table->count; i++) {
        const example_option *option = &table->options[i];
        int width = printf("  %s %s", option->name, option->value ? option->value : "");
        if (width >= 24) {
            width = printf("\n") - 1;
        }
        printf("%*s%s\n", 24 - width, "", option->help);
    }
    printf("\nExit status: 0 done, 1 the run failed, 2 bad usage or bad input.\n");
    exit(EXAMPLE_DONE);
}

static const example_option *find_option(const option_table *table, const char *argument) {
    size_t length = strcspn(argument, "=");
    for (int i = 0; i < table->count; i++) {
        const char *name = table->options[i].name;
        if (strlen(name) == length && strncmp(name, argument, length) == 0) {
            return &table->options[i];
        }
    }
    example_refuse("unknown option '%s'; --help lists the options", argument);
}

static double read_bounded(const example_option *option, const char *text) {
    double number = 0;
    if (!example_read_number(text, &number)) {
        example_refuse("%s needs a finite number, not '%s'", option->name, text);
    }
    if (option->integer && (number != floor(number) || fabs(number) > INT_MAX)) {
        example_refuse("%s needs a whole number up to %d, not '%s'", option->name, INT_MAX, text);
    }
    bool bounded = option->min != 0 || option->max != 0;
    if (bounded && (number < option->min || number > option->max)) {
        example_refuse("%s must be from %.10g to %.10g, not %s", option->name, option->min,
                       option->max, text);
    }
    return number;
}

static void store_value(const example_option *option, const char *text) {
    if (option->number) {
        *option->number = read_bounded(option, text);
    } else if (option->integer) {
        *option->integer = (int)read_bounded(option, text);
    } else if (option->text) {
        *option->text = text;
    } else if (option->input) {
        *option->input = text;
    } else if (option->output) {
        *option->output = text;
    } else if (option->each) {
        option->each(text);
    }
}

// Reads "--flag", "--name value" or "--name=value", and returns how many arguments that was.
static int read_option(option_table *table, char *const *arguments) {
    const example_option *option = find_option(table, arguments[0]);
    const char *equals = strchr(arguments[0], '=');
    given_names[option - table->options] = option->name;
    if (option->given) {
        *option->given = true;
    }
    if (option->flag) {
        if (equals) {
            example_refuse("%s takes no value", option->name);
        }
        *option->flag = true;
        return 1;
    }
    const char *text = equals ? equals + 1 : arguments[1];
    if (!text || !*text || (!equals && strncmp(text, "--", 2) == 0)) {
        example_refuse("%s needs a value: %s", option->name, option->value);
    }
    bool *seen = &table->seen[option - table->options];
    if (*seen && !option->each) {
        example_refuse("%s is given twice, and only one could count", option->name);
    }
    *seen = true;
    store_value(option, text);
    return equals ? 1 : 2;
}

static const char *path_of(const example_option *option) {
    const char **path = option->output ? option->output : option->input;
    return path ? *path : NULL;
}

static void check_output(const option_table *table, const example_option *option) {
    const char *path = *option->output;
    const char *obstacle = output_obstacle(path);
    if (obstacle) {
        example_refuse("%s: cannot write %s: %s", option->name, path, obstacle);
    }
    for (int i = 0; i < table->count; i++) {
        const example_option *other = &table->options[i];
        if (other != option && path_of(other) && output_same_file(path, path_of(other))) {
            example_refuse("%s and %s name the same file, %s", option->name, other->name, path);
        }
    }
}

// Returns whether there are any.
static bool check_outputs(const option_table *table) {
    bool any = false;
    for (int i = 0; i < table->count; i++) {
        if (table->options[i].output && *table->options[i].output) {
            check_output(table, &table->options[i]);
            any = true;
        }
    }
    return any;
}

static void read_size(const char *text, example_options *options) {
    char *end = NULL;
    long width = strtol(text, &end, 10);
    long height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < MIN_PIXELS || width > MAX_PIXELS || height < MIN_PIXELS ||
        height > MAX_PIXELS) {
        example_refuse("--size needs WIDTHxHEIGHT, each from %d to %d, not '%s'", MIN_PIXELS,
                       MAX_PIXELS, text);
    }
    options->width = (int)width;
    options->height = (int)height;
}

static unsigned find_layer(const char *name, size_t length) {
    for (int i = 0; i < LAYER_COUNT; i++) {
        const char *known = NAMED_LAYERS[i].name;
        if (strlen(known) == length && strncmp(known, name, length) == 0) {
            return NAMED_LAYERS[i].bit;
        }
    }
    example_refuse("--show: no overlay is named '%.*s'; --help lists them", (int)length, name);
}

static unsigned read_layers(const char *list) {
    unsigned layers = 0;
    while (*list) {
        size_t length = strcspn(list, ",");
        layers |= find_layer(list, length);
        list += length + (list[length] == ',');
    }
    return layers;
}

example_options example_parse(int argc, char **argv, const char *name, const char *about,
                              const example_option *own) {
    example_options options = {.name = name, .zoom = 1};
    const char *size = "1280x720";
    const char *show = "";
    const example_option common[] = {
        {"--seconds", "S", "Simulated time.", .number = &options.seconds, .min = 1e-6, .max = 1e7},
        {"--headless", NULL, "No window, as fast as it goes.", .flag = &options.headless},
        {"--json", NULL, "Print the summary as one JSON object.", .flag = &options.json},
        {"--trace", "FILE.csv", "Write the state at 50 Hz or more.", .output = &options.trace},
        {"--png", "FILE", "Write a picture of the last frame.", .output = &options.png},
        {"--record", "FILE.glb", "Write the run as animated glTF.", .output = &options.record},
        {"--size", "WxH", "Of the window and the picture. Default 1280x720.", .text = &size},
        {"--zoom", "Z", "Start the camera this many times closer.", .number = &options.zoom,
         .min = 1e-3, .max = 1e3},
        {"--show", "A,B", "Overlays: contacts, joints, masses, sleep, gait.", .text = &show},
        {"--collision", NULL, "Draw a robot's collision shapes, not its visuals.",
         .flag = &options.collision_shapes},
        {0},
    };
    option_table table = {0};
    add_options(&table, own);
    add_options(&table, common);

    example_start(name);
    for (int i = 1; i < argc; i += read_option(&table, argv + i)) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            print_help(&table, name, about);
        }
    }
    read_size(size, &options);
    options.layers = read_layers(show);
    options.names_output = check_outputs(&table);
    return options;
}

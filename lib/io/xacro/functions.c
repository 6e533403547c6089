// The functions and constants that every file may use, alone or after math., python. or xacro.
#include <limits.h>
#include <string.h>

#include "base/maths.h"
#include "base/scalar.h"
#include "io/number.h"
#include "io/text.h"
#include "io/xacro/value.h"

// The compiler turns this into one exact instruction. MinGW's own function rounds twice.
static double square_root(double x) {
    return sqrt(x);
}

static double to_radians(double degrees) {
    return degrees * (HEXA_PI / 180);
}

static double to_degrees(double radians) {
    return radians * (180 / HEXA_PI);
}

static const struct {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
} MATHS[] = {
    {"sin", hx_sin, NULL},         {"cos", hx_cos, NULL},         {"tan", hx_tan, NULL},
    {"asin", hx_asin, NULL},       {"acos", hx_acos, NULL},       {"atan", hx_atan, NULL},
    {"sinh", hx_sinh, NULL},       {"cosh", hx_cosh, NULL},       {"tanh", hx_tanh, NULL},
    {"asinh", hx_asinh, NULL},     {"acosh", hx_acosh, NULL},     {"atanh", hx_atanh, NULL},
    {"sqrt", square_root, NULL},   {"exp", hx_exp, NULL},         {"log", hx_log, NULL},
    {"log2", hx_log2, NULL},       {"log10", hx_log10, NULL},     {"fabs", fabs, NULL},
    {"floor", floor, NULL},        {"ceil", ceil, NULL},          {"trunc", trunc, NULL},
    {"radians", to_radians, NULL}, {"degrees", to_degrees, NULL}, {"atan2", NULL, hx_atan2},
    {"pow", NULL, hx_pow},         {"hypot", NULL, hx_hypot},     {"fmod", NULL, fmod},
    {"copysign", NULL, copysign},
};

static int find_maths(const char *name) {
    int index = HX_COUNT_OF(MATHS) - 1;
    while (index >= 0 && strcmp(MATHS[index].name, name) != 0) {
        index--;
    }
    return index;
}

static double number_at(const hx_call *call, int index) {
    return hx_as_number(call->xacro, call->at[index]);
}

static hx_value do_maths(const hx_call *call) {
    int index = find_maths(call->name);
    double first = number_at(call, 0);
    double result = MATHS[index].of_one ? MATHS[index].of_one(first)
                                        : MATHS[index].of_two(first, number_at(call, 1));
    if (!isfinite(result) && isfinite(first)) {
        hx_xacro_fail(call->xacro, "the function", call->name,
                      "is given a value outside its domain");
    }
    return hx_is_among(call->name, "floor ceil trunc") ? hx_int(call->xacro, result)
                                                       : hx_float(result);
}

static hx_value to_number(const hx_call *call) {
    hx_value given = call->at[0];
    hx_value value = given.kind == HX_STRING ? hx_number_from(call->xacro, given.text) : given;
    bool whole = call->name[0] == 'i';
    if (!hx_is_number(value) || (whole && given.kind == HX_STRING && value.kind == HX_FLOAT)) {
        hx_refuse_value(call->xacro, given, whole ? "is no whole number" : "is not a number");
    }
    return whole ? hx_int(call->xacro, value.number) : hx_float(value.number);
}

static hx_value to_text(const hx_call *call) {
    return hx_string((call->name[0] == 's' ? hx_str : hx_repr)(call->xacro, call->at[0]));
}

static hx_value to_bool(const hx_call *call) {
    return hx_bool(hx_truth(call->at[0]));
}

static hx_value to_sequence(const hx_call *call) {
    hx_value made = hx_collection(call->xacro, call->name[0] == 't' ? HX_TUPLE : HX_LIST);
    hx_extend(call->xacro, made, hx_call_option(call, 0, NULL, hx_string("")));
    return made;
}

static hx_value to_dict(const hx_call *call) {
    hx_value made = hx_collection(call->xacro, HX_DICT);
    hx_dict_update(call->xacro, made, hx_call_option(call, 0, NULL, hx_string("")));
    hx_dict_update(call->xacro, made, call->keywords);
    return made;
}

static hx_items *items_at(const hx_call *call, int index) {
    return hx_list_of(call->xacro, call->at[index]).items;
}

static hx_value length_of(const hx_call *call) {
    return hx_int(call->xacro, items_at(call, 0)->count);
}

static hx_value absolute(const hx_call *call) {
    double size = fabs(number_at(call, 0));
    return call->at[0].kind == HX_FLOAT ? hx_float(size) : hx_int(call->xacro, size);
}

// To places it rounds the decimal digits, and a half goes to the even side, as in Python.
static hx_value rounded(const hx_call *call) {
    double number = number_at(call, 0);
    hx_value digits = hx_call_option(call, 1, "ndigits", hx_none());
    int places = digits.kind == HX_NONE ? 0 : hx_as_index(call->xacro, digits);
    if (places <= 0) {
        double unit = hx_pow(10, hx_min(-places, 300));
        number -= remainder(number, unit);
    } else if (places <= 17 && fabs(number) < 1e12) {
        hx_number_parse(hx_number_format_as(number, 'f', places).text, &number);
    }
    bool whole = digits.kind == HX_NONE || call->at[0].kind != HX_FLOAT;
    return whole ? hx_int(call->xacro, number) : hx_float(number);
}

static hx_value extreme(const hx_call *call) {
    const hx_items *listed = call->count == 1 ? items_at(call, 0) : NULL;
    const hx_value *at = listed ? listed->at : call->at;
    int count = listed ? listed->count : call->count;
    if (count == 0) {
        hx_xacro_fail(call->xacro, "the function", call->name, "is given an empty list");
    }
    hx_value best = at[0];
    for (int i = 1; i < count; i++) {
        bool better = strcmp(call->name, "min") == 0 ? hx_less(call->xacro, at[i], best)
                                                     : hx_less(call->xacro, best, at[i]);
        best = better ? at[i] : best;
    }
    return best;
}

static hx_value sum_of(const hx_call *call) {
    const hx_items *items = items_at(call, 0);
    hx_value sum = hx_call_option(call, 1, NULL, hx_int(call->xacro, 0));
    for (int i = 0; i < items->count; i++) {
        sum = hx_operate(call->xacro, "+", sum, items->at[i]);
    }
    return sum;
}

static hx_value all_or_any(const hx_call *call) {
    const hx_items *items = items_at(call, 0);
    int true_count = 0;
    for (int i = 0; i < items->count; i++) {
        true_count += hx_truth(items->at[i]);
    }
    return hx_bool(strcmp(call->name, "all") == 0 ? true_count == items->count : true_count > 0);
}

static hx_value range_of(const hx_call *call) {
    hx_xacro *xacro = call->xacro;
    int start = call->count > 1 ? hx_as_index(xacro, call->at[0]) : 0;
    int stop = hx_as_index(xacro, call->at[call->count > 1]);
    int step = call->count > 2 ? hx_as_index(xacro, call->at[2]) : 1;
    if (step == 0) {
        hx_xacro_fail(xacro, "a range", NULL, "has a step of zero");
    }
    hx_value made = hx_collection(xacro, HX_LIST);
    for (int i = start; step > 0 ? i < stop : i > stop; i += step) {
        hx_push(xacro, made, hx_int(xacro, i));
    }
    return made;
}

static hx_value reverse(hx_xacro *xacro, hx_value list) {
    return hx_slice(xacro, list, (const hx_value[]){hx_none(), hx_none(), hx_int(xacro, -1)});
}

static hx_value reversed(const hx_call *call) {
    return reverse(call->xacro, hx_list_of(call->xacro, call->at[0]));
}

static hx_value sorted(const hx_call *call) {
    hx_value list = hx_list_of(call->xacro, call->at[0]);
    hx_value *at = list.items->at;
    for (int done = 1; done < list.items->count; done++) {
        hx_value item = at[done];
        int i = done;
        for (; i > 0 && hx_less(call->xacro, item, at[i - 1]); i--) {
            at[i] = at[i - 1];
        }
        at[i] = item;
    }
    return hx_truth(hx_call_option(call, 1, "reverse", hx_none())) ? reverse(call->xacro, list)
                                                                   : list;
}

static hx_value zipped(const hx_call *call) {
    const hx_items *firsts = items_at(call, 0);
    const hx_items *seconds = call->count > 1 ? items_at(call, 1) : NULL;
    hx_value made = hx_collection(call->xacro, HX_LIST);
    for (int i = 0; i < firsts->count && (!seconds || i < seconds->count); i++) {
        hx_push(call->xacro, made,
                seconds ? hx_pair(call->xacro, firsts->at[i], seconds->at[i])
                        : hx_pair(call->xacro, hx_int(call->xacro, i), firsts->at[i]));
    }
    return made;
}

static hx_value mapped(const hx_call *call) {
    hx_value list = hx_list_of(call->xacro, call->at[1]);
    for (int i = 0; i < list.items->count; i++) {
        hx_call one = {call->xacro, "", hx_none(), &list.items->at[i], 1, call->keywords};
        list.items->at[i] = hx_call_function(&one, call->at[0]);
    }
    return list;
}

static hx_value type_of(const hx_call *call) {
    static const char *const names[] = {"NoneType", "bool", "int",   "float",
                                        "str",      "list", "tuple", "dict"};
    hx_value_kind kind = call->at[0].kind;
    hx_value type = {HX_FUNCTION, .text = kind <= HX_DICT ? names[kind] : "object"};
    if (call->count == 1) {
        return type;
    }
    return hx_operate(call->xacro, hx_is_sequence(call->at[1]) ? "in" : "==", type, call->at[1]);
}

static const char *text_at(const hx_call *call, int index) {
    return hx_as_text(call->xacro, call->at[index]);
}

static hx_value load_yaml(const hx_call *call) {
    return hx_load_yaml(call->xacro, text_at(call, 0));
}

static hx_value beside_file(const hx_call *call) {
    hx_xacro *xacro = call->xacro;
    const char *path = NULL;
    hx_xacro_count_bytes(xacro, strlen(xacro->file) + strlen(text_at(call, 0)) + 64);
    hx_xacro_require(xacro,
                     hx_reading_resolve(xacro->reading, xacro->file, text_at(call, 0), &path));
    return hx_string(path);
}

static hx_value argument(const hx_call *call) {
    return hx_string(hx_xacro_argument(call->xacro, text_at(call, 0)));
}

static hx_value tokenize(const hx_call *call) {
    hx_value separators = hx_call_option(call, 1, "sep", hx_string(",; "));
    return hx_split_at_any(call->xacro, text_at(call, 0), hx_as_text(call->xacro, separators),
                           !hx_truth(hx_call_option(call, 2, "skip_empty", hx_bool(true))));
}

// The library never prints, so a warning becomes a note and a plain message is dropped.
static hx_value report(const hx_call *call) {
    hx_xacro *xacro = call->xacro;
    hx_string_builder words = {0};
    for (int i = 0; i < call->count; i++) {
        hx_builder_add(xacro, &words, i > 0 ? " " : "");
        hx_builder_add(xacro, &words, hx_str(xacro, call->at[i]));
    }
    if (strcmp(call->name, "fatal") == 0) {
        hx_xacro_fail(xacro, "the file stops with", hx_builder_text(&words), "as its reason");
    }
    if (hx_is_among(call->name, "warning error")) {
        hx_xacro_count_bytes(xacro, 1024);
        hx_xacro_require(xacro, hx_reading_note(xacro->reading, HEXA_NOTE_STRUCTURE, xacro->at,
                                                hx_xacro_keep(xacro, hx_builder_text(&words)),
                                                "the file's own warning"));
    }
    return hx_string("");
}

static const hx_callable FUNCTIONS[] = {
    {"int", 1, 1, to_number, NULL},
    {"float", 1, 1, to_number, NULL},
    {"str", 1, 1, to_text, NULL},
    {"repr", 1, 1, to_text, NULL},
    {"bool", 1, 1, to_bool, NULL},
    {"list", 0, 1, to_sequence, NULL},
    {"tuple", 0, 1, to_sequence, NULL},
    {"dict", 0, 1, to_dict, "*"},
    {"dotify", 1, 1, to_dict, NULL},
    {"len", 1, 1, length_of, NULL},
    {"abs", 1, 1, absolute, NULL},
    {"round", 1, 2, rounded, "ndigits"},
    {"min", 1, INT_MAX, extreme, NULL},
    {"max", 1, INT_MAX, extreme, NULL},
    {"sum", 1, 2, sum_of, NULL},
    {"all", 1, 1, all_or_any, NULL},
    {"any", 1, 1, all_or_any, NULL},
    {"range", 1, 3, range_of, NULL},
    {"reversed", 1, 1, reversed, NULL},
    {"sorted", 1, 1, sorted, "reverse"},
    {"enumerate", 1, 1, zipped, NULL},
    {"zip", 2, 2, zipped, NULL},
    {"map", 2, 2, mapped, NULL},
    {"type", 1, 1, type_of, NULL},
    {"isinstance", 2, 2, type_of, NULL},
    {"load_yaml", 1, 1, load_yaml, NULL},
    {"abs_filename", 1, 1, beside_file, NULL},
    {"arg", 1, 1, argument, NULL},
    {"tokenize", 1, 3, tokenize, "sep skip_empty"},
    {"message", 0, INT_MAX, report, "*"},
    {"warning", 0, INT_MAX, report, "*"},
    {"error", 0, INT_MAX, report, "*"},
    {"fatal", 0, INT_MAX, report, NULL},
    {"print_location", 0, 0, report, NULL},
};

static bool find_function(const char *name, hx_callable *found) {
    for (int i = 0; i < HX_COUNT_OF(FUNCTIONS); i++) {
        if (strcmp(FUNCTIONS[i].name, name) == 0) {
            *found = FUNCTIONS[i];
            return true;
        }
    }
    int index = find_maths(name);
    int count = index >= 0 && MATHS[index].of_two ? 2 : 1;
    *found = (hx_callable){name, count, count, do_maths, NULL};
    return index >= 0;
}

bool hx_find_builtin(const char *name, hx_value *value) {
    static const struct {
        const char *name;
        double value;
    } constants[] = {{"pi", HEXA_PI},
                     {"tau", 2 * HEXA_PI},
                     {"e", 2.718281828459045},
                     {"inf", HUGE_VAL},
                     {"nan", (double)NAN}};
    for (int i = 0; i < HX_COUNT_OF(constants); i++) {
        if (strcmp(constants[i].name, name) == 0) {
            *value = hx_float(constants[i].value);
            return true;
        }
    }
    hx_callable function;
    bool module = hx_is_among(name, "math python xacro");
    *value = (hx_value){module ? HX_MODULE : HX_FUNCTION, .text = name};
    return module || find_function(name, &function);
}

hx_value hx_call_function(hx_call *call, hx_value function) {
    const size_t cost = 50; // steps
    hx_xacro_count_steps(call->xacro, cost);
    hx_callable callable;
    if (function.kind != HX_FUNCTION || !find_function(function.text, &callable)) {
        hx_refuse_value(call->xacro, function, "is not a function");
    }
    call->name = function.text;
    return hx_run_checked(&callable, call);
}
